// The workbench's readings of a world: its budgets, its timings, its clock and its picture.
#include "body/crowds/remains.h"
#include "draw/frame.h"
#include "features/blood/blood_state.h"
#include "features/particles/particle_state.h"
#include "world/world_state.h"

#include <gore/internal/workbench.h>

#include <stdio.h>

static const double bytes_in_a_mebibyte = 1 << 20;

typedef struct Gauge {
    const char *name;
    double used, limit;
} Gauge;

int gore_workbench_budgets(GoreWorld *world, GoreRow *rows, int capacity) {
    const Simulation *sim = &world->sim;
    const GoreCounts *counts = gore_world_counts(world);
    const Blood *blood = world_blood(world);
    size_t script_limit = 0,
           script_bytes = world->hooks->memory_used(world->scripts, &script_limit);
    const Gauge gauges[] = {
        {"actors", sim->actors.count, sim->actors.capacity},
        {"corpses", counts->corpses, sim->budget.corpses},
        {"pieces", counts->pieces, sim->budget.pieces},
        {"awake ragdolls", counts->awake_ragdolls, sim->budget.awake_ragdolls},
        {"level bodies", sim->props.count, sim->props.capacity},
        {"particles", world_particles(world)->swarm.motion.count, SWARM_CAPACITY},
        {"blood patches", blood->level.map.patches.count, blood->level.map.most_patches},
        {"fluid particles", blood->fluid.particles.count, blood->fluid.budget},
        {"script MiB", (double)script_bytes / bytes_in_a_mebibyte,
         (double)script_limit / bytes_in_a_mebibyte},
    };
    int count = capacity < COUNT_OF(gauges) ? capacity : COUNT_OF(gauges);
    for (int i = 0; i < count; i++) {
        Gauge gauge = gauges[i];
        rows[i] = (GoreRow){.share = gauge.limit > 0 ? (float)(gauge.used / gauge.limit) : 0};
        snprintf(rows[i].name, sizeof rows[i].name, "%s", gauge.name);
        snprintf(rows[i].value, sizeof rows[i].value, "%.0f / %.0f", gauge.used, gauge.limit);
    }
    return count;
}

int gore_workbench_timings(GoreWorld *world, double (*now)(void), GoreRow *rows, int capacity) {
    const int slots = STOPWATCH_FIRST_SYSTEM + world->system_count;
    int count = capacity < slots ? capacity : slots;
    for (int i = 0; i < count; i++) {
        rows[i] = (GoreRow){.share = (float)(world->stopwatch.seconds[i] * 1000)};
        snprintf(rows[i].name, sizeof rows[i].name, "%s", world_timing_name(world, i));
    }
    world->stopwatch = (Stopwatch){.now = now};
    return count;
}

int64_t gore_workbench_ticks(const GoreWorld *world) {
    return world->clock.ticks;
}

void gore_workbench_set_interpolation(GoreWorld *world, float share) {
    world->clock.shown_share = share;
}

const GoreDrawList *gore_workbench_draw_list(GoreWorld *world, const GoreCamera *camera) {
    Viewer viewer = world->sim.viewer;
    world->sim.viewer =
        (Viewer){v3_from_public(camera->position), v3_from_public(camera->forward), true};
    const GoreDrawList *list = gore_world_draw_list(world);
    world->sim.viewer = viewer;
    world_frame(world)->list.cinematic = NULL;
    return list;
}
