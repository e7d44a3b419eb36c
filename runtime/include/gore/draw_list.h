/// One frame, for a renderer that skins and shades gore itself; gore/batch.h has a simpler form.
///
/// Items and lights are listed by pointer, so that they can gain fields in later releases. A
/// host that builds a list of its own for gore/gl.h must therefore be rebuilt with each release.
#ifndef GORE_DRAW_LIST_H
#define GORE_DRAW_LIST_H

#include <gore/ids.h>
#include <gore/mesh.h>
#include <gore/substance.h>

enum { GORE_MAX_WOUNDS = 16, GORE_MAX_STAINS = 16 };

typedef enum GoreWoundKind {
    GORE_WOUND_HOLE,   ///< A bullet hole, about 0.015 m in radius.
    GORE_WOUND_GASH,   ///< A long, open slit.
    GORE_WOUND_CAVITY, ///< Flesh that is gone, which bares the bones and organs that lay in it.
    GORE_WOUND_BRUISE, ///< It splits the skin, and crushes flesh that is bruised already.
    GORE_WOUND_BURN,   ///< A shallow crater with a scorched rim, which does not bleed.
} GoreWoundKind;

/// An ellipsoid in the mesh's bind pose and units, usually centred on the skin. Its Z axis is the
/// skin's outward normal, and its X axis runs along a gash. Blood spreads beyond it.
typedef struct GoreWound {
    GoreVec3 center;
    GoreQuat rotation;
    GoreVec3 radii;
    GoreWoundKind kind;
} GoreWound;

enum {
    GORE_BRICK_SIDE = 4,
    GORE_BRICK_CELLS = 64,
    GORE_DEPTH_STEPS = 8, ///< Of a depth, in one `cell_size`.
    GORE_GAP_STEPS = 48,  ///< The same for a gap.
    GORE_TORN_MARK = 4,   ///< The least mark round a torn edge. A clean cut has none.
    GORE_MAX_STUMPS = 8,
};

/// The unhurt body. This layout is fixed.
typedef struct GoreFleshBrick {
    uint8_t place[3];
    int8_t grain[3];                 ///< The way that its muscle runs; of length 127.
    int8_t depths[GORE_BRICK_CELLS]; ///< Beneath the skin; negative outside.
} GoreFleshBrick;

/// The harm in one brick. This layout is fixed.
typedef struct GoreWoundBrick {
    uint16_t flesh_brick;
    int8_t gaps[GORE_BRICK_CELLS];  ///< To the nearest lost flesh; negative in it. 127 is far.
    int8_t marks[GORE_BRICK_CELLS]; ///< Up to 127 for a bruise, and down to -127 for a burn.
} GoreWoundBrick;

/// A disc at which a piece ends: the flesh before it belongs to another. This layout is fixed.
typedef struct GoreVolumeStump {
    GoreVec3 center, normal;
    float radius;
} GoreVolumeStump;

/// All that a body has suffered, as data: a sparse grid of cells in its bind pose and units.
///
/// Cells come in cubic bricks, with X running fastest, then Y. The middle of cell (x, y, z) of a
/// brick is at `origin + (GORE_BRICK_SIDE * place + (x, y, z) + 0.5) * cell_size`. Values are meant
/// to be interpolated between cells. There is flesh where both the depth and the gap are positive.
///
/// The pieces of a body may share all but their stumps. This struct may gain fields.
typedef struct GoreWoundVolume {
    uint64_t key; ///< Equal keys mean equal bricks: cache textures by it.
    GoreVec3 origin;
    float cell_size;
    const GoreFleshBrick *flesh_bricks;
    const GoreWoundBrick *wound_bricks;
    const GoreVolumeStump *stumps;
    uint32_t flesh_brick_count, wound_brick_count;
    uint32_t stump_count; ///< Any beyond GORE_MAX_STUMPS are not drawn.
    /// Linear RGB of the skin that shows where clothes are torn; 0 if the body has none.
    float skin_color[3];
} GoreWoundVolume;

/// Blood that has landed on the skin, and the trail that has run from it. Like a wound, it is in
/// the mesh's bind pose and units.
typedef struct GoreStain {
    GoreVec3 start, end;
    GoreVec3 normal; ///< The skin's, at `start`.
    float radius;    ///< Of the splash at `start`.
    float wetness;   ///< From 1 when fresh to 0 when dry.
} GoreStain;

