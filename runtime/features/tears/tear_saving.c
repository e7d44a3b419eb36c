// The section "tear": the pieces that dangle, how broken limbs are swinging, and then how strands
// and organs lie. Fractures themselves are among the flesh's edits.
#include "anatomy/limb_fractures.h"
#include "body/posing/pose_controls.h"
#include "body/posing/pose_controls_state.h"
#include "features/tears/tears.h"
#include "world/saving/snapshot.h"

static const float longest_saved_dangle = 60; ///< Seconds.

/// Null if its piece is not in the snapshot.
static const SavedActor *dangle_fields(Snapshot *snapshot, Dangle *dangle) {
    Archive *archive = &snapshot->archive;
    ArchiveBlock block = archive_begin(archive);
    const SavedActor *piece = snapshot_actor(snapshot, &dangle->piece);
    archive_float(archive, &dangle->seconds_left, -1, longest_saved_dangle);
    archive_vector(archive, &dangle->seam, ARCHIVE_PLACE);
    archive_end(archive, block);
    return piece;
}

static void flops_fields(Snapshot *snapshot, const SavedRig *rig, Flops *flops) {
    Archive *archive = &snapshot->archive;
    int count = flops->count, kept = 0;
    archive_count(archive, &count, MOST_FLOPS);
    for (int i = 0; i < count; i++) {
        Flop flop = archive->reading ? (Flop){.direction = v3(0, -1, 0)} : flops->items[i];
        if (archive_flag(archive, flop.fracture == FRACTURE_JAW)) {
            flop.fracture = FRACTURE_JAW;
        } else {
            snapshot_number(snapshot, &rig->parts, &flop.fracture);
        }
        archive_direction(archive, &flop.direction);
        archive_vector(archive, &flop.swing, ARCHIVE_SPEED);
        archive_vector(archive, &flop.pivot, ARCHIVE_PLACE);
        archive_vector(archive, &flop.pivot_velocity, ARCHIVE_SPEED);
        flop.previous_direction = flop.direction;
        if (archive->reading && flop.fracture >= 0) flops->items[kept++] = flop;
    }
    if (archive->reading) flops->count = kept;
}

static void path_fields(Archive *archive, StrandPath *path) {
    for (int i = 0; i < STRAND_JOINTS; i++)
        archive_vector(archive, &path->joints[i], ARCHIVE_PLACE);
}

/// Null if its actor is not in the snapshot.
static const SavedActor *quiver_fields(Snapshot *snapshot, Quiver *quiver) {
    Archive *archive = &snapshot->archive;
    ArchiveBlock block = archive_begin(archive);
    const SavedActor *saved = snapshot_actor(snapshot, &quiver->actor);
    archive_int(archive, &quiver->still_steps, 0, INT16_MAX);
    archive_count(archive, &quiver->strands.count, MOST_STRANDS);
    for (int i = 0; i < quiver->strands.count; i++) {
        Strand *strand = &quiver->strands.items[i];
        archive_bits(archive, &strand->key);
        path_fields(archive, &strand->now);
        path_fields(archive, &strand->before);
    }
    Wobble *wobble = &quiver->wobble;
    if (archive_flag(archive, wobble->started)) {
        wobble->started = true;
        archive_vector(archive, &wobble->velocity, ARCHIVE_SPEED);
        for (int axis = 0; axis < 3; axis++) {
            archive_vector(archive, &wobble->strain[axis], 1);
            archive_vector(archive, &wobble->previous_strain[axis], 1);
            archive_vector(archive, &wobble->rate[axis], ARCHIVE_SPEED);
        }
    }
    archive_end(archive, block);
    return saved;
}

static void save_quivers(Snapshot *snapshot, Tears *tears) {
    for (int i = 0; i < snapshot->actor_count; i++) {
        Quiver *quiver = tears_quiver(tears, snapshot->actors[i].actor->id);
        if (quiver && archive_flag(&snapshot->archive, true)) quiver_fields(snapshot, quiver);
    }
}

static void restore_quivers(Snapshot *snapshot, Tears *tears) {
    while (archive_flag(&snapshot->archive, false)) {
        Quiver quiver = {0};
        if (!quiver_fields(snapshot, &quiver)) continue;
        Quiver *slot = tears_quiver(tears, quiver.actor);
        if (!slot) slot = tears_quiver(tears, (Handle){0});
        if (slot) *slot = quiver;
    }
}

void tears_save(GoreWorld *world, void *state, Snapshot *snapshot) {
    (void)world;
    Archive *archive = &snapshot->archive;
    Dangles *dangles = &((Tears *)state)->dangles;
    // Each entry has two flags before it: that there is one, and whether it is a dangle.
    for (const SavedActor *saved = snapshot->actors;
         saved < snapshot->actors + snapshot->actor_count; saved++) {
        Actor *actor = saved->actor;
        for (int i = 0; i < dangles->count; i++) {
            if (!handle_equal(dangles->items[i].piece, actor->id)) continue;
            archive_flag(archive, true);
            archive_flag(archive, true);
            dangle_fields(snapshot, &dangles->items[i]);
        }
        if (!actor->posing || actor->posing->flops.count == 0) continue;
        archive_flag(archive, true);
        archive_flag(archive, false);
        ArchiveBlock block = archive_begin(archive);
        snapshot_actor(snapshot, &actor->id);
        flops_fields(snapshot, saved->rig, &actor->posing->flops);
        archive_end(archive, block);
    }
    archive_flag(archive, false);
    save_quivers(snapshot, state);
}

static void restore_flops(Snapshot *snapshot) {
    ArchiveBlock block = archive_begin(&snapshot->archive);
    Handle id = {0};
    Error ignored;
    const SavedActor *saved = snapshot_actor(snapshot, &id);
    if (saved && pose_controls_reserve(snapshot->sim, saved->actor, &ignored)) {
        flops_fields(snapshot, saved->rig, &saved->actor->posing->flops);
        saved->actor->skin_is_current &= saved->actor->limp;
    }
    archive_end(&snapshot->archive, block);
}

void tears_restore(GoreWorld *world, void *state, Snapshot *snapshot) {
    (void)world;
    Dangles *dangles = &((Tears *)state)->dangles;
    for (int i = 0; dangles->count > 0 && i < snapshot->actor_count; i++)
        dangles_set(dangles, (Dangle){.piece = snapshot->actors[i].actor->id});
    while (archive_flag(&snapshot->archive, false)) {
        if (!archive_flag(&snapshot->archive, false)) {
            restore_flops(snapshot);
            continue;
        }
        Dangle dangle = {0};
        const SavedActor *piece = dangle_fields(snapshot, &dangle);
        if (!piece) continue;
        dangle.seam = v3_scale(dangle.seam, piece->rig->scale);
        dangles_set(dangles, dangle);
    }
    restore_quivers(snapshot, state);
    ((Tears *)state)->newest_ranked = 0;
}
