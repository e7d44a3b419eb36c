// Cuts wounds out of skin. A triangle near one is bisected along its longest edge until it is about
// as fine as the cells, and is then clipped to where the gap is positive.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "draw/batches/carved_mesh.h"

// In cells.
static const float longest_carved_edge = 1.4f, longest_marked_edge = 3;
static const float overhang =
    0.15f; ///< The skin reaches this far over a wound, and hides its join.
enum { MOST_BISECTIONS = 24 };

/// The fourth lane is the gap.
static Float4 place_of(const MeshCarver *carver, uint32_t vertex) {
    return float4_load(&carver->points.items[vertex]);
}

static Float4 size_in_bricks(const GoreWoundImage *image) {
    return _mm_cvtepi32_ps(_mm_setr_epi32(image->size[0], image->size[1], image->size[2], 0));
}

/// Whether a box of places reaches 0 and starts before `end`, on all three axes.
static bool overlaps(Float4 low, Float4 high, Float4 end) {
    return (float4_less(low, end) & ~float4_less(high, _mm_setzero_ps()) & 7U) == 7;
}

/// Trilinear interpolation.
static WoundSample sample_at(const GoreWoundImage *image, Float4 place) {
    if (!overlaps(place, place, size_in_bricks(image) * GORE_BRICK_SIDE - 1))
        return (WoundSample){.gap = (float)INT8_MAX / GORE_GAP_STEPS};
    int x = (int)place[0], y = (int)place[1], z = (int)place[2];
    Float4 rows[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const uint8_t *texel = image_texel(image, x, y + i % 2, z + i / 2);
        rows[i] = float4_lerp(float4_from_bytes(texel), float4_from_bytes(texel + 4),
                              place[0] - (float)x);
    }
    float up = place[1] - (float)y;
    return wound_sample_decode(float4_lerp(float4_lerp(rows[0], rows[1], up),
                                           float4_lerp(rows[2], rows[3], up), place[2] - (float)z));
}

/// In the bricks that a triangle's box touches.
static GoreBrickHarm worst_harm(const GoreWoundImage *image, const Float4 places[3]) {
    Float4 low = _mm_min_ps(places[0], _mm_min_ps(places[1], places[2])) / GORE_BRICK_SIDE;
    Float4 high = (_mm_max_ps(places[0], _mm_max_ps(places[1], places[2])) + 1) / GORE_BRICK_SIDE;
    Float4 size = size_in_bricks(image);
    if (!overlaps(low, high, size)) return GORE_BRICK_UNHARMED;
    low = _mm_max_ps(low, _mm_setzero_ps());
    high = _mm_min_ps(high, size - 1);
    const int first[] = {(int)low[0], (int)low[1], (int)low[2]};
    const int last[] = {(int)high[0], (int)high[1], (int)high[2]};
    GoreBrickHarm worst = GORE_BRICK_UNHARMED;
    for (int z = first[2]; z <= last[2]; z++) {
        for (int y = first[1]; y <= last[1]; y++) {
            for (int x = first[0]; x <= last[0]; x++) {
                GoreBrickHarm harm = image_harm(image, image_brick(image, x, y, z));
                if (harm > worst) worst = harm;
            }
        }
    }
    return worst;
}

/// Dyes a vertex by the bruise, burn and blood at its place.
static void dye(GoreVertex *vertex, WoundSample sample) {
    const Vec3 bruised = v3(0.16f, 0.03f, 0.14f), burned = v3(0.04f, 0.03f, 0.02f);
    Vec3 tint = v3_lerp(v3(1, 1, 1), sample.mark > 0 ? bruised : burned,
                        glm_smoothstep(0.15f, 0.5f, fabsf(sample.mark)));
    for (int i = 0; i < 3; i++)
        vertex->color[i] = (uint8_t)glm_min((float)vertex->color[i], tint.raw[i] * UINT8_MAX);
    const float soaking = 0.6f; // Of the blood's mask, at a wound.
    vertex_add_blood(vertex, FLESH_CUT_SLICE, (uint8_t)(soaking * sample.blood * UINT8_MAX));
}

static uint32_t add_dyed(MeshCarver *carver, const GoreVertex *vertex) {
    const GoreWoundImage *image = carver->image;
    Vec3 offset = v3_sub(v3_from_public(vertex->position), v3_from_public(image->origin));
    Vec3 place = glms_vec3_subs(v3_scale(offset, 1 / image->cell_size), 0.5f);
    WoundSample sample = sample_at(image, float4_from_v3(place, 0));
    carver->failed |=
        !ARRAY_PUSH(carver->allocator, &carver->points, ((SkinPoint){place, sample.gap}));
    uint32_t added = carver_add_vertex(carver, vertex);
    if (!carver->failed && (sample.mark != 0 || sample.blood != 0))
        dye(&carver->carved->vertices.items[added], sample);
    return added;
}

