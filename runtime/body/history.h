// How each piece of flesh was made: the severs and cuts that lead to it from the whole body. A save
// keeps this in place of the piece's mesh, and restoring replays it. The pieces of one edit share
// its entry, so a family's history is a tree.
#pragma once

#include "anatomy/flesh.h"

typedef enum FleshEditKind {
    EDIT_SEVER,
    EDIT_SHATTER,
    EDIT_REMOVE_ORGANS,
    EDIT_CUT,
    EDIT_FRACTURE,
    EDIT_DISJOINT
} FleshEditKind;

/// One of the operations of anatomy/flesh.h, with its arguments.
typedef struct FleshEdit {
    FleshEditKind kind;
    uint64_t mask; ///< Of slices, or of organs.
    CutDef cut;
    bool is_clean;  ///< A sever that leaves no tatters.
    bool is_ragged; ///< A cut that leaves some.
} FleshEdit;

/// What tells a piece from the others that one edit made, even in another version of the model.
typedef struct PieceKey {
    SliceMask slices;
    InnerMask inners;
    Vec3 center; ///< Of mass, in body space.
} PieceKey;

/// Null stands for a whole body.
typedef struct History {
    int references;
    int saved_number;        ///< Scratch for a save that is under way; otherwise 0.
    struct History *earlier; ///< What made the piece that was edited,
    PieceKey source;         ///< and which of its pieces that is.
    FleshEdit edit;
    Mat4 skin[]; ///< A cut's.
} History;

bool flesh_edit(const Flesh *flesh, const FleshEdit *edit, Arena *scratch, Separation *separation,
                Error *error);
PieceKey piece_key(const Flesh *flesh);

/// The history of the pieces that `edit` makes of `source`, whose own is `earlier`. It copies a
/// cut's `bone_count` matrices. Null if memory ran out.
History *history_extend(const GoreAllocator *allocator, History *earlier, const Flesh *source,
                        const FleshEdit *edit, int bone_count);
History *history_retain(History *history);
void history_release(const GoreAllocator *allocator, History *history);
