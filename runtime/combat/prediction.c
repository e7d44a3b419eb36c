#include "combat/prediction.h"

#include "combat/pose_ahead.h"

static const float rifle_speed = 800; ///< m/s

static void add_victim(Simulation *sim, const DamageRules *rules, const Strike *strike, int steps,
                       Prediction *prediction) {
    if (prediction->victim_count == PREDICTION_MAX_VICTIMS) {
        prediction->obstacle = "it goes through too many bodies";
        return;
    }
    Actor *actor = pool_get(&sim->actors, strike->actor);
    const Mat4 *skin = actor_skin_ahead(sim, actor, steps);
    Victim *victim = &prediction->victims[prediction->victim_count];
    *victim = (Victim){*strike, m4_to_rigid(&skin[strike->bone]), actor_middle(actor, skin)};
    GoreWeapon weapon = bullet_weapon(&prediction->bullet);
    strike_predict(&victim->strike, &weapon, rules, actor);
    if (victim->strike.hit.lethal && prediction->first_kill == NO_VICTIM)
        prediction->first_kill = prediction->victim_count;
    prediction->victim_count++;
}

static bool follow(Simulation *sim, const DamageRules *rules, const Launch *launch, Vec3 wind,
                   Prediction *prediction) {
    Bullet bullet = launch->bullet;
    for (FlightSegment segment = launch->segment;;) {
        for (int i = 0; i < segment.strike_count; i++)
            add_victim(sim, rules, &segment.strikes[i], bullet.segments_flown - 1, prediction);
        prediction->points[prediction->point_count] = bullet.position;
        prediction->distances[prediction->point_count++] = bullet.flown;
        prediction->impact = segment.impact;
        if (segment.is_last) return true;
        if (!bullet_advance(sim, &bullet, wind, bullet.segments_flown, &segment)) return false;
    }
}

bool prediction_make(Simulation *sim, const DamageRules *rules, const Launch *launch, Vec3 wind,
                     Prediction *prediction) {
    const Bullet bullet = launch->muzzle;
    *prediction = (Prediction){
        .bullet = bullet, .points = {bullet.position}, .point_count = 1, .first_kill = NO_VICTIM};
    // A weight function may draw random numbers, print or fail. None of that has happened yet.
    Random random = sim->random;
    int event_count = sim->events.events.count;
    bool made = follow(sim, rules, launch, wind, prediction);
    sim->random = random;
    sim->events.events.count = event_count;
    if (bullet.stats.pellets > 1) prediction->obstacle = "the weapon fires pellets";
    if (prediction->first_kill == NO_VICTIM)
        prediction->obstacle = prediction->victim_count ? "it does not kill" : "it misses";
    return made;
}

static int segment_at(const Prediction *prediction, float distance) {
    int segment = 0;
    while (segment + 2 < prediction->point_count && prediction->distances[segment + 1] < distance)
        segment++;
    return segment;
}

Ray prediction_at(const Prediction *prediction, float distance) {
    int segment = segment_at(prediction, distance);
    const Vec3 *ends = &prediction->points[segment];
    Vec3 direction = v3_direction(v3_sub(ends[1], ends[0]), prediction->bullet.direction);
    return (Ray){v3_add_scaled(ends[0], direction, distance - prediction->distances[segment]),
                 direction, 0};
}

float prediction_seconds(const Prediction *prediction, float distance) {
    float speed = prediction->bullet.stats.muzzle_speed;
    if (speed <= 0) return distance / rifle_speed;
    // The last segment is cut short, so it is taken at the speed of the one before.
    int segment = segment_at(prediction, distance);
    int whole = segment + 2 < prediction->point_count ? segment : segment - 1;
    float length = whole < 0 ? speed * PHYSICS_STEP_SECONDS
                             : prediction->distances[whole + 1] - prediction->distances[whole];
    return ((float)segment + (distance - prediction->distances[segment]) / fmaxf(length, 1e-6f)) *
           PHYSICS_STEP_SECONDS;
}
