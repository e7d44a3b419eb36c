// A world's parts, for those that cannot see its fields.
#include "world/world_state.h"

const GoreAllocator *world_allocator(const GoreWorld *world) {
    return &world->allocator;
}

Simulation *world_simulation(GoreWorld *world) {
    return &world->sim;
}

Assets *world_assets(GoreWorld *world) {
    return &world->sim.assets;
}

EventQueue *world_events(GoreWorld *world) {
    return &world->sim.events;
}

Scripts *world_scripts(const GoreWorld *world) {
    return world->scripts;
}

Error *world_error(GoreWorld *world) {
    return &world->error;
}

Random *world_random(GoreWorld *world) {
    return &world->sim.random;
}

uint64_t world_seed(const GoreWorld *world) {
    return world->seed;
}

Catalog *world_catalog(GoreWorld *world) {
    return &world->catalog;
}

int64_t world_ticks(const GoreWorld *world) {
    return world->clock.ticks;
}

int64_t world_time_units(const GoreWorld *world) {
    return world->clock.game_time;
}

float world_script_time_scale(const GoreWorld *world) {
    return world->clock.script_scale;
}

GoreResult world_result(const GoreWorld *world, bool succeeded) {
    return succeeded ? GORE_OK : world->error.code;
}

Actor *world_find_actor(const GoreWorld *world, GoreActorId id) {
    return pool_get(&world->sim.actors, HANDLE_OF(id));
}

void world_set_script_time_scale(GoreWorld *world, float scale) {
    world->clock.script_scale = scale;
}

static void reserve_kill_memory(GoreWorld *world) {
    enum { KILL_POOL_BYTES = 9 << 20 }; // What a grenade in a crowd of 30 needs.
    block_pool_reserve(&world->sim.blocks, KILL_POOL_BYTES);
}

void world_commit_load(GoreWorld *world, Catalog catalog) {
    Catalog old = world->catalog;
    world->catalog = catalog;
    FOR_EACH_SYSTEM(world, end_load, system->end_load(world, state, true));
    if (catalog.enemies.count > 0) reserve_kill_memory(world);
    catalog_clear(&old, &world->sim.assets);
    assets_free_unused(&world->sim.assets);
}

EnemyType *world_enemy(GoreWorld *world, const char *name) {
    if (!world_require(world, name, "enemy")) return NULL;
    EnemyType *type = catalog_enemy(&world->catalog, name);
    if (type || !world->hooks->build_enemy(world->scripts, name, &world->error)) return type;
    type = catalog_enemy(&world->catalog, name);
    if (type) reserve_kill_memory(world);
    return type;
}

void world_abandon_load(GoreWorld *world) {
    FOR_EACH_SYSTEM(world, end_load, system->end_load(world, state, false));
}

Actor *world_actor_numbered(const GoreWorld *world, uint32_t number) {
    FOR_EACH_ACTOR(&world->sim, actor) {
        if (actor->number == number) return actor;
    }
    return NULL;
}
