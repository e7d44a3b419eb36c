// Finds the plane of symmetry: the one that reflects the most flesh onto other, similar flesh.
#include "anatomy/figure.h"

enum { MAX_SAMPLES = 40 };

static const float TWIN_AREA_RATIO = 0.7f;  ///< The least for two bones to suggest a plane.
static const float MATCH_DISTANCE = 0.05f;  ///< Of the body's size: a reflection's tolerance.
static const float LEAST_SCORE = 0.02f;     ///< Of the body's area.
static const float SNAP_COSINE = 0.985f;    ///< Within 10 degrees, an axis is what was meant.
static const float OFF_AXIS_PENALTY = 0.5f; ///< Files are seldom turned by odd angles.

typedef struct Samples {
    const Node *nodes[MAX_SAMPLES];
    int count;
} Samples;

static Samples largest_nodes(const Figure *figure) {
    Samples samples = {0};
    for (int i = 0; i < figure->node_count; i++) {
        const Node *node = &figure->nodes[i];
        if (node->own.area <= 0) continue;
        int place = samples.count;
        if (samples.count < MAX_SAMPLES) samples.count++;
        for (; place > 0 && samples.nodes[place - 1]->own.area < node->own.area; place--) {
            if (place < MAX_SAMPLES) samples.nodes[place] = samples.nodes[place - 1];
        }
        if (place < MAX_SAMPLES) samples.nodes[place] = node;
    }
    return samples;
}

static Vec3 reflect(Plane plane, Vec3 point) {
    return v3_add_scaled(point, plane.normal, -2 * plane_distance(plane, point));
}

/// The area that has a twin across the plane. Joints must match as well as flesh, which tells a
/// pair of limbs from the two ends of a snake.
static float mirrored_area(const Figure *figure, const Samples *samples, Plane plane) {
    float tolerance = MATCH_DISTANCE * figure->size, total = 0;
    for (int i = 0; i < samples->count; i++) {
        const Node *a = samples->nodes[i];
        if (plane_distance(plane, a->own.center) < tolerance / 4) continue;
        Vec3 center = reflect(plane, a->own.center), joint = reflect(plane, a->joint);
        float best = 0;
        for (int j = 0; j < samples->count; j++) {
            const Node *b = samples->nodes[j];
            float miss =
                glms_vec3_distance2(center, b->own.center) + glms_vec3_distance2(joint, b->joint);
            if (j == i || miss > 2 * tolerance * tolerance) continue;
            float match = 1 - sqrtf(miss / 2) / tolerance;
            best = fmaxf(best, match * fminf(a->own.area, b->own.area));
        }
        total += 2 * best;
    }
    return total;
}

static bool snap_to_axis(Vec3 *direction) {
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(direction->raw[axis]) < SNAP_COSINE) continue;
        *direction = v3(axis == 0, axis == 1, axis == 2);
        return true;
    }
    return false;
}

static bool is_bone_ancestor(const Figure *figure, const Node *ancestor, const Node *node) {
    const Bone *bones = figure->anatomy->skeleton.bones;
    int bone = (int)(node - figure->nodes), wanted = (int)(ancestor - figure->nodes);
    while (bone > wanted) bone = bones[bone].parent;
    return bone == wanted;
}

void figure_find_mirror(Figure *figure) {
    Samples samples = largest_nodes(figure);
    float best = LEAST_SCORE * figure->body.area;
    Vec3 extent = v3_sub(figure->body.bounds.high, figure->body.bounds.low);
    Vec3 across = extent.x > 2 * extent.z && extent.x > extent.y ? v3(0, 0, 1) : v3(1, 0, 0);
    figure->mirror = (Plane){across, v3_dot(across, figure->body.center)};
    figure->symmetric = false;
    for (int i = 0; i < samples.count; i++) {
        for (int j = i + 1; j < samples.count; j++) {
            const Node *a = samples.nodes[i], *b = samples.nodes[j];
            if (b->own.area < TWIN_AREA_RATIO * a->own.area) break;
            if (is_bone_ancestor(figure, a, b) || is_bone_ancestor(figure, b, a)) continue;
            Plane plane = {v3_direction(v3_sub(a->own.center, b->own.center), across), 0};
            float weight = snap_to_axis(&plane.normal) ? 1 : OFF_AXIS_PENALTY;
            plane.offset = v3_dot(plane.normal, v3_lerp(a->own.center, b->own.center, 0.5f));
            if (fabsf(plane_distance(plane, figure->body.center)) > 0.15f * figure->size) continue;
            float score = weight * mirrored_area(figure, &samples, plane);
            if (score <= best) continue;
            best = score;
            figure->mirror = plane;
            figure->symmetric = true;
        }
    }
}
