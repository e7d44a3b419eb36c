#include "features/blood/blood_supply.h"

#include "effects/surface/beads.h"
#include "features/blood/blood_state.h"
#include "world/world_state.h"

/// Metres to each side of a deposit in which its surface is looked for.
static const float surface_reach = 0.02f;
/// The range of viscosities that the flows are stable and visible over.
static const float thinnest = 0.1f, thickest = 100;

static bool accept_drop(const GoreWorld *world, Drop *drop) {
    drop->liquid.viscosity = glm_clamp(drop->liquid.viscosity, thinnest, thickest);
    return world->gore_level != GORE_LEVEL_NONE && drop->volume > 0 && drop->volume < INFINITY &&
           v3_is_finite(drop->position) && v3_is_finite(drop->velocity);
}

void blood_deposit(GoreWorld *world, Vec3 point, Vec3 normal, Vec3 velocity, float volume,
                   Vec3 color, float viscosity) {
    LevelBlood *level = &world_blood(world)->level;
    Drop drop = {point, velocity, volume, {color, viscosity}};
    if (!accept_drop(world, &drop)) return;
    CastHit hit;
    if (physics_cast_ray(world->sim.physics, v3_add_scaled(point, normal, surface_reach),
                         v3_add_scaled(point, normal, -surface_reach), &hit))
        level_blood_land(level, &hit, drop);
    else
        bead_start_falling(level, drop);
}

void blood_deposit_on_actor(GoreWorld *world, Actor *actor, int bone, Vec3 point, Vec3 normal,
                            Vec3 velocity, float volume, Vec3 color, float viscosity) {
    Blood *blood = world_blood(world);
    Drop drop = {point, velocity, volume, {color, viscosity}};
    if (!accept_drop(world, &drop)) return;
    ActorBlood *entry = actor_blood_claim(&blood->actors, &blood->level, actor);
    if (entry) skin_stain(entry, &blood->level, actor, bone, normal, drop);
}

bool blood_pour(GoreWorld *world, Vec3 point, Vec3 velocity, float volume, Vec3 color,
                float viscosity) {
    Blood *blood = world_blood(world);
    Drop drop = {point, velocity, volume, {color, viscosity}};
    if (!accept_drop(world, &drop)) return false;
    blood_find_eye(world);
    return fluid_pour(&blood->fluid, &blood->level, drop);
}
