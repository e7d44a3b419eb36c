// The sections that hold the simulation, for the files that write and read them.
#pragma once

#include "body/history.h"
#include "body/props/props.h"
#include "world/saving/snapshot.h"

// saved_rigs.c

/// Lists `count` actors, with their rigs, as those to be saved. False if memory ran out.
bool snapshot_choose(Snapshot *snapshot, Actor *const *actors, int count);
/// Restoring looks each enemy up by its name, which may load its model.
void section_rigs(Snapshot *snapshot);
/// Which rig it is. Reading gives null for one whose enemy is gone.
void snapshot_rig(Snapshot *snapshot, const SavedRig **rig);
/// A set of slices, and a set of bones and organs.
void snapshot_slices(Snapshot *snapshot, const SavedRig *rig, SliceMask *slices);
void snapshot_inners(Snapshot *snapshot, const SavedRig *rig, InnerMask *inners);

// saved_poses.c

/// Writes the matrices of the bones that `flesh` needs: to within about 10 µm, or `exact`.
void pose_save(Snapshot *snapshot, const SavedRig *rig, const Flesh *flesh, const Mat4 *skin,
               bool exact);
/// Fills all of `skin`, fitted to the rig as it is now. Returns the middle of the first link.
Vec3 pose_restore(Snapshot *snapshot, const SavedRig *rig, const Flesh *flesh, Mat4 *skin,
                  bool exact);

// saved_flesh.c

/// What replaying the histories has made, and no actor has taken yet.
typedef struct ReplayedEdits {
    struct ReplayedEdit *edits;
    int count;
} ReplayedEdits;

/// Writes the section of all the actors' histories, and numbers them until `histories_forget`.
void histories_save(Snapshot *snapshot);
void histories_forget(Snapshot *snapshot);
/// Writes which piece of which edit the actor is.
void flesh_save(Snapshot *snapshot, const SavedActor *saved);
ReplayedEdits histories_replay(Snapshot *snapshot);
/// Takes that piece, and its history. Null if the model no longer yields it.
const Flesh *flesh_restore(Snapshot *snapshot, ReplayedEdits replayed, const SavedRig *rig,
                           History **history);
void replayed_edits_free(Snapshot *snapshot, ReplayedEdits replayed);

// saved_motion.c

/// Where a standing actor is, where it is going, and its clips, pose controls and chains.
void snapshot_motion(Snapshot *snapshot, const SavedRig *rig, Actor *actor);

// saved_actors.c

void actors_save(Snapshot *snapshot);
/// Outside a world, each is left as a family of its own, with its origin as it was saved.
void actors_restore(Snapshot *snapshot);

// saved_attachments.c

/// It comes after the actors, and before the constraints on what they have dropped.
void section_attachments(Snapshot *snapshot);

// saved_level.c

/// Where a prop is, and how it moves.
typedef struct SavedBody {
    Rigid pose;
    Vec3 velocity, spin;
    bool asleep;
} SavedBody;

SavedBody saved_body_of(const Snapshot *snapshot, const Prop *prop);
void snapshot_body(Snapshot *snapshot, SavedBody *body);
/// Sets a new loose prop moving, or lists it as a sleeper.
void saved_body_resume(Snapshot *snapshot, const SavedBody *body, const Prop *prop);
void snapshot_add_sleeper(Snapshot *snapshot, Target target);
/// A model is named from the script's folder or the search path, which differ between machines.
const char *portable_path(const Assets *assets, const char *folder, const char *path);
void section_props(Snapshot *snapshot);
/// These come after the actors.
void section_constraints(Snapshot *snapshot);
void section_forces(Snapshot *snapshot);
