// What the simulation is made of. A link is one rigid body. An aggregate is a set of links with one
// entry in the broadphase and one node in the island graph: a ragdoll, a prop or a level collider.
#pragma once

#include "physics/common/collision/triangle_mesh.hpp"
#include "physics/common/dynamics/joint.hpp"
#include "physics/list.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

namespace gore {

constexpr float STEP = PHYSICS_STEP_SECONDS;

// Contact distances scale with a link's inner radius, so that a rat and a giant behave alike.
constexpr float CONTACT_GAP_RADII = 0.25f, MIN_CONTACT_GAP_METRES = 0.005f;
constexpr float DEEP_RADII = 0.7f, SLOP_RADII = 0.02f;

struct Aggregate;
struct Constraint;
struct Contact;

/// A bit for each island of a batch.
using IslandSet = uint32_t;

/// For a link that began inside a level body: the plane, in that body's frame, that it is being
/// moved out across. See collision/depenetration.cpp.
struct ExitPlane {
    Vector normal, point;
};

struct Velocity {
    Vector linear{0, 0, 0}, angular{0, 0, 0};
};

/// A slice of what one worker found in one step.
struct FoundRange {
    int worker = 0, first = 0, count = 0;
};

/// A link's inverse mass, and its inverse inertia tensor in the world.
struct InverseMass {
    Vector diagonal{0, 0, 0}; ///< xx, yy and zz. The fourth lane holds the inverse mass.
    Vector products{0, 0, 0}; ///< xy, yz and zx.

    float linear() const {
        return diagonal.lanes[3];
    }
    /// The change in angular velocity from an angular impulse.
    Vector angular(const Vector &impulse) const {
        return diagonal * impulse + products * impulse.yzx() + (products * impulse).zxy();
    }
};

/// The fields are in the order of how often a step reads them, to use few cache lines. Those from
/// `exit_plane` on are seldom read.
struct Link {
    Pose pose;
    Velocity velocity;        ///< Zero while asleep.
    Pose previous;            ///< During a step, where it began.
    InverseMass inverse_mass; ///< Zero unless it is movable.
    Aabb aabb;                ///< Grown and swept to hold all that it may touch in this step.

    // The kernels load these four at once.
    float outer_radius = 0; ///< From its centre to its furthest surface.
    float inner_radius = 0; ///< To its nearest.
    float half_length = 0;  ///< Of a capsule's core; otherwise zero.
    float contact_gap = 0;  ///< Within which it has contacts even when still.

    float mass = 0;
    float margin = 0;      ///< How far it may stray from a straight path in this step.
    float core_radius = 0; ///< To the furthest point of its core, which is all that turning moves.
    int next_bundle = 0;   ///< While packing: the first after all those that act on this link.
    bool movable = false;
    uint8_t slab = 0;           ///< In a large island.
    bool bears_sleeper = false; ///< Something asleep lies on it, or leans on it.
    Aggregate *owner = nullptr;
    Link *parent = nullptr;
    FoundRange contacts, old_contacts;
    uint64_t id = 0;                   ///< Never used twice in one world.
    uint64_t exit_body_id = 0;         ///< The body of `exit_plane`; zero unless it is embedded.
    Vector unsolved_velocity{0, 0, 0}; ///< Linear, with this step's gravity.
    Vector local_inverse_inertia{0, 0, 0};
    /// Rolling resistance: its accumulated angular impulse, the contact at which it acts in this
    /// step, if any, and the bound on that impulse.
    Vector rolling_impulse{0, 0, 0};
    Contact *rolling_contact = nullptr;
    float rolling_limit = 0;
    Convex convex{}; ///< The shape where the step began.
    Joint joint{};
    ExitPlane exit_plane;
    Pose window_start;  ///< Its pose when the current sleep window began.
    Pose bearing_start; ///< Its pose when `bears_sleeper` was set.
    Shape shape{};
    char padding[32] = {}; ///< To whole cache lines.

    /// Whether contacts and joints can move it now: it is dynamic and awake.
    bool is_movable() const {
        return movable;
    }
    Vector velocity_at(const Vector &arm) const {
        return velocity.linear + velocity.angular.cross(arm);
    }
    void apply_impulse(const Vector &linear, const Vector &angular) {
        velocity.linear += linear * inverse_mass.linear();
        velocity.angular += inverse_mass.angular(angular);
    }
    /// Whether a contact at this distance is too deep for its normal to be reliable.
    bool is_deep(float distance) const {
        return distance < -DEEP_RADII * inner_radius;
    }
    /// The overlap that is left alone, so that a resting contact lasts.
    float slop() const {
        return SLOP_RADII * inner_radius;
    }
};

struct ConstraintEnd {
    Constraint *constraint;
    Link *link;
    Pose frame;          ///< In the link. A hinge turns about Z.
    ConstraintEnd *next; ///< The next on the same aggregate.
};

struct Constraint {
    Handle handle;
    ConstraintKind kind;
    ConstraintEnd ends[2];
    float length, strength;
    float force;      ///< Newtons, in the last step.
    bool overlapping; ///< Its links overlapped when they were joined, so they do not collide.
    float pivot_impulses[3], lock_impulses[3];
    Vector pull, twist; ///< The last step's impulses on the first end, in the world.

