// Characters and levels from arrays, and actors that the host animates.
#include "tests/support/models/tube_rig.h"
#include "tests/support/worlds/host_world.h"

#include <string.h>

enum { MOST_BONES = 64, MOST_VERTICES = 8192 };
static const float centimetres = 100;

/// A person as a host might hold one: in centimetres, with its bones level by level.
static struct {
    GoreModelDef def;
    const char *names[MOST_BONES];
    int32_t parents[MOST_BONES];
    GoreMat4 inverse_binds[MOST_BONES];
    GoreVec3 positions[MOST_VERTICES];
    uint16_t bones[MOST_VERTICES][2];
    float weights[MOST_VERTICES][2];
    TubeRig *rig;
} person;

static void make_person(void) {
    person.rig = tube_rig_person(RIG_PLAIN, v3(1, 0, 0));
    const Model *model = &person.rig->model;
    assert_true(model->skeleton.bone_count <= MOST_BONES &&
                model->mesh.vertex_count <= MOST_VERTICES);
    int order[MOST_BONES + 1] = {-1}, place[MOST_BONES], count = 0;
    for (int done = 0; done <= count; done++) {
        for (int i = 0; i < model->skeleton.bone_count; i++) {
            const Bone *bone = &model->skeleton.bones[i];
            if (bone->parent != order[done]) continue;
            place[i] = count;
            person.names[count] = bone->name;
            person.parents[count] = done - 1;
            Mat4 inverse = glms_translate_make(v3_scale(m4_column(&bone->bind, 3), -centimetres));
            memcpy(&person.inverse_binds[count], &inverse, sizeof inverse);
            order[++count] = i;
        }
    }
    for (uint32_t i = 0; i < model->mesh.vertex_count; i++) {
        const GoreVertex *vertex = &model->mesh.vertices[i];
        person.positions[i] = v3_to_public(v3_scale(v3_from_public(vertex->position), centimetres));
        for (int k = 0; k < 2; k++) {
            person.bones[i][k] = (uint16_t)place[vertex->bones[k]];
            person.weights[i][k] = 3 * vertex->weights[k];
        }
    }
    person.def = (GoreModelDef){sizeof person.def,
                                model->mesh.vertex_count,
                                person.positions,
                                .indices = model->mesh.indices,
                                .index_count = model->mesh.index_count,
                                .bone_count = (uint32_t)count,
                                .bone_names = person.names,
                                .bone_parents = person.parents,
                                .inverse_binds = person.inverse_binds,
                                .influences = 2,
                                .vertex_bones = person.bones[0],
                                .vertex_weights = person.weights[0]};
}

static GoreWorld *open_with_person(GoreActorId *actor) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world, gore_model_define(world, "mine", &person.def));
    EXPECT_OK(world, host_world_load(world, "gore.enemy('person', { model = 'mine' })"));
    *actor = host_world_spawn(world, "person", (GoreVec3){0});
    return world;
}

/// The bind pose in metres, turned about Y and then moved.
static const GoreMat4 *stand(Vec3 position, float facing) {
    // A host's matrices need be aligned only as floats are.
    static _Alignas(16) struct {
        float before;
        GoreMat4 matrices[MOST_BONES];
    } pose;
    Mat4 placement = m4_from_transform(
        &(Transform){quat_about(facing, v3(0, 1, 0)), position, glms_vec3_fill(1 / centimetres)});
    for (uint32_t i = 0; i < person.def.bone_count; i++) {
        Mat4 matrix;
        memcpy(&matrix, &person.inverse_binds[i], sizeof matrix);
        matrix = m4_multiply(placement, m4_inverse(matrix));
        memcpy(&pose.matrices[i], &matrix, sizeof matrix);
    }
    return pose.matrices;
}

static GoreActorState state_of(GoreWorld *world, GoreActorId actor) {
    const GoreActorState *state = NULL;
    EXPECT_OK(world, gore_actor_state(world, actor, &state));
    return *state;
}

static const GoreBones *bones_of(GoreWorld *world, GoreActorId actor) {
    const GoreBones *bones = NULL;
    EXPECT_OK(world, gore_actor_bones(world, actor, &bones));
    return bones;
}

TEST(a_character_from_arrays_gets_a_body_and_keeps_its_bones_in_order) {
    GoreActorId actor;
    GoreWorld *world = open_with_person(&actor);
    assert_string_equal(state_of(world, actor).kind, "humanoid");
    EXPECT_NEAR(state_of(world, actor).height, 1.8, 0.02);
    const GoreBones *bones = bones_of(world, actor);
    assert_int_equal(bones->count, person.def.bone_count);
    for (uint32_t i = 0; i < bones->count; i++) {
        assert_string_equal(bones->names[i], person.names[i]);
        assert_int_equal(bones->parents[i], person.parents[i]);
    }
    GorePieces pieces;
    EXPECT_OK(world, gore_actor_sever(world, actor, "left_forearm", NULL, &pieces));
    assert_int_equal(pieces.count, 1);
    // It outlives the definition that it came from.
    EXPECT_OK(world, gore_model_define(world, "mine", &person.def));
    host_world_run(world, 5);
    gore_world_destroy(world);
}

