// The blood that an actor holds, wears and drags about.
#pragma once

#include "body/posing/actor_pose.h"
#include "effects/fluid/fluid.h"

/// What of a stain is still running down the skin.
typedef struct Trickle {
    float volume;
    Vec3 normal; ///< At the stain's end, in body space.
    int bone;
    bool continued; ///< Its trail goes on in another stain.
} Trickle;

typedef struct ActorBlood {
    Handle actor; ///< Null for an unused entry.

    float emptied;    ///< The share of its blood that has left, or is going to.
    float draining;   ///< The volume that is going to.
    float drain_time; ///< Seconds in which that falls by a factor of e.
    float pending;    ///< The volume that has left the veins, and has yet to make a drop.
    float viscosity;  ///< Of its own blood.
    uint32_t drop_count;

    GoreStain stains[GORE_MAX_STAINS];
    Trickle trickles[GORE_MAX_STAINS];
    int stain_count;
    Liquid worn;  ///< What the stains are made of.
    double dried; ///< The volume that stays in the stains.
    float soaked; ///< The volume that it would wipe on the level if it slid.
} ActorBlood;

typedef ARRAY(ActorBlood) ActorBloods; ///< By the index of the actor's handle.

/// Null if it has none.
ActorBlood *actor_blood_find(const ActorBloods *all, Handle actor);
/// Finds or starts its entry, which may move the others. Null without memory.
ActorBlood *actor_blood_claim(ActorBloods *all, LevelBlood *level, const Actor *actor);
/// The volume that is on its skin.
double actor_blood_volume(const ActorBlood *blood);
/// Forgets the entry of an actor that has gone.
void actor_blood_release(ActorBlood *blood, LevelBlood *level);

// skin_stains.c

/// `drop` meets flesh that `bone` carries, where the skin faces along `normal`.
void skin_stain(ActorBlood *blood, LevelBlood *level, Actor *actor, int bone, Vec3 normal,
                Drop drop);
/// The hull of skin that a point of body space is deepest in or nearest to, and the face of it that
/// the point is nearest to. Null for a piece with no skin.
const FleshHull *skin_nearest_hull(const Flesh *flesh, Vec3 point, Plane *face);
/// Runs and dries the stains by one step.
void skin_stains_step(ActorBlood *blood, LevelBlood *level, Actor *actor);
/// Gives a new piece the look of the stains of the body that it came from.
void skin_stains_inherit(ActorBlood *piece, const ActorBlood *body);
/// Lets a drop fall from an actor, even from a point that has sunk into the level.
void actor_drip(LevelBlood *level, Actor *actor, int bone, Drop drop);

// draining.c

/// See gore_actor_drain. `scale` thins the blood for the gore level.
void drain_start(ActorBlood *blood, const Actor *actor, const GoreDrainDef *def, float scale);
/// Unless it `may_drip`, what leaves the veins waits to make a larger drop.
void drain_step(ActorBlood *blood, LevelBlood *level, Fluid *fluid, Actor *actor, bool may_drip);

// smears.c

/// Lets limp actors that are sliding pick blood up from the level, and wipe it on.
void smears_step(ActorBloods *all, LevelBlood *level);
