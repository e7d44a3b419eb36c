// Where the runtime and Lua are joined: a world is made with this table of script hooks.
#include "api/world_api.h"
#include "bindings/check/check_scripts.h"
#include "bindings/rules/rules.h"

/// `X(name)` stands for the `name_binding` that one file defines.
// clang-format off
#define BINDINGS(X) \
    X(errors) X(loading) X(tasks) \
    X(definitions) X(host) X(events) X(actor) X(part) X(combat) X(horde) X(level) X(scene) \
    X(pose) X(chain) X(glory) X(glory_weapon) X(glory_clips) \
    X(substance) X(hero) X(bulletcam) X(blade) X(particle) X(blood) X(sound) \
    X(coat) X(effects) X(attachment) X(mirror) X(save) X(handlers) X(checking) X(workbench)
// clang-format on

#define DECLARE_BINDING(name) extern const Binding name##_binding;
BINDINGS(DECLARE_BINDING)

static Scripts *create_scripts(GoreWorld *world, size_t memory_limit) {
#define BINDING_ADDRESS(name) &name##_binding,
    static const Binding *const bindings[] = {BINDINGS(BINDING_ADDRESS) NULL};
    return vm_create(world, memory_limit, bindings);
}

static const ScriptHooks lua_hooks = {
    .create = create_scripts,
    .destroy = vm_destroy,
    .load = vm_load,
    .watch = vm_watch,
    .check = scripts_check,
    .build_enemy = vm_build_enemy,
    .describe_enemy = scripts_describe_enemy,
    .amend = scripts_amend,
    .unload_enemy = scripts_unload_enemy,
    .start_scene = scripts_start_scene,
    .scene_is_running = scripts_scene_is_running,
    .run = scripts_run,
    .stop = scripts_stop,
    .save = scripts_save,
    .restore = scripts_restore,
    .path = vm_path,
    .memory_used = vm_memory_used,
    .are_calling = vm_is_calling,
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
