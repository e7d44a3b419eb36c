// What the workbench keeps to repeat a kill: a saved world to start from, and then, since no script
// is saved to steer them, the motion of the enemies near the attacker's aim in each later tick.
#include "body/lifetime/actor_lifetime.h"
#include "features/bulletcam/bulletcam.h"
#include "features/weapons/held_weapon.h"
#include "world/saving/saving.h"
#include "world/saving/sections.h"
#include "world/world_state.h"

#include <gore/internal/snapshot.h>

#include <stdio.h>

enum { MOST_ACTORS = 16 };
/// Each metre of distance counts as this much of a metre beside the line of aim.
static const float distance_penalty = 0.02f;
/// A substitute for the victim, or a victim of another weapon, has so little health that any hit
/// kills it.
static const float one_hit_health = 1e-3f;

struct GoreSnapshot {
    GoreWorld *world;
    Text saved;  ///< The whole world's sections; empty for one that has only motion.
    Text motion; ///< Of `numbers`.
    Random random;
    uint32_t numbers[MOST_ACTORS];
    int actor_count;
    // The player's own settings, which a saved game leaves alone.
    float time_scale, scope;
    GoreLevel gore_level;
    char weapon[NAME_CAPACITY];
    bool is_gun;
};

/// Seen from above, so that it suits a grenade's arc too.
static float distance_from_aim(const GoreAttackerDef *attacker, const Actor *actor) {
    const Vec3 up = v3(0, 1, 0);
    Vec3 aim = v3_direction(v3_without(v3_from_public(attacker->forward), up), v3(0, 0, 0));
    Vec3 offset = v3_without(v3_sub(actor->position, v3_from_public(attacker->eye)), up);
    float along = fmaxf(v3_dot(offset, aim), 0);
    return v3_distance(offset, v3_scale(aim, along)) + distance_penalty * along;
}

static bool stands(const Actor *actor) {
    return actor && actor->alive && !actor->limp && !actor_is_down(actor);
}

