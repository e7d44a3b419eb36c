// The bar under a repeat: its timeline, with the events on it, and its buttons.
#include "app/window/keys.h"
#include "app/workbench/workbench_state.h"

enum { TIMELINE_HEIGHT = 32, TRACK_HEIGHT = 6, CLOCK_WIDTH = 92 };

static uint32_t marker_color(GoreEventType type) {
    switch (type) {
    case GORE_EVENT_DEATH:
    case GORE_EVENT_SCRIPT_ERROR:
        return UI_RED;
    case GORE_EVENT_HIT:
        return UI_TEXT;
    case GORE_EVENT_LAND:
        return UI_DIM;
    case GORE_EVENT_CUSTOM:
    case GORE_EVENT_MARKER:
        return UI_GREEN;
    case GORE_EVENT_GLORY_KILL:
    case GORE_EVENT_BULLETCAM_START:
        return UI_BLUE;
    default:
        return 0xFF9F43FFU;
    }
}

static float x_of_tick(const Repeat *repeat, Box track, double tick) {
    return track.x + track.width * (float)(tick / repeat->length);
}

static bool is_pointed_at(const Ui *ui, Box track, float x) {
    const float reach_pixels = 6;
    return ui_hovers(ui,
                     box_inset((Box){x, track.y, 0, track.height}, -reach_pixels, -reach_pixels));
}

/// Events that come together are named in a row, by their first words. A name that would stray far
/// from its marker, or that repeats the one before, is left out. Those that the mouse points at are
/// named alone, and in full.
static void draw_markers(const Ui *ui, const Repeat *repeat, Box track, Box names) {
    const float max_offset_pixels = 130;
    bool is_pointing = false;
    for (int i = 0; i < repeat->marker_count; i++)
        is_pointing |= is_pointed_at(ui, track, x_of_tick(repeat, track, repeat->markers[i].tick));
    char name[REPEAT_NAME_CAPACITY], previous[REPEAT_NAME_CAPACITY] = "";
    for (int i = 0; i < repeat->marker_count; i++) {
        const Marker *marker = &repeat->markers[i];
        float x = x_of_tick(repeat, track, marker->tick);
        ui_fill(ui, (Box){x - 1, track.y - 3, 2, track.height + 3}, marker_color(marker->type));
        SDL_strlcpy(name, marker->name, sizeof name);
        char *space = is_pointing ? NULL : SDL_strchr(name, ' ');
        if (space) *space = '\0';
        bool is_named = is_pointing
                            ? is_pointed_at(ui, track, x)
                            : SDL_strcmp(name, previous) != 0 && names.x <= x + max_offset_pixels;
        SDL_strlcpy(previous, name, sizeof previous);
        if (!is_named) continue;
        box_cut_left(&names, SDL_max(x - 1 - names.x, 0));
        box_cut_left(
            &names, UI_GAP + ui_text(ui, names, 0, OVERLAY_TINY, marker_color(marker->type), name));
    }
}

static void draw_timeline(const Ui *ui, Repeat *repeat, Box box) {
    Box names = box_inset(box, UI_PADDING + UI_GAP, 0);
    Box track = box_cut_bottom(&names, TRACK_HEIGHT + UI_GAP);
    track = (Box){track.x, track.y + 2, track.width, TRACK_HEIGHT};
    if (ui_drags(ui, box))
        repeat_seek(repeat, (ui->mouse_x - track.x) / track.width * (float)repeat->length);
    float head = x_of_tick(repeat, track, repeat->position);
    ui_fill(ui, track, UI_INSET);
    ui_fill(ui, (Box){track.x, track.y, head - track.x, track.height}, ui_faded(UI_AMBER, 0.45f));
    draw_markers(ui, repeat, track, names);
    ui_fill(ui, (Box){head - 3, track.y - 4, 6, track.height + 8}, UI_AMBER);
}

static void draw_caption(const Ui *ui, const Repeat *repeat, Box row) {
    const RecordedKill *kill = repeat->kill;
    char text[256];
    bool survives = !repeat->victim_died && repeat->furthest_tick >= repeat->length;
    const char *cause = repeat_is_forced_glory_kill(repeat) ? "glory kill"
                        : repeat->weapon[0]                 ? repeat->weapon
                                                            : kill->cause;
    SDL_snprintf(text, sizeof text, "%s %s %s", repeat->enemy[0] ? repeat->enemy : kill->enemy,
                 survives ? "now survives" : "by", cause);
    ui_text(ui, row, 1, OVERLAY_TINY, survives ? UI_AMBER : UI_DIM, text);
}

static void draw_buttons(Workbench *workbench, Box row) {
    const Ui *ui = &workbench->ui;
    Repeat *repeat = &workbench->repeat;
    char text[64];
    if (ui_button(ui, &row, "Space", "Pause", repeat->paused)) repeat_toggle_pause(repeat);
    if (ui_button(ui, &row, "", "←", false)) repeat_seek(repeat, repeat->position - 1);
    if (ui_button(ui, &row, "", "→", false)) repeat_seek(repeat, repeat->position + 1);
    SDL_snprintf(text, sizeof text, "%.2f s  #%d", repeat->position / TICKS_PER_SECOND,
                 repeat->tick);
    bool has_caught_up = repeat->tick >= repeat->position;
    ui_text(ui, box_cut_left(&row, CLOCK_WIDTH), 0.5f, OVERLAY_TINY,
            has_caught_up ? UI_TEXT : UI_AMBER, has_caught_up ? text : "seeking…");
    if (ui_button(ui, &row, "", "–", false)) workbench_shift_speed(workbench, -1);
    SDL_snprintf(text, sizeof text, "×%g", repeat->speed);
    ui_text(ui, box_cut_left(&row, CLOCK_WIDTH / 2.2f), 0.5f, OVERLAY_TINY,
            repeat->speed == 1 ? UI_TEXT : UI_AMBER, text);
    if (ui_button(ui, &row, "", "+", false)) workbench_shift_speed(workbench, 1);
    box_cut_left(&row, UI_GAP);
    if (ui_button(ui, &row, keys_relabel("C").text, "Orbit", workbench->orbit.active))
        workbench_toggle_orbit(workbench);
    bool again = ui_button(ui, &row, keys_relabel("K").text, "Again", false);
    workbench->repeats_on_save ^= ui_button(ui, &row, "", "On save", workbench->repeats_on_save);
    bool leaves = ui_button(ui, &row, "Esc", "Game", false);
    draw_caption(ui, repeat, row);
    if (again) workbench_repeat(workbench, false);
    if (leaves) workbench_leave_repeat(workbench);
}

void playback_bar_draw(Workbench *workbench, Box *area) {
    Box box = box_cut_bottom(area, TIMELINE_HEIGHT + UI_BAR);
    ui_panel(&workbench->ui, box);
    draw_timeline(&workbench->ui, &workbench->repeat, box_cut_top(&box, TIMELINE_HEIGHT));
    draw_buttons(workbench, box_inset(box, UI_GAP, 4));
}
