#include "anatomy/inner/influences.h"

#include <math.h>

void influences_add(Influences *sum, int bone, float weight) {
    if (!(weight > 0)) return;
    int slot = 0;
    while (slot < GORE_MAX_INFLUENCES - 1 && sum->weights[slot] > 0 && sum->bones[slot] != bone)
        slot++;
    if (sum->bones[slot] == bone) weight += sum->weights[slot];
    if (weight < sum->weights[slot]) return;
    for (; slot > 0 && sum->weights[slot - 1] < weight; slot--) {
        sum->bones[slot] = sum->bones[slot - 1];
        sum->weights[slot] = sum->weights[slot - 1];
    }
    sum->bones[slot] = (uint16_t)bone;
    sum->weights[slot] = weight;
}

void influences_mix(Influences *sum, const Influences *other, float share) {
    for (int i = 0; i < GORE_MAX_INFLUENCES && other->weights[i] > 0; i++)
        influences_add(sum, other->bones[i], other->weights[i] * share);
}

float influences_overlap(const Influences *a, const Influences *b) {
    float overlap = 0;
    for (int i = 0; i < GORE_MAX_INFLUENCES && a->weights[i] > 0; i++)
        for (int j = 0; j < GORE_MAX_INFLUENCES && b->weights[j] > 0; j++)
            if (a->bones[i] == b->bones[j]) overlap += fminf(a->weights[i], b->weights[j]);
    return overlap;
}

float influences_total(const Influences *influences) {
    float total = 0;
    for (int i = 0; i < GORE_MAX_INFLUENCES; i++) total += influences->weights[i];
    return total;
}

bool influences_normalize(Influences *influences) {
    float total = influences_total(influences);
    if (!(total > 0)) return false;
    for (int i = 0; i < GORE_MAX_INFLUENCES; i++) influences->weights[i] /= total;
    return true;
}
