// A draw item as solid batches: one for each of its materials, posed.
#include "draw/batches/batcher.h"

#include <gore/world.h>
#include <string.h>

/// A stain that dries changes its batch only this many times.
static const float wetness_steps = 8;

static bool is_first_with_material(const GoreDrawItem *item, uint32_t range) {
    uint32_t first = 0;
    while (item->ranges[first].material != item->ranges[range].material) first++;
    return first == range;
}

uint64_t item_batch_key(const Batcher *batcher, const GoreDrawItem *item) {
    uint64_t key =
        batch_hash_array(item->bones, item->bone_count * sizeof(GoreMat4), item->mesh->key);
    key = batch_hash_array(item->ranges, item->range_count * sizeof *item->ranges, key);
    for (uint32_t i = 0; i < item->range_count; i++) {
        if (is_first_with_material(item, i)) key = material_key(item->ranges[i].material, key);
    }
    key = hash_bytes(item->wounds, item->wound_count * sizeof *item->wounds, key);
    if (item->stain_count > 0) key = HASH(item->stain_color, key);
    for (uint32_t i = 0; i < item->stain_count; i++) {
        GoreStain stain = item->stains[i];
        stain.wetness = ceilf(stain.wetness * wetness_steps);
        key = HASH(stain, key);
    }
    if (item->coat_count > 0) {
        key = batch_hash_array(item->coats, item->coat_count * sizeof *item->coats, key);
        key = batch_hash_array(item->bone_coats, item->bone_count * sizeof *item->bone_coats, key);
    }
    if (item->substance && !item->substance->is_flesh) key = HASH(item->substance->layers, key);
    if (item->xray_depth > 0) key = HASH(batcher->eye, key);
    key = HASH(item->tint, HASH(item->glow, HASH(item->blood_color, key)));
    return HASH(item->actor, HASH(item->melt, HASH(item->missing_slices, key)));
}

/// A melting body slumps into a puddle, which is gone as the melt ends.
static float sag(const GoreDrawItem *item, float height) {
    const float puddle_depth = 0.012f;
    float above = height - item->melt_floor - puddle_depth;
    if (above <= 0) return height;
    return height - above * glm_smoothstep(0.3f, 1, item->melt);
}

/// Skins a few vertices at a time, so that they are still in the cache as they are copied out.
static void pose(const GoreDrawItem *item, Batch *batch) {
    enum { AT_A_TIME = 256 };
    GoreVec3 positions[AT_A_TIME], normals[AT_A_TIME];
    const BindMesh *bind = batch->bind;
    const struct VertexPaint *paint = bind->paints;
    GoreBatchVertex *vertex = batch->vertices.items;
    GoreMesh some = {0};
    GoreDrawItem part = *item;
    part.mesh = &some;
    for (const VertexRun *run = bind->runs; run < bind->runs + bind->run_count; run++) {
        for (uint32_t done = 0; done < run->count; done += AT_A_TIME) {
            some.vertices = item->mesh->vertices + run->first + done;
            some.vertex_count = run->count - done < AT_A_TIME ? run->count - done : AT_A_TIME;
            gore_draw_item_skin(&part, positions, normals);
            for (uint32_t i = 0; i < some.vertex_count; i++, vertex++, paint++) {
                vertex->position = positions[i];
                vertex->normal = normals[i];
                memcpy(vertex->uv, paint->uv, sizeof vertex->uv);
                memcpy(vertex->color, paint->color, sizeof vertex->color);
            }
        }
    }
    for (int i = 0; item->melt > 0 && i < batch->vertices.count; i++)
        batch->vertices.items[i].position.y = sag(item, batch->vertices.items[i].position.y);
}

static void add_material(Batcher *batcher, const GoreDrawItem *item, const GoreMaterial *material,
                         uint64_t key, Batch *marks) {
    const GoreSubstanceLayer *layer = item_layer(item, material);
    Vec3 blood = color_of(item->blood_color);
    BatchTexture *image =
        layer ? art_for_layer(batcher, layer, blood) : art_for_material(batcher, material, blood);
    // Glass is blended. Hair stays cut out, as it needs to write depth where it is dense.
    bool is_glass = material->blended && material->color[3] < 1;
    GoreBatchKind kind = material->decal ? GORE_BATCH_DECAL
                         : is_glass      ? GORE_BATCH_TRANSLUCENT
                                         : GORE_BATCH_SOLID;
    Batch *batch = batch_begin(batcher, key, kind, image);
    if (!batch) return;
    batch->shown.material = material;
    batch->shown.actor = item->actor;
    if (kind == GORE_BATCH_SOLID) batch->shown.alpha_cutoff = material->alpha_cutoff;
    batch->shown.double_sided = material->double_sided;
    batch->bind = bind_mesh_for(batcher, item, material);
    batcher->failed |= !batch->bind;
    if (!batch->bind || !batch_reserve(batcher, batch, (int)batch->bind->vertex_count, 0)) return;
    batch->vertices.count = (int)batch->bind->vertex_count;
    pose(item, batch);
    if (item->coat_count > 0) item_add_coats(batcher, item, batch);
    if (marks) item_add_marks(batcher, item, batch, marks);
}

void item_add_batches(Batcher *batcher, const GoreDrawItem *item, uint64_t key) {
    Batch *marks = NULL;
    if (item->melt == 0 && (item->missing_slices || item->wound_count || item->stain_count))
        marks = batch_begin(batcher, key, GORE_BATCH_DECAL, art_sprites(batcher));
    if (marks) marks->shown.actor = item->actor;
    for (uint32_t i = 0; i < item->range_count; i++) {
        if (is_first_with_material(item, i))
            add_material(batcher, item, item->ranges[i].material, key, marks);
    }
}
