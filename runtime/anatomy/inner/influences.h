// BodySurface weights that can be mixed.
#pragma once

#include <gore/mesh.h>

/// Heaviest first; unused entries weigh 0. The weights need not sum to 1.
typedef struct Influences {
    uint16_t bones[GORE_MAX_INFLUENCES];
    float weights[GORE_MAX_INFLUENCES];
} Influences;

static inline Influences influences_of_bone(int bone) {
    return (Influences){.bones = {(uint16_t)bone}, .weights = {1}};
}

/// With no room left, the lightest bone is dropped.
void influences_add(Influences *sum, int bone, float weight);
void influences_mix(Influences *sum, const Influences *other, float share);
float influences_total(const Influences *influences);
/// The weight that two sets have in common: 1 if they are alike and sum to 1.
float influences_overlap(const Influences *a, const Influences *b);
/// Makes the weights sum to 1. False if there are none.
bool influences_normalize(Influences *influences);
