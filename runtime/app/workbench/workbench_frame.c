// Drawing a frame: the world, the debug draw over it, and the panels round its edges.
#include "app/workbench/workbench_state.h"

static const char *const layer_names[LAYER_COUNT] = {"Hulls",   "Joints",    "Impulses", "Organs",
                                                     "Cameras", "Decisions", "Time",     "Budgets"};

static void draw_toolbar(Workbench *workbench, Box *area) {
    Ui *ui = &workbench->ui;
    Box row = box_cut_top(area, UI_BAR);
    ui_panel(ui, row);
    row = box_inset(row, UI_GAP, 4);
    workbench->picker.open ^= ui_button(ui, &row, "Tab", "Pick", workbench->picker.open);
    workbench->console.open ^= ui_button(ui, &row, "`", "Lua", workbench->console.open);
    box_cut_left(&row, UI_PADDING);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const char key[] = {'F', (char)('1' + layer), '\0'};
        workbench->layers[layer] ^=
            ui_button(ui, &row, key, layer_names[layer], workbench->layers[layer]);
    }
}

/// So that nobody takes a forced choice for the scripts' own.
static void draw_forced(const Workbench *workbench, Box area) {
    const char *const names[LIST_COUNT] = {
        workbench->repeat.enemy, workbench->repeat.weapon, workbench->picker.forced[LIST_DEATH],
        workbench->picker.forced[LIST_GLORY], workbench->picker.forced[LIST_CAM]};
    static const char *const kinds[LIST_COUNT] = {"forced enemy", "forced weapon", "forced death",
                                                  "forced glory kill", "forced cam"};
    area = box_inset(area, UI_GAP, workbench->repeat.kill ? UI_GAP : UI_BAR + 2 * UI_GAP);
    for (int i = LIST_COUNT - 1; i >= 0; i--) {
        if (!names[i][0]) continue;
        Box row = box_cut_bottom(&area, UI_ROW + 3);
        box_cut_bottom(&area, 2);
        ui_button(&workbench->ui, &row, kinds[i], names[i], true);
    }
}

/// Returns what is left for the view.
static Box draw_panels(Workbench *workbench) {
    Ui *ui = &workbench->ui;
    Box area = {0, 0, ui->width, ui->height};
    if (workbench_wants_mouse(workbench)) draw_toolbar(workbench, &area);
    if (workbench->repeat.kill) playback_bar_draw(workbench, &area);
    if (workbench->console.open)
        console_draw(&workbench->console, ui, &area, workbench->repeat.kill ? "repeat" : "game");
    if (workbench->picker.open) picker_draw(workbench, &area);
    stats_panel_draw(workbench, &area);
    draw_forced(workbench, area);
    return area;
}

/// What the panels have left of the mouse is for the view.
static void use_mouse_on_view(Workbench *workbench) {
    Ui *ui = &workbench->ui;
    if (workbench->repeat.kill && ui->wheel != 0) {
        if (!workbench->orbit.active) workbench_toggle_orbit(workbench);
        orbit_zoom(&workbench->orbit, ui->wheel);
    }
    if (!workbench->repeat.kill && ui->pressed && !ui->press_is_on_panel)
        workbench->picker.open = workbench->console.open = false;
    ui->pressed = false;
    ui->wheel = 0;
    if (workbench_wants_mouse(workbench)) return;
    ui->held = false;
    ui->mouse_x = ui->mouse_y = -1;
}

/// From the middle of the window, in its heights.
static vec2s center_of_view_area(const Workbench *workbench) {
    Box area = workbench->area;
    float height = SDL_max(workbench->ui.height, 1);
    return (vec2s){{(area.x + (area.width - workbench->ui.width) / 2) / height,
                    (area.y + (area.height - height) / 2) / height}};
}

static float seconds_since(Uint64 start) {
    return (float)((double)(SDL_GetPerformanceCounter() - start) /
                   (double)SDL_GetPerformanceFrequency());
}

bool workbench_draw(Workbench *workbench, Screen *screen, HudStatus status, float seconds) {
    GoreWorld *world = workbench_shown_world(workbench);
    bool orbits = workbench->repeat.kill && workbench->orbit.active;
    GoreCamera camera = orbits
                            ? orbit_camera(&workbench->orbit, world, center_of_view_area(workbench))
                            : gore_world_camera(world);
    Uint64 start = SDL_GetPerformanceCounter();
    if (!(orbits ? screen_draw_from(screen, world, &camera) : screen_draw(screen, world)))
        return false;
    workbench->timings.draw_calls = gore_renderer_counts(screen->renderer)->draw_calls;
    workbench->timings.triangles = (uint32_t)gore_renderer_counts(screen->renderer)->triangles;
    stats_panel_time_frame(workbench, seconds_since(start), seconds);

    Ui *ui = &workbench->ui;
    int width = 0, height = 0;
    display_size(screen->display, &width, &height);
    ui->width = (float)width;
    ui->height = (float)height;
    int points = 1;
    SDL_GetWindowSize(display_window(screen->display), &points, NULL);
    ui->pixels_per_point = ui->width / (float)points;
    overlay_start_frame(ui->overlay, width, height);
    // The debug draw is under the panels, so it uses the area that they left in the last frame.
    debug_layers_draw(workbench, &camera, workbench->area);
    workbench->area = draw_panels(workbench);
    status.paused = workbench->paused;
    status.time_scale = workbench->time_scale;
    status.in_workbench = workbench_wants_mouse(workbench);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        status.has_overlays |= workbench->layers[layer];
    status.repeating = workbench->repeat.kill != NULL;
    hud_draw(workbench->hud, ui, workbench->inputs->world, status, workbench->area, seconds);
    overlay_end(ui->overlay);
    use_mouse_on_view(workbench);
    return true;
}
