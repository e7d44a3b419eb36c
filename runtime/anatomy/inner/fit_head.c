// Finds the skull's place in a humanoid's head, and joins it to the spine.
#include "anatomy/inner/fitting.h"

#include <ctype.h>
#include <string.h>

/// The share of the way to the skin that the skull may go. A head hardly deforms.
static const float HEAD_LIMIT = 0.95f;
/// The skull's first size as a share of the head's, and the least it shrinks to before it is bent.
static const float SKULL_FILL = 0.93f, LEAST_SKULL_FILL = 0.78f;
/// No skull is longer than this for its width: the rest is hair, or a hat.
static const float MOST_DEPTH_FOR_WIDTH = 1.45f, MOST_HEIGHT_FOR_WIDTH = 1.7f;

typedef struct Head {
    const Sleeve *sleeve;
    Vec3 center, size; ///< Of the skull's box, in the sleeve's space.
    int bone;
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
                     .hollow = true};
    return sleeve_measure(&fitting->scratch, &fitting->skin, &def);
}

static float face_z(const Sleeve *sleeve, int index) {
    const Station *station = &sleeve->stations[index];
    return station->center.y + station->radii[SLEEVE_SPOKES / 4];
}

/// The lowest station that juts forward about as far as the forehead does; below it is neck.
static int find_chin(const Sleeve *sleeve) {
    int brow = sleeve->first_solid + 2 * (sleeve->last_solid - sleeve->first_solid) / 3;
    Girth girth = station_girth(&sleeve->stations[brow]);
    float jut = girth.z + 0.5f * girth.half_depth;
    int chin = sleeve->first_solid, middle = (sleeve->first_solid + sleeve->last_solid) / 2;
    while (chin < middle && !(sleeve->stations[chin].solid && face_z(sleeve, chin) > jut)) chin++;
    return chin;
}

static Head find_skull_box(const Sleeve *sleeve) {
    int chin = find_chin(sleeve), span = sleeve->station_count - 1 - chin;
    // The brow is above the nose and ears.
    const Station *brow = &sleeve->stations[chin + (int)(0.66f * (float)span)];
    Girth girth = station_girth(brow);
    float bottom = sleeve_station_y(sleeve, chin), width = 2 * girth.half_width;
    Vec3 size = v3(width, fminf(sleeve->length - bottom, MOST_HEIGHT_FOR_WIDTH * width),
                   fminf(2 * girth.half_depth, MOST_DEPTH_FOR_WIDTH * width));
    Vec3 center = v3(girth.x, bottom + size.y / 2, girth.z + girth.half_depth - size.z / 2);
    return (Head){sleeve, center, size, brow->core.bones[0]};
}

static Vec3 head_to_sleeve(const Head *head, Vec3 point) {
    point.y -= SKULL_SIZE.y / 2;
    return v3_add(head->center, glms_vec3_mul(point, glms_vec3_div(head->size, SKULL_SIZE)));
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

static bool mentions_jaw(const char *name) {
    for (; name && strlen(name) >= 3; name++)
        if (tolower((unsigned char)name[0]) == 'j' && tolower((unsigned char)name[1]) == 'a' &&
            tolower((unsigned char)name[2]) == 'w')
            return true;
    return false;
}

/// The jaw bone that moves the most skin, or else `head_bone`.
static int find_jaw_bone(const Anatomy *anatomy, int part, int head_bone) {
    int best = head_bone;
    float best_weight = 0;
    for (int i = 0; i < anatomy->skeleton.bone_count; i++) {
        const Bone *bone = &anatomy->skeleton.bones[i];
        if (anatomy->bone_parts[i] != part ||
            !(mentions_jaw(bone->role) || mentions_jaw(bone->name)))
            continue;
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

static void place_in_head(Fitting *fitting, const Head *head, const Draft *draft, int bone) {
    SculptVertex *vertices = draft_vertices(fitting, draft);
    for (int i = 0; i < draft->vertex_count; i++) {
        Vec3 local = head_to_sleeve(head, vertices[i].position);
        vertices[i].position =
            sleeve_to_body(head->sleeve, sleeve_confine(head->sleeve, local, HEAD_LIMIT));
        vertices[i].skin = influences_of_bone(bone);
    }
}

static bool fit_neck(Fitting *fitting, const Head *head, int index, Vec3 base) {
    const Part *part = &fitting->anatomy->parts[index];
    SleeveDef def = {.from = base,
                     .to = sleeve_to_body(head->sleeve, head_to_sleeve(head, SKULL_BASE)),
                     .front = v3(0, 0, 1),
                     .parts = part_mask(index) | part_mask(part->parent),
                     .bone = part->bone,
                     .reach = head->size.x / 2};
    return fit_vertebrae(fitting, "neck_bones", index, def);
}

bool fit_head(Fitting *fitting, Vec3 neck_base) {
    static const Stock SKULL = {"skull", shape_skull, &bone_tissue, false};
    static const Stock JAWBONE = {"jawbone", shape_jawbone, &bone_tissue, false};
    static const char *const ORGANS[] = {"brain", "left_eye", "right_eye"};
    int part = fitting_find_part(fitting, "head");
    if (part == NO_PART || fitting->furnished & part_mask(part)) return true;
    const Sleeve *sleeve = measure_head(fitting, part);
    if (!sleeve) return false;
    Head head = find_skull_box(sleeve);

    Draft *draft = fitting_add(fitting, &SKULL, part);
    if (!draft) return false;
    shrink_to_fit(&head, draft_vertices(fitting, draft), draft->vertex_count);
    place_in_head(fitting, &head, draft, head.bone);
    draft = fitting_add(fitting, &JAWBONE, part);
    if (!draft) return false;
    place_in_head(fitting, &head, draft, find_jaw_bone(fitting->anatomy, part, head.bone));
    for (int i = 0; i < COUNT_OF(ORGANS); i++) {
        draft = fitting_add(fitting, stock_find_organ(ORGANS[i]), part);
        if (!draft) return false;
        place_in_head(fitting, &head, draft, head.bone);
    }
    fitting->furnished |= part_mask(part);
    return fit_neck(fitting, &head, part, neck_base);
}
