// Finds the skull's place in a humanoid's head, and joins it to the spine.
#include "anatomy/inner/fitting.h"

#include <string.h>
#include <strings.h>

/// The share of the way to the skin that the skull may go. A head hardly deforms.
static const float HEAD_LIMIT = 0.95f;
/// The skull's first size as a share of the head's, and the least it shrinks to before it is bent.
static const float SKULL_FILL = 0.93f, LEAST_SKULL_FILL = 0.78f;
/// No skull is longer than this for its width: the rest is hair, or a hat.
static const float MOST_DEPTH_FOR_WIDTH = 1.45f, MOST_HEIGHT_FOR_WIDTH = 1.7f;

typedef struct Head {
    const Sleeve *sleeve;
    Vec3 center, size; ///< Of the skull's box, in the sleeve's space.
    const Skeleton *skeleton;
    int first_bone; ///< Where the part starts: the neck, if there is one.
    int bone;       ///< The one that carries the brow.
    bool gapes;     ///< The mouth is modelled open.
} Head;

static const Sleeve *measure_head(Fitting *fitting, int index) {
    const Part *part = &fitting->anatomy->parts[index];
    float rise = skin_distance_to_exit(&fitting->skin, part_mask(index), part->center, v3(0, 1, 0),
                                       0.3f * part->radius);
    float crown = rise < INFINITY ? part->center.y + rise : part->tip.y;
    // A chin can hang below the joint.
    float bottom = part->pivot.y - 0.2f * (crown - part->pivot.y);
    SleeveDef def = {.from = v3(part->center.x, bottom, part->center.z),
                     .to = v3(part->center.x, crown, part->center.z),
                     .front = v3(0, 0, 1),
                     .parts = part_mask(index),
                     .bone = part->bone,
                     .station_count = SLEEVE_MAX_STATIONS,
                     .reach = fitting->anatomy->height,
                     .mouth_stations = SLEEVE_MAX_STATIONS * 3 / 5};
    return sleeve_measure(&fitting->scratch, &fitting->skin, &def);
}

/// Whether the bone's name or role contains a lower-case word, in any case.
static bool bone_mentions(const Bone *bone, const char *word) {
    const char *names[] = {bone->name, bone->role};
    for (int i = 0; i < COUNT_OF(names); i++)
        for (const char *rest = names[i]; rest && *rest; rest++)
            if (!strncasecmp(rest, word, strlen(word))) return true;
    return false;
}

