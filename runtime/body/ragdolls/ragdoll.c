#include "body/ragdolls/ragdoll.h"

#include "anatomy/limb_fractures.h"

_Static_assert((int)ANATOMY_MAX_PARTS <= (int)RAGDOLL_MAX_LINKS, "each part needs a link");

/// A joint frame from body space, as `bone` carries it, relative to a link.
static Quat joint_frame(Rigid link, const Mat4 *bone, Quat frame) {
    Quat in_world = quat_multiply(m4_to_rigid(bone).rotation, frame);
    return quat_multiply(quat_inverse(link.rotation), in_world);
}

/// The joint at a break is a loose cone about its kink. It reaches past straight, or a body that
/// lay the other way up would hold the limb in the air.
static void joint_at_break(const Anatomy *anatomy, int index, const Mat4 *skin, Rigid parent_pose,
                           LinkDef *link) {
    const Part *part = &anatomy->parts[index];
    Quat frame = fracture_frame(part).rotation;
    Mat4 near_half =
        m4_multiply(glms_quat_mat4(fracture_near_turn(anatomy, index, skin)), skin[part->bone]);
    link->frame_in_parent = joint_frame(
        parent_pose, &near_half, quat_multiply(frame, quat_about(FRACTURE_KINK, v3(0, 0, 1))));
    link->frame_in_child = joint_frame(link->pose, &skin[part->bone], frame);
    link->limits = (JointLimits){JOINT_CONE, .swing_y = 1.2f * FRACTURE_KINK,
                                 .swing_z = 1.2f * FRACTURE_KINK, .twist = 0.5f * FRACTURE_KINK};
}

bool ragdoll_create(Simulation *sim, const EnemyType *type, const Flesh *flesh, const Mat4 *skin,
                    const RigidVelocity *velocities, Handle *ragdoll, Error *error) {
    const Anatomy *anatomy = type->character->anatomy;
    LinkDef links[ANATOMY_MAX_PARTS];
    for (int i = 0; i < flesh->part_count; i++) {
        const FleshPart *held = &flesh->parts[i];
        const Part *part = &anatomy->parts[held->part];
        Rigid pose = link_pose(anatomy, held, skin);
        links[i] = (LinkDef){
            .parent = held->parent,
            .shape = link_shape_at_size(held->shape, type->size),
            .mass = held->mass * type->mass_scale,
            .pose = pose,
            .velocity = rigid_velocity_at(velocities[held->part], pose.position),
            .spin = velocities[held->part].spin,
            .pivot = m4_point(&skin[part->bone], held->pivot),
            .frame_in_parent = quat_identity(),
            .frame_in_child = quat_identity(),
            .limits = part->limits,
        };
        if (held->is_fractured) {
            joint_at_break(anatomy, held->part, skin, links[held->parent].pose, &links[i]);
        } else if (held->parent >= 0) {
            links[i].frame_in_parent =
                joint_frame(links[held->parent].pose, &skin[anatomy->parts[part->parent].bone],
                            part->parent_joint_frame);
            links[i].frame_in_child = joint_frame(pose, &skin[part->bone], part->child_joint_frame);
        }
        if (!v3_is_finite(pose.position) || !v3_is_finite(links[i].velocity)) {
            return FAIL(error, GORE_BAD_FILE, "%s: its clip puts \"%s\" at no finite place",
                        anatomy->model->path, part->name);
        }
    }
    return physics_ragdoll_create(sim->physics, links, flesh->part_count, ragdoll, error);
}

bool actor_reserve_followers(Simulation *sim, Actor *actor) {
    if (actor->followers) return true;
    int bone_count = actor_anatomy(actor)->skeleton.bone_count;
    actor->followers = MEMORY_NEW(&sim->blocks.allocator, Follower, bone_count);
    for (int bone = 0; actor->followers && bone < bone_count; bone++)
        actor->followers[bone].leader = -1;
    return actor->followers != NULL;
}

void actor_attach_ragdoll(Simulation *sim, Actor *actor, Handle ragdoll, const Mat4 *skin) {
    const Anatomy *anatomy = actor_anatomy(actor);
    Mat4 into_link[ANATOMY_MAX_PARTS];
    for (int link = 0; link < actor->flesh->part_count; link++) {
        into_link[link] =
            m4_from_rigid(rigid_inverse(link_pose(anatomy, &actor->flesh->parts[link], skin)));
    }
    int links[ANATOMY_MAX_PARTS];
    flesh_nearest_links(anatomy, actor->flesh, links);
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        int link = links[anatomy->bone_parts[bone]];
        actor->followers[bone] =
            (Follower){.leader = link, .offset = m4_multiply(into_link[link], skin[bone])};
        actor->skin[bone] = skin[bone];
    }
    for (int link = 0; link < actor->flesh->part_count; link++) {
        const FleshPart *held = &actor->flesh->parts[link];
        const Part *part = &anatomy->parts[held->part];
        if (held->parent < 0) continue;
        actor->followers[part->bone].parent_joint =
            m4_point(&into_link[held->parent], m4_point(&skin[part->bone], held->pivot));
    }
    physics_ragdoll_destroy(sim->physics, actor->ragdoll);
    actor->ragdoll = ragdoll;
    actor->limp = true;
    actor->skin_is_current = true;
    actor->bounds.radius = actor->link_reach = 0;
}

void actor_fix_lost_bones(Actor *actor, const Mat4 *skin) {
    const Anatomy *anatomy = actor_anatomy(actor);
    const Bone *bones = anatomy->skeleton.bones;
    int links[ANATOMY_MAX_PARTS];
    flesh_nearest_links(anatomy, actor->flesh, links);
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        int held = actor->flesh->parts[links[anatomy->bone_parts[bone]]].part;
        if (held == anatomy->bone_parts[bone]) continue;
        // The stump moves with the last bone before it, which may not be its part's main bone.
        int leader = bones[bone].parent;
        while (leader >= 0 && anatomy->bone_parts[leader] != held) leader = bones[leader].parent;
        if (leader < 0) leader = anatomy->parts[held].bone;
        actor->followers[bone] = (Follower){
            .leader = leader, .offset = m4_multiply(m4_inverse(skin[leader]), skin[bone])};
    }
    actor->skin_is_current = false;
}

void power_stop(Simulation *sim, Actor *actor) {
    memory_free(sim->allocator, actor->power);
    actor->power = NULL;
}

bool actor_go_limp(Simulation *sim, Actor *actor, Error *error) {
    power_stop(sim, actor);
    if (actor->limp) actor->down = (Down){0};
    if (actor->limp) return true;
    if (!actor_reserve_followers(sim, actor)) return FAIL_MEMORY(error);
    RigidVelocity velocities[ANATOMY_MAX_PARTS];
    actor_part_velocities(sim, actor, velocities);
    const Mat4 *skin = actor_skin(sim, actor);
    Handle ragdoll;
    if (!ragdoll_create(sim, actor->type, actor->flesh, skin, velocities, &ragdoll, error)) {
        return false;
    }
    actor_attach_ragdoll(sim, actor, ragdoll, skin);
    actor->down = (Down){0};
    return true;
}
