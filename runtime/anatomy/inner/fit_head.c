// Finds the skull's place in a humanoid's head, and joins it to the spine.
#include "anatomy/inner/fitting.h"
#include "base/ascii.h"

#include <string.h>

/// The share of the way to the skin that the skull may go. A head hardly deforms.
static const float HEAD_LIMIT = 0.95f;
/// The skull's first size as a share of the head's, and the least it shrinks to before it is bent.
static const float SKULL_FILL = 0.93f, LEAST_SKULL_FILL = 0.78f;
/// No skull is longer than this for its width: the rest is hair, or a hat.
static const float MOST_DEPTH_FOR_WIDTH = 1.45f, MOST_HEIGHT_FOR_WIDTH = 1.7f;

/// Surfaces within this share of the head's radius above its centre are the mouth or the eyes.
static const float MOUTH_ROOF_SHARE = 0.3f;
/// A chin can hang this share of the head's height below its joint.
static const float CHIN_DROP = 0.2f;
/// The brow, which is above the nose and ears, is this share of the way from chin to crown.
static const float BROW_HEIGHT = 0.66f;
/// A face juts at least this share as far forward as the brow.
static const float FACE_DEPTH_SHARE = 0.5f;

typedef struct Head {
    const Loft *loft;
    Vec3 center, size; ///< Of the skull's box, in the loft's space.
    const Skeleton *skeleton;
    int first_bone;  ///< Where the part starts: the neck, if there is one.
    int bone;        ///< The one that carries the brow.
    bool mouth_open; ///< The mouth is modelled open.
} Head;

static const Loft *measure_head(Fitting *fitting, int index) {
    const Part *part = &fitting->anatomy->parts[index];
    float rise = body_surface_exit_distance(&fitting->skin, part_mask(index), part->center,
                                            v3(0, 1, 0), MOUTH_ROOF_SHARE * part->radius);
    float crown = rise < INFINITY ? part->center.y + rise : part->tip.y;
    float bottom = part->pivot.y - CHIN_DROP * (crown - part->pivot.y);
    LoftDef def = {.from = v3(part->center.x, bottom, part->center.z),
                   .to = v3(part->center.x, crown, part->center.z),
                   .front = v3(0, 0, 1),
                   .parts = part_mask(index),
                   .bone = part->bone,
                   .station_count = LOFT_MAX_STATIONS,
                   .reach = fitting->anatomy->height,
                   .mouth_stations = LOFT_MAX_STATIONS * 3 / 5};
    return loft_measure(&fitting->scratch, &fitting->skin, &def);
}

/// Whether the bone's name or role contains a lower-case word, in any case.
static bool bone_mentions(const Bone *bone, const char *word) {
    const char *names[] = {bone->name, bone->role};
    for (int i = 0; i < COUNT_OF(names); i++)
        for (const char *rest = names[i]; rest && *rest; rest++)
            if (!ascii_compare_prefix(rest, word, strlen(word))) return true;
    return false;
}

/// The weights that the neck has on the skin in front of a station.
static Influences neck_influences(const Head *head, int station) {
    const Influences *skin = &head->loft->stations[station].skins[FRONT_SPOKE];
    Influences neck = {0};
    for (int i = 0; i < GORE_MAX_INFLUENCES; i++) {
        int bone = skin->bones[i];
        if (bone != head->bone &&
            (bone == head->first_bone || bone_mentions(&head->skeleton->bones[bone], "neck")))
            influences_add(&neck, bone, skin->weights[i]);
    }
    return neck;
}

/// Whether the station is part of the face: it juts forward about as far as the brow does, and the
/// neck does not carry it.
static bool is_face(const Head *head, Extent brow, int index) {
    const Station *station = &head->loft->stations[index];
    Influences neck = neck_influences(head, index);
    return station->solid && influences_total(&neck) < 0.5f &&
           station->center.y + station->radii[FRONT_SPOKE] >
               brow.z + FACE_DEPTH_SHARE * brow.half_depth;
}

/// The height of the chin, or where it would be with the mouth shut.
static float find_chin(Head *head, Extent brow) {
    const Loft *loft = head->loft;
    int chin = loft->first_solid, middle = (loft->first_solid + loft->last_solid) / 2;
    while (chin < middle && !is_face(head, brow, chin)) chin++;
    for (int i = chin + (loft->last_solid - chin) / 3; i > chin; i--) {
        if (is_face(head, brow, i)) continue;
        head->mouth_open = true;
        float lip = loft_station_y(loft, i + 1);
        return lip - (loft->length - lip) * SKULL_BITE_Y / (SKULL_SIZE.y - SKULL_BITE_Y);
    }
    return loft_station_y(loft, chin);
}

static const Station *brow_station(const Loft *loft, float bottom) {
    float fraction;
    return &loft->stations[loft_locate(loft, glm_lerp(bottom, loft->length, BROW_HEIGHT),
                                       &fraction)];
}

static Head find_skull_box(const Loft *loft, const Skeleton *skeleton, int first_bone) {
    const Station *brow = brow_station(loft, loft_station_y(loft, loft->first_solid));
    Head head = {
        .loft = loft, .skeleton = skeleton, .first_bone = first_bone, .bone = brow->core.bones[0]};
    float bottom = find_chin(&head, station_extent(brow));
    Extent extent = station_extent(brow_station(loft, bottom));
    float width = 2 * extent.half_width;
    head.size = v3(width, fminf(loft->length - bottom, MOST_HEIGHT_FOR_WIDTH * width),
                   fminf(2 * extent.half_depth, MOST_DEPTH_FOR_WIDTH * width));
    head.center =
        v3(extent.x, bottom + head.size.y / 2, extent.z + extent.half_depth - head.size.z / 2);
    return head;
}

