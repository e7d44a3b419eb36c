/// The sun, lights, beams, decals and the origin.
#ifndef GORE_SCENERY_H
#define GORE_SCENERY_H

#include <gore/level.h>
#include <gore/particle.h>

/// As GoreEnvironment. The defaults are the afternoon that each scene starts with.
typedef struct GoreEnvironmentDef {
    uint32_t size;
    GoreVec3 sun_direction; ///< Towards the sun.
    GoreVec3 sun_color, sky_color, horizon_color, ground_color;
    float fog_density, exposure;
} GoreEnvironmentDef;

GORE_DEFAULTS(GoreEnvironmentDef, gore_environment_def);
/// Sets the sun, sky and air of the draw list.
GORE_API GoreResult gore_world_set_environment(GoreWorld *world, const GoreEnvironmentDef *def);

/// As GoreLight.
typedef struct GoreLightDef {
    uint32_t size;
    GoreVec3 position, color;
    float range;

    // For gore_light_create
    GoreAnchor from;    ///< What it rides on. It follows flesh onto a piece, and ends with it.
    bool has_position;  ///< Otherwise one that rides is in the middle of `from`.
    float seconds;      ///< How long it lasts, or INFINITY.
    GoreCurve strength; ///< Over its seconds. It multiplies the colour.
    float flicker;      ///< The share of its light that comes and goes, as a flame's does.
} GoreLightDef;

GORE_DEFAULTS(GoreLightDef, gore_light_def);
/// Replaces the scene's point lights, those that scripts added too, with an array of up to 256
/// that stay as they are. It spares flashes, and lights that ride on something or have an end.
GORE_API GoreResult gore_world_set_lights(GoreWorld *world, const GoreLightDef *lights,
                                          uint32_t light_count);

/// A light, a beam or a decal. These are only for show, and their time is game time.
typedef struct GoreEffectId {
    uint32_t index, generation;
} GoreEffectId;

/// A world holds 256 of each kind. The oldest gives way to a new one; but a light that stands still
/// and has no end never does. `effect` may be null.
GORE_API GoreResult gore_light_create(GoreWorld *world, const GoreLightDef *def,
                                      GoreEffectId *effect);

/// A ribbon that faces the camera: a laser, a rope or an arc. It is drawn as sprites.
typedef struct GoreBeamDef {
    uint32_t size;
    GoreAnchor from, to; ///< What each end rides on. It ends when either is gone.
    bool has_position, has_target;
    GoreVec3 position, target; ///< Of its ends, now; by default the middles of the anchors.
    float radius;
    GoreVec3 color, glow; ///< Linear RGB: what it reflects, and what it gives off.
    bool additive;        ///< It hides nothing. True by default.
    const char *texture;  ///< A picture whose width runs along it; null for a soft line.
    float tile;           ///< Metres to each repeat of the picture; 0 stretches it over all.
    float scroll;         ///< Repeats each second, towards the target.
    float jitter;         ///< How far it strays from straight, anew many times a second.
    uint32_t forks;       ///< Thinner branches.
    float seconds;        ///< How long it lasts, or INFINITY.
    GoreCurve strength;   ///< Over its seconds. It multiplies the opacity.
} GoreBeamDef;

GORE_DEFAULTS(GoreBeamDef, gore_beam_def);
GORE_API GoreResult gore_beam_create(GoreWorld *world, const GoreBeamDef *def,
                                     GoreEffectId *effect);
/// Moves its far end.
GORE_API GoreResult gore_beam_aim(GoreWorld *world, GoreEffectId effect, GoreVec3 target);

/// A picture projected onto the level's solid bodies, which carry it. It is drawn as ordinary
/// items, whose material is a `decal`.
typedef struct GoreDecalDef {
    uint32_t size;
    const char *texture;
    GoreVec3 position, normal;
    float radius; ///< Half of its longer side. It reaches half as far in front and behind.
    float angle;  ///< Counter-clockwise. At 0 its top is up; on a floor, towards -Z.
    GoreVec3 color, glow;
    float roughness;
    float seconds;
    GoreCurve strength;
} GoreDecalDef;

GORE_DEFAULTS(GoreDecalDef, gore_decal_def);
GORE_API GoreResult gore_decal_create(GoreWorld *world, const GoreDecalDef *def,
                                      GoreEffectId *effect);

/// Moves a light, or a beam's start. It goes on riding on what it rode on.
GORE_API GoreResult gore_effect_move(GoreWorld *world, GoreEffectId effect, GoreVec3 position);
/// Makes a light, or a beam's start, ride on `anchor` from where it is now.
GORE_API GoreResult gore_effect_attach(GoreWorld *world, GoreEffectId effect, GoreAnchor anchor);
/// Takes it to `share` of its own strength, over `seconds`.
GORE_API GoreResult gore_effect_fade(GoreWorld *world, GoreEffectId effect, float share,
                                     float seconds);
/// It fades out for `seconds` first.
GORE_API GoreResult gore_effect_remove(GoreWorld *world, GoreEffectId effect, float seconds);
/// False once it has run its course, been removed, or lost what it rode on.
GORE_API bool gore_effect_exists(const GoreWorld *world, GoreEffectId effect);

/// Makes the point `origin` the origin, to keep a large world's action where floats are fine: it is
/// subtracted from every position in the world, and nothing wakes or otherwise changes. An
/// `origin_shift` event follows; the events before that one are in the old coordinates.
///
/// It fails while gore_world_player_has_control is false, since the script of a glory kill or a
/// bullet-cam holds positions; and if anything would end up more than 100 km out. A host function
/// cannot call it.
GORE_API GoreResult gore_world_shift_origin(GoreWorld *world, GoreVec3 origin);

#endif