TEST(a_host_can_say_which_bone_is_which) {
    const char *human_bones[MOST_BONES] = {0};
    for (uint32_t i = 0; i < person.def.bone_count; i++) {
        if (!strcmp(person.names[i], "spine2")) human_bones[i] = "neck";
    }
    GoreModelDef def = person.def;
    def.human_bones = human_bones;
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world, gore_model_define(world, "mine", &def));
    const char *report = NULL;
    EXPECT_OK(world, gore_world_inspect(world, "mine", true, &report));
    EXPECT_CONTAINS(report, "\"neck\": \"spine2\"");
    EXPECT_CONTAINS(report, "\"left_lower_leg\": \"shin.L\"");
    human_bones[0] = "neck";
    EXPECT_REFUSED(world, gore_model_define(world, "mine", &def), GORE_INVALID_ARGUMENT, "twice");
    human_bones[0] = "hip";
    EXPECT_REFUSED(world, gore_model_define(world, "mine", &def), GORE_INVALID_ARGUMENT,
                   "did you mean \"hips\"");
    gore_world_destroy(world);
}

TEST(clips_that_cannot_bind_are_refused_with_their_bones_and_the_reason) {
    const char *cases[][2] = {
        {"", "serpent.glb is a creature"},
        {"bones = { hips = false }", "mine is a humanoid with no bone for \"hips\""}};
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world, gore_model_define(world, "mine", &person.def));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char source[128];
        snprintf(source, sizeof source,
                 "gore.enemy('a', { model = 'mine', clip_files = { 'serpent.glb' }, %s })",
                 cases[i][0]);
        EXPECT_REFUSED(world, host_world_load(world, source), GORE_SCRIPT_ERROR, cases[i][1]);
        EXPECT_CONTAINS(gore_world_error(world), "\"spine_01\"");
    }
    gore_world_destroy(world);
}

TEST(bad_arrays_are_refused_by_name) {
    GoreWorld *world = host_world_open(NULL);
#define EXPECT_FAULT(place, value, cause)                                                          \
    do {                                                                                           \
        __typeof__(place) sound = (place);                                                         \
        (place) = (value);                                                                         \
        EXPECT_REFUSED(world, gore_model_define(world, "mine", &person.def),                       \
                       GORE_INVALID_ARGUMENT, cause);                                              \
        (place) = sound;                                                                           \
    } while (0)
    EXPECT_FAULT(person.parents[2], 2, "bone_parents[2]");
    EXPECT_FAULT(person.inverse_binds[3].m[0], 0, "inverse_binds[3]");
    EXPECT_FAULT(person.positions[1].y, NAN, "position");
    EXPECT_FAULT(person.weights[5][0], NAN, "vertex 5");
    EXPECT_FAULT(person.bones[5][0], 900, "bone 900");
    EXPECT_FAULT(person.def.vertex_count, 10, "only 10");
    EXPECT_FAULT(person.def.vertex_weights, NULL, "vertex_weights");
    EXPECT_FAULT(person.def.section_count, 1, "sections");
    gore_world_destroy(world);
}

TEST(the_hosts_pose_is_kept_on_an_enemy_that_shares_a_body_of_another_height) {
    const float size = 2.1f / 1.8f;
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world, gore_model_define(world, "mine", &person.def));
    EXPECT_OK(world, host_world_load(world, "gore.enemy('a', { model = 'mine', height = 2.1 })"));
    GoreActorId actor = host_world_spawn(world, "a", (GoreVec3){0});
    GoreMat4 pushed[MOST_BONES];
    memcpy(pushed, stand(v3(1, 0, 0), 1), sizeof pushed);
    for (uint32_t k = 0; k < 16 * person.def.bone_count; k++)
        pushed[k / 16].m[k % 16] *= k % 4 < 3 ? size : 1;
    EXPECT_OK(world, gore_actor_set_bones(world, actor, pushed, person.def.bone_count));
    EXPECT_NEAR_V3(v3_from_public(state_of(world, actor).position), v3(size, 0, 0), 0.02f);
    for (int limp = 0; limp < 2; limp++) {
        if (limp) EXPECT_OK(world, gore_actor_ragdoll(world, actor, NULL));
        const GoreBones *shown = bones_of(world, actor);
        for (uint32_t k = 0; k < 16 * shown->count; k++)
            EXPECT_NEAR(shown->matrices[k / 16].m[k % 16], pushed[k / 16].m[k % 16], 1e-3);
    }
    gore_world_destroy(world);
}

