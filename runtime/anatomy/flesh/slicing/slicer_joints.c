// The seams between parts.
#include "anatomy/flesh/slicing/slicer.h"

/// The neck's slice is this thick, in the neck's radii. It must stay below the field's value on
/// skin that only the body moves, 0.41, or that skin would join the neck.
static const float neck_thickness = 0.3f;

static bool hangs_on(const Anatomy *anatomy, int part, int ancestor) {
    while (part > ancestor) part = anatomy->parts[part].parent;
    return part == ancestor;
}

/// An inside-out mesh gives a contour that runs the other way.
static void face_towards(Divider *divider, const Part *part, const Part *parent) {
    Vec3 outward = v3_add(v3_direction(v3_sub(part->center, divider->center), v3(0, 0, 0)),
                          v3_direction(v3_sub(divider->center, parent->center), v3(0, 0, 0)));
    if (v3_dot(divider->plane.normal, outward) >= 0) return;
    divider->plane = (Plane){v3_negate(divider->plane.normal), -divider->plane.offset};
}

/// Whether a part is the head of a humanoid that has no part for its neck.
static bool gets_neck_slice(const Slicer *slicer, int part) {
    const Anatomy *anatomy = slicer->anatomy;
    return anatomy->kind == BODY_HUMANOID && anatomy->parts[part].zone == ZONE_HEAD &&
           slicer->necked_part == NO_PART && anatomy_part_named(anatomy, "neck") == NO_PART;
}

static bool divide_part(Slicer *slicer, int index) {
    const Anatomy *anatomy = slicer->anatomy;
    const Part *part = &anatomy->parts[index];
    float *bone_shares = ARENA_RAW(slicer->editor.scratch, float, anatomy->skeleton.bone_count);
    if (!bone_shares) return false;
    for (int i = 0; i < anatomy->skeleton.bone_count; i++) {
        bone_shares[i] = hangs_on(anatomy, anatomy->bone_parts[i], index) ? 1 : 0;
    }
    int parent = slicer->part_chunks[part->parent], first_submesh = slicer->editor.submeshes.count;
    Divider divider;
    if (gets_neck_slice(slicer, index)) {
        if (!slicer_find_neck(slicer, index, bone_shares, &divider)) return false;
        slicer->necked_part = index;
        slicer->neck = divider;
        slicer->neck.kind = SEAM_NECK_TOP;
        divider.setback = neck_thickness * divider.blend_radius;
    } else {
        divider = slicer_fit_divider(slicer, parent, bone_shares, part);
        divider.kind = part->zone == ZONE_HEAD ? SEAM_HEAD : SEAM_JOINT;
        face_towards(&divider, part, &anatomy->parts[part->parent]);
    }
    divider.cores[0] = anatomy->parts[part->parent].center;
    divider.cores[1] = part->center;
    int child = slicer->part_chunks[index] = slicer_divide(slicer, parent, &divider);
    if (child == NO_CHUNK) return false;
    Chunk *chunk = &slicer->editor.chunks.items[child];
    chunk->part = index;
    chunk->bone = part->center_bone;
    chunk->center = part->center;
    return slicer_add_bone_ends(slicer, parent, child, first_submesh);
}

/// The chunk of a bone or organ that is in its own part, or else its first.
static int main_chunk_of(Slicer *slicer, int inner) {
    const Inner *item = &slicer->model->model.innards->items[inner];
    Chunk *chunks = slicer->editor.chunks.items;
    if (item->kind == INNER_ORGAN) chunks[1 + inner].container = slicer->part_chunks[item->part];
    for (int i = 0; i < slicer->editor.chunks.count; i++) {
        if (chunks[i].inner == inner && chunks[chunks[i].container].part == item->part) return i;
    }
    return 1 + inner;
}

static bool add_hulls(Slicer *slicer) {
    ChunkEditor *editor = &slicer->editor;
    const GoreAllocator *allocator = editor->scratch->allocator;
    for (int i = 0; i < slicer->anatomy->hull_count; i++) {
        const BoneHull *each = &slicer->anatomy->hulls[i];
        ChunkHull hull = {&each->hull, NULL, slicer->part_chunks[each->part], each->bone};
        if (!ARRAY_PUSH(allocator, &editor->hulls, hull)) return false;
    }
    const Innards *innards = slicer->model->model.innards;
    for (int i = 0; i < innards->count; i++) {
        int chunk = main_chunk_of(slicer, i);
        for (int j = 0; j < innards->items[i].hull_count; j++) {
            ChunkHull hull = {&innards->items[i].hulls[j], NULL, chunk, innards->items[i].bone};
            if (!ARRAY_PUSH(allocator, &editor->hulls, hull)) return false;
        }
    }
    return true;
}

bool slicer_divide_parts(Slicer *slicer) {
    slicer->necked_part = NO_PART;
    for (int i = 1; i < slicer->anatomy->part_count; i++) {
        if (!divide_part(slicer, i)) return false;
    }
    return add_hulls(slicer);
}
