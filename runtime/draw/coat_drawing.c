#include "draw/coat_drawing.h"

#include "body/wounds/coats.h"
#include "draw/substance_drawing.h"

#include <string.h>

/// An X-ray's bones are drawn this many of the body's greatest radii nearer to the eye.
static const float radii_seen_through = 2.2f;

/// Their alphas say how brightly they show.
static const GoreMaterial xray_bone = {.name = "gore_xray_bone",
                                       .color = {1, 1, 1, 0.9f},
                                       .roughness = 1,
                                       .blended = true},
                          xray_organ = {.name = "gore_xray_organ",
                                        .color = {1, 0.3f, 0.25f, 0.45f},
                                        .roughness = 1,
                                        .blended = true};

static uint64_t all_parts(const Actor *actor) {
    return bit(actor_anatomy(actor)->part_count) - 1;
}

/// Finds the strokes of a kind that can show: those from the latest that has covered the whole
/// body. Returns the index of the first, and sets `amount` to the greatest among them.
static int first_shown(const Simulation *sim, const Actor *actor, GoreCoatKind kind,
                       float *amount) {
    *amount = 0;
    for (int i = actor->coats->count - 1; i >= 0; i--) {
        const Coat *coat = &actor->coats->items[i];
        if (coat->kind != kind) continue;
        *amount = fmaxf(*amount, coat->amount);
        if (coat->parts == all_parts(actor) && coat_is_everywhere(sim, coat)) return i;
    }
    return 0;
}

bool coats_hide_actor(const Simulation *sim, const Actor *actor) {
    for (int i = actor->coats ? actor->coats->count - 1 : -1; i >= 0; i--) {
        const Coat *coat = &actor->coats->items[i];
        if (coat->kind == GORE_COAT_DISSOLVE)
            return coat->amount == 1 && coat->parts == all_parts(actor) &&
                   coat_is_everywhere(sim, coat);
    }
    return false;
}

bool coats_dress_item(const Simulation *sim, Frame *frame, const Actor *actor, GoreDrawItem *item) {
    if (!actor->coats || actor->coats->count == 0) return true;
    const Anatomy *anatomy = actor_anatomy(actor);
    GoreCoat *shown = ARENA_RAW(&frame->arena, GoreCoat, actor->coats->count);
    // They are listed twice, for jointed meshes; see anatomy/limb_fractures.h.
    uint16_t *masks = ARENA_NEW(&frame->arena, uint16_t, 2 * anatomy->skeleton.bone_count);
    if (!shown || !masks) return false;
    for (int i = 0; i < actor->coats->count; i++) {
        const Coat *coat = &actor->coats->items[i];
        float amount = 0;
        if (i < first_shown(sim, actor, coat->kind, &amount) || amount == 0) continue;
        for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
            if (coat->parts & bit(anatomy->bone_parts[bone]))
                masks[bone] |= (uint16_t)bit((int)item->coat_count);
        }
        // A stroke that hides others is drawn finished, or they would be missed between two steps.
        shown[item->coat_count++] =
            coat_shown(sim, coat, coat_is_everywhere(sim, coat) ? 0 : frame->steps_ago);
    }
    int bone_count = anatomy->skeleton.bone_count;
    for (int bone = 0; bone < bone_count; bone++) masks[bone_count + bone] = masks[bone];
    item->coats = shown;
    item->bone_coats = masks;
    return true;
}

bool coats_dress_prop(Frame *frame, const Prop *prop, GoreDrawItem *item) {
    static const uint16_t every_coat = UINT16_MAX;
    GoreCoat shown[PROP_COAT_KINDS];
    for (int kind = 0; kind < PROP_COAT_KINDS; kind++) {
        const PropCoat *kept = &prop->coats[kind];
        if (kept->amount == 0) continue;
        float reach = prop->radius / prop->scale;
        shown[item->coat_count++] =
            (GoreCoat){(GoreCoatKind)kind,  kept->amount,
                       .opacity = 1,        .color = {kept->color.r, kept->color.g, kept->color.b},
                       .radius = 2 * reach, .edge = reach};
    }
    if (item->coat_count == 0) return true;
    item->coats = ARENA_COPY(&frame->arena, GoreCoat, shown, item->coat_count);
    item->bone_coats = &every_coat;
    return item->coats != NULL;
}

static const GoreMaterial *xray_material(const GoreMaterial *own, bool organs) {
    if (own->surface == GORE_SURFACE_MARROW) return NULL; // It would show where slices meet.
    if (own->surface == GORE_SURFACE_BONE) return &xray_bone;
    // With no lids round them, eyes make a skull look comic.
    return organs && !strstr(own->name, "eye") ? &xray_organ : NULL;
}

/// Adds what an item of bones and organs has of the actor's substance number `substance`.
static bool add_xray_item(Frame *frame, const Actor *actor, GoreDrawItem item, int substance,
                          bool organs) {
    if (!substance_dress_item(frame, actor, substance, true, &item)) return false;
    GoreMeshRange *ranges = ARENA_RAW(&frame->arena, GoreMeshRange, item.range_count + 1);
    if (!ranges) return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < item.range_count; i++) {
        GoreMeshRange range = item.ranges[i];
        range.material = xray_material(range.material, organs);
        if (range.material) ranges[count++] = range;
    }
    item.ranges = ranges;
    item.range_count = count;
    item.substance = NULL;
    return count == 0 || frame_add_item(frame, &item);
}

bool coats_draw_xray(Frame *frame, const Actor *actor, GoreDrawItem item) {
    bool shows = false, organs = false;
    for (uint32_t i = 0; i < item.coat_count; i++) shows |= item.coats[i].kind == GORE_COAT_XRAY;
    if (!shows) return true;
    for (const Coat *coat = actor->coats->items; coat < actor->coats->items + actor->coats->count;
         coat++) {
        if (coat->kind == GORE_COAT_XRAY && coat->amount > 0) organs = coat->organs;
    }
    const Flesh *flesh = actor->flesh;
    for (int link = 0; link < flesh->part_count; link++) {
        float radius = actor_anatomy(actor)->parts[flesh->parts[link].part].radius;
        item.xray_depth = fmaxf(item.xray_depth, radii_seen_through * radius * actor_size(actor));
    }
    item.shadowless = true;
    item.wound_count = 0;
    item.wound_volume = NULL;
    for (const FleshBatch *batch = flesh->batches; batch < flesh->batches + flesh->batch_count;
         batch++) {
        item.mesh = batch->mesh;
        item.ranges = batch->ranges;
        item.range_count = (uint32_t)batch->range_count;
        for (int i = 0; batch->inner && i < actor->type->substance_count; i++) {
            if (!add_xray_item(frame, actor, item, i, organs)) return false;
        }
    }
    return true;
}
