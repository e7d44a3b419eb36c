#include "body/level/crushing.h"

#include "body/knockdown/knockdown.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/pieces/dismember.h"
#include "body/posing/actor_pose.h"
#include "body/posing/drawn_pose.h"
#include "body/props/props.h"
#include "body/ragdolls/ragdoll.h"

enum {
    MOST_BODIES_ON_A_CAST = 4,
    /// Enough for a body to lose each of its links in one step, and for the pieces to be removed.
    MOST_PASSES = ANATOMY_MAX_PARTS + 2,
};
/// Overlaps of a link with the two surfaces, in inner radii. At the first it is reported. The
/// second is just short of the depth at which physics takes a link to be inside a body.
static const float reported_overlap = 0.25f, fatal_overlap = 0.6f;
/// The two surfaces face each other to within this cosine; flesh slips out of a wider wedge.
static const float facing_cosine = 0.9f;
/// A face presses if it moves along its normal to within this cosine. A bumper's lower edge does
/// not.
static const float pressing_cosine = 0.5f;
/// Of the face's own speed: any slower, the two surfaces move as one, like the parts of a vehicle.
static const float least_closing_share = 0.1f;
static const float slowest_closing = 1e-5f; ///< Metres in a step.
/// Of the actor's height: the widest gap in which a folded body, or a heap, can be squeezed.
static const float widest_squeeze = 0.5f;
/// A standing actor goes down once the gap is less than this share of its extent.
static const float standing_room = 0.95f;
static const float rounding = 0.002f;   ///< Metres that a float may be out by, far from the origin.
static const float creep_share = 0.05f; ///< Of a press's last step; see describe_press.
static const float probe_radius = 0.5f; ///< Of a link's inner radius.
/// Young's modulus of flesh and bone together, in Pa. A man's chest is reported at about 6 kN.
static const float flesh_modulus = 1e6f;

/// A moving body in the coming step.
typedef struct Press {
    const Prop *prop;
    Rigid motion, back; ///< Takes its points to their goals, and back.
    Mat4 into;          ///< From the world to its own axes, at its goal.
    float travel;       ///< No point of it goes further.
    float turn;         ///< Of `motion`, in radians.
    bool has_stopped;
} Press;

/// A link between a press's face and the surface opposite, measured along the face's normal.
typedef struct Gap {
    int link;
    Vec3 point, normal;   ///< On the face, before the step. The normal points at the link.
    float width, closing; ///< After the step; and by how much the step narrows it.
    float behind, ahead;  ///< From the link's centre to each surface, before the step.
    float half_extent;    ///< Of the link.
    float radius;         ///< The link's inner radius.
    float overlap;        ///< In inner radii.
} Gap;

static Rigid pose_of_link(Simulation *sim, Actor *actor, int link) {
    RigidBodyState state;
    if (actor->limp && physics_state(sim->physics, (Target){actor->ragdoll, link}, &state))
        return state.pose;
    return link_pose(actor_anatomy(actor), &actor->flesh->parts[link], actor_skin(sim, actor));
}

static Vec3 position_of_link(Simulation *sim, Actor *actor, int link) {
    if (actor->limp) return pose_of_link(sim, actor, link).position;
    return link_position(actor_anatomy(actor), &actor->flesh->parts[link], actor_skin(sim, actor));
}

static float half_extent_along(Shape shape, Quat rotation, Vec3 direction) {
    Vec3 local = glms_vec3_abs(quat_rotate(quat_inverse(rotation), direction));
    return shape.kind == SHAPE_BOX ? v3_dot(local, shape.half_extents)
                                   : shape.radius + local.y * shape.half_length;
}

static uint32_t layer_of(const Actor *actor) {
    return actor->limp ? GORE_LAYER_CORPSES : GORE_LAYER_ENEMIES;
}

static bool is_solid_to(const Press *press, const Actor *actor) {
    return (press->prop->def.layers & layer_of(actor)) != 0;
}

/// Whether the sphere reaches the press's box at its goal.
static inline bool sphere_nears(const Press *press, Vec3 center, float radius) {
    const Bounds *box = &press->prop->bounds;
    Vec3 local = m4_point(&press->into, center);
    Vec3 outside = v3_sub(local, v3_min(v3_max(local, box->low), box->high));
    return v3_length_squared(outside) <= radius * radius;
}

