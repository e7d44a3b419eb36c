/// Saved games, and single actors for sending over a network. A save's bytes are the same on every
/// platform, and open in every later release. They name enemies and models, and hold none.
#ifndef GORE_SAVE_H
#define GORE_SAVE_H

#include <gore/ids.h>

/// Saves the actors, the level, the blood, the clocks, the random state, `gore.state` and the
/// actors' `data`. It changes nothing. The bytes are valid until the next save.
GORE_API GoreResult gore_world_save(GoreWorld *world, const void **bytes, size_t *size);

typedef struct GoreRestoreDef {
    uint32_t size;
    /// Whether to start the script's scene in the restored world, with the argument `true`.
    bool start_scene;
} GoreRestoreDef;

GORE_DEFAULTS(GoreRestoreDef, gore_restore_def);
/// Makes the world as the save has it; load its script first. Actors, bodies and constraints get
/// back the ids that they had, and ids from after the save must be forgotten. Unread events and
/// running handlers are dropped, the script's top level runs again, and each actor raises
/// `actor_restore` before the world raises `world_restore`. A kill that was under way is finished.
///
/// Bytes that are not a whole save of a world are GORE_BAD_FILE. What no longer fits the scripts
/// and models is fitted or left out: `losses` (optional) then has a line for each such thing, and
/// is otherwise empty. It is valid until the next restore, and the log gets its lines as warnings.
GORE_API GoreResult gore_world_restore(GoreWorld *world, const void *bytes, size_t size,
                                       const GoreRestoreDef *def, const char **losses);

/// Saves an enemy or a corpse with its pieces, or one piece alone, as gore_world_save would.
GORE_API GoreResult gore_actor_save(GoreWorld *world, GoreActorId actor, const void **bytes,
                                    size_t *size);
/// With a null id in `*actor`, adds the saved actor to the world and gives its id. Otherwise
/// corrects that actor, which must be of the same enemy, and a piece only if the saved one is: it
/// keeps its id, as do the pieces that both have, and its other pieces are removed. User data and
/// hiding stay this world's own. `losses` is as in gore_world_restore.
GORE_API GoreResult gore_actor_restore(GoreWorld *world, const void *bytes, size_t size,
                                       GoreActorId *actor, const char **losses);

#endif
