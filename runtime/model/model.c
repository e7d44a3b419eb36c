#include "model/model.h"

#include "base/math.h"
#include "base/random.h"
#include "model/picture.h"

#include <string.h>

static bool is_gltf(const char *path, Bytes file) {
    return strncmp((const char *)file.data, "glTF", 4) == 0 || path_has_extension(path, ".gltf") ||
           path_has_extension(path, ".glb") || path_has_extension(path, ".vrm");
}

static bool read_model(Import *import, const char *path, Bytes file) {
    Model *model = import->model;
    model->skeleton.root = m4_identity();
    model->path = import_keep_name(import, path);
    if (!model->path) return false;
    model->warnings = IMPORT_KEEP(import, const char *, IMPORT_MAX_WARNINGS);
    bool (*read)(Import *, Bytes) = is_gltf(path, file)     ? gltf_read
                                    : path_is_picture(path) ? picture_read
                                                            : assimp_read;
    return model->warnings && read(import, file) && import_merge(import);
}

Model *model_load(const GoreAllocator *allocator, const GoreFiles *files, const char *path,
                  Error *error) {
    return model_load_watching(allocator, files, NULL, NULL, path, error);
}

Model *model_load_watching(const GoreAllocator *allocator, const GoreFiles *files,
                           WatchedFiles *read, const char *stock_folder, const char *path,
                           Error *error) {
    Model *model = MEMORY_NEW(allocator, Model, 1);
    if (!model) {
        error_format(error, GORE_OUT_OF_MEMORY, "%s: out of memory", path);
        return NULL;
    }
    model->arena.allocator = allocator;
    Import import = {.model = model,
                     .files = files,
                     .read = read,
                     .stock_folder = stock_folder,
                     .error = error,
                     .scratch = {.allocator = allocator}};
    Bytes file;
    bool loaded = import_read_file(&import, &import.scratch, path, &file);
    if (loaded && !read_model(&import, path, file)) {
        loaded = FAIL(error, error->code, "%s: %s", path, error->message);
    }
    ARRAY_FREE(allocator, &import.instances);
    arena_free(&import.scratch);
    if (loaded) return model;
    model_destroy(model);
    return NULL;
}

void model_destroy(Model *model) {
    if (!model) return;
    arena_free(&model->arena);
    memory_free(model->arena.allocator, model);
}

void mesh_compute_key(GoreMesh *mesh) {
    uint64_t key = hash_array(mesh->vertices, mesh->vertex_count * sizeof(GoreVertex), 0);
    mesh->key = hash_array(mesh->indices, mesh->index_count * sizeof(uint32_t), key);
}
