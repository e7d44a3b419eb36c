#include "dummy.h"

#include <math.h>

enum {
    SIDES = 12,
    RINGS = 9,
    LIMB_VERTICES = SIDES * RINGS,
    LIMB_INDICES = 6 * SIDES * (RINGS - 1)
};
static const float pi = 3.14159265f;

/// A bone, and the upright lozenge that it carries.
typedef struct Limb {
    const char *name;
    int32_t parent;
    GoreVec3 joint;
    float end, radius; ///< The height of its far end; metres.
    float swing, bend; ///< About X, in radians: with each stride, and always.
} Limb;

static const Limb limbs[DUMMY_BONES] = {
    {"hips", -1, {0, 0.9f, 0}, 1.12f, 0.16f, 0, 0},
    {"chest", 0, {0, 1.12f, 0}, 1.47f, 0.18f, 0, 0.08f},
    {"head", 1, {0, 1.55f, 0}, 1.74f, 0.1f, 0, 0},
    {"left_upper_arm", 1, {0.245f, 1.44f, 0}, 1.15f, 0.055f, 0.5f, 0},
    {"right_upper_arm", 1, {-0.245f, 1.44f, 0}, 1.15f, 0.055f, -0.5f, 0},
    {"left_thigh", 0, {0.1f, 0.9f, 0}, 0.5f, 0.085f, -0.45f, -0.15f},
    {"right_thigh", 0, {-0.1f, 0.9f, 0}, 0.5f, 0.085f, 0.45f, -0.15f},
    {"left_forearm", 3, {0.245f, 1.15f, 0}, 0.9f, 0.046f, 0.2f, -0.6f},
    {"right_forearm", 4, {-0.245f, 1.15f, 0}, 0.9f, 0.046f, -0.2f, -0.6f},
    {"left_shin", 5, {0.1f, 0.5f, 0}, 0.12f, 0.062f, -0.25f, 0.3f},
    {"right_shin", 6, {-0.1f, 0.5f, 0}, 0.12f, 0.062f, 0.25f, 0.3f},
    {"left_hand", 7, {0.245f, 0.9f, 0}, 0.8f, 0.04f, 0, 0},
    {"right_hand", 8, {-0.245f, 0.9f, 0}, 0.8f, 0.04f, 0, 0},
    {"left_foot", 9, {0.1f, 0.12f, 0}, 0.04f, 0.06f, 0, -0.15f},
    {"right_foot", 10, {-0.1f, 0.12f, 0}, 0.04f, 0.06f, 0, -0.15f},
};

static GoreMat4 multiply(GoreMat4 a, GoreMat4 b) {
    GoreMat4 product = {{0}};
    for (int i = 0; i < 16; i++) {
        for (int k = 0; k < 4; k++) product.m[i] += a.m[k * 4 + i % 4] * b.m[i / 4 * 4 + k];
    }
    return product;
}

/// Pitches about X, turns about Y, and then moves.
static GoreMat4 transform(float pitch, float yaw, GoreVec3 to) {
    float sp = sinf(pitch), cp = cosf(pitch), sy = sinf(yaw), cy = cosf(yaw);
    return (GoreMat4){
        {cy, 0, -sy, 0, sy * sp, cp, cy * sp, 0, sy * cp, -sp, cy * cp, 0, to.x, to.y, to.z, 1}};
}

static void shape_limb(const Limb *limb, GoreVec3 *positions, GoreVec3 *normals) {
    // Each ring's angle from the equator. The three with none make the straight part.
    static const float slopes[RINGS] = {-1.5708f, -1, -0.5f, 0, 0, 0, 0.5f, 1, 1.5708f};
    float low = fminf(limb->joint.y, limb->end), high = fmaxf(limb->joint.y, limb->end);
    float dome = fminf(limb->radius, 0.07f);
    for (int i = 0; i < LIMB_VERTICES; i++) {
        int ring = i / SIDES;
        float around = 2 * pi * (float)(i % SIDES) / SIDES, slope = slopes[ring];
        float along = fminf(fmaxf((float)(ring - 3) / 2, 0), 1);
        float depth = limb->radius > 0.15f ? 0.7f : 1; // The trunk is wider than it is deep.
        GoreVec3 out = {cosf(slope) * sinf(around), sinf(slope), cosf(slope) * cosf(around)};
        normals[i] = out;
        positions[i] =
            (GoreVec3){limb->joint.x + out.x * limb->radius,
                       low + (high - low) * along + out.y * dome, out.z * limb->radius * depth};
    }
}

