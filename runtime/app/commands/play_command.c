// `gore play`: the window's loop, and what the mouse and keys do.
#include "app/audio/audio_output.h"
#include "app/commands/commands.h"
#include "app/window/controller.h"
#include "app/window/keys.h"
#include "app/window/shader_warmup.h"
#include "app/window/weapon_slots.h"
#include "app/workbench/workbench.h"
#include "platform/disk.h"

#include <gore/internal/loaded_files.h>

#include <stdlib.h>
#include <string.h>

/// Software rendering pays for every pixel, so it starts in a smaller window.
static const Size window_size = {1280, 720}, low_quality_window_size = {800, 450};
static const float turn_per_pixel = 0.002f; ///< In fields of view.
static const float longest_frame = 0.1f; ///< Seconds; a longer frame moves the attacker no further.

typedef struct Game {
    const Options *options;
    GoreWorld *world;
    Inputs inputs;
    Screen screen;
    Overlay *overlay;
    AudioOutput *audio;
    Hud hud;
    HudStatus status;
    Workbench *workbench;
    Controller controller;
    WeaponPress weapon_press;
    ControllerInput recorded_input; ///< The movement keys as they were last recorded.
    bool running, workbench_has_mouse;
    bool scene_is_stale; ///< The scripts have yet to load, so the first reload starts the scene.
    bool trigger_held, trigger_pulled;
} Game;

static bool apply(Game *game, Entry entry) {
    return workbench_apply(game->workbench, entry);
}

static void choose_weapon(Game *game, uint32_t slot) {
    const GoreWeapon *weapon = weapon_in_slot(game->world, slot);
    if (!weapon) return;
    game->status.weapon = slot;
    apply(game, (Entry){ENTRY_WIELD, .text = weapon->name});
}

/// A script may have changed the weapon in hand, and a reload may have changed its number.
static void follow_wielded_weapon(Game *game) {
    const char *wielded = gore_world_wielded(game->world);
    const GoreWeapon *weapon = NULL;
    for (uint32_t i = 0; wielded && (weapon = weapon_in_slot(game->world, i)); i++) {
        if (strcmp(weapon->name, wielded) == 0) game->status.weapon = i;
    }
}

static void restart_scene(Game *game) {
    game->controller = controller_start();
    game->scene_is_stale = false;
    game->recorded_input = (ControllerInput){.ahead = NAN, .right = NAN};
    if (!apply(game, (Entry){.kind = ENTRY_SCENE}))
        hud_print(&game->hud, UI_RED, "%s", gore_world_error(game->world));
    if (!gore_world_wielded(game->world)) choose_weapon(game, game->status.weapon);
}

/// A script that does not load yet is shown in the window, where saving a fix starts the game.
static void load_game(void *context) {
    Game *game = context;
    const Options *options = game->options;
    Entry load = {ENTRY_LOAD, .text = options->file_count > 0 ? options->files[0] : NULL};
    game->controller = controller_start();
    game->scene_is_stale = inputs_apply(&game->inputs, load) != GORE_OK;
    if (game->scene_is_stale) {
        gore_workbench_reload(game->world); // It fails again, as an event that quotes the line.
    } else {
        restart_scene(game);
    }
}

static void capture_mouse(Game *game, bool held) {
    game->status.mouse_free = !held;
    game->trigger_held = false;
    SDL_SetRelativeMouseMode(held ? SDL_TRUE : SDL_FALSE);
}

static void turn_weapon_wheel(Game *game, int notches) {
    int count = 0;
    while (gore_world_weapon(game->world, (uint32_t)count)) count++;
    if (count > 0)
        choose_weapon(game,
                      (uint32_t)((((int)game->status.weapon - notches) % count + count) % count));
}

