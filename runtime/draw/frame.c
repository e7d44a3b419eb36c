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

bool frame_add_sprite(Frame *frame, GoreSprite sprite) {
    return ARRAY_PUSH(frame->arena.allocator, &frame->sprites, sprite);
}

bool frame_add_texture(Frame *frame, const GoreTexture *texture) {
    return ARRAY_PUSH(frame->arena.allocator, &frame->textures, texture);
}

void frame_begin(Frame *frame) {
    arena_reset(&frame->arena);
    frame->list = (GoreDrawList){0};
    frame->items.count = frame->lights.count = frame->streaks.count = 0;
    frame->blobs.count = frame->splashes.count = frame->clouds.count = 0;
    frame->sprites.count = frame->textures.count = 0;
}

const GoreDrawList *frame_finish(Frame *frame) {
    frame->list.items = frame->items.items;
    frame->list.lights = frame->lights.items;
    frame->list.streaks = frame->streaks.items;
    frame->list.item_count = (uint32_t)frame->items.count;
    frame->list.light_count = (uint32_t)frame->lights.count;
    frame->list.streak_count = (uint32_t)frame->streaks.count;
    frame->list.textures = frame->textures.items;
    frame->list.texture_count = (uint32_t)frame->textures.count;
    frame->particles = (GoreParticleList){frame->blobs.items,
                                          frame->splashes.items,
                                          frame->clouds.items,
                                          (uint32_t)frame->blobs.count,
                                          (uint32_t)frame->splashes.count,
                                          (uint32_t)frame->clouds.count,
                                          (uint32_t)frame->sprites.count,
                                          frame->sprites.items};
    if (frame->blobs.count + frame->splashes.count + frame->clouds.count + frame->sprites.count > 0)
        frame->list.particles = &frame->particles;
    return &frame->list;
}

/// From 1 in the middle to 0 at a `distance` of 1.
static float falloff(float distance, float sharpness) {
    return powf(fmaxf(1 - distance * distance, 0), sharpness);
}

static void paint_white(uint8_t pixel[4], float alpha) {
    pixel[0] = pixel[1] = pixel[2] = UINT8_MAX;
    pixel[3] = (uint8_t)(UINT8_MAX * alpha);
}

static void paint_art(SpriteArt *art) {
    const float middle = (SPRITE_ART_SIDE - 1) / 2.0f;
    // The line is a thin core in a faint halo, which keeps its colour when the core burns white.
    const float dot_sharpness = 2, halo_sharpness = 4, core_sharpness = 50, halo_share = 0.07f;
    for (int y = 0; y < SPRITE_ART_SIDE; y++) {
        float down = (float)y / middle - 1;
        paint_white(art->line_pixels[y], glm_lerp(falloff(down, core_sharpness),
                                                  falloff(down, halo_sharpness), halo_share));
        for (int x = 0; x < SPRITE_ART_SIDE; x++)
            paint_white(art->dot_pixels[y][x],
                        falloff(hypotf((float)x / middle - 1, down), dot_sharpness));
    }
    art->dot = (GoreTexture){hash_bytes(art->dot_pixels, sizeof art->dot_pixels, 0),
                             art->dot_pixels[0][0],
                             SPRITE_ART_SIDE,
                             SPRITE_ART_SIDE,
                             {0}};
    art->line = (GoreTexture){hash_bytes(art->line_pixels, sizeof art->line_pixels, 0),
                              art->line_pixels[0],
                              1,
                              SPRITE_ART_SIDE,
                              {0}};
}

static void reset(GoreWorld *world, void *state) {
    Frame *frame = state;
    frame->arena.allocator = &world->allocator;
    paint_art(&frame->art);
}

static void destroy(GoreWorld *world, void *state) {
    Frame *frame = state;
    ARRAY_FREE(&world->allocator, &frame->items);
    ARRAY_FREE(&world->allocator, &frame->lights);
    ARRAY_FREE(&world->allocator, &frame->streaks);
    ARRAY_FREE(&world->allocator, &frame->blobs);
    ARRAY_FREE(&world->allocator, &frame->splashes);
    ARRAY_FREE(&world->allocator, &frame->clouds);
    ARRAY_FREE(&world->allocator, &frame->sprites);
    ARRAY_FREE(&world->allocator, &frame->textures);
    arena_free(&frame->arena);
}

/// Touches the memory that a grenade in a crowd of 30 needs, to spare that frame the page faults.
static void end_load(GoreWorld *world, void *state, bool succeeded) {
    enum { KILL_FRAME_BYTES = 4 << 20 };
    Arena *arena = &((Frame *)state)->arena;
    if (!succeeded || world->catalog.enemies.count == 0 || arena->blocks) return;
    if (arena_allocate(arena, KILL_FRAME_BYTES, 1)) arena_reset(arena);
}

const System frame_system = {.name = "frame",
                             .state_size = sizeof(Frame),
                             .destroy = destroy,
                             .reset = reset,
                             .end_load = end_load};
