/// Hits that the host has found for itself, and health that the host keeps.
///
/// With `host_health = true` in an enemy's definition, hits on it while it lives are weighed and
/// reported as usual, with `severs`, `bursts` and `gibs`, but they take no health, tear nothing off
/// and never kill. Each has an `id`, by which the host can make it the killing blow.
#ifndef GORE_HEALTH_H
#define GORE_HEALTH_H

#include <gore/event.h>

typedef struct GoreDamageDef {
    uint32_t size;
    /// A part, zone, slice, organ, armour or weak point. With null, the part nearest to `point`, or
    /// else the torso.
    const char *part;
    const char *weapon;      ///< Whose weights, handlers and figures apply; or null.
    const char *damage_type; ///< With null, the weapon's, or else "bullet".
    bool has_damage, has_impulse, has_wound_radius, has_point, has_direction;
    float damage;       ///< Before weighting. It is needed unless there is a weapon.
    float impulse;      ///< N·s. By default the weapon's, or else in proportion to the damage.
    float wound_radius; ///< Of the wound that it leaves. By default the weapon's, or else none.
    GoreVec3 point;     ///< By default, on the side of the part that faces the blow.
    GoreVec3 direction; ///< By default from the attacker's eye, or else from the front.
    /// Whether it counts towards severing, bursting and gibbing, and armour can stop it. True by
    /// default; clear it for poison.
    bool tears;
    uint64_t seed; ///< As a shot's.
} GoreDamageDef;

GORE_DEFAULTS(GoreDamageDef, gore_damage_def);
/// Lands a hit with no ray. It is weighed, raises `hit`, wears the part, and may kill through the
/// death handler, as a bullet's would. `hit` (optional) receives it, valid as an event is.
GORE_API GoreResult gore_actor_damage(GoreWorld *world, GoreActorId actor, const GoreDamageDef *def,
                                      const GoreHit **hit);

/// Sets a living enemy's health, up or down, even above its maximum. 0 or less kills as
/// gore_actor_kill does, unless the host keeps its health; then the figure only informs rules, such
/// as when it staggers. It does nothing to the dead.
GORE_API GoreResult gore_actor_set_health(GoreWorld *world, GoreActorId actor, float health);

enum { GORE_MAX_KEPT_HITS = 32 };

/// Kills an enemy whose health the host keeps, as if the hit with that `id` had been lethal: the
/// `death` event and the death handler get it, and what it would have torn off comes off. It must
/// be among the enemy's last GORE_MAX_KEPT_HITS, or else this fails with GORE_NOT_FOUND. It does
/// nothing to the dead.
GORE_API GoreResult gore_actor_kill_by_hit(GoreWorld *world, GoreActorId actor, uint32_t hit);

#endif
