// Decoding the pictures that materials use. A picture that cannot be used is only a warning, so
// these functions fail only when memory runs out or a limit on the whole model is reached.
#pragma once

#include "model/import.h"

/// A picture as the model's files hold it. It lasts as long as the import.
typedef struct SourceImage {
    struct SourceImage *next;
    const char *name;
    Bytes file;        ///< A PNG, JPEG, WebP or the like; or RGBA pixels, if `width` is set.
    int width, height; ///< Only for pixels that need no decoding.
    bool is_unusable;  ///< It is missing or damaged, and a warning has said so.
} SourceImage;

/// Adds an empty one to the import's list; null with the error set on failure.
SourceImage *image_add(Import *import, const char *name);
/// Finds and reads the picture file that a model names.
bool image_read_file(Import *import, SourceImage *image, const char *name);
/// Marks it as unusable, and turns the import's error into a warning if it is only about a file.
bool image_reject(Import *import, SourceImage *image);
/// Fills the pixels and size of `decoded` from `arena`; its pixels are null after a warning.
bool image_decode(Import *import, SourceImage *image, Arena *arena, GoreTexture *decoded);
/// The same for a file's bytes, but a picture that cannot be used is a failure.
bool image_decode_file(Import *import, Bytes file, Arena *arena, GoreTexture *decoded);
/// Keeps a copy of RGBA pixels; null with the error set on failure.
const GoreTexture *image_keep_pixels(Import *import, const uint8_t *pixels, int width, int height);

/// What a primitive with no material looks like; other materials start from it.
extern const GoreMaterial default_material;
