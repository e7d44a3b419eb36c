// An actor's wounds, in the draw list.
#pragma once

#include "body/actor.h"
#include "draw/frame.h"

/// Gives the item the actor's wound volume and its latest wounds. False if memory ran out.
bool wounds_dress_item(Frame *frame, const Actor *actor, GoreDrawItem *item);
/// Narrows an item of bones and organs to those that can be seen. False if memory ran out.
bool wounds_expose_innards(Frame *frame, const Actor *actor, bool all, FleshBatch *batch,
                           GoreDrawItem *item);
