// The tables down the right of the window: decisions, cameras, time and budgets.
#include "app/workbench/workbench_state.h"

enum { MIN_WIDTH = 300, MAX_WIDTH = 420, TITLE_HEIGHT = 22, MIN_ROWS = 3 };
static const float share_of_width = 0.36f;
static const float smoothing = 0.1f; ///< The share of each frame's figure in the one shown.
static const float full_bar_milliseconds = 4, least_milliseconds = 0.005f;

static void draw_title(const Ui *ui, const GoreRow *row, Box box) {
    ui_fill(ui, box_inset(box, 0, 1), UI_INSET);
    box = box_inset(box, UI_PADDING, 0);
    box_cut_left(&box, ui_text(ui, box, 0, OVERLAY_BOLD, UI_TEXT, row->name) + UI_PADDING);
    box_cut_left(&box, ui_text(ui, box, 0, OVERLAY_TINY, UI_AMBER, row->value) + UI_PADDING);
    ui_text(ui, box, 1, OVERLAY_TINY, UI_DIM, row->note);
}

static void draw_row(const Ui *ui, const GoreRow *row, Box box) {
    bool chosen = row->style == GORE_ROW_CHOSEN, rejected = row->style == GORE_ROW_REJECTED;
    uint32_t color = chosen ? UI_GREEN : rejected ? UI_DIM : UI_TEXT;
    if (row->share > 0) {
        Box bar = box_inset(box, 0, 1);
        bar.width *= SDL_min(row->share, 1);
        ui_fill(ui, bar, ui_faded(chosen ? UI_GREEN : row->share >= 1 ? UI_RED : UI_BLUE, 0.25f));
    }
    box = box_inset(box, UI_PADDING, 0);
    if (row->value[0]) {
        box_cut_right(&box, UI_PADDING + ui_text(ui, box, 1, OVERLAY_TINY,
                                                 rejected ? UI_RED : color, row->value));
    }
    box_cut_left(&box, ui_text(ui, box, 0, OVERLAY_TINY, color, row->name) + UI_PADDING);
    ui_text(ui, box, 1, OVERLAY_TINY, rejected ? 0xD98A7EFFU : UI_DIM, row->note);
}

static float height_of(const GoreRow *row) {
    return row->style == GORE_ROW_TITLE ? TITLE_HEIGHT : UI_ROW - 1;
}

static GoreRow title(const char *name, const char *note) {
    GoreRow row = {.style = GORE_ROW_TITLE};
    SDL_strlcpy(row.name, name, sizeof row.name);
    SDL_strlcpy(row.note, note, sizeof row.note);
    return row;
}

static GoreRow timing_row(const char *name, float milliseconds, float full_bar) {
    GoreRow row = {.share = milliseconds / full_bar};
    SDL_strlcpy(row.name, name, sizeof row.name);
    SDL_snprintf(row.value, sizeof row.value, "%.2f ms", milliseconds);
    return row;
}

static int compare_shares(const void *left, const void *right) {
    const GoreRow *a = left, *b = right;
    return (a->share < b->share) - (a->share > b->share);
}

static int add_timings(const Timings *timings, GoreRow *rows) {
    int count = 2;
    float total = 0;
    for (int i = 0; i < timings->system_count; i++) {
        const GoreRow *system = &timings->systems[i];
        total += system->share;
        if (system->share >= least_milliseconds)
            rows[count++] = timing_row(system->name, system->share, full_bar_milliseconds);
    }
    SDL_qsort(rows + 2, (size_t)count - 2, sizeof *rows, compare_shares);
    rows[0] = title("Time", "");
    SDL_snprintf(rows[0].value, sizeof rows[0].value, "%.2f ms a tick", total);
    SDL_snprintf(rows[0].note, sizeof rows[0].note, "%.0f frames a second",
                 1000 / SDL_max(timings->frame, least_milliseconds));
    rows[1] = timing_row("drawing", timings->drawing, INFINITY);
    SDL_snprintf(rows[1].note, sizeof rows[1].note, "%u calls, %uk triangles", timings->draw_calls,
                 timings->triangles / 1000);
    return count;
}

