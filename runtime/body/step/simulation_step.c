#include "body/step/simulation_step.h"

#include "body/crowds/budgets.h"
#include "body/crowds/despawning.h"
#include "body/crowds/remains.h"
#include "body/knockdown/knockdown.h"
#include "body/knockdown/stumble.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/posing/actor_animation.h"
#include "body/posing/actor_springs.h"
#include "body/posing/feet.h"
#include "body/props/props.h"
#include "body/ragdolls/landing.h"
#include "body/ragdolls/momentum.h"
#include "body/ragdolls/power.h"
#include "body/ragdolls/push.h"
#include "body/ragdolls/reaction.h"
#include "body/ragdolls/toppling.h"

enum { MAX_CONSTRAINTS = 4096 };

Physics *simulation_create_physics(const Simulation *sim, GorePhysics back_end) {
    // An actor's new ragdoll is made before its old one goes, so there is one to spare.
    return physics_create(&(PhysicsDef){sim->allocator, sim->gravity, sim->props.capacity,
                                        sim->actors.capacity + MAX_DESPAWNS + 1, MAX_CONSTRAINTS,
                                        &sim->jobs, 0, back_end});
}

bool simulation_create(Simulation *sim, const GoreAllocator *allocator, const GoreWorldDef *def) {
    *sim = (Simulation){
        .allocator = allocator,
        .jobs = {def->scheduler, (int)def->threads},
        .gravity = v3_from_public(def->gravity),
        .assets = {.allocator = allocator},
        .events = {.arena = {.allocator = allocator}},
        .budget = gore_budget_def(),
        .random = random_stream(def->seed, RANDOM_STREAM_GAMEPLAY),
        .scratch = {.allocator = &sim->blocks.allocator},
        .spring_scratch = {.allocator = allocator},
        .pose = MEMORY_NEW(allocator, Transform, MODEL_MAX_BONES),
        .blend_pose = MEMORY_NEW(allocator, Transform, MODEL_MAX_BONES),
        .scratch_skin = MEMORY_NEW(allocator, Mat4, MODEL_MAX_BONES),
    };
    block_pool_start(&sim->blocks, allocator);
    if (!def->scheduler.run) {
        sim->threads = thread_pool_create(allocator, (int)def->threads);
        if (!sim->threads) return false;
        sim->jobs = *thread_pool_jobs(sim->threads);
    }
    if (!pool_create(&sim->actors, allocator, def->max_actors, sizeof(Actor)) ||
        !pool_create(&sim->props, allocator, def->max_bodies, sizeof(Prop)))
        return false;
    sim->physics = simulation_create_physics(sim, (GorePhysics)def->physics);
    return sim->pose && sim->blend_pose && sim->scratch_skin && sim->physics;
}

void simulation_clear(Simulation *sim) {
    FOR_EACH_ACTOR(sim, actor) actor_remove(sim, actor, "clear");
    for (uint32_t i = 0; i < sim->props.end; i++) {
        Prop *prop = pool_at(&sim->props, i);
        if (prop) prop_remove(sim, prop);
    }
    despawns_clear(sim);
    sim->forces.count = 0;
    sim->viewer.exists = false;
}

void simulation_destroy(Simulation *sim) {
    simulation_clear(sim);
    if (sim->physics) physics_destroy(sim->physics);
    thread_pool_destroy(sim->threads);
    pool_destroy(&sim->actors, sim->allocator);
    pool_destroy(&sim->props, sim->allocator);
    ARRAY_FREE(sim->allocator, &sim->movers);
    ARRAY_FREE(sim->allocator, &sim->mirrors);
    ARRAY_FREE(sim->allocator, &sim->forces);
    ARRAY_FREE(sim->allocator, &sim->budget_state.candidates);
    assets_free(&sim->assets);
    events_free(&sim->events);
    arena_free(&sim->scratch);
    arena_free(&sim->spring_scratch);
    block_pool_destroy(&sim->blocks);
    memory_free(sim->allocator, sim->pose);
    memory_free(sim->allocator, sim->blend_pose);
    memory_free(sim->allocator, sim->scratch_skin);
}

void simulation_step(Simulation *sim) {
    sim->step++;

    // 1. Animation moves on, and pulls on the ragdolls that follow it.
    forces_apply(sim);
    FOR_EACH_ACTOR(sim, actor) {
        if (actor->posing) stumble_step(sim, actor);
        bool is_animated = !actor->limp || actor->power || actor_is_down(actor);
        if (is_animated && !actor->alive) momentum_step(sim, actor);
        if (is_animated) actor_advance(sim, actor);
        if (actor_is_reacting(actor)) reaction_steer(sim, actor);
        if (actor->power) power_drive(sim, actor);
        if (actor->straightening_left > 0) topple_step(sim, actor);
    }

    // 2. Physics.
    budgets_limit_awake(sim);
    physics_step(sim->physics);
    props_step(sim);

    // 3. Cached poses go stale, unless the ragdoll slept through the step.
    FOR_EACH_ACTOR(sim, actor) {
        // One that fell asleep in this step may have moved in it.
        bool frozen = actor->limp && physics_ragdoll_is_asleep(sim->physics, actor->ragdoll);
        actor->skin_is_current &= frozen && actor->was_asleep;
        bool fell_asleep = frozen && !actor->was_asleep;
        actor->was_asleep = frozen;
        if (fell_asleep) topple_if_propped(sim, actor);
    }

    // 4. Contacts are reported, and the dead age and are cleared away.
    landings_step(sim);
    FOR_EACH_ACTOR(sim, actor) {
        if (actor->down.phase != DOWN_NONE) knockdown_step(sim, actor);
        if (actor->posing) footfalls_step(sim, actor);
    }
    despawns_fall(sim);
    despawns_sink(sim);
    remains_step(sim);

    // 5. Hair and cloth follow.
    springs_step(sim);
}
