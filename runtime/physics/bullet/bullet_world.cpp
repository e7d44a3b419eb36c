// The Bullet back end: a btDiscreteDynamicsWorld with a btRigidBody for each link. Start here.
//
// A step is stepSimulation, with these of its stages replaced:
//
//   Collision    Bullet's broadphase pairs the links, and its algorithms give the points
//                (bullet_narrowphase.cpp). The shared rules choose among them. Contacts are
//                speculative, since Bullet's continuous collision tears jointed bodies apart.
//   Islands      The shared ones. Bullet's follow its stale pairs, which depend on addresses, and
//                it searches every joint for each island.
//   Solving      Its solver, joints and motors, island by island (bullet_solver.cpp).
//   Sleeping     The shared rules, since a jointed body's velocities never fall quiet.
//
// Nothing here writes one of Bullet's globals, or lets one decide a result: no contact callback,
// deactivation time, breaking threshold, allocator hook or shared fixed body.
#include "physics/bullet/bullet_solver.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <memory>

namespace gore {
namespace {

const Link &link_of(const btBroadphaseProxy *proxy) {
    auto *object = static_cast<const btCollisionObject *>(proxy->m_clientObject);
    return *static_cast<const Link *>(object->getUserPointer());
}

/// Bullet searches every pair twice for each body that goes, which takes milliseconds for a ragdoll
/// in a crowd. Here one search serves the whole aggregate.
struct PairCache final : btHashedOverlappingPairCache {
    void remove_pairs_of(const Aggregate &aggregate) {
        auto is_own = [&](const btBroadphaseProxy *proxy) {
            const void *object = proxy->m_clientObject;
            const LinkBody *first = &body_of(*aggregate.links.first);
            return !std::less<const void *>()(object, first) &&
                   std::less<const void *>()(object, first + aggregate.link_count());
        };
        btBroadphasePairArray &pairs = getOverlappingPairArray();
        for (int i = pairs.size() - 1; i >= 0; i--)
            if (is_own(pairs[i].m_pProxy0) || is_own(pairs[i].m_pProxy1))
                removeOverlappingPair(pairs[i].m_pProxy0, pairs[i].m_pProxy1, nullptr);
    }
    void removeOverlappingPairsContainingProxy(btBroadphaseProxy * /*proxy*/,
                                               btDispatcher * /*dispatcher*/) override {}
    void cleanProxyFromPairs(btBroadphaseProxy * /*proxy*/,
                             btDispatcher * /*dispatcher*/) override {}
};

/// The dispatcher makes no algorithm or manifold, so its pools need no room.
btDefaultCollisionConstructionInfo without_pools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 1;
    return info;
}

/// What a dynamics world is made from, and so must be made before it.
struct Parts {
    explicit Parts(const Physics &world) : solver(world) {}

    btDefaultCollisionConfiguration configuration{without_pools()};
    btCollisionDispatcher dispatcher{&configuration};
    PairCache pairs;
    btDbvtBroadphase broadphase{&pairs};
    IslandSolver solver;
};

class DynamicsWorld final : public Parts, public btDiscreteDynamicsWorld {
  public:
    explicit DynamicsWorld(Physics &owner)
        : Parts(owner), btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration),
          world(owner) {
        setGravity(zero_vector()); // The shared prediction adds it, before the boxes are swept.
    }

    void performDiscreteCollisionDetection() override {
        collide(world);
    }
    void calculateSimulationIslands() override {
        build_islands(world);
    }
    void solveConstraints(btContactSolverInfo & /*info*/) override {
        for (Aggregate *island : world.islands) solver.solve_velocities(*island);
    }
    /// Bullet's list of the bodies that move is filled only for this, so a sleeper costs nothing.
    void integrateTransforms(btScalar seconds) override {
        for (const Aggregate *awake : world.awake_order)
            for (const Link &link : awake->links)
                m_nonStaticRigidBodies.push_back(&body_of(link).body);
        btDiscreteDynamicsWorld::integrateTransforms(seconds);
        m_nonStaticRigidBodies.resize(0);
        for (const Aggregate *awake : world.awake_order)
            for (Link &link : awake->links)
                link.pose = from_bullet(body_of(link).body.getWorldTransform());
        for (Aggregate *island : world.islands) solver.correct_positions(*island);
    }
    void updateActivationState(btScalar /*seconds*/) override {
        for (Aggregate *awake : world.awake_order) finish_moving(world, *awake);
        for (Aggregate *island : world.islands) mark_if_at_rest(world, *island);
    }
    /// The shared prediction gives kinematic bodies their velocities.
    void saveKinematicState(btScalar /*seconds*/) override {}

  private:
    Physics &world;
};

/// From one link's core to the other's, where they are nearest. A box counts as a ball round it.
float distance_between_cores(const Link &a, const Link &b) {
    Vector on_a, on_b;
    nearest_between_segments(a.convex.center, a.convex.half_axis, b.convex.center,
                             b.convex.half_axis, on_a, on_b);
    return on_a.distance(on_b);
}

