// Running Assimp, and reading the nodes, units and axes of the scene that it returns.
#include "model/assimp/assimp_reader.h"

#include "base/math.h"
#include "model/affine.h"
#include "model/assimp_files.h"
#include "platform/rehearsal.h"
#include "platform/thread.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PARSE_SECONDS = 60 };

Mat4 assimp_matrix(const struct aiMatrix4x4 *m) {
    return (Mat4){{{m->a1, m->b1, m->c1, 0},
                   {m->a2, m->b2, m->c2, 0},
                   {m->a3, m->b3, m->c3, 0},
                   {m->a4, m->b4, m->c4, 1}}};
}

static bool count_nodes(Import *import, const struct aiNode *node, int depth) {
    if (!import_check_limit(import, depth, IMPORT_MAX_NESTING, "or more nested nodes") ||
        !import_check_limit(import, ++import->node_count, IMPORT_MAX_NODES, "or more nodes")) {
        return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!count_nodes(import, node->mChildren[i], depth + 1)) return false;
    }
    return true;
}

static bool add_node(AssimpReader *reader, const struct aiNode *source, int parent) {
    Import *import = reader->import;
    int index = import->node_count++;
    Mat4 local = assimp_matrix(&source->mTransformation);
    reader->sources[index] = source;
    import->nodes[index] = (Node){.name = import_keep_name(import, source->mName.data),
                                  .parent = parent,
                                  .local = m4_to_transform(&local)};
    if (!import->nodes[index].name) return false;
    for (unsigned i = 0; i < source->mNumChildren; i++) {
        if (!add_node(reader, source->mChildren[i], index)) return false;
    }
    return true;
}

typedef struct NamedNode {
    const char *name;
    int index;
} NamedNode;

static int compare_named_nodes(const void *left, const void *right) {
    const NamedNode *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : a->index - b->index;
}

static bool read_nodes(AssimpReader *reader) {
    Import *import = reader->import;
    if (!count_nodes(import, reader->scene->mRootNode, 1)) return false;
    int count = import->node_count;
    import->node_count = 0;
    import->nodes = IMPORT_SCRATCH(import, Node, count);
    reader->sources = IMPORT_SCRATCH(import, const struct aiNode *, count);
    reader->nodes_by_name = IMPORT_SCRATCH(import, int, count);
    reader->is_joint = IMPORT_SCRATCH(import, bool, count);
    NamedNode *sorted = IMPORT_SCRATCH(import, NamedNode, count);
    if (!import->nodes || !reader->sources || !reader->nodes_by_name || !reader->is_joint ||
        !sorted || !add_node(reader, reader->scene->mRootNode, -1)) {
        return false;
    }
    for (int i = 0; i < count; i++) sorted[i] = (NamedNode){import->nodes[i].name, i};
    qsort(sorted, (size_t)count, sizeof *sorted, compare_named_nodes);
    for (int i = 0; i < count; i++) reader->nodes_by_name[i] = sorted[i].index;
    return true;
}

int assimp_find_nodes(const AssimpReader *reader, const char *name, const int **nodes) {
    const Import *import = reader->import;
    const int *sorted = reader->nodes_by_name;
    int first = 0, end = import->node_count;
    while (first < end) {
        int middle = (first + end) / 2;
        if (strcmp(import->nodes[sorted[middle]].name, name) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    while (end < import->node_count && strcmp(import->nodes[sorted[end]].name, name) == 0) end++;
    *nodes = sorted + first;
    return end - first;
}

static double read_setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0) continue;
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return fallback;
}

/// An FBX file says which of its axes point right, up and front, and how many centimetres its unit
/// is. Whether Assimp puts that in the root node depends on its version, so this replaces it.
static bool apply_fbx_settings(AssimpReader *reader) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double metres_per_centimetre = 0.01;
    Import *import = reader->import;
    double unit = read_setting(reader->scene, "UnitScaleFactor", 1) * metres_per_centimetre;
    Mat4 root = {{[3] = {0, 0, 0, 1}}}, unused;
    for (int row = 0; row < 3 && unit > 0 && unit < IMPORT_MAX_NUMBER; row++) {
        double axis = read_setting(reader->scene, keys[row][0], row);
        double sign = read_setting(reader->scene, keys[row][1], 1);
        if (axis >= 0 && axis < 3) root.raw[(int)axis][row] = (float)copysign(unit, sign);
    }
    import->nodes[0].local = (Transform){quat_identity(), v3(0, 0, 0), v3(1, 1, 1)};
    if (!affine_invert(&root, &unused)) {
        return import_warn(import, "its unit and axis settings make no sense, and are ignored");
    }
    import->model->skeleton.root = root;
    return true;
}

