// Builds the gore model: slices a character, and makes its whole body a piece.
#include "anatomy/flesh/cut_classification.h"
#include "anatomy/flesh/skin_tree.h"
#include "anatomy/flesh/slicing/slicer.h"
#include "base/random.h"

static const float human_height = 1.8f;   // metres
static const float human_volume = 0.075f; // cubic metres
/// Where separate shells meet, the stump has this share of the child's radius.
static const float empty_seam_radius_share = 0.6f;
/// The inside of an organ is this much darker than its surface.
static const float organ_cap_shade = 0.7f;

static float relative_size(const Anatomy *anatomy) {
    if (anatomy->kind == BODY_HUMANOID) return anatomy->height / human_height;
    float volume = 0;
    for (int i = 0; i < anatomy->part_count; i++) volume += anatomy->parts[i].volume;
    return volume > 0 ? cbrtf(volume / human_volume) : 1;
}

static bool make_cap_materials(SlicedModelData *model) {
    const Innards *innards = model->model.innards;
    for (int i = 0; i < innards->count; i++) {
        const Inner *inner = &innards->items[i];
        model->cap_materials[i] = &marrow_cap_material;
        if (inner->kind != INNER_ORGAN) continue;
        if (inner->range.material->surface != GORE_SURFACE_ORGAN) {
            model->cap_materials[i] = &flesh_cap_material; // A model has no inside of its own.
            continue;
        }
        GoreMaterial *material = ARENA_COPY(&model->arena, GoreMaterial, inner->range.material, 1);
        if (!material) return false;
        material->name = arena_print(&model->arena, "gore_inner_%s_cap", inner->name);
        if (!material->name) return false;
        material->color_texture = material->normal_texture = NULL;
        material->orm_texture = material->emissive_texture = NULL;
        for (int channel = 0; channel < 3; channel++) material->color[channel] *= organ_cap_shade;
        model->cap_materials[i] = material;
    }
    return true;
}

/// Shares each part's mass among its slices, and each inner's among its chunks.
static bool distribute_mass(Slicer *slicer) {
    ChunkEditor *editor = &slicer->editor;
    const float least_volume = 1e-12f; // A part with no flesh still has all of its mass.
    float part_volumes[ANATOMY_MAX_PARTS] = {0}, inner_volumes[INNER_MAX_COUNT] = {0};
    for (int i = 0; i < editor->chunks.count; i++) {
        if (!editor_ensure_volume(editor, i)) return false;
        Chunk *chunk = &editor->chunks.items[i];
        chunk->part = editor->chunks.items[chunk->container].part;
        chunk->slice = editor->chunks.items[chunk->container].slice;
        if (!chunk->inside) part_volumes[chunk->part] += chunk->volume + least_volume;
        if (chunk->inner != NO_INNER) inner_volumes[chunk->inner] += chunk->volume + least_volume;
    }
    for (int i = 0; i < editor->chunks.count; i++) {
        Chunk *chunk = &editor->chunks.items[i];
        float volume = chunk->volume + least_volume;
        if (!chunk->inside) {
            chunk->mass =
                slicer->anatomy->parts[chunk->part].mass * volume / part_volumes[chunk->part];
            slicer->slices[chunk->slice].center = chunk->center;
            slicer->slices[chunk->slice].volume = chunk->volume;
        } else if (chunk->inner != NO_INNER) {
            float mass = slicer->model->model.innards->items[chunk->inner].mass;
            chunk->mass = mass * volume / inner_volumes[chunk->inner];
        }
    }
    return true;
}

/// The sum of the squares of the radii of the caps between two slices; -1 if there are none.
static float seam_size(const Slicer *slicer, int slice, int other) {
    float size = -1;
    for (int i = 0; i < slicer->editor.submeshes.count; i++) {
        const Submesh *cap = &slicer->editor.submeshes.items[i];
        if (cap->chunk != slicer->slice_chunks[slice]) continue;
        if (cap->facing != slicer->slice_chunks[other]) continue;
        size = fmaxf(size, 0) + cap->stump.radius * cap->stump.radius;
    }
    return size;
}

