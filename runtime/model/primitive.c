// Cleaning up one primitive's vertices, whatever format they came from.
#include "model/import.h"

#include "base/math.h"
#include "base/random.h"

#include <string.h>

void vertex_add_influence(GoreVertex *vertex, uint16_t joint, float weight) {
    if (!(weight > 0 && weight <= IMPORT_MAX_NUMBER)) return;
    int slot = 0;
    while (slot < GORE_MAX_INFLUENCES - 1 && vertex->weights[slot] > 0 &&
           vertex->bones[slot] != joint) {
        slot++;
    }
    if (vertex->bones[slot] == joint) weight += vertex->weights[slot];
    if (weight <= vertex->weights[slot]) return;
    for (; slot > 0 && vertex->weights[slot - 1] < weight; slot--) {
        vertex->bones[slot] = vertex->bones[slot - 1];
        vertex->weights[slot] = vertex->weights[slot - 1];
    }
    vertex->bones[slot] = joint;
    vertex->weights[slot] = weight;
}

void vertex_set_color(GoreVertex *vertex, const float color[4]) {
    for (int i = 0; i < 4; i++) {
        vertex->color[i] = (uint8_t)lroundf(fmaxf(0, fminf(color[i], 1)) * UINT8_MAX);
    }
}

static void normalize_weights(GoreVertex *vertex) {
    float sum = 0;
    for (int i = 0; i < GORE_MAX_INFLUENCES; i++) sum += vertex->weights[i];
    for (int i = 0; sum > 0 && i < GORE_MAX_INFLUENCES; i++) vertex->weights[i] /= sum;
}

static Vec3 face_normal(const GoreVertex *a, const GoreVertex *b, const GoreVertex *c) {
    Vec3 corner = v3_from_public(a->position);
    Vec3 normal = v3_cross(v3_direction(v3_sub(v3_from_public(b->position), corner), v3(0, 0, 0)),
                           v3_direction(v3_sub(v3_from_public(c->position), corner), v3(0, 0, 0)));
    // Rounding gives the triangles of one flat face equal normals, so that they can be welded.
    const float steps = 65536;
    normal = v3_direction(normal, v3(0, 1, 0));
    for (int i = 0; i < 3; i++) normal.raw[i] = (float)lroundf(normal.raw[i] * steps) / steps;
    return normal;
}

/// Gives each triangle vertices of its own.
static bool unweld(Import *import, Primitive *primitive) {
    GoreVertex *corners = IMPORT_SCRATCH(import, GoreVertex, primitive->index_count);
    if (!corners) return false;
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        corners[i] = primitive->vertices[primitive->indices[i]];
        primitive->indices[i] = i;
    }
    primitive->vertices = corners;
    primitive->vertex_count = primitive->index_count;
    return true;
}

/// Merges vertices that are equal in every byte, weights included, through a hash table with linear
/// probing that is at most half full.
static bool weld(Import *import, Primitive *primitive) {
    size_t slot_count = 1;
    while (slot_count < 2 * (size_t)primitive->vertex_count) slot_count *= 2;
    uint32_t *slots = IMPORT_SCRATCH(import, uint32_t, slot_count + primitive->vertex_count);
    if (!slots) return false;
    uint32_t *merged = slots + slot_count, count = 0;
    GoreVertex *vertices = primitive->vertices;
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        const void *bytes = &vertices[i];
        size_t slot = hash_bytes(bytes, sizeof(GoreVertex), 0) & (slot_count - 1);
        // A slot holds a vertex's index plus one, or zero.
        while (slots[slot] &&
               memcmp(bytes, (const void *)&vertices[slots[slot] - 1], sizeof(GoreVertex)) != 0) {
            slot = (slot + 1) & (slot_count - 1);
        }
        if (!slots[slot]) {
            vertices[count++] = vertices[i];
            slots[slot] = count;
        }
        merged[i] = slots[slot] - 1;
    }
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        primitive->indices[i] = merged[primitive->indices[i]];
    }
    primitive->vertex_count = count;
    return true;
}

/// Leaves out vertices that no triangle uses: primitives often share one long list of them.
static bool drop_unused(Import *import, Primitive *primitive) {
    uint32_t *moved = IMPORT_SCRATCH(import, uint32_t, primitive->vertex_count);
    if (!moved) return false;
    for (uint32_t i = 0; i < primitive->index_count; i++) moved[primitive->indices[i]] = 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        if (!moved[i]) continue;
        moved[i] = count;
        primitive->vertices[count++] = primitive->vertices[i];
    }
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        primitive->indices[i] = moved[primitive->indices[i]];
    }
    primitive->vertex_count = count;
    return true;
}

/// A corner with no normal takes its triangle's, and one with no weights takes a neighbour's.
static void fill_missing_attributes(Primitive *primitive) {
    for (uint32_t i = 0; i < primitive->index_count; i += 3) {
        GoreVertex *corners[3];
        for (int k = 0; k < 3; k++) corners[k] = &primitive->vertices[primitive->indices[i + k]];
        for (int k = 0; k < 3; k++) {
            GoreVertex *corner = corners[k];
            if (v3_length_squared(v3_from_public(corner->normal)) == 0) {
                corner->normal = v3_to_public(face_normal(corners[0], corners[1], corners[2]));
            }
            for (int other = 1; other < 3 && corner->weights[0] == 0; other++) {
                const GoreVertex *neighbour = corners[(k + other) % 3];
                memcpy(corner->bones, neighbour->bones, sizeof corner->bones);
                memcpy(corner->weights, neighbour->weights, sizeof corner->weights);
            }
        }
    }
}

static bool check_indices(Import *import, Primitive *primitive, const char *name) {
    if (!primitive->indices) {
        primitive->index_count = primitive->vertex_count;
        primitive->indices = IMPORT_SCRATCH(import, uint32_t, primitive->index_count);
        if (!primitive->indices) return false;
        for (uint32_t i = 0; i < primitive->index_count; i++) primitive->indices[i] = i;
    }
    primitive->index_count -= primitive->index_count % 3;
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        if (primitive->indices[i] >= primitive->vertex_count) {
            return IMPORT_FAIL(import, "%s: an index names vertex %u, but there are only %u", name,
                               primitive->indices[i], primitive->vertex_count);
        }
    }
    return import_check_limit(import, primitive->index_count / 3, IMPORT_MAX_TRIANGLES,
                              "triangles");
}

bool primitive_finish(Import *import, Primitive *primitive, const char *name) {
    if (!check_indices(import, primitive, name) || !drop_unused(import, primitive)) return false;
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        GoreVertex *vertex = &primitive->vertices[i];
        if (!numbers_are_usable(v3_from_public(vertex->position).raw, 3)) {
            return IMPORT_FAIL(import, "%s: a position is not finite, or is beyond %g", name,
                               IMPORT_MAX_NUMBER);
        }
        if (!numbers_are_usable(vertex->uv, 2)) vertex->uv[0] = vertex->uv[1] = 0;
        vertex->normal = v3_to_public(v3_direction(v3_from_public(vertex->normal), v3(0, 0, 0)));
        normalize_weights(vertex);
    }
    // glTF asks for flat shading where a mesh has no normals.
    if (!primitive->has_normals && !unweld(import, primitive)) return false;
    fill_missing_attributes(primitive);
    return (primitive->has_normals && primitive->was_indexed) || weld(import, primitive);
}
