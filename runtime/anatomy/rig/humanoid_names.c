// Reads a humanoid's bones from their names.
//
// Mixamo, HumanIK, CMU, Unreal, Biped, Rigify, Character Creator, Daz and VRM differ in their terms
// and in what they put round them. So with sides, digits and punctuation set aside, a name must be
// exactly prefix + term + suffix, with one prefix and suffix for the whole rig. Each bone that is
// called a thigh proposes a prefix and a suffix. Exactness leaves out twist, roll and IK bones, and
// of several whole sets, such as Rigify's ORG- and DEF-, the one that moves the most skin wins.
#include "anatomy/rig/known_bones.h"

#include <string.h>

/// In the order in which they are looked for, each with its terms from the surest. No bone is used
/// twice, so "leg" is the shin where another bone is the thigh, and "shoulder" is the clavicle
/// where another is the upper arm.
static const struct {
    HumanBone bone;
    const char *terms;
} conventions[] = {
    {HUMAN_LEFT_UPPER_LEG, "upleg upperleg legupper thigh thighbend thighstretch femur leg hip"},
    {HUMAN_LEFT_LOWER_LEG, "lowerleg leglower lowleg downleg calf shin tibia legstretch leg knee"},
    {HUMAN_LEFT_FOOT, "ankle foot"},
    {HUMAN_LEFT_TOES, "toebase ball toes toe"},
    {HUMAN_LEFT_UPPER_ARM,
     "upperarm armupper uparm shldrbend shldr humerus armstretch arm shoulder"},
    {HUMAN_LEFT_LOWER_ARM,
     "forearm lowerarm armlower lowarm forearmbend forearmstretch radius ulna elbow"},
    {HUMAN_LEFT_HAND, "hand wrist"},
    {HUMAN_LEFT_SHOULDER, "clavicle collar shoulder scapula"},
    {HUMAN_HIPS, "pelvis hips hip spine"},
    {HUMAN_NECK, "neck necklower lowerneck necktwist"},
    {HUMAN_HEAD, "head"},
    {HUMAN_JAW, "jaw jawroot lowerjaw"},
    {HUMAN_LEFT_EYE, "eye"},
};

/// Rigify calls every bone from the hips to the head "spine". The fifth starts the neck.
enum { RIGIFY_SPINE_BONES = 7, RIGIFY_NECK = 4 };

static const float BONE_SCORE = 0.01f; ///< What a bone adds to its set's share of the skin.

typedef struct Matcher {
    const RigAnalysis *rig;
    const NameStem *stems;
    const bool *moves_skin; ///< For each bone: it or one below it in the file does.
    /// The name that proposed the prefix and suffix, and where its term starts and ends.
    const char *example;
    size_t term_start, term_end;
} Matcher;

static bool is_named(const Matcher *matcher, int bone, Side side, const char *term, size_t length) {
    const char *letters = matcher->stems[bone].letters;
    return matcher->stems[bone].side == side && matcher->rig->nodes[bone].owner == bone &&
           !strncmp(letters, matcher->example, matcher->term_start) &&
           !strncmp(letters + matcher->term_start, term, length) &&
           !strcmp(letters + matcher->term_start + length, matcher->example + matcher->term_end);
}

/// The first bone with the surest term. Of the halves of a split bone, that is the upper. One that
/// moves no skin must hang on its human parent, or it is a control.
static int find_bone(const Matcher *matcher, const HumanoidMap *map, HumanBone human,
                     const char *terms) {
    const RigAnalysis *rig = matcher->rig;
    int parent = human == HUMAN_HIPS ? NO_BONE : map->bones[human_bone_parent(human)];
    for (size_t length = 0; *terms; terms += length + (terms[length] == ' ')) {
        length = strcspn(terms, " ");
        for (int i = 0; i < rig->node_count; i++) {
            if (!is_named(matcher, i, human_bone_side(human), terms, length) ||
                humanoid_map_has(map, i))
                continue;
            if (matcher->moves_skin[i] || (parent != NO_BONE && rig_bone_descends(rig, i, parent)))
                return i;
        }
    }
    return NO_BONE;
}

/// A forearm that hangs on an elbow, or a hand on a wrist, turns there.
static void prefer_joint(const Matcher *matcher, HumanoidMap *map, HumanBone human,
                         const char *term) {
    int *bone = &map->bones[human];
    int parent = *bone == NO_BONE ? NO_BONE : matcher->rig->anatomy->skeleton.bones[*bone].parent;
    if (parent >= 0 && is_named(matcher, parent, human_bone_side(human), term, strlen(term)))
        *bone = parent;
}

