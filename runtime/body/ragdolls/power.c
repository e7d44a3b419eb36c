#include "body/ragdolls/power.h"

#include "animation/ramp.h"
#include "body/ragdolls/ragdoll.h"
#include "body/ragdolls/tracking.h"

/// Power that no script renews fades out, so that every corpse comes to rest.
static const float timeout_seconds = 2, fade_out_seconds = 0.6f;
static const float motor_return_rate = 14; ///< rad/s for each radian of error.
static const float fastest_motor = 14;     ///< rad/s
static const TrackingGains trunk_balance = {6, 0.16f}, leg_balance = {12, 0.4f};
/// The share of the way that the animation moves towards a body that has drifted, in each step.
static const float drift_share = 0.12f;
/// Balance goes once the floor is further below the feet than this share of the body's height.
static const float deepest_step = 0.2f;
/// A body that has lost its balance weakens to this, so that it does not thrash through its clip.
static const float fallen_strength = 0.45f, weakening_seconds = 0.3f;
static const float steepest_floor = 0.6f; ///< The least upward part of a floor's normal.

// A body that runs into something low is tipped over it, as its legs would do by walking on.
static const float slowest_topple = 0.5f;                   ///< m/s towards the obstacle.
static const float lowest_rail = 0.3f, highest_rail = 0.7f; ///< Shares of the body's height.
static const float topple_seconds = 0.55f, topple_blend = 0.3f;
static const float topple_spin = 3.2f, topple_speed = 0.7f; ///< rad/s and m/s, for a human.
/// It turns about a point this share of its height short of the top, so that it is not lifted
/// clear.
static const float topple_inset = 0.09f;
/// Shares of its height: the sphere that finds the top, and the free space needed over that.
static const float rail_probe_radius = 0.05f, clearance_behind = 0.2f, clearance_ahead = 0.3f;
/// Metres. Times and speeds scale by the square root of height over this (Froude scaling).
static const float human_height = 1.8f;

typedef struct Power {
    Ramp strengths[ANATOMY_MAX_PARTS], balance;
    float seconds_left; ///< Until it drains.
    float topple_left;
    RigidVelocity topple;
} Power;

bool actor_power(Simulation *sim, Actor *actor, uint64_t parts, const GorePowerDef *def,
                 Error *error) {
    if (!actor->power) {
        Ramp start = {.to = actor->limp || actor->down.phase != DOWN_NONE ? 0 : 1};
        Down down = actor->limp ? actor->down : (Down){0};
        Power *made = MEMORY_NEW(sim->allocator, Power, 1);
        if (!made) return FAIL_MEMORY(error);
        if (!actor_go_limp(sim, actor, error)) {
            memory_free(sim->allocator, made);
            return false;
        }
        actor->down = down;
        made->balance = start;
        for (int part = 0; part < ANATOMY_MAX_PARTS; part++) made->strengths[part] = start;
        actor->power = made;
    }
    Power *power = actor->power;
    for (int part = 0; def->has_strength && part < ANATOMY_MAX_PARTS; part++) {
        if (parts & bit(part)) ramp_set_target(&power->strengths[part], def->strength, def->fade);
    }
    // Balance that is lost stays lost: a body on the floor must not be stood up again.
    if (def->has_balance && !ramp_is_off(&power->balance))
        ramp_set_target(&power->balance, def->balance, def->fade);
    power->seconds_left = fmaxf(power->seconds_left, def->fade + timeout_seconds);
    return true;
}

/// False once no strength is left.
static bool advance(Power *power, const Flesh *flesh) {
    bool in_time = power->seconds_left > 0, strong = power->topple_left > 0;
    power->seconds_left -= PHYSICS_STEP_SECONDS;
    power->balance.age += PHYSICS_STEP_SECONDS;
    for (int link = 0; link < flesh->part_count; link++) {
        Ramp *strength = &power->strengths[flesh->parts[link].part];
        if (in_time && power->seconds_left <= 0) ramp_set_target(strength, 0, fade_out_seconds);
        strength->age += PHYSICS_STEP_SECONDS;
        strong |= !ramp_is_off(strength);
    }
    return strong;
}

/// The target of a joint's velocity motor, by proportional control with feed-forward:
///   spin = (child's animated spin - parent's) + motor_return_rate * rotation_error
/// The animation is taken relative to the simulated parent, so only the joint's own angle counts.
static Vec3 motor_spin(const LinkTracking *child, const LinkTracking *parent) {
    Quat into_world =
        quat_multiply(parent->state.pose.rotation, quat_inverse(parent->wanted.rotation));
    Quat gap = quat_multiply(quat_multiply(into_world, child->wanted.rotation),
                             quat_inverse(child->state.pose.rotation));
    Vec3 spin = v3_add_scaled(
        quat_rotate(into_world, v3_sub(child->wanted_velocity.spin, parent->wanted_velocity.spin)),
        quat_to_rotation_vector(gap), motor_return_rate);
    return v3_scale(spin, fastest_motor / fmaxf(v3_length(spin), fastest_motor));
}

