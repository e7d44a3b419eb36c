// Noise that repeats over the unit square or cube, for textures that tile.
#pragma once

#include <stdint.h>

/// A number from 0 to 1 that depends only on its arguments.
float noise_hash(int x, int y, int seed);

/// Value noise from -1 to 1, with `columns` by `rows` features. `u` and `v` are not negative.
float noise_value(float u, float v, int columns, int rows, int seed);
/// Fractal noise: octaves of value noise, each twice as fine as the one before and fainter; about
/// -1 to 1.
float noise_fractal(float u, float v, int columns, int rows, int layers, int seed);

/// The volumes are RGBA8. Alpha is a height, and RGB is its gradient, with 0.5 for flat.
enum { NOISE_VOLUME_SIZE = 64, NOISE_VOLUME_FEATURES = 8 };

/// Gradient noise: rounded lumps, with a mean height of 0.5.
void noise_fill_lumps(uint8_t *texels);
/// Worley noise (F2 - F1): packed cells. The height is 0 on the walls between them and nears 1 in
/// their middles.
void noise_fill_cells(uint8_t *texels);

/// Rounds a value from 0 to 1, clamping it first.
uint8_t noise_to_byte(float value);
