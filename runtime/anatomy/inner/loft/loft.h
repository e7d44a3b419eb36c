// The room inside a stretch of body, measured as cross-sections along an axis.
#pragma once

#include "anatomy/inner/influences.h"
#include "anatomy/inner/loft/body_surface.h"

enum { SLEEVE_SPOKES = 16, FRONT_SPOKE = SLEEVE_SPOKES / 4, SLEEVE_MAX_STATIONS = 28 };

/// One cross-section. Spoke 0 points along +x, and a quarter of the way round along +z.
typedef struct Station {
    bool solid; ///< There is flesh here. Otherwise it has no size, and its neighbour's weights.
    vec2s center;
    float radii[SLEEVE_SPOKES];
    float rooms[SLEEVE_SPOKES];      ///< The radii, less what the flesh may lose as it bends.
    Influences skins[SLEEVE_SPOKES]; ///< What moves the skin at the end of each spoke.
    Influences core;                 ///< Their mean.
} Station;

typedef struct SleeveDef {
    Vec3 from, to;
    Vec3 front;          ///< Roughly where +z points.
    PartMask parts;      ///< Whose bones and hulls count.
    PartMask neighbours; ///< Other parts whose skin counts too.
    int bone;            ///< What carries the places where nothing can be measured.
    int station_count;
    float reach; ///< No spoke is longer.
    /// The share of a radius that is given up where the skin moves quite unlike that beside it.
    float slack;
    int mouth_stations; ///< In this many of the first, a closed cavity in front counts as room.
} SleeveDef;

/// Its own space has y along the axis, in metres from `from`.
typedef struct Sleeve {
    Vec3 origin, across, axis, front;
    float length;
    Station stations[SLEEVE_MAX_STATIONS];
    int station_count;
    int first_solid, last_solid; ///< With no flesh at all, the first and last stations.
    vec2s spokes[SLEEVE_SPOKES];
} Sleeve;

/// The result lives in `arena`. Null if memory ran out.
Sleeve *sleeve_measure(Arena *arena, const Skin *skin, const SleeveDef *def);

Vec3 sleeve_to_body(const Sleeve *sleeve, Vec3 local);
Vec3 sleeve_from_body(const Sleeve *sleeve, Vec3 point);
float sleeve_station_y(const Sleeve *sleeve, int station);
/// The station at or before `y`, and how far `y` is towards the next.
int sleeve_locate(const Sleeve *sleeve, float y, float *fraction);

/// A cross-section's extent along x and z, through its centre.
typedef struct Girth {
    float x, z;
    float half_width, half_depth;
} Girth;

Girth station_girth(const Station *station);
Girth girth_lerp(Girth from, Girth to, float t);
/// The shortest distance from the centre to the skin.
float station_clearance(const Station *station);

/// How far out a point is: 0 at the centre of its cross-section, and 1 where the room ends.
float sleeve_reach(const Sleeve *sleeve, Vec3 local);
/// Draws a point in so that its reach stays below `limit`. Points keep their order along each
/// spoke, so a shell is squeezed but never flattened or turned inside out.
Vec3 sleeve_confine(const Sleeve *sleeve, Vec3 local, float limit);
/// The weights that move a point as the flesh round it moves.
Influences sleeve_influences(const Sleeve *sleeve, Vec3 local);
