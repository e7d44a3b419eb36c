// A character's spring bones and their colliders, ready to simulate.
#pragma once

#include "anatomy/motion/spring_choice.h"
#include "animation/spring_bones.h"

/// The rig lives in `arena`. It has no joints if nothing swings.
bool spring_rig_build(SpringRig *rig, const Anatomy *anatomy, const SpringOverride *overrides,
                      int override_count, Arena *arena, Error *error);
