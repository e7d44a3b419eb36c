// Drawing a frame: the world, the sketches over it, and the panels round its edges.
#include "app/workbench/workbench_state.h"

static const char *const layer_names[LAYER_COUNT] = {"Hulls",   "Joints",    "Impulses", "Organs",
                                                     "Cameras", "Decisions", "Time",     "Budgets"};

static void draw_toolbar(Workbench *bench, Box *room) {
    Ui *ui = &bench->ui;
    Box row = box_cut_top(room, UI_BAR);
    ui_panel(ui, row);
    row = box_inset(row, UI_GAP, 4);
    bench->picker.open ^= ui_chip(ui, &row, "Tab", "Pick", bench->picker.open);
    bench->console.open ^= ui_chip(ui, &row, "`", "Lua", bench->console.open);
    box_cut_left(&row, UI_PADDING);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const char key[] = {'F', (char)('1' + layer), '\0'};
        bench->layers[layer] ^= ui_chip(ui, &row, key, layer_names[layer], bench->layers[layer]);
    }
}

/// So that nobody takes a forced choice for the scripts' own.
static void draw_forced(const Workbench *bench, Box room) {
    const char *const names[LIST_COUNT] = {
        bench->repeat.enemy, bench->repeat.weapon, bench->picker.forced[LIST_DEATH],
        bench->picker.forced[LIST_GLORY], bench->picker.forced[LIST_CAM]};
    static const char *const kinds[LIST_COUNT] = {"forced enemy", "forced weapon", "forced death",
                                                  "forced glory kill", "forced cam"};
    room = box_inset(room, UI_GAP, bench->repeat.take ? UI_GAP : UI_BAR + 2 * UI_GAP);
    for (int i = LIST_COUNT - 1; i >= 0; i--) {
        if (!names[i][0]) continue;
        Box row = box_cut_bottom(&room, UI_ROW + 3);
        box_cut_bottom(&room, 2);
        ui_chip(&bench->ui, &row, kinds[i], names[i], true);
    }
}

/// Returns what is left for the view.
static Box draw_panels(Workbench *bench) {
    Ui *ui = &bench->ui;
    Box room = {0, 0, ui->width, ui->height};
    if (workbench_wants_mouse(bench)) draw_toolbar(bench, &room);
    if (bench->repeat.take) transport_draw(bench, &room);
    if (bench->console.open)
        console_draw(&bench->console, ui, &room, bench->repeat.take ? "repeat" : "game");
    if (bench->picker.open) picker_draw(bench, &room);
    readouts_draw(bench, &room);
    draw_forced(bench, room);
    return room;
}

/// What the panels have left of the mouse is for the view.
static void use_mouse_on_view(Workbench *bench) {
    Ui *ui = &bench->ui;
    if (bench->repeat.take && ui->wheel != 0) {
        if (!bench->orbit.active) workbench_toggle_orbit(bench);
        orbit_zoom(&bench->orbit, ui->wheel);
    }
    if (!bench->repeat.take && ui->pressed && !ui->press_is_on_panel)
        bench->picker.open = bench->console.open = false;
    ui->pressed = false;
    ui->wheel = 0;
    if (workbench_wants_mouse(bench)) return;
    ui->held = false;
    ui->mouse_x = ui->mouse_y = -1;
}

/// From the middle of the window, in its heights.
static vec2s middle_of_room(const Workbench *bench) {
    Box room = bench->room;
    float height = SDL_max(bench->ui.height, 1);
    return (vec2s){{(room.x + (room.width - bench->ui.width) / 2) / height,
                    (room.y + (room.height - height) / 2) / height}};
}

static float seconds_since(Uint64 start) {
    return (float)((double)(SDL_GetPerformanceCounter() - start) /
                   (double)SDL_GetPerformanceFrequency());
}

bool workbench_draw(Workbench *bench, Screen *screen, HudStatus status, float seconds) {
    GoreWorld *world = workbench_shown_world(bench);
    bool orbits = bench->repeat.take && bench->orbit.active;
    GoreCamera camera = orbits ? orbit_camera(&bench->orbit, world, middle_of_room(bench))
                               : gore_world_camera(world);
    Uint64 start = SDL_GetPerformanceCounter();
    if (!(orbits ? screen_draw_from(screen, world, &camera) : screen_draw(screen, world)))
        return false;
    bench->timings.draw_calls = gore_renderer_counts(screen->renderer)->draw_calls;
    bench->timings.triangles = (uint32_t)gore_renderer_counts(screen->renderer)->triangles;
    readouts_time_frame(bench, seconds_since(start), seconds);

    Ui *ui = &bench->ui;
    int width = 0, height = 0;
    display_size(screen->display, &width, &height);
    ui->width = (float)width;
    ui->height = (float)height;
    int points = 1;
    SDL_GetWindowSize(display_window(screen->display), &points, NULL);
    ui->pixels_in_a_point = ui->width / (float)points;
    overlay_begin(ui->overlay, width, height);
    // The sketches lie under the panels, and so go by the room that those left a frame ago.
    sketches_draw(bench, &camera, bench->room);
    bench->room = draw_panels(bench);
    status.paused = bench->paused;
    status.time_scale = bench->time_scale;
    status.in_workbench = workbench_wants_mouse(bench);
    for (int layer = 0; layer < LAYER_COUNT; layer++) status.has_overlays |= bench->layers[layer];
    status.repeating = bench->repeat.take != NULL;
    hud_draw(bench->hud, ui, bench->inputs->world, status, bench->room, seconds);
    overlay_end(ui->overlay);
    use_mouse_on_view(bench);
    return true;
}
