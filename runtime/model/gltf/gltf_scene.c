// A glTF's nodes, its skins, and the meshes that its scene shows.
#include "model/gltf/gltf.h"

#include "base/math.h"

#include <string.h>

static bool read_transform(Gltf *gltf, Element element, Transform *local) {
    Mat4 matrix = m4_identity();
    if (!gltf_numbers(gltf, element, "matrix", (float *)&matrix, 16)) return false;
    *local = m4_to_transform(&matrix);
    return gltf_numbers(gltf, element, "translation", local->translation.raw, 3) &&
           gltf_numbers(gltf, element, "rotation", local->rotation.raw, 4) &&
           gltf_numbers(gltf, element, "scale", local->scale.raw, 3);
}

static bool link_children(Gltf *gltf, Element element) {
    Element children = element_child(element, "children"), child;
    for (size_t i = 0; i < json_array_size(children.json); i++) {
        if (!gltf_resolve(gltf, element_item(children, i), "a child", "nodes", &child))
            return false;
        int *parent = &gltf->import->nodes[child.index].parent;
        if (*parent >= 0 && *parent != element.index) {
            return GLTF_FAIL(gltf, child, "it is a child of both nodes[%d] and nodes[%d]", *parent,
                             element.index);
        }
        *parent = element.index;
    }
    return true;
}

/// 0 unless the node has a perspective camera. A faulty camera does not spoil a character.
static float read_field_of_view(Gltf *gltf, Element node) {
    Element camera;
    if (!gltf_follow(gltf, node, "camera", "cameras", &camera)) return 0;
    Element lens = element_child(camera, "perspective");
    double angle = json_number_value(element_child(lens, "yfov").json);
    return angle > 0 && angle < PI ? (float)angle : 0;
}

static bool read_nodes(Gltf *gltf) {
    Import *import = gltf->import;
    import->node_count = gltf_count(gltf, "nodes");
    if (!import_check_limit(import, import->node_count, IMPORT_MAX_NODES, "nodes")) return false;
    import->nodes = IMPORT_SCRATCH(import, Node, import->node_count);
    if (!import->nodes) return false;
    for (int i = 0; i < import->node_count; i++) import->nodes[i].parent = -1;
    for (int i = 0; i < import->node_count; i++) {
        Element element = gltf_element(gltf, "nodes", i);
        Node *node = &import->nodes[i];
        node->name = import_keep_name(import, element_string(element, "name", NULL));
        node->field_of_view = read_field_of_view(gltf, element);
        if (!node->name || !read_transform(gltf, element, &node->local) ||
            !link_children(gltf, element)) {
            return false;
        }
    }
    return true;
}

static bool read_inverse_binds(Gltf *gltf, Element element, Skin *skin) {
    Element accessor;
    Floats matrices;
    if (!gltf_follow(gltf, element, "inverseBindMatrices", "accessors", &accessor)) return false;
    if (!accessor.json) return true;
    if (!gltf_read_floats(gltf, accessor, 16, 16, &gltf->temporary, &matrices)) return false;
    if (matrices.count < (uint32_t)skin->joint_count) {
        return GLTF_FAIL(gltf, element, "it has %d joints but %u inverseBindMatrices",
                         skin->joint_count, matrices.count);
    }
    if (!numbers_are_usable(matrices.values, 16 * (size_t)skin->joint_count)) {
        return GLTF_FAIL(gltf, element, "its inverseBindMatrices are not finite");
    }
    for (int joint = 0; joint < skin->joint_count; joint++) {
        for (int column = 0; column < 4; column++) {
            memcpy(skin->inverse_binds[joint].raw[column],
                   matrices.values + 16 * joint + 4 * column, 3 * sizeof(float));
        }
    }
    return true;
}

static bool read_skin(Gltf *gltf, Element element, Skin *skin) {
    Import *import = gltf->import;
    Element joints = element_child(element, "joints"), joint;
    size_t count = json_array_size(joints.json);
    if (count == 0) return GLTF_FAIL(gltf, element, "it has no joints");
    if (!import_check_limit(import, count, MODEL_MAX_BONES, "bones")) return false;
    *skin =
        (Skin){IMPORT_SCRATCH(import, int, count), IMPORT_SCRATCH(import, Mat4, count), (int)count};
    if (!skin->joints || !skin->inverse_binds) return false;
    for (size_t i = 0; i < count; i++) {
        if (!gltf_resolve(gltf, element_item(joints, i), "a joint", "nodes", &joint)) return false;
        skin->joints[i] = joint.index;
        skin->inverse_binds[i] = m4_identity();
    }
    return read_inverse_binds(gltf, element, skin);
}

