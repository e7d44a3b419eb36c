// The tubes that strands are drawn with. Each is bound along +X at about life size, since the grain
// of flesh is in metres, and apart from the others, so that no two have the same grain.
#include "features/tears/strands.h"

static const float bound_link = 0.028f, bound_radius = 0.0055f, bound_gap = 0.037f; // metres
/// As a cap's depth beneath the skin: muscle, and the fat that paler strands are drawn as.
static const float muscle_depth = 0.05f, sinew_depth = 0.006f;
static const float flatness = 0.6f; ///< A strand's thickness over its width.

static Vec3 bound_place(int strand, float joints) {
    return v3(joints * bound_link, (float)strand * bound_gap, 0);
}

/// Thick at the root, stretched thin in the middle, and with a gobbet before its tip.
static float girth_at(int strand, int ring) {
    static const float girths[STRAND_RINGS] = {2,    1.5f, 1.1f, 0.8f, 0.6f, 0.5f,
                                               0.5f, 0.7f, 1,    0.8f, 0};
    return girths[ring] * (1 + 0.3f * sinf(2.3f * (float)ring + 1.7f * (float)strand));
}

static void add_ring(StrandMesh *tubes, int strand, int ring) {
    uint32_t first = tubes->mesh.vertex_count;
    for (uint32_t side = 0; side < STRAND_SIDES; side++) {
        float angle = 2 * PI * (float)side / STRAND_SIDES + 0.4f * (float)ring;
        Vec3 out = v3(0, cosf(angle), flatness * sinf(angle));
        int joint = strand * STRAND_JOINTS + ring / 2;
        bool is_between = ring % 2;
        tubes->vertices[tubes->mesh.vertex_count++] = (GoreVertex){
            .position = v3_to_public(v3_add_scaled(bound_place(strand, (float)ring / 2), out,
                                                   bound_radius * girth_at(strand, ring))),
            .normal = v3_to_public(glms_vec3_normalize(v3(0, flatness * cosf(angle), sinf(angle)))),
            .uv = {strand % 3 == 1 && ring > 2 && ring < 8 ? sinew_depth : muscle_depth,
                   muscle_depth},
            .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX},
            .bones = {(uint16_t)joint, (uint16_t)(is_between ? joint + 1 : 0)},
            .weights = {is_between ? 0.5f : 1, is_between ? 0.5f : 0}};
        if (ring + 1 == STRAND_RINGS) continue;
        uint32_t here = first + side, beside = first + (side + 1) % STRAND_SIDES;
        const uint32_t quad[] = {
            here, beside, beside + STRAND_SIDES, here, beside + STRAND_SIDES, here + STRAND_SIDES};
        for (int i = 0; i < COUNT_OF(quad); i++)
            tubes->indices[tubes->mesh.index_count++] = quad[i];
    }
}

void strand_mesh_build(StrandMesh *tubes) {
    tubes->mesh = (GoreMesh){.vertices = tubes->vertices, .indices = tubes->indices};
    for (int strand = 0; strand < MOST_STRANDS; strand++) {
        for (int ring = 0; ring < STRAND_RINGS; ring++) add_ring(tubes, strand, ring);
    }
    mesh_compute_key(&tubes->mesh);
}

void strand_mesh_skin(const StrandPath *path, int index, Mat4 skin[STRAND_JOINTS]) {
    // Parallel transport of one frame along the path, so that the tube never twists.
    Quat turn = quat_identity();
    Vec3 along = v3(1, 0, 0);
    float scale = path->radius / bound_radius;
    for (int i = 0; i < STRAND_JOINTS; i++) {
        Vec3 chord =
            v3_sub(path->joints[i + 1 < STRAND_JOINTS ? i + 1 : i], path->joints[i ? i - 1 : 0]);
        Vec3 next = v3_direction(chord, along);
        turn = quat_multiply(quat_between(along, next), turn);
        along = next;
        Transform joint = {turn, path->joints[i], v3(scale, scale, scale)};
        skin[i] =
            glms_translate(m4_from_transform(&joint), v3_negate(bound_place(index, (float)i)));
    }
}
