/// Carrying a moment of play into another world, to repeat a kill there. This header is not
/// installed, and may change.
#ifndef GORE_INTERNAL_SNAPSHOT_H
#define GORE_INTERNAL_SNAPSHOT_H

#include <gore/world.h>

/// A saved world, and the motion of a few living enemies. Free it before its world.
typedef struct GoreSnapshot GoreSnapshot;

/// Saves the world, and chooses the enemies nearest the attacker's aim. With `earlier`, takes only
/// the motion of that one's enemies: enough for gore_snapshot_restore_motion. Null on failure.
GoreSnapshot *gore_snapshot_take(GoreWorld *world, const GoreSnapshot *earlier);
void gore_snapshot_free(GoreSnapshot *snapshot);
bool gore_snapshot_holds(const GoreSnapshot *snapshot, uint32_t actor_number);
/// The weapon in hand, or an empty string. `*is_gun` says that it has no trigger handler.
const char *gore_snapshot_weapon(const GoreSnapshot *snapshot, bool *is_gun);

/// Whether a pull of the trigger would use the weapon, and so needs a snapshot before it.
bool gore_workbench_weapon_is_ready(const GoreWorld *world);

typedef struct GoreRepeatDef {
    GoreScriptDef script;
    /// The scene plays from its start. Otherwise no script runs but the kill's own.
    bool plays_scene;
    uint32_t victim;    ///< An actor's number.
    const char *enemy;  ///< Stands in for the victim, or null.
    const char *weapon; ///< Replaces the one in hand, or null.
} GoreRepeatDef;

/// Loads the scripts afresh, and makes `world` as the snapshot's was. What it did before leaves no
/// trace. If the scripts do not load, it goes on with those that it had.
GoreResult gore_snapshot_restore(const GoreSnapshot *snapshot, GoreWorld *world,
                                 const GoreRepeatDef *def);
/// Sets the random stream, and moves the enemies that still stand as they moved in the snapshot's
/// world.
void gore_snapshot_restore_motion(const GoreSnapshot *snapshot, GoreWorld *world);

#endif
