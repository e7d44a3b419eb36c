// Stretches trunk space over a humanoid's pelvis and chest.
#include "anatomy/inner/fitting.h"

/// The share of the way to the skin that anything may go.
static const float TRUNK_LIMIT = 0.9f;
static const float TRUNK_SLACK = 0.26f;
/// In trunk space.
static const float WAIST_Y = 24, ARMPIT_Y = 37, NECK_RADIUS = 7;
enum { SMOOTHING_PASSES = 6 };

typedef struct Trunk {
    const Sleeve *sleeve;
    Girth girths[SLEEVE_MAX_STATIONS]; ///< Smoothed, so that belts and pockets leave no dents.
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

static float sleeve_y(const Sleeve *sleeve, float trunk_y) {
    return glm_lerp(sleeve_station_y(sleeve, sleeve->first_solid),
                    sleeve_station_y(sleeve, sleeve->last_solid),
                    (trunk_y - TRUNK_BOTTOM) / (TRUNK_TOP - TRUNK_BOTTOM));
}

static void smooth_girths(Trunk *trunk, float shoulder_half_span) {
    const Sleeve *sleeve = trunk->sleeve;
    Girth *girths = trunk->girths;
    float fraction;
    int armpit = sleeve_locate(sleeve, sleeve_y(sleeve, ARMPIT_Y), &fraction);
    for (int i = 0; i < sleeve->station_count; i++) {
        girths[i] = station_girth(&sleeve->stations[i]);
        // What is on one side only is a pouch or a holster.
        if (fabsf(girths[i].x) < girths[i].half_width / 2) {
            girths[i].half_width -= fabsf(girths[i].x);
            girths[i].x = 0;
        }
        // Shoulders widen the flesh but not the rib cage.
        if (i > armpit)
            girths[i].half_width = fminf(
                girths[i].half_width, fmaxf(girths[armpit].half_width, 0.9f * shoulder_half_span));
    }
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        Girth before = girths[sleeve->first_solid];
        for (int i = sleeve->first_solid; i <= sleeve->last_solid; i++) {
            Girth around = girth_lerp(before, girths[i < sleeve->last_solid ? i + 1 : i], 0.5f);
            before = girths[i];
            girths[i] = girth_lerp(girths[i], around, 0.5f);
        }
    }
}

static Vec3 trunk_to_sleeve(const Trunk *trunk, Vec3 point) {
    float y = sleeve_y(trunk->sleeve, point.y), t;
    int station = sleeve_locate(trunk->sleeve, y, &t);
    Girth girth = girth_lerp(trunk->girths[station], trunk->girths[station + 1], t);
    Vec3 local = v3(girth.x + point.x / TRUNK_HALF_WIDTH * girth.half_width, y,
                    girth.z + point.z / TRUNK_HALF_DEPTH * girth.half_depth);
    return sleeve_confine(trunk->sleeve, local, TRUNK_LIMIT);
}

static bool add_to_trunk(Fitting *fitting, const Trunk *trunk, const Stock *stock, int pelvis,
                         int chest) {
    Draft *draft = fitting_add(fitting, stock, chest);
    if (!draft) return false;
    SculptVertex *vertices = draft_vertices(fitting, draft);
    float height_sum = 0;
    for (int i = 0; i < draft->vertex_count; i++) {
        height_sum += vertices[i].position.y;
        Vec3 local = trunk_to_sleeve(trunk, vertices[i].position);
        vertices[i].position = sleeve_to_body(trunk->sleeve, local);
        vertices[i].skin = sleeve_influences(trunk->sleeve, local);
    }
    if (height_sum < WAIST_Y * (float)draft->vertex_count) draft->part = pelvis;
    return true;
}

static NeckBase find_neck_base(const Trunk *trunk) {
    Vec3 top = trunk_to_sleeve(trunk, v3(0, TRUNK_TOP, TRUNK_SPINE_Z));
    Vec3 side = trunk_to_sleeve(trunk, v3(NECK_RADIUS, ARMPIT_Y, 0));
    return (NeckBase){sleeve_to_body(trunk->sleeve, top),
                      v3_distance(side, trunk_to_sleeve(trunk, v3(0, ARMPIT_Y, 0)))};
}

bool fit_trunk(Fitting *fitting, NeckBase *neck_base) {
    static const Stock BONES[] = {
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
    SleeveDef def = {.from = v3_add_scaled(hips, rise, TRUNK_BOTTOM),
                     .to = v3_add_scaled(hips, rise, TRUNK_TOP),
                     .front = v3(0, 0, 1),
                     .parts = part_mask(pelvis) | part_mask(chest),
                     .neighbours = limbs_on(anatomy, part_mask(pelvis) | part_mask(chest)),
                     .bone = anatomy->parts[chest].bone,
                     .station_count = SLEEVE_MAX_STATIONS,
                     .reach = anatomy->height,
                     .slack = TRUNK_SLACK};
    Trunk trunk = {.sleeve = sleeve_measure(&fitting->scratch, &fitting->skin, &def)};
    if (!trunk.sleeve) return false;
    smooth_girths(&trunk, shoulder_half_span);
    for (int i = 0; i < COUNT_OF(BONES); i++)
        if (!add_to_trunk(fitting, &trunk, &BONES[i], pelvis, chest)) return false;
    for (int i = 0; i < COUNT_OF(ORGANS); i++)
        if (!add_to_trunk(fitting, &trunk, stock_find_organ(ORGANS[i]), pelvis, chest))
            return false;
    fitting->furnished |= def.parts;
    *neck_base = find_neck_base(&trunk);
    return true;
}
