// A free cut, through the posed body. Only the chunks that it crosses are copied and split; the
// pieces share all others with the original.
#include "anatomy/flesh/cut_classification.h"
#include "anatomy/flesh/editor/chunk_editor.h"
#include "base/random.h"

typedef struct Cutter {
    ChunkEditor editor;
    CutClassification classification;
    const ChunkSet *old;
    const CutDef *cut;
    int *fronts; ///< As in SplitPass.
    uint64_t key;
} Cutter;

/// Loads a stored chunk into the editor.
static bool load_chunk(Cutter *cutter, int index) {
    ChunkEditor *editor = &cutter->editor;
    const Chunk *chunk = &cutter->old->chunks[index];
    const ChunkSides *found = &cutter->classification.chunks[index];
    const GoreMesh *mesh = chunk_mesh(chunk);
    const uint32_t *points = chunk->store->points[chunk->inside] + chunk->first_vertex;
    uint32_t shift = (uint32_t)editor->wedges.count - chunk->first_vertex;
    int wanted = editor->wedges.count + (int)chunk->vertex_count;
    if (!ARRAY_RESERVE(editor->scratch->allocator, &editor->wedges, wanted)) return false;
    Wedge *wedges = editor->wedges.items + editor->wedges.count;
    const GoreVertex *vertices = chunk_vertices(chunk);
    for (uint32_t i = 0, count = chunk->vertex_count; i < count; i++)
        wedges[i] = (Wedge){vertices + i, found->posed[i], points[i] + shift, found->distances[i]};
    editor->wedges.count = wanted;
    for (int i = 0; i < editor->submeshes.count; i++) {
        Submesh *submesh = &editor->submeshes.items[i];
        if (submesh->chunk != index || submesh->kind == SUBMESH_EMPTY_SEAM) continue;
        uint32_t count = submesh->range.index_count;
        submesh->wedges = ARENA_RAW(editor->scratch, uint32_t, count);
        if (!submesh->wedges) return false;
        indices_shift(submesh->wedges, mesh->indices + submesh->range.first_index, count, shift);
    }
    editor->chunks.items[index].store = NULL;
    editor->chunks.items[index].first_wedge = shift + chunk->first_vertex;
    editor->chunks.items[index].reshaped = found->crossed;
    if (found->crossed) editor->chunks.items[index].bounds = NULL;
    uint64_t source[] = {mesh->key, chunk->first_vertex, found->crossed};
    cutter->key = hash_bytes(source, sizeof source, cutter->key);
    return true;
}

static bool load_crossed_chunks(Cutter *cutter) {
    ChunkEditor *editor = &cutter->editor;
    int wedge_count = 0;
    for (int i = 0; i < 2 * cutter->old->chunk_count; i++) cutter->fronts[i] = NO_CHUNK;
    for (int i = 0; i < cutter->old->chunk_count; i++) {
        editor->chunks.items[i].origin = i;
        editor->chunks.items[i].front = !cutter->classification.chunks[i].sides[0];
        if (cutter->classification.chunks[i].crossed)
            wedge_count += cutter->old->chunks[i].vertex_count;
    }
    if (!ARRAY_RESERVE(editor->scratch->allocator, &editor->wedges, 2 * wedge_count)) {
        return false;
    }
    for (int i = 0; i < cutter->old->chunk_count; i++) {
        if (!cutter->classification.chunks[i].crossed) continue;
        if (!load_chunk(cutter, i)) return false;
        editor->chunks.items[i].cut = true;
        int front = cutter->fronts[i] = editor_add_chunk(editor, i);
        if (front == NO_CHUNK) return false;
        editor->chunks.items[front].front = true;
        if (!editor_split_hulls(editor, i, front, cutter->cut->plane)) return false;
    }
    return true;
}

static int half_of(const Cutter *cutter, int chunk, bool front) {
    bool split = chunk != NO_CHUNK && cutter->fronts[chunk] != NO_CHUNK;
    return split && front ? cutter->fronts[chunk] : chunk;
}

static Submesh on_side(const Cutter *cutter, Submesh seam, bool front) {
    seam.chunk = half_of(cutter, seam.chunk, front);
    seam.facing = half_of(cutter, seam.facing, front);
    return seam;
}

