// The hero's pose: what its clips give, with each segment then moved rigidly, so that no bone
// stretches. Lengths are for a 1.8 m person.
#include "body/posing/actor_pose.h"
#include "features/hero/hero_body.h"

/// A resting left palm, from its shoulder: hanging, and on guard.
static const Vec3 hanging_palm = {{0.08f, -0.63f, 0.07f}}, guarding_palm = {{0.04f, -0.37f, 0.3f}};
static const float hanging_curl = 0.4f, guarding_curl = 1.7f;
static const float arm_swing = 0.45f;    ///< The share of the opposite foot's stride.
static const float running_speed = 3.5f; ///< m/s, at which the fists are up.
/// Where the left elbow and knee point, by the chest's and the hips' axes.
static const Vec3 elbow_pole = {{0.55f, -0.75f, -0.45f}}, knee_pole = {{0.15f, 0.3f, 1}};
/// How much the elbow moves to keep the wrist straight, against how much it hangs down and out.
static const float wrist_stiffness = 0.6f;
static const float forearm_twist = 0.6f; ///< Its share of the hand's.
static const float shrug = 0.22f;        ///< Radians by which a clavicle follows a long reach.
static const float head_share = 0.7f, widest_look = 1; ///< Of the turn to its focus; radians.

static Vec3 carried(const BaseJoints *base, const Mat4 *skin, int bone, Vec3 point) {
    return m4_point(bone == NO_BONE ? &base->placement : &skin[bone], point);
}

void hero_pose_base(Simulation *sim, HeroBody *body, Mat4 *skin) {
    const HeroRig *rig = body->rig;
    BaseJoints *base = &body->base;
    base->placement = actor_placement(body->actor, 0);
    if (rig->has_body) actor_animated_skin(sim, body->actor, 0, skin);
    for (int i = 0; !rig->has_body && i < actor_anatomy(body->actor)->skeleton.bone_count; i++) {
        const HeroLimb *arm = &rig->limbs[(rig->segments[i] - SEGMENT_LIMBS) / 4];
        skin[i] = m4_multiply(base->placement, m4_from_rigid(arm->hanging));
    }
    for (int i = 0; i < SEGMENT_LIMBS; i++)
        base->trunk[i] = carried(base, skin, rig->joints[i].bone, rig->joints[i].point);
    base->head = carried(base, skin, rig->head.bone, rig->head.point);
    for (int i = 0; i < HERO_LIMB_COUNT; i++) {
        const HeroLimb *limb = &rig->limbs[i];
        base->limbs[i] = (LimbJoints){carried(base, skin, limb->upper, limb->bound.root),
                                      carried(base, skin, limb->upper, limb->bound.middle),
                                      carried(base, skin, limb->lower, limb->bound.end)};
    }
}

/// A pose being made: the base pose, and how each segment moves from it.
typedef struct HeroPosing {
    const HeroBody *body;
    const Mat4 *base;
    const ClipFit *fit; ///< Or null.
    Rigid motions[SEGMENT_COUNT];
} HeroPosing;

static Quat rotation_of(const Mat4 *matrix) {
    return m4_to_rigid(matrix).rotation;
}

static Rigid moving(Quat turn, Vec3 from, Vec3 to) {
    return (Rigid){turn, v3_sub(to, quat_rotate(turn, from))};
}

/// Lays one bone along another, with its hinge along the other's.
static Rigid lay_bone(Vec3 from, Vec3 from_tip, Vec3 from_hinge, Vec3 to, Vec3 to_tip, Vec3 hinge) {
    Quat before = quat_from_axes(v3_direction(v3_sub(from_tip, from), v3(0, -1, 0)), from_hinge);
    Quat after = quat_from_axes(v3_direction(v3_sub(to_tip, to), v3(0, -1, 0)), hinge);
    return moving(quat_multiply(after, quat_inverse(before)), from, to);
}

