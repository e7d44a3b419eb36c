// Turns outlines of the skin into a sleeve's cross-sections.
#include "anatomy/inner/loft/loft_contours.h"

/// Metres. Even where there is no flesh, a shell keeps this much thickness.
static const float LEAST_RADIUS = 0.001f;

enum {
    /// A point is in the flesh if this many spokes are enclosed; open meshes lose the others.
    ENOUGH_SPOKES = SLEEVE_SPOKES / 2 + 1,
    /// How many stations away a wider section shows that a nearer surface is not the skin.
    BRIDGED_STATIONS = 2,
};

typedef struct Survey {
    Sleeve *sleeve;
    const Anatomy *anatomy;
    const Skin *skin;
    const SleeveDef *def;
    Sounding soundings[SLEEVE_MAX_STATIONS][SLEEVE_SPOKES];
    /// How much of the skin's weight is on the sleeve's own parts.
    float own_weights[SLEEVE_MAX_STATIONS][SLEEVE_SPOKES];
} Survey;

static vec2s outline_middle(const Outline *outline) {
    vec2s sum = {{0, 0}};
    float total = 0;
    for (int i = 0; i < outline->count; i++) {
        const Trace *trace = &outline->items[i];
        float length = glms_vec2_distance(trace->from, trace->to);
        sum = glms_vec2_muladds(glms_vec2_add(trace->from, trace->to), length, sum);
        total += 2 * length;
    }
    return total > 0 ? glms_vec2_divs(sum, total) : sum;
}

static bool meets_own_skin(const Survey *survey, const Sounding *sounding) {
    return sounding->enclosed && sounding->inner < survey->def->reach &&
           survey->skin->triangle_parts[sounding->triangle] & survey->def->parts;
}

/// The step that would make opposite spokes equal.
static vec2s step_to_center(const Survey *survey, const Sounding *soundings) {
    vec2s step = {{0, 0}};
    for (int i = 0; i < SLEEVE_SPOKES / 2; i++) {
        const Sounding *a = &soundings[i], *b = &soundings[i + SLEEVE_SPOKES / 2];
        if (meets_own_skin(survey, a) && meets_own_skin(survey, b))
            step = glms_vec2_muladds(survey->sleeve->spokes[i],
                                     (a->inner - b->inner) * 2 / SLEEVE_SPOKES, step);
    }
    return step;
}

/// Sounds a station from `center`, and moves it there if that is in the flesh.
static bool try_center(Survey *survey, int index, const Outline *outline, vec2s center) {
    Sounding soundings[SLEEVE_SPOKES];
    if (outline_sound(outline, survey->sleeve, center, index < survey->def->mouth_stations,
                      soundings) < ENOUGH_SPOKES)
        return false;
    for (int i = 0; i < SLEEVE_SPOKES; i++) survey->soundings[index][i] = soundings[i];
    survey->sleeve->stations[index].center = center;
    survey->sleeve->stations[index].solid = true;
    return true;
}

static bool sound_station(Survey *survey, int index, const Outline *outline) {
    if (!try_center(survey, index, outline, (vec2s){{0, 0}})) {
        vec2s middle = outline_middle(outline);
        if (glms_vec2_norm(middle) > survey->def->reach ||
            !try_center(survey, index, outline, middle))
            return false;
    }
    try_center(survey, index, outline,
               glms_vec2_add(survey->sleeve->stations[index].center,
                             step_to_center(survey, survey->soundings[index])));
    return true;
}

static Vec3 point_on_spoke(const Sleeve *sleeve, int index, int spoke, float distance) {
    vec2s point =
        glms_vec2_muladds(sleeve->spokes[spoke], distance, sleeve->stations[index].center);
    return sleeve_to_body(sleeve, v3(point.x, sleeve_station_y(sleeve, index), point.y));
}

/// How far a spoke runs within the hulls that hold its start; 0 if none does.
static float hull_radius(const Survey *survey, int index, int spoke) {
    Vec3 origin = point_on_spoke(survey->sleeve, index, spoke, 0);
    Vec3 ray = v3_sub(point_on_spoke(survey->sleeve, index, spoke, 1), origin);
    float radius = 0;
    for (int i = 0; i < survey->anatomy->hull_count; i++) {
        const BoneHull *hull = &survey->anatomy->hulls[i];
        HullInterval span;
        if (part_mask(hull->part) & survey->def->parts &&
            hull_clip_line(&hull->hull, origin, ray, &span) && span.enter <= 0)
            radius = fmaxf(radius, span.exit);
    }
    return radius;
}

