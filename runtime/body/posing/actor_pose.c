#include "body/posing/actor_pose.h"

#include "animation/pose.h"
#include "body/posing/chain_pose.h"
#include "body/posing/feet.h"
#include "body/posing/host_pose.h"
#include "body/posing/pose_controls_state.h"
#include "body/posing/shed_bones.h"

#include <string.h>

/// A clip that snaps from one pose to another must not throw the corpse that inherits its motion.
static const float fastest_animated_speed = 12, fastest_animated_spin = 25; // m/s, rad/s

/// A flinch blends away over its last seconds.
static const float flinch_fade_seconds = 0.3f;

Mat4 actor_placement(const Actor *actor, float seconds_ago) {
    Rigid place = {quat_about(actor->facing - actor_turn(actor) * seconds_ago, v3(0, 1, 0)),
                   v3_add_scaled(actor->position, actor_velocity(actor), -seconds_ago)};
    return glms_scale_uni(m4_from_rigid(place), actor_size(actor));
}

void actor_animated_skin(Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin) {
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    float ago = steps_ago * PHYSICS_STEP_SECONDS;
    animator_pose(&actor->animator, skeleton, ago, sim->pose, sim->blend_pose);
    Mat4 placement = actor_placement(actor, ago);
    if (actor->chains) chains_pose(sim, actor, steps_ago, &placement, sim->pose);
    pose_to_skin(skeleton, sim->pose, &placement, skin);
    if (actor->posing) pose_controls_apply(sim, actor, steps_ago, skin);
    shed_bones_collapse(actor, skin);
    for (int bone = 0; actor->followers && !actor->limp && bone < skeleton->bone_count; bone++) {
        const Follower *follower = &actor->followers[bone];
        if (follower->leader >= 0)
            skin[bone] = m4_multiply(skin[follower->leader], follower->offset);
    }
}

/// Moves a link onto its parent's side of their joint, so that the solver's joint error never
/// stretches the skin.
static void close_joint(const Actor *actor, int link, Mat4 *links) {
    const FleshPart *held = &actor->flesh->parts[link];
    const Part *part = &actor_anatomy(actor)->parts[held->part];
    const Follower *follower = &actor->followers[part->bone];
    if (held->parent < 0 || follower->leader != link) return;
    Vec3 gap = v3_sub(m4_point(&links[held->parent], follower->parent_joint),
                      m4_point(&links[link], m4_point(&follower->offset, held->pivot)));
    links[link].col[3] = glms_vec4_add(links[link].col[3], glms_vec4(gap, 0));
}

/// Sets `links[link]`, once its parent's is set.
static void place_link(const Simulation *sim, const Actor *actor, int link, float steps_ago,
                       Mat4 *links) {
    RigidBodyState state;
    physics_state(sim->physics, (Target){actor->ragdoll, link}, &state);
    links[link] = m4_from_rigid(
        steps_ago > 0 ? rigid_interpolate(state.pose, state.previous_pose, steps_ago) : state.pose);
    close_joint(actor, link, links);
}

static void limp_skin(const Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin) {
    Mat4 links[ANATOMY_MAX_PARTS];
    for (int link = 0; link < actor->flesh->part_count; link++)
        place_link(sim, actor, link, steps_ago, links);
    for (int bone = 0; bone < actor_anatomy(actor)->skeleton.bone_count; bone++) {
        skin[bone] =
            m4_multiply(links[actor->followers[bone].leader], actor->followers[bone].offset);
    }
}

/// Places only the links from the root to the bone's.
static Mat4 limp_bone_skin(const Simulation *sim, const Actor *actor, int bone, float steps_ago) {
    const Follower *follower = &actor->followers[bone];
    int chain[ANATOMY_MAX_PARTS], count = 0;
    for (int link = follower->leader; link >= 0; link = actor->flesh->parts[link].parent)
        chain[count++] = link;
    Mat4 links[ANATOMY_MAX_PARTS];
    while (count > 0) place_link(sim, actor, chain[--count], steps_ago, links);
    return m4_multiply(links[follower->leader], follower->offset);
}

/// Adds a flinch to the animated `skin`: each bone moves as its link has moved from the animation.
static void add_flinch(const Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin) {
    const Anatomy *anatomy = actor_anatomy(actor);
    float weight = glm_smoothstep(0, flinch_fade_seconds,
                                  actor->reaction_left + steps_ago * PHYSICS_STEP_SECONDS);
    Mat4 shifts[ANATOMY_MAX_PARTS];
    for (int link = 0; link < actor->flesh->part_count; link++) {
        RigidBodyState state;
        physics_state(sim->physics, (Target){actor->ragdoll, link}, &state);
        Rigid animated = link_pose(anatomy, &actor->flesh->parts[link], skin);
        Rigid physical = rigid_interpolate(state.pose, state.previous_pose, steps_ago);
        Rigid shown = rigid_interpolate(animated, physical, weight);
        shifts[link] = m4_from_rigid(rigid_multiply(shown, rigid_inverse(animated)));
    }
    int links[ANATOMY_MAX_PARTS];
    flesh_nearest_links(anatomy, actor->flesh, links);
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        skin[bone] = m4_multiply(shifts[links[anatomy->bone_parts[bone]]], skin[bone]);
    }
}

