// The order of a save's sections, and what a world must do before and after it reads them.
#include "world/saving/saving.h"

#include "body/family.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/step/simulation_step.h"
#include "world/saving/sections.h"
#include "world/world_state.h"

#include <string.h>

static const float brightest = 1e6f, fastest_time_scale = 4;

static void clock_fields(Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    Simulation *sim = snapshot->sim;
    Clock *clock = &snapshot->world->clock;
    archive_int64(archive, &clock->ticks, 0, SNAPSHOT_MOST_STEPS);
    archive_int64(archive, &clock->game_time, 0, SNAPSHOT_MOST_STEPS * TIME_UNITS_IN_A_STEP);
    archive_int64(archive, &clock->last_tick_length, 0,
                  (int64_t)fastest_time_scale * TIME_UNITS_IN_A_STEP);
    archive_float(archive, &clock->script_scale, 0, fastest_time_scale);
    if (!archive->reading) return;
    sim->step = (clock->game_time + TIME_UNITS_IN_A_STEP - 1) / TIME_UNITS_IN_A_STEP;
    sim->events.time = gore_world_time(snapshot->world);
    clock->shown_share = 1;
}

static void lighting_fields(Snapshot *snapshot, Scenery *scenery) {
    Archive *archive = &snapshot->archive;
    GoreEnvironment *environment = &scenery->environment;
    ArchiveBlock block = archive_begin(archive);
    archive_vector(archive, &environment->sun_direction, ARCHIVE_PLACE);
    archive_floats(archive, &environment->sun_color, 3, 0, brightest);
    archive_floats(archive, &environment->sky_color, 3, 0, brightest);
    archive_floats(archive, &environment->horizon_color, 3, 0, brightest);
    archive_floats(archive, &environment->ground_color, 3, 0, brightest);
    archive_float(archive, &environment->fog_density, 0, 1);
    archive_float(archive, &environment->exposure, 0, brightest);
    archive_end(archive, block);
    for (int i = 0; archive_flag(archive, i < scenery->lights.count); i++) {
        GoreLight light = archive->reading ? (GoreLight){0} : scenery->lights.items[i];
        block = archive_begin(archive);
        archive_vector(archive, &light.position, ARCHIVE_PLACE);
        archive_floats(archive, &light.color, 3, 0, brightest);
        archive_float(archive, &light.range, 0, ARCHIVE_PLACE);
        archive_end(archive, block);
        if (archive->reading && !ARRAY_PUSH(snapshot->sim->allocator, &scenery->lights, light))
            snapshot->out_of_memory = true;
    }
}

static void scenery_fields(Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    Scenery *scenery = &snapshot->world->scenery;
    Handle ground = HANDLE_OF(scenery->ground);
    archive_handle(archive, &ground);
    scenery->ground = ID_OF(GoreBodyId, ground);
    archive_bool(archive, &scenery->has_camera);
    if (scenery->has_camera) snapshot_camera(snapshot, &scenery->camera);
    archive_bool(archive, &scenery->has_attacker);
    if (archive->reading) scenery->attacker = gore_attacker_def();
    if (scenery->has_attacker) {
        snapshot_fields(snapshot, attacker_fields, &scenery->attacker);
        archive_direction(archive, &scenery->attacker.forward);
    }
    lighting_fields(snapshot, scenery);
}

/// The host chose the world's physics, so a save from the other keeps only its poses and speeds.
static void back_end_fields(Snapshot *snapshot) {
    GorePhysics own = physics_back_end(snapshot->sim->physics), saved = own;
    ARCHIVE_ENUM(&snapshot->archive, &saved, GORE_PHYSICS_BULLET);
    if (saved != own)
        snapshot_lose(snapshot, "it was saved with %s physics, so with %s bodies fall differently",
                      physics_names[saved], physics_names[own]);
}

