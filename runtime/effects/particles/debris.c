#include "effects/particles/debris.h"

#include "base/math.h"
#include "base/random.h"

#include <string.h>

static Bounds include_indices(Bounds bounds, const GoreMesh *mesh, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++)
        bounds = bounds_include(bounds, v3_from_public(mesh->vertices[mesh->indices[i]].position));
    return bounds;
}

static void measure(DebrisShape *shape, Bounds bounds) {
    const float least_radius = 1e-6f;
    Vec3 half = v3_scale(v3_sub(bounds.high, bounds.low), 0.5f);
    shape->center = bounds_center(bounds);
    shape->radius = fmaxf(glms_vec3_max(half), least_radius);
    shape->thin_axis = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (half.raw[axis] <= half.raw[shape->thin_axis]) shape->thin_axis = axis;
    }
    shape->half_thickness = half.raw[shape->thin_axis] / shape->radius;
}

/// The sections of one mesh lie together, and share its name.
static bool find_shapes(Debris *debris, bool separate, Error *error) {
    const Model *model = debris->model->model;
    Bounds bounds = bounds_empty();
    for (int i = 0; i < model->section_count; i++) {
        const Section *section = &model->sections[i];
        if (i == 0 || (separate && strcmp(section->name, section[-1].name) != 0)) {
            if (debris->shape_count == DEBRIS_MAX_SHAPES) {
                return FAIL(error, GORE_LIMIT_REACHED, "%s: separate debris can have %d meshes",
                            model->path, DEBRIS_MAX_SHAPES);
            }
            debris->shapes[debris->shape_count++].first_range = i;
            bounds = bounds_empty();
        }
        DebrisShape *shape = &debris->shapes[debris->shape_count - 1];
        shape->range_count++;
        bounds = include_indices(bounds, &debris->level->mesh, section->range.first_index,
                                 section->range.index_count);
        measure(shape, bounds);
    }
    return true;
}

bool debris_load(Debris *debris, Assets *assets, const char *path, bool separate, Error *error) {
    *debris = (Debris){.model = assets_model(assets, path, error)};
    if (debris->model) debris->level = assets_level_mesh(assets, debris->model, 1, false, error);
    if (debris->level && find_shapes(debris, separate, error)) return true;
    debris_clear(debris, assets);
    return false;
}

void debris_clear(Debris *debris, Assets *assets) {
    assets_release_level_mesh(assets, debris->model, debris->level);
    assets_release_model(assets, debris->model);
    *debris = (Debris){0};
}

/// As a cap does, a shard has a depth in its `uv`: one of flesh has fat on top and muscle beneath.
static GoreVertex *add_face(GoreVertex *vertex, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 normal = v3_direction(v3_cross(v3_sub(b, a), v3_sub(c, a)), v3(0, 1, 0));
    const Vec3 corners[] = {a, b, c};
    const float middle_depth = 0.018f, layering = 0.025f, deepest = 0.08f; // m
    for (int i = 0; i < 3; i++) {
        *vertex++ = (GoreVertex){v3_to_public(corners[i]), v3_to_public(normal),
                                 .uv = {middle_depth - layering * corners[i].y, deepest},
                                 .color = {255, 255, 255, 255}, .weights = {1}};
    }
    return vertex;
}

/// Two uneven rings of corners, one above the other, each closed by a point.
static void build_shard(GoreVertex *vertex, Random *random) {
    enum { SIDES = SHARD_CORNERS / 12 };
    float thickness = random_between(random, 0.22f, 0.5f);
    Vec3 extents = v3(1, thickness, random_between(random, 0.4f, 0.8f));
    Vec3 upper[SIDES], lower[SIDES];
    for (int i = 0; i < SIDES; i++) {
        float turn = 2 * PI * ((float)i + random_between(random, -0.3f, 0.3f)) / SIDES;
        Vec3 outward = v3_scale(v3(cosf(turn), 0, -sinf(turn)), random_between(random, 0.6f, 1));
        lower[i] = glms_vec3_mul(v3_add(outward, v3(0, -0.4f, 0)), extents);
        outward = v3_scale(outward, random_between(random, 0.35f, 0.9f));
        outward.y = random_between(random, 0.3f, 0.8f);
        upper[i] = glms_vec3_mul(outward, extents);
    }
    Vec3 top = v3(0, extents.y, 0), bottom = v3(0, -0.8f * extents.y, 0);
    for (int i = 0; i < SIDES; i++) {
        int next = (i + 1) % SIDES;
        vertex = add_face(vertex, upper[i], upper[next], top);
        vertex = add_face(vertex, lower[i], lower[next], upper[next]);
        vertex = add_face(vertex, lower[i], upper[next], upper[i]);
        vertex = add_face(vertex, lower[next], lower[i], bottom);
    }
}

void shards_build(Shards *shards) {
    Random random = {1};
    uint32_t count = COUNT_OF(shards->indices);
    for (uint32_t i = 0; i < count; i++) shards->indices[i] = i;
    shards->mesh = (GoreMesh){0, shards->vertices, shards->indices, count, count};
    for (int i = 0; i < SHARD_SHAPES; i++) {
        uint32_t first = (uint32_t)i * SHARD_CORNERS;
        build_shard(shards->vertices + first, &random);
        shards->shapes[i] = (DebrisShape){.first_range = i, .range_count = 1};
        measure(&shards->shapes[i],
                include_indices(bounds_empty(), &shards->mesh, first, SHARD_CORNERS));
    }
    mesh_compute_key(&shards->mesh);
}
