// Corrections to positions that no iterative solver can promise. They move whole aggregates.
#include "physics/common/stages.hpp"

namespace gore {
namespace {

/// An embedded aggregate is moved out as a whole at this speed (m/s), as well as by its contacts.
constexpr float DEPENETRATION_SPEED = 0.9f;
/// A rope that is too short, or a pivot that was dragged away, closes at this speed (m/s).
constexpr float CONSTRAINT_CLOSING_SPEED = 3;
/// Moving a whole ragdoll ignores its contacts, so it may go no further in one step.
constexpr float MAX_RETURN_METRES = 0.03f;

/// Closes every joint exactly by translating each child, parents first. It then translates the
/// whole ragdoll back, so that the centre of mass has not moved.
void close_joints(Aggregate &ragdoll) {
    Vector moment = zero_vector();
    for (Link &link : ragdoll.links) {
        if (!link.parent) continue;
        Vector gap = link.parent->pose.to_world(link.joint.in_parent.position) -
                     link.pose.to_world(link.joint.in_child.position);
        link.pose.position += gap;
        moment += gap * link.mass;
    }
    for (Link &link : ragdoll.links) link.pose.position -= moment / ragdoll.mass;
}

/// Moves a whole ragdoll back to the fixed points that hold it. Projection alone leaves a light
/// hand short of its hook when the body's weight jerks on it.
void return_to_anchors(Aggregate &ragdoll) {
    Vector total = zero_vector();
    int count = 0;
    for (const ConstraintEnd *end = ragdoll.constraints; end; end = end->next) {
        const Constraint &constraint = *end->constraint;
        const ConstraintEnd &anchor = constraint.other(*end);
        if (anchor.link->is_movable()) continue;
        Vector span = anchor.link->pose.to_world(anchor.frame.position) -
                      end->link->pose.to_world(end->frame.position);
        total += span - capped(span, allowed_length(constraint));
        count++;
    }
    if (count == 0) return;
    for (Link &link : ragdoll.links)
        link.pose.position += capped(total / float(count), MAX_RETURN_METRES);
}

/// Contacts are found before the solver runs, so they can miss a link that it accelerates. This
/// casts a ray along each fast link's path, and moves the aggregate back if the link's centre went
/// through the static level.
void undo_tunnelling(const Physics &world, Aggregate &aggregate) {
    auto is_fast = [](const Link &link) {
        return (link.pose.position - link.previous.position).length() >= link.inner_radius / 2 &&
               link.exit_body_id == 0;
    };
    auto path_of = [](const Link &link) {
        const Vector &from = link.previous.position;
        return Aabb{from, from}.swept(link.pose.position - from);
    };
    // One search of the tree clears a whole ragdoll that is in the open.
    const Link *first = std::find_if(aggregate.links.first, aggregate.links.last, is_fast);
    if (first == aggregate.links.last) return;
    Aabb paths = path_of(*first);
    for (const Link &link : aggregate.links)
        if (is_fast(link)) paths = paths.joined(path_of(link));
    bool nears_level = false;
    for_each_in(world.level_tree, paths,
                [&](const Aggregate &body) { nears_level |= !body.awake; });
    if (!nears_level) return;
    for (Link &link : aggregate.links) {
        if (!is_fast(link)) continue;
        const Vector &from = link.previous.position;
        Vector travel = link.pose.position - from;
        Hit hit;
        for_each_in(world.level_tree, path_of(link), [&](Aggregate &body) {
            if (!body.awake && body.collides_with(aggregate) &&
                !is_collision_disabled(link, *body.links.first))
                cast_ray_at(world, body, body.links.first->pose, from, travel, hit);
        });
        if (!hit.body) continue;
        float depth = hit.normal.dot(hit.point - link.pose.position) + link.inner_radius / 2;
        for (Link &each : aggregate.links) each.pose.position += hit.normal * depth;
        Vector velocity = link.velocity.linear;
        link.velocity.linear = velocity - hit.normal * std::min(hit.normal.dot(velocity), 0.0f);
    }
}

} // namespace

void depenetrate(const Physics &world, Aggregate &aggregate) {
    if (!aggregate.is_embedded()) return;
    Vector offset = zero_vector();
    for (const Contact &contact : world.contacts_of(aggregate))
        if (contact.kind == Contact::EXIT)
            offset += contact.normal * std::max(-contact.distance, 0.0f);
    offset = capped(offset, DEPENETRATION_SPEED * STEP);
    for (Link &link : aggregate.links) link.pose.position += offset;
}

float allowed_length(const Constraint &constraint) {
    const ConstraintEnd &a = constraint.ends[0], &b = constraint.ends[1];
    float before = a.link->previous.to_world(a.frame.position)
                       .distance(b.link->previous.to_world(b.frame.position));
    return std::max(constraint.length, before - CONSTRAINT_CLOSING_SPEED * STEP);
}

void correct_exactly(const Physics &world, Aggregate &aggregate) {
    close_joints(aggregate);
    if (aggregate.is_jointed()) return_to_anchors(aggregate);
    undo_tunnelling(world, aggregate);
}

} // namespace gore