/// The systems start from the world's seed, so it comes before they are reset.
static void section_world(Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    GoreWorld *world = snapshot->world;
    Simulation *sim = snapshot->sim;
    snapshot_open(snapshot, "world");
    archive_bits(archive, &world->seed);
    if (archive->reading) {
        FOR_EACH_SYSTEM(world, reset, system->reset(world, state));
        events_drop_all(&sim->events);
    }
    clock_fields(snapshot);
    archive_bits(archive, &sim->random.state);
    archive_uint(archive, &sim->actors_made, INT32_MAX / 2);
    snapshot_fields(snapshot, budget_fields, &sim->budget);
    archive_bool(archive, &sim->viewer.exists);
    archive_vector(archive, &sim->viewer.eye, ARCHIVE_PLACE);
    archive_vector(archive, &sim->viewer.forward, ARCHIVE_PLACE);
    scenery_fields(snapshot);
    archive_uint(archive, &sim->hits_kept, UINT32_MAX);
    back_end_fields(snapshot);
    snapshot_close(snapshot);
}

static void section_of_system(Snapshot *snapshot, const System *system, void *state) {
    snapshot_open(snapshot, system->name);
    (snapshot_is_restoring(snapshot) ? system->restore : system->save)(snapshot->world, state,
                                                                       snapshot);
    snapshot_close(snapshot);
}

/// Lists `only` and its pieces; or with null every actor, family by family.
static bool choose_actors(Snapshot *snapshot, Actor *only) {
    const Pool *pool = &snapshot->sim->actors;
    int count = 0;
    if (only) FOR_EACH_IN_FAMILY(only, other) count++;
    Actor **actors = SNAPSHOT_NEW(snapshot, Actor *, only ? count : (int)pool->count);
    bool *listed = SNAPSHOT_NEW(snapshot, bool, (int)pool->end);
    if (!actors || !listed) return false;
    count = 0;
    for (Actor *first = only ? only : actor_after(snapshot->sim, NULL); first;
         first = only ? NULL : actor_after(snapshot->sim, first)) {
        if (listed[first->id.index]) continue;
        FOR_EACH_IN_FAMILY(first, other) {
            listed[other->id.index] = true;
            if (!only || family_includes(only, other)) actors[count++] = other;
        }
    }
    return snapshot_choose(snapshot, actors, count);
}

bool world_save_sections(GoreWorld *world, Actor *actor, const Vec3 *focus, Text *sections,
                         Error *error) {
    Snapshot snapshot = snapshot_for_saving(world, !actor);
    snapshot.focus = focus;
    bool saved = choose_actors(&snapshot, actor) || FAIL_MEMORY(error);
    if (saved) {
        if (!actor) section_world(&snapshot);
        if (!actor) section_props(&snapshot);
        section_rigs(&snapshot);
        actors_save(&snapshot);
        section_attachments(&snapshot);
        section_constraints(&snapshot);
        section_forces(&snapshot);
        FOR_EACH_SYSTEM(world, save, section_of_system(&snapshot, system, state));
        snapshot_open(&snapshot, "scripts");
        saved = world->hooks->save(world->scripts, &snapshot, error);
        snapshot_close(&snapshot);
    }
    if (saved && (snapshot.out_of_memory || snapshot.archive.bytes.failed))
        saved = FAIL_MEMORY(error);
    if (saved) {
        *sections = snapshot.archive.bytes;
        snapshot.archive.bytes = (Text){.allocator = sections->allocator};
    }
    snapshot_free(&snapshot);
    return saved;
}

static bool is_known_section(const GoreWorld *world, const char *name) {
    static const char *const own[] = {"world",       "props",  "rigs",    "edits",      "actors",
                                      "constraints", "forces", "scripts", "attachments"};
    bool known = false;
    for (int i = 0; i < COUNT_OF(own); i++) known |= strcmp(own[i], name) == 0;
    for (int i = 0; i < world->system_count; i++) {
        const System *system = world->systems[i].system;
        known |= system->restore && strcmp(system->name, name) == 0;
    }
    return known;
}

/// Fails unless the sections are whole, and `needed` is among them.
static bool check_sections(Snapshot *snapshot, const char *needed, Error *error) {
    Archive sections = snapshot->sections, contents;
    bool found = false;
    for (const char *name = NULL; snapshot_next_section(&sections, &name, &contents);) {
        found |= strcmp(name, needed) == 0;
        if (!is_known_section(snapshot->world, name))
            snapshot_lose(snapshot, "the section \"%s\" is from a later release", name);
    }
    return (found && !sections.damaged) || FAIL(error, GORE_BAD_FILE, "the save is damaged");
}

