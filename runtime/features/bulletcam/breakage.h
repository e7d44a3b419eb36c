// Bones breaking round a bullet. Inside the body a shard's place follows from how far the bullet
// has gone, with no physics; those that burst out with it are then simulated. It is only for show.
#pragma once

#include "anatomy/flesh.h"
#include "anatomy/fracture.h"
#include "body/simulation.h"

enum { BREAKAGE_MAX_LOOSE = 64 };

/// A bullet's way through a body.
typedef struct WoundTrack {
    Vec3 entry, direction;
    float length;
    float depth; ///< How far beyond the entry the bullet is.
    float size;  ///< Of the body, against a man's.
} WoundTrack;

typedef struct LooseShard {
    int shard;
    Rigid pose, last_pose; ///< About its anchor.
    Vec3 velocity, spin;
    bool resting;
} LooseShard;

typedef struct Breakage {
    const Fracture *fracture;
    uint64_t seed;
    float scale; ///< From the body space of the shards to the world.
    LooseShard loose[BREAKAGE_MAX_LOOSE];
    int loose_count;
    float age; ///< Game seconds since they burst out.
} Breakage;

extern const GoreMaterial shard_material;

/// From 0 to 1: how badly the bullet breaks bone at a point, once it has gone by.
float wound_track_harm(WoundTrack track, Vec3 point);

/// Fills one matrix for each shard of the body that `skin` poses, and returns the bones that have
/// broken. Loose shards are left where they were.
InnerMask breakage_pose(const Breakage *breakage, const Innards *innards, const Mat4 *skin,
                        WoundTrack track, Mat4 *matrices);
/// Sets the matrices of the loose shards.
void breakage_pose_loose(const Breakage *breakage, float ticks_ago, Mat4 *matrices);
/// Throws out the shards of `bones` that lie round the exit.
void breakage_burst(Breakage *breakage, const Innards *innards, InnerMask bones, const Mat4 *skin,
                    WoundTrack track);
/// Moves the loose shards on by one tick, which took `seconds` of game time.
void breakage_tick(Breakage *breakage, const Simulation *sim, Vec3 wind, float seconds);
