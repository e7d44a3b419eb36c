// A mouth that is modelled open hangs clear of the head's cross-sections, so its jaw gets its own.
#include "anatomy/inner/fitting.h"

/// The share of the way to the skin that the bone may go.
static const float JAW_LIMIT = 0.76f;
static const float JAW_MARGIN = 0.15f;

/// Against the shut jaw's length. BodySurface that is farther from the hinge is a beard.
static const float LONGEST_JAW = 1.8f;

/// A change of shape in the loft's space, where y runs from the hinge to the chin and z is up.
typedef struct JawAdjustment {
    float length, height; ///< Scales.
    float droop;          ///< A slope.
} JawAdjustment;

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

static Vec3 adjust_point(JawAdjustment adjustment, Vec3 point) {
    return v3(point.x, adjustment.length * point.y,
              adjustment.height * point.z - adjustment.droop * point.y);
}

/// Of a few small changes, the one that leaves the least to be squeezed in.
static JawAdjustment choose_adjustment(const Loft *loft, const ShellVertex *vertices, int count) {
    static const float LENGTHS[] = {0.92f, 0.86f, 0.8f}, HEIGHTS[] = {1, 0.85f, 0.7f};
    static const float DROOPS[] = {0, 0.05f, 0.1f};
    JawAdjustment best = {LENGTHS[0], HEIGHTS[0], DROOPS[0]};
    float least = INFINITY;
    for (int length = 0; length < COUNT_OF(LENGTHS); length++)
        for (int height = 0; height < COUNT_OF(HEIGHTS); height++)
            for (int droop = 0; droop < COUNT_OF(DROOPS); droop++) {
                JawAdjustment adjustment = {LENGTHS[length], HEIGHTS[height], DROOPS[droop]};
                float excess = 0;
                for (int i = 0; i < count; i++)
                    excess += glm_clamp_zo(
                        loft_radial_fraction(loft, adjust_point(adjustment, vertices[i].position)) -
                        JAW_LIMIT);
                if (excess >= least) continue;
                least = excess;
                best = adjustment;
            }
    return best;
}

bool fit_open_jaw(Fitting *fitting, const InnerInstance *instance, int bone, Vec3 hinge, Vec3 tip) {
    float shut_length = fmaxf(v3_distance(tip, hinge), FLT_EPSILON);
    LoftDef def = {.from = hinge,
                   .to = find_chin_tip(&fitting->anatomy->mesh, bone, hinge, tip),
                   .front = v3(0, 1, 0),
                   .parts = part_mask(instance->part),
                   .bone = bone,
                   .station_count = LOFT_MAX_STATIONS,
                   .reach = shut_length,
                   .margin = JAW_MARGIN};
    const Loft *loft = loft_measure(&fitting->scratch, &fitting->skin, &def);
    if (!loft) return false;
    Quat swing = quat_between(v3_direction(v3_sub(tip, hinge), loft->axis), loft->axis);
    ShellVertex *vertices = instance_vertices(fitting, instance);
    for (int i = 0; i < instance->vertex_count; i++) {
        Vec3 arm = quat_rotate(swing, v3_sub(vertices[i].position, hinge));
        vertices[i].position = loft_from_body(loft, v3_add(hinge, arm));
        vertices[i].position.y *= loft->length / shut_length;
    }
    JawAdjustment adjustment = choose_adjustment(loft, vertices, instance->vertex_count);
    for (int i = 0; i < instance->vertex_count; i++) {
        Vec3 local = loft_confine(loft, adjust_point(adjustment, vertices[i].position), JAW_LIMIT);
        vertices[i].position = loft_to_body(loft, local);
        vertices[i].skin = influences_of_bone(bone);
    }
    return true;
}
