// What the public calls have in common: checking their arguments, and finding what they name.
#include "world/world_state.h"

#include <string.h>

void *world_system_state(const GoreWorld *world, const System *system) {
    for (int i = 0; i < world->system_count; i++) {
        if (world->systems[i].system == system) return world->systems[i].state;
    }
    return NULL;
}

const char *world_timing_name(const GoreWorld *world, int slot) {
    if (slot == STOPWATCH_BODIES) return "physics";
    if (slot == STOPWATCH_SCRIPTS) return "scripts";
    return world->systems[slot - STOPWATCH_FIRST_SYSTEM].system->name;
}

bool world_begin(GoreWorld *world, const Field *fields, const void *given, void *def) {
    arena_reset(&world->sim.scratch);
    return schema_accept(fields, given, def, &world->error);
}

bool world_can_run(GoreWorld *world) {
    if (!world) return false;
    return !world->scripts || !world->hooks->are_calling(world->scripts) ||
           FAIL(&world->error, GORE_INVALID_ARGUMENT,
                "a function that a script has called cannot update, load, restart or destroy its "
                "world");
}

bool world_require(GoreWorld *world, const void *pointer, const char *name) {
    return pointer || FAIL(&world->error, GORE_INVALID_ARGUMENT, "\"%s\" must not be null", name);
}

struct Prop *world_prop(GoreWorld *world, GoreBodyId id) {
    struct Prop *prop = pool_get(&world->sim.props, HANDLE_OF(id));
    if (!prop) error_format(&world->error, GORE_STALE_ID, "that body has been removed");
    return prop;
}

Actor *world_actor(GoreWorld *world, GoreActorId id) {
    Actor *actor = world_find_actor(world, id);
    if (actor) return actor;
    if (simulation_find_actor(&world->sim, HANDLE_OF(id))) {
        error_format(&world->error, GORE_INVALID_ARGUMENT,
                     "the hero can be read, hidden and given clips, but this is only for enemies");
    } else {
        error_format(&world->error, GORE_STALE_ID, "that actor has been removed");
    }
    return NULL;
}

Actor *world_any_actor(GoreWorld *world, GoreActorId id) {
    Actor *actor = simulation_find_actor(&world->sim, HANDLE_OF(id));
    return actor ? actor : world_actor(world, id);
}

GoreBodyDef world_ground_def(void) {
    const float width = 4000, depth = 10;
    GoreBodyDef def = gore_body_def();
    def.extents = (GoreVec3){width, depth, width};
    def.position.y = -depth / 2;
    return def;
}

bool gore_world_player_has_control(const GoreWorld *world) {
    bool taken = !world;
    if (world) FOR_EACH_SYSTEM(world, takes_control, taken |= system->takes_control(world, state));
    return !taken;
}

bool world_names_a_file(GoreWorld *world, const char *name, char path[PATH_CAPACITY]) {
    return assets_find(&world->sim.assets, "", name, path) || strpbrk(name, "./\\");
}

EnemyType *world_subject(GoreWorld *world, const char *name) {
    char path[PATH_CAPACITY];
    Assets *assets = &world->sim.assets;
    if (world_names_a_file(world, name, path)) {
        CharacterDef def = {.path = path, .anatomy = anatomy_overrides_default()};
        EnemyType *made = enemy_type_create(assets, "", &def, &world->error);
        if (made &&
            enemy_type_prepare_clips(assets, made, &world->catalog.fallbacks, 0, &world->error))
            return made;
        enemy_type_release(assets, made);
        return NULL;
    }
    EnemyType *type = world_enemy(world, name);
    if (type) type->ref_count++;
    return type;
}
