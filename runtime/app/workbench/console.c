#include "app/workbench/console.h"

#include <gore/internal/workbench.h>

enum { DEFAULT_COLUMNS = 90, MAX_COMPLETIONS = 96, PAGE_LINES = 6 };
static const float share_of_height = 0.42f;

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80;
}

void console_print(Console *console, uint32_t color, const char *text) {
    size_t columns = (size_t)(console->columns > 0 ? console->columns : DEFAULT_COLUMNS);
    do {
        SDL_memmove(console->lines + 1, console->lines,
                    sizeof console->lines - sizeof(ConsoleLine));
        console->line_count = SDL_min(console->line_count + 1, CONSOLE_LINES);
        console->lines[0].color = color;
        size_t length = SDL_min(SDL_min(strcspn(text, "\n"), columns), CONSOLE_LINE_CAPACITY - 1U);
        while (length > 1 && continues_character(text[length])) length--;
        SDL_strlcpy(console->lines[0].text, text, length + 1);
        text += length + (text[length] == '\n');
    } while (*text);
}

void console_type(Console *console, const char *text) {
    size_t added = SDL_strlen(text), length = SDL_strlen(console->input);
    if (length + added >= sizeof console->input) return;
    char *at = console->input + console->cursor;
    SDL_memmove(at + added, at, length - console->cursor + 1);
    SDL_memcpy(at, text, added);
    console->cursor += added;
}

/// The cursor's place one character to the left (-1) or right (1).
static size_t beside_cursor(const Console *console, int direction) {
    size_t at = console->cursor;
    if (direction < 0 ? at == 0 : !console->input[at]) return at;
    do at += (size_t)direction;
    while (at > 0 && continues_character(console->input[at]));
    return at;
}

static void erase(Console *console, size_t from, size_t to) {
    SDL_memmove(console->input + from, console->input + to, SDL_strlen(console->input + to) + 1);
    console->cursor = from;
}

static void recall(Console *console, int direction) {
    console->recalled = SDL_clamp(console->recalled + direction, 0, console->history_count);
    console->cursor = SDL_strlcpy(console->input,
                                  console->recalled ? console->history[console->recalled - 1] : "",
                                  sizeof console->input);
}

static const char *enter(Console *console) {
    if (!console->input[0]) return NULL;
    if (SDL_strcmp(console->input, console->history[0]) != 0) {
        SDL_memmove(console->history + 1, console->history,
                    sizeof console->history - sizeof console->history[0]);
        SDL_strlcpy(console->history[0], console->input, sizeof console->history[0]);
        console->history_count = SDL_min(console->history_count + 1, CONSOLE_HISTORY);
    }
    char echo[ENTRY_TEXT_CAPACITY + 2];
    SDL_snprintf(echo, sizeof echo, "> %s", console->input);
    console_print(console, UI_DIM, echo);
    console->scroll = 0;
    recall(console, -CONSOLE_HISTORY);
    return console->history[0];
}

/// Types as much as all the possible names share, and lists them if that is nothing.
static void complete(Console *console, GoreWorld *world) {
    char line[ENTRY_TEXT_CAPACITY], list[ENTRY_TEXT_CAPACITY] = "";
    GoreRow names[MAX_COMPLETIONS];
    SDL_strlcpy(line, console->input, console->cursor + 1);
    int count = gore_workbench_table(world, "completions", line, names, MAX_COMPLETIONS);
    if (count == 0) return;
    size_t start = console->cursor, shared = 0;
    while (start > 0 && (SDL_isalnum(line[start - 1]) || line[start - 1] == '_')) start--;
    // They are in order, so the first and the last differ the soonest.
    while (names[0].name[shared] && names[0].name[shared] == names[count - 1].name[shared])
        shared++;
    for (int i = 0; i < count; i++) {
        SDL_strlcat(list, names[i].name, sizeof list);
        SDL_strlcat(list, "  ", sizeof list);
    }
    size_t typed = console->cursor - start;
    if (shared <= typed && count > 1) console_print(console, UI_BLUE, list);
    names[0].name[shared] = '\0';
    if (shared > typed) console_type(console, names[0].name + typed);
}

