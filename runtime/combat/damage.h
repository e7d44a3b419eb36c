// What a hit does: its worth, the health that it takes, and the parts that it tears off.
#pragma once

#include "body/actor.h"

/// Unweighted damage at which things come apart; INFINITY for never.
typedef struct Thresholds {
    float sever; ///< Summed over all hits on the part.
    float burst; ///< In one hit on the part.
    float gib;   ///< In one hit, beyond the health that was left.
    /// Whether each applies to a blow that kills by its damage. If not, the death handler decides.
    bool sever_on_kill, burst_on_kill, gib_on_kill;
} Thresholds;

struct Prediction;
struct Verdict;

/// The scripts' answers. They cannot change the world.
typedef struct DamageRules {
    float (*weigh)(void *context, const Actor *actor, const GoreHit *hit);
    Thresholds (*thresholds)(void *context, const Actor *actor, int part, const char *damage_type);
    void *context;
    /// Puts a predicted shot to the bullet-cam's rules; see camera/prediction.h.
    void (*judge)(void *context, const struct Prediction *prediction, struct Verdict *verdict);
} DamageRules;

/// Starts a hit on `hull`, with its names filled in.
GoreHit hit_on(const Actor *actor, const FleshHull *hull);

/// Weighs and completes `hit`, reports it, and carries it out. `part_damage` is how much of its
/// base damage reaches each part of the anatomy. Pushing is left to the caller.
bool damage_apply(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                  const float part_damage[ANATOMY_MAX_PARTS], Error *error);

/// Weighs and completes `hit` as `damage_apply` would, and changes nothing else.
void damage_foresee(const DamageRules *rules, const Actor *actor, GoreHit *hit,
                    const float part_damage[ANATOMY_MAX_PARTS]);
/// Carries out a hit that `damage_foresee` has weighed. One that was to kill does, come what may.
bool damage_fulfil(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                   const float part_damage[ANATOMY_MAX_PARTS], Error *error);

/// `impulse`, reduced so that it moves `mass` no faster than a hit believably could.
Vec3 impulse_for_mass(Vec3 impulse, float mass);
