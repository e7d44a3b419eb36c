// The textures that hold the pictures of blood patches, each at the place that its slot names.
#pragma once

#include "render/render_context.h"

#include <gore/blood.h>

enum { ATLAS_COLUMNS = 128 };

typedef struct BloodAtlas {
    GLuint shapes, colors;
    int rows;
    HeapBuffer keys; ///< For each slot, the keys of the two pictures that it holds.
} BloodAtlas;

/// Makes room for slots below `slot_count`, and binds the textures to their units.
bool blood_atlas_fit(RenderContext *context, BloodAtlas *atlas, uint32_t slot_count);
/// Uploads whichever of the patch's pictures have changed.
void blood_atlas_update(BloodAtlas *atlas, const GoreBloodPatch *patch);
void blood_atlas_destroy(RenderContext *context, BloodAtlas *atlas);
