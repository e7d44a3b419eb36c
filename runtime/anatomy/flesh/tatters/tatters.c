// Packs tatters into meshes, and finds those that a piece shows.
#include "anatomy/flesh/tatters/tatter_builder.h"
#include "anatomy/limb_fractures.h"

/// A stump whose radius has changed by this share has been cut through.
static const float radius_tolerance = 0.02f;

/// Groups the triangles by material, and within that by tear.
static bool pack(TatterBuilder *builder, Tatters *tatters, Arena *arena) {
    TatterTriangle *triangles = builder->triangles.items;
    int count = builder->triangles.count;
    GoreVertex *vertices = ARENA_RAW(arena, GoreVertex, builder->vertices.count + 1);
    uint32_t *indices = ARENA_RAW(arena, uint32_t, 3 * count + 1), packed = 0;
    TatterRange *ranges = ARENA_RAW(builder->scratch, TatterRange, count + 1), *range = NULL;
    if (!vertices || !indices || !ranges) return false;
    for (int first = 0; first < count; first++) {
        const GoreMaterial *material = triangles[first].material;
        for (int i = first; material && i < count; i++) {
            if (triangles[i].material != material) continue;
            if (!range || range->range.material != material || range->tear != triangles[i].tear) {
                range = &ranges[tatters->range_count++];
                *range = (TatterRange){{material, packed, 0}, triangles[i].tear};
            }
            for (int corner = 0; corner < 3; corner++)
                indices[packed++] = triangles[i].corners[corner];
            range->range.index_count += 3;
            triangles[i].material = NULL;
        }
    }
    for (int i = 0; i < builder->vertices.count; i++) {
        vertices[i] = builder->vertices.items[i];
        vertex_weigh_for_fractures(builder->set->model->model.anatomy, &vertices[i]);
    }
    tatters->mesh = (GoreMesh){0, vertices, indices, (uint32_t)builder->vertices.count, packed};
    mesh_compute_key(&tatters->mesh);
    tatters->ranges = ARENA_COPY(arena, TatterRange, ranges, tatters->range_count + 1);
    return tatters->ranges != NULL;
}

/// With room for `count` tears. Null if memory ran out.
static Tatters *create(Arena *arena, int count) {
    Tatters *tatters = ARENA_NEW(arena, Tatters, 1);
    Tear *tears = ARENA_NEW(arena, Tear, count);
    if (!tatters || !tears) return NULL;
    *tatters = (Tatters){.tears = tears, .tear_count = count};
    for (int i = 0; i < count; i++) tears[i].tatters = tatters;
    return tatters;
}

static bool finish(TatterBuilder *builder, Tatters *tatters, Arena *arena) {
    bool done = !builder->failed && pack(builder, tatters, arena);
    ARRAY_FREE(builder->scratch->allocator, &builder->vertices);
    ARRAY_FREE(builder->scratch->allocator, &builder->triangles);
    return done;
}

static bool is_closed_seam(const Submesh *submesh) {
    return submesh->facing != NO_CHUNK && submesh->kind != SUBMESH_PLUG;
}

bool sliced_model_prepare_tatters(SlicedModelData *model, const ChunkSet *set, Arena *scratch) {
    const Anatomy *anatomy = model->model.anatomy;
    int count = anatomy->part_count;
    for (int i = 0; i < set->submesh_count; i++) count += is_closed_seam(&set->submeshes[i]);
    Tatters *tatters = create(&model->arena, count);
    if (!tatters) return false;
    model->tatters = tatters;
    TatterBuilder builder = {set, scratch, .random = random_stream(0, 0)};
    for (; builder.tear < anatomy->part_count; builder.tear++) {
        if (part_can_fracture(&anatomy->parts[builder.tear]))
            tatter_dress_break(&builder, &anatomy->parts[builder.tear]);
    }
    for (Submesh *each = set->submeshes; each < set->submeshes + set->submesh_count; each++) {
        if (!is_closed_seam(each)) continue;
        tatter_dress_seam(&builder, each, &tatters->tears[builder.tear]);
        each->stump.tear = &tatters->tears[builder.tear++];
    }
    return finish(&builder, tatters, &model->arena);
}

/// The submesh that a piece's stump was copied from.
static Submesh *submesh_of_stump(const ChunkSet *set, int stump) {
    Submesh *submesh = set->submeshes;
    while (!submesh_is_stump(set, submesh) || stump-- > 0) submesh++;
    return submesh;
}

static void set_tear(Flesh *flesh, int stump, const Tear *tear) {
    ((Stump *)flesh->stumps)[stump].tear = tear;
    submesh_of_stump(flesh_chunks(flesh), stump)->stump.tear = tear;
}

void flesh_clean_fresh_stumps(Flesh *flesh) {
    for (int i = 0; i < flesh->stump_count; i++) {
        if (flesh->stumps[i].fresh) set_tear(flesh, i, NULL);
    }
}

static bool needs_tatters(const Stump *stump) {
    return stump->fresh && !stump->tear;
}

