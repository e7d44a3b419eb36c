#pragma once

#include "world/schema.h"

#include <gore/attachment.h>

extern const Field attach_fields[];

/// gore_actor_shed and gore_actor_drop in one. Armour with no model was on, but leaves no body.
GoreResult attachment_api_shed(GoreWorld *world, GoreActorId actor, const char *name,
                               const GoreSeverDef *def, bool *was_on, GoreBodyId *body);
