// The ragged edge of a torn stump: a collar that carries the skin on past the cap's rim.
//
// The rim's edges are chained into runs and resampled evenly, so the collar's size does not depend
// on the mesh's density. Its outside has the skin's material, mirrored about the rim, and its
// inside slopes down to the cap as flesh. Its height is a few broad lobes with teeth on them.
#include "anatomy/flesh/tatters/tatter_builder.h"

enum { MOST_TEETH = 56, LEAST_TEETH_IN_A_RUN = 3 };

/// An edge of the skin that lies on a cap's rim, in its triangle's order.
typedef struct SkinEdge {
    const GoreVertex *from, *to, *third;
    uint32_t from_point, to_point;
    const GoreMaterial *material;
    float length;
    bool used;
} SkinEdge;

typedef struct Fringe {
    TatterBuilder *builder;
    const Submesh *cap;
    SkinEdge *edges;
    int edge_count;
    float height, spacing, deepest;
    Vec3 lobes[2]; ///< Wave vectors.
} Fringe;

typedef struct Tooth {
    const SkinEdge *edge;
    float along; ///< The share of that edge.
    GoreVertex base;
    Vec3 tip, foot, inner_normal;
    float height;
} Tooth;

static Vec3 place_of(const GoreVertex *vertex) {
    return v3_from_public(vertex->position);
}

/// Finds the skin's edges that have both ends on the cap, in triangles that do not lie along it.
static bool find_edges(Fringe *fringe) {
    const ChunkSet *set = fringe->builder->set;
    const Chunk *chunk = &set->chunks[fringe->cap->chunk];
    const GoreMesh *mesh = chunk_mesh(chunk);
    const uint32_t *points = chunk->store->points[0];
    GoreMeshRange cap = fringe->cap->range;
    bool *on_cap = ARENA_NEW(fringe->builder->scratch, bool, chunk->vertex_count);
    fringe->edges = ARENA_RAW(fringe->builder->scratch, SkinEdge, cap.index_count);
    if (!on_cap || !fringe->edges) return false;
    for (uint32_t i = 0; i < cap.index_count; i++)
        on_cap[points[mesh->indices[cap.first_index + i]] - chunk->first_vertex] = true;
    for (const Submesh *skin = set->submeshes; skin < set->submeshes + set->submesh_count; skin++) {
        if (skin->chunk != fringe->cap->chunk || skin->kind != SUBMESH_SURFACE) continue;
        const uint32_t *indices = mesh->indices + skin->range.first_index;
        for (uint32_t i = 0; i < skin->range.index_count; i++) {
            uint32_t first = i - i % 3, a = indices[i], b = indices[first + (i + 1) % 3],
                     c = indices[first + (i + 2) % 3];
            if (!on_cap[points[a] - chunk->first_vertex] ||
                !on_cap[points[b] - chunk->first_vertex] ||
                on_cap[points[c] - chunk->first_vertex] ||
                fringe->edge_count == (int)cap.index_count)
                continue;
            const GoreVertex *from = &mesh->vertices[a], *to = &mesh->vertices[b];
            fringe->edges[fringe->edge_count++] =
                (SkinEdge){from,
                           to,
                           &mesh->vertices[c],
                           points[a],
                           points[b],
                           skin->range.material,
                           .length = v3_distance(place_of(from), place_of(to))};
        }
    }
    return true;
}

/// An unused edge that starts at `point`, or that ends there; or null.
static SkinEdge *edge_at(const Fringe *fringe, uint32_t point, bool starts) {
    for (SkinEdge *edge = fringe->edges; edge < fringe->edges + fringe->edge_count; edge++) {
        if (!edge->used && (starts ? edge->from_point : edge->to_point) == point) return edge;
    }
    return NULL;
}

/// Lists in order the edges of the run that holds `edge`, and returns how many there are.
static int chain_run(const Fringe *fringe, SkinEdge *edge, const SkinEdge **run) {
    const SkinEdge *start = edge;
    for (int i = 0; i < fringe->edge_count; i++) {
        SkinEdge *before = edge_at(fringe, edge->from_point, false);
        if (!before || before == start) break;
        edge = before;
    }
    int count = 0;
    for (; edge; edge = edge_at(fringe, edge->to_point, true)) {
        edge->used = true;
        run[count++] = edge;
    }
    return count;
}

static Tooth shape_tooth(Fringe *fringe, const SkinEdge *edge, float along, bool is_notch) {
    Random *random = &fringe->builder->random;
    Tooth tooth = {edge, along, .base = vertex_blend(edge->from, edge->to, along)};
    Vec3 base = place_of(&tooth.base), axis = fringe->cap->stump.normal;
    Vec3 out = v3_from_public(tooth.base.normal);
    float wave = 0.5f + 0.3f * sinf(v3_dot(base, fringe->lobes[0])) +
                 0.2f * sinf(v3_dot(base, fringe->lobes[1]));
    float lobe = 0.3f + 0.7f * glm_smoothstep(0.3f, 0.75f, wave);
    tooth.height = fringe->height * lobe * random_between(random, is_notch ? 0.35f : 0.7f, 1);
    // Skin carries on as it lay, and then curls, mostly inwards.
    Vec3 onward = v3_direction(v3_add_scaled(v3_without(axis, out), axis, 0.4f), axis);
    Vec3 way = v3_add_scaled(onward, out, random_between(random, -0.3f, 0.08f));
    way = v3_add_scaled(way, v3_cross(onward, out), random_between(random, -0.2f, 0.2f));
    tooth.tip = v3_add_scaled(base, way, tooth.height);
    Vec3 inward = v3_direction(v3_without(v3_negate(out), axis), v3(0, 0, 0));
    float thickness = fminf(0.7f * fringe->deepest, 0.6f * tooth.height + 0.15f * fringe->deepest);
    tooth.foot = v3_add_scaled(v3_add_scaled(base, inward, thickness), axis, -0.2f * thickness);
    tooth.inner_normal = v3_add_scaled(v3_scale(inward, tooth.height), axis, thickness);
    return tooth;
}

