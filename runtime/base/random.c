#include "base/random.h"

#include "base/math.h"

#include <string.h>

static const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;

/// SplitMix64's finaliser: each input bit affects every output bit.
static uint64_t mix64(uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

Random random_stream(uint64_t seed, uint64_t stream) {
    return (Random){mix64(mix64(seed + golden_ratio) + stream)};
}

uint64_t random_next(Random *random) {
    random->state += golden_ratio;
    return mix64(random->state);
}

double random_unit(Random *random) {
    return (double)(random_next(random) >> 11U) * 0x1p-53;
}

float random_between(Random *random, float low, float high) {
    return low + (float)random_unit(random) * (high - low);
}

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    const unsigned char *next = bytes;
    uint64_t hash = mix64(seed + size);
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = (hash ^ word) * golden_ratio;
        hash ^= hash >> 32U;
    }
    word = 0;
    if (size > 0) memcpy(&word, next, size);
    return mix64(hash ^ word);
}

uint64_t hash_array(const void *bytes, size_t size, uint64_t seed) {
    // Independent lanes, so that the multiplications overlap.
    enum { LANES = 8 };
    uint64_t lanes[LANES] = {0};
    if (size < sizeof lanes) return hash_bytes(bytes, size, seed);
    const unsigned char *next = bytes;
    for (; size >= sizeof lanes; size -= sizeof lanes) {
#pragma GCC unroll 8
        for (int i = 0; i < LANES; i++, next += sizeof *lanes) {
            uint64_t word = 0;
            memcpy(&word, next, sizeof word);
            uint64_t mixed = (lanes[i] ^ word) * golden_ratio + 1;
            lanes[i] = mixed ^ mixed >> 32U;
        }
    }
    return hash_bytes(next, size, hash_bytes(lanes, sizeof lanes, seed));
}

Vec3 random_direction(Random *random) {
    float y = random_between(random, -1, 1);
    float angle = random_between(random, 0, 2 * PI), across = sqrtf(1 - y * y);
    return v3(across * cosf(angle), y, across * sinf(angle));
}
