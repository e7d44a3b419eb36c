// Finds which chunks still hold together: connected components of the graph of seams, by
// union-find. Severing and removing organs only take edges out of that graph, so they make no
// geometry.
#include "anatomy/flesh/disjoint_sets.h"
#include "anatomy/flesh/editor/chunk_editor.h"

/// What a cut leaves is a sliver below this share of the body's volume: 3 ml of a human.
static const float sliver_share = 4e-5f;
/// A removed organ takes at most this share of the mass of the chunk that held it.
static const float heaviest_organ_share = 0.5f;
/// It bleeds from a stump whose radius is this share of its size.
static const float organ_stump_share = 0.25f;

/// The totals of one set of chunks.
typedef struct Group {
    float volume, mass;
    uint32_t vertex_count;
    int largest; ///< The chunk; NO_CHUNK where there is no such set.
    bool has_flesh, cut, sliver;
} Group;

/// A seam between parts that no joint links, such as thighs that touch, holds nothing.
static bool seam_holds(const ChunkSet *set, const Submesh *submesh) {
    const Part *parts = set->model->model.anatomy->parts;
    int a = set->chunks[submesh->chunk].part, b = set->chunks[submesh->facing].part;
    return a == b || parts[a].parent == b || parts[b].parent == a;
}

/// Gives each chunk the first chunk of its set, and returns how many sets there are.
static int find_sets(const ChunkSet *set, const int *labels, int *sets) {
    for (int i = 0; i < set->chunk_count; i++) sets[i] = i;
    for (int i = 0; i < set->chunk_count; i++) sets_join(sets, i, set->chunks[i].container);
    for (int i = 0; i < set->submesh_count; i++) {
        const Submesh *submesh = &set->submeshes[i];
        if (submesh->facing == NO_CHUNK || submesh->kind == SUBMESH_PLUG ||
            !seam_holds(set, submesh))
            continue;
        if (labels && labels[submesh->chunk] != labels[submesh->facing]) continue;
        sets_join(sets, submesh->chunk, submesh->facing);
    }
    int count = 0;
    for (int i = 0; i < set->chunk_count; i++) {
        sets[i] = sets_find(sets, i);
        count += sets[i] == i;
    }
    return count;
}

/// Marks the slivers, which never include the body itself, and returns the factor by which the rest
/// make up for their mass.
static float measure_groups(const ChunkSet *set, const int *sets, Group *groups) {
    for (int i = 0; i < set->chunk_count; i++) groups[i].largest = NO_CHUNK;
    int largest = sets[0];
    for (int i = 0; i < set->chunk_count; i++) {
        const Chunk *chunk = &set->chunks[i];
        if (chunk->container != i) continue;
        Group *group = &groups[sets[i]];
        group->volume += chunk->volume;
        group->mass += chunk->mass;
        group->vertex_count += chunk->vertex_count;
        group->cut |= chunk->cut;
        if (group->largest == NO_CHUNK || chunk->volume > set->chunks[group->largest].volume) {
            group->largest = i;
        }
        group->has_flesh |= !chunk->inside;
        const Group *best = &groups[largest];
        if (group->has_flesh != best->has_flesh ? group->has_flesh : group->volume > best->volume)
            largest = sets[i];
    }
    float least_volume = sliver_share * set->model->model.whole->volume, mass = 0, kept = 0;
    for (int i = 0; i < set->chunk_count; i++) {
        Group *group = &groups[i];
        bool scrap = group->vertex_count == 0 || (group->cut && group->volume < least_volume);
        group->sliver = scrap && i != largest;
        mass += group->mass;
        if (!group->sliver) kept += group->mass;
    }
    return kept > 0 ? mass / kept : 1;
}

