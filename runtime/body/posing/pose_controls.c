#include "body/posing/pose_controls.h"

#include "anatomy/motion/limb_motion.h"
#include "animation/ramp.h"
#include "body/posing/actor_pose.h"

static const float widest_look = 1.2f; ///< Radians from where the clips have the head.

/// In the order that they are applied.
typedef enum ControlKind { CONTROL_TURN, CONTROL_LOOK, CONTROL_REACH, CONTROL_KINDS } ControlKind;

enum { IN_WORLD = NO_PART, AS_ANIMATED = -2 };

typedef struct Goal {
    Rigid change; ///< A turn and its offset; or, in its position, a target.
    int space;    ///< Of a target: IN_WORLD, AS_ANIMATED, or the part that carries it.
} Goal;

typedef struct Control {
    ControlKind kind;
    int bone;
    Goal from, to; ///< Blended by the progress of `weight`.
    Ramp weight;
} Control;

typedef struct Posing {
    Control controls[GORE_MAX_POSES];
    int count;
} Posing;

Posing *pose_controls_copy(const Simulation *sim, const Actor *actor) {
    Posing *copy = actor->posing ? MEMORY_NEW(sim->allocator, Posing, 1) : NULL;
    if (copy) *copy = *actor->posing;
    return copy;
}

/// Points the bone's control of that kind at `goal`, adding the control if need be.
static bool control_set(Simulation *sim, Actor *actor, Control wanted, Error *error) {
    if (!actor->posing) actor->posing = MEMORY_NEW(sim->allocator, Posing, 1);
    if (!actor->posing) return FAIL_MEMORY(error);
    Posing *posing = actor->posing;
    Control *control = posing->controls, *end = control + posing->count;
    while (control < end && (control->kind != wanted.kind || control->bone != wanted.bone))
        control++;
    if (control == end) {
        if (wanted.weight.to == 0) return true;
        if (posing->count == GORE_MAX_POSES) {
            return FAIL(error, GORE_LIMIT_REACHED, "an actor holds at most %d poses at once",
                        GORE_MAX_POSES);
        }
        posing->count++;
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

/// One control being applied to one set of skin matrices.
typedef struct Application {
    const Simulation *sim;
    const Actor *actor;
    const Anatomy *anatomy;
    const Control *control;
    Mat4 *skin;
    Rigid animated; ///< The control's joint as the clips alone have it.
    float weight, progress;
} Application;

static Vec3 joint_now(const Application *at) {
    return m4_point(&at->skin[at->control->bone], bone_pivot(at->anatomy, at->control->bone));
}

/// A ragdoll strays from its animation, so a place in the world is taken as its trunk sees it.
static Vec3 as_the_trunk_sees(const Application *at, Vec3 point) {
    const Part *parts = at->anatomy->parts;
    int trunk = at->anatomy->bone_parts[at->control->bone];
    while (parts[trunk].parent != NO_PART && parts[trunk].zone != ZONE_TORSO)
        trunk = parts[trunk].parent;
    int link = flesh_link_of(at->actor->flesh, trunk);
    RigidBodyState state;
    if (link == NO_LINK ||
        !physics_state(at->sim->physics, (Target){at->actor->ragdoll, link}, &state)) {
        return point;
    }
    return rigid_point(link_pose(at->anatomy, &at->actor->flesh->parts[link], at->skin),
                       rigid_point(rigid_inverse(state.pose), point));
}

static Vec3 target_of(const Application *at, const Goal *goal) {
    const float far_ahead = 100;
    Vec3 point = goal->change.position;
    if (goal->space == IN_WORLD) return at->actor->limp ? as_the_trunk_sees(at, point) : point;
    if (goal->space != AS_ANIMATED)
        return m4_point(&at->skin[at->anatomy->parts[goal->space].center_bone], point);
    return rigid_point(at->animated, v3(0, 0, at->control->kind == CONTROL_LOOK ? far_ahead : 0));
}

static Vec3 blended_target(const Application *at) {
    return v3_lerp(target_of(at, &at->control->from), target_of(at, &at->control->to),
                   at->progress);
}

static void apply_turn(const Application *at, Quat facing) {
    const Control *control = at->control;
    Rigid change = rigid_interpolate(control->from.change, control->to.change, at->progress);
    change = rigid_interpolate(rigid_identity(), change, at->weight);
    int carrier = bone_joint_parent(at->anatomy, control->bone);
    Quat frame = carrier < 0 ? facing : skin_rotation(at->skin, carrier);
    limb_move(at->anatomy, at->skin, control->bone,
              quat_multiply(quat_multiply(frame, change.rotation), quat_inverse(frame)),
              joint_now(at), quat_rotate(frame, change.position));
}

static void apply_look(const Application *at) {
    const Part *head = &at->anatomy->parts[at->anatomy->bone_parts[at->control->bone]];
    Vec3 gaze = quat_rotate(skin_rotation(at->skin, head->center_bone), v3(0, 0, 1));
    Vec3 eyes = m4_point(&at->skin[head->center_bone], head->center);
    Quat turn = quat_between(gaze, v3_direction(v3_sub(blended_target(at), eyes), gaze));
    float angle = v3_length(quat_to_rotation_vector(turn));
    // It gives up on what is behind it, where the shortest turn would flip from side to side.
    float allowed = fminf(angle, widest_look * (1 - glm_smoothstep(2 * widest_look, PI, angle)));
    float share = angle > 0 ? at->weight * allowed / angle : 0;
    limb_move(at->anatomy, at->skin, head->bone, quat_slerp(quat_identity(), turn, share),
              joint_now(at), v3(0, 0, 0));
}

static void apply_reach(const Application *at) {
    int bone = at->control->bone;
    limb_reach(at->anatomy, at->skin, at->anatomy->bone_parts[bone],
               v3_lerp(joint_now(at), blended_target(at), at->weight));
    if (at->control->to.space != AS_ANIMATED) return;
    // A planted foot stays flat.
    Quat back = quat_multiply(at->animated.rotation, quat_inverse(skin_rotation(at->skin, bone)));
    limb_move(at->anatomy, at->skin, bone, quat_slerp(quat_identity(), back, at->weight),
              joint_now(at), v3(0, 0, 0));
}

void pose_controls_apply(const Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin) {
    const Posing *posing = actor->posing;
    float ago = steps_ago * PHYSICS_STEP_SECONDS;
    Quat facing = quat_about(actor->facing - actor->turn * ago, v3(0, 1, 0));
    Application all[GORE_MAX_POSES];
    for (int i = 0; i < posing->count; i++) {
        const Control *control = &posing->controls[i];
        all[i] = (Application){sim,
                               actor,
                               actor_anatomy(actor),
                               control,
                               skin,
                               .weight = ramp_value(&control->weight, ago),
                               .progress = ramp_progress(&control->weight, ago)};
        all[i].animated = (Rigid){skin_rotation(skin, control->bone), joint_now(&all[i])};
    }
    for (ControlKind kind = CONTROL_TURN; kind < CONTROL_KINDS; kind++) {
        for (int i = 0; i < posing->count; i++) {
            if (posing->controls[i].kind != kind || all[i].weight <= 0) continue;
            if (kind == CONTROL_TURN) apply_turn(&all[i], facing);
            if (kind == CONTROL_LOOK) apply_look(&all[i]);
            if (kind == CONTROL_REACH) apply_reach(&all[i]);
        }
    }
}
