#include "draw/frame.h"

#include "world/world_state.h"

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

bool frame_add_blob(Frame *frame, GoreBlob blob) {
    return ARRAY_PUSH(frame->arena.allocator, &frame->blobs, blob);
}

bool frame_add_splash(Frame *frame, GoreSplash splash) {
    return ARRAY_PUSH(frame->arena.allocator, &frame->splashes, splash);
}

bool frame_add_cloud(Frame *frame, GoreCloud cloud) {
    return ARRAY_PUSH(frame->arena.allocator, &frame->clouds, cloud);
}

void frame_begin(Frame *frame) {
    arena_reset(&frame->arena);
    frame->list = (GoreDrawList){0};
    frame->items.count = frame->lights.count = frame->streaks.count = 0;
    frame->blobs.count = frame->splashes.count = frame->clouds.count = 0;
}

const GoreDrawList *frame_finish(Frame *frame) {
    frame->list.items = frame->items.items;
    frame->list.lights = frame->lights.items;
    frame->list.streaks = frame->streaks.items;
    frame->list.item_count = (uint32_t)frame->items.count;
    frame->list.light_count = (uint32_t)frame->lights.count;
    frame->list.streak_count = (uint32_t)frame->streaks.count;
    frame->particles = (GoreParticleList){frame->blobs.items,
                                          frame->splashes.items,
                                          frame->clouds.items,
                                          (uint32_t)frame->blobs.count,
                                          (uint32_t)frame->splashes.count,
                                          (uint32_t)frame->clouds.count};
    if (frame->blobs.count + frame->splashes.count + frame->clouds.count > 0)
        frame->list.particles = &frame->particles;
    return &frame->list;
}

static void reset(GoreWorld *world, void *state) {
    Frame *frame = state;
    frame->arena.allocator = &world->allocator;
}

static void destroy(GoreWorld *world, void *state) {
    Frame *frame = state;
    ARRAY_FREE(&world->allocator, &frame->items);
    ARRAY_FREE(&world->allocator, &frame->lights);
    ARRAY_FREE(&world->allocator, &frame->streaks);
    ARRAY_FREE(&world->allocator, &frame->blobs);
    ARRAY_FREE(&world->allocator, &frame->splashes);
    ARRAY_FREE(&world->allocator, &frame->clouds);
    arena_free(&frame->arena);
}

const System frame_system = {
    .name = "frame", .state_size = sizeof(Frame), .destroy = destroy, .reset = reset};
