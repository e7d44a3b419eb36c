#include "body/knockdown/knockdown.h"

#include "anatomy/motion/limb_motion.h"
#include "animation/pose.h"
#include "body/chains/chains.h"
#include "body/posing/host_pose.h"
#include "body/props/props.h"
#include "body/ragdolls/momentum.h"
#include "body/ragdolls/ragdoll.h"

/// It has landed once its trunk moves over its floor slower than this (m/s), and no sooner than the
/// first of these times. After the second it counts as landed at any speed.
static const float landed_speed = 0.3f, shortest_fall = 0.6f, longest_fall = 5;
/// Seconds: the fade from the ragdoll into a get-up clip, from that into the idle, and from the
/// ragdoll straight into the idle.
static const float clip_fade = 0.55f, idle_fade = 0.4f, righting_fade = 0.9f;
static const float floor_reach = 0.7f; ///< Of its height: how far below its trunk the floor may be.
static const float highest_step = 0.25f;  ///< Of its height: from where it lies to where it stands.
static const float steepest_floor = 0.5f; ///< The least upward part of a floor's normal.
static const float kill_depth = 2000;     ///< Metres below the origin, where it has left the level.

bool actor_knock_down(Simulation *sim, Actor *actor, float seconds, Error *error) {
    if (!actor->alive) return true;
    if (actor->down.phase != DOWN_FALLEN) {
        if (!actor_go_limp(sim, actor, error)) return false;
        host_pose_release(actor);
        actor->velocity = v3(0, 0, 0);
        actor->turn = 0;
        GoreEvent event = actor_event(actor, GORE_EVENT_KNOCK_DOWN);
        event.point = v3_to_public(actor->position);
        events_push(&sim->events, event);
    }
    actor->down = (Down){DOWN_FALLEN, .seconds_left = seconds};
    return true;
}

static bool find_floor(const Simulation *sim, Vec3 from, float depth, float *height) {
    CastHit hit;
    if (!physics_cast_ray(sim->physics, from, v3_sub(from, v3(0, depth, 0)), &hit) ||
        hit.normal.y < steepest_floor)
        return false;
    *height = hit.point.y;
    return true;
}

/// Writes the skin of a clip's first frame.
static void pose_at_start(Simulation *sim, const Actor *actor, const Clip *clip, Mat4 placement,
                          Mat4 *skin) {
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    pose_set_rest(skeleton, sim->pose);
    if (clip) pose_sample(clip, 0, sim->pose);
    pose_to_skin(skeleton, sim->pose, &placement, skin);
}

/// A clip, placed so that its first frame lies as the body does.
typedef struct Start {
    const Clip *clip;
    float facing;
    Vec3 offset; ///< From the body's first part to where the clip's origin then is.
    float fit;   ///< The cosine of half the turn that is still left between the two.
} Start;

/// Swing-twist decomposition: of the rotation from the clip's first part to the body's, the twist
/// about the vertical is the facing, and the swing is the misfit.
static Start fit_clip(Simulation *sim, Actor *actor, const Clip *clip) {
    const Part *root = &actor_anatomy(actor)->parts[0];
    Quat lying = skin_rotation(actor_skin(sim, actor), root->bone);
    pose_at_start(sim, actor, clip, m4_identity(), sim->scratch_skin);
    Quat turn = quat_multiply(lying, quat_inverse(skin_rotation(sim->scratch_skin, root->bone)));
    Start start = {clip, remainderf(2 * atan2f(turn.y, turn.w), 2 * PI),
                   .fit = hypotf(turn.y, turn.w)};
    Vec3 center = m4_point(&sim->scratch_skin[root->bone], root->center);
    start.offset = quat_rotate(quat_about(start.facing, v3(0, 1, 0)),
                               v3_scale(v3(-center.x, 0, -center.z), actor_size(actor)));
    return start;
}

static bool has_its_legs(const Actor *actor) {
    const Anatomy *anatomy = actor_anatomy(actor);
    for (int part = 0; part < anatomy->part_count; part++) {
        if (anatomy->parts[part].zone == ZONE_LEG && flesh_link_of(actor->flesh, part) == NO_LINK)
            return false;
    }
    return true;
}

