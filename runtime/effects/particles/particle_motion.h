// The part of every particle that changes in each step, as a structure of arrays.
#pragma once

#include "base/allocator.h"
#include "base/math.h"

typedef struct ParticleMotion {
    float *position[3], *velocity[3];
    float *gravity, *drag, *turbulence;
    float *timer; ///< Seconds until the particle needs attention.
    uint32_t *due;
    int count, capacity;
} ParticleMotion;

typedef enum MotionPath { MOTION_PORTABLE, MOTION_AVX2 } MotionPath;

typedef struct MotionStep {
    float seconds;
    Vec3 gravity;
    float phase; ///< Of the turbulence, in turns.
} MotionStep;

/// Eddies in each metre.
#define TURBULENCE_FREQUENCY 1.7f

bool motion_create(ParticleMotion *motion, const GoreAllocator *allocator, int capacity);
void motion_destroy(ParticleMotion *motion, const GoreAllocator *allocator);
/// The last particle takes its place.
void motion_remove(ParticleMotion *motion, int index);

/// The fastest that this processor has. All paths give the same bits.
MotionPath motion_best_path(void);
/// Moves every particle, lists in `motion->due`, in rising order, those whose timers have run out,
/// and returns how many they are.
int motion_step(MotionPath path, ParticleMotion *motion, MotionStep step);

static inline Vec3 motion_read(float *const columns[3], int index) {
    return v3(columns[0][index], columns[1][index], columns[2][index]);
}

static inline void motion_write(float *const columns[3], int index, Vec3 value) {
    for (int axis = 0; axis < 3; axis++) columns[axis][index] = value.raw[axis];
}