/// Some ranges of one mesh, placed in the world.
typedef struct GoreDrawItem {
    const GoreMesh *mesh;
    const GoreMeshRange *ranges;
    uint32_t range_count;
    /// Matrices from the bind pose to world space, indexed by GoreVertex.bones. With a
    /// `bone_count` of 1, the item is rigid: `bones[0]` moves every vertex, whatever its weights.
    const GoreMat4 *bones;
    uint32_t bone_count;
    GoreVec3 center; ///< With `radius`, a world-space sphere around the item.
    float radius;
    float tint[3]; ///< Linear RGB that multiplies the materials' colours.

    /// Bit `i` is set if slice `i` is not part of this item; see GoreVertex.blood_masks.
    uint64_t missing_slices;
    /// Linear RGB of a thick layer; human blood is about {0.2, 0.004, 0.004}.
    float blood_color[3];
    /// From 0 to 1, the item blisters, sags and dissolves, skin before bone. At 1 it is gone.
    float melt;
    float melt_floor; ///< The world-space height that it sags towards.
    /// Its latest wounds, each as a hole, a gash or a cavity. `wound_volume` has them all.
    const GoreWound *wounds;
    uint32_t wound_count; ///< Any beyond GORE_MAX_WOUNDS are not drawn.
    float glow[3];        ///< Linear RGB of a light along its rim, which marks it out; 0 for none.
    const GoreStain *stains;
    uint32_t stain_count; ///< Any beyond GORE_MAX_STAINS are not drawn.
    float stain_color[3]; ///< As `blood_color`; the blood may be another's.
    bool shadowless;      ///< It casts no shadow, as it belongs to a body that is not drawn.
    GoreActorId actor;    ///< Whose body it is, if anyone's.
    const GoreCoat *coats;
    const uint16_t *bone_coats; ///< With any coats: for each bone, bit `i` if it has coat `i`.
    uint32_t coat_count;        ///< Any beyond GORE_MAX_COATS are not drawn.
    /// Unless it is 0, these are bones or organs that show only where they have a GORE_COAT_XRAY.
    /// To clear the skin, they are drawn this many metres nearer to the eye.
    float xray_depth;
    /// Null if it is unhurt. Gore's renderer draws it in place of
    /// `wounds`. It does not carve bones and organs: they have it if only its wounds show them.
    const GoreWoundVolume *wound_volume;
    const GoreSubstance *substance; ///< What its tissue and wounds are made of; null for flesh.
} GoreDrawItem;

/// How much of a wound a brick shows. Each includes those before it.
typedef enum GoreBrickHarm {
    GORE_BRICK_UNHARMED,
    GORE_BRICK_MARKED,
    GORE_BRICK_CARVED, ///< Skin or flesh may be missing.
} GoreBrickHarm;

/// The box round a body's wounds as two dense RGBA8 3D textures, with an unharmed border. This
/// struct may gain fields.
typedef struct GoreWoundImage {
    GoreVec3 origin; ///< Its lowest corner.
    float cell_size;
    int size[3]; ///< In bricks.
    /// For each cell: 128 + its gap, 128 + its depth, 128 + its mark, and the blood on it.
    const uint8_t *cells;
    /// For each brick: 128 + its grain, and a GoreBrickHarm.
    const uint8_t *bricks;
} GoreWoundImage;

/// Unpacks an item's `wound_volume`; or, far more slowly, makes one from its mesh and `wounds`. The
/// result is one block from `allocator`, or with null from malloc, which the caller frees. Null if
/// the item is unhurt or memory ran out.
GORE_API GoreWoundImage *gore_draw_item_wound_image(const GoreDrawItem *item,
                                                    const GoreAllocator *allocator);

/// A point light. It casts no shadow.
typedef struct GoreLight {
    GoreVec3 position;
    float color[3]; ///< Linear RGB, as bright as a sun of that colour at 1 m.
    float range;    ///< The distance at which it has faded to nothing.
} GoreLight;

/// A glowing line that faces the camera, such as a tracer.
typedef struct GoreStreak {
    GoreVec3 tail, head;
    float width;
    float color[3]; ///< Linear RGB, added to the picture.
} GoreStreak;

/// Sun, sky and air. Colours are linear RGB.
typedef struct GoreEnvironment {
    GoreVec3 sun_direction; ///< Towards the sun.
    float sun_color[3];
    float sky_color[3];     ///< Overhead.
    float horizon_color[3]; ///< Also the colour of the fog.
    float ground_color[3];  ///< Light that bounces up from below.
    float fog_density;      ///< Per metre.
    float exposure;         ///< Multiplies the picture before tone mapping.
} GoreEnvironment;

/// This layout is fixed.
typedef struct GoreCamera {
    GoreVec3 position;
    GoreVec3 forward, up; ///< Unit vectors.
    float field_of_view;  ///< Vertical.
} GoreCamera;

typedef struct GoreDrawList {
    const GoreEnvironment *environment;
    const GoreDrawItem *const *items;
    const GoreLight *const *lights;
    const GoreStreak *const *streaks;
    uint32_t item_count, light_count, streak_count;
    /// Each of these is null when there is nothing of its kind to draw.
    const struct GoreParticleList *particles; ///< See gore/particle.h.
    const struct GoreBloodList *blood;        ///< See gore/blood.h.
    const struct GoreCinematic *cinematic;    ///< See gore/bulletcam.h.
    /// The sRGB pictures that effects may come to show, for a renderer to upload beforehand.
    const GoreTexture *const *textures;
    uint32_t texture_count;
} GoreDrawList;

#endif
