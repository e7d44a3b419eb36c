#include "app/workbench/debug_renderer_state.h"

#include <SDL.h>

enum { MOST_SOLID_POINTS = 64 };
static const float nearest_depth = 0.05f;               // m
static const float arrow_width = 2.5f, arrow_head = 11; // pixels

Easel *easel_create(void) {
    return SDL_calloc(1, sizeof(Easel));
}

void easel_destroy(Easel *easel) {
    SDL_free(easel);
}

static vec3s as_vector(GoreVec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

/// Right, up and ahead of the camera.
static vec3s in_view(const Easel *easel, GoreVec3 point) {
    vec3s offset = glms_vec3_sub(as_vector(point), easel->eye);
    return (vec3s){{glms_vec3_dot(offset, easel->right), glms_vec3_dot(offset, easel->up),
                    glms_vec3_dot(offset, easel->forward)}};
}

static vec2s on_screen(const Easel *easel, vec3s seen) {
    float scale = easel->focal_length / seen.z;
    return (vec2s){{easel->view.x + easel->view.width / 2 + seen.x * scale,
                    easel->view.y + easel->view.height / 2 - seen.y * scale}};
}

static void add_shape(Easel *easel, EaselShape shape, const vec2s *corners) {
    if (easel->shape_count == EASEL_MOST_SHAPES ||
        easel->corner_count + shape.corner_count > EASEL_MOST_CORNERS)
        return;
    shape.first_corner = easel->corner_count;
    easel->shapes[easel->shape_count++] = shape;
    for (int i = 0; i < shape.corner_count; i++) easel->corners[easel->corner_count++] = corners[i];
}

static void add_stroke(Easel *easel, EaselShape shape, GoreVec3 from, GoreVec3 to) {
    vec3s ends[2] = {in_view(easel, from), in_view(easel, to)};
    if (!(ends[0].z > nearest_depth || ends[1].z > nearest_depth)) return;
    for (int i = 0; i < 2; i++) {
        if (ends[i].z >= nearest_depth) continue;
        float share = (nearest_depth - ends[i].z) / (ends[1 - i].z - ends[i].z);
        ends[i] = glms_vec3_lerp(ends[i], ends[1 - i], share);
    }
    shape.corner_count = 2;
    add_shape(easel, shape, (vec2s[]){on_screen(easel, ends[0]), on_screen(easel, ends[1])});
}

static void add_label(Easel *easel, GoreVec3 point, Label label, const char *text) {
    vec3s seen = in_view(easel, point);
    if (!(seen.z > nearest_depth) || !text[0] || easel->label_count == EASEL_MOST_LABELS) return;
    label.point = on_screen(easel, seen);
    Box room = easel->room;
    if (label.point.x < room.x || label.point.x > room.x + room.width || label.point.y < room.y ||
        label.point.y > room.y + room.height)
        return;
    SDL_utf8strlcpy(label.text, text, sizeof label.text);
    easel->labels[easel->label_count++] = label;
}

void easel_tag(Easel *easel, GoreVec3 point, uint32_t color, const char *text) {
    add_label(easel, point, (Label){.color = color}, text);
}

void easel_tag_end(Easel *easel, GoreVec3 from, GoreVec3 to, uint32_t color, const char *text) {
    bool leftward = in_view(easel, to).x < in_view(easel, from).x;
    add_label(easel, to,
              (Label){.color = color, .kind = leftward ? LABEL_LEFTWARD : LABEL_RIGHTWARD}, text);
}

static void pen_callout(void *easel, GoreVec3 point, uint32_t color, const char *text) {
    add_label(easel, point, (Label){.color = color, .kind = LABEL_CALLOUT}, text);
}

static void pen_line(void *easel, GoreVec3 from, GoreVec3 to, float width, uint32_t color) {
    add_stroke(easel, (EaselShape){SHAPE_LINE, .width = width, .color = color}, from, to);
}

static void pen_arrow(void *easel, GoreVec3 from, GoreVec3 to, uint32_t color, const char *text) {
    add_stroke(easel, (EaselShape){SHAPE_ARROW, .width = arrow_width, .color = color}, from, to);
    easel_tag_end(easel, from, to, color, text);
}

static float turn(vec2s a, vec2s b, vec2s c) {
    return glms_vec2_cross(glms_vec2_sub(b, a), glms_vec2_sub(c, a));
}

static int compare_points(const void *left, const void *right) {
    const vec2s *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/// Andrew's monotone chain. `outline` has room for twice the points.
static int wrap_points(vec2s *points, int count, vec2s *outline) {
    SDL_qsort(points, (size_t)count, sizeof *points, compare_points);
    int length = 0;
    for (int half = 0; half < 2; half++) {
        int start = length;
        for (int i = 0; i < count; i++) {
            vec2s point = points[half ? count - 1 - i : i];
            while (length >= start + 2 &&
                   turn(outline[length - 2], outline[length - 1], point) <= 0)
                length--;
            outline[length++] = point;
        }
        length--;
    }
    return length;
}

static void pen_solid(void *context, const GoreVec3 *points, int count, uint32_t color) {
    Easel *easel = context;
    vec2s flat[MOST_SOLID_POINTS], outline[2 * MOST_SOLID_POINTS];
    EaselShape shape = {SHAPE_SOLID, .color = color};
    count = SDL_min(count, MOST_SOLID_POINTS);
    for (int i = 0; i < count; i++) {
        vec3s seen = in_view(easel, points[i]);
        if (!(seen.z > nearest_depth)) return;
        flat[i] = on_screen(easel, seen);
        shape.depth += seen.z / (float)count;
    }
    shape.corner_count = wrap_points(flat, count, outline);
    if (shape.corner_count >= 3) add_shape(easel, shape, outline);
}

/// Lit from over the viewer's left shoulder.
static uint32_t shaded(uint32_t color, const vec3s seen[3]) {
    const vec3s light = {{0.35f, -0.5f, 0.79f}};
    vec3s normal = glms_vec3_normalize(
        glms_vec3_cross(glms_vec3_sub(seen[1], seen[0]), glms_vec3_sub(seen[2], seen[0])));
    float brightness = 0.45f + 0.6f * glm_clamp_zo(glms_vec3_dot(normal, light));
    uint32_t result = color & 0xFFU;
    for (unsigned shift = 8; shift < 32; shift += 8)
        result |= (uint32_t)fminf((float)(color >> shift & 0xFFU) * brightness, 255) << shift;
    return result;
}

static void pen_facet(void *context, const GoreVec3 corners[3], uint32_t color) {
    Easel *easel = context;
    vec3s seen[3];
    vec2s flat[3];
    for (int i = 0; i < 3; i++) {
        seen[i] = in_view(easel, corners[i]);
        if (!(seen[i].z > nearest_depth)) return;
        flat[i] = on_screen(easel, seen[i]);
    }
    if (turn(flat[0], flat[1], flat[2]) >= 0) return;
    add_shape(easel,
              (EaselShape){SHAPE_FACET, (seen[0].z + seen[1].z + seen[2].z) / 3,
                           .color = shaded(color, seen), .corner_count = 3},
              flat);
}

GoreDebugDraw easel_begin(Easel *easel, const Ui *ui, const GoreCamera *camera, Box view,
                          Box room) {
    easel->ui = ui;
    easel->view = view;
    easel->room = room;
    easel->eye = as_vector(camera->position);
    easel->forward = as_vector(camera->forward);
    easel->up = as_vector(camera->up);
    easel->right = glms_vec3_cross(easel->forward, easel->up);
    easel->focal_length = view.height / 2 / tanf(camera->field_of_view / 2);
    easel->corner_count = easel->shape_count = easel->label_count = 0;
    return (GoreDebugDraw){easel, pen_line, pen_arrow, pen_solid, pen_facet, pen_callout};
}

static int compare_shapes(const void *left, const void *right) {
    const EaselShape *a = left, *b = right;
    if (a->kind != b->kind) return (int)a->kind - (int)b->kind;
    if (a->depth != b->depth) return a->depth < b->depth ? 1 : -1;
    return a->first_corner - b->first_corner;
}

static void draw_arrow(Overlay *overlay, vec2s from, vec2s to, uint32_t color) {
    vec2s way = glms_vec2_normalize(glms_vec2_sub(to, from));
    vec2s neck = glms_vec2_sub(to, glms_vec2_scale(way, arrow_head));
    vec2s barb = {{-way.y * arrow_head / 2.2f, way.x * arrow_head / 2.2f}};
    const vec2s head[] = {to, glms_vec2_add(neck, barb), glms_vec2_sub(neck, barb)};
    overlay_line(overlay, from.x, from.y, neck.x, neck.y, arrow_width + 2, color & 0x7FU);
    overlay_line(overlay, from.x, from.y, neck.x, neck.y, arrow_width, color);
    overlay_polygon(overlay, head[0].raw, 3, color);
}

static void draw_shape(const Easel *easel, const EaselShape *shape) {
    Overlay *overlay = easel->ui->overlay;
    const vec2s *at = easel->corners + shape->first_corner;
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

void easel_end(Easel *easel) {
    SDL_qsort(easel->shapes, (size_t)easel->shape_count, sizeof easel->shapes[0], compare_shapes);
    for (int i = 0; i < easel->shape_count; i++) draw_shape(easel, &easel->shapes[i]);
    easel_draw_labels(easel);
}
