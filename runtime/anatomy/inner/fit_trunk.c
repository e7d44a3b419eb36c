// Stretches trunk space over a humanoid's pelvis and chest.
#include "anatomy/inner/fitting.h"

/// The share of the way to the skin that anything may go.
static const float TRUNK_LIMIT = 0.9f;
static const float TRUNK_MARGIN = 0.26f;
/// In trunk space.
static const float WAIST_Y = 24, ARMPIT_Y = 37, NECK_RADIUS = 7;
/// The rib cage is at most this share as wide as the shoulder joints are apart.
static const float RIB_SHARE_OF_SHOULDERS = 0.9f;
enum { SMOOTHING_PASSES = 6 };

typedef struct Trunk {
    const Loft *loft;
    Extent extents[LOFT_MAX_STATIONS]; ///< Smoothed, so that belts and pockets leave no dents.
} Trunk;

/// The middle of a pair of joints, and half the distance between them. False if one is missing.
static bool find_pair(const Fitting *fitting, const char *left_name, const char *right_name,
                      Vec3 *middle, float *half_span) {
    int left = fitting_find_part(fitting, left_name),
        right = fitting_find_part(fitting, right_name);
    if (left == NO_PART || right == NO_PART) return false;
    const Part *parts = fitting->anatomy->parts;
    *middle = v3_lerp(parts[left].pivot, parts[right].pivot, 0.5f);
    *half_span = v3_distance(parts[left].pivot, parts[right].pivot) / 2;
    return true;
}

/// Much of the skin of the hips and shoulders belongs to the limbs.
static PartMask limbs_on(const Anatomy *anatomy, PartMask trunk) {
    PartMask limbs = 0;
    for (int i = 0; i < anatomy->part_count; i++) {
        const Part *part = &anatomy->parts[i];
        if (part_mask(part->parent) & trunk && (part->zone == ZONE_ARM || part->zone == ZONE_LEG))
            limbs |= part_mask(i);
    }
    return limbs;
}

static float loft_y(const Loft *loft, float trunk_y) {
    return glm_lerp(loft_station_y(loft, loft->first_solid), loft_station_y(loft, loft->last_solid),
                    (trunk_y - TRUNK_BOTTOM) / (TRUNK_TOP - TRUNK_BOTTOM));
}

static void smooth_extents(Trunk *trunk, float shoulder_half_span) {
    const Loft *loft = trunk->loft;
    Extent *extents = trunk->extents;
    float fraction;
    int armpit = loft_locate(loft, loft_y(loft, ARMPIT_Y), &fraction);
    for (int i = 0; i < loft->station_count; i++) {
        extents[i] = station_extent(&loft->stations[i]);
        // What is on one side only is a pouch or a holster.
        if (fabsf(extents[i].x) < extents[i].half_width / 2) {
            extents[i].half_width -= fabsf(extents[i].x);
            extents[i].x = 0;
        }
        // Shoulders widen the flesh but not the rib cage.
        if (i > armpit)
            extents[i].half_width =
                fminf(extents[i].half_width, fmaxf(extents[armpit].half_width,
                                                   RIB_SHARE_OF_SHOULDERS * shoulder_half_span));
    }
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        Extent before = extents[loft->first_solid];
        for (int i = loft->first_solid; i <= loft->last_solid; i++) {
            Extent around = extent_lerp(before, extents[i < loft->last_solid ? i + 1 : i], 0.5f);
            before = extents[i];
            extents[i] = extent_lerp(extents[i], around, 0.5f);
        }
    }
}

static Vec3 trunk_to_loft(const Trunk *trunk, Vec3 point) {
    float y = loft_y(trunk->loft, point.y), t;
    int station = loft_locate(trunk->loft, y, &t);
    Extent extent = extent_lerp(trunk->extents[station], trunk->extents[station + 1], t);
    Vec3 local = v3(extent.x + point.x / TRUNK_HALF_WIDTH * extent.half_width, y,
                    extent.z + point.z / TRUNK_HALF_DEPTH * extent.half_depth);
    return loft_confine(trunk->loft, local, TRUNK_LIMIT);
}

