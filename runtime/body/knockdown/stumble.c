#include "body/knockdown/stumble.h"

#include "anatomy/motion/limb_motion.h"
#include "animation/pose.h"
#include "body/knockdown/footholds.h"
#include "body/knockdown/knockdown.h"
#include "body/posing/actor_pose.h"
#include "body/posing/host_pose.h"
#include "body/posing/pose_controls.h"
#include "body/posing/pose_controls_state.h"

// Lengths are in heights of the hips, and times in the pendulum's 1 / w, which is 0.31 s for a man.
// So one set of numbers suits every size (Froude scaling).

static const float foot_radius = 0.11f; ///< How far from an ankle the centre of pressure can go.
/// A foot lands this share of the way to the capture point, and so far ahead of the body at most.
/// Stepping short spreads the recovery over several steps, as people do.
static const float step_share = 0.6f, longest_lead = 0.32f;
static const float half_track = 0.11f; ///< Two feet pass this far to either side of its path.
/// A swing lasts until the body is `longest_trail` past the planted foot, within the two limits.
static const float longest_trail = 0.25f, quickest_swing = 0.48f, slowest_swing = 0.95f;
static const float swing_lift = 0.1f, full_lift_stride = 0.35f, toe_dip = 0.45f; // The last in rad.
static const float settled_speed = 0.14f, settling_rate = 2, climbing_rate = 3.5f;
static const float stance_tolerance = 0.012f; ///< A foot this near its clip's place stays put.
static const float fastest = 2;
static const float crouch_share = 0.035f; ///< Of a leg's length.
static const float crouch_seconds = 0.15f, fade_seconds = 0.25f, lying_seconds = 0.8f;
static const float weakest_gravity = 0.5f; ///< m/s^2. With less, nothing holds its feet down.
enum { SETTLING_STEPS = 3 };

typedef struct Pendulum {
    float leg;  ///< The height of the hips, in metres.
    float rate; ///< w
} Pendulum;

static Pendulum pendulum_of(const Simulation *sim, const Actor *actor, const Stumble *stumble) {
    float leg = foot_hip_height(actor, stumble->feet[0].part);
    return (Pendulum){leg, sqrtf(fmaxf(-sim->gravity.y, weakest_gravity) / leg)};
}

static Vec3 level(Vec3 v) {
    return v3(v.x, 0, v.z);
}

bool actor_is_stumbling(const Actor *actor) {
    StumblePhase phase = actor->posing ? actor->posing->stumble.phase : STUMBLE_NONE;
    return (phase == STUMBLE_CATCHING || phase == STUMBLE_SETTLING) && actor->alive && !actor->limp;
}

Vec3 stumble_velocity(const Actor *actor) {
    if (!actor_is_stumbling(actor)) return v3(0, 0, 0);
    return quat_rotate(stance_frame(actor).rotation, actor->posing->stumble.velocity);
}

void stumble_defer_move(Actor *actor, Vec3 velocity, float turn) {
    actor->posing->stumble.resumed_velocity = velocity;
    actor->posing->stumble.resumed_turn = turn;
}

static void fade_out(Stumble *stumble) {
    stumble->phase = STUMBLE_FADING;
    ramp_set_target(&stumble->weight, 0, fade_seconds);
}

void stumble_stop(Actor *actor) {
    if (!actor_is_stumbling(actor)) return;
    actor->velocity = v3(0, 0, 0);
    fade_out(&actor->posing->stumble);
}

static bool can_stand(const Actor *actor) {
    return actor->alive && !actor->limp && !actor_is_down(actor) && !actor->chains &&
           !host_pose_is_active(actor);
}

static Rigid joint_pose(const Actor *actor, const Mat4 *skin, int part) {
    const Part *at = &actor_anatomy(actor)->parts[part];
    return (Rigid){skin_rotation(skin, at->bone), m4_point(&skin[at->bone], at->pivot)};
}

static Vec3 bind_ankle(const Actor *actor, const Foot *foot) {
    return v3_scale(actor_anatomy(actor)->parts[foot->part].pivot, actor_size(actor));
}

