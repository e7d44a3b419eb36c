#include "draw/substance_drawing.h"

#include <string.h>

bool substance_bares_innards(const Actor *actor, int index) {
    const Substance *substance = &actor->type->substances[index];
    const GoreSubstance *shown = &substance->shown;
    bool is_open = actor->flesh != actor_character(actor)->sliced->whole;
    return substance->skin == SKIN_NONE ||
           (is_open && shown->layer_count > 0 &&
            shown->layers[shown->layer_count - 1].pattern == GORE_PATTERN_HOLLOW);
}

/// Whether it is drawn from its slices, and not as the plain model.
static bool needs_slices(const Actor *actor) {
    const EnemyType *type = actor->type;
    bool is_mixed = type->substance_count > 1;
    for (int i = 0; i < type->substance_count; i++) {
        SkinMode skin = type->substances[i].skin;
        if (skin == SKIN_NONE || (is_mixed && (skin == SKIN_LAYER || actor->damaged))) return true;
    }
    return false;
}

const FleshBatch *substance_batches(const Actor *actor, FleshBatch *plain, int *count) {
    const SlicedModel *sliced = actor_character(actor)->sliced;
    if (actor->flesh != sliced->whole || !needs_slices(actor))
        return actor_batches(actor, plain, count);
    *count = sliced->whole->batch_count;
    return sliced->sliced_batches;
}

static int substance_of_triangle(const Actor *actor, const GoreMesh *mesh, uint32_t first_index) {
    const Anatomy *anatomy = actor_anatomy(actor);
    // A jointed mesh has a second set of bones.
    int bone = mesh->vertices[mesh->indices[first_index]].bones[0] % anatomy->skeleton.bone_count;
    return actor->type->part_substances[anatomy->bone_parts[bone]];
}

/// The substance at the start of `range`, which is shortened to some triangles that all have it.
static int substance_of_range(const Actor *actor, const GoreMesh *mesh, GoreMeshRange *range) {
    int part = flesh_part_of_range(actor->flesh, mesh, range);
    if (part != NO_PART) return actor->type->part_substances[part];
    int substance = substance_of_triangle(actor, mesh, range->first_index);
    uint32_t count = 3;
    while (count < range->index_count &&
           substance_of_triangle(actor, mesh, range->first_index + count) == substance)
        count += 3;
    range->index_count = count;
    return substance;
}

typedef ARRAY(GoreMeshRange) Ranges;

static bool append(Frame *frame, Ranges *ranges, GoreMeshRange range) {
    GoreMeshRange *last = ranges->count ? &ranges->items[ranges->count - 1] : NULL;
    if (last && last->material == range.material &&
        last->first_index + last->index_count == range.first_index) {
        last->index_count += range.index_count;
        return true;
    }
    if (ranges->count == ranges->capacity) {
        ranges->capacity = 2 * ranges->count + 8;
        GoreMeshRange *grown = ARENA_RAW(&frame->arena, GoreMeshRange, ranges->capacity);
        if (!grown) return false;
        if (last) memcpy(grown, ranges->items, (size_t)ranges->count * sizeof range);
        ranges->items = grown;
    }
    ranges->items[ranges->count++] = range;
    return true;
}

void substance_label_item(const Substance *substance, GoreDrawItem *item) {
    item->substance = substance->shown.layer_count ? &substance->shown : NULL;
    memcpy(item->blood_color, substance->blood_color.raw, sizeof item->blood_color);
}

bool substance_dress_item(Frame *frame, const Actor *actor, int index, bool inner,
                          GoreDrawItem *item) {
    const EnemyType *type = actor->type;
    const Substance *substance = &type->substances[index];
    substance_label_item(substance, item);
    bool is_mixed = type->substance_count > 1 && (inner || needs_slices(actor));
    if (!is_mixed && index > 0) item->range_count = 0;
    if (!is_mixed && substance->shown.is_flesh && substance->skin == SKIN_MODEL) return true;

    Ranges kept = {0};
    for (uint32_t i = 0; i < item->range_count; i++) {
        GoreMeshRange left = item->ranges[i];
        left.material = substance_material(substance, left.material, inner);
        while (left.material && left.index_count > 0) {
            GoreMeshRange some = left;
            bool is_its = !is_mixed || substance_of_range(actor, item->mesh, &some) == index;
            if (is_its && !append(frame, &kept, some)) return false;
            left.first_index += some.index_count;
            left.index_count -= some.index_count;
        }
    }
    item->ranges = kept.items;
    item->range_count = (uint32_t)kept.count;
    return true;
}
