// Bones and organs: their shells, their places, and that the skin hides them.
#include "animation/pose.h"
#include "animation/skinning.h"
#include "tests/support/anatomy/fitted_body.h"
#include "tests/support/anatomy/occlusion.h"
#include "tests/support/models/tube_rig.h"
#include "tests/support/testing.h"

#include <string.h>

/// Third-party meshes have cracks to see through, and their clips fold joints flat.
static const float MOST_EXPOSED_AT_REST = 0.002f, MOST_EXPOSED_IN_A_POSE = 0.01f;
/// A creature has a third as many vertices, and more of them are at the ends of bones.
static const float CREATURE_EXPOSED_AT_REST = 0.015f, CREATURE_EXPOSED_IN_A_POSE = 0.04f;

/// The share of the innards' vertices that can be seen from outside. With no clip, in the bind
/// pose.
static float exposed_share(const Anatomy *anatomy, const Innards *innards, const Clip *clip,
                           float time) {
    const GoreMesh *skin = &anatomy->mesh, *inside = &innards->mesh;
    Arena arena = {.allocator = &test_allocator};
    Transform *pose = ARENA_NEW(&arena, Transform, anatomy->skeleton.bone_count);
    Mat4 *matrices = ARENA_NEW(&arena, Mat4, anatomy->skeleton.bone_count),
         identity = m4_identity();
    Vec3 *skin_points = ARENA_NEW(&arena, Vec3, skin->vertex_count);
    Vec3 *points = ARENA_NEW(&arena, Vec3, inside->vertex_count);
    bool *exposed = ARENA_NEW(&arena, bool, inside->vertex_count);
    EXPECT(pose && matrices && skin_points && points && exposed, "out of memory");
    for (int i = 0; i < anatomy->skeleton.bone_count; i++) matrices[i] = identity;
    if (clip) {
        pose_set_rest(&anatomy->skeleton, pose);
        pose_sample(clip, time, pose);
        pose_to_skin(&anatomy->skeleton, pose, &identity, matrices);
    }
    skin_vertices(SKINNING_PORTABLE, skin->vertices, skin->vertex_count, matrices, skin_points,
                  NULL);
    skin_vertices(SKINNING_PORTABLE, inside->vertices, inside->vertex_count, matrices, points,
                  NULL);
    int count = find_exposed_points(skin, skin_points, points, (int)inside->vertex_count, exposed);
    arena_free(&arena);
    return (float)count / (float)inside->vertex_count;
}

/// Tries the bind pose, and `pose_count` moments spread over all the clips.
static void expect_hidden(const FittedBody *body, int pose_count, float at_rest, float in_a_pose) {
    const Model *model = body->model;
    float share = exposed_share(body->anatomy, body->innards, NULL, 0);
    EXPECT(share <= at_rest, "%s shows %.2f%% at rest", model->path, 100 * share);
    for (int i = 0; model->clip_count && i < pose_count; i++) {
        float place = ((float)i + 0.4f) * (float)model->clip_count / (float)pose_count;
        const Clip *clip = &model->clips[(int)place];
        share = exposed_share(body->anatomy, body->innards, clip, fmodf(place, 1) * clip->duration);
        EXPECT(share <= in_a_pose, "%s shows %.2f%% in %s", model->path, 100 * share, clip->name);
    }
}

static void expect_well_formed(const FittedBody *body) {
    const Innards *innards = body->innards;
    expect_closed_shells(innards);
    for (int i = 0; i < innards->count; i++) {
        const Inner *inner = &innards->items[i];
        assert_int_equal(innards_find(innards, inner->name), i);
        assert_int_equal(anatomy_find_part(body->anatomy, inner->name), NO_PART);
        assert_int_equal(body->anatomy->bone_parts[inner->bone], inner->part);
        assert_true(inner->mass > 0 && inner->hull_count > 0);
        assert_int_equal(strncmp(inner->range.material->name, "gore_inner_", 11), 0);
        assert_int_equal(inner->range.material->surface,
                         inner->kind == INNER_BONE ? GORE_SURFACE_BONE : GORE_SURFACE_ORGAN);
    }
    for (uint32_t i = 0; i < innards->mesh.vertex_count; i++) {
        const GoreVertex *vertex = &innards->mesh.vertices[i];
        float total = 0;
        for (int j = 0; j < GORE_MAX_INFLUENCES; j++) total += vertex->weights[j];
        EXPECT_NEAR(total, 1, 1e-5);
        EXPECT_NEAR(v3_length(v3_from_public(vertex->normal)), 1, 1e-4);
    }
}

