#include "assets/prop_model.h"

#include "assets/level_mesh.h"
#include "base/math.h"
#include "base/text.h"

#include <string.h>

enum { TRIANGLES_IN_A_RUN = 16, MOST_PREPARED_TRIANGLES = 20000 };

static const float shell_density = 5; ///< kg for each square metre of surface.
static const float least_mass = 0.05f, greatest_mass = 1e7f;

static bool is_chosen(const PropModel *prop, const Section *section) {
    return !prop->mesh_name[0] || strcmp(section->name, prop->mesh_name) == 0;
}

static bool report_missing(const PropModel *prop, const Model *model, Error *error) {
    if (!prop->mesh_name[0])
        return FAIL(error, GORE_BAD_FILE, "%s: it has no triangles", model->path);
    Suggestion suggestion = {.word = prop->mesh_name};
    for (int i = 0; i < model->section_count; i++)
        suggestion_consider(&suggestion, model->sections[i].name);
    return FAIL(error, GORE_NOT_FOUND, "%s has no mesh \"%s\"%s", path_file_name(model->path),
                prop->mesh_name, suggestion_phrase(&suggestion));
}

/// Copies the chosen sections, and only the vertices that they use. Null if memory ran out.
static GoreVertex *copy_sections(PropModel *prop, const Model *model, Arena *scratch) {
    uint32_t *places = ARENA_NEW(scratch, uint32_t, model->mesh.vertex_count); // Counted from 1.
    uint32_t *indices = ARENA_RAW(&prop->arena, uint32_t, prop->mesh.index_count), made = 0;
    prop->ranges = ARENA_NEW(&prop->arena, GoreMeshRange, model->section_count);
    if (!places || !indices || !prop->ranges) return NULL;
    for (int i = 0; i < model->section_count; i++) {
        GoreMeshRange range = model->sections[i].range;
        if (!is_chosen(prop, &model->sections[i])) continue;
        prop->ranges[prop->range_count++] =
            (GoreMeshRange){range.material, made, range.index_count};
        for (uint32_t k = 0; k < range.index_count; k++) {
            uint32_t *place = &places[model->mesh.indices[range.first_index + k]];
            if (*place == 0) *place = ++prop->mesh.vertex_count;
            indices[made++] = *place - 1;
        }
    }
    GoreVertex *vertices = ARENA_RAW(&prop->arena, GoreVertex, prop->mesh.vertex_count);
    for (uint32_t i = 0; vertices && i < model->mesh.vertex_count; i++) {
        if (places[i] > 0) vertices[places[i] - 1] = model->mesh.vertices[i];
    }
    prop->mesh.vertices = vertices;
    prop->mesh.indices = indices;
    return vertices;
}

static bool find_main_bone(PropModel *prop, const Model *model, Arena *scratch) {
    float *weights = ARENA_NEW(scratch, float, model->skeleton.bone_count);
    if (!weights) return false;
    for (uint32_t i = 0; i < prop->mesh.vertex_count; i++) {
        const GoreVertex *vertex = &prop->mesh.vertices[i];
        for (int k = 0; k < GORE_MAX_INFLUENCES; k++)
            weights[vertex->bones[k]] += vertex->weights[k];
    }
    int used = 0;
    for (int bone = 0; bone < model->skeleton.bone_count; bone++) {
        used += weights[bone] > 0;
        if (weights[bone] > weights[prop->bone]) prop->bone = bone;
    }
    prop->is_skinned = used > 1;
    return true;
}

/// A whole model is posed at rest. One mesh stays in the bind pose, so that it can still be
/// skinned.
static bool enter_own_space(PropModel *prop, const Model *model, GoreVertex *vertices,
                            Arena *scratch) {
    uint32_t count = prop->mesh.vertex_count;
    prop->origin = rigid_identity();
    if (!prop->mesh_name[0]) {
        Vec3 *positions = ARENA_RAW(scratch, Vec3, count);
        return positions &&
               vertices_pose_at_rest(model, 1, vertices, count, positions, scratch->allocator);
    }
    prop->origin = m4_to_rigid(&model->skeleton.bones[prop->bone].bind);
    Rigid inward = rigid_inverse(prop->origin);
    for (GoreVertex *vertex = vertices; vertex < vertices + count; vertex++) {
        vertex->position = v3_to_public(rigid_point(inward, v3_from_public(vertex->position)));
        vertex->normal = v3_to_public(quat_rotate(inward.rotation, v3_from_public(vertex->normal)));
    }
    return true;
}

