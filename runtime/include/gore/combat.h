/// Bullets and blasts.
#ifndef GORE_COMBAT_H
#define GORE_COMBAT_H

#include <gore/ids.h>

/// A weapon as its script declares it. This struct may gain fields.
typedef struct GoreWeapon {
    const char *name;
    const char *damage_type;
    float damage;       ///< Of each pellet.
    float impulse;      ///< N·s, of each pellet.
    float penetration;  ///< Metres of flesh that a pellet gets through; bone counts threefold.
    float wound_radius; ///< Of the hole that it makes; from 0.04 up, it blows out a cavity.
    float range;
    uint32_t pellets;
    float spread;   ///< The angle from the aim within which pellets fly.
    float interval; ///< Seconds between shots. Keeping to it is up to whoever pulls the trigger.
    /// With a speed, a bullet takes time to arrive and drops on its way. At 0 it flies straight and
    /// lands at once.
    float muzzle_speed;
    float drag; ///< Per second: how fast its velocity approaches the wind's.
    bool tears; ///< If not, its hits never sever, burst or gib.
    bool stock; ///< Gore's own scripts declare it, though another may have changed it.
    /// The GoreWoundKind that it leaves. With a hole, the default, a slash leaves a gash. A slash
    /// that bruises is "blunt", and never cuts.
    int wound;
} GoreWeapon;

/// The declared weapons in order; null past the last. Valid until the next load.
GORE_API const GoreWeapon *gore_world_weapon(const GoreWorld *world, uint32_t index);

typedef struct GoreShotDef {
    uint32_t size;
    GoreVec3 from, to;  ///< The bullet flies from `from` through `to` and on.
    const char *weapon; ///< Null for a plain bullet.
    /// Each of these replaces the weapon's figure if its flag is set.
    bool has_damage, has_impulse, has_penetration;
    float damage, impulse, penetration;
    bool bulletcam; ///< Whether the bullet-cam may take it. True by default.
    /// Unless it is 0, the spread and all that happens to the victims are drawn from this, and not
    /// from the world's random numbers. So the same hit plays alike in every world.
    uint64_t seed;
    uint32_t layers; ///< The bodies that stop it, as GoreLayer bits; GORE_LAYER_SHOTS by default.
    GoreActorId ignore; ///< It passes through this one, such as an enemy that fires it.
} GoreShotDef;

GORE_DEFAULTS(GoreShotDef, gore_shot_def);
/// Fires. Hits are reported as events. They land at once, unless the weapon has a muzzle speed or
/// the bullet-cam takes the shot; the `shot` event then has a distance of 0.
GORE_API GoreResult gore_world_shoot(GoreWorld *world, const GoreShotDef *def);
/// The air's velocity, which carries bullets that have drag. A new scene has still air.
GORE_API GoreResult gore_world_set_wind(GoreWorld *world, GoreVec3 wind);

/// Damage and impulse fall in a straight line to nothing at `radius`. The level gives cover.
typedef struct GoreExplosionDef {
    uint32_t size;
    GoreVec3 position;
    float radius, damage;
    float impulse;      ///< N·s on a 75 kg body. Others take a share that follows their surface.
    float upward;       ///< Bends the push towards the sky: 0 not at all, 1 by about 45 degrees.
    float height;       ///< Raises the place on each body where the push acts, to make it tumble.
    const char *weapon; ///< Whose hit weights apply, or null.
    uint64_t seed;      ///< As a shot's.
} GoreExplosionDef;

GORE_DEFAULTS(GoreExplosionDef, gore_explosion_def);
GORE_API GoreResult gore_world_explode(GoreWorld *world, const GoreExplosionDef *def);

#endif
