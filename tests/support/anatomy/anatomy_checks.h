// Disguises for a model, and what must hold of any anatomy.
#pragma once

#include "anatomy/anatomy.h"
#include "tests/support/testing.h"

/// Removes the names of bones and meshes, and the format's idea of forward.
void model_strip_names(Model *model);
/// Turns and scales a model, as if it had been exported with other axes and units.
void model_turn(Model *model, Quat rotation, float scale);

/// Builds an anatomy, and checks what its header promises. `overrides` may be null.
Anatomy *expect_anatomy(const Model *model, const AnatomyOverrides *overrides);
/// The part with exactly this name.
const Part *expect_part(const Anatomy *anatomy, const char *name);
/// The part whose hull a ray meets first, or NO_PART.
int first_part_hit(const Anatomy *anatomy, Vec3 from, Vec3 to);
/// The way that a hinge swings its part's tip.
Vec3 hinge_bend(const Part *part);
/// Whether a part's cone lets it point along `direction` while its parent is in the bind pose.
bool cone_allows(const Part *part, Vec3 direction);
