// Turns outlines of the skin into a loft's cross-sections.
#include "anatomy/inner/loft/loft_contours.h"

/// Metres. Even where there is no flesh, a shell keeps this much thickness.
static const float LEAST_RADIUS = 0.001f;

/// Flesh dips below its convex hull; this share of the way to the hull is taken to be flesh.
static const float FLESH_SHARE_OF_HULL = 0.8f;

enum {
    /// A point is in the flesh if this many spokes are enclosed; open meshes lose the others.
    ENOUGH_SPOKES = LOFT_SPOKES / 2 + 1,
    /// How many stations away a wider section shows that a nearer surface is not the skin.
    BRIDGED_STATIONS = 2,
};

typedef struct LoftBuilder {
    Loft *loft;
    const Anatomy *anatomy;
    const BodySurface *skin;
    const LoftDef *def;
    SpokeHit hits[LOFT_MAX_STATIONS][LOFT_SPOKES];
    /// How much of the skin's weight is on the loft's own parts.
    float own_weights[LOFT_MAX_STATIONS][LOFT_SPOKES];
} LoftBuilder;

static vec2s contour_centroid(const SectionContour *contour) {
    vec2s sum = {{0, 0}};
    float total = 0;
    for (int i = 0; i < contour->count; i++) {
        const Segment *segment = &contour->items[i];
        float length = glms_vec2_distance(segment->from, segment->to);
        sum = glms_vec2_muladds(glms_vec2_add(segment->from, segment->to), length, sum);
        total += 2 * length;
    }
    return total > 0 ? glms_vec2_divs(sum, total) : sum;
}

static bool meets_own_skin(const LoftBuilder *builder, const SpokeHit *hit) {
    return hit->enclosed && hit->inner < builder->def->reach &&
           builder->skin->triangle_parts[hit->triangle] & builder->def->parts;
}

/// The step that would make opposite spokes equal.
static vec2s step_to_center(const LoftBuilder *builder, const SpokeHit *hits) {
    vec2s step = {{0, 0}};
    for (int i = 0; i < LOFT_SPOKES / 2; i++) {
        const SpokeHit *a = &hits[i], *b = &hits[i + LOFT_SPOKES / 2];
        if (meets_own_skin(builder, a) && meets_own_skin(builder, b))
            step = glms_vec2_muladds(builder->loft->spokes[i],
                                     (a->inner - b->inner) * 2 / LOFT_SPOKES, step);
    }
    return step;
}

/// Casts the spokes of a station from `center`, and moves it there if that is in the flesh.
static bool try_center(LoftBuilder *builder, int index, const SectionContour *contour,
                       vec2s center) {
    SpokeHit hits[LOFT_SPOKES];
    if (contour_cast_spokes(contour, builder->loft, center, index < builder->def->mouth_stations,
                            hits) < ENOUGH_SPOKES)
        return false;
    for (int i = 0; i < LOFT_SPOKES; i++) builder->hits[index][i] = hits[i];
    builder->loft->stations[index].center = center;
    builder->loft->stations[index].solid = true;
    return true;
}

static bool measure_station(LoftBuilder *builder, int index, const SectionContour *contour) {
    if (!try_center(builder, index, contour, (vec2s){{0, 0}})) {
        vec2s middle = contour_centroid(contour);
        if (glms_vec2_norm(middle) > builder->def->reach ||
            !try_center(builder, index, contour, middle))
            return false;
    }
    try_center(builder, index, contour,
               glms_vec2_add(builder->loft->stations[index].center,
                             step_to_center(builder, builder->hits[index])));
    return true;
}

static Vec3 point_on_spoke(const Loft *loft, int index, int spoke, float distance) {
    vec2s point = glms_vec2_muladds(loft->spokes[spoke], distance, loft->stations[index].center);
    return loft_to_body(loft, v3(point.x, loft_station_y(loft, index), point.y));
}

