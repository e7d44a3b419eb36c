// Passes on to the host's log the events that a programmer should read.
#include "world/world_state.h"

#include "base/host_state.h"

static void on_event(GoreWorld *world, void *state, const GoreEvent *event) {
    (void)state;
    const GoreLog *log = &world->sim.assets.log;
    if (!log->write) return;
    if (event->type == GORE_EVENT_LOG)
        HOST_CALL(log->write(log->context, GORE_LOG_NOTE, event->message));
    if (event->type == GORE_EVENT_RELOAD)
        HOST_CALL(log->write(log->context, GORE_LOG_NOTE, "the scripts were reloaded"));
    if (event->type == GORE_EVENT_SCRIPT_ERROR)
        HOST_CALL(log->write(log->context, GORE_LOG_ERROR, event->message));
}

const System log_system = {.name = "log", .on_event = on_event};