static bool is_binary_fbx(Bytes file) {
    static const char header[] = "Kaydara FBX Binary";
    return strncmp((const char *)file.data, header, strlen(header)) == 0;
}

static bool name_format(Import *import, Bytes file) {
    const char *dot = strrchr(path_file_name(import->model->path), '.');
    char *format = arena_print(&import->model->arena, "%s",
                               is_binary_fbx(file) ? "FBX"
                               : dot               ? dot + 1
                                                   : "unknown");
    if (!format) return FAIL_MEMORY(import->error);
    for (char *next = format; *next; next++) *next = (char)toupper((unsigned char)*next);
    import->model->format = format;
    return true;
}

static bool explain_failure(Import *import, Bytes file) {
    static const char fbx_footer[] = "\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";
    size_t length = strlen(fbx_footer);
    if (is_binary_fbx(file) && memcmp(file.data + file.size - length, fbx_footer, length) != 0) {
        return IMPORT_FAIL(import, "the file is truncated");
    }
    return IMPORT_FAIL(import, "it cannot be read as a model: %s", aiGetErrorString());
}

static const struct aiScene *run_assimp(Import *import, Bytes file) {
    AssimpFiles files;
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    // Pivots would become chains of made-up nodes between the bones.
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    // Its steps that weld vertices and limit weights lose skinning data, so we do those ourselves.
    const struct aiScene *scene = aiImportFileExWithProperties(
        import->model->path, aiProcess_Triangulate | aiProcess_PopulateArmatureData,
        assimp_files_open(&files, import, file), settings);
    aiReleasePropertyStore(settings);
    return scene;
}

typedef struct Rehearsal {
    Import import;
    Bytes file;
} Rehearsal;

static bool find_nothing(void *context, const char *path, uint64_t *size, uint64_t *stamp) {
    (void)context;
    (void)path;
    *size = *stamp = 0;
    return false;
}

/// Calls none of the host's functions, which may need a lock or a thread that the copy lacks.
static void rehearse(void *context) {
    static const GoreAllocator plain = {0};
    Rehearsal *rehearsal = context;
    Import *import = &rehearsal->import;
    GoreFiles files = {0};
    if (files_use_host_hooks(import->files))
        files = (GoreFiles){.find = find_nothing, .read = import->files->read};
    import->files = &files;
    import->read = NULL;
    import->scratch = (Arena){.allocator = &plain};
    aiReleaseImport(run_assimp(import, rehearsal->file));
}

static bool parse(Import *import, Bytes file, const struct aiScene **scene) {
    // Assimp asserts, crashes or spins on some damaged files.
    if (!rehearsal_ends_well(rehearse, &(Rehearsal){*import, file}, LONGEST_PARSE_SECONDS)) {
        return IMPORT_FAIL(import, "it is damaged: Assimp crashes or hangs on it; export it again, "
                                   "as GLB if you can");
    }
    *scene = run_assimp(import, file);
    return *scene || explain_failure(import, file);
}

bool assimp_read(Import *import, Bytes file) {
    if (!name_format(import, file)) return false;
    AssimpReader reader = {.import = import};
    foreign_globals_lock(); // Assimp has one error message for the whole process.
    bool parsed = parse(import, file, &reader.scene);
    foreign_globals_unlock();
    if (!parsed) return false;
    bool is_fbx = strcmp(import->model->format, "FBX") == 0;
    reader.materials = IMPORT_SCRATCH(import, const GoreMaterial *, reader.scene->mNumMaterials);
    bool read = reader.materials &&
                (reader.scene->mRootNode || IMPORT_FAIL(import, "it has no nodes")) &&
                read_nodes(&reader) && (!is_fbx || apply_fbx_settings(&reader)) &&
                assimp_read_meshes(&reader) && assimp_read_clips(&reader);
    aiReleaseImport(reader.scene);
    return read;
}
