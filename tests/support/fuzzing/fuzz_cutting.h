// Taking a character apart as a fuzzer's input chooses.
#pragma once

#include "anatomy/flesh.h"

/// Hands out an input's bytes as choices; once they are used up, every choice is 0.
typedef struct Choices {
    const uint8_t *next, *end;
} Choices;

/// From 0 to `count` - 1.
int choose_below(Choices *choices, int count);
/// From -1 to 1 along each axis, on a grid so coarse that points often coincide or line up.
Vec3 choose_point(Choices *choices);

/// Poses, cuts and severs, going on with one of the pieces each time. Every piece must be sound.
void fuzz_take_apart(const SlicedModel *model, Choices *choices);
/// Derives a character from `model`, unless that is refused, and takes it apart.
void fuzz_character(const Model *model, Choices *choices);
