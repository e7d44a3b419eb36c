#include "anatomy/inner/loft/body_surface.h"

#include <string.h>

/// A part moves a vertex on which it has at least this weight.
static const float MOVING_WEIGHT = 0.15f;

/// Gives the triangles of rigid, or of skinned, sections to the parts among `parts` that move them.
/// Returns the parts that got any.
static PartMask assign_triangles(BodySurface *skin, const PartMask *vertex_parts, bool rigid,
                                 PartMask parts) {
    const Anatomy *anatomy = skin->anatomy;
    PartMask assigned = 0;
    for (int i = 0; i < anatomy->section_count; i++) {
        GoreMeshRange range = anatomy->sections[i].range;
        if (anatomy->sections[i].rigid != rigid) continue;
        for (uint32_t j = range.first_index; j < range.first_index + range.index_count; j++) {
            skin->triangle_parts[j / 3] |= vertex_parts[anatomy->mesh.indices[j]] & parts;
            assigned |= skin->triangle_parts[j / 3];
        }
    }
    return assigned;
}

static bool encloses_center(const BodySurface *skin, int part) {
    static const Vec3 DIRECTIONS[] = {{{0, 0, 1}}, {{0, 0, -1}}, {{0, 1, 0}}, {{1, 0, 0}}};
    int exits = 0;
    for (int i = 0; i < COUNT_OF(DIRECTIONS); i++)
        exits +=
            body_surface_exit_distance(skin, part_mask(part), skin->anatomy->parts[part].center,
                                       DIRECTIONS[i], 0) < INFINITY;
    return exits >= COUNT_OF(DIRECTIONS) - 1; // One may run along a limb and out of its end.
}

/// Rigid meshes are a robot's flesh, but on a part that has a skin they are its hat or its sword.
static void assign_all_triangles(BodySurface *skin, const PartMask *vertex_parts) {
    const Anatomy *anatomy = skin->anatomy;
    PartMask all = ~(PartMask)0, skinless = assign_triangles(skin, vertex_parts, true, all);
    memset(skin->triangle_parts, 0, (size_t)skin->triangle_count * sizeof(PartMask));
    PartMask mixed = skinless & assign_triangles(skin, vertex_parts, false, all);
    for (int part = 0; part < anatomy->part_count; part++)
        if (mixed & part_mask(part) && encloses_center(skin, part)) skinless &= ~part_mask(part);
    assign_triangles(skin, vertex_parts, true, skinless);
}

bool body_surface_build(Arena *arena, const Anatomy *anatomy, BodySurface *skin) {
    const GoreMesh *mesh = &anatomy->mesh;
    *skin = (BodySurface){.anatomy = anatomy, .triangle_count = (int)(mesh->index_count / 3)};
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
    assign_all_triangles(skin, vertex_parts);
    return true;
}

float body_surface_exit_distance(const BodySurface *skin, PartMask parts, Vec3 origin,
                                 Vec3 direction, float skip) {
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
