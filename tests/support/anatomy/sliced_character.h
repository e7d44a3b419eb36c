// A character with its anatomy, innards and slices.
#pragma once

#include "tests/support/anatomy/flesh_measure.h"

/// A character 1.8 m tall, posed by its first clip.
typedef struct Subject {
    const Model *source;
    Model *loaded; ///< The source, if the subject owns it.
    Anatomy *anatomy;
    Innards *innards;
    SlicedModel *model;
    Mat4 *skin;
    Arena scratch;
    FleshMeasure whole;
} Subject;

Subject subject_prepare(const Model *source, const PartOverride *parts, int part_count);
Subject subject_load(const char *path, const PartOverride *parts, int part_count);
void subject_free(Subject *subject);
