// Bounds a seam to the limb's own cross-section.
//
// A divider's distance field also crosses things that only pass near the joint: hair that hangs
// below the neck, a coat tail that a shin's weights reach, a ponytail beyond the jaw's plane. Cut
// there, they would leave scraps in mid-air. So the signs are corrected before the split:
//
//   1. A region is a connected set of points on one side. Contours run between regions.
//   2. A region is anchored, and keeps its side, if its contour is the limb's cross-section.
//   3. The other regions take the side of the anchored one that they hang on. A shell with no
//      anchored region goes whole to one side, by area.
//   4. Whatever then touches only the other side joins it.
//
// Regions change side whole, so no contour is moved or added.
#include "anatomy/flesh/disjoint_sets.h"
#include "anatomy/flesh/slicing/slicer.h"

/// A contour belongs to a joint within this many of the section's radii from its centre.
static const float joint_reach = 2;
/// A region is the body or the limb itself if it surrounds that part's centre, or has this share of
/// all the area on its side.
static const float main_area_share = 0.2f;
/// A shell that only passes the neck leaves with the head if this share of its area is in front.
/// Hair is rooted in the head and hangs far below it.
static const float head_area_share = 0.2f;
/// Things this near each other touch. In metres, on a human.
static const float contact_gap = 0.015f;

/// A contour goes round the limb if it passes through most of the sectors about its axis.
enum { SECTORS = 32, ENCIRCLING_SECTORS = 24, UNDECIDED = -1 };

typedef struct Region {
    Bounds bounds;
    float area;
    float shell_areas[2]; ///< At the root of a shell: the area behind, and in front.
    uint32_t sectors;     ///< Those through which its contours pass.
    bool front;           ///< The side that the distance field gave it.
    bool on_section;      ///< A contour of it lies on the cross-section.
    bool firm;            ///< It has skin that its weights alone put on its side.
    bool on_old_seam;     ///< It has a point that an earlier seam made.
    bool attached;        ///< Stage 4 has found that it touches the rest of its side.
    int side;             ///< 0 behind, 1 in front, or UNDECIDED.
} Region;

/// Two regions that a contour separates.
typedef struct Adjacency {
    int regions[2];
} Adjacency;

typedef struct RegionGraph {
    Slicer *slicer;
    const Divider *divider;
    int chunk;
    int *point_sets;
    int *point_regions; ///< For the root of each set, one more than its region.
    int *shells;        ///< Sets of regions.
    Region *regions;
    Adjacency *adjacencies;
    int region_count, adjacency_count;
} RegionGraph;

#define FOR_EACH_TRIANGLE(graph, triangle)                                                         \
    for (const Submesh *of_ = (graph)->slicer->editor.submeshes.items,                             \
                       *end_ = of_ + (graph)->slicer->editor.submeshes.count;                      \
         of_ < end_; of_++)                                                                        \
        if (submesh_is_of(of_, (graph)->chunk))                                                    \
            for (const uint32_t *(triangle) = of_->wedges;                                         \
                 (triangle) < of_->wedges + of_->range.index_count; (triangle) += 3)

static int point_of(const RegionGraph *graph, uint32_t wedge) {
    return (int)graph->slicer->editor.wedges.items[wedge].point;
}

static int *region_number(const RegionGraph *graph, uint32_t wedge) {
    return &graph->point_regions[sets_find(graph->point_sets, point_of(graph, wedge))];
}

/// Joins the points of each region, and counts the regions and the triangles that contours cross.
static bool find_regions(RegionGraph *graph) {
    const ChunkEditor *editor = &graph->slicer->editor;
    Arena *scratch = editor->scratch;
    graph->point_sets = ARENA_RAW(scratch, int, editor->wedges.count);
    graph->point_regions = ARENA_NEW(scratch, int, editor->wedges.count);
    // One more than some point of each accessory, which is one region however many shells it has.
    int *accessory_points = ARENA_NEW(scratch, int, graph->slicer->anatomy->skeleton.bone_count);
    if (!graph->point_sets || !graph->point_regions || !accessory_points) return false;
    for (int i = 0; i < editor->wedges.count; i++) graph->point_sets[i] = i;
    int crossed_count = 0;
    FOR_EACH_TRIANGLE(graph, triangle) {
        int crossed_edges = 0, point = point_of(graph, triangle[0]);
        for (int from = 2, to = 0; to < 3; from = to++) {
            if ((editor_distance(editor, triangle[from]) > 0) !=
                (editor_distance(editor, triangle[to]) > 0)) {
                crossed_edges++;
                continue;
            }
            sets_join(graph->point_sets, point_of(graph, triangle[from]),
                      point_of(graph, triangle[to]));
        }
        crossed_count += crossed_edges > 0;
        int accessory = slicer_accessory_at(graph->slicer, (uint32_t)point);
        if (accessory < 0) continue;
        if (accessory_points[accessory] == 0) accessory_points[accessory] = point + 1;
        sets_join(graph->point_sets, point, accessory_points[accessory] - 1);
    }
    FOR_EACH_TRIANGLE(graph, triangle) {
        for (int i = 0; i < 3; i++) {
            int *number = region_number(graph, triangle[i]);
            if (*number == 0) *number = ++graph->region_count;
        }
    }
    graph->regions = ARENA_RAW(scratch, Region, graph->region_count);
    graph->shells = ARENA_RAW(scratch, int, graph->region_count);
    graph->adjacencies = ARENA_RAW(scratch, Adjacency, crossed_count);
    if (!graph->regions || !graph->shells || !graph->adjacencies) return false;
    for (int i = 0; i < graph->region_count; i++) {
        graph->regions[i] = (Region){.bounds = bounds_empty(), .side = UNDECIDED};
        graph->shells[i] = i;
    }
    return true;
}

