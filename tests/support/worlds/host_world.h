// A world as a host uses it, for tests of the public API.
#pragma once

#include "model/model.h"
#include "tests/support/testing.h"

#include <gore/gore.h>

#define EXPECT_OK(world, call) EXPECT((call) == GORE_OK, "%s", gore_world_error(world))
/// The call must fail with this code, and with a message that holds `cause`.
#define EXPECT_REFUSED(world, call, code, cause)                                                   \
    (assert_int_equal(call, code), EXPECT_CONTAINS(gore_world_error(world), cause))

/// `def` may be null.
GoreWorld *host_world_open(const GoreWorldDef *def);
/// Saves the source as a script, and loads that.
GoreResult host_world_load(GoreWorld *world, const char *source);
/// Hands over a model's mesh and skeleton, but not its clips, as a host would: through arrays.
void host_world_define(GoreWorld *world, const char *name, const Model *model);
GoreActorId host_world_spawn(GoreWorld *world, const char *enemy, GoreVec3 position);
/// Ticks, and returns the events as JSON lines, which last until the next call.
const char *host_world_run(GoreWorld *world, int ticks);
/// From 3 m in front of the part.
void host_world_shoot(GoreWorld *world, GoreActorId actor, const char *part, float damage);
