// Lays a bone along each limb, and along whatever other parts a creature has.
#include "anatomy/inner/fitting.h"

#include <stdlib.h>
#include <string.h>

/// The share of the way to the skin that a bone may go. Flesh thins at a bent joint.
static const float LIMB_LIMIT = 0.72f, SECTION_LIMIT = 0.82f;
/// A bone in a stubby limb is sized as if the limb were this thin for its length.
static const float MOST_RADIUS_FOR_LENGTH = 0.36f;
enum { LIMB_STATIONS = 13 };

typedef enum Layout {
    LAYOUT_STRAIGHT, ///< Limb space, on a straight line and rigid.
    LAYOUT_CURVED,   ///< Limb space, through the middle of each section and moving with the flesh.
    LAYOUT_SECTION,  ///< Section space, moving with the flesh.
    LAYOUT_FLAT,     ///< The same, turned so that x lies the wider way.
} Layout;

typedef struct Limb {
    const Sleeve *sleeve;
    float start, end; ///< The y of the flesh.
    float radius;
    vec2s start_center, end_center; ///< The line that best follows the middle of the flesh.
} Limb;

static int compare_floats(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

static vec2s mean_center(const Sleeve *sleeve, int first, int last) {
    vec2s sum = {{0, 0}};
    for (int i = first; i <= last; i++) sum = glms_vec2_add(sum, sleeve->stations[i].center);
    return glms_vec2_divs(sum, (float)(last - first + 1));
}

static Limb describe_limb(const Sleeve *sleeve) {
    int first = sleeve->first_solid, last = sleeve->last_solid, count = last - first + 1;
    Limb limb = {.sleeve = sleeve,
                 .start = sleeve_station_y(sleeve, first),
                 .end = sleeve_station_y(sleeve, last)};
    float radii[SLEEVE_MAX_STATIONS];
    for (int i = 0; i < count; i++) radii[i] = station_clearance(&sleeve->stations[first + i]);
    qsort(radii, (size_t)count, sizeof *radii, compare_floats);
    limb.radius = radii[count / 2];
    // The two halves' means lie about a quarter of the way in from each end.
    vec2s near = mean_center(sleeve, first, (first + last) / 2);
    vec2s far = mean_center(sleeve, (first + last + 1) / 2, last);
    limb.start_center = glms_vec2_muladds(glms_vec2_sub(near, far), 0.5f, near);
    limb.end_center = glms_vec2_muladds(glms_vec2_sub(far, near), 0.5f, far);
    return limb;
}

/// Averaged over its neighbours, so that what follows it has no kinks.
static Girth smooth_girth(const Sleeve *sleeve, int index) {
    const Station *stations = sleeve->stations;
    Girth before = station_girth(&stations[index > sleeve->first_solid ? index - 1 : index]);
    Girth after = station_girth(&stations[index < sleeve->last_solid ? index + 1 : index]);
    return girth_lerp(station_girth(&stations[index]), girth_lerp(before, after, 0.5f), 0.6f);
}

static Vec3 limb_to_sleeve(const Limb *limb, Layout layout, Vec3 point) {
    // Ends that reach past a joint do so only where there is flesh to hide them.
    float lowest = limb->sleeve->first_solid ? 0 : -1;
    float highest = limb->sleeve->last_solid + 1 < limb->sleeve->station_count ? 1 : 2;
    float y = glm_lerp(limb->start, limb->end, glm_clamp(point.y, lowest, highest)), t;
    int station = sleeve_locate(limb->sleeve, y, &t);
    Girth girth =
        girth_lerp(smooth_girth(limb->sleeve, station), smooth_girth(limb->sleeve, station + 1), t);
    if (layout == LAYOUT_STRAIGHT) {
        vec2s center = glms_vec2_lerp(limb->start_center, limb->end_center, point.y);
        girth.x = center.x;
        girth.z = center.y;
    }
    bool in_radii = layout == LAYOUT_STRAIGHT || layout == LAYOUT_CURVED;
    if (in_radii) girth.half_width = girth.half_depth = limb->radius;
    Vec3 local = v3(girth.x + point.x * girth.half_width, y, girth.z + point.z * girth.half_depth);
    return sleeve_confine(limb->sleeve, local, in_radii ? LIMB_LIMIT : SECTION_LIMIT);
}

static void place_in_limb(Fitting *fitting, const Limb *limb, Layout layout, const Draft *draft) {
    const Sleeve *sleeve = limb->sleeve;
    Girth middle = smooth_girth(sleeve, (2 * sleeve->first_solid + sleeve->last_solid) / 3);
    bool turned = layout == LAYOUT_FLAT && middle.half_depth > middle.half_width;
    SculptVertex *vertices = draft_vertices(fitting, draft);
    for (int i = 0; i < draft->vertex_count; i++) {
        Vec3 point = vertices[i].position;
        Vec3 local = limb_to_sleeve(limb, layout, turned ? v3(point.z, point.y, -point.x) : point);
        vertices[i].position = sleeve_to_body(sleeve, local);
        vertices[i].skin = layout == LAYOUT_STRAIGHT
                               ? influences_of_bone(fitting->anatomy->parts[draft->part].bone)
                               : sleeve_influences(sleeve, local);
    }
}

bool fit_vertebrae(Fitting *fitting, const char *name, int part, SleeveDef def) {
    const float pitch_in_radii = 0.6f, fewest = 2, most = 7;
    def.station_count = LIMB_STATIONS;
    const Sleeve *sleeve = sleeve_measure(&fitting->scratch, &fitting->skin, &def);
    if (!sleeve || !fitting_begin(fitting, name, &bone_tissue, part)) return false;
    Limb limb = describe_limb(sleeve);
    float count = (limb.end - limb.start) / (pitch_in_radii * limb.radius);
    shape_vertebrae(&fitting->sculpt, (int)fminf(fmaxf(count, fewest), most));
    const Draft *draft = fitting_end(fitting);
    if (draft) place_in_limb(fitting, &limb, LAYOUT_CURVED, draft);
    return draft;
}

static SleeveDef sleeve_along_part(const Anatomy *anatomy, int index) {
    const Part *part = &anatomy->parts[index];
    Vec3 axis = v3_direction(v3_sub(part->tip, part->pivot), v3(0, 1, 0));
    SleeveDef def = {.from = part->pivot,
                     .to = part->tip,
                     .front = fabsf(axis.z) < 0.7f ? v3(0, 0, 1) : v3(0, 1, 0),
                     .parts = part_mask(index),
                     .neighbours = part_mask(part->parent),
                     .bone = part->bone,
                     .station_count = LIMB_STATIONS,
                     .reach = 2 * part->radius};
    for (int i = index + 1; i < anatomy->part_count; i++)
        // A foot that hangs on the rig's root can drift from its shin, so it hides nothing.
        if (anatomy->parts[i].parent == index &&
            bone_is_above(&anatomy->skeleton, part->bone, anatomy->parts[i].bone))
            def.neighbours |= part_mask(i);
    return def;
}

typedef struct LimbBone {
    const char *part, *name; ///< Without their side.
    ShapeFunction *shape;
    Layout layout;
} LimbBone;

static const LimbBone HUMANOID_BONES[] = {
    {"upper_arm", "humerus", shape_humerus, LAYOUT_STRAIGHT},
    {"forearm", "radius", shape_forearm_bones, LAYOUT_STRAIGHT},
    {"hand", "hand_bones", shape_hand_bones, LAYOUT_FLAT},
    {"thigh", "femur", shape_femur, LAYOUT_STRAIGHT},
    {"shin", "tibia", shape_shin_bones, LAYOUT_STRAIGHT},
    {"foot", "foot_bones", shape_foot_bones, LAYOUT_SECTION},
};

static bool fit_bone(Fitting *fitting, int index, const char *name, ShapeFunction *shape,
                     Layout layout) {
    SleeveDef def = sleeve_along_part(fitting->anatomy, index);
    const Sleeve *sleeve = sleeve_measure(&fitting->scratch, &fitting->skin, &def);
    if (!sleeve) return false;
    // A leg's sleeve has x towards the character's right, and a shape has it outwards.
    Stock stock = {name, shape, &bone_tissue, fitting->anatomy->parts[index].side == SIDE_LEFT};
    const Draft *draft = fitting_add(fitting, &stock, index);
    if (!draft) return false;
    Limb limb = describe_limb(sleeve);
    limb.radius = fminf(limb.radius, MOST_RADIUS_FOR_LENGTH * sleeve->length);
    place_in_limb(fitting, &limb, layout, draft);
    return true;
}

static bool has_draft(const Fitting *fitting, const char *name) {
    for (int i = 0; i < fitting->drafts.count; i++)
        if (!strcmp(fitting->drafts.items[i].name, name)) return true;
    return false;
}

static bool fit_part(Fitting *fitting, int index) {
    const Anatomy *anatomy = fitting->anatomy;
    const Part *part = &anatomy->parts[index];
    const char *plain_name = name_without_side(part->name);
    for (int i = 0; anatomy->kind == BODY_HUMANOID && i < COUNT_OF(HUMANOID_BONES); i++) {
        const LimbBone *bone = &HUMANOID_BONES[i];
        if (strcmp(bone->part, plain_name) != 0) continue;
        const char *name = arena_print(&fitting->scratch, "%.*s%s", (int)(plain_name - part->name),
                                       part->name, bone->name);
        return fit_bone(fitting, index, name, bone->shape, bone->layout);
    }

    const char *name = arena_print(&fitting->scratch, "%s_bone", part->name);
    if (name && has_draft(fitting, name))
        name = arena_print(&fitting->scratch, "%s_%d", name, index);
    if (part->zone == ZONE_HEAD)
        return fit_bone(fitting, index, has_draft(fitting, "skull") ? name : "skull",
                        shape_beast_skull, LAYOUT_SECTION);
    if (part->zone != ZONE_TORSO && part->zone != ZONE_NECK && part->zone != ZONE_TAIL)
        return fit_bone(fitting, index, name, shape_long_bone, LAYOUT_CURVED);
    if (index == anatomy_find_part(anatomy, "torso") && !has_draft(fitting, "spine"))
        name = "spine";
    SleeveDef def = sleeve_along_part(anatomy, index);
    if (def.front.y > 0) def.front.y = -1; // The belly of a level spine is below it.
    return fit_vertebrae(fitting, name, index, def);
}

bool fit_remaining_parts(Fitting *fitting) {
    for (int i = 0; i < fitting->anatomy->part_count; i++)
        if (!(fitting->furnished & part_mask(i)) && !fit_part(fitting, i)) return false;
    return true;
}
