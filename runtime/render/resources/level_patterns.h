// What concrete, tiles, brick, metal and wood look like. The material supplies the colour.
#pragma once

#include <gore/mesh.h>

typedef struct PatternPoint {
    float height;     ///< Metres.
    float brightness; ///< About 1.
    float accent;     ///< From 0 to 1: how far this is mortar, grout, rust or dirt.
} PatternPoint;

typedef struct LevelPattern {
    /// `u` and `v` run from 0 to 1 over one repeat. On a wall, `v` is up.
    PatternPoint (*point)(float u, float v);
    float repeat;          ///< Metres.
    float accent_color[3]; ///< As a multiple of the material's luminance.
    float accent_roughness;
    float grime; ///< From 0 to 1: the strength of stains far larger than a repeat.
} LevelPattern;

/// Null for a surface that is not part of a level.
const LevelPattern *level_pattern(GoreSurface surface);