static void read_rigify_spine(const Matcher *matcher, HumanoidMap *map) {
    int spine[RIGIFY_SPINE_BONES], count = 0;
    for (int i = 0; i < matcher->rig->node_count; i++) {
        if (!is_named(matcher, i, SIDE_CENTER, "spine", strlen("spine"))) continue;
        if (count == RIGIFY_SPINE_BONES) return;
        spine[count++] = i;
    }
    if (count < RIGIFY_SPINE_BONES || spine[0] != map->bones[HUMAN_HIPS]) return;
    map->bones[HUMAN_NECK] = spine[RIGIFY_NECK];
    map->bones[HUMAN_HEAD] = spine[RIGIFY_SPINE_BONES - 1];
}

static HumanoidMap match_all(const Matcher *matcher) {
    HumanoidMap map = humanoid_map_empty();
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        for (int i = 0; i < COUNT_OF(conventions); i++) {
            HumanBone human = human_bone(conventions[i].bone, side);
            if (map.bones[human] != NO_BONE) continue;
            map.bones[human] = find_bone(matcher, &map, human, conventions[i].terms);
        }
        prefer_joint(matcher, &map, human_bone(HUMAN_LEFT_LOWER_ARM, side), "elbow");
        prefer_joint(matcher, &map, human_bone(HUMAN_LEFT_HAND, side), "wrist");
    }
    if (map.bones[HUMAN_HEAD] == NO_BONE && map.bones[HUMAN_NECK] == NO_BONE)
        read_rigify_spine(matcher, &map);
    return map;
}

/// 0 unless both long bones of every limb are there.
static float score_map(const RigAnalysis *rig, const HumanoidMap *map) {
    for (KnownLimb limb = 0; limb < KNOWN_LIMB_COUNT; limb++) {
        const int *bones = &map->bones[known_limb_first_bone(limb)];
        if (bones[0] == NO_BONE || bones[1] == NO_BONE) return 0;
    }
    float score = 0;
    for (int i = 0; i < HUMAN_BONE_COUNT; i++) {
        if (map->bones[i] == NO_BONE) continue;
        score += BONE_SCORE + rig->nodes[map->bones[i]].skin.area / rig->body.area;
    }
    return score;
}

/// A role is a HumanBone's name, as VRM or a script spells it. Fingers are found later.
static HumanoidMap read_roles(const RigAnalysis *rig) {
    HumanoidMap map = humanoid_map_empty();
    for (int i = 0; i < rig->node_count; i++) {
        const char *role = rig->anatomy->skeleton.bones[i].role;
        NameStem stem = name_stem(role ? role : "");
        for (HumanBone left = 0; role && left < HUMAN_LEFT_FINGERS; left++) {
            if (strcmp(name_stem(human_bone_names[left]).letters, stem.letters) != 0) continue;
            if (!humanoid_map_has(&map, rig->nodes[i].owner))
                map.bones[human_bone(left, stem.side)] = rig->nodes[i].owner;
        }
    }
    return map;
}

HumanoidMap humanoid_names_match(RigAnalysis *rig) {
    if (rig_has_roles(rig)) return read_roles(rig);
    HumanoidMap best = humanoid_map_empty();
    const Bone *bones = rig->anatomy->skeleton.bones;
    NameStem *stems = ARENA_NEW(&rig->scratch, NameStem, rig->node_count);
    bool *moves_skin = ARENA_NEW(&rig->scratch, bool, rig->node_count);
    rig->out_of_memory |= !stems || !moves_skin;
    if (!stems || !moves_skin) return best;

    for (int i = rig->node_count - 1; i >= 0; i--) {
        stems[i] = name_stem(bones[i].name);
        moves_skin[i] |= rig->nodes[i].skin.area > 0;
        if (bones[i].parent >= 0) moves_skin[bones[i].parent] |= moves_skin[i];
    }

    float best_score = 0;
    for (int i = 0; i < rig->node_count; i++) {
        if (stems[i].side != SIDE_LEFT || !moves_skin[i]) continue;
        const char *terms = conventions[0].terms;
        for (size_t length = 0; *terms; terms += length + (terms[length] == ' ')) {
            length = strcspn(terms, " ");
            for (const char *at = stems[i].letters; *at; at++) {
                if (strncmp(at, terms, length) != 0) continue;
                size_t start = (size_t)(at - stems[i].letters);
                Matcher matcher = {rig, stems, moves_skin, stems[i].letters, start, start + length};
                HumanoidMap map = match_all(&matcher);
                float score = score_map(rig, &map);
                if (score > best_score) best = map, best_score = score;
            }
        }
    }
    return best;
}
