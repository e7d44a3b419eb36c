#include "anatomy/flesh/skin_tree.h"

#include "base/math.h"

enum {
    LEAF_TRIANGLES = 8,
    /// Below this depth nodes are halved by count, which bounds the depth whatever the geometry.
    DEEPEST_SPATIAL_SPLIT = 24,
};

typedef struct TreeBuilder {
    const GoreMesh *mesh;
    Arena *arena;
    Vec3 *centroids; ///< For each triangle.
    Vec3
        *corners; ///< For each index: closer together than the vertices, as every level reads them.
    float *weights; ///< For each bone; all zero between nodes.
    int *bones;     ///< Those that have a weight.
} TreeBuilder;

static const GoreVertex *corner_of(const GoreMesh *mesh, uint32_t triangle, uint32_t corner) {
    return &mesh->vertices[mesh->indices[triangle + corner]];
}

/// Lists a bone that is new to the node. Returns the new count.
static int add_bone(TreeBuilder *builder, int count, int bone, float weight) {
    if (builder->weights[bone] == 0) builder->bones[count++] = bone;
    builder->weights[bone] = glm_max(builder->weights[bone], weight);
    return count;
}

static bool store_bones(TreeBuilder *builder, SkinNode *node, int count) {
    NodeBone *bones = ARENA_RAW(builder->arena, NodeBone, count);
    for (int i = 0; i < count; i++) {
        if (bones) bones[i] = (NodeBone){builder->bones[i], builder->weights[builder->bones[i]]};
        builder->weights[builder->bones[i]] = 0;
    }
    node->bones = bones;
    node->bone_count = count;
    return bones != NULL;
}

static bool measure_node(TreeBuilder *builder, SkinNode *node, Vec3 center, int main_bone) {
    float radius_squared = 0;
    int count = add_bone(builder, 0, main_bone, 1);
    for (int i = 0; i < node->triangle_count; i++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            Vec3 offset = v3_sub(builder->corners[node->triangles[i] + corner], center);
            radius_squared = glm_max(radius_squared, v3_length_squared(offset));
        }
    }
    for (int i = 0; !node->children && i < node->triangle_count; i++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            const GoreVertex *vertex = corner_of(builder->mesh, node->triangles[i], corner);
            for (int j = 0; j < GORE_MAX_INFLUENCES && vertex->weights[j] > 0; j++)
                count = add_bone(builder, count, vertex->bones[j], vertex->weights[j]);
        }
    }
    for (int side = 0; node->children && side < 2; side++) {
        const SkinNode *child = &node->children[side];
        for (int i = 0; i < child->bone_count; i++)
            count = add_bone(builder, count, child->bones[i].bone, child->bones[i].greatest_weight);
    }
    node->bounds = (Sphere){center, sqrtf(radius_squared)};
    return store_bones(builder, node, count);
}

/// Moves the triangles before the middle of the box's longest side to the front, and counts them.
static int partition(const TreeBuilder *builder, uint32_t *triangles, int count, Bounds box) {
    Vec3 size = v3_sub(box.high, box.low);
    int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2, before = 0;
    float middle = bounds_center(box).raw[axis];
    for (int i = 0; i < count; i++) {
        uint32_t triangle = triangles[i];
        // Without a branch, which would be unpredictable.
        bool is_before = builder->centroids[triangle / 3].raw[axis] < middle;
        int place = is_before ? before : i;
        triangles[i] = triangles[place];
        triangles[place] = triangle;
        before += is_before;
    }
    return before;
}

// NOLINTNEXTLINE(misc-no-recursion): DEEPEST_SPATIAL_SPLIT bounds the depth.
static bool build_node(TreeBuilder *builder, SkinNode *node, uint32_t *triangles, int count,
                       int main_bone, int depth) {
    *node = (SkinNode){.triangles = triangles, .triangle_count = count};
    Bounds box = bounds_empty();
    for (int i = 0; i < count; i++) box = bounds_include(box, builder->centroids[triangles[i] / 3]);
    if (count > LEAF_TRIANGLES) {
        int before = depth < DEEPEST_SPATIAL_SPLIT ? partition(builder, triangles, count, box) : 0;
        if (before == 0 || before == count) before = count / 2;
        SkinNode *children = ARENA_RAW(builder->arena, SkinNode, 2);
        if (!children || !build_node(builder, children, triangles, before, main_bone, depth + 1) ||
            !build_node(builder, children + 1, triangles + before, count - before, main_bone,
                        depth + 1)) {
            return false;
        }
        node->children = children;
    }
    return measure_node(builder, node, bounds_center(box), main_bone);
}