static bool read_skins(Gltf *gltf) {
    Import *import = gltf->import;
    import->skin_count = gltf_count(gltf, "skins");
    if (!import_check_limit(import, import->skin_count, IMPORT_MAX_SKINS, "skins")) return false;
    import->skins = IMPORT_SCRATCH(import, Skin, import->skin_count);
    if (!import->skins) return false;
    for (int i = 0; i < import->skin_count; i++) {
        if (!read_skin(gltf, gltf_element(gltf, "skins", i), &import->skins[i])) return false;
    }
    return true;
}

/// `shared` holds each mesh's primitives once they are read, for other nodes to use too.
static bool instantiate_mesh(Gltf *gltf, Element node, Primitive **shared) {
    Element mesh, skin;
    if (!gltf_follow(gltf, node, "mesh", "meshes", &mesh) ||
        !gltf_follow(gltf, node, "skin", "skins", &skin)) {
        return false;
    }
    if (!mesh.json) return true;
    Element list = element_child(mesh, "primitives"), own_weights = element_child(node, "weights");
    size_t count = json_array_size(list.json);
    Primitive *primitives = own_weights.json ? NULL : shared[mesh.index];
    if (!primitives) {
        Element weights = own_weights.json ? own_weights : element_child(mesh, "weights");
        primitives = IMPORT_SCRATCH(gltf->import, Primitive, count);
        if (!primitives) return false;
        for (size_t i = 0; i < count; i++) {
            if (!gltf_read_primitive(gltf, element_item(list, i), weights, &primitives[i])) {
                return false;
            }
        }
        if (!own_weights.json) shared[mesh.index] = primitives;
    }
    if (!import_charge(gltf->import, count, sizeof(Instance))) return false;
    for (size_t i = 0; i < count; i++) {
        if (!import_add_instance(gltf->import, &primitives[i], node.index, skin.index))
            return false;
    }
    return true;
}

/// Whether KHR_node_visibility hides the node or one of its ancestors.
static bool is_hidden(const Gltf *gltf, int node) {
    for (int depth = 0; node >= 0 && depth < IMPORT_MAX_NESTING; depth++) {
        Element visibility =
            element_extension(gltf_element(gltf, "nodes", node), "KHR_node_visibility");
        if (json_is_false(element_child(visibility, "visible").json)) return true;
        node = gltf->import->nodes[node].parent;
    }
    return false;
}

/// Adds the visible meshes of the default scene, or of every node if there is none.
static bool instantiate_scene(Gltf *gltf) {
    Import *import = gltf->import;
    Element scene, root;
    if (!gltf_follow(gltf, (Element){.json = gltf->root}, "scene", "scenes", &scene)) return false;
    Element roots = element_child(scene.json ? scene : gltf_element(gltf, "scenes", 0), "nodes");
    bool *is_root = IMPORT_SCRATCH(import, bool, import->node_count);
    Primitive **shared = IMPORT_SCRATCH(import, Primitive *, gltf_count(gltf, "meshes"));
    if (!is_root || !shared) return false;
    for (size_t i = 0; i < json_array_size(roots.json); i++) {
        if (!gltf_resolve(gltf, element_item(roots, i), "a node", "nodes", &root)) return false;
        is_root[root.index] = true;
    }
    for (int i = 0; i < import->node_count; i++) {
        // Cycles and deeper nesting are refused later, whatever the format.
        int node = i;
        for (int depth = 0; node >= 0 && !is_root[node] && depth < IMPORT_MAX_NESTING; depth++) {
            node = import->nodes[node].parent;
        }
        bool shown = (node >= 0 || !roots.json) &&
                     element_child(gltf_element(gltf, "nodes", i), "mesh").json &&
                     !is_hidden(gltf, i);
        if (shown && !instantiate_mesh(gltf, gltf_element(gltf, "nodes", i), shared)) return false;
    }
    if (import->instances.count > 0 || import->node_count > 0 || !gltf_count(gltf, "meshes")) {
        return true;
    }
    return import_warn(import, "no node shows its meshes");
}

bool gltf_read_scene(Gltf *gltf) {
    return read_nodes(gltf) && read_skins(gltf) && gltf_read_vrm(gltf) && instantiate_scene(gltf);
}
