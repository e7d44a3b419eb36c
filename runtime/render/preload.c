// Drivers finish compiling a program only when it is first drawn with, and once more for each blend
// mode and target. So preloading draws real frames, of stand-ins for all that a kill can show,
// through a scissor box that lets no pixel by.
#include "render/renderer.h"

#include <gore/blood.h>
#include <gore/bulletcam.h>
#include <gore/particle.h>

/// The stand-ins lie this many metres along -Z from a camera at the origin.
#define AHEAD 2.0f

/// Metres: the size of a wound, or the range of a light, that reaches all of any item.
static const float everywhere = 1e6f;

static const GoreEnvironment environment = {.sun_direction = {0, 1, 0}, .exposure = 1};
static const GoreMat4 identity = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};

static const uint8_t blank_pixels[2 * 2 * 4];
static const GoreTexture blank = {0x676F72652D626C61, blank_pixels, 2, 2, {0}}; // Any rare key.

static bool draw_item(GoreRenderer *renderer, const GoreDrawItem *item, const GoreViewDef *view) {
    GoreDrawList list = {.environment = &environment, .items = &item, .item_count = 1};
    return renderer_draw_frame(renderer, &list, view);
}

/// Draws an item with a coat: with its cavity, and then unhurt.
static bool draw_coated(GoreRenderer *renderer, const GoreRendererPreloadDef *def,
                        GoreDrawItem item, const GoreViewDef *view) {
    static const uint16_t no_coats[1];
    item.coats = &(GoreCoat){.kind = GORE_COAT_DISSOLVE};
    item.coat_count = item.bone_count = 1;
    item.bone_coats = no_coats;
    if (def->cavities && !draw_item(renderer, &item, view)) return false;
    item.wound_volume = NULL;
    return draw_item(renderer, &item, view);
}

/// Draws an item in each state of harm that needs programs of its own.
static bool draw_harmed(GoreRenderer *renderer, const GoreRendererPreloadDef *def,
                        GoreDrawItem item, const GoreViewDef *view) {
    // One brick that is marked, and then carved, and holds all of any item. Its keys are any rare
    // ones.
    GoreWoundBrick brick = {.flesh_brick = 0};
    GoreWoundVolume volume = {.key = 0x676F72652D776E64,
                              .origin = {-everywhere, -everywhere, -everywhere},
                              .cell_size = everywhere,
                              .flesh_bricks = &(GoreFleshBrick){.grain = {0, INT8_MAX, 0}},
                              .wound_bricks = &brick,
                              .flesh_brick_count = 1,
                              .wound_brick_count = 1};
    item.wound_volume = &volume;
    item.wound_count = 0;
    item.melt = 0;
    renderer->context.preloading_distant = true;
    bool drawn = draw_item(renderer, &item, view);
    renderer->context.preloading_distant = false;
    if (!drawn || !draw_item(renderer, &item, view)) return false;
    volume.key++;
    brick.gaps[0] = -1;
    if (def->cavities && !draw_item(renderer, &item, view)) return false;
    if (def->melting && !draw_coated(renderer, def, item, view)) return false;
    item.melt = 0.5f;
    if (def->melting && def->cavities && !draw_item(renderer, &item, view)) return false;
    item.wound_volume = NULL;
    return !def->melting || draw_item(renderer, &item, view);
}

/// Blood on the level, particles, a tracer, and an X-ray of `body`.
static bool draw_effects(GoreRenderer *renderer, const GoreRendererPreloadDef *def,
                         const GoreDrawItem *body, const GoreViewDef *view) {
    static const uint8_t texels[4 * GORE_BLOOD_SHAPE_SIZE * GORE_BLOOD_SHAPE_SIZE];
    const GoreVec3 place = {0, 0, -AHEAD}, up = {0, 1, 0};
    const GoreBloodVertex corners[3] = {{place, up}, {place, up}, {place, up}};
    const GoreBloodPatch patch = {.shape = texels,
                                  .colors = texels,
                                  .placement = &identity,
                                  .size = AHEAD * AHEAD,
                                  .vertices = corners,
                                  .vertex_count = 3};
    const GoreParticleList particles = {
        &(GoreBlob){.position = place, .radius = 1},
        &(GoreSplash){.position = place, .radius = 1, .axis = up},
        &(GoreCloud){.position = place, .radius = 1},
        1,
        1,
        1,
        1,
        &(GoreSprite){&blank, place, .half_width = 1, .half_height = 1}};
    const GoreXray xray = {
        .center = place, .size = 1, .depth = 1, .bullet = body, .skins = &body, .skin_count = 1};
    const GoreDrawList list = {
        .environment = &environment,
        .streaks = (const GoreStreak *const[]){&(GoreStreak){.tail = place, .head = place}},
        .streak_count = 1,
        .particles = &particles,
        .blood = &(GoreBloodList){(const GoreBloodPatch *const[]){&patch}, 1},
        .cinematic = &(GoreCinematic){.bullet_direction = up, .xray = def->xrays ? &xray : NULL}};
    return renderer_draw_frame(renderer, &list, view);
}

