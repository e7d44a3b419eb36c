// The order of a tick: time moves, physics catches up with it, scripts run, effects look on.
#include "body/step/simulation_step.h"
#include "world/world_state.h"

/// A hitch longer than this slows the game down instead of being caught up with.
static const double longest_update = 0.25;
static const float fastest_time_scale = 4;
/// A host that leaves this many events unread is not reading them.
enum { MOST_UNREAD_EVENTS = 16384 };

void world_notice_events(GoreWorld *world) {
    const GoreEvent *event = NULL;
    while ((event = events_next(&world->sim.events, &world->systems_cursor))) {
        TIME_EACH_SYSTEM(world, on_event, system->on_event(world, state, event));
    }
}

void world_handle_events(GoreWorld *world) {
    TIMED(world, STOPWATCH_SCRIPTS, world->hooks->run(world->scripts));
    world_notice_events(world);
}

/// Handles what the host has done since the last call, and recycles the events once all have read.
static void catch_up(GoreWorld *world) {
    EventQueue *events = &world->sim.events;
    world->clock.shown_share = 1; // What scripts read of the camera must not follow the frame rate.
    TIMED(world, STOPWATCH_SCRIPTS, world->hooks->run(world->scripts));
    uint64_t handled = events_end(events);
    world_notice_events(world);
    bool all_read = world->host_cursor >= handled || events->events.count > MOST_UNREAD_EVENTS;
    if (all_read && events_end(events) == handled) {
        events_drop_all(events);
    }
}

float gore_world_time_scale(const GoreWorld *world) {
    if (!world) return 0;
    float scale = world->clock.host_scale * world->clock.script_scale;
    FOR_EACH_SYSTEM(world, time_scale, scale *= system->time_scale(world, state));
    return fminf(scale, fastest_time_scale);
}

static void tick(GoreWorld *world) {
    Clock *clock = &world->clock;
    float scale = gore_world_time_scale(world);
    clock->ticks++;
    clock->host_ticks += fminf(clock->host_scale, 1);
    world->sim.assets.in_play = true;
    clock->last_tick_length = llroundf(scale * TIME_UNITS_IN_A_STEP);
    clock->game_time += clock->last_tick_length;
    world->sim.events.time = gore_world_time(world);
    while (world->sim.step * TIME_UNITS_IN_A_STEP < clock->game_time) {
        TIME_EACH_SYSTEM(world, before_step, system->before_step(world, state));
        TIMED(world, STOPWATCH_BODIES, simulation_step(&world->sim));
        TIME_EACH_SYSTEM(world, after_step, system->after_step(world, state));
    }
    TIME_EACH_SYSTEM(world, tick, system->tick(world, state));
    world_handle_events(world);
}

GoreResult gore_world_update(GoreWorld *world, double seconds) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    if (!number_check("seconds", seconds, 0, INFINITY, &world->error)) return world->error.code;
    Clock *clock = &world->clock;
    catch_up(world);
    clock->unspent_ticks += fmin(seconds, longest_update) * TICKS_IN_A_SECOND;
    // Frames that add up to a whole tick must make one, though their sum rounds to just under.
    const double rounding = 1e-6;
    while (clock->unspent_ticks >= 1 - rounding) {
        clock->unspent_ticks -= 1;
        PROFILED(world, "tick", tick(world));
    }
    clock->shown_share = (float)fmax(clock->unspent_ticks, 0);
    return GORE_OK;
}

GoreResult gore_world_tick(GoreWorld *world) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    catch_up(world);
    PROFILED(world, "tick", tick(world));
    return GORE_OK;
}

double gore_world_time(const GoreWorld *world) {
    if (!world) return 0;
    return (double)world->clock.game_time / TIME_UNITS_IN_A_STEP / TICKS_IN_A_SECOND;
}

GoreResult gore_world_set_time_scale(GoreWorld *world, float scale) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (!number_check("scale", scale, 0, fastest_time_scale, &world->error))
        return world->error.code;
    world->clock.host_scale = scale;
    return GORE_OK;
}

static double shown_step(const Clock *clock) {
    float ticks_ago = 1 - clock->shown_share;
    return ((double)clock->game_time - ticks_ago * (double)clock->last_tick_length) /
           TIME_UNITS_IN_A_STEP;
}

double world_shown_time(const GoreWorld *world) {
    return shown_step(&world->clock) / TICKS_IN_A_SECOND;
}

float world_shown_steps_ago(const GoreWorld *world) {
    // Only the last step is known; a little before it is guessed from its motion.
    return glm_clamp((float)((double)world->sim.step - shown_step(&world->clock)), 0, 2);
}
