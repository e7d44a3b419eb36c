// The inside of the debug renderer, for the files that implement it.
#pragma once

#include "app/workbench/debug_renderer.h"

#include <cglm/struct.h>

enum { DEBUG_MAX_CORNERS = 1 << 18, DEBUG_MAX_SHAPES = 1 << 16, DEBUG_MAX_LABELS = 96 };

typedef enum ShapeKind { SHAPE_SOLID, SHAPE_FACET, SHAPE_LINE, SHAPE_ARROW } ShapeKind;

typedef struct DebugShape {
    ShapeKind kind;
    float depth, width;
    uint32_t color;
    int first_corner, corner_count;
} DebugShape;

typedef enum LabelKind { LABEL_RIGHTWARD, LABEL_LEFTWARD, LABEL_CALLOUT } LabelKind;

typedef struct Label {
    vec2s point;
    vec2s middle, leader_end; ///< Of a callout, once it is placed.
    uint32_t color;
    LabelKind kind;
    char text[112];
} Label;

struct DebugRenderer {
    const Ui *ui;
    Box view, area;
    vec3s eye, right, up, forward;
    float focal_length; ///< Pixels.
    int corner_count, shape_count, label_count;
    Label labels[DEBUG_MAX_LABELS];
    DebugShape shapes[DEBUG_MAX_SHAPES];
    vec2s corners[DEBUG_MAX_CORNERS];
};

/// In debug_labels.c.
void debug_renderer_draw_labels(DebugRenderer *debug_renderer);
