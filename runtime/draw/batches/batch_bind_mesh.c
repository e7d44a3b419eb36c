// What a solid batch is made from, apart from its pose: its triangles, and their colours with the
// blood of stumps.
#include "draw/batches/batcher.h"
#include "effects/surface/blood_drop.h"

#include <string.h>

static const float tile_metres = 0.16f;
/// Frames. One that depends on a melt or a glow is not asked for twice, so it must go soon.
enum { LONGEST_UNUSED = 4 };

uint64_t material_key(const GoreMaterial *material, uint64_t key) {
    // One that has gone may have left its address to another.
    const GoreTexture *texture = material->color_texture;
    const uint64_t identity[] = {
        (uintptr_t)material,        material->surface,
        material->blended,          material->double_sided,
        texture ? texture->key : 0, texture ? (uintptr_t)texture->pixels : 0};
    const float look[] = {material->color[0],    material->color[1],    material->color[2],
                          material->color[3],    material->emissive[0], material->emissive[1],
                          material->emissive[2], material->alpha_cutoff};
    return HASH(look, HASH(identity, key));
}

static uint64_t bind_mesh_key(const GoreDrawItem *item, const GoreMaterial *material) {
    uint64_t key = material_key(material, item->mesh->key);
    for (uint32_t i = 0; i < item->range_count; i++) {
        const GoreMeshRange *range = &item->ranges[i];
        if (range->material == material) key = HASH(*range, key);
    }
    const GoreSubstanceLayer *layer = item_layer(item, material);
    if (layer) key = HASH(*layer, key);
    if (surface_is_tissue(material->surface)) return key;
    key = HASH(item->tint, HASH(item->glow, HASH(item->blood_color, key)));
    return HASH(item->melt, HASH(item->missing_slices, key));
}