void flesh_tear_fresh_stumps(Flesh *flesh, Arena *scratch) {
    Piece *piece = (Piece *)flesh;
    MeshStore *store = flesh->slices && flesh->stump_count ? store_create(piece->allocator) : NULL;
    Tatters *tatters = store ? create(&store->arena, flesh->stump_count) : NULL;
    TatterBuilder builder = {&piece->set, scratch, .random = random_stream(flesh->slices, 0)};
    for (; tatters && builder.tear < flesh->stump_count; builder.tear++) {
        if (needs_tatters(&flesh->stumps[builder.tear]))
            tatter_dress_seam(&builder, submesh_of_stump(&piece->set, builder.tear),
                              &tatters->tears[builder.tear]);
    }
    if (!tatters || !finish(&builder, tatters, &store->arena)) {
        store_release(store);
        return;
    }
    tatters->store = piece->stores[piece->store_count++] = store;
    for (int i = 0; i < flesh->stump_count; i++) {
        if (needs_tatters(&flesh->stumps[i])) set_tear(flesh, i, &tatters->tears[i]);
    }
}

const Tear *stump_tear(const Stump *stump) {
    if (!stump->tear) return NULL;
    float radius = stump->tear->stump.radius;
    return fabsf(stump->radius - radius) <= radius_tolerance * radius ? stump->tear : NULL;
}

/// Its tear, if a submesh is one side of the gap between a hanging jaw and the rest of the head.
static const Tear *jaw_tear(const ChunkSet *set, const Submesh *submesh, bool on_jaw) {
    if (submesh->facing == NO_CHUNK || !submesh_is_uncovered(set, submesh)) return NULL;
    const Chunk *chunk = &set->chunks[submesh->chunk];
    bool is_in_head = chunk->part == set->chunks[submesh->facing].part;
    return chunk->hangs == on_jaw && !chunk->inside && is_in_head ? stump_tear(&submesh->stump)
                                                                  : NULL;
}

const Stump *flesh_jaw_gap(const Flesh *flesh) {
    const ChunkSet *set = flesh_chunks(flesh);
    const Stump *widest = NULL;
    for (int i = 0; flesh->jaw_hangs && i < set->submesh_count; i++) {
        const Tear *tear = jaw_tear(set, &set->submeshes[i], true);
        if (tear && (!widest || tear->stump.radius > widest->radius)) widest = &tear->stump;
    }
    return widest;
}

/// Those on a hanging jaw, or all the others. Its `ranges` are null if memory ran out.
static FleshBatch list_shown(const Tatters *tatters, const Flesh *flesh, bool on_jaw,
                             Arena *arena) {
    const ChunkSet *set = flesh_chunks(flesh);
    bool *shown = ARENA_NEW(arena, bool, tatters->tear_count);
    if (!shown) return (FleshBatch){0};
    for (int i = 0; flesh->jaw_hangs && i < set->submesh_count; i++) {
        const Tear *tear = jaw_tear(set, &set->submeshes[i], on_jaw);
        if (tear && tear->tatters == tatters) shown[tear - tatters->tears] = true;
    }
    for (int i = 0; !on_jaw && i < flesh->stump_count; i++) {
        const Tear *tear = stump_tear(&flesh->stumps[i]);
        if (tear && tear->tatters == tatters) shown[tear - tatters->tears] = true;
    }
    for (int i = 0; !on_jaw && !tatters->store && i < flesh->part_count; i++) {
        const FleshPart *link = &flesh->parts[i];
        shown[link->part] =
            (flesh->fractures >> link->part & 1) && link->shape.kind == SHAPE_CAPSULE;
    }
    int count = 0;
    for (int i = 0; i < tatters->range_count; i++) count += shown[tatters->ranges[i].tear];
    GoreMeshRange *ranges = ARENA_RAW(arena, GoreMeshRange, count + 1);
    FleshBatch batch = {.mesh = &tatters->mesh, .ranges = ranges, .hangs = on_jaw};
    for (int i = 0; ranges && i < tatters->range_count; i++) {
        if (shown[tatters->ranges[i].tear])
            batch.range_count = ranges_append(ranges, batch.range_count, tatters->ranges[i].range);
    }
    return batch;
}

FleshBatch *flesh_tatters(const Flesh *flesh, Arena *arena, int *count) {
    FleshBatch *batches = ARENA_RAW(arena, FleshBatch, flesh->stump_count + 2);
    if (!batches) return NULL;
    const Tatters *own = flesh_chunks(flesh)->model->tatters;
    batches[0] = list_shown(own, flesh, false, arena);
    *count = 1;
    if (batches[0].ranges && flesh->jaw_hangs)
        batches[(*count)++] = list_shown(own, flesh, true, arena);
    for (int i = 0; batches[*count - 1].ranges && i < flesh->stump_count; i++) {
        const Tear *tear = stump_tear(&flesh->stumps[i]);
        bool is_new = tear != NULL;
        for (int j = 0; is_new && j < *count; j++) is_new = batches[j].mesh != &tear->tatters->mesh;
        if (is_new) batches[(*count)++] = list_shown(tear->tatters, flesh, false, arena);
    }
    return batches[*count - 1].ranges ? batches : NULL;
}
