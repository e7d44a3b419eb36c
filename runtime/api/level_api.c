// The public calls for bodies and constraints.
#include "body/family.h"
#include "body/posing/actor_pose.h"
#include "body/props/props.h"
#include "world/world_state.h"

GoreResult gore_body_create(GoreWorld *world, const GoreBodyDef *def, GoreBodyId *body) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreBodyDef accepted = gore_body_def();
    if (!world_begin(world, body_fields, def, &accepted)) return world->error.code;
    char path[PATH_CAPACITY];
    if (accepted.model && assets_find(&world->sim.assets, "", accepted.model, path))
        accepted.model = path;
    const Prop *prop = prop_create(&world->sim, &accepted, &world->error);
    if (prop && body) *body = ID_OF(GoreBodyId, prop->id);
    return world_result(world, prop);
}

GoreResult gore_body_remove(GoreWorld *world, GoreBodyId body) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Prop *prop = world_prop(world, body);
    if (prop) prop_remove(&world->sim, prop);
    return world_result(world, prop);
}

GoreResult gore_body_move(GoreWorld *world, GoreBodyId body, GoreVec3 position, GoreQuat rotation) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreBodyDef moved = gore_body_def(), accepted = moved;
    moved.position = position;
    moved.rotation = rotation;
    Prop *prop = world_prop(world, body);
    if (!prop || !world_begin(world, body_fields, &moved, &accepted)) return world->error.code;
    prop_move(&world->sim, prop, (Rigid){quat_from_public(rotation), v3_from_public(position)});
    return GORE_OK;
}

GoreResult gore_body_push(GoreWorld *world, GoreBodyId body, const GorePushDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GorePushDef push = gore_push_def();
    const Prop *prop = world_prop(world, body);
    return world_result(world, prop && world_begin(world, push_fields, def, &push) &&
                                   prop_push(&world->sim, prop, &push, &world->error));
}

GoreResult gore_body_state(GoreWorld *world, GoreBodyId body, const GoreBodyState **state) {
    if (!world) return GORE_INVALID_ARGUMENT;
    const Prop *prop = world_prop(world, body);
    if (!prop || !world_require(world, state, "state")) return world->error.code;
    RigidBodyState now = prop_state(&world->sim, prop);
    world->replies.body = (GoreBodyState){
        v3_to_public(now.pose.position), quat_to_public(now.pose.rotation),
        v3_to_public(now.velocity),      now.mass,
        v3_to_public(now.spin),          v3_to_public(prop_center(&world->sim, prop))};
    *state = &world->replies.body;
    return GORE_OK;
}

/// Finds an anchor's rigid body and its middle. The fixed world leaves `middle` as it is.
static bool resolve_anchor(GoreWorld *world, GoreAnchor anchor, Target *target, Vec3 *middle) {
    *target = (Target){.link = NO_LINK};
    if (anchor.body.generation) {
        const Prop *prop = world_prop(world, anchor.body);
        if (!prop) return false;
        target->handle = prop->body;
        *middle = prop_center(&world->sim, prop);
    } else if (anchor.actor.generation) {
        PartPlace place = {world_actor(world, anchor.actor), 0, 0};
        if (!place.holder ||
            (anchor.part && !family_find_part(place.holder, anchor.part, &place, &world->error))) {
            return false;
        }
        if (!place.holder->limp) {
            return FAIL(&world->error, GORE_INVALID_ARGUMENT,
                        "only a limp actor can be constrained; make it a ragdoll first");
        }
        *target = (Target){place.holder->ragdoll, place.link};
        *middle = actor_link_center(&world->sim, place.holder, place.link);
    }
    return true;
}

_Static_assert((int)GORE_CONSTRAINT_ROPE == (int)CONSTRAINT_ROPE &&
                   (int)GORE_CONSTRAINT_HINGE == (int)CONSTRAINT_HINGE,
               "the public kinds are passed straight on");

GoreResult gore_constraint_create(GoreWorld *world, const GoreConstraintDef *def,
                                  GoreConstraintId *constraint) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreConstraintDef given = gore_constraint_def();
    if (!world_begin(world, constraint_fields, def, &given)) return world->error.code;
    ConstraintDef made = {.kind = (ConstraintKind)given.kind,
                          .axis = v3_direction(v3_from_public(given.axis), v3(0, 1, 0)),
                          .strength = given.strength};
    if (!resolve_anchor(world, given.a, &made.a, &made.point)) return world->error.code;
    if (given.has_point) made.point = v3_from_public(given.point);
    made.other_point = made.point;
    if (!resolve_anchor(world, given.b, &made.b, &made.other_point)) return world->error.code;
    if (given.has_other_point) made.other_point = v3_from_public(given.other_point);
    made.length = given.has_length ? given.length : v3_distance(made.point, made.other_point);
    Handle handle;
    if (!physics_constraint_create(world->sim.physics, &made, &handle, &world->error))
        return world->error.code;
    if (constraint) *constraint = ID_OF(GoreConstraintId, handle);
    return GORE_OK;
}

GoreResult gore_constraint_remove(GoreWorld *world, GoreConstraintId constraint) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (!gore_constraint_exists(world, constraint)) {
        error_format(&world->error, GORE_STALE_ID, "that constraint is gone");
        return world->error.code;
    }
    physics_constraint_destroy(world->sim.physics, HANDLE_OF(constraint));
    return GORE_OK;
}

bool gore_constraint_exists(const GoreWorld *world, GoreConstraintId constraint) {
    return world && physics_constraint_exists(world->sim.physics, HANDLE_OF(constraint));
}
