#include "app/workbench/ui.h"

#include <SDL.h>

enum { MAX_TEXT = 512 };
static const char ellipsis[] = "…";

uint32_t ui_faded(uint32_t color, float opacity) {
    return (color & 0xFFFFFF00U) | (uint32_t)((float)(color & 0xFFU) * SDL_clamp(opacity, 0, 1));
}

static bool holds(Box box, float x, float y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

bool ui_hovers(const Ui *ui, Box box) {
    return holds(box, ui->mouse_x, ui->mouse_y);
}

bool ui_clicked(const Ui *ui, Box box) {
    return ui->pressed && holds(box, ui->press_x, ui->press_y);
}

bool ui_drags(const Ui *ui, Box box) {
    return (ui->pressed || ui->held) && holds(box, ui->press_x, ui->press_y);
}

void ui_fill(const Ui *ui, Box box, uint32_t color) {
    overlay_rectangle(ui->overlay, SDL_roundf(box.x), SDL_roundf(box.y), SDL_roundf(box.width),
                      SDL_roundf(box.height), color);
}

void ui_panel(Ui *ui, Box box) {
    ui_fill(ui, box, UI_PANEL);
    ui->press_is_on_panel |= ui_clicked(ui, box);
}

float ui_text(const Ui *ui, Box box, float align, OverlayFont font, uint32_t color,
              const char *text) {
    char shown[MAX_TEXT + sizeof ellipsis];
    size_t length = SDL_min(strcspn(text, "\n"), (size_t)MAX_TEXT);
    SDL_strlcpy(shown, text, length + 1);
    float width = overlay_text_width(ui->overlay, font, shown);
    while (width > box.width && length > 0) {
        length = SDL_min(length - 1, (size_t)((float)length * SDL_max(box.width, 0) / width));
        while (length > 0 && ((unsigned char)shown[length] & 0xC0U) == 0x80) length--;
        SDL_memcpy(shown + length, ellipsis, sizeof ellipsis);
        width = overlay_text_width(ui->overlay, font, shown);
    }
    if (length == 0) return 0;
    overlay_text(ui->overlay, box.x + (box.width - width) * align,
                 box.y + (box.height - overlay_line_height(ui->overlay, font)) / 2, font, color,
                 shown);
    return width;
}

bool ui_button(const Ui *ui, Box *row, const char *key, const char *name, bool on) {
    const float margin = 5;
    float key_width = key[0] ? overlay_text_width(ui->overlay, OVERLAY_TINY, key) + margin : 0;
    Box button = box_cut_left(row, key_width + overlay_text_width(ui->overlay, OVERLAY_TINY, name) +
                                       2 * margin);
    box_cut_left(row, 3);
    ui_fill(ui, button, on ? UI_AMBER : UI_INSET);
    if (ui_hovers(ui, button)) ui_fill(ui, button, UI_HOVER);
    Box inside = box_inset(button, margin, 0);
    ui_text(ui, box_cut_left(&inside, key_width), 0, OVERLAY_TINY, on ? 0x7A5A10FFU : UI_DIM, key);
    ui_text(ui, inside, 0, OVERLAY_TINY, on ? UI_PANEL | 0xFFU : UI_TEXT, name);
    return ui_clicked(ui, button);
}
