// The numbers here are artwork: feature counts are for one repeat, and lengths are in metres.
#include "render/resources/level_patterns.h"

#include "render/resources/tiling_noise.h"

#include <cglm/util.h>

#define CONCRETE_REPEAT 3.0f
#define TILES_REPEAT 3.0f
#define BRICK_REPEAT 2.4f
#define METAL_REPEAT 2.0f
#define WOOD_REPEAT 2.0f

/// A place within a wall of rectangular panels, such as bricks or planks.
typedef struct Panel {
    int column, row;
    float x, y;           ///< From the panel's middle.
    float to_end, to_top; ///< To its nearest upright edge, and to its nearest level one.
    float to_edge;
} Panel;

/// Each row is `shift` of a panel along from the row before.
static Panel find_panel(float u, float v, float repeat, int columns, int rows, float shift) {
    float y = v * (float)rows;
    int row = (int)y;
    float x = u * (float)columns + shift * (float)row;
    int column = (int)x;
    float width = repeat / (float)columns, height = repeat / (float)rows;
    Panel panel = {.column = column % columns,
                   .row = row,
                   .x = (x - (float)column - 0.5f) * width,
                   .y = (y - (float)row - 0.5f) * height};
    panel.to_end = width / 2 - fabsf(panel.x);
    panel.to_top = height / 2 - fabsf(panel.y);
    panel.to_edge = glm_min(panel.to_end, panel.to_top);
    return panel;
}

/// From -1 to 1, and the same all over the panel.
static float panel_random(Panel panel, int seed) {
    return 2 * noise_hash(panel.column, panel.row, seed) - 1;
}

/// 1 below `near`, falling smoothly to 0 at `far`.
static float within(float value, float near, float far) {
    return 1 - glm_smoothstep(near, far, value);
}

/// Cast slabs with chipped joints, pores and a few hairline cracks.
static PatternPoint concrete_point(float u, float v) {
    Panel slab = find_panel(u, v, CONCRETE_REPEAT, 1, 2, 0);
    float blotches = noise_fractal(u, v, 6, 6, 5, 1), grain = noise_fractal(u, v, 160, 160, 2, 2);
    float chips = noise_value(u, v, 70, 70, 3);
    float joint = within(slab.to_edge - 0.006f * glm_max(chips - 0.4f, 0), 0.002f, 0.011f);
    float pores = glm_smoothstep(0.95f, 1.15f, noise_value(u, v, 210, 210, 4) + 0.25f * blotches);
    float crack = within(fabsf(noise_fractal(u, v, 3, 3, 5, 5)), 0.001f, 0.007f) *
                  glm_smoothstep(0.25f, 0.6f, noise_value(u, v, 4, 4, 6));
    return (PatternPoint){
        .height = 0.0005f * grain + 0.0003f * chips + 0.003f * blotches - 0.004f * joint -
                  0.0015f * (pores + crack),
        .brightness = 1 + 0.22f * blotches + 0.13f * grain + 0.04f * chips +
                      0.05f * panel_random(slab, 7) - 0.14f * within(slab.to_edge, 0, 0.09f),
        .accent = glm_max(0.8f * joint, 0.6f * glm_max(pores, crack)),
    };
}

/// Square stone tiles, each a little out of level, with dirt gathered along the grout.
static PatternPoint tiles_point(float u, float v) {
    Panel tile = find_panel(u, v, TILES_REPEAT, 6, 6, 0);
    int own = 10 + tile.column + 6 * tile.row;
    float mottle = noise_fractal(u, v, 14, 14, 4, own), grain = noise_value(u, v, 300, 300, 8);
    float wear = noise_fractal(u, v, 36, 36, 2, 9);
    float edge = tile.to_edge - 0.012f * glm_max(wear - 0.35f, 0);
    float tilt = 0.012f * (tile.x * panel_random(tile, 1) + tile.y * panel_random(tile, 2));
    float crack = panel_random(tile, 4) > 0.75f ? within(fabsf(mottle), 0.002f, 0.014f) : 0;
    float face = glm_smoothstep(0.002f, 0.012f, edge);
    return (PatternPoint){
        .height = face * (0.003f + 0.4f * tilt + 0.0007f * mottle) + 0.00008f * grain,
        .brightness = 1 + 0.13f * panel_random(tile, 3) + 0.17f * mottle + 0.05f * grain -
                      (0.16f + 0.15f * wear) * within(edge, 0, 0.05f),
        .accent = glm_max(within(edge, 0.003f, 0.008f), 0.4f * crack),
    };
}

