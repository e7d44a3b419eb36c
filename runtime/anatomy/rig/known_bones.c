#include "anatomy/rig/known_bones.h"

#include "anatomy/rig/carried.h"

static const float ERECT_COSINE = 0.57f; ///< The trunk is within 55 degrees of the legs' line.
/// A trunk this near to the file's up is a crouching person's, if the legs lead down this steeply.
static const float VERTICAL_COSINE = 0.8f, CROUCH_SINE = 0.3f;
static const float SYMMETRY_COSINE = 0.94f; ///< A plane within 20 degrees of the joints' is kept.
static const float HIPS_DISTANCE = 0.5f;    ///< The most from the hip joints, in trunk lengths.
static const float LEAST_WIDTH = 0.01f;     ///< Of the body's size: joints that show a direction.

HumanBone known_limb_first_bone(KnownLimb limb) {
    bool arm = limb == KNOWN_LEFT_ARM || limb == KNOWN_RIGHT_ARM;
    bool left = limb == KNOWN_LEFT_ARM || limb == KNOWN_LEFT_LEG;
    return human_bone(arm ? HUMAN_LEFT_UPPER_ARM : HUMAN_LEFT_UPPER_LEG,
                      left ? SIDE_LEFT : SIDE_RIGHT);
}

int known_node(const RigAnalysis *rig, HumanBone bone) {
    int node = rig->known.map.bones[bone];
    return rig->known.humanoid && node != NO_BONE && rig->nodes[node].in_tree ? node : NO_NODE;
}

/// The middle of the joints of a left limb and of the right one that follows it.
static Vec3 between_pair(const RigAnalysis *rig, const int *pair) {
    return v3_lerp(rig->nodes[pair[0]].joint, rig->nodes[pair[1]].joint, 0.5f);
}

/// The last known joint of a leg below its hip, or else the end of its chain in the body tree.
static Vec3 leg_end(const RigAnalysis *rig, KnownLimb leg, int start) {
    const int *bones = &rig->known.map.bones[known_limb_first_bone(leg)];
    for (int i = 2; i > 0; i--) {
        if (bones[i] != NO_BONE) return rig->nodes[bones[i]].joint;
    }
    if (!rig->nodes[start].in_tree) return rig->nodes[start].skin_end;
    Chain chain = rig_chain_from(rig, start);
    return rig->nodes[chain.nodes[chain.count - 1]].skin_end;
}

Posture posture_of_limbs(const RigAnalysis *rig, const int limb_bones[KNOWN_LIMB_COUNT]) {
    Vec3 hips = between_pair(rig, &limb_bones[KNOWN_LEFT_LEG]);
    Vec3 feet = v3_lerp(leg_end(rig, KNOWN_LEFT_LEG, limb_bones[KNOWN_LEFT_LEG]),
                        leg_end(rig, KNOWN_RIGHT_LEG, limb_bones[KNOWN_RIGHT_LEG]), 0.5f);
    return (Posture){v3_sub(between_pair(rig, &limb_bones[KNOWN_LEFT_ARM]), hips),
                     v3_sub(hips, feet)};
}

bool posture_is_erect(Posture posture) {
    return v3_dot(posture.trunk, posture.legs) >
           ERECT_COSINE * v3_length(posture.trunk) * v3_length(posture.legs);
}

/// The bone near the hip joints that carries all four limbs in the file, or NO_BONE. Some rigs hang
/// everything on a control at the floor.
static int find_common_hips(const RigAnalysis *rig, int named) {
    const Bone *bones = rig->anatomy->skeleton.bones;
    const int *limbs = rig->known.limb_bones;
    int common = limbs[0];
    for (int i = 1; i < KNOWN_LIMB_COUNT; i++) {
        while (common >= 0 && !rig_bone_descends(rig, limbs[i], common))
            common = bones[common].parent;
    }
    if (common < 0 || rig->nodes[common].known) return NO_BONE;
    if (named != NO_BONE ? !rig_bone_descends(rig, named, common)
                         : !bones[common].is_joint && rig->nodes[common].skin.area <= 0) {
        return NO_BONE;
    }
    float distance =
        v3_distance(rig->nodes[common].joint, between_pair(rig, &limbs[KNOWN_LEFT_LEG]));
    return distance < HIPS_DISTANCE * v3_length(posture_of_limbs(rig, limbs).trunk) ? common
                                                                                    : NO_BONE;
}

/// Some rigs give the name "pelvis" to a bone that carries only the legs. The body is rooted there
/// if it has skin, while clips move the bone above it.
static void choose_hips(RigAnalysis *rig) {
    KnownBones *known = &rig->known;
    int *hips = &known->map.bones[HUMAN_HIPS];
    known->moving_hips = known->from_script[HUMAN_HIPS] || (rig_has_roles(rig) && *hips != NO_BONE)
                             ? NO_BONE
                             : find_common_hips(rig, *hips);
    bool holds_legs = *hips != NO_BONE && rig->nodes[*hips].skin.area > 0 &&
                      rig_bone_descends(rig, known->limb_bones[KNOWN_LEFT_LEG], *hips);
    if (known->moving_hips != NO_BONE && !holds_legs) *hips = known->moving_hips;
}

