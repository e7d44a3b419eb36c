#include "model/array_model.h"

#include "model/affine.h"
#include "model/import_images.h"

#include <string.h>

#define FAIL_ARGUMENT(import, ...) FAIL((import)->error, GORE_INVALID_ARGUMENT, __VA_ARGS__)

static bool check_arrays(Import *import, const GoreModelDef *def) {
    if (!def->positions || !def->indices || def->index_count == 0 || def->index_count % 3 != 0)
        return FAIL_ARGUMENT(import,
                             "it needs \"positions\", and three \"indices\" for each triangle");
    if (def->bone_count > 0 &&
        !(def->bone_parents && def->inverse_binds && def->vertex_bones && def->vertex_weights)) {
        return FAIL_ARGUMENT(import, "with bones, it needs \"bone_parents\", \"inverse_binds\", "
                                     "\"vertex_bones\" and \"vertex_weights\"");
    }
    return import_check_limit(import, def->vertex_count, IMPORT_MAX_VERTICES, "vertices") &&
           import_check_limit(import, def->index_count / 3, IMPORT_MAX_TRIANGLES, "triangles") &&
           import_check_limit(import, def->bone_count, MODEL_MAX_BONES, "bones");
}

static bool read_bone(Import *import, const GoreModelDef *def, int index, Bone *bones) {
    Bone *bone = &bones[index];
    *bone = (Bone){.name = import_keep_name(import, def->bone_names ? def->bone_names[index] : ""),
                   .parent = def->bone_parents[index],
                   .is_joint = true};
    if (!bone->name) return false;
    if (def->human_bones && def->human_bones[index]) {
        bone->role = import_keep_name(import, def->human_bones[index]);
        if (!bone->role) return false;
    }
    if (bone->parent < -1 || bone->parent >= index)
        return FAIL_ARGUMENT(import, "\"bone_parents[%d]\" must be an earlier bone or -1", index);
    memcpy(&bone->inverse_bind, &def->inverse_binds[index], sizeof(Mat4));
    if (!numbers_are_usable(def->inverse_binds[index].m, 16) ||
        !affine_invert(&bone->inverse_bind, &bone->bind))
        return FAIL_ARGUMENT(import, "\"inverse_binds[%d]\" is not finite, or has no inverse",
                             index);
    Mat4 local =
        bone->parent < 0 ? bone->bind : m4_multiply(bones[bone->parent].inverse_bind, bone->bind);
    bone->rest = m4_to_transform(&local);
    return true;
}

static bool read_skeleton(Import *import, const GoreModelDef *def) {
    Skeleton *skeleton = &import->model->skeleton;
    skeleton->root = m4_identity();
    skeleton->bone_count = def->bone_count > 0 ? (int)def->bone_count : 1;
    skeleton->bones = IMPORT_KEEP(import, Bone, skeleton->bone_count);
    if (!skeleton->bones) return false;
    skeleton->bones[0] = (Bone){.name = "static",
                                .parent = -1,
                                .rest = m4_to_transform(&skeleton->root),
                                .bind = skeleton->root,
                                .inverse_bind = skeleton->root};
    for (int i = 0; i < (int)def->bone_count; i++) {
        if (!read_bone(import, def, i, skeleton->bones)) return false;
    }
    return true;
}

static bool read_vertex(Import *import, const GoreModelDef *def, size_t index, GoreVertex *vertex) {
    vertex->position = def->positions[index];
    if (def->normals) vertex->normal = def->normals[index];
    if (def->uvs) memcpy(vertex->uv, &def->uvs[2 * index], sizeof vertex->uv);
    memset(vertex->color, UINT8_MAX, sizeof vertex->color);
    for (uint32_t i = 0; def->bone_count > 0 && i < def->influences; i++) {
        uint16_t bone = def->vertex_bones[index * def->influences + i];
        float weight = def->vertex_weights[index * def->influences + i];
        if (!isfinite(weight))
            return FAIL_ARGUMENT(import, "a weight of vertex %zu is not finite", index);
        if (weight > 0 && bone >= def->bone_count) {
            return FAIL_ARGUMENT(import, "vertex %zu names bone %u, but there are only %u", index,
                                 bone, def->bone_count);
        }
        vertex_add_influence(vertex, bone, weight);
    }
    return true;
}

static const GoreMaterial *read_material(Import *import, const GoreSectionDef *section) {
    GoreMaterial *material = IMPORT_KEEP(import, GoreMaterial, 1);
    if (!material) return NULL;
    *material = (GoreMaterial){.name = import_keep_name(import, section->name),
                               .color = {section->color.x, section->color.y, section->color.z, 1},
                               .metallic = section->metallic,
                               .roughness = section->roughness,
                               .alpha_cutoff = section->alpha_cutoff,
                               .double_sided = section->double_sided};
    if (!material->name || !section->pixels) return material->name ? material : NULL;
    material->color_texture =
        image_keep_pixels(import, section->pixels, (int)section->width, (int)section->height);
    return material->color_texture ? material : NULL;
}