/// The vertex at `share` of the way along an edge, made once for both of its triangles. An edge has
/// one middle, and one place where it is clipped.
static uint32_t vertex_on_edge(MeshCarver *carver, uint32_t from, uint32_t to, float share,
                               bool is_middle) {
    uint64_t low = from < to ? from : to, high = from < to ? to : from;
    uint32_t *noted = carver_find_vertex(carver, 1 + ((high << 30U | low) << 1U | is_middle));
    if (!noted || *noted) return noted ? *noted - 1 : 0;
    const GoreVertex *vertices = carver->carved->vertices.items;
    GoreVertex blend = vertex_blend(&vertices[from], &vertices[to], share);
    *noted = 1 + add_dyed(carver, &blend);
    return *noted - 1;
}

static void lead_brick(MeshCarver *carver, uint32_t vertex) {
    int at[3];
    for (int axis = 0; axis < 3; axis++) {
        float place = (carver->points.items[vertex].place.raw[axis] + 0.5f) / GORE_BRICK_SIDE;
        at[axis] = (int)glm_clamp(place, 0, (float)carver->image->size[axis] - 1);
    }
    carver->leaders[image_brick(carver->image, at[0], at[1], at[2])] = vertex + 1;
}

/// Sutherland-Hodgman clipping against the gap, which leaves up to four corners.
static void clip_to_flesh(MeshCarver *carver, const uint32_t corners[3]) {
    float gaps[3];
    for (int i = 0; i < 3; i++) gaps[i] = carver->points.items[corners[i]].gap + overhang;
    uint32_t kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        if (gaps[i] < 1) lead_brick(carver, corners[i]);
        if (gaps[i] >= 0) kept[count++] = corners[i];
        if ((gaps[i] >= 0) == (gaps[next] >= 0)) continue;
        kept[count++] = vertex_on_edge(carver, corners[i], corners[next],
                                       gaps[i] / (gaps[i] - gaps[next]), false);
    }
    for (int i = 2; i < count; i++) carver_add_triangle(carver, kept[0], kept[i - 1], kept[i]);
}

// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it.
static void add_triangle(MeshCarver *carver, const uint32_t corners[3], int depth) {
    const Float4 places[] = {place_of(carver, corners[0]), place_of(carver, corners[1]),
                             place_of(carver, corners[2])};
    GoreBrickHarm harm = worst_harm(carver->image, places);
    int longest = 0;
    float length_squared = 0;
    for (int i = 0; harm != GORE_BRICK_UNHARMED && i < 3; i++) {
        Float4 edge = places[(i + 1) % 3] - places[i], squares = edge * edge;
        float own = squares[0] + squares[1] + squares[2];
        longest = own > length_squared ? i : longest;
        length_squared = glm_max(own, length_squared);
    }
    float limit = harm == GORE_BRICK_CARVED ? longest_carved_edge : longest_marked_edge;
    if (length_squared > limit * limit && depth < MOST_BISECTIONS) {
        uint32_t a = corners[longest], b = corners[(longest + 1) % 3],
                 c = corners[(longest + 2) % 3];
        uint32_t middle = vertex_on_edge(carver, a, b, 0.5f, true);
        if (!carver->failed) add_triangle(carver, (uint32_t[]){a, middle, c}, depth + 1);
        if (!carver->failed) add_triangle(carver, (uint32_t[]){middle, b, c}, depth + 1);
    } else if (harm == GORE_BRICK_CARVED) {
        clip_to_flesh(carver, corners);
    } else {
        carver_add_triangle(carver, corners[0], corners[1], corners[2]);
    }
}

void carver_add_skin(MeshCarver *carver, GoreMeshRange range, uint32_t *numbers) {
    const GoreMesh *mesh = carver->item->mesh;
    for (uint32_t i = 0; i + 2 < range.index_count && !carver->failed; i += 3) {
        uint32_t corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t source = mesh->indices[range.first_index + i + k];
            if (!numbers[source]) numbers[source] = 1 + add_dyed(carver, &mesh->vertices[source]);
            if (carver->failed) return;
            corners[k] = numbers[source] - 1;
        }
        add_triangle(carver, corners, 0);
    }
}
