// The host's profiler.
#include "base/host_state.h"
#include "world/world_state.h"

DEFINE_DEFAULTS(GoreProfilerDef, gore_profiler_def);

void profiler_mark(const GoreProfilerDef *profiler, const char *name, bool begins) {
    HOST_CALL((begins ? profiler->begin : profiler->end)(profiler->context, name));
}

GoreResult gore_world_set_profiler(GoreWorld *world, const GoreProfilerDef *def) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    GoreProfilerDef accepted = gore_profiler_def();
    if (!schema_accept(&(Field){0}, def, &accepted, &world->error)) return world->error.code;
    if (!accepted.begin != !accepted.end) {
        error_format(&world->error, GORE_INVALID_ARGUMENT,
                     "a profiler needs both \"begin\" and \"end\"");
        return world->error.code;
    }
    world->profiler = accepted;
    return GORE_OK;
}
