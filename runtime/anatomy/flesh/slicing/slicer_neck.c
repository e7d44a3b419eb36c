// Where a humanoid's head comes off.
//
// The weights leave the choice open along the whole neck, whose skin follows the neck's own bones.
// So a family of planes is tried there, each bounded by the weights as any joint's is, and each is
// measured by the length of the contour that it would make. A contour through the chin, the skull,
// a collar or the shoulders is long. Of the short ones, the nearest to the usual place wins.
#include "anatomy/flesh/slicing/slicer.h"

#include <stdlib.h>
#include <string.h>

enum { HEIGHT_STEPS = 11, SLOPE_STEPS = 4, CANDIDATES = HEIGHT_STEPS * SLOPE_STEPS };

/// Heights are shares of the way from the neck's base to the head's joint.
static const float lowest_height = 0.1f, highest_height = 1.1f, usual_height = 0.6f;
/// Gradients at which the seam slopes down to the front, to pass under the chin.
static const float slope_step = 0.2f, usual_slope = 0.2f;
/// A contour is short up to this many times the lower quartile of the lengths. The very shortest is
/// no guide: it may clip the rounded end of a neck that is a shell of its own.
static const float short_length_ratio = 1.08f;
/// A stump ends below this share of the way from the neck's base to the crown.
static const float tallest_stump_share = 0.27f;
static const float human_neck_radius = 0.06f; // metres

typedef struct Candidate {
    Plane plane;
    Contour contour;
    float cost; ///< How far it is from the usual place.
} Candidate;

/// The triangles that some plane could cross.
typedef struct NeckSkin {
    const uint32_t **triangles;
    int count;
} NeckSkin;

/// The bone with the most flesh high above the joint. A thick neck can outweigh the skull, but lies
/// lower.
static int find_skull_bone(const Anatomy *anatomy, int part) {
    int bone = anatomy->parts[part].bone;
    float greatest = 0;
    for (int i = 0; i < anatomy->hull_count; i++) {
        const BoneHull *each = &anatomy->hulls[i];
        float moment = each->hull.volume * (each->hull.center.y - anatomy->parts[part].pivot.y);
        if (each->part != part || moment <= greatest) continue;
        greatest = moment;
        bone = each->bone;
    }
    return bone;
}

/// Gives half shares to the part's bones that the skull does not carry. False if there are none.
static bool share_neck_bones(const Anatomy *anatomy, int part, int skull, float *bone_shares) {
    const Bone *bones = anatomy->skeleton.bones;
    if (skull == anatomy->parts[part].bone) return false;
    for (int i = 0; i < anatomy->skeleton.bone_count; i++) {
        int ancestor = i;
        while (ancestor > skull) ancestor = bones[ancestor].parent;
        if (ancestor != skull && anatomy->bone_parts[i] == part) bone_shares[i] = 0.5f;
    }
    return true;
}

static float crown_height(const Anatomy *anatomy, int part) {
    float height = anatomy->parts[part].center.y;
    for (int i = 0; i < anatomy->hull_count; i++) {
        const BoneHull *each = &anatomy->hulls[i];
        for (int j = 0; each->part == part && j < each->hull.point_count; j++)
            height = fmaxf(height, each->hull.points[j].y);
    }
    return height;
}

static bool find_neck_skin(const Slicer *slicer, int chunk, const Divider *divider,
                           NeckSkin *skin) {
    const ChunkEditor *editor = &slicer->editor;
    uint32_t index_count = 0;
    for (int i = 0; i < editor->submeshes.count; i++)
        index_count += editor->submeshes.items[i].range.index_count;
    *skin = (NeckSkin){ARENA_RAW(editor->scratch, const uint32_t *, index_count / 3), 0};
    for (int i = 0; skin->triangles && i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (!submesh_is_of(submesh, chunk) || submesh->kind != SUBMESH_SURFACE) continue;
        for (uint32_t j = 0; j < submesh->range.index_count; j += 3) {
            const uint32_t *triangle = submesh->wedges + j;
            int firm[2] = {0, 0};
            for (int k = 0; k < 6; k++) {
                firm[k % 2] +=
                    divider_side_is_firm(divider, &editor->wedges.items[triangle[k / 2]], k % 2);
            }
            if (firm[0] < 3 && firm[1] < 3 && slicer_accessory_at(slicer, triangle[0]) < 0)
                skin->triangles[skin->count++] = triangle;
        }
    }
    return skin->triangles != NULL;
}

static Contour trace_contour(const Slicer *slicer, const NeckSkin *skin, const Divider *divider) {
    Contour contour = {.top = -INFINITY};
    for (int i = 0; i < skin->count; i++) {
        Vec3 positions[3], ends[2];
        float distances[3];
        for (int k = 0; k < 3; k++) {
            const Wedge *wedge = &slicer->editor.wedges.items[skin->triangles[i][k]];
            positions[k] = wedge->posed;
            distances[k] = divider_distance(divider, wedge);
        }
        if (triangle_crossing(positions, distances, ends)) contour_add(&contour, ends);
    }
    return contour;
}

