#include "tests/support/anatomy/fitted_body.h"

#include "tests/support/testing.h"

#include <stdlib.h>

FittedBody fitted_body_load(const char *path) {
    Error error;
    AnatomyOverrides overrides = anatomy_overrides_default();
    FittedBody body = {.model = model_load(&test_allocator, NULL, path, &error)};
    EXPECT(body.model, "%s", error.message);
    body.anatomy = anatomy_build(&test_allocator, body.model, &overrides, &error);
    EXPECT(body.anatomy, "%s", error.message);
    body.innards = innards_build(&test_allocator, body.anatomy, NULL, 0, &error);
    EXPECT(body.innards, "%s", error.message);
    return body;
}

void fitted_body_free(FittedBody *body) {
    innards_destroy(body->innards);
    anatomy_destroy(body->anatomy);
    model_destroy(body->model);
}

const Inner *inner_named(const Innards *innards, const char *name) {
    int index = innards_find(innards, name);
    EXPECT(index >= 0, "there is no %s", name);
    return &innards->items[index];
}

static Vec3 corner_position(const GoreMesh *mesh, uint32_t corner) {
    return v3_from_public(mesh->vertices[mesh->indices[corner]].position);
}

Bounds inner_bounds(const Innards *innards, const Inner *inner) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < inner->range.index_count; i++)
        bounds =
            bounds_include(bounds, corner_position(&innards->mesh, inner->range.first_index + i));
    return bounds;
}

static int compare_edges(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void expect_paired_edges(const GoreMesh *mesh, const Inner *inner) {
    const uint32_t *indices = mesh->indices + inner->range.first_index;
    uint32_t count = inner->range.index_count;
    uint64_t *edges = calloc(count, sizeof *edges);
    EXPECT(edges, "out of memory");
    for (uint32_t i = 0; i < count; i++)
        edges[i] = (uint64_t)indices[i] << 32 | indices[i - i % 3 + (i + 1) % 3];
    qsort(edges, count, sizeof *edges, compare_edges);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t reverse = edges[i] << 32 | edges[i] >> 32;
        EXPECT(i == 0 || edges[i] != edges[i - 1], "%s is not manifold", inner->name);
        EXPECT(bsearch(&reverse, edges, count, sizeof *edges, compare_edges), "%s is open",
               inner->name);
    }
    free(edges);
}

typedef struct Shell {
    uint32_t parent;
    double volume;
} Shell;

static uint32_t find_shell(Shell *shells, uint32_t vertex) {
    while (shells[vertex].parent != vertex)
        vertex = shells[vertex].parent = shells[shells[vertex].parent].parent;
    return vertex;
}

static void expect_outward_shells(const GoreMesh *mesh, const Inner *inner) {
    uint32_t first = inner->range.first_index, end = first + inner->range.index_count;
    Shell *shells = calloc(mesh->vertex_count, sizeof *shells);
    EXPECT(shells, "out of memory");
    for (uint32_t i = 0; i < mesh->vertex_count; i++) shells[i].parent = i;
    for (uint32_t i = first; i < end; i++)
        shells[find_shell(shells, mesh->indices[i])].parent =
            find_shell(shells, mesh->indices[i - i % 3]);
    for (uint32_t i = first; i < end; i += 3) {
        uint32_t shell = find_shell(shells, mesh->indices[i]);
        Vec3 origin = v3_from_public(mesh->vertices[shell].position), arms[3];
        for (uint32_t j = 0; j < 3; j++) arms[j] = v3_sub(corner_position(mesh, i + j), origin);
        shells[shell].volume += v3_dot(arms[0], v3_cross(arms[1], arms[2])) / 6;
    }
    for (uint32_t i = first; i < end; i += 3)
        EXPECT(shells[find_shell(shells, mesh->indices[i])].volume > 0,
               "the shell at triangle %u of %s is flat or inside out", (i - first) / 3,
               inner->name);
    free(shells);
}

void expect_closed_shells(const Innards *innards) {
    for (int i = 0; i < innards->count; i++) {
        expect_paired_edges(&innards->mesh, &innards->items[i]);
        expect_outward_shells(&innards->mesh, &innards->items[i]);
    }
}