static void paste(Console *console) {
    char *text = SDL_GetClipboardText();
    console_type(console, text);
    SDL_free(text);
}

const char *console_press(Console *console, GoreWorld *world, SDL_Keysym key) {
    bool control = key.mod & (KMOD_CTRL | KMOD_GUI);
    if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) return enter(console);
    if (key.sym == SDLK_TAB) complete(console, world);
    if (key.sym == SDLK_UP) recall(console, 1);
    if (key.sym == SDLK_DOWN) recall(console, -1);
    if (key.sym == SDLK_LEFT) console->cursor = beside_cursor(console, -1);
    if (key.sym == SDLK_RIGHT) console->cursor = beside_cursor(console, 1);
    if (key.sym == SDLK_HOME) console->cursor = 0;
    if (key.sym == SDLK_END) console->cursor = SDL_strlen(console->input);
    if (key.sym == SDLK_BACKSPACE) erase(console, beside_cursor(console, -1), console->cursor);
    if (key.sym == SDLK_DELETE) erase(console, console->cursor, beside_cursor(console, 1));
    if (key.sym == SDLK_u && control) erase(console, 0, console->cursor);
    if (key.sym == SDLK_v && control) paste(console);
    if (key.sym == SDLK_PAGEUP) console->scroll += PAGE_LINES;
    if (key.sym == SDLK_PAGEDOWN) console->scroll -= PAGE_LINES;
    return NULL;
}

static void draw_input(const Console *console, const Ui *ui, Box row, const char *subject) {
    ui_fill(ui, row, UI_INSET);
    row = box_inset(row, UI_PADDING, 0);
    box_cut_left(&row, ui_text(ui, row, 0, OVERLAY_MONO, UI_AMBER, subject) + UI_PADDING);
    // A long line slides left, to keep the cursor in sight.
    char before[ENTRY_TEXT_CAPACITY];
    size_t start = 0;
    SDL_strlcpy(before, console->input, console->cursor + 1);
    while (before[start] &&
           (overlay_text_width(ui->overlay, OVERLAY_MONO, before + start) > row.width - UI_BAR ||
            continues_character(before[start])))
        start++;
    char shown[ENTRY_TEXT_CAPACITY];
    SDL_strlcpy(shown, console->input + start, sizeof shown);
    for (char *at = shown; (at = SDL_strchr(at, '\n'));) *at = ' ';
    ui_text(ui, row, 0, OVERLAY_MONO, UI_TEXT, shown);
    shown[console->cursor - start] = '\0';
    float x = row.x + overlay_text_width(ui->overlay, OVERLAY_MONO, shown);
    ui_fill(ui, (Box){x, row.y + 4, 2, row.height - 8}, UI_AMBER);
    if (!console->input[0]) {
        ui_text(ui, box_inset(row, UI_PADDING, 0), 0, OVERLAY_TINY, UI_FAINT,
                "Lua, such as target:gib()     Tab completes     ↑ ↓ history     Esc closes");
    }
}

void console_draw(Console *console, Ui *ui, Box *area, const char *subject) {
    float line = overlay_line_height(ui->overlay, OVERLAY_MONO) - 1;
    int shown = SDL_min(console->line_count, (int)(ui->height * share_of_height / line) - 1);
    Box box = box_cut_bottom(area, line * (float)shown + UI_BAR + (shown > 0 ? UI_GAP : 0));
    ui_panel(ui, box);
    if (ui_hovers(ui, box)) {
        console->scroll += (int)ui->wheel;
        ui->wheel = 0;
    }
    console->scroll = SDL_clamp(console->scroll, 0, console->line_count - SDL_max(shown, 0));
    draw_input(console, ui, box_cut_bottom(&box, UI_BAR), subject);
    box = box_inset(box, UI_PADDING, 2);
    console->columns = (int)(box.width / overlay_text_width(ui->overlay, OVERLAY_MONO, "m"));
    for (int i = 0; i < shown; i++) {
        const ConsoleLine *entry = &console->lines[console->scroll + i];
        ui_text(ui, box_cut_bottom(&box, line), 0, OVERLAY_MONO, entry->color, entry->text);
    }
}
