// Cuts wounds out of skin. A triangle near one is bisected along its longest edge until it is about
// as fine as the cells, and is then clipped to where the gap is positive.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "draw/batches/carved_mesh.h"

// In cells.
static const float longest_carved_edge = 1.4f, longest_marked_edge = 3;
static const float overhang =
    0.15f; ///< The skin reaches this far over a wound, and hides its join.
enum { MOST_BISECTIONS = 24 };

typedef struct SkinCorner {
    uint32_t vertex;
    Vec3 place; ///< In cells, with whole coordinates at their middles.
} SkinCorner;

static SkinCorner corner_at(const MeshCarver *carver, uint32_t vertex) {
    Vec3 offset = v3_sub(v3_from_public(carver->carved->vertices.items[vertex].position),
                         v3_from_public(carver->image->origin));
    return (SkinCorner){vertex,
                        glms_vec3_subs(v3_scale(offset, 1 / carver->image->cell_size), 0.5f)};
}

/// Trilinear interpolation.
static WoundSample sample_at(const GoreWoundImage *image, Vec3 place) {
    WoundSample sum = {0};
    int low[3];
    for (int axis = 0; axis < 3; axis++) {
        if (!(place.raw[axis] >= 0 &&
              place.raw[axis] < (float)(GORE_BRICK_SIDE * image->size[axis] - 1)))
            return (WoundSample){.gap = (float)INT8_MAX / GORE_GAP_STEPS};
        low[axis] = (int)place.raw[axis];
    }
    for (int i = 0; i < 8; i++) {
        float share = 1;
        for (int axis = 0; axis < 3; axis++) {
            float beyond = place.raw[axis] - (float)low[axis];
            share *= i >> axis & 1 ? beyond : 1 - beyond;
        }
        WoundSample cell =
            wound_image_cell(image, low[0] + i % 2, low[1] + i / 2 % 2, low[2] + i / 4);
        sum.gap += share * cell.gap;
        sum.mark += share * cell.mark;
        sum.blood += share * cell.blood;
    }
    return sum;
}

