// Islands: the connected components of the graph whose nodes are awake dynamic aggregates, and
// whose edges are contacts and constraints. The level and sleeping aggregates do not move in the
// solver, so they join nothing. An island is solved, and falls asleep, independently of the others.
#include "physics/common/stages.hpp"

namespace gore {
namespace {

/// Each is {tolerance in m/s, iterations, iterations after an impact, projection passes}.
/// Flesh hides small errors, but a stack of crates sways and falls unless it converges. A ragdoll
/// that hangs by a constraint or meets a moving body carries more load than one that only falls.
constexpr SolverSettings LOW_DETAIL_SETTINGS = {0.01f, 4, 10, 3},
                         RAGDOLL_SETTINGS = {0.002f, 8, 16, 12},
                         LOADED_RAGDOLL_SETTINGS = {0.002f, 10, 30, 12},
                         PROP_SETTINGS = {0.0001f, 60, 60, 12};
/// An island whose mean speed changes by more in a step (m/s; nearly 4 g) has had an impact. Its
/// impulses would throw it if they were applied again, so its warm start is scaled down.
constexpr float STEADY_SPEED_CHANGE = 0.6f;

/// The root of the aggregate's tree: union-find, with path halving.
Aggregate &island_of(Aggregate &aggregate) {
    Aggregate *root = &aggregate;
    while (root->island != root) root = root->island = root->island->island;
    return *root;
}

} // namespace

void build_islands(Physics &world) {
    world.islands.count = 0;
    // Unite the two ends of each edge.
    for (Aggregate *each : world.awake_order) {
        auto join = [&](Aggregate &other) {
            if (other.awake && !other.is_level()) island_of(other).island = &island_of(*each);
        };
        for (Aggregate *partner : world.partners_of(*each)) join(*partner);
        for (ConstraintEnd *end = each->constraints; end; end = end->next)
            join(*end->constraint->other(*end).link->owner);
    }
    // List the roots, and link each other member behind its root.
    for (Aggregate *each : world.awake_order) {
        Aggregate &island = island_of(*each);
        if (&island == each) {
            world.islands.push(world.allocator, each);
        } else {
            each->next_in_island = island.next_in_island;
            island.next_in_island = each;
        }
    }
}

SolverSettings solver_settings(Aggregate &island) {
    float size = INFINITY;
    bool has_ragdoll = false, is_constrained = false, is_struck = false;
    int low_detail_majority = 0;
    for_each_member(island, [&](const Aggregate &member) {
        size = std::min(size, member.size);
        has_ragdoll = has_ragdoll || member.is_ragdoll;
        is_constrained = is_constrained || member.constraints;
        is_struck = is_struck || member.touches_moving_level || member.is_mirror;
        low_detail_majority += member.is_low_detail ? member.link_count() : -member.link_count();
    });
    SolverSettings settings = !has_ragdoll                  ? PROP_SETTINGS
                              : is_constrained || is_struck ? LOADED_RAGDOLL_SETTINGS
                                                            : RAGDOLL_SETTINGS;
    // In a heap that is mostly low-detail, the other ragdolls are mostly hidden too.
    if (low_detail_majority > 0 && !is_constrained) settings = LOW_DETAIL_SETTINGS;
    settings.tolerance *= std::sqrt(size);
    return settings;
}

void measure_solved_momentum(Aggregate &aggregate) {
    float sum = 0;
    for (const Link &link : aggregate.links)
        sum += link.velocity.linear.distance(link.unsolved_velocity) * link.mass;
    aggregate.solved_momentum = sum;
}

float warm_start_factor(Aggregate &island) {
    float steady = 0, change = 0;
    for_each_member(island, [&](const Aggregate &member) {
        steady += STEADY_SPEED_CHANGE * member.mass;
        change += member.solved_momentum;
    });
    return change > steady ? steady / change : 1;
}

} // namespace gore