/// How far a spoke runs within the hulls that hold its start; 0 if none does.
static float hull_radius(const LoftBuilder *builder, int index, int spoke) {
    Vec3 origin = point_on_spoke(builder->loft, index, spoke, 0);
    Vec3 ray = v3_sub(point_on_spoke(builder->loft, index, spoke, 1), origin);
    float radius = 0;
    for (int i = 0; i < builder->anatomy->hull_count; i++) {
        const BoneHull *hull = &builder->anatomy->hulls[i];
        HullInterval span;
        if (part_mask(hull->part) & builder->def->parts &&
            hull_clip_line(&hull->hull, origin, ray, &span) && span.enter <= 0)
            radius = fmaxf(radius, span.exit);
    }
    return radius;
}

/// For a mesh that encloses nothing, such as one that is inside out.
static void measure_from_hulls(LoftBuilder *builder) {
    for (int index = 0; index < builder->loft->station_count; index++)
        for (int spoke = 0; spoke < LOFT_SPOKES; spoke++) {
            float radius = FLESH_SHARE_OF_HULL * hull_radius(builder, index, spoke);
            builder->hits[index][spoke] = (SpokeHit){radius > 0, radius, radius, -1};
            builder->loft->stations[index].solid |= radius > 0;
        }
}

/// A spoke that leaves through a hole is as long as those on the hole's rim, or its hull.
static float radius_through_hole(const LoftBuilder *builder, int index, int spoke) {
    float rim = 0;
    for (int way = -1; way <= 1; way += 2)
        for (int step = 1; step < LOFT_SPOKES; step++) {
            const SpokeHit *other =
                &builder->hits[index][(spoke + LOFT_SPOKES + way * step) % LOFT_SPOKES];
            if (!other->enclosed) continue;
            rim += other->inner / 2;
            break;
        }
    float hull = hull_radius(builder, index, spoke);
    return hull > 0 ? fminf(hull, rim) : rim / 2;
}

/// The first surface is taken for the skin, so that hair and skirts are left out, unless sections
/// nearby are wider: then it is only the end of a shell that is buried in the next one.
static float choose_radius(const LoftBuilder *builder, int index, int spoke) {
    const SpokeHit *hit = &builder->hits[index][spoke];
    if (!hit->enclosed) return radius_through_hole(builder, index, spoke);
    float widest = 0;
    for (int i = index - BRIDGED_STATIONS; i <= index + BRIDGED_STATIONS; i++)
        if (i >= 0 && i < builder->loft->station_count && builder->hits[i][spoke].enclosed)
            widest = fmaxf(widest, builder->hits[i][spoke].inner);
    return fminf(widest, hit->outer);
}

/// The weights of the skin where a spoke meets it, leaving out the bones of other parts.
static Influences skin_influences(const LoftBuilder *builder, int index, int spoke) {
    const Anatomy *anatomy = builder->anatomy;
    const SpokeHit *hit = &builder->hits[index][spoke];
    Influences sum = {0};
    if (hit->triangle < 0) return sum;
    Vec3 point = point_on_spoke(builder->loft, index, spoke, hit->inner), arms[3];
    const uint32_t *corners = anatomy->mesh.indices + 3 * hit->triangle;
    for (int i = 0; i < 3; i++)
        arms[i] = v3_sub(v3_from_public(anatomy->mesh.vertices[corners[i]].position), point);
    float areas[3], total = 0;
    for (int i = 0; i < 3; i++)
        total += areas[i] = v3_length(v3_cross(arms[(i + 1) % 3], arms[(i + 2) % 3]));
    for (int corner = 0; total > 0 && corner < 3; corner++) {
        const GoreVertex *vertex = &anatomy->mesh.vertices[corners[corner]];
        for (int i = 0; i < GORE_MAX_INFLUENCES && vertex->weights[i] > 0; i++)
            if (part_mask(anatomy->bone_parts[vertex->bones[i]]) & builder->def->parts)
                influences_add(&sum, vertex->bones[i], vertex->weights[i] * areas[corner] / total);
    }
    return sum;
}

