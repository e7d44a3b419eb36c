#include "animation/spline.h"

#include "base/math.h"

enum { SAMPLES_IN_A_SPAN = 16 };

static const float least_span = 1e-4f; ///< Metres; points nearer than this are one point.

/// The start of a cubic Hermite span.
typedef struct SplineKnot {
    Vec3 point, tangent;                ///< The tangent is at most 1 long.
    float distances[SAMPLES_IN_A_SPAN]; ///< Along the curve, at even steps of the span's parameter.
} SplineKnot;

Vec3 spline_span(Vec3 from, Vec3 leaving, Vec3 to, Vec3 arriving, float t) {
    float chord = v3_distance(from, to), rest = 1 - t;
    Vec3 point = v3_lerp(from, to, t * t * (3 - 2 * t));
    point = v3_add_scaled(point, leaving, chord * t * rest * rest);
    return v3_add_scaled(point, arriving, -chord * t * t * rest);
}

static Vec3 span_point(const SplineKnot *from, float t) {
    return spline_span(from->point, from->tangent, from[1].point, from[1].tangent, t);
}

static Vec3 direction_between(const SplineKnot *from, const SplineKnot *to) {
    return v3_direction(v3_sub(to->point, from->point), v3(0, 0, 0));
}

static Vec3 tangent_at(const SplineKnot *before, const SplineKnot *at, const SplineKnot *after) {
    return v3_direction(v3_add(direction_between(before, at), direction_between(at, after)),
                        v3(0, 0, 0));
}

/// A loop's first point is always knot 1, and also the last knot.
static void place_knots(Spline *spline, const SplineDef *def) {
    SplineKnot *knots = spline->knots;
    int last = 0;
    knots[0].point = def->start;
    for (int i = 0; i < def->point_count + def->loop; i++) {
        Vec3 point = v3_from_public(def->points[i % def->point_count]);
        bool starts_loop = def->loop && i == 0;
        if (starts_loop || v3_distance(point, knots[last].point) > least_span)
            knots[++last].point = point;
    }
    spline->knot_count = last + 1;
    spline->loop = def->loop && last > 2;
    for (int i = 0; i <= last; i++)
        knots[i].tangent = tangent_at(&knots[i - (i > 0)], &knots[i], &knots[i + (i < last)]);
    knots[0].tangent = v3_direction(def->heading, knots[0].tangent);
    if (spline->loop)
        knots[1].tangent = knots[last].tangent = tangent_at(&knots[last - 1], &knots[1], &knots[2]);
}

static void measure(Spline *spline) {
    SplineKnot *last = &spline->knots[spline->knot_count - 1];
    for (SplineKnot *knot = spline->knots; knot < last; knot++) {
        Vec3 from = knot->point;
        for (int i = 0; i < SAMPLES_IN_A_SPAN; i++) {
            Vec3 to = span_point(knot, (float)(i + 1) / SAMPLES_IN_A_SPAN);
            knot->distances[i] = spline->length;
            spline->length += v3_distance(from, to);
            from = to;
        }
    }
    last->distances[0] = spline->length;
}

/// Measures a spline that has its knots, and fits its changes of speed into its length.
static void plan(Spline *spline) {
    measure(spline);
    // The distance covered while its speed changes, for each second that a change takes.
    float easing = (spline->start_speed + spline->speed + (spline->stop ? spline->speed : 0)) / 2;
    spline->ease = fminf(spline->ease, spline->length / easing);
    spline->seconds = (spline->length - easing * spline->ease) / spline->speed +
                      spline->ease * (spline->stop ? 2.0f : 1.0f);
}

bool spline_create(Spline *spline, const GoreAllocator *allocator, const SplineDef *def) {
    *spline = (Spline){.start_speed = def->start_speed, .speed = def->speed, .ease = def->ease};
    spline->knots = MEMORY_NEW(allocator, SplineKnot, def->point_count + 2);
    if (!spline->knots) return false;
    place_knots(spline, def);
    spline->stop = def->stop && !spline->loop;
    plan(spline);
    return true;
}

bool spline_archive(Archive *archive, Spline *spline, const GoreAllocator *allocator) {
    enum { FEWEST_KNOTS_IN_A_LOOP = 4 };
    const float least_speed = 1e-6f;
    ArchiveBlock block = archive_begin(archive);
    int count = spline->knot_count;
    archive_count(archive, &count, INT32_MAX);
    if (archive->reading && count > 0) spline->knots = MEMORY_NEW(allocator, SplineKnot, count);
    if (spline->knots) {
        spline->knot_count = count;
        for (SplineKnot *knot = spline->knots; knot < spline->knots + count; knot++) {
            archive_vector(archive, &knot->point, ARCHIVE_PLACE);
            archive_vector(archive, &knot->tangent, 2);
        }
        archive_bool(archive, &spline->loop);
        archive_bool(archive, &spline->stop);
        archive_float(archive, &spline->start_speed, 0, ARCHIVE_SPEED);
        archive_float(archive, &spline->speed, least_speed, ARCHIVE_SPEED);
        archive_float(archive, &spline->ease, 0, ARCHIVE_PLACE);
        spline->loop &= count >= FEWEST_KNOTS_IN_A_LOOP;
        if (archive->reading) plan(spline);
    }
    archive_end(archive, block);
    return spline->knots || count == 0;
}

void spline_destroy(Spline *spline, const GoreAllocator *allocator) {
    memory_free(allocator, spline->knots);
    *spline = (Spline){0};
}

static double distance_at(const Spline *spline, double seconds) {
    double ease = spline->ease, gain = spline->speed - spline->start_speed;
    double left = spline->seconds - seconds;
    if (seconds <= 0) return 0;
    if (spline->stop && left <= 0) return spline->length;
    if (spline->stop && left < ease) return spline->length - spline->speed * left * left / ease / 2;
    if (seconds < ease) return spline->start_speed * seconds + gain * seconds * seconds / ease / 2;
    return spline->speed * seconds - gain * ease / 2;
}

Vec3 spline_position(const Spline *spline, double seconds) {
    const SplineKnot *knot = spline->knots, *last = &knot[spline->knot_count - 1];
    double travelled = distance_at(spline, seconds);
    if (spline->loop && travelled >= spline->length) {
        double approach = knot[1].distances[0], lap = spline->length - approach;
        if (lap > 0) travelled = approach + fmod(travelled - approach, lap);
    }
    float distance = (float)travelled;
    if (distance >= spline->length)
        return v3_add_scaled(last->point, last->tangent, distance - spline->length);
    while (knot[1].distances[0] <= distance) knot++;
    int sample = 0;
    while (sample + 1 < SAMPLES_IN_A_SPAN && knot->distances[sample + 1] <= distance) sample++;
    float from = knot->distances[sample];
    float to = sample + 1 < SAMPLES_IN_A_SPAN ? knot->distances[sample + 1] : knot[1].distances[0];
    return span_point(knot, ((float)sample + (distance - from) / (to - from)) / SAMPLES_IN_A_SPAN);
}
