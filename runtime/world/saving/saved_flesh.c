// The section "edits": the actors' histories (see body/history.h), each edit after the one that
// made its source. Restoring replays them, and every edit and actor takes the piece that is most
// like the one that it had. With an unchanged model, that is the very same piece.
#include "world/saving/sections.h"

typedef struct ReplayedEdit {
    const Character *character;
    History *history;
    const Flesh **pieces; ///< Each is null once it has been taken.
    int piece_count;
} ReplayedEdit;

static void piece_fields(Snapshot *snapshot, const SavedRig *rig, int *edit_number, PieceKey *key) {
    archive_int(&snapshot->archive, edit_number, 0, INT32_MAX);
    if (*edit_number == 0) return;
    snapshot_slices(snapshot, rig, &key->slices);
    snapshot_inners(snapshot, rig, &key->inners);
    archive_vector(&snapshot->archive, &key->center, ARCHIVE_PLACE);
}

static void edit_fields(Snapshot *snapshot, const SavedRig *rig, FleshEdit *edit) {
    Archive *archive = &snapshot->archive;
    ARCHIVE_ENUM(archive, &edit->kind, EDIT_DISJOINT);
    if (edit->kind == EDIT_REMOVE_ORGANS) {
        snapshot_inners(snapshot, rig, &edit->mask);
    } else if (edit->kind != EDIT_CUT) {
        snapshot_slices(snapshot, rig, &edit->mask);
    } else {
        archive_direction(archive, &edit->cut.plane.normal);
        archive_float(archive, &edit->cut.plane.offset, -ARCHIVE_PLACE, ARCHIVE_PLACE);
        archive_vector(archive, &edit->cut.hilt, ARCHIVE_PLACE);
        archive_vector(archive, &edit->cut.tip, ARCHIVE_PLACE);
        archive_float(archive, &edit->cut.reach, 0, INFINITY);
    }
}

/// They follow a cut's pose.
static void edge_fields(Archive *archive, FleshEdit *edit) {
    archive_bool(archive, &edit->is_clean);
    archive_bool(archive, &edit->is_ragged);
}

static void save_edit(Snapshot *snapshot, const SavedRig *rig, History *history) {
    int earlier = history->earlier ? history->earlier->saved_number : 0;
    ArchiveBlock block = archive_begin(&snapshot->archive);
    snapshot_rig(snapshot, &rig);
    piece_fields(snapshot, rig, &earlier, &history->source);
    edit_fields(snapshot, rig, &history->edit);
    // A cut's matrices are exact, so that its replay finds every vertex on the same side.
    if (history->edit.kind == EDIT_CUT)
        pose_save(snapshot, rig, rig->type->character->sliced->whole, history->skin, true);
    edge_fields(&snapshot->archive, &history->edit);
    archive_end(&snapshot->archive, block);
}

void histories_save(Snapshot *snapshot) {
    int count = 0;
    snapshot_open(snapshot, "edits");
    for (int i = 0; i < snapshot->actor_count; i++) {
        History *last = snapshot->actors[i].actor->history;
        int length = 0;
        for (const History *at = last; at && !at->saved_number; at = at->earlier) length++;
        History **unsaved = length > 0 ? SNAPSHOT_NEW(snapshot, History *, length) : NULL;
        if (!unsaved) continue;
        for (int j = length - 1; j >= 0; j--, last = last->earlier) unsaved[j] = last;
        for (int j = 0; j < length; j++) {
            archive_flag(&snapshot->archive, true);
            save_edit(snapshot, snapshot->actors[i].rig, unsaved[j]);
            unsaved[j]->saved_number = ++count;
        }
    }
    snapshot_close(snapshot);
}

void histories_forget(Snapshot *snapshot) {
    for (int i = 0; i < snapshot->actor_count; i++) {
        History *at = snapshot->actors[i].actor->history;
        for (; at && at->saved_number; at = at->earlier) at->saved_number = 0;
    }
}

void flesh_save(Snapshot *snapshot, const SavedActor *saved) {
    const Actor *actor = saved->actor;
    int number = actor->history ? actor->history->saved_number : 0;
    PieceKey key = piece_key(actor->flesh);
    piece_fields(snapshot, saved->rig, &number, &key);
}

/// 0 for the same piece, and INFINITY for one that has nothing in common with it. A slice that
/// differs counts as the body's height does between their centres.
static float unlikeness(PieceKey saved, const Flesh *piece, const SavedRig *rig) {
    PieceKey key = piece_key(piece);
    bool related =
        saved.slices || key.slices ? saved.slices & key.slices : saved.inners & key.inners;
    if (!related) return INFINITY;
    return (float)__builtin_popcountll(saved.slices ^ key.slices) +
           v3_distance(v3_scale(saved.center, rig->scale), key.center) /
               rig->type->character->anatomy->height;
}

