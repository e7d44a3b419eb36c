// A joint's seam often passes between two bones. A short stub then stands in for each one's end.
#include "anatomy/flesh/slicing/slicer.h"

enum { STUB_SIDES = 8 };

// As shares of the depth of the flesh at the stub.
static const float stub_radius_share = 0.36f;
static const float stub_root_share = 0.6f;

static const float human_greatest_stub_radius = 0.019f; // metres
/// A bone is in the seam if its cut is within this share of the seam's radius from its middle.
static const float bone_offset_share = 0.75f;

typedef struct Stub {
    GoreVertex root; ///< The deepest vertex of the cap.
    Vec3 axis;
    float radius;
    int chunk;
} Stub;

static Vec3 spoke(const Stub *stub, int side) {
    Vec3 across = v3_perpendicular(stub->axis), up = v3_cross(stub->axis, across);
    float angle = 2 * PI * (float)side / STUB_SIDES;
    return v3_add_scaled(v3_scale(across, cosf(angle)), up, sinf(angle));
}

/// Adds a ring of wedges, and then one at its centre. `points` is a ring to weld it to, or -1.
static bool add_ring(ChunkEditor *editor, const Stub *stub, float height, int points) {
    for (int i = 0; i <= STUB_SIDES; i++) {
        Vec3 outward = i < STUB_SIDES ? spoke(stub, i) : v3(0, 0, 0);
        Vec3 center = v3_add_scaled(v3_from_public(stub->root.position), stub->axis, height);
        Vec3 position = v3_add_scaled(center, outward, stub->radius);
        GoreVertex *vertex = editor_add_wedge(editor, &stub->root, position);
        if (!vertex) return false;
        vertex->position = v3_to_public(position);
        vertex->normal =
            v3_to_public(points >= 0 ? stub->axis : v3_direction(outward, v3_negate(stub->axis)));
        vertex->uv[0] = i < STUB_SIDES ? 0 : stub->radius;
        vertex->uv[1] = stub->radius;
        if (points >= 0) editor->wedges.items[editor->wedges.count - 1].point = points + i;
    }
    return true;
}

static bool add_triangles(ChunkEditor *editor, const Stub *stub, uint32_t base) {
    uint32_t top = base + STUB_SIDES + 1, face = top + STUB_SIDES + 1;
    uint32_t *shaft = ARENA_NEW(editor->scratch, uint32_t, 9 * STUB_SIDES);
    uint32_t *end = ARENA_NEW(editor->scratch, uint32_t, 3 * STUB_SIDES);
    if (!shaft || !end) return false;
    for (uint32_t i = 0; i < STUB_SIDES; i++) {
        uint32_t j = (i + 1) % STUB_SIDES;
        uint32_t sides[] = {base + i, base + j, top + j,  base + i,         top + j,
                            top + i,  base + j, base + i, base + STUB_SIDES};
        uint32_t fan[] = {face + i, face + j, face + STUB_SIDES};
        for (int k = 0; k < COUNT_OF(sides); k++) shaft[9 * i + k] = sides[k];
        for (int k = 0; k < COUNT_OF(fan); k++) end[3 * i + k] = fan[k];
    }
    Submesh submesh = {.kind = SUBMESH_SURFACE, .chunk = stub->chunk, .facing = NO_CHUNK};
    submesh.range = (GoreMeshRange){&bone_end_material, 0, 9 * STUB_SIDES};
    submesh.wedges = shaft;
    if (!editor_add_submesh(editor, submesh)) return false;
    submesh.kind = SUBMESH_CAP;
    submesh.range = (GoreMeshRange){&marrow_cap_material, 0, 3 * STUB_SIDES};
    submesh.wedges = end;
    return editor_add_submesh(editor, submesh);
}

static bool add_stub(ChunkEditor *editor, Submesh cap, Vec3 axis) {
    Stub stub = {.root = *editor->wedges.items[cap.wedges[0]].vertex, .axis = axis};
    for (uint32_t i = 0; i < cap.range.index_count; i++) {
        const GoreVertex *vertex = editor->wedges.items[cap.wedges[i]].vertex;
        if (vertex->uv[0] > stub.root.uv[0]) stub.root = *vertex;
    }
    float depth = stub.root.uv[0];
    if (depth == 0) return true;
    stub.radius =
        fminf(stub_radius_share * depth, human_greatest_stub_radius * editor->model->size);
    stub.chunk = editor_add_chunk(editor, cap.chunk);
    if (stub.chunk == NO_CHUNK) return false;
    editor->chunks.items[stub.chunk].inside = true;
    editor->chunks.items[stub.chunk].container = cap.chunk;
    float height = fminf(editor_protrusion(editor, stub.chunk), stub_root_share * depth);
    int base = editor->wedges.count;
    return add_ring(editor, &stub, -stub_root_share * depth, -1) &&
           add_ring(editor, &stub, height, -1) &&
           add_ring(editor, &stub, height, base + STUB_SIDES + 1) &&
           add_triangles(editor, &stub, base);
}

static bool bone_crosses(const ChunkEditor *editor, Stump seam, int first_submesh,
                         int submesh_count) {
    for (int i = first_submesh; i < submesh_count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (submesh->kind != SUBMESH_CAP || !editor->chunks.items[submesh->chunk].inside) continue;
        for (uint32_t j = 0; j < submesh->range.index_count; j++) {
            Vec3 position = editor->wedges.items[submesh->wedges[j]].posed;
            if (v3_distance(position, seam.center) < bone_offset_share * seam.radius) return true;
        }
    }
    return false;
}

bool slicer_add_bone_ends(Slicer *slicer, int parent, int child, int first_submesh) {
    ChunkEditor *editor = &slicer->editor;
    for (int i = first_submesh, count = editor->submeshes.count; i < count; i++) {
        Submesh cap = editor->submeshes.items[i];
        bool in_seam = (cap.chunk == parent && cap.facing == child) ||
                       (cap.chunk == child && cap.facing == parent);
        if (!in_seam) continue;
        Stump seam = editor_measure_cap(editor, &cap);
        if (bone_crosses(editor, seam, first_submesh, count)) continue;
        if (!add_stub(editor, cap, seam.normal)) return false;
    }
    return true;
}
