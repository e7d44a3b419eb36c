#include "body/posing/pose_controls.h"

#include "body/posing/actor_pose.h"
#include "body/posing/pose_controls_state.h"

bool pose_controls_reserve(Simulation *sim, Actor *actor, Error *error) {
    if (!actor->posing) actor->posing = MEMORY_NEW(sim->allocator, Posing, 1);
    return actor->posing ? true : FAIL_MEMORY(error);
}

/// The control that gives way when there is no room: one that is fading out, or else the one that
/// was set longest ago. Null if all were set in this step.
static Control *least_needed(Posing *posing) {
    Control *oldest = posing->controls;
    for (Control *control = posing->controls; control < posing->controls + posing->count;
         control++) {
        if (control->weight.to == 0) return control;
        if (control->weight.age > oldest->weight.age) oldest = control;
    }
    return oldest->weight.age > 0 ? oldest : NULL;
}

/// Points the bone's control of that kind at `goal`, adding the control if need be.
static bool control_set(Simulation *sim, Actor *actor, Control wanted, Error *error) {
    if (!pose_controls_reserve(sim, actor, error)) return false;
    Posing *posing = actor->posing;
    Control *control = posing->controls, *end = control + posing->count;
    while (control < end && (control->kind != wanted.kind || control->bone != wanted.bone))
        control++;
    if (control == end) {
        if (wanted.weight.to == 0) return true;
        control = posing->count < GORE_MAX_POSES ? &posing->controls[posing->count++]
                                                 : least_needed(posing);
        if (!control) {
            return FAIL(error, GORE_LIMIT_REACHED, "an actor holds at most %d poses at once",
                        GORE_MAX_POSES);
        }
        *control = (Control){wanted.kind, wanted.bone, .from = wanted.to, .to = wanted.to};
    }
    float progress = ramp_progress(&control->weight, 0);
    if (control->from.space == control->to.space) {
        control->from.change =
            rigid_interpolate(control->from.change, control->to.change, progress);
    } else if (progress > 0.5f) {
        control->from = control->to;
    }
    control->to = wanted.weight.to > 0 ? wanted.to : control->from;
    ramp_set_target(&control->weight, wanted.weight.to, wanted.weight.seconds);
    actor->skin_is_current = false;
    return true;
}

bool pose_controls_turn(Simulation *sim, Actor *actor, int bone, const GorePoseDef *def,
                        Error *error) {
    Rigid change = {quat_from_public(def->rotation), v3_from_public(def->offset)};
    bool changes = fabsf(change.rotation.w) < 1 || v3_length(change.position) > 0;
    return control_set(sim, actor,
                       (Control){CONTROL_TURN, bone, .to = {change, IN_WORLD},
                                 .weight = {.to = changes ? 1 : 0, .seconds = def->fade}},
                       error);
}

static bool aim(Simulation *sim, Actor *actor, ControlKind kind, int part, int follow,
                const GoreAimDef *def, Error *error) {
    const Part *parts = actor_anatomy(actor)->parts;
    Goal goal = {{quat_identity(), v3_from_public(def->target)},
                 def->has_target ? follow : AS_ANIMATED};
    if (goal.space >= 0) {
        Mat4 into_body = m4_inverse(actor_skin(sim, actor)[parts[follow].center_bone]);
        goal.change.position = m4_point(&into_body, goal.change.position);
    }
    return control_set(sim, actor,
                       (Control){kind, parts[part].bone, .to = goal,
                                 .weight = {.to = def->weight, .seconds = def->fade}},
                       error);
}

bool pose_controls_reach(Simulation *sim, Actor *actor, int part, int follow, const GoreAimDef *def,
                         Error *error) {
    const Part *parts = actor_anatomy(actor)->parts;
    int lower = parts[part].parent, upper = lower == NO_PART ? NO_PART : parts[lower].parent;
    if (upper == NO_PART || parts[upper].parent == NO_PART) {
        return FAIL(error, GORE_INVALID_ARGUMENT,
                    "\"%s\" cannot reach: it needs two jointed parts above it, as a hand has",
                    parts[part].name);
    }
    return aim(sim, actor, CONTROL_REACH, part, follow, def, error);
}

bool pose_controls_look(Simulation *sim, Actor *actor, int head, int follow, const GoreAimDef *def,
                        Error *error) {
    if (actor_anatomy(actor)->parts[head].parent == NO_PART) return true;
    return aim(sim, actor, CONTROL_LOOK, head, follow, def, error);
}

void pose_controls_relax(Actor *actor, float fade) {
    for (int i = 0; actor->posing && i < actor->posing->count; i++) {
        Control *control = &actor->posing->controls[i];
        if (control->from.space == control->to.space) {
            control->to.change = rigid_interpolate(control->from.change, control->to.change,
                                                   ramp_progress(&control->weight, 0));
        }
        control->from = control->to;
        ramp_set_target(&control->weight, 0, fade);
    }
    actor->skin_is_current = false;
}

void pose_controls_advance(Actor *actor) {
    Posing *posing = actor->posing;
    int kept = 0;
    for (int i = 0; i < posing->count; i++) {
        if (ramp_is_off(&posing->controls[i].weight)) continue;
        posing->controls[kept] = posing->controls[i];
        posing->controls[kept++].weight.age += PHYSICS_STEP_SECONDS;
    }
    posing->count = kept;
}