static Sphere sphere_round(Bounds bounds) {
    return (Sphere){bounds_center(bounds), v3_distance(bounds.low, bounds.high) / 2};
}

static bool measure_runs(PropModel *prop) {
    const GoreMesh *mesh = &prop->mesh;
    const uint32_t length = 3 * TRIANGLES_IN_A_RUN;
    prop->runs = ARENA_NEW(&prop->arena, TriangleRun, mesh->index_count / length + 1);
    prop->bounds = bounds_empty();
    for (uint32_t first = 0; prop->runs && first < mesh->index_count; first += length) {
        uint32_t count = mesh->index_count - first < length ? mesh->index_count - first : length;
        Bounds bounds = bounds_empty();
        for (uint32_t i = first; i < first + count; i++)
            bounds =
                bounds_include(bounds, v3_from_public(mesh->vertices[mesh->indices[i]].position));
        prop->runs[prop->run_count++] = (TriangleRun){
            first, count, mesh->vertices[mesh->indices[first]].bones[0], sphere_round(bounds)};
        prop->bounds = bounds_include(bounds_include(prop->bounds, bounds.low), bounds.high);
    }
    return prop->runs != NULL;
}

static bool build(PropModel *prop, const Model *model, const char *mesh, Error *error) {
    prop->mesh_name = arena_print(&prop->arena, "%s", mesh);
    if (!prop->mesh_name) return FAIL_MEMORY(error);
    for (int i = 0; i < model->section_count; i++) {
        if (is_chosen(prop, &model->sections[i]))
            prop->mesh.index_count += model->sections[i].range.index_count;
    }
    if (prop->mesh.index_count == 0) return report_missing(prop, model, error);
    Arena scratch = {.allocator = prop->arena.allocator};
    GoreVertex *vertices = copy_sections(prop, model, &scratch);
    bool built = vertices && find_main_bone(prop, model, &scratch) &&
                 enter_own_space(prop, model, vertices, &scratch) && measure_runs(prop) &&
                 box_fitting_fit(&prop->arena, &prop->mesh, &prop->shape);
    arena_free(&scratch);
    if (built) mesh_compute_key(&prop->mesh);
    return built || FAIL_MEMORY(error);
}

static void destroy(Assets *assets, PropModel *prop) {
    arena_free(&prop->arena);
    memory_free(assets->allocator, prop);
}

const PropModel *assets_prop_model(Assets *assets, ModelAsset *model, const char *mesh,
                                   Error *error) {
    if (!mesh) mesh = "";
    for (const PropModel *known = model->prop_models; known; known = known->next) {
        if (strcmp(known->mesh_name, mesh) == 0) return known;
    }
    PropModel *prop = MEMORY_NEW(assets->allocator, PropModel, 1);
    if (!prop) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *prop = (PropModel){.next = model->prop_models, .arena = {.allocator = assets->allocator}};
    if (build(prop, model->model, mesh, error)) return model->prop_models = prop;
    destroy(assets, prop);
    return NULL;
}

void assets_prepare_if_prop(Assets *assets, ModelAsset *model) {
    const Skeleton *skeleton = &model->model->skeleton;
    bool is_prop = model->model->mesh.index_count <= 3 * MOST_PREPARED_TRIANGLES;
    for (int i = 0; i < skeleton->bone_count; i++) is_prop &= !skeleton->bones[i].is_joint;
    Error ignored; // Whatever uses it asks again.
    if (is_prop) assets_prop_model(assets, model, NULL, &ignored);
}

void assets_move_prop_models(ModelAsset *from, ModelAsset *to) {
    PropModel **end = &to->prop_models;
    while (*end) end = &(*end)->next;
    *end = from->prop_models;
    from->prop_models = NULL;
}

void assets_free_prop_models(Assets *assets, ModelAsset *model) {
    while (model->prop_models) {
        PropModel *first = model->prop_models;
        model->prop_models = first->next;
        destroy(assets, first);
    }
}

Sphere prop_model_sphere(const PropModel *model) {
    return sphere_round(model->bounds);
}

float prop_model_mass(const PropModel *model, float scale) {
    return glm_clamp(shell_density * model->shape.area * scale * scale, least_mass, greatest_mass);
}
