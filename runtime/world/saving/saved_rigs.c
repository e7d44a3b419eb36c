// The section "rigs": the names in each saved enemy's body. Everything else in a save refers to
// bones, parts, slices and organs by number, and these names carry the numbers over to a model, or
// a release, that counts them differently.
#include "world/saving/sections.h"
#include "world/world.h"

#include <string.h>

/// Two skeletons are alike if their joints' distances from the origin add up to within this share.
static const float skeleton_tolerance = 1e-4f;
static const float least_height = 1e-3f, greatest_height = 1e4f; ///< Metres.

typedef enum NameKind { NAME_BONE, NAME_PART, NAME_SLICE, NAME_INNER } NameKind;

static int count_names(const Character *character, NameKind kind) {
    if (kind == NAME_BONE) return character->anatomy->skeleton.bone_count;
    if (kind == NAME_PART) return character->anatomy->part_count;
    return kind == NAME_SLICE ? character->sliced->slice_count : character->innards->count;
}

static const char *name_at(const Character *character, NameKind kind, int number) {
    if (kind == NAME_BONE) return character->anatomy->skeleton.bones[number].name;
    if (kind == NAME_PART) return character->anatomy->parts[number].name;
    return kind == NAME_SLICE ? character->sliced->slices[number].name
                              : character->innards->items[number].name;
}

/// It tries `likely` first, so that namesakes keep their places.
static int find_name(const Character *character, NameKind kind, const char *name, int likely) {
    int count = count_names(character, kind);
    for (int i = 0; i < count; i++) {
        int number = (likely + i) % count;
        if (strcmp(name_at(character, kind, number), name) == 0) return number;
    }
    return -1;
}

/// Returns whether every name has the number that it had.
static bool names(Snapshot *snapshot, const Character *character, NameKind kind, int most,
                  Renumbering *renumbering) {
    Archive *archive = &snapshot->archive;
    archive_count(archive, &renumbering->count, most);
    if (archive->reading) {
        renumbering->numbers = SNAPSHOT_NEW(snapshot, int, renumbering->count);
        if (!renumbering->numbers) renumbering->count = 0;
    }
    bool same = renumbering->count == count_names(character, kind);
    for (int i = 0; i < renumbering->count; i++) {
        const char *name = archive->reading ? NULL : name_at(character, kind, i);
        archive_string(archive, &name);
        if (!archive->reading) continue;
        renumbering->numbers[i] = find_name(character, kind, name, i);
        same &= renumbering->numbers[i] == i;
    }
    return same;
}

/// Each part's main bone. Where a model's bones have other names, its parts still match them up.
static void main_bones(Snapshot *snapshot, SavedRig *rig) {
    const Part *parts = rig->type->character->anatomy->parts;
    bool restoring = snapshot_is_restoring(snapshot);
    for (int i = 0; i < rig->parts.count; i++) {
        int bone = restoring ? -1 : parts[i].bone;
        archive_int(&snapshot->archive, &bone, -1, rig->bones.count - 1);
        if (restoring && bone >= 0 && rig->bones.numbers[bone] < 0 && rig->parts.numbers[i] >= 0)
            rig->bones.numbers[bone] = parts[rig->parts.numbers[i]].bone;
    }
}

static float sum_joint_distances(const Skeleton *skeleton) {
    float sum = 0;
    for (int bone = 0; bone < skeleton->bone_count; bone++)
        sum += v3_length(m4_column(&skeleton->bones[bone].bind, 3));
    return sum;
}

static void rig_fields(Snapshot *snapshot, SavedRig *rig) {
    Archive *archive = &snapshot->archive;
    const Character *character = rig->type->character;
    const Anatomy *anatomy = character->anatomy;
    float height = anatomy->height, distances = sum_joint_distances(&anatomy->skeleton);
    float saved_distances = distances, size = rig->type->size;
    uint32_t vertex_count = anatomy->mesh.vertex_count;
    rig->health = rig->type->health;
    archive_float(archive, &rig->health, 0, ARCHIVE_LARGE);
    archive_float(archive, &height, least_height, greatest_height);
    archive_float(archive, &size, least_height, greatest_height);
    archive_float(archive, &saved_distances, 0, ARCHIVE_LARGE);
    archive_uint(archive, &vertex_count, UINT32_MAX);
    bool same_bones = names(snapshot, character, NAME_BONE, MODEL_MAX_BONES, &rig->bones);
    names(snapshot, character, NAME_PART, ANATOMY_MAX_PARTS, &rig->parts);
    names(snapshot, character, NAME_SLICE, FLESH_MAX_SLICES, &rig->slices);
    names(snapshot, character, NAME_INNER, INNER_MAX_COUNT, &rig->inners);
    main_bones(snapshot, rig);

    rig->reshaped = !same_bones || fabsf(size - rig->type->size) > skeleton_tolerance ||
                    fabsf(saved_distances - distances) > skeleton_tolerance * distances;
    rig->remeshed = rig->reshaped || vertex_count != anatomy->mesh.vertex_count;
    rig->scale = rig->reshaped ? anatomy->height / height : 1;
    rig->growth = rig->scale * rig->type->size / size;
    if (rig->reshaped) {
        snapshot_lose(snapshot,
                      "the skeleton of \"%s\" has changed, so its poses and cuts were fitted anew",
                      rig->enemy);
    }
}

