// The inside of an easel, for the files that implement it.
#pragma once

#include "app/workbench/debug_renderer.h"

#include <cglm/struct.h>

enum { EASEL_MOST_CORNERS = 1 << 18, EASEL_MOST_SHAPES = 1 << 16, EASEL_MOST_LABELS = 96 };

typedef enum ShapeKind { SHAPE_SOLID, SHAPE_FACET, SHAPE_LINE, SHAPE_ARROW } ShapeKind;

typedef struct EaselShape {
    ShapeKind kind;
    float depth, width;
    uint32_t color;
    int first_corner, corner_count;
} EaselShape;

typedef enum LabelKind { LABEL_RIGHTWARD, LABEL_LEFTWARD, LABEL_CALLOUT } LabelKind;

typedef struct Label {
    vec2s point;
    vec2s middle, leader_end; ///< Of a callout, once it is placed.
    uint32_t color;
    LabelKind kind;
    char text[112];
} Label;

struct Easel {
    const Ui *ui;
    Box view, room;
    vec3s eye, right, up, forward;
    float focal_length; ///< Pixels.
    int corner_count, shape_count, label_count;
    Label labels[EASEL_MOST_LABELS];
    EaselShape shapes[EASEL_MOST_SHAPES];
    vec2s corners[EASEL_MOST_CORNERS];
};

/// In easel_labels.c.
void easel_draw_labels(Easel *easel);
