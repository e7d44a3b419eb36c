#include "body/crowds/remains.h"

#include "base/defaults.h"
#include "body/crowds/despawning.h"
#include "body/ragdolls/push.h"
#include "body/ragdolls/ragdoll.h"

/// Anything this far below the origin has left the level.
static const float abyss_depth = 2000;
/// A melting body stays on its feet for this share of the melt.
static const float melt_standing_share = 0.2f;

static void fall(Stage *stage, Actor *actor) {
    Error error;
    if (!actor_go_limp(stage, actor, &error)) actor_remove(stage, actor, "budget");
}

void actor_settle_death(Stage *stage, Actor *actor, const GorePushDef *blow) {
    if (actor->alive || actor->limp || actor->melt_rate > 0) return;
    // Only a clip begun since the death plays out: a dead enemy must not finish its attack.
    float dead_for = (float)(stage->step - actor->died_step) * PHYSICS_STEP_SECONDS;
    actor->falls_after_clip = animator_is_busy(&actor->animator) &&
                              actor->animator.fades[actor->animator.fade_count - 1].age <
                                  dead_for + PHYSICS_STEP_SECONDS / 2;
    Error error;
    if (actor->falls_after_clip || !actor_go_limp(stage, actor, &error)) return;
    if (dead_for == 0) actor_push(stage, actor, blow, &error);
}

void actor_melt(Stage *stage, Actor *actor, float seconds) {
    actor_die(stage, actor, "melt", NULL);
    Vec3 center = actor_center_of_mass(stage, actor);
    float height = actor_anatomy(actor)->height;
    CastHit ground;
    bool grounded =
        physics_cast_ray(stage->physics, center, v3_sub(center, v3(0, 2 * height, 0)), &ground);
    actor->melt_floor = grounded ? ground.point.y : center.y - height;
    actor->melt_rate = 1 / seconds;
    actor->damaged = true;
    GoreEvent event = actor_event(actor, GORE_EVENT_MELT);
    event.point = v3_to_public(center);
    events_push(&stage->events, event);
}

static void age(Stage *stage, Actor *actor) {
    const GoreBudgetDef *budget = &stage->budget;
    float lifetime = actor_is_piece(actor) ? budget->piece_lifetime : budget->corpse_lifetime;
    actor->melt += actor->melt_rate * PHYSICS_STEP_SECONDS;
    RigidBodyState root = {0};
    if (actor->limp) physics_state(stage->physics, (Target){actor->ragdoll, 0}, &root);

    if (actor->melt >= 1) {
        actor_remove(stage, actor, "melt");
    } else if ((float)(stage->step - actor->died_step) * PHYSICS_STEP_SECONDS >= lifetime) {
        actor_depart(stage, actor, "lifetime");
    } else if (!(root.pose.position.y > -abyss_depth)) {
        actor_remove(stage, actor, "fell");
    } else if (!actor->limp && (actor->melt > melt_standing_share ||
                                (actor->falls_after_clip && !animator_is_busy(&actor->animator)))) {
        fall(stage, actor);
    }
}

void remains_step(Stage *stage) {
    FOR_EACH_ACTOR(stage, actor) {
        if (!actor->alive) age(stage, actor);
    }
    budgets_evict(stage);
}

GoreCounts remains_count(const Stage *stage) {
    GoreCounts counts = {0};
    FOR_EACH_ACTOR(stage, actor) {
        ++*(actor_is_piece(actor) ? &counts.pieces
            : actor->alive        ? &counts.living
                                  : &counts.corpses);
        if (handle_is_null(actor->ragdoll)) continue;
        counts.ragdolls++;
        counts.awake_ragdolls += !physics_ragdoll_is_asleep(stage->physics, actor->ragdoll);
        counts.ragdoll_bodies += (uint32_t)actor->flesh->part_count;
    }
    return counts;
}

DEFINE_DEFAULTS(GoreBudgetDef, gore_budget_def, .corpses = 128, .pieces = 512, .awake_ragdolls = 32,
                .corpse_lifetime = INFINITY, .piece_lifetime = INFINITY);
