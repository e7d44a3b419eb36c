// Corrects the plan as the script asks.
#include "anatomy/parts/part_plan.h"

#include "anatomy/rig/carried.h"
#include "base/text.h"

#include <string.h>

static PlannedPart *find_planned(PartPlan *plan, const char *name) {
    for (int i = 0; i < plan->count; i++) {
        if (!strcmp(plan->parts[i].name, name)) return &plan->parts[i];
    }
    return NULL;
}

static bool fail_unknown_part(const PartPlan *plan, const char *name, Error *error) {
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < plan->count; i++) suggestion_consider(&suggestion, plan->parts[i].name);
    const char *phrase = suggestion_phrase(&suggestion);
    return FAIL(error, GORE_INVALID_ARGUMENT, "parts: there is no part \"%s\"%s", name,
                *phrase ? phrase : "; to add it, name the bone at which it starts");
}

/// A new part inherits the zone and side of the one that it is split from.
static PlannedPart *add_planned(RigAnalysis *rig, PartPlan *plan, const char *name, int node) {
    const PlannedPart *source = NULL;
    for (int at = node; at != NO_NODE && !source; at = rig->nodes[at].parent) {
        for (int i = 0; i < plan->count; i++) {
            if (plan->parts[i].node == at) source = &plan->parts[i];
        }
    }
    if (!source) source = &plan->parts[0];
    plan->parts[plan->count] = (PlannedPart){.name = RIG_PRINT(rig, "%s", name),
                                             .zone = source->zone,
                                             .side = source->side,
                                             .role = JOINT_ROLE_TAIL,
                                             .girdle = NO_PART};
    return &plan->parts[plan->count++];
}

static bool apply_override(RigAnalysis *rig, PartPlan *plan, const PartOverride *override,
                           Error *error) {
    const char *name = override->name, *field = RIG_PRINT(rig, "parts.%s", name);
    PlannedPart *part = find_planned(plan, name);
    if (!part && (!override->bone || override->remove)) return fail_unknown_part(plan, name, error);
    if (override->bone) {
        int bone = rig_find_bone(rig, override->bone, field, error);
        if (bone < 0) return false;
        int node = rig->nodes[bone].owner;
        if (!rig->nodes[node].in_tree) {
            return FAIL(error, GORE_INVALID_ARGUMENT, "%s: the bone \"%s\" moves none of the body",
                        field, override->bone);
        }
        if (!part && plan->count == ANATOMY_MAX_PARTS) {
            return FAIL(error, GORE_INVALID_ARGUMENT, "%s: a body has at most %d parts", field,
                        ANATOMY_MAX_PARTS);
        }
        if (!part) part = add_planned(rig, plan, name, node);
        if (part->girdle != NO_PART && !rig_descends(rig, node, part->limb_root)) {
            part->girdle = NO_PART;
        }
        part->node = node;
        part->reason = "set by the script";
    }
    if (override->remove && part == &plan->parts[0]) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "%s: the first part has no parent to merge into",
                    field);
    }
    if (override->remove) part->node = NO_NODE;
    if (override->zone >= 0) part->zone = (Zone) override->zone;
    if (override->side >= 0) part->side = (Side) override->side;
    part->override = override;
    return true;
}

bool part_plan_override(RigAnalysis *rig, PartPlan *plan, Error *error) {
    for (int i = 0; i < rig->overrides->part_count; i++) {
        if (!apply_override(rig, plan, &rig->overrides->parts[i], error)) return false;
    }
    for (int i = 0; i < plan->count; i++) {
        for (int j = 0; j < i; j++) {
            const PlannedPart *a = &plan->parts[j], *b = &plan->parts[i];
            if (a->node == NO_NODE || a->node != b->node) continue;
            return FAIL(error, GORE_INVALID_ARGUMENT,
                        "parts: %s and %s both start at %s; move or remove one", a->name, b->name,
                        rig_bone_label(rig, a->node));
        }
    }
    if (plan->parts[0].node != rig->order[0]) rig_reroot(rig, plan->parts[0].node);
    return true;
}
