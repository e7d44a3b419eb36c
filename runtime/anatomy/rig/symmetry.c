// Finds the plane of symmetry: the one that reflects the most flesh onto other, similar flesh.
#include "anatomy/rig/rig_analysis.h"

enum { MAX_SAMPLES = 40 };

static const float TWIN_AREA_RATIO = 0.7f; ///< The least for two bones to suggest a plane.
static const float MATCH_DISTANCE = 0.05f; ///< Of the body's size: a reflection's tolerance.
static const float LEAST_SCORE = 0.12f;    ///< One exact pair, each with 0.4% of the skin.
static const float SNAP_COSINE = 0.985f;   ///< Within 10 degrees, an axis is what was meant.
static const float POSED_WEIGHT = 0.5f;
static const float OFF_AXIS_PENALTY = 0.5f; ///< Files are seldom turned by odd angles.

typedef struct Samples {
    const Node *nodes[MAX_SAMPLES];
    int count;
} Samples;

static bool may_have_twin(const Node *node) {
    return node->hint.side != SIDE_CENTER ||
           (node->hint.tag != TAG_HEAD && node->hint.tag != TAG_NECK && node->hint.tag != TAG_TAIL);
}

static Samples largest_nodes(const Figure *figure) {
    Samples samples = {0};
    for (int i = 0; i < figure->node_count; i++) {
        const Node *node = &figure->nodes[i];
        if (node->own.area <= 0 || !may_have_twin(node)) continue;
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

/// From 0 to 1: how well `b` is the reflection of `a`. In a model that is bound in mid-stride the
/// flesh does not mirror, but hips and shoulders still do, and count for a little.
static float likeness(const Node *a, const Node *b, Plane plane, float tolerance) {
    if (a->hint.side != SIDE_CENTER && a->hint.side == b->hint.side) return 0;
    float joint_miss = v3_distance(reflect(plane, a->joint), b->joint) / tolerance;
    if (joint_miss > 2) return 0;
    float flesh_miss = v3_distance(reflect(plane, a->own.center), b->own.center) / tolerance;
    bool posed = plane_distance(plane, a->joint) > tolerance / 4 &&
                 fabsf(a->own.area - b->own.area) < 0.1f * a->own.area;
    return fmaxf(1 - (joint_miss + flesh_miss) / 2, posed ? POSED_WEIGHT * (1 - joint_miss) : 0);
}

static bool is_bone_ancestor(const Figure *figure, const Node *ancestor, const Node *node) {
    const Bone *bones = figure->anatomy->skeleton.bones;
    int bone = (int)(node - figure->nodes), wanted = (int)(ancestor - figure->nodes);
    while (bone > wanted) bone = bones[bone].parent;
    return bone == wanted;
}

static bool are_in_line(const Figure *figure, const Node *a, const Node *b) {
    return is_bone_ancestor(figure, a, b) || is_bone_ancestor(figure, b, a);
}

/// Bones count by their width and not their area, so that many small pairs outvote a shield.
/// A spine that reflects onto itself counts against the plane, which must lie across it.
static float mirror_score(const Figure *figure, const Samples *samples, Plane plane) {
    float tolerance = MATCH_DISTANCE * figure->size, total = 0;
    for (int i = 0; i < samples->count; i++) {
        const Node *a = samples->nodes[i];
        if (plane_distance(plane, a->own.center) < tolerance / 4) continue;
        float best = 0;
        for (int j = 0; j < samples->count; j++) {
            const Node *b = samples->nodes[j];
            if (j == i) continue;
            float ratio = fminf(a->own.area, b->own.area) / fmaxf(a->own.area, b->own.area);
            float match = likeness(a, b, plane, tolerance) * ratio;
            if (match > fabsf(best)) best = are_in_line(figure, a, b) ? -match : match;
        }
        total += 2 * best * sqrtf(a->own.area / figure->body.area);
    }
    return total;
}

/// Whether the body is a rod along `normal` with the bone in its core. A snake's two halves are no
/// pair of limbs, though a wide crab's legs are.
static bool is_in_rod(const Figure *figure, const Node *node, Vec3 normal) {
    Vec3 extent = v3_sub(figure->body.bounds.high, figure->body.bounds.low);
    float length = fabsf(v3_dot(glms_vec3_abs(normal), extent));
    float thinnest = glms_vec3_min(extent);
    float middling = extent.x + extent.y + extent.z - figure->size - thinnest;
    bool winged = figure->body.flatness > SHEET_FLATNESS && extent.y == thinnest;
    Vec3 offset = v3_sub(node->own.center, figure->body.center);
    bool in_core = v3_length(v3_cross(offset, normal)) < 0.2f * middling;
    return in_core && !winged && length > 0.9f * figure->size && middling < 0.5f * length &&
           thinnest < 0.2f * length;
}

static bool snap_to_axis(Vec3 *direction) {
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(direction->raw[axis]) < SNAP_COSINE) continue;
        *direction = v3(axis == 0, axis == 1, axis == 2);
        return true;
    }
    return false;
}

void figure_find_mirror(Figure *figure) {
    Samples samples = largest_nodes(figure);
    float best = LEAST_SCORE;
    Vec3 extent = v3_sub(figure->body.bounds.high, figure->body.bounds.low);
    Vec3 across = extent.x > 2 * extent.z && extent.x > extent.y ? v3(0, 0, 1) : v3(1, 0, 0);
    figure->mirror = (Plane){across, v3_dot(across, figure->body.center)};
    figure->symmetric = false;
    for (int i = 0; i < samples.count; i++) {
        for (int j = i + 1; j < samples.count; j++) {
            const Node *a = samples.nodes[i], *b = samples.nodes[j];
            if (b->own.area < TWIN_AREA_RATIO * a->own.area) break;
            if (are_in_line(figure, a, b)) continue;
            bool apart = v3_distance(a->joint, b->joint) > MATCH_DISTANCE * figure->size / 2;
            Vec3 left = apart ? a->joint : a->own.center, right = apart ? b->joint : b->own.center;
            Plane plane = {v3_direction(v3_sub(left, right), across), 0};
            float weight = snap_to_axis(&plane.normal) ? 1 : OFF_AXIS_PENALTY;
            plane.offset = v3_dot(plane.normal, v3_lerp(left, right, 0.5f));
            if (fabsf(plane_distance(plane, figure->body.center)) > 0.15f * figure->size ||
                is_in_rod(figure, a, plane.normal)) {
                continue;
            }
            float score = weight * mirror_score(figure, &samples, plane);
            if (score <= best) continue;
            best = score;
            figure->mirror = plane;
            figure->symmetric = true;
        }
    }
}
