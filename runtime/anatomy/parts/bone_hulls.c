// Wraps each bone's skin in a convex hull.
#include "anatomy/parts/part_shapes.h"

/// Of the body's area. A bone with less skin shares its parent's hull.
static const float LEAST_HULL_AREA = 0.004f;
/// Of the body's size: the thickness given to a part that has no skin of its own.
static const float BARE_RADIUS = 0.02f;
static const float LEAST_WEIGHT_MARGIN = 1e-3f; ///< Keeps an edge's crossing point defined.
/// Of the depth of the largest hull's centre: how deep a part's centre of volume must lie.
static const float LEAST_CENTER_DEPTH = 0.6f;

/// The points of every hull, gathered by counting first and storing second.
typedef struct PointClouds {
    int *hull_nodes; ///< For each node, the node whose hull it shares.
    int *starts, *counts;
    Vec3 *points; ///< Null while counting.
} PointClouds;

static void add_point(PointClouds *clouds, int node, Vec3 point) {
    if (clouds->points) clouds->points[clouds->starts[node] + clouds->counts[node]] = point;
    clouds->counts[node]++;
}

static void group_nodes(const RigAnalysis *rig, int *hull_nodes) {
    const Anatomy *anatomy = rig->anatomy;
    float least = LEAST_HULL_AREA * rig->body.area;
    for (int k = 0; k < rig->order_count; k++) {
        int index = rig->order[k];
        const Node *node = &rig->nodes[index];
        bool starts_part = anatomy->parts[anatomy->bone_parts[index]].bone == index;
        bool joins_parent = !starts_part && node->skin.area < least &&
                            anatomy->bone_parts[node->parent] == anatomy->bone_parts[index];
        hull_nodes[index] = joins_parent ? hull_nodes[node->parent] : index;
    }
}

/// How much more the vertex follows hull `a` than hull `b`.
static float weight_margin(const RigAnalysis *rig, const PointClouds *clouds,
                           const GoreVertex *vertex, int a, int b) {
    float sum = 0;
    for (int k = 0; k < GORE_MAX_INFLUENCES && vertex->weights[k] > 0; k++) {
        int node = rig->nodes[vertex->bones[k]].owner;
        int hull = rig->nodes[node].in_tree ? clouds->hull_nodes[node] : NO_NODE;
        sum += hull == a ? vertex->weights[k] : hull == b ? -vertex->weights[k] : 0;
    }
    return fmaxf(sum, LEAST_WEIGHT_MARGIN);
}

/// Where an edge passes from one bone's skin to another's, both hulls get the point, so that long
/// triangles leave no gap at a joint.
static void add_crossings(const RigAnalysis *rig, PointClouds *clouds, const uint32_t *corners) {
    int hulls[3];
    Vec3 points[3];
    for (int i = 0; i < 3; i++) {
        int node = rig->vertex_nodes[corners[i]];
        if (node == NO_NODE || !rig->nodes[node].in_tree) return;
        hulls[i] = clouds->hull_nodes[node];
        points[i] = v3_from_public(rig->vertices[corners[i]].position);
    }
    int crossed = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        if (hulls[i] == hulls[j]) continue;
        float here = weight_margin(rig, clouds, &rig->vertices[corners[i]], hulls[i], hulls[j]);
        float there = weight_margin(rig, clouds, &rig->vertices[corners[j]], hulls[j], hulls[i]);
        Vec3 crossing = v3_lerp(points[i], points[j], here / (here + there));
        add_point(clouds, hulls[i], crossing);
        add_point(clouds, hulls[j], crossing);
        crossed++;
    }
    Vec3 middle = v3_scale(v3_add(v3_add(points[0], points[1]), points[2]), 1.0f / 3);
    for (int i = 0; crossed == 3 && i < 3; i++) add_point(clouds, hulls[i], middle);
}

/// A part whose skin is hidden or missing, as under a skirt, gets a rod along its bone.
static void add_bare_parts(const RigAnalysis *rig, PointClouds *clouds) {
    const Anatomy *anatomy = rig->anatomy;
    bool covered[ANATOMY_MAX_PARTS] = {0};
    for (int i = 0; i < rig->node_count; i++) {
        covered[anatomy->bone_parts[i]] |= rig->nodes[i].in_tree && rig->nodes[i].skin.area > 0;
    }
    for (int p = 0; p < anatomy->part_count; p++) {
        const Node *node = &rig->nodes[anatomy->parts[p].bone];
        Vec3 end =
            node->main_child == NO_NODE ? node->skin_end : rig->nodes[node->main_child].pivot;
        // The corners of an octahedron round each end.
        for (int i = 0; !covered[p] && i < 12; i++) {
            Vec3 point = i < 6 ? node->pivot : end;
            point.raw[i % 3] += BARE_RADIUS * rig->size * (i % 6 < 3 ? 1.0f : -1.0f);
            add_point(clouds, anatomy->parts[p].bone, point);
        }
    }
}

