// The VM's life, its limit on memory, and the one way into it.
#include "bindings/vm/vm.h"

#include <lualib.h>
#include <string.h>

/// The text of a Lua file under bindings/, which the build compiles in; null if there is none.
const char *binding_source(const char *path);

/// What a call that changes the world counts as, so that an endless loop of them ends soon too.
enum { INSTRUCTIONS_FOR_A_CHANGE = 1000 };

Scripts *vm_scripts(lua_State *lua) {
    void *scripts = NULL;
    lua_getallocf(lua, &scripts);
    return scripts;
}

GoreWorld *vm_world(lua_State *lua) {
    return vm_scripts(lua)->world;
}

GoreWorld *vm_world_to_change(lua_State *lua) {
    Scripts *scripts = vm_scripts(lua);
    if (scripts->phase == PHASE_DECLARING) {
        vm_fail(lua, NULL,
                "a file's top level only declares; make this call in gore.scene or in a handler");
    }
    if (scripts->phase != PHASE_RUNNING) {
        vm_fail(lua, NULL, "a rule must answer at once: it can neither wait nor change the world");
    }
    vm_charge(lua, INSTRUCTIONS_FOR_A_CHANGE);
    return scripts->world;
}

static void *allocate(void *context, void *memory, size_t old_size, size_t size) {
    Scripts *scripts = context;
    if (size > old_size && size - old_size > scripts->memory_limit - scripts->memory_used)
        return NULL;
    void *resized = NULL;
    if (size == 0) {
        memory_free(&scripts->heap.allocator, memory);
    } else {
        resized = memory_resize(&scripts->heap.allocator, memory, size, 1);
        if (!resized) return NULL;
    }
    scripts->memory_used += size - old_size;
    return resized;
}

typedef struct ProtectedCall {
    lua_CFunction function;
    void *data;
    Error *error;
    bool succeeded;
} ProtectedCall;

/// Runs where the error was raised, while the stack that led there still stands.
static int note_failure(lua_State *lua) {
    ProtectedCall *call = lua_touserdata(lua, lua_upvalueindex(1));
    vm_describe_failure(vm_scripts(lua), lua, call->error);
    return 1;
}

static int call_checked(lua_State *lua) {
    const ProtectedCall *call = lua_touserdata(lua, 1);
    vm_charge(lua, 0);
    lua_settop(lua, 0);
    lua_pushlightuserdata(lua, call->data);
    return call->function(lua);
}

static int call_protected(lua_State *lua) {
    ProtectedCall *call = lua_touserdata(lua, 1);
    lua_pushcclosure(lua, note_failure, 1);
    lua_pushcfunction(lua, call_checked);
    lua_pushlightuserdata(lua, call);
    call->succeeded = lua_pcall(lua, 1, 0, 1) == 0;
    return 0;
}

bool vm_protect(Scripts *scripts, Phase phase, lua_CFunction function, void *data, Error *error) {
    // Lua calls no message handler when memory runs out, so that is what a silent failure means.
    Error failure = {GORE_OUT_OF_MEMORY, "the scripts have run out of memory"};
    ProtectedCall call = {function, data, &failure, false};
    RunBudget outer = vm_enter(scripts, phase);
    lua_State *lua = scripts->service ? scripts->service : scripts->main;
    int top = lua_gettop(lua);
    lua_cpcall(lua, call_protected, &call);
    lua_settop(lua, top);
    vm_leave(scripts, outer);
    if (call.succeeded) return true;
    if (failure.code == GORE_OUT_OF_MEMORY) scripts->traceback.message[0] = '\0';
    *error = failure;
    return false;
}

void vm_push_registry_table(lua_State *lua, const char *name) {
    lua_getfield(lua, LUA_REGISTRYINDEX, name);
    if (!lua_isnil(lua, -1)) return;
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, name);
}

void vm_push_entry_point(lua_State *lua, const char *name) {
    vm_push_registry_table(lua, "entry_points");
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
}