/// Gives the section vertices of its own, as a file's meshes have.
static bool read_section(Import *import, const GoreModelDef *def, const GoreVertex *vertices,
                         int index, Primitive *primitive) {
    const GoreSectionDef *section = &def->sections[index];
    if (section->index_count == 0 || section->index_count % 3 != 0 ||
        (uint64_t)section->first_index + section->index_count > def->index_count)
        return FAIL_ARGUMENT(import, "\"sections[%d]\" must be whole triangles within \"indices\"",
                             index);
    *primitive = (Primitive){.vertices = IMPORT_SCRATCH(import, GoreVertex, def->vertex_count),
                             .indices = IMPORT_SCRATCH(import, uint32_t, section->index_count),
                             .vertex_count = def->vertex_count,
                             .index_count = section->index_count,
                             .material = read_material(import, section),
                             .has_normals = def->normals != NULL,
                             .was_indexed = true};
    if (!primitive->vertices || !primitive->indices || !primitive->material) return false;
    memcpy(primitive->vertices, vertices, def->vertex_count * sizeof *vertices);
    memcpy(primitive->indices, def->indices + section->first_index,
           section->index_count * sizeof(uint32_t));
    return primitive_finish(import, primitive, "its mesh") &&
           import_add_instance(import, primitive, 0, -1);
}

static bool merge_sections(Import *import, const GoreModelDef *def, const Primitive *primitives) {
    Model *model = import->model;
    GoreVertex *vertices = IMPORT_KEEP(import, GoreVertex, import->vertex_count);
    uint32_t *indices = IMPORT_KEEP(import, uint32_t, import->index_count);
    model->sections = IMPORT_KEEP(import, Section, def->section_count);
    if (!vertices || !indices || !model->sections) return false;
    GoreMesh *mesh = &model->mesh;
    *mesh = (GoreMesh){.vertices = vertices, .indices = indices};
    for (uint32_t i = 0; i < def->section_count; i++) {
        const Primitive *primitive = &primitives[i];
        model->sections[model->section_count++] =
            (Section){primitive->material->name,
                      {primitive->material, mesh->index_count, primitive->index_count},
                      def->sections[i].rigid || def->bone_count == 0};
        for (uint32_t k = 0; k < primitive->index_count; k++)
            indices[mesh->index_count++] = mesh->vertex_count + primitive->indices[k];
        for (uint32_t k = 0; k < primitive->vertex_count; k++) {
            GoreVertex *vertex = &vertices[mesh->vertex_count++];
            *vertex = primitive->vertices[k];
            if (vertex->weights[0] == 0) vertex->weights[0] = 1;
        }
    }
    mesh_compute_key(mesh);
    return true;
}

static bool read_arrays(Import *import, const char *name, const GoreModelDef *def) {
    import->model->format = "arrays";
    import->model->path = import_keep_name(import, name);
    if (!import->model->path || !check_arrays(import, def) || !read_skeleton(import, def))
        return false;
    GoreVertex *vertices = IMPORT_SCRATCH(import, GoreVertex, def->vertex_count);
    Primitive *primitives = IMPORT_SCRATCH(import, Primitive, def->section_count);
    if (!vertices || !primitives) return false;
    for (uint32_t i = 0; i < def->vertex_count; i++) {
        if (!read_vertex(import, def, i, &vertices[i])) return false;
    }
    for (int i = 0; i < (int)def->section_count; i++) {
        if (!read_section(import, def, vertices, i, &primitives[i])) return false;
    }
    return merge_sections(import, def, primitives);
}

Model *model_from_arrays(const GoreAllocator *allocator, const char *name, const GoreModelDef *def,
                         Error *error) {
    Model *model = MEMORY_NEW(allocator, Model, 1);
    Import import = {.model = model, .error = error, .scratch = {.allocator = allocator}};
    if (model) model->arena.allocator = allocator;
    bool made = model ? read_arrays(&import, name, def) : FAIL_MEMORY(error);
    ARRAY_FREE(allocator, &import.instances);
    arena_free(&import.scratch);
    if (made) return model;
    GoreResult code = error->code == GORE_BAD_FILE ? GORE_INVALID_ARGUMENT : error->code;
    error_format(error, code, "%s: %s", name, error->message);
    model_destroy(model);
    return NULL;
}
