// Making new vertices between old ones.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "animation/skinning.h"

#include <string.h>

/// A blend of bones that keeps less than this share of a volume is too flat to invert.
static const float least_blend_volume = 0.05f;

typedef struct Influences {
    uint16_t bones[2 * GORE_MAX_INFLUENCES];
    float weights[2 * GORE_MAX_INFLUENCES];
    int count;
} Influences;

/// Keeps them heaviest first.
static void add_influences(Influences *all, const GoreVertex *vertex, float share) {
    for (int i = 0; i < GORE_MAX_INFLUENCES && vertex->weights[i] * share > 0; i++) {
        int place = 0;
        while (place < all->count && all->bones[place] != vertex->bones[i]) place++;
        float weight = vertex->weights[i] * share;
        if (place < all->count) {
            weight += all->weights[place];
        } else {
            all->count++;
        }
        for (; place > 0 && all->weights[place - 1] < weight; place--) {
            all->bones[place] = all->bones[place - 1];
            all->weights[place] = all->weights[place - 1];
        }
        all->bones[place] = vertex->bones[i];
        all->weights[place] = weight;
    }
}

static void blend_weights(GoreVertex *blend, const GoreVertex *a, const GoreVertex *b, float t) {
    // Most edges have the same bones at both ends, in the same order, which blending keeps.
    if (memcmp(a->bones, b->bones, sizeof a->bones) == 0) {
        memcpy(blend->bones, a->bones, sizeof a->bones);
        for (int i = 0; i < GORE_MAX_INFLUENCES; i++)
            blend->weights[i] = a->weights[i] * (1 - t) + b->weights[i] * t;
        return;
    }
    Influences all = {0};
    add_influences(&all, a, 1 - t);
    add_influences(&all, b, t);
    int count = all.count < GORE_MAX_INFLUENCES ? all.count : GORE_MAX_INFLUENCES;
    float sum = 0;
    for (int i = 0; i < count; i++) sum += all.weights[i];
    for (int i = 0; i < count; i++) {
        blend->bones[i] = all.bones[i];
        blend->weights[i] = all.weights[i] / sum;
    }
}

static uint8_t blend_byte(uint8_t a, uint8_t b, float t) {
    return (uint8_t)((float)a + (float)(b - a) * t + 0.5f);
}

static uint8_t blood_for(const GoreVertex *vertex, int slice) {
    for (int i = 0; i < COUNT_OF(vertex->blood_masks); i++) {
        if (vertex->blood_masks[i] > 0 && vertex->blood_slices[i] == slice) {
            return vertex->blood_masks[i];
        }
    }
    return 0;
}

static void blend_blood(GoreVertex *blend, const GoreVertex *a, const GoreVertex *b, float t) {
    for (int i = 0; i < COUNT_OF(a->blood_masks); i++) {
        if (a->blood_masks[i] == 0) continue;
        int slice = a->blood_slices[i];
        vertex_add_blood(blend, slice, blend_byte(a->blood_masks[i], blood_for(b, slice), t));
    }
}

GoreVertex vertex_blend(const GoreVertex *a, const GoreVertex *b, float t) {
    Vec3 normal = v3_lerp(v3_from_public(a->normal), v3_from_public(b->normal), t);
    GoreVertex blend = {
        .position =
            v3_to_public(v3_lerp(v3_from_public(a->position), v3_from_public(b->position), t)),
        .normal = v3_to_public(v3_direction(normal, v3_from_public(a->normal))),
    };
    for (int i = 0; i < 2; i++) blend.uv[i] = a->uv[i] + (b->uv[i] - a->uv[i]) * t;
    for (int i = 0; i < 4; i++) blend.color[i] = blend_byte(a->color[i], b->color[i], t);
    blend_weights(&blend, a, b, t);
    static const uint8_t dry[COUNT_OF(a->blood_masks)] = {0};
    if (memcmp(a->blood_masks, dry, sizeof dry) != 0) blend_blood(&blend, a, b, t);
    if (memcmp(b->blood_masks, dry, sizeof dry) != 0) blend_blood(&blend, b, a, 1 - t);
    return blend;
}

/// Inverts linear blend skinning for one vertex: M * step = miss is solved by Cramer's rule, where
/// M is the blend of its bones' matrices.
Unskinning vertex_unskinning(const GoreVertex *vertex, const Mat4 *skin) {
    if (!skin) return (Unskinning){.is_identity = true};
    Mat4 blend = skin_blend(vertex, skin);
    Vec3 x = m4_column(&blend, 0), y = m4_column(&blend, 1), z = m4_column(&blend, 2);
    Vec3 yz = v3_cross(y, z);
    float volume = v3_dot(x, yz);
    float scale = (v3_length_squared(x) + v3_length_squared(y) + v3_length_squared(z)) / 3;
    if (!(fabsf(volume) > least_blend_volume * scale * sqrtf(scale))) return (Unskinning){0};
    return (Unskinning){.rows = {yz, v3_cross(z, x), v3_cross(x, y)},
                        .posed = m4_point(&blend, v3_from_public(vertex->position)),
                        .scale = 1 / volume};
}

void vertex_place(GoreVertex *vertex, const Mat4 *skin, Vec3 posed) {
    Unskinning inverse = vertex_unskinning(vertex, skin);
    unskinning_place(&inverse, vertex, posed);
}

void vertex_add_blood(GoreVertex *vertex, int slice, uint8_t mask) {
    int channel = 0;
    for (int i = 0; i < COUNT_OF(vertex->blood_masks); i++) {
        if (vertex->blood_masks[i] > 0 && vertex->blood_slices[i] == slice) {
            channel = i;
            break;
        }
        if (vertex->blood_masks[i] < vertex->blood_masks[channel]) channel = i;
    }
    if (mask <= vertex->blood_masks[channel]) return;
    vertex->blood_masks[channel] = mask;
    vertex->blood_slices[channel] = (uint8_t)slice;
}
