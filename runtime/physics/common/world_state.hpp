// A physics world: the state that both back ends use, and what each must supply.
#pragma once

#include "physics/common/collision/contact.hpp"
#include "physics/definitions.hpp"

extern "C" {
#include "platform/thread.h"
}

namespace gore {

constexpr float EARTH_GRAVITY = 9.81f;
/// A contact whose normal points further up than this bears the weight of its link `a`.
constexpr float SUPPORT_COSINE = 0.1f;
/// From the centre to the tip of a human's average link: what an aggregate's size is measured by.
constexpr float HUMAN_LINK_RADIUS_METRES = 0.18f;

/// A bit for each of an aggregate's links.
using LinkSet = uint64_t;

/// Capsules are deep inside each other once they overlap by this share of the thinner one's radius.
constexpr float ENTANGLED_RADII = 0.5f;

/// A candidate contact point between a link and a level body.
struct LevelPoint {
    ManifoldPoint contact_point;
    Vector middle; ///< Of its manifold, on the body.
    Link *body;
    int order; ///< In which it was found; it breaks ties.
    bool is_exit;
};

/// One thread's scratch space, and what it has found.
struct Worker {
    List<Aggregate *> neighbours;
    List<LinkSet> near_links;
    List<LevelPoint> level_points;
    /// Which worker has an aggregate's depends on the threads, so read them through its ranges.
    List<Contact> contacts, old_contacts;
    List<Aggregate *> partners;
    char padding[CACHE_LINE_BYTES]; ///< Keeps the next worker out of these cache lines.
};

/// Where a cast meets a body.
struct Hit {
    const Aggregate *body = nullptr;
    float fraction = 1;
    Vector point, normal;
};

/// A sweep has arrived once it is this near.
constexpr float TOUCHING_METRES = 2e-5f;
/// A sweep passes what it would graze by less, such as the seams of a floor that it slides on.
constexpr float GRAZE_METRES = 5e-4f;

struct WorldState {
    /// Safe on any thread: with several, it takes `lock` around the host's.
    const GoreAllocator *allocator = nullptr;
    const GoreAllocator *host_allocator = nullptr;
    GoreAllocator locking_allocator{};
    Monitor *lock = nullptr; ///< Null with one thread.
    GorePhysics back_end = GORE_PHYSICS_WIDE;
    Jobs jobs{};
    Range<Worker> workers{};   ///< The first serves the calling thread between jobs.
    Vector gravity, up;        ///< `up` is zero without gravity.
    Pool bodies{}, ragdolls{}; ///< Of pointers to aggregates.
    Pool constraints{};
    Aggregate *fixed = nullptr;                                 ///< What a null target stands for.
    Aggregate *free_aggregates[RAGDOLL_MAX_LINKS + 1] = {};     ///< Free lists, by link count.
    btDbvt level_tree, prop_tree, ragdoll_tree;                 ///< Casts skip the last.
    int balanced_level_leaves = 0, balanced_ragdoll_leaves = 0; ///< When each was last rebuilt.
    Aggregate *first_awake = nullptr, *last_awake = nullptr;
    uint64_t step = 1, last_id = 0;
    int awake_ragdolls = 0, ragdoll_links = 0;
    /// A step's awake dynamic aggregates, and its islands by their first members. These are made
    /// with room for every aggregate, so they never move.
    List<Aggregate *> awake_order, islands;
    size_t bytes_per_link = 0; ///< That the back end keeps after each aggregate's links.

    template <typename Holder> Range<Contact> contacts_of(const Holder &holder) const {
        const FoundRange &range = holder.contacts;
        return workers.first[range.worker].contacts.slice(range.first, range.count);
    }
    Range<Aggregate *> partners_of(const Aggregate &aggregate) const {
        const FoundRange &range = aggregate.partners;
        return workers.first[range.worker].partners.slice(range.first, range.count);
    }
};

} // namespace gore

/// A back end derives from this. Its const functions may run on several threads at once.
struct Physics : gore::WorldState {
    using Aggregate = gore::Aggregate;
    using Convex = gore::Convex;
    using Vector = gore::Vector;

    virtual ~Physics() = default;
    /// Makes its own tables, once the shared ones are there. False if memory ran out.
    virtual bool start(const PhysicsDef &def) = 0;

    // For a back end with bodies of its own: an aggregate has come, is going, or has new boxes.
    virtual void added(Aggregate & /*aggregate*/) {}
    virtual void removing(Aggregate & /*aggregate*/) {}
    virtual void placed(Aggregate & /*aggregate*/) {}
    /// The world is being destroyed, and its aggregates go without `removing`.
    virtual void clear() {}

    /// Runs the stages of physics_step.cpp.
    virtual void simulate() = 0;

    /// These aggregates' boxes are swept, and their contacts are about to be found.
    virtual void begin_round(gore::Range<Aggregate *> /*round*/) {}
    /// For each link of `aggregate`, the links of `other` that it may touch in this step: of its
    /// own, only earlier ones, and not its parent. There are none if low detail has left two
    /// ragdolls deep inside each other: contacts between their other links would only lock them
    /// together, and keep a heap from sleeping.
    virtual void find_near_links(const Aggregate &aggregate, const Aggregate &other,
                                 gore::LinkSet *near) const = 0;
    /// The narrowphase. `a` is a capsule or a box.
    virtual gore::Manifold find_manifold(const Convex &a, const Convex &b) const = 0;
    /// A short cut for a capsule that stays over one face of a box as it moves by `travel`. False
    /// leaves the pair to `find_manifold`.
    virtual bool find_face_manifold(const Convex & /*capsule*/, const Convex & /*box*/,
                                    const Vector & /*travel*/, gore::Manifold & /*found*/) const {
        return false;
    }

    /// Sets the hit's fraction and normal. A ray does not hit what it starts inside.
    virtual bool ray_hits(const Convex &convex, const Vector &from, const Vector &travel,
                          gore::Hit &hit) const = 0;
    /// Sets its point too. A surface that the shape is leaving or would only graze is not hit.
    virtual bool shape_hits(const Convex &shape, const Convex &other, const Vector &travel,
                            gore::Hit &hit) const = 0;
};
