#include "model/merge/model_merge.h"

#include "base/math.h"
#include "model/affine.h"

/// A collider on a node that is no bone moves up to the nearest one that is.
static void remap_collider(const ModelMerge *merge, SpringCollider *collider) {
    const Node *nodes = merge->import->nodes;
    int node = collider->bone;
    if (node < 0) return;
    collider->radius *= affine_scale(&nodes[node].world);
    for (; node >= 0 && merge->bone_of_node[node] < 0; node = nodes[node].parent) {
        Mat4 local = m4_from_transform(&nodes[node].local);
        collider->from = m4_point(&local, collider->from);
        collider->to = m4_point(&local, collider->to);
    }
    collider->bone = node < 0 ? -1 : merge->bone_of_node[node];
}

void merge_remap_springs(const ModelMerge *merge) {
    DeclaredSprings *springs = &merge->import->model->springs;
    for (int i = 0; i < springs->collider_count; i++) remap_collider(merge, &springs->colliders[i]);
    int kept = 0;
    for (int i = 0; i < springs->joint_count; i++) {
        DeclaredSpring joint = springs->joints[i];
        joint.bone = merge->bone_of_node[joint.bone];
        if (joint.center >= 0) joint.center = merge->bone_of_node[joint.center];
        if (joint.bone >= 0) springs->joints[kept++] = joint;
    }
    springs->joint_count = kept;
}