bool chunk_set_separate(const ChunkSet *set, const int *labels, Arena *scratch,
                        Separation *separation) {
    *separation = (Separation){0};
    int *sets = ARENA_NEW(scratch, int, set->chunk_count);
    Group *groups = ARENA_NEW(scratch, Group, set->chunk_count);
    if (!sets || !groups) return false;
    int count = find_sets(set, labels, sets);
    if (count < 2) return true;
    Separation result = {.pieces = ARENA_NEW(scratch, Flesh *, count),
                         .slivers = ARENA_NEW(scratch, Sliver, count)};
    if (!result.pieces || !result.slivers) return false;
    float mass_scale = measure_groups(set, sets, groups);
    for (int i = 0; i < set->chunk_count; i++) {
        if (sets[i] != i) continue;
        if (groups[i].sliver) {
            if (groups[i].volume == 0) continue;
            const Chunk *chunk = &set->chunks[groups[i].largest];
            result.slivers[result.sliver_count++] =
                (Sliver){chunk->center, chunk->bone, groups[i].volume};
            continue;
        }
        Piece *piece = piece_create(set, sets, i, mass_scale, scratch);
        if (!piece) {
            while (result.piece_count > 0) flesh_destroy(result.pieces[--result.piece_count]);
            return false;
        }
        result.pieces[result.piece_count++] = &piece->flesh;
    }
    *separation = result;
    return true;
}

/// The caller may reorder the list, so it gets its own.
static bool copy_separation(const Separation *from, Arena *arena, Separation *to) {
    Separation copy = {
        ARENA_COPY(arena, Flesh *, from->pieces, from->piece_count), from->piece_count,
        ARENA_COPY(arena, Sliver, from->slivers, from->sliver_count), from->sliver_count};
    if (copy.pieces && copy.slivers) *to = copy;
    return copy.pieces && copy.slivers;
}

/// The whole body without its organs.
static const Flesh *gutted_body(const SlicedModelData *model) {
    return model->gutted.piece_count > 0 ? model->gutted.pieces[0] : model->model.whole;
}

bool flesh_sever(const Flesh *flesh, SliceMask slices, bool shatter, Arena *scratch,
                 Separation *separation, Error *error) {
    *separation = (Separation){0};
    const ChunkSet *set = flesh_chunks(flesh);
    const SlicedModelData *model = set->model;
    if (model->shattered.piece_count > 0 && flesh == gutted_body(model) && shatter &&
        !(flesh->slices & ~slices))
        return copy_separation(&model->shattered, scratch, separation) || FAIL_MEMORY(error);
    int *labels = ARENA_NEW(scratch, int, set->chunk_count);
    if (!labels) return FAIL_MEMORY(error);
    for (int i = 0; i < set->chunk_count; i++) {
        int slice = set->chunks[i].slice;
        if (slices >> slice & 1) labels[i] = shatter ? 1 + slice : 1;
    }
    return chunk_set_separate(set, labels, scratch, separation) || FAIL_MEMORY(error);
}

bool flesh_disjoint(const Flesh *flesh, SliceMask slices, Arena *scratch, Separation *separation,
                    Error *error) {
    *separation = (Separation){0};
    const ChunkSet *set = flesh_chunks(flesh);
    const SlicedModel *model = &set->model->model;
    const Part *parts = model->anatomy->parts;
    int limbs[ANATOMY_MAX_PARTS] = {0}; // 1 + the nearest severed part that each hangs on; or 0.
    for (int i = 0; i < model->slice_count; i++) {
        if (slices >> i & 1) limbs[model->slices[i].part] = 1 + model->slices[i].part;
    }
    for (int part = 1; part < model->anatomy->part_count; part++) {
        if (!limbs[part]) limbs[part] = limbs[parts[part].parent];
    }
    int *labels = ARENA_RAW(scratch, int, set->chunk_count);
    if (!labels) return FAIL_MEMORY(error);
    for (int i = 0; i < set->chunk_count; i++) {
        const Slice *slice = &model->slices[set->chunks[i].slice];
        labels[i] = limbs[slice->is_stump ? parts[slice->part].parent : slice->part];
    }
    return chunk_set_separate(set, labels, scratch, separation) || FAIL_MEMORY(error);
}

