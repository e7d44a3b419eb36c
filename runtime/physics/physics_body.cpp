// Level colliders and props.
#include "physics/simulation.hpp"

using namespace gore;

namespace {

/// A thin prop spins about its length no more easily than this share of its reach implies.
constexpr float MIN_GYRATION_OF_REACH = 0.2f;

const char *find_fault(const BodyDef &def) {
    if (const char *fault = find_shape_fault(def.shape)) return fault;
    if (!is_usable(def.pose)) return "a body needs a rotation, and a position within 100 km";
    if (!(def.friction >= 0 && def.restitution >= 0))
        return "a body's friction and restitution cannot be negative";
    if (def.motion != MOTION_DYNAMIC) return nullptr;
    if (def.shape.kind == SHAPE_MESH) return "a mesh cannot be dynamic";
    return def.mass > 0 ? nullptr : "a dynamic body's mass must be above 0";
}

} // namespace

bool physics_body_create(Physics *physics, const BodyDef *def, Handle *body, Error *error) {
    if (const char *fault = find_fault(*def))
        return FAIL(error, GORE_INVALID_ARGUMENT, "%s", fault);
    if (physics->bodies.count == physics->bodies.capacity)
        return FAIL(error, GORE_LIMIT_REACHED, "the world is full: it holds %u bodies",
                    physics->bodies.capacity);
    Assembly *assembly = acquire_assembly(*physics, 1);
    if (!assembly) return FAIL_MEMORY(error);
    if (def->shape.kind == SHAPE_MESH) {
        assembly->mesh = TriangleMesh::create(physics->allocator, def->shape);
        if (!assembly->mesh) {
            recycle_assembly(*physics, *assembly);
            return FAIL_MEMORY(error);
        }
    }
    assembly->motion = def->motion;
    assembly->friction = std::min(def->friction, MAX_FRICTION);
    assembly->restitution = std::min(def->restitution, 1.0f);
    Link &link = *assembly->links.first;
    start_link(link, def->shape, def->pose, assembly->is_level() ? Vec3{} : def->velocity, Vec3{});
    assembly->goal = link.pose;
    if (assembly->is_level()) {
        link.previous = link.pose;
    } else {
        assembly->mass = std::clamp(def->mass, MIN_MASS, MAX_MASS);
        assembly->size = std::min(link.reach / HUMAN_LINK_REACH_METRES, 1.0f);
        set_link_mass(link, assembly->mass, MIN_GYRATION_OF_REACH * link.reach);
    }
    *body = add_assembly(*physics, *assembly);
    return true;
}

void physics_body_destroy(Physics *physics, Handle body) {
    if (Assembly *assembly = find_assembly(physics->bodies, body))
        remove_assembly(*physics, *assembly);
}

void physics_body_move(Physics *physics, Handle body, Rigid pose) {
    Assembly *assembly = find_assembly(physics->bodies, body);
    if (!assembly || !is_usable(pose)) return;
    Link &link = *assembly->links.first;
    assembly->goal = to_bullet(pose);
    if (assembly->motion == MOTION_KINEMATIC) {
        // Casts see it at its goal at once, so its entry must reach there.
        Extent there = assembly->mesh ? assembly->mesh->extent(assembly->goal)
                                      : place_shape(link.shape, assembly->goal).extent();
        link.extent = link.extent.joined(there);
        update_extent(*physics, *assembly);
        wake(*physics, *assembly);
        return;
    }
    wake_touching(*physics, *assembly);
    link.pose = link.previous = assembly->goal;
    assembly->collided_step = 0;
    place_link(link);
    update_extent(*physics, *assembly);
    wake_touching(*physics, *assembly);
    disturb(*physics, *assembly);
    for (ConstraintEnd *end = assembly->constraints; end; end = end->next)
        disturb(*physics, *end->constraint->other(*end).link->owner);
}
