#include "effects/surface/level_blood.h"

#include "effects/surface/beads.h"
#include "effects/surface/puddles.h"
#include "effects/surface/splats.h"
#include "effects/surface/stain_brush.h"

/// Metres of blood that a splat holds on to.
static const float splat_film = 0.0002f;
/// A surplus must be this large to start a puddle: on a clean floor, and on a stained one.
static const float least_on_clean = 4 * MILLILITRE, least_on_stain = 0.6f * MILLILITRE;
/// A puddle this deep swallows a drop without a splat.
static const float swallowing_depth = 0.0006f;
/// Once a step has had this many splats, the rest are plain.
enum { MOST_FINE_SPLATS = 24 };
/// Above this strain, small drops beyond `near_distance` metres from the viewer may leave no mark.
static const float easy_strain = 15, strain_steps = 90, near_distance = 4;

void level_blood_clear(LevelBlood *blood) {
    puddles_clear(blood);
    stain_map_clear(&blood->map);
    blood->bead_count = 0;
    blood->flow_turn = 0;
    blood->strain = 0;
    blood->settled = blood->lost = 0;
}

void level_blood_flow(LevelBlood *blood, const CastHit *hit, Drop drop) {
    Spot spot;
    bool moves_on = puddle_can_lie(blood, hit->normal)
                        ? stain_map_spot(&blood->map, hit, &spot) && puddle_add(blood, &spot, drop)
                        : bead_start_running(blood, hit, drop);
    if (!moves_on) blood->settled += drop.volume;
}

bool level_blood_is_strained(const LevelBlood *blood) {
    return blood->strain > easy_strain;
}

/// The share of the usual care that there is time to spend on a point.
static float care_for(const LevelBlood *blood, Vec3 point) {
    if (!level_blood_is_strained(blood)) return 1;
    float size = viewer_apparent_size(&blood->sim->viewer, (Sphere){point, near_distance});
    return fmaxf(size * size, easy_strain / blood->strain * size);
}

void level_blood_land(LevelBlood *blood, const CastHit *hit, Drop drop) {
    Spot spot;
    float care = care_for(blood, hit->point);
    blood->strain += 1 / strain_steps;
    if (care < 1 && drop.volume < least_on_stain && random_between(&blood->random, 0, 1) > care) {
        blood->settled += drop.volume;
        return;
    }
    if (!stain_map_spot(&blood->map, hit, &spot)) {
        blood->lost += drop.volume;
        return;
    }
    float depth = puddle_depth(blood, &spot);
    if (depth < swallowing_depth) {
        StainSample before = stain_sample(&blood->map, &spot);
        float area = splat_paint(&blood->map, &blood->random, &spot, drop,
                                 blood->splats++ < MOST_FINE_SPLATS && care == 1);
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
    blood->survey += changed || blood->level_changes != blood->sim->level_changes;
    blood->level_changes = blood->sim->level_changes;
}

void level_blood_step(LevelBlood *blood) {
    blood->splats = 0;
    blood->strain *= 1 - 1 / strain_steps;
    follow_level(blood);
    beads_step(blood);
    puddles_step(blood);
    stain_dry(&blood->map, PHYSICS_STEP_SECONDS / blood->drying_time);
}
