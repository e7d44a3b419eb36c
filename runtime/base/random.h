// Seeded random streams and content hashes, the same on every run.
#pragma once

#include "base/math_types.h"

#include <stddef.h>
#include <stdint.h>

/// A SplitMix64 stream. Any state is a valid seed.
typedef struct Random {
    uint64_t state;
} Random;

/// The streams of a world's seed. Each user has its own, so that none repeats another's numbers.
/// Recordings depend on these values.
typedef enum WorldStream {
    RANDOM_STREAM_GAMEPLAY = 0,
    RANDOM_STREAM_DECLARING = 2, ///< Scripts, while they load.
    RANDOM_STREAM_PARTICLES = 11,
    RANDOM_STREAM_BLOOD = 23,
    RANDOM_STREAM_BULLETCAM = 31,
    RANDOM_STREAM_GUTS = 32,
    RANDOM_STREAM_SOUND = 33,
} WorldStream;

/// One of a seed's independent streams.
Random random_stream(uint64_t seed, uint64_t stream);
uint64_t random_next(Random *random);
/// Uniform from 0 up to, but not including, 1.
double random_unit(Random *random);
float random_between(Random *random, float low, float high);
/// A unit vector, uniform over the sphere.
Vec3 random_direction(Random *random);

/// A fast hash that is not cryptographic. Pass one result as `seed` to chain several blocks.
uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
/// Another hash, which is several times as fast on long arrays.
uint64_t hash_array(const void *bytes, size_t size, uint64_t seed);
