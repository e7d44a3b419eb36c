// The public calls for particles, emitters and stumps.
#include "body/family.h"
#include "body/wounds/coats.h"
#include "features/blood/blood_state.h"
#include "features/particles/particle_state.h"
#include "world/world_state.h"

bool series_accept(GoreWorld *world, const Field *fields, const SeriesField *series,
                   const void *given, void *def) {
    if (!world_begin(world, fields, given, def)) return false;
    for (; series->name; series++)
        if (!series_check(series, def, &world->error)) return false;
    return true;
}

GoreResult gore_particles_define(GoreWorld *world, const char *style, const GoreParticleDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreParticleDef accepted = gore_particle_def();
    if (!world_require(world, style, "style") ||
        !series_accept(world, particle_fields, particle_series, def, &accepted))
        return world->error.code;
    Assets *assets = &world->sim.assets;
    char texture[PATH_CAPACITY], model[PATH_CAPACITY];
    if (accepted.texture && assets_find(assets, "", accepted.texture, texture))
        accepted.texture = texture;
    if (accepted.model && assets_find(assets, "", accepted.model, model)) accepted.model = model;
    return world_result(world, styles_set(&world_particles(world)->styles, assets, style, &accepted,
                                          &world->error));
}

uint32_t gore_particles_count(const GoreWorld *world) {
    if (!world) return 0;
    const Particles *particles = SYSTEM_STATE(world, particle);
    return (uint32_t)particles->swarm.motion.count;
}

/// Finds the flesh that `def` names, and returns who holds it; or null on failure.
static Actor *find_mount(GoreWorld *world, const GoreSprayDef *def, Mount *mount) {
    Simulation *sim = &world->sim;
    PartPlace place = {.holder = world_actor(world, def->actor)};
    if (!place.holder) return NULL;
    if (def->stump) {
        *mount = (Mount){.actor = place.holder->id, .holder_volume = -1, .stump = def->stump};
        Actor *holder = mount_holder(sim, mount);
        if (holder)
            *mount = mount_on_stump(holder, flesh_stump(holder->flesh, def->stump));
        else
            error_format(&world->error, GORE_STALE_ID, "that stump is gone");
        return holder;
    }
    if (def->part) {
        if (!family_find_part(place.holder, def->part, &place, &world->error)) return NULL;
    } else if (def->has_position) {
        place.link = actor_nearest_link(sim, place.holder, v3_from_public(def->position));
    }
    *mount = mount_on_link(sim, place.holder, place.link);
    return place.holder;
}

/// Gives an emitter the blood of what it is mounted on, which may be none.
static void take_blood(Simulation *sim, Actor *holder, Emitter *emitter) {
    BodySpot spot = {holder, emitter->mount.part, emitter->mount.point};
    const Substance *substance = spot_substance(spot);
    emitter->spray.color = substance->blood_color;
    emitter->spray.viscosity = substance->viscosity;
    emitter->spray.supply = coats_seal(sim, spot) ? 0 : substance->blood_amount;
}

/// Fills in an emitter, of which a burst needs only the spray.
static bool prepare(GoreWorld *world, const char *name, const GoreSprayDef *given,
                    Emitter *emitter) {
    const Particles *particles = world_particles(world);
    GoreSprayDef def = gore_spray_def();
    if (!world_require(world, name, "style") ||
        !series_accept(world, spray_fields, spray_series, given, &def))
        return false;
    *emitter = (Emitter){.duration = def.seconds,
                         .strength = def.strength,
                         .pulse = def.pulse,
                         .wander = def.wander};
    Spray *spray = &emitter->spray;
    *spray = (Spray){.style = styles_find(&particles->styles, name, &world->error),
                     .direction = v3(0, 1, 0),
                     .velocity = v3_from_public(def.velocity),
                     .viscosity = 1,
                     .supply = 1,
                     .amount = def.amount,
                     .speed = def.speed,
                     .scale = def.scale};
    if (spray->style == NO_STYLE) return false;
    const GoreParticleDef *style = swarm_style(&particles->swarm, spray->style);
    spray->color = v3_from_public(style->color);

    Actor *holder = NULL;
    if (!handle_is_null(HANDLE_OF(def.actor))) {
        holder = find_mount(world, &def, &emitter->mount);
        if (!holder) return false;
        Mat4 matrix = mount_matrix(&world->sim, &emitter->mount, holder, 0);
        spray->position = m4_point(&matrix, emitter->mount.point);
        spray->direction =
            v3_direction(m4_direction(&matrix, emitter->mount.direction), spray->direction);
        spray->source = holder->id;
    } else if (!def.has_position) {
        return FAIL(&world->error, GORE_INVALID_ARGUMENT,
                    "particles need a \"position\", or something to come from");
    }
    if (def.has_position) spray->position = v3_from_public(def.position);
    if (holder && style->blood) take_blood(&world->sim, holder, emitter);
    if (def.has_color) spray->color = v3_from_public(def.color);
    if (def.has_direction)
        spray->direction = v3_direction(v3_from_public(def.direction), spray->direction);
    if (holder) mount_move(&world->sim, &emitter->mount, holder, spray->position, spray->direction);
    emitter->position = spray->position;
    emitter->direction = spray->direction;
    return true;
}

