// Spring bones, from VRM 0.x's secondaryAnimation and from VRMC_springBone. They only decorate, so
// an entry that names no node is left out with a warning, and the model still loads.
#include "model/gltf/gltf.h"

#include "base/math.h"

static const float vrm0_leaf_length = 0.07f; ///< Metres that VRM 0 adds past a chain's last bone.
static const float largest_setting = 1e4f;
enum { MAX_COLLIDERS = 1024, MAX_COLLIDERS_OF_A_SPRING = 256 };

typedef struct SpringReader {
    Import *import;
    DeclaredSprings *springs;
    const json_t *groups; ///< The file's collider groups.
    bool is_vrm0;
    int *group_starts; ///< In VRM 0: each group's first collider, and one more for the end.
    bool *swings;      ///< For each node.
    int *first_child, *next_sibling;
    bool has_fault;
} SpringReader;

static float number_in(const json_t *value, float fallback, float low, float high) {
    return json_is_number(value) ? (float)fmin(fmax(json_number_value(value), low), high)
                                 : fallback;
}

static float setting(const json_t *object, const char *key, float fallback) {
    return number_in(json_object_get(object, key), fallback, 0, largest_setting);
}

/// VRM 1 writes an array. VRM 0 writes an object, in Unity's axes, whose Z is the opposite of ours.
static Vec3 vector_at(const json_t *object, const char *key, Vec3 vector) {
    static const char *const axes[] = {"x", "y", "z"};
    const json_t *value = json_object_get(object, key);
    for (size_t i = 0; i < 3; i++) {
        const json_t *item =
            json_is_array(value) ? json_array_get(value, i) : json_object_get(value, axes[i]);
        vector.raw[i] = number_in(item, vector.raw[i], -largest_setting, largest_setting);
    }
    if (json_is_object(value)) vector.z = -vector.z;
    return vector;
}

/// -1, noting the fault, unless `value` is an index below `count`.
static int index_in(SpringReader *reader, const json_t *value, int count) {
    double index = json_is_number(value) ? json_number_value(value) : -1;
    if (index >= 0 && index < count) return (int)index;
    reader->has_fault = true;
    return -1;
}

static int node_at(SpringReader *reader, const json_t *object) {
    return index_in(reader, json_object_get(object, "node"), reader->import->node_count);
}

static SpringSettings read_settings(const SpringReader *reader, const json_t *object) {
    // VRM 0 does spell it "stiffiness".
    return (SpringSettings){
        .stiffness = setting(object, reader->is_vrm0 ? "stiffiness" : "stiffness", 1),
        .drag = fminf(setting(object, "dragForce", 0.5f), 1),
        .radius = setting(object, "hitRadius", 0),
        .gravity =
            v3_scale(v3_direction(vector_at(object, "gravityDir", v3(0, -1, 0)), v3(0, 0, 0)),
                     setting(object, "gravityPower", 0))};
}

static void add_collider(SpringReader *reader, int node, const json_t *shape) {
    DeclaredSprings *springs = reader->springs;
    reader->has_fault |= springs->collider_count == MAX_COLLIDERS;
    if (springs->collider_count == MAX_COLLIDERS) return;
    Vec3 from = vector_at(shape, "offset", v3(0, 0, 0));
    springs->colliders[springs->collider_count++] = (SpringCollider){
        shape ? node : -1, from, vector_at(shape, "tail", from), setting(shape, "radius", 0)};
}

static void read_colliders(SpringReader *reader, const json_t *extension) {
    const json_t *list = reader->is_vrm0 ? reader->groups : json_object_get(extension, "colliders");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i), *shape = json_object_get(entry, "shape");
        int node = node_at(reader, entry);
        if (!reader->is_vrm0) {
            const json_t *sphere = json_object_get(shape, "sphere");
            add_collider(reader, node, sphere ? sphere : json_object_get(shape, "capsule"));
            continue;
        }
        const json_t *spheres = json_object_get(entry, "colliders");
        for (size_t k = 0; k < json_array_size(spheres); k++)
            add_collider(reader, node, json_array_get(spheres, k));
        reader->group_starts[i + 1] = reader->springs->collider_count;
    }
}

/// Starts a joint with what all those of one spring share: its center and its colliders.
static bool read_shared(SpringReader *reader, const json_t *spring, DeclaredSpring *joint) {
    const json_t *groups = json_object_get(spring, "colliderGroups"),
                 *center = json_object_get(spring, "center");
    int found[MAX_COLLIDERS_OF_A_SPRING], count = 0;
    for (size_t i = 0; i < json_array_size(groups); i++) {
        int group =
            index_in(reader, json_array_get(groups, i), (int)json_array_size(reader->groups));
        if (group < 0) continue;
        const json_t *members =
            json_object_get(json_array_get(reader->groups, (size_t)group), "colliders");
        for (size_t k = 0; k < json_array_size(members) && count < MAX_COLLIDERS_OF_A_SPRING; k++) {
            int collider = reader->is_vrm0 ? reader->group_starts[group] + (int)k
                                           : index_in(reader, json_array_get(members, k),
                                                      reader->springs->collider_count);
            if (collider >= 0 && collider < reader->springs->collider_count)
                found[count++] = collider;
        }
    }
    int *colliders = IMPORT_KEEP(reader->import, int, count);
    for (int i = 0; colliders && i < count; i++) colliders[i] = found[i];
    bool has_center = json_is_number(center) && json_number_value(center) >= 0;
    *joint = (DeclaredSpring){
        .center = has_center ? index_in(reader, center, reader->import->node_count) : -1,
        .colliders = colliders,
        .collider_count = count};
    return colliders != NULL;
}

