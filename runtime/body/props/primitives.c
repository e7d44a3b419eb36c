#include "body/props/primitives.h"

static const float widest_bevel = 0.012f;

typedef struct Builder {
    GoreVertex *vertices;
    uint32_t *indices;
    GoreMesh *mesh;
} Builder;

static bool builder_start(Builder *builder, Arena *arena, int vertex_count, int triangle_count,
                          GoreMesh *mesh) {
    *builder = (Builder){ARENA_NEW(arena, GoreVertex, vertex_count),
                         ARENA_NEW(arena, uint32_t, triangle_count * 3), mesh};
    *mesh = (GoreMesh){.vertices = builder->vertices, .indices = builder->indices};
    return builder->vertices && builder->indices;
}

static void add_vertex(Builder *builder, Vec3 position, Vec3 normal) {
    builder->vertices[builder->mesh->vertex_count++] =
        (GoreVertex){.position = v3_to_public(position),
                     .normal = v3_to_public(normal),
                     .color = {255, 255, 255, 255},
                     .weights = {1}};
}

/// Winds the triangle to face away from the origin, which is outwards on a convex shape.
static void add_triangle(Builder *builder, uint32_t a, uint32_t b, uint32_t c) {
    Vec3 corner = v3_from_public(builder->vertices[a].position);
    Vec3 normal = v3_cross(v3_sub(v3_from_public(builder->vertices[b].position), corner),
                           v3_sub(v3_from_public(builder->vertices[c].position), corner));
    bool outwards = v3_dot(normal, corner) >= 0;
    uint32_t *next = builder->indices + builder->mesh->index_count;
    next[0] = a;
    next[1] = outwards ? b : c;
    next[2] = outwards ? c : b;
    builder->mesh->index_count += 3;
}

static void add_quad(Builder *builder, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    add_triangle(builder, a, b, c);
    add_triangle(builder, a, c, d);
}

bool primitive_box(Arena *arena, Vec3 half_extents, GoreMesh *mesh) {
    // Each corner has a vertex on each of its faces: number corner * 3 + axis. A corner's bits say
    // which side of each axis it is on.
    Builder builder;
    if (!builder_start(&builder, arena, 8 * 3, 8 + 12 * 2 + 6 * 2, mesh)) return false;
    float bevel = fminf(widest_bevel, glms_vec3_min(half_extents) / 3);
    for (uint32_t corner = 0; corner < 8; corner++) {
        for (uint32_t face = 0; face < 3; face++) {
            Vec3 position, normal;
            for (uint32_t axis = 0; axis < 3; axis++) {
                float side = corner & (1U << axis) ? 1.0f : -1.0f;
                position.raw[axis] = side * (half_extents.raw[axis] - (axis == face ? 0 : bevel));
                normal.raw[axis] = axis == face ? side : 0;
            }
            add_vertex(&builder, position, normal);
        }
        add_triangle(&builder, corner * 3, corner * 3 + 1, corner * 3 + 2);
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t u = (axis + 1) % 3, v = (axis + 2) % 3;
        for (uint32_t corner = 0; corner < 8; corner++) {
            uint32_t along = corner | 1U << axis, next_u = corner | 1U << u,
                     next_v = corner | 1U << v;
            if (along != corner) {
                add_quad(&builder, corner * 3 + u, along * 3 + u, along * 3 + v, corner * 3 + v);
            }
            if (next_u != corner && next_v != corner) {
                add_quad(&builder, corner * 3 + axis, next_u * 3 + axis,
                         (next_u | next_v) * 3 + axis, next_v * 3 + axis);
            }
        }
    }
    return true;
}

bool primitive_sphere(Arena *arena, float radius, GoreMesh *mesh) {
    enum { RINGS = 12, SEGMENTS = 24 };
    Builder builder;
    if (!builder_start(&builder, arena, (RINGS + 1) * SEGMENTS, RINGS * SEGMENTS * 2, mesh))
        return false;
    for (int ring = 0; ring <= RINGS; ring++) {
        for (int segment = 0; segment < SEGMENTS; segment++) {
            float down = PI * (float)ring / RINGS, around = 2 * PI * (float)segment / SEGMENTS;
            Vec3 normal = v3(sinf(down) * cosf(around), cosf(down), sinf(down) * sinf(around));
            add_vertex(&builder, v3_scale(normal, radius), normal);
        }
    }
    for (uint32_t row = 0; row < RINGS * SEGMENTS; row += SEGMENTS) {
        for (uint32_t segment = 0; segment < SEGMENTS; segment++) {
            uint32_t here = row + segment, next = row + (segment + 1) % SEGMENTS;
            add_quad(&builder, here, next, next + SEGMENTS, here + SEGMENTS);
        }
    }
    return true;
}