/// Takes the feet as they are, so that nothing pops.
static bool start(Simulation *sim, Actor *actor, Error *error) {
    Stumble stumble = {.phase = STUMBLE_CATCHING,
                       .swinging = NO_GROUP,
                       .swung = NO_GROUP,
                       .weight = {1, 1},
                       .resumed_velocity = actor->velocity,
                       .resumed_turn = actor->turn};
    CastHit floor;
    if (!can_stand(actor) || -sim->gravity.y < weakest_gravity ||
        !stumble_find_feet(actor, &stumble))
        return true;
    float leg = pendulum_of(sim, actor, &stumble).leg;
    if (!foothold_near(sim, actor, leg, v3(0, 0, 0), &floor)) return true;
    if (!pose_controls_reserve(sim, actor, error)) return false;
    Rigid into_stance = rigid_inverse(stance_frame(actor));
    for (int i = 0; i < stumble.foot_count; i++) {
        Foot *foot = &stumble.feet[i];
        foot->now =
            rigid_multiply(into_stance, joint_pose(actor, actor_skin(sim, actor), foot->part));
        foot->before = foot->from = foot->to = foot->now;
        const Part *parts = actor_anatomy(actor)->parts;
        Rigid hip =
            joint_pose(actor, actor_skin(sim, actor), parts[parts[foot->part].parent].parent);
        stumble.hips = v3_add_scaled(stumble.hips, level(rigid_point(into_stance, hip.position)),
                                     1 / (float)stumble.foot_count);
    }
    stumble.velocity = level(quat_rotate(into_stance.rotation, actor->velocity));
    actor->posing->stumble = stumble;
    return true;
}

bool actor_stumble(Simulation *sim, Actor *actor, const GoreStumbleDef *def, Error *error) {
    bool starts = !actor_is_stumbling(actor);
    if (starts && !start(sim, actor, error)) return false;
    if (!actor_is_stumbling(actor)) return true;
    Stumble *stumble = &actor->posing->stumble;
    Pendulum pendulum = pendulum_of(sim, actor, stumble);
    Vec3 push = level(v3_from_public(def->velocity));
    float speed_before = v3_length(stumble->velocity);
    stumble->velocity = v3_limit(
        v3_add(stumble->velocity, quat_rotate(quat_inverse(stance_frame(actor).rotation), push)),
        fastest * pendulum.leg * pendulum.rate);
    // A push that only slows it, as a hand on a wall does, earns it no more steps.
    if (starts || v3_length(stumble->velocity) > speed_before) {
        stumble->phase = STUMBLE_CATCHING;
        stumble->steps_left = (int)def->steps;
        ramp_set_target(&stumble->crouch, crouch_share, crouch_seconds);
    }
    if (!starts) return true;
    GoreEvent event = actor_event(actor, GORE_EVENT_STUMBLE);
    event.point = v3_to_public(actor->position);
    event.direction = v3_to_public(v3_direction(stumble_velocity(actor), v3(0, 0, 0)));
    event.speed = v3_length(stumble->velocity);
    events_push(&sim->events, event);
    return true;
}

/// The middle of a group's feet, from where they would hold the body at rest: under the hips, or
/// with more than two, in their places in the bind pose.
static Vec3 group_center(const Actor *actor, const Stumble *stumble, int group) {
    Vec3 sum = v3(0, 0, 0);
    int count = 0;
    for (const Foot *foot = stumble->feet; foot < stumble->feet + stumble->foot_count; foot++) {
        if (foot->group != group) continue;
        Vec3 at_rest = stumble->foot_count > 2 ? bind_ankle(actor, foot) : stumble->hips;
        sum = v3_add(sum, v3_sub(foot->now.position, at_rest));
        count++;
    }
    return level(v3_scale(sum, 1 / (float)count));
}

/// The point of the support polygon that is nearest to `point`. The polygon is a capsule between
/// the groups that are planted.
static Vec3 nearest_support(const Actor *actor, const Stumble *stumble, Pendulum pendulum,
                            Vec3 point) {
    Vec3 first = group_center(actor, stumble, stumble->swinging == 0);
    Vec3 span = v3_sub(group_center(actor, stumble, stumble->swinging != 1), first);
    float along = v3_dot(v3_sub(point, first), span) / fmaxf(v3_length_squared(span), 1e-8f);
    Vec3 middle = v3_add_scaled(first, span, glm_clamp_zo(along));
    return v3_add(middle, v3_limit(v3_sub(point, middle), foot_radius * pendulum.leg));
}

