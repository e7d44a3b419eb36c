#include "combat/blade_sweep.h"

#include "combat/armor/armor_trace.h"
#include "combat/cover.h"

/// Near flesh, the blade is tested each time it has moved by its thickness, so it skips nothing.
static const float blade_thickness = 0.004f;
/// Bounds the work for a movement of kilometres, which then can skip something thin.
static const float least_share = 1.0f / 65536;
static const float least_angle = 1e-3f; ///< Radians. A smaller turn is taken as a slide.

static Vec3 direction_of(Blade blade) {
    return v3_direction(v3_sub(blade.tip, blade.hilt), v3(0, 0, 1));
}

static float length_of(Blade blade) {
    return v3_distance(blade.hilt, blade.tip);
}

Sweep sweep_between(Blade from, Blade to) {
    Vec3 start = direction_of(from), end = direction_of(to), cross = v3_cross(start, end);
    float angle = atan2f(v3_length(cross), v3_dot(start, end));
    float arc_for_each_chord = angle < least_angle ? 1 : angle / 2 / sinf(angle / 2);
    float chord = fmaxf(v3_distance(from.hilt, to.hilt), v3_distance(from.tip, to.tip));
    return (Sweep){from, to, v3_direction(cross, v3_perpendicular(start)), angle,
                   chord * arc_for_each_chord + fabsf(length_of(to) - length_of(from))};
}

/// A point under the screw motion, at a share t of it. The chord from `from` to `to` is a slide
/// along the axis plus a part across it, which spans an arc of angle 2h:
///   point = from + t * slide + rotate(across, h * (t - 1)) * sin(h * t) / sin(h)
static Vec3 screw_point(const Sweep *sweep, Vec3 from, Vec3 to, float share) {
    if (sweep->angle < least_angle) return v3_lerp(from, to, share);
    Vec3 chord = v3_sub(to, from), slide = v3_scale(sweep->axis, v3_dot(chord, sweep->axis));
    float half = sweep->angle / 2;
    Vec3 across = quat_rotate(quat_about(half * (share - 1), sweep->axis), v3_sub(chord, slide));
    return v3_add_scaled(v3_add_scaled(from, slide, share), across,
                         sinf(half * share) / sinf(half));
}

Blade sweep_blade(const Sweep *sweep, float share) {
    return (Blade){screw_point(sweep, sweep->from.hilt, sweep->to.hilt, share),
                   screw_point(sweep, sweep->from.tip, sweep->to.tip, share)};
}

Vec3 sweep_velocity(const Sweep *sweep, float share, float along) {
    Vec3 chord = v3_lerp(v3_sub(sweep->to.hilt, sweep->from.hilt),
                         v3_sub(sweep->to.tip, sweep->from.tip), along);
    if (sweep->angle < least_angle) return chord;
    Vec3 slide = v3_scale(sweep->axis, v3_dot(chord, sweep->axis));
    float half = sweep->angle / 2;
    Vec3 across =
        quat_rotate(quat_about(half * (2 * share - 1), sweep->axis), v3_sub(chord, slide));
    return v3_add_scaled(slide, across, half / sinf(half));
}

static float distance_to_blade(Blade blade, Vec3 point) {
    Vec3 direction = direction_of(blade), offset = v3_sub(point, blade.hilt);
    float along = glm_clamp(v3_dot(offset, direction), 0, length_of(blade));
    return v3_distance(offset, v3_scale(direction, along));
}

/// Cyrus-Beck clipping: the middle of the stretch of blade that is in the hull; false if none is.
static bool blade_in_hull(Blade blade, const Hull *hull, float *along) {
    float enter = 0, exit = 1;
    for (int i = 0; i < hull->plane_count && enter <= exit; i++) {
        float hilt = plane_distance(hull->planes[i], blade.hilt) - blade_thickness / 2;
        float tip = plane_distance(hull->planes[i], blade.tip) - blade_thickness / 2;
        if (hilt > 0 && tip > 0) return false;
        if (hilt > 0) enter = fmaxf(enter, hilt / (hilt - tip));
        if (tip > 0) exit = fminf(exit, hilt / (hilt - tip));
    }
    *along = (enter + exit) / 2;
    return enter <= exit;
}

/// From the world into a bone's bind pose, at the start and at the end of the movement.
typedef struct BoneView {
    Mat4 before, after;
} BoneView;

static Vec3 seen_from(const BoneView *view, Vec3 point, float share) {
    return v3_lerp(m4_point(&view->before, point), m4_point(&view->after, point), share);
}

