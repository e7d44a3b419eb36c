// Changing the fitted organs, and failing cleanly.
#include "tests/support/anatomy/fitted_body.h"
#include "tests/support/testing.h"

#include <stdio.h>

static FittedBody zombie;

static int load_zombie(__attribute__((unused)) void **state) {
    zombie = fitted_body_load(ZOMBIE_PATH);
    return 0;
}

static int free_zombie(__attribute__((unused)) void **state) {
    fitted_body_free(&zombie);
    return 0;
}

static OrganOverride organ_in(const char *name, const char *part) {
    OrganOverride organ = organ_override_default();
    organ.name = name;
    organ.part = part;
    return organ;
}

static Innards *build_with(OrganOverride organ) {
    Error error;
    Innards *innards = innards_build(&test_allocator, zombie.anatomy, &organ, 1, &error);
    EXPECT(innards, "%s", error.message);
    expect_closed_shells(innards);
    return innards;
}

static void expect_refused(OrganOverride organ, const char *message) {
    Error error;
    assert_null(innards_build(&test_allocator, zombie.anatomy, &organ, 1, &error));
    assert_int_equal(error.code, GORE_INVALID_ARGUMENT);
    EXPECT_CONTAINS(error.message, message);
}

static void expect_box(const Innards *innards, const char *name, Vec3 center, Vec3 size) {
    Bounds bounds = inner_bounds(innards, inner_named(innards, name));
    EXPECT_NEAR_V3(bounds_center(bounds), center, 1e-4f);
    EXPECT_NEAR_V3(v3_sub(bounds.high, bounds.low), size, 1e-4f);
}

static const Part *zombie_part(const char *name) {
    return &zombie.anatomy->parts[anatomy_find_part(zombie.anatomy, name)];
}

TEST(an_empty_override_changes_nothing) {
    Innards *innards = build_with(organ_in("heart", NULL));
    assert_true(innards->mesh.key == zombie.innards->mesh.key);
    innards_destroy(innards);
}

TEST(an_organ_can_be_removed) {
    OrganOverride organ = organ_in("heart", NULL);
    organ.remove = true;
    Innards *innards = build_with(organ);
    assert_int_equal(innards_find(innards, "heart"), -1);
    assert_int_equal(innards->mesh.index_count,
                     zombie.innards->mesh.index_count -
                         inner_named(zombie.innards, "heart")->range.index_count);
    innards_destroy(innards);
}

TEST(a_resized_organ_stays_put_and_its_mass_follows_its_volume) {
    const Inner *fitted = inner_named(zombie.innards, "heart");
    Bounds bounds = inner_bounds(zombie.innards, fitted);
    OrganOverride organ = organ_in("heart", NULL);
    organ.size = v3_scale(v3_sub(bounds.high, bounds.low), 2);
    Innards *innards = build_with(organ);
    expect_box(innards, "heart", bounds_center(bounds), organ.size);
    EXPECT_NEAR(inner_named(innards, "heart")->mass / fitted->mass, 8, 0.01);
    innards_destroy(innards);
}

TEST(a_moved_organ_keeps_its_size_and_follows_its_new_part) {
    Bounds bounds = inner_bounds(zombie.innards, inner_named(zombie.innards, "heart"));
    OrganOverride organ = organ_in("heart", "left_thigh");
    organ.offset = v3(0, 0.05f, 0);
    Innards *innards = build_with(organ);
    const Part *thigh = zombie_part("left_thigh");
    expect_box(innards, "heart", v3_add(thigh->center, organ.offset),
               v3_sub(bounds.high, bounds.low));
    assert_int_equal(inner_named(innards, "heart")->bone, thigh->bone);
    innards_destroy(innards);
}

TEST(a_new_organ_takes_a_stock_shape_and_its_own_colour) {
    OrganOverride organ = organ_in("left_spare", "pelvis");
    organ.shape = "heart";
    organ.size = v3(0.05f, 0.08f, 0.04f);
    organ.color = v3(0.1f, 0.9f, 0.2f);
    Innards *innards = build_with(organ);
    const Inner *spare = inner_named(innards, "left_spare"), *heart = inner_named(innards, "heart");
    expect_box(innards, "left_spare", zombie_part("pelvis")->center, organ.size);
    assert_string_equal(spare->group, "spare");
    assert_int_equal(spare->kind, INNER_ORGAN);
    assert_int_equal(spare->range.index_count, heart->range.index_count);
    EXPECT_NEAR(spare->range.material->color[1], 0.9, 1e-6);
    assert_true(heart->range.material->color[0] > heart->range.material->color[1]);
    assert_string_not_equal(spare->range.material->name, heart->range.material->name);
    innards_destroy(innards);
}

