/// What bodies are made of, and the coats that spread over them at run time, such as char and
/// frost. Scripts declare substances with `gore.substance`, and hosts with gore_substance_define.
#ifndef GORE_SUBSTANCE_H
#define GORE_SUBSTANCE_H

#include <gore/ids.h>
#include <gore/mesh.h>

enum { GORE_MAX_SUBSTANCE_LAYERS = 4 };

/// How a layer is drawn. A plain shader can ignore this, and use the layer's colour.
typedef enum GorePattern {
    GORE_PATTERN_PLAIN,
    GORE_PATTERN_FAT,
    GORE_PATTERN_MUSCLE,
    GORE_PATTERN_ORGAN, ///< Veined. On an organ, its colour multiplies the organ's own.
    GORE_PATTERN_BONE,
    GORE_PATTERN_SPONGE,    ///< With pores of the accent colour.
    GORE_PATTERN_PLATING,   ///< Panels, with seams of the accent colour.
    GORE_PATTERN_MACHINERY, ///< Struts and gears, cables of the accent colour, and lamps that glow.
    GORE_PATTERN_ROCK,      ///< With veins of the accent colour, which glow.
    GORE_PATTERN_GEL,       ///< It glows, and has bubbles of the accent colour.
    GORE_PATTERN_HOLLOW,    ///< Not drawn, so that the inside of the skin shows, in this colour.
} GorePattern;

/// Colours are linear RGB, and lengths are in the mesh's units. This layout is fixed.
typedef struct GoreSubstanceLayer {
    GorePattern pattern;
    float thickness; ///< The last layer fills the rest. In a thin limb, the others are thinner.
    float size;      ///< Of the pattern's features, or of one repeat of the texture.
    float color[3], accent[3], glow[3];
    float roughness, metallic;
    float blood;                ///< From 0 to 1: how much it takes on the item's `blood_color`.
    const GoreTexture *texture; ///< sRGB, or null. It multiplies the colour.
} GoreSubstanceLayer;

/// This struct may gain fields.
typedef struct GoreSubstance {
    const char *name;
    /// From the skin inward. They show on GORE_SURFACE_FLESH and in wounds.
    GoreSubstanceLayer layers[GORE_MAX_SUBSTANCE_LAYERS];
    uint32_t layer_count;
    GoreSubstanceLayer bone, organ; ///< For GORE_SURFACE_BONE and _MARROW; and for _ORGAN.
    /// It is skin, fat and muscle with the usual innards, as those surfaces are by themselves.
    bool is_flesh;
    bool bleeds;
    bool bare; ///< Nothing is drawn of it but its bones and organs.
    /// Null, or the material that has taken the place of the model's own and shows the first layer.
    const GoreMaterial *skin;
} GoreSubstance;

// Coats

enum { GORE_MAX_COATS = 12 };

/// Each kind says what its colour is.
typedef enum GoreCoatKind {
    GORE_COAT_TINT,     ///< Multiplies the skin.
    GORE_COAT_GLOW,     ///< Is given off.
    GORE_COAT_CHAR,     ///< Of the embers in its cracks. Charred wounds do not bleed.
    GORE_COAT_FROST,    ///< Of the ice. Frozen flesh is ice throughout, and spills nothing.
    GORE_COAT_WET,      ///< Multiplies the skin, which also shines.
    GORE_COAT_DISSOLVE, ///< Is given off along the edge of what is left.
    GORE_COAT_XRAY,     ///< Is given off by the bones, and by the rim of a darkened body.
} GoreCoatKind;

typedef struct GoreCoatDef {
    uint32_t size;
    int kind;     ///< A GoreCoatKind.
    float amount; ///< From 0, which takes it off, to 1.
    bool has_color, has_point, has_radius;
    bool organs; ///< An X-ray shows these as well as bones.
    /// Linear RGB. Without `has_color`, what suits the kind; and embers then die down.
    GoreVec3 color;
    const char *part; ///< Every part that answers to this name; or null for the whole actor.
    GoreVec3 point;   ///< In the world. It spreads from here, and without this it fades in evenly.
    float radius;     ///< How far it spreads. Without `has_radius`, everywhere.
    float seconds;    ///< That it takes.
} GoreCoatDef;

GORE_DEFAULTS(GoreCoatDef, gore_coat_def);
/// Paints over the actor's earlier coats of the same kind. Pieces take their coats with them. Past
/// GORE_MAX_COATS that still show, the smallest gives way.
GORE_API GoreResult gore_actor_coat(GoreWorld *world, GoreActorId actor, const GoreCoatDef *def);

/// Somewhere on an actor. With neither a part nor a point, all of it.
typedef struct GoreSpotDef {
    uint32_t size;
    const char *part;
    bool has_point;
    GoreVec3 point; ///< In the world; it stands for the nearest flesh.
} GoreSpotDef;

GORE_DEFAULTS(GoreSpotDef, gore_spot_def);
/// How much of a GoreCoatKind is there now, from 0 to 1. For a whole actor, the mean by mass.
GORE_API GoreResult gore_actor_coated(GoreWorld *world, GoreActorId actor, int kind,
                                      const GoreSpotDef *spot, float *amount);

/// A coat of a draw item, in its mesh's bind pose and units. In the list's order, each moves the
/// amount and colour of its kind towards its own, by the product of:
///
/// - `opacity`;
/// - the summed weights of the vertex's bones that have it, in GoreDrawItem.bone_coats;
/// - `clamp((radius - distance from center) / edge, 0, 1)`.
///
/// This layout is fixed.
typedef struct GoreCoat {
    GoreCoatKind kind;
    float amount, opacity;
    float color[3];
    GoreVec3 center;
    float radius, edge;
} GoreCoat;

/// What an actor is made of there; for a whole actor, at its heaviest part. It is valid until the
/// scripts are next loaded.
GORE_API GoreResult gore_actor_substance(GoreWorld *world, GoreActorId actor,
                                         const GoreSpotDef *spot, const GoreSubstance **substance);

#endif
