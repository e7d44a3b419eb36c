#include "render/resources/tiling_noise.h"

#include <cglm/struct.h>

enum { SIZE = NOISE_VOLUME_SIZE, FEATURES = NOISE_VOLUME_FEATURES };

/// How much of the layer before it each finer layer keeps.
static const float layer_gain = 0.6f;

float noise_hash(int x, int y, int seed) {
    uint32_t bits = (uint32_t)x * 0x9E3779B1u + (uint32_t)y * 0x85EBCA77u + (uint32_t)seed * 7919u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 13) * 0x297A2D39u;
    return (float)(bits >> 8) * 0x1p-24f;
}

uint8_t noise_to_byte(float value) {
    return (uint8_t)(glm_clamp_zo(value) * 255 + 0.5f);
}

float noise_value(float u, float v, int columns, int rows, int seed) {
    float x = u * (float)columns, y = v * (float)rows;
    int left = (int)x, top = (int)y;
    float across = glm_smooth(x - (float)left), down = glm_smooth(y - (float)top);
    if (left >= columns) left %= columns;
    if (top >= rows) top %= rows;
    int right = left + 1 < columns ? left + 1 : 0, bottom = top + 1 < rows ? top + 1 : 0;
    float upper = glm_lerp(noise_hash(left, top, seed), noise_hash(right, top, seed), across);
    float lower = glm_lerp(noise_hash(left, bottom, seed), noise_hash(right, bottom, seed), across);
    return 2 * glm_lerp(upper, lower, down) - 1;
}

float noise_fractal(float u, float v, int columns, int rows, int layers, int seed) {
    float sum = 0, strength = layer_gain;
    for (int layer = 0; layer < layers; layer++) {
        sum += strength * noise_value(u, v, columns << layer, rows << layer, seed + 101 * layer);
        strength *= layer_gain;
    }
    return sum;
}

/// One random point in the unit cube for each feature of the volume.
typedef struct Lattice {
    vec3s points[FEATURES * FEATURES * FEATURES];
} Lattice;

static vec3s lattice_point(const Lattice *lattice, int x, int y, int z) {
    int mask = FEATURES - 1;
    return lattice->points[((z & mask) * FEATURES + (y & mask)) * FEATURES + (x & mask)];
}

static float gradient_noise(const Lattice *lattice, vec3s at) {
    int x = (int)at.x, y = (int)at.y, z = (int)at.z;
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int cx = x + (corner & 1), cy = y + (corner >> 1 & 1), cz = z + (corner >> 2);
        vec3s offset = {{at.x - (float)cx, at.y - (float)cy, at.z - (float)cz}};
        vec3s random = lattice_point(lattice, cx, cy, cz);
        float weight = glm_smooth(1 - fabsf(offset.x)) * glm_smooth(1 - fabsf(offset.y)) *
                       glm_smooth(1 - fabsf(offset.z));
        float level = lattice_point(lattice, cx + 3, cy + 5, cz + 2).x - 0.5f;
        sum += weight * (1.4f * glms_vec3_dot(glms_vec3_subs(random, 0.5f), offset) + 0.6f * level);
    }
    return 0.5f + sum;
}

static float worley_noise(const Lattice *lattice, vec3s at) {
    float nearest = INFINITY, second = INFINITY;
    for (int z = (int)at.z - 1; z <= (int)at.z + 1; z++)
        for (int y = (int)at.y - 1; y <= (int)at.y + 1; y++)
            for (int x = (int)at.x - 1; x <= (int)at.x + 1; x++) {
                vec3s point = lattice_point(lattice, x, y, z);
                float dx = (float)x + point.x - at.x, dy = (float)y + point.y - at.y;
                float dz = (float)z + point.z - at.z, squared = dx * dx + dy * dy + dz * dz;
                second = glm_min(second, glm_max(nearest, squared));
                nearest = glm_min(nearest, squared);
            }
    float from_top = 1 - glm_min(1.25f * (sqrtf(second) - sqrtf(nearest)), 1);
    return 1 - from_top * from_top;
}

static uint8_t *texel_at(uint8_t *texels, int x, int y, int z) {
    int mask = SIZE - 1;
    return &texels[4 * (((z & mask) * SIZE + (y & mask)) * SIZE + (x & mask))];
}

static void fill_volume(uint8_t *texels, float (*height)(const Lattice *, vec3s), int seed) {
    Lattice lattice;
    for (int i = 0; i < FEATURES * FEATURES * FEATURES; i++)
        lattice.points[i] =
            (vec3s){{noise_hash(i, 0, seed), noise_hash(i, 1, seed), noise_hash(i, 2, seed)}};
    for (int i = 0; i < SIZE * SIZE * SIZE; i++) {
        int x = i % SIZE, y = i / SIZE % SIZE, z = i / (SIZE * SIZE);
        vec3s at = glms_vec3_scale((vec3s){{(float)x, (float)y, (float)z}}, (float)FEATURES / SIZE);
        texels[4 * i + 3] = noise_to_byte(height(&lattice, at));
    }
    for (int i = 0; i < SIZE * SIZE * SIZE; i++) {
        int x = i % SIZE, y = i / SIZE % SIZE, z = i / (SIZE * SIZE);
        for (int axis = 0; axis < 3; axis++) {
            int dx = axis == 0, dy = axis == 1, dz = axis == 2;
            int rise = texel_at(texels, x + dx, y + dy, z + dz)[3] -
                       texel_at(texels, x - dx, y - dy, z - dz)[3];
            texels[4 * i + axis] = noise_to_byte(0.5f + (float)rise / 255);
        }
    }
}

void noise_fill_lumps(uint8_t *texels) {
    fill_volume(texels, gradient_noise, 1);
}

void noise_fill_cells(uint8_t *texels) {
    fill_volume(texels, worley_noise, 2);
}
