// A physics world's state, and the stages of its step.
#pragma once

#include "physics/kernels.hpp"

extern "C" {
#include "platform/thread.h"
}

namespace gore {

constexpr float EARTH_GRAVITY = 9.81f;
/// Nothing may be further from the origin on any axis: a float's steps are centimetres out there.
constexpr float WORLD_LIMIT_METRES = 1e5f;
constexpr float MAX_SPEED = 120; ///< Metres a second.
/// Masses (kg) and friction are brought within these, which keeps the solver in a float's range.
constexpr float MIN_MASS = 1e-6f, MAX_MASS = 1e9f, MAX_FRICTION = 100;
/// From the centre to the tip of a human's average link: what an assembly's size is measured by.
constexpr float HUMAN_LINK_REACH_METRES = 0.18f;

/// A touch between a link and a level body.
struct LevelTouch {
    Touch touch;
    Vector middle; ///< Of its patch, on the body.
    Link *body;
    int order;
    bool is_escape;
};

/// One thread's scratch space.
struct Worker {
    List<Assembly *> neighbours;
    List<LinkSet> near_links;
    List<LevelTouch> level_touches;
    List<Contact> contacts;
    Batch batch;
    Assembly nobody;
    Link idle, scrap;
    Contact idle_contact{};
};

struct Simulation {
    /// Safe on any thread: with several, it takes `lock` around the host's.
    const GoreAllocator *allocator = nullptr;
    const GoreAllocator *host_allocator = nullptr;
    GoreAllocator locking_allocator{};
    Monitor *lock = nullptr; ///< Null with one thread. It also guards the growth of `contacts`.
    const Jobs *jobs = nullptr;
    const Kernels *kernels = nullptr;
    Range<Worker> workers{};   ///< The first serves the calling thread between jobs.
    Vector gravity, up;        ///< `up` is zero without gravity.
    Pool bodies{}, ragdolls{}; ///< Of pointers to assemblies.
    Pool constraints{};
    Assembly *fixed = nullptr;                    ///< What a null target stands for.
    Assembly *spares[RAGDOLL_MAX_LINKS + 1] = {}; ///< By link count.
    btDbvt level_tree, prop_tree, ragdoll_tree;   ///< Casts skip the last.
    int unbalanced_bodies = 0; ///< Added to the level's tree since it was last rebuilt.
    Assembly *first_awake = nullptr, *last_awake = nullptr;
    uint64_t step = 1, last_id = 0;
    int awake_ragdolls = 0, ragdoll_links = 0;
    List<Contact> contacts, old_contacts;
    /// A step's awake assemblies, its islands by their first members, and where batches of those
    /// begin. They are made with room for every assembly.
    List<Assembly *> turns, islands;
    List<int> batch_starts;

