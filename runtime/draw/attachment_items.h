// Drawing what an actor has attached.
#pragma once

#include "draw/frame.h"

/// `body` is the item of the actor's skin, whose pose and outward state they share. False if memory
/// ran out.
bool frame_add_attachments(GoreWorld *world, Frame *frame, const Actor *actor, GoreDrawItem body);
