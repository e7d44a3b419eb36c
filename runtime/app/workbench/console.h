// The Lua console: a line to edit, the lines before it, and what came of them.
#pragma once

#include "app/replay/recording.h"
#include "app/workbench/ui.h"

#include <SDL.h>
#include <gore/gore.h>

enum { CONSOLE_LINES = 200, CONSOLE_LINE_CAPACITY = 256, CONSOLE_HISTORY = 64 };

typedef struct ConsoleLine {
    char text[CONSOLE_LINE_CAPACITY];
    uint32_t color;
} ConsoleLine;

typedef struct Console {
    bool open;
    char input[ENTRY_TEXT_CAPACITY];
    bool ignores_text; ///< It comes from the key that opens the console.
    size_t cursor;     ///< In bytes.
    char history[CONSOLE_HISTORY][ENTRY_TEXT_CAPACITY]; ///< Newest first.
    int history_count;
    int recalled;                     ///< How far back the input came from; 0 for a new line.
    ConsoleLine lines[CONSOLE_LINES]; ///< Newest first.
    int line_count, scroll;
    int columns; ///< As last drawn.
} Console;

void console_print(Console *console, uint32_t color, const char *text);
void console_type(Console *console, const char *text);
/// Returns the line to run once one is entered, and otherwise null. Names are completed from
/// `world`.
const char *console_press(Console *console, GoreWorld *world, SDL_Keysym key);
/// Cuts its box off the bottom of `area`.
void console_draw(Console *console, Ui *ui, Box *area, const char *subject);