/// What every kill needs, whichever models there are.
static bool draw_stand_ins(GoreRenderer *renderer, const GoreRendererPreloadDef *def,
                           const GoreViewDef *view) {
    static const GoreVertex vertices[] = {{.position = {0, 0, -AHEAD}, .weights = {1}},
                                          {.position = {1, 0, -AHEAD}, .weights = {1}},
                                          {.position = {0, 1, -AHEAD}, .weights = {1}}};
    static const uint32_t indices[] = {0, 1, 2};
    static const GoreMesh mesh = {0x676F72652D676C21, vertices, indices, 3, 3}; // Any rare key.
    static const GoreMaterial skin = {0}, flesh = {.surface = GORE_SURFACE_FLESH},
                              bone = {.surface = GORE_SURFACE_BONE};
    static const GoreMeshRange ranges[] = {{&skin, 0, 3}, {&flesh, 0, 3}, {&bone, 0, 3}};
    const GoreMat4 bones[] = {identity, identity};
    GoreDrawItem item = {
        .mesh = &mesh, .ranges = ranges, .range_count = LENGTH_OF(ranges), .bones = bones};
    for (item.bone_count = 2; item.bone_count > 0; item.bone_count--) {
        if (!draw_item(renderer, &item, view) || !draw_harmed(renderer, def, item, view))
            return false;
    }
    item.bone_count = 1;
    static const GoreMaterial glass = {.blended = true};
    GoreDrawItem skeleton = item;
    skeleton.ranges = &(GoreMeshRange){&glass, 0, 3};
    skeleton.range_count = 1;
    skeleton.xray_depth = 1;
    if (def->melting && !draw_coated(renderer, def, skeleton, view)) return false;
    static const GoreMaterial decal = {.color_texture = &blank, .blended = true, .decal = true};
    static const GoreMaterial glowing = {
        .color_texture = &blank, .blended = true, .emissive_texture = &blank, .decal = true};
    GoreDrawItem mark = item;
    mark.ranges = (GoreMeshRange[]){{&decal, 0, 3}, {&glowing, 0, 3}};
    mark.range_count = 2;
    return draw_item(renderer, &mark, view) && draw_effects(renderer, def, &item, view);
}

static bool is_first_of_its_kind(const GoreDrawList *list, uint32_t index) {
    const GoreDrawItem *item = list->items[index];
    for (uint32_t i = 0; i < index; i++) {
        const GoreDrawItem *other = list->items[i];
        if (other->range_count && other->melt < 1 && other->mesh->key == item->mesh->key &&
            other->substance == item->substance &&
            other->ranges[0].material == item->ranges[0].material)
            return false;
    }
    return true;
}

static bool draw_list(GoreRenderer *renderer, const GoreRendererPreloadDef *def,
                      const GoreViewDef *view) {
    const GoreDrawList *list = def->list;
    for (uint32_t i = 0; i < list->texture_count; i++) {
        if (!resource_cache_bind_texture(&renderer->context, &renderer->cache, list->textures[i],
                                         UNIT_COLOR))
            return false;
    }
    // With no light and with one that reaches everything. This also checks its items.
    const GoreLight *light = &(GoreLight){.color = {1, 1, 1}, .range = everywhere};
    GoreDrawList items = {.environment = &environment,
                          .items = list->items,
                          .lights = &light,
                          .item_count = list->item_count};
    for (; items.light_count < 2; items.light_count++) {
        if (!renderer_draw_frame(renderer, &items, view)) return false;
    }
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        bool is_body = item->bone_count > 1 || item->actor.generation != 0;
        if (is_body && item->range_count && item->melt < 1 && is_first_of_its_kind(list, i) &&
            !draw_harmed(renderer, def, *item, view))
            return false;
    }
    return true;
}

bool renderer_preload(GoreRenderer *renderer, const GoreRendererPreloadDef *def,
                      const GoreViewDef *view) {
    GoreViewDef from_origin = *view;
    from_origin.camera = gore_view_def().camera;
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 0, 0);
    renderer->context.preloading = true;
    bool loaded = draw_stand_ins(renderer, def, &from_origin) &&
                  (!def->list || draw_list(renderer, def, &from_origin));
    renderer->context.preloading = false;
    return loaded;
}