const SkinTree *skin_tree_build(const GoreMesh *mesh, int bone_count, Arena *arena,
                                Arena *scratch) {
    uint32_t count = mesh->index_count / 3;
    TreeBuilder builder = {mesh,
                           arena,
                           ARENA_NEW(scratch, Vec3, count),
                           ARENA_RAW(scratch, Vec3, mesh->index_count),
                           ARENA_NEW(scratch, float, bone_count),
                           ARENA_RAW(scratch, int, bone_count)};
    int *ends = ARENA_NEW(scratch, int, bone_count + 1);
    uint32_t *triangles = ARENA_RAW(arena, uint32_t, count);
    SkinNode *roots = ARENA_RAW(arena, SkinNode, bone_count);
    if (!builder.centroids || !builder.corners || !builder.weights || !builder.bones || !ends ||
        !triangles || !roots)
        return NULL;

    // A counting sort by the heaviest bone, so that each root has few bones and stays tight.
    for (uint32_t i = 0; i < count; i++) {
        ends[corner_of(mesh, 3 * i, 0)->bones[0] + 1]++;
        for (uint32_t corner = 0; corner < 3; corner++) {
            Vec3 position = v3_from_public(corner_of(mesh, 3 * i, corner)->position);
            builder.corners[3 * i + corner] = position;
            builder.centroids[i] = v3_add_scaled(builder.centroids[i], position, 1.0f / 3);
        }
    }
    for (int bone = 0; bone < bone_count; bone++) ends[bone + 1] += ends[bone];
    for (uint32_t i = 0; i < count; i++)
        triangles[ends[corner_of(mesh, 3 * i, 0)->bones[0]]++] = 3 * i;

    SkinTree tree = {roots, 0};
    for (int bone = 0, first = 0; bone < bone_count; first = ends[bone++]) {
        if (ends[bone] > first && !build_node(&builder, &roots[tree.root_count++],
                                              triangles + first, ends[bone] - first, bone, 0)) {
            return NULL;
        }
    }
    return ARENA_COPY(arena, SkinTree, &tree, 1);
}

/// Gershgorin's bound on the greatest eigenvalue of M^T M, which is exact without shear.
float skin_greatest_stretch(const Mat4 *skin, int bone_count) {
    float greatest = 0;
    for (const Mat4 *matrix = skin; matrix < skin + bone_count; matrix++) {
        Vec3 x = m4_column(matrix, 0), y = m4_column(matrix, 1), z = m4_column(matrix, 2);
        float longest = glm_max(v3_dot(x, x), glm_max(v3_dot(y, y), v3_dot(z, z)));
        float shear = fabsf(v3_dot(x, y)) + fabsf(v3_dot(y, z)) + fabsf(v3_dot(z, x));
        greatest = glm_max(greatest, longest + shear);
    }
    return sqrtf(greatest);
}

/// Each bone carries the bind sphere to one of radius r whose centre is d from the main bone's. A
/// skinned vertex is a convex combination of points in those spheres, so it is within
///   r + min(greatest d, sum of greatest_weight * d)
/// of the main bone's centre. The sum keeps a faint weight on a far bone from swelling the sphere.
Sphere skin_node_bounds(const SkinNode *node, const Mat4 *skin, float stretch) {
    const float rounding = 1e-4f; // metres
    Vec3 center = m4_point(&skin[node->bones[0].bone], node->bounds.center);
    float furthest = 0, weighted = 0;
    for (int i = 1; i < node->bone_count; i++) {
        float apart =
            v3_distance(m4_point(&skin[node->bones[i].bone], node->bounds.center), center);
        furthest = glm_max(furthest, apart);
        weighted += node->bones[i].greatest_weight * apart;
    }
    return (Sphere){center, stretch * node->bounds.radius + glm_min(furthest, weighted) + rounding};
}
