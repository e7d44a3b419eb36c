/// Gore: death and gore for any rigged character.
///
/// Make a world, load a Lua script into it, and then each frame: send it shots, call
/// gore_world_update, read its events and draw it.
///
/// - Units are metres, seconds, kilograms and radians. Space is right-handed with +Y up, and
///   characters face +Z. Matrices are column-major, and multiply column vectors. Text is UTF-8.
/// - Definitions (`Gore...Def`) come from their `gore_..._def()` function, which fills in the size
///   and the defaults. A null one stands for the defaults.
/// - Gore copies what it needs of all that it is passed, except the `context` of a callback, which
///   must outlive the world. The host frees nothing but worlds and renderers.
/// - What Gore returns by pointer is Gore's. Unless its call says otherwise, it is valid until the
///   next call that takes the world.
/// - Definitions, and structs that Gore returns by pointer, may gain fields at their ends. Structs
///   that go by value, inside others or in plain arrays never change. Enums may gain values.
/// - A call that fails returns a GoreResult other than GORE_OK and changes nothing;
///   gore_world_error then says why. A stale id, a NaN, or null for something needed is such a
///   failure. Calls that return no GoreResult give null, false or zero.
/// - Worlds share nothing. Use each from one thread at a time. Callbacks run on that thread, inside
///   a call; of them, only a GoreFunction may use the world. An allocator that several worlds on
///   different threads share must be thread-safe.
#ifndef GORE_GORE_H
#define GORE_GORE_H

#include <gore/actor.h>
#include <gore/attachment.h>
#include <gore/batch.h>
#include <gore/blade.h>
#include <gore/blood.h>
#include <gore/bulletcam.h>
#include <gore/chain.h>
#include <gore/combat.h>
#include <gore/definitions.h>
#include <gore/draw_list.h>
#include <gore/event.h>
#include <gore/glory.h>
#include <gore/health.h>
#include <gore/hero.h>
#include <gore/horde.h>
#include <gore/level.h>
#include <gore/model.h>
#include <gore/particle.h>
#include <gore/pose.h>
#include <gore/profiler.h>
#include <gore/query.h>
#include <gore/save.h>
#include <gore/scenery.h>
#include <gore/sound.h>
#include <gore/substance.h>
#include <gore/value.h>
#include <gore/world.h>

#endif
