// How broken limbs swing while animation moves the body, and how a broken jaw does at any time.
// A limp actor's limbs need none of this: their ragdoll has a joint at each break.
#pragma once

#include "body/actor.h"

enum { MOST_FLOPS = 8 };

/// A pendulum. Its vectors are in the actor's space, so teleports and origin shifts pass it by.
typedef struct Flop {
    int fracture; ///< A bit of `Flesh.fractures`.
    Vec3 direction, previous_direction, swing;
    Vec3 pivot, pivot_velocity;
} Flop;

typedef struct Flops {
    Flop items[MOST_FLOPS];
    int count;
} Flops;

/// Whether the actor has that fracture, with flesh on both sides of it.
bool flop_is_broken(const Actor *actor, int fracture);
/// The way that it pointed `steps_ago`, in the world.
Vec3 flop_direction(const Actor *actor, const Flop *flop, float steps_ago);

/// After each step, for an actor that has fractures.
void flops_step(Simulation *sim, Actor *actor);
/// Bends the broken limbs in the animated `skin` of an actor that has `posing`.
void flops_apply(const Actor *actor, float steps_ago, Mat4 *skin);
/// How far its jaw, if that hangs, is turned in body space.
Quat flops_jaw_turn(const Actor *actor, float steps_ago, const Mat4 *skin);
