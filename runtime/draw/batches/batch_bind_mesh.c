// What a solid batch is made from, apart from its pose: its triangles, and their colours with the
// blood of stumps.
#include "draw/batches/batcher.h"
#include "effects/surface/blood_drop.h"

static const float tile_metres = 0.16f;
enum { PREFETCHED = 24 }; ///< Vertices.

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
    uint64_t key = material_key(material, item->mesh->key + (item->bone_count == 1));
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
        GoreBatchVertex *paint = &bind->vertices[i];
        art_encode(v3_lerp(color, blood, soaking(item, source)),
                   material->color[3] * (float)own[3] / UINT8_MAX, paint->color);
    }
}

/// Tissue has no texture coordinates, so its tile is projected on a slant that few cuts lie along.
static void color_tissue(const GoreDrawItem *item, BindMesh *bind) {
    const Vec3 across = v3(1, 0.6f, 0.1f), along = v3(-0.3f, 0.7f, -1);
    for (uint32_t i = 0; i < bind->vertex_count; i++) {
        const GoreVertex *source = &item->mesh->vertices[bind->sources[i]];
        Vec3 place = v3_scale(v3_from_public(source->position), 1 / tile_metres);
        GoreBatchVertex *paint = &bind->vertices[i];
        paint->uv[0] = v3_dot(place, across);
        paint->uv[1] = v3_dot(place, along);
        const uint8_t *own = source->color;
        art_encode(v3_scale(v3(own[0], own[1], own[2]), 1.0f / UINT8_MAX), 1, paint->color);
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
        GoreBatchVertex *paint = &bind->vertices[i];
        // Round a curved skin the axis would change within triangles, so that has one slant.
        bool is_flat = material->surface == GORE_SURFACE_FLESH;
        float most = glms_vec3_max(facing);
        paint->uv[0] = !is_flat ? place.x + place.z : facing.x == most ? place.z : place.x;
        paint->uv[1] = is_flat && facing.y == most ? place.z : -place.y;
        art_encode(is_skin ? v3_lerp(color, blood, soaking(item, source)) : color, 1, paint->color);
    }
}

/// A zero for each of so many vertices, which the caller must leave so. Null if memory ran out.
static uint32_t *vertex_numbers(Batcher *batcher, uint32_t count) {
    int held = batcher->vertex_numbers.count, wanted = (int)count + 1;
    if (wanted <= held) return batcher->vertex_numbers.items;
    if (!ARRAY_RESERVE(&batcher->geometry.allocator, &batcher->vertex_numbers, wanted)) return NULL;
    memset(batcher->vertex_numbers.items + held, 0, (size_t)(wanted - held) * sizeof(uint32_t));
    batcher->vertex_numbers.count = wanted;
    return batcher->vertex_numbers.items;
}

/// One block, with its arrays after it.
static BindMesh *allocate(Batcher *batcher, BindMesh counts) {
    size_t cluster_count = counts.index_count / INDICES_IN_A_CLUSTER + 1, influence_count = 0;
    for (size_t run = 0; run < GORE_MAX_INFLUENCES; run++)
        influence_count += counts.run_counts[run] * (run + 1);
    size_t size =
        sizeof counts + counts.vertex_count * (sizeof *counts.vertices + sizeof *counts.sources) +
        influence_count * sizeof *counts.influences + counts.index_count * sizeof *counts.indices +
        cluster_count * sizeof *counts.clusters;
    BindMesh *bind = memory_resize(&batcher->geometry.allocator, NULL, 1, size);
    if (!bind) return NULL;
    *bind = counts;
    bind->vertices = (void *)(bind + 1);
    bind->influences = (void *)(bind->vertices + counts.vertex_count);
    bind->sources = (void *)(bind->influences + influence_count);
    bind->indices = (void *)(bind->sources + counts.vertex_count);
    bind->clusters = (void *)(bind->indices + counts.index_count);
    return bind;
}

/// One less than the number of its influences.
static uint32_t run_of(const GoreDrawItem *item, const GoreVertex *vertex) {
    if (item->bone_count == 1) return 0;
    Float4 zero = _mm_setzero_ps();
    unsigned weighted = float4_less(zero, float4_load(vertex->weights)) |
                        float4_less(zero, float4_load(vertex->weights + 4)) << 4U;
    return (uint32_t)__builtin_ctz(~(weighted >> 1U));
}

