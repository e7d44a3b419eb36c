// A draw item as solid batches: one for each of its materials, posed and bloodied.
#include "base/random.h"
#include "draw/batches/batcher.h"
#include "effects/surface/blood_drop.h"

#include <gore/world.h>
#include <string.h>

static const float tile_metres = 0.16f;
/// A stain that dries changes its batch only this many times.
static const float wetness_steps = 8;

#define HASH(value, key) hash_bytes((const void *)&(value), sizeof(value), key)

static uint64_t material_key(const GoreMaterial *material, uint64_t key) {
    // One that has gone may have left its address to another.
    uintptr_t address = (uintptr_t)material;
    key = HASH(material->emissive, HASH(material->color, HASH(address, key)));
    const GoreTexture *texture = material->color_texture;
    return texture ? HASH(texture->pixels, HASH(texture->key, key)) : key;
}

uint64_t item_batch_key(const GoreDrawItem *item) {
    uint64_t key = hash_bytes(item->bones, item->bone_count * sizeof(GoreMat4), item->mesh->key);
    for (uint32_t i = 0; i < item->range_count; i++) {
        const GoreMeshRange *range = &item->ranges[i];
        key =
            material_key(range->material, HASH(range->first_index, HASH(range->index_count, key)));
    }
    for (uint32_t i = 0; i < item->wound_count; i++) key = HASH(item->wounds[i], key);
    for (uint32_t i = 0; i < item->stain_count; i++) {
        GoreStain stain = item->stains[i];
        stain.wetness = ceilf(stain.wetness * wetness_steps);
        key = HASH(stain, HASH(item->stain_color, key));
    }
    key = HASH(item->tint, HASH(item->glow, HASH(item->blood_color, key)));
    return HASH(item->actor, HASH(item->melt, HASH(item->missing_slices, key)));
}

/// Fills the batch's indices with the triangles of one material, and returns their vertices.
static GoreVertex *gather(Batcher *batcher, const GoreDrawItem *item, Batch *batch) {
    const GoreMesh *mesh = item->mesh;
    uint32_t *places = ARENA_NEW(&batcher->item_scratch, uint32_t, mesh->vertex_count);
    GoreVertex *gathered = ARENA_RAW(&batcher->item_scratch, GoreVertex, mesh->vertex_count);
    if (!places || !gathered) return NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < item->range_count; i++) {
        const GoreMeshRange *range = &item->ranges[i];
        if (range->material != batch->shown.material) continue;
        if (!ARRAY_RESERVE(batcher->allocator, &batch->indices,
                           batch->indices.count + (int)range->index_count))
            return NULL;
        for (uint32_t k = 0; k < range->index_count; k++) {
            uint32_t index = mesh->indices[range->first_index + k];
            if (places[index] == 0) {
                gathered[count++] = mesh->vertices[index];
                places[index] = count;
            }
            batch->indices.items[batch->indices.count++] = places[index] - 1;
        }
    }
    if (!ARRAY_RESERVE(batcher->allocator, &batch->vertices, (int)count)) return NULL;
    batch->vertices.count = (int)count;
    return gathered;
}

/// From 0 to 1: how much blood from stumps, or melting, covers the skin.
static float soaking(const GoreDrawItem *item, const GoreVertex *vertex) {
    const float streak_width = 0.03f;
    float mask = item->melt * 3;
    for (int i = 0; item->missing_slices && i < 4; i++) {
        if (vertex->blood_masks[i] > 0 && vertex->blood_slices[i] < 64 &&
            (item->missing_slices >> vertex->blood_slices[i] & 1U))
            mask = glm_max(mask, (float)vertex->blood_masks[i] / UINT8_MAX);
    }
    if (mask == 0) return 0;
    Vec3 place = v3(vertex->position.x, vertex->position.y / 4, vertex->position.z);
    return glm_smoothstep(0.2f, 0.7f, mask * (1 + 0.6f * surface_noise(place, streak_width)));
}

static Vec3 hue_of(Vec3 color) {
    return v3_scale(color, 1 / fmaxf(glms_vec3_max(color), 1e-4f));
}