/// The axis about which the base pose has a limb bent; for a straight one, the rig's own.
static Vec3 base_hinge(const HeroPosing *posing, int limb) {
    const float straight_sine = 0.15f;
    const HeroLimb *rig = &posing->body->rig->limbs[limb];
    LimbJoints joints = posing->body->base.limbs[limb];
    Vec3 bent = v3_cross(v3_direction(v3_sub(joints.middle, joints.root), v3(0, -1, 0)),
                         v3_direction(v3_sub(joints.end, joints.middle), v3(0, -1, 0)));
    Vec3 own = quat_rotate(rotation_of(&posing->base[rig->upper]), rig->hinge);
    if (v3_dot(bent, own) < 0) return own;
    return v3_direction(v3_add_scaled(bent, own, fmaxf(straight_sine - v3_length(bent), 0)), own);
}

/// The clavicle follows an arm that is nearly straight.
static Rigid shrugged(const HeroPosing *posing, int limb, Rigid trunk, Vec3 target, float weight) {
    RigPoint girdle = posing->body->rig->limbs[limb].girdle;
    if (girdle.bone == NO_BONE) return trunk;
    LimbJoints joints = posing->body->base.limbs[limb];
    Vec3 pivot = rigid_point(trunk, m4_point(&posing->base[girdle.bone], girdle.point));
    Vec3 shoulder = rigid_point(trunk, joints.root), reach = v3_sub(target, shoulder);
    Vec3 axis = v3_cross(v3_direction(v3_sub(shoulder, pivot), v3(1, 0, 0)),
                         v3_direction(reach, v3(0, -1, 0)));
    float angle = shrug * weight * v3_length(axis) *
                  glm_smoothstep(0.6f, 1, v3_length(reach) / limb_length(joints));
    return rigid_multiply(rigid_about(quat_about(angle, v3_direction(axis, v3(0, 1, 0))), pivot),
                          trunk);
}

/// Two-bone IK to `contact`, or as near as the limb reaches. `weight` blends from the base pose.
static void solve_limb(HeroPosing *posing, int limb, Rigid contact, Vec3 pole, float weight,
                       float effort) {
    const HeroLimb *rig = &posing->body->rig->limbs[limb];
    Rigid *motions = &posing->motions[limb_segment(limb, LIMB_GIRDLE)];
    Rigid trunk = posing->motions[limb < HERO_ARM_COUNT ? SEGMENT_CHEST : SEGMENT_HIPS];
    for (int i = LIMB_GIRDLE; i <= LIMB_END; i++) motions[i] = trunk;
    if (rig->upper == NO_BONE || (weight <= 0 && !posing->fit)) return;
    LimbJoints from = posing->body->base.limbs[limb], to;
    Vec3 from_hinge = base_hinge(posing, limb);
    Vec3 from_pole = v3_direction(v3_cross(v3_sub(from.end, from.root), from_hinge), pole);
    Vec3 target = v3_lerp(posing->fit ? posing->fit->ends[limb] : rigid_point(trunk, from.end),
                          limb_end_for(posing->body, limb, contact), weight);
    pole = v3_lerp(quat_rotate(trunk.rotation, from_pole), pole, weight);
    motions[LIMB_GIRDLE] = shrugged(posing, limb, trunk, target, effort);

    // 1. The joints. A limb with no elbow or knee can only point.
    float upper = v3_distance(from.root, from.middle), lower = v3_distance(from.middle, from.end);
    to.root = rigid_point(motions[LIMB_GIRDLE], from.root);
    Vec3 along = v3_direction(v3_sub(target, to.root), v3(0, -1, 0));
    float shortest =
        fmaxf(fabsf(upper - lower), (upper + lower) * (rig->lower == rig->upper ? 1 : 0.2f));
    float span = glm_clamp(v3_distance(target, to.root), shortest, upper + lower);
    to.end = v3_add_scaled(to.root, along, span);
    to.middle = limb_ik_middle(to.root, to.end, upper, lower, pole);
    Vec3 hinge = v3_direction(v3_cross(pole, along), v3_perpendicular(along));
    motions[LIMB_UPPER] = lay_bone(from.root, from.middle, from_hinge, to.root, to.middle, hinge);
    motions[LIMB_LOWER] = lay_bone(from.middle, from.end, from_hinge, to.middle, to.end, hinge);

    // 2. The hand or foot. The forearm shares the hand's twist, or the wrist would pinch.
    Quat base_contact = quat_multiply(rotation_of(&posing->base[rig->end]), rig->contact.rotation);
    Quat turn = quat_slerp(posing->fit ? quat_identity() : motions[LIMB_LOWER].rotation,
                           quat_multiply(contact.rotation, quat_inverse(base_contact)), weight);
    motions[LIMB_END] = moving(turn, from.end, to.end);
    if (limb >= HERO_ARM_COUNT) return;
    Vec3 axis = v3_direction(v3_sub(to.end, to.middle), along);
    Quat wrist = quat_multiply(turn, quat_inverse(motions[LIMB_LOWER].rotation));
    float twist =
        remainderf(2 * atan2f(v3_dot(v3(wrist.x, wrist.y, wrist.z), axis), wrist.w), 2 * PI);
    motions[LIMB_LOWER] = rigid_multiply(
        rigid_about(quat_about(twist * forearm_twist, axis), to.middle), motions[LIMB_LOWER]);
}

