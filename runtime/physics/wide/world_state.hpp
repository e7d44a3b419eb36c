// A physics world's state.
#pragma once

#include "physics/definitions.hpp"
#include "physics/wide/simd/kernels.hpp"

extern "C" {
#include "platform/thread.h"
}

namespace gore {

constexpr float EARTH_GRAVITY = 9.81f;
/// A contact whose normal points further up than this bears the weight of its link `a`.
constexpr float SUPPORT_COSINE = 0.1f;
/// From the centre to the tip of a human's average link: what an aggregate's size is measured by.
constexpr float HUMAN_LINK_RADIUS_METRES = 0.18f;

/// A candidate contact point between a link and a level body.
struct LevelPoint {
    ManifoldPoint contact_point;
    Vector middle; ///< Of its manifold, on the body.
    Link *body;
    int order; ///< In which it was found; it breaks ties.
    bool is_exit;
};

/// One thread's scratch space.
struct Worker {
    List<Aggregate *> neighbours;
    List<LinkSet> near_links;
    List<LevelPoint> level_points;
    List<Contact> contacts;
    Batch batch;
};

/// What is in one batch.
struct BatchRange {
    Range<Aggregate *> islands, members;
};

struct WideWorld {
    /// Safe on any thread: with several, it takes `lock` around the host's.
    const GoreAllocator *allocator = nullptr;
    const GoreAllocator *host_allocator = nullptr;
    GoreAllocator locking_allocator{};
    Monitor *lock = nullptr; ///< Null with one thread. It also guards the growth of `contacts`.
    Jobs jobs{};
    const Kernels *kernels = nullptr;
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
    List<Contact> contacts, old_contacts;
    /// A step's awake dynamic aggregates; its islands by their first members; all their members,
    /// island
    /// by island; and its batches. These are made with room for every aggregate, so they never
    /// move.
    List<Aggregate *> awake_order, islands, members;
    List<BatchRange> batches, large_batches;
    Partition slabs[MAX_SLABS]; ///< For the large island that is being solved.

    template <typename Holder> Range<Contact> contacts_of(const Holder &holder) const {
        return contacts.slice(holder.contacts.first, holder.contacts.count);
    }
};

/// Holds a world's lock, if it has one.
class Locked {
  public:
    explicit Locked(const WideWorld &world) : lock(world.lock) {
        if (lock) monitor_lock(lock);
    }
    ~Locked() {
        if (lock) monitor_unlock(lock);
    }
    Locked(const Locked &) = delete;
    Locked &operator=(const Locked &) = delete;

  private:
    Monitor *lock;
};

} // namespace gore

struct Physics : gore::WideWorld {};
