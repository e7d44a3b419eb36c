// Each brick is saved with its place in body space, so that it fits any grid that reads it.
#include "world/saving/saved_wounds.h"

#include "body/wounds/wounds.h"

typedef enum VolumeForm { VOLUME_UNSAVED, VOLUME_NONE, VOLUME_OWN, VOLUME_SHARED } VolumeForm;

static void brick_fields(Archive *archive, ForeignBrick *brick) {
    const float smallest_cell = 1e-7f; // Metres.
    archive_vector(archive, &brick->origin, ARCHIVE_PLACE);
    archive_float(archive, &brick->cell_size, smallest_cell, ARCHIVE_PLACE);
    archive_bytes(archive, brick->wounds.gaps, sizeof brick->wounds.gaps);
    archive_bytes(archive, brick->wounds.marks, sizeof brick->wounds.marks);
}

static void bricks_fields(Snapshot *snapshot, const SavedRig *rig, Actor *actor) {
    Archive *archive = &snapshot->archive;
    int count = archive->reading ? 0 : actor->volume->brick_count;
    archive_count(archive, &count, UINT16_MAX);
    for (int i = 0; i < count; i++) {
        ForeignBrick brick =
            archive->reading ? (ForeignBrick){0} : wound_volume_export(actor->volume, i);
        brick_fields(archive, &brick);
        if (!archive->reading || archive->damaged) continue;
        snapshot->out_of_memory |=
            !actor_import_wounds(snapshot->sim, &actor->volume, actor_character(actor), brick,
                                 rig->remeshed ? rig->scale : 1);
    }
}

/// The id of an actor that is saved before this one, and has the same volume; or null.
static Handle earlier_holder(const Snapshot *snapshot, const Actor *actor) {
    for (const SavedActor *saved = snapshot->actors; saved->actor != actor; saved++) {
        if (saved->actor->volume == actor->volume) return saved->actor->id;
    }
    return (Handle){0};
}

static void share_volume(const Snapshot *snapshot, Handle holder, Actor *actor) {
    for (int i = snapshot->actor_count - 1; i >= 0 && !actor->volume; i--) {
        const SavedActor *saved = &snapshot->actors[i];
        if (handle_equal(saved->saved_id, holder) &&
            actor_character(saved->actor) == actor_character(actor))
            actor->volume = wound_volume_retain(saved->actor->volume);
    }
}

void snapshot_wound_volume(Snapshot *snapshot, const SavedRig *rig, Actor *actor) {
    Archive *archive = &snapshot->archive;
    Handle holder = actor->volume ? earlier_holder(snapshot, actor) : (Handle){0};
    VolumeForm form = archive->reading         ? VOLUME_UNSAVED
                      : !actor->volume         ? VOLUME_NONE
                      : handle_is_null(holder) ? VOLUME_OWN
                                               : VOLUME_SHARED;
    ARCHIVE_ENUM(archive, &form, VOLUME_SHARED);
    if (form == VOLUME_OWN) bricks_fields(snapshot, rig, actor);
    if (form == VOLUME_SHARED) archive_handle(archive, &holder);
    if (!archive->reading) return;
    if (form == VOLUME_SHARED) share_volume(snapshot, holder, actor);
    if (form != VOLUME_NONE && !actor->volume) actor_carve_listed_wounds(snapshot->sim, actor);
}