void section_rigs(Snapshot *snapshot) {
    enum { MOST_RIGS = 1 << 20 };
    Archive *archive = &snapshot->archive;
    snapshot_open(snapshot, "rigs");
    archive_count(archive, &snapshot->rig_count, MOST_RIGS);
    if (archive->reading) snapshot->rigs = SNAPSHOT_NEW(snapshot, SavedRig, snapshot->rig_count);
    if (!snapshot->rigs) snapshot->rig_count = 0;
    for (int i = 0; i < snapshot->rig_count; i++) {
        SavedRig *rig = &snapshot->rigs[i];
        ArchiveBlock block = archive_begin(archive);
        archive_string(archive, &rig->enemy);
        if (archive->reading) rig->type = world_enemy(snapshot->world, rig->enemy);
        if (rig->type) {
            rig_fields(snapshot, rig);
        } else {
            snapshot_lose(snapshot, "every \"%s\" is left out: %s", rig->enemy,
                          world_error(snapshot->world)->message);
        }
        archive_end(archive, block);
    }
    snapshot_close(snapshot);
}

static const SavedRig *rig_of(Snapshot *snapshot, EnemyType *type) {
    for (int i = 0; i < snapshot->rig_count; i++) {
        if (snapshot->rigs[i].type == type) return &snapshot->rigs[i];
    }
    const Character *character = type->character;
    SavedRig *rig = &snapshot->rigs[snapshot->rig_count++];
    *rig = (SavedRig){.type = type,
                      .enemy = type->name,
                      .bones = {.count = count_names(character, NAME_BONE)},
                      .parts = {.count = count_names(character, NAME_PART)},
                      .slices = {.count = count_names(character, NAME_SLICE)},
                      .inners = {.count = count_names(character, NAME_INNER)}};
    return rig;
}

bool snapshot_choose(Snapshot *snapshot, Actor *const *actors, int count) {
    snapshot->actors = SNAPSHOT_NEW(snapshot, SavedActor, count);
    snapshot->rigs = SNAPSHOT_NEW(snapshot, SavedRig, count);
    if (snapshot->is_world)
        snapshot->by_slot = SNAPSHOT_NEW(snapshot, SavedActor *, (int)snapshot->sim->actors.end);
    if (snapshot->out_of_memory) return false;
    for (int i = 0; i < count; i++) {
        Actor *actor = actors[i];
        snapshot->actors[i] = (SavedActor){actor, actor->id, rig_of(snapshot, actor->type)};
        if (snapshot->by_slot) snapshot->by_slot[actor->id.index] = &snapshot->actors[i];
    }
    snapshot->actor_count = count;
    return true;
}

void snapshot_rig(Snapshot *snapshot, const SavedRig **rig) {
    bool restoring = snapshot_is_restoring(snapshot);
    int index = restoring ? -1 : (int)(*rig - snapshot->rigs);
    archive_int(&snapshot->archive, &index, -1, snapshot->rig_count - 1);
    if (restoring) *rig = index >= 0 && snapshot->rigs[index].type ? &snapshot->rigs[index] : NULL;
}

/// `known` gets the members that have a namesake in the save.
static uint64_t renumber_mask(const Renumbering *renumbering, uint64_t saved, uint64_t *known) {
    uint64_t mask = 0;
    for (int i = 0; i < renumbering->count; i++) {
        if (renumbering->numbers[i] < 0) continue;
        *known |= bit(renumbering->numbers[i]);
        if (saved & bit(i)) mask |= bit(renumbering->numbers[i]);
    }
    return mask;
}

void snapshot_slices(Snapshot *snapshot, const SavedRig *rig, SliceMask *slices) {
    archive_bits(&snapshot->archive, slices);
    if (!snapshot_is_restoring(snapshot)) return;
    SliceMask known = 0;
    *slices = renumber_mask(&rig->slices, *slices, &known);
    // A slice that is new goes with the one that it hangs on.
    const SlicedModel *sliced = rig->type->character->sliced;
    for (int i = 0; i < sliced->slice_count; i++) {
        int parent = sliced->slices[i].parent;
        if (!(known & bit(i)) && parent != NO_SLICE && (*slices & bit(parent))) *slices |= bit(i);
    }
}

void snapshot_inners(Snapshot *snapshot, const SavedRig *rig, InnerMask *inners) {
    InnerMask known = 0;
    archive_bits(&snapshot->archive, inners);
    if (snapshot_is_restoring(snapshot)) *inners = renumber_mask(&rig->inners, *inners, &known);
}