/// The get-up clip that starts most as the body lies; or with none, its idle.
static Start choose_start(Simulation *sim, Actor *actor) {
    Start best = {.fit = -1};
    for (Role role = ROLE_GET_UP_BACK; role <= ROLE_GET_UP_FRONT && has_its_legs(actor); role++) {
        if (!actor->type->roles[role]) continue;
        Start start = fit_clip(sim, actor, actor->type->roles[role]);
        if (start.fit > best.fit) best = start;
    }
    return best.clip ? best : fit_clip(sim, actor, actor->type->roles[ROLE_IDLE]);
}

/// Where the clip puts its feet, or if a wall or a drop is there, under its trunk.
static Vec3 choose_place(const Simulation *sim, const Actor *actor, Vec3 trunk, float floor,
                         Vec3 offset) {
    float step = highest_step * actor_height(actor);
    Vec3 from = v3(trunk.x, floor + step, trunk.z), to = v3_add(from, offset);
    CastHit wall;
    if (!physics_cast_ray(sim->physics, from, to, &wall) && find_floor(sim, to, 2 * step, &to.y))
        return to;
    return v3(trunk.x, floor, trunk.z);
}

/// Hands a limp actor back to animation. `skin` is the pose that it has.
static void leave_ragdoll(Simulation *sim, Actor *actor, const Mat4 *skin) {
    power_stop(sim, actor);
    physics_ragdoll_destroy(sim->physics, actor->ragdoll);
    actor->ragdoll = (Handle){0};
    actor->limp = actor->was_asleep = false;
    for (int bone = 0; bone < actor_anatomy(actor)->skeleton.bone_count; bone++)
        actor->followers[bone].leader = -1;
    actor_fix_lost_bones(actor, skin);
    actor->velocity = v3(0, 0, 0);
    actor->turn = 0;
}

static void play_idle(Actor *actor, float fade) {
    animator_play(
        &actor->animator,
        (Playback){.clip = actor->type->roles[ROLE_IDLE], .speed = 1, .fade = fade, .loop = true});
}

/// The pose that it lies in. The bare nodes above all its flesh are as `clip` starts, or blending
/// them and the hips separately would swing the body through the floor.
static void capture_pose(Simulation *sim, Actor *actor, const Clip *clip, Mat4 *skin) {
    const Anatomy *anatomy = actor_anatomy(actor);
    const Bone *bones = anatomy->skeleton.bones;
    const Mat4 *lying = actor_skin(sim, actor);
    bool bare[MODEL_MAX_BONES] = {0};
    for (int bone = bones[anatomy->parts[0].bone].parent; bone >= 0; bone = bones[bone].parent)
        bare[bone] = anatomy->bone_parts[bone] == 0;
    for (int i = 0; i < anatomy->hull_count; i++) bare[anatomy->hulls[i].bone] = false;
    pose_at_start(sim, actor, clip, actor_placement(actor, 0), skin);
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        bare[bone] &= bones[bone].parent < 0 || bare[bones[bone].parent];
        if (!bare[bone]) skin[bone] = lying[bone];
    }
}

/// Without memory it stays down, and tries again in the next step.
static void start_rising(Simulation *sim, Actor *actor, Vec3 trunk, float floor) {
    Start start = choose_start(sim, actor);
    actor->facing = start.facing;
    actor->position = choose_place(sim, actor, trunk, floor, start.offset);
    Mat4 *skin = sim->scratch_skin;
    capture_pose(sim, actor, start.clip, skin);
    if (!host_pose_hold(sim, actor, skin)) return;
    leave_ragdoll(sim, actor, skin);
    actor->animator.layer_count = 0;
    bool gets_up = start.clip != actor->type->roles[ROLE_IDLE];
    if (gets_up) {
        animator_play(&actor->animator,
                      (Playback){.clip = start.clip, .speed = 1, .fade = clip_fade});
    } else {
        play_idle(actor, righting_fade);
    }
    actor->down =
        (Down){DOWN_RISING,
               .seconds_left =
                   gets_up ? fmaxf(start.clip->duration, clip_fade + idle_fade) : righting_fade,
               .unposed = 1};
}

static void finish(Simulation *sim, Actor *actor) {
    actor->down = (Down){0};
    host_pose_destroy(actor);
    if (actor->followers && actor->flesh == actor_character(actor)->sliced->whole) {
        memory_free(&sim->blocks.allocator, actor->followers);
        actor->followers = NULL;
    }
    actor->skin_is_current = false;
    GoreEvent event = actor_event(actor, GORE_EVENT_GET_UP);
    event.point = v3_to_public(actor->position);
    event.direction = (GoreVec3){sinf(actor->facing), 0, cosf(actor->facing)};
    events_push(&sim->events, event);
}

