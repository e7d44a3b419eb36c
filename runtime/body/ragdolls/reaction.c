#include "body/ragdolls/reaction.h"

#include "body/ragdolls/ragdoll.h"
#include "body/ragdolls/tracking.h"

static const float reaction_seconds = 0.7f; ///< How long it keeps the ragdoll after a push.
/// Legs are stiff, so that feet stay planted. The upper body is loose, so that the push shows.
static const TrackingGains leg_gains = {20, 0.7f}, root_gains = {12, 0.3f},
                           upper_body_gains = {7, 0.14f};

static TrackingGains gains_of(const Actor *actor, int link) {
    const Part *part = &actor_anatomy(actor)->parts[actor->flesh->parts[link].part];
    if (part->zone == ZONE_LEG) return leg_gains;
    return link == 0 ? root_gains : upper_body_gains;
}

bool reaction_start(Simulation *sim, Actor *actor, Error *error) {
    if (!actor_is_reacting(actor)) {
        RigidVelocity velocities[ANATOMY_MAX_PARTS];
        actor_part_velocities(sim, actor, velocities);
        if (!ragdoll_create(sim, actor->type, actor->flesh, actor_skin(sim, actor), velocities,
                            &actor->ragdoll, error)) {
            return false;
        }
    }
    actor->reaction_left = reaction_seconds;
    actor->skin_is_current = false;
    return true;
}

void reaction_stop(Simulation *sim, Actor *actor) {
    if (!actor_is_reacting(actor)) return;
    physics_ragdoll_destroy(sim->physics, actor->ragdoll);
    actor->ragdoll = (Handle){0};
    actor->skin_is_current = false;
}

void reaction_steer(Simulation *sim, Actor *actor) {
    actor->reaction_left -= PHYSICS_STEP_SECONDS;
    if (actor->reaction_left < -PHYSICS_STEP_SECONDS) {
        reaction_stop(sim, actor);
        return;
    }
    LinkTracking links[ANATOMY_MAX_PARTS];
    tracking_read(sim, actor, links);
    for (int link = 0; link < actor->flesh->part_count; link++) {
        tracking_pull(sim, (Target){actor->ragdoll, link}, &links[link], gains_of(actor, link), 1);
    }
}