static int add_table(Workbench *workbench, int count, const char *table, GoreRow if_empty) {
    int added = gore_workbench_table(workbench_shown_world(workbench), table, NULL,
                                     workbench->rows + count, (MAX_ROWS - 2 * MAX_TIMINGS) / 2 - 1);
    if (added == 0) workbench->rows[count + added++] = if_empty;
    return count + added;
}

static int gather_rows(Workbench *workbench) {
    GoreRow *rows = workbench->rows;
    int count = 0;
    if (workbench->layers[LAYER_TIME]) count += add_timings(&workbench->timings, rows);
    if (workbench->layers[LAYER_BUDGETS]) {
        rows[count++] = title("Budgets", "used / limit");
        count +=
            gore_workbench_budgets(workbench_shown_world(workbench), rows + count, MAX_TIMINGS - 3);
    }
    if (workbench->layers[LAYER_DECISIONS])
        count = add_table(workbench, count, "decisions", title("Decisions", "hit something first"));
    if (workbench->layers[LAYER_CAMERAS])
        count = add_table(workbench, count, "cameras",
                          title("Cameras", "no cam yet: pick one with Tab"));
    return count;
}

void stats_panel_draw(Workbench *workbench, Box *area) {
    Ui *ui = &workbench->ui;
    int count = gather_rows(workbench);
    if (count == 0) return;
    Box box = box_cut_right(area, SDL_clamp(ui->width * share_of_width, MIN_WIDTH, MAX_WIDTH));
    if (ui_hovers(ui, box)) {
        workbench->stats_scroll -= MIN_ROWS * (int)ui->wheel;
        ui->wheel = 0;
    }
    // The last rows that fit say how far it can scroll.
    float height = 2;
    int last_page = count;
    for (; last_page > 0 && height + height_of(&workbench->rows[last_page - 1]) <= box.height;
         last_page--)
        height += height_of(&workbench->rows[last_page - 1]);
    workbench->stats_scroll = SDL_clamp(workbench->stats_scroll, 0, last_page);
    if (last_page == 0) box.height = height;
    ui_panel(ui, box);
    float unit = box.height / (float)count;
    Box thumb = {box.x + box.width - 3, box.y + unit * (float)workbench->stats_scroll, 3,
                 unit * (float)(count - last_page)};
    for (int i = workbench->stats_scroll; i < count && height_of(&workbench->rows[i]) <= box.height;
         i++) {
        const GoreRow *row = &workbench->rows[i];
        (row->style == GORE_ROW_TITLE ? draw_title : draw_row)(ui, row,
                                                               box_cut_top(&box, height_of(row)));
    }
    if (last_page > 0) ui_fill(ui, thumb, UI_DIM);
}

static double now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void stats_panel_time_frame(Workbench *workbench, float drawing_seconds, float frame_seconds) {
    Timings *timings = &workbench->timings;
    GoreWorld *world = workbench_shown_world(workbench);
    GoreRow fresh[MAX_TIMINGS];
    timings->system_count = gore_workbench_timings(
        world, workbench->layers[LAYER_TIME] ? now : NULL, fresh, MAX_TIMINGS);
    for (int i = 0; timings->ticks > 0 && i < timings->system_count; i++) {
        float shown = timings->systems[i].share;
        timings->systems[i] = fresh[i];
        timings->systems[i].share =
            glm_lerp(shown, fresh[i].share / (float)timings->ticks, smoothing);
    }
    timings->ticks = 0;
    timings->drawing = glm_lerp(timings->drawing, drawing_seconds * 1000, smoothing);
    timings->frame = glm_lerp(timings->frame, frame_seconds * 1000, smoothing);
}
