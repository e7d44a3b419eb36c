#include "tests/support/worlds/horde_world.h"

#include <stdio.h>
#include <string.h>

GoreWorld *horde_world_open(const GoreWorldDef *def, const char *path) {
    GoreWorldDef usual = gore_world_def();
    GoreScriptDef script = gore_script_def();
    script.path = path;
    GoreWorld *world = NULL;
    EXPECT(gore_world_create(def ? def : &usual, &world) == GORE_OK, "no world");
    EXPECT(gore_world_load(world, &script) == GORE_OK && gore_world_start_scene(world) == GORE_OK,
           "%s", gore_world_error(world));
    return world;
}

GoreWorld *horde_world_from(const GoreWorldDef *def, const char *source) {
    return horde_world_open(def, scratch_write("horde.lua", source, strlen(source)));
}

GoreWorld *horde_world_crowd(const GoreWorldDef *def, int count, bool walking) {
    char source[1024];
    snprintf(source, sizeof source,
             "gore.bulletcam.clear()\n"
             "gore.on('shoot_all', function()\n"
             "  for _, enemy in ipairs(gore.actors()) do\n"
             "    local chest = enemy:part('torso'):position()\n"
             "    gore.shoot({ from = chest + { 0, 0, 0.5 }, to = chest, damage = 110 })\n"
             "  end\n"
             "end)\n"
             "gore.scene(function()\n"
             "  local count, walking = %d, %s\n"
             "  local side = math.ceil(math.sqrt(count))\n"
             "  gore.attacker({ position = { 0, 0, side * 0.75 + 10 }, forward = { 0, 0, -1 } })\n"
             "  for index = 0, count - 1 do\n"
             "    local x, z = index %% side - side / 2, math.floor(index / side) - side / 2\n"
             "    local zombie = gore.spawn('zombie', { position = { x * 1.5, 0, z * 1.5 } })\n"
             "    if walking then zombie:walk() end\n"
             "  end\n"
             "end)\n",
             count, walking ? "true" : "false");
    return horde_world_from(def, source);
}

void horde_world_run(GoreWorld *world, int ticks) {
    for (int i = 0; i < ticks; i++) {
        gore_world_tick(world);
        for (const GoreEvent *event; (event = gore_world_next_event(world));)
            EXPECT(event->type != GORE_EVENT_SCRIPT_ERROR, "%s", event->message);
    }
}

void horde_world_shoot_all(GoreWorld *world) {
    assert_int_equal(gore_world_send(world, "shoot_all", NULL, 0), GORE_OK);
}
