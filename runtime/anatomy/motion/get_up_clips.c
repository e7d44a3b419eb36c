// Key poses say where the hips, feet and hands are, in proportion to the legs, and two-bone IK
// finds the knees and elbows. So the hands and feet meet the floor on a body of any build.
#include "anatomy/motion/get_up_clips.h"

#include "anatomy/motion/retarget.h"
#include "anatomy/motion/retarget_align.h"
#include "animation/limb_ik.h"

/// Angles are degrees, leaning forwards. Lengths are shares of the hips' standing height, ahead of
/// where it will stand.
typedef enum KeyValue {
    HIPS_UP,
    HIPS_AHEAD,
    PELVIS_PITCH,
    SPINE_BEND,
    NECK_BEND,
    LEFT_AHEAD,
    LEFT_PITCH,
    RIGHT_AHEAD,
    RIGHT_PITCH, ///< Of the feet.
    HANDS_AHEAD,
    HANDS_PLANTED, ///< The second is from 0, for hanging, to 1.
    VALUE_COUNT
} KeyValue;

typedef struct Key {
    float time; ///< Seconds, for a body of `usual_height`.
    float values[VALUE_COUNT];
} Key;

enum { KEY_COUNT = 6 };

// clang-format off
/// It props itself on its hands, draws its feet in, and rocks forward over them.
static const Key from_back_keys[KEY_COUNT] = {
    {0.0f,  {0.12f, -0.42f, -82, 14,  18, 0.46f, -65,  0.46f, -65, -0.55f, 1}},
    {0.55f, {0.12f, -0.42f, -55, 30,  18, 0.10f, -10,  0.28f, -30, -0.68f, 1}},
    {1.0f,  {0.14f, -0.40f, -25, 42,   0, 0,       0,  0,       0, -0.62f, 1}},
    {1.4f,  {0.36f, -0.27f,  22, 32, -25, 0,       0,  0,       0, -0.45f, 0.25f}},
    {1.8f,  {0.68f, -0.18f,  32, 14, -24, 0,       0,  0,       0, -0.30f, 0}},
    {2.3f,  {0.98f,  0,       0,  0,   0, 0,       0,  0,       0,  0,     0}},
};
/// It pushes up onto all fours, brings one foot forward, and stands on that.
static const Key from_front_keys[KEY_COUNT] = {
    {0.0f,  {0.13f, -0.08f, 86, -10, -22, -0.96f, 115, -0.96f, 115, 0.42f, 1}},
    {0.5f,  {0.22f, -0.12f, 74, -12, -20, -0.94f, 100, -0.94f, 100, 0.42f, 1}},
    {1.0f,  {0.50f, -0.36f, 78,   8, -35, -0.84f,  80, -0.84f,  80, 0.36f, 1}},
    {1.5f,  {0.51f, -0.30f, 50,  12, -30,  0,       0, -0.80f,  72, 0.30f, 0.5f}},
    {2.0f,  {0.78f, -0.14f, 28,   8, -16,  0,       0, -0.62f,  50, 0.20f, 0}},
    {2.5f,  {0.98f,  0,      0,   0,   0,  0,       0,  0,       0, 0,     0}},
};
// clang-format on

static const float usual_height = 1.8f; ///< Times scale by the square root of height over this.
static const float step_lift = 0.16f;   ///< How high a foot steps, for each length that it travels.
/// Shares of an arm's length: a planted wrist's height, how far outside the shoulder it is, and
/// where a hanging one is from the shoulder.
static const float wrist_height = 0.1f, wrist_spread = 0.2f;
static const Vec3 hanging_wrist = {{0.17f, -0.92f, 0.16f}};
/// Knees part by this much as they bend, so that the belly passes between them.
static const float knee_spread = 0.25f;

typedef struct GetUp {
    const Anatomy *anatomy;
    const Key *keys;
    float time_scale;
    float size; ///< The hips' standing height, with straight legs.
} GetUp;

/// A Catmull-Rom spline for the trunk. Feet and hands ease between keys, so that they do not
/// overshoot the places where they are planted. `lifts` is how far each foot is off the floor.
static void sample_keys(const Key *keys, float time, float values[VALUE_COUNT], float lifts[2]) {
    int i = 0;
    while (i + 2 < KEY_COUNT && time > keys[i + 1].time) i++;
    const float *from = keys[i].values, *to = keys[i + 1].values;
    float t = glm_clamp_zo((time - keys[i].time) / (keys[i + 1].time - keys[i].time));
    for (int v = 0; v < VALUE_COUNT; v++) {
        bool flows = v < LEFT_AHEAD;
        float leaving = flows && i > 0 ? (to[v] - keys[i - 1].values[v]) / 2 : 0;
        float arriving = flows && i + 2 < KEY_COUNT ? (keys[i + 2].values[v] - from[v]) / 2 : 0;
        values[v] = glm_hermite(t, from[v], leaving, arriving, to[v]);
    }
    lifts[0] = step_lift * fabsf(to[LEFT_AHEAD] - from[LEFT_AHEAD]) * sinf(PI * t);
    lifts[1] = step_lift * fabsf(to[RIGHT_AHEAD] - from[RIGHT_AHEAD]) * sinf(PI * t);
}

