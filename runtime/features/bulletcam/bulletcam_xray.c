// The X-ray's bones and organs, and the shards that outlast it.
#include "anatomy/limb_fractures.h"
#include "body/family.h"
#include "body/posing/actor_springs.h"
#include "body/posing/flops.h"
#include "draw/substance_drawing.h"
#include "features/bulletcam/broken_bones.h"
#include "features/bulletcam/bulletcam.h"
#include "world/world_state.h"

#include <string.h>

static const float flesh_over_bone = 0.008f, thickest_padding = 0.08f; ///< Metres.
static const float shard_lifetime = 20;                                ///< Game seconds.

void xrays_clear(GoreWorld *world) {
    Xrays *xrays = &world_bulletcam(world)->xrays;
    enemy_type_release(&world->sim.assets, xrays->type);
    xrays->type = NULL;
    xrays->breakage = (Breakage){0};
}

void xrays_begin(GoreWorld *world, const Actor *victim, uint64_t seed) {
    Xrays *xrays = &world_bulletcam(world)->xrays;
    xrays_clear(world);
    xrays->type = victim->type;
    xrays->type->ref_count++;
    xrays->breakage = (Breakage){
        .fracture = xrays->type->character->fracture, .seed = seed, .scale = actor_size(victim)};
    // With no lids round them, eyes make a skull look comic.
    xrays->inners = victim->flesh->inners & ~character_organs_named(actor_character(victim), "eye");
    xrays->style = victim->type->substances->xray;
}

WoundTrack xrays_track(const ActiveCam *playing, float flown, Vec3 drift) {
    const Victim *victim = &playing->shot.victims[playing->subject];
    const Strike *strike = &victim->strike;
    const EnemyType *subject = playing->types[playing->subject];
    float size = character_size(subject->character) * subject->size;
    // Hulls take in helmets and packs, which do not bleed.
    float padding = strike->innards - strike->passages[0].enter - flesh_over_bone * size;
    float start = victim_entry(victim);
    if (strike->innards < INFINITY) start += glm_clamp(padding, 0, thickest_padding * size);
    Ray entry = bulletcam_bullet(playing, start, drift);
    return (WoundTrack){entry.origin, entry.direction, victim_exit(victim) - start, flown - start,
                        size};
}

void xrays_burst(GoreWorld *world, const Actor *victim, const Mat4 *skin, bool exits) {
    Bulletcam *cam = world_bulletcam(world);
    const ActiveCam *playing = &cam->playing;
    WoundTrack track = xrays_track(playing, 0, playing->drift);
    track.depth = track.length;
    broken_bones_add(world, victim, skin, track);
    if (cam->xrays.breakage.fracture && exits)
        breakage_burst(&cam->xrays.breakage, actor_character(victim)->innards, cam->xrays.inners,
                       skin, track);
}

void xrays_tick(GoreWorld *world) {
    Bulletcam *cam = world_bulletcam(world);
    Breakage *breakage = &cam->xrays.breakage;
    float steps = (float)world->clock.last_tick_length / TIME_UNITS_IN_A_STEP;
    breakage_tick(breakage, &world->sim, world_projectiles(world)->wind,
                  steps * PHYSICS_STEP_SECONDS);
    if (breakage->age > shard_lifetime) breakage->loose_count = 0;
}

/// Items for one list of the X-ray.
typedef ARRAY(const GoreDrawItem *) ItemList;

static bool list_item(Frame *frame, ItemList *list, GoreDrawItem item) {
    if (item.range_count == 0 || list->count == list->capacity) return true;
    list->items[list->count] = ARENA_COPY(&frame->arena, GoreDrawItem, &item, 1);
    return list->items[list->count++] != NULL;
}

static bool pose_item(GoreWorld *world, Frame *frame, const Actor *actor, GoreDrawItem *item) {
    int bone_count = actor_anatomy(actor)->skeleton.bone_count;
    Mat4 *skin = ARENA_NEW(&frame->arena, Mat4, bone_count);
    if (!skin) return false;
    actor_past_skin(&world->sim, actor, frame->steps_ago, skin);
    Sphere bounds = flesh_bounds(actor->flesh, skin);
    bounds.radius += actor_springs_apply(actor, frame->steps_ago, skin);
    *item = (GoreDrawItem){.bones = (const GoreMat4 *)skin,
                           .bone_count = (uint32_t)bone_count,
                           .center = v3_to_public(bounds.center),
                           .radius = bounds.radius,
                           .tint = {1, 1, 1}};
    memcpy(item->blood_color, actor->type->substances->blood_color.raw, sizeof item->blood_color);
    return true;
}

/// The victim's, and those of the pieces that the hit has taken off it.
static bool list_skins(GoreWorld *world, Frame *frame, const Actor *victim, ItemList *skins) {
    FOR_EACH_ACTOR(&world->sim, actor) {
        if (!family_includes(victim, actor)) continue;
        GoreDrawItem item;
        FleshBatch plain;
        int count = 0;
        const FleshBatch *batches = actor_batches(actor, &plain, &count);
        if (!pose_item(world, frame, actor, &item)) return false;
        const Mat4 *skin = (const Mat4 *)item.bones;
        for (int i = 0; i < count; i++) {
            PosedBatch posed =
                flesh_pose_batch(actor->flesh, &batches[i], skin,
                                 flops_jaw_turn(actor, frame->steps_ago, skin), &frame->arena);
            if (!posed.bones) return false;
            item.mesh = posed.mesh;
            item.bones = (const GoreMat4 *)posed.bones;
            item.bone_count = (uint32_t)posed.bone_count;
            item.ranges = batches[i].ranges;
            item.range_count = (uint32_t)batches[i].range_count;
            if (actor == victim && batches[i].inner) continue;
            if (!list_item(frame, skins, item)) return false;
        }
    }
    return true;
}

