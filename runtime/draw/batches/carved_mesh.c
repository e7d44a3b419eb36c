#include "draw/batches/carved_mesh.h"

#include "draw/batches/batcher.h"

/// A frame stops carving once it has made this many vertices, which is two bodies or several
/// pieces. The rest keep their last carving, or show only marks, until their turn.
enum { VERTICES_CARVED_IN_A_FRAME = 5000 };
enum { LONGEST_UNUSED = 4 }; ///< Frames.

static struct VertexSlot *slot_for(const VertexTable *table, uint64_t key) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    uint32_t place = (uint32_t)(key * golden_ratio >> 40U);
    while (table->slots[place &= table->capacity - 1].key && table->slots[place].key != key)
        place++;
    return &table->slots[place];
}

uint32_t *carver_find_vertex(MeshCarver *carver, uint64_t key) {
    enum { FEWEST_SLOTS = 2048 };
    VertexTable *table = &carver->made;
    if (2 * table->count >= table->capacity) {
        VertexTable grown = {.count = table->count,
                             .capacity = table->capacity ? 4 * table->capacity : FEWEST_SLOTS};
        grown.slots = ARENA_NEW(carver->scratch, struct VertexSlot, grown.capacity);
        carver->failed |= !grown.slots;
        if (!grown.slots) return NULL;
        for (uint32_t i = 0; i < table->capacity; i++) {
            if (table->slots[i].key) *slot_for(&grown, table->slots[i].key) = table->slots[i];
        }
        *table = grown;
    }
    struct VertexSlot *slot = slot_for(table, key);
    table->count += !slot->key;
    slot->key = key;
    return &slot->vertex;
}

uint32_t carver_add_vertex(MeshCarver *carver, const GoreVertex *vertex) {
    carver->failed |= !ARRAY_PUSH(carver->allocator, &carver->carved->vertices, *vertex);
    return carver->failed ? 0 : (uint32_t)carver->carved->vertices.count - 1;
}

void carver_add_triangle(MeshCarver *carver, uint32_t a, uint32_t b, uint32_t c) {
    CarvedTriangles *carved = carver->carved;
    carver->failed |=
        !ARRAY_RESERVE(carver->allocator, &carved->indices, carved->indices.count + 3);
    if (carver->failed) return;
    uint32_t *corners = carved->indices.items + carved->indices.count;
    corners[0] = a, corners[1] = b, corners[2] = c;
    carved->indices.count += 3;
}

/// Makes a range of the indices that have been added since the last.
static void close_range(MeshCarver *carver, const GoreMaterial *material) {
    CarvedTriangles *carved = carver->carved;
    uint32_t first = 0;
    for (int i = 0; i < carved->ranges.count; i++) first += carved->ranges.items[i].index_count;
    GoreMeshRange range = {material, first, (uint32_t)carved->indices.count - first};
    if (range.index_count > 0)
        carver->failed |= !ARRAY_PUSH(carver->allocator, &carved->ranges, range);
}

/// Enough for most carvings, so that their arrays are not copied as they grow.
static void make_room(MeshCarver *carver) {
    enum { INDICES_FOR_A_VERTEX = 4, INDICES_FOR_WOUNDS = 4096 };
    int index_count = INDICES_FOR_WOUNDS;
    for (uint32_t i = 0; i < carver->item->range_count; i++)
        index_count += (int)carver->item->ranges[i].index_count;
    int vertex_count = index_count / INDICES_FOR_A_VERTEX;
    carver->failed |= !ARRAY_RESERVE(carver->allocator, &carver->carved->indices, index_count) ||
                      !ARRAY_RESERVE(carver->allocator, &carver->carved->vertices, vertex_count) ||
                      !ARRAY_RESERVE(carver->allocator, &carver->points, vertex_count);
}

/// Copies what has been carved into a block of just its size.
static bool store(const GoreAllocator *pool, const CarvedTriangles *made, CarvedMesh *carved) {
    size_t range_bytes = (size_t)made->ranges.count * sizeof *made->ranges.items;
    size_t vertex_bytes = (size_t)made->vertices.count * sizeof *made->vertices.items;
    size_t index_bytes = (size_t)made->indices.count * sizeof *made->indices.items;
    memory_free(pool, carved->ranges);
    char *block = memory_resize(pool, NULL, 1, range_bytes + vertex_bytes + index_bytes + 1);
    carved->ranges = (void *)block;
    if (!block) return false;
    carved->range_count = (uint32_t)made->ranges.count;
    if (range_bytes > 0) memcpy(block, made->ranges.items, range_bytes);
    carved->mesh =
        (GoreMesh){HASH(carved->version, carved->identity),
                   memcpy(block + range_bytes, made->vertices.items, vertex_bytes),
                   memcpy(block + range_bytes + vertex_bytes, made->indices.items, index_bytes),
                   (uint32_t)made->vertices.count, (uint32_t)made->indices.count};
    return true;
}

