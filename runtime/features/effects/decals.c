// Mesh decals: copies of the level's triangles, clipped to a box and given its picture.
#include "assets/pictures.h"
#include "body/props/props.h"
#include "draw/frame.h"
#include "effects/surface/box_clipping.h"
#include "features/effects/effect_state.h"
#include "world/world_state.h"

#include <string.h>

/// The box's reach in front and behind, in radii.
static const float depth_share = 0.5f;
/// A picture would smear over a face that is turned further away; it fades before that.
static const float least_facing = 0.2f, full_facing = 0.5f;
static const float lift = 0.0008f; // m
/// A decal that fades changes its material only this many times.
static const float opacity_steps = 32;
/// A body with more triangles than this is searched through its tree.
enum { FEW_TRIANGLES = 256, MOST_TRIANGLES = 4096 };

DEFINE_DEFAULTS(GoreDecalDef, gore_decal_def, .normal = {0, 1, 0}, .radius = 0.25f,
                .color = {1, 1, 1}, .roughness = 0.9f, .seconds = INFINITY, .strength = {{1}, 1});

const Field decal_fields[] = {
    FIELD(GoreDecalDef, texture, FIELD_STRING, .required = true),
    FIELD(GoreDecalDef, position, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreDecalDef, normal, FIELD_VECTOR, ANY_PUSH),
    FIELD(GoreDecalDef, radius, FIELD_NUMBER, FIELD_RANGE(0.001f, 50)),
    FIELD(GoreDecalDef, angle, FIELD_ANGLE, FIELD_RANGE(-1e5f, 1e5f)),
    FIELD(GoreDecalDef, color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    FIELD(GoreDecalDef, glow, FIELD_COLOR, FIELD_RANGE(0, 1e3f)),
    FIELD(GoreDecalDef, roughness, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreDecalDef, seconds, FIELD_NUMBER, FIELD_RANGE(0.001f, INFINITY)),
    FIELD_NAMED("strength"),
    {0},
};

const SeriesField decal_series[] = {{"strength", true, offsetof(GoreDecalDef, strength), 0, 1},
                                    {0}};

/// Half of its sides, in its own space.
static Vec3 half_extents(const Effect *effect) {
    const GoreTexture *texture = picture_texture(effect->texture);
    float width = (float)texture->width, height = (float)texture->height;
    float longer = fmaxf(width, height);
    return v3_scale(v3(width / longer, height / longer, depth_share), effect->decal.radius);
}

static bool add_polygon(const GoreAllocator *allocator, DecalPatch *patch,
                        const ClippedPolygon *polygon, Vec3 half) {
    for (int i = 0; i < 3 * (polygon->count - 2); i++) {
        ClippedCorner corner = clipped_fan_corner(polygon, i);
        float alpha = glm_smoothstep(least_facing, full_facing, corner.normal.z);
        GoreVertex vertex = {
            v3_to_public(v3_add_scaled(corner.position, corner.normal, lift)),
            v3_to_public(corner.normal),
            {0.5f + 0.5f * corner.position.x / half.x, 0.5f - 0.5f * corner.position.y / half.y},
            {255, 255, 255, (uint8_t)(255 * alpha)},
            .weights = {1}};
        if (!ARRAY_PUSH(allocator, &patch->indices, (uint32_t)patch->vertices.count) ||
            !ARRAY_PUSH(allocator, &patch->vertices, vertex))
            return false;
    }
    return true;
}

/// Makes its mesh, unless that is up to date. False if memory ran out.
static bool project(Simulation *sim, DecalPatch *patch, const Prop *prop, Vec3 half) {
    const GoreMesh *mesh = &prop->mesh;
    uint64_t key = hash_bytes(&half, sizeof half, mesh->key) | 1U;
    if (patch->made_from == key) return true;
    patch->vertices.count = patch->indices.count = 0;
    Vec3 center = patch->projector.position, reach = glms_vec3_broadcast(v3_length(half));
    Rigid into = rigid_inverse(patch->projector);
    // The endless floor's mesh is only a piece of it, which is slid under the decal.
    Vec3 offset = prop->endless ? v3(center.x, 0, center.z) : v3(0, 0, 0);
    uint32_t nearby[MOST_TRIANGLES];
    bool searches = prop->def.shape == GORE_SHAPE_MODEL && !prop->loose &&
                    mesh->index_count > 3 * FEW_TRIANGLES;
    int count = searches ? physics_body_triangles(sim->physics, prop->body, v3_sub(center, reach),
                                                  v3_add(center, reach), nearby, MOST_TRIANGLES)
                         : (int)mesh->index_count / 3;
    for (int triangle = 0; triangle < count; triangle++) {
        uint32_t first = 3 * (searches ? nearby[triangle] : (uint32_t)triangle);
        ClippedPolygon polygon;
        for (uint32_t i = 0; i < 3; i++) {
            const GoreVertex *vertex = &mesh->vertices[mesh->indices[first + i]];
            polygon.corners[i] =
                (ClippedCorner){rigid_point(into, v3_add(v3_from_public(vertex->position), offset)),
                                quat_rotate(into.rotation, v3_from_public(vertex->normal))};
        }
        if (triangle_clip_to_box(&polygon, (Bounds){v3_negate(half), half}, v3(0, 0, 1),
                                 least_facing) &&
            !add_polygon(sim->allocator, patch, &polygon, half))
            return false;
    }
    patch->mesh = (GoreMesh){0, patch->vertices.items, patch->indices.items,
                             (uint32_t)patch->vertices.count, (uint32_t)patch->indices.count};
    if (patch->vertices.count > 0) mesh_compute_key(&patch->mesh);
    patch->made_from = key;
    return true;
}

static Rigid projector_of(const GoreDecalDef *def) {
    Vec3 normal = v3_direction(v3_from_public(def->normal), v3(0, 1, 0));
    Vec3 top = v3_direction(
        v3_without(fabsf(normal.y) < 0.99f ? v3(0, 1, 0) : v3(0, 0, -1), normal), v3(1, 0, 0));
    Quat upright = quat_from_axes(v3_cross(top, normal), top);
    return (Rigid){quat_multiply(quat_about(def->angle, normal), upright),
                   v3_from_public(def->position)};
}

/// Gives it a patch on each body that its box meets. Their meshes wait until they are drawn.
static bool find_patches(Simulation *sim, Effect *effect) {
    Rigid projector = projector_of(&effect->decal);
    Shape box = {.kind = SHAPE_BOX, .half_extents = half_extents(effect)};
    CastHit hits[MOST_DECAL_PATCHES];
    int count = physics_overlap(sim->physics, &box, projector, GORE_LAYER_CORPSES, hits,
                                MOST_DECAL_PATCHES);
    for (int i = 0; i < count; i++) {
        const Prop *prop = prop_of_body(sim, hits[i].body);
        if (!prop) continue;
        DecalPatch patch = {
            .prop = prop->id,
            .projector = rigid_multiply(rigid_inverse(prop_state(sim, prop).pose), projector)};
        if (!ARRAY_PUSH(sim->allocator, &effect->patches, patch)) return false;
    }
    return true;
}

GoreResult gore_decal_create(GoreWorld *world, const GoreDecalDef *def, GoreEffectId *effect) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Effect made = {.kind = EFFECT_DECAL, .decal = gore_decal_def()};
    if (!series_accept(world, decal_fields, decal_series, def, &made.decal) ||
        !world_require(world, made.decal.texture, "texture") ||
        !effect_take_texture(world, &made, made.decal.texture))
        return world->error.code;
    made.envelope = envelope_start(gore_world_time(world), made.decal.seconds, made.decal.strength);
    if (find_patches(&world->sim, &made)) return effect_add(world, &made, effect);
    effect_destroy(world, &made);
    return world_result(world, FAIL_MEMORY(&world->error));
}

