// Blood on the level, as decals. Patches are painted into pages, each one picture and one batch.
#include "base/random.h"
#include "draw/batches/batcher.h"

#include <string.h>

enum { PATCH_SIDE = GORE_BLOOD_SHAPE_SIZE, PAGE_SIDE = PATCHES_ALONG_A_PAGE * PATCH_SIDE };
static const float lift = 0.002f; // metres
static const float texels_inside = PATCH_SIDE - 2 * GORE_BLOOD_SHAPE_MARGIN;

uint64_t page_batch_key(const BloodPage *page) {
    uint64_t key = (uint64_t)page->number;
    for (int i = 0; i < PATCHES_IN_A_PAGE; i++) {
        const GoreBloodPatch *patch = page->patches[i];
        if (!patch) continue;
        key = hash_bytes(patch->placement, sizeof(GoreMat4), key + (uint64_t)i);
        key = hash_bytes(&patch->corner, sizeof patch->corner, key);
        key = batch_hash_array(patch->vertices, patch->vertex_count * sizeof(GoreBloodVertex), key);
    }
    return key;
}

/// Blends colours that lie `stride` apart, at a row or column of the patch's shape.
static Vec3 blend_at(const Vec3 *colors, size_t stride, int texel) {
    const float last = GORE_BLOOD_COLOR_SIZE - 1;
    float along = ((float)(texel - GORE_BLOOD_SHAPE_MARGIN) + 0.5f) / texels_inside;
    float place = glm_clamp_zo(along) * last;
    size_t cell = (size_t)glm_min(place, last - 1);
    Vec3 from = colors[cell * stride];
    return v3_add_scaled(from, v3_sub(colors[(cell + 1) * stride], from), place - (float)cell);
}

static void paint_texel(const uint8_t shape[4], Vec3 dye, uint8_t pixel[4]) {
    float cover = glm_clamp_zo((float)(shape[0] - 128) / 64 + 0.6f);
    float thickness = (float)shape[1] / UINT8_MAX;
    // A plain shader gives no highlight, so one side of each rim is painted lighter.
    float glint = glm_max((float)(shape[2] + shape[3] - 256) / 256, 0) * thickness;
    art_encode(v3_scale(dye, 0.8f - 0.45f * thickness + glint),
               cover * (0.55f + 0.43f * glm_smoothstep(0, 0.6f, thickness)), pixel);
}

static void paint_patch(const GoreBloodPatch *patch, uint8_t *corner) {
    enum { SIDE = GORE_BLOOD_COLOR_SIZE };
    Vec3 dried[SIDE * SIDE], dyes[SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint8_t *bytes = patch->colors + 4 * (size_t)i;
        Vec3 root = v3_scale(v3(bytes[0], bytes[1], bytes[2]), 1.0f / UINT8_MAX);
        dried[i] = art_dried(glms_vec3_mul(root, root), (float)bytes[3] / UINT8_MAX);
    }
    for (int row = 0; row < PATCH_SIDE; row++) {
        for (int i = 0; i < SIDE; i++) dyes[i] = blend_at(dried + i, SIDE, row);
        for (int column = 0; column < PATCH_SIDE; column++) {
            const uint8_t *shape = patch->shape + 4 * (size_t)(row * PATCH_SIDE + column);
            uint8_t *pixel = corner + 4 * (size_t)(row * PAGE_SIDE + column);
            // Far outside the outline, not even filtering brings in its colour.
            if (shape[0] == 0) {
                pixel[3] = 0;
            } else {
                paint_texel(shape, blend_at(dyes, 1, column), pixel);
            }
        }
    }
}

BatchTexture *page_paint(Batcher *batcher, const BloodPage *page) {
    int first = page->number * PATCHES_IN_A_PAGE;
    bool is_new = false, changed = false;
    BatchTexture *image = batcher_own_texture(
        batcher, hash_bytes(&page->number, sizeof page->number, 0), PAGE_SIDE, &is_new);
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
        uint64_t key =
            hash_bytes(&patch->shape_key, sizeof patch->shape_key, patch->color_key) | 1U;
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
    for (int i = 0; batch && i < PATCHES_IN_A_PAGE; i++) {
        const GoreBloodPatch *patch = page->patches[i];
        for (uint32_t first = 0; patch && first + 2 < patch->vertex_count; first += 3) {
            GoreBatchVertex corners[3];
            for (uint32_t k = 0; k < 3; k++)
                corners[k] = place_vertex(patch, &patch->vertices[first + k]);
            batch_add_polygon(batcher, batch, corners, 3);
        }
    }
}
