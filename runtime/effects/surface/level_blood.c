#include "effects/surface/level_blood.h"

#include "effects/surface/beads.h"
#include "effects/surface/puddle_cells.h"
#include "effects/surface/splats.h"
#include "effects/surface/stain_brush.h"

/// Metres of blood that a splat holds on to.
static const float splat_film = 0.0002f;
/// A surplus must be this large to start a puddle: on a clean floor, and on a stained one.
static const float least_on_clean = 4 * MILLILITRE, least_on_stain = 0.6f * MILLILITRE;
/// A puddle this deep swallows a drop without a splat.
static const float splat_free_depth = 0.0006f;
/// Once a step has had this many splats, the rest are plain.
enum { MOST_FINE_SPLATS = 24 };
/// Above this load, small drops beyond `near_distance` metres from the viewer may leave no mark.
static const float full_detail_load = 15, load_averaging_steps = 90, near_distance = 4;

void level_blood_clear(LevelBlood *blood) {
    puddles_clear(blood);
    stain_map_clear(&blood->map);
    blood->bead_count = 0;
    blood->flow_turn = 0;
    blood->load = 0;
    blood->settled = blood->lost = 0;
}

void level_blood_flow(LevelBlood *blood, const CastHit *hit, Drop drop) {
    Spot spot;
    bool moves_on = puddle_can_lie(blood, hit->normal)
                        ? stain_map_spot(&blood->map, hit, &spot) && puddle_add(blood, &spot, drop)
                        : bead_start_running(blood, hit, drop);
    if (!moves_on) blood->settled += drop.volume;
}

bool level_blood_is_overloaded(const LevelBlood *blood) {
    return blood->load > full_detail_load;
}

/// The level of detail for a drop that lands at `point`: the chance, from 0 to 1, that it is
/// painted.
static float detail_at(const LevelBlood *blood, Vec3 point) {
    if (!level_blood_is_overloaded(blood)) return 1;
    float size = viewer_apparent_size(&blood->sim->viewer, (Sphere){point, near_distance});
    return fmaxf(size * size, full_detail_load / blood->load * size);
}

void level_blood_land(LevelBlood *blood, const CastHit *hit, Drop drop) {
    Spot spot;
    float detail = detail_at(blood, hit->point);
    blood->load += 1 / load_averaging_steps;
    if (detail < 1 && drop.volume < least_on_stain &&
        random_between(&blood->random, 0, 1) > detail) {
        blood->settled += drop.volume;
        return;
    }
    if (!stain_map_spot(&blood->map, hit, &spot)) {
        blood->lost += drop.volume;
        return;
    }
    float depth = puddle_depth(blood, &spot);
    if (depth < splat_free_depth) {
        StainSample before = stain_sample(&blood->map, &spot);
        float area = splat_paint(&blood->map, &blood->random, &spot, drop,
                                 blood->splats++ < MOST_FINE_SPLATS && detail == 1);
        float held =
            fminf(area * splat_film * (1 - before.wetness * before.thickness), drop.volume);
        float least = before.thickness > 0 ? least_on_stain : least_on_clean;
        if (depth == 0 && drop.volume - held < least && puddle_can_lie(blood, hit->normal))
            held = drop.volume;
        blood->settled += held;
        drop.volume -= held;
    }
    if (drop.volume > 0) level_blood_flow(blood, hit, drop);
}

static void follow_level(LevelBlood *blood) {
    bool changed = stain_map_follow_bodies(&blood->map);
    if (changed) {
        puddles_drop_orphans(blood);
        stain_map_drop_orphans(&blood->map);
    }
    blood->borders_version += changed || blood->level_changes != blood->sim->level_changes;
    blood->level_changes = blood->sim->level_changes;
}

void level_blood_step(LevelBlood *blood) {
    blood->splats = 0;
    blood->load *= 1 - 1 / load_averaging_steps;
    follow_level(blood);
    beads_step(blood);
    puddles_step(blood);
    stain_dry(&blood->map, PHYSICS_STEP_SECONDS / blood->drying_time);
}

void level_blood_translate(LevelBlood *blood, Vec3 offset) {
    for (int i = 0; i < blood->map.bodies.count; i++) {
        Rigid *pose = &blood->map.bodies.items[i].pose;
        pose->position = v3_add(pose->position, offset);
    }
    for (int i = 0; i < blood->bead_count; i++)
        blood->beads[i].drop.position = v3_add(blood->beads[i].drop.position, offset);
    for (int i = 0; i < blood->flooded.count; i++) {
        Cell *cells = blood->flooded.items[i].patch->puddle->cells;
        for (int j = 0; j < CELLS_IN_A_PUDDLE; j++) cells[j].elevation += v3_dot(offset, blood->up);
    }
}
