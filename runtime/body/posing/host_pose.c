#include "body/posing/host_pose.h"

/// A pose that is older than this says nothing of how the body moves now.
static const float longest_gap_seconds = 0.25f;
static const float teleport_speed = 40; // m/s
static const float key_times[2] = {0, PHYSICS_STEP_SECONDS};

/// One bone's keys: as it was a step ago, and as it is.
typedef struct BoneKeys {
    Vec3 translations[2];
    Quat rotations[2];
    Vec3 scales[2];
} BoneKeys;

typedef struct HostPose {
    Arena arena;
    Clip clip;
    BoneKeys *keys;
    bool active;
    double time;   ///< Of the latest pose.
    float age;     ///< Game seconds since then.
    Vec3 position; ///< Where it stood then,
    float facing;  ///< and which way it faced.
} HostPose;

static HostPose *create(Simulation *sim, int bone_count) {
    Arena arena = {.allocator = sim->allocator};
    HostPose *pose = ARENA_NEW(&arena, HostPose, 1);
    BoneKeys *keys = ARENA_NEW(&arena, BoneKeys, bone_count);
    Track *tracks = ARENA_NEW(&arena, Track, 3 * bone_count);
    if (!pose || !keys || !tracks) {
        arena_free(&arena);
        return NULL;
    }
    *pose = (HostPose){arena,
                       {"host", key_times[1], tracks, .track_count = 3 * bone_count},
                       keys,
                       .active = false};
    for (int bone = 0; bone < bone_count; bone++) {
        const float *values[] = {[CHANNEL_TRANSLATION] = keys[bone].translations[0].raw,
                                 [CHANNEL_ROTATION] = keys[bone].rotations[0].raw,
                                 [CHANNEL_SCALE] = keys[bone].scales[0].raw};
        for (int channel = 0; channel < COUNT_OF(values); channel++) {
            *tracks++ = (Track){bone, (Channel)channel, INTERPOLATION_LINEAR,
                                2,    key_times,        values[channel]};
        }
    }
    return pose;
}

/// Sets the actor's position and facing from the pose. It stands under its first part, as far below
/// its lowest joint as the floor is in the bind pose.
static void derive_placement(Actor *actor, const Mat4 *matrices) {
    const Anatomy *anatomy = actor_anatomy(actor);
    const Bone *bones = anatomy->skeleton.bones;
    const Part *root = &anatomy->parts[0];
    Mat4 skin = m4_multiply(matrices[root->bone], bones[root->bone].inverse_bind);
    float lowest = INFINITY, lowest_in_bind = INFINITY;
    for (int i = 0; i < anatomy->hull_count; i++) {
        int bone = anatomy->hulls[i].bone;
        lowest = fminf(lowest, m4_column(&matrices[bone], 3).y);
        lowest_in_bind = fminf(lowest_in_bind, m4_column(&bones[bone].bind, 3).y);
    }
    // The facing comes from its left axis, which stays level when it bends over.
    Vec3 left = m4_direction(&skin, v3(1, 0, 0));
    actor->facing = atan2f(-left.z, left.x);
    actor->position = m4_point(&skin, v3(0, root->pivot.y, 0));
    actor->position.y = lowest - lowest_in_bind * actor_size(actor);
}

/// `step_share` is a step, as a share of the time since the last pose; negative to keep the motion.
static void set_keys(BoneKeys *keys, Transform now, float step_share) {
    if (step_share >= 0) {
        keys->translations[0] = v3_add_scaled(
            now.translation, v3_sub(keys->translations[1], now.translation), step_share);
        keys->rotations[0] = step_share > 0
                                 ? quat_slerp(now.rotation, keys->rotations[1], step_share)
                                 : now.rotation;
    } else {
        keys->translations[0] =
            v3_add(keys->translations[0], v3_sub(now.translation, keys->translations[1]));
        Quat change = quat_multiply(now.rotation, quat_inverse(keys->rotations[1]));
        keys->rotations[0] = quat_normalize(quat_multiply(change, keys->rotations[0]));
    }
    keys->translations[1] = now.translation;
    keys->rotations[1] = now.rotation;
    keys->scales[0] = keys->scales[1] = now.scale;
}

