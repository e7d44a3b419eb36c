#include "anatomy/motion/retarget_legs.h"

#include "anatomy/motion/limb_motion.h"
#include "anatomy/motion/retarget.h"
#include "animation/limb_ik.h"

#include <stdlib.h>

/// Shares of a leg's length. A foot is fully planted below the first height, and swings free, by
/// its joints' rotations alone, above the second.
static const float planted_height = 0.15f, free_height = 0.45f;
/// The same for a foot that rolls onto its side, as the upward part of its sideways axis.
static const float planted_roll = 0.5f, free_roll = 0.85f;
static const float flat_cosine = 0.9f; ///< A sole within 25 degrees of level may be on the floor.
/// How far the heel is behind the ankle, as a share of how far the ball of the foot is ahead.
static const float heel_share = 0.4f;
/// The floor is where this share of a clip's flat soles are lower, which ignores brief dips.
static const float floor_quantile = 0.2f;
static const float straightest = 0.9995f; ///< Of its length: how far a leg may stretch out.
/// The weight of a knee's usual direction against the one that it has, for a leg that is straight.
static const float knee_bias = 0.02f;

static float leg_length(const Leg *leg) {
    return v3_distance(leg->hip, leg->knee) + v3_distance(leg->knee, leg->ankle);
}

static bool has_legs(const Anatomy *anatomy) {
    for (HumanBone bone = HUMAN_LEFT_UPPER_LEG; bone <= HUMAN_LEFT_FOOT; bone++) {
        if (!human_has(anatomy, bone) || !human_has(anatomy, human_bone(bone, SIDE_RIGHT)))
            return false;
    }
    return true;
}

/// A foot whose toes bend rolls on the toes' joint, and a rigid one on its tip.
static Leg measure_leg(const Anatomy *anatomy, Side side, bool toes_bend, Quat flat) {
    HumanBone thigh = human_bone(HUMAN_LEFT_UPPER_LEG, side), foot = thigh + 2;
    const int *bones = anatomy->humanoid.bones;
    Leg leg = {bones[thigh],
               bones[thigh + 1],
               bones[foot],
               human_joint(anatomy, thigh),
               human_joint(anatomy, thigh + 1),
               human_joint(anatomy, foot),
               .flat = flat};
    float ankle_height = human_joint(anatomy, human_bone(foot, human_lower_foot(anatomy))).y;
    Vec3 end = toes_bend ? human_joint(anatomy, foot + 1)
                         : anatomy->parts[anatomy->bone_parts[leg.foot]].tip;
    leg.ball = quat_rotate(quat_inverse(flat), v3_sub(end, leg.ankle));
    leg.ball.y = toes_bend ? fmaxf(leg.ball.y, -ankle_height) : -ankle_height;
    leg.ball_height = ankle_height + leg.ball.y;
    leg.heel = v3(-heel_share * leg.ball.x, -ankle_height, -heel_share * leg.ball.z);
    return leg;
}

float retarget_scale(const Anatomy *source, const Anatomy *target) {
    const Anatomy *both[] = {source, target};
    float lengths[] = {0, 0};
    for (int i = 0; i < 4 && has_legs(source) && has_legs(target); i++) {
        Leg leg = measure_leg(both[i / 2], i % 2 ? SIDE_RIGHT : SIDE_LEFT, false, quat_identity());
        lengths[i / 2] += leg_length(&leg);
    }
    if (lengths[0] > 0 && lengths[1] > 0) return lengths[1] / lengths[0];
    float hips = human_hip_center(source).y;
    return hips > 0 ? human_hip_center(target).y / hips : 1;
}

