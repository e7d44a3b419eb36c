// A dent is a shallow mesh laid on the armour, so that it shows on the coarsest model and with the
// plainest shader. Its normals lean inwards as a bowl's do, and its colours go from soot in the
// middle to bare metal at the lip.
#include "body/attachments/dents.h"

#include "base/math.h"
#include "base/random.h"
#include "model/model.h"

enum { SPOKES = 10, RINGS = 5, DENT_INDICES = 6 * SPOKES * (RINGS - 1) };

static const struct {
    float radius, height, lean; ///< The normal leans outwards by `lean`.
    float raggedness;           ///< The share by which the radius varies.
    uint8_t brightness;
} profile[RINGS] = {{0, 0.1f, 0, 0, 2},
                    {0.32f, 0.1f, -0.9f, 0.15f, 6},
                    {0.55f, 0.17f, -1.2f, 0.2f, 110},
                    {0.72f, 0.2f, 0.2f, 0.3f, 170},
                    {1, -0.02f, 0.7f, 0.4f, 22}};

static const GoreMaterial bare_metal = {"dent", .color = {1, 0.98f, 0.95f, 1}, .metallic = 0.4f,
                                        .roughness = 0.4f};

void dents_add(Dents *dents, Dent dent) {
    dents->items[dents->next] = dent;
    dents->next = (dents->next + 1) % MAX_DENTS;
    if (dents->count < MAX_DENTS) dents->count++;
}

static GoreVertex crater_vertex(int dent, int spoke, int ring, float wobble) {
    float angle = 2 * PI * (float)spoke / SPOKES;
    Vec3 outward = v3(cosf(angle), sinf(angle), 0), up = v3(0, 0, 1);
    float radius = profile[ring].radius * (1 + profile[ring].raggedness * wobble);
    uint8_t grey = profile[ring].brightness;
    return (GoreVertex){
        .position =
            v3_to_public(v3_add_scaled(v3_scale(outward, radius), up, profile[ring].height)),
        .normal = v3_to_public(v3_direction(v3_add_scaled(up, outward, profile[ring].lean), up)),
        .color = {grey, grey, grey, UINT8_MAX},
        .bones = {(uint16_t)dent},
        .weights = {1}};
}

bool dent_mesh_build(Arena *arena, GoreMesh *mesh) {
    *mesh = (GoreMesh){.vertex_count = MAX_DENTS * SPOKES * RINGS,
                       .index_count = MAX_DENTS * DENT_INDICES};
    GoreVertex *vertex = ARENA_RAW(arena, GoreVertex, mesh->vertex_count);
    uint32_t *index = ARENA_RAW(arena, uint32_t, mesh->index_count);
    if (!vertex || !index) return false;
    mesh->vertices = vertex;
    mesh->indices = index;
    Random random = random_stream(1, 0);
    for (int dent = 0; dent < MAX_DENTS; dent++) {
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            float wobble = random_between(&random, -1, 1);
            uint32_t here = (uint32_t)((dent * SPOKES + spoke) * RINGS);
            uint32_t next = (uint32_t)((dent * SPOKES + (spoke + 1) % SPOKES) * RINGS);
            for (int ring = 0; ring < RINGS; ring++)
                *vertex++ = crater_vertex(dent, spoke, ring, wobble);
            for (uint32_t ring = 0; ring + 1 < RINGS; ring++) {
                const uint32_t quad[] = {here, here + 1, next + 1, here, next + 1, next};
                for (int i = 0; i < COUNT_OF(quad); i++) *index++ = quad[i] + ring;
            }
        }
    }
    mesh_compute_key(mesh);
    return true;
}

GoreMeshRange dent_mesh_range(int count) {
    return (GoreMeshRange){&bare_metal, 0, (uint32_t)(count * DENT_INDICES)};
}

Mat4 dent_matrix(const Dent *dent) {
    Vec3 across = v3_direction(v3_cross(dent->normal, dent->along), v3_perpendicular(dent->normal));
    float length = fmaxf(v3_length(dent->along), dent->radius);
    return m4_from_transform(&(Transform){quat_from_axes(v3_cross(across, dent->normal), across),
                                          dent->point, v3(length, dent->radius, dent->radius)});
}
