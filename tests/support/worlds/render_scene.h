// A small offscreen scene for the renderer's tests: boxes under a sun, and a camera.
#pragma once

#include "tests/support/testing.h"

#include <gore/gl.h>

enum { STAGE_SIZE = 128, STAGE_CAPACITY = 8, BOX_VERTICES = 24, BOX_INDICES = 36 };

/// A white matt box, rigid and in place. Change any of it before it is first drawn.
typedef struct StageBox {
    GoreVertex vertices[BOX_VERTICES];
    uint32_t indices[BOX_INDICES];
    GoreMesh mesh;
    GoreMaterial material;
    GoreMeshRange range;
    GoreMat4 placement;
    GoreDrawItem item;
} StageBox;

typedef struct Picture {
    uint8_t pixels[STAGE_SIZE][STAGE_SIZE][4]; ///< Bottom row first.
} Picture;

typedef struct Stage {
    struct Display *display;
    GoreRenderer *renderers[GORE_QUALITY_HIGH + 1];
    uint64_t last_key;

    GoreQuality quality;
    GoreEnvironment environment;
    GoreViewDef view;
    GoreDrawList list;
    StageBox boxes[STAGE_CAPACITY];
    const GoreDrawItem *items[STAGE_CAPACITY];
    Picture picture;
} Stage;

/// A cmocka group's set-up and teardown, which own the GL context.
int stage_open(void **state);
int stage_close(void **state);

/// Empties the stage: low quality, a white sun overhead, a dim blue sky and no fog.
Stage *stage_reset(void **state);
StageBox *stage_add_box(Stage *stage, Vec3 center, Vec3 size);
void stage_look(Stage *stage, Vec3 from, Vec3 at);
GoreRenderer *stage_renderer(Stage *stage);
/// Fills `picture`, and fails the test on any error, GL's included.
void stage_draw(Stage *stage);

/// The sRGB colour, from 0 to 1, of the pixel that a point falls in.
Vec3 stage_color_at(const Stage *stage, Vec3 point);
/// Whether the point's pixel shows the sky, which alone is pure blue.
bool stage_sky_at(const Stage *stage, Vec3 point);
/// How many pixels differ by more than `tolerance` in some channel.
int picture_differences(const Picture *a, const Picture *b, int tolerance);
