#include "body/pieces/shedding.h"

#include "base/text.h"
#include "body/family.h"
#include "body/posing/actor_pose.h"
#include "body/posing/shed_bones.h"
#include "body/props/props.h"

#include <string.h>

/// A shed mesh shrinks by this factor; at zero, its normals could not be skinned.
/// A mesh is rounder than its bounding box, so its collision box is drawn in by this factor.
static const float box_tightness = 0.85f;
static const float friction = 0.5f, restitution = 0.35f; ///< Of metal or hard plastic.
static const float density = 100;                        ///< kg for each cubic metre of its box.
static const float least_half_extent = 0.01f;            ///< Metres from its middle to a face.
static const float spin_per_speed = 8;                   ///< rad/s of spin for each m/s of scatter.

static int bone_of(const GoreMesh *mesh, uint32_t index) {
    return mesh->vertices[mesh->indices[index]].bones[0];
}

/// The bone that holds the rigid mesh called `name` and nothing else; or -1.
static int find_mesh_bone(const Actor *actor, const char *name, Error *error) {
    const Anatomy *anatomy = actor_anatomy(actor);
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < anatomy->section_count; i++) {
        const Section *section = &anatomy->sections[i];
        if (!section->rigid || section->range.index_count == 0) continue;
        int bone = bone_of(&anatomy->mesh, section->range.first_index);
        const Part *part = &anatomy->parts[anatomy->bone_parts[bone]];
        if (anatomy->skeleton.bones[bone].is_joint || bone == part->bone) continue;
        if (strcmp(section->name, name) == 0) return bone;
        suggestion_consider(&suggestion, section->name);
    }
    error_format(error, GORE_NOT_FOUND, "%s has no rigid mesh \"%s\" to shed%s", actor->type->name,
                 name, suggestion_phrase(&suggestion));
    return -1;
}

static bool wears(Simulation *sim, Actor *actor, int bone) {
    if (v3_length(m4_column(&actor_skin(sim, actor)[bone], 0)) < 2 * COLLAPSED_BONE_SCALE)
        return false;
    for (int i = 0; i < actor->flesh->batch_count; i++) {
        const FleshBatch *batch = &actor->flesh->batches[i];
        for (int j = 0; j < batch->range_count; j++) {
            const GoreMeshRange *range = &batch->ranges[j];
            for (uint32_t k = 0; k < range->index_count; k += 3) {
                if (bone_of(batch->mesh, range->first_index + k) == bone) return true;
            }
        }
    }
    return false;
}

static Actor *find_wearer(Simulation *sim, Actor *actor, int bone) {
    FOR_EACH_ACTOR(sim, other) {
        if (family_includes(actor, other) && wears(sim, other, bone)) return other;
    }
    return NULL;
}

bool actor_wears(Simulation *sim, Actor *actor, const char *mesh) {
    Error unknown;
    int bone = find_mesh_bone(actor, mesh, &unknown);
    return bone >= 0 && find_wearer(sim, actor, bone);
}

