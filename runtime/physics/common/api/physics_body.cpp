// Level colliders and props.
#include "physics/common/stages.hpp"

using namespace gore;

namespace {

/// A prop's least radius of gyration, in outer radii, so that a thin one does not spin wildly.
constexpr float MIN_GYRATION_RADII = 0.2f;

/// Copies a compound's boxes, and makes `shape` a box round them. False if memory ran out.
bool take_boxes(const Physics &world, Aggregate &aggregate, Shape &shape) {
    auto *boxes = static_cast<ChildBox *>(
        memory_allocate(world.allocator, size_t(shape.box_count), sizeof(ChildBox)));
    if (!boxes) return false;
    aggregate.boxes = {boxes, std::copy_n(shape.boxes, shape.box_count, boxes)};
    Vector half = zero_vector();
    for (const ChildBox &box : aggregate.boxes) {
        Aabb aabb = place_child(box, Pose{}).aabb();
        half = half.max(aabb.high).max(-aabb.low);
    }
    shape.kind = SHAPE_BOX;
    shape.half_extents = to_vec3(half);
    return true;
}

} // namespace

bool physics_body_create(Physics *physics, const BodyDef *def, Handle *body, Error *error) {
    if (const char *fault = find_definition_fault(*def))
        return FAIL(error, GORE_INVALID_ARGUMENT, "%s", fault);
    if (physics->bodies.count == physics->bodies.capacity)
        return FAIL(error, GORE_LIMIT_REACHED, "the world is full: it holds %u bodies",
                    physics->bodies.capacity);
    Aggregate *aggregate = acquire_aggregate(*physics, 1);
    if (!aggregate) return FAIL_MEMORY(error);
    Shape shape = def->shape;
    if (shape.kind == SHAPE_MESH) aggregate->mesh = TriangleMesh::create(physics->allocator, shape);
    if ((shape.kind == SHAPE_MESH && !aggregate->mesh) ||
        (shape.kind == SHAPE_COMPOUND && !take_boxes(*physics, *aggregate, shape))) {
        recycle_aggregate(*physics, *aggregate);
        return FAIL_MEMORY(error);
    }
    aggregate->motion = def->motion;
    aggregate->layers = ~def->ignored_layers;
    aggregate->friction = std::min(def->friction, MAX_FRICTION);
    aggregate->restitution = std::min(def->restitution, 1.0f);
    Link &link = *aggregate->links.first;
    start_link(link, shape, def->pose, aggregate->is_level() ? Vec3{} : def->velocity, Vec3{});
    aggregate->goal = link.pose;
    if (aggregate->is_level()) {
        link.previous = link.pose;
    } else {
        aggregate->mass = std::clamp(def->mass, MIN_MASS, MAX_MASS);
        aggregate->size = std::min(link.outer_radius / HUMAN_LINK_RADIUS_METRES, 1.0f);
        set_link_mass(link, aggregate->mass, MIN_GYRATION_RADII * link.outer_radius);
    }
    *body = add_aggregate(*physics, *aggregate);
    return true;
}

void physics_body_destroy(Physics *physics, Handle body) {
    if (Aggregate *aggregate = find_aggregate(physics->bodies, body))
        remove_aggregate(*physics, *aggregate);
}

void physics_body_move(Physics *physics, Handle body, Rigid pose) {
    Aggregate *aggregate = find_aggregate(physics->bodies, body);
    if (!aggregate || !is_usable(pose)) return;
    Link &link = *aggregate->links.first;
    aggregate->goal = from_c(pose);
    if (aggregate->motion == MOTION_KINEMATIC) {
        // Casts see it at its goal at once, so its entry must reach there.
        Aabb there = aggregate->mesh ? aggregate->mesh->aabb(aggregate->goal)
                                     : place_shape(link.shape, aggregate->goal).aabb();
        link.aabb = link.aabb.joined(there);
        update_aabb(*physics, *aggregate);
        wake(*physics, *aggregate);
        return;
    }
    wake_touching(*physics, *aggregate);
    link.pose = link.previous = aggregate->goal;
    aggregate->collided_step = 0;
    place_link(link);
    update_aabb(*physics, *aggregate);
    wake_touching(*physics, *aggregate);
    disturb(*physics, *aggregate);
    for (ConstraintEnd *end = aggregate->constraints; end; end = end->next)
        disturb(*physics, *end->constraint->other(*end).link->owner);
}

int physics_body_triangles(const Physics *physics, Handle body, Vec3 low, Vec3 high,
                           uint32_t *triangles, int capacity) {
    const Aggregate *found = find_aggregate(physics->bodies, body);
    if (!found || !found->mesh) return 0;
    return found->mesh->list({from_c(low), from_c(high)}, triangles, capacity);
}
