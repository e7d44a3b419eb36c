// What is drawn over the world: the bodies' debug draw, the latest hits, and a cam's candidates.
#include "app/workbench/workbench_state.h"

static const float arrow_seconds = 1.5f, arrow_length = 0.55f; // game seconds, m
static const float camera_depth = 0.22f, camera_half_width = 0.11f, camera_half_height = 0.07f;

static vec3s as_vector(GoreVec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static GoreVec3 moved(GoreVec3 point, vec3s direction, float distance) {
    return (GoreVec3){point.x + direction.x * distance, point.y + direction.y * distance,
                      point.z + direction.z * distance};
}

static void draw_hit_arrows(const Workbench *workbench, const GoreDebugDraw *draw) {
    double now = gore_world_time(workbench_shown_world(workbench));
    for (unsigned i = 0; i < workbench->hit_arrow_count && i < MAX_HIT_ARROWS; i++) {
        const HitArrow *arrow = &workbench->hit_arrows[i];
        float age = (float)(now - arrow->time) / arrow_seconds;
        if (age < 0 || age >= 1) continue;
        uint32_t color = ui_faded(UI_TEXT, 2 * (1 - age));
        GoreVec3 tail = moved(arrow->point, as_vector(arrow->direction), -arrow_length);
        char text[32];
        SDL_snprintf(text, sizeof text, "%.0f damage", arrow->damage);
        draw->arrow(draw->context, tail, arrow->point, color, "");
        debug_renderer_tag_end(workbench->debug_renderer, arrow->point, tail, color, text);
    }
}

/// A small pyramid that opens towards what it looks at, and the way that it came.
static void draw_camera(const GoreDebugDraw *draw, const GoreRow *row, uint32_t color) {
    vec3s ahead = glms_vec3_normalize(glms_vec3_sub(as_vector(row->target), as_vector(row->to)));
    vec3s right = glms_vec3_normalize(glms_vec3_cross(ahead, (vec3s){{0, 1, 0}}));
    vec3s up = glms_vec3_cross(right, ahead);
    float width = row->style == GORE_ROW_CHOSEN ? 2.2f : 1.3f;
    GoreVec3 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = moved(moved(moved(row->to, ahead, camera_depth), right,
                                 i == 0 || i == 3 ? camera_half_width : -camera_half_width),
                           up, i < 2 ? camera_half_height : -camera_half_height);
    }
    for (int i = 0; i < 4; i++) {
        draw->line(draw->context, row->to, corners[i], width, color);
        draw->line(draw->context, corners[i], corners[(i + 1) % 4], width, color);
    }
    draw->line(draw->context, row->from, row->to, 1, ui_faded(color, 0.6f));
    if (row->style == GORE_ROW_CHOSEN)
        draw->line(draw->context, row->to, row->target, 1, ui_faded(color, 0.4f));
}

/// The chosen ones are named before the rejected, since text that finds no room is left out.
static void draw_cameras(Workbench *workbench, const GoreDebugDraw *draw) {
    static const GoreRowStyle styles[] = {GORE_ROW_CHOSEN, GORE_ROW_REJECTED, GORE_ROW_PLAIN};
    static const uint32_t colors[] = {UI_GREEN, UI_RED, UI_BLUE};
    int count = gore_workbench_table(workbench_shown_world(workbench), "cameras", NULL,
                                     workbench->rows, MAX_ROWS);
    for (size_t pass = 0; pass < SDL_arraysize(styles); pass++) {
        for (const GoreRow *row = workbench->rows; row < workbench->rows + count; row++) {
            if (!row->has_view || row->style != styles[pass]) continue;
            char text[sizeof row->name + sizeof row->note + 2];
            SDL_snprintf(text, sizeof text, "%s%s%s", row->name, row->note[0] ? " " : "",
                         row->note);
            draw_camera(draw, row, colors[pass]);
            if (row->style != GORE_ROW_PLAIN)
                debug_renderer_tag(workbench->debug_renderer, row->to, colors[pass], text);
        }
    }
}

void debug_layers_draw(Workbench *workbench, const GoreCamera *camera, Box area) {
    const bool *shown = workbench->layers;
    uint32_t layers = (shown[LAYER_HULLS] ? GORE_DEBUG_HULLS : 0) |
                      (shown[LAYER_JOINTS] ? GORE_DEBUG_JOINTS : 0) |
                      (shown[LAYER_IMPULSES] ? GORE_DEBUG_IMPULSES : 0) |
                      (shown[LAYER_ORGANS] ? GORE_DEBUG_ORGANS : 0);
    GoreDebugDraw draw =
        debug_renderer_begin(workbench->debug_renderer, &workbench->ui, camera,
                             (Box){0, 0, workbench->ui.width, workbench->ui.height}, area);
    uint32_t focus = workbench->repeat.kill ? workbench->repeat.kill->victim : 0;
    if (layers)
        gore_workbench_debug_draw(workbench_shown_world(workbench), camera, layers, focus, &draw);
    if (shown[LAYER_IMPULSES]) draw_hit_arrows(workbench, &draw);
    if (shown[LAYER_CAMERAS]) draw_cameras(workbench, &draw);
    debug_renderer_end(workbench->debug_renderer);
}
