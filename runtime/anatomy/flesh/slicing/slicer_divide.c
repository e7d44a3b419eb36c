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

static float distance_from(const Divider *divider, const Corner *corner, bool bone) {
    float distance = plane_distance(divider->plane, corner->posed);
    if (!divider->bone_shares) return distance;
    float share = front_share(corner->vertex, divider->bone_shares);
    if (v3_length_squared(divider->plane.normal) == 0) return share - 0.5f;
    float slope = plane_reach * divider->radius / (0.5f - doubtful_share);
    if (bone) {
        bool near = v3_distance(corner->posed, divider->center) < bone_reach * divider->radius;
        return near ? distance : (share - 0.5f) * slope;
    }
    if (distance > 0) return fminf(distance, (share - doubtful_share) * slope);
    return fmaxf(distance, (share - 1 + doubtful_share) * slope);
}

typedef struct Measurer {
    Slicer *slicer;
    const Divider *divider;
    bool *measured;    ///< For each corner.
    float *prop_means; ///< For each prop, a sum with the sign of its mean distance.
} Measurer;

/// Sets the distances of a chunk's points, and notes which sides they are on.
static void measure_chunk(Measurer *measurer, int chunk, bool sides[2]) {
    Carving *carving = &measurer->slicer->carving;
    bool bone = carving->chunks.items[chunk].inside;
    for (int i = 0; i < carving->patches.count; i++) {
        const Patch *patch = &carving->patches.items[i];
        if (!patch_is_of(patch, chunk)) continue;
        for (uint32_t j = 0; j < patch->range.index_count; j++) {
            uint32_t point = carving->corners.items[patch->corners[j]].point;
            Corner *corner = &carving->corners.items[point];
            if (!measurer->measured[point]) {
                measurer->measured[point] = true;
                corner->distance =
                    carving_clear_of_blade(distance_from(measurer->divider, corner, bone));
                int prop = slicer_prop_at(measurer->slicer, point);
                if (prop >= 0) measurer->prop_means[prop] += corner->distance;
            }
            sides[corner->distance > 0] = true;
        }
    }
}

static void keep_props_whole(const Measurer *measurer) {
    const Slicer *slicer = measurer->slicer;
    for (uint32_t i = 0; i < slicer->prop_count; i++) {
        if (!measurer->measured[i] || slicer->props[i] < 0) continue;
        slicer->carving.corners.items[i].distance =
            carving_clear_of_blade(measurer->prop_means[slicer->props[i]]);
    }
}

static bool organ_is_in_front(const Divider *divider, const Inner *organ) {
    if (divider->bone_shares) return divider->bone_shares[organ->bone] >= 0.5f;
    return plane_distance(divider->plane, organ->center) > 0;
}

/// Sends a bone or organ to the front chunk, or leaves it, or readies it to be split.
static bool sort_inner(Measurer *measurer, int index, int front, int *fronts) {
    Carving *carving = &measurer->slicer->carving;
    const Inner *inners = carving->model->model.innards->items;
    int inner = carving->chunks.items[index].inner;
    bool sides[2] = {false, false};
    if (inner != NO_INNER && inners[inner].kind == INNER_ORGAN) {
        sides[organ_is_in_front(measurer->divider, &inners[inner])] = true;
    } else {
        measure_chunk(measurer, index, sides);
    }
    if (!sides[1]) return true;
    int moving = sides[0] ? (fronts[index] = carving_add_chunk(carving, index)) : index;
    if (moving == NO_CHUNK) return false;
    carving->chunks.items[moving].host = front;
    return true;
}

int slicer_divide(Slicer *slicer, int chunk, const Divider *divider) {
    Carving *carving = &slicer->carving;
    int count = carving->chunks.count;
    Measurer measurer = {slicer, divider, ARENA_NEW(carving->scratch, bool, carving->corners.count),
                         ARENA_NEW(carving->scratch, float, slicer->anatomy->skeleton.bone_count)};
    int *fronts = ARENA_NEW(carving->scratch, int, 2 * count);
    int front = carving_add_chunk(carving, chunk);
    if (!measurer.measured || !measurer.prop_means || !fronts || front == NO_CHUNK) return NO_CHUNK;
    for (int i = 0; i < 2 * count; i++) fronts[i] = i == chunk ? front : NO_CHUNK;
    bool sides[2];
    measure_chunk(&measurer, chunk, sides);
    keep_props_whole(&measurer);
    for (int i = 0; i < count; i++) {
        if (i == chunk || carving->chunks.items[i].host != chunk) continue;
        if (!sort_inner(&measurer, i, front, fronts)) return NO_CHUNK;
    }
    bool planar = v3_length_squared(divider->plane.normal) > 0;
    for (int i = 0; planar && i < count; i++) {
        if (fronts[i] == NO_CHUNK) continue;
        if (!carving_split_hulls(carving, i, fronts[i], divider->plane)) return NO_CHUNK;
    }
    Stroke stroke = {planar ? divider->plane.normal : v3(0, 1, 0), fronts, true, NULL};
    return carving_split(carving, &stroke) ? front : NO_CHUNK;
}

/// Sums over the segments of a contour.
typedef struct Contour {
    Vec3 origin, moment, area;
    float length, spread;
} Contour;

static void contour_add(Contour *contour, const Corner *corners, const uint32_t *triangle,
                        const float *bone_shares) {
    float shares[3];
    for (int i = 0; i < 3; i++)
        shares[i] = front_share(corners[triangle[i]].vertex, bone_shares) - 0.5f;
    if ((shares[0] > 0) == (shares[1] > 0) && (shares[0] > 0) == (shares[2] > 0)) return;
    Vec3 ends[2] = {0};
    for (int from = 2, to = 0; to < 3; from = to++) {
        if ((shares[from] > 0) == (shares[to] > 0)) continue;
        ends[shares[to] > 0] = v3_lerp(corners[triangle[from]].posed, corners[triangle[to]].posed,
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
    const Carving *carving = &slicer->carving;
    Contour contour = {0};
    for (int i = 0; i < carving->patches.count; i++) {
        const Patch *patch = &carving->patches.items[i];
        if (!patch_is_of(patch, chunk) || patch->kind == PATCH_PLUG) continue;
        for (uint32_t j = 0; j < patch->range.index_count; j += 3) {
            contour_add(&contour, carving->corners.items, patch->corners + j, bone_shares);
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
