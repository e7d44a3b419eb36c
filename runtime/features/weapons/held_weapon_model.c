#include "features/weapons/held_weapon_model.h"

#include "animation/pose.h"
#include "animation/skinning.h"
#include "base/math.h"

#include <string.h>

/// Blood thickens over this many metres from the hilt.
static const float blood_ramp = 0.5f;
/// How much of the steel each level covers. Around a half, blood lies in patches.
static const float blood_cover[HELD_BLOOD_LEVELS] = {0.3f, 0.42f, 0.54f, 0.7f};

static void mask_blade(GoreVertex *vertex, float blade_start) {
    float beyond = vertex->position.z - blade_start;
    float share = beyond > 0 ? glm_lerp(0.5f, 1, fminf(beyond / blood_ramp, 1)) : 0;
    for (int level = 0; level < HELD_BLOOD_LEVELS; level++) {
        vertex->blood_slices[level] = (uint8_t)level;
        vertex->blood_masks[level] = (uint8_t)(UINT8_MAX * share * blood_cover[level]);
    }
}

static void place_vertex(HeldModel *held, GoreVertex *vertex, Vec3 position, Vec3 normal,
                         float blade_start) {
    vertex->position = v3_to_public(position);
    vertex->normal = v3_to_public(v3_direction(normal, v3(0, 1, 0)));
    mask_blade(vertex, blade_start);
    held->radius = fmaxf(held->radius, v3_length(position));
}

static void add_ranges(HeldModel *held, bool of_hand) {
    const Model *model = held->asset->model;
    for (int i = 0; i < model->section_count; i++) {
        if ((strcmp(model->sections[i].name, "hand") == 0) == of_hand)
            held->ranges[held->range_count++] = model->sections[i].range;
    }
}

static void find_tip(HeldModel *held) {
    for (const GoreMeshRange *range = held->ranges; range < held->ranges + held->own_range_count;
         range++) {
        for (uint32_t i = range->first_index; i < range->first_index + range->index_count; i++) {
            Vec3 point = v3_from_public(held->mesh.vertices[held->mesh.indices[i]].position);
            if (point.z > held->tip.z) held->tip = point;
        }
    }
}

static bool flatten(HeldModel *held, Simulation *sim, const Mat4 *fit, float blade_start) {
    const Model *model = held->asset->model;
    uint32_t count = model->mesh.vertex_count;
    GoreVertex *vertices = ARENA_COPY(&held->arena, GoreVertex, model->mesh.vertices, count);
    Vec3 *positions = ARENA_NEW(&held->arena, Vec3, count);
    Vec3 *normals = ARENA_NEW(&held->arena, Vec3, count);
    held->ranges = ARENA_NEW(&held->arena, GoreMeshRange, model->section_count);
    if (!vertices || !positions || !normals || !held->ranges) return false;

    pose_set_rest(&model->skeleton, sim->pose);
    pose_to_skin(&model->skeleton, sim->pose, fit, sim->scratch_skin);
    skin_vertices(skinning_best_path(), vertices, count, sim->scratch_skin, positions, normals);
    for (uint32_t i = 0; i < count; i++)
        place_vertex(held, &vertices[i], positions[i], normals[i], blade_start);
    add_ranges(held, false);
    held->own_range_count = held->range_count;
    add_ranges(held, true);
    held->mesh = model->mesh;
    held->mesh.vertices = vertices;
    mesh_compute_key(&held->mesh);
    find_tip(held);
    return true;
}

bool held_model_load(HeldModel *model, Simulation *sim, const char *path, const Mat4 *fit,
                     float blade_start, Error *error) {
    *model = (HeldModel){.tried = true,
                         .asset = assets_model(&sim->assets, path, error),
                         .arena = {.allocator = sim->allocator}};
    return model->asset && (flatten(model, sim, fit, blade_start) || FAIL_MEMORY(error));
}

bool held_model_from_prop(HeldModel *model, Simulation *sim, ModelAsset *asset,
                          const PropModel *prop, const Mat4 *fit, float blade_start) {
    asset->ref_count++;
    *model = (HeldModel){.tried = true,
                         .asset = asset,
                         .prop = prop,
                         .arena = {.allocator = sim->allocator},
                         .mesh = prop->mesh};
    uint32_t count = prop->mesh.vertex_count;
    GoreVertex *vertices = ARENA_COPY(&model->arena, GoreVertex, prop->mesh.vertices, count);
    if (!vertices) return false;
    for (GoreVertex *vertex = vertices; vertex < vertices + count; vertex++) {
        place_vertex(model, vertex, m4_point(fit, v3_from_public(vertex->position)),
                     m4_direction(fit, v3_from_public(vertex->normal)), blade_start);
    }
    model->ranges = prop->ranges;
    model->range_count = model->own_range_count = (uint32_t)prop->range_count;
    model->mesh.vertices = vertices;
    mesh_compute_key(&model->mesh);
    find_tip(model);
    return true;
}

void held_model_clear(HeldModel *model, Assets *assets) {
    assets_release_model(assets, model->asset);
    arena_free(&model->arena);
    *model = (HeldModel){0};
}
