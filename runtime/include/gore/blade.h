/// Blades, and the weapon in the attacker's hand.
#ifndef GORE_BLADE_H
#define GORE_BLADE_H

#include <gore/ids.h>

/// The cutting edge, in the world.
typedef struct GoreBlade {
    GoreVec3 hilt, tip;
} GoreBlade;

typedef struct GoreSlashDef {
    uint32_t size;
    GoreBlade from, to; ///< Between them it turns the short way round.
    float seconds;      ///< The game time that the movement took; one step by default.
    /// Slashes with the same number are one swing. With 0, a slash carries on the swing that ended
    /// at its `from`, unless it turns back. A swing is over after half a second without a slash.
    uint32_t swing;
    const char *weapon; ///< Null for a plain blade.
    /// Each of these replaces the weapon's figure if its flag is set.
    bool has_damage, has_impulse;
    float damage, impulse;
    uint64_t seed; ///< As a shot's.
} GoreSlashDef;

GORE_DEFAULTS(GoreSlashDef, gore_slash_def);
/// Sweeps a blade through the actors. A swing hits each once, where it first touches, with the
/// damage type "blade"; the scripts decide whether that cuts. The level does not stop it.
GORE_API GoreResult gore_world_slash(GoreWorld *world, const GoreSlashDef *def);

/// Puts a declared weapon in the attacker's hand, or with null empties it. The draw list shows it
/// while the camera is the attacker's own. A new scene starts with an empty hand.
GORE_API GoreResult gore_world_wield(GoreWorld *world, const char *weapon);
/// The name of the weapon in hand, or null. Valid until the next change to the world.
GORE_API const char *gore_world_wielded(const GoreWorld *world);
/// Uses the weapon in hand: starts its `trigger` handler, or without one shoots where the attacker
/// looks. `fired` (optional) is false, and nothing happens, if the hand is empty, the player has no
/// control, or the last weapon's interval has yet to pass.
GORE_API GoreResult gore_world_pull_trigger(GoreWorld *world, bool *fired);

#endif
