#include "app/workbench/debug_renderer_state.h"

#include <SDL.h>

enum { MAX_SOLID_POINTS = 64 };
static const float nearest_depth = 0.05f;               // m
static const float arrow_width = 2.5f, arrow_head = 11; // pixels

DebugRenderer *debug_renderer_create(void) {
    return SDL_calloc(1, sizeof(DebugRenderer));
}

void debug_renderer_destroy(DebugRenderer *debug_renderer) {
    SDL_free(debug_renderer);
}

static vec3s as_vector(GoreVec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

/// Right, up and ahead of the camera.
static vec3s to_view_space(const DebugRenderer *debug_renderer, GoreVec3 point) {
    vec3s offset = glms_vec3_sub(as_vector(point), debug_renderer->eye);
    return (vec3s){{glms_vec3_dot(offset, debug_renderer->right),
                    glms_vec3_dot(offset, debug_renderer->up),
                    glms_vec3_dot(offset, debug_renderer->forward)}};
}

static vec2s project(const DebugRenderer *debug_renderer, vec3s view_point) {
    float scale = debug_renderer->focal_length / view_point.z;
    return (vec2s){
        {debug_renderer->view.x + debug_renderer->view.width / 2 + view_point.x * scale,
         debug_renderer->view.y + debug_renderer->view.height / 2 - view_point.y * scale}};
}

static void add_shape(DebugRenderer *debug_renderer, DebugShape shape, const vec2s *corners) {
    if (debug_renderer->shape_count == DEBUG_MAX_SHAPES ||
        debug_renderer->corner_count + shape.corner_count > DEBUG_MAX_CORNERS)
        return;
    shape.first_corner = debug_renderer->corner_count;
    debug_renderer->shapes[debug_renderer->shape_count++] = shape;
    for (int i = 0; i < shape.corner_count; i++)
        debug_renderer->corners[debug_renderer->corner_count++] = corners[i];
}

static void add_stroke(DebugRenderer *debug_renderer, DebugShape shape, GoreVec3 from,
                       GoreVec3 to) {
    vec3s ends[2] = {to_view_space(debug_renderer, from), to_view_space(debug_renderer, to)};
    if (!(ends[0].z > nearest_depth || ends[1].z > nearest_depth)) return;
    for (int i = 0; i < 2; i++) {
        if (ends[i].z >= nearest_depth) continue;
        float share = (nearest_depth - ends[i].z) / (ends[1 - i].z - ends[i].z);
        ends[i] = glms_vec3_lerp(ends[i], ends[1 - i], share);
    }
    shape.corner_count = 2;
    add_shape(debug_renderer, shape,
              (vec2s[]){project(debug_renderer, ends[0]), project(debug_renderer, ends[1])});
}

static void add_label(DebugRenderer *debug_renderer, GoreVec3 point, Label label,
                      const char *text) {
    vec3s view_point = to_view_space(debug_renderer, point);
    if (!(view_point.z > nearest_depth) || !text[0] ||
        debug_renderer->label_count == DEBUG_MAX_LABELS)
        return;
    label.point = project(debug_renderer, view_point);
    Box area = debug_renderer->area;
    if (label.point.x < area.x || label.point.x > area.x + area.width || label.point.y < area.y ||
        label.point.y > area.y + area.height)
        return;
    SDL_utf8strlcpy(label.text, text, sizeof label.text);
    debug_renderer->labels[debug_renderer->label_count++] = label;
}

void debug_renderer_tag(DebugRenderer *debug_renderer, GoreVec3 point, uint32_t color,
                        const char *text) {
    add_label(debug_renderer, point, (Label){.color = color}, text);
}

void debug_renderer_tag_end(DebugRenderer *debug_renderer, GoreVec3 from, GoreVec3 to,
                            uint32_t color, const char *text) {
    bool leftward = to_view_space(debug_renderer, to).x < to_view_space(debug_renderer, from).x;
    add_label(debug_renderer, to,
              (Label){.color = color, .kind = leftward ? LABEL_LEFTWARD : LABEL_RIGHTWARD}, text);
}

static void add_callout(void *debug_renderer, GoreVec3 point, uint32_t color, const char *text) {
    add_label(debug_renderer, point, (Label){.color = color, .kind = LABEL_CALLOUT}, text);
}

static void add_line(void *debug_renderer, GoreVec3 from, GoreVec3 to, float width,
                     uint32_t color) {
    add_stroke(debug_renderer, (DebugShape){SHAPE_LINE, .width = width, .color = color}, from, to);
}

static void add_arrow(void *debug_renderer, GoreVec3 from, GoreVec3 to, uint32_t color,
                      const char *text) {
    add_stroke(debug_renderer, (DebugShape){SHAPE_ARROW, .width = arrow_width, .color = color},
               from, to);
    debug_renderer_tag_end(debug_renderer, from, to, color, text);
}

static float signed_area_2d(vec2s a, vec2s b, vec2s c) {
    return glms_vec2_cross(glms_vec2_sub(b, a), glms_vec2_sub(c, a));
}

static int compare_points(const void *left, const void *right) {
    const vec2s *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/// Andrew's monotone chain. `outline` has room for twice the points.
static int convex_hull_2d(vec2s *points, int count, vec2s *outline) {
    SDL_qsort(points, (size_t)count, sizeof *points, compare_points);
    int length = 0;
    for (int half = 0; half < 2; half++) {
        int start = length;
        for (int i = 0; i < count; i++) {
            vec2s point = points[half ? count - 1 - i : i];
            while (length >= start + 2 &&
                   signed_area_2d(outline[length - 2], outline[length - 1], point) <= 0)
                length--;
            outline[length++] = point;
        }
        length--;
    }
    return length;
}

static void add_solid(void *context, const GoreVec3 *points, int count, uint32_t color) {
    DebugRenderer *debug_renderer = context;
    vec2s flat[MAX_SOLID_POINTS], outline[2 * MAX_SOLID_POINTS];
    DebugShape shape = {SHAPE_SOLID, .color = color};
    count = SDL_min(count, MAX_SOLID_POINTS);
    for (int i = 0; i < count; i++) {
        vec3s view_point = to_view_space(debug_renderer, points[i]);
        if (!(view_point.z > nearest_depth)) return;
        flat[i] = project(debug_renderer, view_point);
        shape.depth += view_point.z / (float)count;
    }
    shape.corner_count = convex_hull_2d(flat, count, outline);
    if (shape.corner_count >= 3) add_shape(debug_renderer, shape, outline);
}

/// Lit from over the viewer's left shoulder.
static uint32_t shaded(uint32_t color, const vec3s view_point[3]) {
    const vec3s light = {{0.35f, -0.5f, 0.79f}};
    vec3s normal = glms_vec3_normalize(glms_vec3_cross(
        glms_vec3_sub(view_point[1], view_point[0]), glms_vec3_sub(view_point[2], view_point[0])));
    float brightness = 0.45f + 0.6f * glm_clamp_zo(glms_vec3_dot(normal, light));
    uint32_t result = color & 0xFFU;
    for (unsigned shift = 8; shift < 32; shift += 8)
        result |= (uint32_t)fminf((float)(color >> shift & 0xFFU) * brightness, 255) << shift;
    return result;
}

static void add_facet(void *context, const GoreVec3 corners[3], uint32_t color) {
    DebugRenderer *debug_renderer = context;
    vec3s view_point[3];
    vec2s flat[3];
    for (int i = 0; i < 3; i++) {
        view_point[i] = to_view_space(debug_renderer, corners[i]);
        if (!(view_point[i].z > nearest_depth)) return;
        flat[i] = project(debug_renderer, view_point[i]);
    }
    if (signed_area_2d(flat[0], flat[1], flat[2]) >= 0) return;
    add_shape(debug_renderer,
              (DebugShape){SHAPE_FACET, (view_point[0].z + view_point[1].z + view_point[2].z) / 3,
                           .color = shaded(color, view_point), .corner_count = 3},
              flat);
}

GoreDebugDraw debug_renderer_begin(DebugRenderer *debug_renderer, const Ui *ui,
                                   const GoreCamera *camera, Box view, Box area) {
    debug_renderer->ui = ui;
    debug_renderer->view = view;
    debug_renderer->area = area;
    debug_renderer->eye = as_vector(camera->position);
    debug_renderer->forward = as_vector(camera->forward);
    debug_renderer->up = as_vector(camera->up);
    debug_renderer->right = glms_vec3_cross(debug_renderer->forward, debug_renderer->up);
    debug_renderer->focal_length = view.height / 2 / tanf(camera->field_of_view / 2);
    debug_renderer->corner_count = debug_renderer->shape_count = debug_renderer->label_count = 0;
    return (GoreDebugDraw){debug_renderer, add_line, add_arrow, add_solid, add_facet, add_callout};
}

static int compare_shapes(const void *left, const void *right) {
    const DebugShape *a = left, *b = right;
    if (a->kind != b->kind) return (int)a->kind - (int)b->kind;
    if (a->depth != b->depth) return a->depth < b->depth ? 1 : -1;
    return a->first_corner - b->first_corner;
}

static void draw_arrow(Overlay *overlay, vec2s from, vec2s to, uint32_t color) {
    vec2s direction = glms_vec2_normalize(glms_vec2_sub(to, from));
    vec2s head_base = glms_vec2_sub(to, glms_vec2_scale(direction, arrow_head));
    vec2s head_side = {{-direction.y * arrow_head / 2.2f, direction.x * arrow_head / 2.2f}};
    const vec2s head[] = {to, glms_vec2_add(head_base, head_side),
                          glms_vec2_sub(head_base, head_side)};
    overlay_line(overlay, from.x, from.y, head_base.x, head_base.y, arrow_width + 2, color & 0x7FU);
    overlay_line(overlay, from.x, from.y, head_base.x, head_base.y, arrow_width, color);
    overlay_polygon(overlay, head[0].raw, 3, color);
}

static void draw_shape(const DebugRenderer *debug_renderer, const DebugShape *shape) {
    Overlay *overlay = debug_renderer->ui->overlay;
    const vec2s *at = debug_renderer->corners + shape->first_corner;
    if (shape->kind == SHAPE_ARROW) {
        draw_arrow(overlay, at[0], at[1], shape->color);
    } else if (shape->kind == SHAPE_LINE) {
        overlay_line(overlay, at[0].x, at[0].y, at[1].x, at[1].y, shape->width, shape->color);
    } else {
        overlay_polygon(overlay, at[0].raw, shape->corner_count, shape->color);
    }
    for (int i = 0; shape->kind == SHAPE_SOLID && i < shape->corner_count; i++) {
        vec2s next = at[(i + 1) % shape->corner_count];
        overlay_line(overlay, at[i].x, at[i].y, next.x, next.y, 1, shape->color | 0xC0U);
    }
}

void debug_renderer_end(DebugRenderer *debug_renderer) {
    SDL_qsort(debug_renderer->shapes, (size_t)debug_renderer->shape_count,
              sizeof debug_renderer->shapes[0], compare_shapes);
    for (int i = 0; i < debug_renderer->shape_count; i++)
        draw_shape(debug_renderer, &debug_renderer->shapes[i]);
    debug_renderer_draw_labels(debug_renderer);
}
