// Writes a looping GIF, one frame at a time.
#pragma once

#include "app/options.h"

typedef struct GifWriter GifWriter;

/// These print the reason when they fail.
GifWriter *gif_writer_open(const char *path, Size size);
/// `rgb` has its top row first. The frame shows for `hundredths` of a second.
bool gif_writer_add(GifWriter *writer, const uint8_t *rgb, int hundredths);
/// Null is allowed, and fails.
bool gif_writer_close(GifWriter *writer);
