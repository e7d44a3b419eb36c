// Tufts of muscle and splinters of bone, as rings of vertices about an axis.
#include "anatomy/flesh/tatters/tatter_builder.h"

#include <string.h>

enum { TUFT_SIDES = 5, SPLINTER_SIDES = 8 };

/// As a cap's depth beneath the skin: far enough down to be drawn as muscle. Metres.
static const float muscle_depth = 0.05f;

GoreVertex tissue_vertex(const GoreVertex *like, Vec3 position, Vec3 normal, float depth,
                         float deepest) {
    GoreVertex vertex = {.position = v3_to_public(position),
                         .normal = v3_to_public(v3_direction(normal, v3(0, 1, 0))),
                         .uv = {depth, deepest},
                         .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    memcpy(vertex.bones, like->bones, sizeof vertex.bones);
    memcpy(vertex.weights, like->weights, sizeof vertex.weights);
    return vertex;
}

uint32_t tatter_add_vertex(TatterBuilder *builder, GoreVertex vertex) {
    builder->failed |= !ARRAY_PUSH(builder->scratch->allocator, &builder->vertices, vertex);
    return (uint32_t)builder->vertices.count - 1;
}

void tatter_add_triangle(TatterBuilder *builder, const GoreMaterial *material, uint32_t a,
                         uint32_t b, uint32_t c) {
    TatterTriangle triangle = {material, builder->tear, {a, b, c}};
    builder->failed |= !ARRAY_PUSH(builder->scratch->allocator, &builder->triangles, triangle);
}

static Vec3 spoke(Vec3 axis, float angle) {
    Vec3 across = v3_perpendicular(axis);
    return v3_add_scaled(v3_scale(across, cosf(angle)), v3_cross(axis, across), sinf(angle));
}

/// Joins the ring that starts at `first` to the one after it.
static void join_rings(TatterBuilder *builder, const GoreMaterial *material, uint32_t first,
                       uint32_t sides) {
    for (uint32_t i = 0; i < sides; i++) {
        uint32_t here = first + i, beside = first + (i + 1) % sides;
        tatter_add_triangle(builder, material, here, beside, beside + sides);
        tatter_add_triangle(builder, material, here, beside + sides, here + sides);
    }
}

/// Closes the ring that starts at `first` with a fan round `middle`.
static void close_ring(TatterBuilder *builder, const GoreMaterial *material, uint32_t first,
                       uint32_t sides, GoreVertex middle) {
    uint32_t apex = tatter_add_vertex(builder, middle);
    for (uint32_t i = 0; i < sides; i++)
        tatter_add_triangle(builder, material, first + i, first + (i + 1) % sides, apex);
}

void tatter_add_tuft(TatterBuilder *builder, TatterRoot root) {
    // Each ring's height and girth, as shares of the tuft's.
    static const float heights[] = {-0.15f, 0.6f}, girths[] = {1, 0.68f};
    Random *random = &builder->random;
    Vec3 lean = v3_scale(v3_without(random_direction(random), root.axis), 0.5f * root.length);
    float phase = random_between(random, 0, 2 * PI);
    uint32_t first = (uint32_t)builder->vertices.count;
    for (int ring = 0; ring < COUNT_OF(heights); ring++) {
        for (int side = 0; side < TUFT_SIDES; side++) {
            Vec3 out = spoke(root.axis, phase + 2 * PI * (float)side / TUFT_SIDES);
            float height = heights[ring] * random_between(random, 0.7f, 1.3f);
            Vec3 place = v3_add_scaled(root.center, root.axis, height * root.length);
            place = v3_add_scaled(v3_add_scaled(place, lean, height * height), out,
                                  girths[ring] * root.radius * random_between(random, 0.75f, 1.1f));
            tatter_add_vertex(builder,
                              tissue_vertex(root.like, place, v3_add_scaled(out, root.axis, 0.5f),
                                            muscle_depth, muscle_depth));
        }
    }
    Vec3 tip = v3_add(v3_add_scaled(root.center, root.axis, root.length), lean);
    join_rings(builder, &flesh_cap_material, first, TUFT_SIDES);
    close_ring(builder, &flesh_cap_material, first + TUFT_SIDES, TUFT_SIDES,
               tissue_vertex(root.like, tip, root.axis, muscle_depth, muscle_depth));
}

void tatter_add_splinter(TatterBuilder *builder, TatterRoot root, float buried) {
    // The length of each side, as a share of the longest: one spike, and lesser teeth round it.
    static const float teeth[SPLINTER_SIDES] = {1, 0.8f, 0.58f, 0.74f, 0.48f, 0.66f, 0.56f, 0.85f};
    const float hollow_share = 0.3f, taper = 0.3f;
    const float marrow_share =
        0.6f; // Of a cut bone's depth, so that its inside is mostly pale too.
    float phase = random_between(&builder->random, 0, 2 * PI);
    Vec3 outs[SPLINTER_SIDES], tips[SPLINTER_SIDES];
    uint32_t first = (uint32_t)builder->vertices.count;
    for (int side = 0; side < SPLINTER_SIDES; side++) {
        outs[side] = spoke(root.axis, phase + 2 * PI * (float)side / SPLINTER_SIDES);
        Vec3 wall = v3_add_scaled(root.center, outs[side], root.radius);
        float share = teeth[side] * random_between(&builder->random, 0.88f, 1.12f);
        tips[side] = v3_add_scaled(v3_add_scaled(wall, root.axis, share * root.length), outs[side],
                                   -taper * share * root.radius);
        Vec3 base = v3_add_scaled(wall, root.axis, -buried);
        tatter_add_vertex(builder, tissue_vertex(root.like, base, outs[side], 0, 0));
    }
    // On bone, a vertex's depth says how far it stands out of the flesh.
    for (int side = 0; side < SPLINTER_SIDES; side++) {
        float proud = teeth[side] * root.length;
        tatter_add_vertex(builder, tissue_vertex(root.like, tips[side], outs[side], proud, 0));
    }
    join_rings(builder, &bone_end_material, first, SPLINTER_SIDES);
    first = (uint32_t)builder->vertices.count;
    for (int side = 0; side < SPLINTER_SIDES; side++) {
        tatter_add_vertex(builder, tissue_vertex(root.like, tips[side],
                                                 v3_sub(root.axis, outs[side]), 0, root.radius));
    }
    Vec3 hollow = v3_add_scaled(root.center, root.axis, hollow_share * root.length);
    close_ring(
        builder, &marrow_cap_material, first, SPLINTER_SIDES,
        tissue_vertex(root.like, hollow, root.axis, marrow_share * root.radius, root.radius));
}
