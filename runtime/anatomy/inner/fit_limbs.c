// Lays a bone along each limb, and along whatever other parts a creature has.
#include "anatomy/inner/fitting.h"

#include <stdlib.h>
#include <string.h>

/// The share of the way to the skin that a bone may go.
static const float LIMB_LIMIT = 0.72f, SECTION_LIMIT = 0.76f;
static const float LIMB_MARGIN = 0.35f;
/// A bone in a stubby limb is sized as if the limb were this thin for its length.
static const float MOST_RADIUS_FOR_LENGTH = 0.36f;
/// Where the last bone of a limb stops, as a share of the way to the end of the flesh.
static const float FREE_END_SHARE = 0.93f;
/// A spine in a trunk: how far it lies towards the back, and its size against one in a neck.
static const float DORSAL_OFFSET = 0.35f, DORSAL_SCALE = 0.6f;
/// Of the distance between stations: how far a bone stops short of where the flesh ends.
static const float END_INSET = 0.1f;
/// In smoothing a station's extent, the weight of its two neighbours together.
static const float NEIGHBOUR_SHARE = 0.6f;
/// A part within 45 degrees of the Z axis takes up, not forward, as its front.
static const float FORWARD_AXIS_COSINE = 0.7f;
/// From joint to joint. One more station lies beyond each.
enum { LIMB_SPANS = 12 };

typedef enum Layout {
    LAYOUT_STRAIGHT, ///< Limb space, on a straight line and rigid.
    LAYOUT_CURVED,   ///< Limb space, through the middle of each section and moving with the flesh.
    LAYOUT_DORSAL,   ///< The same, but thinner and towards the back.
    LAYOUT_SECTION,  ///< Section space, moving with the flesh.
    LAYOUT_FLAT,     ///< The same, turned so that x lies the wider way.
} Layout;

typedef struct Limb {
    const Loft *loft;
    int first, last;  ///< The stations with flesh, between the joints.
    float start, end; ///< Their y.
    float radius;
    vec2s start_center, end_center; ///< The line that best follows the middle of the flesh.
} Limb;

