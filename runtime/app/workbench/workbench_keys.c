// What the mouse and the keys do in the workbench.
#include "app/saved_games.h"
#include "app/window/keys.h"
#include "app/workbench/workbench_state.h"
#include "platform/disk.h"

#include <string.h>

static const float slow_motion_scale = 0.15f;
enum { LONG_STEP_TICKS = 10 };

static void run_line(Workbench *workbench, const char *line) {
    Entry entry = {ENTRY_CONSOLE, .text = line};
    if (workbench->repeat.kill ? repeat_apply(&workbench->repeat, entry)
                               : workbench_apply(workbench, entry))
        return;
    console_print(&workbench->console, UI_RED, gore_world_error(workbench_shown_world(workbench)));
}

static bool press_in_console(Workbench *workbench, SDL_Keysym key) {
    const char *line = console_press(&workbench->console, workbench_shown_world(workbench), key);
    if (line) run_line(workbench, line);
    workbench->console.open = key.sym != SDLK_ESCAPE;
    return true;
}

static bool is_walking_key(SDL_Scancode code) {
    return code == SDL_SCANCODE_W || code == SDL_SCANCODE_A || code == SDL_SCANCODE_S ||
           code == SDL_SCANCODE_D;
}

/// The game gets only the keys that also lead back to it.
static bool press_in_repeat(Workbench *workbench, SDL_Keysym key, bool is_repeated) {
    Repeat *repeat = &workbench->repeat;
    int step = key.mod & KMOD_SHIFT ? LONG_STEP_TICKS : 1;
    if (key.sym == SDLK_LEFT || key.sym == SDLK_COMMA) repeat_seek(repeat, repeat->position - step);
    if (key.sym == SDLK_RIGHT || key.sym == SDLK_PERIOD)
        repeat_seek(repeat, repeat->position + step);
    if (is_repeated) return true;
    if (key.sym == SDLK_HOME) repeat_seek(repeat, 0);
    if (key.sym == SDLK_END) repeat_seek(repeat, repeat->length);
    if (key.sym == SDLK_SPACE || key.sym == SDLK_p) repeat_toggle_pause(repeat);
    if (key.sym == SDLK_c) workbench_toggle_orbit(workbench);
    bool is_for_game = key.sym == SDLK_r || is_walking_key(key.scancode);
    if (is_for_game || key.sym == SDLK_ESCAPE) workbench_leave_repeat(workbench);
    return !is_for_game;
}

static bool press_in_game(Workbench *workbench, SDL_Keysym key, bool is_repeated) {
    if (key.sym == SDLK_PERIOD) workbench->paused = workbench->steps = true;
    if (is_repeated) return true;
    if (key.sym == SDLK_p) workbench->paused = !workbench->paused;
    if (key.sym == SDLK_t) {
        workbench->time_scale = workbench->time_scale == 1 ? slow_motion_scale : 1;
        workbench_apply(workbench, (Entry){ENTRY_TIME_SCALE, .numbers = {workbench->time_scale}});
    }
    return false;
}

static void quick_save(Workbench *workbench) {
    const Inputs *inputs = workbench->inputs;
    const char *path = workbench->options->save;
    if (!workbench_apply(workbench, (Entry){.kind = ENTRY_QUICK_SAVE})) {
        hud_print(workbench->hud, UI_RED, "cannot save: %s", gore_world_error(inputs->world));
    } else if (path && !write_save(path, inputs->quick_save, inputs->quick_save_size)) {
        hud_print(workbench->hud, UI_AMBER, "saved, but not to %s", path);
    } else {
        hud_print(workbench->hud, UI_GREEN, "saved %.1f KiB",
                  (double)inputs->quick_save_size / 1024);
    }
}

static void quick_load(Workbench *workbench) {
    const Inputs *inputs = workbench->inputs;
    if (!inputs->quick_save) {
        hud_print(workbench->hud, UI_AMBER, "save with F9 first");
        return;
    }
    workbench_leave_repeat(workbench);
    if (!workbench_apply(workbench, (Entry){.kind = ENTRY_QUICK_LOAD})) {
        hud_print(workbench->hud, UI_RED, "cannot load: %s", gore_world_error(inputs->world));
    } else if (inputs->losses[0]) {
        hud_print(workbench->hud, UI_AMBER, "loaded, but %.*s", (int)strcspn(inputs->losses, "\n"),
                  inputs->losses);
    } else {
        hud_print(workbench->hud, UI_GREEN, "loaded");
    }
}

