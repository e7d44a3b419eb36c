// One bind pose for all of a file's skins and rigid meshes.
//
// A file poses a vertex v as world * inverse_bind * v. For any placement P, the vertex P * v with
// the bind matrix P * inverse(inverse_bind) poses the same, so P is free to make the mesh upright.
#include "model/merge/model_merge.h"

#include "model/affine.h"

#include <stdlib.h>
#include <string.h>

/// Where a node's bind matrix came from, least reliable first.
typedef enum BindSource {
    BIND_UNKNOWN,
    BIND_UNWEIGHTED, ///< It comes from a skin that gives the joint no weight.
    BIND_WEIGHTED,   ///< Vertices depend on it.
} BindSource;

/// A joint with no weights may have any inverse bind. One whose scale is this far off is not used.
static const float implausible_scale_factor = 2;
/// A node that is hidden by a smaller scale is bound at full size, since a clip may show it.
static const float hidden_scale = 1e-8f;

static uint16_t nearest_joint(const Vec3 *origins, int count, Vec3 point) {
    int nearest = 0;
    for (int joint = 1; joint < count; joint++) {
        if (v3_length_squared(v3_sub(origins[joint], point)) <
            v3_length_squared(v3_sub(origins[nearest], point))) {
            nearest = joint;
        }
    }
    return (uint16_t)nearest;
}

/// Checks one instance's joints and adds up their weights. `origins` are where the joints are.
static bool sum_instance_weights(ModelMerge *merge, int index, SkinUse *use, const Vec3 *origins) {
    Import *import = merge->import;
    const char *name = import->model->sections[index].name;
    int joint_count = use->skin->joint_count;
    bool had_weightless = false;
    for (uint32_t i = merge->first_vertex[index]; i < merge->first_vertex[index + 1]; i++) {
        GoreVertex *vertex = &merge->vertices[i];
        if (vertex->weights[0] == 0) {
            vertex->bones[0] =
                nearest_joint(origins, joint_count, v3_from_public(vertex->position));
            vertex->weights[0] = 1;
            had_weightless = true;
        }
        for (int k = 0; k < GORE_MAX_INFLUENCES && vertex->weights[k] > 0; k++) {
            if (vertex->bones[k] >= joint_count) {
                return IMPORT_FAIL(import, "mesh \"%s\" uses joint %d, but its skin has only %d",
                                   name, vertex->bones[k], joint_count);
            }
            use->weighted_joint_count += use->influence[vertex->bones[k]] == 0;
            use->influence[vertex->bones[k]] += vertex->weights[k];
        }
    }
    return !had_weightless ||
           import_warn(import, "mesh \"%s\": vertices with no weights follow the nearest bone",
                       name);
}

static bool sum_skin_weights(ModelMerge *merge, int skin_index, SkinUse *use) {
    Import *import = merge->import;
    const Skin *skin = &import->skins[skin_index];
    *use = (SkinUse){.skin = skin, .skin_index = skin_index, .mesh_node = -1};
    use->influence = IMPORT_SCRATCH(import, float, skin->joint_count);
    Vec3 *origins = IMPORT_SCRATCH(import, Vec3, skin->joint_count);
    if (!use->influence || !origins) return false;
    for (int joint = 0; joint < skin->joint_count; joint++) {
        Mat4 bind;
        affine_invert(&skin->inverse_binds[joint], &bind);
        origins[joint] = m4_column(&bind, 3);
    }
    for (int i = 0; i < import->instances.count; i++) {
        if (import->instances.items[i].skin != skin_index) continue;
        if (use->mesh_node < 0) use->mesh_node = import->instances.items[i].node;
        if (!sum_instance_weights(merge, i, use, origins)) return false;
    }
    return true;
}

static int most_joints_first(const void *left, const void *right) {
    const SkinUse *a = left, *b = right;
    int difference = b->weighted_joint_count - a->weighted_joint_count;
    return difference ? difference : a->skin_index - b->skin_index;
}

