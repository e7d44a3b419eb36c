#include "body/crowds/crowd.h"

#include "body/actor.h"

#include <string.h>

static const float cell_size = 1.5f; ///< Metres.
/// Keeps the number of a cell, however far away, within an int.
static const float furthest_cell = 1e6f;

/// 2^16 over the golden ratio, which spreads rows evenly over the buckets (Fibonacci hashing).
static const uint32_t row_multiplier = 40503;

static int cell_at(float place) {
    float cell = glm_clamp(place / cell_size, -furthest_cell, furthest_cell);
    return (int)cell - (cell < 0);
}

/// Cells that are neighbours along X have neighbouring buckets, which a search reads together.
static int bucket_of(const Crowd *crowd, const int cell[2]) {
    uint32_t mixed = (uint32_t)cell[0] + row_multiplier * (uint32_t)cell[1];
    return (int)(mixed & (uint32_t)(crowd->buckets.count - 1));
}

void crowd_gather(Crowd *crowd, const Simulation *sim) {
    int most = (int)sim->actors.count, bucket_count = 1;
    while (bucket_count < most) bucket_count *= 2;
    crowd->members.count = 0;
    crowd->reach = 0;
    if (!ARRAY_RESERVE(sim->allocator, &crowd->members, most) ||
        !ARRAY_RESERVE(sim->allocator, &crowd->buckets, bucket_count))
        return;
    crowd->buckets.count = bucket_count;
    memset(crowd->buckets.items, -1, (size_t)bucket_count * sizeof(int));
    FOR_EACH_ACTOR(sim, actor) {
        if (actor->limp) continue;
        CrowdMember *member = &crowd->members.items[crowd->members.count];
        *member = (CrowdMember){.position = actor->position,
                                .height = actor_height(actor),
                                .actor = actor->id,
                                .cell = {cell_at(actor->position.x), cell_at(actor->position.z)}};
        int *bucket = &crowd->buckets.items[bucket_of(crowd, member->cell)];
        member->next = *bucket;
        *bucket = crowd->members.count++;
        crowd->reach = glm_max(crowd->reach, actor_reach(actor));
    }
}

void crowd_free(Crowd *crowd, const GoreAllocator *allocator) {
    ARRAY_FREE(allocator, &crowd->members);
    ARRAY_FREE(allocator, &crowd->buckets);
}

CrowdSearch crowd_search(const Crowd *crowd, Vec3 center, float radius) {
    CrowdSearch search = {.crowd = crowd,
                          .center = center,
                          .radius = radius,
                          .low = {cell_at(center.x - radius), cell_at(center.z - radius)},
                          .high = {cell_at(center.x + radius), cell_at(center.z + radius)}};
    int64_t cells =
        (int64_t)(search.high[0] - search.low[0] + 1) * (search.high[1] - search.low[1] + 1);
    search.scans = cells > crowd->members.count;
    search.cell[0] = search.low[0] - 1;
    search.cell[1] = search.low[1];
    search.next = search.scans ? 0 : -1;
    return search;
}

static const CrowdMember *next_candidate(CrowdSearch *search) {
    const Crowd *crowd = search->crowd;
    if (search->scans)
        return search->next < crowd->members.count ? &crowd->members.items[search->next++] : NULL;
    for (;;) {
        while (search->next >= 0) {
            const CrowdMember *member = &crowd->members.items[search->next];
            search->next = member->next;
            if (member->cell[0] == search->cell[0] && member->cell[1] == search->cell[1])
                return member;
        }
        if (++search->cell[0] > search->high[0]) {
            search->cell[0] = search->low[0];
            search->cell[1]++;
        }
        if (search->cell[1] > search->high[1]) return NULL;
        search->next = crowd->buckets.items[bucket_of(crowd, search->cell)];
    }
}

const CrowdMember *crowd_next(CrowdSearch *search) {
    for (const CrowdMember *member; (member = next_candidate(search));) {
        float x = member->position.x - search->center.x, z = member->position.z - search->center.z;
        if (x * x + z * z <= search->radius * search->radius) return member;
    }
    return NULL;
}
