// A physics world's state, and the stages of its step. physics_step.cpp explains the step as a
// whole.
#pragma once

#include "physics/definitions.hpp"
#include "physics/wide/simd/kernels.hpp"

extern "C" {
#include "platform/thread.h"
}

namespace gore {

constexpr float EARTH_GRAVITY = 9.81f;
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
    Aggregate padding_owner;
    Link padding, discard;
    Contact padding_contact{};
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
    Aggregate *fixed = nullptr;                             ///< What a null target stands for.
    Aggregate *free_aggregates[RAGDOLL_MAX_LINKS + 1] = {}; ///< Free lists, by link count.
    btDbvt level_tree, prop_tree, ragdoll_tree;             ///< Casts skip the last.
    int unbalanced_bodies = 0; ///< Added to the level's tree since it was last rebuilt.
    Aggregate *first_awake = nullptr, *last_awake = nullptr;
    uint64_t step = 1, last_id = 0;
    int awake_ragdolls = 0, ragdoll_links = 0;
    List<Contact> contacts, old_contacts;
    /// A step's awake dynamic aggregates, its islands by their first members, and the island at
    /// which each batch begins. They are made with room for every aggregate.
    List<Aggregate *> awake_order, islands;
    List<int> batch_starts;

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

// dynamics/aggregate.cpp

/// A recycled or new aggregate, in no pool or tree yet. Null if memory ran out.
Aggregate *acquire_aggregate(WideWorld &world, int link_count);
void recycle_aggregate(WideWorld &world, Aggregate &aggregate);
void free_recycled(WideWorld &world);
/// Puts a finished aggregate in the world. Its pool has room.
Handle add_aggregate(WideWorld &world, Aggregate &aggregate);
void remove_aggregate(WideWorld &world, Aggregate &aggregate);
Aggregate *find_aggregate(const Pool &pool, Handle handle);
/// Null for a stale target.
Link *find_link(const WideWorld &world, Target target);
/// Brings the aggregate's bounding box up to date with its links' boxes.
void measure_aabb(Aggregate &aggregate);
/// Brings its broadphase entry up to date with its bounding box.
void update_entry(WideWorld &world, Aggregate &aggregate);
/// Does both.
void update_aabb(WideWorld &world, Aggregate &aggregate);
/// The other aggregates whose bounding boxes overlap its own, oldest first; valid until the next
/// call.
Range<Aggregate *> find_neighbours(const WideWorld &world, Worker &worker,
                                   const Aggregate &aggregate);

// dynamics/sleeping.cpp

void wake(WideWorld &world, Aggregate &aggregate);
/// Wakes a dynamic aggregate, and restarts its sleep test.
void disturb(WideWorld &world, Aggregate &aggregate);
/// Wakes what the aggregate touches, or will as it moves in this step.
void wake_touching(WideWorld &world, const Aggregate &aggregate);
void put_to_sleep(WideWorld &world, Aggregate &aggregate);
/// Advances an island's sleep test by a step, and returns whether it may sleep.
bool may_sleep(const WideWorld &world, Aggregate &island);

// dynamics/islands.cpp

/// Groups the awake aggregates into islands, and the islands into batches.
void build_islands(WideWorld &world);
void build_batches(WideWorld &world);

// collision/

/// Finds an awake aggregate's contacts, except those with awake aggregates of an earlier `order`.
void find_contacts(WideWorld &world, Worker &worker, Aggregate &aggregate);
/// The fewest contact points that keep a link out of the level; valid until the next call.
Range<LevelPoint> find_level_points(const WideWorld &world, Worker &worker, Link &link,
                                    Range<Aggregate *> neighbours);
/// Chooses one exit plane for all the links that are inside a level body.
void plan_depenetration(Aggregate &aggregate, Range<Aggregate *> neighbours);
/// An embedded link's contact points with its exit plane. Empty once the link is free.
Manifold find_exit_manifold(Link &link, const Link &body);

// solver/

/// Sets the target speed and the impulse limit of a joint's friction rows for this step.
void prepare_joint_friction(Link &link);
/// Sets a round link's rolling resistance. Returns the contact at which it acts, the one with the
/// largest normal impulse in the last step; null if there is none.
Contact *prepare_rolling_resistance(const WideWorld &world, Link &link);
/// False if memory ran out.
bool solve_velocities(const WideWorld &world, Batch &batch);
/// Moves the links so that joints, limits and contacts hold. Adds no velocity.
void project_positions(const WideWorld &world, Batch &batch);

// api/physics_constraint.cpp

void destroy_constraint(WideWorld &world, Constraint &constraint);
void break_overloaded_constraints(WideWorld &world);
/// Whether a constraint joins the two links and they overlapped when it was made.
bool is_collision_disabled(const Link &a, const Link &b);

// api/physics_cast.cpp

struct Hit {
    const Aggregate *body = nullptr;
    float fraction = 1;
    Vector point, normal;
};

/// Improves `hit` if the ray meets the body sooner.
void cast_ray_at(const Aggregate &body, const Pose &pose, const Vector &from, const Vector &travel,
                 Hit &hit);

template <typename Visit> void for_each_member(Aggregate &island, Visit visit) {
    for (Aggregate *member = &island; member; member = member->next_in_island) visit(*member);
}

template <typename Visit> void for_each_member(const Batch &batch, Visit visit) {
    for (Aggregate *island : batch.islands) for_each_member(*island, visit);
}

/// Visits each of an island's constraints once.
template <typename Visit> void for_each_constraint(Aggregate &island, Visit visit) {
    for_each_member(island, [&](Aggregate &member) {
        for (ConstraintEnd *end = member.constraints; end; end = end->next) {
            Constraint &constraint = *end->constraint;
            if (end == &constraint.ends[0] || !constraint.ends[0].link->is_movable())
                visit(constraint);
        }
    });
}

/// Visits the aggregates whose entries in `tree` overlap `region`, in no set order.
template <typename Visit> void for_each_in(const btDbvt &tree, const Aabb &region, Visit visit) {
    struct Collector final : btDbvt::ICollide {
        Visit &function;
        explicit Collector(Visit &wrapped) : function(wrapped) {}
        using btDbvt::ICollide::Process;
        void Process(const btDbvtNode *leaf) override {
            function(*static_cast<Aggregate *>(leaf->data));
        }
    } collector(visit);
    tree.collideTV(tree.m_root, btDbvtVolume::FromMM(region.low, region.high), collector);
}

} // namespace gore

struct Physics : gore::WideWorld {};
