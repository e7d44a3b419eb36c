/// Glory kills: scripted finishing moves on a staggered enemy, seen through the attacker's eyes.
///
/// While one plays, it directs gore_world_camera, scales time and draws the attacker's arms, and
/// gore_world_player_has_control is false. All of that comes back however it ends.
#ifndef GORE_GLORY_H
#define GORE_GLORY_H

#include <gore/ids.h>

typedef struct GoreGloryKillDef {
    uint32_t size;
    GoreActorId victim; ///< Null for the staggered enemy that the attacker is facing.
    bool has_from, has_aim;
    GoreVec3 from;      ///< The attacker's eye; by default that of gore_world_attacker.
    GoreVec3 aim;       ///< The point looked at; by default where the attacker's gaze meets it.
    const char *weapon; ///< Null for the one in the attacker's hand.
    /// The name of a kill to play whatever its conditions, if the body and the level allow; or
    /// null.
    const char *force;
} GoreGloryKillDef;

GORE_DEFAULTS(GoreGloryKillDef, gore_glory_kill_def);
/// Starts a glory kill that fits; `def` is optional. If none does, the result is GORE_NOT_FOUND and
/// gore_world_error says why.
GORE_API GoreResult gore_world_glory_kill(GoreWorld *world, const GoreGloryKillDef *def);
/// Ends the one that is playing, if any, at once. A victim that is still alive stays so.
GORE_API GoreResult gore_world_cancel_glory_kill(GoreWorld *world);

#endif
