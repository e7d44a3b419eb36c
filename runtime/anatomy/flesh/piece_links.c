// The ragdoll links of a piece: a mass and a shape for what it holds of each part.
#include "anatomy/flesh/chunk.h"
#include "anatomy/limb_fractures.h"
#include "base/math.h"
#include "base/principal_axes.h"

/// A part that keeps this share of its mass keeps its capsule.
static const float whole_share = 0.8f;
/// Flesh is rounded, so its box is drawn in by this much, or it would hover on its corners.
static const float box_tightness = 0.85f;
static const float least_half_extent = 0.005f; // metres

static bool belongs(const ChunkSet *set, int chunk, int part) {
    return set->chunks[chunk].container == chunk && set->chunks[chunk].part == part;
}

static Quat fit_axes(const ChunkSet *set, int part, Vec3 origin) {
    Vec3 spread[3] = {0}, sum = v3(0, 0, 0);
    float count = 0;
    for (const ChunkHull *each = set->hulls; each < set->hulls + set->hull_count; each++) {
        if (!belongs(set, each->chunk, part)) continue;
        for (int i = 0; i < each->hull->point_count; i++) {
            Vec3 point = v3_sub(each->hull->points[i], origin);
            for (int row = 0; row < 3; row++) {
                spread[row] = v3_add_scaled(spread[row], point, point.raw[row]);
            }
            sum = v3_add(sum, point);
            count++;
        }
    }
    for (int row = 0; row < 3; row++) {
        spread[row] = v3_add_scaled(spread[row], sum, -sum.raw[row] / count);
    }
    return principal_axes(spread);
}

/// An oriented box on the principal axes of the part's hull points.
static void fit_box(const ChunkSet *set, FleshPart *link) {
    Quat rotation = fit_axes(set, link->part, link->center);
    Vec3 x = quat_rotate(rotation, v3(1, 0, 0)), y = quat_rotate(rotation, v3(0, 1, 0));
    Vec3 z = v3_cross(x, y);
    Bounds bounds = bounds_empty();
    for (const ChunkHull *each = set->hulls; each < set->hulls + set->hull_count; each++) {
        if (!belongs(set, each->chunk, link->part)) continue;
        for (int i = 0; i < each->hull->point_count; i++) {
            Vec3 point = each->hull->points[i];
            bounds =
                bounds_include(bounds, v3(v3_dot(x, point), v3_dot(y, point), v3_dot(z, point)));
        }
    }
    Vec3 half = v3_scale(v3_sub(bounds.high, bounds.low), box_tightness / 2);
    half = v3_max(half, v3(least_half_extent, least_half_extent, least_half_extent));
    link->shape = (Shape){.kind = SHAPE_BOX, .half_extents = half};
    link->frame = (Rigid){rotation, quat_rotate(rotation, bounds_center(bounds))};
}

static const ChunkHull *largest_hull(const ChunkSet *set, int part) {
    const ChunkHull *largest = NULL;
    for (const ChunkHull *each = set->hulls; each < set->hulls + set->hull_count; each++) {
        if (!belongs(set, each->chunk, part)) continue;
        if (!largest || each->hull->volume > largest->hull->volume) largest = each;
    }
    return largest;
}

/// `intact` says that all its slices are there, uncut.
static void fit_link(const ChunkSet *set, FleshPart *link, bool intact) {
    const Part *part = &set->model->model.anatomy->parts[link->part];
    link->center = part->center;
    link->center_bone = part->center_bone;
    link->shape =
        (Shape){.kind = SHAPE_CAPSULE, .radius = part->radius, .half_length = part->half_length};
    link->frame = part->frame;
    link->pivot = part->pivot;
    const ChunkHull *largest = intact ? NULL : largest_hull(set, link->part);
    if (!largest) return;
    link->center = largest->hull->center;
    link->center_bone = largest->bone;
    if (link->mass < whole_share * part->mass) fit_box(set, link);
}

/// The link of a broken limb is its far half, jointed at the break.
static void shorten_to_break(const Part *part, FleshPart *link) {
    link->is_fractured = true;
    link->pivot = fracture_frame(part).position;
    if (link->shape.kind != SHAPE_CAPSULE) return;
    Vec3 axis = quat_rotate(link->frame.rotation, v3(0, 1, 0));
    float onward = v3_dot(axis, v3_sub(part->tip, part->pivot));
    link->shape.half_length /= 2;
    link->frame.position =
        v3_add_scaled(link->frame.position, axis, copysignf(link->shape.half_length, onward));
}

int piece_fit_links(const ChunkSet *set, FleshPart *parts) {
    const SlicedModel *model = &set->model->model;
    float masses[ANATOMY_MAX_PARTS] = {0};
    bool present[ANATOMY_MAX_PARTS] = {0};
    int missing_slices[ANATOMY_MAX_PARTS] = {0}, entries[ANATOMY_MAX_PARTS];
    for (int i = 0; i < model->slice_count; i++) missing_slices[model->slices[i].part]++;
    for (int i = 0; i < set->chunk_count; i++) {
        const Chunk *chunk = &set->chunks[i];
        if (chunk->container != i) continue;
        present[chunk->part] = true;
        masses[chunk->part] += chunk->mass;
        missing_slices[chunk->part] -=
            !chunk->inside && !chunk->cut && chunk->part == model->slices[chunk->slice].part;
    }
    int count = 0;
    for (int part = 0; part < model->anatomy->part_count; part++) {
        entries[part] = present[part] ? count : -1;
        if (!present[part]) continue;
        int parent = model->anatomy->parts[part].parent;
        parts[count] = (FleshPart){
            .part = part,
            .parent = parent == NO_PART ? -1 : entries[parent],
            .mass = masses[part],
        };
        FleshPart *link = &parts[count++];
        fit_link(set, link, missing_slices[part] == 0);
        if ((set->fractures >> part & 1) && link->parent >= 0)
            shorten_to_break(&model->anatomy->parts[part], link);
    }
    return count;
}