    template <typename Holder> Range<Contact> contacts_of(const Holder &holder) const {
        return contacts.slice(holder.contacts.first, holder.contacts.count);
    }
};

/// Holds a simulation's lock, if it has one.
class Locked {
  public:
    explicit Locked(const Simulation &simulation) : lock(simulation.lock) {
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

// assembly.cpp

/// A spare or new assembly, in no pool or tree yet. Null if memory ran out.
Assembly *acquire_assembly(Simulation &simulation, int link_count);
void recycle_assembly(Simulation &simulation, Assembly &assembly);
void free_spares(Simulation &simulation);
/// Puts a finished assembly in the world. Its pool has room.
Handle add_assembly(Simulation &simulation, Assembly &assembly);
void remove_assembly(Simulation &simulation, Assembly &assembly);
Assembly *find_assembly(const Pool &pool, Handle handle);
/// Null for a stale target.
Link *find_link(const Simulation &simulation, Target target);
/// Brings the assembly's extent up to date with its links' extents.
void measure_extent(Assembly &assembly);
/// Brings its broadphase entry up to date with its extent.
void update_entry(Simulation &simulation, Assembly &assembly);
/// Does both.
void update_extent(Simulation &simulation, Assembly &assembly);
/// The other assemblies whose extents overlap its own, oldest first; valid until the next call.
Range<Assembly *> find_neighbours(const Simulation &simulation, Worker &worker,
                                  const Assembly &assembly);

// resting.cpp

void wake(Simulation &simulation, Assembly &assembly);
/// Wakes a dynamic assembly, and restarts its watch for rest.
void disturb(Simulation &simulation, Assembly &assembly);
/// Wakes what the assembly touches, or will as it moves in this step.
void wake_touching(Simulation &simulation, const Assembly &assembly);
void freeze(Simulation &simulation, Assembly &assembly);
/// Watches an island for another step, and returns whether it may freeze.
bool is_at_rest(const Simulation &simulation, Assembly &island);

// contact_search.cpp, level_contacts.cpp and burial.cpp

/// Finds an awake assembly's contacts, but for those with assemblies whose turn is earlier.
void find_contacts(Simulation &simulation, Worker &worker, Assembly &assembly);
/// The fewest touches that keep a link out of the level; valid until the next call.
Range<LevelTouch> find_level_touches(const Simulation &simulation, Worker &worker, Link &link,
                                     Range<Assembly *> neighbours);
/// Finds one way out for all the links that are inside a level body.
void plan_escape(Assembly &assembly, Range<Assembly *> neighbours);
/// The touches that ease a link out of the body that buries it. Empty once it is free, which ends
/// its burial.
Patch find_escape_patch(Link &link, const Link &body);

// joint_friction.cpp, batch_solver.cpp and projection.cpp

void plan_joint_friction(Link &link);
/// The contact that bore most of a round link in the last step, if any: it resists rolling there.
Contact *plan_rolling(const Simulation &simulation, Link &link);
/// False if memory ran out.
bool solve_velocities(const Simulation &simulation, Batch &batch);
/// Moves the links so that joints, limits and contacts hold. Adds no velocity.
void project_positions(const Simulation &simulation, Batch &batch);

// physics_constraint.cpp

void destroy_constraint(Simulation &simulation, Constraint &constraint);
void break_overloaded_constraints(Simulation &simulation);
bool constraint_parts(const Link &a, const Link &b);

// physics_cast.cpp

struct Hit {
    const Assembly *body = nullptr;
    float fraction = 1;
    Vector point, normal;
};

/// Improves `hit` if the ray meets the body sooner.
void cast_ray_at(const Assembly &body, const Pose &pose, const Vector &from, const Vector &travel,
                 Hit &hit);

template <typename Visit> void for_each_member(Assembly &island, Visit visit) {
    for (Assembly *member = &island; member; member = member->next_in_island) visit(*member);
}

template <typename Visit> void for_each_member(const Batch &batch, Visit visit) {
    for (Assembly *island : batch.islands) for_each_member(*island, visit);
}

/// Visits each of an island's constraints once.
template <typename Visit> void for_each_constraint(Assembly &island, Visit visit) {
    for_each_member(island, [&](Assembly &member) {
        for (ConstraintEnd *end = member.constraints; end; end = end->next) {
            Constraint &constraint = *end->constraint;
            if (end == &constraint.ends[0] || !constraint.ends[0].link->yields()) visit(constraint);
        }
    });
}

/// Visits the assemblies whose entries in `tree` overlap `region`, in no set order.
template <typename Visit> void for_each_in(const btDbvt &tree, const Extent &region, Visit visit) {
    struct Collector final : btDbvt::ICollide {
        Visit &function;
        explicit Collector(Visit &wrapped) : function(wrapped) {}
        using btDbvt::ICollide::Process;
        void Process(const btDbvtNode *leaf) override {
            function(*static_cast<Assembly *>(leaf->data));
        }
    } collector(visit);
    tree.collideTV(tree.m_root, btDbvtVolume::FromMM(region.low, region.high), collector);
}

} // namespace gore

struct Physics : gore::Simulation {};