/// Restores all that follows the actors, and tells everyone.
static void finish_restoring(Snapshot *snapshot) {
    GoreWorld *world = snapshot->world;
    Simulation *sim = snapshot->sim;
    section_attachments(snapshot);
    section_constraints(snapshot);
    section_forces(snapshot);
    for (int i = 0; !snapshot->level_changed && i < snapshot->sleepers.count; i++)
        physics_put_to_sleep(sim->physics, snapshot->sleepers.items[i]);
    for (int i = 0; i < snapshot->actor_count; i++)
        events_push(&sim->events, actor_event(snapshot->actors[i].actor, GORE_EVENT_ACTOR_RESTORE));
    if (snapshot->is_world)
        events_push(&sim->events, (GoreEvent){.type = GORE_EVENT_WORLD_RESTORE});
    FOR_EACH_SYSTEM(world, restore, section_of_system(snapshot, system, state));
    snapshot_open(snapshot, "scripts");
    world->hooks->restore(world->scripts, snapshot);
    snapshot_close(snapshot);
    if (snapshot->out_of_memory)
        snapshot_lose(snapshot, "memory ran out, so some of it is missing");
}

static void hand_over_losses(Snapshot *snapshot, Text *losses) {
    Text old = *losses;
    *losses = snapshot->losses;
    snapshot->losses = old;
    snapshot_free(snapshot);
}

/// A used physics world hands its slots out in another order, which would change how bodies fall.
/// With a new one, a save goes on alike wherever it is restored.
static void empty_world(GoreWorld *world, Physics *physics) {
    Simulation *sim = &world->sim;
    world->hooks->stop(world->scripts);
    simulation_clear(sim);
    physics_destroy(sim->physics);
    sim->physics = physics;
    sim->budget_state = (BudgetState){.candidates = sim->budget_state.candidates};
    sim->push_log = (PushLog){0};
    sim->assets.in_play = false;
    world->scenery.lights.count = 0;
}

bool world_restore_sections(GoreWorld *world, const void *sections, size_t size, Text *losses,
                            Error *error) {
    Simulation *sim = &world->sim;
    Snapshot snapshot = snapshot_for_restoring(world, true, sections, size);
    bool is_whole = check_sections(&snapshot, "world", error);
    Physics *physics =
        is_whole ? simulation_create_physics(sim, physics_back_end(sim->physics)) : NULL;
    if (!physics) {
        snapshot_free(&snapshot);
        return is_whole && FAIL_MEMORY(error);
    }
    empty_world(world, physics);
    section_world(&snapshot);
    section_props(&snapshot);
    section_rigs(&snapshot);
    uint32_t actors_made = sim->actors_made;
    actors_restore(&snapshot);
    FOR_EACH_ACTOR(sim, actor) {
        if (actor->number > actors_made) actors_made = actor->number;
    }
    sim->actors_made = actors_made;
    finish_restoring(&snapshot);
    hand_over_losses(&snapshot, losses);
    return true;
}

/// Gives `old` the body of `restored`, which goes. It keeps its id, its family, and what the host
/// has put on it.
static void take_place(Simulation *sim, Actor *old, Actor *restored) {
    Actor was = *old, is = *restored;
    *old = is;
    *restored = was;
    old->id = was.id;
    old->number = was.number;
    old->user_data = was.user_data;
    old->hidden = was.hidden;
    old->next_in_family = was.next_in_family;
    restored->id = is.id;
    restored->next_in_family = restored;
    actor_destroy(sim, restored);
    int kept = 0;
    for (int i = 0; i < sim->forces.count; i++) {
        if (!handle_equal(sim->forces.items[i].actor, old->id))
            sim->forces.items[kept++] = sim->forces.items[i];
    }
    sim->forces.count = kept;
}

static bool is_restored(const Snapshot *snapshot, int count, const Actor *actor) {
    for (int i = 0; i < count; i++) {
        if (snapshot->actors[i].actor == actor) return true;
    }
    return false;
}

/// A piece of `root` that is none of the first `count` restored actors: with `like`, the one that
/// is nearest to it among those of the same slices and organs. Null if there is none.
static Actor *find_old_piece(const Snapshot *snapshot, int count, Actor *root, const Actor *like) {
    Actor *best = NULL;
    float least = INFINITY;
    FOR_EACH_IN_FAMILY(root, old) {
        if (!family_includes(root, old) || is_restored(snapshot, count, old)) continue;
        if (!like) return old;
        PieceKey own = piece_key(old->flesh), wanted = piece_key(like->flesh);
        float distance = v3_distance(own.center, wanted.center);
        if (own.slices != wanted.slices || own.inners != wanted.inners || distance >= least)
            continue;
        least = distance;
        best = old;
    }
    return best;
}

