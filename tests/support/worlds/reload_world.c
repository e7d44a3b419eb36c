#include "tests/support/worlds/reload_world.h"

#include <string.h>

void reload_world_write(const char *name, const char *text) {
    scratch_write(name, text, strlen(text));
}

GoreWorld *reload_world_open(const GoreAllocator *allocator, const char *source) {
    GoreWorldDef def = gore_world_def();
    def.allocator = *allocator;
    def.search_paths = (const char *[]){"scripts", "content/models", "content/sounds"};
    def.search_path_count = 3;
    GoreWorld *world = NULL;
    assert_int_equal(gore_world_create(&def, &world), GORE_OK);
    GoreScriptDef script = gore_script_def();
    script.path = scratch_write("game.lua", source, strlen(source));
    EXPECT(gore_world_load(world, &script) == GORE_OK, "%s", gore_world_error(world));
    return world;
}

const GoreEvent *reload_world_watch(GoreWorld *world, int looks) {
    while (gore_world_next_event(world)) continue;
    for (int i = 0; i < looks; i++) {
        gore_world_watch(world);
        for (const GoreEvent *event; (event = gore_world_next_event(world));) {
            if (event->type == GORE_EVENT_RELOAD || event->type == GORE_EVENT_SCRIPT_ERROR)
                return event;
        }
    }
    return NULL;
}

void reload_world_save(GoreWorld *world, const char *source) {
    reload_world_write("game.lua", source);
    const GoreEvent *event = reload_world_watch(world, 2);
    EXPECT(event, "the save went unnoticed");
    EXPECT(event->type == GORE_EVENT_RELOAD, "%s", event->message);
}
