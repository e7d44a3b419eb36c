// The gore model, and the pieces of flesh that severing and cutting make from it.
//
// This is geometry alone, in body space. Each piece is posed by its own copy of the skeleton, in
// which the bones of absent parts ride rigidly on the nearest part that is there. So vertices keep
// their weights, nothing moves as a piece comes off, and skin cannot stretch between pieces.
#pragma once

#include "anatomy/inner.h"

enum { FLESH_MAX_SLICES = 64, NO_SLICE = -1, NO_INNER = -1 };

/// No model has this slice, so it is always missing. Blood masks name it near a free cut.
enum { FLESH_CUT_SLICE = FLESH_MAX_SLICES - 1 };

typedef uint64_t SliceMask; ///< Bit i stands for slice i.
typedef uint64_t InnerMask; ///< Bit i stands for `Innards.items[i]`.

/// A capped share of one part. A part that is one slice gives that slice its name.
typedef struct Slice {
    const char *name;
    int part;
    int parent; ///< The earlier slice that it hangs on; NO_SLICE for the first.
    Vec3 center;
    float volume;
    /// A humanoid's neck: it stays on the body when its part comes off, and then counts as flesh of
    /// the part's parent. It is empty where the head is a shell of its own.
    bool is_stump;
} Slice;

/// Ranges of one mesh.
typedef struct FleshBatch {
    const GoreMesh *mesh;
    const GoreMeshRange *ranges;
    int range_count;
    bool inner; ///< Bones and organs, which are hidden until something opens the body.
    const struct SkinTree
        *tree; ///< Over the whole mesh; null for innards, and for what a free cut made.
    const GoreMesh *jointed; ///< Drawn instead while a limb is broken; see limb_fractures.h.
    bool hangs;              ///< It is a broken jaw's.
} FleshBatch;

typedef struct FleshHull {
    const Hull *hull;
    int bone, part, slice;
    int inner; ///< The bone or organ whose hit volume this is; NO_INNER for the flesh itself.
} FleshHull;

/// What a piece holds of one part: one link of its ragdoll.
typedef struct FleshPart {
    int part;
    int parent; ///< An earlier entry, holding the part's parent; -1 for the first.
    float mass;
    Vec3 center; ///< Inside the flesh.
    int center_bone;
    Shape shape; ///< The anatomy's capsule while the part is about whole; else fitted to the rest.
    Rigid frame;
    Vec3 pivot;        ///< Of its joint,
    bool is_fractured; ///< which a fracture moves to the break.
} FleshPart;

/// An open cut on a piece: where it bleeds.
typedef struct Stump {
    Vec3 center, normal; ///< The normal points out of the flesh.
    float radius;
    int bone, part;
    bool fresh; ///< The operation that made this piece opened it.
    /// Where two closed shells met, there is no cap to show. A wound is to mark the skin here,
    /// unless the radius is 0.
    Vec3 wound_center;
    float wound_radius;
    const struct Tear *tear; ///< Null on a clean face; see tatters.h.
} Stump;

/// One connected piece: immutable, and sharing geometry with the pieces it was separated from.
typedef struct Flesh {
    SliceMask slices; ///< Those of which it holds anything.
    InnerMask inners;
    const FleshBatch *batches; ///< Skin, exposed caps and innards; no hidden cap of flesh.
    const FleshHull *hulls;
    const FleshPart *parts;
    const Stump *stumps;
    int batch_count, hull_count, part_count, stump_count;
    float mass, volume;
    uint64_t fractures; ///< The parts that were broken when it was last one with them.
    bool jaw_hangs;
} Flesh;

typedef struct Jaw {
    int slice; ///< NO_SLICE if there is none.
    int bone;
    Vec3 hinge;
} Jaw;

typedef struct SlicedModel {
    const Anatomy *anatomy;
    const Innards *innards;
    const Slice *slices;
    int slice_count;
    Jaw jaw;
    const Flesh *whole; ///< Its skin is the anatomy's own mesh. It is never destroyed alone.
    const FleshBatch *sliced_batches; ///< Those of `whole`, but with its skin divided into slices.
} SlicedModel;

/// `anatomy` and `innards` must outlive the result, and the result must outlive all its pieces.
SlicedModel *sliced_model_build(const GoreAllocator *allocator, const Anatomy *anatomy,
                                const Innards *innards, Error *error);
void sliced_model_destroy(SlicedModel *model);
/// The slices of a part, and of all the parts that hang on it.
SliceMask sliced_model_limb(const SlicedModel *model, int part);
/// A slice and all that hang on it.
SliceMask sliced_model_branch(const SlicedModel *model, int slice);

/// A scrap too small to be a piece. It is left out, for the caller to show as particles.
typedef struct Sliver {
    Vec3 center;
    int bone;
    float volume;
} Sliver;

/// What an operation leaves. With no pieces, it found nothing to separate, and nothing has changed.
/// The arrays live in the scratch arena, and the pieces come from its allocator, which must outlive
/// them. The caller destroys each piece, and the original.
typedef struct Separation {
    Flesh **pieces;
    int piece_count;
    Sliver *slivers;
    int sliver_count;
} Separation;

/// Opens every seam between `slices` and the rest; with `shatter`, those among `slices` too.
bool flesh_sever(const Flesh *flesh, SliceMask slices, bool shatter, Arena *scratch,
                 Separation *separation, Error *error);

/// Severs, all at once, each part that has any of `slices`.
bool flesh_disjoint(const Flesh *flesh, SliceMask slices, Arena *scratch, Separation *separation,
                    Error *error);

/// A plane through the posed body, in the space that `skin` poses it in.
typedef struct CutDef {
    const Mat4 *skin;
    Plane plane;
    /// The blade's reach: only cross-sections that come within `reach` of the segment from `hilt`
    /// to `tip` are cut, each right through. INFINITY cuts all that the plane crosses.
    Vec3 hilt, tip;
    float reach;
} CutDef;

bool flesh_cut(const Flesh *flesh, const CutDef *cut, Arena *scratch, Separation *separation,
               Error *error);

/// Takes organs out. The first piece is the body without them, and each other piece is one organ.
bool flesh_remove_organs(const Flesh *flesh, InnerMask organs, Arena *scratch,
                         Separation *separation, Error *error);

/// Narrows a copy of one of the piece's inner batches to what its open caps show, and what wounds
/// have `bared`. The ranges go in `arena`. False if memory ran out.
bool flesh_exposed_innards(const Flesh *flesh, InnerMask bared, Arena *arena, FleshBatch *batch);

/// The part that the first triangle of `range` belongs to; the range is shortened to where that
/// part's triangles end. NO_PART if `mesh` is not one that the piece's slices are in.
int flesh_part_of_range(const Flesh *flesh, const GoreMesh *mesh, GoreMeshRange *range);

/// An upper bound on how many more pieces there are once `slices` are shattered and `organs` are
/// out.
int flesh_most_new_pieces(const Flesh *flesh, SliceMask slices, InnerMask organs);

/// Does nothing to the pieces that a model owns: its `whole`, and the gibs of that.
void flesh_destroy(const Flesh *flesh);