    const ConstraintEnd &other(const ConstraintEnd &end) const {
        return ends[&end == &ends[0] ? 1 : 0];
    }
};

/// How near an aggregate is to falling asleep. See dynamics/sleeping.cpp.
struct SleepState {
    float settling_seconds = 0;   ///< Since it was last pushed, or moved fast.
    int window_steps = 0;         ///< Into the current window.
    int still_windows = 0;        ///< In a row.
    float stationary_seconds = 0; ///< For which its centre has stayed near `stationary_at`.
    Vector stationary_at{0, 0, 0};
    float last_movement = 0;   ///< Metres, over the last window.
    bool is_still = false;     ///< The test's result in this step.
    bool is_supported = false; ///< By something static or asleep.
};

/// What the kernels need to know of an aggregate's island. They load all four at once.
struct IslandInfo {
    float velocity_tolerance = 0, position_tolerance = 0;
    float warm_start_factor = 0; ///< The share of this step's impulses that the next starts from.
    IslandSet bit = 0;
};

/// The first cache line has what a neighbour reads, to decide whether they are a pair.
struct Aggregate {
    Aabb aabb;
    uint64_t id = 0;              ///< Its first link's.
    uint64_t collided_step = 0;   ///< The last step in which it was awake.
    int order = 0;                ///< Of two awake aggregates, the earlier finds their contacts.
    uint32_t layers = UINT32_MAX; ///< The GoreLayer bits on which it is solid.
    Motion motion = MOTION_STATIC;
    bool is_ragdoll = false;
    bool is_low_detail = false;
    bool awake = false;     ///< For a kinematic body: moving.
    uint8_t iterations = 0; ///< That the solver last took for an island of which it was the root.

    Range<Link> links{};   ///< Parents first.
    void *block = nullptr; ///< The memory that holds it and them.
    Handle handle{};
    bool is_mirror = false; ///< See api/physics_mirror.cpp.
    bool is_borne = false;  ///< A mirror that stood on the level or on another in the last step.
    bool has_been_low_detail = false; ///< So it may have come to lie inside others that have.
    float mass = 0, friction = 0, restitution = 0;
    float size = 1; ///< Relative to a human, by the length of its links.
    TriangleMesh *mesh = nullptr;
    Range<ChildBox> boxes{}; ///< A compound's. Its link's own shape is then a box round them.
    Pose goal;               ///< Where a kinematic body will be after the next step.
    ConstraintEnd *constraints = nullptr;
    btDbvtNode *leaf = nullptr;

    int deep_steps = 0; ///< In a row, with a link deep in the level.
    SleepState sleep;
    bool has_slumped = false; ///< It has slept since it last moved fast, or its support changed.
    bool has_history = false; ///< It was awake in the last step too, so its old contacts are valid.
    FoundRange contacts;
    FoundRange partners;          ///< The other dynamic aggregates that those are with.
    bool touches_another = false; ///< Any other aggregate.
    bool touches_sleeper = false, touches_moving_level = false;
    bool touches_receiver = false; ///< A mirror or a kinematic body.
    bool wakes_sleeper = false;    ///< One of its contacts has `wakes` set.
    IslandInfo island_info;
    float solved_momentum = 0; ///< How much the solver changed its links' momenta in all, in N·s.
    bool must_sleep = false;
    Aggregate *previous_awake = nullptr, *next = nullptr; ///< In the awake list or a free list.
    /// Its parent in the union-find forest of islands, and the next member of its island.
    Aggregate *island = nullptr, *next_in_island = nullptr;
    Vector received_linear{0, 0, 0}, received_angular{0, 0, 0};

    int link_count() const {
        return int(links.last - links.first);
    }
    bool is_jointed() const {
        return link_count() > 1;
    }
    bool is_level() const {
        return motion != MOTION_DYNAMIC;
    }
    /// Whether it keeps the impulses that it is given.
    bool is_receiver() const {
        return is_mirror || motion == MOTION_KINEMATIC;
    }
    /// Whether each is solid on the layer that the other needs. The level needs none.
    bool collides_with(const Aggregate &other) const {
        return passes_filter_of(other) && other.passes_filter_of(*this);
    }
    bool passes_filter_of(const Aggregate &other) const {
        return other.is_level() ||
               (layers & (other.is_ragdoll ? GORE_LAYER_CORPSES : GORE_LAYER_PROPS)) != 0;
    }
    bool is_embedded() const {
        return std::any_of(links.first, links.last,
                           [](const Link &link) { return link.exit_body_id != 0; });
    }
};

/// Visits the shape of a link that is no mesh, or each box of a compound, as it would be at `pose`.
template <typename Visit> void for_each_child(const Link &link, const Pose &pose, Visit visit) {
    if (link.owner->boxes.size() == 0) visit(place_shape(link.shape, pose));
    for (const ChildBox &box : link.owner->boxes) visit(place_child(box, pose));
}

/// The same, where the link is.
template <typename Visit> void for_each_child(const Link &link, Visit visit) {
    if (link.owner->boxes.size() == 0) {
        visit(link.convex);
    } else {
        for_each_child(link, link.pose, visit);
    }
}

/// The point of the link's core that is furthest along `direction`.
Vector link_support(const Link &link, const Vector &direction);

/// Visits the link's shapes, or those of its triangles that may be in `region`.
template <typename Visit> void for_each_convex(const Link &link, const Aabb &region, Visit visit) {
    if (!link.owner->mesh) {
        for_each_child(link, visit);
        return;
    }
    link.owner->mesh->for_each(link.pose, region, zero_vector(), [&](const Convex &triangle) {
        if (triangle.aabb().overlaps(region)) visit(triangle);
    });
}

/// Gives a link its shape and pose, and a `previous` pose worked back from its velocity.
void start_link(Link &link, const Shape &shape, const Rigid &pose, Vec3 velocity, Vec3 spin);
/// Its inertia is the shape's, with a radius of gyration of at least `min_gyration` metres.
void set_link_mass(Link &link, float mass, float min_gyration);
/// Brings the link's shape, bounding box and inertia to its pose.
void place_link(Link &link);
/// Sets whether it is movable, and so its inverse mass.
void set_movable(Link &link, bool movable);
void cap_velocity(Link &link);

} // namespace gore
