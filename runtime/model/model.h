// A character or level as imported from a file: immutable, and the same for every format.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/math_types.h"
#include "model/springs.h"
#include "platform/watched_files.h"

#include <gore/mesh.h>

enum { MODEL_MAX_BONES = 1024 };

typedef struct Bone {
    const char *name; ///< Never null; it may be empty or repeat another's.
    /// What the file says the bone is, as a VRM humanoid name such as "leftUpperArm"; or null.
    const char *role;
    int parent;     ///< An earlier bone, or -1.
    bool is_joint;  ///< A skin lists it. Other bones are plain nodes that carry joints or meshes.
    Transform rest; ///< Relative to the parent, when no clip plays. It may differ from `bind`.
    Mat4 bind;      ///< From the bone's space to model space, in the pose that the mesh is in.
    Mat4 inverse_bind;
    float field_of_view; ///< Vertical, if it is a camera, which looks along its -Z; or else 0.
} Bone;

/// A bone's matrix is `root` times its ancestors' and its own local transforms. That matrix times
/// `inverse_bind` is its skin matrix, which takes vertices from the bind pose to the posed one.
typedef struct Skeleton {
    Bone *bones;
    int bone_count;
    Mat4 root;
} Skeleton;

/// One primitive of one mesh in the file.
typedef struct Section {
    const char *name; ///< The name of the node that holds the mesh.
    GoreMeshRange range;
    bool rigid; ///< It hangs on one bone, with no skin of its own.
} Section;

typedef enum Channel { CHANNEL_TRANSLATION, CHANNEL_ROTATION, CHANNEL_SCALE } Channel;

typedef enum Interpolation {
    INTERPOLATION_STEP,
    INTERPOLATION_LINEAR,
    INTERPOLATION_CUBIC,
} Interpolation;

typedef struct Track {
    int bone;
    Channel channel;
    Interpolation interpolation;
    int key_count;      ///< At least 1.
    const float *times; ///< Seconds, never decreasing.
    /// 4 floats a key for a rotation (x, y, z, w) and 3 otherwise. A cubic key has three such
    /// values: in-tangent, value, out-tangent.
    const float *values;
} Track;

/// A named moment of a clip.
typedef struct ClipMarker {
    const char *name;
    float time; ///< Seconds.
} ClipMarker;

typedef struct Clip {
    const char *name;
    float duration;
    Track *tracks;
    int track_count;
    const ClipMarker *markers; ///< In the file's order.
    int marker_count;
} Clip;

/// Everything is finite, and every index is in range. All skins and rigid meshes are merged into
/// one mesh in one bind pose, which stands in model space at the size and the way up that the
/// file's rest pose does. The file's own unit and axis settings are already applied.
typedef struct Model {
    Arena arena;
    const char *path;
    const char *format; ///< "glTF", "GLB", "VRM", "FBX" and so on.
    Skeleton skeleton;
    GoreMesh mesh;
    Section *sections;
    int section_count;
    Clip *clips;
    int clip_count;
    DeclaredSprings springs;
    Vec3 declared_forward; ///< Where the format says that characters face; zero if it does not.
    const char **warnings; ///< Faults that did not stop the import, such as a missing texture.
    int warning_count;
} Model;

/// A file with no mesh loads (it may hold clips), and so does one with no skin (it may be a level).
/// Null on failure, with a message that names the file. `files` may be null.
Model *model_load(const GoreAllocator *allocator, const GoreFiles *files, const char *path,
                  Error *error);
/// The same, adding to `read` each file that it reads or looks for in vain, even if it fails.
/// The converter is also looked for near `stock_folder`, which may be null.
Model *model_load_watching(const GoreAllocator *allocator, const GoreFiles *files,
                           WatchedFiles *read, const char *stock_folder, const char *path,
                           Error *error);
void model_destroy(Model *model);

/// Copies the clips of `source` into `arena` for use on `target`, matching bones by name. The
/// copies may share keys with `source`, which must outlive them. Fails, naming bones, unless most
/// of those that the clips move have a match.
bool model_borrow_clips(const Model *source, const Model *target, Arena *arena, Clip **clips,
                        int *clip_count, Error *error);

/// Whether the two are exports of one rig, so that those copies are exact. `bones` lists the bones
/// of `target` that must have a match, with -1 for none. False if memory ran out.
bool model_is_same_rig(const Model *source, const Model *target, const int *bones, int bone_count,
                       const GoreAllocator *allocator, bool *same);

/// Fills `mesh->key` from its contents.
void mesh_compute_key(GoreMesh *mesh);