/// Sets the actor's own motion, and returns `step_share` for set_keys.
static float measure_motion(Actor *actor, const HostPose *pose, double now) {
    const float no_time = 1e-5f;
    float seconds = (float)(now - pose->time);
    if (pose->active && fabsf(seconds) < no_time) return -1;
    Vec3 travel = v3_sub(actor->position, pose->position);
    bool follows = pose->active && seconds > 0 && seconds <= longest_gap_seconds &&
                   v3_length(travel) <= teleport_speed * seconds;
    float rate = follows ? 1 / seconds : 0;
    actor->velocity = v3_scale(travel, rate);
    actor->turn = remainderf(actor->facing - pose->facing, 2 * PI) * rate;
    return PHYSICS_STEP_SECONDS * rate;
}

static void play(Actor *actor) {
    actor->animator.fades[0] =
        (Playback){.clip = &actor->host_pose->clip, .time = key_times[1], .speed = 1};
    actor->animator.fade_count = 1;
}

bool host_pose_set(Simulation *sim, Actor *actor, const Mat4 *matrices, double now, Error *error) {
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    if (!actor->host_pose) actor->host_pose = create(sim, skeleton->bone_count);
    HostPose *pose = actor->host_pose;
    if (!pose) return FAIL_MEMORY(error);
    derive_placement(actor, matrices);
    float step_share = measure_motion(actor, pose, now);
    Mat4 placement =
        m4_from_rigid((Rigid){quat_about(actor->facing, v3(0, 1, 0)), actor->position});
    Mat4 root = m4_multiply(glms_scale_uni(placement, actor_size(actor)), skeleton->root);
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        int parent = skeleton->bones[bone].parent;
        Mat4 local = m4_multiply(m4_inverse(parent < 0 ? root : matrices[parent]), matrices[bone]);
        set_keys(&pose->keys[bone], m4_to_transform(&local), step_share);
    }
    pose->active = true;
    pose->time = now;
    pose->age = 0;
    pose->position = actor->position;
    pose->facing = actor->facing;
    play(actor);
    actor->skin_is_current = false;
    return true;
}

bool host_pose_hold(Simulation *sim, Actor *actor, const Mat4 *skin) {
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    if (!actor->host_pose) actor->host_pose = create(sim, skeleton->bone_count);
    if (!actor->host_pose) return false;
    Mat4 placement =
        m4_from_rigid((Rigid){quat_about(actor->facing, v3(0, 1, 0)), actor->position});
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        int parent = skeleton->bones[bone].parent;
        Mat4 above = parent < 0
                         ? m4_multiply(glms_scale_uni(placement, actor_size(actor)), skeleton->root)
                         : m4_multiply(skin[parent], skeleton->bones[parent].bind);
        Mat4 local =
            m4_multiply(m4_inverse(above), m4_multiply(skin[bone], skeleton->bones[bone].bind));
        Transform held = m4_to_transform(&local);
        bool finite =
            v3_is_finite(held.translation) && v3_is_finite(held.scale) && isfinite(held.rotation.w);
        set_keys(&actor->host_pose->keys[bone], finite ? held : skeleton->bones[bone].rest, 0);
    }
    actor->host_pose->active = false;
    play(actor);
    return true;
}

bool host_pose_is_active(const Actor *actor) {
    return actor->host_pose && actor->host_pose->active && actor->alive;
}

void host_pose_advance(Actor *actor) {
    HostPose *pose = actor->host_pose;
    play(actor);
    pose->age += PHYSICS_STEP_SECONDS;
    if (pose->age <= longest_gap_seconds) return;
    actor->velocity = v3(0, 0, 0);
    actor->turn = 0;
    for (int bone = 0; bone < actor_anatomy(actor)->skeleton.bone_count; bone++) {
        pose->keys[bone].translations[0] = pose->keys[bone].translations[1];
        pose->keys[bone].rotations[0] = pose->keys[bone].rotations[1];
    }
}

void host_pose_release(Actor *actor) {
    if (!host_pose_is_active(actor)) return;
    actor->host_pose->active = false;
    actor->velocity = v3(0, 0, 0);
    actor->turn = 0;
}

void host_pose_destroy(Actor *actor) {
    if (!actor->host_pose) return;
    for (int i = 0; i < actor->animator.fade_count; i++) {
        Playback *playback = &actor->animator.fades[i];
        if (playback->clip == &actor->host_pose->clip) playback->clip = NULL;
    }
    Arena arena = actor->host_pose->arena;
    actor->host_pose = NULL;
    arena_free(&arena);
}

void host_pose_move(Actor *actor, Rigid motion) {
    actor->host_pose->position = rigid_point(motion, actor->host_pose->position);
}