const Flesh *flesh_restore(Snapshot *snapshot, ReplayedEdits replayed, const SavedRig *rig,
                           History **history) {
    int number = 0;
    PieceKey key = {0};
    piece_fields(snapshot, rig, &number, &key);
    *history = NULL;
    if (number == 0) return rig->type->character->sliced->whole;
    if (number > replayed.count) return NULL;
    ReplayedEdit *edit = &replayed.edits[number - 1];
    if (edit->character != rig->type->character) return NULL;
    const Flesh **best = NULL;
    float least = INFINITY;
    for (int i = 0; i < edit->piece_count; i++) {
        float own = edit->pieces[i] ? unlikeness(key, edit->pieces[i], rig) : INFINITY;
        if (own >= least) continue;
        least = own;
        best = &edit->pieces[i];
    }
    if (!best) return NULL;
    const Flesh *taken = *best;
    *best = NULL;
    *history = history_retain(edit->history);
    return taken;
}

/// Reads a cut's pose, and scales the cut about the body's middle as the body has been scaled.
static void restore_cut(Snapshot *snapshot, const SavedRig *rig, CutDef *cut) {
    Mat4 *skin = snapshot->sim->scratch_skin;
    Vec3 middle = pose_restore(snapshot, rig, rig->type->character->sliced->whole, skin, true);
    cut->skin = skin;
    if (!rig->reshaped) return;
    cut->plane.offset += (1 - rig->growth) * plane_distance(cut->plane, middle);
    cut->hilt = v3_add_scaled(middle, v3_sub(cut->hilt, middle), rig->growth);
    cut->tip = v3_add_scaled(middle, v3_sub(cut->tip, middle), rig->growth);
    cut->reach *= rig->growth;
}

/// An edit that parts nothing any more hands its source on as its one piece.
static ReplayedEdit replay_edit(Snapshot *snapshot, ReplayedEdits earlier) {
    Simulation *sim = snapshot->sim;
    const SavedRig *rig = NULL;
    History *before = NULL;
    snapshot_rig(snapshot, &rig);
    const Flesh *source = rig ? flesh_restore(snapshot, earlier, rig, &before) : NULL;
    if (!source) return (ReplayedEdit){0};
    FleshEdit edit = {0};
    edit_fields(snapshot, rig, &edit);
    if (edit.kind == EDIT_CUT) restore_cut(snapshot, rig, &edit.cut);
    edge_fields(&snapshot->archive, &edit);

    const Character *character = rig->type->character;
    ReplayedEdit result = {character,
                           .history = history_extend(sim->allocator, before, source, &edit,
                                                     character->anatomy->skeleton.bone_count)};
    history_release(sim->allocator, before);
    Separation parted = {0};
    Error error;
    arena_reset(&sim->scratch);
    bool can_apply = edit.kind != EDIT_REMOVE_ORGANS || source->slices;
    if (!result.history ||
        (can_apply && !flesh_edit(source, &edit, &sim->scratch, &parted, &error)))
        snapshot->out_of_memory = true;
    int count = parted.piece_count > 0 ? parted.piece_count : 1;
    result.pieces = result.history ? SNAPSHOT_NEW(snapshot, const Flesh *, count) : NULL;
    for (int i = 0; i < count; i++) {
        const Flesh *piece = parted.piece_count > 0 ? parted.pieces[i] : source;
        if (result.pieces) {
            result.pieces[result.piece_count++] = piece;
        } else {
            flesh_destroy(piece);
        }
    }
    if (parted.piece_count > 0) flesh_destroy(source);
    return result;
}

ReplayedEdits histories_replay(Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    snapshot_open(snapshot, "edits");
    int count = 0;
    for (Archive ahead = *archive; archive_flag(&ahead, false); count++)
        archive_end(&ahead, archive_begin(&ahead));
    ReplayedEdits replayed = {SNAPSHOT_NEW(snapshot, ReplayedEdit, count), 0};
    while (replayed.edits && replayed.count < count && archive_flag(archive, false)) {
        ArchiveBlock block = archive_begin(archive);
        replayed.edits[replayed.count] = replay_edit(snapshot, replayed);
        replayed.count++;
        archive_end(archive, block);
    }
    snapshot_close(snapshot);
    return replayed;
}

void replayed_edits_free(Snapshot *snapshot, ReplayedEdits replayed) {
    for (int i = 0; i < replayed.count; i++) {
        const ReplayedEdit *edit = &replayed.edits[i];
        for (int j = 0; j < edit->piece_count; j++) flesh_destroy(edit->pieces[j]);
        history_release(snapshot->sim->allocator, edit->history);
    }
}
