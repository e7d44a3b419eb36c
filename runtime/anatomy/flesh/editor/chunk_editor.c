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

MeshStore *store_create(const GoreAllocator *allocator) {
    MeshStore *store = MEMORY_NEW(allocator, MeshStore, 1);
    if (store) *store = (MeshStore){.arena = {.allocator = allocator}, .references = 1};
    return store;
}

void store_retain(MeshStore *store) {
    if (!store->permanent) store->references++;
}

void store_release(MeshStore *store) {
    if (!store || store->permanent || --store->references > 0) return;
    arena_free(&store->arena);
    memory_free(store->arena.allocator, store);
}

bool editor_start(ChunkEditor *editor, const SlicedModelData *model, Arena *scratch,
                  const Mat4 *skin) {
    *editor =
        (ChunkEditor){.model = model, .scratch = scratch, .skin = skin, .wound = bounds_empty()};
    editor->store = store_create(scratch->allocator);
    return editor->store != NULL;
}

void editor_finish(ChunkEditor *editor) {
    const GoreAllocator *allocator = editor->scratch->allocator;
    ARRAY_FREE(allocator, &editor->wedges);
    ARRAY_FREE(allocator, &editor->chunks);
    ARRAY_FREE(allocator, &editor->submeshes);
    ARRAY_FREE(allocator, &editor->hulls);
    store_release(editor->store);
}

bool editor_load(ChunkEditor *editor, const ChunkSet *set) {
    const GoreAllocator *allocator = editor->scratch->allocator;
    if (!ARRAY_RESERVE(allocator, &editor->chunks, 2 * set->chunk_count) ||
        !ARRAY_RESERVE(allocator, &editor->submeshes, 2 * set->submesh_count) ||
        !ARRAY_RESERVE(allocator, &editor->hulls, 2 * set->hull_count)) {
        return false;
    }
    for (int i = 0; i < set->chunk_count; i++) {
        editor->chunks.items[editor->chunks.count] = set->chunks[i];
        editor->chunks.items[editor->chunks.count++].reshaped = false;
    }
    for (int i = 0; i < set->submesh_count; i++) {
        editor->submeshes.items[editor->submeshes.count++] = set->submeshes[i];
    }
    for (int i = 0; i < set->hull_count; i++) {
        editor->hulls.items[editor->hulls.count++] = set->hulls[i];
    }
    editor->fractures = set->fractures;
    return true;
}

ChunkSet editor_chunks(const ChunkEditor *editor) {
    return (ChunkSet){
        .model = editor->model,
        .chunks = editor->chunks.items,
        .submeshes = editor->submeshes.items,
        .hulls = editor->hulls.items,
        .chunk_count = editor->chunks.count,
        .submesh_count = editor->submeshes.count,
        .hull_count = editor->hulls.count,
        .fractures = editor->fractures,
    };
}

int editor_add_chunk(ChunkEditor *editor, int like) {
    int added = editor->chunks.count;
    Chunk chunk = editor->chunks.items[like];
    if (chunk.container == like) chunk.container = added;
    return ARRAY_PUSH(editor->scratch->allocator, &editor->chunks, chunk) ? added : NO_CHUNK;
}

bool editor_add_submesh(ChunkEditor *editor, Submesh submesh) {
    return ARRAY_PUSH(editor->scratch->allocator, &editor->submeshes, submesh);
}

GoreVertex *editor_add_wedge(ChunkEditor *editor, const GoreVertex *vertex, Vec3 posed) {
    GoreVertex *copy = ARENA_COPY(editor->scratch, GoreVertex, vertex, 1);
    Wedge wedge = {.vertex = copy, .posed = posed, .point = (uint32_t)editor->wedges.count};
    return copy && ARRAY_PUSH(editor->scratch->allocator, &editor->wedges, wedge) ? copy : NULL;
}
