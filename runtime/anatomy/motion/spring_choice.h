// Choosing which of a character's bones swing: as its file declares, by name and shape, and as a
// script corrects.
#pragma once

#include "anatomy/anatomy.h"

/// Applies to the springs at and below `bone`. If it has none, they are made. NaN leaves a setting
/// as it is.
typedef struct SpringOverride {
    const char *bone; ///< Null for every spring that the body has.
    bool remove;
    float stiffness, drag, gravity, radius;
} SpringOverride;

SpringOverride spring_override_default(void);

/// What is known of one bone, in body space.
typedef struct SpringChoice {
    bool swings;
    Vec3 tail;
    SpringSettings settings;
    bool has_usual_stiffness, has_usual_drag; ///< Neither the file nor a script has set it.
    const DeclaredSpring *declared;           ///< Null unless the file made it swing.

    bool holds_body; ///< A part starts at it or below it, so it cannot swing.
    bool moves_skin; ///< It or a bone below it does.
    float weight;    ///< The sum of its own weights,
    Vec3 centroid;   ///< and the middle of the skin that has them.
} SpringChoice;

/// Fills one zeroed choice for each bone. Fails if an override names a bone that cannot swing.
bool springs_choose(const Anatomy *anatomy, const SpringOverride *overrides, int override_count,
                    SpringChoice *choices, Error *error);
