#include "app/window/hud.h"

#include "app/window/keys.h"
#include "app/window/weapon_slots.h"

#include <cglm/struct.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const uint32_t white = 0xF2F0EBFF, grey = 0xC4C2BDFF, amber = 0xFFC857FF, red = 0xFF5A47FF,
                      green = 0x8CE08CFF, shade = 0x0C0C1090;
static const float margin = 14, padding = 8;
static const float feed_seconds = 5, marker_seconds = 0.25f;

static const char *const keys[][2] = {
    {"W A S D", "walk"},
    {"Shift, Space", "run, jump"},
    {"Mouse", "look, fire, scope"},
    {"0-9, wheel", "weapon; twice for more"},
    {"F, V", "glory kill, view"},
    {"K", "repeat the last kill"},
    {"Tab, F1-F8", "pick, overlays"},
    {"` or ~", "Lua console"},
    {"P, T", "pause, slow motion"},
    {"F9, F10", "quick save, load"},
    {"R, G", "restart, gore level"},
    {"H", "hide keys"},
    {"Esc", "free the mouse; quit"},
};

static const char *const gore_levels[] = {
    [GORE_LEVEL_FULL] = NULL, [GORE_LEVEL_REDUCED] = "reduced gore", [GORE_LEVEL_NONE] = "no gore"};

void hud_print(Hud *hud, uint32_t color, const char *format, ...) {
    memmove(hud->feed + 1, hud->feed, sizeof hud->feed - sizeof hud->feed[0]);
    hud->feed[0] = (HudLine){.color = color, .seconds_left = feed_seconds};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(hud->feed[0].text, sizeof hud->feed[0].text, format, arguments);
    va_end(arguments);
    hud->feed[0].text[strcspn(hud->feed[0].text, "\n")] = '\0';
}

void hud_on_event(Hud *hud, const GoreEvent *event) {
    const GoreHit *hit = event->hit;
    if (event->type == GORE_EVENT_HIT && hit->on_living) {
        hud->marker_is_kill = hit->lethal || (hud->marker_left > 0 && hud->marker_is_kill);
        hud->marker_left = marker_seconds;
        const char *detail = hit->armor[0]        ? hit->armor
                             : hit->weak_point[0] ? hit->weak_point
                                                  : hit->organ;
        hud_print(hud, hit->lethal ? red : white, "%s%s: %s%s%s  %.0f (x%.2g)",
                  hit->lethal ? "killed " : "", event->enemy, hit->part, detail[0] ? ", " : "",
                  detail, hit->damage, hit->weight);
    } else if (event->type == GORE_EVENT_LOG) {
        hud_print(hud, amber, "%s", event->message);
    } else if (event->type == GORE_EVENT_RELOAD) {
        hud->error = (ErrorPanel){0};
        hud_print(hud, green, "scripts reloaded");
    } else if (event->type == GORE_EVENT_SCRIPT_ERROR) {
        error_panel_set(&hud->error, event);
    }
}

/// One line of text on a dark background. `align` is 0 to start at `x`, 0.5 to centre on it and 1
/// to end.
static void draw_label(Overlay *overlay, float x, float y, float align, OverlayFont font,
                       uint32_t color, const char *text) {
    float width = overlay_text_width(overlay, font, text) + 2 * padding;
    x = roundf(x - width * align);
    overlay_rectangle(overlay, x, y, width, overlay_line_height(overlay, font) + 2,
                      ui_faded(shade, (float)(color & 0xFFU) / 255));
    overlay_text(overlay, x + padding, y + 1, font, color, text);
}

static void draw_crosshair(const Hud *hud, Overlay *overlay, float x, float y) {
    for (int arm = 0; arm < 4; arm++) {
        float across = arm % 2 ? 1.0f : -1.0f, down = arm / 2 ? 1.0f : -1.0f;
        float dx = (across + down) / 2, dy = (across - down) / 2;
        overlay_line(overlay, x + dx * 4, y + dy * 4, x + dx * 10, y + dy * 10, 3.5f, shade);
        overlay_line(overlay, x + dx * 4, y + dy * 4, x + dx * 10, y + dy * 10, 1.5f, white);
        float reach = hud->marker_is_kill ? 18 : 13;
        overlay_line(
            overlay, x + across * 8, y + down * 8, x + across * reach, y + down * reach, 2,
            ui_faded(hud->marker_is_kill ? red : white, 2 * hud->marker_left / marker_seconds));
    }
}

/// Where a shot would land, in half heights from the middle of the picture. In third person the
/// camera is beside the line of fire.
static vec2s aim_on_screen(GoreWorld *world) {
    const float furthest = 200; // Metres.
    const GoreAttackerDef *attacker = gore_world_attacker(world);
    if (!attacker || !gore_world_third_person(world)) return glms_vec2_zero();
    GoreCastDef cast = gore_cast_def();
    cast.from = attacker->eye;
    cast.to = (GoreVec3){cast.from.x + attacker->forward.x * furthest,
                         cast.from.y + attacker->forward.y * furthest,
                         cast.from.z + attacker->forward.z * furthest};
    const GoreCastHit *hit = NULL;
    gore_world_cast(world, &cast, &hit);
    GoreVec3 point = hit ? hit->point : cast.to;
    GoreCamera camera = gore_world_camera(world);
    vec3s way = {
        {point.x - camera.position.x, point.y - camera.position.y, point.z - camera.position.z}};
    vec3s forward = {{camera.forward.x, camera.forward.y, camera.forward.z}},
          up = {{camera.up.x, camera.up.y, camera.up.z}};
    float half_height = fmaxf(glms_vec3_dot(way, forward), 0.1f) * tanf(camera.field_of_view / 2);
    return (vec2s){{glms_vec3_dot(way, glms_vec3_cross(forward, up)) / half_height,
                    glms_vec3_dot(way, up) / half_height}};
}

