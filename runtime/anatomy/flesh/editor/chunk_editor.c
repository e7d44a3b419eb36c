#include "anatomy/flesh/editor/chunk_editor.h"

const GoreMaterial flesh_cap_material = {
    .name = "gore_cap_flesh",
    .surface = GORE_SURFACE_FLESH,
    .color = {0.26f, 0.012f, 0.012f, 1},
    .roughness = 0.3f,
};

const GoreMaterial marrow_cap_material = {
    .name = "gore_inner_marrow",
    .surface = GORE_SURFACE_MARROW,
    .color = {0.62f, 0.42f, 0.33f, 1},
    .roughness = 0.45f,
};

const GoreMaterial bone_end_material = {
    .name = "gore_inner_bone_end",
    .surface = GORE_SURFACE_BONE,
    .color = {0.72f, 0.64f, 0.5f, 1},
    .roughness = 0.45f,
};

Store *store_create(const GoreAllocator *allocator) {
    Store *store = MEMORY_NEW(allocator, Store, 1);
    if (store) *store = (Store){.arena = {.allocator = allocator}, .references = 1};
    return store;
}

void store_retain(Store *store) {
    if (!store->permanent) store->references++;
}

void store_release(Store *store) {
    if (!store || store->permanent || --store->references > 0) return;
    arena_free(&store->arena);
    memory_free(store->arena.allocator, store);
}

bool carving_start(Carving *carving, const Slicing *model, Arena *scratch, const Mat4 *skin) {
    *carving = (Carving){.model = model, .scratch = scratch, .skin = skin, .wound = bounds_empty()};
    carving->store = store_create(model->arena.allocator);
    return carving->store != NULL;
}

void carving_finish(Carving *carving) {
    const GoreAllocator *allocator = carving->scratch->allocator;
    ARRAY_FREE(allocator, &carving->corners);
    ARRAY_FREE(allocator, &carving->chunks);
    ARRAY_FREE(allocator, &carving->patches);
    ARRAY_FREE(allocator, &carving->hulls);
    store_release(carving->store);
}

bool carving_copy(Carving *carving, const Assembly *assembly) {
    const GoreAllocator *allocator = carving->scratch->allocator;
    if (!ARRAY_RESERVE(allocator, &carving->chunks, 2 * assembly->chunk_count) ||
        !ARRAY_RESERVE(allocator, &carving->patches, 2 * assembly->patch_count) ||
        !ARRAY_RESERVE(allocator, &carving->hulls, 2 * assembly->hull_count)) {
        return false;
    }
    for (int i = 0; i < assembly->chunk_count; i++) {
        carving->chunks.items[carving->chunks.count] = assembly->chunks[i];
        carving->chunks.items[carving->chunks.count++].reshaped = false;
    }
    for (int i = 0; i < assembly->patch_count; i++) {
        carving->patches.items[carving->patches.count++] = assembly->patches[i];
    }
    for (int i = 0; i < assembly->hull_count; i++) {
        carving->hulls.items[carving->hulls.count++] = assembly->hulls[i];
    }
    return true;
}

Assembly carving_assembly(const Carving *carving) {
    return (Assembly){
        .model = carving->model,
        .chunks = carving->chunks.items,
        .patches = carving->patches.items,
        .hulls = carving->hulls.items,
        .chunk_count = carving->chunks.count,
        .patch_count = carving->patches.count,
        .hull_count = carving->hulls.count,
    };
}

int carving_add_chunk(Carving *carving, int like) {
    int added = carving->chunks.count;
    Chunk chunk = carving->chunks.items[like];
    if (chunk.host == like) chunk.host = added;
    return ARRAY_PUSH(carving->scratch->allocator, &carving->chunks, chunk) ? added : NO_CHUNK;
}

bool carving_add_patch(Carving *carving, Patch patch) {
    return ARRAY_PUSH(carving->scratch->allocator, &carving->patches, patch);
}

GoreVertex *carving_add_corner(Carving *carving, const GoreVertex *vertex, Vec3 posed) {
    GoreVertex *copy = ARENA_COPY(carving->scratch, GoreVertex, vertex, 1);
    Corner corner = {.vertex = copy, .posed = posed, .point = (uint32_t)carving->corners.count};
    return copy && ARRAY_PUSH(carving->scratch->allocator, &carving->corners, corner) ? copy : NULL;
}
