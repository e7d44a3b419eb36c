// The commands. Each returns the app's exit status.
#pragma once

#include "app/options.h"

#include <gore/gore.h>

int command_play(const Options *options);
int command_run(const Options *options);
int command_render(const Options *options);
int command_replay(const Options *options);
int command_new(const Options *options);
int command_check(const Options *options);
int command_test(const Options *options);
int command_odds(const Options *options);

/// A world that can find the stock scripts and content; or null, after saying why.
GoreWorld *open_world(const Options *options);
/// The same, for a world that prints its warnings to stderr.
GoreWorld *open_world_with_warnings(const Options *options);
/// Loads `path` (optional). A file that declares no scene gets the module `fallback_scene`.
bool load_script(GoreWorld *world, const char *path, const char *fallback_scene);
/// Prints the world's error on stderr unless `result` is GORE_OK.
bool succeeded(const GoreWorld *world, GoreResult result);
/// Prints a script_error event on stderr.
void print_script_error(const GoreEvent *event);
/// Writes a PNG from pixels that have their top row first; or says why it cannot.
bool write_picture(const char *path, Size size, const uint8_t *rgb);
/// Copies a frame into a cell of a sheet of such frames.
void paste_frame(uint8_t *sheet, int columns, int cell, const uint8_t *frame, Size size);
/// Draws the anatomy of what gore_world_inspect would describe; or says why it cannot.
bool write_anatomy_picture(GoreWorld *world, const char *name, const char *path);
