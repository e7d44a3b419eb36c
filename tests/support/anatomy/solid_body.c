#include "tests/support/anatomy/solid_body.h"

#include "tests/support/testing.h"

enum { TORUS_SEGMENTS = 24, TORUS_SIDES = 12 };

/// Weights blend over this share of a part's length, each side of a joint.
static const float blend_share = 0.3f;

static const GoreMaterial skin_material = {.name = "skin", .color = {1, 1, 1, 1}};

void solid_body_start(SolidBody *solid, int part_count, float part_length) {
    static const char *const names[SOLID_BODY_MAX_PARTS] = {"first", "second", "third", "fourth"};
    *solid = (SolidBody){.part_length = part_length, .rigid_bone = -1};
    solid->scratch.allocator = &test_allocator;
    solid->anatomy = (Anatomy){
        .arena = {.allocator = &test_allocator},
        .skeleton = {solid->bones, part_count, m4_identity()},
        .sections = &solid->section,
        .section_count = 1,
        .kind = BODY_CREATURE,
        .mass = 10.0f * (float)part_count,
        .parts = solid->parts,
        .part_count = part_count,
        .bone_parts = solid->bone_parts,
        .hulls = solid->hulls,
        .hull_count = part_count,
    };
    for (int i = 0; i < part_count; i++) {
        Vec3 pivot = v3(0, part_length * (float)i, 0);
        Mat4 bind = m4_from_rigid((Rigid){quat_identity(), pivot});
        solid->bones[i] = (Bone){.name = names[i], .parent = i - 1, .bind = bind};
        solid->bind_skin[i] = m4_identity();
        solid->bone_parts[i] = i;
        solid->parts[i] = (Part){.name = names[i],
                                 .zone = ZONE_TAIL,
                                 .parent = i - 1,
                                 .bone = i,
                                 .center_bone = i,
                                 .mass = 10,
                                 .pivot = pivot};
    }
}

static uint32_t add_vertex(SolidBody *solid, Vec3 position, float u) {
    GoreVertex vertex = {
        .position = v3_to_public(position), .normal = {0, 1, 0}, .uv = {u, position.y}};
    int last = solid->anatomy.part_count - 1;
    float height = position.y / solid->part_length;
    int joint = (int)fminf(fmaxf(roundf(height), 1), (float)last);
    float upper = fminf(fmaxf((height - (float)joint) / (2 * blend_share) + 0.5f, 0), 1);
    if (solid->rigid_bone >= 0 || last == 0) {
        vertex.bones[0] = solid->rigid_bone >= 0 ? solid->rigid_bone : 0;
        vertex.weights[0] = 1;
    } else {
        vertex.bones[0] = upper > 0.5f ? joint : joint - 1;
        vertex.weights[0] = fmaxf(upper, 1 - upper);
        vertex.weights[1] = 1 - vertex.weights[0];
        if (vertex.weights[1] > 0) vertex.bones[1] = upper > 0.5f ? joint - 1 : joint;
    }
    EXPECT(ARRAY_PUSH(&test_allocator, &solid->vertices, vertex), "out of memory");
    return (uint32_t)solid->vertices.count - 1;
}

static void add_triangle(SolidBody *solid, uint32_t a, uint32_t b, uint32_t c) {
    EXPECT(ARRAY_RESERVE(&test_allocator, &solid->indices, solid->indices.count + 3),
           "out of memory");
    uint32_t *indices = solid->indices.items + solid->indices.count;
    indices[0] = a, indices[1] = b, indices[2] = c;
    solid->indices.count += 3;
}

/// Joins the last `rows` + 1 rows of `columns` + 1 vertices.
static void add_grid(SolidBody *solid, int columns, int rows) {
    uint32_t width = columns + 1, first = solid->vertices.count - width * (rows + 1);
    for (int row = 0; row < rows; row++) {
        for (uint32_t at = first + row * width; at < first + row * width + columns; at++) {
            add_triangle(solid, at, at + 1, at + width + 1);
            add_triangle(solid, at, at + width + 1, at + width);
        }
    }
}