static int sector_of(const Divider *divider, Vec3 point) {
    Vec3 axis = v3_direction(divider->plane.normal, v3(0, 1, 0));
    Vec3 across = v3_perpendicular(axis), offset = v3_sub(point, divider->center);
    float turns = atan2f(v3_dot(offset, v3_cross(axis, across)), v3_dot(offset, across)) / (2 * PI);
    return (int)fmaxf((turns + 1) * SECTORS, 0) % SECTORS;
}

/// The sectors from one end of a segment to the other, the short way round.
static uint32_t sectors_between(const Divider *divider, const Vec3 ends[2]) {
    int sector = sector_of(divider, ends[0]), last = sector_of(divider, ends[1]);
    int step = (last - sector + SECTORS) % SECTORS <= SECTORS / 2 ? 1 : SECTORS - 1;
    uint32_t sectors = UINT32_C(1) << last;
    for (; sector != last; sector = (sector + step) % SECTORS) sectors |= UINT32_C(1) << sector;
    return sectors;
}

static void add_segment(RegionGraph *graph, Adjacency between, const Vec3 ends[2]) {
    const Divider *divider = graph->divider;
    Vec3 middle = v3_lerp(ends[0], ends[1], 0.5f);
    bool near = v3_distance(middle, divider->center) < joint_reach * divider->radius;
    graph->adjacencies[graph->adjacency_count++] = between;
    sets_join(graph->shells, between.regions[0], between.regions[1]);
    for (int side = 0; side < 2; side++) {
        Region *region = &graph->regions[between.regions[side]];
        region->bounds = bounds_include(region->bounds, middle);
        if (region->on_section) continue;
        if (divider->kind == SEAM_SLICE) {
            // Hulls wrap the flesh, and leave out hair and whatever else is only carried.
            region->on_section = slicer_hulls_hold(graph->slicer, graph->chunk, middle,
                                                   contact_gap * graph->slicer->model->size);
        } else if (divider->kind == SEAM_JOINT) {
            region->on_section = near;
        } else if (near) {
            region->sectors |= sectors_between(divider, ends);
            region->on_section = __builtin_popcount(region->sectors) >= ENCIRCLING_SECTORS;
        }
    }
}

/// The share of a triangle's area that is on one corner's side and is credited to that corner.
static float corner_share(const float distances[3], int corner) {
    for (int lone = 0; lone < 3; lone++) {
        float a = distances[lone], b = distances[(lone + 1) % 3], c = distances[(lone + 2) % 3];
        if ((a > 0) == (b > 0) || (a > 0) == (c > 0)) continue;
        float share = a / (a - b) * a / (a - c);
        return corner == lone ? share : (1 - share) / 2;
    }
    return 1.0f / 3;
}

static void measure_triangle(RegionGraph *graph, const uint32_t *triangle) {
    const ChunkEditor *editor = &graph->slicer->editor;
    Vec3 positions[3], ends[2];
    float distances[3];
    for (int i = 0; i < 3; i++) {
        positions[i] = editor->wedges.items[triangle[i]].posed;
        distances[i] = editor_distance(editor, triangle[i]);
    }
    float area =
        v3_length(v3_cross(v3_sub(positions[1], positions[0]), v3_sub(positions[2], positions[0])));
    Adjacency between = {0};
    for (int i = 0; i < 3; i++) {
        const Wedge *wedge = &editor->wedges.items[triangle[i]];
        int index = between.regions[distances[i] > 0] = *region_number(graph, triangle[i]) - 1;
        Region *region = &graph->regions[index];
        region->front = distances[i] > 0;
        region->area += area * corner_share(distances, i) / 2;
        region->bounds = bounds_include(region->bounds, positions[i]);
        region->on_old_seam |= wedge->point >= graph->slicer->accessory_count;
        region->firm = region->firm || divider_side_is_firm(graph->divider, wedge, region->front);
    }
    if (triangle_crossing(positions, distances, ends)) add_segment(graph, between, ends);
}