/// The earlier slice of the parent part with the widest seam to this one, or else the nearest.
static int find_parent(const Slicer *slicer, int slice) {
    const Part *part = &slicer->anatomy->parts[slicer->slices[slice].part];
    int parent = NO_SLICE;
    float best = -INFINITY;
    for (int i = 0; i < slice; i++) {
        if (slicer->slices[i].part != part->parent) continue;
        float score = seam_size(slicer, slice, i);
        if (score < 0) score = -v3_distance(slicer->slices[i].center, part->pivot);
        if (parent == NO_SLICE || score > best) best = score, parent = i;
    }
    return parent;
}

static bool add_empty_seam(Slicer *slicer, int index) {
    const Slice *slice = &slicer->slices[index], *parent = &slicer->slices[slice->parent];
    const Part *part = &slicer->anatomy->parts[slice->part];
    int chunks[2] = {slicer->slice_chunks[index], slicer->slice_chunks[slice->parent]};
    bool at_joint = slice->part != parent->part;
    Stump stump = {
        .center = at_joint           ? part->pivot
                  : parent->is_stump ? parent->center
                                     : v3_lerp(slice->center, parent->center, 0.5f),
        .radius = empty_seam_radius_share * part->radius,
        .bone = at_joint ? part->bone : slicer->editor.chunks.items[chunks[0]].bone,
    };
    Vec3 outward = v3_direction(v3_sub(part->center, part->pivot), v3(0, 1, 0));
    for (int side = 0; side < 2; side++) {
        Vec3 along = side ? outward : v3_negate(outward);
        stump.normal =
            slice->is_stump || parent->is_stump
                ? along
                : v3_direction(v3_sub(stump.center, (side ? parent : slice)->center), along);
        stump.part = (side ? parent : slice)->part;
        Submesh seam = {.kind = SUBMESH_EMPTY_SEAM,
                        .chunk = chunks[side],
                        .facing = chunks[!side],
                        .stump = stump};
        if (!editor_add_submesh(&slicer->editor, seam)) return false;
    }
    return true;
}

/// Makes sure that every slice but the first has a parent, and a seam with it.
static bool connect_slices(Slicer *slicer) {
    for (int i = 1; i < slicer->model->model.slice_count; i++) {
        Slice *slice = &slicer->slices[i];
        if (slice->parent == NO_SLICE) slice->parent = find_parent(slicer, i);
        if (seam_size(slicer, i, slice->parent) < 0 && !add_empty_seam(slicer, i)) return false;
    }
    return true;
}

/// A vertex that a seam adds to an edge cannot follow both of its ends exactly as a joint bends. So
/// until something comes off, the skin that is drawn is the anatomy's own.
static bool show_plain_skin(SlicedModelData *model, Flesh *whole, Arena *scratch) {
    const Anatomy *anatomy = model->model.anatomy;
    GoreMeshRange *ranges = ARENA_NEW(&model->arena, GoreMeshRange, anatomy->section_count);
    FleshBatch *batches = ARENA_COPY(&model->arena, FleshBatch, whole->batches, whole->batch_count);
    const SkinTree *tree =
        skin_tree_build(&anatomy->mesh, anatomy->skeleton.bone_count, &model->arena, scratch);
    if (!ranges || !batches || !tree) return false;
    int count = 0;
    for (int i = 0; i < anatomy->section_count; i++) {
        count = ranges_append(ranges, count, anatomy->sections[i].range);
    }
    for (int i = 0; i < whole->batch_count; i++) {
        if (!batches[i].inner)
            batches[i] = (FleshBatch){&anatomy->mesh, ranges, count, .tree = tree};
    }
    model->model.sliced_batches = whole->batches;
    whole->batches = batches;
    return true;
}