GoreResult gore_particles_burst(GoreWorld *world, const char *style, const GoreSprayDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Emitter emitter;
    if (!prepare(world, style, def, &emitter)) return world->error.code;
    spray_burst(&world_particles(world)->swarm, &emitter.spray);
    return GORE_OK;
}

static void release_oldest(Pool *emitters) {
    const Emitter *oldest = pool_at(emitters, 0);
    for (uint32_t i = 1; i < emitters->end; i++) {
        const Emitter *emitter = pool_at(emitters, i);
        if (emitter->age > oldest->age) oldest = emitter;
    }
    pool_release(emitters, oldest->id);
}

GoreResult gore_emitter_create(GoreWorld *world, const char *style, const GoreSprayDef *def,
                               GoreEmitterId *emitter) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Particles *particles = world_particles(world);
    Pool *emitters = &particles->emitters;
    Emitter made;
    if (!prepare(world, style, def, &made)) return world->error.code;
    if (!emitters->capacity &&
        !pool_create(emitters, &world->allocator, MOST_EMITTERS, sizeof made)) {
        *emitters = (Pool){0};
        return world_result(world, FAIL_MEMORY(&world->error));
    }
    if (emitters->count == emitters->capacity) release_oldest(emitters);
    made.seed = (float)random_unit(&particles->swarm.random);
    Emitter *place = pool_acquire(emitters, &made.id);
    *place = made;
    if (emitter) *emitter = ID_OF(GoreEmitterId, made.id);
    return GORE_OK;
}

static Emitter *find_emitter(GoreWorld *world, GoreEmitterId id) {
    Emitter *emitter = pool_get(&world_particles(world)->emitters, HANDLE_OF(id));
    if (!emitter) error_format(&world->error, GORE_STALE_ID, "that emitter has ended");
    return emitter;
}

GoreResult gore_emitter_set_flow(GoreWorld *world, GoreEmitterId emitter, float amount,
                                 float speed) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreSprayDef given = gore_spray_def(), def = given;
    given.amount = amount;
    given.speed = speed;
    Emitter *found = find_emitter(world, emitter);
    if (!found || !world_begin(world, spray_fields, &given, &def)) return world->error.code;
    found->spray.amount = amount;
    found->spray.speed = speed;
    return GORE_OK;
}

GoreResult gore_emitter_move(GoreWorld *world, GoreEmitterId emitter, GoreVec3 position,
                             GoreVec3 direction) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreSprayDef given = gore_spray_def(), def = given;
    given.has_position = given.has_direction = true;
    given.position = position;
    given.direction = direction;
    Emitter *found = find_emitter(world, emitter);
    if (!found || !world_begin(world, spray_fields, &given, &def)) return world->error.code;
    found->position = v3_from_public(position);
    found->direction = v3_direction(v3_from_public(direction), found->direction);
    Actor *holder = mount_holder(&world->sim, &found->mount);
    if (holder) mount_move(&world->sim, &found->mount, holder, found->position, found->direction);
    return GORE_OK;
}

GoreResult gore_emitter_remove(GoreWorld *world, GoreEmitterId emitter) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (!find_emitter(world, emitter)) return world->error.code;
    pool_release(&world_particles(world)->emitters, HANDLE_OF(emitter));
    return GORE_OK;
}

bool gore_emitter_exists(const GoreWorld *world, GoreEmitterId emitter) {
    if (!world) return false;
    const Particles *particles = SYSTEM_STATE(world, particle);
    return pool_get(&particles->emitters, HANDLE_OF(emitter)) != NULL;
}

const GoreStump *gore_actor_stump(GoreWorld *world, GoreActorId actor, uint32_t index) {
    Actor *holder = world ? world_actor(world, actor) : NULL;
    if (!holder || index >= (uint32_t)holder->flesh->stump_count) return NULL;
    const Stump *stump = &holder->flesh->stumps[index];
    const Mat4 *matrix = &actor_skin(&world->sim, holder)[stump->bone];
    Vec3 outward = m4_direction(matrix, stump->normal);
    GoreStump *reply = &world_particles(world)->stump;
    *reply = (GoreStump){.id = stump_id(stump),
                         .part = actor_anatomy(holder)->parts[stump->part].name,
                         .position = v3_to_public(m4_point(matrix, stump->center)),
                         .direction = v3_to_public(v3_direction(outward, v3(0, 1, 0))),
                         .radius = stump->radius * v3_length(outward)};
    return reply;
}
