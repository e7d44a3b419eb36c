#include "body/posing/chain_pose.h"

bool chains_exist(const Actor *actor) {
    return actor->chains && actor->chains->character_key == actor_character(actor)->key;
}

Rigid chains_placement(const Actor *actor) {
    return (Rigid){quat_about(actor->facing, v3(0, 1, 0)), actor->position};
}

float chains_weight(const Chains *chains, float seconds_ago) {
    float share =
        chains->fade > 0 ? glm_smoothstep(0, chains->fade, chains->fade_age - seconds_ago) : 1;
    return share == 1 ? chains->weight_to : glm_lerp(chains->weight_from, chains->weight_to, share);
}

bool chains_were_teleported(const Simulation *sim, const Actor *actor, Rigid *motion) {
    Rigid stood = actor->chains->last_placement, stands = chains_placement(actor);
    *motion = rigid_multiply(stands, rigid_inverse(stood));
    return sim->step == actor->chains->step &&
           !(glms_vec3_eqv(stood.position, stands.position) &&
             stood.rotation.y == stands.rotation.y && stood.rotation.w == stands.rotation.w);
}

static Transform transform_between(Transform from, Transform to, float share) {
    return (Transform){quat_slerp(from.rotation, to.rotation, share),
                       v3_lerp(from.translation, to.translation, share),
                       v3_lerp(from.scale, to.scale, share)};
}

/// Moves the whole skeleton, through its roots, to take the top joint toward `goal` by `weight`.
static void move_roots(const Actor *actor, const Mat4 *placement, Rigid goal, float weight,
                       Transform *pose) {
    const Chains *chains = actor->chains;
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    Mat4 root = m4_multiply(*placement, skeleton->root), top = m4_identity();
    for (int bone = chains->joints[chains->top].bone; bone >= 0;
         bone = skeleton->bones[bone].parent)
        top = m4_multiply(m4_from_transform(&pose[bone]), top);
    top = m4_multiply(root, top);
    Rigid animated = m4_to_rigid(&top), anchored = animated;
    anchored.position =
        v3_sub(animated.position,
               m4_direction(placement, v3_scale(chains->anchor, 1 / actor_size(actor))));
    Rigid motion =
        rigid_multiply(rigid_interpolate(anchored, goal, weight), rigid_inverse(animated));
    Mat4 within_root = m4_multiply(m4_inverse(root), m4_multiply(m4_from_rigid(motion), root));
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        if (skeleton->bones[bone].parent >= 0) continue;
        Mat4 local = m4_multiply(within_root, m4_from_transform(&pose[bone]));
        pose[bone] = m4_to_transform(&local);
    }
}

static void pose_children(const Actor *actor, float steps_ago, Transform *pose) {
    const Chains *chains = actor->chains;
    const Bone *bones = actor_anatomy(actor)->skeleton.bones;
    float ago = steps_ago * PHYSICS_STEP_SECONDS;
    for (int i = 0; i < chains->children.count; i++) {
        const ChainChild *child = &chains->children.items[i];
        Transform *local = &pose[child->bone];
        if (child->path.knots) {
            double seconds = seconds_since(child->path_start, chains->step) - ago;
            local->translation = m4_direction(
                &bones[bones[child->bone].parent].inverse_bind,
                v3_scale(spline_position(&child->path, seconds), 1 / actor_size(actor)));
        }
        Quat orbit = quat_about(child->angle - child->spin * ago, child->axis);
        local->translation = quat_rotate(orbit, local->translation);
        local->rotation = quat_multiply(orbit, local->rotation);
    }
}

void chains_pose(Simulation *sim, const Actor *actor, float steps_ago, const Mat4 *placement,
                 Transform *pose) {
    if (actor->limp || !chains_exist(actor)) return;
    const Chains *chains = actor->chains;
    // Within a step the joints have yet to be updated, and are extrapolated from their motion.
    float updated_ago = steps_ago - (float)(sim->step - chains->step);
    float weight = chains_weight(chains, updated_ago * PHYSICS_STEP_SECONDS);
    for (int i = 0; i < chains->joint_count; i++) {
        if (i == chains->top) continue;
        const ChainJoint *joint = &chains->joints[i];
        pose[joint->bone] = transform_between(
            pose[joint->bone], transform_between(joint->now, joint->before, updated_ago), weight);
    }
    Rigid top = rigid_interpolate(chains->top_now, chains->top_before, updated_ago), motion;
    if (chains_were_teleported(sim, actor, &motion)) top = rigid_multiply(motion, top);
    move_roots(actor, placement, top, weight, pose);
    pose_children(actor, updated_ago, pose);
}
