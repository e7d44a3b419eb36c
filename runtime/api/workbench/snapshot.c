#include "api/workbench/actor_snapshot.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/step/simulation_step.h"
#include "features/bulletcam/bulletcam.h"
#include "features/weapons/held_weapon.h"
#include "world/world_state.h"

#include <gore/internal/snapshot.h>
#include <gore/internal/workbench.h>

#include <stdio.h>
#include <string.h>

enum { MOST_ACTORS = 16 };
/// Each metre of distance counts as this much of a metre beside the line of aim.
static const float distance_penalty = 0.02f;
/// A substitute for the victim, or a victim of another weapon, has so little health that any hit
/// kills it.
static const float frail_health = 1e-3f;

struct GoreSnapshot {
    GoreWorld *world;
    Clock clock;
    int64_t step;
    uint32_t actors_made;
    Random random, cam_random;
    bool cam_has_played;
    double cam_last_end;
    float scope;
    Vec3 wind;
    GoreLevel gore_level;
    GoreAttackerDef attacker;
    bool has_attacker;
    char weapon[NAME_CAPACITY];
    bool is_gun;
    HandMove hand;
    char *script_state;
    int actor_count;
    ActorSnapshot actors[];
};

/// Seen from above, so that it suits a grenade's arc too.
static float distance_from_aim(const GoreAttackerDef *attacker, const Actor *actor) {
    const Vec3 up = v3(0, 1, 0);
    Vec3 aim = v3_direction(v3_without(v3_from_public(attacker->forward), up), v3(0, 0, 0));
    Vec3 offset = v3_without(v3_sub(actor->position, v3_from_public(attacker->eye)), up);
    float along = fmaxf(v3_dot(offset, aim), 0);
    return v3_distance(offset, v3_scale(aim, along)) + distance_penalty * along;
}

static int choose_actors(const GoreWorld *world, const Actor *actors[MOST_ACTORS]) {
    const GoreAttackerDef *attacker = gore_world_attacker(world);
    int count = 0;
    FOR_EACH_ACTOR(&world->sim, actor) {
        if (!attacker || !actor->alive || actor->limp) continue;
        float own = distance_from_aim(attacker, actor);
        int place = count;
        for (; place > 0 && distance_from_aim(attacker, actors[place - 1]) > own; place--) {
            if (place < MOST_ACTORS) actors[place] = actors[place - 1];
        }
        if (place < MOST_ACTORS) actors[place] = actor;
        count += count < MOST_ACTORS;
    }
    return count;
}

static int same_actors(const GoreWorld *world, const GoreSnapshot *earlier,
                       const Actor *actors[MOST_ACTORS]) {
    int count = 0;
    for (int i = 0; i < earlier->actor_count; i++) {
        const Actor *actor = pool_get(&world->sim.actors, earlier->actors[i].actor.id);
        if (actor && actor->alive && !actor->limp) actors[count++] = actor;
    }
    return count;
}

GoreSnapshot *gore_snapshot_take(GoreWorld *world, const GoreSnapshot *earlier) {
    const Actor *actors[MOST_ACTORS];
    GoreActorId ids[MOST_ACTORS];
    int count = earlier ? same_actors(world, earlier, actors) : choose_actors(world, actors);
    GoreSnapshot *snapshot = memory_allocate(
        &world->allocator, 1, sizeof *snapshot + (size_t)count * sizeof(ActorSnapshot));
    if (!snapshot) return NULL;
    const Bulletcam *cam = world_bulletcam(world);
    const HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    *snapshot = (GoreSnapshot){.world = world,
                               .clock = world->clock,
                               .step = world->sim.step,
                               .actors_made = world->sim.actors_made,
                               .random = world->sim.random,
                               .cam_random = cam->random,
                               .cam_has_played = cam->has_played,
                               .cam_last_end = cam->last_end,
                               .scope = cam->scope,
                               .wind = world_projectiles(world)->wind,
                               .gore_level = world->gore_level,
                               .attacker = world->scenery.attacker,
                               .has_attacker = world->scenery.has_attacker,
                               .is_gun = held->hold && !held->hold->has_trigger,
                               .hand = held->move,
                               .actor_count = count};
    snprintf(snapshot->weapon, sizeof snapshot->weapon, "%s", held->hold ? held->hold->weapon : "");
    for (int i = 0; i < count; i++) {
        snapshot->actors[i] = actor_snapshot_take(&world->sim, actors[i], !earlier);
        ids[i] = ID_OF(GoreActorId, actors[i]->id);
    }
    if (!earlier) snapshot->script_state = world->hooks->save_state(world->scripts, ids, count);
    return snapshot;
}

void gore_snapshot_free(GoreSnapshot *snapshot) {
    if (!snapshot) return;
    GoreWorld *world = snapshot->world;
    for (int i = 0; i < snapshot->actor_count; i++)
        actor_snapshot_free(&world->sim, &snapshot->actors[i]);
    memory_free(&world->allocator, snapshot->script_state);
    memory_free(&world->allocator, snapshot);
}

bool gore_snapshot_holds(const GoreSnapshot *snapshot, uint32_t actor_number) {
    for (int i = 0; i < snapshot->actor_count; i++) {
        if (snapshot->actors[i].actor.number == actor_number) return true;
    }
    return false;
}

const char *gore_snapshot_weapon(const GoreSnapshot *snapshot, bool *is_gun) {
    *is_gun = snapshot->is_gun;
    return snapshot->weapon;
}

