// A smooth curve through points, and a timetable for travelling along it.
#pragma once

#include "base/archive.h"

typedef struct SplineDef {
    Vec3 start;
    Vec3 heading;      ///< The way that it leaves `start`; zero for straight at the first point.
    float start_speed; ///< The speed that it has at `start`.
    const GoreVec3 *points;
    int point_count;   ///< At least 1.
    bool loop, stop;   ///< It goes round the points for ever; it slows to a halt at the last.
    float speed, ease; ///< Its cruising speed, and the seconds that each change of speed takes.
} SplineDef;

/// A zeroed one is empty.
typedef struct Spline {
    struct SplineKnot *knots;
    int knot_count;
    bool loop, stop;
    float start_speed, speed, ease;
    float length, seconds; ///< To the last point; for a loop, on round to the first again.
} Spline;

/// False if memory ran out.
bool spline_create(Spline *spline, const GoreAllocator *allocator, const SplineDef *def);
/// Writes it, or reads into an empty one. False if memory ran out.
bool spline_archive(Archive *archive, Spline *spline, const GoreAllocator *allocator);
void spline_destroy(Spline *spline, const GoreAllocator *allocator);
/// Where a traveller is `seconds` after the start. Past the end, one that neither stops nor loops
/// runs on straight.
Vec3 spline_position(const Spline *spline, double seconds);

/// The point at `t`, from 0 to 1, on a cubic between two points with these directions there.
Vec3 spline_span(Vec3 from, Vec3 leaving, Vec3 to, Vec3 arriving, float t);
