// What the runtime needs of a substance's definition. Its debris and sounds stay with the scripts.
#pragma once

#include "assets/assets.h"

#include <gore/substance.h>

enum { MAX_BODY_SUBSTANCES = 6, SUBSTANCE_NAME_CAPACITY = 64 };

/// What is drawn of the outside.
typedef enum SkinMode { SKIN_MODEL, SKIN_LAYER, SKIN_NONE } SkinMode;

/// Colours are linear RGB.
typedef struct XrayStyle {
    Vec3 body, rim, bone;
    InnerMask shown;
} XrayStyle;

/// It points into itself, so it is never copied.
typedef struct Substance {
    GoreSubstance shown;
    char name[SUBSTANCE_NAME_CAPACITY];
    Vec3 blood_color;
    float blood_amount, viscosity; ///< As multiples of a human's.
    SkinMode skin;
    bool has_bones;
    bool tatters; ///< It tears in flaps and strands.
    XrayStyle xray;
    ModelAsset *pictures[GORE_MAX_SUBSTANCE_LAYERS]; ///< Held for the layers' textures.
    /// Unless it is flesh, these replace the body's own, so that a plain shader shows its colours.
    GoreMaterial outside, cut, bone, marrow, organ;
} Substance;

/// Makes it flesh, with no layers of its own.
void substance_start(Substance *substance);
/// Works out what follows from the fields that a script has given.
void substance_finish(Substance *substance);
void substance_release(Assets *assets, Substance *substance);

/// What takes the place of one of a body's materials; null if nothing is drawn. `inner` is true for
/// bones and organs.
const GoreMaterial *substance_material(const Substance *substance, const GoreMaterial *own,
                                       bool inner);

/// The bones and organs that `name` stands for: "bones", "organs", or one with or without its side.
InnerMask innards_named(const Innards *innards, const char *name);
