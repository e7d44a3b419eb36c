// Playing one humanoid's clips on another, through the human bones that both have.
#pragma once

#include "anatomy/anatomy.h"
#include "base/math_types.h"

/// Bakes `clips` of the humanoid `source` for the humanoid `target`. The results' tracks live in
/// `arena` and need no more of the source, but their names and markers are the source's. False if
/// memory ran out.
bool retarget_clips(const Anatomy *source, const Clip *clips, int count, const Anatomy *target,
                    Arena *arena, Clip *results);

/// How many times further the target travels than the source: the ratio of their legs.
float retarget_scale(const Anatomy *source, const Anatomy *target);

/// A motion that is computed rather than keyed.
typedef struct HumanMotion {
    const char *name;
    float duration;
    /// Writes how each human bone has moved from the bind pose at `time`.
    void (*pose)(const void *context, float time, Rigid motions[HUMAN_BONE_COUNT]);
    const void *context;
} HumanMotion;

/// Bakes a motion of the humanoid's own bones into a clip, with its feet kept above the floor.
bool retarget_motion(const Anatomy *anatomy, const HumanMotion *motion, Arena *arena, Clip *result);
