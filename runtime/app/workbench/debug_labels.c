// Laying an easel's text out so that none of it overlaps.
#include "app/workbench/debug_renderer_state.h"

#include <SDL.h>

static const float label_height = 16, label_padding = 4, leader_length = 34; // pixels
static const float lying_shape = 2; ///< Points this many times as wide as high are named in rows.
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

/// The room that it takes across (axis 0) or down (1), with a gap.
static float pitch_of(const Easel *easel, const Label *label, int axis) {
    return axis ? label_height + 1 : label_width(easel, label) + label_padding;
}

/// Lines labels up along an axis, in their order, each as near its point as the others allow.
static void spread(const Easel *easel, Label **line, int count, int axis) {
    Box room = easel->room;
    float start = axis ? room.y : room.x, length = axis ? room.height : room.width;
    float next = -INFINITY, sag = 0, total = 0;
    for (int i = 0; i < count; i++) {
        float pitch = pitch_of(easel, line[i], axis), wanted = line[i]->point.raw[axis];
        line[i]->middle.raw[axis] = fmaxf(wanted, next + pitch / 2);
        next = line[i]->middle.raw[axis] + pitch / 2;
        sag += (line[i]->middle.raw[axis] - wanted) / (float)count;
        total += pitch;
    }
    for (int i = 0; i < count; i++) {
        float pitch = pitch_of(easel, line[i], axis), *middle = &line[i]->middle.raw[axis];
        *middle =
            start + fmaxf(fminf(*middle - sag - start - pitch / 2, length - total), 0) + pitch / 2;
        start += pitch;
        length -= pitch;
        total -= pitch;
    }
}

static float widest_of(const Easel *easel, Label **labels, int count) {
    float widest = 0;
    for (int i = 0; i < count; i++) widest = fmaxf(widest, label_width(easel, labels[i]));
    return widest;
}

/// `side` is -1 for the left column, and 1 for the right.
static void place_column(const Easel *easel, Label **column, int count, float edge, float side) {
    Box room = easel->room;
    float widest = widest_of(easel, column, count);
    edge = side < 0 ? fmaxf(edge, room.x + widest) : fminf(edge, room.x + room.width - widest);
    SDL_qsort((void *)column, (size_t)count, sizeof(Label *), compare_heights);
    spread(easel, column, count, 1);
    for (int i = 0; i < count; i++) {
        column[i]->middle.x = edge + side * label_width(easel, column[i]) / 2;
        column[i]->leader_end = (vec2s){{edge, column[i]->middle.y}};
    }
}

/// Deals the labels, which are in order from left to right, into rows above and below.
static void place_rows(const Easel *easel, Label **labels, int count, float top, float bottom) {
    float total = 0;
    for (int i = 0; i < count; i++) total += pitch_of(easel, labels[i], 0);
    int row_count = 2 * (int)ceilf(0.6f * total / easel->room.width);
    for (int row = 0; row < row_count; row++) {
        Label *line[EASEL_MOST_LABELS];
        int length = 0, tier = row / 2;
        for (int i = row; i < count; i += row_count) line[length++] = labels[i];
        spread(easel, line, length, 0);
        float out = 2 * leader_length + (float)tier * (label_height + label_padding);
        for (int i = 0; i < length; i++) {
            line[i]->middle.y = row % 2 ? bottom + out : top - out;
            line[i]->leader_end = line[i]->middle;
        }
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

/// In two columns either side of their points, or in one where there is no room for two; or for a
/// body that is long or lying down, in rows. Returns how many are left.
static int place_callouts(const Easel *easel, Label **callouts, int count) {
    vec2s low = callouts[0]->point, high = low;
    for (int i = 1; i < count; i++) {
        low = glms_vec2_minv(low, callouts[i]->point);
        high = glms_vec2_maxv(high, callouts[i]->point);
    }
    vec2s size = glms_vec2_sub(high, low);
    float spare_left = low.x - easel->room.x, spare_right = easel->room.width - spare_left - size.x;
    bool has_two_sides = fminf(spare_left, spare_right) > 0.75f * widest_of(easel, callouts, count);
    if (!has_two_sides || (float)count * label_height > fmaxf(size.x, size.y))
        count = merge_mirrored(callouts, count);
    SDL_qsort((void *)callouts, (size_t)count, sizeof(Label *), compare_sides);
    if (size.x > lying_shape * size.y) {
        place_rows(easel, callouts, count, low.y, high.y);
        return count;
    }
    int on_left = has_two_sides ? count / 2 : spare_left > spare_right ? count : 0;
    float reach = leader_length + size.y / 8;
    place_column(easel, callouts, on_left, low.x - reach, -1);
    place_column(easel, callouts + on_left, count - on_left, high.x + reach, 1);
    return count;
}

static void draw_callouts(Easel *easel) {
    Label *callouts[EASEL_MOST_LABELS];
    int count = 0;
    for (int i = 0; i < easel->label_count; i++) {
        if (easel->labels[i].kind == LABEL_CALLOUT) callouts[count++] = &easel->labels[i];
    }
    if (count > 0) count = place_callouts(easel, callouts, count);
    for (int i = 0; i < count; i++) {
        vec2s point = callouts[i]->point, end = callouts[i]->leader_end;
        overlay_line(easel->ui->overlay, point.x, point.y, end.x, end.y, 1,
                     ui_faded(callouts[i]->color, 0.7f));
        ui_fill(easel->ui, (Box){point.x - 1.5f, point.y - 1.5f, 3, 3}, UI_TEXT);
    }
    for (int i = 0; i < count; i++) {
        float width = label_width(easel, callouts[i]);
        vec2s middle = callouts[i]->middle;
        draw_plate(easel, callouts[i],
                   (Box){middle.x - width / 2, middle.y - label_height / 2, width, label_height});
    }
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
        if (label->kind == LABEL_CALLOUT) continue;
        Box plate = {label->point.x + UI_GAP, label->point.y - label_height / 2,
                     label_width(easel, label), label_height};
        if (label->kind == LABEL_LEFTWARD) plate.x -= plate.width + 2 * UI_GAP;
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
