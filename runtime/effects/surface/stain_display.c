#include "effects/surface/stain_display.h"

#include "base/float4.h"
#include "effects/surface/box_clipping.h"

#include <string.h>

/// The least that a triangle must face along a patch's axis. A bevel belongs to both its faces.
static const float least_facing = 0.5f;
enum { MOST_PATCH_VERTICES = 3 * 512, MOST_NEARBY_TRIANGLES = 4096 };
enum { PATCHES_PREFETCHED = 12 }; ///< Each is on a page of its own, which has left the cache.

/// The part of a triangle, moved by `offset`, that is inside `bounds` and shows on `face`.
static bool trim_triangle(const GoreMesh *mesh, uint32_t first, Vec3 offset, int face,
                          Bounds bounds, ClippedPolygon *polygon) {
    for (int i = 0; i < 3; i++) {
        const GoreVertex *vertex = &mesh->vertices[mesh->indices[first + i]];
        polygon->corners[i] = (ClippedCorner){v3_add(v3_from_public(vertex->position), offset),
                                              v3_from_public(vertex->normal)};
    }
    Vec3 facing = v3(0, 0, 0);
    facing.raw[face / 2] = face % 2 ? -1 : 1;
    return triangle_clip_to_box(polygon, bounds, facing, least_facing);
}

/// The whole cells that hold the patch's blood, in texels from inside its margin. Here, `high` is
/// exclusive.
static TexelBox box_to_trim(const Patch *patch) {
    TexelBox box = {{0, 0}, {PATCH_SPAN, PATCH_SPAN}};
    for (int i = 0; i < 2; i++) {
        int low = divide_down(patch->painted.low[i] - PATCH_MARGIN, CELL_TEXELS);
        int high = divide_down(patch->painted.high[i] - PATCH_MARGIN, CELL_TEXELS) + 1;
        if (low > 0) box.low[i] = low * CELL_TEXELS;
        if (high < PATCH_CELLS) box.high[i] = high * CELL_TEXELS;
    }
    return box;
}

static Bounds bounds_of_box(const Patch *patch, const StainedBody *owner, TexelBox box) {
    PatchKey key = patch->key;
    Bounds bounds = owner->bounds;
    for (int i = 0; i < 2; i++) {
        int axis = face_axis(key.face, i), start = (i ? key.y : key.x) * PATCH_SPAN;
        bounds.low.raw[axis] = (float)(start + box.low[i]) * TEXEL_SIZE;
        bounds.high.raw[axis] = (float)(start + box.high[i]) * TEXEL_SIZE;
    }
    if (owner->layered) {
        bounds.low.raw[key.face / 2] = layer_start(key.layer);
        bounds.high.raw[key.face / 2] = layer_start(key.layer + 1);
    }
    return bounds;
}

/// Copies the triangles under the patch's blood, clipped to it. A model's are found through the
/// tree that physics has of them, so the cost does not grow with the level.
static bool trim_patch(StainMap *map, Patch *patch, const StainedBody *owner, const Prop *prop) {
    const GoreMesh *mesh = &prop->mesh;
    TexelBox box = box_to_trim(patch);
    if (memcmp(&box, &patch->trimmed, sizeof box) == 0) return true;
    patch->vertices.count = 0;
    if (box.low[0] >= box.high[0] || box.low[1] >= box.high[1]) return true;
    Bounds bounds = bounds_of_box(patch, owner, box);
    // The endless floor's mesh is only a piece of it, which is slid under the patch.
    Vec3 offset = prop->endless ? v3(bounds.low.x, 0, bounds.low.z) : v3(0, 0, 0);
    uint32_t nearby[MOST_NEARBY_TRIANGLES];
    int count = owner->layered ? physics_body_triangles(map->sim->physics, owner->body, bounds.low,
                                                        bounds.high, nearby, COUNT_OF(nearby))
                               : (int)mesh->index_count / 3;
    for (int triangle = 0; triangle < count; triangle++) {
        uint32_t first = 3 * (owner->layered ? nearby[triangle] : (uint32_t)triangle);
        ClippedPolygon polygon;
        if (!trim_triangle(mesh, first, offset, patch->key.face, bounds, &polygon)) continue;
        int wanted = patch->vertices.count + 3 * (polygon.count - 2);
        if (wanted > MOST_PATCH_VERTICES) break;
        if (!ARRAY_RESERVE(map->sim->allocator, &patch->vertices, wanted)) return false;
        for (int i = 0; patch->vertices.count < wanted; i++) {
            ClippedCorner corner = clipped_fan_corner(&polygon, i);
            patch->vertices.items[patch->vertices.count++] =
                (GoreBloodVertex){v3_to_public(corner.position), v3_to_public(corner.normal)};
        }
    }
    patch->trimmed = box;
    return true;
}

static __m128i texels_at(const Patch *patch, int x, int y) {
    __m128i texels;
    memcpy(&texels, &patch->shape[y][x], sizeof texels);
    return texels;
}

