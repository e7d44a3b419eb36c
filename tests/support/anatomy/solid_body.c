#include "tests/support/anatomy/solid_body.h"

#include "tests/support/testing.h"

enum { TORUS_SEGMENTS = 24, TORUS_SIDES = 12 };

/// Weights blend over this share of a part's length, each side of a joint.
static const float blend_share = 0.3f;

static const GoreMaterial skin_material = {.name = "skin", .color = {1, 1, 1, 1}};

void effigy_start(Effigy *effigy, int part_count, float part_length) {
    static const char *const names[EFFIGY_MAX_PARTS] = {"first", "second", "third", "fourth"};
    *effigy = (Effigy){.part_length = part_length, .rigid_bone = -1};
    effigy->scratch.allocator = &test_allocator;
    effigy->anatomy = (Anatomy){
        .arena = {.allocator = &test_allocator},
        .skeleton = {effigy->bones, part_count, m4_identity()},
        .sections = &effigy->section,
        .section_count = 1,
        .kind = BODY_CREATURE,
        .mass = 10.0f * (float)part_count,
        .parts = effigy->parts,
        .part_count = part_count,
        .bone_parts = effigy->bone_parts,
        .hulls = effigy->hulls,
        .hull_count = part_count,
    };
    for (int i = 0; i < part_count; i++) {
        Vec3 pivot = v3(0, part_length * (float)i, 0);
        Mat4 bind = m4_from_rigid((Rigid){quat_identity(), pivot});
        effigy->bones[i] = (Bone){.name = names[i], .parent = i - 1, .bind = bind};
        effigy->bind_skin[i] = m4_identity();
        effigy->bone_parts[i] = i;
        effigy->parts[i] = (Part){.name = names[i],
                                  .zone = ZONE_TAIL,
                                  .parent = i - 1,
                                  .bone = i,
                                  .center_bone = i,
                                  .mass = 10,
                                  .pivot = pivot};
    }
}

static uint32_t add_vertex(Effigy *effigy, Vec3 position, float u) {
    GoreVertex vertex = {
        .position = v3_to_public(position), .normal = {0, 1, 0}, .uv = {u, position.y}};
    int last = effigy->anatomy.part_count - 1;
    float height = position.y / effigy->part_length;
    int joint = (int)fminf(fmaxf(roundf(height), 1), (float)last);
    float upper = fminf(fmaxf((height - (float)joint) / (2 * blend_share) + 0.5f, 0), 1);
    if (effigy->rigid_bone >= 0 || last == 0) {
        vertex.bones[0] = effigy->rigid_bone >= 0 ? effigy->rigid_bone : 0;
        vertex.weights[0] = 1;
    } else {
        vertex.bones[0] = upper > 0.5f ? joint : joint - 1;
        vertex.weights[0] = fmaxf(upper, 1 - upper);
        vertex.weights[1] = 1 - vertex.weights[0];
        if (vertex.weights[1] > 0) vertex.bones[1] = upper > 0.5f ? joint - 1 : joint;
    }
    EXPECT(ARRAY_PUSH(&test_allocator, &effigy->vertices, vertex), "out of memory");
    return (uint32_t)effigy->vertices.count - 1;
}

static void add_triangle(Effigy *effigy, uint32_t a, uint32_t b, uint32_t c) {
    EXPECT(ARRAY_RESERVE(&test_allocator, &effigy->indices, effigy->indices.count + 3),
           "out of memory");
    uint32_t *indices = effigy->indices.items + effigy->indices.count;
    indices[0] = a, indices[1] = b, indices[2] = c;
    effigy->indices.count += 3;
}

/// Joins the last `rows` + 1 rows of `columns` + 1 vertices.
static void add_grid(Effigy *effigy, int columns, int rows) {
    uint32_t width = columns + 1, first = effigy->vertices.count - width * (rows + 1);
    for (int row = 0; row < rows; row++) {
        for (uint32_t at = first + row * width; at < first + row * width + columns; at++) {
            add_triangle(effigy, at, at + 1, at + width + 1);
            add_triangle(effigy, at, at + width + 1, at + width);
        }
    }
}