static void finish_station(LoftBuilder *builder, int index) {
    Station *station = &builder->loft->stations[index];
    for (int i = 0; i < LOFT_SPOKES; i++) {
        float radius = fminf(choose_radius(builder, index, i), builder->def->reach);
        station->radii[i] = fmaxf(radius, LEAST_RADIUS);
        station->skins[i] = skin_influences(builder, index, i);
        builder->own_weights[index][i] = influences_total(&station->skins[i]);
        if (influences_normalize(&station->skins[i]))
            influences_mix(&station->core, &station->skins[i], 1);
    }
    if (!influences_normalize(&station->core))
        station->core = influences_of_bone(builder->def->bone);
    for (int i = 0; i < LOFT_SPOKES; i++)
        if (station->skins[i].weights[0] == 0) station->skins[i] = station->core;
}

static void finish_empty_station(Loft *loft, int index, int bone) {
    Station *station = &loft->stations[index];
    station->core = influences_of_bone(bone);
    for (int step = 2 * loft->station_count; step > 1; step--) { // The nearest comes last.
        int other = index + (step % 2 ? 1 : -1) * (step / 2);
        if (other < 0 || other >= loft->station_count || !loft->stations[other].solid) continue;
        station->center = loft->stations[other].center;
        station->core = loft->stations[other].core;
    }
    for (int i = 0; i < LOFT_SPOKES; i++) {
        station->radii[i] = station->safe_radii[i] = LEAST_RADIUS;
        station->skins[i] = station->core;
    }
}

/// BodySurface closes in where it passes from one bone to another, and where other parts drag it
/// about.
static void apply_margin(LoftBuilder *builder, int index) {
    Station *station = &builder->loft->stations[index];
    const Station *before = station - (index > 0);
    const Station *after = station + (index + 1 < builder->loft->station_count);
    for (int i = 0; i < LOFT_SPOKES; i++) {
        float rigidity = fminf(builder->own_weights[index][i],
                               influences_overlap(&before->skins[i], &after->skins[i]));
        station->safe_radii[i] = station->radii[i] * (1 - builder->def->margin * (1 - rigidity));
    }
}

static void finish_stations(LoftBuilder *builder) {
    Loft *loft = builder->loft;
    int first = -1, last = -1;
    for (int i = 0; i < loft->station_count; i++) {
        if (!loft->stations[i].solid) continue;
        finish_station(builder, i);
        if (first < 0) first = i;
        last = i;
    }
    for (int i = 0; i < loft->station_count; i++)
        if (!loft->stations[i].solid) finish_empty_station(loft, i, builder->def->bone);
    for (int i = 0; i < loft->station_count; i++)
        if (loft->stations[i].solid) apply_margin(builder, i);
    loft->first_solid = first < last ? first : 0;
    loft->last_solid = first < last ? last : loft->station_count - 1;
}

static void set_frame(Loft *loft, const LoftDef *def) {
    loft->origin = def->from;
    loft->axis = v3_direction(v3_sub(def->to, def->from), v3(0, 1, 0));
    loft->across = v3_direction(v3_cross(loft->axis, def->front), v3_perpendicular(loft->axis));
    loft->front = v3_cross(loft->across, loft->axis);
    loft->length = fmaxf(v3_distance(def->from, def->to), LEAST_RADIUS);
    loft->station_count = def->station_count;
    for (int i = 0; i < LOFT_SPOKES; i++) {
        float angle = 2 * PI * (float)i / LOFT_SPOKES;
        loft->spokes[i] = (vec2s){{cosf(angle), sinf(angle)}};
    }
}

Loft *loft_measure(Arena *arena, const BodySurface *skin, const LoftDef *def) {
    LoftBuilder builder = {
        .loft = ARENA_NEW(arena, Loft, 1), .anatomy = skin->anatomy, .skin = skin, .def = def};
    if (!builder.loft) return NULL;
    set_frame(builder.loft, def);
    SectionContour contours[LOFT_MAX_STATIONS] = {0};
    bool sliced = loft_find_contours(arena->allocator, builder.loft, skin,
                                     def->parts | def->neighbours, contours);
    int solid_count = 0;
    for (int i = 0; i < def->station_count; i++) {
        if (sliced) solid_count += measure_station(&builder, i, &contours[i]);
        ARRAY_FREE(arena->allocator, &contours[i]);
    }
    if (!sliced) return NULL;
    if (solid_count < 2) measure_from_hulls(&builder);
    finish_stations(&builder);
    return builder.loft;
}
