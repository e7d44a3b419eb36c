// What the readers of all formats share. A reader describes the file as it is, in an `Import`;
// `import_merge` then turns that into the one mesh and skeleton of a `Model`.
#pragma once

#include "base/array.h"
#include "model/model.h"
#include "platform/file_search.h"

enum {
    IMPORT_MAX_FILE_BYTES = 512 << 20,
    /// A few bytes of a file can stand for many, through compression or reuse.
    IMPORT_MAX_DECODED_BYTES = 2000 << 20,
    IMPORT_MAX_VERTICES = 4000000,
    IMPORT_MAX_TRIANGLES = 4000000,
    IMPORT_MAX_NODES = 250000,
    IMPORT_MAX_SECTIONS = 250000,
    IMPORT_MAX_SKINS = 1024,
    IMPORT_MAX_NESTING = 512,
    IMPORT_MAX_TEXTURE_SIDE = 8192,
    IMPORT_MAX_WARNINGS = 32,
};

/// No coordinate, scale or time may be larger, so that products of a few stay finite.
#define IMPORT_MAX_NUMBER 1e9f

typedef struct Primitive {
    GoreVertex *vertices; ///< Their `bones` count within the joints of the node's skin.
    uint32_t *indices;    ///< Triangles; null if every three vertices are one.
    uint32_t vertex_count, index_count;
    const GoreMaterial *material;
    bool has_normals, has_weights;
    bool was_indexed; ///< The file shares vertices between triangles, so they need no welding.
} Primitive;

typedef struct Node {
    const char *name, *role; ///< In the model's arena, or static.
    int parent;              ///< Any other node, or -1.
    Transform local;
    Mat4 world;          ///< In the rest pose. Merging fills it.
    float field_of_view; ///< See Bone.
} Node;

typedef struct Skin {
    int *joints; ///< Nodes.
    Mat4 *inverse_binds;
    int joint_count;
} Skin;

/// A primitive as one node shows it. Many instances may share a primitive.
typedef struct Instance {
    const Primitive *primitive;
    int node;
    int skin; ///< -1 for a rigid mesh.
} Instance;

typedef struct Import {
    Model *model; ///< Its clips' tracks name nodes until merging turns those into bones.
    const GoreFiles *files;
    WatchedFiles *read;       ///< Optional.
    const char *stock_folder; ///< Optional. The converter is looked for near it too.
    Error *error;
    Arena scratch;
    size_t decoded_bytes;
    Node *nodes;
    int node_count;
    Skin *skins;
    int skin_count;
    ARRAY(Instance) instances;
    uint32_t vertex_count, index_count; ///< Over all instances.
    struct SourceImage *images;         ///< A list of those that materials have asked for.
    struct BakedTexture *textures;      ///< A list of what has been made from them.
    FileList nearby_files;              ///< Listed once a picture is not where it should be.
} Import;

#define IMPORT_FAIL(import, ...) FAIL((import)->error, GORE_BAD_FILE, __VA_ARGS__)

/// Zeroed memory that counts towards IMPORT_MAX_DECODED_BYTES, or null with the error set.
void *import_allocate(Import *import, Arena *arena, size_t count, size_t element_size);
/// Memory for the length of the import.
#define IMPORT_SCRATCH(import, Type, count)                                                        \
    ((Type *)import_allocate(import, &(import)->scratch, (size_t)(count), sizeof(Type)))
/// Memory for the life of the model.
#define IMPORT_KEEP(import, Type, count)                                                           \
    ((Type *)import_allocate(import, &(import)->model->arena, (size_t)(count), sizeof(Type)))

/// Counts work that needs no lasting memory towards IMPORT_MAX_DECODED_BYTES.
bool import_charge(Import *import, size_t count, size_t element_size);
/// A copy in the model's arena, or null with the error set. A null `name` gives an empty one.
const char *import_keep_name(Import *import, const char *name);
/// False only when memory runs out.
__attribute__((format(printf, 2, 3))) bool import_warn(Import *import, const char *format, ...);
/// Fails, naming `things`, if `count` is over `limit`.
bool import_check_limit(Import *import, size_t count, size_t limit, const char *things);
/// Whether all are finite and within IMPORT_MAX_NUMBER.
bool numbers_are_usable(const float *numbers, size_t count);

/// Reads a whole file into `arena`. Errors name the file.
bool import_read_file(Import *import, Arena *arena, const char *path, Bytes *bytes);
/// Looks for a file that the model names: where `name` says, then beside the model and in the
/// folders where textures are usually kept, in any case. If it finds none, `path` is the first.
bool import_find_file(const Import *import, const char *name, char path[PATH_CAPACITY]);
/// The same for a picture, which may also lie in any subfolder or have been saved in another
/// format. False with the error set.
bool import_find_image(Import *import, const char *name, char path[PATH_CAPACITY]);

bool import_add_instance(Import *import, const Primitive *primitive, int node, int skin);
/// Starts a clip with room for `track_capacity` tracks in `model->clips`, which must have room.
Clip *import_add_clip(Import *import, const char *name, size_t track_capacity);
/// Adds `track` with `values` as its values, or leaves it out with a warning if its keys are
/// broken. The keys must be in the model's arena.
bool import_add_track(Import *import, Clip *clip, Track track, float *values);

/// Offers a vertex one more influence. It keeps the heaviest, in order.
void vertex_add_influence(GoreVertex *vertex, uint16_t joint, float weight);
void vertex_set_color(GoreVertex *vertex, const float color[4]);
/// Checks a primitive that has been read, and gives it indices, unit normals and unit weights.
bool primitive_finish(Import *import, Primitive *primitive, const char *name);

bool gltf_read(Import *import, Bytes file);
bool assimp_read(Import *import, Bytes file);
bool import_merge(Import *import);
