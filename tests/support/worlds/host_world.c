#include "tests/support/worlds/host_world.h"

#include <stdio.h>
#include <string.h>

GoreWorld *host_world_open(const GoreWorldDef *def) {
    GoreWorld *world = NULL;
    EXPECT_OK(NULL, gore_world_create(def, &world));
    return world;
}

GoreResult host_world_load(GoreWorld *world, const char *source) {
    GoreScriptDef def = gore_script_def();
    def.path = scratch_write("game.lua", source, strlen(source));
    return gore_world_load(world, &def);
}

GoreActorId host_world_spawn(GoreWorld *world, const char *enemy, GoreVec3 position) {
    GorePlaceDef place = gore_place_def();
    place.position = position;
    GoreActorId actor;
    EXPECT_OK(world, gore_actor_spawn(world, enemy, &place, &actor));
    return actor;
}

const char *host_world_run(GoreWorld *world, int ticks) {
    static char lines[1 << 16];
    size_t length = 0;
    lines[0] = '\0';
    for (int tick = 0; tick < ticks; tick++) {
        EXPECT_OK(world, gore_world_tick(world));
        for (const GoreEvent *event; (event = gore_world_next_event(world));) {
            length += (size_t)snprintf(lines + length, sizeof lines - length, "%s\n",
                                       gore_event_json(world, event));
            EXPECT(length < sizeof lines, "too many events");
        }
    }
    return lines;
}

void host_world_shoot(GoreWorld *world, GoreActorId actor, const char *part, float damage) {
    const GorePartState *state = NULL;
    EXPECT_OK(world, gore_actor_part(world, actor, part, &state));
    GoreShotDef shot = gore_shot_def();
    shot.from = shot.to = state->position;
    shot.from.z += 3;
    shot.has_damage = true;
    shot.damage = damage;
    shot.bulletcam = false;
    EXPECT_OK(world, gore_world_shoot(world, &shot));
}
