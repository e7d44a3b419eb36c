// Moving things without simulating the way there: one ragdoll, or the whole world.
#include "physics/common/stages.hpp"

using namespace gore;

namespace {

/// Contacts, joints and exit planes are kept in their links' frames, so they need no change.
void translate(Physics &world, Aggregate &aggregate, const Vector &offset) {
    for (Link &link : aggregate.links) {
        for (Pose *pose : {&link.pose, &link.previous, &link.window_start, &link.bearing_start})
            pose->position += offset;
        // A kinematic body's box also covers its goal.
        Aabb swept = {link.aabb.low + offset, link.aabb.high + offset};
        place_link(link);
        if (aggregate.motion == MOTION_KINEMATIC) link.aabb = link.aabb.joined(swept);
    }
    aggregate.goal.position += offset;
    aggregate.sleep.stationary_at += offset;
    update_aabb(world, aggregate);
}

} // namespace

void physics_translate(Physics *physics, Vec3 offset) {
    for (Pool *pool : {&physics->bodies, &physics->ragdolls}) {
        for (uint32_t i = 0; i < pool->end; i++)
            if (void *slot = pool_at(pool, i))
                translate(*physics, **static_cast<Aggregate **>(slot), from_c(offset));
    }
    for (ConstraintEnd *end = physics->fixed->constraints; end; end = end->next)
        end->frame.position += from_c(offset);
}

void physics_ragdoll_move(Physics *physics, Handle ragdoll, Rigid motion) {
    Aggregate *aggregate = find_aggregate(physics->ragdolls, ragdoll);
    if (!aggregate) return;
    Pose by = from_c(motion);
    wake_touching(*physics, *aggregate);
    for (Link &link : aggregate->links) {
        for (Pose *pose : {&link.pose, &link.previous})
            *pose = {(by.rotation * pose->rotation).normalized(), by.to_world(pose->position)};
        link.velocity.linear = rotate(by.rotation, link.velocity.linear);
        link.velocity.angular = rotate(by.rotation, link.velocity.angular);
        link.exit_body_id = 0;
        place_link(link);
    }
    aggregate->collided_step = 0; // Its old contacts are void.
    update_aabb(*physics, *aggregate);
    wake_touching(*physics, *aggregate);
    disturb(*physics, *aggregate);
    for (ConstraintEnd *end = aggregate->constraints; end; end = end->next)
        disturb(*physics, *end->constraint->other(*end).link->owner);
}
