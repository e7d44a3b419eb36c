#include "camera/sight.h"

#include "body/props/props.h"

/// Whatever a sphere overlaps, it moves further into along one of these.
static const Vec3 corners[] = {{{1, 1, 1}}, {{1, -1, -1}}, {{-1, 1, -1}}, {{-1, -1, 1}}};
static const float nudge = 0.001f; ///< Metres.

/// Casts a shape, or a ray for none. What an actor has dropped is passed over, as its pieces are:
/// a helmet that is shot off starts round the very head that is being watched.
static bool meets_level(const Simulation *sim, const Shape *shape, Vec3 from, Vec3 to) {
    enum { MOST_HITS = 8 };
    CastHit hits[MOST_HITS];
    CastDef cast = {shape, {quat_identity(), from}, to, GORE_LAYER_CORPSES};
    int count = physics_cast(sim->physics, &cast, hits, MOST_HITS);
    for (int i = 0; i < count; i++) {
        const Prop *prop = prop_of_body(sim, hits[i].body);
        bool is_dropped = prop && prop->loose && prop->def.mass == 0;
        if (!is_dropped) return true;
    }
    return count == MOST_HITS;
}

bool sight_path_is_clear(const Simulation *sim, Vec3 from, Vec3 to, float clearance) {
    Shape sphere = {.kind = SHAPE_SPHERE, .radius = clearance};
    return !meets_level(sim, &sphere, from, to);
}

static bool shows_hero(const Simulation *sim) {
    return sim->hero && sim->hero_is_seen;
}

static bool has_room(Simulation *sim, Vec3 position, float clearance) {
    for (int i = 0; i < COUNT_OF(corners); i++) {
        Vec3 aside = v3_add_scaled(position, corners[i], nudge);
        if (!sight_path_is_clear(sim, position, aside, clearance)) return false;
    }
    Ray spot = {position, v3(0, 1, 0), nudge};
    FOR_EACH_ACTOR(sim, actor) {
        if (!actor_is_piece(actor) && trace_touches(sim, actor, spot, clearance)) return false;
    }
    return !shows_hero(sim) || !trace_touches(sim, sim->hero, spot, clearance);
}

/// Cast both ways, since a ray does not meet the body that it starts in.
static bool level_hides(const Simulation *sim, Vec3 eye, Vec3 point) {
    return meets_level(sim, NULL, eye, point) || meets_level(sim, NULL, point, eye);
}

static bool sees(Simulation *sim, Vec3 eye, Vec3 point, Handle subject) {
    if (level_hides(sim, eye, point)) return false;
    Ray ray = {eye, v3_direction(v3_sub(point, eye), v3(0, 1, 0)), v3_distance(eye, point)};
    FOR_EACH_ACTOR(sim, actor) {
        if (actor_is_piece(actor) || handle_equal(actor->id, subject)) continue;
        if (trace_touches(sim, actor, ray, 0)) return false;
    }
    return !shows_hero(sim) || handle_equal(subject, HERO_ID) ||
           !trace_touches(sim, sim->hero, ray, 0);
}

bool sight_frames(const GoreCameraCheckDef *def, Vec3 point) {
    Vec3 eye = v3_from_public(def->position), offset = v3_sub(point, eye);
    Vec3 forward = v3_direction(v3_sub(v3_from_public(def->target), eye), v3(0, 0, -1));
    Vec3 right = v3_direction(v3_cross(forward, v3(0, 1, 0)), v3(1, 0, 0));
    float half_height = v3_dot(offset, forward) * tanf(def->field_of_view / 2);
    return fabsf(v3_dot(offset, v3_cross(right, forward))) < half_height &&
           fabsf(v3_dot(offset, right)) < half_height * def->aspect;
}

/// Points that stand for the subject, its middle first.
static int sample_subject(Simulation *sim, const GoreCameraCheckDef *def,
                          Vec3 points[ANATOMY_MAX_PARTS]) {
    Actor *actor = simulation_find_actor(sim, HANDLE_OF(def->actor));
    if (actor && !def->has_subject) {
        for (int link = 0; link < actor->flesh->part_count; link++)
            points[link] = actor_link_center(sim, actor, link);
        return actor->flesh->part_count;
    }
    points[0] = v3_from_public(def->has_subject ? def->subject : def->target);
    if (def->radius <= 0) return 1;
    for (int i = 0; i < COUNT_OF(corners); i++)
        points[i + 1] = v3_add_scaled(points[0], corners[i], def->radius / sqrtf(3));
    return COUNT_OF(corners) + 1;
}

void sight_check(Simulation *sim, const GoreCameraCheckDef *def, GoreCameraCheck *check) {
    Vec3 eye = v3_from_public(def->position), points[ANATOMY_MAX_PARTS] = {0};
    int count = sample_subject(sim, def, points), visible = 0, framed = 0;
    bool centered = false;
    *check = (GoreCameraCheck){
        .has_room = has_room(sim, eye, def->clearance),
        .path_clear = !def->has_from ||
                      sight_path_is_clear(sim, v3_from_public(def->from), eye, def->clearance)};
    for (int i = 0; i < count; i++) {
        bool seen = sees(sim, eye, points[i], HANDLE_OF(def->actor));
        bool in_frame = sight_frames(def, points[i]);
        visible += seen;
        framed += in_frame;
        if (i > 0) continue;
        check->in_sight = seen;
        centered = in_frame;
    }
    check->visible = (float)visible / (float)count;
    check->framed = (float)framed / (float)count;
    check->problem = !check->has_room     ? "the camera has no room"
                     : !check->in_sight   ? "the subject is hidden"
                     : !check->path_clear ? "the camera's path is blocked"
                     : !centered          ? "the subject is out of frame"
                                          : NULL;
}

bool sight_find_place(Simulation *sim, Vec3 subject, Vec3 *position) {
    enum { STOPS = 12 };
    // First along its own line towards the subject, and then along lines that lean away from it.
    Vec3 offset = v3_sub(*position, subject);
    for (int line = 0; line <= COUNT_OF(corners); line++) {
        Vec3 way = line ? v3_add_scaled(offset, corners[line - 1], v3_length(offset) / 2) : offset;
        for (int stop = STOPS; stop > 0; stop--) {
            Vec3 place = v3_add_scaled(subject, way, (float)stop / STOPS);
            if (v3_distance(place, subject) < CAMERA_CLEARANCE) break;
            if (level_hides(sim, place, subject) || !has_room(sim, place, CAMERA_CLEARANCE))
                continue;
            *position = place;
            return true;
        }
    }
    return false;
}
