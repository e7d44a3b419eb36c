// A character with its anatomy, innards and slices.
#pragma once

#include "tests/support/anatomy/flesh_measure.h"

/// A character 1.8 m tall, posed by its first clip.
typedef struct SlicedCharacter {
    const Model *source;
    Model *loaded; ///< The source, if the character owns it.
    Anatomy *anatomy;
    Innards *innards;
    SlicedModel *model;
    Mat4 *skin;
    Arena scratch;
    FleshMeasure whole;
} SlicedCharacter;

SlicedCharacter sliced_character_prepare(const Model *source, const PartOverride *parts,
                                         int part_count);
SlicedCharacter sliced_character_load(const char *path, const PartOverride *parts, int part_count);
void sliced_character_free(SlicedCharacter *character);
