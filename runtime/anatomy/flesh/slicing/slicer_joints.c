// The seams between parts.
#include "anatomy/flesh/slicing/slicer.h"

/// How far up a humanoid's neck its seam is, as a share of the way to the head's joint.
static const float neck_seam_height = 0.55f;
/// The seam slopes down to the front by this gradient, to pass under the chin.
static const float neck_seam_slope = 0.3f;
static const float human_neck_radius = 0.065f; // metres

static bool hangs_on(const Anatomy *anatomy, int part, int ancestor) {
    while (part > ancestor) part = anatomy->parts[part].parent;
    return part == ancestor;
}

static int bulkiest_bone(const Anatomy *anatomy, int part) {
    int bone = anatomy->parts[part].bone;
    float greatest = 0;
    for (const BoneHull *each = anatomy->hulls; each < anatomy->hulls + anatomy->hull_count;
         each++) {
        if (each->part == part && each->hull.volume > greatest) {
            greatest = each->hull.volume;
            bone = each->bone;
        }
    }
    return bone;
}

/// A head that starts with neck bones comes off halfway up them, not at the shoulders, where their
/// weights end. False if there are none.
static bool find_mid_neck(const Slicer *slicer, int part, float *bone_shares, Divider *divider) {
    const Anatomy *anatomy = slicer->anatomy;
    if (anatomy->kind != BODY_HUMANOID || anatomy->parts[part].zone != ZONE_HEAD) return false;
    const Bone *bones = anatomy->skeleton.bones;
    int head = bulkiest_bone(anatomy, part), base = head;
    while (bones[base].parent >= 0 && anatomy->bone_parts[bones[base].parent] == part) {
        base = bones[base].parent;
        bone_shares[base] = 0.5f;
    }
    if (base == head) return false;
    Vec3 low = m4_column(&bones[base].bind, 3), high = m4_column(&bones[head].bind, 3);
    Vec3 up = v3(0, 1, neck_seam_slope);
    Vec3 normal = v3_direction(v3_add(v3_direction(v3_sub(high, low), up), up), v3(0, 1, 0));
    Vec3 center = v3_lerp(low, high, neck_seam_height);
    *divider = (Divider){{normal, v3_dot(normal, center)},
                         bone_shares,
                         center,
                         human_neck_radius * slicer->model->size};
    return true;
}

/// An inside-out mesh gives a contour that runs the other way.
static void face_towards(Divider *divider, const Part *part, const Part *parent) {
    Vec3 outward = v3_add(v3_direction(v3_sub(part->center, divider->center), v3(0, 0, 0)),
                          v3_direction(v3_sub(divider->center, parent->center), v3(0, 0, 0)));
    if (v3_dot(divider->plane.normal, outward) >= 0) return;
    divider->plane = (Plane){v3_negate(divider->plane.normal), -divider->plane.offset};
}

static bool divide_part(Slicer *slicer, int index, float *bone_shares) {
    const Anatomy *anatomy = slicer->anatomy;
    const Part *part = &anatomy->parts[index];
    for (int i = 0; i < anatomy->skeleton.bone_count; i++) {
        bone_shares[i] = hangs_on(anatomy, anatomy->bone_parts[i], index) ? 1 : 0;
    }
    int parent = slicer->part_chunks[part->parent], first_submesh = slicer->editor.submeshes.count;
    Divider divider;
    if (!find_mid_neck(slicer, index, bone_shares, &divider)) {
        divider = slicer_fit_divider(slicer, parent, bone_shares);
        face_towards(&divider, part, &anatomy->parts[part->parent]);
    }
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
    const Anatomy *anatomy = slicer->anatomy;
    float *bone_shares = ARENA_NEW(slicer->editor.scratch, float, anatomy->skeleton.bone_count);
    if (!bone_shares) return false;
    for (int i = 1; i < anatomy->part_count; i++) {
        if (!divide_part(slicer, i, bone_shares)) return false;
    }
    return add_hulls(slicer);
}