/// Only until `form_family` gives it an origin in this world.
static bool was_saved_as_piece(const SavedActor *saved) {
    return !handle_equal(saved->actor->origin, saved->saved_id);
}

/// Makes the restored actors one family, in place of `replaced` and its pieces if there is one.
static void form_family(Snapshot *snapshot, Actor *replaced) {
    Simulation *sim = snapshot->sim;
    SavedActor *first = &snapshot->actors[0];
    bool is_piece = was_saved_as_piece(first);
    Handle origin = replaced && actor_is_piece(replaced) ? replaced->origin : (Handle){0};
    // What another world's host put on them means nothing to this one.
    for (SavedActor *saved = first; saved < first + snapshot->actor_count; saved++) {
        saved->actor->user_data = replaced ? replaced->user_data : 0;
        saved->actor->hidden = false;
    }
    if (replaced) {
        take_place(sim, replaced, first->actor);
        first->actor = replaced;
    }
    Actor *root = first->actor, *last = root;
    root->origin = is_piece ? origin : root->id;
    for (int i = 1; i < snapshot->actor_count; i++) {
        SavedActor *saved = &snapshot->actors[i];
        Actor *old = find_old_piece(snapshot, i, root, saved->actor);
        if (old) {
            take_place(sim, old, saved->actor);
            saved->actor = old;
        } else {
            saved->actor->next_in_family = last->next_in_family;
            last->next_in_family = saved->actor;
            last = saved->actor;
        }
        saved->actor->origin = root->id;
    }
    for (Actor *old; (old = find_old_piece(snapshot, snapshot->actor_count, root, NULL));)
        actor_remove(sim, old, "restore");
}

Actor *actor_restore_sections(GoreWorld *world, const void *sections, size_t size, Actor *replaced,
                              Text *losses, Error *error) {
    Snapshot snapshot = snapshot_for_restoring(world, false, sections, size);
    if (!check_sections(&snapshot, "actors", error)) {
        snapshot_free(&snapshot);
        return NULL;
    }
    section_rigs(&snapshot);
    // Others' references to an actor's bones and parts would not suit another enemy's.
    if (replaced && snapshot.rig_count > 0 &&
        strcmp(snapshot.rigs[0].enemy, replaced->type->name) != 0) {
        error_format(error, GORE_INVALID_ARGUMENT, "a saved \"%s\" cannot correct a \"%s\"",
                     snapshot.rigs[0].enemy, replaced->type->name);
        snapshot_free(&snapshot);
        return NULL;
    }
    actors_restore(&snapshot);
    if (snapshot.actor_count == 0) {
        const char *reason = snapshot.losses.length > 0 ? text_string(&snapshot.losses)
                             : snapshot.out_of_memory || snapshot.losses.failed
                                 ? "out of memory"
                                 : "the save is damaged";
        bool is_full = world->sim.actors.count == world->sim.actors.capacity;
        bool is_unknown = snapshot.rig_count > 0 && !snapshot.rigs[0].type;
        error_format(error,
                     snapshot.out_of_memory ? GORE_OUT_OF_MEMORY
                     : is_unknown           ? GORE_NOT_FOUND
                     : is_full              ? GORE_LIMIT_REACHED
                                            : GORE_BAD_FILE,
                     "the actor cannot be restored: %.*s", (int)strcspn(reason, "\n"), reason);
        snapshot_free(&snapshot);
        return NULL;
    }
    if (replaced && actor_is_piece(replaced) != was_saved_as_piece(&snapshot.actors[0])) {
        error_format(error, GORE_INVALID_ARGUMENT, "%s",
                     actor_is_piece(replaced) ? "a saved enemy cannot correct a piece"
                                              : "a saved piece cannot correct an enemy");
        for (int i = 0; i < snapshot.actor_count; i++)
            actor_destroy(&world->sim, snapshot.actors[i].actor);
        snapshot_free(&snapshot);
        return NULL;
    }
    form_family(&snapshot, replaced);
    Actor *root = snapshot.actors[0].actor;
    finish_restoring(&snapshot);
    hand_over_losses(&snapshot, losses);
    return root;
}
