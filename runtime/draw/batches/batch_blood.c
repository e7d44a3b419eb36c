// Blood on the level, as decals. Patches are painted into pages, each one picture and one batch.
#include "draw/batches/batcher.h"

enum { PATCH_SIDE = GORE_BLOOD_SHAPE_SIZE, PAGE_SIDE = PATCHES_ALONG_A_PAGE * PATCH_SIDE };
static const float lift = 0.002f; // metres
static const float texels_inside = PATCH_SIDE - 2 * GORE_BLOOD_SHAPE_MARGIN;

enum { NODES = GORE_BLOOD_COLOR_SIZE, QUADS = PATCH_SIDE / 4 };

uint64_t page_batch_key(const BloodPage *page) {
    uint64_t key = (uint64_t)page->number;
    const GoreMat4 *placement = NULL;
    for (int i = 0; i < PATCHES_IN_A_PAGE; i++) {
        const GoreBloodPatch *patch = page->patches[i];
        if (!patch) continue;
        bool is_elsewhere = patch->placement != placement;
        placement = patch->placement;
        if (is_elsewhere) key = HASH(*placement, key);
        key = HASH(patch->vertex_key, key + (uint64_t)i);
    }
    return key;
}

/// The colour node before a row or column of a patch's shape, and the share of the way to the next.
static int node_before(int texel, float *share) {
    const float last = NODES - 1;
    float along = ((float)(texel - GORE_BLOOD_SHAPE_MARGIN) + 0.5f) / texels_inside;
    float place = glm_clamp_zo(along) * last;
    int node = (int)glm_min(place, last - 1);
    *share = place - (float)node;
    return node;
}

static Float4 channel_of(__m128i texels, int shift) {
    return _mm_cvtepi32_ps(
        _mm_and_si128(_mm_srl_epi32(texels, _mm_cvtsi32_si128(shift)), _mm_set1_epi32(UINT8_MAX)));
}

static __m128i to_channel(Float4 shares, int shift) {
    return _mm_sll_epi32(_mm_cvttps_epi32(shares * UINT8_MAX + 0.5f), _mm_cvtsi32_si128(shift));
}

/// Four texels at once, with a lane for each. Colours are encoded as by `art_encode`.
static __m128i paint_texels(__m128i shape, const Float4 dyes[3]) {
    Float4 cover = float4_clamp_zo((channel_of(shape, 0) - 128) / 64 + 0.6f);
    Float4 thickness = channel_of(shape, 8) * (1.0f / UINT8_MAX);
    // A plain shader gives no highlight, so one side of each rim is painted lighter.
    Float4 slope = (channel_of(shape, 16) + channel_of(shape, 24) - 256) / 256;
    Float4 shade = 0.8f - 0.45f * thickness + _mm_max_ps(slope, _mm_setzero_ps()) * thickness;
    Float4 body = float4_clamp_zo(thickness * (1 / 0.6f));
    __m128i pixels = to_channel(cover * (0.55f + 0.43f * (body * body * (3 - 2 * body))), 24);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        pixels =
            _mm_or_si128(pixels, to_channel(_mm_sqrt_ps(float4_clamp_zo(dyes[i] * shade)), 8 * i));
    return pixels;
}

/// The colours are magnified bilinearly: across each row of nodes, and then between those rows.
static void paint_patch(const GoreBloodPatch *patch, uint8_t *corner) {
    // Both pictures have left the cache, and arrive while the colours are worked out.
    for (size_t i = 0; i < 2 * (size_t)PATCH_SIDE; i++) {
        __builtin_prefetch(patch->shape + i * 2 * PATCH_SIDE);
        __builtin_prefetch(corner + i / 2 * 4 * PAGE_SIDE + i % 2 * 2 * PATCH_SIDE);
    }
    Float4 dried[NODES][NODES], rows[NODES][QUADS][4];
    for (int i = 0; i < NODES * NODES; i++) {
        Float4 node = float4_from_bytes(patch->colors + 4 * (size_t)i) * (1.0f / UINT8_MAX);
        Float4 color = node * node;
        dried[i / NODES][i % NODES] =
            float4_from_v3(art_dried(v3(color[0], color[1], color[2]), node[3]), 0);
    }
    for (int quad = 0; quad < QUADS; quad++) {
        float shares[4];
        int nodes[4];
        for (int i = 0; i < 4; i++) nodes[i] = node_before(4 * quad + i, &shares[i]);
        for (int row = 0; row < NODES; row++) {
            Float4 *dyes = rows[row][quad];
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++)
                dyes[i] = float4_lerp(dried[row][nodes[i]], dried[row][nodes[i] + 1], shares[i]);
            _MM_TRANSPOSE4_PS(dyes[0], dyes[1], dyes[2], dyes[3]);
        }
    }
    for (size_t row = 0; row < PATCH_SIDE; row++) {
        float share = 0;
        int node = node_before((int)row, &share);
        for (size_t quad = 0; quad < QUADS; quad++) {
            __m128i texels;
            memcpy(&texels, patch->shape + 4 * (row * PATCH_SIDE + 4 * quad), sizeof texels);
            // Far outside the outline, not even filtering brings in its colour.
            if (float4_less(_mm_setzero_ps(), channel_of(texels, 0))) {
                Float4 dyes[3];
#pragma GCC unroll 3
                for (int i = 0; i < 3; i++)
                    dyes[i] = float4_lerp(rows[node][quad][i], rows[node + 1][quad][i], share);
                texels = paint_texels(texels, dyes);
            } else {
                texels = _mm_setzero_si128();
            }
            memcpy(corner + 4 * (row * PAGE_SIDE + 4 * quad), &texels, sizeof texels);
        }
    }
}

