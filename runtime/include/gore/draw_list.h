/// One frame, for a renderer that skins and shades gore itself; gore/batch.h has a simpler form.
///
/// Items and lights are listed by pointer, so that they can gain fields in later releases. A
/// host that builds a list of its own for gore/gl.h must therefore be rebuilt with each release.
#ifndef GORE_DRAW_LIST_H
#define GORE_DRAW_LIST_H

#include <gore/coat.h>
#include <gore/ids.h>
#include <gore/mesh.h>

enum { GORE_MAX_WOUNDS = 16, GORE_MAX_STAINS = 16 };

typedef enum GoreWoundKind {
    GORE_WOUND_HOLE,   ///< A bullet hole, about 0.015 m in radius.
    GORE_WOUND_GASH,   ///< A long, open slit.
    GORE_WOUND_CAVITY, ///< Flesh that is gone, which bares the bones and organs that lay in it.
} GoreWoundKind;

/// An ellipsoid in the mesh's bind pose and units, usually centred on the skin. Its Z axis is the
/// skin's outward normal, and its X axis runs along a gash. Blood spreads beyond it.
typedef struct GoreWound {
    GoreVec3 center;
    GoreQuat rotation;
    GoreVec3 radii;
    GoreWoundKind kind;
} GoreWound;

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
} GoreDrawItem;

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
