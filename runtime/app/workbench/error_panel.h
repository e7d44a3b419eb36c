// A script's error, as the window shows it until it is fixed.
#pragma once

#include "app/workbench/ui.h"

#include <gore/gore.h>

/// A zeroed one shows nothing.
typedef struct ErrorPanel {
    char location[1100]; ///< The file and the line; empty if no line is to blame.
    uint32_t line;
    char message[1024], source[256], traceback[2048];
} ErrorPanel;

void error_panel_set(ErrorPanel *panel, const GoreEvent *error);
/// At the bottom of `area`.
void error_panel_draw(const ErrorPanel *panel, const Ui *ui, Box area);