/// Whether the box round a path, in the press's axes, comes within `room` of the press's own at its
/// goal. It spares the casts for all that lies under a vehicle or beside it.
static inline bool path_nears(const Press *press, Vec3 from, Vec3 to, Vec3 room) {
    const Bounds *box = &press->prop->bounds;
    Vec3 a = m4_point(&press->into, from), b = m4_point(&press->into, to);
    Vec3 apart = v3_max(v3_sub(v3_min(a, b), box->high), v3_sub(box->low, v3_max(a, b)));
    return glms_vec3_max(v3_sub(apart, room)) <= 0;
}

/// The face of the press that is coming at `center`, within `reach`. Casts see the press at its
/// goal, so the probe starts where the press would have carried it.
static bool find_face(const Simulation *sim, const Press *press, Vec3 center, float reach,
                      Gap *gap) {
    Vec3 from = rigid_point(press->motion, center), travel = v3_sub(from, center);
    if (v3_length(travel) < slowest_closing) return false;
    Shape probe = {SHAPE_SPHERE, .radius = probe_radius * gap->radius};
    Vec3 to = v3_add_scaled(center, travel, -reach / v3_length(travel));
    if (!path_nears(press, from, to, glms_vec3_broadcast(2 * probe.radius))) return false;
    CastHit hit;
    if (!physics_cast_shape_at(sim->physics, press->prop->body, &probe,
                               (Rigid){quat_identity(), from}, to, &hit))
        return false;
    gap->point = rigid_point(press->back, hit.point);
    gap->normal = hit.normal;
    gap->behind = v3_dot(v3_sub(center, gap->point), gap->normal);
    gap->closing = v3_dot(v3_sub(hit.point, gap->point), gap->normal);
    return gap->closing > pressing_cosine * v3_length(travel);
}

/// Completes the gap, if a surface that cannot give way is within `reach` and the two are closing.
static bool find_opposite(const Simulation *sim, const Press *press, uint32_t layer, float reach,
                          Gap *gap) {
    CastDef cast = {NULL,
                    {quat_identity(), gap->point},
                    v3_add_scaled(gap->point, gap->normal, reach + gap->closing),
                    layer};
    CastHit hits[MOST_BODIES_ON_A_CAST];
    int count = physics_cast(sim->physics, &cast, hits, MOST_BODIES_ON_A_CAST);
    for (const CastHit *hit = hits; hit < hits + count; hit++) {
        RigidBodyState body;
        physics_state(sim->physics, (Target){hit->body, NO_LINK}, &body);
        if (body.mass > 0 || handle_equal(hit->body, press->prop->body)) continue;
        gap->width = v3_dot(v3_sub(hit->point, gap->point), gap->normal) - gap->closing;
        float least = fmaxf(least_closing_share * gap->closing, slowest_closing);
        const Prop *other = mover_of_body(sim, hit->body);
        if (other) {
            Vec3 before = rigid_point(rigid_inverse(prop_motion(other)), hit->point);
            gap->closing -= v3_dot(v3_sub(hit->point, before), gap->normal);
        }
        gap->ahead = gap->width + gap->closing - gap->behind;
        return v3_dot(hit->normal, gap->normal) < -facing_cosine && gap->closing > least;
    }
    return false;
}

/// False unless the link is in a closing gap no wider than `widest`, and within `reach` of the
/// face.
static bool measure_gap(Simulation *sim, const Press *press, Actor *actor, int link, float reach,
                        float widest, Gap *gap) {
    Shape shape = actor_link_shape(actor, link);
    Vec3 center = position_of_link(sim, actor, link);
    bool is_box = shape.kind == SHAPE_BOX;
    float outer = is_box ? v3_length(shape.half_extents) : shape.radius + shape.half_length;
    *gap = (Gap){.link = link, .radius = is_box ? glms_vec3_min(shape.half_extents) : shape.radius};
    if (!sphere_nears(press, center, outer + reach + press->travel) ||
        !find_face(sim, press, center, outer + reach, gap) ||
        !find_opposite(sim, press, layer_of(actor), fmaxf(widest, 2 * outer), gap))
        return false;
    Quat rotation = pose_of_link(sim, actor, link).rotation;
    gap->half_extent = half_extent_along(shape, rotation, gap->normal);
    return true;
}

