// Choosing which of a file's nodes become bones.
#include "model/merge/model_merge.h"

#include "base/math.h"

enum { FEWEST_FIGURE_MESHES = 5, MOST_FIGURE_MESHES = 64 };

typedef struct NodeUse {
    int first_child, next_sibling;
    bool is_joint, has_rigid_mesh, has_skinned_mesh;
    bool animated;
    bool moves; ///< It or an ancestor is a joint or is animated.
    bool kept;
} NodeUse;

/// Walks depth first, so that every limb's bones are together.
static bool order_nodes(ModelMerge *merge, NodeUse *uses) {
    Import *import = merge->import;
    int node = -1, count = 0, depth = 1;
    for (int i = 0; i < import->node_count; i++) uses[i].first_child = -1;
    for (int i = import->node_count - 1; i >= 0; i--) {
        int parent = import->nodes[i].parent;
        int *first = parent < 0 ? &node : &uses[parent].first_child;
        uses[i].next_sibling = *first;
        *first = i;
    }
    while (node >= 0) {
        merge->order[count++] = node;
        if (uses[node].first_child >= 0) {
            node = uses[node].first_child;
            if (!import_check_limit(import, ++depth, IMPORT_MAX_NESTING, "or more nested nodes")) {
                return false;
            }
            continue;
        }
        for (; node >= 0 && uses[node].next_sibling < 0; depth--) node = import->nodes[node].parent;
        if (node >= 0) node = uses[node].next_sibling;
    }
    return count == import->node_count ||
           IMPORT_FAIL(import, "nodes: a node is its own ancestor, in a cycle of children");
}

static bool compute_world_matrices(const ModelMerge *merge) {
    Import *import = merge->import;
    for (int i = 0; i < import->node_count; i++) {
        Node *node = &import->nodes[merge->order[i]];
        Mat4 parent =
            node->parent < 0 ? import->model->skeleton.root : import->nodes[node->parent].world;
        node->local.rotation = quat_normalize(node->local.rotation);
        node->world = m4_multiply(parent, m4_from_transform(&node->local));
        if (!numbers_are_usable((const float *)&node->world, 16)) {
            return IMPORT_FAIL(import, "node \"%s\": its transform is not finite, or is beyond %g",
                               node->name, IMPORT_MAX_NUMBER);
        }
    }
    return true;
}

static void find_node_uses(const ModelMerge *merge, NodeUse *uses) {
    const Import *import = merge->import;
    for (int i = 0; i < import->skin_count; i++) {
        const Skin *skin = &import->skins[i];
        for (int k = 0; k < skin->joint_count; k++) uses[skin->joints[k]].is_joint = true;
    }
    for (int i = 0; i < import->instances.count; i++) {
        const Instance *instance = &import->instances.items[i];
        uses[instance->node].has_rigid_mesh |= instance->skin < 0;
        uses[instance->node].has_skinned_mesh |= instance->skin >= 0;
    }
    for (int i = 0; i < import->model->clip_count; i++) {
        const Clip *clip = &import->model->clips[i];
        for (int k = 0; k < clip->track_count; k++) uses[clip->tracks[k].bone].animated = true;
    }
    for (int i = 0; i < import->node_count; i++) {
        int node = merge->order[i], parent = import->nodes[node].parent;
        uses[node].moves =
            uses[node].animated || uses[node].is_joint || (parent >= 0 && uses[parent].moves);
    }
}

/// Whether the file is there for its clips: it has no mesh, or its skins (a face, say) leave out a
/// third of what the clips move. Then nothing but the clips says which nodes it means as bones.
static bool is_for_clips(const Import *import, const NodeUse *uses) {
    int animated = 0, unskinned = 0;
    for (int i = 0; i < import->node_count; i++) {
        animated += uses[i].animated;
        unskinned += uses[i].animated && !uses[i].is_joint && !uses[i].has_rigid_mesh;
    }
    return import->skin_count == 0 ? import->instances.count == 0 : 3 * unskinned > animated;
}

/// Marks the nodes to keep, and returns how many there are. With `bake`, meshes that never move
/// get no bone of their own.
static int choose_nodes(const ModelMerge *merge, NodeUse *uses, bool bake) {
    const Import *import = merge->import;
    bool only_clips = is_for_clips(import, uses) && (!bake || import->skin_count == 0);
    int count = 0;
    for (int i = 0; i < import->node_count; i++) uses[i].kept = false;
    for (int i = import->node_count - 1; i >= 0; i--) {
        const Node *node = &import->nodes[merge->order[i]];
        NodeUse *use = &uses[merge->order[i]];
        bool is_end_bone = use->first_child < 0 && !use->has_skinned_mesh && node->parent >= 0 &&
                           uses[node->parent].is_joint;
        use->kept |= use->is_joint || node->role || (is_end_bone && !bake) ||
                     (use->has_rigid_mesh && (use->moves || !bake)) ||
                     ((only_clips || node->field_of_view > 0) && use->moves);
        if (use->kept && node->parent >= 0) uses[node->parent].kept = true;
        count += use->kept;
    }
    return count;
}

static bool make_bones(ModelMerge *merge, const NodeUse *uses, int capacity) {
    Import *import = merge->import;
    Skeleton *skeleton = &import->model->skeleton;
    skeleton->bones = IMPORT_KEEP(import, Bone, capacity);
    if (!skeleton->bones) return false;
    for (int i = 0; i < import->node_count; i++) {
        int index = merge->order[i];
        const Node *node = &import->nodes[index];
        merge->bone_of_node[index] = uses[index].kept ? skeleton->bone_count : -1;
        if (!uses[index].kept) continue;
        skeleton->bones[skeleton->bone_count++] = (Bone){
            .name = node->name,
            .role = node->role,
            .parent = node->parent < 0 ? -1 : merge->bone_of_node[node->parent],
            .is_joint = uses[index].is_joint,
            .rest = node->local,
            .field_of_view = node->field_of_view,
        };
    }
    if (skeleton->bone_count < capacity) {
        merge->static_bone = skeleton->bone_count++;
        skeleton->bones[merge->static_bone] = (Bone){
            .name = "static",
            .parent = -1,
            .rest = {quat_identity(), v3(0, 0, 0), v3(1, 1, 1)},
            .bind = skeleton->root,
        };
    }
    return true;
}

bool merge_make_skeleton(ModelMerge *merge) {
    Import *import = merge->import;
    NodeUse *uses = IMPORT_SCRATCH(import, NodeUse, import->node_count);
    merge->order = IMPORT_SCRATCH(import, int, import->node_count);
    merge->bone_of_node = IMPORT_SCRATCH(import, int, import->node_count);
    if (!uses || !merge->order || !merge->bone_of_node || !order_nodes(merge, uses) ||
        !compute_world_matrices(merge)) {
        return false;
    }
    find_node_uses(merge, uses);
    // A few meshes with no skin and no clips may still be a jointed figure, which needs its nodes.
    bool is_level = import->skin_count == 0 && import->model->clip_count == 0 &&
                    (import->instances.count < FEWEST_FIGURE_MESHES ||
                     import->instances.count > MOST_FIGURE_MESHES);
    int count = choose_nodes(merge, uses, is_level);
    if (count > MODEL_MAX_BONES) count = choose_nodes(merge, uses, true);
    bool needs_static_bone = count == 0;
    for (int i = 0; i < import->node_count; i++) {
        needs_static_bone |= uses[i].has_rigid_mesh && !uses[i].kept;
    }
    count += needs_static_bone;
    return import_check_limit(import, count, MODEL_MAX_BONES, "bones") &&
           make_bones(merge, uses, count);
}
