// One side of a cut can hold lumps that no longer touch, such as the tips of two horns. Shells that
// overlap, such as clothes on a body, count as one lump.
#include "anatomy/flesh/disjoint_sets.h"
#include "anatomy/flesh/editor/chunk_editor.h"

#include <limits.h>

/// With more shells than this, as hair has, a chunk is left in one.
enum { MOST_SHELLS = 256 };

typedef struct Shell {
    Bounds bounds;
    bool cut;  ///< It has a cap from this cut.
    bool held; ///< It has a seam with another chunk.
    int chunk; ///< Where it goes.
} Shell;

typedef struct Archipelago {
    Carving *carving;
    int chunk;
    int *point_sets;
    int *point_shells; ///< For the root of each set, one more than its shell.
    Shell shells[MOST_SHELLS];
    int lumps[MOST_SHELLS]; ///< Sets of shells.
    int shell_count;
} Archipelago;

static int point_at(const Archipelago *all, const Patch *patch, uint32_t index) {
    return (int)all->carving->corners.items[patch->corners[index]].point;
}

static int *shell_number(Archipelago *all, const Patch *patch, uint32_t index) {
    return &all->point_shells[sets_find(all->point_sets, point_at(all, patch, index))];
}

static void join_points(Archipelago *all) {
    const Carving *carving = all->carving;
    for (int i = 0; i < carving->corners.count; i++) all->point_sets[i] = i;
    for (int i = 0; i < carving->patches.count; i++) {
        const Patch *patch = &carving->patches.items[i];
        if (patch->chunk != all->chunk) continue;
        for (uint32_t j = 0; j < patch->range.index_count; j += 3) {
            int roots[3], least = INT_MAX;
            for (int k = 0; k < 3; k++) {
                roots[k] = sets_find(all->point_sets, point_at(all, patch, j + k));
                least = roots[k] < least ? roots[k] : least;
            }
            for (int k = 0; k < 3; k++) all->point_sets[roots[k]] = least;
        }
    }
}

/// False if there are too many.
static bool find_shells(Archipelago *all) {
    const Carving *carving = all->carving;
    for (int i = 0; i < carving->patches.count; i++) {
        const Patch *patch = &carving->patches.items[i];
        if (patch->chunk != all->chunk) continue;
        for (uint32_t j = 0; j < patch->range.index_count; j += 3) {
            int *number = shell_number(all, patch, j);
            if (*number == 0) {
                if (all->shell_count == MOST_SHELLS) return false;
                all->shells[all->shell_count] = (Shell){bounds_empty(), false, false, all->chunk};
                all->lumps[all->shell_count] = all->shell_count;
                *number = ++all->shell_count;
            }
            Shell *shell = &all->shells[*number - 1];
            for (uint32_t k = j; k < j + 3; k++) {
                shell->bounds =
                    bounds_include(shell->bounds, carving->corners.items[patch->corners[k]].posed);
            }
            shell->cut |= patch->stump.fresh;
            shell->held |= patch->facing != NO_CHUNK;
        }
    }
    return true;
}

/// The square of the gap between two boxes.
static float gap_between(Bounds a, Bounds b) {
    Vec3 gap = v3_max(v3_sub(a.low, b.high), v3_sub(b.low, a.high));
    return v3_length_squared(v3_max(gap, v3(0, 0, 0)));
}

/// The nearest shell that has a cap from this cut or a seam; or -1.
static int nearest_anchor(const Archipelago *all, Bounds bounds) {
    int nearest = -1;
    float least = INFINITY;
    for (int i = 0; i < all->shell_count; i++) {
        float gap = gap_between(bounds, all->shells[i].bounds);
        if ((all->shells[i].cut || all->shells[i].held) && gap < least) least = gap, nearest = i;
    }
    return nearest;
}

/// Returns the root of the lump that stays in the chunk.
static int gather_lumps(Archipelago *all) {
    for (int i = 0; i < all->carving->patches.count; i++) {
        const Patch *seam = &all->carving->patches.items[i];
        if (seam->chunk != all->chunk || seam->kind != PATCH_BARE) continue;
        Vec3 center = m4_point(&all->carving->skin[seam->stump.bone], seam->stump.center);
        int shell = nearest_anchor(all, (Bounds){center, center});
        if (shell >= 0) all->shells[shell].held = true;
    }
    int staying = -1;
    for (int i = 0; i < all->shell_count; i++) {
        const Shell *shell = &all->shells[i];
        for (int j = 0; j < i; j++) {
            if (gap_between(shell->bounds, all->shells[j].bounds) == 0) sets_join(all->lumps, i, j);
        }
        if (shell->held) {
            staying = staying < 0 ? i : staying;
            sets_join(all->lumps, i, staying);
        } else if (!shell->cut) {
            int anchor = nearest_anchor(all, shell->bounds);
            sets_join(all->lumps, i, anchor < 0 ? 0 : anchor);
        }
    }
    return sets_find(all->lumps, staying < 0 ? 0 : staying);
}

/// Moves the triangles of a patch that belong in `island` to a patch of their own.
static bool move_triangles(Archipelago *all, int index, int island) {
    Patch *patch = &all->carving->patches.items[index], moved = *patch;
    moved.chunk = island;
    moved.corners = ARENA_NEW(all->carving->scratch, uint32_t, patch->range.index_count);
    if (!moved.corners) return false;
    uint32_t count = patch->range.index_count;
    moved.range.index_count = patch->range.index_count = 0;
    for (uint32_t i = 0; i < count; i += 3) {
        int lump = sets_find(all->lumps, *shell_number(all, patch, i) - 1);
        Patch *target = all->shells[lump].chunk == island ? &moved : patch;
        for (uint32_t j = i; j < i + 3; j++) {
            target->corners[target->range.index_count++] = patch->corners[j];
        }
    }
    if (patch->range.index_count > 0) {
        if (moved.range.index_count > 0) patch->measured = moved.measured = false;
        return moved.range.index_count == 0 || carving_add_patch(all->carving, moved);
    }
    *patch = moved;
    return true;
}

bool carving_free_islands(Carving *carving, int chunk) {
    Archipelago all = {
        .carving = carving,
        .chunk = chunk,
        .point_sets = ARENA_NEW(carving->scratch, int, carving->corners.count),
        .point_shells = ARENA_NEW(carving->scratch, int, carving->corners.count),
    };
    if (!all.point_sets || !all.point_shells) return false;
    join_points(&all);
    if (!find_shells(&all) || all.shell_count < 2) return true;
    int staying = gather_lumps(&all);
    for (int lump = 0; lump < all.shell_count; lump++) {
        if (all.lumps[lump] != lump || lump == staying) continue;
        int island = all.shells[lump].chunk = carving_add_chunk(carving, chunk);
        if (island == NO_CHUNK) return false;
        for (int i = 0; i < carving->patches.count; i++) {
            const Patch *patch = &carving->patches.items[i];
            if (patch->chunk != chunk || !patch->corners) continue;
            if (!move_triangles(&all, i, island)) return false;
        }
    }
    return true;
}

bool carving_wrap_islands(Carving *carving) {
    const Chunk *chunks = carving->chunks.items;
    for (int i = 0; i < carving->chunks.count; i++) {
        if (!chunks[i].reshaped || chunks[i].host != i) continue;
        int lumps = 0;
        for (int j = 0; j < carving->chunks.count; j++) {
            lumps += chunks[j].origin == chunks[i].origin && chunks[j].front == chunks[i].front;
        }
        if (lumps > 1 && !carving_wrap_chunk(carving, i)) return false;
    }
    return true;
}