void effigy_add_prism(Effigy *effigy, const float (*outline)[2], int count, float bottom, float top,
                      int rings, bool closed) {
    uint32_t lowest = effigy->vertices.count, highest = lowest + rings * (count + 1);
    for (int ring = 0; ring <= rings; ring++) {
        float y = bottom + (top - bottom) * (float)ring / (float)rings;
        for (int i = 0; i <= count; i++) {
            const float *point = outline[i == count ? 0 : i];
            add_vertex(effigy, v3(point[0], y, point[1]), (float)i / (float)count);
        }
    }
    add_grid(effigy, count, rings);
    if (!closed) return;
    Vec3 mean = v3(0, 0, 0);
    for (int i = 0; i < count; i++) {
        mean = v3_add_scaled(mean, v3(outline[i][0], 0, outline[i][1]), 1 / (float)count);
    }
    uint32_t floor = add_vertex(effigy, v3(mean.x, bottom, mean.z), 0);
    uint32_t roof = add_vertex(effigy, v3(mean.x, top, mean.z), 0);
    for (int i = 0; i < count; i++) {
        add_triangle(effigy, floor, lowest + i + 1, lowest + i);
        add_triangle(effigy, roof, highest + i, highest + i + 1);
    }
}

void effigy_add_box(Effigy *effigy, Vec3 low, Vec3 high) {
    const float outline[][2] = {{low.x, low.z}, {low.x, high.z}, {high.x, high.z}, {high.x, low.z}};
    effigy_add_prism(effigy, outline, COUNT_OF(outline), low.y, high.y, 4, true);
}

void effigy_add_torus(Effigy *effigy, Vec3 center, float radius, float thickness) {
    for (int side = 0; side <= TORUS_SIDES; side++) {
        float around = 2 * PI * (float)(side % TORUS_SIDES) / TORUS_SIDES;
        for (int segment = 0; segment <= TORUS_SEGMENTS; segment++) {
            float along = 2 * PI * (float)(segment % TORUS_SEGMENTS) / TORUS_SEGMENTS;
            float reach = radius + thickness * cosf(around);
            Vec3 offset = v3(reach * sinf(along), thickness * sinf(around), reach * cosf(along));
            add_vertex(effigy, v3_add(center, offset), (float)segment / TORUS_SEGMENTS);
        }
    }
    add_grid(effigy, TORUS_SEGMENTS, TORUS_SIDES);
}

void effigy_turn_inside_out(Effigy *effigy, int first_index) {
    uint32_t *indices = effigy->indices.items;
    for (int i = first_index; i < effigy->indices.count; i += 3) {
        uint32_t first = indices[i];
        indices[i] = indices[i + 1];
        indices[i + 1] = first;
    }
}

static void wrap_part(Effigy *effigy, int index) {
    Vec3 *points = ARENA_NEW(&effigy->scratch, Vec3, effigy->vertices.count);
    EXPECT(points, "out of memory");
    int count = 0;
    for (int i = 0; i < effigy->vertices.count; i++) {
        const GoreVertex *vertex = &effigy->vertices.items[i];
        if (vertex->bones[0] == index) points[count++] = v3_from_public(vertex->position);
    }
    BoneHull *hull = &effigy->hulls[index];
    *hull = (BoneHull){.bone = index, .part = index};
    EXPECT(count > 0 && hull_build(&effigy->anatomy.arena, points, count, &hull->hull), "no hull");
    Part *part = &effigy->parts[index];
    part->center = hull->hull.center;
    part->volume = hull->hull.volume;
    part->radius = part->half_length = hull->hull.radius / 2;
    part->frame = (Rigid){quat_identity(), part->center};
}

const Flesh *effigy_finish(Effigy *effigy) {
    effigy->anatomy.mesh = (GoreMesh){1, effigy->vertices.items, effigy->indices.items,
                                      effigy->vertices.count, effigy->indices.count};
    effigy->section = (Section){"body", {&skin_material, 0, effigy->indices.count}, false};
    for (int i = 0; i < effigy->anatomy.part_count; i++) wrap_part(effigy, i);
    Error error;
    effigy->model = sliced_model_build(&test_allocator, &effigy->anatomy, &effigy->innards, &error);
    EXPECT(effigy->model, "%s", error.message);
    return effigy->model->whole;
}

void effigy_pose(const Effigy *effigy, const Quat *rotations, Mat4 *skin) {
    Rigid motion = rigid_identity();
    for (int i = 0; i < effigy->anatomy.part_count; i++) {
        Vec3 pivot = effigy->parts[i].pivot;
        Rigid bend = {rotations[i], v3_sub(pivot, quat_rotate(rotations[i], pivot))};
        motion = rigid_multiply(motion, bend);
        skin[i] = m4_from_rigid(motion);
    }
}

void effigy_free(Effigy *effigy) {
    sliced_model_destroy(effigy->model);
    arena_free(&effigy->anatomy.arena);
    arena_free(&effigy->scratch);
    ARRAY_FREE(&test_allocator, &effigy->vertices);
    ARRAY_FREE(&test_allocator, &effigy->indices);
}
