// Divides a chunk at load, with the bones, organs and hulls that it contains.
#include "anatomy/flesh/slicing/slicer.h"

#include <string.h>

typedef struct DistancePass {
    Slicer *slicer;
    const Divider *divider;
    bool *measured;         ///< For each wedge.
    float *accessory_means; ///< For each accessory, a sum with the sign of its mean distance.
} DistancePass;

/// Sets the distances of a chunk's points, and notes which sides they are on.
static void measure_chunk(DistancePass *distances, int chunk, bool sides[2]) {
    ChunkEditor *editor = &distances->slicer->editor;
    bool bone = editor->chunks.items[chunk].inside;
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (!submesh_is_of(submesh, chunk)) continue;
        for (uint32_t j = 0; j < submesh->range.index_count; j++) {
            uint32_t point = editor->wedges.items[submesh->wedges[j]].point;
            Wedge *wedge = &editor->wedges.items[point];
            if (!distances->measured[point]) {
                distances->measured[point] = true;
                wedge->distance = nonzero_distance(
                    (bone ? divider_bone_distance : divider_distance)(distances->divider, wedge));
                int accessory = slicer_accessory_at(distances->slicer, point);
                if (accessory >= 0) distances->accessory_means[accessory] += wedge->distance;
            }
            sides[wedge->distance > 0] = true;
        }
    }
}

static void keep_accessories_whole(const DistancePass *distances) {
    const Slicer *slicer = distances->slicer;
    for (uint32_t i = 0; i < slicer->accessory_count; i++) {
        if (!distances->measured[i] || slicer->accessories[i] < 0) continue;
        slicer->editor.wedges.items[i].distance =
            nonzero_distance(distances->accessory_means[slicer->accessories[i]]);
    }
}

static bool organ_is_in_front(const Divider *divider, const Inner *organ) {
    if (divider->bone_shares) return divider->bone_shares[organ->bone] >= 0.5f;
    return plane_distance(divider->plane, organ->center) > 0;
}

/// A skull and its jawbone can reach below a neck's seam, but are no part of the neck.
static bool leaves_with_head(const Divider *divider, const Inner *inner) {
    bool at_neck = divider->kind == SEAM_HEAD || divider->kind == SEAM_NECK_TOP;
    return at_neck && divider->bone_shares[inner->bone] > 0 &&
           (strcmp(inner->name, "skull") == 0 || strcmp(inner->name, "jawbone") == 0);
}

/// On a body with no neck, the seam's plane dips into the ribs and collarbones while the skin's
/// seam arches over them. Split there, their tops would hang in the air under the head.
static bool stays_with_trunk(const Divider *divider, const Inner *inner) {
    return divider->kind == SEAM_HEAD && divider->bone_shares[inner->bone] == 0 &&
           strcmp(inner->name, "spine") != 0;
}

/// Sends a bone or organ to the front chunk, or leaves it, or readies it to be split.
static bool sort_inner(DistancePass *distances, int index, int front, int *fronts) {
    ChunkEditor *editor = &distances->slicer->editor;
    const Inner *inners = editor->model->model.innards->items;
    int inner = editor->chunks.items[index].inner;
    bool sides[2] = {false, false};
    if (inner != NO_INNER && inners[inner].kind == INNER_ORGAN) {
        sides[organ_is_in_front(distances->divider, &inners[inner])] = true;
    } else if (inner != NO_INNER && leaves_with_head(distances->divider, &inners[inner])) {
        sides[1] = true;
    } else if (inner == NO_INNER || !stays_with_trunk(distances->divider, &inners[inner])) {
        measure_chunk(distances, index, sides);
    }
    if (!sides[1]) return true;
    int moving = sides[0] ? (fronts[index] = editor_add_chunk(editor, index)) : index;
    if (moving == NO_CHUNK) return false;
    editor->chunks.items[moving].container = front;
    return true;
}

int slicer_divide(Slicer *slicer, int chunk, const Divider *divider) {
    ChunkEditor *editor = &slicer->editor;
    int count = editor->chunks.count;
    DistancePass distances = {
        slicer, divider, ARENA_NEW(editor->scratch, bool, editor->wedges.count),
        ARENA_NEW(editor->scratch, float, slicer->anatomy->skeleton.bone_count)};
    int *fronts = ARENA_NEW(editor->scratch, int, 2 * count);
    int front = editor_add_chunk(editor, chunk);
    if (!distances.measured || !distances.accessory_means || !fronts || front == NO_CHUNK)
        return NO_CHUNK;
    for (int i = 0; i < 2 * count; i++) fronts[i] = i == chunk ? front : NO_CHUNK;
    // Give each point of the skin its side, and then each bone and organ.
    bool sides[2] = {false, false};
    measure_chunk(&distances, chunk, sides);
    keep_accessories_whole(&distances);
    if (!slicer_bound_seam(slicer, chunk, divider)) return NO_CHUNK;
    for (int i = 0; i < count; i++) {
        if (i == chunk || editor->chunks.items[i].container != chunk) continue;
        if (!sort_inner(&distances, i, front, fronts)) return NO_CHUNK;
    }
    // Split the hulls, and then the triangles. The skull's hull leaves the neck whole, as its skin
    // does.
    for (int i = 0; divider->kind == SEAM_NECK_TOP && i < editor->hulls.count; i++) {
        ChunkHull *hull = &editor->hulls.items[i];
        if (hull->chunk == chunk && divider->bone_shares[hull->bone] > 0.5f) hull->chunk = front;
    }
    bool planar = divider_has_plane(divider);
    for (int i = 0; planar && i < count; i++) {
        if (fronts[i] == NO_CHUNK) continue;
        if (!editor_split_hulls(editor, i, fronts[i], divider->plane)) return NO_CHUNK;
    }
    SplitPass pass = {planar ? divider->plane.normal : v3(0, 1, 0), fronts, true, NULL};
    return editor_split(editor, &pass) ? front : NO_CHUNK;
}
