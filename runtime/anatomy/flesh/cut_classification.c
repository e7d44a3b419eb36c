// Classifies chunks against a cut. The broad phase tests each chunk's skinned bounds against the
// plane; only chunks that may touch it are skinned. A bounded cut then keeps the cross-sections
// that the blade reaches, and floods from them through the seams that they cross.
#include "anatomy/flesh/cut_classification.h"

#include "anatomy/flesh/editor/chunk_editor.h"
#include "animation/skinning.h"

static float clamp_unit(float value) {
    return value > 0 ? (value < 1 ? value : 1) : 0;
}

/// The share of the way along a segment at which it is nearest to `offset` from its start.
static float nearest_share(Vec3 run, Vec3 offset) {
    float length_squared = v3_length_squared(run);
    return length_squared > 0 ? clamp_unit(v3_dot(offset, run) / length_squared) : 0;
}

/// The distance between two segments: the closest points of their lines, clamped to each in turn.
static float distance_to_blade(const CutDef *cut, Vec3 from, Vec3 to) {
    Vec3 blade = v3_sub(cut->tip, cut->hilt), run = v3_sub(to, from);
    Vec3 offset = v3_sub(from, cut->hilt), across = v3_cross(blade, run);
    float skew = v3_length_squared(across);
    float along = skew > 0 ? clamp_unit(v3_dot(v3_cross(offset, run), across) / skew) : 0;
    Vec3 near =
        v3_add_scaled(from, run, nearest_share(run, v3_sub(v3_scale(blade, along), offset)));
    along = nearest_share(blade, v3_sub(near, cut->hilt));
    return v3_distance(near, v3_add_scaled(cut->hilt, blade, along));
}

bool cut_reaches(const CutClassification *classification, Vec3 center, float radius) {
    const CutDef *cut = classification->cut;
    return isinf(cut->reach) || distance_to_blade(cut, center, center) <= cut->reach + radius;
}

static uint32_t local_vertex(const CutClassification *classification, const Submesh *submesh,
                             uint32_t index) {
    const Chunk *chunk = &classification->set->chunks[submesh->chunk];
    return chunk_mesh(chunk)->indices[submesh->range.first_index + index] - chunk->first_vertex;
}

float classified_distance(const CutClassification *classification, const Submesh *submesh,
                          uint32_t index) {
    const ChunkSides *found = &classification->chunks[submesh->chunk];
    return found->posed ? found->distances[local_vertex(classification, submesh, index)]
                        : found->gap;
}

static const SkinnedBounds *measure_bounds(const Chunk *chunk, Arena *arena) {
    bool used[MODEL_MAX_BONES] = {0};
    int bone_count = 0;
    Bounds box = bounds_empty();
    const GoreVertex *vertex = chunk_vertices(chunk), *end = vertex + chunk->vertex_count;
    for (; vertex < end; vertex++) {
        box = bounds_include(box, v3_from_public(vertex->position));
        for (int i = 0; i < GORE_MAX_INFLUENCES && vertex->weights[i] > 0; i++) {
            bone_count += !used[vertex->bones[i]];
            used[vertex->bones[i]] = true;
        }
    }
    SkinnedBounds *bounds =
        arena_allocate(arena, 1, sizeof(SkinnedBounds) + bone_count * sizeof(uint16_t));
    if (!bounds) return NULL;
    bounds->center = bounds_center(box);
    bounds->half_size = v3_sub(box.high, bounds->center);
    for (int bone = 0; bounds->bone_count < bone_count; bone++) {
        if (used[bone]) bounds->bones[bounds->bone_count++] = (uint16_t)bone;
    }
    return bounds;
}

bool chunks_measure_bounds(Chunk *chunks, int count, Arena *arena) {
    for (int i = 0; i < count; i++) {
        if (chunks[i].vertex_count == 0) continue;
        chunks[i].bounds = measure_bounds(&chunks[i], arena);
        if (!chunks[i].bounds) return false;
    }
    return true;
}

/// How far the posed chunk is sure to be in front of the plane, or behind it; 0 if it may touch.
static float find_gap(const CutDef *cut, const SkinnedBounds *bounds) {
    const float margin = 0.001f; // metres: more than rounding, and than the blade's clearance
    if (!bounds) return 0;
    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i < bounds->bone_count; i++) {
        const Mat4 *skin = &cut->skin[bounds->bones[i]];
        float middle = plane_distance(cut->plane, m4_point(skin, bounds->center)), radius = margin;
        for (int axis = 0; axis < 3; axis++) {
            float slope = v3_dot(cut->plane.normal, m4_column(skin, axis));
            radius += fabsf(slope) * bounds->half_size.raw[axis];
        }
        low = glm_min(low, middle - radius);
        high = glm_max(high, middle + radius);
    }
    return low > 0 ? low : high < 0 ? high : 0;
}

static bool pose_chunk(CutClassification *classification, int index, Arena *scratch) {
    const Chunk *chunk = &classification->set->chunks[index];
    const CutDef *cut = classification->cut;
    ChunkSides *found = &classification->chunks[index];
    found->posed = ARENA_RAW(scratch, Vec3, chunk->vertex_count);
    found->distances = ARENA_RAW(scratch, float, chunk->vertex_count);
    if (!found->posed || !found->distances) return false;
    skin_vertices(skinning_best_path(), chunk_vertices(chunk), chunk->vertex_count, cut->skin,
                  found->posed, NULL);
    float low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < chunk->vertex_count; i++) {
        float distance = nonzero_distance(plane_distance(cut->plane, found->posed[i]));
        found->distances[i] = distance;
        low = distance < low ? distance : low;
        high = distance > high ? distance : high;
    }
    if (chunk->vertex_count == 0) {
        Vec3 center = m4_point(&cut->skin[chunk->bone], chunk->center);
        low = high = nonzero_distance(plane_distance(cut->plane, center));
    }
    found->sides[0] = low < 0;
    found->sides[1] = high > 0;
    classification->through |= chunk->container == index && high > nonzero_distance(0);
    return true;
}