/// How far any point of the blade can go, as the bone sees it.
static float travel_seen_from(const BoneView *view, const Sweep *sweep) {
    Blade middle = sweep_blade(sweep, 0.5f);
    const Vec3 points[] = {sweep->from.hilt, sweep->from.tip, middle.hilt,
                           middle.tip,       sweep->to.hilt,  sweep->to.tip};
    float drift = 0;
    for (int i = 0; i < COUNT_OF(points); i++) {
        drift =
            fmaxf(drift, v3_distance(seen_from(view, points[i], 0), seen_from(view, points[i], 1)));
    }
    return sweep->travel * glms_vec3_max(glms_decompose_scalev(view->after)) + drift;
}

/// Whether the level is between the hilt and the point `along` the blade.
static bool is_covered(const Physics *physics, const Sweep *sweep, float share, float along) {
    Blade blade = sweep_blade(sweep, share);
    CastHit cover;
    return cover_find(physics, blade.hilt, v3_lerp(blade.hilt, blade.tip, along), &cover);
}

/// Replaces `touch` if the blade meets this hull sooner. Conservative advancement: the blade moves
/// on by its distance from the hull's bounding sphere, and inside that by its own thickness.
static void touch_hull(const Physics *physics, const Sweep *sweep, const BoneView *view,
                       const FleshHull *flesh, Touch *touch) {
    const Hull *hull = flesh->hull;
    float travel = fmaxf(travel_seen_from(view, sweep), blade_thickness);
    if (!isfinite(travel)) return;
    for (float share = 0; share < touch->share;) {
        Blade blade = sweep_blade(sweep, share);
        blade = (Blade){seen_from(view, blade.hilt, share), seen_from(view, blade.tip, share)};
        float gap = distance_to_blade(blade, hull->center) - hull->radius, along = 0;
        if (gap <= blade_thickness && blade_in_hull(blade, hull, &along) &&
            !is_covered(physics, sweep, share, along)) {
            *touch = (Touch){flesh, share, along, v3_lerp(blade.hilt, blade.tip, along), NULL};
            return;
        }
        if (share == 1) return;
        share = fminf(share + fmaxf(fmaxf(gap, blade_thickness) / travel, least_share), 1);
    }
}

/// Replaces `touch` if the blade meets armour sooner, where the actor now wears that.
static void touch_armor(const Physics *physics, const Sweep *sweep, Actor *actor, const Mat4 *skin,
                        const char *damage_type, Touch *touch) {
    const float spacing = 0.02f, most_tests = 128; // Metres between tests, up to a limit.
    int tests = (int)glm_clamp(ceilf(sweep->travel / spacing), 1, most_tests);
    for (int i = 0; i <= tests && (float)i / (float)tests < touch->share; i++) {
        float share = (float)i / (float)tests;
        Blade blade = sweep_blade(sweep, share);
        Ray ray = {blade.hilt, direction_of(blade), length_of(blade)};
        Crossing worn[ENEMY_MAX_ARMOR];
        if (ray.length == 0 || armor_crossings(actor, skin, ray, NULL, damage_type, worn) == 0)
            continue;
        float along = worn->enter / ray.length;
        if (is_covered(physics, sweep, share, along)) continue;
        *touch = (Touch){worn->hull, share, along, ray_point(ray, worn->enter), worn->worn};
    }
}

static bool sweep_nears(Simulation *sim, const Sweep *sweep, Actor *actor, float steps_ago) {
    const float bounds_scale = 1.25f; // Clips can scale bones, and so hulls.
    const float fastest_body = 60;    // m/s
    Sphere bounds = actor_bounds(sim, actor);
    float speed = fmaxf(v3_length(actor->velocity), fastest_body);
    return distance_to_blade(sweep_blade(sweep, 0.5f), bounds.center) <=
           bounds.radius * bounds_scale + actor->type->armor_overhang + sweep->travel / 2 +
               speed * steps_ago * PHYSICS_STEP_SECONDS;
}

bool sweep_touches(Simulation *sim, const Sweep *sweep, Actor *actor, float steps_ago,
                   const char *damage_type, Touch *touch) {
    *touch = (Touch){.share = INFINITY};
    if (!sweep_nears(sim, sweep, actor, steps_ago)) return false;
    const Mat4 *skin = actor_skin(sim, actor);
    actor_past_skin(sim, actor, steps_ago, sim->scratch_skin);
    const Flesh *flesh = actor->flesh;
    for (const FleshHull *hull = flesh->hulls; hull < flesh->hulls + flesh->hull_count; hull++) {
        // Bones and organs lie under flesh, unless the piece is nothing else.
        if (hull->inner != NO_INNER && flesh->slices) continue;
        BoneView view = {m4_inverse(sim->scratch_skin[hull->bone]), m4_inverse(skin[hull->bone])};
        touch_hull(sim->physics, sweep, &view, hull, touch);
    }
    if (touch->hull) touch->point = m4_point(&skin[touch->hull->bone], touch->point);
    if (actor->type->armor_count > 0)
        touch_armor(sim->physics, sweep, actor, skin, damage_type, touch);
    return touch->hull != NULL;
}