static Vec3 center_of(const FittedBody *body, const char *name) {
    return inner_named(body->innards, name)->center;
}

static void expect_human_layout(const FittedBody *body) {
    static const char *const TOP_DOWN[] = {"brain",      "left_eye",  "jawbone", "left_collarbone",
                                           "heart",      "liver",     "guts",    "groin",
                                           "left_femur", "left_tibia"};
    for (int i = 1; i < COUNT_OF(TOP_DOWN); i++)
        EXPECT(center_of(body, TOP_DOWN[i - 1]).y > center_of(body, TOP_DOWN[i]).y,
               "%s: %s is below %s", body->model->path, TOP_DOWN[i - 1], TOP_DOWN[i]);
    Vec3 spine = center_of(body, "spine");
    assert_true(center_of(body, "heart").x > spine.x && center_of(body, "heart").z > spine.z);
    assert_true(center_of(body, "liver").x < spine.x);
    assert_true(center_of(body, "left_kidney").z < center_of(body, "guts").z);
    assert_true(center_of(body, "left_eye").z > center_of(body, "brain").z);
    for (int i = 0; i < body->innards->count; i++) {
        const Inner *inner = &body->innards->items[i];
        if (inner->group != inner->name)
            EXPECT((inner->center.x > spine.x) == (inner->name[0] == 'l'),
                   "%s is on the wrong side", inner->name);
    }
    assert_in_range(body->innards->mesh.index_count / 3, 6000, 8000);
}

/// How far a ray goes before it enters a bone or organ; INFINITY if it misses.
static float distance_to(const FittedBody *body, const char *name, Vec3 origin, Vec3 direction) {
    const Inner *inner = inner_named(body->innards, name);
    float nearest = INFINITY;
    HullInterval span;
    for (int i = 0; i < inner->hull_count; i++)
        if (hull_clip_line(&inner->hulls[i], origin, direction, &span))
            nearest = fminf(nearest, span.enter);
    return nearest;
}

static void expect_shielded(const FittedBody *body, const char *organ, const char *bone,
                            Vec3 direction) {
    Vec3 origin = v3_add_scaled(center_of(body, organ), direction, -5);
    float to_organ = distance_to(body, organ, origin, direction);
    EXPECT(to_organ < 5 && distance_to(body, bone, origin, direction) < to_organ,
           "%s: a shot at the %s does not pass the %s first", body->model->path, organ, bone);
}

static void expect_shields(const FittedBody *body) {
    static const Vec3 SHOTS[] = {
        {{0, 0, -1}}, {{0, 0, 1}}, {{1, 0, 0}}, {{-1, 0, 0}}, {{0, -1, 0}}};
    for (int i = 0; i < COUNT_OF(SHOTS); i++) expect_shielded(body, "brain", "skull", SHOTS[i]);
    for (int i = 0; i < 2; i++) expect_shielded(body, "heart", "ribs", SHOTS[i]);
}

/// `shortfall` is how much of its limb a bone may leave empty at each end.
static void expect_long_bones(const FittedBody *body, float shortfall) {
    static const char *const BONES[] = {"left_humerus", "right_radius", "right_femur",
                                        "left_tibia"};
    const GoreMesh *mesh = &body->innards->mesh;
    for (int i = 0; i < COUNT_OF(BONES); i++) {
        const Inner *bone = inner_named(body->innards, BONES[i]);
        const Part *part = &body->anatomy->parts[bone->part];
        Vec3 limb = v3_sub(part->tip, part->pivot);
        float start = INFINITY, end = -INFINITY;
        for (uint32_t j = 0; j < bone->range.index_count; j++) {
            const GoreVertex *vertex = &mesh->vertices[mesh->indices[bone->range.first_index + j]];
            assert_true(vertex->bones[0] == part->bone && vertex->weights[0] == 1);
            float share = v3_dot(v3_sub(v3_from_public(vertex->position), part->pivot), limb) /
                          v3_length_squared(limb);
            start = fminf(start, share);
            end = fmaxf(end, share);
        }
        EXPECT(start < shortfall && end > 1 - shortfall, "%s: %s spans %.2f to %.2f of its limb",
               body->model->path, bone->name, start, end);
        Vec3 offset = v3_sub(bone->center, part->center);
        EXPECT_NEAR(v3_length(v3_cross(offset, glms_vec3_normalize(limb))), 0, 0.5f * part->radius);
    }
}

