// The public calls that join Gore to the host's own physics.
#include "body/posing/actor_pose.h"
#include "body/props/props.h"
#include "world/world_state.h"

GoreResult gore_body_mirror(GoreWorld *world, GoreBodyId body, const GoreMirrorDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreMirrorDef given = gore_mirror_def();
    Prop *prop = world_prop(world, body);
    if (!prop || !world_require(world, def, "def") ||
        !world_begin(world, mirror_fields, def, &given))
        return world->error.code;
    Rigid pose = {quat_normalize(quat_from_public(given.rotation)), v3_from_public(given.position)};
    return world_result(world, prop_mirror(&world->sim, prop, pose, v3_from_public(given.velocity),
                                           v3_from_public(given.spin), &world->error));
}

GoreResult gore_body_take_impulse(GoreWorld *world, GoreBodyId body, const GoreImpulse **impulse) {
    if (!world) return GORE_INVALID_ARGUMENT;
    const Prop *prop = world_prop(world, body);
    if (!prop || !world_require(world, impulse, "impulse")) return world->error.code;
    if (!prop->mirrored && !prop->moving) {
        error_format(&world->error, GORE_INVALID_ARGUMENT,
                     "only a mirror or a moving body keeps the impulses that it receives");
        return world->error.code;
    }
    Impulse taken = prop_take_impulse(&world->sim, prop);
    world->replies.impulse = (GoreImpulse){v3_to_public(taken.linear), v3_to_public(taken.angular)};
    *impulse = &world->replies.impulse;
    return GORE_OK;
}

/// Makes a box the capsule along its longest side whose cross-section has its mean width.
static void round_off(Shape *shape, Rigid *pose) {
    if (shape->kind != SHAPE_BOX) return;
    const float *half = shape->half_extents.raw;
    int longest = half[0] > half[1] ? 0 : 1;
    if (half[2] > half[longest]) longest = 2;
    shape->radius = (half[(longest + 1) % 3] + half[(longest + 2) % 3]) / 2;
    shape->half_length = half[longest] - shape->radius;
    if (longest == 1) return;
    Vec3 axis = longest == 0 ? v3(0, 0, 1) : v3(1, 0, 0);
    pose->rotation = quat_multiply(pose->rotation, quat_about(PI / 2, axis));
}

static GoreCapsule capsule_of(Simulation *sim, Actor *actor, int link,
                              const RigidVelocity *velocities) {
    const FleshPart *part = &actor->flesh->parts[link];
    RigidBodyState state;
    if (!actor->limp || !physics_state(sim->physics, (Target){actor->ragdoll, link}, &state)) {
        state =
            (RigidBodyState){.pose = link_pose(actor_anatomy(actor), part, actor_skin(sim, actor)),
                             .mass = actor_mass(actor) * part->mass / actor->flesh->mass};
    }
    Shape shape = actor_link_shape(actor, link);
    round_off(&shape, &state.pose);
    RigidVelocity motion = velocities[part->part];
    return (GoreCapsule){actor_anatomy(actor)->parts[part->part].name,
                         v3_to_public(state.pose.position),
                         quat_to_public(state.pose.rotation),
                         shape.radius,
                         2 * shape.half_length,
                         v3_to_public(rigid_velocity_at(motion, state.pose.position)),
                         v3_to_public(motion.spin),
                         state.mass};
}

GoreResult gore_actor_capsules(GoreWorld *world, GoreActorId actor, GoreCapsules *capsules) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found || !world_require(world, capsules, "capsules")) return world->error.code;
    int count = found->flesh->part_count;
    Arena *arena = &world->replies.capsules;
    arena_reset(arena);
    GoreCapsule *items = ARENA_RAW(arena, GoreCapsule, count);
    const GoreCapsule **listed = ARENA_RAW(arena, const GoreCapsule *, count);
    if (!items || !listed) return world_result(world, FAIL_MEMORY(&world->error));
    RigidVelocity velocities[ANATOMY_MAX_PARTS];
    actor_part_velocities(&world->sim, found, velocities);
    for (int link = 0; link < count; link++) {
        items[link] = capsule_of(&world->sim, found, link, velocities);
        listed[link] = &items[link];
    }
    *capsules = (GoreCapsules){listed, (uint32_t)count};
    return GORE_OK;
}