/// The topmost known bone of a limb, or NO_BONE.
static int first_known_bone(const RigAnalysis *rig, KnownLimb limb) {
    const int *bones = &rig->known.map.bones[known_limb_first_bone(limb)];
    return bones[0] != NO_BONE ? bones[0] : bones[1] != NO_BONE ? bones[1] : bones[2];
}

static NameTag tag_of(HumanBone human) {
    static const NameTag tags[HUMAN_LEFT_FINGERS] = {
        [HUMAN_NECK] = TAG_NECK,
        [HUMAN_HEAD] = TAG_HEAD,
        [HUMAN_LEFT_SHOULDER] = TAG_CLAVICLE,
        [HUMAN_LEFT_UPPER_ARM] = TAG_UPPER_ARM,
        [HUMAN_LEFT_LOWER_ARM] = TAG_FOREARM,
        [HUMAN_LEFT_HAND] = TAG_HAND,
        [HUMAN_LEFT_UPPER_LEG] = TAG_THIGH,
        [HUMAN_LEFT_LOWER_LEG] = TAG_SHIN,
        [HUMAN_LEFT_FOOT] = TAG_FOOT,
        [HUMAN_LEFT_TOES] = TAG_LEG,
    };
    HumanBone left = human_bone(human, SIDE_LEFT);
    return left < HUMAN_LEFT_FINGERS ? tags[left] : TAG_NONE;
}

/// Gives known bones the hints that the plainest names would.
static void set_hints(RigAnalysis *rig) {
    for (HumanBone human = 0; human < HUMAN_BONE_COUNT; human++) {
        int bone = rig->known.map.bones[human];
        if (bone == NO_BONE) continue;
        rig->nodes[bone].hint.tag = tag_of(human);
        rig->nodes[bone].hint.side = human_bone_side(human);
    }
}

void known_bones_set_limbs(RigAnalysis *rig, const int limb_bones[KNOWN_LIMB_COUNT]) {
    KnownBones *known = &rig->known;
    known->humanoid = true;
    for (KnownLimb limb = 0; limb < KNOWN_LIMB_COUNT; limb++) {
        int named = first_known_bone(rig, limb);
        known->limb_bones[limb] = named != NO_BONE ? named : limb_bones[limb];
        rig->nodes[known->limb_bones[limb]].known = true;
    }
    choose_hips(rig);
    for (HumanBone human = 0; human < HUMAN_BONE_COUNT; human++) {
        if (known->map.bones[human] != NO_BONE) rig->nodes[known->map.bones[human]].known = true;
    }
    set_hints(rig);
}

static bool apply_script(RigAnalysis *rig, Error *error) {
    KnownBones *known = &rig->known;
    for (int i = 0; i < rig->overrides->bone_count; i++) {
        const BoneOverride *override = &rig->overrides->bones[i];
        const char *field = RIG_PRINT(rig, "bones.%s", human_bone_names[override->human]);
        int bone = NO_BONE;
        if (override->bone) {
            bone = rig_find_bone(rig, override->bone, field, error);
            if (bone < 0) return false;
            bone = rig->nodes[bone].owner;
        }
        for (HumanBone other = 0; other < HUMAN_BONE_COUNT && bone != NO_BONE; other++) {
            if (known->map.bones[other] != bone || other == override->human) continue;
            if (known->from_script[other]) {
                return FAIL(error, GORE_INVALID_ARGUMENT, "%s: the bone \"%s\" is already the %s",
                            field, override->bone, human_bone_names[other]);
            }
            known->map.bones[other] = NO_BONE;
        }
        known->map.bones[override->human] = bone;
        known->from_script[override->human] = true;
    }
    return true;
}

bool known_bones_find(RigAnalysis *rig, Error *error) {
    KnownBones *known = &rig->known;
    int kind = rig->overrides->kind;
    known->map = humanoid_map_empty();
    if (kind >= 0 && kind != BODY_HUMANOID) return true;
    known->required = kind == BODY_HUMANOID || rig->overrides->bone_count > 0 || rig_has_roles(rig);
    known->map = humanoid_names_match(rig);
    if (!apply_script(rig, error)) return false;

    int limb_bones[KNOWN_LIMB_COUNT];
    for (KnownLimb limb = 0; limb < KNOWN_LIMB_COUNT; limb++) {
        limb_bones[limb] = first_known_bone(rig, limb);
        if (limb_bones[limb] != NO_BONE) continue;
        set_hints(rig); // They steer the search by shape for the rest.
        return true;
    }
    // Riggers give a person's names to horses and dinosaurs too. Those are left to their shape.
    Posture posture = posture_of_limbs(rig, limb_bones);
    bool vertical = posture.trunk.y > VERTICAL_COSINE * v3_length(posture.trunk) &&
                    posture.legs.y > CROUCH_SINE * v3_length(posture.legs);
    if (known->required || posture_is_erect(posture) || vertical) {
        known_bones_set_limbs(rig, limb_bones);
    } else {
        known->map = humanoid_map_empty();
    }
    return true;
}

