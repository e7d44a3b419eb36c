// The lists from which an enemy, a weapon, a death, a glory kill or a cam is forced.
#include "app/workbench/workbench_state.h"

enum { PANEL_WIDTH = 250, ITEM_HEIGHT = 21 };

static const struct {
    const char *table, *title, *in_game, *in_repeat;
} lists[LIST_COUNT] = {
    {"enemy", "Enemy", "Spawns it ahead. Or drop a model file.", "It stands in for the victim."},
    {"weapon", "Weapon", "Takes it up.", "It fires the same shot."},
    {"death", "Death", "Every killing hit plays it.", "The victim dies so."},
    {"glory", "Glory", "F plays it on any enemy nearby.", "It replaces the shot."},
    {"cam", "Cam", "Every killing bullet gets it.", "The shot gets it."},
};

static int read_list(Workbench *bench) {
    return gore_workbench_table(workbench_shown_world(bench), lists[bench->picker.list].table, NULL,
                                bench->rows, MOST_ROWS);
}

static void force(Workbench *bench, PickerList list, const char *name) {
    char text[2 * REPEAT_NAME_CAPACITY];
    SDL_strlcpy(bench->picker.forced[list], name, REPEAT_NAME_CAPACITY);
    SDL_snprintf(text, sizeof text, "%s%s%s", lists[list].table, name[0] ? " " : "", name);
    workbench_give_both(bench, (Entry){ENTRY_FORCE, .text = text});
}

/// Picking what is forced already lets it go.
static void pick(Workbench *bench, GoreRow row) {
    PickerList list = bench->picker.list;
    Repeat *repeat = &bench->repeat;
    if (list >= LIST_DEATH) {
        force(bench, list, SDL_strcmp(bench->picker.forced[list], row.name) == 0 ? "" : row.name);
        // A glory kill would hide it.
        if (repeat->take && list != LIST_GLORY && bench->picker.forced[LIST_GLORY][0])
            force(bench, LIST_GLORY, "");
    } else if (repeat->take && !repeat->take->plays_scene) {
        char *name = list == LIST_ENEMY ? repeat->enemy : repeat->weapon;
        SDL_strlcpy(name, SDL_strcmp(name, row.name) == 0 ? "" : row.name, REPEAT_NAME_CAPACITY);
    } else {
        workbench_leave_repeat(bench);
        workbench_give(bench,
                       (Entry){list == LIST_ENEMY ? ENTRY_SPAWN : ENTRY_WIELD, .text = row.name});
    }
    if (repeat->take) workbench_repeat(bench, false);
}

static void free_all(Workbench *bench) {
    for (int list = LIST_DEATH; list < LIST_COUNT; list++) force(bench, (PickerList)list, "");
    bench->repeat.enemy[0] = bench->repeat.weapon[0] = '\0';
    if (bench->repeat.take) workbench_repeat(bench, false);
}

static void show_list(Picker *picker, unsigned list) {
    picker->list = (PickerList)list;
    picker->cursor = picker->scroll = 0;
}

bool picker_press(Workbench *bench, SDL_Keysym key) {
    Picker *picker = &bench->picker;
    unsigned list = (unsigned)key.scancode - SDL_SCANCODE_1;
    if (list < LIST_COUNT) {
        show_list(picker, list);
    } else if (key.sym == SDLK_UP || key.sym == SDLK_DOWN) {
        int count = SDL_max(read_list(bench), 1);
        picker->cursor = (picker->cursor + (key.sym == SDLK_UP ? count - 1 : 1)) % count;
        picker->follows_cursor = true;
    } else if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) {
        if (picker->cursor < read_list(bench)) pick(bench, bench->rows[picker->cursor]);
    } else if (key.sym == SDLK_BACKSPACE) {
        free_all(bench);
    } else if (key.sym == SDLK_ESCAPE) {
        picker->open = false;
    } else {
        return false;
    }
    return true;
}

