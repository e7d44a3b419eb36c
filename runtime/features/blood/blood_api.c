// The public calls that spill blood, limit it and count it.
#include "effects/surface/beads.h"
#include "effects/surface/puddles.h"
#include "effects/surface/tire_tracks.h"
#include "features/blood/blood_state.h"
#include "features/blood/blood_supply.h"
#include "world/world_state.h"

/// How much of the blood each gore level shows.
static const float shown_share[] = {
    [GORE_LEVEL_FULL] = 1, [GORE_LEVEL_REDUCED] = 0.25f, [GORE_LEVEL_NONE] = 0};
/// Less than this is a drip, and never a flow.
static const float least_pour = 1.5f * MILLILITRE;
/// A flow that the fluid refuses falls as drops of about this size, but only so many.
static const float usual_drop = 4 * MILLILITRE, most_drops = 24;

#define HUMAN_BLOOD .color = {0.2f, 0.004f, 0.004f}

DEFINE_DEFAULTS(GoreBleedDef, gore_bleed_def, .volume = 0.0002f, HUMAN_BLOOD, .viscosity = 1);

const Field bleed_fields[] = {
    FIELD(GoreBleedDef, position, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreBleedDef, velocity, FIELD_VECTOR, ANY_SPEED),
    FIELD(GoreBleedDef, volume, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    FIELD(GoreBleedDef, color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    FIELD(GoreBleedDef, viscosity, FIELD_NUMBER, FIELD_RANGE(0.1f, 100)),
    {0},
};

DEFINE_DEFAULTS(GoreDrainDef, gore_drain_def, .share = 0.3f, .seconds = 10, .viscosity = 1);

const Field drain_fields[] = {
    FIELD(GoreDrainDef, share, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreDrainDef, seconds, FIELD_NUMBER, FIELD_RANGE(0.1f, 3600)),
    FIELD(GoreDrainDef, viscosity, FIELD_NUMBER, FIELD_RANGE(0.1f, 100),
          FIELD_FLAG(GoreDrainDef, has_viscosity)),
    {0},
};

DEFINE_DEFAULTS(GoreTireTrackDef, gore_tire_track_def, .width = 0.25f, HUMAN_BLOOD);

const Field tire_track_fields[] = {
    FIELD(GoreTireTrackDef, from, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreTireTrackDef, to, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreTireTrackDef, width, FIELD_NUMBER, FIELD_RANGE(0.05f, 2)),
    FIELD(GoreTireTrackDef, blood, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreTireTrackDef, color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    {0},
};

DEFINE_DEFAULTS(GoreBloodBudgetDef, gore_blood_budget_def, .area = 460, .drying_time = 45,
                .fluid_particles = 600, .fluid_distance = 8);

const Field blood_budget_fields[] = {
    FIELD(GoreBloodBudgetDef, area, FIELD_NUMBER, FIELD_RANGE(0, 460)),
    FIELD(GoreBloodBudgetDef, drying_time, FIELD_NUMBER, FIELD_RANGE(1, INFINITY)),
    FIELD(GoreBloodBudgetDef, fluid_particles, FIELD_WHOLE, FIELD_RANGE(0, MOST_FLUID_PARTICLES)),
    FIELD(GoreBloodBudgetDef, fluid_distance, FIELD_NUMBER, FIELD_RANGE(0, INFINITY)),
    {0},
};

static void scatter_drops(LevelBlood *level, Drop whole) {
    float count = fminf(ceilf(whole.volume / usual_drop), most_drops);
    float scatter = count > 1 ? 0.15f + 0.05f * v3_length(whole.velocity) : 0; // Metres a second.
    for (int i = 0; i < (int)count; i++) {
        Drop drop = whole;
        drop.volume /= count;
        drop.velocity = v3_add_scaled(drop.velocity, random_direction(&level->random), scatter);
        bead_start_falling(level, drop);
    }
}

GoreResult gore_world_bleed(GoreWorld *world, const GoreBleedDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreBleedDef bleed = gore_bleed_def();
    if (!world_require(world, def, "def") || !world_begin(world, bleed_fields, def, &bleed))
        return world->error.code;
    Drop drop = {v3_from_public(bleed.position),
                 v3_from_public(bleed.velocity),
                 bleed.volume * LITRE * shown_share[world->gore_level],
                 {v3_from_public(bleed.color), bleed.viscosity}};
    if (drop.volume < least_pour || !blood_pour(world, drop.position, drop.velocity, drop.volume,
                                                drop.liquid.color, drop.liquid.viscosity))
        scatter_drops(&world_blood(world)->level, drop);
    return GORE_OK;
}

bool blood_drain(GoreWorld *world, const Actor *actor, const GoreDrainDef *drain) {
    Blood *blood = world_blood(world);
    ActorBlood *entry = actor_blood_claim(&blood->actors, &blood->level, actor);
    if (entry) drain_start(entry, actor, drain, shown_share[world->gore_level]);
    return entry || FAIL_MEMORY(&world->error);
}

GoreResult gore_world_tire_track(GoreWorld *world, const GoreTireTrackDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    const float longest = 20; // Metres.
    GoreTireTrackDef track = gore_tire_track_def();
    if (!world_require(world, def, "def") || !world_begin(world, tire_track_fields, def, &track))
        return world->error.code;
    Vec3 from = v3_from_public(track.from), to = v3_from_public(track.to);
    if (v3_distance(from, to) > longest) {
        error_format(&world->error, GORE_INVALID_ARGUMENT, "\"to\" must be within %g m of \"from\"",
                     longest);
        return world->error.code;
    }
    tire_track_roll(&world_blood(world)->level, from, to, track.width,
                    track.blood * shown_share[world->gore_level], v3_from_public(track.color));
    return GORE_OK;
}

GoreResult gore_world_set_blood_budget(GoreWorld *world, const GoreBloodBudgetDef *budget) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreBloodBudgetDef accepted = gore_blood_budget_def();
    if (!schema_accept(blood_budget_fields, budget, &accepted, &world->error))
        return world->error.code;
    world_blood(world)->budget = accepted;
    blood_apply_budget(world_blood(world));
    return GORE_OK;
}

const GoreBloodTotals *gore_world_blood_totals(GoreWorld *world) {
    if (!world) return NULL;
    Blood *blood = world_blood(world);
    const LevelBlood *level = &blood->level;
    GoreBloodTotals *totals = &blood->totals;
    *totals = (GoreBloodTotals){.pooled = puddles_volume(level) / LITRE,
                                .settled = level->settled / LITRE,
                                .lost = level->lost / LITRE,
                                .patch_count = (uint32_t)level->map.patches.count,
                                .fluid_particle_count = (uint32_t)blood->fluid.particles.count};
    for (const Bead *bead = level->beads; bead < level->beads + level->bead_count; bead++)
        *(bead->falling ? &totals->airborne : &totals->running) += bead->drop.volume / LITRE;
    for (int i = 0; i < blood->fluid.particles.count; i++)
        totals->airborne += blood->fluid.particles.items[i].drop.volume / LITRE;
    for (int i = 0; i < blood->actors.count; i++)
        totals->on_actors += actor_blood_volume(&blood->actors.items[i]) / LITRE;
    return totals;
}

GoreResult gore_actor_drain(GoreWorld *world, GoreActorId id, const GoreDrainDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreDrainDef drain = gore_drain_def();
    const Actor *actor = world_actor(world, id);
    if (!actor || !world_begin(world, drain_fields, def, &drain)) return world->error.code;
    return world_result(world, blood_drain(world, actor, &drain));
}
