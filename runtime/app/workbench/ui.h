// The workbench's look, and its few widgets. They are immediate-mode: one call draws and tests.
#pragma once

#include "app/window/overlay.h"

#include <stdbool.h>

#define UI_TEXT 0xECEAE4FFU
#define UI_DIM 0x9A9EA8FFU
#define UI_FAINT 0x6A6F7AFFU
#define UI_AMBER 0xFFC857FFU
#define UI_RED 0xFF6B5AFFU
#define UI_GREEN 0x7FDC96FFU
#define UI_BLUE 0x6CC4FFFFU
#define UI_PANEL 0x14161CE8U
#define UI_INSET 0x2A2E38FFU
#define UI_HOVER 0xFFFFFF1CU

enum { UI_GAP = 6, UI_PADDING = 8, UI_ROW = 17, UI_BAR = 28 };

typedef struct Box {
    float x, y, width, height;
} Box;

typedef struct Ui {
    Overlay *overlay;
    float width, height;
    float pixels_per_point; ///< The mouse moves in points, which a dense screen makes larger.
    float mouse_x, mouse_y; ///< Off the window while the game holds the mouse.
    float press_x, press_y; ///< Where the button last went down.
    bool pressed, held;     ///< It went down in this frame; it is down.
    bool press_is_on_panel;
    float wheel; ///< Notches in this frame that nothing has used.
} Ui;

/// `color`, with its opacity multiplied.
uint32_t ui_faded(uint32_t color, float opacity);
bool ui_hovers(const Ui *ui, Box box);
bool ui_clicked(const Ui *ui, Box box);
/// Whether the button went down in the box, and either has just or is still down.
bool ui_drags(const Ui *ui, Box box);

void ui_fill(const Ui *ui, Box box, uint32_t color);
/// A background that keeps clicks from the view behind it.
void ui_panel(Ui *ui, Box box);
/// One line, centred from top to bottom and cut short with an ellipsis. `align` is 0 for the left,
/// 0.5 for the middle and 1 for the right. Returns its width.
float ui_text(const Ui *ui, Box box, float align, OverlayFont font, uint32_t color,
              const char *text);
/// A button at the left of `*row`, which shrinks by its width. `key` may be empty. Returns
/// whether it was clicked.
bool ui_button(const Ui *ui, Box *row, const char *key, const char *name, bool on);

static inline Box box_inset(Box box, float across, float down) {
    return (Box){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

/// These cut a strip off a box, and return it.
static inline Box box_cut_top(Box *box, float height) {
    *box = (Box){box->x, box->y + height, box->width, box->height - height};
    return (Box){box->x, box->y - height, box->width, height};
}

static inline Box box_cut_bottom(Box *box, float height) {
    box->height -= height;
    return (Box){box->x, box->y + box->height, box->width, height};
}

static inline Box box_cut_left(Box *box, float width) {
    *box = (Box){box->x + width, box->y, box->width - width, box->height};
    return (Box){box->x - width, box->y, width, box->height};
}

static inline Box box_cut_right(Box *box, float width) {
    box->width -= width;
    return (Box){box->x + box->width, box->y, width, box->height};
}
