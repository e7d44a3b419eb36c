#include "assets/level_mesh.h"

#include "animation/pose.h"
#include "animation/skinning.h"
#include "base/math.h"

bool vertices_pose_at_rest(const Model *model, float scale, GoreVertex *vertices, uint32_t count,
                           Vec3 *positions, const GoreAllocator *allocator) {
    Arena scratch = {.allocator = allocator};
    Transform *pose = ARENA_NEW(&scratch, Transform, model->skeleton.bone_count);
    Mat4 *skin = ARENA_NEW(&scratch, Mat4, model->skeleton.bone_count);
    Vec3 *normals = ARENA_NEW(&scratch, Vec3, count);
    bool has_memory = pose && skin && normals;
    if (has_memory) {
        Mat4 root = glms_scale_make(v3(scale, scale, scale));
        pose_set_rest(&model->skeleton, pose);
        pose_to_skin(&model->skeleton, pose, &root, skin);
        skin_vertices(skinning_best_path(), vertices, count, skin, positions, normals);
        for (uint32_t i = 0; i < count; i++) {
            vertices[i].position = v3_to_public(positions[i]);
            vertices[i].normal = v3_to_public(normals[i]);
        }
    }
    arena_free(&scratch);
    return has_memory;
}

static bool build(LevelMesh *level, const Model *model, Error *error) {
    uint32_t count = model->mesh.vertex_count;
    if (model->mesh.index_count == 0)
        return FAIL(error, GORE_BAD_FILE, "%s: it has no triangles", model->path);
    GoreVertex *vertices = ARENA_COPY(&level->arena, GoreVertex, model->mesh.vertices, count);
    Vec3 *positions = ARENA_NEW(&level->arena, Vec3, count);
    level->ranges = ARENA_NEW(&level->arena, GoreMeshRange, model->section_count);
    if (!vertices || !positions || !level->ranges ||
        !vertices_pose_at_rest(model, level->scale, vertices, count, positions,
                               level->arena.allocator))
        return FAIL_MEMORY(error);

    for (int i = 0; i < model->section_count; i++) level->ranges[i] = model->sections[i].range;
    level->mesh = model->mesh;
    level->mesh.vertices = vertices;
    mesh_compute_key(&level->mesh);
    level->bounds = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        level->bounds = bounds_include(level->bounds, positions[i]);
        level->radius = fmaxf(level->radius, v3_length(positions[i]));
    }
    level->shape = (Shape){.kind = SHAPE_MESH,
                           .vertices = positions,
                           .indices = model->mesh.indices,
                           .vertex_count = count,
                           .index_count = model->mesh.index_count};
    return true;
}

static bool prepare_collision(Assets *assets, Shape *shape, Error *error) {
    if (!shape->prepared) shape->prepared = collision_mesh_create(assets->allocator, shape, error);
    return shape->prepared != NULL;
}

static void destroy(Assets *assets, ModelAsset *model, LevelMesh *level) {
    LevelMesh **link = &model->level_meshes;
    while (*link != level) link = &(*link)->next;
    *link = level->next;
    collision_mesh_release(assets->allocator, level->shape.prepared);
    arena_free(&level->arena);
    memory_free(assets->allocator, level);
}

LevelMesh *assets_level_mesh(Assets *assets, ModelAsset *model, float scale, bool solid,
                             Error *error) {
    LevelMesh *level = model->level_meshes;
    while (level && level->scale != scale) level = level->next;
    bool is_new = !level;
    if (is_new) {
        level = MEMORY_NEW(assets->allocator, LevelMesh, 1);
        if (!level) {
            (void)FAIL_MEMORY(error);
            return NULL;
        }
        *level = (LevelMesh){
            .next = model->level_meshes, .scale = scale, .arena = {.allocator = assets->allocator}};
        model->level_meshes = level;
    }
    level->ref_count++;
    if ((!is_new || build(level, model->model, error)) &&
        (!solid || prepare_collision(assets, &level->shape, error)))
        return level;
    assets_release_level_mesh(assets, model, level);
    return NULL;
}

void assets_release_level_mesh(Assets *assets, ModelAsset *model, LevelMesh *level) {
    if (level && --level->ref_count == 0 && !level->preloaded) destroy(assets, model, level);
}

void assets_free_level_meshes(Assets *assets, ModelAsset *model) {
    while (model->level_meshes) destroy(assets, model, model->level_meshes);
}
