// `gore inspect --png`: a sheet with a model's parts, its joints, and its bones and organs.
#include "app/commands/commands.h"
#include "app/replay/inputs.h"
#include "app/window/screen.h"
#include "app/workbench/debug_renderer.h"
#include "platform/file.h"

#include <cglm/struct.h>
#include <stdlib.h>

enum { CHANNELS = 3, PANEL_COUNT = 3, HEADING_HEIGHT = 44, LABEL_WIDTH = 280 };
/// Upright bodies stand side by side, and long ones lie one above another.
static const Size upright_panel = {780, 720}, long_panel = {1280, 480};
static const float field_of_view = 0.3f; ///< Narrow, so that near and far are drawn at one scale.

static const struct {
    const char *title;
    uint32_t layer;
    float turn;    ///< Radians from the front or side view.
    float dimming; ///< How far the body is dimmed.
} panels[PANEL_COUNT] = {
    {"Parts and hit hulls", GORE_DEBUG_PARTS, 0, 0.35f},
    {"Joints and their limits", GORE_DEBUG_JOINTS, 0.6f, 0.5f},
    {"Bones and organs", GORE_DEBUG_ORGANS, 0, 0.62f},
};

typedef struct AnatomySheet {
    GoreWorld *world;
    const char *name;
    vec3s middle, extents;
    bool is_long;
    Size panel;
    Screen screen;
    Ui ui;
    DebugRenderer *debug_renderer;
} AnatomySheet;

/// From the front; or from the left, for a body that is deeper than it is wide.
static GoreCamera frame_body(const AnatomySheet *sheet, float turn) {
    vec3s extents = sheet->extents;
    float yaw = extents.z > extents.x ? GLM_PI_2f - turn : turn;
    float across = fabsf(cosf(yaw)) * extents.x + fabsf(sinf(yaw)) * extents.z;
    float depth = fabsf(sinf(yaw)) * extents.x + fabsf(cosf(yaw)) * extents.z;
    float width = (float)sheet->panel.width, height = (float)sheet->panel.height;
    float metres_per_pixel =
        fmaxf(extents.y / (height - 2.5f * HEADING_HEIGHT), across / (width - LABEL_WIDTH));
    float distance = metres_per_pixel * height / 2 / tanf(field_of_view / 2) + depth / 2;
    GoreVec3 out = {sinf(yaw), 0, cosf(yaw)};
    GoreVec3 eye = {sheet->middle.x + out.x * distance,
                    sheet->middle.y + metres_per_pixel * HEADING_HEIGHT / 2,
                    sheet->middle.z + out.z * distance};
    return (GoreCamera){eye, {-out.x, 0, -out.z}, {0, 1, 0}, field_of_view};
}

static bool draw_panel(AnatomySheet *sheet, int index) {
    Ui *ui = &sheet->ui;
    GoreCamera camera = frame_body(sheet, panels[index].turn);
    if (!screen_draw_from(&sheet->screen, sheet->world, &camera)) return false;
    Box view = {0, 0, (float)sheet->panel.width, (float)sheet->panel.height}, area = view;
    overlay_start_frame(ui->overlay, sheet->panel.width, sheet->panel.height);
    ui_fill(ui, view, ui_faded(UI_PANEL | 0xFFU, panels[index].dimming));
    Box heading = box_cut_top(&area, HEADING_HEIGHT);
    GoreDebugDraw draw = debug_renderer_begin(sheet->debug_renderer, ui, &camera, view,
                                              box_inset(area, UI_GAP, UI_GAP));
    gore_workbench_debug_draw(sheet->world, &camera, panels[index].layer, 1, &draw);
    debug_renderer_end(sheet->debug_renderer);
    ui_fill(ui, heading, UI_PANEL | 0xFFU);
    ui_fill(ui, box_cut_right(&area, 2), UI_PANEL | 0xFFU);
    heading = box_inset(heading, 2 * UI_PADDING, 0);
    ui_text(ui, heading, 0, OVERLAY_BOLD, UI_AMBER, panels[index].title);
    char caption[256];
    snprintf(caption, sizeof caption, "%s, %.2f m tall", sheet->name, sheet->extents.y);
    if (index == 0) ui_text(ui, heading, 1, OVERLAY_TINY, UI_TEXT, caption);
    overlay_end(ui->overlay);
    return true;
}

static bool draw_sheet(AnatomySheet *sheet, const char *path) {
    Size grid = sheet->is_long ? (Size){1, PANEL_COUNT} : (Size){PANEL_COUNT, 1};
    size_t panel_bytes = (size_t)sheet->panel.width * (size_t)sheet->panel.height * CHANNELS;
    uint8_t *whole = malloc((PANEL_COUNT + 1) * panel_bytes);
    if (!whole) fprintf(stderr, "gore: out of memory\n");
    bool done = whole != NULL;
    for (int i = 0; done && i < PANEL_COUNT; i++) {
        uint8_t *frame = whole + PANEL_COUNT * panel_bytes;
        done = draw_panel(sheet, i);
        display_read(sheet->screen.display, frame);
        paste_frame(whole, grid.width, i, frame, sheet->panel);
    }
    Size size = {sheet->panel.width * grid.width, sheet->panel.height * grid.height};
    done = done && write_picture(path, size, whole);
    free(whole);
    return done;
}

bool write_anatomy_picture(GoreWorld *world, const char *name, const char *path) {
    GoreVec3 low, high;
    if (!succeeded(world, gore_workbench_spawn_rest_pose(world, name, &low, &high))) return false;
    AnatomySheet sheet = {
        .world = world,
        .name = path_file_name(name),
        .middle = {{(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2}},
        .extents = {{high.x - low.x, high.y - low.y, high.z - low.z}}};
    sheet.is_long = fmaxf(sheet.extents.x, sheet.extents.z) > 1.3f * sheet.extents.y;
    sheet.panel = sheet.is_long ? long_panel : upright_panel;
    bool done = screen_open(&sheet.screen, sheet.panel, GORE_QUALITY_HIGH, false) &&
                (sheet.ui.overlay = overlay_create()) &&
                (sheet.debug_renderer = debug_renderer_create()) && draw_sheet(&sheet, path);
    debug_renderer_destroy(sheet.debug_renderer);
    overlay_destroy(sheet.ui.overlay);
    screen_close(&sheet.screen);
    return done;
}
