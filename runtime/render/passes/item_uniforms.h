// Hands an item's placement, lights and wounds to the program that draws it.
#pragma once

#include "render/frame_items.h"
#include "render/resources/programs.h"

enum { VECTORS_PER_LIGHT = 2, VECTORS_PER_STUMP = 2, VECTORS_PER_STAIN = 3, VECTORS_PER_COAT = 3 };

/// In the layout of lighting.glsl.
typedef struct ItemUniforms {
    vec4s lights[MAX_ITEM_LIGHTS * VECTORS_PER_LIGHT];
    int light_count;
} ItemUniforms;

/// Picks the lights that reach the item, and of those the ones that matter most from the eye.
void item_uniforms_choose_lights(ItemUniforms *uniforms, const GoreDrawItem *item,
                                 const GoreDrawList *list, const FrameView *view, int most);
void item_uniforms_send_lights(const ItemUniforms *uniforms, const Program *program);
void item_uniforms_send(const ItemUniforms *uniforms, const FrameItem *entry,
                        const Program *program);
