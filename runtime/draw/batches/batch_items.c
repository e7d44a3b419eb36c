// A draw item as solid batches: one for each of its materials, posed.
#include "draw/batches/batcher.h"

/// A stain that dries changes its batch only this many times.
static const float wetness_steps = 8;

static bool is_first_with_material(const GoreDrawItem *item, uint32_t range) {
    uint32_t first = 0;
    while (item->ranges[first].material != item->ranges[range].material) first++;
    return first == range;
}

uint64_t item_batch_key(const Batcher *batcher, const GoreDrawItem *item, uint64_t pose_key) {
    uint64_t key = HASH(item->mesh->key, pose_key);
    key = hash_array(item->ranges, item->range_count * sizeof *item->ranges, key);
    for (uint32_t i = 0; i < item->range_count; i++) {
        if (is_first_with_material(item, i)) key = material_key(item->ranges[i].material, key);
    }
    key = key_mix(item->wounds, item->wound_count * sizeof *item->wounds, key);
    if (item->stain_count > 0) key = HASH(item->stain_color, key);
    for (uint32_t i = 0; i < item->stain_count; i++) {
        GoreStain stain = item->stains[i];
        stain.wetness = ceilf(stain.wetness * wetness_steps);
        key = HASH(stain, key);
    }
    if (item->coat_count > 0) {
        key = hash_array(item->coats, item->coat_count * sizeof *item->coats, key);
        key = hash_array(item->bone_coats, item->bone_count * sizeof *item->bone_coats, key);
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

static void add_material(Batcher *batcher, const GoreDrawItem *item, const GoreMaterial *material,
                         uint64_t key, bool is_marked) {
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
    if (!batch->bind || !batch_reserve(batcher, batch, batch->bind->vertex_count, 0)) return;
    batch->shown.vertex_count = batch->bind->vertex_count;
    batch->shown.index_count = batch->bind->index_count;
    bind_mesh_pose(skinning_best_path(), batch->bind, item->bones, batch->vertices);
    for (uint32_t i = 0; item->melt > 0 && i < batch->shown.vertex_count; i++)
        batch->vertices[i].position.y = sag(item, batch->vertices[i].position.y);
    if (item->coat_count > 0) item_add_coats(batcher, item, batch);
    if (is_marked) item_find_marks(batcher, item, batch);
}

void item_add_batches(Batcher *batcher, const GoreDrawItem *item, uint64_t key) {
    Batch *marks = NULL;
    if (item->melt == 0 && (item->missing_slices || item->wound_count || item->stain_count))
        marks = batch_begin(batcher, key, GORE_BATCH_DECAL, art_sprites(batcher));
    if (marks) marks->shown.actor = item->actor;
    for (uint32_t i = 0; i < item->range_count; i++) {
        if (is_first_with_material(item, i))
            add_material(batcher, item, item->ranges[i].material, key, marks != NULL);
    }
    if (marks) marks_fill_batch(batcher, marks);
}