/// An empty seam opens if the plane passes between its chunks. Otherwise it goes with its side.
static bool reconnect_empty_seam(Cutter *cutter, int index) {
    Submesh *seam = &cutter->editor.submeshes.items[index];
    const ChunkSides *own = &cutter->classification.chunks[seam->chunk];
    const ChunkSides *other =
        seam->facing == NO_CHUNK ? own : &cutter->classification.chunks[seam->facing];
    Vec3 center = m4_point(&cutter->cut->skin[seam->stump.bone], seam->stump.center);
    float distance = plane_distance(cutter->cut->plane, center);
    bool shared[2] = {own->sides[0] && other->sides[0], own->sides[1] && other->sides[1]};
    if (!shared[0] && !shared[1]) {
        seam->stump.fresh = cut_reaches(&cutter->classification, center, seam->stump.radius);
        if (seam->stump.fresh) seam->facing = NO_CHUNK;
        return true;
    }
    bool front = shared[0] && shared[1] ? distance > 0 : shared[1];
    Submesh twin = on_side(cutter, *seam, !front);
    *seam = on_side(cutter, *seam, front);
    bool halved = own->crossed && other->crossed && fabsf(distance) < seam->stump.radius;
    return !halved || editor_add_submesh(&cutter->editor, twin);
}

/// Points the seams that the split will not touch at the halves that they now meet.
static bool reconnect_seams(Cutter *cutter) {
    for (int i = 0; i < cutter->old->submesh_count; i++) {
        Submesh *submesh = &cutter->editor.submeshes.items[i];
        if (submesh->kind == SUBMESH_EMPTY_SEAM) {
            if (!reconnect_empty_seam(cutter, i)) return false;
        } else if (!submesh->wedges && submesh->facing != NO_CHUNK) {
            *submesh = on_side(cutter, *submesh,
                               classified_distance(&cutter->classification, submesh, 0) > 0);
        }
    }
    return true;
}

static bool is_near_wound(const Cutter *cutter, int chunk) {
    const ChunkSides *found = &cutter->classification.chunks[chunk];
    float reach = visible_blood_reach(cutter->old->model);
    for (uint32_t i = 0; i < cutter->old->chunks[chunk].vertex_count; i++) {
        if (fabsf(found->distances[i]) >= reach) continue;
        if (editor_wound_distance(&cutter->editor, found->posed[i], found->distances[i]) < reach)
            return true;
    }
    return false;
}

/// The wound is the wedges that the split has added, from `first_new` on. Neighbours that are
/// near it are taken up as well, only to be bloodied.
static bool mark_wound(Cutter *cutter, int first_new) {
    ChunkEditor *editor = &cutter->editor;
    for (int i = first_new; i < editor->wedges.count; i++) {
        editor->wound = bounds_include(editor->wound, editor->wedges.items[i].posed);
    }
    for (int i = 0; i < cutter->old->chunk_count; i++) {
        const ChunkSides *found = &cutter->classification.chunks[i];
        if (!found->nearby || found->crossed || !found->posed || !is_near_wound(cutter, i))
            continue;
        if (!load_chunk(cutter, i)) return false;
    }
    return true;
}

static bool split(Cutter *cutter) {
    ChunkEditor *editor = &cutter->editor;
    bool *has_separate_loops = ARENA_NEW(editor->scratch, bool, editor->chunks.count);
    SplitPass pass = {cutter->cut->plane.normal, cutter->fronts, false, has_separate_loops};
    int first_new = editor->wedges.count;
    if (!has_separate_loops || !editor_split(editor, &pass) || !mark_wound(cutter, first_new)) {
        return false;
    }
    for (int i = 0; i < cutter->old->chunk_count; i++) {
        if (!has_separate_loops[i] || editor->chunks.items[i].container != i) continue;
        if (!editor_separate_components(editor, i) ||
            !editor_separate_components(editor, cutter->fronts[i])) {
            return false;
        }
    }
    return true;
}

