// The steps that turn a file's nodes, skins and instances into one skeleton and one mesh.
#pragma once

#include "model/import.h"

typedef struct ModelMerge {
    Import *import;
    int *order; ///< Every node, parents first.
    /// For each node, its bone; or -1 if it is left out. Meshes of such nodes are baked onto
    /// `static_bone`.
    int *bone_of_node;
    int static_bone;
    /// The model's vertices. Until `merge_find_bind_pose` has run they are as the file has them,
    /// with joints counted within their skins.
    GoreVertex *vertices;
    uint32_t *indices;
    uint32_t *first_vertex; ///< For each instance, and one more for the end.
    Mat4 *bind;             ///< For each node.
} ModelMerge;

/// Fills `order` and the nodes' world matrices, and makes the model's bones, all but their binds.
bool merge_make_skeleton(ModelMerge *merge);
/// Finds the common bind pose, and moves every vertex into it.
bool merge_find_bind_pose(ModelMerge *merge);

/// Takes the model's spring bones and their colliders from nodes to bones.
void merge_remap_springs(const ModelMerge *merge);

/// One skin as its meshes use it.
typedef struct SkinUse {
    const Skin *skin;
    int skin_index;
    int mesh_node;    ///< The first node that uses it.
    float *influence; ///< For each joint, the sum of its weights.
    int weighted_joint_count;
} SkinUse;

/// False for a joint with no weights whose inverse bind is the identity, which exporters write as a
/// placeholder.
bool skin_joint_has_bind(const SkinUse *use, int joint);
/// The matrix that stands a skin's vertices at the size and the way up of its rest pose.
/// `*is_at_rest` says whether that gives the rest pose itself.
Mat4 skin_find_placement(const ModelMerge *merge, const SkinUse *use, bool *is_at_rest);
