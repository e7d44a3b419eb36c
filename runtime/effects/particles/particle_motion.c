#include "effects/particles/particle_motion.h"

#include "base/float4.h"

enum { COLUMN_COUNT = 10, LANES = 8, FLOATS_IN_A_CACHE_LINE = 16 };

/// Adding and then subtracting this rounds a float to a whole number.
static const float rounder = 12582912;
/// Makes the wave's crests 1.
static const float wave_height = 16;

/// Columns start an odd number of cache lines apart, or they would all compete for one cache set.
static size_t column_length(int capacity) {
    size_t lines = ((size_t)capacity + FLOATS_IN_A_CACHE_LINE - 1) / FLOATS_IN_A_CACHE_LINE;
    return (lines | 1U) * FLOATS_IN_A_CACHE_LINE;
}

bool motion_create(ParticleMotion *motion, const GoreAllocator *allocator, int capacity) {
    size_t length = column_length(capacity);
    // One block holds the list of those due, and then the columns, from the start of a cache line.
    uint32_t *due =
        MEMORY_NEW(allocator, uint32_t, length * (COLUMN_COUNT + 1) + FLOATS_IN_A_CACHE_LINE);
    if (!due) return false;
    float *first = (float *)(due + length);
    first += -((uintptr_t)first / sizeof(float)) % FLOATS_IN_A_CACHE_LINE;
    *motion = (ParticleMotion){
        .position = {first, first + length, first + 2 * length},
        .velocity = {first + 3 * length, first + 4 * length, first + 5 * length},
        .gravity = first + 6 * length,
        .drag = first + 7 * length,
        .turbulence = first + 8 * length,
        .timer = first + 9 * length,
        .due = due,
        .capacity = capacity,
    };
    return true;
}

void motion_destroy(ParticleMotion *motion, const GoreAllocator *allocator) {
    memory_free(allocator, motion->due);
    *motion = (ParticleMotion){0};
}

void motion_remove(ParticleMotion *motion, int index) {
    int last = --motion->count;
    float *column = motion->position[0];
    for (int i = 0; i < COLUMN_COUNT; i++, column += column_length(motion->capacity))
        column[index] = column[last];
}

// The two paths multiply and add in the same order, and neither fuses: that keeps their bits equal.
// The push along each axis is a wave along the next one, so the turbulence swirls without bunching.

/// Like a sine, made of parabolas, and `1 / wave_height` high.
static float wave(float turns) {
    float offset = turns - ((turns + rounder) - rounder);
    return offset * (0.5f - fabsf(offset));
}

static int step_portable(ParticleMotion *motion, MotionStep step, int first, int due_count) {
    Vec3 fall = v3_scale(step.gravity, step.seconds);
    for (int i = first; i < motion->count; i++) {
        Vec3 position = motion_read(motion->position, i);
        float kept = 1 / (1 + motion->drag[i] * step.seconds);
        float stir = motion->turbulence[i] * (wave_height * step.seconds);
        for (int axis = 0; axis < 3; axis++) {
            float swirl = wave(position.raw[(axis + 1) % 3] * TURBULENCE_FREQUENCY + step.phase);
            float push = motion->gravity[i] * fall.raw[axis] + stir * swirl;
            float velocity = (motion->velocity[axis][i] + push) * kept;
            motion->velocity[axis][i] = velocity;
            motion->position[axis][i] = position.raw[axis] + velocity * step.seconds;
        }
        motion->timer[i] -= step.seconds;
        if (motion->timer[i] <= 0) motion->due[due_count++] = (uint32_t)i;
    }
    return due_count;
}

#if HAS_AVX2_PATH

__attribute__((target("avx2"))) static inline __m256 wave_avx2(__m256 turns) {
    __m256 offset = turns - _mm256_round_ps(turns, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
    return offset * (0.5f - _mm256_andnot_ps(_mm256_set1_ps(-0.0f), offset));
}

/// Takes `motion` by value, so that the compiler knows that no store moves a column.
__attribute__((target("avx2"))) static int step_avx2(ParticleMotion motion, MotionStep step) {
    Vec3 fall = v3_scale(step.gravity, step.seconds);
    int due_count = 0;
    for (int i = 0; i + LANES <= motion.count; i += LANES) {
        __m256 position[3] = {_mm256_load_ps(motion.position[0] + i),
                              _mm256_load_ps(motion.position[1] + i),
                              _mm256_load_ps(motion.position[2] + i)};
        __m256 gravity = _mm256_load_ps(motion.gravity + i);
        __m256 kept = 1.0f / (1.0f + _mm256_load_ps(motion.drag + i) * step.seconds);
        __m256 stir = _mm256_load_ps(motion.turbulence + i) * (wave_height * step.seconds);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            __m256 swirl = wave_avx2(position[(axis + 1) % 3] * TURBULENCE_FREQUENCY + step.phase);
            __m256 push = gravity * fall.raw[axis] + stir * swirl;
            __m256 velocity = (_mm256_load_ps(motion.velocity[axis] + i) + push) * kept;
            _mm256_store_ps(motion.velocity[axis] + i, velocity);
            _mm256_store_ps(motion.position[axis] + i, position[axis] + velocity * step.seconds);
        }
        __m256 timer = _mm256_load_ps(motion.timer + i) - step.seconds;
        _mm256_store_ps(motion.timer + i, timer);
        unsigned due =
            (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(timer, _mm256_setzero_ps(), _CMP_LE_OQ));
        for (; due; due &= due - 1) motion.due[due_count++] = (uint32_t)(i + __builtin_ctz(due));
    }
    return due_count;
}

#endif

MotionPath motion_best_path(void) {
#if HAS_AVX2_PATH
    if (__builtin_cpu_supports("avx2")) return MOTION_AVX2;
#endif
    return MOTION_PORTABLE;
}

int motion_step(MotionPath path, ParticleMotion *motion, MotionStep step) {
#if HAS_AVX2_PATH
    if (path == MOTION_AVX2)
        return step_portable(motion, step, motion->count / LANES * LANES, step_avx2(*motion, step));
#endif
    (void)path;
    return step_portable(motion, step, 0, 0);
}