static LimbPose resting_hand(const HeroPosing *posing, int limb) {
    const HeroBody *body = posing->body;
    Rigid chest = posing->motions[SEGMENT_CHEST];
    Quat axes =
        quat_multiply(quat_slerp(quat_identity(), chest.rotation, 0.5f), hero_heading(body));
    float speed = hypotf(body->velocity.x, body->velocity.z), outward = limb_outward(limb);
    float raised = fmaxf(body->guard, 0.8f * glm_smoothstep(0, running_speed, speed));
    Vec3 stride = v3_sub(body->feet[limb].sole.position, body->feet[!limb].sole.position);
    Vec3 palm = v3_scale(v3_lerp(hanging_palm, guarding_palm, raised), hero_arm_scale(body));
    palm.x *= outward;
    palm.z += arm_swing * (1 - body->guard) * quat_rotate(quat_inverse(axes), stride).z / 2;
    Vec3 fingers = v3_lerp(v3(0, -1, 0.2f), v3(-0.2f * outward, 0.25f, 1), raised);
    return (LimbPose){
        {quat_multiply(axes, limb_rotation(fingers, v3(outward, 0.2f * raised, 0))),
         v3_add(rigid_point(chest, body->base.limbs[limb].root), quat_rotate(axes, palm))},
        glm_lerp(hanging_curl, guarding_curl, raised)};
}

/// A foot that its leg cannot reach lying flat rises onto its ball, which stays where it is.
static LimbPose resting_foot(const HeroPosing *posing, int limb) {
    const float ball_ahead = 0.08f, ankle_to_ball = 0.15f, steepest = 0.9f; // Metres; radians.
    const HeroBody *body = posing->body;
    Rigid sole = body->feet[limb - ATTACKER_BOOT].sole;
    LimbJoints leg = body->base.limbs[limb];
    float scale = hero_leg_scale(body);
    float lacking = v3_distance(rigid_point(posing->motions[SEGMENT_HIPS], leg.root),
                                limb_end_for(body, limb, sole)) -
                    0.99f * limb_length(leg);
    float angle = glm_clamp(lacking / (ankle_to_ball * scale), 0, steepest);
    return (LimbPose){rigid_multiply(sole, rigid_about(quat_about(-angle, v3(1, 0, 0)),
                                                       v3(0, ball_ahead * scale, 0))),
                      0};
}

/// Returns the limb's goal as it is met, with its effort as the weight of that over the base pose.
static LimbGoal pose_limb(HeroPosing *posing, int limb, LimbGoal goal, bool stands) {
    const HeroBody *body = posing->body;
    bool is_arm = limb < HERO_ARM_COUNT;
    float effort = goal.effort;
    if (stands) {
        LimbPose rest = is_arm ? resting_hand(posing, limb) : resting_foot(posing, limb);
        goal.pose = effort > 0
                        ? (LimbPose){rigid_interpolate(rest.contact, goal.pose.contact, effort),
                                     glm_lerp(rest.curl, goal.pose.curl, effort)}
                        : rest;
        goal.effort = 1;
    }
    Quat axes = quat_multiply(posing->motions[is_arm ? SEGMENT_CHEST : SEGMENT_HIPS].rotation,
                              hero_heading(body));
    Vec3 pole = is_arm ? elbow_pole : knee_pole;
    pole.x *= limb_outward(limb);
    pole = v3_add_scaled(quat_rotate(is_arm ? axes : hero_heading(body), pole),
                         quat_rotate(goal.pose.contact.rotation, v3(0, is_arm ? -1 : 1, 0)),
                         wrist_stiffness);
    solve_limb(posing, limb, goal.pose.contact, pole, goal.effort, effort);
    return goal;
}

