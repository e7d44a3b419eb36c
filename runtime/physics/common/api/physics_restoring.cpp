// What a saved game reads from the simulation, and sets in a new one.
#include "physics/common/stages.hpp"

using namespace gore;

namespace {

/// Longer than a ragdoll's joints take to stiffen, or to stop buckling.
constexpr float RESTED_SECONDS = 3;

Target target_of(const Physics &world, const Link &link) {
    const Aggregate &owner = *link.owner;
    if (&owner == world.fixed) return {{}, NO_LINK};
    return {owner.handle, owner.is_ragdoll ? int(&link - owner.links.first) : NO_LINK};
}

} // namespace

bool physics_is_asleep(const Physics *physics, Target target) {
    const Link *link = find_link(*physics, target);
    return link && !link->owner->awake;
}

void physics_put_to_sleep(Physics *physics, Target target) {
    Link *found = find_link(*physics, target);
    if (!found || found->owner->is_level()) return;
    for (Link &link : found->owner->links) link.joint.slack_seconds = RESTED_SECONDS;
    found->owner->sleep.settling_seconds = RESTED_SECONDS;
    update_entry(*physics, *found->owner);
    put_to_sleep(*physics, *found->owner);
}

Pool *physics_constraint_ids(Physics *physics) {
    return &physics->constraints;
}

bool physics_constraint_state(const Physics *physics, Handle constraint, ConstraintState *state) {
    const auto *found =
        static_cast<const Constraint *>(pool_get(&physics->constraints, constraint));
    if (!found) return false;
    *state = {found->kind, {}, {}, found->length, found->strength};
    for (int i = 0; i < 2; i++) {
        const ConstraintEnd &end = found->ends[i];
        const Pose &pose = end.link->pose;
        state->targets[i] = target_of(*physics, *end.link);
        state->frames[i] =
            to_rigid({pose.rotation * end.frame.rotation, pose.to_world(end.frame.position)});
    }
    return true;
}

bool physics_constraint_restore(Physics *physics, const ConstraintState *state, Handle *constraint,
                                Error *error) {
    ConstraintDef def = {state->kind,
                         state->targets[0],
                         state->targets[1],
                         state->frames[0].position,
                         state->frames[1].position,
                         {{0, 0, 1}},
                         state->length,
                         state->strength};
    if (!physics_constraint_create(physics, &def, constraint, error)) return false;
    auto *made = static_cast<Constraint *>(pool_get(&physics->constraints, *constraint));
    for (int i = 0; i < 2; i++) {
        ConstraintEnd &end = made->ends[i];
        const Pose &pose = end.link->pose;
        Pose frame = from_c(state->frames[i]);
        end.frame = {pose.rotation.inverse() * frame.rotation, pose.to_local(frame.position)};
    }
    return true;
}
