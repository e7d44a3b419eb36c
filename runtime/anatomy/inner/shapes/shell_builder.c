#include "anatomy/inner/shapes/shell_builder.h"

/// What is left of the light in the deepest hollow: dark, and red from the blood in it.
static const Vec3 HOLLOW_COLOR = {{0.05f, 0.015f, 0.012f}};

void shell_reset_style(ShellBuilder *shells) {
    shells->tint = v3(1, 1, 1);
    shells->hull = 0;
    shells->mirrored = false;
}

void shell_free(ShellBuilder *shells) {
    ARRAY_FREE(shells->allocator, &shells->vertices);
    ARRAY_FREE(shells->allocator, &shells->indices);
    ARRAY_FREE(shells->allocator, &shells->shell_ends);
}

static int count_vertices(Rings rings) {
    return rings.count * rings.sides + rings.first_pole + rings.last_pole;
}

ShellVertex *shell_begin(ShellBuilder *shells, Rings rings) {
    int count = count_vertices(rings);
    int index_count = 3 * (2 * count - 4); // Euler's formula for a sphere.
    shells->failed =
        shells->failed ||
        !ARRAY_RESERVE(shells->allocator, &shells->vertices, shells->vertices.count + count) ||
        !ARRAY_RESERVE(shells->allocator, &shells->indices, shells->indices.count + index_count);
    if (shells->failed) return NULL;
    ShellVertex *vertices = shells->vertices.items + shells->vertices.count;
    for (int i = 0; i < count; i++)
        vertices[i] = (ShellVertex){.color = shells->tint, .hull = shells->hull};
    shells->vertices.count += count;
    return vertices;
}

void shell_place(ShellVertex *vertex, Vec3 position, float shadow) {
    vertex->position = position;
    vertex->color =
        glms_vec3_mul(vertex->color, v3_lerp(v3(1, 1, 1), HOLLOW_COLOR, glm_clamp_zo(shadow)));
}

static void add_triangle(ShellBuilder *shells, int a, int b, int c, bool flipped) {
    uint32_t *corners = shells->indices.items + shells->indices.count;
    corners[0] = (uint32_t)a;
    corners[1] = (uint32_t)(flipped ? c : b);
    corners[2] = (uint32_t)(flipped ? b : c);
    shells->indices.count += 3;
}

/// Splits along the shorter diagonal, which follows creases and keeps symmetric shapes so.
static void add_quad(ShellBuilder *shells, int a, int b, int c, int d) {
    const ShellVertex *vertices = shells->vertices.items;
    bool from_a = glms_vec3_distance2(vertices[a].position, vertices[c].position) <
                  glms_vec3_distance2(vertices[b].position, vertices[d].position);
    add_triangle(shells, a, b, from_a ? c : d, false);
    add_triangle(shells, from_a ? a : b, c, d, false);
}

/// `pole` is negative for a flat end, which is closed as a strip so that it may be a crescent.
static void close_end(ShellBuilder *shells, int ring, int sides, int pole, bool flipped) {
    if (pole >= 0) {
        for (int i = 0; i < sides; i++)
            add_triangle(shells, ring + i, ring + (i + 1) % sides, pole, flipped);
        return;
    }
    for (int low = ring, high = ring + sides - 1; high - low >= 2; low++, high--) {
        add_triangle(shells, low, low + 1, high, flipped);
        if (high - low > 2) add_triangle(shells, low + 1, high - 1, high, flipped);
    }
}

float shell_volume(const ShellBuilder *shells, int first_index, int index_count) {
    const uint32_t *indices = shells->indices.items + first_index;
    const ShellVertex *vertices = shells->vertices.items;
    Vec3 origin = vertices[indices[0]].position;
    float sum = 0;
    for (int i = 0; i < index_count; i += 3)
        sum += v3_dot(v3_sub(vertices[indices[i]].position, origin),
                      v3_cross(v3_sub(vertices[indices[i + 1]].position, origin),
                               v3_sub(vertices[indices[i + 2]].position, origin)));
    return sum / 6;
}

void shell_end(ShellBuilder *shells, Rings rings) {
    int end = shells->vertices.count, first = end - count_vertices(rings);
    for (int i = first; shells->mirrored && i < end; i++)
        shells->vertices.items[i].position.x *= -1;

    int ring = first + rings.first_pole, sides = rings.sides;
    close_end(shells, ring, sides, rings.first_pole ? first : -1, true);
    for (int r = 1; r < rings.count; r++, ring += sides)
        for (int i = 0; i < sides; i++) {
            int next = (i + 1) % sides;
            add_quad(shells, ring + i, ring + next, ring + sides + next, ring + sides + i);
        }
    close_end(shells, ring, sides, rings.last_pole ? end - 1 : -1, false);
    shells->failed |= !ARRAY_PUSH(shells->allocator, &shells->shell_ends, shells->indices.count);
}

void shell_orient(ShellBuilder *shells) {
    for (int shell = 0; shell < shells->shell_ends.count; shell++) {
        int first = shell ? shells->shell_ends.items[shell - 1] : 0,
            end = shells->shell_ends.items[shell];
        if (shell_volume(shells, first, end - first) >= 0) continue;
        for (int i = first; i < end; i += 3) {
            uint32_t *corners = shells->indices.items + i, second = corners[1];
            corners[1] = corners[2];
            corners[2] = second;
        }
    }
}