void solid_body_add_prism(SolidBody *solid, const float (*outline)[2], int count, float bottom,
                          float top, int rings, bool closed) {
    uint32_t lowest = solid->vertices.count, highest = lowest + rings * (count + 1);
    for (int ring = 0; ring <= rings; ring++) {
        float y = bottom + (top - bottom) * (float)ring / (float)rings;
        for (int i = 0; i <= count; i++) {
            const float *point = outline[i == count ? 0 : i];
            add_vertex(solid, v3(point[0], y, point[1]), (float)i / (float)count);
        }
    }
    add_grid(solid, count, rings);
    if (!closed) return;
    Vec3 mean = v3(0, 0, 0);
    for (int i = 0; i < count; i++) {
        mean = v3_add_scaled(mean, v3(outline[i][0], 0, outline[i][1]), 1 / (float)count);
    }
    uint32_t floor = add_vertex(solid, v3(mean.x, bottom, mean.z), 0);
    uint32_t roof = add_vertex(solid, v3(mean.x, top, mean.z), 0);
    for (int i = 0; i < count; i++) {
        add_triangle(solid, floor, lowest + i + 1, lowest + i);
        add_triangle(solid, roof, highest + i, highest + i + 1);
    }
}

void solid_body_add_box(SolidBody *solid, Vec3 low, Vec3 high) {
    const float outline[][2] = {{low.x, low.z}, {low.x, high.z}, {high.x, high.z}, {high.x, low.z}};
    solid_body_add_prism(solid, outline, COUNT_OF(outline), low.y, high.y, 4, true);
}

void solid_body_add_torus(SolidBody *solid, Vec3 center, float radius, float thickness) {
    for (int side = 0; side <= TORUS_SIDES; side++) {
        float around = 2 * PI * (float)(side % TORUS_SIDES) / TORUS_SIDES;
        for (int segment = 0; segment <= TORUS_SEGMENTS; segment++) {
            float along = 2 * PI * (float)(segment % TORUS_SEGMENTS) / TORUS_SEGMENTS;
            float reach = radius + thickness * cosf(around);
            Vec3 offset = v3(reach * sinf(along), thickness * sinf(around), reach * cosf(along));
            add_vertex(solid, v3_add(center, offset), (float)segment / TORUS_SEGMENTS);
        }
    }
    add_grid(solid, TORUS_SEGMENTS, TORUS_SIDES);
}

void solid_body_turn_inside_out(SolidBody *solid, int first_index) {
    uint32_t *indices = solid->indices.items;
    for (int i = first_index; i < solid->indices.count; i += 3) {
        uint32_t first = indices[i];
        indices[i] = indices[i + 1];
        indices[i + 1] = first;
    }
}

static void wrap_part(SolidBody *solid, int index) {
    Vec3 *points = ARENA_NEW(&solid->scratch, Vec3, solid->vertices.count);
    EXPECT(points, "out of memory");
    int count = 0;
    for (int i = 0; i < solid->vertices.count; i++) {
        const GoreVertex *vertex = &solid->vertices.items[i];
        if (vertex->bones[0] == index) points[count++] = v3_from_public(vertex->position);
    }
    BoneHull *hull = &solid->hulls[index];
    *hull = (BoneHull){.bone = index, .part = index};
    EXPECT(count > 0 && hull_build(&solid->anatomy.arena, points, count, &hull->hull), "no hull");
    Part *part = &solid->parts[index];
    part->center = hull->hull.center;
    part->volume = hull->hull.volume;
    part->radius = part->half_length = hull->hull.radius / 2;
    part->frame = (Rigid){quat_identity(), part->center};
}

const Flesh *solid_body_finish(SolidBody *solid) {
    solid->anatomy.mesh = (GoreMesh){1, solid->vertices.items, solid->indices.items,
                                     solid->vertices.count, solid->indices.count};
    solid->section = (Section){"body", {&skin_material, 0, solid->indices.count}, false};
    for (int i = 0; i < solid->anatomy.part_count; i++) wrap_part(solid, i);
    Error error;
    solid->model = sliced_model_build(&test_allocator, &solid->anatomy, &solid->innards, &error);
    EXPECT(solid->model, "%s", error.message);
    return solid->model->whole;
}

void solid_body_pose(const SolidBody *solid, const Quat *rotations, Mat4 *skin) {
    Rigid motion = rigid_identity();
    for (int i = 0; i < solid->anatomy.part_count; i++) {
        Vec3 pivot = solid->parts[i].pivot;
        Rigid bend = {rotations[i], v3_sub(pivot, quat_rotate(rotations[i], pivot))};
        motion = rigid_multiply(motion, bend);
        skin[i] = m4_from_rigid(motion);
    }
}

void solid_body_free(SolidBody *solid) {
    sliced_model_destroy(solid->model);
    arena_free(&solid->anatomy.arena);
    arena_free(&solid->scratch);
    ARRAY_FREE(&test_allocator, &solid->vertices);
    ARRAY_FREE(&test_allocator, &solid->indices);
}