/// The keys that mean the same in the game and in a repeat. Returns whether it was one.
static bool press_anywhere(Workbench *workbench, SDL_Keysym key) {
    if (key.sym == SDLK_TAB && !(key.mod & KMOD_ALT)) {
        workbench->picker.open = !workbench->picker.open;
    } else if (key.sym == SDLK_F9) {
        quick_save(workbench);
    } else if (key.sym == SDLK_F10) {
        quick_load(workbench);
    } else if (key.sym == SDLK_k) {
        workbench_repeat(workbench, false);
    } else if (key.sym == SDLK_MINUS || key.sym == SDLK_KP_MINUS) {
        workbench_shift_speed(workbench, -1);
    } else if (key.sym == SDLK_EQUALS || key.sym == SDLK_PLUS || key.sym == SDLK_KP_PLUS) {
        workbench_shift_speed(workbench, 1);
    } else {
        return false;
    }
    return true;
}

static bool press_key(Workbench *workbench, SDL_Keysym key, bool is_repeated) {
    unsigned layer = (unsigned)(key.sym - SDLK_F1);
    if (layer < LAYER_COUNT || key.scancode == SDL_SCANCODE_GRAVE) {
        bool *shown = layer < LAYER_COUNT ? &workbench->layers[layer] : &workbench->console.open;
        *shown ^= !is_repeated;
        return true;
    }
    if (workbench->console.open) return press_in_console(workbench, keys_by_letter(key));
    key = keys_by_place(key);
    if (workbench->picker.open && picker_press(workbench, key)) return true;
    if (!is_repeated && press_anywhere(workbench, key)) return true;
    return workbench->repeat.kill ? press_in_repeat(workbench, key, is_repeated)
                                  : press_in_game(workbench, key, is_repeated);
}

static void move_mouse(Workbench *workbench, const SDL_MouseMotionEvent *motion) {
    Ui *ui = &workbench->ui;
    ui->mouse_x = (float)motion->x * ui->pixels_per_point;
    ui->mouse_y = (float)motion->y * ui->pixels_per_point;
    // Until the panels have been drawn once more, the press may be theirs.
    if (!workbench->repeat.kill || !ui->held || ui->pressed || ui->press_is_on_panel) return;
    if (!workbench->orbit.active) workbench_toggle_orbit(workbench);
    orbit_turn(&workbench->orbit, (float)motion->xrel, (float)motion->yrel);
}

static void press_button(Ui *ui, const SDL_MouseButtonEvent *button) {
    ui->held = button->state == SDL_PRESSED;
    if (!ui->held) return;
    ui->pressed = true;
    ui->press_is_on_panel = false;
    ui->mouse_x = ui->press_x = (float)button->x * ui->pixels_per_point;
    ui->mouse_y = ui->press_y = (float)button->y * ui->pixels_per_point;
}

static bool handle_mouse_event(Workbench *workbench, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION) {
        move_mouse(workbench, &event->motion);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        press_button(&workbench->ui, &event->button);
        // The game needs the release, or the scope would stay up.
        return event->type == SDL_MOUSEBUTTONDOWN || workbench->repeat.kill;
    } else if (event->type == SDL_MOUSEWHEEL) {
        workbench->ui.wheel += (float)event->wheel.y;
    } else {
        return false;
    }
    return true;
}

bool workbench_handle_event(Workbench *workbench, const SDL_Event *event) {
    // The key that opens the console also types something.
    if (event->type == SDL_KEYDOWN)
        workbench->console.ignores_text = event->key.keysym.scancode == SDL_SCANCODE_GRAVE;
    if (event->type == SDL_KEYDOWN)
        return press_key(workbench, event->key.keysym, event->key.repeat);
    if (event->type == SDL_TEXTINPUT) {
        if (workbench->console.open && !workbench->console.ignores_text)
            console_type(&workbench->console, event->text.text);
        return true;
    }
    if (event->type == SDL_DROPFILE) {
        path_use_slashes(event->drop.file);
        workbench_drop_model(workbench, event->drop.file);
        SDL_free(event->drop.file);
        return true;
    }
    return workbench_wants_mouse(workbench) && handle_mouse_event(workbench, event);
}
