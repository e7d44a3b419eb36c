// The walls of wounds, by naive surface nets: each cube of eight cells that the wall passes through
// has one vertex, and each edge between two cells that it crosses joins four of those in a quad.
#include "draw/batches/carved_mesh.h"

#include <string.h>

/// A wall reaches this many cells beyond the skin, and is then drawn back onto it.
static const float least_depth = -0.6f;
/// As a cap's second texture coordinate, in metres: the wall has layers as deep as a torso's.
static const float deepest = 0.08f;

/// The bricks of a wound that no skin passes through take the bones of their neighbours. Those that
/// this does not reach belong to another piece.
static void spread_leaders(MeshCarver *carver) {
    const GoreWoundImage *image = carver->image;
    int count = image_brick(image, 0, 0, image->size[2]), queued = 0;
    int *queue = ARENA_RAW(carver->scratch, int, count);
    carver->failed |= !queue;
    if (!queue) return;
    for (int brick = 0; brick < count; brick++) {
        if (carver->leaders[brick]) queue[queued++] = brick;
    }
    const int strides[] = {1, image_brick(image, 0, 1, 0), image_brick(image, 0, 0, 1)};
    for (int next = 0; next < queued; next++) {
        for (int side = 0; side < 6; side++) {
            int brick = queue[next] + strides[side / 2] * (side % 2 * 2 - 1);
            if (brick < 0 || brick >= count || carver->leaders[brick] ||
                image_harm(image, brick) != GORE_BRICK_CARVED)
                continue;
            carver->leaders[brick] = carver->leaders[queue[next]];
            queue[queued++] = brick;
        }
    }
}

static Vec3 corner_offset(int corner) {
    return v3((float)(corner & 1), (float)(corner >> 1 & 1), (float)(corner >> 2));
}

static Vec3 point_at(const GoreWoundImage *image, const int cell[3], Vec3 offset) {
    Vec3 place = v3((float)cell[0] + 0.5f, (float)cell[1] + 0.5f, (float)cell[2] + 0.5f);
    return v3_add_scaled(v3_from_public(image->origin), v3_add(place, offset), image->cell_size);
}

/// The mean of the places where the wall crosses the edges of the cube whose lowest cell is `low`.
static GoreVertex place_vertex(const GoreWoundImage *image, const int low[3]) {
    WoundSample cells[8];
    Vec3 sum = v3(0, 0, 0), into_flesh = v3(0, 0, 0), inward = v3(0, 0, 0);
    float crossings = 0, depth = 0;
    for (int i = 0; i < 8; i++) {
        cells[i] = wound_image_cell(image, low[0] + i % 2, low[1] + i / 2 % 2, low[2] + i / 4);
        Vec3 from_middle = glms_vec3_subs(corner_offset(i), 0.5f);
        into_flesh = v3_add_scaled(into_flesh, from_middle, cells[i].gap);
        inward = v3_add_scaled(inward, from_middle, cells[i].depth);
        for (int axis = 1; axis < 8; axis *= 2) {
            const WoundSample *from = &cells[i & ~axis], *to = &cells[i];
            if ((from->gap < 0) == (to->gap < 0)) continue;
            float share = from->gap / (from->gap - to->gap);
            sum = v3_add(sum, v3_lerp(corner_offset(i & ~axis), corner_offset(i), share));
            depth += glm_lerp(from->depth, to->depth, share);
            crossings++;
        }
    }
    depth /= crossings;
    Vec3 offset = v3_add_scaled(v3_scale(sum, 1 / crossings), v3_direction(inward, v3(0, 0, 0)),
                                glm_clamp(-depth, 0, 1));
    // Less light reaches the deep places, and a burn is black.
    float shade =
        glm_lerp(1, 0.35f, glm_smoothstep(1, 6, depth)) * (1 + glm_min(0.9f * cells[0].mark, 0));
    uint8_t grey = (uint8_t)(shade * UINT8_MAX);
    return (GoreVertex){.position = v3_to_public(point_at(image, low, offset)),
                        .normal = v3_to_public(v3_direction(v3_negate(into_flesh), v3(0, 1, 0))),
                        .uv = {glm_max(depth, 0) * image->cell_size, deepest},
                        .color = {grey, grey, grey, UINT8_MAX}};
}

