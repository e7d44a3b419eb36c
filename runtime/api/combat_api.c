// The public calls that list weapons and blow things up.
#include "combat/blast.h"
#include "world/world_state.h"

const GoreWeapon *gore_world_weapon(const GoreWorld *world, uint32_t index) {
    if (!world || index >= (uint32_t)world->catalog.weapons.count) return NULL;
    return &world->catalog.weapons.items[index];
}

GoreResult gore_world_explode(GoreWorld *world, const GoreExplosionDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreExplosionDef blast = gore_explosion_def();
    return world_result(
        world,
        world_require(world, def, "def") && world_begin(world, explosion_fields, def, &blast) &&
            (!blast.weapon || catalog_weapon(&world->catalog, blast.weapon, &world->error)) &&
            blast_explode(&world->sim, &world->rules, &blast, &world->error));
}
