// The bones and organs inside a body, fitted to its anatomy. All in body space.
#pragma once

#include "anatomy/anatomy.h"

enum { INNER_MAX_COUNT = 64 };

typedef enum InnerKind { INNER_BONE, INNER_ORGAN } InnerKind;

/// One bone or organ, or one group that acts as one, such as the ribs.
typedef struct Inner {
    const char *name;  ///< "heart", "left_lung", "skull", "left_femur" and so on; unique.
    const char *group; ///< The name without its side: "heart", "lung", "skull", "femur".
    InnerKind kind;
    int part;
    int bone; ///< The skeleton's bone that carries its hulls.
    /// Its triangles in `Innards.mesh`: one or more closed shells, skinned like the body.
    GoreMeshRange range;
    Hull *hulls; ///< Its hit volume; none for something too open to stop a bullet reliably.
    int hull_count;
    Vec3 center;
    float volume, mass;
} Inner;

typedef struct Innards {
    Arena arena;
    GoreMesh mesh;
    Inner *items;
    int count;
} Innards;

/// Adds an organ, or moves, resizes or removes the fitted one of that name.
typedef struct OrganOverride {
    const char *name;
    const char *part; ///< The part that holds it; null keeps the fitted one's.
    /// The stock organ whose shape it takes; null for its own name's, or a lump.
    const char *shape;
    Vec3 offset; ///< From the part's centre; NaN keeps the fitted place.
    Vec3 size;   ///< Full extents; NaN keeps the fitted size, or picks one to suit the part.
    Vec3 color;  ///< Linear RGB; NaN for the usual.
    bool remove;
    /// A file whose triangles are its shape: all of them, or those of one `mesh`. Whoever builds
    /// the innards loads it into `model`.
    const char *model_path, *mesh;
    const Model *model;
    /// A substance's comes after the body's own, and changes whatever answers to `name` within
    /// `parts`, which may be nothing. "bones" is every bone, and "other" any organ not yet changed.
    bool of_substance;
    int region;
    uint64_t parts;
} OrganOverride;

OrganOverride organ_override_default(void);

/// `anatomy` must outlive the result; `organs` need not. Null on failure.
Innards *innards_build(const GoreAllocator *allocator, const Anatomy *anatomy,
                       const OrganOverride *organs, int organ_count, Error *error);
void innards_destroy(Innards *innards);

/// The index of the bone or organ called `name`, or -1.
int innards_find(const Innards *innards, const char *name);
