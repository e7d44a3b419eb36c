// The lists from which an enemy, a weapon, a death, a glory kill or a cam is forced.
#include "app/window/keys.h"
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

static int read_list(Workbench *workbench) {
    return gore_workbench_table(workbench_shown_world(workbench),
                                lists[workbench->picker.list].table, NULL, workbench->rows,
                                MAX_ROWS);
}

static void force(Workbench *workbench, PickerList list, const char *name) {
    char text[2 * REPEAT_NAME_CAPACITY];
    SDL_strlcpy(workbench->picker.forced[list], name, REPEAT_NAME_CAPACITY);
    SDL_snprintf(text, sizeof text, "%s%s%s", lists[list].table, name[0] ? " " : "", name);
    workbench_apply_to_both(workbench, (Entry){ENTRY_FORCE, .text = text});
}

/// Picking what is forced already lets it go.
static void pick(Workbench *workbench, GoreRow row) {
    PickerList list = workbench->picker.list;
    Repeat *repeat = &workbench->repeat;
    if (list >= LIST_DEATH) {
        force(workbench, list,
              SDL_strcmp(workbench->picker.forced[list], row.name) == 0 ? "" : row.name);
        // A glory kill would hide it.
        if (repeat->kill && list != LIST_GLORY && workbench->picker.forced[LIST_GLORY][0])
            force(workbench, LIST_GLORY, "");
    } else if (repeat->kill && !repeat->kill->plays_scene) {
        char *name = list == LIST_ENEMY ? repeat->enemy : repeat->weapon;
        SDL_strlcpy(name, SDL_strcmp(name, row.name) == 0 ? "" : row.name, REPEAT_NAME_CAPACITY);
    } else {
        workbench_leave_repeat(workbench);
        workbench_apply(workbench,
                        (Entry){list == LIST_ENEMY ? ENTRY_SPAWN : ENTRY_WIELD, .text = row.name});
    }
    if (repeat->kill) workbench_repeat(workbench, false);
}

static void clear_forced(Workbench *workbench) {
    for (int list = LIST_DEATH; list < LIST_COUNT; list++) force(workbench, (PickerList)list, "");
    workbench->repeat.enemy[0] = workbench->repeat.weapon[0] = '\0';
    if (workbench->repeat.kill) workbench_repeat(workbench, false);
}

static void show_list(Picker *picker, unsigned list) {
    picker->list = (PickerList)list;
    picker->cursor = picker->scroll = 0;
}

bool picker_press(Workbench *workbench, SDL_Keysym key) {
    Picker *picker = &workbench->picker;
    unsigned list = (unsigned)key.scancode - SDL_SCANCODE_1;
    if (list < LIST_COUNT) {
        show_list(picker, list);
    } else if (key.sym == SDLK_UP || key.sym == SDLK_DOWN) {
        int count = SDL_max(read_list(workbench), 1);
        picker->cursor = (picker->cursor + (key.sym == SDLK_UP ? count - 1 : 1)) % count;
        picker->follows_cursor = true;
    } else if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) {
        if (picker->cursor < read_list(workbench)) pick(workbench, workbench->rows[picker->cursor]);
    } else if (key.sym == SDLK_BACKSPACE) {
        clear_forced(workbench);
    } else if (key.sym == SDLK_ESCAPE) {
        picker->open = false;
    } else {
        return false;
    }
    return true;
}

static void draw_tabs(Workbench *workbench, Box row) {
    const Ui *ui = &workbench->ui;
    float spare = row.width;
    for (int list = 0; list < LIST_COUNT; list++)
        spare -= overlay_text_width(ui->overlay, OVERLAY_TINY, lists[list].title);
    for (unsigned list = 0; list < LIST_COUNT; list++) {
        Box tab =
            box_cut_left(&row, overlay_text_width(ui->overlay, OVERLAY_TINY, lists[list].title) +
                                   spare / LIST_COUNT);
        bool shown = list == workbench->picker.list;
        if (ui_hovers(ui, tab)) ui_fill(ui, tab, UI_HOVER);
        if (ui_clicked(ui, tab)) show_list(&workbench->picker, list);
        ui_fill(ui, box_cut_bottom(&tab, 2), shown ? UI_AMBER : UI_INSET);
        ui_text(ui, tab, 0.5f, OVERLAY_TINY, shown ? UI_AMBER : UI_DIM, lists[list].title);
    }
}

static void draw_item(const Workbench *workbench, const GoreRow *row, Box box, bool at_cursor) {
    const Ui *ui = &workbench->ui;
    bool chosen =
        row->style == GORE_ROW_CHOSEN || (workbench->picker.list == LIST_ENEMY &&
                                          SDL_strcmp(row->name, workbench->repeat.enemy) == 0);
    if (at_cursor) ui_fill(ui, box, UI_INSET);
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

void picker_draw(Workbench *workbench, Box *area) {
    Ui *ui = &workbench->ui;
    Picker *picker = &workbench->picker;
    Box box = box_cut_left(area, PANEL_WIDTH);
    box_cut_top(&box, 1);
    box_cut_bottom(&box, 1);
    ui_panel(ui, box);
    draw_tabs(workbench, box_cut_top(&box, UI_BAR));
    Box footer = box_inset(box_cut_bottom(&box, 2 * UI_ROW + UI_PADDING), UI_PADDING, 4);
    bool substitutes = workbench->repeat.kill && !workbench->repeat.kill->plays_scene;
    ui_text(ui, box_cut_top(&footer, UI_ROW), 0, OVERLAY_TINY, UI_DIM,
            substitutes ? lists[picker->list].in_repeat
                        : keys_relabel(lists[picker->list].in_game).text);
    ui_text(ui, footer, 0, OVERLAY_TINY, UI_FAINT, "1-5  ↑ ↓  Enter    Backspace frees all");

    int count = read_list(workbench), clicked = -1;
    int shown = SDL_min(count, SDL_max((int)(box.height / ITEM_HEIGHT), 0));
    scroll_items(picker, ui, box, count, shown);
    for (int i = picker->scroll; i < picker->scroll + shown; i++) {
        Box item = box_cut_top(&box, ITEM_HEIGHT);
        draw_item(workbench, &workbench->rows[i], item, i == picker->cursor);
        if (ui_clicked(ui, item)) clicked = picker->cursor = i;
    }
    if (clicked >= 0) pick(workbench, workbench->rows[clicked]);
}
