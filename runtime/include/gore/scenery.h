/// The sun, the lights and the origin.
#ifndef GORE_SCENERY_H
#define GORE_SCENERY_H

#include <gore/ids.h>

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
} GoreLightDef;

GORE_DEFAULTS(GoreLightDef, gore_light_def);
/// Replaces the scene's point lights, those that scripts added too, with an array of up to 256.
/// Call it each frame for lights that move. Muzzle flashes and fireballs are not among them.
GORE_API GoreResult gore_world_set_lights(GoreWorld *world, const GoreLightDef *lights,
                                          uint32_t light_count);

/// Makes the point `origin` the origin, to keep a large world's action where floats are fine: it is
/// subtracted from every position in the world, and nothing wakes or otherwise changes. An
/// `origin_shift` event follows; the events before that one are in the old coordinates.
///
/// It fails while gore_world_player_has_control is false, since the script of a glory kill or a
/// bullet-cam holds positions; and if anything would end up more than 100 km out. A host function
/// cannot call it.
GORE_API GoreResult gore_world_shift_origin(GoreWorld *world, GoreVec3 origin);

#endif