static int compare_lengths(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->contour.length != second->contour.length)
        return first->contour.length < second->contour.length ? -1 : 1;
    if (first->cost != second->cost) return first->cost < second->cost ? -1 : 1;
    return memcmp(&first->plane, &second->plane, sizeof(Plane)); // NOLINT: any fixed order will do.
}

static bool passes_under_skull(const Innards *innards, Plane plane) {
    for (const Inner *inner = innards->items; inner < innards->items + innards->count; inner++) {
        for (int i = 0; i < inner->hull_count && strcmp(inner->name, "skull") == 0; i++) {
            for (int j = 0; j < inner->hulls[i].point_count; j++) {
                if (plane_distance(plane, inner->hulls[i].points[j]) < 0) return false;
            }
        }
    }
    return true;
}

/// Where even the lowest contour is too high for a stump, the head is sunk between the shoulders,
/// and that contour runs over them. The stump is then measured from there, and the shortest contour
/// wins. A head that tapers has shorter ones all the way up, so the skull must be left whole.
static const Candidate *choose_between_shoulders(const Innards *innards,
                                                 const Candidate *candidates, int count,
                                                 float crown) {
    float shoulders = INFINITY;
    for (int i = 0; i < count; i++) shoulders = fminf(shoulders, candidates[i].contour.top);
    float tallest = glm_lerp(shoulders, crown, tallest_stump_share);
    const Candidate *best = NULL;
    for (const Candidate *each = candidates; each < candidates + count; each++) {
        bool allowed = each->contour.top == shoulders ||
                       (each->contour.top <= tallest && passes_under_skull(innards, each->plane));
        if (allowed && (!best || compare_lengths(each, best) < 0)) best = each;
    }
    return best;
}

/// Null if there are no candidates.
static const Candidate *choose(const Slicer *slicer, int part, Candidate *candidates, int count) {
    float crown = crown_height(slicer->anatomy, part);
    float tallest = glm_lerp(slicer->anatomy->parts[part].pivot.y, crown, tallest_stump_share);
    int low_count = 0;
    for (int i = 0; i < count; i++) {
        if (candidates[i].contour.top <= tallest) candidates[low_count++] = candidates[i];
    }
    if (low_count == 0)
        return choose_between_shoulders(slicer->model->model.innards, candidates, count, crown);
    qsort(candidates, (size_t)low_count, sizeof *candidates, compare_lengths);
    float longest = short_length_ratio * candidates[low_count / 4].contour.length;
    const Candidate *best = candidates;
    for (int i = 1; i < low_count && candidates[i].contour.length <= longest; i++) {
        if (candidates[i].cost < best->cost) best = &candidates[i];
    }
    return best;
}

bool slicer_find_neck(const Slicer *slicer, int part, float *bone_shares, Divider *neck) {
    const Anatomy *anatomy = slicer->anatomy;
    const Part *head = &anatomy->parts[part];
    int chunk = slicer->part_chunks[head->parent], skull = find_skull_bone(anatomy, part);

    // The stretch to search: the neck's bones, or else a radius either side of where the weights
    // change over.
    Divider joint = slicer_fit_divider(slicer, chunk, bone_shares, head);
    Vec3 low = head->pivot, high = m4_column(&anatomy->skeleton.bones[skull].bind, 3);
    float radius = human_neck_radius * slicer->model->size;
    if (!share_neck_bones(anatomy, part, skull, bone_shares) || high.y - low.y < radius / 2) {
        if (divider_has_plane(&joint)) radius = joint.radius, low = joint.center;
        high = v3_add(low, v3(0, radius, 0));
        low.y -= radius;
    }
    Vec3 axis = v3_direction(v3_add(v3_direction(v3_sub(high, low), v3(0, 1, 0)), v3(0, 1, 0)),
                             v3(0, 1, 0));
    *neck = (Divider){.kind = SEAM_HEAD,
                      .bone_shares = bone_shares,
                      .center = head->pivot,
                      .radius = radius,
                      .blend_radius = radius};

    NeckSkin skin;
    if (!find_neck_skin(slicer, chunk, neck, &skin)) return false;
    Candidate candidates[CANDIDATES];
    int count = 0;
    for (int i = 0; i < CANDIDATES; i++) {
        float height =
            glm_lerp(lowest_height, highest_height, (float)(i % HEIGHT_STEPS) / (HEIGHT_STEPS - 1));
        int slope_index = i / HEIGHT_STEPS;
        float slope = slope_step * (float)slope_index;
        Vec3 normal = v3_direction(v3_add(axis, v3(0, 0, slope)), axis);
        Divider trial = *neck;
        trial.plane = (Plane){normal, v3_dot(normal, v3_lerp(low, high, height))};
        Contour contour = trace_contour(slicer, &skin, &trial);
        if (!(contour.length > 0)) continue;
        candidates[count++] = (Candidate){
            trial.plane, contour, fabsf(height - usual_height) + fabsf(slope - usual_slope)};
    }
    const Candidate *best = choose(slicer, part, candidates, count);
    // With no contour, the head is a shell of its own, and the weights alone decide.
    if (!best) return true;
    neck->plane = best->plane;
    neck->center = contour_center(&best->contour);
    neck->radius = contour_radius(&best->contour);
    return true;
}
