// The latest pushes on actors, which the workbench draws. Nothing in play may depend on it.
#pragma once

#include "base/math_types.h"
#include "base/pool.h"

enum { PUSH_LOG_CAPACITY = 64 };

typedef struct LoggedPush {
    Handle actor;
    int64_t step;
    Vec3 point, impulse;
} LoggedPush;

typedef struct PushLog {
    LoggedPush pushes[PUSH_LOG_CAPACITY]; ///< A ring.
    unsigned latest;
} PushLog;