/// Below the eyes, its stem leaves the skull.
static void expect_brain_in_skull(const Innards *innards) {
    GoreMeshRange bone = inner_named(innards, "skull")->range,
                  brain = inner_named(innards, "brain")->range;
    GoreMesh skull = innards->mesh;
    skull.indices += bone.first_index;
    skull.index_count = bone.index_count;
    Arena arena = {.allocator = &test_allocator};
    Vec3 *points = ARENA_NEW(&arena, Vec3, skull.vertex_count);
    bool *exposed = ARENA_NEW(&arena, bool, skull.vertex_count);
    EXPECT(points && exposed, "out of memory");
    for (uint32_t i = 0; i < skull.vertex_count; i++)
        points[i] = v3_from_public(skull.vertices[i].position);
    find_exposed_points(&skull, points, points, (int)skull.vertex_count, exposed);
    float eye_level = inner_named(innards, "left_eye")->center.y;
    for (uint32_t i = brain.first_index; i < brain.first_index + brain.index_count; i++) {
        uint32_t vertex = innards->mesh.indices[i];
        EXPECT(!exposed[vertex] || points[vertex].y < eye_level,
               "the brain shows at %.3f, %.3f, %.3f", points[vertex].x, points[vertex].y,
               points[vertex].z);
    }
    arena_free(&arena);
}

static void check_humanoid(const char *name) {
    FittedBody body = fitted_body_load(shared_model(name));
    expect_well_formed(&body);
    expect_human_layout(&body);
    expect_shields(&body);
    expect_brain_in_skull(body.innards);
    expect_long_bones(&body, 0.2f);
    expect_hidden(&body, 10, MOST_EXPOSED_AT_REST, MOST_EXPOSED_IN_A_POSE);
    fitted_body_free(&body);
}

TEST(the_zombie_has_closed_innards_in_their_places) {
    FittedBody body = fitted_body_load(ZOMBIE_PATH);
    expect_well_formed(&body);
    expect_human_layout(&body);
    expect_shields(&body);
    expect_brain_in_skull(body.innards);
    fitted_body_free(&body);
}

TEST(the_zombies_skin_hides_its_innards) {
    FittedBody body = fitted_body_load(ZOMBIE_PATH);
    expect_hidden(&body, 20, 0, MOST_EXPOSED_AT_REST);
    fitted_body_free(&body);
}

TEST(a_grown_mans_innards_are_life_size) {
    static const struct {
        const char *name;
        int axis;
        float least, most; // metres
    } SIZES[] = {{"skull", 0, 0.12f, 0.16f},     {"skull", 2, 0.16f, 0.21f},
                 {"brain", 2, 0.13f, 0.18f},     {"ribs", 0, 0.24f, 0.34f},
                 {"hip_bone", 0, 0.23f, 0.32f},  {"heart", 0, 0.08f, 0.12f},
                 {"left_femur", 1, 0.4f, 0.52f}, {"left_eye", 0, 0.02f, 0.03f}};
    FittedBody body = fitted_body_load(ZOMBIE_PATH);
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        Bounds bounds = inner_bounds(body.innards, inner_named(body.innards, SIZES[i].name));
        float size = v3_sub(bounds.high, bounds.low).raw[SIZES[i].axis];
        EXPECT(size > SIZES[i].least && size < SIZES[i].most, "%s spans %.3f m", SIZES[i].name,
               size);
    }
    fitted_body_free(&body);
}

TEST(long_bones_are_rigid_and_run_from_joint_to_joint) {
    FittedBody body = fitted_body_load(ZOMBIE_PATH);
    expect_long_bones(&body, 0.01f);
    fitted_body_free(&body);
}

TEST(the_jawbone_follows_the_rigs_jaw) {
    FittedBody body = fitted_body_load(ZOMBIE_PATH);
    const Bone *bones = body.anatomy->skeleton.bones;
    assert_string_equal(bones[inner_named(body.innards, "jawbone")->bone].name, "jaw");
    assert_string_equal(bones[inner_named(body.innards, "skull")->bone].name, "head");
    fitted_body_free(&body);
}

/// A copy of `anatomy` with room to change its mesh, and for `copies` times as much of it.
typedef struct Altered {
    Anatomy anatomy;
    Section section;
    GoreVertex *vertices;
    uint32_t *indices;
} Altered;

