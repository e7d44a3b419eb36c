// Choosing which of a file's nodes become bones.
#include "model/merge/model_merge.h"

#include "base/math.h"

typedef struct NodeFacts {
    int first_child, next_sibling;
    bool is_joint, has_rigid_mesh, has_skinned_mesh;
    bool moves; ///< It or an ancestor is a joint or is animated.
    bool kept;
} NodeFacts;

/// Walks depth first, so that every limb's bones are together.
static bool order_nodes(Assembly *assembly, NodeFacts *facts) {
    Import *import = assembly->import;
    int node = -1, count = 0, depth = 1;
    for (int i = 0; i < import->node_count; i++) facts[i].first_child = -1;
    for (int i = import->node_count - 1; i >= 0; i--) {
        int parent = import->nodes[i].parent;
        int *first = parent < 0 ? &node : &facts[parent].first_child;
        facts[i].next_sibling = *first;
        *first = i;
    }
    while (node >= 0) {
        assembly->order[count++] = node;
        if (facts[node].first_child >= 0) {
            node = facts[node].first_child;
            if (!import_check_limit(import, ++depth, IMPORT_MAX_NESTING, "or more nested nodes")) {
                return false;
            }
            continue;
        }
        for (; node >= 0 && facts[node].next_sibling < 0; depth--)
            node = import->nodes[node].parent;
        if (node >= 0) node = facts[node].next_sibling;
    }
    return count == import->node_count ||
           IMPORT_FAIL(import, "nodes: a node is its own ancestor, in a cycle of children");
}

static bool place_nodes(const Assembly *assembly) {
    Import *import = assembly->import;
    for (int i = 0; i < import->node_count; i++) {
        Node *node = &import->nodes[assembly->order[i]];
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

static void gather_facts(const Assembly *assembly, NodeFacts *facts) {
    const Import *import = assembly->import;
    for (int i = 0; i < import->skin_count; i++) {
        const Skin *skin = &import->skins[i];
        for (int k = 0; k < skin->joint_count; k++) facts[skin->joints[k]].is_joint = true;
    }
    for (int i = 0; i < import->instances.count; i++) {
        const Instance *instance = &import->instances.items[i];
        facts[instance->node].has_rigid_mesh |= instance->skin < 0;
        facts[instance->node].has_skinned_mesh |= instance->skin >= 0;
    }
    for (int i = 0; i < import->model->clip_count; i++) {
        const Clip *clip = &import->model->clips[i];
        for (int k = 0; k < clip->track_count; k++) facts[clip->tracks[k].bone].moves = true;
    }
    for (int i = 0; i < import->node_count; i++) {
        int node = assembly->order[i], parent = import->nodes[node].parent;
        facts[node].moves |= facts[node].is_joint || (parent >= 0 && facts[parent].moves);
    }
}

/// Marks the nodes to keep, and returns how many there are. With `bake`, meshes that never move
/// get no bone of their own.
static int choose_nodes(const Assembly *assembly, NodeFacts *facts, bool bake) {
    const Import *import = assembly->import;
    // Without a skin, nothing else says which nodes a file of clips means as bones.
    bool only_clips = import->skin_count == 0 && import->instances.count == 0;
    int count = 0;
    for (int i = 0; i < import->node_count; i++) facts[i].kept = false;
    for (int i = import->node_count - 1; i >= 0; i--) {
        const Node *node = &import->nodes[assembly->order[i]];
        NodeFacts *fact = &facts[assembly->order[i]];
        bool ends_a_limb = fact->first_child < 0 && !fact->has_skinned_mesh && node->parent >= 0 &&
                           facts[node->parent].is_joint;
        fact->kept |= fact->is_joint || node->role || (ends_a_limb && !bake) ||
                      (fact->has_rigid_mesh && (fact->moves || !bake)) ||
                      (only_clips && fact->moves);
        if (fact->kept && node->parent >= 0) facts[node->parent].kept = true;
        count += fact->kept;
    }
    return count;
}

static bool make_bones(Assembly *assembly, const NodeFacts *facts, int capacity) {
    Import *import = assembly->import;
    Skeleton *skeleton = &import->model->skeleton;
    skeleton->bones = IMPORT_KEEP(import, Bone, capacity);
    if (!skeleton->bones) return false;
    for (int i = 0; i < import->node_count; i++) {
        int index = assembly->order[i];
        const Node *node = &import->nodes[index];
        assembly->bone_of_node[index] = facts[index].kept ? skeleton->bone_count : -1;
        if (!facts[index].kept) continue;
        skeleton->bones[skeleton->bone_count++] = (Bone){
            .name = node->name,
            .role = node->role,
            .parent = node->parent < 0 ? -1 : assembly->bone_of_node[node->parent],
            .is_joint = facts[index].is_joint,
            .rest = node->local,
        };
    }
    if (skeleton->bone_count < capacity) {
        assembly->static_bone = skeleton->bone_count++;
        skeleton->bones[assembly->static_bone] = (Bone){
            .name = "static",
            .parent = -1,
            .rest = {quat_identity(), v3(0, 0, 0), v3(1, 1, 1)},
            .bind = skeleton->root,
        };
    }
    return true;
}

bool assembly_make_skeleton(Assembly *assembly) {
    Import *import = assembly->import;
    NodeFacts *facts = IMPORT_SCRATCH(import, NodeFacts, import->node_count);
    assembly->order = IMPORT_SCRATCH(import, int, import->node_count);
    assembly->bone_of_node = IMPORT_SCRATCH(import, int, import->node_count);
    if (!facts || !assembly->order || !assembly->bone_of_node || !order_nodes(assembly, facts) ||
        !place_nodes(assembly)) {
        return false;
    }
    gather_facts(assembly, facts);
    bool is_level = import->skin_count == 0 && import->model->clip_count == 0;
    int count = choose_nodes(assembly, facts, is_level);
    if (count > MODEL_MAX_BONES) count = choose_nodes(assembly, facts, true);
    bool needs_static_bone = count == 0;
    for (int i = 0; i < import->node_count; i++) {
        needs_static_bone |= facts[i].has_rigid_mesh && !facts[i].kept;
    }
    count += needs_static_bone;
    return import_check_limit(import, count, MODEL_MAX_BONES, "bones") &&
           make_bones(assembly, facts, count);
}
