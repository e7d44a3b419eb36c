// Placing the joints on the trail, once in each step.
#include "body/chains/chains_state.h"

#include "animation/pose.h"
#include "body/posing/actor_pose.h"

/// The share of each move that goes to taking the head back to the actor's position.
static const float head_offset_recovery = 0.3f;

void chains_blend(Actor *actor, float weight, float seconds) {
    Chains *chains = actor->chains;
    chains->weight_from = chains_weight(chains, 0);
    chains->weight_to = weight;
    chains->fade = seconds;
    chains->fade_age = 0;
    actor->skin_is_current = false;
}

/// The joints as some pose has them, in the world.
typedef struct JointPoses {
    Mat4 matrices[GORE_MAX_CHAIN_JOINTS];
    Rigid rigids[GORE_MAX_CHAIN_JOINTS];
} JointPoses;

static void read_joint_poses(const Actor *actor, const Mat4 *skin, JointPoses *poses) {
    const Bone *bones = actor_anatomy(actor)->skeleton.bones;
    for (int i = 0; i < actor->chains->joint_count; i++) {
        int bone = actor->chains->joints[i].bone;
        poses->matrices[i] = m4_multiply(skin[bone], bones[bone].bind);
        poses->rigids[i] = m4_to_rigid(&poses->matrices[i]);
    }
}

/// Toward the head.
static Vec3 link_vector(const Rigid *joints, int link) {
    return v3_sub(joints[link].position, joints[link + 1].position);
}

/// Restarts the trail along the joints of `poses`.
static void reset_trail(Chains *chains, const JointPoses *poses, Vec3 position) {
    Rigid points[GORE_MAX_CHAIN_JOINTS];
    for (int i = 0; i < chains->joint_count; i++) {
        const ChainJoint *joint = &chains->joints[i];
        Quat frame = quat_multiply(poses->rigids[i].rotation, quat_inverse(joint->basis));
        points[i] = (Rigid){chain_aim(frame, link_vector(poses->rigids, joint->link)),
                            poses->rigids[i].position};
    }
    chain_trail_set(&chains->trail, points, chains->joint_count);
    chains->head_offset = v3_sub(chains->trail.points[0].position, position);
}

/// Moves the joints of `poses` onto the trail, each link keeping its length.
static void place_on_trail(const Chains *chains, const ChainTrail *trail, JointPoses *poses) {
    float lengths[GORE_MAX_CHAIN_JOINTS];
    Rigid placed[GORE_MAX_CHAIN_JOINTS];
    for (int i = 0; i + 1 < chains->joint_count; i++)
        lengths[i] = v3_length(link_vector(poses->rigids, i));
    chain_place_joints(trail->points, trail->count, lengths, chains->joint_count, placed);
    for (int i = 0; i < chains->joint_count; i++) {
        const ChainJoint *joint = &chains->joints[i];
        Rigid undo = rigid_inverse(poses->rigids[i]);
        Quat rotation = quat_multiply(placed[i].rotation, joint->basis);
        Vec3 wanted =
            v3_direction(link_vector(placed, joint->link), chain_heading(placed[i].rotation));
        Vec3 link = quat_rotate(quat_multiply(rotation, undo.rotation),
                                link_vector(poses->rigids, joint->link));
        rotation = quat_multiply(quat_between(v3_direction(link, wanted), wanted), rotation);
        Rigid motion = rigid_multiply((Rigid){quat_normalize(rotation), placed[i].position}, undo);
        poses->matrices[i] = m4_multiply(m4_from_rigid(motion), poses->matrices[i]);
    }
}

/// Makes the matrices of `poses` the last update, in local space.
static void record(const Simulation *sim, Actor *actor, const JointPoses *poses) {
    Chains *chains = actor->chains;
    for (int i = 0; i < chains->joint_count; i++) {
        if (i == chains->top) continue;
        const Mat4 *parent = &poses->matrices[i < chains->top ? i + 1 : i - 1];
        Mat4 local = m4_multiply(m4_inverse(*parent), poses->matrices[i]);
        chains->joints[i].before = chains->joints[i].now;
        chains->joints[i].now = m4_to_transform(&local);
    }
    chains->top_before = chains->top_now;
    chains->top_now = m4_to_rigid(&poses->matrices[chains->top]);
    chains->step = sim->step;
    chains->last_placement = chains_placement(actor);
    actor->skin_is_current = false;
}

void chains_start_from(Simulation *sim, Actor *actor, const Mat4 *skin) {
    JointPoses poses;
    read_joint_poses(actor, skin, &poses);
    reset_trail(actor->chains, &poses, actor->position);
    record(sim, actor, &poses);
    record(sim, actor, &poses);
    Rigid *before = &actor->chains->top_before;
    before->position = v3_add_scaled(before->position, actor->velocity, -PHYSICS_STEP_SECONDS);
    chains_blend(actor, 1, 0);
}

