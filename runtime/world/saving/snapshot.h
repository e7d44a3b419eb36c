// A world, or one actor with its pieces, on its way to bytes or back from them. The bytes are named
// sections: first those of this folder, then one for each system, and the scripts'.
// docs/contributors/formats.md gives the format, and the rules that keep old saves opening.
#pragma once

#include "base/archive.h"
#include "body/actor.h"
#include "world/schema.h"

/// Far beyond any game's length, and near enough that time units fit in 64 bits.
#define SNAPSHOT_MOST_STEPS ((int64_t)1 << 40)
#define SNAPSHOT_MOST_SECONDS 1e11

/// Numbers of bones, parts, slices or organs as they were saved, and as they are now.
typedef struct Renumbering {
    int count;
    int *numbers; ///< -1 for one that is gone. Null when saving.
} Renumbering;

/// An enemy as it was when it was saved.
typedef struct SavedRig {
    EnemyType *type; ///< Null if it is no longer declared.
    const char *enemy;
    float health;  ///< Its full health then.
    float scale;   ///< Its height now over its height then, in body space,
    float growth;  ///< and in the world.
    bool reshaped; ///< Its skeleton has changed.
    bool remeshed; ///< That, or its mesh.
    Renumbering bones, parts, slices, inners;
} SavedRig;

typedef struct SavedActor {
    Actor *actor;
    Handle saved_id;
    const SavedRig *rig;
} SavedActor;

typedef struct Snapshot {
    Archive archive; ///< Of the section that is open.
    GoreWorld *world;
    Simulation *sim;
    bool is_world; ///< Otherwise it is one actor's, and ids differ between saving and restoring.
    const Vec3 *focus; ///< If set, the save must be quick, and may drop what only shows far away.
    Arena arena;
    bool out_of_memory;

    SavedActor *actors; ///< Those that are being saved, or that have been restored.
    int actor_count;
    SavedActor **by_slot; ///< For a world: the same, by the index of their ids.
    SavedRig *rigs;
    int rig_count;

    const char *section;
    size_t section_start;
    ArchiveBlock block;
    Archive sections;       ///< When restoring: all of them.
    ARRAY(Target) sleepers; ///< They are put to sleep once nothing more can wake them.
    bool level_changed;     ///< Then none is, since it might be left in the air.
    Text losses;
} Snapshot;

Snapshot snapshot_for_saving(GoreWorld *world, bool is_world);
/// `bytes` must outlive it.
Snapshot snapshot_for_restoring(GoreWorld *world, bool is_world, const void *bytes, size_t size);
void snapshot_free(Snapshot *snapshot);
/// Zeroed memory that lasts as long as the snapshot. Null, which it remembers, if there is none.
void *snapshot_allocate(Snapshot *snapshot, int count, size_t element_size);
#define SNAPSHOT_NEW(snapshot, Type, count)                                                        \
    ((Type *)snapshot_allocate(snapshot, count, sizeof(Type)))

static inline bool snapshot_is_restoring(const Snapshot *snapshot) {
    return snapshot->archive.reading;
}

/// Sections do not nest. One with nothing in it is not written, and one that is missing reads as
/// empty.
void snapshot_open(Snapshot *snapshot, const char *section);
void snapshot_close(Snapshot *snapshot);
/// Goes on to the next section of `sections`, and gives what it holds. False at the end.
bool snapshot_next_section(Archive *sections, const char **name, Archive *contents);

/// Adds a line to the list of what could not be restored, unless it is there already.
__attribute__((format(printf, 2, 3))) void snapshot_lose(Snapshot *snapshot, const char *format,
                                                         ...);

// These write or read, as those of base/archive.h do.

/// An actor's id. Returns null for one that is not in the snapshot; outside a world, reading then
/// gives the null id.
const SavedActor *snapshot_actor(Snapshot *snapshot, Handle *actor);
/// The number of a bone or a part, or -1. Reading gives -1 for one that is gone.
void snapshot_number(Snapshot *snapshot, const Renumbering *renumbering, int *number);
/// A step's number, counted from the present one.
void snapshot_step(Snapshot *snapshot, int64_t *step);
void snapshot_camera(Snapshot *snapshot, GoreCamera *camera);
/// Each of a definition's fields, by its name. Strings that are read last as long as the snapshot.
void snapshot_fields(Snapshot *snapshot, const Field *fields, void *def);
