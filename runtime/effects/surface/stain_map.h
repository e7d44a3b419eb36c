// Where the level's stains are kept: small square pictures, made only where blood has been.
//
// Each body is seen along its own six axes, and each of those faces is cut into patches. A stain is
// painted into its patches and then forgotten, so memory and drawing follow the area that is
// stained, and not the number of stains. Stains move with their body.
#pragma once

#include "body/props/props.h"
#include "effects/surface/blood_drop.h"

#include <gore/blood.h>

enum {
    PATCH_TEXELS = GORE_BLOOD_SHAPE_SIZE,
    PATCH_MARGIN = GORE_BLOOD_SHAPE_MARGIN,
    PATCH_SPAN = PATCH_TEXELS - 2 * PATCH_MARGIN, ///< Texels from one patch to the next.
    PATCH_NODES = GORE_BLOOD_COLOR_SIZE,
    PATCH_CELLS = PATCH_NODES - 1, ///< Pools flow on cells, which have colours at their corners.
    CELL_TEXELS = PATCH_SPAN / PATCH_CELLS,
    PATCH_BUCKETS = 65536,
};

#define TEXEL_SIZE 0.006f ///< Metres.
#define CELL_SIZE (CELL_TEXELS * TEXEL_SIZE)
#define PATCH_SIZE (PATCH_SPAN * TEXEL_SIZE)
/// A model's faces are also cut by depth, so that a floor and the table above it stain apart.
#define LAYER_DEPTH 0.25f

/// A body of the level that has met blood.
typedef struct StainedBody {
    Handle body, prop; ///< Null for an unused entry.
    Rigid pose;
    GoreMat4 shown_pose;
    Bounds bounds;
    bool layered, loose;
} StainedBody;

/// A point on a body, in the body's space.
typedef struct Spot {
    int owner;
    int face; ///< Twice the axis that it faces along most, plus 1 if it faces down that axis.
    Vec3 point, normal;
} Spot;

typedef struct PatchKey {
    int32_t owner, face, x, y, layer;
} PatchKey;

/// From `low` to `high` inclusive, across and along a face.
typedef struct TexelBox {
    int low[2], high[2];
} TexelBox;

typedef struct ShapeTexel {
    uint8_t outline, thickness, slopes[2];
} ShapeTexel;

typedef struct ColorNode {
    uint8_t color[3], wetness;
} ColorNode;

typedef struct Patch {
    PatchKey key;
    struct Patch *next;    ///< In its bucket.
    struct Puddle *puddle; ///< Null unless liquid lies here; see puddles.h.
    int coverage;          ///< How much has been painted: the sum of its outline bytes.
    ColorNode paint;       ///< That of the blood which is being painted.
    int64_t dryness;       ///< The map's, when this last dried.
    bool shape_changed, colors_changed, wet;
    TexelBox painted, trimmed; ///< What holds blood, and what `vertices` were trimmed to.
    ARRAY(GoreBloodVertex) vertices;
    GoreBloodPatch shown;
    ColorNode colors[PATCH_NODES][PATCH_NODES];
    ShapeTexel shape[PATCH_TEXELS][PATCH_TEXELS];
} Patch;

typedef struct StainMap {
    Simulation *sim;
    ARRAY(StainedBody) bodies; ///< By the index of the body's handle.
    ARRAY(Patch *) patches;    ///< By slot.
    Patch **buckets;
    double dryness; ///< The bytes of wetness that thin blood would have lost by now.
    int most_patches;
    int next_candidate; ///< Where the search for a faint patch goes on from.
} StainMap;

/// Its patches must have lost their puddles.
void stain_map_clear(StainMap *map);
/// Takes up the bodies' poses, and returns whether any that can hold a pool has moved or gone.
bool stain_map_follow_bodies(StainMap *map);
/// Frees the patches of bodies that have gone. They must have lost their puddles.
void stain_map_drop_orphans(StainMap *map);

/// False without memory.
bool stain_map_spot(StainMap *map, const CastHit *hit, Spot *spot);
Patch *stain_map_find(const StainMap *map, PatchKey key);
/// Finds or makes a patch, perhaps out of a faint one that has no puddle. Null if there is no room.
Patch *stain_map_claim(StainMap *map, PatchKey key);

/// The patch that a spot is in, and its texel there, counted from inside the margin.
PatchKey spot_key(const StainMap *map, const Spot *spot, int texel[2]);
int body_layer(const StainedBody *owner, float depth);
/// The depth at which a layer starts.
float layer_start(int layer);

/// The axis that runs across a face (0), along it (1), or into it (2).
static inline int face_axis(int face, int which) {
    return (face / 2 + 1 + which) % 3;
}

static inline int divide_down(int value, int divisor) {
    return value / divisor - (value % divisor < 0);
}

static inline const StainedBody *spot_body(const StainMap *map, const Spot *spot) {
    return &map->bodies.items[spot->owner];
}

/// Turns a direction in the world into the space of the spot's body.
static inline Vec3 spot_direction(const StainMap *map, const Spot *spot, Vec3 direction) {
    return quat_rotate(quat_inverse(spot_body(map, spot)->pose.rotation), direction);
}

static inline bool patch_is_orphan(const StainMap *map, const Patch *patch) {
    return handle_is_null(map->bodies.items[patch->key.owner].prop);
}