static void draw_keys(Overlay *overlay) {
    enum { KEY_COUNT = sizeof keys / sizeof keys[0] };
    float line = overlay_line_height(overlay, OVERLAY_SMALL), widths[2] = {0};
    for (int i = 0; i < KEY_COUNT * 2; i++) {
        widths[i % 2] =
            fmaxf(widths[i % 2], overlay_text_width(overlay, OVERLAY_SMALL, keys[i / 2][i % 2]));
    }
    overlay_rectangle(overlay, margin, margin, widths[0] + widths[1] + 4 * padding,
                      line * KEY_COUNT + 2 * padding, shade);
    for (int i = 0; i < KEY_COUNT; i++) {
        float y = margin + padding + line * (float)i;
        overlay_text(overlay, margin + padding, y, OVERLAY_SMALL, amber,
                     keys_relabel(keys[i][0]).text);
        overlay_text(overlay, margin + 3 * padding + widths[0], y, OVERLAY_SMALL, white,
                     keys[i][1]);
    }
}

/// Shows the row of slots that holds the chosen one, with a plus where its key leads on.
static void draw_weapons(Overlay *overlay, const GoreWorld *world, uint32_t chosen, float bottom) {
    float x = margin, y = bottom - overlay_line_height(overlay, OVERLAY_SMALL);
    const GoreWeapon *weapon = NULL;
    uint32_t first = chosen - chosen % WEAPON_KEYS;
    for (uint32_t i = first; i < first + WEAPON_KEYS && (weapon = weapon_in_slot(world, i)); i++) {
        char text[HUD_LINE_CAPACITY];
        snprintf(text, sizeof text, "%u %s%s", (i + 1) % WEAPON_KEYS, weapon->name,
                 weapon_in_slot(world, i + WEAPON_KEYS) ? " +" : "");
        draw_label(overlay, x, y, 0, OVERLAY_SMALL, i == chosen ? amber : ui_faded(grey, 0.75f),
                   text);
        x += overlay_text_width(overlay, OVERLAY_SMALL, text) + 2 * padding + 3;
    }
}

static void draw_feed(Hud *hud, const Ui *ui, Box area, float seconds) {
    for (int i = 0; i < HUD_FEED_LINES; i++) {
        HudLine *entry = &hud->feed[i];
        entry->seconds_left = fmaxf(entry->seconds_left - seconds, 0);
        if (entry->seconds_left == 0) continue;
        Box row = box_cut_top(&area, overlay_line_height(ui->overlay, OVERLAY_SMALL) + 2);
        box_cut_top(&area, 2);
        float width = overlay_text_width(ui->overlay, OVERLAY_SMALL, entry->text) + 2 * padding;
        row = box_cut_right(&row, fminf(width, row.width));
        ui_fill(ui, row, ui_faded(shade, entry->seconds_left));
        ui_text(ui, box_inset(row, padding, 0), 0, OVERLAY_SMALL,
                ui_faded(entry->color, entry->seconds_left), entry->text);
    }
}

static void draw_banner(Overlay *overlay, HudStatus status, Box area) {
    char speed[HUD_LINE_CAPACITY];
    snprintf(speed, sizeof speed, "speed ×%g", status.time_scale);
    const char *banner = status.paused                               ? "paused"
                         : status.mouse_free && !status.in_workbench ? "click to play"
                         : status.time_scale != 1                    ? speed
                                                  : gore_levels[status.gore_level];
    if (banner)
        draw_label(overlay, area.x + area.width / 2, area.y, 0.5f, OVERLAY_LARGE, white, banner);
}

void hud_draw(Hud *hud, const Ui *ui, GoreWorld *world, HudStatus status, Box area, float seconds) {
    area = box_inset(area, margin, margin);
    if (!status.repeating && gore_world_player_has_control(world)) {
        vec2s aim = aim_on_screen(world);
        draw_crosshair(hud, ui->overlay, (ui->width + aim.x * ui->height) / 2,
                       (1 - aim.y) * ui->height / 2);
        if (!status.in_workbench) {
            if (!hud->keys_hidden && !status.has_overlays) draw_keys(ui->overlay);
            draw_weapons(ui->overlay, world, status.weapon, area.y + area.height);
            box_cut_bottom(&area, UI_BAR);
        }
    }
    if (!status.repeating) draw_banner(ui->overlay, status, area);
    draw_feed(hud, ui, area, seconds);
    // It is read sooner than anything else, so it may cover the panels at the sides.
    error_panel_draw(hud->error.message[0] ? &hud->error : &hud->shader_error, ui,
                     (Box){margin, area.y, ui->width - 2 * margin, area.height});
    hud->marker_left = fmaxf(hud->marker_left - seconds, 0);
}

void hud_draw_notice(Overlay *overlay, const char *text, int width, int height) {
    overlay_start_frame(overlay, width, height);
    overlay_rectangle(overlay, 0, 0, (float)width, (float)height, shade | 0xFFU);
    draw_label(overlay, (float)width / 2, (float)height / 2, 0.5f, OVERLAY_LARGE, white, text);
    overlay_end(overlay);
}
