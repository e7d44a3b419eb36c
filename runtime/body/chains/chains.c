// Laying the joints in each step, and posing them between steps.
#include "body/chains/chains_state.h"

#include "animation/pose.h"

/// The share of each move that goes to taking the head back to the actor's position.
static const float lead_recovery = 0.3f;

bool chains_exist(const Actor *actor) {
    return actor->chains && actor->chains->character_key == actor_character(actor)->key;
}

Rigid chains_placement(const Actor *actor) {
    return (Rigid){quat_about(actor->facing, v3(0, 1, 0)), actor->position};
}

static float weight_at(const Chains *chains, float seconds_ago) {
    float share =
        chains->fade > 0 ? glm_smoothstep(0, chains->fade, chains->fade_age - seconds_ago) : 1;
    return share == 1 ? chains->weight_to : glm_lerp(chains->weight_from, chains->weight_to, share);
}

void chains_blend(Actor *actor, float weight, float seconds) {
    Chains *chains = actor->chains;
    chains->weight_from = weight_at(chains, 0);
    chains->weight_to = weight;
    chains->fade = seconds;
    chains->fade_age = 0;
    actor->skin_is_current = false;
}

/// The joints as some pose has them, in the world.
typedef struct Posture {
    Mat4 matrices[GORE_MAX_CHAIN_JOINTS];
    Rigid rigids[GORE_MAX_CHAIN_JOINTS];
} Posture;

static void read_posture(const Actor *actor, const Mat4 *skin, Posture *posture) {
    const Bone *bones = actor_anatomy(actor)->skeleton.bones;
    for (int i = 0; i < actor->chains->joint_count; i++) {
        int bone = actor->chains->joints[i].bone;
        posture->matrices[i] = m4_multiply(skin[bone], bones[bone].bind);
        posture->rigids[i] = m4_to_rigid(&posture->matrices[i]);
    }
}

/// Toward the head.
static Vec3 link_vector(const Rigid *joints, int link) {
    return v3_sub(joints[link].position, joints[link + 1].position);
}

static void track(Chains *chains, const Posture *posture, Vec3 position) {
    Rigid points[GORE_MAX_CHAIN_JOINTS];
    for (int i = 0; i < chains->joint_count; i++) {
        const ChainJoint *joint = &chains->joints[i];
        Quat frame = quat_multiply(posture->rigids[i].rotation, quat_inverse(joint->basis));
        points[i] = (Rigid){chain_aim(frame, link_vector(posture->rigids, joint->link)),
                            posture->rigids[i].position};
    }
    chain_trail_set(&chains->trail, points, chains->joint_count);
    chains->lead = v3_sub(chains->trail.points[0].position, position);
}

/// Moves the joints of `posture` onto the trail, each link keeping its length.
static void lay_on_trail(const Chains *chains, Posture *posture) {
    float lengths[GORE_MAX_CHAIN_JOINTS];
    Rigid laid[GORE_MAX_CHAIN_JOINTS];
    for (int i = 0; i + 1 < chains->joint_count; i++)
        lengths[i] = v3_length(link_vector(posture->rigids, i));
    chain_place_joints(chains->trail.points, chains->trail.count, lengths, chains->joint_count,
                       laid);
    for (int i = 0; i < chains->joint_count; i++) {
        const ChainJoint *joint = &chains->joints[i];
        Rigid undo = rigid_inverse(posture->rigids[i]);
        Quat rotation = quat_multiply(laid[i].rotation, joint->basis);
        Vec3 wanted = v3_direction(link_vector(laid, joint->link), chain_heading(laid[i].rotation));
        Vec3 link = quat_rotate(quat_multiply(rotation, undo.rotation),
                                link_vector(posture->rigids, joint->link));
        rotation = quat_multiply(quat_between(v3_direction(link, wanted), wanted), rotation);
        Rigid motion = rigid_multiply((Rigid){quat_normalize(rotation), laid[i].position}, undo);
        posture->matrices[i] = m4_multiply(m4_from_rigid(motion), posture->matrices[i]);
    }
}

/// Makes the matrices of `posture` the last laying, in local space.
static void record(const Simulation *sim, Actor *actor, const Posture *posture) {
    Chains *chains = actor->chains;
    for (int i = 0; i < chains->joint_count; i++) {
        if (i == chains->top) continue;
        const Mat4 *parent = &posture->matrices[i < chains->top ? i + 1 : i - 1];
        Mat4 local = m4_multiply(m4_inverse(*parent), posture->matrices[i]);
        chains->joints[i].before = chains->joints[i].now;
        chains->joints[i].now = m4_to_transform(&local);
    }
    chains->top_before = chains->top_now;
    chains->top_now = m4_to_rigid(&posture->matrices[chains->top]);
    chains->step = sim->step;
    chains->stood = chains_placement(actor);
    actor->skin_is_current = false;
}

void chains_start_from(Simulation *sim, Actor *actor, const Mat4 *skin) {
    Posture posture;
    read_posture(actor, skin, &posture);
    track(actor->chains, &posture, actor->position);
    record(sim, actor, &posture);
    record(sim, actor, &posture);
    Rigid *before = &actor->chains->top_before;
    before->position = v3_add_scaled(before->position, actor->velocity, -PHYSICS_STEP_SECONDS);
    chains_blend(actor, 1, 0);
}