/// Neither the scripts, the effects nor the host will hear of what has happened so far.
static void drop_events(GoreWorld *world) {
    events_drop_all(&world->sim.events);
}

static void clear_systems(GoreWorld *world) {
    drop_events(world);
    FOR_EACH_SYSTEM(world, reset, system->reset(world, state));
    drop_events(world);
}

/// Slots that have been used are handed out in another order, which would change how bodies fall.
/// So all but the models is made anew.
static bool renew_simulation(GoreWorld *world) {
    Simulation *sim = &world->sim, fresh;
    GoreWorldDef def = gore_world_def();
    def.gravity = v3_to_public(sim->gravity);
    def.max_actors = sim->actors.capacity;
    def.max_bodies = sim->props.capacity;
    world->hooks->stop(world->scripts);
    simulation_clear(sim);
    clear_systems(world);
    if (!simulation_create(&fresh, &world->allocator, &def)) {
        simulation_destroy(&fresh);
        return FAIL_MEMORY(&world->error);
    }
    Simulation old = *sim;
    old.assets = fresh.assets;
    old.events = fresh.events;
    fresh.assets = sim->assets;
    fresh.events = sim->events;
    *sim = fresh;
    block_pool_start(&sim->blocks, &world->allocator); // Its allocator points at where it is.
    simulation_destroy(&old);
    return true;
}

static void set_clocks(const GoreSnapshot *snapshot, GoreWorld *world) {
    world->clock = snapshot->clock;
    world->clock.unspent_ticks = 0;
    world->sim.step = snapshot->step;
    world->sim.events.time = gore_world_time(world);
    world->sim.random = snapshot->random;
    world->sim.actors_made = snapshot->actors_made;
    world->gore_level = snapshot->gore_level;
}

static bool spawn_actors(const GoreSnapshot *snapshot, GoreWorld *world,
                         const GoreRestoreDef *def) {
    for (int i = 0; i < snapshot->actor_count; i++) {
        const Actor *saved = &snapshot->actors[i].actor;
        bool is_victim = saved->number == def->victim;
        EnemyType *type =
            world_enemy(world, is_victim && def->enemy ? def->enemy : saved->type->name);
        GorePlaceDef place = gore_place_def();
        place.position = v3_to_public(saved->position);
        place.facing = saved->facing;
        world->sim.actors_made = saved->number - 1;
        bool spawned = type && actor_spawn(&world->sim, type, &place, &world->error);
        if (is_victim && !spawned) return false;
    }
    world->sim.actors_made = snapshot->actors_made;
    world->hooks->run(world->scripts); // Their "spawn" handlers.
    world_notice_events(world);
    for (int i = 0; i < snapshot->actor_count; i++) {
        Actor *actor = world_actor_numbered(world, snapshot->actors[i].actor.number);
        if (!actor || actor->limp) continue;
        actor_snapshot_restore(&snapshot->actors[i], &world->sim, actor);
        if (actor->number == def->victim && (def->enemy || def->weapon))
            actor->health = frail_health;
    }
    drop_events(world);
    return true;
}

static void restore_weapon(const GoreSnapshot *snapshot, GoreWorld *world, const char *weapon) {
    Bulletcam *cam = world_bulletcam(world);
    HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    cam->random = snapshot->cam_random;
    cam->has_played = snapshot->cam_has_played;
    cam->last_end = snapshot->cam_last_end;
    cam->scope = snapshot->scope;
    world_projectiles(world)->wind = snapshot->wind;
    gore_world_wield(world, weapon ? weapon : snapshot->weapon[0] ? snapshot->weapon : NULL);
    if (!weapon) held->move = snapshot->hand;
    held->previous_pose = held_weapon_pose(held, gore_world_time(world));
    held->motion = held->previous_motion = (HandMotion){0};
    held->last_view = snapshot->attacker;
}

GoreResult gore_snapshot_restore(const GoreSnapshot *snapshot, GoreWorld *world,
                                 const GoreRestoreDef *def) {
    if (!renew_simulation(world)) return world->error.code;
    // A file's top level may keep hold of what it finds in gore.state, so that comes first.
    world->hooks->restore_state(world->scripts, snapshot->script_state, true);
    gore_world_load(world, &def->script);
    drop_events(world);
    set_clocks(snapshot, world);
    if (def->plays_scene)
        world->hooks->restore_state(world->scripts, snapshot->script_state, false);
    GoreResult result = gore_world_start_scene(world);
    if (result != GORE_OK || def->plays_scene) return result;

    world->hooks->stop(world->scripts);
    FOR_EACH_ACTOR(&world->sim, actor) actor_destroy(&world->sim, actor);
    clear_systems(world);
    world->scenery.attacker = snapshot->attacker;
    world->scenery.has_attacker = snapshot->has_attacker;
    if (!spawn_actors(snapshot, world, def)) return world->error.code;
    restore_weapon(snapshot, world, def->weapon);
    set_clocks(snapshot, world);
    world->hooks->restore_state(world->scripts, snapshot->script_state, false);
    return GORE_OK;
}

void gore_snapshot_restore_motion(const GoreSnapshot *snapshot, GoreWorld *world) {
    world->sim.random = snapshot->random;
    if (!gore_world_player_has_control(world)) return;
    for (int i = 0; i < snapshot->actor_count; i++) {
        Actor *actor = world_actor_numbered(world, snapshot->actors[i].actor.number);
        if (actor && actor->alive && !actor->limp)
            actor_snapshot_restore_motion(&snapshot->actors[i], &world->sim, actor);
    }
}
