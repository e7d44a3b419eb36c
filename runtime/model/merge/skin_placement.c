// A skin's vertices may be stored in any space, since its inverse bind matrices undo that space:
// centimetres, Z up, or the integers of a quantised mesh. This finds the way back to model space.
#include "model/merge/model_merge.h"

#include "model/affine.h"

/// The rest pose is the bind pose if it differs by less than this share of the body's radius.
static const float same_pose_tolerance = 1e-3f;
/// A matrix from the file is the right size if its scale is within this factor.
static const float same_size_factor = 1.05f;
/// A matrix from the file is likelier than a fitted one, unless its error is this much greater.
static const float fitted_error_penalty = 1.5f;
enum { MAX_SAMPLES = 1024 };

/// Vertices as they are stored, and where the rest pose puts them.
typedef struct Samples {
    Vec3 stored[MAX_SAMPLES], rest[MAX_SAMPLES];
    int count;
    Mat4 rotation_sum; ///< The sum of the rest skin matrices of their heaviest joints.
    float radius;      ///< Of the stored vertices.
} Samples;

static Mat4 rest_skin_matrix(const ModelMerge *merge, const Skin *skin, int joint) {
    return m4_multiply(merge->import->nodes[skin->joints[joint]].world, skin->inverse_binds[joint]);
}

bool skin_joint_has_bind(const SkinUse *use, int joint) {
    Mat4 identity = m4_identity();
    bool is_identity = true;
    for (int column = 0; column < 4; column++) {
        is_identity &=
            glms_vec4_eqv(use->skin->inverse_binds[joint].col[column], identity.col[column]);
    }
    return use->influence[joint] > 0 || !is_identity;
}

static Vec3 rest_position(const ModelMerge *merge, const Instance *instance,
                          const GoreVertex *vertex) {
    const Import *import = merge->import;
    Vec3 stored = v3_from_public(vertex->position), rest = v3(0, 0, 0);
    if (instance->skin < 0) return m4_point(&import->nodes[instance->node].world, stored);
    for (int i = 0; i < GORE_MAX_INFLUENCES && vertex->weights[i] > 0; i++) {
        Mat4 matrix = rest_skin_matrix(merge, &import->skins[instance->skin], vertex->bones[i]);
        rest = v3_add_scaled(rest, m4_point(&matrix, stored), vertex->weights[i]);
    }
    return rest;
}

/// The skin's joint at or nearest above `node`, or -1.
static int joint_above(const Import *import, const SkinUse *use, int node) {
    for (; node >= 0; node = import->nodes[node].parent) {
        for (int joint = 0; joint < use->skin->joint_count; joint++) {
            if (use->skin->joints[joint] == node && skin_joint_has_bind(use, joint)) return joint;
        }
    }
    return -1;
}

static void take_sample(const ModelMerge *merge, const SkinUse *use, const Instance *instance,
                        const GoreVertex *vertex, Samples *samples) {
    const Import *import = merge->import;
    Vec3 rest = rest_position(merge, instance, vertex), stored = v3_from_public(vertex->position);
    bool is_own = instance->skin == use->skin_index;
    int node = instance->skin < 0 ? instance->node
                                  : import->skins[instance->skin].joints[vertex->bones[0]];
    int joint = is_own ? vertex->bones[0] : joint_above(import, use, node);
    if (joint < 0) return;
    Mat4 to_rest = rest_skin_matrix(merge, use->skin, joint), from_rest;
    if (!is_own) {
        if (!affine_invert(&to_rest, &from_rest)) return;
        stored = m4_point(&from_rest, rest);
    }
    for (int axis = 0; axis < 3; axis++) {
        samples->rotation_sum.col[axis] =
            glms_vec4_add(samples->rotation_sum.col[axis], to_rest.col[axis]);
    }
    samples->stored[samples->count] = stored;
    samples->rest[samples->count++] = rest;
}

/// Samples every mesh that is attached below the skin's joints, not only the skin's own: a skin may
/// cover just a hand, which does not show which way is up.
static void take_samples(const ModelMerge *merge, const SkinUse *use, Samples *samples) {
    const Import *import = merge->import;
    uint32_t step = import->vertex_count / (MAX_SAMPLES - 1) + 1, next = 0;
    bool has_own = false;
    for (int i = 0; i < import->instances.count; i++) {
        const Instance *instance = &import->instances.items[i];
        if (!has_own && instance->skin == use->skin_index) {
            take_sample(merge, use, instance, &merge->vertices[merge->first_vertex[i]], samples);
            has_own = true;
        }
        for (; next < merge->first_vertex[i + 1]; next += step) {
            take_sample(merge, use, instance, &merge->vertices[next], samples);
        }
    }
}

/// The root mean square distance between the placed vertices and the rest pose, together with how
/// far they are turned from it: by distance alone, a T pose fits lowered arms from any side.
static float placement_error(const Samples *samples, const Mat4 *placement) {
    float distance = 0, rotation = 0, share = 1 / (float)samples->count;
    for (int i = 0; i < samples->count; i++) {
        distance +=
            v3_length_squared(v3_sub(m4_point(placement, samples->stored[i]), samples->rest[i]));
    }
    for (int axis = 0; axis < 3; axis++) {
        Vec3 mean = v3_scale(m4_column(&samples->rotation_sum, axis), share);
        rotation +=
            v3_length_squared(v3_scale(v3_sub(m4_column(placement, axis), mean), samples->radius));
    }
    return sqrtf(distance * share + rotation);
}