static void color_skin(const GoreDrawItem *item, const GoreVertex *bind, Batch *batch) {
    const GoreMaterial *material = batch->shown.material;
    Vec3 base = glms_vec3_mul(color_of(material->color), color_of(item->tint));
    base = v3_add(base, color_of(material->emissive));
    // A multiplier cannot add light, so a glow dyes it.
    Vec3 glow = color_of(item->glow);
    base =
        glms_vec3_mul(base, v3_lerp(v3(1, 1, 1), hue_of(glow), fminf(glms_vec3_max(glow), 0.6f)));
    // What multiplies a texture of middling brightness to give blood.
    Vec3 blood = v3_scale(color_of(item->blood_color), material->color_texture ? 2.5f : 0.6f);
    for (int i = 0; i < batch->vertices.count; i++) {
        const uint8_t *own = bind[i].color;
        Vec3 color = glms_vec3_mul(base, v3_scale(v3(own[0], own[1], own[2]), 1.0f / UINT8_MAX));
        GoreBatchVertex *vertex = &batch->vertices.items[i];
        art_encode(v3_lerp(color, blood, soaking(item, &bind[i])),
                   material->color[3] * (float)own[3] / UINT8_MAX, vertex->color);
        memcpy(vertex->uv, bind[i].uv, sizeof vertex->uv);
    }
}

/// Tissue has no texture coordinates, so its tile is projected on a slant that few cuts lie along.
static void color_tissue(const GoreVertex *bind, Batch *batch) {
    const Vec3 across = v3(1, 0.6f, 0.1f), along = v3(-0.3f, 0.7f, -1);
    for (int i = 0; i < batch->vertices.count; i++) {
        Vec3 place = v3_scale(v3_from_public(bind[i].position), 1 / tile_metres);
        GoreBatchVertex *vertex = &batch->vertices.items[i];
        vertex->uv[0] = v3_dot(place, across);
        vertex->uv[1] = v3_dot(place, along);
        const uint8_t *own = bind[i].color;
        art_encode(v3_scale(v3(own[0], own[1], own[2]), 1.0f / UINT8_MAX), 1, vertex->color);
    }
}

/// A melting body slumps into a puddle, which is gone as the melt ends.
static float sag(const GoreDrawItem *item, float height) {
    const float puddle_depth = 0.012f;
    float above = height - item->melt_floor - puddle_depth;
    if (item->melt == 0 || above <= 0) return height;
    return height - above * glm_smoothstep(0.3f, 1, item->melt);
}

static bool pose(Batcher *batcher, const GoreDrawItem *item, const GoreVertex *bind, Batch *batch) {
    int count = batch->vertices.count;
    GoreVec3 *positions = ARENA_RAW(&batcher->item_scratch, GoreVec3, 2 * count + 1);
    if (!positions) return false;
    GoreDrawItem part = *item;
    part.mesh = &(GoreMesh){.vertices = bind, .vertex_count = (uint32_t)count};
    gore_draw_item_skin(&part, positions, positions + count);
    for (int i = 0; i < count; i++) {
        positions[i].y = sag(item, positions[i].y);
        batch->vertices.items[i].position = positions[i];
        batch->vertices.items[i].normal = positions[count + i];
    }
    return true;
}

static void add_material(Batcher *batcher, const GoreDrawItem *item, const GoreMaterial *material,
                         uint64_t key, Batch *marks) {
    BatchTexture *picture = art_for_material(batcher, material, color_of(item->blood_color));
    // Glass is blended. Hair stays cut out, as it needs to write depth where it is dense.
    bool is_glass = material->blended && material->color[3] < 1;
    Batch *batch =
        batch_begin(batcher, key, is_glass ? GORE_BATCH_TRANSLUCENT : GORE_BATCH_SOLID, picture);
    if (!batch) return;
    batch->shown.material = material;
    batch->shown.actor = item->actor;
    if (!is_glass) batch->shown.alpha_cutoff = material->alpha_cutoff;
    batch->shown.double_sided = material->double_sided;
    const GoreVertex *bind = gather(batcher, item, batch);
    if (!bind || !pose(batcher, item, bind, batch)) {
        batcher->failed = true;
        return;
    }
    if (surface_is_tissue(material->surface)) {
        color_tissue(bind, batch);
    } else {
        color_skin(item, bind, batch);
    }
    if (marks) item_add_marks(batcher, item, bind, batch, marks);
}

void item_add_batches(Batcher *batcher, const GoreDrawItem *item, uint64_t key) {
    Batch *marks = NULL;
    if (item->melt == 0 && (item->missing_slices || item->wound_count || item->stain_count))
        marks = batch_begin(batcher, key, GORE_BATCH_DECAL, art_sprites(batcher));
    if (marks) marks->shown.actor = item->actor;
    for (uint32_t i = 0; i < item->range_count; i++) {
        uint32_t first = 0;
        while (item->ranges[first].material != item->ranges[i].material) first++;
        if (first == i) add_material(batcher, item, item->ranges[i].material, key, marks);
    }
}
