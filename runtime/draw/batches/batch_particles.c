// Particles and streaks as sprites that face the camera: for each picture, translucent batches and
// ones that glow.
#include "draw/batches/batcher.h"

#include <gore/particle.h>
#include <stdlib.h>

/// Drops touch and merge in the full renderer, so alone they are drawn a little larger.
static const float drop_growth = 1.35f, drop_brightness = 1.8f;
static const float mean_heat = 0.15f; ///< A cloud's glow is that of its thickest part.

/// So that a batch fits in a chunk; see batch_memory.c.
enum { MOST_CARDS_IN_A_BATCH = 1024 };

/// The cards of one kind and picture, which fill one batch after another.
typedef struct CardRun {
    GoreBatchKind kind;
    BatchTexture *image;
    uint32_t most_left; ///< How many more may come.
    uint32_t room;      ///< In `batch`.
    Batch *batch;
} CardRun;

typedef struct Billboards {
    Batcher *batcher;
    CardRun translucent, glowing;
    Vec3 eye, up;
} Billboards;

typedef struct Billboard {
    Sprite sprite;
    Vec3 center, stretch;          ///< The sprite's u runs along the stretch.
    float half_width, half_length; ///< Before it is stretched.
    float spin;                    ///< Of one that is not.
    Vec3 color;
    float alpha;
    const float *uv; ///< For a picture of its own: left, top, right and bottom.
} Billboard;

/// A batch with room for the next card, or null if memory ran out.
static Batch *batch_for_card(Batcher *batcher, CardRun *run) {
    if (run->room == 0) {
        size_t room =
            run->most_left < MOST_CARDS_IN_A_BATCH ? run->most_left : MOST_CARDS_IN_A_BATCH;
        // Keys of items and pages are odd, so it is never kept for another frame.
        run->batch = batch_begin(batcher, 0, run->kind, run->image);
        if (!run->batch || !batch_reserve(batcher, run->batch, 4 * room, 6 * room)) return NULL;
        run->room = (uint32_t)room;
    }
    run->room--;
    run->most_left--;
    return run->batch;
}

static void add_billboard(const Billboards *billboards, CardRun *run, Billboard card) {
    Batch *batch = batch_for_card(billboards->batcher, run);
    if (!batch) return;
    Vec3 back = v3_direction(v3_sub(billboards->eye, card.center), v3(0, 0, 1));
    Vec3 right = v3_direction(v3_cross(billboards->up, back), v3(1, 0, 0));
    if (card.spin != 0) right = quat_rotate(quat_about(card.spin, back), right);
    Vec3 along = v3_direction(v3_without(card.stretch, back), right);
    Vec3 across = v3_scale(v3_cross(back, along), card.half_width);
    along = v3_add_scaled(card.stretch, along, card.half_length);
    uint8_t color[4];
    art_encode(card.color, card.alpha, color);
    uint32_t first = batch->shown.vertex_count;
    GoreBatchVertex *corners = batch->vertices + first;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        float u = i == 1 || i == 2 ? 1 : 0, v = i >= 2 ? 1 : 0;
        Vec3 position =
            v3_add_scaled(v3_add_scaled(card.center, along, 2 * u - 1), across, 2 * v - 1);
        // Lit as the floor is, so that it keeps its brightness as the camera turns.
        corners[i] = (GoreBatchVertex){v3_to_public(position), .normal = {0, 1, 0}};
        if (card.uv) {
            corners[i].uv[0] = glm_lerp(card.uv[0], card.uv[2], u);
            corners[i].uv[1] = glm_lerp(card.uv[3], card.uv[1], v);
        } else {
            art_place(card.sprite, card.sprite == SPRITE_CROWN ? v : u,
                      card.sprite == SPRITE_CROWN ? u : v, corners[i].uv);
        }
        memcpy(corners[i].color, color, sizeof color);
    }
    const uint32_t triangles[] = {first, first + 1, first + 2, first, first + 2, first + 3};
    memcpy(batch->indices + batch->shown.index_count, triangles, sizeof triangles);
    batch->shown.vertex_count += 4;
    batch->shown.index_count += COUNT_OF(triangles);
}

/// Starts the two runs of a picture, which have so many cards at most.
static void begin_runs(Billboards *billboards, BatchTexture *image, uint32_t translucent,
                       uint32_t glowing) {
    billboards->translucent = (CardRun){GORE_BATCH_TRANSLUCENT, image, .most_left = translucent};
    billboards->glowing = (CardRun){GORE_BATCH_GLOW, image, .most_left = glowing};
}

static void add_glow(Billboards *billboards, Billboard card, Vec3 light) {
    // Bright light whitens, as it does under tone mapping.
    for (int i = 0; i < 3; i++) card.color.raw[i] = light.raw[i] / (1 + light.raw[i]);
    if (glms_vec3_max(card.color) > 0) add_billboard(billboards, &billboards->glowing, card);
}