/// The prelude's own `require`: its modules are compiled in, and `native` is made here.
static int require_prelude(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    vm_push_registry_table(lua, "prelude");
    lua_getfield(lua, -1, name);
    if (!lua_isnil(lua, -1)) return 1;
    lua_pop(lua, 1);
    const char *source =
        binding_source(lua_pushfstring(lua, "%s.lua", luaL_gsub(lua, name, ".", "/")));
    if (!source) return luaL_error(lua, "the prelude has no module %s", name);
    if (luaL_loadbuffer(lua, source, strlen(source), lua_pushfstring(lua, "=gore:%s", name)) != 0)
        return lua_error(lua);
    lua_call(lua, 0, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, 2, name);
    return 1;
}

static void load_prelude_module(lua_State *lua, const char *name) {
    lua_pushcfunction(lua, require_prelude);
    lua_pushstring(lua, name);
    lua_call(lua, 1, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, name);
}

static int open_everything(lua_State *lua) {
    const Binding *const *bindings = lua_touserdata(lua, 1);
    // Without the jit library the compiler never starts: compiled loops would dodge the count hook.
    static const lua_CFunction libraries[] = {luaopen_base, luaopen_table, luaopen_string,
                                              luaopen_math, luaopen_bit};
    for (int i = 0; i < COUNT_OF(libraries); i++) {
        lua_pushcfunction(lua, libraries[i]);
        lua_call(lua, 0, 0);
    }
    lua_register(lua, "require", require_prelude);

    vm_push_registry_table(lua, "prelude");
    lua_newtable(lua);
    lua_newtable(lua);
    for (int i = 0; bindings[i]; i++) {
        if (bindings[i]->define_types) bindings[i]->define_types(lua);
        if (bindings[i]->gore) luaL_setfuncs(lua, bindings[i]->gore, 0);
        lua_pushvalue(lua, -2);
        if (bindings[i]->native) luaL_setfuncs(lua, bindings[i]->native, 0);
        lua_pop(lua, 1);
    }
    lua_setfield(lua, -2, "gore");
    lua_setfield(lua, -2, "vm.native");
    load_prelude_module(lua, "prelude.vector");
    load_prelude_module(lua, "entry_points");

    lua_State *service = lua_newthread(lua);
    luaL_ref(lua, LUA_REGISTRYINDEX);
    vm_scripts(lua)->service = service;
    return 0;
}

Scripts *vm_create(GoreWorld *world, size_t memory_limit, const Binding *const *bindings) {
    Scripts *scripts = MEMORY_NEW(world_allocator(world), Scripts, 1);
    if (!scripts) {
        (void)FAIL_MEMORY(world_error(world));
        return NULL;
    }
    scripts->world = world;
    scripts->memory_limit = memory_limit;
    scripts->running_task = -1;
    scripts->scratch.allocator = world_allocator(world);
    scripts->text.allocator = world_allocator(world);
    // The stock scripts, and the events of a blast in a crowd, then touch no new page.
    enum { RESERVED_HEAP_BYTES = 6 << 20 };
    block_pool_start(&scripts->heap, world_allocator(world));
    block_pool_reserve(&scripts->heap, RESERVED_HEAP_BYTES);
    scripts->main = lua_newstate(allocate, scripts);
    if (scripts->main &&
        vm_protect(scripts, PHASE_IDLE, open_everything, (void *)bindings, world_error(world))) {
        return scripts;
    }
    if (!scripts->main) (void)FAIL_MEMORY(world_error(world));
    vm_destroy(scripts);
    return NULL;
}

void vm_destroy(Scripts *scripts) {
    const GoreAllocator *allocator = world_allocator(scripts->world);
    vm_end_tasks(scripts, false);
    if (scripts->main) lua_close(scripts->main);
    block_pool_destroy(&scripts->heap);
    ARRAY_FREE(allocator, &scripts->tasks);
    ARRAY_FREE(allocator, &scripts->watched);
    arena_free(&scripts->scratch);
    text_free(&scripts->text);
    memory_free(allocator, scripts);
}

bool vm_is_calling(const Scripts *scripts) {
    return scripts->phase != PHASE_IDLE;
}

size_t vm_memory_used(const Scripts *scripts, size_t *limit) {
    *limit = scripts->memory_limit;
    return scripts->memory_used;
}