void chains_follow_teleport(Simulation *sim, Actor *actor) {
    Chains *chains = actor->chains;
    Rigid motion;
    if (!chains_were_teleported(sim, actor, &motion)) return;
    chain_trail_transform(&chains->trail, motion);
    chains->head_offset = quat_rotate(motion.rotation, chains->head_offset);
    chains->top_before = rigid_multiply(motion, chains->top_before);
    chains->top_now = rigid_multiply(motion, chains->top_now);
    chains->last_placement = chains_placement(actor);
    if (chains->path.knots) {
        actor->velocity = v3(0, 0, 0);
        actor->turn = 0;
        spline_destroy(&chains->path, sim->allocator);
    }
}

static void advance_trail(Chains *chains, const Actor *actor) {
    Vec3 move = v3_sub(actor->position, chains->last_placement.position);
    float lead = v3_length(chains->head_offset), recovered = head_offset_recovery * v3_length(move);
    chains->head_offset =
        v3_scale(chains->head_offset, lead > recovered ? 1 - recovered / lead : 0);
    bool goes_backwards = v3_dot(move, chain_heading(chains_placement(actor).rotation)) < 0;
    chain_trail_advance(&chains->trail, v3_add(actor->position, chains->head_offset),
                        goes_backwards && !chains->path.knots);
}

/// A lost bone is fixed to its stump, but those that the chains move must stay free: skin that is
/// left may still follow them.
static void free_lost_bones(Actor *actor) {
    const Chains *chains = actor->chains;
    if (!actor->followers) return;
    for (int i = 0; i < chains->joint_count; i++)
        actor->followers[chains->joints[i].bone].leader = -1;
    for (int i = 0; i < chains->children.count; i++)
        actor->followers[chains->children.items[i].bone].leader = -1;
}

void chains_advance(Simulation *sim, Actor *actor) {
    Chains *chains = actor->chains;
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    chains->fade_age = fminf(chains->fade_age, chains->fade) + PHYSICS_STEP_SECONDS;
    for (int i = 0; i < chains->children.count; i++) {
        ChainChild *child = &chains->children.items[i];
        child->angle = remainderf(child->angle + child->spin * PHYSICS_STEP_SECONDS, 2 * PI);
    }
    free_lost_bones(actor);

    Rigid to_anchor = {quat_identity(), v3_negate(chains->anchor)};
    Mat4 placement = glms_scale_uni(
        m4_from_rigid(rigid_multiply(chains_placement(actor), to_anchor)), actor_size(actor));
    animator_pose(&actor->animator, skeleton, 0, sim->pose, sim->blend_pose);
    pose_to_skin(skeleton, sim->pose, &placement, sim->scratch_skin);
    JointPoses poses;
    read_joint_poses(actor, sim->scratch_skin, &poses);
    if (chains_weight(chains, 0) == 0) {
        reset_trail(chains, &poses, actor->position);
    } else {
        advance_trail(chains, actor);
        place_on_trail(chains, &chains->trail, &poses);
    }
    record(sim, actor, &poses);
}

/// The trail as it will be in `steps`.
static void extend_trail(const Simulation *sim, const Actor *actor, int steps, ChainTrail *trail) {
    const Chains *chains = actor->chains;
    bool has_path = chains->path.knots && actor->alive;
    double now = seconds_since(chains->path_start, sim->step);
    Vec3 head = v3_add(actor->position, chains->head_offset);
    Vec3 move = v3_scale(actor_velocity(actor), PHYSICS_STEP_SECONDS);
    bool backs = !has_path && v3_dot(move, chain_heading(chains_placement(actor).rotation)) < 0;
    *trail = chains->trail;
    for (int step = 0; step < steps; step++) {
        if (has_path) {
            double seconds = now + (double)step * PHYSICS_STEP_SECONDS;
            move = v3_sub(spline_position(&chains->path, seconds + PHYSICS_STEP_SECONDS),
                          spline_position(&chains->path, seconds));
        }
        head = v3_add(head, move);
        chain_trail_advance(trail, head, backs);
    }
}

void chains_skin_ahead(Simulation *sim, Actor *actor, int steps, Mat4 *skin) {
    const Chains *chains = actor->chains;
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    const Mat4 *present = actor_skin(sim, actor);
    JointPoses now, then;
    read_joint_poses(actor, present, &now);
    then = now;
    if (chains_weight(chains, 0) > 0) {
        ChainTrail trail;
        extend_trail(sim, actor, steps, &trail);
        place_on_trail(chains, &trail, &then);
    }
    // Each bone moves as the nearest joint above it does; those above them all, as the top one.
    int leaders[MODEL_MAX_BONES];
    for (int bone = 0; bone < skeleton->bone_count; bone++) leaders[bone] = -1;
    for (int i = 0; i < chains->joint_count; i++) leaders[chains->joints[i].bone] = i;
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        int parent = skeleton->bones[bone].parent, *leader = &leaders[bone];
        if (*leader < 0) *leader = parent < 0 ? chains->top : leaders[parent];
        Rigid motion = rigid_multiply(m4_to_rigid(&then.matrices[*leader]),
                                      rigid_inverse(now.rigids[*leader]));
        skin[bone] = m4_multiply(m4_from_rigid(motion), present[bone]);
    }
}
