// Reading the nodes, units and axes of a scene that Assimp has parsed.
#include "model/assimp/assimp_reader.h"

#include "base/ascii.h"
#include "base/math.h"
#include "model/affine.h"

#include <stdlib.h>
#include <string.h>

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

bool assimp_is_binary_fbx(Bytes file) {
    static const char header[] = "Kaydara FBX Binary";
    return strncmp((const char *)file.data, header, strlen(header)) == 0;
}

static bool name_format(Import *import, Bytes file) {
    const char *dot = strrchr(path_file_name(import->model->path), '.');
    char *format = arena_print(&import->model->arena, "%s",
                               assimp_is_binary_fbx(file) ? "FBX"
                               : dot                      ? dot + 1
                                                          : "unknown");
    if (!format) return FAIL_MEMORY(import->error);
    for (char *next = format; *next; next++) *next = (char)ascii_upper((unsigned char)*next);
    import->model->format = format;
    return true;
}

bool assimp_read(Import *import, Bytes file) {
    if (!name_format(import, file)) return false;
    AssimpReader reader = {.import = import, .scene = assimp_convert(import, file)};
    if (!reader.scene) return false;
    bool is_fbx = strcmp(import->model->format, "FBX") == 0;
    reader.materials = IMPORT_SCRATCH(import, const GoreMaterial *, reader.scene->mNumMaterials);
    return reader.materials &&
           (reader.scene->mRootNode || IMPORT_FAIL(import, "it has no nodes")) &&
           read_nodes(&reader) && (!is_fbx || apply_fbx_settings(&reader)) &&
           assimp_read_meshes(&reader) && assimp_read_clips(&reader);
}