static bool carve_item(Batcher *batcher, CarvedMesh *carved, const GoreDrawItem *item) {
    static const GoreMaterial wall = {.name = "gore_wound",
                                      .surface = GORE_SURFACE_FLESH,
                                      .color = {1, 1, 1, 1},
                                      .roughness = 0.3f};
    const GoreAllocator *pool = &batcher->geometry.allocator;
    Arena *scratch = &batcher->item_scratch;
    arena_reset(scratch);
    GoreWoundImage *image = gore_draw_item_wound_image(item, pool);
    if (!image) return false;
    CarvedTriangles *made = &batcher->carving;
    MeshCarver carver = {made, pool, scratch, item, .image = image};
    carver.leaders = ARENA_NEW(scratch, uint32_t, image_brick(image, 0, 0, image->size[2]));
    uint32_t *numbers = ARENA_NEW(scratch, uint32_t, item->mesh->vertex_count);
    carver.failed = !carver.leaders || !numbers;
    made->vertices.count = made->indices.count = made->ranges.count = 0;
    if (!carver.failed) make_room(&carver);
    for (uint32_t i = 0; i < item->range_count && !carver.failed; i++) {
        carver_add_skin(&carver, item->ranges[i], numbers);
        close_range(&carver, item->ranges[i].material);
    }
    if (!carver.failed) carver_add_walls(&carver);
    close_range(&carver, &wall);
    memory_free(pool, image);
    ARRAY_FREE(pool, &carver.points);
    batcher->vertices_carved += (uint32_t)made->vertices.count;
    carved->version = item->wound_volume->key;
    return !carver.failed && store(pool, made, carved);
}

static bool has_time_to_carve(const Batcher *batcher) {
    return batcher->frame >= batcher->first_carving_frame &&
           batcher->vertices_carved < VERTICES_CARVED_IN_A_FRAME;
}

/// Null if it has none, and this frame has no time to make one.
static CarvedMesh *carving_of(Batcher *batcher, const GoreDrawItem *item) {
    uint64_t identity = hash_array(item->ranges, item->range_count * sizeof *item->ranges,
                                   HASH(item->actor, item->mesh->key));
    CarvedMesh *carved = NULL;
    for (int i = 0; i < batcher->carved_meshes.count && !carved; i++) {
        if (batcher->carved_meshes.items[i].identity == identity)
            carved = &batcher->carved_meshes.items[i];
    }
    bool is_current = carved && carved->mesh.key && carved->version == item->wound_volume->key;
    if (is_current || !has_time_to_carve(batcher)) return carved;
    if (!carved && ARRAY_PUSH(batcher->allocator, &batcher->carved_meshes,
                              ((CarvedMesh){.identity = identity})))
        carved = &batcher->carved_meshes.items[batcher->carved_meshes.count - 1];
    if (carved) carved->mesh.key = 0;
    batcher->failed |= !carved || !carve_item(batcher, carved, item);
    return carved;
}

const GoreDrawItem *item_with_wounds_carved(Batcher *batcher, const GoreDrawItem *item) {
    if (!item->wound_volume || item->range_count == 0) return item;
    GoreSurface surface = item->ranges[0].material->surface;
    if (surface_is_tissue(surface) && surface != GORE_SURFACE_FLESH) return item;
    CarvedMesh *carved = carving_of(batcher, item);
    if (!carved || !carved->mesh.key) return item;
    carved->frame = batcher->frame;
    GoreDrawItem *copy = ARENA_COPY(&batcher->scratch, GoreDrawItem, item, 1);
    const GoreMesh *mesh = ARENA_COPY(&batcher->scratch, GoreMesh, &carved->mesh, 1);
    batcher->failed |= !copy || !mesh;
    if (!copy || !mesh) return item;
    copy->mesh = mesh;
    copy->ranges = carved->ranges;
    copy->range_count = carved->range_count;
    return copy;
}

void carved_meshes_evict(Batcher *batcher, bool all) {
    const GoreAllocator *pool = &batcher->geometry.allocator;
    for (int i = batcher->carved_meshes.count - 1; i >= 0; i--) {
        CarvedMesh *carved = &batcher->carved_meshes.items[i];
        if (!all && carved->frame + LONGEST_UNUSED >= batcher->frame) continue;
        memory_free(pool, carved->ranges);
        *carved = batcher->carved_meshes.items[--batcher->carved_meshes.count];
    }
    if (!all) return;
    ARRAY_FREE(batcher->allocator, &batcher->carved_meshes);
    ARRAY_FREE(pool, &batcher->carving.vertices);
    ARRAY_FREE(pool, &batcher->carving.indices);
    ARRAY_FREE(pool, &batcher->carving.ranges);
}