BatchTexture *page_paint(Batcher *batcher, const BloodPage *page) {
    int first = page->number * PATCHES_IN_A_PAGE;
    bool is_new = false, changed = false;
    BatchTexture *image = batcher_own_texture(batcher, HASH(page->number, 0), PAGE_SIDE, &is_new);
    while (image && batcher->painted.count < first + PATCHES_IN_A_PAGE) {
        if (ARRAY_PUSH(batcher->allocator, &batcher->painted, 0)) continue;
        batcher->failed = true;
        return NULL;
    }
    for (int i = 0; image && i < PATCHES_IN_A_PAGE; i++) {
        const GoreBloodPatch *patch = page->patches[i];
        uint64_t *painted = &batcher->painted.items[first + i];
        if (is_new) *painted = 0;
        if (!patch) continue;
        uint64_t key = HASH(patch->shape_key, patch->color_key) | 1U;
        if (*painted == key) continue;
        int column = i % PATCHES_ALONG_A_PAGE, row = i / PATCHES_ALONG_A_PAGE;
        paint_patch(patch, image->pixels + 4 * (size_t)((row * PAGE_SIDE + column) * PATCH_SIDE));
        *painted = key;
        changed = true;
    }
    if (changed && !is_new) image->shown.changes++;
    return image;
}

static GoreBatchVertex place_vertex(const GoreBloodPatch *patch, const GoreBloodVertex *vertex) {
    Mat4 placement;
    memcpy(&placement, patch->placement, sizeof placement);
    Vec3 position = v3_from_public(vertex->position);
    Vec3 normal = m4_direction(&placement, v3_from_public(vertex->normal));
    Vec3 offset = v3_scale(v3_sub(position, v3_from_public(patch->corner)), 1 / patch->size);
    GoreBatchVertex placed = {
        v3_to_public(v3_add_scaled(m4_point(&placement, position), normal, lift)),
        v3_to_public(normal), .color = {255, 255, 255, 255}};
    uint32_t place = patch->slot % PATCHES_IN_A_PAGE;
    const uint32_t cell[] = {place % PATCHES_ALONG_A_PAGE, place / PATCHES_ALONG_A_PAGE};
    const GoreVec3 axes[] = {patch->across, patch->along};
    for (int i = 0; i < 2; i++) {
        placed.uv[i] = ((float)(cell[i] * PATCH_SIDE + GORE_BLOOD_SHAPE_MARGIN) +
                        v3_dot(offset, v3_from_public(axes[i])) * texels_inside) /
                       PAGE_SIDE;
    }
    return placed;
}

void page_add_batch(Batcher *batcher, const BloodPage *page, BatchTexture *image, uint64_t key) {
    Batch *batch = batch_begin(batcher, key, GORE_BATCH_DECAL, image);
    uint32_t count = 0;
    for (int i = 0; i < PATCHES_IN_A_PAGE; i++)
        count += page->patches[i] ? page->patches[i]->vertex_count : 0;
    if (!batch || !batch_reserve(batcher, batch, count, count)) return;
    batch->shown.vertex_count = batch->shown.index_count = count;
    for (uint32_t i = 0; i < count; i++) batch->indices[i] = i;
    GoreBatchVertex *placed = batch->vertices;
    for (int i = 0; i < PATCHES_IN_A_PAGE; i++) {
        const GoreBloodPatch *patch = page->patches[i];
        for (uint32_t k = 0; patch && k < patch->vertex_count; k++)
            *placed++ = place_vertex(patch, &patch->vertices[k]);
    }
}
