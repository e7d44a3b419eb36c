/// Gore: death and gore for any rigged character.
///
/// Make a world, load a Lua script into it, and then each frame: send it shots, call
/// gore_world_update, read its events and draw its draw list.
///
/// - Definitions (`Gore...Def`) come from their `gore_..._def()` function, which fills in the size
///   and the defaults. Gore copies what it needs, so they can live on the stack.
/// - A call that fails returns a GoreResult other than GORE_OK and changes nothing;
///   gore_world_error then says why.
/// - Worlds share nothing. Use each from one thread at a time.
#ifndef GORE_GORE_H
#define GORE_GORE_H

#include <gore/actor.h>
#include <gore/batch.h>
#include <gore/blade.h>
#include <gore/blood.h>
#include <gore/bulletcam.h>
#include <gore/chain.h>
#include <gore/combat.h>
#include <gore/draw_list.h>
#include <gore/event.h>
#include <gore/glory.h>
#include <gore/horde.h>
#include <gore/level.h>
#include <gore/model.h>
#include <gore/particle.h>
#include <gore/pose.h>
#include <gore/sound.h>
#include <gore/value.h>
#include <gore/world.h>

#endif
