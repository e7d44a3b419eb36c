// Where the runtime and Lua are joined: a world is made with this table of script hooks.
#include "bindings/api/script_hooks.h"

#include "api/world_api.h"

static const ScriptHooks lua_hooks = {
    .create = scripts_create,
    .destroy = scripts_destroy,
    .load = scripts_load,
    .watch = scripts_watch,
    .check = scripts_check,
    .build_enemy = scripts_build_enemy,
    .start_scene = scripts_start_scene,
    .scene_is_running = scripts_scene_is_running,
    .run = scripts_run,
    .are_calling = scripts_are_calling,
    .send = scripts_send,
    .define_function = scripts_define_function,
    .glory_kill = scripts_glory_kill,
    .pull_trigger = scripts_pull_trigger,
    .judge_shot = scripts_judge_shot,
    .damage = {.weigh = scripts_weigh,
               .thresholds = scripts_thresholds,
               .cut_depth = scripts_cut_depth},
};

GoreResult gore_world_create(const GoreWorldDef *def, GoreWorld **world) {
    return world_create(def, &lua_hooks, world);
}
