#include "features/chains/guts_saving.h"

static const float shortest = 1e-4f, longest = 100; ///< Metres, of a link and of a radius.

static void gut_fields(Snapshot *snapshot, const SavedRig *rig, Gut *gut) {
    Archive *archive = &snapshot->archive;
    snapshot_number(snapshot, &rig->bones, &gut->bone);
    archive_vector(archive, &gut->root, ARCHIVE_PLACE);
    archive_direction(archive, &gut->outward);
    archive_float(archive, &gut->actor_mass, 0, ARCHIVE_LARGE);
    archive_float(archive, &gut->link, shortest, longest);
    archive_float(archive, &gut->radius, shortest, longest);
    archive_floats(archive, gut->material.color, 3, 0, 1);
    archive_int(archive, &gut->inside, GUT_JOINTS_IN_THE_WOUND, GUT_JOINTS);
    archive_vector(archive, &gut->still_at, ARCHIVE_PLACE);
    archive_int(archive, &gut->still_steps, 0, INT32_MAX / 2);
    archive_bits(archive, &gut->random.state);
    for (int i = 0; i < GUT_JOINTS; i++) {
        archive_rigid(archive, &gut->joints[i]);
        archive_vector(archive, &gut->velocities[i], ARCHIVE_SPEED);
    }
}

static const SavedActor *holder_of(const Snapshot *snapshot, const Gut *gut) {
    for (int i = 0; !handle_is_null(gut->actor) && i < snapshot->actor_count; i++) {
        if (handle_equal(snapshot->actors[i].actor->id, gut->actor)) return &snapshot->actors[i];
    }
    return NULL;
}

void guts_save(Guts *guts, Snapshot *snapshot) {
    // The oldest first, which is the next to give way.
    for (uint32_t age = 0; age < GUTS_CAPACITY; age++) {
        Gut *gut = &guts->items[(guts->made + age) % GUTS_CAPACITY];
        const SavedActor *holder = holder_of(snapshot, gut);
        if (!holder) continue;
        archive_flag(&snapshot->archive, true);
        ArchiveBlock block = archive_begin(&snapshot->archive);
        snapshot_actor(snapshot, &gut->actor);
        gut_fields(snapshot, holder->rig, gut);
        archive_end(&snapshot->archive, block);
    }
}

static void restore_gut(Guts *guts, Snapshot *snapshot) {
    Gut gut = {.material = gut_material(v3(0, 0, 0))};
    const SavedActor *holder = snapshot_actor(snapshot, &gut.actor);
    if (!holder) return;
    gut_fields(snapshot, holder->rig, &gut);
    if (gut.bone < 0) return;
    gut.origin = holder->actor->origin;
    gut.root = v3_scale(gut.root, holder->rig->scale);
    for (int i = 0; i < GUT_JOINTS; i++) gut.before[i] = gut.joints[i];
    // Corrections may come many times a second, and must not push out the ropes of others.
    Gut *slot = NULL;
    for (int i = 0; !snapshot->is_world && i < GUTS_CAPACITY; i++) {
        if (handle_is_null(guts->items[i].actor)) slot = &guts->items[i];
    }
    *(slot ? slot : &guts->items[guts->made++ % GUTS_CAPACITY]) = gut;
}

void guts_restore(Guts *guts, Snapshot *snapshot) {
    for (int i = 0; i < GUTS_CAPACITY; i++) {
        if (holder_of(snapshot, &guts->items[i])) guts->items[i].actor = (Handle){0};
    }
    while (archive_flag(&snapshot->archive, false)) {
        ArchiveBlock block = archive_begin(&snapshot->archive);
        restore_gut(guts, snapshot);
        archive_end(&snapshot->archive, block);
    }
}