static void alter(Altered *altered, Arena *arena, const Anatomy *anatomy, uint32_t copies) {
    const GoreMesh *mesh = &anatomy->mesh;
    *altered = (Altered){*anatomy,
                         {.name = "skin", .range.index_count = copies * mesh->index_count},
                         ARENA_NEW(arena, GoreVertex, copies * mesh->vertex_count),
                         ARENA_NEW(arena, uint32_t, copies * mesh->index_count)};
    EXPECT(altered->vertices && altered->indices, "out of memory");
    for (uint32_t i = 0; i < copies * mesh->vertex_count; i++)
        altered->vertices[i] = mesh->vertices[i % mesh->vertex_count];
    for (uint32_t i = 0; i < copies * mesh->index_count; i++)
        altered->indices[i] =
            mesh->indices[i % mesh->index_count] + i / mesh->index_count * mesh->vertex_count;
    altered->anatomy.mesh = (GoreMesh){0, altered->vertices, altered->indices,
                                       copies * mesh->vertex_count, copies * mesh->index_count};
    altered->anatomy.sections = &altered->section;
    altered->anatomy.section_count = 1;
}

/// Fits the altered body. Its innards must be hidden by `cover`, and as wide as the original's.
static void expect_like_original(const FittedBody *body, const Altered *altered,
                                 const Anatomy *cover, float tolerance) {
    static const char *const NAMES[] = {"skull", "ribs", "hip_bone"};
    Error error;
    Innards *innards = innards_build(&test_allocator, &altered->anatomy, NULL, 0, &error);
    EXPECT(innards, "%s", error.message);
    expect_closed_shells(innards);
    float share = exposed_share(cover, innards, NULL, 0);
    EXPECT(share < MOST_EXPOSED_IN_A_POSE / 2, "%.2f%% shows", 100 * share);
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        Bounds now = inner_bounds(innards, inner_named(innards, NAMES[i]));
        Bounds before = inner_bounds(body->innards, inner_named(body->innards, NAMES[i]));
        EXPECT_NEAR((now.high.x - now.low.x) / (before.high.x - before.low.x), 1, tolerance);
    }
    innards_destroy(innards);
}

TEST(a_loose_robe_and_hood_are_not_flesh) {
    FittedBody body = fitted_body_load(ZOMBIE_PATH);
    Arena arena = {.allocator = &test_allocator};
    Altered robed;
    alter(&robed, &arena, body.anatomy, 2);
    for (uint32_t i = body.anatomy->mesh.vertex_count; i < robed.anatomy.mesh.vertex_count; i++) {
        robed.vertices[i].position.x *= 2;
        robed.vertices[i].position.z *= 2;
    }
    for (uint32_t i = body.anatomy->mesh.index_count; i < robed.anatomy.mesh.index_count; i += 3) {
        int part = body.anatomy->bone_parts[robed.vertices[robed.indices[i]].bones[0]];
        if (body.anatomy->parts[part].side != SIDE_CENTER)
            robed.indices[i + 1] = robed.indices[i + 2] = robed.indices[i];
    }
    expect_like_original(&body, &robed, &robed.anatomy, 0.08f);
    arena_free(&arena);
    fitted_body_free(&body);
}

TEST(holes_in_the_skin_do_not_let_innards_out) {
    FittedBody body = fitted_body_load(ZOMBIE_PATH);
    Arena arena = {.allocator = &test_allocator};
    Altered torn;
    alter(&torn, &arena, body.anatomy, 1);
    for (uint32_t i = 0; i < torn.anatomy.mesh.index_count; i += 3 * 11)
        torn.indices[i + 1] = torn.indices[i + 2] = torn.indices[i];
    expect_like_original(&body, &torn, body.anatomy, 0.1f);
    arena_free(&arena);
    fitted_body_free(&body);
}

TEST(hulls_stand_in_for_a_skin_that_is_inside_out) {
    FittedBody body = fitted_body_load(ZOMBIE_PATH);
    Arena arena = {.allocator = &test_allocator};
    Altered inverted;
    alter(&inverted, &arena, body.anatomy, 1);
    for (uint32_t i = 0; i < inverted.anatomy.mesh.index_count; i += 3) {
        inverted.indices[i] = body.anatomy->mesh.indices[i + 1];
        inverted.indices[i + 1] = body.anatomy->mesh.indices[i];
    }
    expect_like_original(&body, &inverted, body.anatomy, 0.35f);
    arena_free(&arena);
    fitted_body_free(&body);
}

