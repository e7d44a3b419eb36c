#include "tests/support/worlds/saved_world.h"

#include "platform/file.h"

#include <stdlib.h>
#include <string.h>

static Save copy_of(const void *bytes, size_t size) {
    Save save = {malloc(size), size};
    EXPECT(save.bytes, "out of memory");
    memcpy(save.bytes, bytes, size);
    return save;
}

Save save_world(GoreWorld *world) {
    const void *bytes = NULL;
    size_t size = 0;
    EXPECT_OK(world, gore_world_save(world, &bytes, &size));
    return copy_of(bytes, size);
}

Save save_actor(GoreWorld *world, GoreActorId actor) {
    const void *bytes = NULL;
    size_t size = 0;
    EXPECT_OK(world, gore_actor_save(world, actor, &bytes, &size));
    return copy_of(bytes, size);
}

Save save_read(const char *path) {
    Arena arena = {.allocator = &test_allocator};
    Bytes bytes;
    Error error;
    EXPECT(file_read(NULL, &arena, path, 1 << 24, &bytes, &error), "%s", error.message);
    Save save = copy_of(bytes.data, bytes.size);
    arena_free(&arena);
    return save;
}

void restore_world(GoreWorld *world, Save save) {
    const char *losses = NULL;
    EXPECT_OK(world, gore_world_restore(world, save.bytes, save.size, NULL, &losses));
    assert_string_equal(losses, "");
}

GoreWorld *saved_scene_open(const GoreWorldDef *def) {
    GoreWorld *world = host_world_open(def);
    GoreScriptDef script = gore_script_def();
    script.path = "tests/lua/saved_scene.lua";
    EXPECT_OK(world, gore_world_load(world, &script));
    return world;
}

static float item_difference(const GoreDrawItem *a, const GoreDrawItem *b) {
    uint32_t count = a->mesh->vertex_count;
    assert_int_equal(count, b->mesh->vertex_count);
    assert_int_equal(a->range_count, b->range_count);
    assert_int_equal(a->wound_count, b->wound_count);
    assert_int_equal(a->stain_count, b->stain_count);
    if (a->wound_count)
        assert_memory_equal(a->wounds, b->wounds, a->wound_count * sizeof *a->wounds);
    GoreVec3 *posed = calloc(2 * (size_t)count + 1, sizeof *posed);
    EXPECT(posed, "out of memory");
    gore_draw_item_skin(a, posed, NULL);
    gore_draw_item_skin(b, posed + count, NULL);
    float most = 0;
    for (uint32_t i = 0; i < a->range_count; i++) {
        assert_int_equal(a->ranges[i].index_count, b->ranges[i].index_count);
        for (uint32_t j = 0; j < a->ranges[i].index_count; j++) {
            GoreVec3 own = posed[a->mesh->indices[a->ranges[i].first_index + j]];
            GoreVec3 twin = posed[count + b->mesh->indices[b->ranges[i].first_index + j]];
            float distance = v3_distance(v3_from_public(own), v3_from_public(twin));
            if (!(distance <= most)) most = distance;
        }
    }
    free(posed);
    return most;
}

float drawn_difference(GoreWorld *a, GoreWorld *b) {
    const GoreDrawList *own = gore_world_draw_list(a), *twin = gore_world_draw_list(b);
    assert_int_equal(own->item_count, twin->item_count);
    float most = 0;
    for (uint32_t i = 0; i < own->item_count; i++) {
        float difference = item_difference(own->items[i], twin->items[i]);
        if (!(difference <= most)) most = difference;
    }
    return most;
}
