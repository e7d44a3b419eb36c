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

/// Adds a ring of corners, and then one at its centre. `points` is a ring to weld it to, or -1.
static bool add_ring(Carving *carving, const Stub *stub, float height, int points) {
    for (int i = 0; i <= STUB_SIDES; i++) {
        Vec3 outward = i < STUB_SIDES ? spoke(stub, i) : v3(0, 0, 0);
        Vec3 center = v3_add_scaled(v3_from_public(stub->root.position), stub->axis, height);
        Vec3 position = v3_add_scaled(center, outward, stub->radius);
        GoreVertex *vertex = carving_add_corner(carving, &stub->root, position);
        if (!vertex) return false;
        vertex->position = v3_to_public(position);
        vertex->normal =
            v3_to_public(points >= 0 ? stub->axis : v3_direction(outward, v3_negate(stub->axis)));
        vertex->uv[0] = i < STUB_SIDES ? 0 : stub->radius;
        vertex->uv[1] = stub->radius;
        if (points >= 0) carving->corners.items[carving->corners.count - 1].point = points + i;
    }
    return true;
}

static bool add_triangles(Carving *carving, const Stub *stub, uint32_t base) {
    uint32_t top = base + STUB_SIDES + 1, face = top + STUB_SIDES + 1;
    uint32_t *shaft = ARENA_NEW(carving->scratch, uint32_t, 9 * STUB_SIDES);
    uint32_t *end = ARENA_NEW(carving->scratch, uint32_t, 3 * STUB_SIDES);
    if (!shaft || !end) return false;
    for (uint32_t i = 0; i < STUB_SIDES; i++) {
        uint32_t j = (i + 1) % STUB_SIDES;
        uint32_t sides[] = {base + i, base + j, top + j,  base + i,         top + j,
                            top + i,  base + j, base + i, base + STUB_SIDES};
        uint32_t fan[] = {face + i, face + j, face + STUB_SIDES};
        for (int k = 0; k < COUNT_OF(sides); k++) shaft[9 * i + k] = sides[k];
        for (int k = 0; k < COUNT_OF(fan); k++) end[3 * i + k] = fan[k];
    }
    Patch patch = {.kind = PATCH_SURFACE, .chunk = stub->chunk, .facing = NO_CHUNK};
    patch.range = (GoreMeshRange){&bone_end_material, 0, 9 * STUB_SIDES};
    patch.corners = shaft;
    if (!carving_add_patch(carving, patch)) return false;
    patch.kind = PATCH_CAP;
    patch.range = (GoreMeshRange){&marrow_cap_material, 0, 3 * STUB_SIDES};
    patch.corners = end;
    return carving_add_patch(carving, patch);
}

static bool add_stub(Carving *carving, Patch cap, Vec3 axis) {
    Stub stub = {.root = *carving->corners.items[cap.corners[0]].vertex, .axis = axis};
    for (uint32_t i = 0; i < cap.range.index_count; i++) {
        const GoreVertex *vertex = carving->corners.items[cap.corners[i]].vertex;
        if (vertex->uv[0] > stub.root.uv[0]) stub.root = *vertex;
    }
    float depth = stub.root.uv[0];
    if (depth == 0) return true;
    stub.radius =
        fminf(stub_radius_share * depth, human_greatest_stub_radius * carving->model->size);
    stub.chunk = carving_add_chunk(carving, cap.chunk);
    if (stub.chunk == NO_CHUNK) return false;
    carving->chunks.items[stub.chunk].inside = true;
    carving->chunks.items[stub.chunk].host = cap.chunk;
    float height = fminf(carving_proud_length(carving, stub.chunk), stub_root_share * depth);
    int base = carving->corners.count;
    return add_ring(carving, &stub, -stub_root_share * depth, -1) &&
           add_ring(carving, &stub, height, -1) &&
           add_ring(carving, &stub, height, base + STUB_SIDES + 1) &&
           add_triangles(carving, &stub, base);
}

static bool bone_crosses(const Carving *carving, Stump seam, int first_patch, int patch_count) {
    for (int i = first_patch; i < patch_count; i++) {
        const Patch *patch = &carving->patches.items[i];
        if (patch->kind != PATCH_CAP || !carving->chunks.items[patch->chunk].inside) continue;
        for (uint32_t j = 0; j < patch->range.index_count; j++) {
            Vec3 position = carving->corners.items[patch->corners[j]].posed;
            if (v3_distance(position, seam.center) < bone_offset_share * seam.radius) return true;
        }
    }
    return false;
}

bool slicer_add_bone_ends(Slicer *slicer, int parent, int child, int first_patch) {
    Carving *carving = &slicer->carving;
    for (int i = first_patch, count = carving->patches.count; i < count; i++) {
        Patch cap = carving->patches.items[i];
        bool in_seam = (cap.chunk == parent && cap.facing == child) ||
                       (cap.chunk == child && cap.facing == parent);
        if (!in_seam) continue;
        Stump seam = carving_measure_cap(carving, &cap);
        if (bone_crosses(carving, seam, first_patch, count)) continue;
        if (!add_stub(carving, cap, seam.normal)) return false;
    }
    return true;
}
