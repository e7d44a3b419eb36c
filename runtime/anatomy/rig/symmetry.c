// Finds the plane of symmetry by hypothesis and test. Each pair of bones with like areas proposes
// the plane that bisects them. A plane scores by how much skin it reflects onto similar skin.
#include "anatomy/rig/rig_analysis.h"

enum { MAX_SAMPLES = 40 };

static const float TWIN_AREA_RATIO = 0.7f; ///< The least for two bones to suggest a plane.
static const float MATCH_DISTANCE = 0.05f; ///< Of the body's size: a reflection's tolerance.
static const float LEAST_SCORE = 0.12f;    ///< One exact pair, each with 0.4% of the skin.
static const float SNAP_COSINE = 0.985f;   ///< Within 10 degrees, an axis is what was meant.
/// A pair whose joints mirror but whose skin does not counts for this much, if their areas differ
/// by less than this share.
static const float POSED_WEIGHT = 0.5f, POSED_AREA_TOLERANCE = 0.1f;
static const float GREATEST_OFFSET = 0.15f; ///< Of the body's size, from its centre to the plane.
/// A rod lies along nearly the whole size of the body, and is thin for its length both other ways.
static const float ROD_LENGTH = 0.9f, ROD_WIDTH = 0.5f, ROD_THICKNESS = 0.2f;
static const float ROD_CORE = 0.2f;         ///< Of a rod's width.
static const float OFF_AXIS_PENALTY = 0.5f; ///< Files are seldom turned by odd angles.

typedef struct Samples {
    const Node *nodes[MAX_SAMPLES];
    int count;
} Samples;

static bool may_have_twin(const Node *node) {
    return node->hint.side != SIDE_CENTER ||
           (node->hint.tag != TAG_HEAD && node->hint.tag != TAG_NECK && node->hint.tag != TAG_TAIL);
}

static Samples largest_nodes(const RigAnalysis *rig) {
    Samples samples = {0};
    for (int i = 0; i < rig->node_count; i++) {
        const Node *node = &rig->nodes[i];
        if (node->skin.area <= 0 || !may_have_twin(node)) continue;
        int place = samples.count;
        if (samples.count < MAX_SAMPLES) samples.count++;
        for (; place > 0 && samples.nodes[place - 1]->skin.area < node->skin.area; place--) {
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
/// skin does not mirror, but hips and shoulders still do, and count for a little.
static float reflection_match(const Node *a, const Node *b, Plane plane, float tolerance) {
    if (a->hint.side != SIDE_CENTER && a->hint.side == b->hint.side) return 0;
    float joint_miss = v3_distance(reflect(plane, a->joint), b->joint) / tolerance;
    if (joint_miss > 2) return 0;
    float skin_miss = v3_distance(reflect(plane, a->skin.center), b->skin.center) / tolerance;
    bool posed = plane_distance(plane, a->joint) > tolerance / 4 &&
                 fabsf(a->skin.area - b->skin.area) < POSED_AREA_TOLERANCE * a->skin.area;
    return fmaxf(1 - (joint_miss + skin_miss) / 2, posed ? POSED_WEIGHT * (1 - joint_miss) : 0);
}

static bool are_on_one_chain(const RigAnalysis *rig, const Node *a, const Node *b) {
    int first = (int)(a - rig->nodes), second = (int)(b - rig->nodes);
    return rig_bone_descends(rig, first, second) || rig_bone_descends(rig, second, first);
}

/// Bones count by their width and not their area, so that many small pairs outvote a shield.
/// A spine that reflects onto itself counts against the plane, which must lie across it.
static float mirror_score(const RigAnalysis *rig, const Samples *samples, Plane plane) {
    float tolerance = MATCH_DISTANCE * rig->size, total = 0;
    for (int i = 0; i < samples->count; i++) {
        const Node *a = samples->nodes[i];
        if (plane_distance(plane, a->skin.center) < tolerance / 4) continue;
        float best = 0;
        for (int j = 0; j < samples->count; j++) {
            const Node *b = samples->nodes[j];
            if (j == i) continue;
            float ratio = fminf(a->skin.area, b->skin.area) / fmaxf(a->skin.area, b->skin.area);
            float match = reflection_match(a, b, plane, tolerance) * ratio;
            if (match > fabsf(best)) best = are_on_one_chain(rig, a, b) ? -match : match;
        }
        total += 2 * best * sqrtf(a->skin.area / rig->body.area);
    }
    return total;
}

/// Whether the body is a rod along `normal` with the bone in its core. A snake's two halves are no
/// pair of limbs, though a wide crab's legs are.
static bool is_in_rod(const RigAnalysis *rig, const Node *node, Vec3 normal) {
    Vec3 extent = v3_sub(rig->body.bounds.high, rig->body.bounds.low);
    float length = fabsf(v3_dot(glms_vec3_abs(normal), extent));
    float thinnest = glms_vec3_min(extent);
    float width = extent.x + extent.y + extent.z - rig->size - thinnest;
    bool winged = rig->body.flatness > SHEET_FLATNESS && extent.y == thinnest;
    Vec3 offset = v3_sub(node->skin.center, rig->body.center);
    bool in_core = v3_length(v3_cross(offset, normal)) < ROD_CORE * width;
    return in_core && !winged && length > ROD_LENGTH * rig->size && width < ROD_WIDTH * length &&
           thinnest < ROD_THICKNESS * length;
}

bool direction_snap_to_axis(Vec3 *direction) {
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(direction->raw[axis]) < SNAP_COSINE) continue;
        *direction = v3(axis == 0, axis == 1, axis == 2);
        return true;
    }
    return false;
}

void rig_find_symmetry(RigAnalysis *rig) {
    Samples samples = largest_nodes(rig);
    float best = LEAST_SCORE;
    Vec3 extent = v3_sub(rig->body.bounds.high, rig->body.bounds.low);
    // With no pair to go by, the plane is square to X, unless the body is long that way.
    Vec3 across = extent.x > 2 * extent.z && extent.x > extent.y ? v3(0, 0, 1) : v3(1, 0, 0);
    rig->mirror = (Plane){across, v3_dot(across, rig->body.center)};
    rig->symmetric = false;
    for (int i = 0; i < samples.count; i++) {
        for (int j = i + 1; j < samples.count; j++) {
            const Node *a = samples.nodes[i], *b = samples.nodes[j];
            if (b->skin.area < TWIN_AREA_RATIO * a->skin.area) break;
            if (are_on_one_chain(rig, a, b)) continue;
            bool apart = v3_distance(a->joint, b->joint) > MATCH_DISTANCE * rig->size / 2;
            Vec3 left = apart ? a->joint : a->skin.center,
                 right = apart ? b->joint : b->skin.center;
            Plane plane = {v3_direction(v3_sub(left, right), across), 0};
            float weight = direction_snap_to_axis(&plane.normal) ? 1 : OFF_AXIS_PENALTY;
            plane.offset = v3_dot(plane.normal, v3_lerp(left, right, 0.5f));
            if (fabsf(plane_distance(plane, rig->body.center)) > GREATEST_OFFSET * rig->size ||
                is_in_rod(rig, a, plane.normal)) {
                continue;
            }
            float score = weight * mirror_score(rig, &samples, plane);
            if (score <= best) continue;
            best = score;
            rig->mirror = plane;
            rig->symmetric = true;
        }
    }
}