TEST(the_hosts_pose_is_shown_and_hit_and_its_motion_goes_into_the_ragdoll) {
    const Vec3 velocity = v3(3, 0, 0);
    const float rates[] = {30, 144};
    GoreActorId actor;
    GoreWorld *world = open_with_person(&actor);
    for (int i = 0; i < COUNT_OF(rates); i++) {
        Vec3 position = v3(0, 0, 5 * (float)i);
        for (int frame = 0; frame < 20; frame++) {
            EXPECT_OK(world, gore_world_update(world, 1 / rates[i]));
            position = v3_add_scaled(position, velocity, 1 / rates[i]);
            const GoreMat4 *pushed = stand(position, 1);
            EXPECT_OK(world, gore_actor_set_bones(world, actor, pushed, person.def.bone_count));
            EXPECT_OK(world, gore_actor_play(world, actor, "attack", NULL, NULL));
            const GoreBones *shown = bones_of(world, actor);
            for (uint32_t k = 0; k < 16 * shown->count; k++)
                EXPECT_NEAR(shown->matrices[k / 16].m[k % 16], pushed[k / 16].m[k % 16], 1e-4);
        }
        EXPECT_NEAR_V3(v3_from_public(state_of(world, actor).position), position, 0.02f);
        EXPECT_NEAR(state_of(world, actor).facing, 1, 1e-3);
        GoreCastDef ray = gore_cast_def();
        ray.from = (GoreVec3){position.x, 3, position.z};
        ray.to = v3_to_public(position);
        ray.actors = true;
        const GoreCastHit *hit = NULL;
        EXPECT_OK(world, gore_world_cast(world, &ray, &hit));
        assert_string_equal(hit->part, "head");

        EXPECT_OK(world, gore_actor_ragdoll(world, actor, NULL));
        EXPECT_NEAR_V3(v3_from_public(state_of(world, actor).velocity), velocity, 0.05f);
        EXPECT_OK(world,
                  gore_actor_set_bones(world, actor, stand(position, 0), person.def.bone_count));
        host_world_run(world, 120);
        assert_false(bones_of(world, actor)->host_animated);
        assert_true(bones_of(world, actor)->matrices[0].m[13] < 0.4f);
        actor = host_world_spawn(world, "person", (GoreVec3){0});
    }
    gore_world_destroy(world);
}

TEST(scripts_take_over_for_a_stock_death_and_for_a_glory_kill) {
    GoreActorId actor;
    GoreWorld *world = open_with_person(&actor);
    uint32_t count = person.def.bone_count;
    EXPECT_OK(world, gore_actor_set_bones(world, actor, stand(v3(4, 0, 0), 0), count));
    EXPECT_OK(world, gore_actor_kill(world, actor));
    assert_null(strstr(host_world_run(world, 300), "script_error"));
    assert_true(state_of(world, actor).position.y < 0.4f);
    EXPECT_NEAR(state_of(world, actor).position.x, 4, 1.5);

    GoreGloryKillDef kill = gore_glory_kill_def();
    kill.victim = actor = host_world_spawn(world, "person", (GoreVec3){0});
    kill.has_from = kill.has_aim = true;
    kill.from = (GoreVec3){0, 1.6f, 1.2f};
    kill.aim = (GoreVec3){0, 1.65f, 0};
    EXPECT_OK(world, gore_actor_set_bones(world, actor, stand(v3(0, 0, 0), 0), count));
    EXPECT_OK(world, gore_actor_stagger(world, actor, 5));
    EXPECT_OK(world, gore_world_glory_kill(world, &kill));
    EXPECT_OK(world, gore_actor_set_bones(world, actor, stand(v3(9, 0, 0), 0), count));
    EXPECT_NEAR(state_of(world, actor).position.x, 0, 0.1);
    EXPECT_OK(world, gore_world_cancel_glory_kill(world));
    EXPECT_OK(world, gore_actor_set_bones(world, actor, stand(v3(9, 0, 0), 0), count));
    assert_true(bones_of(world, actor)->host_animated);
    // That was a jump, and no motion.
    EXPECT_NEAR(state_of(world, actor).velocity.x, 0, 0);
    EXPECT_OK(world, gore_actor_set_bones(world, actor, NULL, 0));
    assert_false(bones_of(world, actor)->host_animated);

    EXPECT_REFUSED(world, gore_actor_set_bones(world, actor, stand(v3(0, 0, 0), 0), 3),
                   GORE_INVALID_ARGUMENT, "bones, not 3");
    EXPECT_REFUSED(world, gore_actor_set_bones(world, actor, stand(v3(NAN, 0, 0), 0), count),
                   GORE_INVALID_ARGUMENT, "not finite");
    EXPECT_REFUSED(world, gore_actor_set_bones(world, actor, person.inverse_binds, count),
                   GORE_INVALID_ARGUMENT, "100 times its size");
    gore_world_destroy(world);
}

