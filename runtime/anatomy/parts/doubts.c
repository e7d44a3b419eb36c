#include "anatomy/parts/doubts.h"

#include "anatomy/classify/limbs.h"

#include <string.h>

static const float SHORTEST_PERSON = 1, TALLEST_PERSON = 2.6f, USUAL_PERSON = 1.8f; ///< Metres.
/// kg: more than a bull, and less than a mouse. A suggested height gives the third.
static const float HEAVIEST_ANIMAL = 1500, LIGHTEST_ANIMAL = 0.02f, USUAL_ANIMAL = 250;

static void doubt_size(RigAnalysis *rig) {
    const Anatomy *anatomy = rig->anatomy;
    const AnatomyOverrides *overrides = rig->overrides;
    if (!isnan(overrides->height) || !isnan(overrides->scale) || rig->size_in_doubt) return;
    bool person = anatomy->kind == BODY_HUMANOID;
    if (person ? anatomy->height >= SHORTEST_PERSON && anatomy->height <= TALLEST_PERSON
               : !isnan(overrides->mass) ||
                     (anatomy->mass >= LIGHTEST_ANIMAL && anatomy->mass <= HEAVIEST_ANIMAL)) {
        return;
    }
    float height = person ? USUAL_PERSON : anatomy->height * cbrtf(USUAL_ANIMAL / anatomy->mass);
    rig_warn(rig,
             RIG_PRINT(rig,
                       "it stands %s m tall and weighs %s kg, which is unlikely. Give its "
                       "real height, as in height = %s, or keep this one with scale = %s",
                       rig_number(rig, anatomy->height, 3),
                       rig_number(rig, anatomy->mass < 1 ? anatomy->mass : roundf(anatomy->mass),
                                  anatomy->mass < 1 ? 2 : 9),
                       rig_number(rig, height, 2), rig_number(rig, anatomy->scale, 4)));
}

static bool script_mentions_head(const RigAnalysis *rig) {
    for (int i = 0; i < rig->overrides->part_count; i++) {
        if (!strcmp(rig->overrides->parts[i].name, "head")) return true;
    }
    return rig->known.from_script[HUMAN_HEAD];
}

/// The bone on the body's axis that reaches highest, as the likeliest to be meant for a head.
static int topmost_bone(const RigAnalysis *rig) {
    int best = rig->order[0];
    for (int k = 1; k < rig->order_count; k++) {
        const Node *node = &rig->nodes[rig->order[k]];
        if (!node->lateral && node->skin.bounds.high.y > rig->nodes[best].skin.bounds.high.y)
            best = rig->order[k];
    }
    return best;
}

static int count_limbs(const RigAnalysis *rig, Zone zone, Side side) {
    int count = 0;
    for (int i = 0; i < rig->limb_count; i++)
        count += rig->limbs[i].used && rig->limbs[i].zone == zone && rig->limbs[i].side == side;
    return count;
}

static void doubt_humanoid(RigAnalysis *rig) {
    const Anatomy *anatomy = rig->anatomy;
    if (anatomy_find_part(anatomy, "head") == NO_PART && !script_mentions_head(rig)) {
        int top = topmost_bone(rig);
        rig_warn(rig, RIG_PRINT(rig,
                                "no head was found, so there are no headshots. Name its bone, as "
                                "in bones = { head = \"%s\" }, or accept that with "
                                "bones = { head = false }",
                                top == rig->order[0] ? "Head" : anatomy->skeleton.bones[top].name));
    }
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        for (Zone zone = ZONE_ARM; zone <= ZONE_LEG; zone++) {
            HumanBone first =
                human_bone(zone == ZONE_ARM ? HUMAN_LEFT_UPPER_ARM : HUMAN_LEFT_UPPER_LEG, side);
            // A body with no legs at all is a ghost or a turret, and not a mistake.
            if (count_limbs(rig, zone, side) > 0 || limbs_count_pairs(rig, zone) == 0 ||
                rig->known.from_script[first] || rig->overrides->ignored_bone_count > 0) {
                continue;
            }
            rig_warn(rig, RIG_PRINT(rig,
                                    "no %s %s was found. Name its bone with bones = { %s = "
                                    "\"NAME\" }, or accept that with bones = { %s = false }",
                                    side_names[side], zone_names[zone], human_bone_names[first],
                                    human_bone_names[first]));
        }
    }
}

static void doubt_creature(RigAnalysis *rig) {
    if (rig->overrides->kind >= 0) return;
    bool lopsided = false;
    for (Zone zone = ZONE_ARM; zone <= ZONE_LEG; zone++)
        lopsided |= count_limbs(rig, zone, SIDE_LEFT) != count_limbs(rig, zone, SIDE_RIGHT);
    bool biped = rig->upright && limbs_count_pairs(rig, ZONE_LEG) == 1 &&
                 limbs_count_pairs(rig, ZONE_WING) == 0;
    if (!lopsided && !biped) return;
    const char *kind = body_kind_names[rig->anatomy->kind];
    rig_warn(rig,
             RIG_PRINT(rig,
                       "it is taken for a %s, though %s. If it is built like a person, set "
                       "kind = \"humanoid\"; if not, kind = \"%s\"",
                       kind, lopsided ? "its sides have different limbs" : "it stands on two legs",
                       kind));
}

void doubts_report(RigAnalysis *rig) {
    doubt_size(rig);
    if (rig->anatomy->kind == BODY_HUMANOID) {
        doubt_humanoid(rig);
    } else {
        doubt_creature(rig);
    }
}