static void apply_topple(Simulation *sim, const Power *power, Target target,
                         const RigidBodyState *state) {
    Vec3 velocity = v3_sub(rigid_velocity_at(power->topple, state->pose.position), state->velocity);
    physics_add_velocity(
        sim->physics, target,
        v3_add_scaled(v3_scale(sim->gravity, -PHYSICS_STEP_SECONDS), velocity, topple_blend),
        v3_scale(v3_sub(power->topple.spin, state->spin), topple_blend));
}

void power_drive(Simulation *sim, Actor *actor) {
    Power *power = actor->power;
    if (!advance(power, actor->flesh)) {
        power_stop(sim, actor);
        return;
    }
    LinkTracking links[ANATOMY_MAX_PARTS];
    tracking_read(sim, actor, links);
    // Each link gets the balance assist, any topple, and its joint motor.
    float balance = ramp_value(&power->balance, 0);
    for (int link = 0; link < actor->flesh->part_count; link++) {
        const FleshPart *part = &actor->flesh->parts[link];
        Target target = {actor->ragdoll, link};
        float strength = ramp_value(&power->strengths[part->part], 0);
        bool leg = actor_anatomy(actor)->parts[part->part].zone == ZONE_LEG;
        tracking_pull(sim, target, &links[link], leg ? leg_balance : trunk_balance,
                      balance * strength);
        if (power->topple_left > 0) apply_topple(sim, power, target, &links[link].state);
        if (part->parent < 0 || part->is_fractured) continue;
        physics_drive_joint(sim->physics, target, motor_spin(&links[link], &links[part->parent]),
                            strength * strength);
    }
    power->topple_left -= PHYSICS_STEP_SECONDS;
    // The animation follows the body over the ground, or the assist would drag it back.
    Vec3 drift = v3_sub(links[0].state.pose.position, links[0].wanted.position);
    actor->position = v3_add_scaled(actor->position, v3(drift.x, 0, drift.z), drift_share);
}

/// Starts tipping the body over what it has run into, if there is room above that.
static void consider_toppling(Simulation *sim, Actor *actor, const LinkContact *touch) {
    float height = actor_height(actor), time_scale = sqrtf(height / human_height);
    Vec3 up = v3(0, 1, 0), onward = v3_direction(v3(-touch->normal.x, 0, -touch->normal.z), up);
    if (touch->speed < slowest_topple * time_scale) return;
    // The top is found by sweeping down onto it, since a ray could miss a thin rail.
    Shape probe = {SHAPE_SPHERE, .radius = rail_probe_radius * height};
    Vec3 from = v3_add_scaled(touch->point, onward, probe.radius / 2), to = from;
    from.y = actor->position.y + highest_rail * height + probe.radius;
    to.y = actor->position.y + lowest_rail * height + probe.radius;
    CastHit top, wall;
    if (physics_cast_ray(sim->physics, v3_add_scaled(from, onward, -clearance_behind * height),
                         v3_add_scaled(from, onward, clearance_ahead * height), &wall) ||
        !physics_cast_shape(sim->physics, &probe, (Rigid){quat_identity(), from}, to, &top)) {
        return;
    }
    actor->power->topple_left = topple_seconds * time_scale;
    actor->power->topple =
        (RigidVelocity){v3_add_scaled(top.point, onward, -topple_inset * height),
                        v3_scale(onward, topple_speed * time_scale),
                        v3_scale(v3_cross(up, onward), topple_spin / time_scale)};
}

static bool has_floor(const Simulation *sim, const Actor *actor) {
    RigidBodyState root;
    physics_state(sim->physics, (Target){actor->ragdoll, 0}, &root);
    Vec3 below = root.pose.position;
    below.y = actor->position.y - deepest_step * actor_height(actor);
    CastHit floor;
    return physics_cast_ray(sim->physics, root.pose.position, below, &floor);
}

void power_handle_contacts(Simulation *sim, Actor *actor, const LinkContact *touches,
                           int touch_count) {
    Power *power = actor->power;
    if (ramp_is_off(&power->balance)) return;
    bool lost = !has_floor(sim, actor);
    for (int i = 0; i < touch_count; i++) {
        Zone zone = actor_anatomy(actor)->parts[actor->flesh->parts[touches[i].link].part].zone;
        bool floor = touches[i].normal.y > steepest_floor;
        // Hands and tails brush things, and legs belong on the floor.
        if (zone == ZONE_LEG ? floor : zone > ZONE_TORSO) continue;
        lost = true;
        if (!floor && power->topple_left <= 0) consider_toppling(sim, actor, &touches[i]);
    }
    if (lost) power_lose_balance(actor);
}

void power_lose_balance(Actor *actor) {
    Power *power = actor->power;
    if (ramp_is_off(&power->balance)) return;
    power->balance = (Ramp){0};
    for (int part = 0; part < ANATOMY_MAX_PARTS; part++) {
        if (power->strengths[part].to > fallen_strength)
            ramp_set_target(&power->strengths[part], fallen_strength, weakening_seconds);
    }
}

void power_move(Actor *actor, Rigid motion) {
    RigidVelocity *topple = &actor->power->topple;
    *topple = (RigidVelocity){rigid_point(motion, topple->origin),
                              quat_rotate(motion.rotation, topple->velocity),
                              quat_rotate(motion.rotation, topple->spin)};
}
