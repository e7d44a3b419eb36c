#include "body/ragdolls/reaction.h"

#include "body/ragdolls/ragdoll.h"

static const float reaction_seconds = 0.7f;
static const float fade_seconds = 0.3f; ///< The last of those, over which the flinch blends away.

static TrackingGains muscle_of(const Actor *actor, int link) {
    const Part *part = &actor_anatomy(actor)->parts[actor->flesh->parts[link].part];
    if (part->zone == ZONE_LEG) return (TrackingGains){20, 0.7f}; // Feet stay planted.
    if (link == 0) return (TrackingGains){12, 0.3f};
    return (TrackingGains){7, 0.14f};
}

bool reaction_start(Simulation *sim, Actor *actor, Error *error) {
    if (!actor_is_reacting(actor)) {
        RigidVelocity twists[ANATOMY_MAX_PARTS];
        actor_part_velocities(sim, actor, twists);
        if (!ragdoll_create(sim, actor_anatomy(actor), actor->flesh, actor_skin(sim, actor), twists,
                            &actor->ragdoll, error)) {
            return false;
        }
    }
    actor->reaction_left = reaction_seconds;
    actor->skin_is_current = false;
    return true;
}

void reaction_stop(Simulation *sim, Actor *actor) {
    if (!actor_is_reacting(actor)) return;
    physics_ragdoll_destroy(sim->physics, actor->ragdoll);
    actor->ragdoll = (Handle){0};
    actor->skin_is_current = false;
}

void tracking_read(Simulation *sim, Actor *actor, LinkTracking courses[ANATOMY_MAX_PARTS]) {
    const Anatomy *anatomy = actor_anatomy(actor);
    Mat4 *before = sim->scratch_skin, *after = actor->skin;
    actor_animated_skin(sim, actor, 1, before);
    actor_animated_skin(sim, actor, 0, after);
    actor->skin_is_current = false;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        LinkTracking *course = &courses[link];
        const FleshPart *part = &actor->flesh->parts[link];
        physics_state(sim->physics, (Target){actor->ragdoll, link}, &course->state);
        course->wanted = link_pose(anatomy, part, before);
        course->flow = rigid_velocity_between(course->wanted, link_pose(anatomy, part, after));
    }
}

void tracking_pull(Simulation *sim, Target link, const LinkTracking *course, TrackingGains muscle,
                   float share) {
    const RigidBodyState *state = &course->state;
    RigidVelocity back = rigid_velocity_between(state->pose, course->wanted);
    float pull = muscle.return_rate * PHYSICS_STEP_SECONDS, grip = muscle.grip * share;
    Vec3 velocity =
        v3_sub(v3_add_scaled(course->flow.velocity, back.velocity, pull), state->velocity);
    Vec3 spin = v3_sub(v3_add_scaled(course->flow.spin, back.spin, pull), state->spin);
    Vec3 lift = v3_scale(sim->gravity, -PHYSICS_STEP_SECONDS * share);
    physics_add_velocity(sim->physics, link, v3_add_scaled(lift, velocity, grip),
                         v3_scale(spin, grip));
}

void reaction_steer(Simulation *sim, Actor *actor) {
    actor->reaction_left -= PHYSICS_STEP_SECONDS;
    if (actor->reaction_left < -PHYSICS_STEP_SECONDS) {
        reaction_stop(sim, actor);
        return;
    }
    LinkTracking courses[ANATOMY_MAX_PARTS];
    tracking_read(sim, actor, courses);
    for (int link = 0; link < actor->flesh->part_count; link++) {
        tracking_pull(sim, (Target){actor->ragdoll, link}, &courses[link], muscle_of(actor, link),
                      1);
    }
}

void reaction_displace(const Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin) {
    const Anatomy *anatomy = actor_anatomy(actor);
    float weight =
        glm_smoothstep(0, fade_seconds, actor->reaction_left + steps_ago * PHYSICS_STEP_SECONDS);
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
