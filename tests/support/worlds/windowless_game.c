#include "tests/support/worlds/windowless_game.h"

#include "app/commands/commands.h"
#include "tests/support/worlds/reload_world.h"

#include <stdlib.h>
#include <string.h>

WindowlessGame *game_open(const char *source) {
    WindowlessGame *game = calloc(1, sizeof *game);
    reload_world_write("game.lua", source);
    game->path = SDL_strdup(scratch_path("game.lua"));
    game->options = (Options){.files = &game->path, .file_count = 1, .seed = 7, .threads = 1};
    game->inputs.world = open_world(&game->options);
    game->workbench = workbench_create(&game->options, &game->inputs, open_world(&game->options),
                                       &game->hud, NULL);
    game->workbench->console.columns = CONSOLE_LINE_CAPACITY;
    EXPECT(workbench_apply(game->workbench, (Entry){ENTRY_LOAD, .text = game->path}) &&
               workbench_apply(game->workbench, (Entry){.kind = ENTRY_SCENE}),
           "%s", gore_world_error(game->inputs.world));
    return game;
}

void game_close(WindowlessGame *game) {
    workbench_destroy(game->workbench);
    gore_world_destroy(game->inputs.world);
    free(game->inputs.quick_save);
    SDL_free(game->path);
    free(game);
}

void game_play(WindowlessGame *game, double seconds) {
    static const float frames[] = {0.007f, 0.043f, 0.021f};
    for (size_t i = 0; seconds > 0; i = (i + 1) % SDL_arraysize(frames)) {
        workbench_update(game->workbench, frames[i]);
        seconds -= frames[i];
    }
}

void game_press(WindowlessGame *game, SDL_Keycode key) {
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key}}};
    workbench_handle_event(game->workbench, &event);
    workbench_update(game->workbench, 0);
}

void game_fire(WindowlessGame *game, const char *weapon) {
    workbench_apply(game->workbench, (Entry){ENTRY_WIELD, .text = weapon});
    workbench_apply(game->workbench, (Entry){.kind = ENTRY_TRIGGER});
    EXPECT(game->inputs.fired, "the %s was not ready", weapon);
}

void game_save(WindowlessGame *game, const char *source) {
    reload_world_write("game.lua", source);
    for (int looks = 0; !workbench_watch(game->workbench); looks++)
        EXPECT(looks < 100, "it did not reload: %s", game->hud.error.message);
}

const char *game_console_line(const WindowlessGame *game, const char *start) {
    const Console *console = &game->workbench->console;
    for (int i = 0; i < console->line_count; i++) {
        if (strncmp(console->lines[i].text, start, strlen(start)) == 0)
            return console->lines[i].text + strlen(start);
    }
    return NULL;
}
