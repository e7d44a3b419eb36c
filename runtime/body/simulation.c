#include "body/simulation.h"

#include "body/crowds/despawning.h"
#include "body/crowds/remains.h"
#include "body/props/props.h"
#include "body/ragdolls/landing.h"
#include "body/ragdolls/power.h"
#include "body/ragdolls/push.h"
#include "body/ragdolls/reaction.h"

enum { MAX_CONSTRAINTS = 4096 };

bool stage_create(Stage *stage, const GoreAllocator *allocator, const GoreWorldDef *def) {
    *stage = (Stage){
        .allocator = allocator,
        .jobs = {def->scheduler, (int)def->threads},
        .gravity = v3_from_public(def->gravity),
        .assets = {.allocator = allocator},
        .events = {.arena = {.allocator = allocator}},
        .budget = gore_budget_def(),
        .random = random_stream(def->seed, 0),
        .scratch = {.allocator = allocator},
        .pose = MEMORY_NEW(allocator, Transform, MODEL_MAX_BONES),
        .other_pose = MEMORY_NEW(allocator, Transform, MODEL_MAX_BONES),
        .spare_skin = MEMORY_NEW(allocator, Mat4, MODEL_MAX_BONES),
    };
    if (!def->scheduler.run) {
        stage->threads = thread_pool_create(allocator, (int)def->threads);
        if (!stage->threads) return false;
        stage->jobs = *thread_pool_jobs(stage->threads);
    }
    // An actor's new ragdoll is made before its old one goes, so there is one to spare.
    stage->physics = physics_create(&(PhysicsDef){allocator, stage->gravity, def->max_bodies,
                                                  def->max_actors + MOST_DEPARTURES + 1,
                                                  MAX_CONSTRAINTS, &stage->jobs, false});
    return stage->pose && stage->other_pose && stage->spare_skin && stage->physics &&
           pool_create(&stage->actors, allocator, def->max_actors, sizeof(Actor)) &&
           pool_create(&stage->props, allocator, def->max_bodies, sizeof(Prop));
}

void stage_clear(Stage *stage) {
    FOR_EACH_ACTOR(stage, actor) actor_remove(stage, actor, "clear");
    for (uint32_t i = 0; i < stage->props.end; i++) {
        Prop *prop = pool_at(&stage->props, i);
        if (prop) prop_remove(stage, prop);
    }
    departures_clear(stage);
    stage->forces.count = 0;
    stage->viewer.exists = false;
}

void stage_destroy(Stage *stage) {
    stage_clear(stage);
    if (stage->physics) physics_destroy(stage->physics);
    thread_pool_destroy(stage->threads);
    pool_destroy(&stage->actors, stage->allocator);
    pool_destroy(&stage->props, stage->allocator);
    ARRAY_FREE(stage->allocator, &stage->movers);
    ARRAY_FREE(stage->allocator, &stage->forces);
    ARRAY_FREE(stage->allocator, &stage->rationing.candidates);
    assets_free(&stage->assets);
    events_free(&stage->events);
    arena_free(&stage->scratch);
    memory_free(stage->allocator, stage->pose);
    memory_free(stage->allocator, stage->other_pose);
    memory_free(stage->allocator, stage->spare_skin);
}

void stage_step(Stage *stage) {
    stage->step++;
    forces_apply(stage);
    FOR_EACH_ACTOR(stage, actor) {
        if (!actor->limp || actor->power) actor_advance(stage, actor);
        if (actor_is_reacting(actor)) reaction_steer(stage, actor);
        if (actor->power) power_drive(stage, actor);
    }
    budgets_ration_physics(stage);
    physics_step(stage->physics);
    props_step(stage);
    FOR_EACH_ACTOR(stage, actor) {
        // One that froze in this very step may have moved in it.
        bool frozen = actor->limp && physics_ragdoll_is_asleep(stage->physics, actor->ragdoll);
        actor->skin_is_current &= frozen && actor->was_asleep;
        actor->was_asleep = frozen;
    }
    landings_step(stage);
    departures_fall(stage);
    departures_sink(stage);
    remains_step(stage);
}

Vec3 random_direction(Random *random) {
    float y = random_between(random, -1, 1);
    float angle = random_between(random, 0, 2 * PI), across = sqrtf(1 - y * y);
    return v3(across * cosf(angle), y, across * sinf(angle));
}
