// What a material needs of a program: its features, textures and uniforms.
#pragma once

#include "render/renderer.h"

/// A blended material is drawn in two passes. Where its alpha is at least this, it is drawn as
/// opaque and writes depth, so that dense hair needs no sorting; the rest is blended in afterwards.
#define OPAQUE_ALPHA 0.96f

bool is_inner_tissue(GoreSurface surface);
/// Those that its colour and lighting need.
uint32_t material_features(const GoreMaterial *material);
/// Binds its textures and sets its uniforms, as far as the program has features for them.
bool material_bind(GoreRenderer *renderer, const Program *program, const GoreMaterial *material,
                   const float tint[3]);

extern const GoreTexture white_texture;
