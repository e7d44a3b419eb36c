// The rigs in a file of clips, which may hold several, and their clips as a character plays them.
// A file's own space is its "stage": +Y is up, the floor is at 0, and lengths are in its units.
#pragma once

#include "assets/assets.h"

/// One armature. It lasts as long as its asset.
typedef struct ClipRig {
    struct ClipRig *next; ///< In its asset's list.
    Arena arena;
    uint64_t key;
    int top; ///< The file's bone under which it lies, or -1 for all of them.
    /// The file with no mesh, and with only this rig's bones and tracks. It has every clip.
    Model model;
    Anatomy *humanoid; ///< Null if it is none.
} ClipRig;

/// The rig under the node called `name`. With null: the file's only one, or else the one that has
/// the word `role` in its name, or else the only one that the clip called `clip` moves.
const ClipRig *assets_clip_rig(Assets *assets, ModelAsset *file, const char *name, const char *role,
                               const char *clip, Error *error);
void assets_free_clip_rigs(Assets *assets, ModelAsset *file);

/// A rig's clip on some skeleton, where it starts over the origin and facing +Z.
typedef struct FittedClip {
    Skeleton skeleton;
    const Clip *clip;
    int hips;
    Rigid start; ///< Where it starts on the stage: a point of the floor, and a turn about +Y.
    float scale; ///< The skeleton's metres for each unit of the stage.
} FittedClip;

/// On the rig's own `humanoid`, which it must have.
FittedClip clip_rig_own_clip(const ClipRig *rig, const Clip *clip);
/// On a character, which keeps it. Between humanoids it is retargeted, and otherwise it goes by the
/// bones' names. It has no markers. Null on failure.
const FittedClip *character_fit_clip(Character *character, const ClipRig *rig, const Clip *clip,
                                     Error *error);

/// How far the clip has taken its skeleton by `time`, with lengths multiplied by `size`.
Rigid fitted_clip_travel(const FittedClip *fitted, float time, float size);
