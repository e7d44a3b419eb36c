// The public calls that shoot and blow things up.
#include "combat/blast.h"
#include "combat/bullet.h"
#include "world/world_state.h"

/// A plain bullet hits as hard as it hurts, up to about what floors a man.
static const float plain_impulse_for_each_damage = 1.2f, largest_plain_impulse = 120;

const GoreWeapon *gore_world_weapon(const GoreWorld *world, uint32_t index) {
    if (!world || index >= (uint32_t)world->catalog.weapons.count) return NULL;
    return &world->catalog.weapons.items[index];
}

GoreResult gore_world_shoot(GoreWorld *world, const GoreShotDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Error *error = &world->error;
    GoreShotDef shot = gore_shot_def();
    if (!world_require(world, def, "def") || !world_begin(world, shot_fields, def, &shot))
        return error->code;
    GoreWeapon weapon = weapon_plain();
    if (shot.weapon) {
        const GoreWeapon *declared = catalog_weapon(&world->catalog, shot.weapon, error);
        if (!declared) return error->code;
        weapon = *declared;
    } else if (shot.has_damage) {
        weapon.impulse = fminf(shot.damage * plain_impulse_for_each_damage, largest_plain_impulse);
    }
    if (shot.has_damage) weapon.damage = shot.damage;
    if (shot.has_impulse) weapon.impulse = shot.impulse;
    if (shot.has_penetration) weapon.penetration = shot.penetration;

    Vec3 from = v3_from_public(shot.from);
    Vec3 aim = v3_direction(v3_sub(v3_from_public(shot.to), from), v3(0, 0, 0));
    if (v3_length(aim) == 0) {
        error_format(error, GORE_INVALID_ARGUMENT, "\"from\" and \"to\" are the same point");
        return error->code;
    }
    return world_result(world,
                        bullets_fire(&world->stage, &world->rules, &weapon, from, aim, error));
}

GoreResult gore_world_explode(GoreWorld *world, const GoreExplosionDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreExplosionDef blast = gore_explosion_def();
    return world_result(
        world,
        world_require(world, def, "def") && world_begin(world, explosion_fields, def, &blast) &&
            (!blast.weapon || catalog_weapon(&world->catalog, blast.weapon, &world->error)) &&
            blast_explode(&world->stage, &world->rules, &blast, &world->error));
}