static float spline(float before, float from, float to, float after, float t) {
    return glm_hermite(t, from, (to - before) / 2, (after - from) / 2, to);
}

/// The Catmull-Rom spline through the knots, at ring `ring` of `steps` to a knot.
static Knot knot_at(const Knot *knots, int count, int ring, int steps) {
    if (ring <= 0) return knots[0];
    int span = ring / steps;
    if (span >= count - 1) return knots[count - 1];
    if (ring % steps == 0) return knots[span];
    const Knot *b = &knots[span], *c = b + 1;
    const Knot *a = span > 0 ? b - 1 : b, *d = span + 2 < count ? c + 1 : c;
    float t = (float)(ring % steps) / (float)steps;
    return (Knot){spline(a->x, b->x, c->x, d->x, t),
                  spline(a->y, b->y, c->y, d->y, t),
                  spline(a->z, b->z, c->z, d->z, t),
                  spline(a->width, b->width, c->width, d->width, t),
                  spline(a->depth, b->depth, c->depth, d->depth, t),
                  glm_lerp(b->shadow, c->shadow, t)};
}

static Vec3 knot_center(Knot knot) {
    return v3(knot.x, knot.y, knot.z);
}

void shell_sweep(ShellBuilder *shells, const Knot *knots, int count, Sweep sweep) {
    int steps = sweep.steps ? sweep.steps : 1, last = (count - 1) * steps;
    Rings rings = {0, sweep.sides, knots[0].width == 0, knots[count - 1].width == 0};
    rings.count = last + 1 - rings.first_pole - rings.last_pole;
    ShellVertex *vertex = shell_begin(shells, rings);
    if (!vertex) return;
    Vec3 across = v3_direction(sweep.across, v3(1, 0, 0));
    for (int ring = 0; ring <= last; ring++) {
        Knot knot = knot_at(knots, count, ring, steps);
        if ((ring == 0 && rings.first_pole) || (ring == last && rings.last_pole)) {
            shell_place(vertex++, knot_center(knot), knot.shadow);
            continue;
        }
        Vec3 travel = v3_sub(knot_center(knot_at(knots, count, ring + 1, steps)),
                             knot_center(knot_at(knots, count, ring - 1, steps)));
        Vec3 normal = v3_direction(sweep.normal, v3_direction(travel, v3(0, 1, 0)));
        across = v3_direction(v3_without(across, normal), v3_perpendicular(normal));
        Vec3 deep = v3_cross(across, normal);
        for (int side = 0; side < sweep.sides; side++) {
            float angle = 2 * PI * (float)side / (float)sweep.sides;
            Vec3 point = v3_add_scaled(knot_center(knot), across, cosf(angle) * knot.width);
            shell_place(vertex++, v3_add_scaled(point, deep, sinf(angle) * knot.depth),
                        knot.shadow);
        }
    }
    shell_end(shells, rings);
}

void shell_ball(ShellBuilder *shells, Vec3 center, Vec3 radii, int sides) {
    Rings rings = {(sides + 1) / 2, sides, true, true};
    ShellVertex *vertex = shell_begin(shells, rings);
    if (!vertex) return;
    for (int ring = 0; ring <= rings.count + 1; ring++) {
        float latitude = PI * (float)ring / (float)(rings.count + 1);
        int points = ring == 0 || ring > rings.count ? 1 : sides;
        for (int side = 0; side < points; side++) {
            float angle = 2 * PI * (float)side / (float)sides;
            Vec3 unit =
                v3(sinf(latitude) * cosf(angle), cosf(latitude), sinf(latitude) * sinf(angle));
            shell_place(vertex++, v3_add(center, glms_vec3_mul(unit, radii)), 0);
        }
    }
    shell_end(shells, rings);
}

static Vec3 plate_center(const PlatePoint *point) {
    return v3(point->x, point->y, point->z);
}

void shell_plate(ShellBuilder *shells, const PlatePoint *points, int rows, int columns) {
    Rings rings = {rows, 2 * columns, false, false};
    ShellVertex *ring = shell_begin(shells, rings);
    if (!ring) return;
    for (int row = 0; row < rows; row++, ring += rings.sides)
        for (int column = 0; column < columns; column++) {
            const PlatePoint *point = &points[row * columns + column];
            Vec3 along = v3_sub(plate_center(point + (column + 1 < columns)),
                                plate_center(point - (column > 0)));
            Vec3 down = v3_sub(plate_center(point + (row + 1 < rows ? columns : 0)),
                               plate_center(point - (row > 0 ? columns : 0)));
            Vec3 half =
                v3_scale(v3_direction(v3_cross(along, down), v3(0, 0, 1)), point->thickness / 2);
            shell_place(&ring[column], v3_add(plate_center(point), half), point->shadow);
            shell_place(&ring[rings.sides - 1 - column], v3_sub(plate_center(point), half),
                        point->shadow);
        }
    shell_end(shells, rings);
}
