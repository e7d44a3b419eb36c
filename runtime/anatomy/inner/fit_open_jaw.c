// A mouth that is modelled open hangs clear of the head's cross-sections, so its jaw gets its own.
#include "anatomy/inner/fitting.h"

/// The share of the way to the skin that the bone may go.
static const float JAW_LIMIT = 0.76f;
static const float JAW_SLACK = 0.15f;

/// Against the shut jaw's length. Skin that is farther from the hinge is a beard.
static const float LONGEST_JAW = 1.8f;

/// A change of shape in the sleeve's space, where y runs from the hinge to the chin and z is up.
typedef struct Trim {
    float length, height; ///< Scales.
    float droop;          ///< A slope.
} Trim;

/// The point of the chin: of the skin that `bone` moves, what lies farthest down and forward.
static Vec3 find_chin_tip(const GoreMesh *mesh, int bone, Vec3 hinge, Vec3 shut) {
    Vec3 tip = shut;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        Vec3 point = v3_from_public(mesh->vertices[i].position);
        if (mesh->vertices[i].bones[0] == bone && point.z - point.y > tip.z - tip.y &&
            v3_distance(point, hinge) < LONGEST_JAW * v3_distance(shut, hinge))
            tip = v3(hinge.x, point.y, point.z);
    }
    return tip;
}

static Vec3 trim_point(Trim trim, Vec3 point) {
    return v3(point.x, trim.length * point.y, trim.height * point.z - trim.droop * point.y);
}

/// Of a few small changes, the one that leaves the least to be squeezed in.
static Trim choose_trim(const Sleeve *sleeve, const SculptVertex *vertices, int count) {
    static const float LENGTHS[] = {0.92f, 0.86f, 0.8f}, HEIGHTS[] = {1, 0.85f, 0.7f};
    static const float DROOPS[] = {0, 0.05f, 0.1f};
    Trim best = {LENGTHS[0], HEIGHTS[0], DROOPS[0]};
    float least = INFINITY;
    for (int length = 0; length < COUNT_OF(LENGTHS); length++)
        for (int height = 0; height < COUNT_OF(HEIGHTS); height++)
            for (int droop = 0; droop < COUNT_OF(DROOPS); droop++) {
                Trim trim = {LENGTHS[length], HEIGHTS[height], DROOPS[droop]};
                float excess = 0;
                for (int i = 0; i < count; i++)
                    excess += glm_clamp_zo(
                        sleeve_reach(sleeve, trim_point(trim, vertices[i].position)) - JAW_LIMIT);
                if (excess >= least) continue;
                least = excess;
                best = trim;
            }
    return best;
}

bool fit_open_jaw(Fitting *fitting, const Draft *draft, int bone, Vec3 hinge, Vec3 tip) {
    float shut_length = fmaxf(v3_distance(tip, hinge), FLT_EPSILON);
    SleeveDef def = {.from = hinge,
                     .to = find_chin_tip(&fitting->anatomy->mesh, bone, hinge, tip),
                     .front = v3(0, 1, 0),
                     .parts = part_mask(draft->part),
                     .bone = bone,
                     .station_count = SLEEVE_MAX_STATIONS,
                     .reach = shut_length,
                     .slack = JAW_SLACK};
    const Sleeve *sleeve = sleeve_measure(&fitting->scratch, &fitting->skin, &def);
    if (!sleeve) return false;
    Quat swing = quat_between(v3_direction(v3_sub(tip, hinge), sleeve->axis), sleeve->axis);
    SculptVertex *vertices = draft_vertices(fitting, draft);
    for (int i = 0; i < draft->vertex_count; i++) {
        Vec3 arm = quat_rotate(swing, v3_sub(vertices[i].position, hinge));
        vertices[i].position = sleeve_from_body(sleeve, v3_add(hinge, arm));
        vertices[i].position.y *= sleeve->length / shut_length;
    }
    Trim trim = choose_trim(sleeve, vertices, draft->vertex_count);
    for (int i = 0; i < draft->vertex_count; i++) {
        Vec3 local = sleeve_confine(sleeve, trim_point(trim, vertices[i].position), JAW_LIMIT);
        vertices[i].position = sleeve_to_body(sleeve, local);
        vertices[i].skin = influences_of_bone(bone);
    }
    return true;
}
