// The annotations against the VM as it runs. The comparing is done in Lua, beside the prelude.
#include "tests/support/worlds/reload_world.h"

#include "bindings/vm/vm.h"

static GoreWorld *world;

static int play(void **state) {
    (void)state;
    GoreScriptDef script = gore_script_def();
    script.path = "tests/lua/api_tour.lua";
    world = reload_world_open(&test_allocator, "");
    EXPECT(gore_world_load(world, &script) == GORE_OK, "%s", gore_world_error(world));
    gore_world_start_scene(world);
    while (gore_world_scene_is_running(world)) gore_world_tick(world);
    for (const GoreEvent *event; (event = gore_world_next_event(world));)
        EXPECT(event->type != GORE_EVENT_SCRIPT_ERROR, "%s", event->message);
    return 0;
}

static int finish(void **state) {
    (void)state;
    gore_world_destroy(world);
    return 0;
}

static int run_comparison(lua_State *lua) {
#define EVENT_NAME(type, name) name " "
    const char *name = *(const char **)lua_touserdata(lua, 1);
    if (luaL_loadfile(lua, "tests/lua/api_comparison.lua") != 0) return lua_error(lua);
    lua_pushvalue(lua, LUA_REGISTRYINDEX);
    lua_pushstring(lua, GORE_EVENT_TYPES(EVENT_NAME));
    lua_pushstring(lua, name);
    lua_call(lua, 3, 0);
    return 0;
#undef EVENT_NAME
}

static void compare(const char *name) {
    Error error;
    EXPECT(vm_protect(world_scripts(world), PHASE_RUNNING, run_comparison, (void *)&name, &error),
           "%s", error.message);
}

TEST(every_function_and_method_is_described_and_every_described_one_exists) {
    compare("functions");
}

TEST(declarations_take_the_described_fields_and_words) {
    compare("declarations");
}

TEST(calls_take_the_described_fields) {
    compare("options");
}

TEST(what_scripts_are_given_has_the_described_fields_and_types) {
    compare("values");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_and_method_is_described_and_every_described_one_exists),
        cmocka_unit_test(declarations_take_the_described_fields_and_words),
        cmocka_unit_test(calls_take_the_described_fields),
        cmocka_unit_test(what_scripts_are_given_has_the_described_fields_and_types),
    };
    return cmocka_run_group_tests(tests, play, finish);
}
