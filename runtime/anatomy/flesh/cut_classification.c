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

bool survey_reaches(const Survey *survey, Vec3 center, float radius) {
    const CutDef *cut = survey->cut;
    return isinf(cut->reach) || distance_to_blade(cut, center, center) <= cut->reach + radius;
}

static uint32_t local_vertex(const Survey *survey, const Patch *patch, uint32_t index) {
    const Chunk *chunk = &survey->assembly->chunks[patch->chunk];
    return chunk_mesh(chunk)->indices[patch->range.first_index + index] - chunk->first_vertex;
}

float survey_distance(const Survey *survey, const Patch *patch, uint32_t index) {
    const ChunkSurvey *found = &survey->chunks[patch->chunk];
    return found->posed ? found->distances[local_vertex(survey, patch, index)] : found->gap;
}

static const Envelope *measure_envelope(const Chunk *chunk, Arena *arena) {
    bool used[MODEL_MAX_BONES] = {0};
    int bone_count = 0;
    Bounds bounds = bounds_empty();
    const GoreVertex *vertex = chunk_vertices(chunk), *end = vertex + chunk->vertex_count;
    for (; vertex < end; vertex++) {
        bounds = bounds_include(bounds, v3_from_public(vertex->position));
        for (int i = 0; i < GORE_MAX_INFLUENCES && vertex->weights[i] > 0; i++) {
            bone_count += !used[vertex->bones[i]];
            used[vertex->bones[i]] = true;
        }
    }
    Envelope *envelope = arena_allocate(arena, 1, sizeof(Envelope) + bone_count * sizeof(uint16_t));
    if (!envelope) return NULL;
    envelope->center = bounds_center(bounds);
    envelope->half_size = v3_sub(bounds.high, envelope->center);
    for (int bone = 0; envelope->bone_count < bone_count; bone++) {
        if (used[bone]) envelope->bones[envelope->bone_count++] = (uint16_t)bone;
    }
    return envelope;
}

bool survey_measure_envelopes(Chunk *chunks, int count, Arena *arena) {
    for (int i = 0; i < count; i++) {
        if (chunks[i].vertex_count == 0) continue;
        chunks[i].envelope = measure_envelope(&chunks[i], arena);
        if (!chunks[i].envelope) return false;
    }
    return true;
}

/// How far the posed chunk is sure to be in front of the plane, or behind it; 0 if it may touch.
static float find_gap(const CutDef *cut, const Envelope *envelope) {
    const float margin = 0.001f; // metres: more than rounding, and than the blade's clearance
    if (!envelope) return 0;
    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i < envelope->bone_count; i++) {
        const Mat4 *skin = &cut->skin[envelope->bones[i]];
        float middle = plane_distance(cut->plane, m4_point(skin, envelope->center)),
              radius = margin;
        for (int axis = 0; axis < 3; axis++) {
            float slope = v3_dot(cut->plane.normal, m4_column(skin, axis));
            radius += fabsf(slope) * envelope->half_size.raw[axis];
        }
        low = glm_min(low, middle - radius);
        high = glm_max(high, middle + radius);
    }
    return low > 0 ? low : high < 0 ? high : 0;
}

static bool pose_chunk(Survey *survey, int index, Arena *scratch) {
    const Chunk *chunk = &survey->assembly->chunks[index];
    const CutDef *cut = survey->cut;
    ChunkSurvey *found = &survey->chunks[index];
    found->posed = ARENA_RAW(scratch, Vec3, chunk->vertex_count);
    found->distances = ARENA_RAW(scratch, float, chunk->vertex_count);
    if (!found->posed || !found->distances) return false;
    skin_vertices(skinning_best_path(), chunk_vertices(chunk), chunk->vertex_count, cut->skin,
                  found->posed, NULL);
    float low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < chunk->vertex_count; i++) {
        float distance = carving_clear_of_blade(plane_distance(cut->plane, found->posed[i]));
        found->distances[i] = distance;
        low = distance < low ? distance : low;
        high = distance > high ? distance : high;
    }
    if (chunk->vertex_count == 0) {
        Vec3 center = m4_point(&cut->skin[chunk->bone], chunk->center);
        low = high = carving_clear_of_blade(plane_distance(cut->plane, center));
    }
    found->sides[0] = low < 0;
    found->sides[1] = high > 0;
    survey->through |= chunk->host == index && high > carving_clear_of_blade(0);
    return true;
}

