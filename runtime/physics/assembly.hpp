// What the simulation is made of. A ragdoll, a prop and a level collider are each an assembly of
// links, with one entry in the broadphase and one node in the islands.
#pragma once

#include "physics/joint.hpp"
#include "physics/list.hpp"
#include "physics/triangle_mesh.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace gore {

constexpr float STEP = PHYSICS_STEP_SECONDS;

struct Assembly;
struct Constraint;

/// The way out for a link that began inside a level body: a plane, in that body's frame.
struct Burial {
    uint64_t body_id = 0; ///< Zero for a link that is not buried.
    Vector normal, point;
};

struct Velocity {
    Vector linear{0, 0, 0}, angular{0, 0, 0};
};

/// A run of one step's contacts.
struct ContactRun {
    int first = 0, count = 0;
};

struct Link {
    Pose pose, previous; ///< During a step, `previous` is where it began.
    Velocity solving;    ///< The body's, as a step changes it; zero for what is at rest.
    Extent extent;       ///< All that it may touch in this step.
    float mass = 0;
    float reach = 0, thickness = 0; ///< From its centre to its furthest and nearest surface.
    float margin = 0;               ///< How far it may stray from a straight path in this step.
    uint64_t id = 0;                ///< Never used twice in one world.
    Assembly *owner = nullptr;
    Link *parent = nullptr;
    ContactRun contacts, old_contacts;
    int next_joint_bundle = 0, next_contact_bundle = 0, next_rolling_bundle = 0;
    float rolling_limit = 0;
    Vector rolling_impulse{0, 0, 0};
    Shape shape{};
    Convex convex{}; ///< The shape where the step began.
    Joint joint{};
    Pose watched; ///< Its pose when the current watch for rest began.
    Burial burial;
    btRigidBody body{0, nullptr, nullptr}; ///< Mass, inertia and velocity.

    /// Whether contacts and joints can move it now.
    bool yields() const;
    Vector velocity_at(const Vector &arm) const {
        return body.getVelocityInLocalPoint(arm);
    }
    /// The spin from an angular impulse.
    Vector response(const Vector &torque) const {
        return yields() ? body.getInvInertiaTensorWorld() * torque : zero_vector();
    }
    /// The gap within which it is in contact even when still.
    float contact_gap() const {
        return std::max(0.25f * thickness, 0.005f);
    }
    /// Whether a contact at this distance is too deep for its normal to be trusted.
    bool is_deep(float distance) const {
        return distance < -0.7f * thickness;
    }
    /// The overlap that is left alone, so that a resting contact lasts.
    float slop() const {
        return 0.02f * thickness;
    }
};

struct ConstraintEnd {
    Constraint *constraint;
    Link *link;
    Pose frame;          ///< In the link. A hinge turns about Z.
    ConstraintEnd *next; ///< The next on the same assembly.
};

struct Constraint {
    Handle handle;
    ConstraintKind kind;
    ConstraintEnd ends[2];
    float length, strength;
    float force;      ///< What it bore in the last step.
    bool overlapping; ///< Its links overlapped when they were joined, so they do not collide.
    float pivot_impulses[3], lock_impulses[3];

    const ConstraintEnd &other(const ConstraintEnd &end) const {
        return ends[&end == &ends[0] ? 1 : 0];
    }
};

/// How near an assembly is to freezing.
struct Rest {
    float calm_seconds = 0;   ///< Since it was last pushed, or moved fast.
    int watch_steps = 0;      ///< Into the current watch.
    int still_watches = 0;    ///< In a row.
    float parked_seconds = 0; ///< For which its centre has stayed near `parked_at`.
    Vector parked_at{0, 0, 0};
    float last_movement = 0; ///< Metres, over the last watch.
};

struct Assembly {
    Range<Link> links{}; ///< Parents first.
    Handle handle{};
    Motion motion = MOTION_STATIC;
    bool is_ragdoll = false;
    bool is_cheap = false, was_cheap = false; ///< Now, and in its last step.
    float mass = 0, friction = 0, restitution = 0;
    float size = 1; ///< Relative to a human, by the length of its links.
    TriangleMesh *mesh = nullptr;
    Pose goal; ///< Where a kinematic body will be after the next step.
    ConstraintEnd *constraints = nullptr;
    Extent extent;
    btDbvtNode *leaf = nullptr;

    bool awake = false;  ///< For a kinematic body: moving.
    bool pushed = false; ///< By an impulse since the last step.
    int deep_steps = 0;  ///< In a row, with a link deep in the level.
    Rest rest;
    uint64_t collided_step = 0;
    bool has_history = false; ///< It was awake in the last step too.
    int turn = 0;             ///< Of two awake assemblies, the earlier finds their contacts.
    ContactRun contacts;
    bool touches_another = false, touches_loose = false; ///< Any other assembly; a dynamic one.
    int batch_slot = 0;                                  ///< Its island's.
    bool must_freeze = false;
    Assembly *previous_awake = nullptr, *next = nullptr; ///< `next` is awake, or spare.
    Assembly *island = nullptr, *next_in_island = nullptr;

    int link_count() const {
        return int(links.last - links.first);
    }
    bool is_jointed() const {
        return link_count() > 1;
    }
    bool is_level() const {
        return motion != MOTION_DYNAMIC;
    }
    bool is_buried() const {
        return std::any_of(links.first, links.last,
                           [](const Link &link) { return link.burial.body_id != 0; });
    }
    /// Its first link's.
    uint64_t id() const {
        return links.first->id;
    }
};

inline bool Link::yields() const {
    return owner->awake && !owner->is_level();
}

/// Visits the link's shape, or those of its triangles that may be in `region`.
template <typename Visit>
void for_each_convex(const Link &link, const Extent &region, Visit visit) {
    if (!link.owner->mesh) {
        visit(link.convex);
        return;
    }
    link.owner->mesh->for_each(link.pose, region, zero_vector(), [&](const Convex &triangle) {
        if (triangle.extent().overlaps(region)) visit(triangle);
    });
}

/// Whether the surfaces are within `distance`. `a` is not a mesh.
bool links_are_within(const Link &a, const Link &b, float distance);

/// Null if the shape can be used, or else what is wrong with it.
const char *find_shape_fault(const Shape &shape);
/// Whether a pose is finite, in the world's range, and has a rotation.
bool is_usable(const Rigid &pose);

/// Gives a link its shape and pose, and a `previous` pose worked back from its velocity.
void start_link(Link &link, const Shape &shape, const Rigid &pose, Vec3 velocity, Vec3 spin);
/// Its inertia is the shape's, but no less than that of a mass at `min_gyration` metres.
void set_link_mass(Link &link, float mass, float min_gyration);
/// Brings the link's shape, extent and inertia to its pose.
void place_link(Link &link);
void cap_velocity(Link &link);

} // namespace gore
