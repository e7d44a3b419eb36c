#include "draw/frame.h"

bool frame_add_item(Frame *frame, const GoreDrawItem *item) {
    const GoreDrawItem *copy = ARENA_COPY(&frame->arena, GoreDrawItem, item, 1);
    return copy && ARRAY_PUSH(frame->arena.allocator, &frame->items, copy);
}

bool frame_add_light(Frame *frame, const GoreLight *light) {
    const GoreLight *copy = ARENA_COPY(&frame->arena, GoreLight, light, 1);
    return copy && ARRAY_PUSH(frame->arena.allocator, &frame->lights, copy);
}

bool frame_add_streak(Frame *frame, const GoreStreak *streak) {
    const GoreStreak *copy = ARENA_COPY(&frame->arena, GoreStreak, streak, 1);
    return copy && ARRAY_PUSH(frame->arena.allocator, &frame->streaks, copy);
}

void frame_begin(Frame *frame) {
    arena_reset(&frame->arena);
    frame->list = (GoreDrawList){0};
    frame->items.count = frame->lights.count = frame->streaks.count = 0;
}

const GoreDrawList *frame_finish(Frame *frame) {
    frame->list.items = frame->items.items;
    frame->list.lights = frame->lights.items;
    frame->list.streaks = frame->streaks.items;
    frame->list.item_count = (uint32_t)frame->items.count;
    frame->list.light_count = (uint32_t)frame->lights.count;
    frame->list.streak_count = (uint32_t)frame->streaks.count;
    return &frame->list;
}

void frame_free(Frame *frame) {
    ARRAY_FREE(frame->arena.allocator, &frame->items);
    ARRAY_FREE(frame->arena.allocator, &frame->lights);
    ARRAY_FREE(frame->arena.allocator, &frame->streaks);
    arena_free(&frame->arena);
}
