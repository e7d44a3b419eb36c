// What the mouse and the keys do in the workbench.
#include "app/workbench/workbench_state.h"

static const float slow_motion_scale = 0.15f;
enum { LONG_STEP_TICKS = 10 };

static void run_line(Workbench *bench, const char *line) {
    Entry entry = {ENTRY_CONSOLE, .text = line};
    if (bench->repeat.take ? repeat_give(&bench->repeat, entry) : workbench_give(bench, entry))
        return;
    console_print(&bench->console, UI_RED, gore_world_error(workbench_shown_world(bench)));
}

static bool press_in_console(Workbench *bench, SDL_Keysym key) {
    const char *line = console_press(&bench->console, workbench_shown_world(bench), key);
    if (line) run_line(bench, line);
    bench->console.open = key.sym != SDLK_ESCAPE;
    return true;
}

static bool is_walking_key(SDL_Scancode code) {
    return code == SDL_SCANCODE_W || code == SDL_SCANCODE_A || code == SDL_SCANCODE_S ||
           code == SDL_SCANCODE_D;
}

/// The game gets only the keys that also lead back to it.
static bool press_in_repeat(Workbench *bench, SDL_Keysym key, bool is_repeated) {
    Repeat *repeat = &bench->repeat;
    int step = key.mod & KMOD_SHIFT ? LONG_STEP_TICKS : 1;
    if (key.sym == SDLK_LEFT || key.sym == SDLK_COMMA) repeat_seek(repeat, repeat->position - step);
    if (key.sym == SDLK_RIGHT || key.sym == SDLK_PERIOD)
        repeat_seek(repeat, repeat->position + step);
    if (is_repeated) return true;
    if (key.sym == SDLK_HOME) repeat_seek(repeat, 0);
    if (key.sym == SDLK_END) repeat_seek(repeat, repeat->length);
    if (key.sym == SDLK_SPACE || key.sym == SDLK_p) repeat_toggle_pause(repeat);
    if (key.sym == SDLK_c) workbench_toggle_orbit(bench);
    bool is_for_game = key.sym == SDLK_r || is_walking_key(key.scancode);
    if (is_for_game || key.sym == SDLK_ESCAPE) workbench_leave_repeat(bench);
    return !is_for_game;
}

static bool press_in_game(Workbench *bench, SDL_Keysym key, bool is_repeated) {
    if (key.sym == SDLK_PERIOD) bench->paused = bench->steps = true;
    if (is_repeated) return true;
    if (key.sym == SDLK_p) bench->paused = !bench->paused;
    if (key.sym == SDLK_t) {
        bench->time_scale = bench->time_scale == 1 ? slow_motion_scale : 1;
        workbench_give(bench, (Entry){ENTRY_TIME_SCALE, .numbers = {bench->time_scale}});
    }
    return false;
}

/// The keys that mean the same in the game and in a repeat. Returns whether it was one.
static bool press_anywhere(Workbench *bench, SDL_Keysym key) {
    if (key.sym == SDLK_TAB && !(key.mod & KMOD_ALT)) {
        bench->picker.open = !bench->picker.open;
    } else if (key.sym == SDLK_k) {
        workbench_repeat(bench, false);
    } else if (key.sym == SDLK_MINUS || key.sym == SDLK_KP_MINUS) {
        workbench_shift_speed(bench, -1);
    } else if (key.sym == SDLK_EQUALS || key.sym == SDLK_PLUS || key.sym == SDLK_KP_PLUS) {
        workbench_shift_speed(bench, 1);
    } else {
        return false;
    }
    return true;
}

static bool press_key(Workbench *bench, SDL_Keysym key, bool is_repeated) {
    unsigned layer = (unsigned)(key.sym - SDLK_F1);
    if (layer < LAYER_COUNT || key.scancode == SDL_SCANCODE_GRAVE) {
        bool *shown = layer < LAYER_COUNT ? &bench->layers[layer] : &bench->console.open;
        *shown ^= !is_repeated;
        return true;
    }
    if (bench->console.open) return press_in_console(bench, key);
    if (bench->picker.open && picker_press(bench, key)) return true;
    if (!is_repeated && press_anywhere(bench, key)) return true;
    return bench->repeat.take ? press_in_repeat(bench, key, is_repeated)
                              : press_in_game(bench, key, is_repeated);
}

static void move_mouse(Workbench *bench, const SDL_MouseMotionEvent *motion) {
    Ui *ui = &bench->ui;
    ui->mouse_x = (float)motion->x * ui->pixels_in_a_point;
    ui->mouse_y = (float)motion->y * ui->pixels_in_a_point;
    // Until the panels have been drawn once more, the press may be theirs.
    if (!bench->repeat.take || !ui->held || ui->pressed || ui->press_is_on_panel) return;
    if (!bench->orbit.active) workbench_toggle_orbit(bench);
    orbit_turn(&bench->orbit, (float)motion->xrel, (float)motion->yrel);
}

static void press_button(Ui *ui, const SDL_MouseButtonEvent *button) {
    ui->held = button->state == SDL_PRESSED;
    if (!ui->held) return;
    ui->pressed = true;
    ui->press_is_on_panel = false;
    ui->mouse_x = ui->press_x = (float)button->x * ui->pixels_in_a_point;
    ui->mouse_y = ui->press_y = (float)button->y * ui->pixels_in_a_point;
}

static bool take_mouse_event(Workbench *bench, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION) {
        move_mouse(bench, &event->motion);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        press_button(&bench->ui, &event->button);
        // The game must hear that the scope is let go of.
        return event->type == SDL_MOUSEBUTTONDOWN || bench->repeat.take;
    } else if (event->type == SDL_MOUSEWHEEL) {
        bench->ui.wheel += (float)event->wheel.y;
    } else {
        return false;
    }
    return true;
}

bool workbench_take_event(Workbench *bench, const SDL_Event *event) {
    // The key that opens the console also types something.
    if (event->type == SDL_KEYDOWN)
        bench->console.ignores_text = event->key.keysym.scancode == SDL_SCANCODE_GRAVE;
    if (event->type == SDL_KEYDOWN) return press_key(bench, event->key.keysym, event->key.repeat);
    if (event->type == SDL_TEXTINPUT) {
        if (bench->console.open && !bench->console.ignores_text)
            console_type(&bench->console, event->text.text);
        return true;
    }
    if (event->type == SDL_DROPFILE) {
        workbench_drop_model(bench, event->drop.file);
        SDL_free(event->drop.file);
        return true;
    }
    return workbench_wants_mouse(bench) && take_mouse_event(bench, event);
}