/// The skin's most heavily weighted joint that an earlier skin has bound already, or -1.
static int shared_joint(const SkinUse *use, const BindSource *sources) {
    int best = -1;
    for (int joint = 0; joint < use->skin->joint_count; joint++) {
        if (sources[use->skin->joints[joint]] == BIND_UNKNOWN) continue;
        if (use->influence[joint] > (best < 0 ? 0 : use->influence[best])) best = joint;
    }
    return best;
}

/// The skin's placement P. Skins that share a joint must agree on its bind matrix, which fixes P.
static Mat4 place_skin(const ModelMerge *merge, const SkinUse *use, const BindSource *sources,
                       bool *is_at_rest) {
    const Skin *skin = use->skin;
    int shared = shared_joint(use, sources);
    if (shared >= 0) {
        return m4_multiply(merge->bind[skin->joints[shared]], skin->inverse_binds[shared]);
    }
    // A skin of its own that hangs on another, such as hair, goes where that one's bone has gone.
    const Node *nodes = merge->import->nodes;
    int top = 0;
    while (use->influence[top] == 0) top++;
    for (int node = skin->joints[top]; node >= 0; node = nodes[node].parent) {
        Mat4 from_rest;
        if (sources[node] == BIND_WEIGHTED && affine_invert(&nodes[node].world, &from_rest)) {
            Mat4 at_rest = skin_find_placement(merge, use, is_at_rest);
            return m4_multiply(m4_multiply(merge->bind[node], from_rest), at_rest);
        }
    }
    return skin_find_placement(merge, use, is_at_rest);
}

static void bind_skin(const ModelMerge *merge, const SkinUse *use, BindSource *sources) {
    bool is_at_rest = false;
    Mat4 placement = place_skin(merge, use, sources, &is_at_rest);
    for (int joint = 0; joint < use->skin->joint_count; joint++) {
        int node = use->skin->joints[joint];
        BindSource source = use->influence[joint] > 0 ? BIND_WEIGHTED : BIND_UNWEIGHTED;
        Mat4 bind;
        if (source <= sources[node] || !skin_joint_has_bind(use, joint) ||
            !affine_invert(&use->skin->inverse_binds[joint], &bind)) {
            continue;
        }
        bind = m4_multiply(placement, bind);
        float size = affine_scale(&bind);
        float rest_size = affine_scale(&merge->import->nodes[node].world);
        bool plausible = size < rest_size * implausible_scale_factor &&
                         rest_size < size * implausible_scale_factor;
        if (source == BIND_UNWEIGHTED && (is_at_rest || !plausible)) continue;
        merge->bind[node] = bind;
        sources[node] = source;
    }
}

/// Starts from the skin with most joints, and spreads to those that share joints with it.
static void bind_skins(const ModelMerge *merge, SkinUse *uses, BindSource *sources) {
    int count = merge->import->skin_count;
    qsort(uses, (size_t)count, sizeof *uses, most_joints_first);
    while (count > 0 && uses[count - 1].weighted_joint_count == 0) count--;
    for (; count > 0; count--) {
        int next = 0;
        while (next < count && shared_joint(&uses[next], sources) < 0) next++;
        if (next == count) next = 0;
        bind_skin(merge, &uses[next], sources);
        memmove(&uses[next], &uses[next + 1], (size_t)(count - next - 1) * sizeof *uses);
    }
}

/// A node that no skin has bound keeps its rest transform relative to its parent.
static void bind_other_nodes(const ModelMerge *merge, const BindSource *sources) {
    const Import *import = merge->import;
    for (int i = 0; i < import->node_count; i++) {
        int index = merge->order[i], parent = import->nodes[index].parent;
        if (sources[index] != BIND_UNKNOWN) continue;
        Transform local = import->nodes[index].local;
        for (int axis = 0; axis < 3 && merge->bone_of_node[index] >= 0; axis++) {
            if (fabsf(local.scale.raw[axis]) < hidden_scale) local.scale.raw[axis] = 1;
        }
        Mat4 above = parent < 0 ? import->model->skeleton.root : merge->bind[parent];
        merge->bind[index] = m4_multiply(above, m4_from_transform(&local));
    }
}