static bool share_masses(Cutter *cutter) {
    ChunkEditor *editor = &cutter->editor;
    Chunk *chunks = editor->chunks.items;
    float *volumes = ARENA_NEW(editor->scratch, float, cutter->old->chunk_count);
    if (!volumes) return false;
    const float least_volume = 1e-12f; // Flat scraps still share all of the mass.
    for (int i = 0; i < editor->chunks.count; i++) {
        if (chunks[i].reshaped && !editor_ensure_volume(editor, i)) return false;
        volumes[chunks[i].origin] += chunks[i].volume + least_volume;
    }
    for (int i = 0; i < editor->chunks.count; i++) {
        chunks[i].mass *= (chunks[i].volume + least_volume) / volumes[chunks[i].origin];
    }
    return true;
}

/// The nearest chunk on its side that came from its old container, or else from any that was
/// crossed.
static int find_container(const Cutter *cutter, const Chunk *inner) {
    const Chunk *chunks = cutter->editor.chunks.items;
    int best = inner->container;
    float least = INFINITY;
    bool sibling_found = false;
    for (int i = 0; i < cutter->editor.chunks.count; i++) {
        if (chunks[i].container != i || chunks[i].front != inner->front) continue;
        bool sibling = chunks[i].origin == inner->container;
        if (!sibling && (sibling_found || !cutter->classification.chunks[chunks[i].origin].crossed))
            continue;
        float distance = v3_distance(chunks[i].center, inner->center);
        if (distance < least || (sibling && !sibling_found)) least = distance, best = i;
        sibling_found |= sibling;
    }
    return best;
}

static void reassign_containers(Cutter *cutter) {
    for (int i = 0; i < cutter->editor.chunks.count; i++) {
        Chunk *chunk = &cutter->editor.chunks.items[i];
        const ChunkSides *found = cutter->classification.chunks;
        if (chunk->container == i ||
            !(found[chunk->origin].crossed || found[chunk->container].crossed))
            continue;
        chunk->container = find_container(cutter, chunk);
    }
}

static bool make_cut(Cutter *cutter, Separation *separation) {
    ChunkEditor *editor = &cutter->editor;
    const CutDef *cut = cutter->cut;
    size_t skin_size = cutter->old->model->model.anatomy->skeleton.bone_count * sizeof(Mat4);
    cutter->key = hash_bytes(&cut->plane, sizeof cut->plane, hash_bytes(cut->skin, skin_size, 0));
    cutter->fronts = ARENA_NEW(editor->scratch, int, 2 * cutter->old->chunk_count);
    // Split the crossed chunks, and their hulls, and cap them.
    if (!cutter->fronts || !editor_load(editor, cutter->old) || !load_crossed_chunks(cutter) ||
        !reconnect_seams(cutter) || !split(cutter)) {
        return false;
    }
    // Pack the new geometry, and share out the mass and the innards.
    if (!editor_pack(editor, cutter->key) || !editor_wrap_components(editor) ||
        !share_masses(cutter))
        return false;
    reassign_containers(cutter);
    // Make a piece of each set of chunks that seams still join.
    ChunkSet set = editor_chunks(editor);
    return chunk_set_separate(&set, NULL, editor->scratch, separation);
}

bool flesh_cut(const Flesh *flesh, const CutDef *cut, Arena *scratch, Separation *separation,
               Error *error) {
    *separation = (Separation){0};
    CutDef unit = *cut;
    float length = v3_length(cut->plane.normal);
    unit.plane = (Plane){v3_scale(cut->plane.normal, 1 / length), cut->plane.offset / length};
    if (!v3_is_finite(unit.plane.normal) || !isfinite(unit.plane.offset) || !isfinite(length)) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "a cut needs a finite plane with a normal");
    }
    Cutter cutter = {.old = flesh_chunks(flesh), .cut = &unit};
    if (!classify_chunks(&cutter.classification, cutter.old, &unit, scratch))
        return FAIL_MEMORY(error);
    if (!cutter.classification.through) return true;
    bool done = editor_start(&cutter.editor, cutter.old->model, scratch, cut->skin) &&
                make_cut(&cutter, separation);
    editor_finish(&cutter.editor);
    return done || FAIL_MEMORY(error);
}
