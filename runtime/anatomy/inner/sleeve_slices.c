#include "anatomy/inner/sleeve_slices.h"

/// A part moves a vertex on which it has at least this weight.
static const float MOVING_WEIGHT = 0.15f;

bool skin_prepare(Arena *arena, const Anatomy *anatomy, Skin *skin) {
    const GoreMesh *mesh = &anatomy->mesh;
    *skin = (Skin){.anatomy = anatomy, .triangle_count = (int)(mesh->index_count / 3)};
    skin->positions = ARENA_NEW(arena, Vec3, mesh->vertex_count);
    skin->triangle_parts = ARENA_NEW(arena, PartMask, skin->triangle_count);
    PartMask *vertex_parts = ARENA_NEW(arena, PartMask, mesh->vertex_count);
    if (!skin->positions || !skin->triangle_parts || !vertex_parts) return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const GoreVertex *vertex = &mesh->vertices[i];
        skin->positions[i] = v3_from_public(vertex->position);
        for (int j = 0; j < GORE_MAX_INFLUENCES && vertex->weights[j] >= MOVING_WEIGHT; j++)
            vertex_parts[i] |= part_mask(anatomy->bone_parts[vertex->bones[j]]);
    }
    for (int i = 0; i < 3 * skin->triangle_count; i++)
        skin->triangle_parts[i / 3] |= vertex_parts[mesh->indices[i]];
    return true;
}

float skin_distance_to_exit(const Skin *skin, PartMask parts, Vec3 origin, Vec3 direction,
                            float skip) {
    const float overlap = 1e-4f; // Keeps a ray from slipping between two triangles.
    float nearest = INFINITY;
    for (int i = 0; i < skin->triangle_count; i++) {
        if (!(skin->triangle_parts[i] & parts)) continue;
        const uint32_t *corners = skin->anatomy->mesh.indices + 3 * i;
        Vec3 corner = skin->positions[corners[0]], offset = v3_sub(origin, corner);
        Vec3 first = v3_sub(skin->positions[corners[1]], corner);
        Vec3 second = v3_sub(skin->positions[corners[2]], corner);
        Vec3 normal = v3_cross(first, second), moment = v3_cross(direction, offset);
        float facing = v3_dot(normal, direction);
        if (!(facing > 0)) continue;
        float u = v3_dot(second, moment) / facing, v = -v3_dot(first, moment) / facing;
        float distance = -v3_dot(offset, normal) / facing;
        if (u >= -overlap && v >= -overlap && u + v <= 1 + overlap && distance > skip)
            nearest = fminf(nearest, distance);
    }
    return nearest;
}

/// Both triangles on an edge get the same bits, so outlines have no cracks.
static vec2s cross_edge(Vec3 below, Vec3 above, float y) {
    float t = (y - below.y) / (above.y - below.y);
    return (vec2s){{glm_lerp(below.x, above.x, t), glm_lerp(below.z, above.z, t)}};
}

static Trace trace_triangle(const Vec3 *corners, float y, int triangle) {
    Trace trace = {.triangle = triangle};
    for (int i = 0; i < 3; i++) {
        Vec3 a = corners[i], b = corners[(i + 1) % 3];
        if (a.y < y && b.y >= y) trace.from = cross_edge(a, b, y);
        if (b.y < y && a.y >= y) trace.to = cross_edge(b, a, y);
    }
    return trace;
}