/// A node that swings already keeps what it has.
static void add_joint(SpringReader *reader, DeclaredSpring joint, int node, Vec3 tail) {
    if (reader->swings[node]) return;
    reader->swings[node] = true;
    joint.bone = node;
    joint.tail = tail;
    reader->springs->joints[reader->springs->joint_count++] = joint;
}

static void add_vrm0_joint(SpringReader *reader, DeclaredSpring joint, int node) {
    const Node *nodes = reader->import->nodes;
    int child = reader->first_child[node];
    Vec3 onward = quat_rotate(quat_inverse(quat_normalize(nodes[node].local.rotation)),
                              nodes[node].local.translation);
    add_joint(reader, joint, node,
              child >= 0 ? nodes[child].local.translation
                         : v3_scale(v3_direction(onward, v3(0, 0, 0)), vrm0_leaf_length));
}

/// A VRM 0 group names roots. Each swings with all below it, and points at its first child.
static void read_vrm0_group(SpringReader *reader, const json_t *group, DeclaredSpring joint) {
    const json_t *roots = json_object_get(group, "bones");
    const DeclaredSprings *springs = reader->springs;
    int next = springs->joint_count;
    joint.settings = read_settings(reader, group);
    for (size_t i = 0; i < json_array_size(roots); i++) {
        int root = index_in(reader, json_array_get(roots, i), reader->import->node_count);
        if (root >= 0) add_vrm0_joint(reader, joint, root);
    }
    for (; next < springs->joint_count; next++) {
        for (int child = reader->first_child[springs->joints[next].bone]; child >= 0;
             child = reader->next_sibling[child])
            add_vrm0_joint(reader, joint, child);
    }
}

/// A VRM 1 spring lists its joints. Each points at the next, which may be several nodes below it,
/// and the last is only a tail.
static void read_vrm1_spring(SpringReader *reader, const json_t *spring, DeclaredSpring joint) {
    const json_t *joints = json_object_get(spring, "joints");
    const Node *nodes = reader->import->nodes;
    for (size_t i = 0; i + 1 < json_array_size(joints); i++) {
        int node = node_at(reader, json_array_get(joints, i)),
            below = node_at(reader, json_array_get(joints, i + 1));
        Vec3 tail = v3(0, 0, 0);
        for (int depth = 0; below >= 0 && below != node && depth < IMPORT_MAX_NESTING; depth++) {
            Mat4 local = m4_from_transform(&nodes[below].local);
            tail = m4_point(&local, tail);
            below = nodes[below].parent;
        }
        joint.settings = read_settings(reader, json_array_get(joints, i));
        reader->has_fault |= below != node;
        if (node >= 0 && below == node) add_joint(reader, joint, node, tail);
    }
}

static bool start_reading(SpringReader *reader, const Gltf *gltf) {
    Import *import = reader->import;
    reader->springs->joints = IMPORT_KEEP(import, DeclaredSpring, import->node_count);
    reader->springs->colliders = IMPORT_KEEP(import, SpringCollider, MAX_COLLIDERS);
    reader->group_starts = IMPORT_SCRATCH(import, int, json_array_size(reader->groups) + 1);
    reader->swings = IMPORT_SCRATCH(import, bool, import->node_count);
    reader->first_child = IMPORT_SCRATCH(import, int, import->node_count);
    reader->next_sibling = IMPORT_SCRATCH(import, int, import->node_count);
    if (!reader->springs->joints || !reader->springs->colliders || !reader->group_starts ||
        !reader->swings || !reader->first_child || !reader->next_sibling)
        return false;
    // The first child is the first in its parent's list, whatever the order of the nodes.
    for (int node = 0; node < import->node_count; node++)
        reader->first_child[node] = reader->next_sibling[node] = -1;
    for (int node = 0; node < import->node_count; node++) {
        const json_t *children =
            json_object_get(gltf_element(gltf, "nodes", node).json, "children");
        for (size_t i = json_array_size(children); i-- > 0;) {
            int child = index_in(reader, json_array_get(children, i), import->node_count);
            if (child < 0 || reader->swings[child]) continue;
            reader->swings[child] = true; // For now, that it has been listed.
            reader->next_sibling[child] = reader->first_child[node];
            reader->first_child[node] = child;
        }
    }
    for (int node = 0; node < import->node_count; node++) reader->swings[node] = false;
    return true;
}

bool gltf_read_springs(Gltf *gltf) {
    Element root = {.json = gltf->root};
    const json_t *vrm1 = element_extension(root, "VRMC_springBone").json;
    const json_t *extension =
        vrm1 ? vrm1 : json_object_get(element_extension(root, "VRM").json, "secondaryAnimation");
    const json_t *list = json_object_get(extension, vrm1 ? "springs" : "boneGroups");
    if (json_array_size(list) == 0) return true;
    SpringReader reader = {gltf->import, &gltf->import->model->springs,
                           json_object_get(extension, "colliderGroups"), .is_vrm0 = !vrm1};
    if (!start_reading(&reader, gltf)) return false;
    read_colliders(&reader, extension);
    for (size_t i = 0; i < json_array_size(list); i++) {
        DeclaredSpring joint;
        if (!read_shared(&reader, json_array_get(list, i), &joint)) return false;
        (vrm1 ? read_vrm1_spring : read_vrm0_group)(&reader, json_array_get(list, i), joint);
    }
    return !reader.has_fault ||
           import_warn(
               gltf->import,
               "%s: some entries name no node or collider that they can use, and are left out",
               vrm1 ? "VRMC_springBone" : "secondaryAnimation");
}