/// The bones that have broken are drawn as their shards.
static bool list_innards(GoreWorld *world, Frame *frame, const Actor *victim, WoundTrack track,
                         GoreDrawItem whole, ItemList *contents) {
    const Xrays *xrays = &world_bulletcam(world)->xrays;
    const Innards *innards = actor_character(victim)->innards;
    const Fracture *fracture = xrays->breakage.fracture;
    GoreMeshRange *ranges = ARENA_NEW(&frame->arena, GoreMeshRange, innards->count);
    GoreMeshRange *shard_ranges = ARENA_NEW(&frame->arena, GoreMeshRange, innards->count);
    Mat4 *matrices = ARENA_NEW(&frame->arena, Mat4, fracture->shard_count);
    if (!ranges || !shard_ranges || !matrices) return false;
    InnerMask broken =
        breakage_pose(&xrays->breakage, innards, (const Mat4 *)whole.bones, track, matrices);
    if (actor_character(victim) == xrays->type->character)
        broken |= broken_bones_displace(world, victim, matrices);
    breakage_pose_loose(&xrays->breakage, frame->ticks_ago, matrices);
    GoreDrawItem shards = whole;
    whole.mesh = &innards->mesh;
    whole.ranges = ranges;
    shards.mesh = &fracture->mesh;
    shards.ranges = shard_ranges;
    shards.bones = (const GoreMat4 *)matrices;
    shards.bone_count = (uint32_t)fracture->shard_count;
    for (int i = 0; i < innards->count; i++) {
        if (!(xrays->style.shown & bit(i))) continue;
        if (xrays->inners & ~broken & bit(i)) ranges[whole.range_count++] = innards->items[i].range;
        if (!(xrays->inners & broken & bit(i))) continue;
        const Shard *first = &fracture->shards[fracture->first_shard[i]];
        const Shard *last = &fracture->shards[fracture->first_shard[i + 1] - 1];
        shard_ranges[shards.range_count++] =
            (GoreMeshRange){&shard_material, first->first_index,
                            last->first_index + last->index_count - first->first_index};
    }
    return list_item(frame, contents, whole) && list_item(frame, contents, shards);
}

bool xrays_draw_window(GoreWorld *world, Frame *frame, const Actor *victim, WoundTrack track,
                       GoreXray *xray) {
    enum { MOST_ITEMS = 128 };
    const Xrays *xrays = &world_bulletcam(world)->xrays;
    ItemList skins = {ARENA_NEW(&frame->arena, const GoreDrawItem *, MOST_ITEMS), 0, MOST_ITEMS};
    ItemList contents = {ARENA_NEW(&frame->arena, const GoreDrawItem *, MOST_ITEMS), 0, MOST_ITEMS};
    GoreDrawItem item;
    if (!xrays->breakage.fracture) return true;
    if (!skins.items || !contents.items || !pose_item(world, frame, victim, &item) ||
        !list_skins(world, frame, victim, &skins) ||
        !list_innards(world, frame, victim, track, item, &contents))
        return false;
    xray->radius *= track.size;
    xray->entry = v3_to_public(track.entry);
    xray->length = track.length;
    xray->depth = track.depth;
    xray->size = track.size;
    xray->has_colors = true;
    memcpy(xray->body_color, xrays->style.body.raw, sizeof xray->body_color);
    memcpy(xray->rim_color, xrays->style.rim.raw, sizeof xray->rim_color);
    memcpy(xray->bone_color, xrays->style.bone.raw, sizeof xray->bone_color);
    xray->skins = skins.items;
    xray->skin_count = (uint32_t)skins.count;
    xray->contents = contents.items;
    xray->content_count = (uint32_t)contents.count;
    return true;
}

bool xrays_draw_shards(GoreWorld *world, Frame *frame) {
    const Xrays *xrays = &world_bulletcam(world)->xrays;
    const Breakage *breakage = &xrays->breakage;
    if (breakage->loose_count == 0 || world->gore_level != GORE_LEVEL_FULL) return true;
    const Fracture *fracture = breakage->fracture;
    GoreMeshRange *ranges = ARENA_NEW(&frame->arena, GoreMeshRange, breakage->loose_count);
    Mat4 *matrices = ARENA_NEW(&frame->arena, Mat4, fracture->shard_count);
    if (!ranges || !matrices) return false;
    breakage_pose_loose(breakage, frame->ticks_ago, matrices);
    const Substance *substance = xrays->type->substances;
    const GoreMaterial *own = substance_material(substance, &shard_material, true);
    GoreMaterial *material =
        ARENA_COPY(&frame->arena, GoreMaterial, own ? own : &shard_material, 1);
    if (!material) return false;
    material->double_sided = true;
    Bounds bounds = bounds_empty();
    for (int i = 0; i < breakage->loose_count; i++) {
        const Shard *shard = &fracture->shards[breakage->loose[i].shard];
        ranges[i] = (GoreMeshRange){material, shard->first_index, shard->index_count};
        bounds = bounds_include(bounds, breakage->loose[i].pose.position);
    }
    GoreDrawItem item = {.mesh = &fracture->mesh,
                         .ranges = ranges,
                         .range_count = (uint32_t)breakage->loose_count,
                         .bones = (const GoreMat4 *)matrices,
                         .bone_count = (uint32_t)fracture->shard_count,
                         .center = v3_to_public(bounds_center(bounds)),
                         .radius = v3_distance(bounds.low, bounds.high) / 2 + 1,
                         .tint = {1, 1, 1}};
    substance_label_item(substance, &item);
    return frame_add_item(frame, &item);
}