TEST(a_new_organ_with_no_size_suits_its_part) {
    static const char *const PARTS[] = {"chest", "left_forearm"};
    for (int i = 0; i < COUNT_OF(PARTS); i++) {
        Innards *innards = build_with(organ_in("core", PARTS[i]));
        float share = inner_named(innards, "core")->hulls[0].radius / zombie_part(PARTS[i])->radius;
        EXPECT(share > 0.15f && share < 0.7f, "it takes %.2f of the %s", share, PARTS[i]);
        innards_destroy(innards);
    }
}

TEST(misspelt_names_get_suggestions) {
    OrganOverride organ = organ_in("haert", NULL);
    expect_refused(organ, "organ \"haert\" is new, so it needs a part; did you mean \"heart\"?");
    organ.remove = true;
    expect_refused(organ, "no organ \"haert\" to remove; did you mean \"heart\"?");
    expect_refused(organ_in("core", "chets"), "unknown part \"chets\"; did you mean \"chest\"?");
    organ = organ_in("core", "chest");
    organ.shape = "kidny";
    expect_refused(organ, "unknown shape \"kidny\"; did you mean \"kidney\"?");
}

TEST(impossible_values_name_their_field) {
    expect_refused(organ_in(NULL, "chest"), "organ 1 has no name");
    OrganOverride organ = organ_in("heart", NULL);
    organ.size = v3(0.1f, -0.1f, 0.1f);
    expect_refused(organ, "organ \"heart\": size");
    organ = organ_in("heart", NULL);
    organ.offset = v3(0, INFINITY, 0);
    expect_refused(organ, "organ \"heart\": offset");
    organ = organ_in("heart", NULL);
    organ.color = v3(255, 0, 0);
    expect_refused(organ, "organ \"heart\": color");
}

TEST(a_body_holds_a_limited_number) {
    char names[INNER_MAX_COUNT][16];
    OrganOverride organs[INNER_MAX_COUNT];
    for (int i = 0; i < INNER_MAX_COUNT; i++) {
        snprintf(names[i], sizeof names[i], "egg_%d", i);
        organs[i] = organ_in(names[i], "pelvis");
    }
    Error error;
    int room = INNER_MAX_COUNT - zombie.innards->count;
    Innards *full = innards_build(&test_allocator, zombie.anatomy, organs, room, &error);
    assert_int_equal(full->count, INNER_MAX_COUNT);
    innards_destroy(full);
    assert_null(innards_build(&test_allocator, zombie.anatomy, organs, room + 1, &error));
    assert_int_equal(error.code, GORE_LIMIT_REACHED);
}

TEST(running_out_of_memory_leaks_nothing) {
    OrganOverride organ = organ_in("core", "chest");
    organ.color = v3(0, 1, 0);
    CountingAllocator counter;
    Error error;
    counting_allocator_start(&counter, -1);
    innards_destroy(innards_build(&counter.allocator, zombie.anatomy, &organ, 1, &error));
    assert_int_equal(counter.live_blocks, 0);
    // Most requests are alike, and come from measuring; every one at the start and the end is
    // tried.
    const long edge = 25, stride = 7, needed = counter.requests;
    for (long allowed = 0; allowed < needed;
         allowed += allowed < edge || allowed > needed - edge ? 1 : stride) {
        counting_allocator_start(&counter, allowed);
        assert_null(innards_build(&counter.allocator, zombie.anatomy, &organ, 1, &error));
        assert_int_equal(error.code, GORE_OUT_OF_MEMORY);
        assert_int_equal(counter.live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_override_changes_nothing),
        cmocka_unit_test(an_organ_can_be_removed),
        cmocka_unit_test(a_resized_organ_stays_put_and_its_mass_follows_its_volume),
        cmocka_unit_test(a_moved_organ_keeps_its_size_and_follows_its_new_part),
        cmocka_unit_test(a_new_organ_takes_a_stock_shape_and_its_own_colour),
        cmocka_unit_test(a_new_organ_with_no_size_suits_its_part),
        cmocka_unit_test(misspelt_names_get_suggestions),
        cmocka_unit_test(impossible_values_name_their_field),
        cmocka_unit_test(a_body_holds_a_limited_number),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, load_zombie, free_zombie);
}
