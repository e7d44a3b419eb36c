// The inside of the workbench, for the files that implement it.
#pragma once

#include "app/workbench/console.h"
#include "app/workbench/debug_renderer.h"
#include "app/workbench/orbit.h"
#include "app/workbench/repeat.h"
#include "app/workbench/workbench.h"

/// In the order of their function keys.
typedef enum Layer {
    LAYER_HULLS,
    LAYER_JOINTS,
    LAYER_IMPULSES,
    LAYER_ORGANS,
    LAYER_CAMERAS,
    LAYER_DECISIONS,
    LAYER_TIME,
    LAYER_BUDGETS,
    LAYER_COUNT
} Layer;

typedef enum PickerList {
    LIST_ENEMY,
    LIST_WEAPON,
    LIST_DEATH,
    LIST_GLORY,
    LIST_CAM,
    LIST_COUNT
} PickerList;

enum { MAX_ROWS = 256, MAX_TIMINGS = 32, MAX_HIT_ARROWS = 16 };

typedef struct Picker {
    bool open;
    PickerList list;
    int cursor, scroll;
    bool follows_cursor; ///< A key has moved it, so the list scrolls to it.
    char forced[LIST_COUNT][REPEAT_NAME_CAPACITY]; ///< A death, a glory kill and a cam, or empty.
} Picker;

/// A hit, for its arrow.
typedef struct HitArrow {
    GoreVec3 point, direction;
    float damage;
    double time;
} HitArrow;

/// Smoothed milliseconds.
typedef struct Timings {
    GoreRow systems[MAX_TIMINGS]; ///< In each tick.
    int system_count;
    int ticks; ///< Since the systems were last read.
    float drawing, frame;
    uint32_t draw_calls, triangles;
} Timings;

struct Workbench {
    const Options *options;
    Inputs *inputs;
    Hud *hud;
    InputHistory history;
    Repeat repeat;
    int repeat_count;
    bool repeats_on_save;
    bool repeat_is_due; ///< After a save, once its world has the saved models too.
    bool paused, steps; ///< The game's; a repeat has its own.
    float time_scale;

    Ui ui;
    Box area; ///< What the panels leave of the window.
    DebugRenderer *debug_renderer;
    Orbit orbit;
    Picker picker;
    Console console;
    bool layers[LAYER_COUNT];
    int stats_scroll;
    Timings timings;
    HitArrow hit_arrows[MAX_HIT_ARROWS];
    unsigned hit_arrow_count;
    GoreRow rows[MAX_ROWS]; ///< Room for whichever table is being drawn.
};

// workbench.c

/// Repeats the last kill, or says why it cannot.
void workbench_repeat(Workbench *workbench, bool keeps_position);
void workbench_leave_repeat(Workbench *workbench);
/// Applies an input to the game, and to the world of the repeats too.
bool workbench_apply_to_both(Workbench *workbench, Entry entry);
/// Makes the game, or the repeat, one notch slower (-1) or faster (1).
void workbench_shift_speed(Workbench *workbench, int direction);
void workbench_toggle_orbit(Workbench *workbench);
void workbench_drop_model(Workbench *workbench, const char *path);

// The panels. Each cuts its box off `area`.

void picker_draw(Workbench *workbench, Box *area);
/// Returns whether the key was for the picker.
bool picker_press(Workbench *workbench, SDL_Keysym key);
void playback_bar_draw(Workbench *workbench, Box *area);
void stats_panel_draw(Workbench *workbench, Box *area);
/// Brings `workbench->timings` up to date, after a frame that took this long.
void stats_panel_time_frame(Workbench *workbench, float drawing_seconds, float frame_seconds);
/// Draws over the bodies, and keeps its text within `area`.
void debug_layers_draw(Workbench *workbench, const GoreCamera *camera, Box area);
