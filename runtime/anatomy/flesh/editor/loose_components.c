// Connected components of one side of a cut, such as the tips of two horns, which must become
// separate chunks. Triangles that share points form shells (union-find), and shells whose boxes
// overlap, such as clothes on a body, form one component.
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

typedef struct ComponentSearch {
    ChunkEditor *editor;
    int chunk;
    int *point_sets;
    int *point_shells; ///< For the root of each set, one more than its shell.
    Shell shells[MOST_SHELLS];
    int components[MOST_SHELLS]; ///< Sets of shells.
    int shell_count;
} ComponentSearch;

static int point_at(const ComponentSearch *all, const Submesh *submesh, uint32_t index) {
    return (int)all->editor->wedges.items[submesh->wedges[index]].point;
}

static int *shell_number(ComponentSearch *all, const Submesh *submesh, uint32_t index) {
    return &all->point_shells[sets_find(all->point_sets, point_at(all, submesh, index))];
}

static void join_points(ComponentSearch *all) {
    const ChunkEditor *editor = all->editor;
    for (int i = 0; i < editor->wedges.count; i++) all->point_sets[i] = i;
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (submesh->chunk != all->chunk) continue;
        for (uint32_t j = 0; j < submesh->range.index_count; j += 3) {
            int roots[3], least = INT_MAX;
            for (int k = 0; k < 3; k++) {
                roots[k] = sets_find(all->point_sets, point_at(all, submesh, j + k));
                least = roots[k] < least ? roots[k] : least;
            }
            for (int k = 0; k < 3; k++) all->point_sets[roots[k]] = least;
        }
    }
}

/// False if there are too many.
static bool find_shells(ComponentSearch *all) {
    const ChunkEditor *editor = all->editor;
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (submesh->chunk != all->chunk) continue;
        for (uint32_t j = 0; j < submesh->range.index_count; j += 3) {
            int *number = shell_number(all, submesh, j);
            if (*number == 0) {
                if (all->shell_count == MOST_SHELLS) return false;
                all->shells[all->shell_count] = (Shell){bounds_empty(), false, false, all->chunk};
                all->components[all->shell_count] = all->shell_count;
                *number = ++all->shell_count;
            }
            Shell *shell = &all->shells[*number - 1];
            for (uint32_t k = j; k < j + 3; k++) {
                shell->bounds =
                    bounds_include(shell->bounds, editor->wedges.items[submesh->wedges[k]].posed);
            }
            shell->cut |= submesh->stump.fresh;
            shell->held |= submesh->facing != NO_CHUNK;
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
static int nearest_anchor(const ComponentSearch *all, Bounds bounds) {
    int nearest = -1;
    float least = INFINITY;
    for (int i = 0; i < all->shell_count; i++) {
        float gap = gap_between(bounds, all->shells[i].bounds);
        if ((all->shells[i].cut || all->shells[i].held) && gap < least) least = gap, nearest = i;
    }
    return nearest;
}

/// Returns the root of the component that stays in the chunk.
static int group_shells(ComponentSearch *all) {
    for (int i = 0; i < all->editor->submeshes.count; i++) {
        const Submesh *seam = &all->editor->submeshes.items[i];
        if (seam->chunk != all->chunk || seam->kind != SUBMESH_EMPTY_SEAM) continue;
        Vec3 center = m4_point(&all->editor->skin[seam->stump.bone], seam->stump.center);
        int shell = nearest_anchor(all, (Bounds){center, center});
        if (shell >= 0) all->shells[shell].held = true;
    }
    int staying = -1;
    for (int i = 0; i < all->shell_count; i++) {
        const Shell *shell = &all->shells[i];
        for (int j = 0; j < i; j++) {
            if (gap_between(shell->bounds, all->shells[j].bounds) == 0)
                sets_join(all->components, i, j);
        }
        if (shell->held) {
            staying = staying < 0 ? i : staying;
            sets_join(all->components, i, staying);
        } else if (!shell->cut) {
            int anchor = nearest_anchor(all, shell->bounds);
            sets_join(all->components, i, anchor < 0 ? 0 : anchor);
        }
    }
    return sets_find(all->components, staying < 0 ? 0 : staying);
}

/// Moves the triangles of a submesh that belong in `component` to a submesh of their own.
static bool move_triangles(ComponentSearch *all, int index, int component) {
    Submesh *submesh = &all->editor->submeshes.items[index], moved = *submesh;
    moved.chunk = component;
    moved.wedges = ARENA_NEW(all->editor->scratch, uint32_t, submesh->range.index_count);
    if (!moved.wedges) return false;
    uint32_t count = submesh->range.index_count;
    moved.range.index_count = submesh->range.index_count = 0;
    for (uint32_t i = 0; i < count; i += 3) {
        int root = sets_find(all->components, *shell_number(all, submesh, i) - 1);
        Submesh *target = all->shells[root].chunk == component ? &moved : submesh;
        for (uint32_t j = i; j < i + 3; j++) {
            target->wedges[target->range.index_count++] = submesh->wedges[j];
        }
    }
    if (submesh->range.index_count > 0) {
        if (moved.range.index_count > 0) submesh->measured = moved.measured = false;
        return moved.range.index_count == 0 || editor_add_submesh(all->editor, moved);
    }
    *submesh = moved;
    return true;
}

bool editor_separate_components(ChunkEditor *editor, int chunk) {
    ComponentSearch all = {
        .editor = editor,
        .chunk = chunk,
        .point_sets = ARENA_RAW(editor->scratch, int, editor->wedges.count),
        .point_shells = ARENA_NEW(editor->scratch, int, editor->wedges.count),
    };
    if (!all.point_sets || !all.point_shells) return false;
    join_points(&all);
    if (!find_shells(&all) || all.shell_count < 2) return true;
    int staying = group_shells(&all);
    for (int root = 0; root < all.shell_count; root++) {
        if (all.components[root] != root || root == staying) continue;
        int component = all.shells[root].chunk = editor_add_chunk(editor, chunk);
        if (component == NO_CHUNK) return false;
        for (int i = 0; i < editor->submeshes.count; i++) {
            const Submesh *submesh = &editor->submeshes.items[i];
            if (submesh->chunk != chunk || !submesh->wedges) continue;
            if (!move_triangles(&all, i, component)) return false;
        }
    }
    return true;
}

bool editor_wrap_components(ChunkEditor *editor) {
    const Chunk *chunks = editor->chunks.items;
    for (int i = 0; i < editor->chunks.count; i++) {
        if (!chunks[i].reshaped || chunks[i].container != i) continue;
        int components = 0;
        for (int j = 0; j < editor->chunks.count; j++) {
            components +=
                chunks[j].origin == chunks[i].origin && chunks[j].front == chunks[i].front;
        }
        if (components > 1 && !editor_wrap_chunk(editor, i)) return false;
    }
    return true;
}
