/// Showing Gore's work in the host's profiler.
#ifndef GORE_PROFILER_H
#define GORE_PROFILER_H

#include <gore/ids.h>

/// Zones nest, and each ends before the call that it began in returns. Both functions run on the
/// thread that is using the world, and may not use it. A `name` lasts as long as the library is
/// loaded: "tick", "physics", "scripts", "draw_list", "load", or a feature's, such as "blood".
typedef struct GoreProfilerDef {
    uint32_t size;
    void (*begin)(void *context, const char *name);
    void (*end)(void *context, const char *name);
    void *context;
} GoreProfilerDef;

GORE_DEFAULTS(GoreProfilerDef, gore_profiler_def);
/// With null, or neither function, it stops profiling. A host function cannot call it.
GORE_API GoreResult gore_world_set_profiler(GoreWorld *world, const GoreProfilerDef *def);

#endif