/// Whether the actor has been placed since the last laying, and the motion that took it there.
static bool was_placed(const Simulation *sim, const Actor *actor, Rigid *motion) {
    Rigid stood = actor->chains->stood, stands = chains_placement(actor);
    *motion = rigid_multiply(stands, rigid_inverse(stood));
    return sim->step == actor->chains->step &&
           !(glms_vec3_eqv(stood.position, stands.position) &&
             stood.rotation.y == stands.rotation.y && stood.rotation.w == stands.rotation.w);
}

void chains_follow_teleport(Simulation *sim, Actor *actor) {
    Chains *chains = actor->chains;
    Rigid motion;
    if (!was_placed(sim, actor, &motion)) return;
    chain_trail_transform(&chains->trail, motion);
    chains->lead = quat_rotate(motion.rotation, chains->lead);
    chains->top_before = rigid_multiply(motion, chains->top_before);
    chains->top_now = rigid_multiply(motion, chains->top_now);
    chains->stood = chains_placement(actor);
    if (chains->path.knots) {
        actor->velocity = v3(0, 0, 0);
        actor->turn = 0;
        spline_destroy(&chains->path, sim->allocator);
    }
}

static void lead_trail(Chains *chains, const Actor *actor) {
    Vec3 move = v3_sub(actor->position, chains->stood.position);
    float lead = v3_length(chains->lead), recovered = lead_recovery * v3_length(move);
    chains->lead = v3_scale(chains->lead, lead > recovered ? 1 - recovered / lead : 0);
    bool goes_backwards = v3_dot(move, chain_heading(chains_placement(actor).rotation)) < 0;
    chain_trail_advance(&chains->trail, v3_add(actor->position, chains->lead),
                        goes_backwards && !chains->path.knots);
}

/// A lost bone is fixed to its stump, but those that the chains move must stay free: skin that is
/// left may still follow them.
static void free_lost_bones(Actor *actor) {
    const Chains *chains = actor->chains;
    if (!actor->followers) return;
    for (int i = 0; i < chains->joint_count; i++)
        actor->followers[chains->joints[i].bone].carrier = -1;
    for (int i = 0; i < chains->children.count; i++)
        actor->followers[chains->children.items[i].bone].carrier = -1;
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
    Mat4 placement = m4_from_rigid(rigid_multiply(chains_placement(actor), to_anchor));
    animator_pose(&actor->animator, skeleton, 0, sim->pose, sim->blend_pose);
    pose_to_skin(skeleton, sim->pose, &placement, sim->scratch_skin);
    Posture posture;
    read_posture(actor, sim->scratch_skin, &posture);
    if (weight_at(chains, 0) == 0) {
        track(chains, &posture, actor->position);
    } else {
        lead_trail(chains, actor);
        lay_on_trail(chains, &posture);
    }
    record(sim, actor, &posture);
}

static Transform transform_between(Transform from, Transform to, float share) {
    return (Transform){quat_slerp(from.rotation, to.rotation, share),
                       v3_lerp(from.translation, to.translation, share),
                       v3_lerp(from.scale, to.scale, share)};
}

/// Moves the whole skeleton, through its roots, to take the top joint toward `goal` by `weight`.
static void carry_skeleton(const Actor *actor, const Mat4 *placement, Rigid goal, float weight,
                           Transform *pose) {
    const Chains *chains = actor->chains;
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    Mat4 root = m4_multiply(*placement, skeleton->root), top = m4_identity();
    for (int bone = chains->joints[chains->top].bone; bone >= 0;
         bone = skeleton->bones[bone].parent)
        top = m4_multiply(m4_from_transform(&pose[bone]), top);
    top = m4_multiply(root, top);
    Rigid animated = m4_to_rigid(&top), anchored = animated;
    anchored.position = v3_sub(animated.position, m4_direction(placement, chains->anchor));
    Rigid motion =
        rigid_multiply(rigid_interpolate(anchored, goal, weight), rigid_inverse(animated));
    Mat4 within_root = m4_multiply(m4_inverse(root), m4_multiply(m4_from_rigid(motion), root));
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        if (skeleton->bones[bone].parent >= 0) continue;
        Mat4 local = m4_multiply(within_root, m4_from_transform(&pose[bone]));
        pose[bone] = m4_to_transform(&local);
    }
}

void chains_pose(Simulation *sim, const Actor *actor, float steps_ago, const Mat4 *placement,
                 Transform *pose) {
    if (actor->limp || !chains_exist(actor)) return;
    const Chains *chains = actor->chains;
    // Within a step the joints have yet to be laid, and are guessed from their motion.
    float laid_ago = steps_ago - (float)(sim->step - chains->step);
    float weight = weight_at(chains, laid_ago * PHYSICS_STEP_SECONDS);
    for (int i = 0; i < chains->joint_count; i++) {
        if (i == chains->top) continue;
        const ChainJoint *joint = &chains->joints[i];
        pose[joint->bone] = transform_between(
            pose[joint->bone], transform_between(joint->now, joint->before, laid_ago), weight);
    }
    Rigid top = rigid_interpolate(chains->top_now, chains->top_before, laid_ago), motion;
    if (was_placed(sim, actor, &motion)) top = rigid_multiply(motion, top);
    carry_skeleton(actor, placement, top, weight, pose);
    chains_pose_children(actor, laid_ago, pose);
}