/// Unevenly fired bricks in a running bond, with recessed mortar.
static PatternPoint brick_point(float u, float v) {
    Panel brick = find_panel(u, v, BRICK_REPEAT, 10, 30, 0.5f);
    float mottle = noise_fractal(u, v, 30, 44, 3, 11), grain = noise_value(u, v, 320, 320, 12);
    float edge = brick.to_edge + 0.003f * mottle + 0.0006f * grain;
    float face = glm_smoothstep(0.003f, 0.011f, edge);
    float burnt = panel_random(brick, 1) > 0.75f ? 0.65f : 1;
    float salts = 0.3f * glm_smoothstep(0.2f, 0.9f, noise_fractal(u, v, 5, 5, 3, 13) + mottle / 2);
    float shade = burnt * (1 + 0.27f * panel_random(brick, 2)) + 0.25f * mottle;
    return (PatternPoint){
        .height =
            face * (0.004f + 0.001f * panel_random(brick, 3) + 0.0016f * mottle) + 0.0003f * grain,
        .brightness = glm_lerp(0.8f, shade, face) + 0.1f * grain,
        .accent = glm_max(within(edge, 0.004f, 0.007f), salts),
    };
}

/// Riveted plates, scuffed, with rust that creeps out of the seams and runs down.
static PatternPoint metal_point(float u, float v) {
    Panel plate = find_panel(u, v, METAL_REPEAT, 2, 2, 0);
    Panel stud = find_panel(u, v, METAL_REPEAT, 16, 16, 0);
    float along = plate.to_end < plate.to_top ? stud.y : stud.x, inset = plate.to_edge - 0.035f;
    float rivet = within(sqrtf(along * along + inset * inset), 0.003f, 0.012f);
    float seam = within(plate.to_edge, 0.001f, 0.007f);
    float patches = noise_fractal(u, v, 7, 7, 6, 21), runs = noise_fractal(u, v, 40, 3, 3, 22);
    float scuffs = noise_value(u, v, 12, 400, 23), grain = noise_value(u, v, 260, 260, 24);
    float decay = patches + 0.3f * runs + 0.4f * within(plate.to_edge, 0, 0.07f) + 0.08f * grain;
    float rust = glm_smoothstep(0.4f, 0.85f, decay);
    return (PatternPoint){
        .height =
            0.004f * (rivet - seam) + 0.004f * noise_value(u, v, 5, 5, 25) + 0.0003f * rust * grain,
        .brightness = (1 + 0.1f * panel_random(plate, 1) - 0.12f * patches - 0.13f * runs +
                       0.04f * scuffs + 0.2f * rivet + 0.25f * rust * grain) *
                      (1 - 0.7f * seam),
        .accent = 0.85f * rust,
    };
}

/// Weathered planks, nailed at their ends.
static PatternPoint wood_point(float u, float v) {
    Panel plank = find_panel(u, v, WOOD_REPEAT, 1, 14, 3 / 7.0f);
    int own = 40 + plank.row;
    float sway = noise_fractal(u, v, 3, 18, 2, own);
    float rings = sinf(22 * sway + 260 * plank.y);
    float fibres = noise_fractal(u, v, 9, 260, 2, own + 20);
    float gap = within(plank.to_edge, 0.0015f, 0.006f);
    float from_end = plank.to_end - 0.03f, from_row = fabsf(plank.y) - 0.036f;
    float nail = within(sqrtf(from_end * from_end + from_row * from_row), 0.003f, 0.006f);
    return (PatternPoint){
        .height = 0.0002f * rings + 0.0005f * fibres - 0.004f * gap - 0.001f * nail,
        .brightness = 1 + 0.22f * panel_random(plank, 1) + 0.11f * rings + 0.26f * fibres +
                      0.16f * sway - 0.2f * within(plank.to_edge, 0, 0.025f),
        .accent = glm_max(gap, nail),
    };
}

const LevelPattern *level_pattern(GoreSurface surface) {
    static const LevelPattern patterns[] = {
        [GORE_SURFACE_CONCRETE] = {concrete_point, CONCRETE_REPEAT, {0.3f, 0.28f, 0.25f}, 1, 0.9f},
        [GORE_SURFACE_TILES] = {tiles_point, TILES_REPEAT, {0.3f, 0.27f, 0.23f}, 1, 0.8f},
        [GORE_SURFACE_BRICK] = {brick_point, BRICK_REPEAT, {1.8f, 1.6f, 1.35f}, 1, 0.9f},
        [GORE_SURFACE_METAL] = {metal_point, METAL_REPEAT, {0.8f, 0.38f, 0.2f}, 0.9f, 0.5f},
        [GORE_SURFACE_WOOD] = {wood_point, WOOD_REPEAT, {0.16f, 0.13f, 0.1f}, 1, 0.6f},
    };
    return surface >= GORE_SURFACE_CONCRETE && surface <= GORE_SURFACE_WOOD ? &patterns[surface]
                                                                            : NULL;
}
