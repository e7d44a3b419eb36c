// A small offscreen scene for the renderer's tests: boxes under a sun, and a camera.
#pragma once

#include "tests/support/testing.h"

#include <gore/gl.h>

enum { PICTURE_SIZE = 128, SCENE_MAX_BOXES = 8, BOX_VERTICES = 24, BOX_INDICES = 36 };

/// A white matt box, rigid and in place. Change any of it before it is first drawn.
typedef struct SceneBox {
    GoreVertex vertices[BOX_VERTICES];
    uint32_t indices[BOX_INDICES];
    GoreMesh mesh;
    GoreMaterial material;
    GoreMeshRange range;
    GoreMat4 placement;
    GoreDrawItem item;
} SceneBox;

typedef struct Picture {
    uint8_t pixels[PICTURE_SIZE][PICTURE_SIZE][4]; ///< Bottom row first.
} Picture;

typedef struct RenderScene {
    struct Display *display;
    GoreRenderer *renderers[GORE_QUALITY_HIGH + 1];
    uint64_t last_key;

    GoreQuality quality;
    GoreEnvironment environment;
    GoreViewDef view;
    GoreDrawList list;
    SceneBox boxes[SCENE_MAX_BOXES];
    const GoreDrawItem *items[SCENE_MAX_BOXES];
    Picture picture;
} RenderScene;

/// A cmocka group's set-up and teardown, which own the GL context.
int render_scene_open(void **state);
int render_scene_close(void **state);

/// Empties the scene: low quality, a white sun overhead, a dim blue sky and no fog.
RenderScene *render_scene_reset(void **state);
SceneBox *render_scene_add_box(RenderScene *scene, Vec3 center, Vec3 size);
void render_scene_look(RenderScene *scene, Vec3 from, Vec3 at);
GoreRenderer *render_scene_renderer(RenderScene *scene);
/// Fills `picture`, and fails the test on any error, GL's included.
void render_scene_draw(RenderScene *scene);

/// The sRGB colour, from 0 to 1, of the pixel that a point falls in.
Vec3 render_scene_color_at(const RenderScene *scene, Vec3 point);
/// Whether the point's pixel shows the sky, which alone is pure blue.
bool render_scene_sky_at(const RenderScene *scene, Vec3 point);
/// How many pixels differ by more than `tolerance` in some channel.
int picture_differences(const Picture *a, const Picture *b, int tolerance);