static void press_key(Game *game, SDL_Keysym key, uint32_t milliseconds) {
    uint32_t number = (uint32_t)key.scancode - SDL_SCANCODE_1;
    if (number < WEAPON_KEYS)
        choose_weapon(game, slot_for_key(game->world, &game->weapon_press, number, milliseconds));
    if (key.sym == SDLK_f) apply(game, (Entry){ENTRY_SEND, .text = "input_melee"});
    if (key.sym == SDLK_v) apply(game, (Entry){ENTRY_SEND, .text = "input_view"});
    if (key.sym == SDLK_SPACE && !gore_world_player_has_control(game->world))
        apply(game, (Entry){ENTRY_SEND, .text = "input_skip"});
    if (key.sym == SDLK_g) {
        game->status.gore_level =
            (GoreLevel)((game->status.gore_level + 1) % (GORE_LEVEL_NONE + 1));
        apply(game, (Entry){ENTRY_GORE_LEVEL, .numbers = {game->status.gore_level}});
    }
    if (key.sym == SDLK_r) restart_scene(game);
    if (key.sym == SDLK_h) game->hud.keys_hidden = !game->hud.keys_hidden;
    if (key.sym != SDLK_ESCAPE) return;
    game->running = !game->status.mouse_free;
    capture_mouse(game, false);
}

static void handle_input(Game *game, const SDL_Event *event) {
    bool button = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    bool left_button = button && event->button.button == SDL_BUTTON_LEFT;
    if (event->type == SDL_QUIT) {
        game->running = false;
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        press_key(game, keys_by_place(event->key.keysym), event->key.timestamp);
    } else if (event->type == SDL_MOUSEWHEEL) {
        turn_weapon_wheel(game, event->wheel.y);
    } else if (event->type == SDL_MOUSEMOTION && !game->status.mouse_free) {
        // Through a scope, the picture moves as far for each pixel as it does without one.
        float turn = gore_world_player_has_control(game->world)
                         ? gore_world_camera(game->world).field_of_view * turn_per_pixel
                         : 0;
        controller_turn(&game->controller, (float)event->motion.xrel * turn,
                        (float)event->motion.yrel * turn);
    } else if (button && event->button.button == SDL_BUTTON_RIGHT) {
        apply(game, (Entry){ENTRY_SEND, .text = event->type == SDL_MOUSEBUTTONDOWN
                                                    ? "input_aim"
                                                    : "input_aim_released"});
    } else if (left_button && game->status.mouse_free) {
        capture_mouse(game, true);
    } else if (left_button) {
        // A click may come and go within one slow frame, and must still fire.
        game->trigger_held = event->type == SDL_MOUSEBUTTONDOWN;
        game->trigger_pulled |= game->trigger_held;
    }
}

static ControllerInput controller_input(void) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    return (ControllerInput){.ahead = (float)(down[SDL_SCANCODE_W] - down[SDL_SCANCODE_S]),
                             .right = (float)(down[SDL_SCANCODE_D] - down[SDL_SCANCODE_A]),
                             .sprint = down[SDL_SCANCODE_LSHIFT],
                             .jump = down[SDL_SCANCODE_SPACE]};
}

static void fire(Game *game) {
    if (!game->trigger_held && !game->trigger_pulled) return;
    apply(game, (Entry){.kind = ENTRY_TRIGGER});
    game->trigger_pulled &= !game->inputs.fired;
}

/// Only records them: the controller has applied them already.
static void record_movement(Game *game, ControllerInput input) {
    if (input.ahead != game->recorded_input.ahead)
        workbench_record(game->workbench,
                         (Entry){ENTRY_INPUT, .numbers = {input.ahead}, .text = "ahead"});
    if (input.right != game->recorded_input.right)
        workbench_record(game->workbench,
                         (Entry){ENTRY_INPUT, .numbers = {input.right}, .text = "right"});
    game->recorded_input = input;
    workbench_record(game->workbench, attacker_entry(&game->controller.sent));
}

/// The attacker keeps full speed in slow motion and in a pause, to walk round a kill.
static void move_attacker(Game *game, float seconds) {
    bool in_control = gore_world_player_has_control(game->world);
    ControllerInput input = in_control && !workbench_wants_keys(game->workbench)
                                ? controller_input()
                                : (ControllerInput){0};
    controller_move(&game->controller, game->world, input, fminf(seconds, longest_frame));
    record_movement(game, input);
    game->trigger_pulled &= in_control;
    if (in_control) fire(game);
}

/// The workbench has the mouse for as long as it wants it, and then the game takes it back.
static void share_mouse(Game *game) {
    bool wanted = workbench_wants_mouse(game->workbench);
    if (wanted != game->workbench_has_mouse) capture_mouse(game, !wanted);
    game->workbench_has_mouse = wanted;
}