static bool store_binds(const ModelMerge *merge) {
    Import *import = merge->import;
    Skeleton *skeleton = &import->model->skeleton;
    for (int node = 0; node < import->node_count; node++) {
        int bone = merge->bone_of_node[node];
        if (bone >= 0) skeleton->bones[bone].bind = merge->bind[node];
    }
    for (Bone *bone = skeleton->bones; bone < skeleton->bones + skeleton->bone_count; bone++) {
        if (!numbers_are_usable((const float *)&bone->bind, 16) ||
            !affine_invert(&bone->bind, &bone->inverse_bind)) {
            return IMPORT_FAIL(import, "bone \"%s\": its bind matrix cannot be inverted",
                               bone->name);
        }
    }
    return true;
}

/// Gives a vertex its bones, and returns the matrix that takes it into the bind pose.
static Mat4 attach_vertex(const ModelMerge *merge, const Instance *instance, GoreVertex *vertex) {
    const GoreVertex stored = *vertex;
    memset(vertex->bones, 0, sizeof vertex->bones);
    memset(vertex->weights, 0, sizeof vertex->weights);
    if (instance->skin < 0) {
        int bone = merge->bone_of_node[instance->node];
        vertex_add_influence(vertex, (uint16_t)(bone >= 0 ? bone : merge->static_bone), 1);
        return merge->bind[instance->node];
    }
    const Skin *skin = &merge->import->skins[instance->skin];
    Mat4 blend = {{{0}}};
    for (int i = 0; i < GORE_MAX_INFLUENCES && stored.weights[i] > 0; i++) {
        int node = skin->joints[stored.bones[i]];
        Mat4 matrix = m4_multiply(merge->bind[node], skin->inverse_binds[stored.bones[i]]);
        for (int column = 0; column < 4; column++) {
            glm_vec4_muladds(matrix.raw[column], stored.weights[i], blend.raw[column]);
        }
        vertex_add_influence(vertex, (uint16_t)merge->bone_of_node[node], stored.weights[i]);
    }
    return blend;
}

static bool transform_instance(const ModelMerge *merge, int index) {
    Import *import = merge->import;
    const Section *section = &import->model->sections[index];
    int mirrored_majority = 0;
    for (uint32_t i = merge->first_vertex[index]; i < merge->first_vertex[index + 1]; i++) {
        GoreVertex *vertex = &merge->vertices[i];
        Mat4 matrix = attach_vertex(merge, &import->instances.items[index], vertex);
        Vec3 position = m4_point(&matrix, v3_from_public(vertex->position));
        if (!numbers_are_usable(position.raw, 3)) {
            return IMPORT_FAIL(import, "mesh \"%s\": its transforms put it beyond %g",
                               section->name, IMPORT_MAX_NUMBER);
        }
        vertex->position = v3_to_public(position);
        vertex->normal = v3_to_public(affine_normal(&matrix, v3_from_public(vertex->normal)));
        mirrored_majority += affine_determinant(&matrix) < 0 ? 1 : -1;
    }
    // A mirror turns triangles inside out, so their winding is reversed.
    uint32_t *indices = merge->indices + section->range.first_index;
    for (uint32_t i = 0; mirrored_majority > 0 && i < section->range.index_count; i += 3) {
        uint32_t second = indices[i + 1];
        indices[i + 1] = indices[i + 2];
        indices[i + 2] = second;
    }
    return true;
}

bool merge_find_bind_pose(ModelMerge *merge) {
    Import *import = merge->import;
    SkinUse *uses = IMPORT_SCRATCH(import, SkinUse, import->skin_count);
    BindSource *sources = IMPORT_SCRATCH(import, BindSource, import->node_count);
    merge->bind = IMPORT_SCRATCH(import, Mat4, import->node_count);
    if (!uses || !sources || !merge->bind) return false;
    for (int i = 0; i < import->skin_count; i++) {
        if (!sum_skin_weights(merge, i, &uses[i])) return false;
    }
    bind_skins(merge, uses, sources);
    bind_other_nodes(merge, sources);
    if (!store_binds(merge)) return false;
    for (int i = 0; i < import->instances.count; i++) {
        if (!transform_instance(merge, i)) return false;
    }
    return true;
}
