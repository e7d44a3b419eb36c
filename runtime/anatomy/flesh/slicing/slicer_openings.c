// What shows when a seam opens: the bones and organs that reach it and, where separate shells meet
// with no cap between them, the plugs or the skin that were buried in the joint.
#include "anatomy/flesh/slicing/slicer.h"

// In metres, on a human.
static const float cap_contact_gap = 0.008f; ///< Innards this near a cap may show through it.
static const float burial_margin = 0.015f;   ///< A plug this near a hull is buried in it.

/// A plug belongs to a joint if it is within this many of the child's radii from the pivot, and
/// no larger. A skirt's hem is neither.
static const float joint_plug_reach = 1.5f;
/// The wound that marks an empty seam is at most these shares of the child's and parent's radii.
static const float child_wound_share = 0.6f, parent_wound_share = 0.4f;

/// The slice of the two that starts a joint between them, or NO_SLICE.
static int joint_child(const Slicer *slicer, int a, int b) {
    const Slice *slices = slicer->slices;
    if (slices[a].part == slices[b].part) {
        return slices[b].is_stump ? a : slices[a].is_stump ? b : NO_SLICE;
    }
    if (slicer->anatomy->parts[slices[a].part].parent == slices[b].part) return a;
    return slicer->anatomy->parts[slices[b].part].parent == slices[a].part ? b : NO_SLICE;
}

static Bounds submesh_bounds(const Chunk *chunk, const Submesh *submesh) {
    const GoreMesh *mesh = chunk_mesh(chunk);
    const uint32_t *indices = mesh->indices + submesh->range.first_index;
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < submesh->range.index_count; i++)
        bounds = bounds_include(bounds, v3_from_public(mesh->vertices[indices[i]].position));
    return bounds;
}

/// Makes a plug face the chunk across a joint in which it is buried. Modular characters leave such
/// holes at the neck, wrists and ankles.
static void face_plug(const Slicer *slicer, Submesh *plug) {
    const Chunk *chunk = &slicer->editor.chunks.items[plug->chunk];
    Bounds bounds = submesh_bounds(chunk, plug);
    Vec3 center = bounds_center(bounds);
    float radius = glms_vec3_max(v3_sub(bounds.high, center));
    for (int slice = 0; slice < slicer->model->model.slice_count; slice++) {
        int child = slice == chunk->slice ? NO_SLICE : joint_child(slicer, chunk->slice, slice);
        if (child == NO_SLICE) continue;
        // An empty neck stays with the body, so it is the head that hides the body's plug.
        if (slicer->editor.chunks.items[slicer->slice_chunks[slice]].vertex_count == 0) continue;
        const Part *part = &slicer->anatomy->parts[slicer->slices[child].part];
        float reach = joint_plug_reach * part->radius;
        if (radius > reach || v3_distance(center, part->pivot) > reach) continue;
        if (!slicer_hulls_hold(slicer, slicer->slice_chunks[slice], center,
                               burial_margin * slicer->model->size)) {
            continue;
        }
        plug->facing = slicer->slice_chunks[slice];
        return;
    }
}

/// Where the line through a stump along its normal last leaves a part's skin, within `reach` of the
/// stump. False if that is a plug, which is flesh already, or if it meets nothing.
static bool find_exit(const Slicer *slicer, const Stump *stump, int part, float reach, Vec3 *exit) {
    const ChunkSet all = editor_chunks(&slicer->editor);
    Vec3 origin = v3_add_scaled(stump->center, stump->normal, -reach);
    float furthest = 0;
    bool on_skin = false;
    for (const Submesh *each = all.submeshes; each < all.submeshes + all.submesh_count; each++) {
        const Chunk *chunk = &all.chunks[each->chunk];
        if (chunk->inside || chunk->part != part || each->kind == SUBMESH_CAP) continue;
        const GoreMesh *mesh = chunk_mesh(chunk);
        for (uint32_t i = 0; i < each->range.index_count; i += 3) {
            Vec3 corners[3];
            for (uint32_t k = 0; k < 3; k++) {
                uint32_t vertex = mesh->indices[each->range.first_index + i + k];
                corners[k] = v3_sub(v3_from_public(mesh->vertices[vertex].position), origin);
            }
            // The line is in the triangle if it passes all three edges on the same side.
            float sides[3], sum = 0, distance = 0;
            for (int k = 0; k < 3; k++) {
                sides[k] =
                    v3_dot(stump->normal, v3_cross(corners[(k + 1) % 3], corners[(k + 2) % 3]));
                sum += sides[k];
                distance += sides[k] * v3_dot(stump->normal, corners[k]);
            }
            if (sum == 0 || sides[0] * sum < 0 || sides[1] * sum < 0 || sides[2] * sum < 0)
                continue;
            distance /= sum;
            if (distance <= furthest || distance > 2 * reach) continue;
            furthest = distance;
            on_skin = each->kind == SUBMESH_SURFACE;
        }
    }
    *exit = v3_add_scaled(origin, stump->normal, furthest);
    return on_skin;
}