/// The furthest apart that two links' cores can be, and still touch within this step.
float reach_between(const Link &a, const Link &b) {
    auto reach = [](const Link &link) {
        return link.outer_radius - link.half_length +
               link.velocity.angular.length() * link.half_length * STEP;
    };
    return reach(a) + reach(b) + std::min(a.contact_gap, b.contact_gap) +
           a.velocity.linear.distance(b.velocity.linear) * STEP;
}

struct BulletWorld final : Physics {
    DynamicsWorld dynamics{*this};
    List<LinkPair> link_pairs; ///< Those of the links in this round.

    BulletWorld() {
        static_assert(sizeof(Link) % alignof(LinkBody) == 0, "the bodies follow the links");
        bytes_per_link = sizeof(LinkBody);
    }
    ~BulletWorld() override {
        free_lists(host_allocator, link_pairs);
    }
    bool start(const PhysicsDef & /*def*/) override {
        ::new (&body_of(*fixed->links.first)) LinkBody(*fixed->links.first);
        return true;
    }

    /// The level is in no pair: the shared trees find it, since its triangles and its seams need
    /// all of a link's points at once.
    void added(Aggregate &aggregate) override {
        for (Link &link : aggregate.links) {
            auto *made = ::new (&body_of(link)) LinkBody(link);
            int group = aggregate.is_level() ? 0 : btBroadphaseProxy::DefaultFilter;
            dynamics.addCollisionObject(&made->body, group, group);
        }
    }
    void removing(Aggregate &aggregate) override {
        if (!aggregate.is_level()) dynamics.pairs.remove_pairs_of(aggregate);
        for (Link &link : aggregate.links) dynamics.removeRigidBody(&body_of(link).body);
        std::destroy_n(&body_of(*aggregate.links.first), aggregate.link_count());
    }
    void placed(Aggregate &aggregate) override {
        for (const Link &link : aggregate.links)
            dynamics.broadphase.setAabb(body_of(link).body.getBroadphaseHandle(), link.aabb.low,
                                        link.aabb.high, &dynamics.dispatcher);
    }
    void clear() override {
        btCollisionObjectArray &objects = dynamics.getCollisionObjectArray();
        while (objects.size() > 0) dynamics.removeCollisionObject(objects[objects.size() - 1]);
    }

    void simulate() override {
        dynamics.stepSimulation(STEP, 0);
    }

    /// Gives each link of the round a list of its pairs. Their order depends on addresses, but
    /// `find_near_links` makes sets of them.
    void begin_round(Range<Aggregate *> round) override {
        if (round.size() == 0) return;
        dynamics.computeOverlappingPairs();
        link_pairs.count = 0;
        for (const Aggregate *aggregate : round)
            for (const Link &link : aggregate->links) body_of(link).first_pair = NO_PAIR;
        int first_order = (*round.first)->order;
        auto list = [&](const Link &link, const Link &other) {
            if (link.owner->collided_step != step || link.owner->order < first_order ||
                !link.aabb.overlaps(other.aabb))
                return;
            int &first = body_of(link).first_pair;
            if (link_pairs.push(allocator, {&other, first})) first = link_pairs.count - 1;
        };
        const btBroadphasePairArray &pairs = dynamics.pairs.getOverlappingPairArray();
        for (int i = 0; i < pairs.size(); i++) {
            const Link &a = link_of(pairs[i].m_pProxy0), &b = link_of(pairs[i].m_pProxy1);
            list(a, b);
            list(b, a);
        }
    }

    void find_near_links(const Aggregate &aggregate, const Aggregate &other,
                         LinkSet *near) const override {
        bool is_self = &aggregate == &other;
        bool may_be_entangled =
            !is_self && aggregate.has_been_low_detail && other.has_been_low_detail;
        std::fill_n(near, aggregate.link_count(), 0);
        for (const Link &a : aggregate.links) {
            for (int i = body_of(a).first_pair; i != NO_PAIR; i = link_pairs.items[i].next) {
                const Link &b = *link_pairs.items[i].other;
                if (b.owner != &other || (is_self && (&b > &a || &b == a.parent))) continue;
                float distance = distance_between_cores(a, b);
                float overlap = a.inner_radius + b.inner_radius - distance;
                if (may_be_entangled &&
                    overlap > ENTANGLED_RADII * std::min(a.inner_radius, b.inner_radius)) {
                    std::fill_n(near, aggregate.link_count(), 0);
                    return;
                }
                if (distance <= reach_between(a, b))
                    near[&a - aggregate.links.first] |= LinkSet(1) << (&b - other.links.first);
            }
        }
    }

    Manifold find_manifold(const Convex &a, const Convex &b) const override {
        return find_bullet_manifold(a, b);
    }
    bool ray_hits(const Convex &convex, const Vector &from, const Vector &travel,
                  Hit &hit) const override {
        return bullet_ray_hits(convex, from, travel, hit);
    }
    bool shape_hits(const Convex &shape, const Convex &other, const Vector &travel,
                    Hit &hit) const override {
        return bullet_shape_hits(shape, other, travel, hit);
    }
};

} // namespace

Physics *allocate_bullet_world(const GoreAllocator *allocator) {
    void *memory = memory_allocate(allocator, 1, sizeof(BulletWorld));
    return memory ? new (memory) BulletWorld : nullptr;
}

} // namespace gore