/// Central differences of the outline, for all but the border, four texels at a time:
///   slope = (256 + after - before) / 2, which is the rounded mean of `after` and 255 - `before`.
static void find_slopes(Patch *patch) {
    enum { LAST_FOUR = PATCH_TEXELS - 5 };
    const __m128i outline = _mm_set1_epi32(0xFF), kept = _mm_set1_epi32(0xFFFF);
    for (int y = 1; y < PATCH_TEXELS - 1; y++) {
        // A row is read before any of it is written, since loads that straddle fresh stores stall.
        __m128i row[PATCH_TEXELS / 4];
#pragma GCC unroll 8
        for (int i = 0; i < COUNT_OF(row); i++) {
            int x = 4 * i + 1 < LAST_FOUR ? 4 * i + 1 : LAST_FOUR;
            __m128i across = _mm_avg_epu8(texels_at(patch, x + 1, y),
                                          _mm_xor_si128(texels_at(patch, x - 1, y), outline));
            __m128i along = _mm_avg_epu8(texels_at(patch, x, y + 1),
                                         _mm_xor_si128(texels_at(patch, x, y - 1), outline));
            __m128i slopes = _mm_or_si128(_mm_slli_epi32(_mm_and_si128(across, outline), 16),
                                          _mm_slli_epi32(along, 24));
            row[i] = _mm_or_si128(_mm_and_si128(texels_at(patch, x, y), kept), slopes);
        }
        memcpy(&patch->shape[y][1], row, sizeof row - sizeof *row);
        memcpy(&patch->shape[y][LAST_FOUR], &row[COUNT_OF(row) - 1], sizeof *row);
    }
}

static void describe_shape(Patch *patch) {
    int across = face_axis(patch->key.face, 0), along = face_axis(patch->key.face, 1);
    Vec3 corner = v3(0, 0, 0), axes[2] = {corner, corner};
    corner.raw[across] = (float)(patch->key.x * PATCH_SPAN) * TEXEL_SIZE;
    corner.raw[along] = (float)(patch->key.y * PATCH_SPAN) * TEXEL_SIZE;
    axes[0].raw[across] = axes[1].raw[along] = 1;
    find_slopes(patch);
    patch->shown = (GoreBloodPatch){.shape_key = hash_array(patch->shape, sizeof patch->shape, 0),
                                    .color_key = patch->shown.color_key,
                                    .shape = (const uint8_t *)patch->shape,
                                    .colors = (const uint8_t *)patch->colors,
                                    .corner = v3_to_public(corner),
                                    .across = v3_to_public(axes[0]),
                                    .along = v3_to_public(axes[1]),
                                    .size = PATCH_SIZE,
                                    .vertices = patch->vertices.items,
                                    .vertex_count = (uint32_t)patch->vertices.count};
    size_t vertex_bytes = patch->shown.vertex_count * sizeof(GoreBloodVertex);
    patch->shown.vertex_key = hash_array(patch->vertices.items, vertex_bytes,
                                         hash_bytes(&patch->key, sizeof patch->key, 0));
}

static void place_bodies(StainMap *map, float steps_ago) {
    for (int i = 0; i < map->bodies.count; i++) {
        StainedBody *owner = &map->bodies.items[i];
        const Prop *prop = pool_get(&map->sim->props, owner->prop);
        if (!prop) continue;
        RigidBodyState state = prop_state(map->sim, prop);
        Mat4 matrix = m4_from_rigid(rigid_interpolate(state.pose, state.previous_pose, steps_ago));
        memcpy(&owner->shown_pose, &matrix, sizeof matrix);
    }
}

bool stain_display(StainMap *map, float steps_ago, Arena *arena, GoreBloodList *list) {
    const GoreBloodPatch **patches = ARENA_RAW(arena, const GoreBloodPatch *, map->patches.count);
    if (!patches) return false;
    *list = (GoreBloodList){.patches = patches};
    place_bodies(map, steps_ago);
    for (int slot = 0; slot < map->patches.count; slot++) {
        Patch *patch = map->patches.items[slot];
        if (slot + PATCHES_PREFETCHED < map->patches.count) {
            const Patch *later = map->patches.items[slot + PATCHES_PREFETCHED];
            __builtin_prefetch(later);
            __builtin_prefetch(&later->shown);
            __builtin_prefetch(&later->shown.vertex_count);
        }
        const StainedBody *owner = &map->bodies.items[patch->key.owner];
        const Prop *prop = pool_get(&map->sim->props, owner->prop);
        if (!prop) continue;
        if (patch->shape_changed) {
            if (!trim_patch(map, patch, owner, prop)) return false;
            describe_shape(patch);
        }
        if (patch->colors_changed)
            patch->shown.color_key = hash_array(patch->colors, sizeof patch->colors, 0);
        patch->shape_changed = patch->colors_changed = false;
        patch->shown.slot = (uint32_t)slot;
        patch->shown.placement = &owner->shown_pose;
        if (patch->shown.vertex_count) patches[list->patch_count++] = &patch->shown;
    }
    return true;
}