/// Makes an organ its own container, with a hull and a place to bleed from.
static bool free_organ(ChunkEditor *editor, int index) {
    Chunk *organ = &editor->chunks.items[index],
          *container = &editor->chunks.items[organ->container];
    organ->mass = fminf(organ->mass, heaviest_organ_share * container->mass);
    container->mass -= organ->mass;
    organ->container = index;
    float radius = organ_stump_share * cbrtf(organ->volume);
    Stump stump = {.center = organ->center,
                   .normal = v3(0, 1, 0),
                   .radius = radius,
                   .bone = organ->bone,
                   .part = organ->part,
                   .fresh = true};
    Submesh seam = {.kind = SUBMESH_EMPTY_SEAM, .chunk = index, .facing = NO_CHUNK, .stump = stump};
    return editor_ensure_volume(editor, index) && editor_add_submesh(editor, seam);
}

static bool separate_organs(ChunkEditor *editor, InnerMask organs, Separation *separation) {
    const Inner *inners = editor->model->model.innards->items;
    for (int i = 0; i < editor->chunks.count; i++) {
        const Chunk *chunk = &editor->chunks.items[i];
        if (chunk->inner == NO_INNER || chunk->container == i || !(organs >> chunk->inner & 1))
            continue;
        if (inners[chunk->inner].kind == INNER_ORGAN && !free_organ(editor, i)) return false;
    }
    ChunkSet set = editor_chunks(editor);
    return chunk_set_separate(&set, NULL, editor->scratch, separation);
}

bool flesh_remove_organs(const Flesh *flesh, InnerMask organs, Arena *scratch,
                         Separation *separation, Error *error) {
    *separation = (Separation){0};
    const ChunkSet *old = flesh_chunks(flesh);
    const SlicedModelData *model = old->model;
    if (model->gutted.piece_count > 0 && flesh == model->model.whole && !(model->organs & ~organs))
        return copy_separation(&model->gutted, scratch, separation) || FAIL_MEMORY(error);
    ChunkEditor editor;
    bool done = editor_start(&editor, old->model, scratch, NULL) && editor_load(&editor, old) &&
                separate_organs(&editor, organs, separation);
    editor_finish(&editor);
    if (!done) return FAIL_MEMORY(error);
    for (int i = 1; i < separation->piece_count; i++) {
        Flesh *piece = separation->pieces[i];
        if (piece->slices == 0) continue;
        separation->pieces[i] = separation->pieces[0];
        separation->pieces[0] = piece;
    }
    return true;
}

int flesh_most_new_pieces(const Flesh *flesh, SliceMask slices, InnerMask organs) {
    const ChunkSet *set = flesh_chunks(flesh);
    const Slice *all = set->model->model.slices;
    // Each shattered chunk, and each limb that hangs on one; one of them all is not new.
    int count = flesh->slices & ~slices ? 0 : -1;
    for (int i = 0; i < set->chunk_count; i++) {
        const Chunk *chunk = &set->chunks[i];
        int parent = all[chunk->slice].parent;
        if (chunk->inside) {
            count += chunk->inner != NO_INNER && organs >> chunk->inner & 1;
        } else if (chunk->vertex_count > 0) {
            count += slices >> chunk->slice & 1 || (parent != NO_SLICE && slices >> parent & 1);
        }
    }
    return count;
}

/// Gives the pieces to the model, or destroys them if memory ran out.
static bool keep_pieces(SlicedModelData *model, const Separation *made, Separation *kept) {
    bool copied = copy_separation(made, &model->arena, kept);
    for (int i = 0; i < made->piece_count; i++) {
        Piece *piece = (Piece *)made->pieces[i];
        if (!copied) {
            piece_destroy(piece);
            continue;
        }
        piece->permanent = true;
    }
    return copied;
}

bool sliced_model_prepare_gibs(SlicedModelData *model, Arena *scratch) {
    const Innards *innards = model->model.innards;
    for (int i = 0; i < innards->count; i++)
        model->organs |= (InnerMask)(innards->items[i].kind == INNER_ORGAN) << i;
    Separation made;
    Error error;
    return flesh_remove_organs(model->model.whole, model->organs, scratch, &made, &error) &&
           keep_pieces(model, &made, &model->gutted) &&
           flesh_sever(gutted_body(model), ~(SliceMask)0, true, scratch, &made, &error) &&
           keep_pieces(model, &made, &model->shattered);
}
