// What is ready once a script has loaded, and what a frame says when it is not.
#include "tests/support/worlds/host_world.h"

#include <stdio.h>
#include <string.h>

typedef struct Warnings {
    int count;
    char latest[1024];
} Warnings;

static void keep_warning(void *context, GoreLogLevel level, const char *message) {
    Warnings *warnings = context;
    if (level != GORE_LOG_WARNING) return;
    warnings->count++;
    snprintf(warnings->latest, sizeof warnings->latest, "%s", message);
}

static GoreWorld *open_in_play(Warnings *warnings, const char *source) {
    GoreWorldDef def = gore_world_def();
    def.log = (GoreLog){keep_warning, warnings};
    GoreWorld *world = host_world_open(&def);
    EXPECT_OK(world, host_world_load(world, source));
    EXPECT_OK(world, gore_world_start_scene(world));
    host_world_run(world, 1);
    return world;
}

TEST(no_frame_of_a_kill_loads_what_the_script_declared) {
    Warnings warnings = {0};
    GoreWorld *world = open_in_play(
        &warnings,
        "gore.preload('zombie')\n"
        "gore.scene(function()\n"
        "  gore.wait()\n"
        "  gore.attacker({ position = { 0, 0, 1.3 }, forward = { 0, 0, -1 } })\n"
        "  gore.wield('sniper_rifle')\n"
        "  gore.wait(0.3)\n"
        "  assert(gore.glory_kill({ victim = gore.spawn('zombie'), force = 'skull_split' }))\n"
        "end)");
    bool killing = false;
    for (int i = 0; i < 40; i++) {
        killing |= strstr(host_world_run(world, 1), "\"glory_kill\"") != NULL;
        assert_non_null(gore_world_draw_list(world));
    }
    assert_true(killing);
    EXPECT(warnings.count == 0, "%s", warnings.latest);
    gore_world_destroy(world);
}

TEST(a_frame_that_loads_a_model_warns_unless_it_was_asked_to) {
    Warnings warnings = {0};
    GoreWorld *world = open_in_play(&warnings, "");
    GoreBodyDef truck = gore_body_def();
    truck.shape = GORE_SHAPE_MODEL;
    truck.model = "truck.glb";
    EXPECT_OK(world, gore_world_preload(world, "truck.glb"));
    EXPECT_OK(world, gore_body_create(world, &truck, NULL));
    assert_int_equal(warnings.count, 0);
    host_world_spawn(world, "zombie", (GoreVec3){0});
    EXPECT_CONTAINS(warnings.latest, ".glb: a frame had to wait");
    gore_world_destroy(world);
}

TEST(preloading_what_does_not_exist_names_it) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT(gore_world_preload(world, "zombi") != GORE_OK, "it was found");
    EXPECT_CONTAINS(gore_world_error(world), "did you mean \"zombie\"");
    EXPECT(host_world_load(world, "\ngore.preload('nowhere.glb')") != GORE_OK, "it was found");
    EXPECT_CONTAINS(gore_world_error(world), "game.lua:2:");
    EXPECT_CONTAINS(gore_world_error(world), "nowhere.glb");
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_frame_of_a_kill_loads_what_the_script_declared),
        cmocka_unit_test(a_frame_that_loads_a_model_warns_unless_it_was_asked_to),
        cmocka_unit_test(preloading_what_does_not_exist_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