/// For a mesh that encloses nothing, such as one that is inside out.
static void sound_hulls(Survey *survey) {
    for (int index = 0; index < survey->sleeve->station_count; index++)
        for (int spoke = 0; spoke < SLEEVE_SPOKES; spoke++) {
            // Flesh dips below its hull, by an amount that is unknown here.
            float radius = 0.8f * hull_radius(survey, index, spoke);
            survey->soundings[index][spoke] = (Sounding){radius > 0, radius, radius, -1};
            survey->sleeve->stations[index].solid |= radius > 0;
        }
}

/// A spoke that leaves through a hole is as long as those on the hole's rim, or its hull.
static float radius_through_hole(const Survey *survey, int index, int spoke) {
    float rim = 0;
    for (int way = -1; way <= 1; way += 2)
        for (int step = 1; step < SLEEVE_SPOKES; step++) {
            const Sounding *other =
                &survey->soundings[index][(spoke + SLEEVE_SPOKES + way * step) % SLEEVE_SPOKES];
            if (!other->enclosed) continue;
            rim += other->inner / 2;
            break;
        }
    float hull = hull_radius(survey, index, spoke);
    return hull > 0 ? fminf(hull, rim) : rim / 2;
}

/// The first surface is taken for the skin, so that hair and skirts are left out, unless sections
/// nearby are wider: then it is only the end of a shell that is buried in the next one.
static float choose_radius(const Survey *survey, int index, int spoke) {
    const Sounding *sounding = &survey->soundings[index][spoke];
    if (!sounding->enclosed) return radius_through_hole(survey, index, spoke);
    float widest = 0;
    for (int i = index - BRIDGED_STATIONS; i <= index + BRIDGED_STATIONS; i++)
        if (i >= 0 && i < survey->sleeve->station_count && survey->soundings[i][spoke].enclosed)
            widest = fmaxf(widest, survey->soundings[i][spoke].inner);
    return fminf(widest, sounding->outer);
}

/// The weights of the skin where a spoke meets it, leaving out the bones of other parts.
static Influences skin_influences(const Survey *survey, int index, int spoke) {
    const Anatomy *anatomy = survey->anatomy;
    const Sounding *sounding = &survey->soundings[index][spoke];
    Influences sum = {0};
    if (sounding->triangle < 0) return sum;
    Vec3 point = point_on_spoke(survey->sleeve, index, spoke, sounding->inner), arms[3];
    const uint32_t *corners = anatomy->mesh.indices + 3 * sounding->triangle;
    for (int i = 0; i < 3; i++)
        arms[i] = v3_sub(v3_from_public(anatomy->mesh.vertices[corners[i]].position), point);
    float areas[3], total = 0;
    for (int i = 0; i < 3; i++)
        total += areas[i] = v3_length(v3_cross(arms[(i + 1) % 3], arms[(i + 2) % 3]));
    for (int corner = 0; total > 0 && corner < 3; corner++) {
        const GoreVertex *vertex = &anatomy->mesh.vertices[corners[corner]];
        for (int i = 0; i < GORE_MAX_INFLUENCES && vertex->weights[i] > 0; i++)
            if (part_mask(anatomy->bone_parts[vertex->bones[i]]) & survey->def->parts)
                influences_add(&sum, vertex->bones[i], vertex->weights[i] * areas[corner] / total);
    }
    return sum;
}

static void finish_station(Survey *survey, int index) {
    Station *station = &survey->sleeve->stations[index];
    for (int i = 0; i < SLEEVE_SPOKES; i++) {
        float radius = fminf(choose_radius(survey, index, i), survey->def->reach);
        station->radii[i] = fmaxf(radius, LEAST_RADIUS);
        station->skins[i] = skin_influences(survey, index, i);
        survey->own_weights[index][i] = influences_total(&station->skins[i]);
        if (influences_normalize(&station->skins[i]))
            influences_mix(&station->core, &station->skins[i], 1);
    }
    if (!influences_normalize(&station->core))
        station->core = influences_of_bone(survey->def->bone);
    for (int i = 0; i < SLEEVE_SPOKES; i++)
        if (station->skins[i].weights[0] == 0) station->skins[i] = station->core;
}

