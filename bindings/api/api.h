// The things of a world as Lua values. Each file in this folder binds one type or one feature.
#pragma once

#include "bindings/vm/vm.h"

/// Pushes nil for a null or stale id. The same actor is always the same Lua value.
void api_push_actor(lua_State *lua, GoreActorId id);
/// The same, for an actor that an event names and that may be gone by now.
void api_push_named_actor(lua_State *lua, GoreActorId id, uint32_t number, const char *enemy);
void api_forget_actor(lua_State *lua, uint32_t number);
GoreActorId api_check_actor(lua_State *lua, int index);
/// The same, and raises an error if the actor has been removed.
Actor *api_existing_actor(lua_State *lua, int index);
/// Pushes the part called `name` of the actor at `actor_index`; nil if nothing is left of it.
void api_push_part(lua_State *lua, int actor_index, const char *name);
/// A part's name, from a string or from a part.
const char *api_check_part_name(lua_State *lua, int index);
/// Fills `anchor` if the value is an actor or a part.
bool api_test_actor_anchor(lua_State *lua, int index, GoreAnchor *anchor);
/// Reads a push from the table at `index`, whose `part` may be a name or a part.
GorePushDef api_read_push(lua_State *lua, int index);
/// Reads `layers` and `ignore`, if the table at `index` has them. Pass null for one that is no
/// field.
void api_read_filter(lua_State *lua, int index, uint32_t *layers, GoreActorId *ignore);
/// Reads a part, a part's name, a point or nil.
GoreSpotDef api_read_spot(lua_State *lua, int index);
/// Gives a new enemy type the `substances` of the table at `index`, one for each of its regions.
void api_read_substances(lua_State *lua, int index, const CharacterDef *def, EnemyType *type);
/// Changes what the gore.XrayStyle at `index` gives. With no `innards`, `shows` is only checked.
void api_read_xray_style(lua_State *lua, int index, const Innards *innards, XrayStyle *style);
void api_push_body(lua_State *lua, GoreBodyId body);
GoreBodyId api_check_body(lua_State *lua, int index);
void api_push_hit(lua_State *lua, const GoreHit *hit);
/// Pushes the hits reported since `cursor` in the event queue, each with its `actor`. Returns 1.
int api_push_hits_since(lua_State *lua, uint64_t cursor);
void api_push_event(lua_State *lua, const GoreEvent *event);
/// Pushes the attacker as a table, or nil.
void api_push_attacker(lua_State *lua);

/// Appends the table at `index` to `json` as an object, with its keys in order.
void api_write_json(lua_State *lua, int index, Text *json);

/// In the scripts' scratch arena.
typedef struct ArmorList {
    struct ArmorDef *items;
    int count;
} ArmorList;

/// Reads the armour and the weak points in the enemy's table at `fields`, and tells `character`
/// which models they are.
ArmorList api_read_armor(lua_State *lua, int fields, CharacterDef *character);
void api_build_armor(lua_State *lua, ArmorList list, EnemyType *type);

// Script hooks; see world/scripts.h.

bool scripts_describe_enemy(Scripts *scripts, const char *name, Arena *arena, CharacterDef *def,
                            Error *error);
bool scripts_send(Scripts *scripts, const char *name, const GoreValue *fields, Error *error);
bool scripts_define_function(Scripts *scripts, const char *name, const GoreFunctionDef *def,
                             Error *error);
bool scripts_amend(Scripts *scripts, const char *kind, const char *name, const GoreValue *fields,
                   Error *error);
/// Its second half: loads, and if that fails, reverts the entry point `amend`.
bool scripts_load_amended(Scripts *scripts, Error *error);
bool scripts_unload_enemy(Scripts *scripts, const char *name, Error *error);
bool scripts_glory_kill(Scripts *scripts, const GoreGloryKillDef *def, Error *error);
bool scripts_pull_trigger(Scripts *scripts, const char *weapon, Error *error);
void scripts_judge_shot(Scripts *scripts, const Prediction *prediction, Verdict *verdict);