static void stitch_limb(uint32_t first, uint32_t *indices) {
    for (uint32_t i = 0; i < SIDES * (RINGS - 1); i++) {
        uint32_t here = first + i, next = here - i % SIDES + (i + 1) % SIDES;
        const uint32_t quad[] = {here, next, next + SIDES, here, next + SIDES, here + SIDES};
        for (int k = 0; k < 6; k++) *indices++ = quad[k];
    }
}

GoreResult dummy_define(GoreWorld *world, const char *name) {
    enum { VERTICES = DUMMY_BONES * LIMB_VERTICES, INDICES = DUMMY_BONES * LIMB_INDICES };
    static GoreVec3 positions[VERTICES], normals[VERTICES];
    static uint16_t vertex_bones[VERTICES];
    static float weights[VERTICES];
    static uint32_t indices[INDICES];
    const char *names[DUMMY_BONES];
    int32_t parents[DUMMY_BONES];
    GoreMat4 inverse_binds[DUMMY_BONES];
    for (size_t bone = 0; bone < DUMMY_BONES; bone++) {
        const Limb *limb = &limbs[bone];
        names[bone] = limb->name;
        parents[bone] = limb->parent;
        inverse_binds[bone] = transform(0, 0, (GoreVec3){-limb->joint.x, -limb->joint.y, 0});
        shape_limb(limb, positions + bone * LIMB_VERTICES, normals + bone * LIMB_VERTICES);
        stitch_limb((uint32_t)bone * LIMB_VERTICES, indices + bone * LIMB_INDICES);
    }
    for (int i = 0; i < VERTICES; i++) {
        vertex_bones[i] = (uint16_t)(i / LIMB_VERTICES);
        weights[i] = 1;
    }

    GoreSectionDef skin = gore_section_def();
    skin.index_count = INDICES;
    skin.color = (GoreVec3){0.62f, 0.45f, 0.26f};
    GoreModelDef model = gore_model_def();
    model.vertex_count = VERTICES;
    model.positions = positions;
    model.normals = normals;
    model.indices = indices;
    model.index_count = INDICES;
    model.bone_count = DUMMY_BONES;
    model.bone_names = names;
    model.bone_parents = parents;
    model.inverse_binds = inverse_binds;
    model.influences = 1;
    model.vertex_bones = vertex_bones;
    model.vertex_weights = weights;
    model.sections = &skin;
    model.section_count = 1;
    return gore_model_define(world, name, &model);
}

void dummy_walk(float time, GoreMat4 bones[DUMMY_BONES]) {
    const float radius = 0.8f, turn_rate = 0.9f, stride_rate = 5;
    float around = turn_rate * time - pi / 2 - 0.4f, stride = sinf(stride_rate * time);
    GoreVec3 place = {radius * sinf(around) - 0.1f, 0, radius * cosf(around) + 0.3f};
    GoreMat4 feet = transform(0, around + pi / 2, place);
    for (int bone = 0; bone < DUMMY_BONES; bone++) {
        const Limb *limb = &limbs[bone];
        GoreVec3 from = limb->parent < 0 ? (GoreVec3){0, 0, 0} : limbs[limb->parent].joint;
        GoreVec3 offset = {limb->joint.x - from.x, limb->joint.y - from.y, 0};
        bones[bone] = multiply(limb->parent < 0 ? feet : bones[limb->parent],
                               transform(limb->bend + limb->swing * stride, 0, offset));
    }
}