bool sleeve_slice(const GoreAllocator *allocator, const Sleeve *sleeve, const Skin *skin,
                  PartMask parts, Outline *outlines) {
    float heights[SLEEVE_MAX_STATIONS];
    for (int i = 0; i < sleeve->station_count; i++) heights[i] = sleeve_station_y(sleeve, i);
    float base = v3_dot(sleeve->origin, sleeve->axis), per_metre = 1 / heights[1];
    for (int triangle = 0; triangle < skin->triangle_count; triangle++) {
        if (!(skin->triangle_parts[triangle] & parts)) continue;
        const uint32_t *indices = skin->anatomy->mesh.indices + 3 * triangle;
        float y[3];
        for (int i = 0; i < 3; i++) y[i] = v3_dot(skin->positions[indices[i]], sleeve->axis) - base;
        float low = glm_min(y[0], glm_min(y[1], y[2])), high = glm_max(y[0], glm_max(y[1], y[2]));
        if (!(high >= 0 && low < sleeve->length)) continue;
        for (int station = (int)glm_max(low * per_metre, 0);
             station < sleeve->station_count && heights[station] <= high; station++) {
            if (heights[station] <= low) continue;
            Vec3 corners[3];
            for (int i = 0; i < 3; i++) {
                corners[i] = sleeve_from_body(sleeve, skin->positions[indices[i]]);
                corners[i].y = y[i];
            }
            if (!ARRAY_PUSH(allocator, &outlines[station],
                            trace_triangle(corners, heights[station], triangle)))
                return false;
        }
    }
    return true;
}

enum { MAX_CROSSINGS = 24 };

/// The nearest surfaces that a ray crosses, in order.
typedef struct Crossings {
    struct {
        float distance;
        bool leaves;
        int triangle;
    } items[MAX_CROSSINGS + 1];
    int count;
} Crossings;

static void add_crossing(Crossings *crossings, float distance, bool leaves, int triangle) {
    int slot = crossings->count;
    for (; slot > 0 && crossings->items[slot - 1].distance > distance; slot--)
        crossings->items[slot] = crossings->items[slot - 1];
    crossings->items[slot].distance = distance;
    crossings->items[slot].leaves = leaves;
    crossings->items[slot].triangle = triangle;
    if (crossings->count < MAX_CROSSINGS) crossings->count++;
}

static Sounding read_crossings(const Crossings *crossings, bool hollow) {
    Sounding sounding = {.triangle = -1};
    int shells_left = 0, most_left = 0;
    for (int i = 0; i < crossings->count; i++) {
        shells_left += crossings->items[i].leaves ? 1 : -1;
        if (!crossings->items[i].leaves) continue;
        if (sounding.triangle < 0) {
            sounding.inner = crossings->items[i].distance;
            sounding.triangle = crossings->items[i].triangle;
        }
        if (shells_left > most_left || (hollow && shells_left == most_left))
            sounding.outer = crossings->items[i].distance;
        if (shells_left > most_left) most_left = shells_left;
    }
    sounding.enclosed = most_left > 0 || (hollow && sounding.outer > 0);
    return sounding;
}

int outline_sound(const Outline *outline, const Sleeve *sleeve, vec2s center, bool hollow,
                  Sounding *soundings) {
    enum { LINES = SLEEVE_SPOKES / 2 };
    Crossings crossings[SLEEVE_SPOKES];
    for (int i = 0; i < SLEEVE_SPOKES; i++) crossings[i].count = 0;
    for (int i = 0; i < outline->count; i++) {
        const Trace *trace = &outline->items[i];
        vec2s from = glms_vec2_sub(trace->from, center), to = glms_vec2_sub(trace->to, center);
        for (int line = 0; line < LINES; line++) {
            vec2s direction = sleeve->spokes[line];
            float before = glms_vec2_cross(direction, from), after = glms_vec2_cross(direction, to);
            if ((before < 0) == (after < 0)) continue;
            float distance = glms_vec2_cross(from, to) / (after - before);
            add_crossing(&crossings[distance < 0 ? line + LINES : line], fabsf(distance),
                         (before < 0) != (distance < 0), trace->triangle);
        }
    }
    int enclosed = 0;
    for (int i = 0; i < SLEEVE_SPOKES; i++) {
        soundings[i] = read_crossings(&crossings[i], hollow);
        enclosed += soundings[i].enclosed;
    }
    return enclosed;
}
