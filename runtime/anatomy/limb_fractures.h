// Limbs that are broken in the middle, and jaws that hang. All in body space.
//
// A fracture moves a part's joint to the break: the part's own bones carry its far half, and its
// near half spans the gap from the parent to the break. Only drawing needs that near half. It uses
// a jointed copy of the mesh, with two matrices for each bone: the bone's own, and then, after all
// of those, one for what it moves on the near side of the break.
#pragma once

#include "anatomy/flesh.h"

/// The bit of `Flesh.fractures` for the jaw. The lower bits stand for parts.
enum { FRACTURE_JAW = 63 };

/// Radians that a broken limb is bent by at rest, about its fracture frame's Z.
#define FRACTURE_KINK 0.95f

/// Arms, legs, wings and tails can break, but not hands or feet.
bool part_can_fracture(const Part *part);
/// Where it breaks. X runs along the limb, and the kink turns X towards Y.
Rigid fracture_frame(const Part *part);
/// The turn about part `index`'s break, in the world, from its far half's pose to its near half's.
Quat fracture_near_turn(const Anatomy *anatomy, int index, const Mat4 *skin);

/// Shares each weight of a vertex between its bone's two matrices.
void vertex_weigh_for_fractures(const Anatomy *anatomy, GoreVertex *vertex);
/// The matrices for a jointed mesh, in `arena`; null if memory ran out.
Mat4 *flesh_jointed_skin(const Flesh *flesh, const Mat4 *skin, Arena *arena);

/// The one piece is `flesh` with the parts of `slices` broken, or its jaw if that is among them.
/// There is none if they are broken already, or cannot break.
bool flesh_fracture(const Flesh *flesh, SliceMask slices, Arena *scratch, Separation *separation,
                    Error *error);

/// The slices that a hanging jaw has parted from: from the jaw itself, or from the rest.
SliceMask flesh_parted_slices(const Flesh *flesh, bool from_jaw);

/// A batch as it is to be drawn.
typedef struct PosedBatch {
    const GoreMesh *mesh;
    const Mat4 *bones;
    int bone_count;
} PosedBatch;

/// `jaw_turn` is a hanging jaw's, about its hinge. `bones` is null if memory ran out.
PosedBatch flesh_pose_batch(const Flesh *flesh, const FleshBatch *batch, const Mat4 *skin,
                            Quat jaw_turn, Arena *arena);
