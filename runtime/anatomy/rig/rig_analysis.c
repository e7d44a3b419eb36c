// Measures the skin that each bone moves.
#include "anatomy/rig/rig_analysis.h"

#include "base/text.h"

#include <string.h>

enum { MAX_GUESSES = 128, MAX_WARNINGS = 16 };

static const float ELONGATED_ASPECT = 2;

SkinRegion skin_region_merge(SkinRegion a, SkinRegion b) {
    if (b.area <= 0) return a;
    if (a.area <= 0) return b;
    float share = b.area / (a.area + b.area);
    return (SkinRegion){a.area + b.area,
                        v3_lerp(a.center, b.center, share),
                        {v3_min(a.bounds.low, b.bounds.low), v3_max(a.bounds.high, b.bounds.high)},
                        a.flatness + (b.flatness - a.flatness) * share};
}

float bounds_support(Bounds bounds, Vec3 direction) {
    float support = 0;
    for (int axis = 0; axis < 3; axis++) {
        float along = direction.raw[axis];
        support += along * (along > 0 ? bounds.high : bounds.low).raw[axis];
    }
    return support;
}

float bounds_gap(Bounds bounds, Vec3 point) {
    return v3_distance(point, v3_min(v3_max(point, bounds.low), bounds.high));
}

static void add_shared_area(RigAnalysis *rig, int a, int b, float area) {
    if (a == b) return;
    rig->shared_areas[a * rig->node_count + b] += area;
    rig->shared_areas[b * rig->node_count + a] += area;
}

/// Until finish_node, a node's centre holds a sum weighted by area. So does `normal_tensors`, of
/// the outer product of each normal with itself.
static void measure_triangle(RigAnalysis *rig, const uint32_t *corners, mat3s *normal_tensors) {
    Vec3 points[3];
    for (int i = 0; i < 3; i++) points[i] = v3_from_public(rig->vertices[corners[i]].position);
    Vec3 cross = v3_cross(v3_sub(points[1], points[0]), v3_sub(points[2], points[0]));
    float length = v3_length(cross), area = length / 6; // Each corner gets a third.
    if (!(area > 0)) return;
    Vec3 normal = v3_scale(cross, 1 / length);
    for (int i = 0; i < 3; i++) {
        int index = rig->vertex_nodes[corners[i]];
        int next = rig->vertex_nodes[corners[(i + 1) % 3]];
        if (index == NO_NODE) continue;
        if (next != NO_NODE) add_shared_area(rig, index, next, area);
        SkinRegion *skin = &rig->nodes[index].skin;
        skin->area += area;
        skin->center = v3_add_scaled(skin->center, points[i], area);
        for (int axis = 0; axis < 3; axis++) {
            Vec3 *column = &normal_tensors[index].col[axis];
            *column = v3_add_scaled(*column, normal, normal.raw[axis] * area);
        }
    }
}

static void finish_node(Node *node, const mat3s *normal_tensors) {
    SkinRegion *skin = &node->skin;
    if (skin->area <= 0) {
        *skin = (SkinRegion){.center = node->joint, .bounds = {node->joint, node->joint}};
        return;
    }
    skin->center = glms_vec3_divs(skin->center, skin->area);
    for (int axis = 0; axis < 3; axis++) {
        skin->flatness += v3_length_squared(glms_vec3_divs(normal_tensors->col[axis], skin->area));
    }
}

void rig_measure(RigAnalysis *rig) {
    const GoreMesh *mesh = &rig->anatomy->mesh;
    size_t count = (size_t)rig->node_count;
    memset(rig->shared_areas, 0, count * count * sizeof(float));
    memset(rig->normal_tensors, 0, count * sizeof(mat3s));
    for (int i = 0; i < rig->node_count; i++) {
        Node *node = &rig->nodes[i];
        node->joint = node->skin_end = m4_column(&rig->anatomy->skeleton.bones[i].bind, 3);
        node->skin = (SkinRegion){.bounds = bounds_empty()};
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (rig->vertex_nodes[i] == NO_NODE) continue;
        Node *node = &rig->nodes[rig->vertex_nodes[i]];
        Vec3 point = v3_from_public(mesh->vertices[i].position);
        node->skin.bounds = bounds_include(node->skin.bounds, point);
        if (glms_vec3_distance2(point, node->joint) >
            glms_vec3_distance2(node->skin_end, node->joint)) {
            node->skin_end = point;
        }
    }
    for (uint32_t i = 0; i + 2 < mesh->index_count; i += 3) {
        measure_triangle(rig, &mesh->indices[i], rig->normal_tensors);
    }
    rig->body = (SkinRegion){0};
    for (int i = 0; i < rig->node_count; i++) {
        finish_node(&rig->nodes[i], &rig->normal_tensors[i]);
        rig->body = skin_region_merge(rig->body, rig->nodes[i].skin);
    }
    rig->size = glms_vec3_max(v3_sub(rig->body.bounds.high, rig->body.bounds.low));
}

const char *rig_check_string(RigAnalysis *rig, const char *text) {
    rig->out_of_memory |= !text;
    return text ? text : "";
}

const char *rig_bone_label(RigAnalysis *rig, int bone) {
    const char *name = rig->anatomy->skeleton.bones[bone].name;
    return *name ? RIG_PRINT(rig, "\"%s\"", name) : RIG_PRINT(rig, "bone %d", bone);
}

void rig_record_guess(RigAnalysis *rig, const char *subject, const char *value,
                      const char *reason) {
    Anatomy *anatomy = rig->anatomy;
    if (!anatomy->guesses) anatomy->guesses = ARENA_NEW(&anatomy->arena, Guess, MAX_GUESSES);
    rig->out_of_memory |= !anatomy->guesses;
    if (anatomy->guesses && anatomy->guess_count < MAX_GUESSES) {
        anatomy->guesses[anatomy->guess_count++] = (Guess){subject, value, reason};
    }
}

void rig_warn(RigAnalysis *rig, const char *warning) {
    Anatomy *anatomy = rig->anatomy;
    if (!anatomy->warnings)
        anatomy->warnings = ARENA_NEW(&anatomy->arena, const char *, MAX_WARNINGS);
    rig->out_of_memory |= !anatomy->warnings;
    if (anatomy->warnings && anatomy->warning_count < MAX_WARNINGS)
        anatomy->warnings[anatomy->warning_count++] = warning;
}

const char *rig_number(RigAnalysis *rig, float number, int digits) {
    Text text = {.allocator = rig->scratch.allocator};
    text_json_number(&text, number, digits);
    rig->out_of_memory |= text.failed;
    const char *kept = RIG_PRINT(rig, "%s", text_string(&text));
    text_free(&text);
    return kept;
}

bool rig_bone_descends(const RigAnalysis *rig, int bone, int ancestor) {
    while (bone > ancestor) bone = rig->anatomy->skeleton.bones[bone].parent;
    return bone == ancestor;
}

bool rig_has_roles(const RigAnalysis *rig) {
    for (int i = 0; i < rig->node_count; i++) {
        if (rig->anatomy->skeleton.bones[i].role) return true;
    }
    return false;
}

bool rig_is_elongated(const RigAnalysis *rig) {
    Vec3 extent = v3_sub(rig->body.bounds.high, rig->body.bounds.low);
    return fmaxf(extent.y, extent.z) > ELONGATED_ASPECT * extent.x;
}
