#include "effects/surface/stain_map.h"

#include <string.h>

/// Of a layer. It keeps floors at round heights away from the joins between layers.
static const float layer_shift = 0.37f;
/// Metres a second. A body that has gone faster holds no new pools, as a loose one does not.
static const float max_pooling_speed = 4;
/// How many patches are compared to find one that can give way.
enum { CANDIDATES = 32 };

/// A row's patches have neighbouring buckets, and rows start far apart: by Fibonacci hashing.
static Patch **bucket_of(const StainMap *map, PatchKey key) {
    uint32_t row = (uint32_t)key.y + 2749U * (uint32_t)key.layer + 1361U * (uint32_t)key.face +
                   4973U * (uint32_t)key.owner;
    return &map->buckets[((uint32_t)key.x + (row * 0x9E3779B9U >> 16U)) % PATCH_BUCKETS];
}

static void unlink_patch(StainMap *map, Patch *patch) {
    Patch **link = bucket_of(map, patch->key);
    while (*link != patch) link = &(*link)->next;
    *link = patch->next;
    ARRAY_FREE(map->sim->allocator, &patch->vertices);
}

static void free_patch(StainMap *map, int slot) {
    Patch **patches = map->patches.items, *patch = patches[slot];
    unlink_patch(map, patch);
    patches[slot] = patches[--map->patches.count];
    memory_free(map->sim->allocator, patch);
}

void stain_map_clear(StainMap *map) {
    while (map->patches.count) free_patch(map, 0);
    ARRAY_FREE(map->sim->allocator, &map->patches);
    ARRAY_FREE(map->sim->allocator, &map->bodies);
    memory_free(map->sim->allocator, (void *)map->buckets);
    map->buckets = NULL;
    map->next_candidate = 0;
    map->dryness = 0;
}

bool stain_map_follow_bodies(StainMap *map) {
    bool changed = false;
    for (int i = 0; i < map->bodies.count; i++) {
        StainedBody *owner = &map->bodies.items[i];
        if (handle_is_null(owner->body)) continue;
        const Prop *prop = pool_get(&map->sim->props, owner->prop);
        if (!prop) {
            owner->prop = (Handle){0};
            changed = true;
            continue;
        }
        Rigid pose = prop_state(map->sim, prop).pose;
        owner->loose |= prop->moving && v3_distance(pose.position, owner->pose.position) >
                                            max_pooling_speed * PHYSICS_STEP_SECONDS;
        changed |= !owner->loose && !(glms_vec3_eqv(pose.position, owner->pose.position) &&
                                      glm_vec4_eqv(pose.rotation.raw, owner->pose.rotation.raw));
        owner->pose = pose;
    }
    return changed;
}

void stain_map_drop_orphans(StainMap *map) {
    bool any = false;
    for (int i = 0; i < map->bodies.count; i++) {
        StainedBody *owner = &map->bodies.items[i];
        if (handle_is_null(owner->body) || !handle_is_null(owner->prop)) continue;
        owner->body = (Handle){0};
        any = true;
    }
    for (int slot = map->patches.count - 1; any && slot >= 0; slot--)
        if (patch_is_orphan(map, map->patches.items[slot])) free_patch(map, slot);
}

static const StainedBody *claim_body(StainMap *map, Handle body) {
    while (map->bodies.count <= (int)body.index)
        if (!ARRAY_PUSH(map->sim->allocator, &map->bodies, (StainedBody){0})) return NULL;
    StainedBody *owner = &map->bodies.items[body.index];
    // A removed body keeps its entry until the next step has dropped its patches.
    if (!handle_is_null(owner->body)) return handle_equal(owner->body, body) ? owner : NULL;
    const Prop *prop = prop_of_body(map->sim, body);
    if (!prop) return NULL;
    *owner = (StainedBody){.body = body,
                           .prop = prop->id,
                           .pose = prop_state(map->sim, prop).pose,
                           .bounds = prop->bounds,
                           .layered = prop->model != NULL,
                           .loose = prop->loose};
    return owner;
}

bool stain_map_spot(StainMap *map, const CastHit *hit, Spot *spot) {
    const StainedBody *owner = claim_body(map, hit->body);
    if (!owner) return false;
    Quat inward = quat_inverse(owner->pose.rotation);
    Vec3 normal = quat_rotate(inward, hit->normal);
    int axis = 1;
    const float tie_margin = 0.01f; // So that rounding does not split a 45-degree face between two.
    for (int other = 0; other < 3; other += 2)
        if (fabsf(normal.raw[other]) > fabsf(normal.raw[axis]) + tie_margin) axis = other;
    *spot = (Spot){.owner = (int)hit->body.index,
                   .face = 2 * axis + (normal.raw[axis] < 0),
                   .point = quat_rotate(inward, v3_sub(hit->point, owner->pose.position)),
                   .normal = normal};
    return true;
}

Patch *stain_map_find(const StainMap *map, PatchKey key) {
    Patch *patch = map->buckets ? *bucket_of(map, key) : NULL;
    while (patch && memcmp(&patch->key, &key, sizeof key) != 0) patch = patch->next;
    return patch;
}

/// Dry patches go before wet ones, which may have been started only a moment ago.
static Patch *take_faint_patch(StainMap *map) {
    const int wet_coverage = 2000;
    Patch *faintest = NULL;
    for (int i = 0; i < CANDIDATES && map->patches.count; i++) {
        map->next_candidate = (map->next_candidate + 1) % map->patches.count;
        Patch *patch = map->patches.items[map->next_candidate];
        if (!patch->puddle && (!faintest || patch->coverage + wet_coverage * patch->wet <
                                                faintest->coverage + wet_coverage * faintest->wet))
            faintest = patch;
    }
    if (faintest) unlink_patch(map, faintest);
    return faintest;
}

static Patch *add_patch(StainMap *map) {
    const GoreAllocator *allocator = map->sim->allocator;
    if (!map->buckets) map->buckets = MEMORY_NEW(allocator, Patch *, PATCH_BUCKETS);
    Patch *patch = map->buckets ? MEMORY_NEW(allocator, Patch, 1) : NULL;
    if (patch && ARRAY_PUSH(allocator, &map->patches, patch)) return patch;
    memory_free(allocator, patch);
    return NULL;
}

Patch *stain_map_claim(StainMap *map, PatchKey key) {
    Patch *patch = stain_map_find(map, key);
    if (patch) return patch;
    patch = map->patches.count < map->most_patches ? add_patch(map) : take_faint_patch(map);
    if (!patch) return NULL;
    Patch **bucket = bucket_of(map, key);
    *patch =
        (Patch){.key = key, .next = *bucket, .painted = {{PATCH_TEXELS, PATCH_TEXELS}, {-1, -1}}};
    *bucket = patch;
    return patch;
}

int body_layer(const StainedBody *owner, float depth) {
    return owner->layered ? (int)floorf(depth / LAYER_DEPTH + layer_shift) : 0;
}

float layer_start(int layer) {
    return ((float)layer - layer_shift) * LAYER_DEPTH;
}

PatchKey spot_key(const StainMap *map, const Spot *spot, int texel[2]) {
    int place[2];
    for (int i = 0; i < 2; i++) {
        int whole = (int)floorf(spot->point.raw[face_axis(spot->face, i)] / TEXEL_SIZE);
        place[i] = divide_down(whole, PATCH_SPAN);
        texel[i] = whole - place[i] * PATCH_SPAN;
    }
    return (PatchKey){spot->owner, spot->face, place[0], place[1],
                      body_layer(spot_body(map, spot), spot->point.raw[spot->face / 2])};
}