static void add_liquid(Billboards *billboards, const GoreParticleList *particles) {
    for (uint32_t i = 0; i < particles->splash_count; i++) {
        const GoreSplash *splash = &particles->splashes[i];
        Vec3 half = v3_scale(v3_from_public(splash->axis), 0.6f);
        add_billboard(billboards, &billboards->translucent,
                      (Billboard){SPRITE_CROWN, v3_add(v3_from_public(splash->position), half),
                                  half, splash->radius * 1.2f, splash->radius * 0.3f,
                                  .color = v3_scale(color_of(splash->color), drop_brightness),
                                  .alpha = 1.5f * splash->density});
    }
    for (uint32_t i = 0; i < particles->blob_count; i++) {
        const GoreBlob *blob = &particles->blobs[i];
        float radius = blob->radius * drop_growth;
        add_billboard(billboards, &billboards->translucent,
                      (Billboard){SPRITE_DROP, v3_from_public(blob->position),
                                  v3_from_public(blob->stretch), radius, radius,
                                  .color = v3_scale(color_of(blob->color), drop_brightness),
                                  .alpha = blob->density});
    }
}

typedef struct DistantCloud {
    const GoreCloud *cloud;
    float distance;
} DistantCloud;

static int furthest_first(const void *a, const void *b) {
    float first = ((const DistantCloud *)a)->distance, second = ((const DistantCloud *)b)->distance;
    return (first < second) - (first > second);
}

static void add_clouds(Billboards *billboards, const GoreParticleList *particles) {
    uint32_t count = particles->cloud_count;
    DistantCloud *order = ARENA_RAW(&billboards->batcher->scratch, DistantCloud, count + 1);
    if (!order) {
        billboards->batcher->failed = true;
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const GoreCloud *cloud = &particles->clouds[i];
        order[i] =
            (DistantCloud){cloud, v3_distance(v3_from_public(cloud->position), billboards->eye)};
    }
    qsort(order, count, sizeof *order, furthest_first);
    for (uint32_t i = 0; i < count; i++) {
        const GoreCloud *cloud = order[i].cloud;
        Billboard card = {SPRITE_CLOUD,
                          v3_from_public(cloud->position),
                          v3_from_public(cloud->stretch),
                          cloud->radius,
                          cloud->radius,
                          2 * PI * cloud->seed,
                          color_of(cloud->color),
                          .alpha = cloud->opacity};
        add_billboard(billboards, &billboards->translucent, card);
        add_glow(billboards, card, v3_scale(color_of(cloud->glow), mean_heat));
    }
}

typedef struct DistantSprite {
    const GoreSprite *sprite;
    float distance;
} DistantSprite;

static int by_picture_and_furthest_first(const void *a, const void *b) {
    const DistantSprite *first = a, *second = b;
    uint64_t key = first->sprite->texture->key, other = second->sprite->texture->key;
    if (key != other) return key < other ? -1 : 1;
    return (first->distance < second->distance) - (first->distance > second->distance);
}

/// A flipbook shows its frames with no blending between them.
static void add_sprites(Billboards billboards, const GoreParticleList *particles) {
    Batcher *batcher = billboards.batcher;
    uint32_t count = particles->sprite_count;
    DistantSprite *order = ARENA_RAW(&batcher->scratch, DistantSprite, count + 1);
    batcher->failed |= !order;
    if (!order) return;
    for (uint32_t i = 0; i < count; i++) {
        const GoreSprite *sprite = &particles->sprites[i];
        order[i] =
            (DistantSprite){sprite, v3_distance(v3_from_public(sprite->position), billboards.eye)};
    }
    qsort(order, count, sizeof *order, by_picture_and_furthest_first);
    for (uint32_t i = 0; i < count; i++) {
        const GoreSprite *sprite = order[i].sprite;
        if (i == 0 || sprite->texture->key != order[i - 1].sprite->texture->key) {
            uint32_t end = i;
            while (end < count && order[end].sprite->texture->key == sprite->texture->key) end++;
            BatchTexture *image = batcher_model_texture(batcher, sprite->texture);
            begin_runs(&billboards, image, end - i, end - i);
        }
        Billboard card = {.center = v3_from_public(sprite->position),
                          .stretch = v3_from_public(sprite->stretch),
                          .half_width = sprite->half_height,
                          .half_length = sprite->half_width,
                          .spin = sprite->angle,
                          .color = color_of(sprite->color),
                          .alpha = sprite->opacity,
                          .uv = sprite->uv};
        Vec3 glow = color_of(sprite->glow);
        if (!sprite->additive) add_billboard(&billboards, &billboards.translucent, card);
        add_glow(&billboards, card, sprite->additive ? v3_add(glow, card.color) : glow);
    }
}

void particles_add_batches(Batcher *batcher, const GoreDrawList *list, const GoreCamera *camera) {
    const GoreParticleList *particles = list->particles ? list->particles : &(GoreParticleList){0};
    Billboards billboards = {batcher, .eye = v3_from_public(camera->position),
                             .up = v3_from_public(camera->up)};
    begin_runs(&billboards, art_sprites(batcher),
               particles->splash_count + particles->blob_count + particles->cloud_count,
               particles->cloud_count + list->streak_count);
    add_liquid(&billboards, particles);
    add_clouds(&billboards, particles);
    add_sprites(billboards, particles);
    for (uint32_t i = 0; i < list->streak_count; i++) {
        const GoreStreak *streak = list->streaks[i];
        Vec3 tail = v3_from_public(streak->tail), head = v3_from_public(streak->head);
        add_glow(&billboards,
                 (Billboard){SPRITE_STREAK, v3_lerp(tail, head, 0.5f),
                             v3_scale(v3_sub(head, tail), 0.5f), streak->width, streak->width,
                             .alpha = 1},
                 color_of(streak->color));
    }
}
