#include "body/crowds/remains.h"

#include "base/defaults.h"
#include "body/crowds/budgets.h"
#include "body/crowds/despawning.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/ragdolls/push.h"
#include "body/ragdolls/ragdoll.h"
#include "body/wounds/wounds.h"

/// Anything this far below the origin has left the level.
static const float kill_depth = 2000;
/// A melting body stays on its feet for this share of the melt.
static const float melt_standing_share = 0.2f;

static void fall(Simulation *sim, Actor *actor) {
    Error error;
    if (!actor_go_limp(sim, actor, &error)) actor_remove(sim, actor, "budget");
}

void actor_fall_if_dead(Simulation *sim, Actor *actor, const GorePushDef *blow) {
    if (actor->alive || actor->limp || actor->melt_rate > 0) return;
    // Only a clip begun since the death plays out: a dead enemy must not finish its attack.
    float dead_for = (float)(sim->step - actor->died_step) * PHYSICS_STEP_SECONDS;
    actor->falls_after_clip = animator_is_busy(&actor->animator) &&
                              actor->animator.fades[actor->animator.fade_count - 1].age <
                                  dead_for + PHYSICS_STEP_SECONDS / 2;
    Error error;
    if (actor->falls_after_clip || !actor_go_limp(sim, actor, &error)) return;
    if (dead_for == 0) actor_push(sim, actor, blow, &error);
}

void actor_melt(Simulation *sim, Actor *actor, float seconds) {
    actor_die(sim, actor, "melt", NULL);
    Vec3 center = actor_center_of_mass(sim, actor);
    float height = actor_height(actor);
    CastHit ground;
    bool grounded =
        physics_cast_ray(sim->physics, center, v3_sub(center, v3(0, 2 * height, 0)), &ground);
    actor->melt_floor = grounded ? ground.point.y : center.y - height;
    actor->melt_rate = 1 / seconds;
    actor->damaged = true;
    GoreEvent event = actor_event(actor, GORE_EVENT_MELT);
    event.point = v3_to_public(center);
    events_push(&sim->events, event);
}

static void age(Simulation *sim, Actor *actor) {
    const GoreBudgetDef *budget = &sim->budget;
    float lifetime = actor_is_piece(actor) ? budget->piece_lifetime : budget->corpse_lifetime;
    float melt_before = actor->melt;
    actor->melt += actor->melt_rate * PHYSICS_STEP_SECONDS;
    if (actor->melt_rate > 0) actor_wound_by_melting(sim, actor, melt_before);
    RigidBodyState root = {0};
    if (actor->limp) physics_state(sim->physics, (Target){actor->ragdoll, 0}, &root);

    if (actor->melt >= 1) {
        actor_remove(sim, actor, "melt");
    } else if ((float)(sim->step - actor->died_step) * PHYSICS_STEP_SECONDS >= lifetime) {
        actor_despawn(sim, actor, "lifetime");
    } else if (!(root.pose.position.y > -kill_depth)) {
        actor_remove(sim, actor, "fell");
    } else if (!actor->limp && (actor->melt > melt_standing_share ||
                                (actor->falls_after_clip && !animator_is_busy(&actor->animator)))) {
        fall(sim, actor);
    }
}

void remains_step(Simulation *sim) {
    FOR_EACH_ACTOR(sim, actor) {
        if (!actor->alive) age(sim, actor);
    }
    budgets_evict(sim);
}

GoreCounts remains_count(const Simulation *sim) {
    GoreCounts counts = {0};
    FOR_EACH_ACTOR(sim, actor) {
        ++*(actor_is_piece(actor) ? &counts.pieces
            : actor->alive        ? &counts.living
                                  : &counts.corpses);
        if (handle_is_null(actor->ragdoll)) continue;
        counts.ragdolls++;
        counts.awake_ragdolls += !physics_ragdoll_is_asleep(sim->physics, actor->ragdoll);
        counts.ragdoll_bodies += (uint32_t)actor->flesh->part_count;
    }
    return counts;
}

DEFINE_DEFAULTS(GoreBudgetDef, gore_budget_def, .corpses = 128, .pieces = 512, .awake_ragdolls = 32,
                .corpse_lifetime = INFINITY, .piece_lifetime = INFINITY);
