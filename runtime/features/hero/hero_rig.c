#include "features/hero/hero_rig.h"

#include <string.h>

enum { UNASSIGNED = SEGMENT_COUNT };

/// Of a limb with no hand or foot: the share of its length at which one would start.
static const float end_share = 0.85f;
/// A pair of arms that is bound bent by more than this sine shows which way its elbows go.
static const float telling_bend = 0.25f;

static const char *const limb_parts[HERO_LIMB_COUNT][3] = {
    {"left_upper_arm", "left_forearm", "left_hand"},
    {"right_upper_arm", "right_forearm", "right_hand"},
    {"right_thigh", "right_shin", "right_foot"},
    {"left_thigh", "left_shin", "left_foot"},
};

/// A 1.8 m person's joints, on the left side.
static const Vec3 usual_trunk[SEGMENT_LIMBS] = {
    {{0, 0.94f, 0}}, {{0, 1.08f, 0}}, {{0, 1.25f, 0}}, {{0, 1.51f, 0}}};
static const Vec3 usual_shoulder = {{0.2f, 1.44f, -0.02f}};
static const LimbJoints usual_leg = {{{0.1f, 0.94f, 0}}, {{0.1f, 0.52f, 0.05f}}, {{0.1f, 0.1f, 0}}};
static const float usual_head_radius = 0.11f;

static Vec3 joint_of(const Anatomy *anatomy, int bone) {
    return m4_column(&anatomy->skeleton.bones[bone].bind, 3);
}

static Side side_of(int limb) {
    return limb_outward(limb) > 0 ? SIDE_LEFT : SIDE_RIGHT;
}

bool anatomy_is_whole_humanoid(const Anatomy *anatomy) {
    for (int limb = 0; limb < HERO_LIMB_COUNT; limb++) {
        if (anatomy_part_named(anatomy, limb_parts[limb][0]) == NO_PART) return false;
    }
    return anatomy->kind == BODY_HUMANOID;
}

static Vec3 hinge_for(LimbJoints joints, Vec3 pole) {
    return v3_direction(v3_cross(pole, v3_sub(joints.end, joints.root)), v3(1, 0, 0));
}

/// A sole lies level on the floor, a little ahead of its ankle.
static void measure_foot(HeroLimb *leg) {
    const float ahead_share = 0.08f; // Of the leg's length.
    Vec3 ankle = leg->bound.end;
    leg->contact = (Rigid){limb_rotation(v3(0, 0, 1), v3(0, 1, 0)),
                           v3(ankle.x, 0, ankle.z + ahead_share * limb_length(leg->bound))};
    leg->hinge = hinge_for(leg->bound, v3(0, 0, 1));
}

/// A limb's bones and joints, from its parts. It notes the segment of each of those.
static void measure_limb(const Anatomy *anatomy, int index, HeroLimb *limb, uint8_t *of_part) {
    const Part *parts[3] = {0};
    for (int i = 0; i < 3; i++) {
        int part = anatomy_part_named(anatomy, limb_parts[index][i]);
        if (part != NO_PART) of_part[part] = (uint8_t)limb_segment(index, LIMB_UPPER + i);
        parts[i] = part != NO_PART ? &anatomy->parts[part] : parts[i > 0 ? i - 1 : 0];
    }
    if (!parts[0] || !parts[1] || !parts[2]) return;
    LimbJoints bound = {parts[0]->pivot, parts[1]->pivot, parts[2]->pivot};
    if (parts[2] == parts[1]) bound.end = v3_lerp(bound.root, parts[1]->tip, end_share);
    if (parts[1] == parts[0]) bound.middle = v3_lerp(bound.root, bound.end, 0.5f);
    *limb = (HeroLimb){
        parts[0]->bone, parts[1]->bone, parts[2]->bone, {.bone = NO_BONE}, .bound = bound};
}

/// The segment of the nearest marked bone at or above `bone`, or UNASSIGNED.
static int inherited(const Skeleton *skeleton, const uint8_t *marks, int bone) {
    while (bone >= 0 && marks[bone] == UNASSIGNED) bone = skeleton->bones[bone].parent;
    return bone < 0 ? UNASSIGNED : marks[bone];
}