/// The weights that the neck has on the skin in front of a station.
static Influences neck_influences(const Head *head, int station) {
    const Influences *skin = &head->sleeve->stations[station].skins[FRONT_SPOKE];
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
static bool is_face(const Head *head, Girth brow, int index) {
    const Station *station = &head->sleeve->stations[index];
    Influences neck = neck_influences(head, index);
    return station->solid && influences_total(&neck) < 0.5f &&
           station->center.y + station->radii[FRONT_SPOKE] > brow.z + 0.5f * brow.half_depth;
}

/// The height of the chin, or where it would be with the mouth shut.
static float find_chin(Head *head, Girth brow) {
    const Sleeve *sleeve = head->sleeve;
    int chin = sleeve->first_solid, middle = (sleeve->first_solid + sleeve->last_solid) / 2;
    while (chin < middle && !is_face(head, brow, chin)) chin++;
    for (int i = chin + (sleeve->last_solid - chin) / 3; i > chin; i--) {
        if (is_face(head, brow, i)) continue;
        head->gapes = true;
        float lip = sleeve_station_y(sleeve, i + 1);
        return lip - (sleeve->length - lip) * SKULL_BITE_Y / (SKULL_SIZE.y - SKULL_BITE_Y);
    }
    return sleeve_station_y(sleeve, chin);
}

/// The brow is above the nose and ears.
static const Station *brow_station(const Sleeve *sleeve, float bottom) {
    float fraction;
    return &sleeve->stations[sleeve_locate(sleeve, glm_lerp(bottom, sleeve->length, 0.66f),
                                           &fraction)];
}

static Head find_skull_box(const Sleeve *sleeve, const Skeleton *skeleton, int first_bone) {
    const Station *brow = brow_station(sleeve, sleeve_station_y(sleeve, sleeve->first_solid));
    Head head = {.sleeve = sleeve,
                 .skeleton = skeleton,
                 .first_bone = first_bone,
                 .bone = brow->core.bones[0]};
    float bottom = find_chin(&head, station_girth(brow));
    Girth girth = station_girth(brow_station(sleeve, bottom));
    float width = 2 * girth.half_width;
    head.size = v3(width, fminf(sleeve->length - bottom, MOST_HEIGHT_FOR_WIDTH * width),
                   fminf(2 * girth.half_depth, MOST_DEPTH_FOR_WIDTH * width));
    head.center =
        v3(girth.x, bottom + head.size.y / 2, girth.z + girth.half_depth - head.size.z / 2);
    return head;
}

static Vec3 head_to_sleeve(const Head *head, Vec3 point) {
    point.y -= SKULL_SIZE.y / 2;
    return v3_add(head->center, glms_vec3_mul(point, glms_vec3_div(head->size, SKULL_SIZE)));
}

static Vec3 head_to_body(const Head *head, Vec3 point) {
    return sleeve_to_body(head->sleeve, head_to_sleeve(head, point));
}

/// Shrinks the box until few of the vertices would have to be drawn in, so that the skull keeps
/// its shape.
static void shrink_to_fit(Head *head, const SculptVertex *vertices, int count) {
    const float step = 0.025f, tolerated_share = 0.1f;
    enum { STRIDE = 3 };
    Vec3 full_size = head->size;
    for (int i = 0; SKULL_FILL - step * (float)i >= LEAST_SKULL_FILL; i++) {
        head->size = v3_scale(full_size, SKULL_FILL - step * (float)i);
        int outside = 0;
        for (int j = 0; j < count; j += STRIDE)
            outside +=
                sleeve_reach(head->sleeve, head_to_sleeve(head, vertices[j].position)) > HEAD_LIMIT;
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
    int station = sleeve_locate(head->sleeve, y, &t);
    Influences sum = {0};
    for (int i = 0; i < 2; i++) {
        Influences neck = neck_influences(head, station + i);
        influences_mix(&sum, &neck, i ? t : 1 - t);
    }
    influences_add(&sum, bone, 1 - influences_total(&sum));
    return sum;
}

static void place_in_head(Fitting *fitting, const Head *head, const Draft *draft, int bone) {
    SculptVertex *vertices = draft_vertices(fitting, draft);
    for (int i = 0; i < draft->vertex_count; i++) {
        Vec3 local = head_to_sleeve(head, vertices[i].position);
        vertices[i].position =
            sleeve_to_body(head->sleeve, sleeve_confine(head->sleeve, local, HEAD_LIMIT));
        vertices[i].skin = head_influences(head, bone, local.y);
    }
}

static bool fit_jaw(Fitting *fitting, const Head *head, int part) {
    static const Stock JAWBONE = {"jawbone", shape_jawbone, &bone_tissue, false};
    const Draft *draft = fitting_add(fitting, &JAWBONE, part);
    if (!draft) return false;
    int bone = find_jaw_bone(fitting->anatomy, part, head->bone);
    if (!head->gapes) {
        place_in_head(fitting, head, draft, bone);
        return true;
    }
    SculptVertex *vertices = draft_vertices(fitting, draft);
    for (int i = 0; i < draft->vertex_count; i++)
        vertices[i].position = head_to_body(head, vertices[i].position);
    return fit_open_jaw(fitting, draft, bone, head_to_body(head, JAW_HINGE),
                        head_to_body(head, JAW_TIP));
}

static bool fit_neck(Fitting *fitting, const Head *head, int index, NeckBase base) {
    const Part *part = &fitting->anatomy->parts[index];
    SleeveDef def = {.from = base.center,
                     .to = head_to_body(head, SKULL_BASE),
                     .front = v3(0, 0, 1),
                     .parts = part_mask(index) | part_mask(part->parent),
                     .bone = part->bone,
                     .reach = fminf(head->size.x / 2, base.radius)};
    return fit_vertebrae(fitting, "neck_bones", index, def);
}

bool fit_head(Fitting *fitting, NeckBase neck_base) {
    static const Stock SKULL = {"skull", shape_skull, &bone_tissue, false};
    static const char *const ORGANS[] = {"brain", "left_eye", "right_eye"};
    int part = fitting_find_part(fitting, "head");
    if (part == NO_PART || fitting->furnished & part_mask(part)) return true;
    const Sleeve *sleeve = measure_head(fitting, part);
    if (!sleeve) return false;
    Head head =
        find_skull_box(sleeve, &fitting->anatomy->skeleton, fitting->anatomy->parts[part].bone);

    Draft *draft = fitting_add(fitting, &SKULL, part);
    if (!draft) return false;
    shrink_to_fit(&head, draft_vertices(fitting, draft), draft->vertex_count);
    place_in_head(fitting, &head, draft, head.bone);
    if (!fit_jaw(fitting, &head, part)) return false;
    for (int i = 0; i < COUNT_OF(ORGANS); i++) {
        draft = fitting_add(fitting, stock_find_organ(ORGANS[i]), part);
        if (!draft) return false;
        place_in_head(fitting, &head, draft, head.bone);
    }
    fitting->furnished |= part_mask(part);
    return fit_neck(fitting, &head, part, neck_base);
}