/// A chain carries on from the curve that it lies in, and its other bones fade into the idle.
static void resume_chain(Simulation *sim, Actor *actor) {
    const Mat4 *skin = actor_skin(sim, actor);
    if (!host_pose_hold(sim, actor, skin)) return;
    leave_ragdoll(sim, actor, skin);
    chains_resume(sim, actor, skin);
    play_idle(actor, righting_fade);
    actor->down = (Down){DOWN_RISING, .seconds_left = righting_fade, .unposed = 1};
}

/// Whether it could stand without its head in a press. Under a fixed ceiling it has no choice.
static bool has_headroom(const Simulation *sim, const Actor *actor, Vec3 trunk, float floor) {
    CastHit ceiling;
    Vec3 top = v3(trunk.x, fmaxf(floor + actor_height(actor), trunk.y), trunk.z);
    return !physics_cast_ray(sim->physics, trunk, top, &ceiling) ||
           !mover_of_body(sim, ceiling.body);
}

static void lie(Simulation *sim, Actor *actor) {
    Down *down = &actor->down;
    RigidBodyState trunk;
    physics_state(sim->physics, (Target){actor->ragdoll, 0}, &trunk);
    if (!(trunk.pose.position.y > -kill_depth)) actor_die(sim, actor, "fell", NULL);
    float reach = floor_reach * actor_height(actor);
    Vec3 slip = v3_sub(trunk.velocity, floor_velocity(sim, trunk.pose.position, reach));
    bool landed =
        down->age > longest_fall || (down->age > shortest_fall && v3_length(slip) < landed_speed);
    if (!landed || !actor->alive) return;
    down->seconds_left = fmaxf(down->seconds_left - PHYSICS_STEP_SECONDS, 0);
    float floor = 0;
    if (down->seconds_left > 0 || !find_floor(sim, trunk.pose.position, reach, &floor) ||
        !has_headroom(sim, actor, trunk.pose.position, floor))
        return;
    if (chains_exist(actor)) {
        resume_chain(sim, actor);
    } else {
        start_rising(sim, actor, actor_link_center(sim, actor, 0), floor);
    }
}

static void rise(Simulation *sim, Actor *actor) {
    Down *down = &actor->down;
    const Animator *animator = &actor->animator;
    bool idles = animator->fades[animator->fade_count - 1].loop;
    down->seconds_left -= PHYSICS_STEP_SECONDS;
    if (!idles && down->seconds_left <= idle_fade) play_idle(actor, idle_fade);
    // Pose controls come back with the idle that they were made for.
    down->unposed = glm_smoothstep(
        0, idles ? animator->fades[animator->fade_count - 1].fade : idle_fade, down->seconds_left);
    if (down->seconds_left <= 0) finish(sim, actor);
}

void knockdown_step(Simulation *sim, Actor *actor) {
    Error ignored;
    actor->down.age += PHYSICS_STEP_SECONDS;
    if (!actor->alive) {
        // One that dies while it is down has no fall left to act out.
        if (!actor_go_limp(sim, actor, &ignored)) actor->down = (Down){0};
    } else if (actor->down.phase == DOWN_FALLEN) {
        lie(sim, actor);
    } else {
        rise(sim, actor);
    }
}

/// Leaves it idle on the floor under its trunk, and says nothing yet.
static void stand_at_once(Simulation *sim, Actor *actor) {
    if (actor->limp) {
        Vec3 trunk = actor_link_center(sim, actor, 0);
        leave_ragdoll(sim, actor, actor_skin(sim, actor));
        actor->position = trunk;
        find_floor(sim, trunk, kill_depth, &actor->position.y);
    }
    actor->animator = (Animator){0};
    play_idle(actor, 0);
}

void knockdown_cancel(Simulation *sim, Actor *actor) {
    stand_at_once(sim, actor);
    finish(sim, actor);
}

void knockdown_stand_at(Simulation *sim, Actor *actor, Vec3 position, float facing) {
    stand_at_once(sim, actor);
    actor->position = position;
    actor->facing = facing;
    finish(sim, actor);
}