static int compare_floats(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

static vec2s mean_center(const Loft *loft, int first, int last) {
    vec2s sum = {{0, 0}};
    for (int i = first; i <= last; i++) sum = glms_vec2_add(sum, loft->stations[i].center);
    return glms_vec2_divs(sum, (float)(last - first + 1));
}

/// Two bones that end on their joint stay together as it bends. A joint near the skin is no guide.
static vec2s blend_to_joint(const Loft *loft, float y, vec2s center) {
    const float trusted_fraction = 0.3f;
    float reach = loft_radial_fraction(loft, v3(0, y, 0));
    return glms_vec2_scale(center, glm_smoothstep(trusted_fraction, 1, reach));
}

/// The longest stretch with no open air in it, such as there is under a robot's floating head.
static void find_longest_run(const Loft *loft, int *first, int *last) {
    *first = loft->first_solid;
    *last = *first + 1;
    for (int start = *first, i = start; i <= loft->last_solid; i++) {
        if (!loft->stations[i].solid) start = i + 1;
        if (i - start < *last - *first) continue;
        *first = start;
        *last = i;
    }
}

static Limb describe_limb(const Loft *loft, bool spans_gaps) {
    int first = loft->first_solid, last = loft->last_solid;
    if (!spans_gaps) find_longest_run(loft, &first, &last);
    if (first == 0 && last > 1) first++;
    if (last == LIMB_SPANS + 2 && first < last - 1) last--;
    int count = last - first + 1;
    Limb limb = {.loft = loft,
                 .first = first,
                 .last = last,
                 .start = loft_station_y(loft, first),
                 .end = loft_station_y(loft, last)};
    float radii[LOFT_MAX_STATIONS];
    for (int i = 0; i < count; i++) radii[i] = station_clearance(&loft->stations[first + i]);
    qsort(radii, (size_t)count, sizeof *radii, compare_floats);
    limb.radius = radii[count / 2];
    // The two halves' means lie about a quarter of the way in from each end.
    vec2s near = mean_center(loft, first, (first + last) / 2);
    vec2s far = mean_center(loft, (first + last + 1) / 2, last);
    limb.start_center =
        blend_to_joint(loft, limb.start, glms_vec2_muladds(glms_vec2_sub(near, far), 0.5f, near));
    limb.end_center =
        blend_to_joint(loft, limb.end, glms_vec2_muladds(glms_vec2_sub(far, near), 0.5f, far));
    return limb;
}

/// With `spans_gaps`, the bone crosses any station without flesh as a thread, to reach its joint.
static bool measure_limb(Fitting *fitting, LoftDef def, bool spans_gaps, Limb *limb) {
    Vec3 span = v3_scale(v3_sub(def.to, def.from), 1.0f / LIMB_SPANS);
    def.from = v3_sub(def.from, span);
    def.to = v3_add(def.to, span);
    def.station_count = LIMB_SPANS + 3;
    def.margin = LIMB_MARGIN;
    const Loft *loft = loft_measure(&fitting->scratch, &fitting->skin, &def);
    if (loft) *limb = describe_limb(loft, spans_gaps);
    return loft;
}

/// Lets a point reach its joint, or past it, only if the flesh goes on beyond.
static Vec3 keep_within_ends(const Limb *limb, Vec3 local) {
    const Loft *loft = limb->loft;
    float inset = END_INSET * loft_station_y(loft, 1);
    float inside = glm_clamp(local.y, limb->start + inset, limb->end - inset);
    int beyond = local.y < inside ? limb->first - 1 : limb->last + 1;
    bool covered =
        local.y != inside && beyond >= 0 && beyond < loft->station_count &&
        loft_radial_fraction(loft, v3(local.x, loft_station_y(loft, beyond), local.z)) < 1;
    return covered ? local : v3(local.x, inside, local.z);
}

/// Averaged over its neighbours, so that what follows it has no kinks.
static Extent smooth_extent(const Limb *limb, int station) {
    const Station *stations = limb->loft->stations;
    int index = station < limb->first ? limb->first : station > limb->last ? limb->last : station;
    Extent before = station_extent(&stations[index > limb->first ? index - 1 : index]);
    Extent after = station_extent(&stations[index < limb->last ? index + 1 : index]);
    return extent_lerp(station_extent(&stations[index]), extent_lerp(before, after, 0.5f),
                       NEIGHBOUR_SHARE);
}

static Vec3 limb_to_loft(const Limb *limb, Layout layout, Vec3 point) {
    float y = glm_lerp(limb->start, limb->end, point.y), t;
    int station = loft_locate(limb->loft, y, &t);
    Extent extent = extent_lerp(smooth_extent(limb, station), smooth_extent(limb, station + 1), t);
    if (layout == LAYOUT_STRAIGHT) {
        vec2s center = glms_vec2_lerp(limb->start_center, limb->end_center, point.y);
        extent.x = center.x;
        extent.z = center.y;
    }
    if (layout == LAYOUT_DORSAL) {
        extent.z -= DORSAL_OFFSET * extent.half_depth;
        point = v3(DORSAL_SCALE * point.x, point.y, DORSAL_SCALE * point.z);
    }
    bool in_radii = layout != LAYOUT_SECTION && layout != LAYOUT_FLAT;
    if (in_radii) extent.half_width = extent.half_depth = limb->radius;
    Vec3 local =
        v3(extent.x + point.x * extent.half_width, y, extent.z + point.z * extent.half_depth);
    return loft_confine(limb->loft, keep_within_ends(limb, local),
                        in_radii ? LIMB_LIMIT : SECTION_LIMIT);
}

static void place_in_limb(Fitting *fitting, const Limb *limb, Layout layout,
                          const InnerInstance *instance) {
    const Loft *loft = limb->loft;
    Extent middle = smooth_extent(limb, (2 * limb->first + limb->last) / 3);
    bool turned = layout == LAYOUT_FLAT && middle.half_depth > middle.half_width;
    ShellVertex *vertices = instance_vertices(fitting, instance);
    for (int i = 0; i < instance->vertex_count; i++) {
        Vec3 point = vertices[i].position;
        Vec3 local = limb_to_loft(limb, layout, turned ? v3(point.z, point.y, -point.x) : point);
        vertices[i].position = loft_to_body(loft, local);
        vertices[i].skin = layout == LAYOUT_STRAIGHT
                               ? influences_of_bone(fitting->anatomy->parts[instance->part].bone)
                               : loft_influences(loft, local);
    }
}

bool fit_vertebrae(Fitting *fitting, const char *name, int part, LoftDef def) {
    const float pitch_in_radii = 0.6f, fewest = 2, most = 7;
    Limb limb;
    if (!measure_limb(fitting, def, false, &limb) ||
        !fitting_begin(fitting, name, &bone_tissue, part))
        return false;
    bool dorsal = fitting->anatomy->parts[part].zone == ZONE_TORSO;
    float count =
        (limb.end - limb.start) / (pitch_in_radii * limb.radius * (dorsal ? DORSAL_SCALE : 1));
    shape_vertebrae(&fitting->shells, (int)fminf(fmaxf(count, fewest), most));
    const InnerInstance *instance = fitting_end(fitting);
    if (instance) place_in_limb(fitting, &limb, dorsal ? LAYOUT_DORSAL : LAYOUT_CURVED, instance);
    return instance;
}

static bool bone_is_above(const Skeleton *skeleton, int bone, int other) {
    while (other > bone) {
        other = skeleton->bones[other].parent;
        if (other == bone) return true;
    }
    return false;
}

static LoftDef loft_along_part(const Anatomy *anatomy, int index) {
    const Part *part = &anatomy->parts[index];
    Vec3 axis = v3_direction(v3_sub(part->tip, part->pivot), v3(0, 1, 0));
    LoftDef def = {.from = part->pivot,
                   .to = part->tip,
                   .front = fabsf(axis.z) < FORWARD_AXIS_COSINE ? v3(0, 0, 1) : v3(0, 1, 0),
                   .parts = part_mask(index),
                   .neighbours = part_mask(part->parent),
                   .bone = part->bone,

                   .reach = 2 * part->radius};
    bool continues = false;
    for (int i = index + 1; i < anatomy->part_count; i++)
        continues |= anatomy->parts[i].parent == index;
    if (!continues) def.to = v3_lerp(def.from, def.to, FREE_END_SHARE);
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
    Limb limb;
    if (!measure_limb(fitting, loft_along_part(fitting->anatomy, index), layout != LAYOUT_CURVED,
                      &limb))
        return false;
    // A leg's loft has x towards the character's right, and a shape has it outwards.
    StockShape stock = {name, shape, &bone_tissue,
                        fitting->anatomy->parts[index].side == SIDE_LEFT};
    const InnerInstance *instance = fitting_add(fitting, &stock, index);
    if (!instance) return false;
    limb.radius = fminf(limb.radius, MOST_RADIUS_FOR_LENGTH * (limb.end - limb.start));
    place_in_limb(fitting, &limb, layout, instance);
    return true;
}

static bool has_instance(const Fitting *fitting, const char *name) {
    for (int i = 0; i < fitting->instances.count; i++)
        if (!strcmp(fitting->instances.items[i].name, name)) return true;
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
    if (name && has_instance(fitting, name))
        name = arena_print(&fitting->scratch, "%s_%d", name, index);
    if (part->zone == ZONE_HEAD)
        return fit_bone(fitting, index, has_instance(fitting, "skull") ? name : "skull",
                        shape_animal_skull, LAYOUT_SECTION);
    if (part->zone != ZONE_TORSO && part->zone != ZONE_NECK && part->zone != ZONE_TAIL)
        return fit_bone(fitting, index, name, shape_long_bone, LAYOUT_CURVED);
    if (index == anatomy_find_part(anatomy, "torso") && !has_instance(fitting, "spine"))
        name = "spine";
    LoftDef def = loft_along_part(anatomy, index);
    if (def.front.y > 0) def.front.y = -1; // The belly of a level spine is below it.
    return fit_vertebrae(fitting, name, index, def);
}

bool fit_remaining_parts(Fitting *fitting) {
    for (int i = 0; i < fitting->anatomy->part_count; i++)
        if (!(fitting->fitted_parts & part_mask(i)) && !fit_part(fitting, i)) return false;
    return true;
}
