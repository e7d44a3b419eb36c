#include "effects/guts_mesh.h"

enum {
    SIDES = 8,
    RINGS_IN_A_LINK = 4,
    RINGS = (GUT_JOINTS - 1) * RINGS_IN_A_LINK + 1,
    VERTICES = RINGS * SIDES,
    INDICES = (RINGS - 1) * SIDES * 6,
};

/// The tube is bound along -Z at about life size, since its surface's grain is in metres.
static const float bound_link = 0.04f, bound_radius = 0.022f;

typedef struct Tube {
    GoreMesh mesh;
    GoreVertex vertices[VERTICES];
    uint32_t indices[INDICES];
} Tube;

/// Pouches of uneven length and girth, pinched between; closed at both ends.
static float radius_at(float along) {
    if (along <= 0 || along >= GUT_JOINTS - 1) return 0;
    float pouch = fabsf(sinf(along * 2.1f + 0.9f * sinf(along * 0.83f)));
    float girth = 1 + 0.13f * sinf(along * 0.61f) + 0.08f * sinf(along * 1.37f);
    return bound_radius * girth * (0.76f + 0.3f * pouch);
}

/// Weights of a quadratic B-spline, so that the tube rounds each joint off.
static void weigh(GoreVertex *vertex, float along) {
    int nearest = (int)roundf(along);
    float offset = along - (float)nearest, gap = fabsf(offset);
    int way = offset < 0 ? -1 : 1;
    const int bones[] = {nearest, nearest + way, nearest - way};
    const float weights[] = {0.75f - gap * gap, (0.5f + gap) * (0.5f + gap) / 2,
                             (0.5f - gap) * (0.5f - gap) / 2};
    for (int i = 0; i < COUNT_OF(bones) && weights[i] > 0; i++) {
        vertex->bones[i] = (uint16_t)(bones[i] < 0 || bones[i] >= GUT_JOINTS ? nearest : bones[i]);
        vertex->weights[i] = weights[i];
    }
}

static void add_ring(Tube *tube, int ring) {
    const float step = 1.0f / RINGS_IN_A_LINK;
    float along = (float)ring * step, radius = radius_at(along);
    float slope = (radius_at(along + step) - radius_at(along - step)) / (2 * step * bound_link);
    // It meanders about its joints, and is darker where it is pinched.
    Vec3 middle = v3(0.4f * bound_radius * sinf(along * 1.1f),
                     0.25f * bound_radius * sinf(along * 0.7f), -along * bound_link);
    uint8_t shade = (uint8_t)(255 * glm_clamp(2.2f * radius / bound_radius - 1.2f, 0.35f, 1));
    for (int side = 0; side < SIDES; side++) {
        float angle = 2 * PI * (float)side / SIDES;
        Vec3 out = v3(cosf(angle), sinf(angle), 0);
        GoreVertex *vertex = &tube->vertices[ring * SIDES + side];
        *vertex = (GoreVertex){.position = v3_to_public(v3_add_scaled(middle, out, radius)),
                               .normal = v3_to_public(glms_vec3_normalize(v3(out.x, out.y, slope))),
                               .color = {shade, shade, shade, 255}};
        weigh(vertex, along);
        if (ring + 1 == RINGS) continue;
        uint32_t here = (uint32_t)(ring * SIDES + side);
        uint32_t beside = (uint32_t)(ring * SIDES + (side + 1) % SIDES);
        const uint32_t quad[] = {here, here + SIDES, beside, beside, here + SIDES, beside + SIDES};
        for (int i = 0; i < COUNT_OF(quad); i++) tube->indices[tube->mesh.index_count++] = quad[i];
    }
}

GoreMesh *guts_mesh_create(const GoreAllocator *allocator) {
    Tube *tube = MEMORY_NEW(allocator, Tube, 1);
    if (!tube) return NULL;
    tube->mesh =
        (GoreMesh){.vertices = tube->vertices, .indices = tube->indices, .vertex_count = VERTICES};
    for (int ring = 0; ring < RINGS; ring++) add_ring(tube, ring);
    mesh_compute_key(&tube->mesh);
    return &tube->mesh;
}

void guts_mesh_skin(const Gut *gut, float steps_ago, Mat4 skin[GUT_JOINTS]) {
    for (int i = 0; i < GUT_JOINTS; i++) {
        Rigid pose = rigid_interpolate(gut->joints[i], gut->before[i], steps_ago);
        float girth = gut->radius / bound_radius;
        Transform joint = {pose.rotation, pose.position, v3(girth, girth, gut->link / bound_link)};
        skin[i] = glms_translate_z(m4_from_transform(&joint), (float)i * bound_link);
    }
}
