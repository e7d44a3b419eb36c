// The designer's tools in `gore play`; see docs/designers/workbench.md. All that changes the game
// goes through here, so that the last kill can be repeated.
#pragma once

#include "app/replay/inputs.h"
#include "app/window/hud.h"
#include "app/window/screen.h"

typedef struct Workbench Workbench;

/// It keeps what it is given. `spare_world` is for repeats, and is the workbench's to destroy, even
/// on failure. Null if memory ran out.
Workbench *workbench_create(const Options *options, Inputs *inputs, GoreWorld *spare_world,
                            Hud *hud, Overlay *overlay);
/// Before the game's world is destroyed. Null is allowed.
void workbench_destroy(Workbench *workbench);

/// As inputs_apply, which it calls. A failure is printed.
bool workbench_apply(Workbench *workbench, Entry entry);
/// As inputs_record.
void workbench_record(Workbench *workbench, Entry entry);
/// Returns whether the event was for the workbench, and so not for the game.
bool workbench_handle_event(Workbench *workbench, const SDL_Event *event);
/// Looks for saves, and reads the game's events. Returns whether the scripts were reloaded.
bool workbench_watch(Workbench *workbench);
/// Moves the game on, or the repeat in its place.
void workbench_update(Workbench *workbench, float seconds);
/// Draws the whole frame, but does not present it.
bool workbench_draw(Workbench *workbench, Screen *screen, HudStatus status, float seconds);

/// The world that is on screen.
GoreWorld *workbench_shown_world(const Workbench *workbench);
bool workbench_is_repeating(const Workbench *workbench);
bool workbench_is_paused(const Workbench *workbench);
bool workbench_wants_mouse(const Workbench *workbench);
bool workbench_wants_keys(const Workbench *workbench);