static void measure_trunk(const Anatomy *anatomy, HeroRig *rig, uint8_t *marks) {
    static const HumanBone humans[] = {HUMAN_HIPS, HUMAN_SPINE, HUMAN_CHEST};
    const HumanoidMap *map = &anatomy->humanoid;
    const HeroLimb *limbs = rig->limbs;
    for (int i = SEGMENT_SPINE; i <= SEGMENT_CHEST; i++) {
        int bone = map->bones[humans[i]];
        rig->has_segment[i] = bone != NO_BONE;
        rig->joints[i] = (RigPoint){bone, bone == NO_BONE ? v3(0, 0, 0) : joint_of(anatomy, bone)};
        if (bone != NO_BONE) marks[bone] = (uint8_t)i;
    }
    rig->has_segment[SEGMENT_HIPS] = true;
    rig->joints[SEGMENT_HIPS] =
        (RigPoint){anatomy->parts[0].bone,
                   v3_lerp(limbs[ATTACKER_BOOT].bound.root, limbs[HERO_LEFT_LEG].bound.root, 0.5f)};
    int part = anatomy_part_named(anatomy, "head");
    if (part != NO_PART) {
        const Part *head = &anatomy->parts[part];
        rig->joints[SEGMENT_HEAD] = (RigPoint){head->bone, head->pivot};
        rig->head = (RigPoint){head->center_bone, head->center};
        rig->head_radius = head->radius;
    } else {
        Vec3 collar = v3_lerp(limbs[0].bound.root, limbs[1].bound.root, 0.5f);
        rig->head = rig->joints[SEGMENT_HEAD] = (RigPoint){anatomy->parts[0].bone, collar};
    }
}

/// Parts follow the skin, whatever the file's hierarchy, so they decide a bone's segment. Only the
/// trunk, which has more segments than parts, is divided by the hierarchy.
static void measure_body(const Anatomy *anatomy, HeroRig *rig, uint8_t *marks) {
    uint8_t of_part[ANATOMY_MAX_PARTS];
    memset(of_part, UNASSIGNED, sizeof of_part);
    for (int i = 0; i < HERO_LIMB_COUNT; i++) {
        HeroLimb *limb = &rig->limbs[i];
        measure_limb(anatomy, i, limb, of_part);
        if (i >= HERO_ARM_COUNT) {
            measure_foot(limb);
            continue;
        }
        limb->hinge = hinge_for(limb->bound, v3(0, 0, -1));
        hero_measure_hand(anatomy, &anatomy->humanoid, side_of(i), limb);
        int clavicle = anatomy->humanoid.bones[human_bone(HUMAN_LEFT_SHOULDER, side_of(i))];
        if (clavicle == NO_BONE || clavicle == limb->upper) continue;
        limb->girdle = (RigPoint){clavicle, joint_of(anatomy, clavicle)};
        marks[clavicle] = (uint8_t)limb_segment(i, LIMB_GIRDLE);
    }
    measure_trunk(anatomy, rig, marks);
    for (int i = 0; i < anatomy->part_count; i++) {
        const Part *part = &anatomy->parts[i];
        if (of_part[i] != UNASSIGNED) continue;
        of_part[i] = part->parent == NO_PART    ? SEGMENT_HIPS
                     : part->zone == ZONE_HEAD  ? SEGMENT_HEAD
                     : part->zone == ZONE_TORSO ? SEGMENT_CHEST
                                                : of_part[part->parent];
    }
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        int part = anatomy->bone_parts[bone], marked = inherited(&anatomy->skeleton, marks, bone);
        bool in_trunk = anatomy->parts[part].zone == ZONE_TORSO || marks[bone] != UNASSIGNED;
        rig->segments[bone] = in_trunk && marked != UNASSIGNED ? (uint8_t)marked : of_part[part];
    }
}

/// Hangs one of a pair of arms straight down from the usual shoulder, with its elbow behind.
static void measure_loose_arm(const Anatomy *anatomy, const HumanoidMap *map, int index,
                              HeroLimb *arm, uint8_t *marks) {
    const int *bones = &map->bones[human_bone(HUMAN_LEFT_UPPER_ARM, side_of(index))];
    LimbJoints bound = {joint_of(anatomy, bones[0]), joint_of(anatomy, bones[1]),
                        joint_of(anatomy, bones[2])};
    *arm = (HeroLimb){bones[0], bones[1], bones[2], {.bone = NO_BONE}, .bound = bound};
    for (int i = 0; i < 3; i++) marks[bones[i]] = (uint8_t)limb_segment(index, LIMB_UPPER + i);
    Vec3 thumb_side = hero_measure_hand(anatomy, map, side_of(index), arm);
    Vec3 bent = v3_cross(v3_direction(v3_sub(bound.middle, bound.root), v3(0, -1, 0)),
                         v3_direction(v3_sub(bound.end, bound.middle), v3(0, -1, 0)));
    arm->hinge = v3_length(bent) > telling_bend ? glms_vec3_normalize(bent)
                                                : hinge_for(bound, v3_negate(thumb_side));
    Quat turn =
        quat_multiply(quat_from_axes(v3(-1, 0, 0), v3(0, -1, 0)),
                      quat_inverse(quat_from_axes(arm->hinge, v3_sub(bound.end, bound.root))));
    Vec3 shoulder = v3_scale(usual_shoulder, limb_length(bound) / USUAL_ARM_LENGTH);
    shoulder.x *= limb_outward(index);
    arm->hanging = (Rigid){turn, v3_sub(shoulder, quat_rotate(turn, bound.root))};
}