static bool add_patch(Simulation *sim, Effect *effect, DecalPatch *patch, Frame *frame) {
    const Prop *prop = pool_get(&sim->props, patch->prop);
    if (!prop) return true;
    Vec3 half = half_extents(effect);
    if (!project(sim, patch, prop, half)) return false;
    if (patch->mesh.index_count == 0) return true;
    RigidBodyState state = prop_state(sim, prop);
    Rigid pose = rigid_multiply(
        rigid_interpolate(state.pose, state.previous_pose, frame->steps_ago), patch->projector);
    Mat4 matrix = m4_from_rigid(pose);
    GoreMeshRange range = {&effect->material, 0, patch->mesh.index_count};
    GoreDrawItem item = {.mesh = &patch->mesh,
                         .ranges = ARENA_COPY(&frame->arena, GoreMeshRange, &range, 1),
                         .range_count = 1,
                         .bones = ARENA_COPY(&frame->arena, GoreMat4, &matrix, 1),
                         .bone_count = 1,
                         .center = v3_to_public(pose.position),
                         .radius = v3_length(half),
                         .tint = {1, 1, 1},
                         .shadowless = true};
    return item.ranges && item.bones && frame_add_item(frame, &item);
}

bool decal_draw(Simulation *sim, Effect *effect, float level, Frame *frame) {
    const GoreDecalDef *def = &effect->decal;
    float opacity = ceilf(fminf(level, 1) * opacity_steps) / opacity_steps;
    effect->material = (GoreMaterial){.name = "decal",
                                      .color = {def->color.x, def->color.y, def->color.z, opacity},
                                      .emissive = {def->glow.x, def->glow.y, def->glow.z},
                                      .roughness = def->roughness,
                                      .alpha_cutoff = 0.5f,
                                      .color_texture = picture_texture(effect->texture),
                                      .blended = true,
                                      .decal = true};
    if (def->glow.x + def->glow.y + def->glow.z > 0) {
        effect->material.emissive_texture = effect->material.color_texture;
        memcpy(effect->material.emissive_factor, effect->material.emissive, sizeof(float[3]));
    }
    for (int i = 0; i < effect->patches.count; i++) {
        if (!add_patch(sim, effect, &effect->patches.items[i], frame)) return false;
    }
    return true;
}