/// Whether the press touches a standing actor that is too big for the gap.
static bool is_pinned(Simulation *sim, const Press *press, Actor *actor) {
    for (int link = 0; link < actor->flesh->part_count; link++) {
        Gap gap;
        if (!measure_gap(sim, press, actor, link, 0, 2 * actor_reach(actor), &gap) ||
            gap.behind - gap.closing > gap.half_extent)
            continue;
        float low = INFINITY, high = -INFINITY;
        for (int other = 0; other < actor->flesh->part_count; other++) {
            Rigid pose = pose_of_link(sim, actor, other);
            float half =
                half_extent_along(actor_link_shape(actor, other), pose.rotation, gap.normal);
            low = fminf(low, v3_dot(pose.position, gap.normal) - half);
            high = fmaxf(high, v3_dot(pose.position, gap.normal) + half);
        }
        if (gap.width < standing_room * (high - low)) return true;
    }
    return false;
}

/// The link that overlaps the surfaces most: because the gap will be narrower than it is, or
/// because other links have forced it into one of them. False if none is worth reporting.
static bool find_tightest(Simulation *sim, const Press *press, Actor *actor, Gap *tightest) {
    float widest = widest_squeeze * actor_height(actor);
    bool found = false;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        Gap gap;
        if (!measure_gap(sim, press, actor, link, widest, widest, &gap)) continue;
        float forced =
            fmaxf(gap.half_extent - gap.behind, 0) + fmaxf(gap.half_extent - gap.ahead, 0);
        float lacking = 2 * gap.half_extent - gap.width;
        gap.overlap = fmaxf(forced, lacking) / gap.radius;
        // A fast press is reported a step early, or the scripts would have no turn.
        bool is_caught =
            gap.overlap > reported_overlap || lacking + gap.closing > fatal_overlap * gap.radius;
        if (!is_caught || (found && gap.overlap <= tightest->overlap)) continue;
        *tightest = gap;
        found = true;
    }
    return found;
}

/// The press is kinematic and has no force of its own, so the force is that which the flesh resists
/// with, by Hooke's law: modulus * strain * cross-section.
static void report(Simulation *sim, const Press *press, const Actor *actor, const Gap *gap) {
    float strain = fminf(fmaxf(gap->overlap, reported_overlap) / 2, 1);
    GoreEvent event = actor_event(actor, GORE_EVENT_CRUSH);
    event.part = actor_anatomy(actor)->parts[actor->flesh->parts[gap->link].part].name;
    event.body = ID_OF(GoreBodyId, press->prop->id);
    event.weapon = press->prop->weapon;
    event.point = v3_to_public(v3_add_scaled(gap->point, gap->normal, gap->behind));
    event.normal = v3_to_public(gap->normal);
    event.speed = gap->closing / PHYSICS_STEP_SECONDS;
    event.distance = fmaxf(gap->width, 0);
    event.force = flesh_modulus * strain * PI * gap->radius * gap->radius;
    events_push(&sim->events, event);
}

/// Takes the link off; failing that, bursts the body; and removes what cannot come apart further.
static void destroy(Simulation *sim, Actor *actor, int link) {
    const GoreSeverDef still = {.has_scatter = true};
    const char *part = actor_anatomy(actor)->parts[actor->flesh->parts[link].part].name;
    PieceList pieces = {0};
    Error ignored;
    arena_reset(&sim->scratch);
    if (link > 0) actor_sever(sim, actor, part, &still, &pieces, &ignored);
    if (pieces.count == 0 || actor_lacks_vitals(actor)) actor_die(sim, actor, "crush", NULL);
    if (pieces.count == 0 && actor->flesh->part_count > 1)
        actor_gib(sim, actor, &still, &pieces, &ignored);
    if (pieces.count == 0) actor_remove(sim, actor, "crush");
}

