// The bar under a repeat: its timeline, with the events on it, and its buttons.
#include "app/workbench/workbench_state.h"

enum { TIMELINE_HEIGHT = 32, TRACK_HEIGHT = 6, CLOCK_WIDTH = 92 };

static uint32_t mark_color(GoreEventType type) {
    switch (type) {
    case GORE_EVENT_DEATH:
    case GORE_EVENT_SCRIPT_ERROR:
        return UI_RED;
    case GORE_EVENT_HIT:
        return UI_TEXT;
    case GORE_EVENT_LAND:
        return UI_DIM;
    case GORE_EVENT_CUSTOM:
        return UI_GREEN;
    case GORE_EVENT_GLORY_KILL:
    case GORE_EVENT_BULLETCAM_START:
        return UI_BLUE;
    default:
        return 0xFF9F43FFU;
    }
}

static float place_of(const Repeat *repeat, Box track, double tick) {
    return track.x + track.width * (float)(tick / repeat->length);
}

/// Events that come together are named in a row. A name that would stray far from its mark, or
/// that follows its like, is left out.
static void draw_marks(const Ui *ui, const Repeat *repeat, Box track, Box names) {
    const float furthest_stray = 130;
    for (int i = 0; i < repeat->mark_count; i++) {
        const Mark *mark = &repeat->marks[i];
        float x = place_of(repeat, track, mark->tick);
        ui_fill(ui, (Box){x - 1, track.y - 3, 2, track.height + 3}, mark_color(mark->type));
        bool follows_its_like = i > 0 && SDL_strcmp(mark->name, mark[-1].name) == 0;
        if (follows_its_like || names.x > x + furthest_stray) continue;
        box_cut_left(&names, SDL_max(x - 1 - names.x, 0));
        box_cut_left(&names, UI_GAP + ui_text(ui, names, 0, OVERLAY_TINY, mark_color(mark->type),
                                              mark->name));
    }
}

static void draw_timeline(const Ui *ui, Repeat *repeat, Box box) {
    Box names = box_inset(box, UI_PADDING + UI_GAP, 0);
    Box track = box_cut_bottom(&names, TRACK_HEIGHT + UI_GAP);
    track = (Box){track.x, track.y + 2, track.width, TRACK_HEIGHT};
    if (ui_drags(ui, box))
        repeat_seek(repeat, (ui->mouse_x - track.x) / track.width * (float)repeat->length);
    float head = place_of(repeat, track, repeat->position);
    ui_fill(ui, track, UI_WELL);
    ui_fill(ui, (Box){track.x, track.y, head - track.x, track.height}, ui_faded(UI_AMBER, 0.45f));
    draw_marks(ui, repeat, track, names);
    ui_fill(ui, (Box){head - 3, track.y - 4, 6, track.height + 8}, UI_AMBER);
}

static void draw_caption(const Ui *ui, const Repeat *repeat, Box row) {
    const Take *take = repeat->take;
    char text[256];
    bool survives = !repeat->victim_died && repeat->furthest_tick >= repeat->length;
    const char *means = repeat_is_forced_glory_kill(repeat) ? "glory kill"
                        : repeat->weapon[0]                 ? repeat->weapon
                                                            : take->means;
    SDL_snprintf(text, sizeof text, "%s %s %s", repeat->enemy[0] ? repeat->enemy : take->enemy,
                 survives ? "now survives" : "by", means);
    ui_text(ui, row, 1, OVERLAY_TINY, survives ? UI_AMBER : UI_DIM, text);
}

static void draw_buttons(Workbench *bench, Box row) {
    const Ui *ui = &bench->ui;
    Repeat *repeat = &bench->repeat;
    char text[64];
    if (ui_chip(ui, &row, "Space", "Pause", repeat->paused)) repeat_toggle_pause(repeat);
    if (ui_chip(ui, &row, "", "←", false)) repeat_seek(repeat, repeat->position - 1);
    if (ui_chip(ui, &row, "", "→", false)) repeat_seek(repeat, repeat->position + 1);
    SDL_snprintf(text, sizeof text, "%.2f s  #%d", repeat->position / TICKS_IN_A_SECOND,
                 repeat->tick);
    bool is_there = repeat->tick >= repeat->position;
    ui_text(ui, box_cut_left(&row, CLOCK_WIDTH), 0.5f, OVERLAY_TINY, is_there ? UI_TEXT : UI_AMBER,
            is_there ? text : "seeking…");
    if (ui_chip(ui, &row, "", "–", false)) workbench_shift_speed(bench, -1);
    SDL_snprintf(text, sizeof text, "×%g", repeat->speed);
    ui_text(ui, box_cut_left(&row, CLOCK_WIDTH / 2.2f), 0.5f, OVERLAY_TINY,
            repeat->speed == 1 ? UI_TEXT : UI_AMBER, text);
    if (ui_chip(ui, &row, "", "+", false)) workbench_shift_speed(bench, 1);
    box_cut_left(&row, UI_GAP);
    if (ui_chip(ui, &row, "C", "Orbit", bench->orbit.active)) workbench_toggle_orbit(bench);
    bool again = ui_chip(ui, &row, "K", "Again", false);
    bench->repeats_on_save ^= ui_chip(ui, &row, "", "On save", bench->repeats_on_save);
    bool leaves = ui_chip(ui, &row, "Esc", "Game", false);
    draw_caption(ui, repeat, row);
    if (again) workbench_repeat(bench, false);
    if (leaves) workbench_leave_repeat(bench);
}

void transport_draw(Workbench *bench, Box *room) {
    Box box = box_cut_bottom(room, TIMELINE_HEIGHT + UI_BAR);
    ui_panel(&bench->ui, box);
    draw_timeline(&bench->ui, &bench->repeat, box_cut_top(&box, TIMELINE_HEIGHT));
    draw_buttons(bench, box_inset(box, UI_GAP, 4));
}