void actor_past_skin(Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin) {
    if (actor == sim->hero) { // It is posed in ticks, and keeps its pose.
        memmove(skin, actor->skin,
                (size_t)actor_anatomy(actor)->skeleton.bone_count * sizeof *skin);
        return;
    }
    if (actor->limp) {
        limp_skin(sim, actor, steps_ago, skin);
        return;
    }
    // The host's pose is for the frame being drawn, whatever step that falls in.
    actor_animated_skin(sim, actor, host_pose_is_active(actor) ? 0 : steps_ago, skin);
    if (!actor_is_reacting(actor)) return;
    add_flinch(sim, actor, steps_ago, skin);
    if (!actor->posing) return;
    // A flinch must not drag the feet that a stumble has planted.
    stumble_lower_hips(actor, steps_ago, skin);
    stumble_place_feet(actor, steps_ago, skin);
}

const Mat4 *actor_skin(Simulation *sim, Actor *actor) {
    if (actor->skin_is_current) return actor->skin;
    actor_past_skin(sim, actor, 0, actor->skin);
    actor->skin_is_current = true;
    actor->bounds.radius = 0;
    return actor->skin;
}

Mat4 actor_bone_skin(Simulation *sim, Actor *actor, int bone, float steps_ago) {
    if (steps_ago <= 0 && (actor->skin_is_current || !actor->limp))
        return actor_skin(sim, actor)[bone];
    if (actor->limp) return limp_bone_skin(sim, actor, bone, steps_ago);
    actor_past_skin(sim, actor, steps_ago, sim->scratch_skin);
    return sim->scratch_skin[bone];
}

RigidVelocity rigid_velocity_between(Rigid from, Rigid to) {
    Vec3 turn = quat_to_rotation_vector(quat_multiply(to.rotation, quat_inverse(from.rotation)));
    return (RigidVelocity){to.position,
                           v3_scale(v3_sub(to.position, from.position), 1 / PHYSICS_STEP_SECONDS),
                           v3_scale(turn, 1 / PHYSICS_STEP_SECONDS)};
}

void actor_part_velocities(Simulation *sim, Actor *actor,
                           RigidVelocity velocities[ANATOMY_MAX_PARTS]) {
    const Anatomy *anatomy = actor_anatomy(actor);
    bool animated = handle_is_null(actor->ragdoll);
    const Mat4 *skin = animated ? actor_skin(sim, actor) : NULL;
    if (animated) actor_animated_skin(sim, actor, 1, sim->scratch_skin);
    RigidVelocity of_link[ANATOMY_MAX_PARTS];
    for (int link = 0; link < actor->flesh->part_count; link++) {
        RigidVelocity *motion = &of_link[link];
        if (animated) {
            const FleshPart *part = &actor->flesh->parts[link];
            *motion = rigid_velocity_between(link_pose(anatomy, part, sim->scratch_skin),
                                             link_pose(anatomy, part, skin));
            Vec3 own =
                v3_limit(v3_sub(motion->velocity, actor_velocity(actor)), fastest_animated_speed);
            motion->velocity = v3_add(actor_velocity(actor), own);
            motion->spin = v3_limit(motion->spin, fastest_animated_spin);
        } else {
            RigidBodyState state;
            physics_state(sim->physics, (Target){actor->ragdoll, link}, &state);
            *motion = (RigidVelocity){state.pose.position, state.velocity, state.spin};
        }
    }
    int links[ANATOMY_MAX_PARTS];
    flesh_nearest_links(anatomy, actor->flesh, links);
    for (int part = 0; part < anatomy->part_count; part++) velocities[part] = of_link[links[part]];
}

Vec3 actor_link_center(Simulation *sim, Actor *actor, int link) {
    const FleshPart *part = &actor->flesh->parts[link];
    return m4_point(&actor_skin(sim, actor)[part->center_bone], part->center);
}

Vec3 actor_center_of_mass(Simulation *sim, Actor *actor) {
    Vec3 sum = v3(0, 0, 0);
    float mass = 0;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        sum =
            v3_add_scaled(sum, actor_link_center(sim, actor, link), actor->flesh->parts[link].mass);
        mass += actor->flesh->parts[link].mass;
    }
    return mass > 0 ? v3_scale(sum, 1 / mass) : actor_link_center(sim, actor, 0);
}

float actor_link_reach(Actor *actor) {
    if (actor->link_reach > 0) return actor->link_reach;
    // Each hull follows one link rigidly, so it stays as far from that link's centre.
    for (int i = 0; i < actor->flesh->hull_count; i++) {
        const FleshHull *hull = &actor->flesh->hulls[i];
        const Mat4 *offset = &actor->followers[hull->bone].offset;
        float scale = 0;
        for (int axis = 0; axis < 3; axis++)
            scale = glm_max(scale, v3_length(m4_column(offset, axis)));
        float reach = v3_length(m4_point(offset, hull->hull->center)) + hull->hull->radius * scale;
        actor->link_reach = glm_max(actor->link_reach, reach);
    }
    return actor->link_reach;
}

Sphere actor_bounds(Simulation *sim, Actor *actor) {
    bool unbounded = actor->limp || actor->chains; // No clip's reach says how far its flesh is.
    if (!unbounded) return (Sphere){actor->position, actor_reach(actor)};
    const Mat4 *skin = actor_skin(sim, actor);
    if (actor->bounds.radius == 0) actor->bounds = flesh_bounds(actor->flesh, skin);
    return actor->bounds;
}
