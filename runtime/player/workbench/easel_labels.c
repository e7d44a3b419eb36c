// Laying an easel's text out so that none of it overlaps.
#include "player/workbench/easel_state.h"

#include <SDL.h>

static const float label_height = 16, label_padding = 4, leader_length = 34; // pixels
enum { MOST_NUDGES = 4 };

static float label_width(const Easel *easel, const Label *label) {
    return overlay_text_width(easel->ui->overlay, OVERLAY_TINY, label->text) + 2 * label_padding;
}

static void draw_plate(const Easel *easel, const Label *label, Box plate) {
    ui_fill(easel->ui, plate, ui_faded(UI_PANEL, 0.9f * (float)(label->color & 0xFFU) / 255));
    ui_text(easel->ui, plate, 0.5f, OVERLAY_TINY, label->color, label->text);
}

static int compare_heights(const void *left, const void *right) {
    const Label *a = *(Label *const *)left, *b = *(Label *const *)right;
    return (a->point.y > b->point.y) - (a->point.y < b->point.y);
}

static int compare_sides(const void *left, const void *right) {
    const Label *a = *(Label *const *)left, *b = *(Label *const *)right;
    return (a->point.x > b->point.x) - (a->point.x < b->point.x);
}

/// Keeps each as near its point's height as the others allow.
static void stack(Box room, Label **column, int count) {
    const float pitch = label_height + 1;
    SDL_qsort((void *)column, (size_t)count, sizeof(Label *), compare_heights);
    float sag = 0;
    for (int i = 0; i < count; i++) {
        column[i]->y = fmaxf(column[i]->point.y, i > 0 ? column[i - 1]->y + pitch : room.y);
        sag += (column[i]->y - column[i]->point.y) / (float)count;
    }
    for (int i = 0; i < count; i++) {
        float highest = room.y + pitch * ((float)i + 0.5f);
        float lowest = room.y + room.height - pitch * ((float)(count - i) - 0.5f);
        column[i]->y = fmaxf(fminf(column[i]->y - sag, lowest), highest);
    }
}

static float widest_of(const Easel *easel, Label **labels, int count) {
    float widest = 0;
    for (int i = 0; i < count; i++) widest = fmaxf(widest, label_width(easel, labels[i]));
    return widest;
}

/// `side` is -1 for the left column, and 1 for the right.
static void draw_column(const Easel *easel, Label **column, int count, float edge, float side) {
    Box room = easel->room;
    float widest = widest_of(easel, column, count);
    edge = side < 0 ? fmaxf(edge, room.x + widest) : fminf(edge, room.x + room.width - widest);
    stack(room, column, count);
    for (int i = 0; i < count; i++) {
        const Label *label = column[i];
        float width = label_width(easel, label);
        overlay_line(easel->ui->overlay, label->point.x, label->point.y, edge, label->y, 1,
                     ui_faded(label->color, 0.7f));
        ui_fill(easel->ui, (Box){label->point.x - 1.5f, label->point.y - 1.5f, 3, 3}, UI_TEXT);
        draw_plate(easel, label,
                   (Box){side < 0 ? edge - width : edge, label->y - label_height / 2, width,
                         label_height});
    }
}

/// Where a left and a right one say the same, one with no side speaks for both. Returns how many
/// are left.
static int merge_mirrored(Label **callouts, int count) {
    static const char left[] = "left_", right[] = "right_";
    for (int i = 0; i < count; i++) {
        char *text = callouts[i]->text, *side = SDL_strstr(text, left),
             twin[sizeof callouts[i]->text];
        if (!side) continue;
        const char *rest = side + sizeof left - 1;
        SDL_snprintf(twin, sizeof twin, "%.*s%s%s", (int)(side - text), text, right, rest);
        for (int j = 0; j < count; j++) {
            if (SDL_strcmp(callouts[j]->text, twin) != 0) continue;
            SDL_memmove(side, rest, SDL_strlen(rest) + 1);
            callouts[j]->text[0] = '\0';
            break;
        }
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (callouts[i]->text[0]) callouts[kept++] = callouts[i];
    }
    return kept;
}

/// In two columns either side of their points; or in one, where there is no room for two.
static void draw_callouts(Easel *easel) {
    Label *callouts[EASEL_MOST_LABELS];
    vec2s low = {{INFINITY, INFINITY}}, high = {{-INFINITY, -INFINITY}};
    int count = 0;
    for (Label *label = easel->labels; label < easel->labels + easel->label_count; label++) {
        if (!label->is_callout) continue;
        callouts[count++] = label;
        low = glms_vec2_minv(low, label->point);
        high = glms_vec2_maxv(high, label->point);
    }
    if (count == 0) return;
    float spare_left = low.x - easel->room.x,
          spare_right = easel->room.x + easel->room.width - high.x;
    bool has_two_sides = fminf(spare_left, spare_right) > 0.75f * widest_of(easel, callouts, count);
    if (!has_two_sides || (float)count * label_height > high.y - low.y)
        count = merge_mirrored(callouts, count);
    SDL_qsort((void *)callouts, (size_t)count, sizeof(Label *), compare_sides);
    int on_left = has_two_sides ? count / 2 : spare_left > spare_right ? count : 0;
    float reach = leader_length + (high.y - low.y) / 8;
    draw_column(easel, callouts, on_left, low.x - reach, -1);
    draw_column(easel, callouts + on_left, count - on_left, high.x + reach, 1);
}

static bool overlaps_any(Box box, const Box *others, int count) {
    for (int i = 0; i < count; i++) {
        if (box.x < others[i].x + others[i].width && others[i].x < box.x + box.width &&
            box.y < others[i].y + others[i].height && others[i].y < box.y + box.height)
            return true;
    }
    return false;
}

/// One that finds no room near its point is left out.
static void draw_tags(const Easel *easel) {
    Box taken[EASEL_MOST_LABELS];
    int count = 0;
    for (const Label *label = easel->labels; label < easel->labels + easel->label_count; label++) {
        if (label->is_callout) continue;
        Box plate = {label->point.x + UI_GAP, label->point.y - label_height / 2,
                     label_width(easel, label), label_height};
        plate.x = fminf(plate.x, easel->room.x + easel->room.width - plate.width);
        for (int i = 0; i < MOST_NUDGES && overlaps_any(plate, taken, count); i++)
            plate.y += label_height + 1;
        if (overlaps_any(plate, taken, count)) continue;
        taken[count++] = plate;
        draw_plate(easel, label, plate);
    }
}

void easel_draw_labels(Easel *easel) {
    draw_callouts(easel);
    draw_tags(easel);
}