/// A corner of the collar's outside. It takes its place in the texture from within `edge`'s
/// triangle, so that it never strays into another part of an atlas.
static uint32_t add_skin_corner(Fringe *fringe, const Tooth *tooth, const SkinEdge *edge,
                                bool at_tip) {
    GoreVertex vertex = tooth->base;
    float reach = v3_distance(place_of(&vertex), place_of(edge->third));
    float inward = at_tip ? fminf(tooth->height / fmaxf(reach, 1e-6f), 0.8f) : 0;
    float along = tooth->edge == edge ? tooth->along : 1;
    for (int i = 0; i < 2; i++) {
        float on_edge = glm_lerp(edge->from->uv[i], edge->to->uv[i], along);
        vertex.uv[i] = glm_lerp(on_edge, edge->third->uv[i], inward);
    }
    if (at_tip) vertex.position = v3_to_public(tooth->tip);
    return tatter_add_vertex(fringe->builder, vertex);
}

/// Adds a tooth's tip and foot as flesh, and returns the first.
static uint32_t add_flesh_corners(Fringe *fringe, const Tooth *tooth) {
    float deepest = fringe->deepest, depth = v3_distance(tooth->tip, tooth->foot);
    uint32_t tip = tatter_add_vertex(
        fringe->builder, tissue_vertex(&tooth->base, tooth->tip, tooth->inner_normal, 0, deepest));
    tatter_add_vertex(fringe->builder, tissue_vertex(&tooth->base, tooth->foot, tooth->inner_normal,
                                                     depth, deepest));
    return tip;
}

static void add_run(Fringe *fringe, const SkinEdge **run, int count) {
    TatterBuilder *builder = fringe->builder;
    float length = 0, passed = 0;
    for (int i = 0; i < count; i++) length += run[i]->length;
    int teeth = (int)(length / fringe->spacing);
    if (teeth < LEAST_TEETH_IN_A_RUN) return;
    bool is_loop = run[0]->from_point == run[count - 1]->to_point;
    Tooth first = {0}, last = {0};
    uint32_t last_flesh = 0;
    for (int i = 0, at = 0; i <= teeth; i++) {
        float wanted = length * (float)i / (float)teeth;
        while (at < count - 1 && passed + run[at]->length < wanted) passed += run[at++]->length;
        float along = glm_clamp_zo((wanted - passed) / fmaxf(run[at]->length, 1e-9f));
        Tooth tooth = shape_tooth(fringe, run[at], along, i % 2);
        if (!is_loop && (i == 0 || i == teeth)) tooth.tip = place_of(&tooth.base);
        if (i == 0) first = tooth;
        if (is_loop && i == teeth) tooth.tip = first.tip, tooth.foot = first.foot;
        uint32_t flesh = add_flesh_corners(fringe, &tooth);
        if (i > 0) {
            uint32_t a = add_skin_corner(fringe, &last, last.edge, false);
            uint32_t b = add_skin_corner(fringe, &tooth, last.edge, false);
            uint32_t over_a = add_skin_corner(fringe, &last, last.edge, true);
            uint32_t over_b = add_skin_corner(fringe, &tooth, last.edge, true);
            tatter_add_triangle(builder, last.edge->material, b, a, over_a);
            tatter_add_triangle(builder, last.edge->material, b, over_a, over_b);
            tatter_add_triangle(builder, &flesh_cap_material, flesh, last_flesh, last_flesh + 1);
            tatter_add_triangle(builder, &flesh_cap_material, flesh, last_flesh + 1, flesh + 1);
        }
        last = tooth;
        last_flesh = flesh;
    }
}

void tatter_add_fringe(TatterBuilder *builder, const Submesh *cap, float height, float spacing) {
    const GoreMesh *mesh = chunk_mesh(&builder->set->chunks[cap->chunk]);
    Fringe fringe = {builder, cap, .height = height,
                     .deepest = mesh->vertices[mesh->indices[cap->range.first_index]].uv[1]};
    const SkinEdge **run = ARENA_RAW(builder->scratch, const SkinEdge *, cap->range.index_count);
    if (!run || !find_edges(&fringe)) {
        builder->failed = true;
        return;
    }
    float rim = 0;
    for (int i = 0; i < fringe.edge_count; i++) rim += fringe.edges[i].length;
    fringe.spacing = fmaxf(spacing, rim / MOST_TEETH);
    // Lobes are a few times as wide as they are long.
    for (int i = 0; i < COUNT_OF(fringe.lobes); i++) {
        Vec3 way = v3_without(random_direction(&builder->random), cap->stump.normal);
        fringe.lobes[i] = v3_scale(v3_direction(way, v3(1, 0, 0)), (i ? 3.7f : 1.9f) / height);
    }
    for (int i = 0; i < fringe.edge_count; i++) {
        while (!fringe.edges[i].used)
            add_run(&fringe, run, chain_run(&fringe, &fringe.edges[i], run));
    }
}