static Quat pitch(float degrees) {
    return quat_about(glm_rad(degrees), v3(1, 0, 0));
}

static Rigid place(Quat rotation, Vec3 bound, Vec3 position) {
    return (Rigid){rotation, v3_sub(position, quat_rotate(rotation, bound))};
}

/// Gives a bone a rotation, on the joint where its parent has put it. One that the rig lacks passes
/// its parent's motion on.
static void turn(const Anatomy *anatomy, HumanBone bone, Quat rotation, Rigid *motions) {
    motions[bone] = motions[human_bone_parent(bone)];
    if (!human_has(anatomy, bone)) return;
    Vec3 joint = human_joint(anatomy, bone);
    motions[bone] = place(rotation, joint, rigid_point(motions[bone], joint));
}

/// The lengths of a limb's two bones. One that lacks a joint is straight, and ends with its part.
static void measure_limb(const Anatomy *anatomy, HumanBone upper, float lengths[2]) {
    for (int i = 0; i < 2; i++) {
        lengths[i] = 0;
        if (!human_has(anatomy, upper + i)) continue;
        const Part *part = &anatomy->parts[anatomy->bone_parts[anatomy->humanoid.bones[upper + i]]];
        Vec3 end =
            human_has(anatomy, upper + i + 1) ? human_joint(anatomy, upper + i + 1) : part->tip;
        lengths[i] = v3_distance(human_joint(anatomy, upper + i), end);
    }
}

static void reach(const Anatomy *anatomy, HumanBone upper, Vec3 goal, Vec3 pole, Rigid *motions) {
    float lengths[2];
    Quat bound[2];
    measure_limb(anatomy, upper, lengths);
    human_limb_frames(anatomy, upper, bound);
    Vec3 root = rigid_point(motions[human_bone_parent(upper)], human_joint(anatomy, upper));
    Vec3 middle = limb_ik_middle(root, goal, lengths[0], lengths[1], pole);
    Vec3 hinge = v3_cross(pole, v3_sub(goal, root));
    turn(anatomy, upper,
         quat_multiply(quat_from_axes(v3_sub(middle, root), hinge), quat_inverse(bound[0])),
         motions);
    turn(anatomy, upper + 1,
         quat_multiply(quat_from_axes(v3_sub(goal, middle), hinge), quat_inverse(bound[1])),
         motions);
}

static void pose_trunk(const GetUp *get_up, const float *values, Rigid *motions) {
    const Anatomy *anatomy = get_up->anatomy;
    Vec3 bound = human_hip_center(anatomy);
    Vec3 hips =
        v3(bound.x, values[HIPS_UP] * get_up->size, bound.z + values[HIPS_AHEAD] * get_up->size);
    // A thick pelvis lies higher.
    hips.y = fmaxf(hips.y, fminf(anatomy->parts[0].radius, get_up->size / 2));
    motions[HUMAN_HIPS] = place(pitch(values[PELVIS_PITCH]), bound, hips);
    float chest = values[PELVIS_PITCH] + values[SPINE_BEND];
    bool one_bone = !human_has(anatomy, HUMAN_CHEST) && !human_has(anatomy, HUMAN_UPPER_CHEST);
    turn(anatomy, HUMAN_SPINE, pitch(one_bone ? chest : chest - values[SPINE_BEND] / 2), motions);
    turn(anatomy, HUMAN_CHEST, pitch(chest), motions);
    turn(anatomy, HUMAN_UPPER_CHEST, pitch(chest), motions);
    turn(anatomy, HUMAN_NECK, pitch(chest + values[NECK_BEND] / 2), motions);
    turn(anatomy, HUMAN_HEAD, pitch(chest + values[NECK_BEND]), motions);
}

static void pose_leg(const GetUp *get_up, Side side, const float *foot, float lift,
                     Rigid *motions) {
    const Anatomy *anatomy = get_up->anatomy;
    HumanBone thigh = human_bone(HUMAN_LEFT_UPPER_LEG, side);
    Vec3 hip = human_joint(anatomy, thigh);
    Vec3 goal = v3(hip.x, human_joint(anatomy, thigh + 2).y + lift * get_up->size,
                   hip.z + foot[0] * get_up->size);
    Vec3 along = v3_direction(v3_sub(goal, rigid_point(motions[HUMAN_HIPS], hip)), v3(0, -1, 0));
    Vec3 pole = v3_cross(along, v3(1, 0, 0));
    pole.x += side == SIDE_LEFT ? knee_spread : -knee_spread;
    reach(anatomy, thigh, goal, pole, motions);
    turn(anatomy, thigh + 2, pitch(foot[1]), motions);
}