static bool make_whole(Slicer *slicer) {
    ChunkEditor *editor = &slicer->editor;
    for (int i = 0; i < COUNT_OF(editor->store->meshes); i++) {
        GoreMesh *mesh = &editor->store->meshes[i];
        mesh->key = hash_array(mesh->vertices, mesh->vertex_count * sizeof(GoreVertex), mesh->key);
    }
    ChunkSet set = editor_chunks(editor);
    if (!chunks_measure_bounds(set.chunks, set.chunk_count, &slicer->model->arena)) return false;
    slicer_describe_openings(slicer);
    editor->store->tree =
        skin_tree_build(&editor->store->meshes[0], slicer->anatomy->skeleton.bone_count,
                        &slicer->model->arena, editor->scratch);
    if (!editor->store->tree ||
        !sliced_model_prepare_fractures(slicer->model, editor->store, &set) ||
        !sliced_model_prepare_tatters(slicer->model, &set, editor->scratch))
        return false;
    int *groups = ARENA_NEW(editor->scratch, int, set.chunk_count);
    Piece *whole = groups ? piece_create(&set, groups, 0, 1, editor->scratch) : NULL;
    if (!whole) return false;
    slicer->model->model.whole = &whole->flesh;
    slicer->model->store = editor->store;
    editor->store->permanent = whole->permanent = true;
    return show_plain_skin(slicer->model, &whole->flesh, editor->scratch) &&
           sliced_model_prepare_gibs(slicer->model, editor->scratch);
}

static bool slice(SlicedModelData *model, Arena *scratch) {
    Slicer slicer = {.model = model, .anatomy = model->model.anatomy};
    model->model.slices = slicer.slices = ARENA_NEW(&model->arena, Slice, FLESH_MAX_SLICES);
    bool done = editor_start(&slicer.editor, model, scratch, NULL) && slicer.slices &&
                make_cap_materials(model) && slicer_load(&slicer) && slicer_divide_parts(&slicer) &&
                slicer_divide_slices(&slicer) && editor_pack(&slicer.editor, 0) &&
                distribute_mass(&slicer) && connect_slices(&slicer) &&
                slicer_paint_blood(&slicer) && make_whole(&slicer);
    editor_finish(&slicer.editor);
    return done;
}

SlicedModel *sliced_model_build(const GoreAllocator *allocator, const Anatomy *anatomy,
                                const Innards *innards, Error *error) {
    SlicedModelData *model = MEMORY_NEW(allocator, SlicedModelData, 1);
    if (model) {
        model->model = (SlicedModel){.anatomy = anatomy, .innards = innards};
        model->arena.allocator = allocator;
        model->size = relative_size(anatomy);
        Arena scratch = {.allocator = allocator};
        bool done = slice(model, &scratch);
        arena_free(&scratch);
        if (done) return &model->model;
        sliced_model_destroy(&model->model);
    }
    (void)FAIL_MEMORY(error);
    return NULL;
}

void sliced_model_destroy(SlicedModel *model) {
    if (!model) return;
    SlicedModelData *data = (SlicedModelData *)model;
    if (model->whole) {
        for (int i = 0; i < data->shattered.piece_count; i++)
            piece_destroy((Piece *)data->shattered.pieces[i]);
        for (int i = 0; i < data->gutted.piece_count; i++)
            piece_destroy((Piece *)data->gutted.pieces[i]);
        piece_destroy((Piece *)model->whole);
        data->store->permanent = false;
        data->store->references = 1;
        store_release(data->store);
    }
    arena_free(&data->arena);
    memory_free(data->arena.allocator, data);
}

SliceMask sliced_model_limb(const SlicedModel *model, int part) {
    SliceMask mask = 0;
    for (int i = 0; i < model->slice_count; i++) {
        if (model->slices[i].part == part) mask |= sliced_model_branch(model, i);
    }
    return mask;
}

SliceMask sliced_model_branch(const SlicedModel *model, int slice) {
    SliceMask mask = UINT64_C(1) << slice;
    for (int i = slice + 1; i < model->slice_count; i++) {
        mask |= (mask >> model->slices[i].parent & 1) << i;
    }
    return mask;
}
