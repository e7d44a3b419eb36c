// Lays out the debug renderer's labels so that none of it overlaps.
#include "app/workbench/debug_renderer_state.h"

#include <SDL.h>

static const float label_height = 16, label_padding = 4, leader_length = 34; // pixels
static const float row_layout_aspect =
    2; ///< Points this many times as wide as high are named in rows.
enum { MAX_SHIFTS = 4 };

static float label_width(const DebugRenderer *debug_renderer, const Label *label) {
    return overlay_text_width(debug_renderer->ui->overlay, OVERLAY_TINY, label->text) +
           2 * label_padding;
}

static void draw_label(const DebugRenderer *debug_renderer, const Label *label, Box background) {
    ui_fill(debug_renderer->ui, background,
            ui_faded(UI_PANEL, 0.9f * (float)(label->color & 0xFFU) / 255));
    ui_text(debug_renderer->ui, background, 0.5f, OVERLAY_TINY, label->color, label->text);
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
static float spacing_of(const DebugRenderer *debug_renderer, const Label *label, int axis) {
    return axis ? label_height + 1 : label_width(debug_renderer, label) + label_padding;
}

/// Lines labels up along an axis, in their order, each as near its point as the others allow.
static void spread(const DebugRenderer *debug_renderer, Label **line, int count, int axis) {
    Box area = debug_renderer->area;
    float start = axis ? area.y : area.x, length = axis ? area.height : area.width;
    float next = -INFINITY, mean_offset = 0, total = 0;
    for (int i = 0; i < count; i++) {
        float spacing = spacing_of(debug_renderer, line[i], axis),
              wanted = line[i]->point.raw[axis];
        line[i]->middle.raw[axis] = fmaxf(wanted, next + spacing / 2);
        next = line[i]->middle.raw[axis] + spacing / 2;
        mean_offset += (line[i]->middle.raw[axis] - wanted) / (float)count;
        total += spacing;
    }
    for (int i = 0; i < count; i++) {
        float spacing = spacing_of(debug_renderer, line[i], axis),
              *middle = &line[i]->middle.raw[axis];
        *middle = start +
                  fmaxf(fminf(*middle - mean_offset - start - spacing / 2, length - total), 0) +
                  spacing / 2;
        start += spacing;
        length -= spacing;
        total -= spacing;
    }
}

static float widest_of(const DebugRenderer *debug_renderer, Label **labels, int count) {
    float widest = 0;
    for (int i = 0; i < count; i++) widest = fmaxf(widest, label_width(debug_renderer, labels[i]));
    return widest;
}

/// `side` is -1 for the left column, and 1 for the right.
static void place_column(const DebugRenderer *debug_renderer, Label **column, int count, float edge,
                         float side) {
    Box area = debug_renderer->area;
    float widest = widest_of(debug_renderer, column, count);
    edge = side < 0 ? fmaxf(edge, area.x + widest) : fminf(edge, area.x + area.width - widest);
    SDL_qsort((void *)column, (size_t)count, sizeof(Label *), compare_heights);
    spread(debug_renderer, column, count, 1);
    for (int i = 0; i < count; i++) {
        column[i]->middle.x = edge + side * label_width(debug_renderer, column[i]) / 2;
        column[i]->leader_end = (vec2s){{edge, column[i]->middle.y}};
    }
}

/// Deals the labels, which are in order from left to right, into rows above and below.
static void place_rows(const DebugRenderer *debug_renderer, Label **labels, int count, float top,
                       float bottom) {
    float total = 0;
    for (int i = 0; i < count; i++) total += spacing_of(debug_renderer, labels[i], 0);
    int row_count = 2 * (int)ceilf(0.6f * total / debug_renderer->area.width);
    for (int row = 0; row < row_count; row++) {
        Label *line[DEBUG_MAX_LABELS];
        int length = 0, tier = row / 2;
        for (int i = row; i < count; i += row_count) line[length++] = labels[i];
        spread(debug_renderer, line, length, 0);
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
             mirrored[sizeof callouts[i]->text];
        if (!side) continue;
        const char *rest = side + sizeof left - 1;
        SDL_snprintf(mirrored, sizeof mirrored, "%.*s%s%s", (int)(side - text), text, right, rest);
        for (int j = 0; j < count; j++) {
            if (SDL_strcmp(callouts[j]->text, mirrored) != 0) continue;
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
static int place_callouts(const DebugRenderer *debug_renderer, Label **callouts, int count) {
    vec2s low = callouts[0]->point, high = low;
    for (int i = 1; i < count; i++) {
        low = glms_vec2_minv(low, callouts[i]->point);
        high = glms_vec2_maxv(high, callouts[i]->point);
    }
    vec2s size = glms_vec2_sub(high, low);
    float spare_left = low.x - debug_renderer->area.x,
          spare_right = debug_renderer->area.width - spare_left - size.x;
    bool has_two_sides =
        fminf(spare_left, spare_right) > 0.75f * widest_of(debug_renderer, callouts, count);
    if (!has_two_sides || (float)count * label_height > fmaxf(size.x, size.y))
        count = merge_mirrored(callouts, count);
    SDL_qsort((void *)callouts, (size_t)count, sizeof(Label *), compare_sides);
    if (size.x > row_layout_aspect * size.y) {
        place_rows(debug_renderer, callouts, count, low.y, high.y);
        return count;
    }
    int on_left = has_two_sides ? count / 2 : spare_left > spare_right ? count : 0;
    float reach = leader_length + size.y / 8;
    place_column(debug_renderer, callouts, on_left, low.x - reach, -1);
    place_column(debug_renderer, callouts + on_left, count - on_left, high.x + reach, 1);
    return count;
}

static void draw_callouts(DebugRenderer *debug_renderer) {
    Label *callouts[DEBUG_MAX_LABELS];
    int count = 0;
    for (int i = 0; i < debug_renderer->label_count; i++) {
        if (debug_renderer->labels[i].kind == LABEL_CALLOUT)
            callouts[count++] = &debug_renderer->labels[i];
    }
    if (count > 0) count = place_callouts(debug_renderer, callouts, count);
    for (int i = 0; i < count; i++) {
        vec2s point = callouts[i]->point, end = callouts[i]->leader_end;
        overlay_line(debug_renderer->ui->overlay, point.x, point.y, end.x, end.y, 1,
                     ui_faded(callouts[i]->color, 0.7f));
        ui_fill(debug_renderer->ui, (Box){point.x - 1.5f, point.y - 1.5f, 3, 3}, UI_TEXT);
    }
    for (int i = 0; i < count; i++) {
        float width = label_width(debug_renderer, callouts[i]);
        vec2s middle = callouts[i]->middle;
        draw_label(debug_renderer, callouts[i],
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
static void draw_tags(const DebugRenderer *debug_renderer) {
    Box taken[DEBUG_MAX_LABELS];
    int count = 0;
    for (const Label *label = debug_renderer->labels;
         label < debug_renderer->labels + debug_renderer->label_count; label++) {
        if (label->kind == LABEL_CALLOUT) continue;
        Box background = {label->point.x + UI_GAP, label->point.y - label_height / 2,
                          label_width(debug_renderer, label), label_height};
        if (label->kind == LABEL_LEFTWARD) background.x -= background.width + 2 * UI_GAP;
        background.x = fminf(background.x, debug_renderer->area.x + debug_renderer->area.width -
                                               background.width);
        for (int i = 0; i < MAX_SHIFTS && overlaps_any(background, taken, count); i++)
            background.y += label_height + 1;
        if (overlaps_any(background, taken, count)) continue;
        taken[count++] = background;
        draw_label(debug_renderer, label, background);
    }
}

void debug_renderer_draw_labels(DebugRenderer *debug_renderer) {
    draw_callouts(debug_renderer);
    draw_tags(debug_renderer);
}
