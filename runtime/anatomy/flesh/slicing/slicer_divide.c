// Divides a chunk at load: by a plane, which the skin weights can bound to one limb.
#include "anatomy/flesh/slicing/slicer.h"

/// Skin with less than this share on the far side's bones stays on the near side.
static const float doubtful_share = 0.12f;
/// Skin with equal shares follows the plane this many of the limb's radii either way.
static const float plane_reach = 1.3f;
/// Bones follow the plane within this many radii of the section's centre, and weights beyond.
static const float bone_reach = 1.25f;
/// A contour is too ragged to give a normal if it encloses less than this share of a disc's area.
static const float least_roundness = 0.15f;

static float front_share(const GoreVertex *vertex, const float *bone_shares) {
    float share = 0;
    for (int i = 0; i < GORE_MAX_INFLUENCES && vertex->weights[i] > 0; i++) {
        share += vertex->weights[i] * bone_shares[vertex->bones[i]];
    }
    return share;
}

static float distance_from(const Divider *divider, const Wedge *wedge, bool bone) {
    float distance = plane_distance(divider->plane, wedge->posed);
    if (!divider->bone_shares) return distance;
    float share = front_share(wedge->vertex, divider->bone_shares);
    if (v3_length_squared(divider->plane.normal) == 0) return share - 0.5f;
    float slope = plane_reach * divider->radius / (0.5f - doubtful_share);
    if (bone) {
        bool near = v3_distance(wedge->posed, divider->center) < bone_reach * divider->radius;
        return near ? distance : (share - 0.5f) * slope;
    }
    if (distance > 0) return fminf(distance, (share - doubtful_share) * slope);
    return fmaxf(distance, (share - 1 + doubtful_share) * slope);
}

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
                wedge->distance = nonzero_distance(distance_from(distances->divider, wedge, bone));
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

/// Sends a bone or organ to the front chunk, or leaves it, or readies it to be split.
static bool sort_inner(DistancePass *distances, int index, int front, int *fronts) {
    ChunkEditor *editor = &distances->slicer->editor;
    const Inner *inners = editor->model->model.innards->items;
    int inner = editor->chunks.items[index].inner;
    bool sides[2] = {false, false};
    if (inner != NO_INNER && inners[inner].kind == INNER_ORGAN) {
        sides[organ_is_in_front(distances->divider, &inners[inner])] = true;
    } else {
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
    bool sides[2];
    measure_chunk(&distances, chunk, sides);
    keep_accessories_whole(&distances);
    for (int i = 0; i < count; i++) {
        if (i == chunk || editor->chunks.items[i].container != chunk) continue;
        if (!sort_inner(&distances, i, front, fronts)) return NO_CHUNK;
    }
    bool planar = v3_length_squared(divider->plane.normal) > 0;
    for (int i = 0; planar && i < count; i++) {
        if (fronts[i] == NO_CHUNK) continue;
        if (!editor_split_hulls(editor, i, fronts[i], divider->plane)) return NO_CHUNK;
    }
    SplitPass pass = {planar ? divider->plane.normal : v3(0, 1, 0), fronts, true, NULL};
    return editor_split(editor, &pass) ? front : NO_CHUNK;
}

/// Sums over the segments of a contour.
typedef struct Contour {
    Vec3 origin, moment, area;
    float length, spread;
} Contour;

static void contour_add(Contour *contour, const Wedge *wedges, const uint32_t *triangle,
                        const float *bone_shares) {
    float shares[3];
    for (int i = 0; i < 3; i++)
        shares[i] = front_share(wedges[triangle[i]].vertex, bone_shares) - 0.5f;
    if ((shares[0] > 0) == (shares[1] > 0) && (shares[0] > 0) == (shares[2] > 0)) return;
    Vec3 ends[2] = {0};
    for (int from = 2, to = 0; to < 3; from = to++) {
        if ((shares[from] > 0) == (shares[to] > 0)) continue;
        ends[shares[to] > 0] = v3_lerp(wedges[triangle[from]].posed, wedges[triangle[to]].posed,
                                       shares[from] / (shares[from] - shares[to]));
    }
    if (contour->length == 0) contour->origin = ends[0];
    Vec3 a = v3_sub(ends[0], contour->origin), b = v3_sub(ends[1], contour->origin);
    Vec3 middle = v3_lerp(a, b, 0.5f);
    float length = v3_distance(a, b);
    contour->area = v3_add_scaled(contour->area, v3_cross(a, b), 0.5f);
    contour->moment = v3_add_scaled(contour->moment, middle, length);
    contour->spread += v3_length_squared(middle) * length;
    contour->length += length;
}

Divider slicer_fit_divider(const Slicer *slicer, int chunk, const float *bone_shares) {
    const ChunkEditor *editor = &slicer->editor;
    Contour contour = {0};
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (!submesh_is_of(submesh, chunk) || submesh->kind == SUBMESH_PLUG) continue;
        for (uint32_t j = 0; j < submesh->range.index_count; j += 3) {
            contour_add(&contour, editor->wedges.items, submesh->wedges + j, bone_shares);
        }
    }
    Divider divider = {.bone_shares = bone_shares};
    if (!(contour.length > 0)) return divider;
    Vec3 mean = v3_scale(contour.moment, 1 / contour.length);
    float radius_squared = contour.spread / contour.length - v3_length_squared(mean);
    if (!(radius_squared > 0 && v3_length(contour.area) > least_roundness * PI * radius_squared)) {
        return divider;
    }
    divider.center = v3_add(contour.origin, mean);
    divider.radius = sqrtf(radius_squared);
    divider.plane.normal = v3_direction(contour.area, v3(0, 1, 0));
    divider.plane.offset = v3_dot(divider.plane.normal, divider.center);
    return divider;
}