static Vec3 head_to_loft(const Head *head, Vec3 point) {
    point.y -= SKULL_SIZE.y / 2;
    return v3_add(head->center, glms_vec3_mul(point, glms_vec3_div(head->size, SKULL_SIZE)));
}

static Vec3 head_to_body(const Head *head, Vec3 point) {
    return loft_to_body(head->loft, head_to_loft(head, point));
}

/// Shrinks the box until few of the vertices would have to be drawn in, so that the skull keeps
/// its shape.
static void shrink_to_fit(Head *head, const ShellVertex *vertices, int count) {
    const float step = 0.025f, tolerated_share = 0.1f;
    enum { STRIDE = 3 };
    Vec3 full_size = head->size;
    for (int i = 0; SKULL_FILL - step * (float)i >= LEAST_SKULL_FILL; i++) {
        head->size = v3_scale(full_size, SKULL_FILL - step * (float)i);
        int outside = 0;
        for (int j = 0; j < count; j += STRIDE)
            outside += loft_radial_fraction(head->loft, head_to_loft(head, vertices[j].position)) >
                       HEAD_LIMIT;
        if ((float)(outside * STRIDE) <= tolerated_share * (float)count) return;
    }
}

/// The jaw bone that moves the most skin, or else `head_bone`.
static int find_jaw_bone(const Anatomy *anatomy, int part, int head_bone) {
    int best = head_bone;
    float best_weight = 0;
    for (int i = 0; i < anatomy->skeleton.bone_count; i++) {
        const Bone *bone = &anatomy->skeleton.bones[i];
        if (anatomy->bone_parts[i] != part || !bone_mentions(bone, "jaw")) continue;
        float weight = 0;
        for (uint32_t j = 0; j < anatomy->mesh.vertex_count; j++)
            if (anatomy->mesh.vertices[j].bones[0] == i)
                weight += anatomy->mesh.vertices[j].weights[0];
        if (weight <= best_weight) continue;
        best = i;
        best_weight = weight;
    }
    return best;
}

/// Rigid on `bone`, unless the rig lets the neck drag the face: then the skull must go with it.
static Influences head_influences(const Head *head, int bone, float y) {
    float t;
    int station = loft_locate(head->loft, y, &t);
    Influences sum = {0};
    for (int i = 0; i < 2; i++) {
        Influences neck = neck_influences(head, station + i);
        influences_mix(&sum, &neck, i ? t : 1 - t);
    }
    influences_add(&sum, bone, 1 - influences_total(&sum));
    return sum;
}

static void place_in_head(Fitting *fitting, const Head *head, const InnerInstance *instance,
                          int bone) {
    ShellVertex *vertices = instance_vertices(fitting, instance);
    for (int i = 0; i < instance->vertex_count; i++) {
        Vec3 local = head_to_loft(head, vertices[i].position);
        vertices[i].position =
            loft_to_body(head->loft, loft_confine(head->loft, local, HEAD_LIMIT));
        vertices[i].skin = head_influences(head, bone, local.y);
    }
}

static bool fit_jaw(Fitting *fitting, const Head *head, int part) {
    static const StockShape JAWBONE = {"jawbone", shape_jawbone, &bone_tissue, false};
    const InnerInstance *instance = fitting_add(fitting, &JAWBONE, part);
    if (!instance) return false;
    int bone = find_jaw_bone(fitting->anatomy, part, head->bone);
    if (!head->mouth_open) {
        place_in_head(fitting, head, instance, bone);
        return true;
    }
    ShellVertex *vertices = instance_vertices(fitting, instance);
    for (int i = 0; i < instance->vertex_count; i++)
        vertices[i].position = head_to_body(head, vertices[i].position);
    return fit_open_jaw(fitting, instance, bone, head_to_body(head, JAW_HINGE),
                        head_to_body(head, JAW_TIP));
}

static bool fit_neck(Fitting *fitting, const Head *head, int index, NeckBase base) {
    const Part *part = &fitting->anatomy->parts[index];
    LoftDef def = {.from = base.center,
                   .to = head_to_body(head, SKULL_BASE),
                   .front = v3(0, 0, 1),
                   .parts = part_mask(index) | part_mask(part->parent),
                   .bone = part->bone,
                   .reach = fminf(head->size.x / 2, base.radius)};
    return fit_vertebrae(fitting, "neck_bones", index, def);
}

bool fit_head(Fitting *fitting, NeckBase neck_base) {
    static const StockShape SKULL = {"skull", shape_skull, &bone_tissue, false};
    static const char *const ORGANS[] = {"brain", "left_eye", "right_eye"};
    int part = fitting_find_part(fitting, "head");
    if (part == NO_PART || fitting->fitted_parts & part_mask(part)) return true;
    const Loft *loft = measure_head(fitting, part);
    if (!loft) return false;
    Head head =
        find_skull_box(loft, &fitting->anatomy->skeleton, fitting->anatomy->parts[part].bone);

    InnerInstance *instance = fitting_add(fitting, &SKULL, part);
    if (!instance) return false;
    shrink_to_fit(&head, instance_vertices(fitting, instance), instance->vertex_count);
    place_in_head(fitting, &head, instance, head.bone);
    if (!fit_jaw(fitting, &head, part)) return false;
    for (int i = 0; i < COUNT_OF(ORGANS); i++) {
        instance = fitting_add(fitting, stock_find_organ(ORGANS[i]), part);
        if (!instance) return false;
        place_in_head(fitting, &head, instance, head.bone);
    }
    fitting->fitted_parts |= part_mask(part);
    return fit_neck(fitting, &head, part, neck_base);
}