/// Finds its sides, and poses it only if the plane may touch it.
static bool place_chunk(CutClassification *classification, int index, Arena *scratch) {
    const Chunk *chunk = &classification->set->chunks[index];
    ChunkSides *found = &classification->chunks[index];
    found->gap = find_gap(classification->cut, chunk->bounds);
    if (found->gap == 0) return pose_chunk(classification, index, scratch);
    found->sides[found->gap > 0] = true;
    classification->through |= chunk->container == index && found->gap > 0;
    return true;
}

/// Finds where the plane crosses one triangle, entering the front at ends[1].
static bool cross_triangle(const CutClassification *classification, const Submesh *submesh,
                           uint32_t first, Vec3 ends[2]) {
    const ChunkSides *found = &classification->chunks[submesh->chunk];
    bool crossed = false;
    for (uint32_t i = 0, from = local_vertex(classification, submesh, first + 2); i < 3; i++) {
        uint32_t to = local_vertex(classification, submesh, first + i);
        float a = found->distances[from], b = found->distances[to];
        if ((a > 0) != (b > 0)) {
            ends[b > 0] = v3_lerp(found->posed[from], found->posed[to], a / (a - b));
            crossed = true;
        }
        from = to;
    }
    return crossed;
}

/// The blade reaches a cross-section if it comes near its outline, or lies within it.
static bool reaches_section(const CutClassification *classification, int chunk) {
    const CutDef *cut = classification->cut;
    if (isinf(cut->reach)) return true;
    float hilt = plane_distance(cut->plane, cut->hilt), tip = plane_distance(cut->plane, cut->tip);
    Vec3 probe = v3_lerp(cut->hilt, cut->tip, hilt != tip ? clamp_unit(hilt / (hilt - tip)) : 0);
    Vec3 across = v3_perpendicular(cut->plane.normal), up = v3_cross(cut->plane.normal, across);
    int winding = 0;
    for (int i = 0; i < classification->set->submesh_count; i++) {
        const Submesh *submesh = &classification->set->submeshes[i];
        if (submesh->chunk != chunk) continue;
        for (uint32_t j = 0; j < submesh->range.index_count; j += 3) {
            Vec3 ends[2] = {0};
            if (!cross_triangle(classification, submesh, j, ends)) continue;
            if (distance_to_blade(cut, ends[0], ends[1]) <= cut->reach) return true;
            Vec3 a = v3_sub(ends[0], probe), b = v3_sub(ends[1], probe);
            bool rises = v3_dot(b, up) > 0, passes = v3_dot(v3_cross(a, b), cut->plane.normal) > 0;
            if (rises != (v3_dot(a, up) > 0) && rises == passes) winding += rises ? 1 : -1;
        }
    }
    return winding != 0 && fabsf(plane_distance(cut->plane, probe)) <= cut->reach;
}

static bool crosses_submesh(const CutClassification *classification, const Submesh *submesh) {
    for (uint32_t i = 1; i < submesh->range.index_count; i++) {
        if ((classified_distance(classification, submesh, i) > 0) !=
            (classified_distance(classification, submesh, 0) > 0)) {
            return true;
        }
    }
    return false;
}

/// A cross-section runs on through every seam that it meets.
static void follow_sections(CutClassification *classification) {
    const ChunkSet *set = classification->set;
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (int i = 0; i < set->submesh_count; i++) {
            const Submesh *submesh = &set->submeshes[i];
            if (submesh->facing == NO_CHUNK || !classification->chunks[submesh->chunk].crossed)
                continue;
            ChunkSides *beyond = &classification->chunks[submesh->facing];
            beyond->nearby = true;
            if (beyond->crossed || !beyond->sides[0] || !beyond->sides[1]) continue;
            if (crosses_submesh(classification, submesh)) beyond->crossed = spreading = true;
        }
    }
}

bool classify_chunks(CutClassification *classification, const ChunkSet *set, const CutDef *cut,
                     Arena *scratch) {
    ChunkSides *found = ARENA_NEW(scratch, ChunkSides, set->chunk_count);
    *classification = (CutClassification){set, cut, found, false};
    if (!found) return false;
    for (int i = 0; i < set->chunk_count; i++) {
        if (set->chunks[i].container != i) continue;
        if (!place_chunk(classification, i, scratch)) return false;
        found[i].crossed =
            found[i].sides[0] && found[i].sides[1] && reaches_section(classification, i);
        found[i].nearby = found[i].crossed;
    }
    follow_sections(classification);
    // Blood reaches the next slice, and so can an organ.
    for (int i = 0; i < set->chunk_count; i++) {
        int container = set->chunks[i].container;
        bool out_of_reach =
            found[container].sides[0] && found[container].sides[1] && !found[container].crossed;
        bool bloodied = found[i].nearby && fabsf(found[i].gap) < visible_blood_reach(set->model);
        if (bloodied && !found[i].posed && !pose_chunk(classification, i, scratch)) return false;
        if (container == i || !found[container].nearby || out_of_reach) continue;
        if (!place_chunk(classification, i, scratch)) return false;
        found[i].crossed = found[i].sides[0] && found[i].sides[1];
    }
    return true;
}