static bool boxes_touch(Bounds a, Bounds b, float gap) {
    Vec3 apart = v3_max(v3_sub(a.low, b.high), v3_sub(b.low, a.high));
    return glms_vec3_max(apart) <= gap;
}

static bool is_anchored(const Divider *divider, const Region *region, float side_area) {
    Vec3 core = divider->cores[region->front];
    bool main = region->area >= main_area_share * side_area ||
                boxes_touch(region->bounds, (Bounds){core, core}, 0);
    switch (divider->kind) {
    case SEAM_JOINT:
        return region->on_section || main;
    case SEAM_HEAD:
        return region->on_section || main || (region->front && region->firm);
    case SEAM_NECK_TOP:
        return region->front || region->on_old_seam;
    case SEAM_SLICE:
        return region->on_section;
    }
    return true;
}

/// Stages 2 and 3.
static void choose_sides(RegionGraph *graph) {
    Region *regions = graph->regions;
    SeamKind kind = graph->divider->kind;
    float side_areas[2] = {0, 0};
    for (int i = 0; i < graph->region_count; i++) {
        side_areas[regions[i].front] += regions[i].area;
        regions[sets_find(graph->shells, i)].shell_areas[regions[i].front] += regions[i].area;
    }
    for (int i = 0; i < graph->region_count; i++) {
        if (is_anchored(graph->divider, &regions[i], side_areas[regions[i].front]))
            regions[i].side = regions[i].front;
        else if (kind == SEAM_NECK_TOP)
            regions[i].side = 1;
    }
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (int i = 0; i < graph->adjacency_count; i++) {
            int *a = &regions[graph->adjacencies[i].regions[0]].side;
            int *b = &regions[graph->adjacencies[i].regions[1]].side;
            if ((*a == UNDECIDED) == (*b == UNDECIDED)) continue;
            *a = *b = *a == UNDECIDED ? *b : *a;
            spreading = true;
        }
    }
    float front_share = kind == SEAM_HEAD ? head_area_share : 0.5f;
    for (int i = 0; i < graph->region_count; i++) {
        const float *areas = regions[sets_find(graph->shells, i)].shell_areas;
        if (regions[i].side != UNDECIDED) continue;
        regions[i].side = areas[0] + areas[1] > 0 ? areas[1] > front_share * (areas[0] + areas[1])
                                                  : regions[i].front;
    }
}

/// Whether a region surely holds to the rest of its side.
static bool is_seed(const Divider *divider, const Region *region) {
    if (region->on_section) return true;
    return divider->kind == SEAM_HEAD && region->bounds.low.y < divider->center.y;
}

/// Stage 4: grows a box from the seeds of `side`, and gives what it never reaches to the other.
static void move_floaters(RegionGraph *graph, int side) {
    float gap = contact_gap * graph->slicer->model->size;
    Region *regions = graph->regions, *end = regions + graph->region_count;
    Bounds held = bounds_empty(), other = bounds_empty();
    for (bool growing = true; growing;) {
        growing = false;
        for (Region *region = regions; region < end; region++) {
            if (region->side != side) {
                other =
                    bounds_include(bounds_include(other, region->bounds.low), region->bounds.high);
            } else if (!region->attached && (is_seed(graph->divider, region) ||
                                             boxes_touch(held, region->bounds, gap))) {
                held =
                    bounds_include(bounds_include(held, region->bounds.low), region->bounds.high);
                region->attached = growing = true;
            }
        }
    }
    if (held.low.x > held.high.x) return;
    for (Region *region = regions; region < end; region++) {
        if (region->side == side && !region->attached && boxes_touch(other, region->bounds, gap))
            region->side = !side;
    }
}

bool slicer_bound_seam(Slicer *slicer, int chunk, const Divider *divider) {
    RegionGraph graph = {.slicer = slicer, .divider = divider, .chunk = chunk};
    if (!find_regions(&graph)) return false;
    FOR_EACH_TRIANGLE(&graph, triangle) measure_triangle(&graph, triangle);
    choose_sides(&graph);
    if (divider->kind == SEAM_HEAD) move_floaters(&graph, 0);
    if (divider->kind == SEAM_SLICE) move_floaters(&graph, 1);
    FOR_EACH_TRIANGLE(&graph, triangle) {
        for (int i = 0; i < 3; i++) {
            float *distance = &slicer->editor.wedges.items[point_of(&graph, triangle[i])].distance;
            bool front = graph.regions[*region_number(&graph, triangle[i]) - 1].side;
            *distance = copysignf(*distance, front ? 1 : -1);
        }
    }
    return true;
}