static void measure_pair(const Anatomy *anatomy, const HumanoidMap *map, HeroRig *rig,
                         uint8_t *marks) {
    for (int i = 0; i < HERO_ARM_COUNT; i++)
        measure_loose_arm(anatomy, map, i, &rig->limbs[i], marks);
    float scale = limb_length(rig->limbs[ATTACKER_RIGHT_HAND].bound) / USUAL_ARM_LENGTH;
    for (int i = 0; i < SEGMENT_LIMBS; i++) {
        rig->joints[i] = (RigPoint){NO_BONE, v3_scale(usual_trunk[i], scale)};
        rig->has_segment[i] = true;
    }
    rig->head = rig->joints[SEGMENT_HEAD];
    rig->head_radius = usual_head_radius * scale;
    for (int i = HERO_ARM_COUNT; i < HERO_LIMB_COUNT; i++) {
        Vec3 factors = v3(scale * limb_outward(i), scale, scale);
        rig->limbs[i] = (HeroLimb){NO_BONE,
                                   NO_BONE,
                                   NO_BONE,
                                   {.bone = NO_BONE},
                                   .bound = {glms_vec3_mul(usual_leg.root, factors),
                                             glms_vec3_mul(usual_leg.middle, factors),
                                             glms_vec3_mul(usual_leg.end, factors)}};
        measure_foot(&rig->limbs[i]);
    }
    // A bone above the arms, such as a clavicle, goes with the nearer one.
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        int marked = inherited(&anatomy->skeleton, marks, bone);
        Vec3 joint = joint_of(anatomy, bone);
        int nearer = v3_distance(joint, rig->limbs[1].bound.root) <
                     v3_distance(joint, rig->limbs[0].bound.root);
        rig->segments[bone] =
            (uint8_t)(marked != UNASSIGNED ? marked : limb_segment(nearer, LIMB_GIRDLE));
    }
}

/// Bones below a finger joint, such as its tip, move with it.
static void assign_fingers(const Skeleton *skeleton, HeroRig *rig) {
    memset(rig->finger_joints, -1, sizeof rig->finger_joints);
    for (int arm = 0; arm < HERO_ARM_COUNT; arm++) {
        for (int i = 0; i < rig->limbs[arm].finger_count; i++) {
            int bone = rig->limbs[arm].fingers[i].bone;
            rig->finger_joints[bone] = (int8_t)i;
            rig->segments[bone] = (uint8_t)limb_segment(arm, LIMB_END);
        }
    }
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        int parent = skeleton->bones[bone].parent;
        if (parent < 0 || rig->finger_joints[bone] >= 0 || rig->finger_joints[parent] < 0) continue;
        rig->finger_joints[bone] = rig->finger_joints[parent];
        rig->segments[bone] = rig->segments[parent];
    }
}

void hero_rig_build(const Anatomy *anatomy, const HumanoidMap *arms, HeroRig *rig) {
    uint8_t marks[MODEL_MAX_BONES];
    memset(marks, UNASSIGNED, sizeof marks);
    *rig = (HeroRig){.has_body = !arms};
    if (arms) {
        measure_pair(anatomy, arms, rig, marks);
    } else {
        measure_body(anatomy, rig, marks);
    }
    rig->arm_scale = limb_length(rig->limbs[ATTACKER_RIGHT_HAND].bound) / USUAL_ARM_LENGTH;
    rig->leg_scale = limb_length(rig->limbs[ATTACKER_BOOT].bound) / USUAL_LEG_LENGTH;
    assign_fingers(&anatomy->skeleton, rig);
}
