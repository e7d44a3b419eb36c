#include "body/crowds/budgets.h"

#include "body/crowds/despawning.h"
#include "body/posing/actor_pose.h"

enum { STEPS_BETWEEN_RANKINGS = 10, CANDIDATES_IN_A_JOB = 128 };
/// However small the budget, hits may tear off this many pieces in a step.
enum { PIECES_ALWAYS_TORN = 256 };
/// A ranking comes early once the awake ones have grown by this share of their budget.
static const float rerank_growth_share = 0.125f;
/// What the viewer cannot see counts as this much smaller.
static const float unseen_share = 0.2f;
/// Remains that look smaller than `noticeable_size` age faster, by up to `fastest_ageing` times.
static const float noticeable_size = 0.1f, fastest_ageing = 4;

/// Where it is and about how large, without posing it.
static Sphere rough_bounds(const Simulation *sim, const Actor *actor) {
    const Anatomy *anatomy = actor_anatomy(actor);
    float radius = actor_height(actor) / 2 * cbrtf(actor->flesh->mass / anatomy->mass);
    RigidBodyState root;
    if (physics_state(sim->physics, (Target){actor->ragdoll, 0}, &root))
        return (Sphere){root.pose.position, radius};
    return (Sphere){v3_add(actor->position, v3(0, radius, 0)), radius};
}

/// How visible an actor is: its size on the screen, discounted if it is hidden or out of view.
static float prominence(const Simulation *sim, const Actor *actor) {
    Sphere bounds = rough_bounds(sim, actor);
    bool unseen = viewer_cannot_see(&sim->viewer, sim->physics, bounds);
    return viewer_apparent_size(&sim->viewer, bounds) * (unseen ? unseen_share : 1);
}

static void rank_by_prominence(void *context, uint32_t begin, uint32_t end, int worker) {
    const Simulation *sim = context;
    Candidate *candidates = sim->budget_state.candidates.items;
    (void)worker;
    for (uint32_t i = begin; i < end; i++)
        candidates[i].priority = prominence(sim, candidates[i].actor);
}

/// Of two with the same priority, the lighter, and then the earlier, comes first.
static bool ranks_lower(Candidate a, Candidate b) {
    if (a.priority != b.priority) return a.priority < b.priority;
    float mass = actor_mass(a.actor), other_mass = actor_mass(b.actor);
    return mass != other_mass ? mass < other_mass : a.actor->number < b.actor->number;
}

/// Moves the `wanted` with the lowest priority to the front, in no order: Hoare's selection.
static void select_least(Candidate *list, int count, int wanted) {
    for (int low = 0, high = count - 1; low < high && wanted <= high;) {
        Candidate pivot = list[wanted];
        int left = low, right = high;
        while (left <= right) {
            while (ranks_lower(list[left], pivot)) left++;
            while (ranks_lower(pivot, list[right])) right--;
            if (left > right) break;
            Candidate swapped = list[left];
            list[left++] = list[right];
            list[right--] = swapped;
        }
        if (right < wanted) low = left;
        if (wanted < left) high = right;
    }
}

typedef bool ActorFilter(const Simulation *sim, const Actor *actor);

/// Lists the members as candidates, and returns by how many they exceed `limit`. If they do, each
/// has its prominence as its priority. Without memory, none is listed.
static int find_excess(Simulation *sim, ActorFilter *is_member, uint32_t limit) {
    BudgetState *budget_state = &sim->budget_state;
    budget_state->candidates.count = 0;
    if (!ARRAY_RESERVE(sim->allocator, &budget_state->candidates, (int)sim->actors.count)) return 0;
    FOR_EACH_ACTOR(sim, actor) {
        if (is_member(sim, actor))
            budget_state->candidates.items[budget_state->candidates.count++] =
                (Candidate){actor, 0};
    }
    uint32_t count = (uint32_t)budget_state->candidates.count;
    if (count <= limit) return 0;
    jobs_run(&sim->jobs, count, CANDIDATES_IN_A_JOB, rank_by_prominence, sim);
    return (int)(count - limit);
}

static bool is_awake(const Simulation *sim, const Actor *actor) {
    return !handle_is_null(actor->ragdoll) &&
           !physics_ragdoll_is_asleep(sim->physics, actor->ragdoll);
}

/// A seeded actor must fall alike in every world, however busy each is.
static bool may_lose_detail(const Simulation *sim, const Actor *actor) {
    return is_awake(sim, actor) && !actor_is_seeded(actor);
}

void budgets_limit_awake(Simulation *sim) {
    BudgetState *budget_state = &sim->budget_state;
    budget_state->kills = budget_state->pieces_torn = 0;
    uint32_t limit = sim->budget.awake_ragdolls;
    uint32_t awake = (uint32_t)physics_counts(sim->physics).awake_ragdolls;
    bool has_grown = (float)awake > (float)budget_state->awake + rerank_growth_share * (float)limit;
    if (awake <= limit && !budget_state->any_low_detail) return;
    if (sim->step < budget_state->next_step && !has_grown) return;
    budget_state->next_step = sim->step + STEPS_BETWEEN_RANKINGS;
    budget_state->awake = awake;
    int excess = find_excess(sim, may_lose_detail, limit);
    select_least(budget_state->candidates.items, budget_state->candidates.count, excess);
    FOR_EACH_ACTOR(sim, actor) {
        if (!may_lose_detail(sim, actor))
            physics_ragdoll_set_low_detail(sim->physics, actor->ragdoll, false);
    }
    for (int i = 0; i < budget_state->candidates.count; i++)
        physics_ragdoll_set_low_detail(
            sim->physics, budget_state->candidates.items[i].actor->ragdoll, i < excess);
    budget_state->any_low_detail = excess > 0;
}

static bool is_corpse(const Simulation *sim, const Actor *actor) {
    (void)sim;
    return !actor->alive && !actor_is_piece(actor);
}

static bool is_piece(const Simulation *sim, const Actor *actor) {
    (void)sim;
    return actor_is_piece(actor);
}

static void evict_excess(Simulation *sim, ActorFilter *is_member, uint32_t limit) {
    int excess = sim->actors.count > limit ? find_excess(sim, is_member, limit) : 0;
    if (excess == 0) return;
    Candidate *candidates = sim->budget_state.candidates.items;
    for (int i = 0; i < sim->budget_state.candidates.count; i++) {
        float age = (float)(sim->step - candidates[i].actor->died_step + 1);
        float noticeability = fminf(candidates[i].priority / noticeable_size, 1);
        candidates[i].priority = -age * glm_lerp(fastest_ageing, 1, noticeability);
    }
    select_least(candidates, sim->budget_state.candidates.count, excess);
    for (int i = 0; i < excess; i++) actor_despawn(sim, candidates[i].actor, "budget");
}

void budgets_evict(Simulation *sim) {
    evict_excess(sim, is_corpse, sim->budget.corpses);
    evict_excess(sim, is_piece, sim->budget.pieces);
}

bool budgets_allow_tearing(const Simulation *sim) {
    uint32_t torn = sim->budget_state.pieces_torn;
    return torn < PIECES_ALWAYS_TORN ||
           (torn < sim->budget.pieces &&
            sim->actors.count + PIECES_ALWAYS_TORN < sim->actors.capacity);
}
