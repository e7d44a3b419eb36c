// The space inside a stretch of body, as a loft (a generalised cylinder): cross-sections at evenly
// spaced stations along an axis. Each is a star-shaped polygon, measured by casting rays, its
// spokes, from its centre to the skin. Stock bones and organs are mapped into a loft to fit any
// body.
#pragma once

#include "anatomy/inner/influences.h"
#include "anatomy/inner/loft/body_surface.h"

enum { LOFT_SPOKES = 16, FRONT_SPOKE = LOFT_SPOKES / 4, LOFT_MAX_STATIONS = 28 };

/// One cross-section. Spoke 0 points along +x, and a quarter of the way round along +z.
typedef struct Station {
    bool solid; ///< There is flesh here. Otherwise it has no size, and its neighbour's weights.
    vec2s center;
    float radii[LOFT_SPOKES];
    float safe_radii[LOFT_SPOKES]; ///< The radii, less what the flesh may lose as it bends.
    Influences skins[LOFT_SPOKES]; ///< What moves the skin at the end of each spoke.
    Influences core;               ///< Their mean.
} Station;

typedef struct LoftDef {
    Vec3 from, to;
    Vec3 front;          ///< Roughly where +z points.
    PartMask parts;      ///< Whose bones and hulls count.
    PartMask neighbours; ///< Other parts whose skin counts too.
    int bone;            ///< What carries the places where nothing can be measured.
    int station_count;
    float reach; ///< No spoke is longer.
    /// The share of a radius that is given up where the skin moves quite unlike that beside it.
    float margin;
    int mouth_stations; ///< In this many of the first, a closed cavity in front counts as room.
} LoftDef;

/// Its own space has y along the axis, in metres from `from`.
typedef struct Loft {
    Vec3 origin, across, axis, front;
    float length;
    Station stations[LOFT_MAX_STATIONS];
    int station_count;
    int first_solid, last_solid; ///< With no flesh at all, the first and last stations.
    vec2s spokes[LOFT_SPOKES];
} Loft;

/// The result lives in `arena`. Null if memory ran out.
Loft *loft_measure(Arena *arena, const BodySurface *skin, const LoftDef *def);

Vec3 loft_to_body(const Loft *loft, Vec3 local);
Vec3 loft_from_body(const Loft *loft, Vec3 point);
float loft_station_y(const Loft *loft, int station);
/// The station at or before `y`, and how far `y` is towards the next.
int loft_locate(const Loft *loft, float y, float *fraction);

/// A cross-section's extent along x and z, through its centre.
typedef struct Extent {
    float x, z;
    float half_width, half_depth;
} Extent;

Extent station_extent(const Station *station);
Extent extent_lerp(Extent from, Extent to, float t);
/// The shortest distance from the centre to the skin.
float station_clearance(const Station *station);

/// How far out a point is: 0 at the centre of its cross-section, and 1 where the room ends.
float loft_radial_fraction(const Loft *loft, Vec3 local);
/// Draws a point in so that its reach stays below `limit`. Points keep their order along each
/// spoke, so a shell is squeezed but never flattened or turned inside out.
Vec3 loft_confine(const Loft *loft, Vec3 local, float limit);
/// The weights that move a point as the flesh round it moves.
Influences loft_influences(const Loft *loft, Vec3 local);
