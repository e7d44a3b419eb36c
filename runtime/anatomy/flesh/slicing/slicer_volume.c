// Places a plane to take a share of a chunk's volume. The volume is sampled from the hulls, since
// the mesh may be open, and its triangles crowd into eyes, teeth and hair.
#include "anatomy/flesh/slicing/slicer.h"

enum { SAMPLES_ACROSS = 9, HISTOGRAM_BINS = 64 };

/// The plane keeps this share of the chunk's extent clear at each end, so neither side is empty.
static const float extent_margin = 0.12f;

typedef struct Extent {
    Bounds bounds;
    float low, high; ///< Along the normal.
} Extent;

static Extent measure_extent(const Slicer *slicer, int chunk, Vec3 normal) {
    const ChunkEditor *editor = &slicer->editor;
    Extent extent = {bounds_empty(), INFINITY, -INFINITY};
    Bounds flesh = bounds_empty();
    for (int i = 0; i < editor->hulls.count; i++) {
        const ChunkHull *each = &editor->hulls.items[i];
        for (int j = 0; each->chunk == chunk && j < each->hull->point_count; j++)
            flesh = bounds_include(flesh, each->hull->points[j]);
    }
    bool has_hulls = flesh.low.x <= flesh.high.x;
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (!submesh_is_of(submesh, chunk) || submesh->kind == SUBMESH_PLUG) continue;
        for (uint32_t j = 0; j < submesh->range.index_count; j++) {
            if (slicer_accessory_at(slicer, submesh->wedges[j]) >= 0) continue;
            Vec3 position = editor->wedges.items[submesh->wedges[j]].posed;
            // Long hair and capes lie outside the hulls, and must not stretch the extent.
            if (has_hulls) position = v3_min(v3_max(position, flesh.low), flesh.high);
            float along = v3_dot(normal, position);
            extent.bounds = bounds_include(extent.bounds, position);
            extent.low = along < extent.low ? along : extent.low;
            extent.high = along > extent.high ? along : extent.high;
        }
    }
    return extent;
}

bool slicer_hulls_hold(const Slicer *slicer, int chunk, Vec3 point, float margin) {
    const ChunkEditor *editor = &slicer->editor;
    for (int i = 0; i < editor->hulls.count; i++) {
        if (editor->hulls.items[i].chunk != chunk) continue;
        const Hull *hull = editor->hulls.items[i].hull;
        int plane = 0;
        while (plane < hull->plane_count && plane_distance(hull->planes[plane], point) <= margin)
            plane++;
        if (plane == hull->plane_count) return true;
    }
    return false;
}

/// How far along the extent, from 0 to 1, the share in front begins.
static float find_quantile(const Slicer *slicer, int chunk, Extent extent, Vec3 normal,
                           float share) {
    int histogram[HISTOGRAM_BINS] = {0}, total = 0;
    Vec3 step = v3_scale(v3_sub(extent.bounds.high, extent.bounds.low), 1.0f / SAMPLES_ACROSS);
    for (int i = 0; i < SAMPLES_ACROSS * SAMPLES_ACROSS * SAMPLES_ACROSS; i++) {
        Vec3 point = extent.bounds.low;
        for (int axis = 0, rest = i; axis < 3; axis++, rest /= SAMPLES_ACROSS) {
            point.raw[axis] += step.raw[axis] * ((float)(rest % SAMPLES_ACROSS) + 0.5f);
        }
        float along = (v3_dot(normal, point) - extent.low) / (extent.high - extent.low);
        if (!(along >= 0 && along < 1) || !slicer_hulls_hold(slicer, chunk, point, 0)) continue;
        histogram[(int)(along * HISTOGRAM_BINS)]++;
        total++;
    }
    if (total == 0) return 1 - share;
    int bin = HISTOGRAM_BINS;
    for (int taken = 0; bin > 0 && (float)taken < share * (float)total;) taken += histogram[--bin];
    return (float)bin / HISTOGRAM_BINS;
}

Divider slicer_share_divider(const Slicer *slicer, int chunk, Vec3 direction, float share) {
    Vec3 normal = v3_direction(direction, v3(0, -1, 0));
    Extent extent = measure_extent(slicer, chunk, normal);
    if (!(extent.high > extent.low)) {
        return (Divider){
            .kind = SEAM_SLICE,
            .plane = {normal, v3_dot(normal, slicer->editor.chunks.items[chunk].center)}};
    }
    float along = find_quantile(slicer, chunk, extent, normal, share);
    along = fminf(fmaxf(along, extent_margin), 1 - extent_margin);
    return (Divider){.kind = SEAM_SLICE,
                     .plane = {normal, extent.low + along * (extent.high - extent.low)}};
}
