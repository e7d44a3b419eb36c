#include "tests/support/models/tube_rig.h"

#include <string.h>

enum { MAX_BONES = 256, MAX_SECTIONS = 8, MAX_VERTICES = 8192, SIDES = 8, RINGS = 3 };

TubeRig *tube_rig_create(void) {
    static const GoreMaterial material = {.name = "skin", .color = {1, 1, 1, 1}};
    TubeRig *rig = MEMORY_NEW(&test_allocator, TubeRig, 1);
    EXPECT(rig, "out of memory");
    Model *model = &rig->model;
    *model =
        (Model){.arena = {.allocator = &test_allocator}, .path = "puppet.glb", .format = "GLB"};
    model->skeleton = (Skeleton){ARENA_NEW(&model->arena, Bone, MAX_BONES), 0, m4_identity()};
    model->mesh.vertices = rig->vertices = ARENA_NEW(&model->arena, GoreVertex, MAX_VERTICES);
    model->mesh.indices = rig->indices = ARENA_NEW(&model->arena, uint32_t, 6 * MAX_VERTICES);
    model->sections = ARENA_NEW(&model->arena, Section, MAX_SECTIONS);
    EXPECT(model->skeleton.bones && rig->vertices && rig->indices && model->sections,
           "out of memory");
    model->sections[model->section_count++] = (Section){"body", {&material, 0, 0}, false};
    return rig;
}

void tube_rig_destroy(TubeRig *rig) {
    arena_free(&rig->model.arena);
    memory_free(&test_allocator, rig);
}

int tube_rig_bone(TubeRig *rig, const char *name, float side, int parent, Vec3 joint) {
    Skeleton *skeleton = &rig->model.skeleton;
    EXPECT(skeleton->bone_count < MAX_BONES, "too many bones");
    Vec3 origin = parent < 0 ? v3(0, 0, 0) : m4_column(&skeleton->bones[parent].bind, 3);
    skeleton->bones[skeleton->bone_count] = (Bone){
        .name = arena_print(&rig->model.arena, "%s%s", name,
                            side > 0   ? ".L"
                            : side < 0 ? ".R"
                                       : ""),
        .parent = parent,
        .is_joint = true,
        .rest = {quat_identity(), v3_sub(joint, origin), v3(1, 1, 1)},
        .bind = glms_translate_make(joint),
        .inverse_bind = glms_translate_make(v3_negate(joint)),
    };
    return skeleton->bone_count++;
}

static void add_triangle(TubeRig *rig, uint32_t a, uint32_t b, uint32_t c) {
    Model *model = &rig->model;
    memcpy(rig->indices + model->mesh.index_count, (uint32_t[]){a, b, c}, 3 * sizeof(uint32_t));
    model->mesh.index_count += 3;
    model->sections[model->section_count - 1].range.index_count += 3;
}

void tube_rig_tube(TubeRig *rig, int bone, int neighbour, Vec3 from, Vec3 to, float radius,
                   float depth) {
    static const float stations[RINGS] = {0, 0.08f, 1};
    GoreMesh *mesh = &rig->model.mesh;
    EXPECT(mesh->vertex_count + RINGS * SIDES <= MAX_VERTICES, "too many vertices");
    Vec3 along = glms_vec3_normalize(v3_sub(to, from));
    Quat frame = quat_from_axes(along, fabsf(along.z) < 0.7f ? v3(0, 0, 1) : v3(0, 1, 0));
    uint32_t first = mesh->vertex_count;
    for (int i = 0; i < RINGS * SIDES; i++) {
        float angle = 2 * PI * (float)i / SIDES;
        Vec3 out = quat_rotate(frame, v3(0, depth * cosf(angle), radius * sinf(angle)));
        GoreVertex *vertex = &rig->vertices[mesh->vertex_count++];
        *vertex =
            (GoreVertex){v3_to_public(v3_add(v3_lerp(from, to, stations[i / SIDES]), out)),
                         v3_to_public(glms_vec3_normalize(out)), .bones = {bone}, .weights = {1}};
        if (i < SIDES && neighbour >= 0) {
            vertex->bones[0] = neighbour, vertex->bones[1] = bone;
            vertex->weights[0] = 0.55f, vertex->weights[1] = 0.45f;
        }
    }
    for (uint32_t i = 0; i < (RINGS - 1) * SIDES; i++) {
        uint32_t a = first + i, b = first + i / SIDES * SIDES + (i + 1) % SIDES;
        add_triangle(rig, a, b, b + SIDES);
        add_triangle(rig, a, b + SIDES, a + SIDES);
    }
    for (uint32_t i = 1, last = first + (RINGS - 1) * SIDES; i + 1 < SIDES; i++) {
        add_triangle(rig, first, first + i + 1, first + i);
        add_triangle(rig, last, last + i, last + i + 1);
    }
}