static Bounds bounds_of(const Vec3 *points, int count, const Mat4 *matrix) {
    Bounds bounds = bounds_empty();
    for (int i = 0; i < count; i++) bounds = bounds_include(bounds, m4_point(matrix, points[i]));
    return bounds;
}

/// The joint whose scale is the weighted median: a clip's frame may have shrunk or grown a few.
static int median_scale_joint(const ModelMerge *merge, const SkinUse *use) {
    float scales[MODEL_MAX_BONES], total = 0;
    int count = use->skin->joint_count, best = -1;
    for (int joint = 0; joint < count; joint++) {
        Mat4 matrix = rest_skin_matrix(merge, use->skin, joint);
        scales[joint] = affine_scale(&matrix);
        total += use->influence[joint];
    }
    for (int joint = 0; joint < count; joint++) {
        if (use->influence[joint] == 0 || (best >= 0 && scales[joint] >= scales[best])) continue;
        float up_to_here = 0;
        for (int k = 0; k < count; k++) {
            if (scales[k] <= scales[joint]) up_to_here += use->influence[k];
        }
        if (up_to_here >= total / 2) best = joint;
    }
    return best < 0 ? 0 : best;
}

/// The best of the 24 ways to turn the stored axes onto those of `frame`, standing on the same
/// ground as the rest pose.
static Mat4 fit_axis_permutation(const Samples *samples, Quat frame, const Mat4 *typical) {
    Mat4 identity = m4_identity(), best = identity;
    Bounds rest = bounds_of(samples->rest, samples->count, &identity);
    float scale = affine_scale(typical), best_error = INFINITY;
    Vec3 scales = v3(scale, scale, affine_determinant(typical) < 0 ? -scale : scale);
    for (int i = 0; i < 6 * 6; i++) {
        int x_choice = i / 6, y_choice = i % 6;
        if (x_choice / 2 == y_choice / 2) continue;
        Vec3 x = v3(0, 0, 0), y = x;
        x.raw[x_choice / 2] = x_choice % 2 ? -1 : 1;
        y.raw[y_choice / 2] = y_choice % 2 ? -1 : 1;
        Transform fit = {quat_multiply(frame, quat_from_axes(x, y)), v3(0, 0, 0), scales};
        Mat4 candidate = m4_from_transform(&fit);
        Bounds placed = bounds_of(samples->stored, samples->count, &candidate);
        fit.translation = v3_sub(bounds_center(rest), bounds_center(placed));
        fit.translation.y = rest.low.y - placed.low.y;
        candidate = m4_from_transform(&fit);
        float error = placement_error(samples, &candidate);
        if (error < best_error) {
            best = candidate;
            best_error = error;
        }
    }
    return best;
}

/// The joint nearest to the root of the tree that `joint` is in.
static int root_joint(const Import *import, const Skin *skin, int joint) {
    for (int node = skin->joints[joint]; node >= 0; node = import->nodes[node].parent) {
        for (int k = 0; k < skin->joint_count; k++) {
            if (skin->joints[k] == node) joint = k;
        }
    }
    return joint;
}

// Finds the matrix P that minimises `placement_error`: the distance between P * stored vertex and
// that vertex in the rest pose. A free least-squares fit would tilt a T pose towards a crouching
// rest pose, so P is chosen among matrices that an exporter could have left out.
Mat4 skin_find_placement(const ModelMerge *merge, const SkinUse *use, bool *is_at_rest) {
    const Import *import = merge->import;
    Samples samples = {0};
    take_samples(merge, use, &samples);
    int joint = median_scale_joint(merge, use);
    Mat4 typical = rest_skin_matrix(merge, use->skin, joint), identity = m4_identity(), unused;
    *is_at_rest = false;
    if (!affine_invert(&typical, &unused)) return identity;
    Bounds stored = bounds_of(samples.stored, samples.count, &identity);
    samples.radius = v3_distance(stored.low, stored.high) / 2;
    float radius = samples.radius * affine_scale(&typical);

    // If the rest pose is the bind pose, every joint's skin matrix is P.
    *is_at_rest = placement_error(&samples, &typical) <= same_pose_tolerance * radius;
    if (*is_at_rest) return typical;

    // Otherwise the rest pose is some frame of a clip, and any joint may be rotated. Try each
    // permutation of the armature's axes, and then the matrices that the file itself has.
    int top = root_joint(import, use->skin, joint);
    int armature = import->nodes[use->skin->joints[top]].parent;
    Mat4 frame = armature < 0 ? import->model->skeleton.root : import->nodes[armature].world;
    Mat4 best = fit_axis_permutation(&samples, m4_to_rigid(&frame).rotation, &typical);
    float best_error = placement_error(&samples, &best) * fitted_error_penalty;
    const Mat4 likely[] = {identity, import->nodes[use->mesh_node].world, frame,
                           use->influence[top] == 0 ? rest_skin_matrix(merge, use->skin, top)
                                                    : identity};
    for (int i = 0; i < COUNT_OF(likely); i++) {
        double size = cbrt(affine_determinant(&likely[i]) / affine_determinant(&typical));
        float error = placement_error(&samples, &likely[i]);
        if (size < same_size_factor && size * same_size_factor > 1 && error < best_error) {
            best = likely[i];
            best_error = error;
        }
    }
    return best;
}
