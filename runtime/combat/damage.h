// What a hit does: its weight, the health that it takes, and the parts that it tears off.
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

/// The thresholds of one enemy type against one damage type.
typedef struct ThresholdCache {
    const EnemyType *type;
    uint64_t known; ///< Bit i is set once `parts[i]` is.
    Thresholds parts[ANATOMY_MAX_PARTS];
} ThresholdCache;

/// The scripts' answers. They cannot change the world.
typedef struct DamageRules {
    float (*weigh)(void *context, const Actor *actor, const GoreHit *hit);
    Thresholds (*thresholds)(void *context, const Actor *actor, int part, const char *damage_type);
    /// How far from a blade's hit the flesh is cut; 0 for only a gash. `bite` is the length of
    /// blade beyond the hit.
    float (*cut_depth)(void *context, const Actor *actor, const GoreHit *hit, float bite);
    void *context;
    /// Null, or lent by a caller that deals one damage type to many actors, to spare asking again.
    ThresholdCache *cache;
} DamageRules;

/// What a hit takes off.
typedef struct Losses {
    uint64_t severed, burst;
    bool gibbed;
} Losses;

/// Starts a hit on `hull`, with its names filled in.
GoreHit hit_on(const Actor *actor, const FleshHull *hull);

/// The scripts' weight for a hit, times that of the armour or the weak point that it names.
float damage_weigh(const DamageRules *rules, const Actor *actor, const GoreHit *hit);

/// Weighs and completes `hit`, reports it, and carries it out. `part_damage` is how much of its
/// base damage reaches each part of the anatomy. Pushing is left to the caller.
bool damage_apply(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                  const float part_damage[ANATOMY_MAX_PARTS], Error *error);

/// Completes a hit that has its weight as `damage_apply` would, and changes nothing else.
void damage_predict(const DamageRules *rules, const Actor *actor, GoreHit *hit,
                    const float part_damage[ANATOMY_MAX_PARTS]);
/// Carries out a hit that has its weight. One that was predicted to kill always does.
bool damage_apply_weighed(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                          const float part_damage[ANATOMY_MAX_PARTS], Error *error);

/// Kills a living actor that has lost too much to a cut. Only the cut shows that its hit killed, so
/// this corrects that hit's event, at `place`, which nobody has read yet.
void damage_conclude_cut(Simulation *sim, Actor *actor, GoreHit *hit, uint64_t place);

/// See gore_actor_kill_by_hit. The actor is alive.
bool damage_kill_by(Simulation *sim, Actor *actor, uint32_t hit_id, Error *error);

/// `impulse`, reduced so that it moves `mass` no faster than a hit believably could.
Vec3 impulse_for_mass(Vec3 impulse, float mass);