static void place_wound(const Slicer *slicer, Submesh *seam) {
    const Chunk *chunks = slicer->editor.chunks.items, *own = &chunks[seam->chunk];
    int child = joint_child(slicer, own->slice, chunks[seam->facing].slice);
    if (child == NO_SLICE) return;
    const Part *parts = slicer->anatomy->parts, *part = &parts[slicer->slices[child].part];
    if (part->parent == NO_PART) return;
    // An empty neck has no skin of its own to mark.
    bool on_parent = own->vertex_count == 0;
    if (on_parent && own->slice == child) return;
    Stump *stump = &seam->stump;
    if (!find_exit(slicer, stump, on_parent ? part->parent : own->part,
                   joint_plug_reach * part->radius, &stump->wound_center)) {
        return;
    }
    stump->wound_radius =
        fminf(child_wound_share * part->radius, parent_wound_share * parts[part->parent].radius);
}

/// The bones and organs that have a vertex in `bounds` and in front of `plane`.
static InnerMask innards_within(const ChunkSet *all, Bounds bounds, Plane plane) {
    InnerMask found = 0;
    for (const Chunk *chunk = all->chunks; chunk < all->chunks + all->chunk_count; chunk++) {
        if (chunk->inner == NO_INNER || !chunk->bounds) continue;
        Vec3 apart = v3_sub(glms_vec3_abs(v3_sub(chunk->bounds->center, bounds_center(bounds))),
                            v3_sub(bounds.high, bounds_center(bounds)));
        if (glms_vec3_max(v3_sub(apart, chunk->bounds->half_size)) > 0) continue;
        for (uint32_t i = 0; i < chunk->vertex_count; i++) {
            Vec3 point = v3_from_public(chunk_vertices(chunk)[i].position);
            Vec3 outside = v3_max(v3_sub(bounds.low, point), v3_sub(point, bounds.high));
            if (glms_vec3_max(outside) > 0 || plane_distance(plane, point) < 0) continue;
            found |= UINT64_C(1) << chunk->inner;
            break;
        }
    }
    return found;
}

static InnerMask innards_at_cap(const ChunkSet *all, const Submesh *cap) {
    const Chunk *chunk = &all->chunks[cap->chunk];
    const GoreMesh *mesh = chunk_mesh(chunk);
    float gap = cap_contact_gap * all->model->size;
    // A seam that follows the weights is not flat, so the plane goes behind all of it.
    Plane behind = {cap->stump.normal, INFINITY};
    for (uint32_t i = 0; i < cap->range.index_count; i++) {
        GoreVec3 position = mesh->vertices[mesh->indices[cap->range.first_index + i]].position;
        behind.offset = fminf(behind.offset, v3_dot(behind.normal, v3_from_public(position)) - gap);
    }
    Bounds bounds = submesh_bounds(chunk, cap);
    Vec3 margin = v3(gap, gap, gap);
    return innards_within(all, (Bounds){v3_sub(bounds.low, margin), v3_add(bounds.high, margin)},
                          behind);
}

void slicer_describe_openings(Slicer *slicer) {
    const ChunkSet all = editor_chunks(&slicer->editor);
    for (Submesh *each = all.submeshes; each < all.submeshes + all.submesh_count; each++) {
        if (all.chunks[each->chunk].inside) continue;
        if (each->kind == SUBMESH_CAP) each->exposes = innards_at_cap(&all, each);
        if (each->kind == SUBMESH_PLUG) face_plug(slicer, each);
        if (each->kind == SUBMESH_EMPTY_SEAM) place_wound(slicer, each);
    }
}