/// Fills in all but the colours, from `sources`.
static void copy_vertices(const GoreDrawItem *item, BindMesh *bind) {
    Influence *influence = bind->influences;
    for (uint32_t run = 0, i = 0; run < GORE_MAX_INFLUENCES; run++) {
        for (uint32_t end = i + bind->run_counts[run]; i < end; i++) {
            const GoreVertex *source = &item->mesh->vertices[bind->sources[i]];
            bind->vertices[i] = (GoreBatchVertex){source->position, source->normal,
                                                  .uv = {source->uv[0], source->uv[1]}};
            for (uint32_t k = 0; k <= run; k++)
                *influence++ = item->bone_count == 1
                                   ? (Influence){0, 1}
                                   : (Influence){source->bones[k], source->weights[k]};
        }
    }
}

/// `numbers` comes with the run of each vertex in `used`, and is left with its place.
static void renumber(const GoreDrawItem *item, const GoreMaterial *material, const uint32_t *used,
                     uint32_t *numbers, BindMesh *bind) {
    const GoreMesh *mesh = item->mesh;
    const GoreMeshRange *end = item->ranges + item->range_count;
    uint32_t places[GORE_MAX_INFLUENCES] = {0};
    for (int run = 1; run < GORE_MAX_INFLUENCES; run++)
        places[run] = places[run - 1] + bind->run_counts[run - 1];
    for (uint32_t i = 0; i < bind->vertex_count; i++) {
        uint32_t number = places[numbers[used[i]]]++;
        numbers[used[i]] = number;
        bind->sources[number] = used[i];
    }
    uint32_t *next = bind->indices;
    for (const GoreMeshRange *range = item->ranges; range < end; range++) {
        if (range->material != material) continue;
        const uint32_t *index = mesh->indices + range->first_index;
        for (const uint32_t *last = index + range->index_count; index < last; index++)
            *next++ = numbers[*index];
    }
}

/// Copies the material's triangles, and orders the vertices that they use by a counting sort.
static BindMesh *gather(Batcher *batcher, const GoreDrawItem *item, const GoreMaterial *material) {
    const GoreMesh *mesh = item->mesh;
    const GoreMeshRange *end = item->ranges + item->range_count;
    uint32_t *used = ARENA_RAW(&batcher->item_scratch, uint32_t, mesh->vertex_count + 1);
    uint32_t *numbers = vertex_numbers(batcher, mesh->vertex_count);
    if (!numbers || !used) return NULL;

    // List the vertices that are used, and count each run.
    uint32_t used_count = 0, index_count = 0;
    for (const GoreMeshRange *range = item->ranges; range < end; range++) {
        if (range->material != material) continue;
        const uint32_t *index = mesh->indices + range->first_index;
        for (const uint32_t *last = index + range->index_count; index < last; index++) {
            uint32_t source = used[used_count] = *index;
            used_count += !numbers[source];
            numbers[source] = 1;
        }
        index_count += range->index_count;
    }
    BindMesh counts = {.vertex_count = used_count, .index_count = index_count};
    for (uint32_t i = 0; i < used_count; i++) {
        // A kill is the first to read these for a long while.
        const GoreVertex *ahead =
            &mesh->vertices[used[i + PREFETCHED < used_count ? i + PREFETCHED : i]];
        __builtin_prefetch(ahead);
        __builtin_prefetch(ahead->weights + 1);
        counts.run_counts[numbers[used[i]] = run_of(item, &mesh->vertices[used[i]])]++;
    }
    BindMesh *bind = allocate(batcher, counts);
    if (bind) renumber(item, material, used, numbers, bind);
    for (uint32_t i = 0; i < used_count; i++) numbers[used[i]] = 0;
    return bind;
}

BindMesh *bind_mesh_for(Batcher *batcher, const GoreDrawItem *item, const GoreMaterial *material) {
    uint64_t key = bind_mesh_key(item, material);
    BindMesh *bind = (BindMesh *)cache_find(&batcher->bind_meshes, key, NULL);
    if (bind) return bind;
    arena_reset(&batcher->item_scratch);
    bind = gather(batcher, item, material);
    if (!bind) return NULL;
    bind->entry = (CacheEntry){key, .frame = batcher->frame};
    cache_add(&batcher->bind_meshes, &bind->entry);
    copy_vertices(item, bind);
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