/// From 0 to 1: how much blood from stumps, or melting, covers the skin.
static float soaking(const GoreDrawItem *item, const GoreVertex *vertex) {
    const float streak_width = 0.03f;
    float mask = item->melt * 3;
    for (int i = 0; item->missing_slices && item_bleeds(item) && i < 4; i++) {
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

static void color_skin(const GoreDrawItem *item, const GoreMaterial *material, BindMesh *bind) {
    Vec3 base = glms_vec3_mul(color_of(material->color), color_of(item->tint));
    base = v3_add(base, color_of(material->emissive));
    // A multiplier cannot add light, so a glow dyes it.
    Vec3 glow = color_of(item->glow);
    base =
        glms_vec3_mul(base, v3_lerp(v3(1, 1, 1), hue_of(glow), fminf(glms_vec3_max(glow), 0.6f)));
    // What multiplies a texture of middling brightness to give blood.
    Vec3 blood = v3_scale(color_of(item->blood_color), material->color_texture ? 2.5f : 0.6f);
    for (uint32_t i = 0; i < bind->vertex_count; i++) {
        const GoreVertex *source = &item->mesh->vertices[bind->sources[i]];
        const uint8_t *own = source->color;
        Vec3 color = glms_vec3_mul(base, v3_scale(v3(own[0], own[1], own[2]), 1.0f / UINT8_MAX));
        struct VertexPaint *paint = &bind->paints[i];
        art_encode(v3_lerp(color, blood, soaking(item, source)),
                   material->color[3] * (float)own[3] / UINT8_MAX, paint->color);
        memcpy(paint->uv, source->uv, sizeof paint->uv);
    }
}

/// Tissue has no texture coordinates, so its tile is projected on a slant that few cuts lie along.
static void color_tissue(const GoreDrawItem *item, BindMesh *bind) {
    const Vec3 across = v3(1, 0.6f, 0.1f), along = v3(-0.3f, 0.7f, -1);
    const uint8_t *previous = NULL;
    for (uint32_t i = 0; i < bind->vertex_count; i++) {
        const GoreVertex *source = &item->mesh->vertices[bind->sources[i]];
        Vec3 place = v3_scale(v3_from_public(source->position), 1 / tile_metres);
        struct VertexPaint *paint = &bind->paints[i];
        paint->uv[0] = v3_dot(place, across);
        paint->uv[1] = v3_dot(place, along);
        const uint8_t *own = source->color;
        if (previous && memcmp(own, previous, sizeof source->color) == 0) {
            memcpy(paint->color, paint[-1].color, sizeof paint->color);
        } else {
            art_encode(v3_scale(v3(own[0], own[1], own[2]), 1.0f / UINT8_MAX), 1, paint->color);
        }
        previous = own;
    }
}

/// A substance's tile has straight lines, so it is projected along the axis that each vertex faces.
static void color_layer(const GoreDrawItem *item, const GoreMaterial *material,
                        const GoreSubstanceLayer *layer, BindMesh *bind) {
    Vec3 blood = color_of(item->blood_color);
    Vec3 color = layer->texture ? layer_color(layer, blood) : v3(1, 1, 1);
    bool is_skin = material == item->substance->skin;
    if (is_skin) color = glms_vec3_mul(color, color_of(item->tint));
    for (uint32_t i = 0; i < bind->vertex_count; i++) {
        const GoreVertex *source = &item->mesh->vertices[bind->sources[i]];
        Vec3 place = v3_scale(v3_from_public(source->position), 1 / layer_tile_size(layer));
        Vec3 facing = glms_vec3_abs(v3_from_public(source->normal));
        struct VertexPaint *paint = &bind->paints[i];
        // Round a curved skin the axis would change within triangles, so that has one slant.
        bool is_flat = material->surface == GORE_SURFACE_FLESH;
        float most = glms_vec3_max(facing);
        paint->uv[0] = !is_flat ? place.x + place.z : facing.x == most ? place.z : place.x;
        paint->uv[1] = is_flat && facing.y == most ? place.z : -place.y;
        art_encode(is_skin ? v3_lerp(color, blood, soaking(item, source)) : color, 1, paint->color);
    }
}

/// One block, with its arrays after it.
static BindMesh *allocate(Batcher *batcher, BindMesh counts) {
    size_t cluster_count = counts.index_count / INDICES_IN_A_CLUSTER + 1;
    size_t size =
        sizeof counts + counts.vertex_count * (sizeof *counts.sources + sizeof *counts.paints) +
        counts.run_count * sizeof *counts.runs + counts.index_count * sizeof *counts.indices +
        cluster_count * sizeof *counts.clusters;
    BindMesh *bind = memory_resize(&batcher->geometry.allocator, NULL, 1, size);
    if (!bind) return NULL;
    *bind = counts;
    bind->sources = (void *)(bind + 1);
    bind->paints = (void *)(bind->sources + counts.vertex_count);
    bind->runs = (void *)(bind->paints + counts.vertex_count);
    bind->indices = (void *)(bind->runs + counts.run_count);
    bind->clusters = (void *)(bind->indices + counts.index_count);
    return bind;
}

/// Copies the material's triangles, and renumbers the vertices that they use, in the mesh's order.
static BindMesh *gather(Batcher *batcher, const GoreDrawItem *item, const GoreMaterial *material) {
    const GoreMesh *mesh = item->mesh;
    const GoreMeshRange *end = item->ranges + item->range_count;
    // Find the span of vertices that are used, and mark them.
    uint32_t low = mesh->vertex_count, high = 0;
    BindMesh counts = {0};
    for (const GoreMeshRange *range = item->ranges; range < end; range++) {
        for (uint32_t i = 0; range->material == material && i < range->index_count; i++) {
            uint32_t index = mesh->indices[range->first_index + i];
            if (index < low) low = index;
            if (index >= high) high = index + 1;
        }
    }
    uint32_t span = high > low ? high - low : 0;
    uint32_t *numbers = ARENA_NEW(&batcher->item_scratch, uint32_t, span + 1);
    if (!numbers) return NULL;
    for (const GoreMeshRange *range = item->ranges; range < end; range++) {
        if (range->material != material) continue;
        for (uint32_t i = 0; i < range->index_count; i++)
            numbers[mesh->indices[range->first_index + i] - low] = 1;
        counts.index_count += range->index_count;
    }
    for (uint32_t i = 0; i < span; i++) {
        counts.vertex_count += numbers[i];
        counts.run_count += numbers[i] && !numbers[i + 1];
    }
    BindMesh *bind = allocate(batcher, counts);
    if (!bind) return NULL;

    // Number them.
    VertexRun *run = NULL;
    for (uint32_t i = 0, count = 0; i < span; i++) {
        if (!numbers[i]) continue;
        if (!run || run->first + run->count != low + i) {
            run = run ? run + 1 : bind->runs;
            *run = (VertexRun){low + i, 0};
        }
        run->count++;
        bind->sources[count] = low + i;
        numbers[i] = count++;
    }
    uint32_t *next = bind->indices;
    for (const GoreMeshRange *range = item->ranges; range < end; range++) {
        for (uint32_t i = 0; range->material == material && i < range->index_count; i++)
            *next++ = numbers[mesh->indices[range->first_index + i] - low];
    }
    return bind;
}

BindMesh *bind_mesh_for(Batcher *batcher, const GoreDrawItem *item, const GoreMaterial *material) {
    uint64_t key = bind_mesh_key(item, material);
    for (int i = 0; i < batcher->bind_meshes.count; i++) {
        if (batcher->bind_meshes.items[i].key == key) return batcher->bind_meshes.items[i].mesh;
    }
    BindMesh *bind = gather(batcher, item, material);
    if (!bind ||
        !ARRAY_PUSH(batcher->allocator, &batcher->bind_meshes, ((BindMeshEntry){key, bind}))) {
        memory_free(&batcher->geometry.allocator, bind);
        return NULL;
    }
    const GoreSubstanceLayer *layer = item_layer(item, material);
    if (layer) {
        color_layer(item, material, layer, bind);
    } else if (surface_is_tissue(material->surface)) {
        color_tissue(item, bind);
    } else {
        color_skin(item, material, bind);
    }
    return bind;
}

void bind_meshes_evict(Batcher *batcher, bool all) {
    for (int i = batcher->bind_meshes.count - 1; i >= 0; i--) {
        BindMeshEntry *entry = &batcher->bind_meshes.items[i];
        if (!all && entry->mesh->frame + LONGEST_UNUSED >= batcher->frame) continue;
        memory_free(&batcher->geometry.allocator, entry->mesh->skin_layers);
        memory_free(&batcher->geometry.allocator, entry->mesh);
        *entry = batcher->bind_meshes.items[--batcher->bind_meshes.count];
    }
    if (all) ARRAY_FREE(batcher->allocator, &batcher->bind_meshes);
}