static void look_at(HeroPosing *posing, Vec3 focus) {
    const HeroBody *body = posing->body;
    Rigid chest = posing->motions[SEGMENT_CHEST];
    Vec3 ahead = quat_rotate(quat_multiply(chest.rotation, hero_heading(body)), v3(0, 0, 1));
    Vec3 gaze = v3_direction(v3_sub(focus, stance_eye(body, posing->motions)), ahead);
    Vec3 turn = v3_limit(v3_scale(quat_to_rotation_vector(quat_between(ahead, gaze)), head_share),
                         widest_look);
    Rigid look = rigid_about(quat_about(v3_length(turn), v3_direction(turn, v3(0, 1, 0))),
                             rigid_point(chest, body->base.trunk[SEGMENT_HEAD]));
    posing->motions[SEGMENT_HEAD] = rigid_multiply(look, chest);
}

Mat4 hero_blend_bone(const Mat4 *from, const Mat4 *to, Vec3 joint, float share) {
    if (share <= 0 || share >= 1) return share <= 0 ? *from : *to;
    Quat change = quat_multiply(rotation_of(to), quat_inverse(rotation_of(from)));
    Vec3 start = m4_point(from, joint);
    if (!isfinite(change.w)) return *to; // A clip has shrunk the bone to nothing.
    return m4_multiply(m4_from_rigid(moving(quat_slerp(quat_identity(), change, share), start,
                                            v3_lerp(start, m4_point(to, joint), share))),
                       *from);
}

void hero_blend_skins(const Skeleton *skeleton, Mat4 *skin, const Mat4 *other, float share) {
    for (int i = 0; i < skeleton->bone_count; i++)
        skin[i] =
            hero_blend_bone(&skin[i], &other[i], m4_column(&skeleton->bones[i].bind, 3), share);
}

static void pose_fingers(const HeroBody *body, int limb, LimbGoal goal, Mat4 *skin) {
    const HeroRig *rig = body->rig;
    const Skeleton *skeleton = &actor_anatomy(body->actor)->skeleton;
    Rigid motions[HAND_MOST_JOINTS];
    hero_curl_fingers(&rig->limbs[limb], goal.pose.curl, goal.girth / actor_size(body->actor),
                      motions);
    for (int i = 0; i < skeleton->bone_count; i++) {
        if (rig->finger_joints[i] < 0 || rig->segments[i] != limb_segment(limb, LIMB_END)) continue;
        Mat4 curled =
            m4_multiply(skin[rig->limbs[limb].end], m4_from_rigid(motions[rig->finger_joints[i]]));
        skin[i] =
            hero_blend_bone(&skin[i], &curled, m4_column(&skeleton->bones[i].bind, 3), goal.effort);
    }
}

void hero_pose_finish(const HeroBody *body, const HeroGoals *goals, bool stands, Mat4 *skin) {
    HeroPosing posing = {.body = body, .base = skin, .fit = stands ? NULL : goals->fit};
    for (int i = 0; i < SEGMENT_LIMBS; i++) posing.motions[i] = rigid_identity();
    if (stands || posing.fit) stance_motions(body, &body->stance, posing.motions);
    if (stands) look_at(&posing, goals->focus);
    LimbGoal met[HERO_LIMB_COUNT];
    for (int limb = 0; limb < HERO_LIMB_COUNT; limb++) {
        LimbGoal goal = limb < ATTACKER_LIMB_COUNT ? goals->limbs[limb] : (LimbGoal){.effort = 0};
        met[limb] = pose_limb(&posing, limb, goal, stands);
    }
    for (int i = 0; i < actor_anatomy(body->actor)->skeleton.bone_count; i++)
        skin[i] = m4_multiply(m4_from_rigid(posing.motions[body->rig->segments[i]]), skin[i]);
    for (int limb = 0; limb < HERO_ARM_COUNT; limb++) pose_fingers(body, limb, met[limb], skin);
}
