// An actor's substances in the draw list. Each item has one, so a body of several is split.
#pragma once

#include "body/actor.h"
#include "draw/frame.h"

/// As `actor_batches`, but a whole body is divided into its slices if its substances need that.
const FleshBatch *substance_batches(const Actor *actor, FleshBatch *plain, int *count);
/// Whether all the bones and organs show in the actor's substance number `index`, and not only
/// those at its openings.
bool substance_bares_innards(const Actor *actor, int index);
/// Gives `item` the substance and its blood, and leaves its materials alone.
void substance_label_item(const Substance *substance, GoreDrawItem *item);
/// Narrows `item` to what is made of the actor's substance number `index`, and gives it that
/// substance's materials and blood. False if memory ran out.
bool substance_dress_item(Frame *frame, const Actor *actor, int index, bool inner,
                          GoreDrawItem *item);