void known_bones_correct_symmetry(RigAnalysis *rig) {
    if (!rig->known.humanoid) return;
    const int *limbs = rig->known.limb_bones;
    Vec3 arms =
        v3_sub(rig->nodes[limbs[KNOWN_LEFT_ARM]].joint, rig->nodes[limbs[KNOWN_RIGHT_ARM]].joint);
    Vec3 legs =
        v3_sub(rig->nodes[limbs[KNOWN_LEFT_LEG]].joint, rig->nodes[limbs[KNOWN_RIGHT_LEG]].joint);
    Vec3 across = v3_add_scaled(arms, legs, v3_dot(arms, legs) < 0 ? -1.0f : 1.0f);
    if (v3_length(across) < LEAST_WIDTH * rig->size) return;
    Vec3 normal = glms_vec3_normalize(across);
    if (rig->symmetric && fabsf(v3_dot(normal, rig->mirror.normal)) > SYMMETRY_COSINE) return;
    direction_snap_to_axis(&normal);
    rig->mirror = (Plane){normal, v3_dot(normal, between_pair(rig, &limbs[KNOWN_LEFT_LEG]))};
    rig->symmetric = true;
}

/// Whether the node is the head or on a limb, so that no other limb can grow from it.
static bool is_extremity(const RigAnalysis *rig, int node) {
    const KnownBones *known = &rig->known;
    for (KnownLimb limb = 0; limb < KNOWN_LIMB_COUNT; limb++) {
        if (known->limb_bones[limb] == node) return true;
    }
    for (HumanBone human = HUMAN_HEAD; human < HUMAN_BONE_COUNT; human++) {
        bool clavicle = human_bone(human, SIDE_LEFT) == HUMAN_LEFT_SHOULDER;
        if (known->map.bones[human] == node && !clavicle) return true;
    }
    return false;
}

/// Lifts `node` off any limb or head that it hangs on, onto the trunk from which that grows.
static void link_to_trunk(RigAnalysis *rig, int node) {
    if (node == NO_NODE || !rig->nodes[node].in_tree) return;
    int parent = rig->nodes[node].parent;
    for (int at = parent; at != NO_NODE; at = rig->nodes[at].parent) {
        if (is_extremity(rig, at)) parent = rig->nodes[at].parent;
    }
    if (parent != NO_NODE && parent != rig->nodes[node].parent) rig_relink(rig, node, parent);
}

/// Links `node` below `above`, unless it is there already with no other extremity between.
static void link_below(RigAnalysis *rig, int node, int above) {
    int at = rig->nodes[node].in_tree ? rig->nodes[node].parent : NO_NODE;
    while (at != NO_NODE && at != above && !is_extremity(rig, at)) at = rig->nodes[at].parent;
    if (at != above && !rig_descends(rig, above, node)) rig_relink(rig, node, above);
}

void known_bones_correct_tree(RigAnalysis *rig) {
    const KnownBones *known = &rig->known;
    if (!known->humanoid) return;
    int hips = known->map.bones[HUMAN_HIPS], root = rig->order[0];
    if (hips != NO_BONE && !rig->nodes[hips].in_tree) {
        rig->nodes[hips].parent = NO_NODE;
        rig->nodes[hips].in_tree = true;
        rig_relink(rig, root, hips);
        rig_reroot(rig, hips);
    } else if (hips != NO_BONE && hips != root) {
        rig_reroot(rig, hips);
    }
    root = rig->order[0];

    int neck = known_node(rig, HUMAN_NECK), head = known_node(rig, HUMAN_HEAD);
    link_to_trunk(rig, neck);
    link_to_trunk(rig, head);
    if (neck != NO_NODE && head != NO_NODE) link_below(rig, head, neck);
    for (KnownLimb limb = 0; limb < KNOWN_LIMB_COUNT; limb++) {
        int above = known->limb_bones[limb];
        if (!rig->nodes[above].in_tree) rig_relink(rig, above, root);
        link_to_trunk(rig, above);
        const int *bones = &known->map.bones[known_limb_first_bone(limb)];
        for (int i = 1; i < 3; i++) {
            if (bones[i] == NO_BONE || bones[i] == above) continue;
            link_below(rig, bones[i], above);
            above = bones[i];
        }
    }
    rig_reroot(rig, root);
}