/// The pendulum's velocity a step later. It presses beyond the capture point if it can, to brake.
static Vec3 accelerate(const Actor *actor, const Stumble *stumble, Pendulum pendulum, Vec3 position,
                       Vec3 velocity) {
    Vec3 pressure = nearest_support(actor, stumble, pendulum,
                                    v3_add_scaled(position, velocity, 2 / pendulum.rate));
    return v3_add_scaled(velocity, v3_sub(position, pressure),
                         pendulum.rate * pendulum.rate * PHYSICS_STEP_SECONDS);
}

static void begin_swing(Stumble *stumble, int group, float seconds) {
    stumble->swinging = group;
    stumble->swing_age = 0;
    stumble->swing_seconds = seconds;
    stumble->steps_left--;
    for (int i = 0; i < stumble->foot_count; i++) stumble->feet[i].from = stumble->feet[i].now;
}

/// A foot that is in the air already; or else the one that trails, unless the push is sideways,
/// where that one would have to cross the other.
static int first_group(const Actor *actor, const Stumble *stumble, Pendulum pendulum, Vec3 way) {
    const float lifted = 0.04f, sideways = 0.8f;
    const Foot *feet = stumble->feet;
    float higher = feet[0].now.position.y - feet[1].now.position.y;
    if (stumble->foot_count == 2 && fabsf(higher) > lifted * pendulum.leg)
        return feet[higher < 0].group;
    Vec3 apart = v3_sub(group_center(actor, stumble, 1), group_center(actor, stumble, 0));
    return (v3_dot(apart, way) < 0) != (fabsf(way.x) > sideways);
}

/// Where a foot goes, from where the body will be. Each of two keeps to its side of the path.
static Vec3 place_in_stance(const Actor *actor, const Stumble *stumble, Pendulum pendulum,
                            int index, Vec3 way) {
    const Foot *foot = &stumble->feet[index];
    if (stumble->foot_count > 2) return level(bind_ankle(actor, foot));
    Vec3 aside = v3(way.z, 0, -way.x);
    Vec3 apart = v3_sub(foot->now.position, stumble->feet[1 - index].now.position);
    apart.x += copysignf(pendulum.leg, bind_ankle(actor, foot).x);
    return v3_add_scaled(stumble->hips, aside,
                         copysignf(half_track * pendulum.leg, v3_dot(apart, aside)));
}

static void plan_catching_step(const Simulation *sim, const Actor *actor, Stumble *stumble,
                               Pendulum pendulum) {
    Vec3 position = v3(0, 0, 0), velocity = stumble->velocity;
    Vec3 way = v3_direction(velocity, v3(0, 0, 1));
    int group = stumble->swung == NO_GROUP ? first_group(actor, stumble, pendulum, way)
                                           : 1 - stumble->swung;
    float room =
        v3_dot(group_center(actor, stumble, 1 - group), way) + longest_trail * pendulum.leg;
    float time = room * pendulum.rate / fmaxf(v3_length(velocity), 1e-3f);
    begin_swing(stumble, group, glm_clamp(time, quickest_swing, slowest_swing) / pendulum.rate);

    // 1. Predict the pendulum at touchdown.
    for (int i = (int)ceilf(stumble->swing_seconds / PHYSICS_STEP_SECONDS); i > 0; i--) {
        velocity = accelerate(actor, stumble, pendulum, position, velocity);
        position = v3_add_scaled(position, velocity, PHYSICS_STEP_SECONDS);
    }
    Vec3 lead =
        v3_limit(v3_scale(velocity, step_share / pendulum.rate), longest_lead * pendulum.leg);

    // 2. Find each foot a floor towards the capture point.
    float heights = 0;
    for (int i = 0; i < stumble->foot_count; i++) {
        Foot *foot = &stumble->feet[i];
        float ankle = bind_ankle(actor, foot).y;
        if (foot->group == stumble->swinging) {
            Vec3 place =
                v3_add(v3_add(position, lead), place_in_stance(actor, stumble, pendulum, i, way));
            CastHit floor;
            if (!foothold_near(sim, actor, pendulum.leg, place, &floor)) {
                floor = (CastHit){.point = place, .normal = v3(0, 1, 0)};
                stumble->lacks_foothold = true;
            }
            foot->to = (Rigid){quat_between(v3(0, 1, 0), floor.normal),
                               v3_add_scaled(floor.point, floor.normal, ankle)};
        }
        heights += foot->to.position.y - ankle;
    }
    stumble->floor_height = heights / (float)stumble->foot_count;
}