static bool add_to_trunk(Fitting *fitting, const Trunk *trunk, const StockShape *stock, int pelvis,
                         int chest) {
    InnerInstance *instance = fitting_add(fitting, stock, chest);
    if (!instance) return false;
    ShellVertex *vertices = instance_vertices(fitting, instance);
    float height_sum = 0;
    for (int i = 0; i < instance->vertex_count; i++) {
        height_sum += vertices[i].position.y;
        Vec3 local = trunk_to_loft(trunk, vertices[i].position);
        vertices[i].position = loft_to_body(trunk->loft, local);
        vertices[i].skin = loft_influences(trunk->loft, local);
    }
    if (height_sum < WAIST_Y * (float)instance->vertex_count) instance->part = pelvis;
    return true;
}

static NeckBase find_neck_base(const Trunk *trunk) {
    Vec3 top = trunk_to_loft(trunk, v3(0, TRUNK_TOP, TRUNK_SPINE_Z));
    Vec3 side = trunk_to_loft(trunk, v3(NECK_RADIUS, ARMPIT_Y, 0));
    return (NeckBase){loft_to_body(trunk->loft, top),
                      v3_distance(side, trunk_to_loft(trunk, v3(0, ARMPIT_Y, 0)))};
}

bool fit_trunk(Fitting *fitting, NeckBase *neck_base) {
    static const StockShape BONES[] = {
        {"spine", shape_spine, &bone_tissue, false},
        {"ribs", shape_ribs, &bone_tissue, false},
        {"hip_bone", shape_hip_bone, &bone_tissue, false},
        {"left_collarbone", shape_collarbone, &bone_tissue, false},
        {"right_collarbone", shape_collarbone, &bone_tissue, true},
    };
    static const char *const ORGANS[] = {"heart",       "left_lung",    "right_lung", "liver",
                                         "left_kidney", "right_kidney", "guts",       "groin"};
    const Anatomy *anatomy = fitting->anatomy;
    int pelvis = 0, chest = fitting_find_part(fitting, "chest");
    if (chest == NO_PART) chest = pelvis;
    Vec3 hips = anatomy->parts[pelvis].pivot, shoulders = anatomy->parts[chest].tip;
    float hip_half_span, shoulder_half_span = 0;
    find_pair(fitting, "left_thigh", "right_thigh", &hips, &hip_half_span);
    find_pair(fitting, "left_upper_arm", "right_upper_arm", &shoulders, &shoulder_half_span);

    Vec3 rise = v3_scale(v3_sub(shoulders, hips), 1 / TRUNK_SHOULDERS);
    LoftDef def = {.from = v3_add_scaled(hips, rise, TRUNK_BOTTOM),
                   .to = v3_add_scaled(hips, rise, TRUNK_TOP),
                   .front = v3(0, 0, 1),
                   .parts = part_mask(pelvis) | part_mask(chest),
                   .neighbours = limbs_on(anatomy, part_mask(pelvis) | part_mask(chest)),
                   .bone = anatomy->parts[chest].bone,
                   .station_count = LOFT_MAX_STATIONS,
                   .reach = anatomy->height,
                   .margin = TRUNK_MARGIN};
    Trunk trunk = {.loft = loft_measure(&fitting->scratch, &fitting->skin, &def)};
    if (!trunk.loft) return false;
    smooth_extents(&trunk, shoulder_half_span);
    for (int i = 0; i < COUNT_OF(BONES); i++)
        if (!add_to_trunk(fitting, &trunk, &BONES[i], pelvis, chest)) return false;
    for (int i = 0; i < COUNT_OF(ORGANS); i++)
        if (!add_to_trunk(fitting, &trunk, stock_find_organ(ORGANS[i]), pelvis, chest))
            return false;
    fitting->fitted_parts |= def.parts;
    *neck_base = find_neck_base(&trunk);
    return true;
}