static void watch_shaders(Game *game) {
    bool reloaded = false;
    const char *error = screen_watch_shaders(&game->screen, &reloaded);
    if (error) {
        fprintf(stderr, "%s\n", error);
        error_panel_set(&game->hud.shader_error, &(GoreEvent){.message = error, .traceback = ""});
    } else if (reloaded) {
        game->hud.shader_error = (ErrorPanel){0};
        hud_print(&game->hud, UI_GREEN, "shaders reloaded");
    }
}

static bool play_frame(Game *game, float seconds) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (!workbench_handle_event(game->workbench, &event)) handle_input(game, &event);
        share_mouse(game);
    }
    watch_shaders(game);
    if (workbench_watch(game->workbench) && game->scene_is_stale) restart_scene(game);
    if (!workbench_is_repeating(game->workbench)) move_attacker(game, seconds);
    workbench_update(game->workbench, seconds);
    follow_wielded_weapon(game);
    audio_output_update(game->audio, workbench_shown_world(game->workbench),
                        workbench_is_paused(game->workbench));
    if (!workbench_draw(game->workbench, &game->screen, game->status, seconds)) return false;
    display_present(game->screen.display);
    share_mouse(game);
    return true;
}

static void show_notice(Game *game, const char *text) {
    int width = 0, height = 0;
    display_size(game->screen.display, &width, &height);
    hud_draw_notice(game->overlay, text, width, height);
    display_present(game->screen.display);
}

static void fit_window_to_quality(const Screen *screen) {
    if (gore_renderer_quality(screen->renderer) != GORE_QUALITY_LOW) return;
    SDL_Window *window = display_window(screen->display);
    SDL_SetWindowSize(window, low_quality_window_size.width, low_quality_window_size.height);
    SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    display_present(screen->display); // The framebuffer takes the new size at a swap.
}

static bool open_game(Game *game) {
    const Options *options = game->options;
    const char *path = options->file_count > 0 ? options->files[0] : NULL;
    FILE *script = path ? disk_open(path, DISK_READ) : NULL;
    if (path && !script) {
        perror(path);
        return false;
    }
    if (script) fclose(script);
    if (!display_is_available()) {
        fprintf(stderr, "gore play: there is no display; gore run and gore render need none\n");
        return false;
    }
    game->world = game->inputs.world = open_world_with_warnings(options);
    if (options->record && !inputs_start_recording(&game->inputs, options->record, options))
        return false;
    if (!game->world ||
        !screen_open(&game->screen, options->size.width ? options->size : window_size,
                     options->quality, true)) {
        return false;
    }
    if (!options->size.width) fit_window_to_quality(&game->screen);
    game->overlay = overlay_create();
    if (!game->overlay) return false;
    show_notice(game, "getting ready");
    GoreWorld *spare = open_world(options);
    game->workbench = workbench_create(options, &game->inputs, spare, &game->hud, game->overlay);
    if (!game->workbench) return false;
    shaders_warm_up(&game->screen, spare, path, PLAY_FALLBACK_SCENE, load_game, game);
    game->audio = audio_output_open();
    if (options->restore && !apply(game, (Entry){ENTRY_RESTORE, .text = options->restore}))
        return false;
    capture_mouse(game, true);
    return true;
}

int command_play(const Options *options) {
    Game game = {.options = options, .running = true};
    bool healthy = open_game(&game);
    uint64_t before = SDL_GetPerformanceCounter();
    while (healthy && game.running) {
        uint64_t now = SDL_GetPerformanceCounter();
        healthy = play_frame(
            &game, (float)((double)(now - before) / (double)SDL_GetPerformanceFrequency()));
        before = now;
    }
    healthy &= inputs_stop_recording(&game.inputs);
    workbench_destroy(game.workbench);
    if (game.overlay) overlay_destroy(game.overlay);
    audio_output_close(game.audio);
    screen_close(&game.screen);
    free(game.inputs.quick_save);
    gore_world_destroy(game.world);
    return healthy ? EXIT_SUCCESS : EXIT_FAILURE;
}