/// Finds its sides, and poses it only if the plane may touch it.
static bool place_chunk(Survey *survey, int index, Arena *scratch) {
    const Chunk *chunk = &survey->assembly->chunks[index];
    ChunkSurvey *found = &survey->chunks[index];
    found->gap = find_gap(survey->cut, chunk->envelope);
    if (found->gap == 0) return pose_chunk(survey, index, scratch);
    found->sides[found->gap > 0] = true;
    survey->through |= chunk->host == index && found->gap > 0;
    return true;
}

/// Finds where the plane crosses one triangle, entering the front at ends[1].
static bool cross_triangle(const Survey *survey, const Patch *patch, uint32_t first, Vec3 ends[2]) {
    const ChunkSurvey *found = &survey->chunks[patch->chunk];
    bool crossed = false;
    for (uint32_t i = 0, from = local_vertex(survey, patch, first + 2); i < 3; i++) {
        uint32_t to = local_vertex(survey, patch, first + i);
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
static bool reaches_section(const Survey *survey, int chunk) {
    const CutDef *cut = survey->cut;
    if (isinf(cut->reach)) return true;
    float hilt = plane_distance(cut->plane, cut->hilt), tip = plane_distance(cut->plane, cut->tip);
    Vec3 probe = v3_lerp(cut->hilt, cut->tip, hilt != tip ? clamp_unit(hilt / (hilt - tip)) : 0);
    Vec3 across = v3_perpendicular(cut->plane.normal), up = v3_cross(cut->plane.normal, across);
    int winding = 0;
    for (int i = 0; i < survey->assembly->patch_count; i++) {
        const Patch *patch = &survey->assembly->patches[i];
        if (patch->chunk != chunk) continue;
        for (uint32_t j = 0; j < patch->range.index_count; j += 3) {
            Vec3 ends[2] = {0};
            if (!cross_triangle(survey, patch, j, ends)) continue;
            if (distance_to_blade(cut, ends[0], ends[1]) <= cut->reach) return true;
            Vec3 a = v3_sub(ends[0], probe), b = v3_sub(ends[1], probe);
            bool rises = v3_dot(b, up) > 0, passes = v3_dot(v3_cross(a, b), cut->plane.normal) > 0;
            if (rises != (v3_dot(a, up) > 0) && rises == passes) winding += rises ? 1 : -1;
        }
    }
    return winding != 0 && fabsf(plane_distance(cut->plane, probe)) <= cut->reach;
}

static bool crosses_patch(const Survey *survey, const Patch *patch) {
    for (uint32_t i = 1; i < patch->range.index_count; i++) {
        if ((survey_distance(survey, patch, i) > 0) != (survey_distance(survey, patch, 0) > 0)) {
            return true;
        }
    }
    return false;
}

/// A cross-section runs on through every seam that it meets.
static void follow_sections(Survey *survey) {
    const Assembly *assembly = survey->assembly;
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (int i = 0; i < assembly->patch_count; i++) {
            const Patch *patch = &assembly->patches[i];
            if (patch->facing == NO_CHUNK || !survey->chunks[patch->chunk].struck) continue;
            ChunkSurvey *beyond = &survey->chunks[patch->facing];
            beyond->nearby = true;
            if (beyond->struck || !beyond->sides[0] || !beyond->sides[1]) continue;
            if (crosses_patch(survey, patch)) beyond->struck = spreading = true;
        }
    }
}

bool survey_take(Survey *survey, const Assembly *assembly, const CutDef *cut, Arena *scratch) {
    ChunkSurvey *found = ARENA_NEW(scratch, ChunkSurvey, assembly->chunk_count);
    *survey = (Survey){assembly, cut, found, false};
    if (!found) return false;
    for (int i = 0; i < assembly->chunk_count; i++) {
        if (assembly->chunks[i].host != i) continue;
        if (!place_chunk(survey, i, scratch)) return false;
        found[i].struck = found[i].sides[0] && found[i].sides[1] && reaches_section(survey, i);
        found[i].nearby = found[i].struck;
    }
    follow_sections(survey);
    // Blood reaches the next slice, and so can an organ.
    for (int i = 0; i < assembly->chunk_count; i++) {
        int host = assembly->chunks[i].host;
        bool spared = found[host].sides[0] && found[host].sides[1] && !found[host].struck;
        bool splashed = found[i].nearby && fabsf(found[i].gap) < blood_reach(assembly->model);
        if (splashed && !found[i].posed && !pose_chunk(survey, i, scratch)) return false;
        if (host == i || !found[host].nearby || spared) continue;
        if (!place_chunk(survey, i, scratch)) return false;
        found[i].struck = found[i].sides[0] && found[i].sides[1];
    }
    return true;
}