static void gather_points(const RigAnalysis *rig, PointClouds *clouds) {
    const GoreMesh *mesh = &rig->anatomy->mesh;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        int node = rig->vertex_nodes[i];
        if (node == NO_NODE || !rig->nodes[node].in_tree) continue;
        add_point(clouds, clouds->hull_nodes[node], v3_from_public(mesh->vertices[i].position));
    }
    for (uint32_t i = 0; i + 2 < mesh->index_count; i += 3) {
        add_crossings(rig, clouds, &mesh->indices[i]);
    }
    add_bare_parts(rig, clouds);
}

static float depth_in_hull(const Hull *hull, Vec3 point) {
    float depth = INFINITY;
    for (int i = 0; i < hull->plane_count; i++) {
        depth = fminf(depth, -plane_distance(hull->planes[i], point));
    }
    return depth;
}

/// The centre of the part's volume if that is deep in a hull; else that of its largest hull. A head
/// always takes the latter, which is the skull and not the neck.
static void find_center(Part *part, const BoneHull *hulls, int count) {
    const BoneHull *largest = &hulls[0];
    Vec3 moment = v3(0, 0, 0);
    for (int i = 0; i < count; i++) {
        part->volume += hulls[i].hull.volume;
        moment = v3_add_scaled(moment, hulls[i].hull.center, hulls[i].hull.volume);
        if (hulls[i].hull.volume > largest->hull.volume) largest = &hulls[i];
    }
    part->center = largest->hull.center;
    part->center_bone = largest->bone;
    if (part->zone == ZONE_HEAD || !(part->volume > 0)) return;
    Vec3 middle = glms_vec3_divs(moment, part->volume);
    float best = LEAST_CENTER_DEPTH * depth_in_hull(&largest->hull, part->center);
    for (int i = 0; i < count; i++) {
        float depth = depth_in_hull(&hulls[i].hull, middle);
        if (depth <= best) continue;
        best = depth;
        part->center = middle;
        part->center_bone = hulls[i].bone;
    }
}

bool bone_hulls_build(RigAnalysis *rig, Error *error) {
    Anatomy *anatomy = rig->anatomy;
    PointClouds clouds = {.hull_nodes = ARENA_NEW(&rig->scratch, int, rig->node_count),
                          .starts = ARENA_NEW(&rig->scratch, int, rig->node_count),
                          .counts = ARENA_NEW(&rig->scratch, int, rig->node_count)};
    if (!clouds.hull_nodes || !clouds.starts || !clouds.counts) return FAIL_MEMORY(error);
    group_nodes(rig, clouds.hull_nodes);
    gather_points(rig, &clouds);
    int point_count = 0, hull_count = 0;
    for (int i = 0; i < rig->node_count; i++) {
        clouds.starts[i] = point_count;
        point_count += clouds.counts[i];
        hull_count += clouds.counts[i] > 0;
        clouds.counts[i] = 0;
    }
    clouds.points = ARENA_NEW(&rig->scratch, Vec3, point_count);
    anatomy->hulls = ARENA_NEW(&anatomy->arena, BoneHull, hull_count);
    if (!clouds.points || !anatomy->hulls) return FAIL_MEMORY(error);
    gather_points(rig, &clouds);

    for (int part = 0; part < anatomy->part_count; part++) {
        int first = anatomy->hull_count;
        for (int bone = 0; bone < rig->node_count; bone++) {
            if (anatomy->bone_parts[bone] != part || clouds.counts[bone] == 0) continue;
            BoneHull *hull = &anatomy->hulls[anatomy->hull_count++];
            *hull = (BoneHull){.bone = bone, .part = part};
            if (!hull_build(&anatomy->arena, clouds.points + clouds.starts[bone],
                            clouds.counts[bone], &hull->hull)) {
                return FAIL_MEMORY(error);
            }
        }
        find_center(&anatomy->parts[part], &anatomy->hulls[first], anatomy->hull_count - first);
    }
    return true;
}