static int choose_actors(const GoreWorld *world, Actor *actors[MOST_ACTORS]) {
    const GoreAttackerDef *attacker = gore_world_attacker(world);
    int count = 0;
    FOR_EACH_ACTOR(&world->sim, actor) {
        if (!attacker || !stands(actor)) continue;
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
                       Actor *actors[MOST_ACTORS]) {
    int count = 0;
    for (int i = 0; i < earlier->actor_count; i++) {
        Actor *actor = world_actor_numbered(world, earlier->numbers[i]);
        if (stands(actor)) actors[count++] = actor;
    }
    return count;
}

static bool save_motion(GoreWorld *world, Actor *const *actors, int count, Text *motion) {
    Snapshot snapshot = snapshot_for_saving(world, false);
    bool saved = snapshot_choose(&snapshot, actors, count);
    if (saved) section_rigs(&snapshot);
    snapshot_open(&snapshot, "motion");
    for (int i = 0; saved && i < count; i++) {
        snapshot_rig(&snapshot, &snapshot.actors[i].rig);
        snapshot_motion(&snapshot, snapshot.actors[i].rig, actors[i]);
    }
    snapshot_close(&snapshot);
    *motion = snapshot.archive.bytes;
    snapshot.archive.bytes = (Text){.allocator = &world->allocator};
    snapshot_free(&snapshot);
    return saved && !motion->failed;
}

GoreSnapshot *gore_snapshot_take(GoreWorld *world, const GoreSnapshot *earlier) {
    Actor *actors[MOST_ACTORS];
    int count = earlier ? same_actors(world, earlier, actors) : choose_actors(world, actors);
    GoreSnapshot *snapshot = MEMORY_NEW(&world->allocator, GoreSnapshot, 1);
    if (!snapshot) return NULL;
    const HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    *snapshot = (GoreSnapshot){.world = world,
                               .saved = {.allocator = &world->allocator},
                               .random = world->sim.random,
                               .actor_count = count,
                               .time_scale = world->clock.host_scale,
                               .scope = world_bulletcam(world)->scope,
                               .gore_level = world->gore_level,
                               .is_gun = held->hold && !held->hold->has_trigger};
    snprintf(snapshot->weapon, sizeof snapshot->weapon, "%s", held->hold ? held->hold->weapon : "");
    for (int i = 0; i < count; i++) snapshot->numbers[i] = actors[i]->number;
    Vec3 focus = count > 0 ? actors[0]->position : world->sim.viewer.eye;
    Error ignored;
    if (save_motion(world, actors, count, &snapshot->motion) &&
        (earlier || world_save_sections(world, NULL, &focus, &snapshot->saved, &ignored)))
        return snapshot;
    gore_snapshot_free(snapshot);
    return NULL;
}

void gore_snapshot_free(GoreSnapshot *snapshot) {
    if (!snapshot) return;
    text_free(&snapshot->saved);
    text_free(&snapshot->motion);
    memory_free(&snapshot->world->allocator, snapshot);
}

bool gore_snapshot_holds(const GoreSnapshot *snapshot, uint32_t actor_number) {
    for (int i = 0; i < snapshot->actor_count; i++) {
        if (snapshot->numbers[i] == actor_number) return true;
    }
    return false;
}

const char *gore_snapshot_weapon(const GoreSnapshot *snapshot, bool *is_gun) {
    *is_gun = snapshot->is_gun;
    return snapshot->weapon;
}

bool gore_workbench_weapon_is_ready(const GoreWorld *world) {
    return held_weapon_is_ready(world);
}

static void restore_motion(const GoreSnapshot *saved, GoreWorld *world) {
    // A substitute has none of the victim's bones and parts, so it takes only clips and a place.
    static const SavedRig other_body = {.reshaped = true};
    Snapshot snapshot =
        snapshot_for_restoring(world, false, saved->motion.characters, saved->motion.length);
    section_rigs(&snapshot);
    snapshot_open(&snapshot, "motion");
    for (int i = 0; i < saved->actor_count; i++) {
        const SavedRig *rig = NULL;
        snapshot_rig(&snapshot, &rig);
        Actor *actor = world_actor_numbered(world, saved->numbers[i]);
        if (stands(actor)) {
            bool is_same = rig && rig->type->character == actor_character(actor);
            snapshot_motion(&snapshot, is_same ? rig : &other_body, actor);
        } else {
            archive_end(&snapshot.archive, archive_begin(&snapshot.archive));
        }
    }
    snapshot_free(&snapshot);
}

/// Spawns `enemy` in the victim's place, under its number. Null on failure.
static Actor *substitute(const GoreSnapshot *snapshot, GoreWorld *world, Actor *victim,
                         const char *enemy) {
    Simulation *sim = &world->sim;
    EnemyType *type = world_enemy(world, enemy);
    GorePlaceDef place = gore_place_def();
    place.position = v3_to_public(victim->position);
    place.facing = victim->facing;
    if (!type) return NULL;
    uint32_t number = victim->number, made = sim->actors_made;
    float stagger_left = victim->stagger_left;
    actor_remove(sim, victim, "clear");
    sim->actors_made = number - 1;
    const Actor *spawned = actor_spawn(sim, type, &place, &world->error);
    sim->actors_made = made;
    if (!spawned) return NULL;
    world->hooks->run(world->scripts); // Its "spawn" handler.
    world_notice_events(world);
    restore_motion(snapshot, world);
    sim->random = snapshot->random;
    Actor *actor = world_actor_numbered(world, number);
    if (actor) actor->stagger_left = stagger_left;
    return actor;
}

GoreResult gore_snapshot_restore(const GoreSnapshot *snapshot, GoreWorld *world,
                                 const GoreRepeatDef *def) {
    gore_world_load(world, &def->script);
    world->gore_level = snapshot->gore_level;
    if (!world_restore_sections(world, snapshot->saved.characters, snapshot->saved.length,
                                &world->replies.losses, &world->error))
        return world->error.code;
    // Scripts that heard of the restore would start the enemies off anew.
    events_drop_all(&world->sim.events);
    world->clock.unspent_ticks = 0;
    world->clock.host_scale = snapshot->time_scale;
    if (def->plays_scene) return gore_world_start_scene(world);

    world_bulletcam(world)->scope = snapshot->scope;
    if (def->weapon) gore_world_wield(world, def->weapon);
    Actor *victim = world_actor_numbered(world, def->victim);
    if (!victim) {
        error_format(&world->error, GORE_NOT_FOUND, "%s", text_string(&world->replies.losses));
        return world->error.code;
    }
    if (def->enemy) victim = substitute(snapshot, world, victim, def->enemy);
    if (victim && (def->enemy || def->weapon)) victim->health = one_hit_health;
    events_drop_all(&world->sim.events);
    return world_result(world, victim);
}

void gore_snapshot_restore_motion(const GoreSnapshot *snapshot, GoreWorld *world) {
    world->sim.random = snapshot->random;
    if (gore_world_player_has_control(world)) restore_motion(snapshot, world);
}
