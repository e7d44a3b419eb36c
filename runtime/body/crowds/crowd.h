// Where the standing actors are: a hashed grid over the ground, for finding neighbours.
#pragma once

#include "base/array.h"
#include "base/math_types.h"
#include "base/pool.h"

struct Simulation;

typedef struct CrowdMember {
    Vec3 position; ///< Of its feet.
    float height;
    Handle actor;
    int cell[2];
    int next; ///< In its bucket, or -1.
} CrowdMember;

typedef struct Crowd {
    ARRAY(CrowdMember) members; ///< In the order of the actors.
    ARRAY(int) buckets;         ///< A power of two of them.
    float reach;                ///< No member's flesh is further than this from its feet.
} Crowd;

/// Lists the standing actors as they are now. Without memory, the crowd is left empty.
void crowd_gather(Crowd *crowd, const struct Simulation *sim);
void crowd_free(Crowd *crowd, const GoreAllocator *allocator);

typedef struct CrowdSearch {
    const Crowd *crowd;
    Vec3 center;
    float radius;
    int low[2], high[2], cell[2];
    int next;
    bool scans; ///< The circle covers more cells than there are members, so each member is tried.
} CrowdSearch;

/// Starts a search for those within `radius` of `center`, at any height.
CrowdSearch crowd_search(const Crowd *crowd, Vec3 center, float radius);
/// Null once there are no more.
const CrowdMember *crowd_next(CrowdSearch *search);
