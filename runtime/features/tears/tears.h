// Torn flesh in the world: tatters and their strands, pieces that dangle, and organs that wobble.
#pragma once

#include "features/tears/dangling.h"
#include "features/tears/strands.h"
#include "features/tears/wobble.h"
#include "world/systems.h"

#include <gore/draw_list.h>

/// So many actors have their strands or wobble simulated, and so many show tatters: in each case
/// those that look largest.
enum { MOST_QUIVERING = 48, MOST_TATTERED = 96 };
/// Of the pieces that a blast has just made, the rest get their tatters with the next step.
enum { MOST_TATTERED_UNRANKED = 24 };

/// The loose flesh of one actor.
typedef struct Quiver {
    Handle actor; ///< Null for a free slot.
    int still_steps;
    Strands strands;
    Wobble wobble;
} Quiver;

typedef struct Tears {
    Dangles dangles;
    Quiver quivers[MOST_QUIVERING];
    uint32_t newest_ranked; ///< The number of the last actor that was made before the latest step.
    float least_tattered;   ///< The prominence below which an actor shows none.
    StrandMesh tubes;
} Tears;

extern const System tear_system;

/// How large a damaged actor looks, or 0 if it has nothing loose.
float tears_prominence(const Simulation *sim, const Actor *actor);
/// Null if the actor's is not simulated.
Quiver *tears_quiver(Tears *tears, Handle actor);

// The system's hooks.

void tears_style_item(GoreWorld *world, void *state, Frame *frame, const Actor *actor, bool inner,
                      GoreDrawItem *item);
bool tears_draw_actor(GoreWorld *world, void *state, Frame *frame, const Actor *actor,
                      const GoreDrawItem *item);
void tears_save(GoreWorld *world, void *state, Snapshot *snapshot);
void tears_restore(GoreWorld *world, void *state, Snapshot *snapshot);
