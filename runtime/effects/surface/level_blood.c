#include "effects/surface/level_blood.h"

#include "effects/surface/beads.h"
#include "effects/surface/puddles.h"
#include "effects/surface/splats.h"
#include "effects/surface/stain_brush.h"

/// Metres of blood that a splat holds on to.
static const float splat_film = 0.0002f;
/// It also holds a surplus below the first of these on a clean surface, or the second on a stain.
static const float least_surplus = 0.2f * MILLILITRE, least_gathered = 0.03f * MILLILITRE;
/// A puddle this deep swallows a drop without a splat.
static const float swallowing_depth = 0.0006f;

void level_blood_clear(LevelBlood *blood) {
    puddles_clear(blood);
    stain_map_clear(&blood->map);
    blood->bead_count = 0;
    blood->settled = blood->lost = blood->drying_rounds = 0;
}

void level_blood_flow(LevelBlood *blood, const CastHit *hit, Drop drop) {
    Spot spot;
    bool moves_on = puddle_can_lie(blood, hit->normal)
                        ? stain_map_spot(&blood->map, hit, &spot) && puddle_add(blood, &spot, drop)
                        : bead_start_running(blood, hit, drop);
    if (!moves_on) blood->settled += drop.volume;
}

void level_blood_land(LevelBlood *blood, const CastHit *hit, Drop drop) {
    Spot spot;
    if (!stain_map_spot(&blood->map, hit, &spot)) {
        blood->lost += drop.volume;
        return;
    }
    if (puddle_depth(blood, &spot) < swallowing_depth) {
        StainSample before = stain_sample(&blood->map, &spot);
        float area = splat_paint(&blood->map, &blood->random, &spot, drop);
        float held =
            fminf(area * splat_film * (1 - before.wetness * before.thickness), drop.volume);
        if (drop.volume - held < (before.thickness > 0 ? least_gathered : least_surplus))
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
    blood->survey += changed || blood->props_seen != blood->stage->props.count;
    blood->props_seen = blood->stage->props.count;
}

void level_blood_step(LevelBlood *blood) {
    follow_level(blood);
    beads_step(blood);
    puddles_step(blood);
    int64_t round = (int64_t)blood->drying_rounds;
    blood->drying_rounds += UINT8_MAX * PHYSICS_STEP_SECONDS / blood->drying_time;
    while (round < (int64_t)blood->drying_rounds) stain_dry(&blood->map, ++round);
}
