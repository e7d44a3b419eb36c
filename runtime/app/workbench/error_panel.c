#include "app/workbench/error_panel.h"

#include <SDL.h>

enum { MAX_MESSAGE_LINES = 4, MAX_FRAMES = 6, LINE_HEIGHT = 20, MAX_WIDTH = 1000 };
static const uint32_t background = 0x1E1214F4, header_color = 0x9E2B22FF,
                      source_background = 0x0C0808FF;

void error_panel_set(ErrorPanel *panel, const GoreEvent *error) {
    *panel = (ErrorPanel){.line = error->line};
    const char *message = error->message;
    if (error->line > 0) {
        int length = SDL_snprintf(panel->location, sizeof panel->location, "%s:%u", error->file,
                                  error->line);
        if (SDL_strncmp(message, panel->location, (size_t)length) == 0)
            message += length + (int)strspn(message + length, ": ");
        SDL_utf8strlcpy(panel->source, error->source + strspn(error->source, " \t"),
                        sizeof panel->source);
    }
    SDL_utf8strlcpy(panel->message, message, sizeof panel->message);
    SDL_utf8strlcpy(panel->traceback, error->traceback, sizeof panel->traceback);
}

/// How many bytes of `text` go on a line, which breaks at a space if it can.
static size_t fit_line(const char *text, size_t columns) {
    size_t length = strcspn(text, "\n"), space = columns;
    if (length <= columns) return length;
    while (space > 0 && text[space] != ' ') space--;
    while (columns > 1 && ((unsigned char)text[columns] & 0xC0U) == 0x80) columns--;
    return space > columns / 2 ? space : columns;
}

/// Draws into the top of `box`, unless that is null. Returns the number of lines.
static int draw_message(const Ui *ui, Box *box, const char *text, size_t columns) {
    int count = 0;
    for (; *text && count < MAX_MESSAGE_LINES; count++) {
        char line[sizeof((ErrorPanel *)NULL)->message];
        size_t length = fit_line(text, columns);
        SDL_strlcpy(line, text, length + 1);
        if (box) ui_text(ui, box_cut_top(box, LINE_HEIGHT), 0, OVERLAY_MONO, UI_TEXT, line);
        text += length + strspn(text + length, " \n");
    }
    return count;
}

/// The end of a path says more than its start, so that is what gives way.
static void draw_path(const Ui *ui, Box box, OverlayFont font, uint32_t color, const char *text) {
    char line[sizeof((ErrorPanel *)NULL)->location];
    SDL_strlcpy(line, text, SDL_min(strcspn(text, "\n") + 1, sizeof line));
    const char *start = line;
    while (overlay_text_width(ui->overlay, font, start) > box.width && SDL_strchr(start, '/'))
        start = SDL_strchr(start, '/') + 1;
    ui_text(ui, box, 0, font, color, start);
}

static int draw_traceback(const Ui *ui, Box *box, const char *text) {
    int count = 0;
    for (; *text && count < MAX_FRAMES; count++) {
        if (box) {
            Box row = box_cut_top(box, UI_ROW);
            ui_text(ui, box_cut_left(&row, UI_BAR + UI_PADDING), 0, OVERLAY_TINY, UI_FAINT,
                    count == 0 ? "at" : "from");
            draw_path(ui, row, OVERLAY_TINY, UI_DIM, text);
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return count;
}

static void draw_source(const ErrorPanel *panel, const Ui *ui, Box row) {
    char number[16];
    SDL_snprintf(number, sizeof number, "%u", panel->line);
    ui_fill(ui, row, source_background);
    row = box_inset(row, UI_PADDING, 0);
    box_cut_left(&row, ui_text(ui, row, 0, OVERLAY_MONO, UI_RED, number) + UI_PADDING);
    ui_fill(ui, box_cut_left(&row, 2), header_color);
    ui_text(ui, box_inset(row, UI_PADDING, 0), 0, OVERLAY_MONO, UI_AMBER, panel->source);
}

void error_panel_draw(const ErrorPanel *panel, const Ui *ui, Box area) {
    if (!panel->message[0] && !panel->location[0]) return;
    area = box_inset(area, SDL_max(area.width - MAX_WIDTH, 0) / 2, 0);
    float letter = overlay_text_width(ui->overlay, OVERLAY_MONO, "m");
    size_t columns = (size_t)SDL_max((area.width - 2 * UI_PADDING) / letter, 8);
    int height = UI_BAR + 2 * UI_GAP +
                 LINE_HEIGHT * draw_message(ui, NULL, panel->message, columns) +
                 UI_ROW * draw_traceback(ui, NULL, panel->traceback) +
                 (panel->source[0] ? UI_BAR + UI_GAP : 0);
    Box box = box_cut_bottom(&area, (float)height), header = box_cut_top(&box, UI_BAR);
    ui_fill(ui, header, header_color);
    ui_fill(ui, box, background);
    header = box_inset(header, UI_PADDING, 0);
    box_cut_right(&header, UI_PADDING + ui_text(ui, header, 1, OVERLAY_TINY, 0xFFD5CFFF,
                                                "save a fix to clear this"));
    draw_path(ui, header, OVERLAY_BOLD, UI_TEXT, panel->location[0] ? panel->location : "Error");
    box = box_inset(box, UI_PADDING, UI_GAP);
    draw_message(ui, &box, panel->message, columns);
    if (panel->source[0])
        draw_source(panel, ui, box_inset(box_cut_top(&box, UI_BAR + UI_GAP), 0, 3));
    draw_traceback(ui, &box, panel->traceback);
}