static GoreBrickHarm worst_harm(const GoreWoundImage *image, const SkinCorner corners[3]) {
    int first[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        float a = corners[0].place.raw[axis], b = corners[1].place.raw[axis],
              c = corners[2].place.raw[axis];
        float low = glm_min(a, glm_min(b, c)) / GORE_BRICK_SIDE;
        float high = (glm_max(a, glm_max(b, c)) + 1) / GORE_BRICK_SIDE;
        if (!(high >= 0 && low < (float)image->size[axis])) return GORE_BRICK_UNHARMED;
        first[axis] = (int)glm_max(low, 0);
        last[axis] = (int)glm_min(high, (float)image->size[axis] - 1);
    }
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
static void dye(const MeshCarver *carver, GoreVertex *vertex, Vec3 place) {
    const Vec3 bruised = v3(0.16f, 0.03f, 0.14f), burned = v3(0.04f, 0.03f, 0.02f);
    WoundSample sample = sample_at(carver->image, place);
    Vec3 tint = v3_lerp(v3(1, 1, 1), sample.mark > 0 ? bruised : burned,
                        glm_smoothstep(0.15f, 0.5f, fabsf(sample.mark)));
    for (int i = 0; i < 3; i++)
        vertex->color[i] = (uint8_t)glm_min((float)vertex->color[i], tint.raw[i] * UINT8_MAX);
    const float soaking = 0.6f; // Of the blood's mask, at a wound.
    vertex_add_blood(vertex, FLESH_CUT_SLICE, (uint8_t)(soaking * sample.blood * UINT8_MAX));
}

static uint32_t add_dyed(MeshCarver *carver, GoreVertex vertex) {
    uint32_t added = carver_add_vertex(carver, vertex);
    if (!carver->failed)
        dye(carver, &carver->carved->vertices.items[added], corner_at(carver, added).place);
    return added;
}

/// The vertex at `share` of the way along an edge, made once for both of its triangles. An edge has
/// one middle, and one place where it is clipped.
static uint32_t vertex_on_edge(MeshCarver *carver, uint32_t from, uint32_t to, float share,
                               bool is_middle) {
    uint64_t low = from < to ? from : to, high = from < to ? to : from;
    uint32_t *noted = carver_find_vertex(carver, 1 + ((high << 30U | low) << 1U | is_middle));
    if (!noted) return 0;
    const GoreVertex *vertices = carver->carved->vertices.items;
    if (!*noted) *noted = 1 + add_dyed(carver, vertex_blend(&vertices[from], &vertices[to], share));
    return *noted - 1;
}

static void lead_brick(MeshCarver *carver, SkinCorner corner) {
    int at[3];
    for (int axis = 0; axis < 3; axis++) {
        float place = (corner.place.raw[axis] + 0.5f) / GORE_BRICK_SIDE;
        at[axis] = (int)glm_clamp(place, 0, (float)carver->image->size[axis] - 1);
    }
    carver->leaders[image_brick(carver->image, at[0], at[1], at[2])] = corner.vertex + 1;
}

/// Sutherland-Hodgman clipping against the gap, which leaves up to four corners.
static void clip_to_flesh(MeshCarver *carver, const SkinCorner corners[3]) {
    float gaps[3];
    for (int i = 0; i < 3; i++) gaps[i] = sample_at(carver->image, corners[i].place).gap + overhang;
    uint32_t kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        if (gaps[i] < 1) lead_brick(carver, corners[i]);
        if (gaps[i] >= 0) kept[count++] = corners[i].vertex;
        if ((gaps[i] >= 0) == (gaps[next] >= 0)) continue;
        kept[count++] = vertex_on_edge(carver, corners[i].vertex, corners[next].vertex,
                                       gaps[i] / (gaps[i] - gaps[next]), false);
    }
    for (int i = 2; i < count; i++) carver_add_triangle(carver, kept[0], kept[i - 1], kept[i]);
}

// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it.
static void add_triangle(MeshCarver *carver, const SkinCorner corners[3], int depth) {
    GoreBrickHarm harm = worst_harm(carver->image, corners);
    int longest = 0;
    float length = 0;
    for (int i = 0; harm != GORE_BRICK_UNHARMED && i < 3; i++) {
        float own = v3_distance(corners[i].place, corners[(i + 1) % 3].place);
        if (own > length) length = own, longest = i;
    }
    float limit = harm == GORE_BRICK_CARVED ? longest_carved_edge : longest_marked_edge;
    if (length > limit && depth < MOST_BISECTIONS) {
        SkinCorner a = corners[longest], b = corners[(longest + 1) % 3],
                   c = corners[(longest + 2) % 3];
        SkinCorner middle = {vertex_on_edge(carver, a.vertex, b.vertex, 0.5f, true),
                             v3_lerp(a.place, b.place, 0.5f)};
        if (!carver->failed) add_triangle(carver, (SkinCorner[]){a, middle, c}, depth + 1);
        if (!carver->failed) add_triangle(carver, (SkinCorner[]){middle, b, c}, depth + 1);
    } else if (harm == GORE_BRICK_CARVED) {
        clip_to_flesh(carver, corners);
    } else {
        carver_add_triangle(carver, corners[0].vertex, corners[1].vertex, corners[2].vertex);
    }
}

void carver_add_skin(MeshCarver *carver, GoreMeshRange range, uint32_t *numbers) {
    const GoreMesh *mesh = carver->item->mesh;
    for (uint32_t i = 0; i + 2 < range.index_count && !carver->failed; i += 3) {
        SkinCorner corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t source = mesh->indices[range.first_index + i + k];
            if (!numbers[source]) numbers[source] = 1 + add_dyed(carver, mesh->vertices[source]);
            if (carver->failed) return;
            corners[k] = corner_at(carver, numbers[source] - 1);
        }
        add_triangle(carver, corners, 0);
    }
}
