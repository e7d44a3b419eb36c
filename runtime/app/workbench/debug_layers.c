// What is drawn over the world: the bodies' sketches, the latest hits, and a cam's candidates.
#include "app/workbench/workbench_state.h"

static const float blow_seconds = 1.5f, blow_length = 0.55f; // game seconds, m
static const float camera_depth = 0.22f, camera_half_width = 0.11f, camera_half_height = 0.07f;

static vec3s as_vector(GoreVec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static GoreVec3 moved(GoreVec3 point, vec3s way, float distance) {
    return (GoreVec3){point.x + way.x * distance, point.y + way.y * distance,
                      point.z + way.z * distance};
}

static void draw_blows(const Workbench *bench, const GoreDebugDraw *pen) {
    double now = gore_world_time(workbench_shown_world(bench));
    for (unsigned i = 0; i < bench->blow_count && i < MOST_BLOWS; i++) {
        const Blow *blow = &bench->blows[i];
        float age = (float)(now - blow->time) / blow_seconds;
        if (age < 0 || age >= 1) continue;
        uint32_t color = ui_faded(UI_TEXT, 2 * (1 - age));
        GoreVec3 tail = moved(blow->point, as_vector(blow->direction), -blow_length);
        char text[32];
        SDL_snprintf(text, sizeof text, "%.0f damage", blow->damage);
        pen->arrow(pen->context, tail, blow->point, color, "");
        easel_tag_end(bench->easel, blow->point, tail, color, text);
    }
}

/// A small pyramid that opens towards what it looks at, and the way that it came.
static void draw_camera(const GoreDebugDraw *pen, const GoreRow *row, uint32_t color) {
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
        pen->line(pen->context, row->to, corners[i], width, color);
        pen->line(pen->context, corners[i], corners[(i + 1) % 4], width, color);
    }
    pen->line(pen->context, row->from, row->to, 1, ui_faded(color, 0.6f));
    if (row->style == GORE_ROW_CHOSEN)
        pen->line(pen->context, row->to, row->target, 1, ui_faded(color, 0.4f));
}

/// The chosen ones are named before the rejected, since text that finds no room is left out.
static void draw_cameras(Workbench *bench, const GoreDebugDraw *pen) {
    static const GoreRowStyle styles[] = {GORE_ROW_CHOSEN, GORE_ROW_REJECTED, GORE_ROW_PLAIN};
    static const uint32_t colors[] = {UI_GREEN, UI_RED, UI_BLUE};
    int count =
        gore_workbench_table(workbench_shown_world(bench), "cameras", NULL, bench->rows, MOST_ROWS);
    for (size_t pass = 0; pass < SDL_arraysize(styles); pass++) {
        for (const GoreRow *row = bench->rows; row < bench->rows + count; row++) {
            if (!row->has_view || row->style != styles[pass]) continue;
            char text[sizeof row->name + sizeof row->note + 2];
            SDL_snprintf(text, sizeof text, "%s%s%s", row->name, row->note[0] ? " " : "",
                         row->note);
            draw_camera(pen, row, colors[pass]);
            if (row->style != GORE_ROW_PLAIN) easel_tag(bench->easel, row->to, colors[pass], text);
        }
    }
}

void sketches_draw(Workbench *bench, const GoreCamera *camera, Box room) {
    const bool *shown = bench->layers;
    uint32_t layers = (shown[LAYER_HULLS] ? GORE_DEBUG_HULLS : 0) |
                      (shown[LAYER_JOINTS] ? GORE_DEBUG_JOINTS : 0) |
                      (shown[LAYER_IMPULSES] ? GORE_DEBUG_IMPULSES : 0) |
                      (shown[LAYER_ORGANS] ? GORE_DEBUG_ORGANS : 0);
    GoreDebugDraw pen = easel_begin(bench->easel, &bench->ui, camera,
                                    (Box){0, 0, bench->ui.width, bench->ui.height}, room);
    uint32_t focus = bench->repeat.take ? bench->repeat.take->victim : 0;
    if (layers)
        gore_workbench_debug_draw(workbench_shown_world(bench), camera, layers, focus, &pen);
    if (shown[LAYER_IMPULSES]) draw_blows(bench, &pen);
    if (shown[LAYER_CAMERAS]) draw_cameras(bench, &pen);
    easel_end(bench->easel);
}
