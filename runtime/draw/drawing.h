// For systems that draw more of an actor.
#pragma once

#include "draw/frame.h"

/// Adds an item of `actor`'s, as every system styles it and as the gore level shows it. False if
/// memory ran out.
bool drawing_add_item(GoreWorld *world, Frame *frame, const Actor *actor, bool inner,
                      GoreDrawItem item);