static void draw_tabs(Workbench *bench, Box row) {
    const Ui *ui = &bench->ui;
    float spare = row.width;
    for (int list = 0; list < LIST_COUNT; list++)
        spare -= overlay_text_width(ui->overlay, OVERLAY_TINY, lists[list].title);
    for (unsigned list = 0; list < LIST_COUNT; list++) {
        Box tab =
            box_cut_left(&row, overlay_text_width(ui->overlay, OVERLAY_TINY, lists[list].title) +
                                   spare / LIST_COUNT);
        bool shown = list == bench->picker.list;
        if (ui_hovers(ui, tab)) ui_fill(ui, tab, UI_HOVER);
        if (ui_clicked(ui, tab)) show_list(&bench->picker, list);
        ui_fill(ui, box_cut_bottom(&tab, 2), shown ? UI_AMBER : UI_WELL);
        ui_text(ui, tab, 0.5f, OVERLAY_TINY, shown ? UI_AMBER : UI_DIM, lists[list].title);
    }
}

static void draw_item(const Workbench *bench, const GoreRow *row, Box box, bool at_cursor) {
    const Ui *ui = &bench->ui;
    bool chosen =
        row->style == GORE_ROW_CHOSEN ||
        (bench->picker.list == LIST_ENEMY && SDL_strcmp(row->name, bench->repeat.enemy) == 0);
    if (at_cursor) ui_fill(ui, box, UI_WELL);
    if (ui_hovers(ui, box)) ui_fill(ui, box, UI_HOVER);
    if (chosen) ui_fill(ui, (Box){box.x, box.y, 3, box.height}, UI_AMBER);
    box = box_inset(box, UI_PADDING + 2, 0);
    box_cut_left(&box, ui_text(ui, box, 0, OVERLAY_SMALL, chosen ? UI_AMBER : UI_TEXT, row->name) +
                           UI_GAP);
    ui_text(ui, box, 1, OVERLAY_TINY, UI_FAINT, row->note);
}

static void scroll_items(Picker *picker, Ui *ui, Box box, int count, int shown) {
    if (ui_hovers(ui, box)) {
        picker->scroll -= 2 * (int)ui->wheel;
        ui->wheel = 0;
    }
    if (picker->follows_cursor)
        picker->scroll = SDL_clamp(picker->scroll, picker->cursor - shown + 1, picker->cursor);
    picker->follows_cursor = false;
    picker->scroll = SDL_clamp(picker->scroll, 0, count - shown);
    if (shown == count) return;
    float unit = box.height / (float)count;
    ui_fill(
        ui,
        (Box){box.x + box.width - 3, box.y + unit * (float)picker->scroll, 3, unit * (float)shown},
        UI_FAINT);
}

void picker_draw(Workbench *bench, Box *room) {
    Ui *ui = &bench->ui;
    Picker *picker = &bench->picker;
    Box box = box_cut_left(room, PANEL_WIDTH);
    box_cut_top(&box, 1);
    box_cut_bottom(&box, 1);
    ui_panel(ui, box);
    draw_tabs(bench, box_cut_top(&box, UI_BAR));
    Box footer = box_inset(box_cut_bottom(&box, 2 * UI_ROW + UI_PADDING), UI_PADDING, 4);
    bool stands_in = bench->repeat.take && !bench->repeat.take->plays_scene;
    ui_text(ui, box_cut_top(&footer, UI_ROW), 0, OVERLAY_TINY, UI_DIM,
            stands_in ? lists[picker->list].in_repeat : lists[picker->list].in_game);
    ui_text(ui, footer, 0, OVERLAY_TINY, UI_FAINT, "1-5  ↑ ↓  Enter    Backspace frees all");

    int count = read_list(bench), clicked = -1;
    int shown = SDL_min(count, SDL_max((int)(box.height / ITEM_HEIGHT), 0));
    scroll_items(picker, ui, box, count, shown);
    for (int i = picker->scroll; i < picker->scroll + shown; i++) {
        Box item = box_cut_top(&box, ITEM_HEIGHT);
        draw_item(bench, &bench->rows[i], item, i == picker->cursor);
        if (ui_clicked(ui, item)) clicked = picker->cursor = i;
    }
    if (clicked >= 0) pick(bench, bench->rows[clicked]);
}
