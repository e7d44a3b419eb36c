// A physics world's state, and the stages of its step.
#pragma once

#include "physics/assembly.hpp"
#include "physics/row_solver.hpp"

extern "C" {
#include "base/array.h"
}

namespace gore {

constexpr float STEP = PHYSICS_STEP_SECONDS;
constexpr float EARTH_GRAVITY = 9.81f;
/// Nothing may be further from the origin on any axis: a float's steps are centimetres out there.
constexpr float WORLD_LIMIT_METRES = 1e5f;
constexpr float MAX_SPEED = 120; ///< Metres a second.
/// Masses (kg) and friction are brought within these, which keeps the solver in a float's range.
constexpr float MIN_MASS = 1e-6f, MAX_MASS = 1e9f, MAX_FRICTION = 100;
/// From the centre to the tip of a human's average link: what an assembly's size is measured by.
constexpr float HUMAN_LINK_REACH_METRES = 0.18f;

/// A growable array of plain items, on the host's allocator.
template <typename Item> struct List {
    Item *items = nullptr;
    int count = 0, capacity = 0;

    bool reserve(const GoreAllocator *allocator, int wanted) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be a pointer.
        return wanted <= capacity || array_grow(allocator, &items, &capacity, wanted, sizeof(Item));
    }
    /// Drops the item if memory ran out.
    void push(const GoreAllocator *allocator, const Item &item) {
        if (reserve(allocator, count + 1)) items[count++] = item;
    }
    Item *begin() const {
        return items;
    }
    Item *end() const {
        return items + count;
    }
    Range<Item> slice(int first, int length) const {
        return {items + first, items + first + length};
    }
};

/// Two links that touch, or may within this step.
struct Contact {
    enum Kind {
        SOLID,
        IGNORED, ///< They pass through each other until they have parted.
        ESCAPE,  ///< With the plane that a buried link is leaving by.
    };

    Link *a, *b;               ///< `a` is awake. Once the step is over, either may be gone.
    uint64_t b_id;             ///< What the next step knows `b` by.
    Vector in_a, in_b;         ///< On each core, in its link's frame.
    Vector normal;             ///< From b towards a.
    float distance;            ///< When the step began.
    float impulses[3];         ///< Along the normal, then friction's two.
    float bounce, next_bounce; ///< The speed at which they must part, in this step and the next.
    Kind kind;
    float closing_speed = 0; ///< Before the step was solved.

    bool is_ignored() const {
        return kind == IGNORED;
    }
};

/// A touch between a link and a level body.
struct LevelTouch {
    Touch touch;
    Vector middle; ///< Of its patch, on the body.
    Link *body;
    int order;
    bool is_escape;
};

struct Simulation {
    const GoreAllocator *allocator = nullptr;
    Vector gravity, up;        ///< `up` is zero without gravity.
    Pool bodies{}, ragdolls{}; ///< Of pointers to assemblies.
    Pool constraints{};
    Assembly *fixed = nullptr;                    ///< What a null target stands for.
    Assembly *spares[RAGDOLL_MAX_LINKS + 1] = {}; ///< By link count.
    btDbvt level_tree, loose_tree;
    Assembly *first_awake = nullptr, *last_awake = nullptr;
    uint64_t step = 1, last_id = 0;
    int awake_ragdolls = 0, ragdoll_links = 0;
    List<Contact> contacts, old_contacts;
    List<Assembly *> neighbours, islands; ///< Scratch space.
    List<LevelTouch> level_touches;       ///< Scratch space.
    RowSolver solver;

    Range<Contact> contacts_of(const Assembly &assembly) const {
        return contacts.slice(assembly.first_contact, assembly.contact_count);
    }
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
/// Brings the assembly's extent and broadphase entry up to date with its links' extents.
void update_extent(Simulation &simulation, Assembly &assembly);
/// The other assemblies whose extents overlap its own, oldest first; valid until the next call.
Range<Assembly *> find_neighbours(Simulation &simulation, const Assembly &assembly);

// resting.cpp

void wake(Simulation &simulation, Assembly &assembly);
/// Wakes a dynamic assembly, and restarts its watch for rest.
void disturb(Simulation &simulation, Assembly &assembly);
/// Wakes what the assembly touches, or will as it moves in this step.
void wake_touching(Simulation &simulation, const Assembly &assembly);
void freeze(Simulation &simulation, Assembly &assembly);
void freeze_if_at_rest(Simulation &simulation, Assembly &island);

// contact_search.cpp, level_contacts.cpp and burial.cpp

/// The gap within which links are in contact even when still.
float contact_gap(const Link &link);
/// Adds an awake assembly's contacts, but for those with assemblies that have had their turn.
void find_contacts(Simulation &simulation, Assembly &assembly);
/// The fewest touches that keep a link out of the level; valid until the next call.
Range<LevelTouch> find_level_touches(Simulation &simulation, Link &link,
                                     Range<Assembly *> neighbours);
/// Finds one way out for all the links that are inside a level body.
void plan_escape(Assembly &assembly, Range<Assembly *> neighbours);
/// The touches that ease a buried link out. Empty once it is free, which ends its burial.
Patch find_escape_patch(Link &link, const Link &body);

// island_rows.cpp and projection.cpp

/// False if memory ran out.
bool solve_velocities(Simulation &simulation, Assembly &island);
/// Moves the links so that joints, limits and contacts hold. Adds no velocity.
void project_positions(Simulation &simulation, Assembly &island);

// physics_constraint.cpp

void destroy_constraint(Simulation &simulation, Constraint &constraint);
void break_overloaded_constraints(Simulation &simulation);
bool constraint_parts(const Link &a, const Link &b);
TurnLimits measure_constraint(const Constraint &constraint, const Pose &a, const Pose &b);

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