static void pose_arm(const GetUp *get_up, Side side, const float *values, Rigid *motions) {
    const Anatomy *anatomy = get_up->anatomy;
    HumanBone upper = human_bone(HUMAN_LEFT_UPPER_ARM, side), hand = upper + 2;
    float lengths[2], out = side == SIDE_LEFT ? 1 : -1, planted = values[HANDS_PLANTED];
    measure_limb(anatomy, upper, lengths);
    float length = lengths[0] + lengths[1];
    Rigid chest = motions[HUMAN_UPPER_CHEST];
    Vec3 shoulder = rigid_point(chest, human_joint(anatomy, upper));
    Vec3 on_floor = v3(shoulder.x + out * wrist_spread * length, wrist_height * length,
                       values[HANDS_AHEAD] * get_up->size);
    Vec3 hanging = v3_add_scaled(
        shoulder, v3(out * hanging_wrist.x, hanging_wrist.y, hanging_wrist.z), length);
    Vec3 goal = v3_lerp(hanging, on_floor, planted);
    goal.y = fmaxf(goal.y, on_floor.y);
    // Elbows point behind the chest, and out.
    reach(anatomy, upper, goal, v3_add(quat_rotate(chest.rotation, v3(out, 0, -1)), v3(0, 0, -1)),
          motions);

    // A hand on the floor lies along it, and points ahead and out.
    Quat frames[2], rotation = motions[upper + 1].rotation;
    human_limb_frames(anatomy, upper, frames);
    Vec3 pointing = quat_rotate(quat_multiply(rotation, frames[1]), v3(1, 0, 0));
    Quat flatten = quat_between(pointing, glms_vec3_normalize(v3(out, 0, 1)));
    float nearness = 1 - glm_smoothstep(on_floor.y, on_floor.y + length / 2, goal.y);
    turn(anatomy, hand, quat_multiply(quat_slerp(quat_identity(), flatten, nearness), rotation),
         motions);
}

static void pose(const void *context, float time, Rigid motions[HUMAN_BONE_COUNT]) {
    const GetUp *get_up = context;
    float values[VALUE_COUNT], lifts[2];
    sample_keys(get_up->keys, time / get_up->time_scale, values, lifts);
    pose_trunk(get_up, values, motions);
    // Parents come first, so each other bone takes its parent's motion unless it starts a limb.
    for (int bone = HUMAN_JAW; bone < HUMAN_BONE_COUNT; bone++) {
        Side side = human_bone_side(bone);
        HumanBone left = human_bone(bone, SIDE_LEFT);
        motions[bone] = motions[human_bone_parent(bone)];
        if (left == HUMAN_LEFT_UPPER_LEG) {
            pose_leg(get_up, side, &values[side == SIDE_LEFT ? LEFT_AHEAD : RIGHT_AHEAD],
                     lifts[side == SIDE_RIGHT], motions);
        } else if (left == HUMAN_LEFT_UPPER_ARM && human_has(get_up->anatomy, bone)) {
            pose_arm(get_up, side, values, motions);
        } else {
            continue;
        }
        bone += 2; // Past the rest of the limb.
    }
}

bool get_up_clips_fit(const Anatomy *anatomy) {
    for (HumanBone bone = HUMAN_LEFT_UPPER_LEG; bone <= HUMAN_LEFT_FOOT; bone++) {
        if (!human_has(anatomy, bone) || !human_has(anatomy, human_bone(bone, SIDE_RIGHT)))
            return false;
    }
    return human_has(anatomy, HUMAN_HIPS);
}

bool get_up_clip_make(const Anatomy *anatomy, bool from_back, Arena *arena, Clip *clip) {
    float leg[2];
    measure_limb(anatomy, HUMAN_LEFT_UPPER_LEG, leg);
    GetUp get_up = {anatomy, from_back ? from_back_keys : from_front_keys,
                    sqrtf(anatomy->height / usual_height),
                    leg[0] + leg[1] + human_joint(anatomy, HUMAN_LEFT_FOOT).y};
    HumanMotion motion = {from_back ? "(made get_up_back)" : "(made get_up_front)",
                          get_up.keys[KEY_COUNT - 1].time * get_up.time_scale, pose, &get_up};
    return retarget_motion(anatomy, &motion, arena, clip);
}