static void finish_empty_station(Sleeve *sleeve, int index, int bone) {
    Station *station = &sleeve->stations[index];
    station->core = influences_of_bone(bone);
    for (int step = 2 * sleeve->station_count; step > 1; step--) { // The nearest comes last.
        int other = index + (step % 2 ? 1 : -1) * (step / 2);
        if (other < 0 || other >= sleeve->station_count || !sleeve->stations[other].solid) continue;
        station->center = sleeve->stations[other].center;
        station->core = sleeve->stations[other].core;
    }
    for (int i = 0; i < SLEEVE_SPOKES; i++) {
        station->radii[i] = station->rooms[i] = LEAST_RADIUS;
        station->skins[i] = station->core;
    }
}

/// Skin closes in where it passes from one bone to another, and where other parts drag it about.
static void leave_slack(Survey *survey, int index) {
    Station *station = &survey->sleeve->stations[index];
    const Station *before = station - (index > 0);
    const Station *after = station + (index + 1 < survey->sleeve->station_count);
    for (int i = 0; i < SLEEVE_SPOKES; i++) {
        float steadiness = fminf(survey->own_weights[index][i],
                                 influences_overlap(&before->skins[i], &after->skins[i]));
        station->rooms[i] = station->radii[i] * (1 - survey->def->slack * (1 - steadiness));
    }
}

static void finish_stations(Survey *survey) {
    Sleeve *sleeve = survey->sleeve;
    int first = -1, last = -1;
    for (int i = 0; i < sleeve->station_count; i++) {
        if (!sleeve->stations[i].solid) continue;
        finish_station(survey, i);
        if (first < 0) first = i;
        last = i;
    }
    for (int i = 0; i < sleeve->station_count; i++)
        if (!sleeve->stations[i].solid) finish_empty_station(sleeve, i, survey->def->bone);
    for (int i = 0; i < sleeve->station_count; i++)
        if (sleeve->stations[i].solid) leave_slack(survey, i);
    sleeve->first_solid = first < last ? first : 0;
    sleeve->last_solid = first < last ? last : sleeve->station_count - 1;
}

static void set_frame(Sleeve *sleeve, const SleeveDef *def) {
    sleeve->origin = def->from;
    sleeve->axis = v3_direction(v3_sub(def->to, def->from), v3(0, 1, 0));
    sleeve->across =
        v3_direction(v3_cross(sleeve->axis, def->front), v3_perpendicular(sleeve->axis));
    sleeve->front = v3_cross(sleeve->across, sleeve->axis);
    sleeve->length = fmaxf(v3_distance(def->from, def->to), LEAST_RADIUS);
    sleeve->station_count = def->station_count;
    for (int i = 0; i < SLEEVE_SPOKES; i++) {
        float angle = 2 * PI * (float)i / SLEEVE_SPOKES;
        sleeve->spokes[i] = (vec2s){{cosf(angle), sinf(angle)}};
    }
}

Sleeve *sleeve_measure(Arena *arena, const Skin *skin, const SleeveDef *def) {
    Survey survey = {
        .sleeve = ARENA_NEW(arena, Sleeve, 1), .anatomy = skin->anatomy, .skin = skin, .def = def};
    if (!survey.sleeve) return NULL;
    set_frame(survey.sleeve, def);
    Outline outlines[SLEEVE_MAX_STATIONS] = {0};
    bool sliced =
        sleeve_slice(arena->allocator, survey.sleeve, skin, def->parts | def->neighbours, outlines);
    int solid_count = 0;
    for (int i = 0; i < def->station_count; i++) {
        if (sliced) solid_count += sound_station(&survey, i, &outlines[i]);
        ARRAY_FREE(arena->allocator, &outlines[i]);
    }
    if (!sliced) return NULL;
    if (solid_count < 2) sound_hulls(&survey);
    finish_stations(&survey);
    return survey.sleeve;
}