/// Swings the group that is furthest from where the clips will have it. False if both are there.
static bool plan_settling_step(Simulation *sim, const Actor *actor, Stumble *stumble,
                               Pendulum pendulum) {
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    Vec3 rest = v3_scale(stumble->velocity, 1 / (settling_rate * pendulum.rate));
    CastHit floor;
    if (foothold_under(sim, actor, pendulum.leg, rest, &floor))
        stumble->floor_height = floor.point.y;
    Mat4 placement =
        glms_scale_uni(m4_from_rigid((Rigid){quat_identity(), rest}), actor_size(actor));
    animator_pose(&actor->animator, skeleton, 0, sim->pose, sim->blend_pose);
    pose_to_skin(skeleton, sim->pose, &placement, sim->scratch_skin);

    Rigid homes[MAX_FEET];
    int group = NO_GROUP;
    float furthest = stance_tolerance * pendulum.leg;
    for (int i = 0; i < stumble->foot_count; i++) {
        const Foot *foot = &stumble->feet[i];
        homes[i] = joint_pose(actor, sim->scratch_skin, foot->part);
        bool found = foothold_under(sim, actor, pendulum.leg, homes[i].position, &floor);
        homes[i].position.y += found ? floor.point.y : stumble->floor_height;
        float distance = v3_length(level(v3_sub(homes[i].position, foot->now.position)));
        if (distance <= furthest) continue;
        furthest = distance;
        group = foot->group;
    }
    if (group == NO_GROUP || stumble->steps_left <= 0) return false;
    begin_swing(stumble, group, slowest_swing / pendulum.rate);
    for (int i = 0; i < stumble->foot_count; i++) {
        if (stumble->feet[i].group == group) stumble->feet[i].to = homes[i];
    }
    return true;
}

/// The foot rises before it travels and arrives before it comes down, so it clears a stair's edge
/// and does not scuff.
static Rigid swing_pose(const Foot *foot, float leg, float progress) {
    const float margin = 0.08f;
    Vec3 from = foot->from.position, to = foot->to.position;
    float arc = sinf(PI * progress), climb = to.y - from.y;
    float stride = glm_clamp(v3_distance(from, to) / (full_lift_stride * leg), 0.4f, 1);
    Rigid pose =
        rigid_interpolate(foot->from, foot->to, glm_smoothstep(margin, 1 - margin, progress));
    float risen = climb > 0 ? glm_smoothstep(0, 0.5f, progress) : glm_smoothstep(0.5f, 1, progress);
    pose.position.y = from.y + climb * risen + swing_lift * leg * stride * arc;
    pose.rotation =
        quat_multiply(quat_about(toe_dip * stride * arc * arc, v3(1, 0, 0)), pose.rotation);
    return pose;
}

static void swing(Simulation *sim, const Actor *actor, Stumble *stumble, float leg) {
    stumble->swing_age += PHYSICS_STEP_SECONDS;
    bool lands = stumble->swing_age >= stumble->swing_seconds;
    for (Foot *foot = stumble->feet; foot < stumble->feet + stumble->foot_count; foot++) {
        if (foot->group != stumble->swinging) continue;
        foot->now =
            lands ? foot->to : swing_pose(foot, leg, stumble->swing_age / stumble->swing_seconds);
        if (!lands || stumble->lacks_foothold) continue;
        Vec3 sole = v3_sub(foot->to.position, v3(0, bind_ankle(actor, foot).y, 0));
        foot_report_fall(sim, actor, foot->part, rigid_point(stance_frame(actor), sole),
                         fmaxf(foot->before.position.y - foot->now.position.y, 0) /
                             PHYSICS_STEP_SECONDS);
    }
    if (!lands) return;
    stumble->swung = stumble->swinging;
    stumble->swinging = NO_GROUP;
}

