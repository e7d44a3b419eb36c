// Models and characters, loaded once and shared for as long as anything holds them.
#pragma once

#include "anatomy/flesh.h"
#include "anatomy/fracture.h"
#include "anatomy/motion/spring_rig.h"
#include "animation/roles.h"
#include "base/array.h"
#include "platform/watched_files.h"

typedef struct ModelAsset {
    /// Null if the import failed. Such an asset is never handed out, and is kept only so that its
    /// files are watched.
    Model *model;
    Anatomy *humanoid; ///< Null until its clips are first retargeted; see clip_files.h.
    struct LevelMesh *level_meshes; ///< A list; see level_mesh.h.
    struct PropModel *prop_models;  ///< A list; see prop_model.h.
    struct ClipRig *clip_rigs;      ///< A list; see clip_rigs.h.
    WatchedFiles files; ///< The model's own, then all that its import read or looked for.
    uint64_t key;       ///< Of those paths and stamps, so a saved file is a new asset.
    int ref_count;
    bool from_host;     ///< The host made it from arrays, and its path is the name that it gave.
    bool outdated;      ///< One of its files has been saved since.
    bool preloaded;     ///< It stays, held or not, until it is outdated.
    bool discarded;     ///< It goes as soon as nothing holds it.
    bool recently_used; ///< It has been held since unused models were last freed.
} ModelAsset;

enum { CHARACTER_MAX_CLIP_FILES = 64, CHARACTER_MAX_ORGAN_MODELS = 64, CHARACTER_MAX_REGIONS = 32 };

/// A model with all that is derived from it.
typedef struct Character {
    uint64_t key;
    int ref_count;
    Arena arena;
    ModelAsset *model;
    ModelAsset *clip_files[CHARACTER_MAX_CLIP_FILES];
    ModelAsset *organ_models[CHARACTER_MAX_ORGAN_MODELS];
    Anatomy *anatomy;
    Innards *innards;
    SlicedModel *sliced;
    Fracture *fracture;     ///< How its bones break in an X-ray.
    struct FleshGrid *grid; ///< What its wounds are carved in.
    SpringRig springs;
    /// For each part, the hull of what is left once all that it can shed is off; or null.
    Hull *bare_hulls;
    GoreMeshRange *ranges; ///< Of the anatomy's mesh: one for each section.
    Clip *clips;           ///< The model's own, then those from other files.
    int clip_count;
    float reach;          ///< No clip takes the body further than this from where it stands.
    Clip get_up_clips[2]; ///< From its back and its front. They have no name until they are made.
    const struct BorrowedClip *borrowed_clips; ///< A list; see fallbacks.c.
    const struct KeptClip *kept_clips;         ///< A list; see clip_rigs.c.
    const struct BakedClip *baked_clips;       ///< A list; see baked_clips.h.
    Transform *scratch_pose;                   ///< With `scratch_skin`, room to measure a clip in.
    Mat4 *scratch_skin;
} Character;

/// A model that is worn as armour or as a weak point.
typedef struct WornModel {
    const char *path; ///< Null for the character's own.
    const char *mesh; ///< Null for all of it.
} WornModel;

typedef struct CharacterDef {
    const char *path;
    const char *const *clip_paths;
    int clip_path_count;
    AnatomyOverrides anatomy;
    const OrganOverride *organs;
    int organ_count;
    /// The zones and parts that have a substance of their own, after "" for the whole body.
    const char *const *regions;
    int region_count;
    const SpringOverride *springs;
    int spring_count;
    const WornModel *worn;
    int worn_count;
    /// Differs whenever `anatomy`, `organs` or `springs` does. enemy_type_create adds the height.
    uint64_t overrides_key;
} CharacterDef;

typedef ARRAY(char *) Folders;

typedef struct Assets {
    const GoreAllocator *allocator;
    GoreFiles files;
    GoreLog log; ///< Hears of faults in models.
    ARRAY(ModelAsset *) models;
    ARRAY(Character *) characters;
    Folders search_paths;
    char *stock_folder; ///< Null or empty if there is none.
    /// Keep the models that nothing holds for a while, so that a reload need not import them again.
    bool keeps_unused;
    bool in_play; ///< Frames are running, so an import makes one late, and the log is told.
} Assets;

bool assets_add_search_path(Assets *assets, const char *folder);
/// The host's model of that name, or null.
ModelAsset *assets_host_model(const Assets *assets, const char *name);
/// Looks for `name` among the host's models, in `folder`, and then on the search path. If it is
/// nowhere, `path` is left as the first place tried.
bool assets_find(const Assets *assets, const char *folder, const char *name,
                 char path[PATH_CAPACITY]);

/// Null on failure. Release what these return.
ModelAsset *assets_model(Assets *assets, const char *path, Error *error);
Character *assets_character(Assets *assets, const CharacterDef *def, Error *error);
/// Imports a model now, and keeps it for whatever asks later.
bool assets_preload(Assets *assets, const char *path, Error *error);
/// Lets a model go once nothing holds it, which may be at once. A host's model loses its name.
void assets_discard_model(Assets *assets, ModelAsset *model);
void assets_release_model(Assets *assets, ModelAsset *model);
void assets_release_character(Assets *assets, Character *character);

/// Whether one of its files has been saved since it was imported.
bool assets_model_has_changed(const Assets *assets, const ModelAsset *asset);
/// Marks the models whose files have changed as outdated, and forgets the imports that failed.
void assets_check_files(Assets *assets);
/// Frees the models that nothing has held since the last call.
void assets_free_unused(Assets *assets);

/// Everything must have been released.
void assets_free(Assets *assets);

/// Its size beside a man's. For other bodies it goes by weight, since their height says little.
float character_size(const Character *character);
/// The last of `clips` called `name`; or null, with an error that names `path` and suggests one.
const Clip *clip_named(const char *path, const Clip *clips, int count, const char *name,
                       Error *error);
/// The same among a character's, where a clip from a separate file beats the model's own.
const Clip *character_find_clip(const Character *character, const char *name, Error *error);