LegMap leg_map_build(const RetargetMap *map) {
    const Anatomy *source = map->source, *target = map->target;
    LegMap legs = {map, has_legs(source) && has_legs(target),
                   .source_hips = human_hip_center(source),
                   .target_hips = human_hip_center(target)};
    float source_length = 0, target_length = 0;
    for (int i = 0; legs.has_feet && i < 2; i++) {
        Side side = i == 0 ? SIDE_LEFT : SIDE_RIGHT;
        HumanBone toes = human_bone(HUMAN_LEFT_TOES, side);
        legs.target[i] = measure_leg(
            target, side, human_has(source, toes) && human_has(target, toes), quat_identity());
        legs.source[i] = measure_leg(source, side, human_has(source, toes),
                                     map->rules[legs.target[i].foot].alignment);
        source_length += leg_length(&legs.source[i]) / 2;
        target_length += leg_length(&legs.target[i]) / 2;
    }
    legs.has_feet &= source_length > 0 && target_length > 0;
    legs.source_length = legs.has_feet ? source_length : legs.source_hips.y;
    legs.scale = retarget_scale(source, target);
    return legs;
}

/// A foot in some pose: its ankle, and its rotation from flat.
static Rigid source_foot(const Leg *leg, const Mat4 *skin) {
    return (Rigid){quat_multiply(skin_rotation(skin, leg->foot), leg->flat),
                   m4_point(&skin[leg->foot], leg->ankle)};
}

static float sole_height(const Leg *leg, Rigid foot) {
    return fminf(rigid_point(foot, leg->heel).y, rigid_point(foot, leg->ball).y - leg->ball_height);
}

float leg_map_flat_sole_height(const LegMap *legs, const Mat4 *source_skin) {
    float lowest = INFINITY;
    bool flat = false;
    for (int i = 0; legs->has_feet && i < 2; i++) {
        Rigid foot = source_foot(&legs->source[i], source_skin);
        float height = sole_height(&legs->source[i], foot);
        if (!(height < lowest)) continue;
        lowest = height;
        flat = quat_rotate(foot.rotation, v3(0, 1, 0)).y > flat_cosine;
    }
    return flat ? lowest : INFINITY;
}

