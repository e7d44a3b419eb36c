// Bullets in flight, and the wind that carries them.
#pragma once

#include "world/schema.h"
#include "world/systems.h"

enum { MOST_BULLETS = 4096 };

typedef struct Projectiles {
    ARRAY(Bullet) bullets;
    Vec3 wind; ///< m/s
} Projectiles;

extern const System projectile_system;

static inline Projectiles *world_projectiles(const GoreWorld *world) {
    return SYSTEM_STATE(world, projectile);
}

/// Accepts a shot's definition, and gives its weapon and the unit vector of its aim.
bool shot_accept(GoreWorld *world, const GoreShotDef *def, GoreShotDef *shot, GoreWeapon *weapon,
                 Vec3 *aim);

/// Writes a bullet, or reads it.
void snapshot_bullet(Snapshot *snapshot, Bullet *bullet);
/// The system's hook for both saving and restoring.
void projectiles_snapshot(GoreWorld *world, void *state, Snapshot *snapshot);
