// What a shot would do, worked out with no side effects.
#pragma once

#include "combat/bullet.h"

enum { PREDICTION_MAX_VICTIMS = 16, NO_VICTIM = -1 };

typedef struct Victim {
    Strike strike;
    Rigid bone;  ///< The struck bone's skin matrix, as it will be.
    Vec3 middle; ///< Inside its first part, as it will be.
} Victim;

typedef struct Prediction {
    Bullet bullet; ///< As it leaves the muzzle.
    /// The ends of the segments, from the muzzle on, and how far each is along the flight.
    Vec3 points[BULLET_MAX_SEGMENTS + 1];
    float distances[BULLET_MAX_SEGMENTS + 1];
    int point_count;
    Victim victims[PREDICTION_MAX_VICTIMS];
    int victim_count;
    int first_kill; ///< Or NO_VICTIM.
    Impact impact;
    /// Why the bullet-cam cannot take it whatever the rules say, or null.
    const char *obstacle;
} Prediction;

/// Follows a launched bullet to its end. False if memory ran out.
bool prediction_make(Simulation *sim, const DamageRules *rules, const Launch *launch, Vec3 wind,
                     Prediction *prediction);

/// The bullet's place and direction once it has flown `distance`, which may be beyond either end.
Ray prediction_at(const Prediction *prediction, float distance);
/// The game seconds that it takes to fly `distance`. One that lands at once is given a rifle's
/// speed.
float prediction_seconds(const Prediction *prediction, float distance);

/// The distances flown as the bullet goes into a victim, and as it comes out or stops.
static inline float victim_entry(const Victim *victim) {
    return victim->strike.flown + victim->strike.passages[0].enter;
}

static inline float victim_exit(const Victim *victim) {
    return victim->strike.flown + strike_end(&victim->strike);
}

/// Where `skin` puts the middle of the actor's first part.
static inline Vec3 actor_middle(const Actor *actor, const Mat4 *skin) {
    return m4_point(&skin[actor->flesh->parts[0].center_bone], actor->flesh->parts[0].center);
}
