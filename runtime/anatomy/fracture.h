// Fracture patterns: each bone's surface divided into shards, which fit together exactly.
#pragma once

#include "anatomy/inner.h"

typedef struct Shard {
    /// Where it lies on the bone, which way it faces, and the skeleton's weights there.
    GoreVertex anchor;
    uint32_t first_index, index_count;
} Shard;

typedef struct Fracture {
    Arena arena;
    /// In body space. Each vertex has one influence, whose index is its shard's. On a broken
    /// edge, `uv[1]` is the shard's thickness; on the bone's own surface it is 0.
    GoreMesh mesh;
    Shard *shards;
    /// `Innards.items[i]` has those from `first_shard[i]` up to `first_shard[i + 1]`.
    int first_shard[INNER_MAX_COUNT + 1];
    int shard_count;
} Fracture;

/// Shards are about `shard_size` across. Null if memory ran out.
Fracture *fracture_build(const GoreAllocator *allocator, const Innards *innards, float shard_size);
void fracture_destroy(Fracture *fracture);
