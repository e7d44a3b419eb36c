// Matching a model's clips to the jobs that scripts ask for, by their names.
#pragma once

#include "model/model.h"

typedef enum Role {
    ROLE_IDLE,
    ROLE_WALK,
    ROLE_RUN,
    ROLE_ATTACK,
    ROLE_HIT,
    ROLE_DEATH,
    ROLE_DEATH_BACK, ///< These two are told by their motion, and not by a name.
    ROLE_DEATH_FORWARD,
    ROLE_STAGGER,
    ROLE_GET_UP_BACK, ///< No name gives these two: a script chooses them, or they are made to fit.
    ROLE_GET_UP_FRONT,
    ROLE_COUNT
} Role;

/// In enum order, ending with null.
extern const char *const role_names[];

/// ROLE_COUNT if `name` is not a role's.
Role role_named(const char *name);
/// The clip whose name says `role` most plainly, or null if none does.
const Clip *role_find_clip(Role role, const Clip *clips, int clip_count);
bool role_loops(Role role);
