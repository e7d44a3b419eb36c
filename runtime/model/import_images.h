// Decoding the pictures that materials use. A picture that cannot be used is only a warning, so
// these functions fail only when memory runs out or a limit on the whole model is reached.
#pragma once

#include "model/import.h"

/// Turns the error of a picture that could not be had into a warning, if it is that harmless.
bool image_error_to_warning(Import *import, const char *name);
/// Decodes a PNG, JPEG, TGA or the like into the model's arena. `*texture` is null after a warning.
bool image_keep(Import *import, const char *name, Bytes file, const GoreTexture **texture);
/// The mean of each channel from 0 to 1, without keeping the picture; `srgb` makes the colours
/// linear first. After a warning, `mean` is as it was.
bool image_mean(Import *import, const char *name, Bytes file, bool srgb, float mean[4]);
/// Keeps a copy of RGBA pixels; null with the error set on failure.
const GoreTexture *image_keep_pixels(Import *import, const uint8_t *pixels, int width, int height);

/// What a primitive with no material looks like; other materials start from it.
extern const GoreMaterial default_material;
/// Stands in for blending, which the draw list does not have.
#define BLEND_ALPHA_CUTOFF 0.3f
