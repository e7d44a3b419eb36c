// The public calls that shoot and set the wind.
#include "features/projectiles/projectiles.h"
#include "world/world_state.h"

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
        weapon->impulse = weapon_plain_impulse(shot->damage);
    }
    if (shot->has_damage) weapon->damage = shot->damage;
    if (shot->has_impulse) weapon->impulse = shot->impulse;
    if (shot->has_penetration) weapon->penetration = shot->penetration;
    *aim = v3_direction(v3_sub(v3_from_public(shot->to), v3_from_public(shot->from)), v3(0, 0, 0));
    return v3_length(*aim) > 0 ||
           FAIL(&world->error, GORE_INVALID_ARGUMENT, "\"from\" and \"to\" are the same point");
}

/// Makes room for every pellet before the first is fired, so that a refused shot leaves no trace.
static bool reserve_bullets(GoreWorld *world, const GoreWeapon *weapon) {
    Projectiles *projectiles = world_projectiles(world);
    if (weapon->muzzle_speed <= 0) return true; // It lands at once.
    int needed = projectiles->bullets.count + (int)weapon->pellets;
    if (needed > MOST_BULLETS) {
        return FAIL(&world->error, GORE_LIMIT_REACHED, "%d bullets are in flight already",
                    projectiles->bullets.count);
    }
    return ARRAY_RESERVE(&world->allocator, &projectiles->bullets, needed) ||
           FAIL_MEMORY(&world->error);
}

static bool is_claimed(GoreWorld *world, Launch *launch) {
    bool claimed = false;
    FOR_EACH_SYSTEM(world, claim_shot,
                    claimed = claimed || system->claim_shot(world, state, launch));
    return claimed;
}

/// Flies each pellet's first segment now. Those that go on are left to the system.
static bool fire(GoreWorld *world, const GoreShotDef *shot, const GoreWeapon *weapon, Vec3 aim) {
    Simulation *sim = &world->sim;
    Projectiles *projectiles = world_projectiles(world);
    Vec3 origin = v3_from_public(shot->from);
    Random seeded = random_stream(shot->seed, 0);
    for (uint32_t i = 0; i < weapon->pellets; i++) {
        Launch launch;
        arena_reset(&sim->scratch);
        Bullet bullet = bullet_load(weapon, origin, aim, shot->seed ? &seeded : &sim->random);
        bullet_filter(&bullet, shot);
        bullet.seed = shot->seed;
        if (!bullet_launch(sim, bullet, projectiles->wind, &launch))
            return FAIL_MEMORY(&world->error);
        if (shot->bulletcam && weapon->pellets == 1 && is_claimed(world, &launch)) return true;
        if (i == 0)
            bullet_report_shot(sim, weapon, origin, aim,
                               weapon->muzzle_speed <= 0 ? &launch : NULL);
        if (!bullet_land_segment(sim, &world->rules, &launch.bullet, &launch.segment,
                                 &world->error))
            return false;
        if (!launch.segment.is_last &&
            !ARRAY_PUSH(&world->allocator, &projectiles->bullets, launch.bullet))
            return FAIL_MEMORY(&world->error);
    }
    return true;
}

GoreResult gore_world_shoot(GoreWorld *world, const GoreShotDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreShotDef shot;
    GoreWeapon weapon;
    Vec3 aim;
    return world_result(world, shot_accept(world, def, &shot, &weapon, &aim) &&
                                   reserve_bullets(world, &weapon) &&
                                   fire(world, &shot, &weapon, aim));
}

GoreResult gore_world_set_wind(GoreWorld *world, GoreVec3 wind) {
    if (!world) return GORE_INVALID_ARGUMENT;
    const Field field = {.name = "wind", .type = FIELD_VECTOR, ANY_SPEED};
    if (!field_check(&field, &wind, &world->error)) return world->error.code;
    world_projectiles(world)->wind = v3_from_public(wind);
    return GORE_OK;
}
