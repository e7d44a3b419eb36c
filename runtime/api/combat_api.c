// The public calls that shoot and blow things up.
#include "combat/blast.h"
#include "features/bulletcam/bulletcam.h"

enum { MOST_BULLETS = 4096 };

/// A plain bullet hits as hard as it hurts, up to about what floors a man.
static const float plain_impulse_for_each_damage = 1.2f, largest_plain_impulse = 120;

const GoreWeapon *gore_world_weapon(const GoreWorld *world, uint32_t index) {
    if (!world || index >= (uint32_t)world->catalog.weapons.count) return NULL;
    return &world->catalog.weapons.items[index];
}

bool shot_accept(GoreWorld *world, const GoreShotDef *def, GoreShotDef *shot, GoreWeapon *weapon,
                 Vec3 *aim) {
    *shot = gore_shot_def();
    *weapon = weapon_plain();
    if (!world_require(world, def, "def") || !schema_accept(shot_fields, def, shot, &world->error))
        return false;
    if (shot->weapon) {
        const GoreWeapon *declared = catalog_weapon(&world->catalog, shot->weapon, &world->error);
        if (!declared) return false;
        *weapon = *declared;
    } else if (shot->has_damage) {
        weapon->impulse =
            fminf(shot->damage * plain_impulse_for_each_damage, largest_plain_impulse);
    }
    if (shot->has_damage) weapon->damage = shot->damage;
    if (shot->has_impulse) weapon->impulse = shot->impulse;
    if (shot->has_penetration) weapon->penetration = shot->penetration;
    *aim = v3_direction(v3_sub(v3_from_public(shot->to), v3_from_public(shot->from)), v3(0, 0, 0));
    return v3_length(*aim) > 0 ||
           FAIL(&world->error, GORE_INVALID_ARGUMENT, "\"from\" and \"to\" are the same point");
}

static bool fire(GoreWorld *world, const GoreWeapon *weapon, Vec3 origin, Vec3 aim) {
    Simulation *sim = &world->sim;
    Bulletcam *cam = world_bulletcam(world);
    bullet_report_shot(sim, weapon, origin, aim, weapon->muzzle_speed <= 0);
    for (uint32_t i = 0; i < weapon->pellets; i++) {
        Bullet bullet = bullet_load(weapon, origin, aim, &sim->random);
        bool ended = true;
        if (!bullet_fly(sim, &world->rules, &bullet, cam->wind, &ended, &world->error))
            return false;
        if (ended) continue;
        if (cam->bullets.count == MOST_BULLETS) {
            return FAIL(&world->error, GORE_LIMIT_REACHED, "%d bullets are in flight already",
                        MOST_BULLETS);
        }
        if (!ARRAY_PUSH(&world->allocator, &cam->bullets, bullet))
            return FAIL_MEMORY(&world->error);
    }
    return true;
}

GoreResult gore_world_shoot(GoreWorld *world, const GoreShotDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreShotDef shot;
    GoreWeapon weapon;
    Vec3 aim;
    arena_reset(&world->sim.scratch);
    if (!shot_accept(world, def, &shot, &weapon, &aim)) return world->error.code;
    Vec3 origin = v3_from_public(shot.from);
    if (shot.bulletcam && weapon.pellets == 1) {
        if (!bulletcam_predict(world, &shot)) return world->error.code;
        if (bulletcam_offer(world)) {
            bullet_load(&weapon, origin, aim, &world->sim.random); // Its spread has been used.
            return GORE_OK;
        }
    }
    return world_result(world, fire(world, &weapon, origin, aim));
}

GoreResult gore_world_set_wind(GoreWorld *world, GoreVec3 wind) {
    if (!world) return GORE_INVALID_ARGUMENT;
    const Field field = {.name = "wind", .type = FIELD_VECTOR, ANY_SPEED};
    if (!field_check(&field, &wind, &world->error)) return world->error.code;
    world_bulletcam(world)->wind = v3_from_public(wind);
    return GORE_OK;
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
