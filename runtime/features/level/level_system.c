// What the level does to actors: it carries them, drops them and crushes them.
#include "body/level/crushing.h"
#include "body/level/support.h"
#include "world/saving/snapshot.h"
#include "world/world_state.h"

typedef struct Level {
    uint32_t changes_seen; ///< The simulation's `level_changes` at the last step.
} Level;

static void before_step(GoreWorld *world, void *state) {
    Level *level = state;
    Simulation *sim = &world->sim;
    bool changed = level->changes_seen != sim->level_changes;
    level->changes_seen = sim->level_changes;
    FOR_EACH_ACTOR(sim, actor) support_step(sim, actor, changed);
    crushing_step(sim);
}

static void actor_fields(Archive *archive, Actor *actor) {
    Support *support = &actor->support;
    ARCHIVE_ENUM(archive, &support->state, SUPPORT_FALLING);
    archive_float(archive, &support->clearance, 0, ARCHIVE_PLACE);
    archive_float(archive, &support->turn, -ARCHIVE_SPEED, ARCHIVE_SPEED);
    archive_bool(archive, &support->was_steering);
    archive_bool(archive, &support->is_blocked);
    archive_vector(archive, &actor->carried_velocity, ARCHIVE_SPEED);
    archive_float(archive, &actor->landing_severity, 0, ARCHIVE_SPEED);
}

static void save(GoreWorld *world, void *state, Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    (void)world;
    (void)state;
    for (int i = 0; i < snapshot->actor_count; i++) {
        Actor *actor = snapshot->actors[i].actor;
        if (!actor->alive) continue;
        archive_flag(archive, true);
        ArchiveBlock block = archive_begin(archive);
        snapshot_actor(snapshot, &actor->id);
        actor_fields(archive, actor);
        archive_end(archive, block);
    }
    archive_flag(archive, false);
}

static void restore(GoreWorld *world, void *state, Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    if (snapshot->is_world) ((Level *)state)->changes_seen = world->sim.level_changes;
    while (archive_flag(archive, false)) {
        Handle id = {0};
        ArchiveBlock block = archive_begin(archive);
        const SavedActor *saved = snapshot_actor(snapshot, &id);
        if (saved) actor_fields(archive, saved->actor);
        archive_end(archive, block);
    }
}

const System level_system = {.name = "support",
                             .state_size = sizeof(Level),
                             .save = save,
                             .restore = restore,
                             .before_step = before_step};
