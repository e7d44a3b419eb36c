// Measures the skin that each bone moves.
#include "anatomy/rig/rig_analysis.h"

#include <string.h>

enum { MAX_GUESSES = 128 };

Patch patch_merge(Patch a, Patch b) {
    if (b.area <= 0) return a;
    if (a.area <= 0) return b;
    float share = b.area / (a.area + b.area);
    return (Patch){a.area + b.area,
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

static void add_contact(Figure *figure, int a, int b, float area) {
    if (a == b) return;
    figure->contacts[a * figure->node_count + b] += area;
    figure->contacts[b * figure->node_count + a] += area;
}

/// Until finish_node, a node's centre holds a sum weighted by area. So does `facing`, of the outer
/// product of each normal with itself.
static void measure_triangle(Figure *figure, const uint32_t *corners, mat3s *facing) {
    Vec3 points[3];
    for (int i = 0; i < 3; i++) points[i] = v3_from_public(figure->vertices[corners[i]].position);
    Vec3 cross = v3_cross(v3_sub(points[1], points[0]), v3_sub(points[2], points[0]));
    float length = v3_length(cross), area = length / 6;
    if (!(area > 0)) return;
    Vec3 normal = v3_scale(cross, 1 / length);
    for (int i = 0; i < 3; i++) {
        int index = figure->vertex_nodes[corners[i]];
        int next = figure->vertex_nodes[corners[(i + 1) % 3]];
        if (index == NO_NODE) continue;
        if (next != NO_NODE) add_contact(figure, index, next, area);
        Patch *own = &figure->nodes[index].own;
        own->area += area;
        own->center = v3_add_scaled(own->center, points[i], area);
        for (int axis = 0; axis < 3; axis++) {
            Vec3 *column = &facing[index].col[axis];
            *column = v3_add_scaled(*column, normal, normal.raw[axis] * area);
        }
    }
}

static void finish_node(Node *node, const mat3s *facing) {
    Patch *own = &node->own;
    if (own->area <= 0) {
        *own = (Patch){.center = node->joint, .bounds = {node->joint, node->joint}};
        return;
    }
    own->center = glms_vec3_divs(own->center, own->area);
    for (int axis = 0; axis < 3; axis++) {
        own->flatness += v3_length_squared(glms_vec3_divs(facing->col[axis], own->area));
    }
}

void figure_measure(Figure *figure) {
    const GoreMesh *mesh = &figure->anatomy->mesh;
    size_t count = (size_t)figure->node_count;
    memset(figure->contacts, 0, count * count * sizeof(float));
    memset(figure->facing, 0, count * sizeof(mat3s));
    for (int i = 0; i < figure->node_count; i++) {
        Node *node = &figure->nodes[i];
        node->joint = node->end = m4_column(&figure->anatomy->skeleton.bones[i].bind, 3);
        node->own = (Patch){.bounds = bounds_empty()};
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (figure->vertex_nodes[i] == NO_NODE) continue;
        Node *node = &figure->nodes[figure->vertex_nodes[i]];
        Vec3 point = v3_from_public(mesh->vertices[i].position);
        node->own.bounds = bounds_include(node->own.bounds, point);
        if (glms_vec3_distance2(point, node->joint) > glms_vec3_distance2(node->end, node->joint)) {
            node->end = point;
        }
    }
    for (uint32_t i = 0; i + 2 < mesh->index_count; i += 3) {
        measure_triangle(figure, &mesh->indices[i], figure->facing);
    }
    figure->body = (Patch){0};
    for (int i = 0; i < figure->node_count; i++) {
        finish_node(&figure->nodes[i], &figure->facing[i]);
        figure->body = patch_merge(figure->body, figure->nodes[i].own);
    }
    figure->size = glms_vec3_max(v3_sub(figure->body.bounds.high, figure->body.bounds.low));
}

const char *figure_keep(Figure *figure, const char *text) {
    figure->out_of_memory |= !text;
    return text ? text : "";
}

const char *figure_bone_label(Figure *figure, int bone) {
    const char *name = figure->anatomy->skeleton.bones[bone].name;
    return *name ? FIGURE_PRINT(figure, "\"%s\"", name) : FIGURE_PRINT(figure, "bone %d", bone);
}

void figure_guess(Figure *figure, const char *subject, const char *value, const char *reason) {
    Anatomy *anatomy = figure->anatomy;
    if (!anatomy->guesses) anatomy->guesses = ARENA_NEW(&anatomy->arena, Guess, MAX_GUESSES);
    figure->out_of_memory |= !anatomy->guesses;
    if (anatomy->guesses && anatomy->guess_count < MAX_GUESSES) {
        anatomy->guesses[anatomy->guess_count++] = (Guess){subject, value, reason};
    }
}