static bool nears_standing(const Press *press, const Actor *actor) {
    Sphere bounds = {actor->position,
                     actor->chains ? INFINITY : 2 * actor_reach(actor) + press->travel};
    if (!sphere_nears(press, bounds.center, bounds.radius + press->travel)) return false;
    actor_baked_bounds(actor, &bounds);
    return sphere_nears(press, bounds.center, bounds.radius + press->travel);
}

/// False if no link's probe can meet the press. The ragdoll's box is swept as a link at its centre
/// would be. A point `radius` from there travels within turn * radius of the centre's travel, so
/// their directions differ by at most twice that over the travel's length.
static bool nears_ragdoll(const Simulation *sim, const Press *press, const Actor *actor) {
    Bounds box = physics_ragdoll_bounds(sim->physics, actor->ragdoll);
    Vec3 center = bounds_center(box), half = v3_sub(box.high, center);
    float radius = v3_length(half), reach = radius + widest_squeeze * actor_height(actor);
    if (!sphere_nears(press, center, radius + reach + press->travel)) return false;
    Vec3 from = rigid_point(press->motion, center), travel = v3_sub(from, center);
    float length = v3_length(travel), spread = press->turn * radius + rounding;
    if (length <= spread) return true;
    Vec3 room = glms_vec3_broadcast(fmaxf(spread, reach * 2 * spread / length));
    for (int axis = 0; axis < 3; axis++)
        room = v3_add_scaled(room, glms_vec3_abs(m4_column(&press->into, axis)), half.raw[axis]);
    return path_nears(press, from, v3_add_scaled(center, travel, -reach / length), room);
}

/// Returns whether it changed the actor, which may be gone.
static bool press_actor(Simulation *sim, const Press *press, Actor *actor, bool reports) {
    Error ignored;
    if (!actor->limp) {
        if (press->has_stopped || !is_solid_to(press, actor) || !nears_standing(press, actor) ||
            !is_pinned(sim, press, actor))
            return false;
        bool fell = actor->alive ? actor_knock_down(sim, actor, 1, &ignored)
                                 : actor_go_limp(sim, actor, &ignored);
        if (!fell) return false;
    }
    Gap gap = {0};
    if (!is_solid_to(press, actor) || !nears_ragdoll(sim, press, actor) ||
        !find_tightest(sim, press, actor, &gap))
        return false;
    if (reports) report(sim, press, actor, &gap);
    if (gap.overlap < fatal_overlap) return false;
    destroy(sim, actor, gap.link);
    return true;
}

/// A press that has just stopped is taken to creep on for one more step, because the scripts may
/// have burst something since its last, and left pieces in its face or in the floor.
static bool describe_press(const Prop *prop, Press *press) {
    if (handle_is_null(prop->body)) return false;
    *press = (Press){prop, prop_motion(prop), .travel = prop_travel(prop)};
    press->has_stopped = !prop_will_move(prop);
    if (press->has_stopped) {
        Rigid last = prop->previous_pose, pose = prop->pose;
        if (glms_vec3_eqv(last.position, pose.position) &&
            glm_vec4_eqv(last.rotation.raw, pose.rotation.raw))
            return false;
        Rigid before = rigid_interpolate(pose, last, creep_share);
        press->motion = rigid_multiply(prop->pose, rigid_inverse(before));
    }
    press->back = rigid_inverse(press->motion);
    press->into = m4_from_rigid(rigid_inverse(prop->goal));
    press->turn = v3_length(quat_to_rotation_vector(press->motion.rotation));
    return true;
}

void crushing_step(Simulation *sim) {
    for (int i = 0; i < sim->movers.count; i++) {
        Press press;
        // What comes off in one pass may be caught too.
        bool changed = describe_press(sim->movers.items[i], &press);
        for (int pass = 0; changed && pass < MOST_PASSES; pass++) {
            uint32_t newest = sim->actors_made;
            bool reports = pass == 0 && !press.has_stopped;
            changed = false;
            FOR_EACH_ACTOR(sim, actor) {
                if (actor->number <= newest) changed |= press_actor(sim, &press, actor, reports);
            }
        }
    }
}
