// Hands an item's substance to the program that draws it.
#pragma once

#include "render/renderer.h"

/// Whether a material of the item needs FEATURE_SUBSTANCE. `features` are the others that it has.
bool substance_is_drawn(const GoreDrawItem *item, const GoreMaterial *material, uint32_t features);
/// Whether the inside of its skin can be seen.
bool substance_is_open(const GoreDrawItem *item);
bool substance_bind(GoreRenderer *renderer, const Program *program, const FrameItem *entry,
                    const GoreMaterial *material);