static uint32_t vertex_in_cube(MeshCarver *carver, const int low[3], uint32_t leader) {
    const uint64_t wall_keys = (uint64_t)1 << 63U; // Apart from those of the skin's edges.
    uint32_t *noted = carver_find_vertex(carver, wall_keys | (uint64_t)low[0] << 32U |
                                                     (uint64_t)low[1] << 16U | (uint64_t)low[2]);
    if (!noted || *noted) return noted ? *noted - 1 : 0;
    GoreVertex vertex = place_vertex(carver->image, low);
    const GoreVertex *skin = &carver->carved->vertices.items[leader];
    memcpy(vertex.bones, skin->bones, sizeof vertex.bones);
    memcpy(vertex.weights, skin->weights, sizeof vertex.weights);
    *noted = 1 + carver_add_vertex(carver, &vertex);
    return *noted - 1;
}

/// As the renderer's wound_volume.glsl has it.
static bool is_beyond_a_stump(const GoreWoundVolume *volume, Vec3 point) {
    for (uint32_t i = 0; i < volume->stump_count; i++) {
        const GoreVolumeStump *stump = &volume->stumps[i];
        Vec3 offset = v3_sub(point, v3_from_public(stump->center));
        float ahead = v3_dot(offset, v3_from_public(stump->normal));
        if (ahead > 0 && v3_length(offset) < 1.3f * stump->radius + 0.6f * ahead) return true;
    }
    return false;
}

/// Adds the quads between a cell that is gone and those of its neighbours that are flesh.
static void add_quads(MeshCarver *carver, const int cell[3], uint32_t leader) {
    const GoreWoundImage *image = carver->image;
    WoundSample own = wound_image_cell(image, cell[0], cell[1], cell[2]);
    if (own.gap >= 0 ||
        is_beyond_a_stump(carver->item->wound_volume, point_at(image, cell, v3(0, 0, 0))))
        return;
    for (int side = 0; side < 6; side++) {
        int axis = side / 2, step = side % 2 * 2 - 1, beside[3] = {cell[0], cell[1], cell[2]};
        beside[axis] += step;
        WoundSample other = wound_image_cell(image, beside[0], beside[1], beside[2]);
        if (other.gap < 0 ||
            glm_lerp(own.depth, other.depth, own.gap / (own.gap - other.gap)) < least_depth)
            continue;
        uint32_t quad[4];
        for (int i = 0; i < 4; i++) {
            int low[3] = {cell[0], cell[1], cell[2]};
            low[axis] -= step < 0;
            low[(axis + 1) % 3] -= i == 0 || i == 3;
            low[(axis + 2) % 3] -= i < 2;
            quad[step < 0 ? i : 3 - i] = vertex_in_cube(carver, low, leader);
        }
        carver_add_triangle(carver, quad[0], quad[1], quad[2]);
        carver_add_triangle(carver, quad[0], quad[2], quad[3]);
    }
}

void carver_add_walls(MeshCarver *carver) {
    const int *size = carver->image->size;
    spread_leaders(carver);
    for (int brick = 0; brick < size[0] * size[1] * size[2] && !carver->failed; brick++) {
        if (!carver->leaders[brick] || image_harm(carver->image, brick) != GORE_BRICK_CARVED)
            continue;
        int x = brick % size[0], y = brick / size[0] % size[1], z = brick / size[0] / size[1];
        for (int i = 0; i < GORE_BRICK_CELLS; i++) {
            add_quads(carver, (int[]){4 * x + i % 4, 4 * y + i / 4 % 4, 4 * z + i / 16},
                      carver->leaders[brick] - 1);
        }
    }
}
