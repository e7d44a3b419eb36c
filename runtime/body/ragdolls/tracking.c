#include "body/ragdolls/tracking.h"

void tracking_read(Simulation *sim, Actor *actor, LinkTracking links[ANATOMY_MAX_PARTS]) {
    const Anatomy *anatomy = actor_anatomy(actor);
    Mat4 *before = sim->scratch_skin, *after = actor->skin;
    actor_animated_skin(sim, actor, 1, before);
    actor_animated_skin(sim, actor, 0, after);
    actor->skin_is_current = false;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        LinkTracking *tracking = &links[link];
        const FleshPart *part = &actor->flesh->parts[link];
        physics_state(sim->physics, (Target){actor->ragdoll, link}, &tracking->state);
        tracking->wanted = link_pose(anatomy, part, before);
        tracking->wanted_velocity =
            rigid_velocity_between(tracking->wanted, link_pose(anatomy, part, after));
    }
}

/// A PD controller in velocity form, with feed-forward and gravity compensation. For position and
/// for rotation alike:
///   target = animated_velocity + return_rate * (animated_pose - pose)
///   velocity += share * (blend * (target - velocity) - gravity * dt)
/// It sets velocities and not forces, so it is stable for any mass while blend <= 1.
void tracking_pull(Simulation *sim, Target link, const LinkTracking *tracking, TrackingGains gains,
                   float share) {
    const RigidBodyState *state = &tracking->state;
    RigidVelocity back = rigid_velocity_between(state->pose, tracking->wanted);
    float pull = gains.return_rate * PHYSICS_STEP_SECONDS, blend = gains.blend * share;
    Vec3 velocity = v3_sub(v3_add_scaled(tracking->wanted_velocity.velocity, back.velocity, pull),
                           state->velocity);
    Vec3 spin = v3_sub(v3_add_scaled(tracking->wanted_velocity.spin, back.spin, pull), state->spin);
    Vec3 lift = v3_scale(sim->gravity, -PHYSICS_STEP_SECONDS * share);
    physics_add_velocity(sim->physics, link, v3_add_scaled(lift, velocity, blend),
                         v3_scale(spin, blend));
}
