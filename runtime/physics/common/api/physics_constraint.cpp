// Constraints that scripts make between any two targets.
#include "physics/common/stages.hpp"

namespace gore {
namespace {

/// Links that overlap by more when they are joined would fight their constraint.
constexpr float JOINED_OVERLAP_METRES = 0.005f;

/// The shortest rotation that takes the Z axis to a unit vector.
Quaternion rotation_from_z(const Vector &direction) {
    Quaternion halfway(unit_axis(2).cross(direction), 1 + direction.z());
    return halfway.length_squared() > 1e-12f ? halfway.normalized() : Quaternion(1, 0, 0, 0);
}

void attach(ConstraintEnd &end, Link &link, const Pose &frame) {
    end.link = &link;
    end.frame = {link.pose.rotation.inverse() * frame.rotation, link.pose.to_local(frame.position)};
    end.next = link.owner->constraints;
    link.owner->constraints = &end;
}

void detach(ConstraintEnd &end) {
    ConstraintEnd **place = &end.link->owner->constraints;
    while (*place != &end) place = &(*place)->next;
    *place = end.next;
}

/// Readies a constraint whose ends have just been set.
void reset_constraint(Physics &world, Constraint &constraint) {
    Link *a = constraint.ends[0].link, *b = constraint.ends[1].link;
    if (a->owner->is_level()) std::swap(a, b);
    constraint.overlapping = constraint.kind != CONSTRAINT_ROPE && !a->owner->is_level() &&
                             b->owner != world.fixed &&
                             links_are_within(world, *a, *b, -JOINED_OVERLAP_METRES);
    std::fill_n(constraint.pivot_impulses, 3, 0.0f);
    std::fill_n(constraint.lock_impulses, 3, 0.0f);
    disturb(world, *a->owner);
    disturb(world, *b->owner);
}

const char *find_fault(const ConstraintDef &def, const Link &a, const Link &b) {

    if (&a == &b) return "a constraint needs two different targets";
    if (a.owner->is_level() && b.owner->is_level())
        return "one of a constraint's targets must be dynamic";
    return find_definition_fault(def);
}

} // namespace

void destroy_constraint(Physics &world, Constraint &constraint) {
    for (ConstraintEnd &end : constraint.ends) {
        detach(end);
        disturb(world, *end.link->owner);
    }
    pool_release(&world.constraints, constraint.handle);
}

void break_overloaded_constraints(Physics &world) {
    for (uint32_t i = 0; i < world.constraints.end; i++) {
        auto *constraint = static_cast<Constraint *>(pool_at(&world.constraints, i));
        if (constraint && constraint->force > constraint->strength)
            destroy_constraint(world, *constraint);
    }
}

bool is_collision_disabled(const Link &a, const Link &b) {
    for (const ConstraintEnd *end = a.owner->constraints; end; end = end->next)
        if (end->link == &a && end->constraint->overlapping &&
            end->constraint->other(*end).link == &b)
            return true;
    return false;
}

} // namespace gore

using namespace gore;

bool physics_constraint_create(Physics *physics, const ConstraintDef *def, Handle *constraint,
                               Error *error) {
    Link *a = find_link(*physics, def->a), *b = find_link(*physics, def->b);
    if (!a || !b) return FAIL(error, GORE_STALE_ID, "a constraint's target is gone");
    if (const char *fault = find_fault(*def, *a, *b))
        return FAIL(error, GORE_INVALID_ARGUMENT, "%s", fault);
    auto *made = static_cast<Constraint *>(pool_acquire(&physics->constraints, constraint));
    if (!made)
        return FAIL(error, GORE_LIMIT_REACHED, "the world is full: it holds %u constraints",
                    physics->constraints.capacity);
    made->handle = *constraint;
    made->kind = def->kind;
    made->length = def->kind == CONSTRAINT_ROPE ? std::min(def->length, WORLD_LIMIT_METRES) : 0;
    made->strength = def->strength;
    made->ends[0].constraint = made->ends[1].constraint = made;
    Pose frame;
    frame.position = from_c(def->point);
    if (def->kind == CONSTRAINT_HINGE)
        frame.rotation = rotation_from_z(from_c(def->axis).normalized());
    attach(made->ends[0], *a, frame);
    if (def->kind == CONSTRAINT_ROPE) frame.position = from_c(def->other_point);
    attach(made->ends[1], *b, frame);
    reset_constraint(*physics, *made);
    return true;
}

void physics_constraint_destroy(Physics *physics, Handle constraint) {
    if (void *found = pool_get(&physics->constraints, constraint))
        destroy_constraint(*physics, *static_cast<Constraint *>(found));
}

bool physics_constraint_exists(const Physics *physics, Handle constraint) {
    return pool_get(&physics->constraints, constraint) != nullptr;
}

void physics_constraints_transfer(Physics *physics, Target from, Target to) {
    Link *old_link = find_link(*physics, from), *new_link = find_link(*physics, to);
    if (!old_link || !new_link || old_link == new_link) return;
    for (uint32_t i = 0; i < physics->constraints.end; i++) {
        auto *constraint = static_cast<Constraint *>(pool_at(&physics->constraints, i));
        if (!constraint) continue;
        ConstraintEnd &end = constraint->ends[constraint->ends[0].link == old_link ? 0 : 1];
        if (end.link != old_link) continue;
        if (constraint->other(end).link == new_link) {
            destroy_constraint(*physics, *constraint);
            continue;
        }
        detach(end);
        attach(end, *new_link,
               {old_link->pose.rotation * end.frame.rotation,
                old_link->pose.to_world(end.frame.position)});
        reset_constraint(*physics, *constraint);
        disturb(*physics, *old_link->owner);
    }
}
