#include "tests/support/fuzzing/fuzz_saves.h"

#include "world/saving/save_file.h"

static void expect_playable(GoreWorld *world) {
    enum { TICKS = 3 };
    for (int i = 0; i < TICKS; i++) EXPECT_OK(world, gore_world_tick(world));
    while (gore_world_next_event(world)) continue;
    const GoreDrawList *list = gore_world_draw_list(world);
    EXPECT(list, "nothing was drawn");
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        for (uint32_t j = 0; j < item->bone_count * COUNT_OF(item->bones->m); j++)
            EXPECT(isfinite(((const float *)item->bones)[j]), "item %u is at no finite place", i);
    }
    const void *bytes = NULL;
    size_t size = 0;
    EXPECT_OK(world, gore_world_save(world, &bytes, &size));
}

bool fuzz_save(GoreWorld *world, const uint8_t *bytes, size_t size) {
    GoreActorId actor = {0};
    bool taken = gore_world_restore(world, bytes, size, NULL, NULL) == GORE_OK ||
                 gore_actor_restore(world, bytes, size, &actor, NULL) == GORE_OK;
    EXPECT(taken || gore_world_error(world)[0], "it was refused with no message");
    if (!taken) return false;
    if (actor.generation) gore_actor_restore(world, bytes, size, &actor, NULL);
    expect_playable(world);
    // Or the actors would pile up from one input to the next.
    if (actor.generation) EXPECT_OK(world, gore_world_start_scene(world));
    return true;
}

bool mutate_save(const uint8_t *bytes, size_t size, Mutator *mutate, void *context, Text *mutated) {
    enum { ROOM_TO_GROW = 256 };
    Error error;
    for (SaveKind kind = SAVE_OF_WORLD; kind <= SAVE_OF_ACTOR; kind++) {
        size_t length = 0;
        void *sections = save_file_unpack(&test_allocator, kind, bytes, size, &length, &error);
        if (!sections) continue;
        sections = memory_resize(&test_allocator, sections, length + ROOM_TO_GROW, 1);
        EXPECT(sections, "out of memory");
        length = mutate(sections, length, length + ROOM_TO_GROW, context);
        EXPECT(save_file_pack(kind, sections, length, mutated, &error), "%s", error.message);
        memory_free(&test_allocator, sections);
        return true;
    }
    return false;
}
