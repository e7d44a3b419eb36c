// An enemy and the pieces that came off it, and finding flesh among them by name.
#pragma once

#include "body/actor.h"

/// Whether `other` is `actor`, or a piece of the enemy `actor`. A piece is its own whole family.
bool family_includes(const Actor *actor, const Actor *other);

typedef struct PartPlace {
    Actor *holder;
    int link; ///< In the holder's flesh.
    int part;
} PartPlace;

/// Whether the actor has one of `parts`, and not just a stump or a scrap of it: it holds most of
/// that part, or is a piece that consists chiefly of it.
bool actor_has_part(const Actor *actor, uint64_t parts);

/// Finds a part by its name, or the largest that answers to a zone's or a sideless name. What
/// `actor` still has comes first, and then whichever of it and its pieces holds the most. A part
/// that is gone altogether is GORE_STALE_ID, and an unknown name GORE_NOT_FOUND.
bool family_find_part(Actor *actor, const char *name, PartPlace *place, Error *error);
/// The same, but a stump that `actor` keeps comes before its pieces: a blow that lands on the stump
/// names the part too.
bool family_find_part_or_stump(Actor *actor, const char *name, PartPlace *place, Error *error);
/// Whoever holds any of `slices` or `inners`, `actor` first; or null.
Actor *family_find_holder(Actor *actor, SliceMask slices, InnerMask inners);

/// Fills `error` for an unknown name, suggesting the nearest part, zone, slice or organ.
void character_report_unknown(const Character *character, const char *kind, const char *name,
                              Error *error);