static int compare_heights(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

void leg_map_find_floor(LegMap *legs, float *heights, int count) {
    qsort(heights, (size_t)count, sizeof *heights, compare_heights);
    while (count > 0 && isinf(heights[count - 1])) count--;
    float floor = count > 0 ? heights[(int)(floor_quantile * (float)count)] : 0;
    // Soles that stay high are in flight, unless the file's origin shows that it is not bound
    // standing on the floor that its clips use.
    float margin = planted_height * legs->source_length;
    bool bound_on_floor = fabsf(m4_column(&legs->map->source->skeleton.root, 3).y) < margin;
    legs->floor = floor < margin || !bound_on_floor ? floor : 0;
}

/// From the source's space to the target's: scaled about the hips' bound place on the floor.
static Vec3 to_target(const LegMap *legs, Vec3 point) {
    Vec3 from = v3(legs->source_hips.x, legs->floor, legs->source_hips.z);
    return v3_add_scaled(v3(legs->target_hips.x, 0, legs->target_hips.z), v3_sub(point, from),
                         legs->scale);
}

Vec3 leg_map_place_hips(const LegMap *legs, const Mat4 *source_skin) {
    Vec3 posed =
        m4_point(&source_skin[legs->map->source->humanoid.bones[HUMAN_HIPS]], legs->source_hips);
    Vec3 hips = to_target(legs, posed);
    if (!legs->has_feet) return hips;
    // Higher heels raise the hips of a body that stands, but not of one that lies.
    float extra_heel = legs->scale * legs->source[0].heel.y - legs->target[0].heel.y;
    hips.y += extra_heel * glm_clamp_zo((posed.y - legs->floor) / legs->source_length);
    return hips;
}

/// Where the target's ankle must be for the point that its foot rolls on to follow the source's:
///   ankle = to_target(source's contact) + yaw * stance - rotation * contact
/// `stance` is the difference in hip width and foot length. It turns with the foot and not with the
/// hips, so it is constant while the foot is planted.
static Vec3 planted_ankle(const LegMap *legs, int side, Rigid foot) {
    const Leg *from = &legs->source[side], *to = &legs->target[side];
    bool on_ball = quat_rotate(foot.rotation, v3(0, 0, 1)).y < 0;
    Vec3 contact = on_ball ? to->ball : to->heel,
         source_contact = on_ball ? from->ball : from->heel;
    Vec3 stance = v3_add_scaled(contact, source_contact, -legs->scale);
    float extra_width = v3_distance(to->hip, legs->target_hips) -
                        legs->scale * v3_distance(from->hip, legs->source_hips);
    stance.x += side == 0 ? extra_width : -extra_width;
    stance.y = on_ball ? to->ball_height - legs->scale * from->ball_height : 0;
    Vec3 left = quat_rotate(foot.rotation, v3(1, 0, 0));
    Quat yaw = quat_about(atan2f(-left.z, left.x), v3(0, 1, 0));
    Vec3 touch =
        v3_add(to_target(legs, rigid_point(foot, source_contact)), quat_rotate(yaw, stance));
    return v3_sub(touch, quat_rotate(foot.rotation, contact));
}

/// Two-bone IK that keeps the way that the knee points. `drop` is how far the hips have come down.
static void reach(const Leg *leg, const Rigid *motions, float drop, Vec3 goal, Quat *rotations) {
    Vec3 hip = rigid_point(motions[leg->thigh], leg->hip),
         knee = rigid_point(motions[leg->shin], leg->knee);
    Vec3 ankle = rigid_point(motions[leg->foot], leg->ankle), down = v3(0, -1, 0);
    goal.y += drop;
    float length = leg_length(leg);
    Vec3 pole = v3_without(v3_sub(knee, hip), v3_direction(v3_sub(ankle, hip), down));
    Vec3 ahead = quat_rotate(motions[leg->thigh].rotation, v3(0, 0, 1));
    // A knee that is locked a little past straight must still bend forwards.
    if (v3_length(pole) < 2 * knee_bias * length && v3_dot(pole, ahead) < 0)
        pole = v3_without(pole, ahead);
    pole = v3_add_scaled(pole, ahead, knee_bias * length);
    Vec3 new_knee =
        limb_ik_middle(hip, goal, v3_distance(hip, knee), v3_distance(knee, ankle), pole);
    rotations[leg->thigh] = quat_multiply(quat_between(v3_direction(v3_sub(knee, hip), down),
                                                       v3_direction(v3_sub(new_knee, hip), down)),
                                          motions[leg->thigh].rotation);
    rotations[leg->shin] = quat_multiply(quat_between(v3_direction(v3_sub(ankle, knee), down),
                                                      v3_direction(v3_sub(goal, new_knee), down)),
                                         motions[leg->shin].rotation);
}

void leg_map_plant_feet(const LegMap *legs, const Mat4 *source_skin, const Rigid *motions,
                        Vec3 *hips, Quat *rotations) {
    if (!legs->has_feet) return;
    Vec3 goals[2];
    float drop = 0;
    for (int side = 0; side < 2; side++) {
        // 1. A foot near the floor goes where the source's does, and never below the floor.
        const Leg *leg = &legs->target[side];
        Rigid foot = source_foot(&legs->source[side], source_skin);
        float height = (sole_height(&legs->source[side], foot) - legs->floor) / legs->source_length;
        float roll = fabsf(quat_rotate(foot.rotation, v3(1, 0, 0)).y);
        float weight = (1 - glm_smoothstep(planted_height, free_height, height)) *
                       (1 - glm_smoothstep(planted_roll, free_roll, roll));
        Vec3 goal = v3_lerp(rigid_point(motions[leg->foot], leg->ankle),
                            planted_ankle(legs, side, foot), weight);
        goal.y -= fminf(sole_height(leg, (Rigid){foot.rotation, goal}), 0);
        goals[side] = goal;

        // 2. The hips come down as far as a leg under them falls short.
        Vec3 span = v3_sub(rigid_point(motions[leg->thigh], leg->hip), goal);
        float shortfall = v3_length(span) - straightest * leg_length(leg);
        drop = fmaxf(drop, weight * shortfall * fmaxf(v3_direction(span, v3(0, 0, 0)).y, 0));
    }
    // 3. The knees bend to suit.
    hips->y -= drop;
    for (int side = 0; side < 2; side++)
        reach(&legs->target[side], motions, drop, goals[side], rotations);
}
