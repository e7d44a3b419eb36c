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

enum { MOST_ROWS = 256, MOST_TIMINGS = 32, MOST_BLOWS = 16 };

typedef struct Picker {
    bool open;
    PickerList list;
    int cursor, scroll;
    bool follows_cursor; ///< A key has moved it, so the list scrolls to it.
    char forced[LIST_COUNT][REPEAT_NAME_CAPACITY]; ///< A death, a glory kill and a cam, or empty.
} Picker;

/// A hit, for its arrow.
typedef struct Blow {
    GoreVec3 point, direction;
    float damage;
    double time;
} Blow;

/// Smoothed milliseconds.
typedef struct Timings {
    GoreRow systems[MOST_TIMINGS]; ///< In each tick.
    int system_count;
    int ticks; ///< Since the systems were last read.
    float drawing, frame;
    uint32_t draw_calls, triangles;
} Timings;

struct Workbench {
    const Options *options;
    Inputs *inputs;
    Hud *hud;
    Tape tape;
    Repeat repeat;
    int repeat_count;
    bool repeats_on_save;
    bool paused, steps; ///< The game's; a repeat has its own.
    float time_scale;

    Ui ui;
    Box room; ///< What the panels leave of the window.
    Easel *easel;
    Orbit orbit;
    Picker picker;
    Console console;
    bool layers[LAYER_COUNT];
    int readout_scroll;
    Timings timings;
    Blow blows[MOST_BLOWS];
    unsigned blow_count;
    GoreRow rows[MOST_ROWS]; ///< Room for whichever table is being drawn.
};

// workbench.c

/// Repeats the last kill, or says why it cannot.
void workbench_repeat(Workbench *bench, bool keeps_place);
void workbench_leave_repeat(Workbench *bench);
/// Gives an input to the game, and to the world of the repeats too.
bool workbench_give_both(Workbench *bench, Entry entry);
/// Makes the game, or the repeat, one notch slower (-1) or faster (1).
void workbench_shift_speed(Workbench *bench, int way);
void workbench_toggle_orbit(Workbench *bench);
void workbench_drop_model(Workbench *bench, const char *path);

// The panels. Each takes its room from `room`.

void picker_draw(Workbench *bench, Box *room);
/// Returns whether the key was for the picker.
bool picker_press(Workbench *bench, SDL_Keysym key);
void transport_draw(Workbench *bench, Box *room);
void readouts_draw(Workbench *bench, Box *room);
/// Brings `bench->timings` up to date, after a frame that took this long.
void readouts_time_frame(Workbench *bench, float drawing_seconds, float frame_seconds);
/// Draws over the bodies, and keeps its text within `room`.
void sketches_draw(Workbench *bench, const GoreCamera *camera, Box room);
