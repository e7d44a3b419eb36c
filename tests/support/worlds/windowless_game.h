// `gore play` without its window, for tests and benchmarks of the workbench.
#pragma once

#include "app/workbench/workbench_state.h"

typedef struct WindowlessGame {
    Options options;
    char *path;
    Inputs inputs;
    Hud hud;
    Workbench *workbench;
} WindowlessGame;

/// Saves `source` as game.lua, and starts its scene.
WindowlessGame *game_open(const char *source);
void game_close(WindowlessGame *game);
/// Plays frames of uneven length, as a window would.
void game_play(WindowlessGame *game, double seconds);
void game_press(WindowlessGame *game, SDL_Keycode key);
/// Takes up the weapon, and pulls its trigger once.
void game_fire(WindowlessGame *game, const char *weapon);
/// Saves game.lua, and waits for the reload.
void game_save(WindowlessGame *game, const char *source);
/// The rest of the newest line in the console that starts so; or null.
const char *game_console_line(const WindowlessGame *game, const char *start);
