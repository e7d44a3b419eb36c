#include "body/posing/pose_controls_state.h"

#include "anatomy/motion/limb_motion.h"
#include "body/posing/links.h"

static const float widest_look = 1.2f; ///< Radians from where the clips have the head.

/// One control being applied to one set of skin matrices.
typedef struct ControlContext {
    const Simulation *sim;
    const Actor *actor;
    const Anatomy *anatomy;
    const Control *control;
    Mat4 *skin;
    Rigid animated; ///< The control's joint as the clips alone have it.
    float weight, progress;
} ControlContext;

static Vec3 joint_now(const ControlContext *at) {
    return m4_point(&at->skin[at->control->bone], bone_pivot(at->anatomy, at->control->bone));
}

/// A ragdoll drifts from its animation. This moves a point in the world so that it lies the same
/// way from the animated trunk as it does from the simulated one.
static Vec3 relative_to_trunk(const ControlContext *at, Vec3 point) {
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

static Vec3 target_of(const ControlContext *at, const Goal *goal) {
    const float far_ahead = 100; // Metres: a look with no target is straight ahead.
    Vec3 point = goal->change.position;
    if (goal->space == IN_WORLD) return at->actor->limp ? relative_to_trunk(at, point) : point;
    if (goal->space != AS_ANIMATED)
        return m4_point(&at->skin[at->anatomy->parts[goal->space].center_bone], point);
    return rigid_point(at->animated, v3(0, 0, at->control->kind == CONTROL_LOOK ? far_ahead : 0));
}

static Vec3 blended_target(const ControlContext *at) {
    return v3_lerp(target_of(at, &at->control->from), target_of(at, &at->control->to),
                   at->progress);
}

static void apply_turn(const ControlContext *at, Quat facing) {
    const Control *control = at->control;
    Rigid change = rigid_interpolate(control->from.change, control->to.change, at->progress);
    change = rigid_interpolate(rigid_identity(), change, at->weight);
    int parent = bone_joint_parent(at->anatomy, control->bone);
    Quat frame = parent < 0 ? facing : skin_rotation(at->skin, parent);
    limb_move(at->anatomy, at->skin, control->bone,
              quat_multiply(quat_multiply(frame, change.rotation), quat_inverse(frame)),
              joint_now(at), quat_rotate(frame, change.position));
}

static void apply_look(const ControlContext *at) {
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

static void apply_reach(const ControlContext *at) {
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
    ControlContext all[GORE_MAX_POSES];
    for (int i = 0; i < posing->count; i++) {
        const Control *control = &posing->controls[i];
        all[i] = (ControlContext){sim,
                                  actor,
                                  actor_anatomy(actor),
                                  control,
                                  skin,
                                  .weight =
                                      ramp_value(&control->weight, ago) * (1 - actor->down.unposed),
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
        // The hips sink before the hands reach, or those would miss their targets.
        if (kind == CONTROL_TURN) stumble_lower_hips(actor, steps_ago, skin);
    }
    stumble_place_feet(actor, steps_ago, skin);
    flops_apply(actor, steps_ago, skin);
}
