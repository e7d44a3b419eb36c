// The game's own renderer: one textured shader, which knows nothing of gore.
#pragma once

#include <gore/gore.h>

/// What the GPU holds for one of Gore's slots.
typedef struct Slot {
    unsigned names[3]; ///< A vertex array and its two buffers; or a texture.
    uint32_t changes;
} Slot;

typedef struct Slots {
    Slot *items;
    uint32_t count;
} Slots;

typedef struct Painter {
    unsigned program;
    Slots meshes, textures;
} Painter;

Painter painter_create(void);
void painter_draw(Painter *painter, const GoreBatchList *list, GoreCamera camera, int width,
                  int height);
/// What is on the GPU goes with its context.
void painter_free(Painter *painter);
/// A distant point that shows at `x` and `y`, each from 0 to 1 from the top left.
GoreVec3 painter_far_point(GoreCamera camera, float x, float y, float aspect);
