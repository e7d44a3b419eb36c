// An actor's coats in the draw list.
#pragma once

#include "body/actor.h"
#include "body/props/props.h"
#include "draw/frame.h"

/// Whether all of it has dissolved.
bool coats_hide_actor(const Simulation *sim, const Actor *actor);
/// Gives `item` the actor's coats. False if memory ran out.
bool coats_dress_item(const Simulation *sim, Frame *frame, const Actor *actor, GoreDrawItem *item);
/// The same for a prop that has come off one.
bool coats_dress_prop(Frame *frame, const Prop *prop, GoreDrawItem *item);
/// Adds the bones and organs that its X-ray coats show, as copies of `item`.
bool coats_draw_xray(Frame *frame, const Actor *actor, GoreDrawItem item);