/// Copies the bone's triangles into the prop, centred on `bounds`, which it finds in body space.
static bool copy_mesh(const Actor *wearer, int bone, Prop *prop, Bounds *bounds) {
    const Anatomy *anatomy = actor_anatomy(wearer);
    const GoreMesh *whole = &anatomy->mesh;
    prop->ranges = ARENA_NEW(&prop->arena, GoreMeshRange, anatomy->section_count);
    if (!prop->ranges) return false;
    uint32_t count = 0;
    for (int i = 0; i < anatomy->section_count; i++) {
        GoreMeshRange range = anatomy->sections[i].range;
        if (range.index_count == 0 || bone_of(whole, range.first_index) != bone) continue;
        prop->ranges[prop->range_count++] = range;
        count += range.index_count;
    }
    GoreVertex *vertices = ARENA_NEW(&prop->arena, GoreVertex, count);
    uint32_t *indices = ARENA_NEW(&prop->arena, uint32_t, count), made = 0;
    if (!vertices || !indices) return false;
    *bounds = bounds_empty();
    for (int i = 0; i < prop->range_count; i++) {
        const uint32_t *source = whole->indices + prop->ranges[i].first_index;
        prop->ranges[i].first_index = made;
        for (uint32_t j = 0; j < prop->ranges[i].index_count; j++, made++) {
            vertices[made] = whole->vertices[source[j]];
            indices[made] = made;
            *bounds = bounds_include(*bounds, v3_from_public(vertices[made].position));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        vertices[i].position = v3_to_public(
            v3_scale(v3_sub(v3_from_public(vertices[i].position), bounds_center(*bounds)),
                     actor_size(wearer)));
    }
    prop->mesh = (GoreMesh){
        .vertices = vertices, .indices = indices, .vertex_count = count, .index_count = count};
    mesh_compute_key(&prop->mesh);
    return true;
}

/// Gives the prop the bone's mesh and a body. With no `pose`, it starts where the bone has it.
static bool build_prop(Simulation *sim, Actor *wearer, int bone, const GoreSeverDef *def,
                       const Rigid *pose, Prop *prop, Error *error) {
    Bounds bounds;
    if (!copy_mesh(wearer, bone, prop, &bounds)) return FAIL_MEMORY(error);
    if (prop->mesh.index_count == 0)
        return FAIL(error, GORE_NOT_FOUND, "%s has no such mesh to shed", wearer->type->name);
    Vec3 half = v3_max(v3_scale(v3_sub(bounds.high, bounds.low), actor_size(wearer) / 2),
                       v3(least_half_extent, least_half_extent, least_half_extent));
    const Mat4 *skin = &actor_skin(sim, wearer)[bone];
    prop->pose =
        pose ? *pose : (Rigid){m4_to_rigid(skin).rotation, m4_point(skin, bounds_center(bounds))};
    prop->radius = v3_length(half);
    BodyDef body = {.shape = {SHAPE_BOX, .half_extents = v3_scale(half, box_tightness)},
                    .motion = MOTION_DYNAMIC,
                    .pose = prop->pose,
                    .mass = density * 8 * half.x * half.y * half.z,
                    .friction = friction,
                    .restitution = restitution};
    body.velocity =
        v3_add_scaled(v3_from_public(def->velocity), v3_from_public(def->impulse), 1 / body.mass);
    return physics_body_create(sim->physics, &body, &prop->body, error);
}

Prop *shed_prop_create(Simulation *sim, Actor *wearer, int bone, const GoreSeverDef *def,
                       const Rigid *pose, Error *error) {
    Handle id;
    Prop *prop = pool_acquire(&sim->props, &id);
    if (!prop) {
        error_format(error, GORE_LIMIT_REACHED, "the world already holds its limit of %u bodies",
                     sim->props.capacity);
        return NULL;
    }
    *prop = (Prop){.id = id,
                   .arena = {.allocator = sim->allocator},
                   .model = actor_character(wearer)->model,
                   .visible = true,
                   .loose = true};
    prop->model->ref_count++;
    if (build_prop(sim, wearer, bone, def, pose, prop, error)) return prop;
    prop_remove(sim, prop);
    return NULL;
}

bool actor_shed(Simulation *sim, Actor *actor, const char *mesh, const GoreSeverDef *def,
                bool *shed, Error *error) {
    int bone = find_mesh_bone(actor, mesh, error);
    if (bone < 0) return false;
    Actor *wearer = find_wearer(sim, actor, bone);
    if (!wearer) return true;
    if (wearer->shed_count == ACTOR_MAX_SHED)
        return FAIL(error, GORE_LIMIT_REACHED, "an actor sheds at most %d meshes", ACTOR_MAX_SHED);
    const Prop *prop = shed_prop_create(sim, wearer, bone, def, NULL, error);
    if (!prop) return false;
    Vec3 jitter =
        v3_scale(random_direction(actor_random(sim, wearer)), def->has_scatter ? def->scatter : 0);
    physics_add_velocity(sim->physics, (Target){prop->body, NO_LINK}, jitter,
                         v3_scale(v3_cross(jitter, v3(0, 1, 0)), spin_per_speed));
    wearer->shed[wearer->shed_count++] = (Shed){bone, prop->id};
    if (wearer->limp) {
        Follower *follower = &wearer->followers[bone];
        follower->offset =
            m4_multiply(follower->offset, bone_collapse_matrix(actor_anatomy(wearer), bone));
    }
    wearer->skin_is_current = false;
    *shed = true;
    return true;
}