/// With every foot down, it decides on the next step. False if the stumble is over.
static bool decide(Simulation *sim, Actor *actor, Stumble *stumble, Pendulum pendulum) {
    Vec3 capture = v3_scale(stumble->velocity, 1 / pendulum.rate);
    bool slow = v3_length(capture) < settled_speed * pendulum.leg;
    bool captured =
        v3_distance(nearest_support(actor, stumble, pendulum, capture), capture) < 1e-4f;
    bool catching = stumble->phase == STUMBLE_CATCHING, must_step = catching && !slow && !captured;
    if (stumble->lacks_foothold || (must_step && stumble->steps_left <= 0)) {
        Error ignored;
        if (!actor_knock_down(sim, actor, lying_seconds, &ignored)) actor->velocity = v3(0, 0, 0);
        return false;
    }
    if (must_step) plan_catching_step(sim, actor, stumble, pendulum);
    if (catching && !slow) return true;
    if (catching) {
        stumble->phase = STUMBLE_SETTLING;
        stumble->steps_left = SETTLING_STEPS;
        ramp_set_target(&stumble->crouch, 0, 2 * slowest_swing / pendulum.rate);
    }
    if (plan_settling_step(sim, actor, stumble, pendulum) ||
        v3_length(v3_add(capture, v3(0, stumble->floor_height, 0))) >
            stance_tolerance * pendulum.leg / 2)
        return true;
    actor->position.y += stumble->floor_height;
    actor->velocity = stumble->resumed_velocity;
    actor->turn = stumble->resumed_turn;
    return false;
}

/// Sets the actor's velocity, and moves all that is fixed in the world back by as much.
static void travel(const Simulation *sim, Actor *actor, Stumble *stumble, Pendulum pendulum) {
    Vec3 velocity =
        stumble->phase == STUMBLE_CATCHING
            ? accelerate(actor, stumble, pendulum, v3(0, 0, 0), stumble->velocity)
            : v3_scale(stumble->velocity,
                       fmaxf(1 - settling_rate * pendulum.rate * PHYSICS_STEP_SECONDS, 0));
    velocity = v3_limit(velocity, fastest * pendulum.leg * pendulum.rate);
    velocity = stumble->velocity = velocity_along_walls(sim, actor, velocity);
    velocity.y =
        stumble->floor_height * fminf(climbing_rate * pendulum.rate, 1 / PHYSICS_STEP_SECONDS);
    actor->velocity = quat_rotate(stance_frame(actor).rotation, velocity);
    actor->turn = 0;
    Vec3 moved = v3_scale(velocity, PHYSICS_STEP_SECONDS);
    stumble->floor_height -= moved.y;
    for (Foot *foot = stumble->feet; foot < stumble->feet + stumble->foot_count; foot++) {
        foot->now.position = v3_sub(foot->now.position, moved);
        foot->from.position = v3_sub(foot->from.position, moved);
        foot->to.position = v3_sub(foot->to.position, moved);
    }
}

void stumble_step(Simulation *sim, Actor *actor) {
    Stumble *stumble = &actor->posing->stumble;
    if (stumble->phase == STUMBLE_NONE) return;
    if (stumble->phase != STUMBLE_FADING) {
        Pendulum pendulum = pendulum_of(sim, actor, stumble);
        if (!can_stand(actor) || !stumble_find_feet(actor, &(Stumble){0})) {
            if (!host_pose_is_active(actor)) stumble_stop(actor);
            fade_out(stumble);
        } else if (stumble->swinging == NO_GROUP && !decide(sim, actor, stumble, pendulum)) {
            fade_out(stumble);
        }
    }
    for (int i = 0; i < stumble->foot_count; i++) stumble->feet[i].before = stumble->feet[i].now;
    if (ramp_is_off(&stumble->weight)) stumble->phase = STUMBLE_NONE;
    stumble->weight.age += PHYSICS_STEP_SECONDS;
    stumble->crouch.age += PHYSICS_STEP_SECONDS;
    if (!actor_is_stumbling(actor)) return;
    Pendulum pendulum = pendulum_of(sim, actor, stumble);
    if (stumble->swinging != NO_GROUP) swing(sim, actor, stumble, pendulum.leg);
    travel(sim, actor, stumble, pendulum);
}