/// `kind` may force a BodyKind that the body does not suit, or be -1. Destroys the rig.
static void check_tube_rig(TubeRig *rig, int kind) {
    Error error;
    AnatomyOverrides overrides = anatomy_overrides_default();
    overrides.kind = kind;
    FittedBody body = {.model = &rig->model};
    body.anatomy = anatomy_build(&test_allocator, body.model, &overrides, &error);
    EXPECT(body.anatomy, "%s", error.message);
    body.innards = innards_build(&test_allocator, body.anatomy, NULL, 0, &error);
    EXPECT(body.innards, "%s", error.message);
    expect_well_formed(&body);
    bool humanoid = body.anatomy->kind == BODY_HUMANOID;
    if (kind < 0)
        expect_hidden(&body, 0, humanoid ? MOST_EXPOSED_AT_REST : CREATURE_EXPOSED_AT_REST, 0);
    if (kind < 0 && humanoid) expect_human_layout(&body);
    innards_destroy(body.innards);
    anatomy_destroy(body.anatomy);
    tube_rig_destroy(rig);
}

TEST(every_style_of_rig_is_fitted_with_its_arms_out_or_down) {
    for (int style = 0; style < RIG_STYLE_COUNT; style++) {
        check_tube_rig(tube_rig_person((RigStyle)style, v3(1, 0, 0)), -1);
        check_tube_rig(tube_rig_person((RigStyle)style, v3(0.28f, -0.96f, 0)), -1);
    }
}

TEST(odd_creatures_get_sound_bones_even_if_called_humanoid) {
    static const int KINDS[] = {-1, BODY_HUMANOID};
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        check_tube_rig(tube_rig_dog(true), KINDS[i]);
        check_tube_rig(tube_rig_spider(5), KINDS[i]);
        check_tube_rig(tube_rig_dinosaur(), KINDS[i]);
        check_tube_rig(tube_rig_bird(), KINDS[i]);
        check_tube_rig(tube_rig_snake(12), KINDS[i]);
    }
}

TEST(realistic_humanoids_are_fitted) {
    check_humanoid("AnimationLibrary_Godot_Standard.gltf");
    check_humanoid("M2M_Sintel.glb");
    check_humanoid("Quaternius_Woman.fbx");
}

TEST(jointed_dolls_robots_and_big_heads_are_fitted) {
    check_humanoid("Mannequiny.glb");
    check_humanoid("RobotExpressive.glb");
    check_humanoid("KayKit_Knight.glb");
}

TEST(other_rigs_get_a_bone_in_every_part_and_no_organs) {
    static const char *const NAMES[] = {"Fox.glb", "M2M_Horse.glb", "M2M_Spider.glb"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        FittedBody body = fitted_body_load(shared_model(NAMES[i]));
        expect_well_formed(&body);
        assert_int_equal(body.innards->count, body.anatomy->part_count);
        for (int j = 0; j < body.innards->count; j++)
            assert_true(body.innards->items[j].part == j &&
                        body.innards->items[j].kind == INNER_BONE);
        assert_int_equal(body.anatomy->parts[inner_named(body.innards, "skull")->part].zone,
                         ZONE_HEAD);
        assert_int_equal(body.anatomy->parts[inner_named(body.innards, "spine")->part].zone,
                         ZONE_TORSO);
        expect_hidden(&body, 6, CREATURE_EXPOSED_AT_REST, CREATURE_EXPOSED_IN_A_POSE);
        fitted_body_free(&body);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_zombie_has_closed_innards_in_their_places),
        cmocka_unit_test(the_zombies_skin_hides_its_innards),
        cmocka_unit_test(a_grown_mans_innards_are_life_size),
        cmocka_unit_test(long_bones_are_rigid_and_run_from_joint_to_joint),
        cmocka_unit_test(the_jawbone_follows_the_rigs_jaw),
        cmocka_unit_test(a_loose_robe_and_hood_are_not_flesh),
        cmocka_unit_test(holes_in_the_skin_do_not_let_innards_out),
        cmocka_unit_test(hulls_stand_in_for_a_skin_that_is_inside_out),
        cmocka_unit_test(every_style_of_rig_is_fitted_with_its_arms_out_or_down),
        cmocka_unit_test(odd_creatures_get_sound_bones_even_if_called_humanoid),
        cmocka_unit_test(realistic_humanoids_are_fitted),
        cmocka_unit_test(jointed_dolls_robots_and_big_heads_are_fitted),
        cmocka_unit_test(other_rigs_get_a_bone_in_every_part_and_no_organs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