TEST(a_corpse_rests_on_the_hosts_triangles_and_rides_them_when_they_move) {
    GoreActorId actor;
    GoreWorld *world = open_with_person(&actor);
    GoreModelDef deck = gore_model_def();
    deck.positions = (const GoreVec3[]){{-9, 0, -9}, {-9, 0, 9}, {9, 0, 0}};
    deck.indices = (const uint32_t[]){0, 1, 2};
    deck.vertex_count = deck.index_count = 3;
    EXPECT_OK(world, gore_model_define(world, "deck", &deck));
    GoreBodyDef def = gore_body_def();
    def.shape = GORE_SHAPE_MODEL;
    def.model = "deck";
    def.position.y = 2;
    def.moving = true;
    GoreBodyId lift;
    EXPECT_OK(world, gore_body_create(world, &def, &lift));
    actor = host_world_spawn(world, "person", def.position);
    EXPECT_OK(world, gore_actor_ragdoll(world, actor, NULL));
    host_world_run(world, 240);
    EXPECT_NEAR(state_of(world, actor).position.y, 2.15, 0.15);
    for (int tick = 0; tick < 60; tick++) {
        def.position.y += 1.0f / 60;
        EXPECT_OK(world, gore_body_move(world, lift, def.position, def.rotation));
        host_world_run(world, 1);
    }
    EXPECT_NEAR(state_of(world, actor).position.y, 3.15, 0.15);
    gore_world_destroy(world);
}

TEST(a_knockdown_tells_the_host_to_let_go_and_where_to_take_over) {
    GoreActorId actor;
    GoreWorld *world = open_with_person(&actor);
    GoreBodyDef floor = gore_body_def();
    floor.extents = (GoreVec3){20, 1, 20};
    floor.position.y = -0.5f;
    EXPECT_OK(world, gore_body_create(world, &floor, NULL));
    uint32_t count = person.def.bone_count;
    EXPECT_OK(world, gore_actor_set_bones(world, actor, stand(v3(0, 0, 0), 0), count));
    GorePushDef push = gore_push_def();
    push.velocity.z = -3;
    push.height = 0.3f;
    EXPECT_OK(world, gore_actor_knock_down(world, actor, &push, 0));
    EXPECT_CONTAINS(host_world_run(world, 1), "knock_down");
    GoreEvent stood = {0};
    for (int tick = 0; tick < 600 && stood.type != GORE_EVENT_GET_UP; tick++) {
        // A host that has not heard keeps posing it, to no effect.
        EXPECT_OK(world, gore_actor_set_bones(world, actor, stand(v3(0, 0, 0), 0), count));
        assert_false(bones_of(world, actor)->host_animated);
        gore_world_tick(world);
        for (const GoreEvent *event; (event = gore_world_next_event(world));) {
            if (event->type == GORE_EVENT_GET_UP) stood = *event;
        }
    }
    assert_int_equal(stood.type, GORE_EVENT_GET_UP);
    assert_true(stood.point.z < -0.5f);
    GoreActorState before = state_of(world, actor);
    const GoreMat4 *standing =
        stand(v3_from_public(stood.point), atan2f(stood.direction.x, stood.direction.z));
    EXPECT_OK(world, gore_actor_set_bones(world, actor, standing, count));
    assert_true(bones_of(world, actor)->host_animated);
    EXPECT_NEAR_V3(v3_from_public(state_of(world, actor).position), v3_from_public(before.position),
                   0.02f);
    EXPECT_NEAR(state_of(world, actor).facing, before.facing, 1e-3);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_from_arrays_gets_a_body_and_keeps_its_bones_in_order),
        cmocka_unit_test(a_host_can_say_which_bone_is_which),
        cmocka_unit_test(clips_that_cannot_bind_are_refused_with_their_bones_and_the_reason),
        cmocka_unit_test(bad_arrays_are_refused_by_name),
        cmocka_unit_test(a_knockdown_tells_the_host_to_let_go_and_where_to_take_over),
        cmocka_unit_test(the_hosts_pose_is_kept_on_an_enemy_that_shares_a_body_of_another_height),
        cmocka_unit_test(the_hosts_pose_is_shown_and_hit_and_its_motion_goes_into_the_ragdoll),
        cmocka_unit_test(scripts_take_over_for_a_stock_death_and_for_a_glory_kill),
        cmocka_unit_test(a_corpse_rests_on_the_hosts_triangles_and_rides_them_when_they_move),
    };
    make_person();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tube_rig_destroy(person.rig);
    return failures;
}
