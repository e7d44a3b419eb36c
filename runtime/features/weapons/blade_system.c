// Blades in a world: the public call, the swings under way, and their trails.
#include "features/weapons/blade_system.h"

#include "draw/frame.h"
#include "effects/trail.h"
#include "world/world_state.h"

typedef struct Blades {
    Swings swings;
    Trail trail;
} Blades;

const Field slash_fields[] = {
    FIELD_NAMED("from"),
    FIELD_NAMED("to"),
    FIELD(GoreSlashDef, seconds, FIELD_NUMBER, FIELD_RANGE(1e-6f, 10)),
    FIELD(GoreSlashDef, swing, FIELD_WHOLE, FIELD_RANGE(0, 4e9f)),
    FIELD(GoreSlashDef, weapon, FIELD_STRING, .required = false),
    FIELD(GoreSlashDef, damage, FIELD_NUMBER, ANY_DAMAGE, FIELD_FLAG(GoreSlashDef, has_damage)),
    FIELD(GoreSlashDef, impulse, FIELD_NUMBER, FIELD_RANGE(0, 1e9f),
          FIELD_FLAG(GoreSlashDef, has_impulse)),
    FIELD(GoreSlashDef, seed, FIELD_SEED, ANY_SEED),
    {0},
};

DEFINE_DEFAULTS(GoreSlashDef, gore_slash_def, .seconds = PHYSICS_STEP_SECONDS);

static bool accept_blade(const char *name, GoreBlade given, Blade *blade, Error *error) {
    const Field end = {.name = name, .type = FIELD_VECTOR, ANY_PLACE};
    if (!field_check(&end, &given.hilt, error) || !field_check(&end, &given.tip, error))
        return false;
    *blade = (Blade){v3_from_public(given.hilt), v3_from_public(given.tip)};
    return v3_distance(blade->hilt, blade->tip) > 0 ||
           FAIL(error, GORE_INVALID_ARGUMENT, "the hilt and tip of \"%s\" are the same point",
                name);
}

static bool accept_weapon(GoreWorld *world, const GoreSlashDef *def, GoreWeapon *weapon) {
    *weapon = weapon_plain();
    if (def->weapon) {
        const GoreWeapon *declared = catalog_weapon(&world->catalog, def->weapon, &world->error);
        if (!declared) return false;
        *weapon = *declared;
    }
    if (def->has_damage) weapon->damage = def->damage;
    if (def->has_impulse) weapon->impulse = def->impulse;
    return true;
}

GoreResult gore_world_slash(GoreWorld *world, const GoreSlashDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Error *error = &world->error;
    GoreSlashDef accepted = gore_slash_def();
    Slash slash = {.rules = &world->rules};
    Blade from, to;
    if (!world_require(world, def, "def") || !world_begin(world, slash_fields, def, &accepted) ||
        !accept_blade("from", accepted.from, &from, error) ||
        !accept_blade("to", accepted.to, &to, error) ||
        !accept_weapon(world, &accepted, &slash.weapon)) {
        return error->code;
    }
    slash.sweep = sweep_between(from, to);
    slash.seconds = accepted.seconds;
    slash.has_eye = world->scenery.has_attacker;
    slash.eye = v3_from_public(world->scenery.attacker.eye);
    slash.seed = accepted.seed;
    Blades *blades = SYSTEM_STATE(world, blade);
    Swing *swing = swings_find(&blades->swings, &world->sim, accepted.swing, &slash.sweep);
    if (!swing) return world_result(world, FAIL_MEMORY(error));
    trail_add(&blades->trail, &slash.sweep, slash.seconds, gore_world_time(world));
    return world_result(world, blade_slash(&world->sim, &slash, swing, error));
}

static void reset(GoreWorld *world, void *state) {
    Blades *blades = state;
    swings_free(&blades->swings, &world->allocator);
    blades->trail = (Trail){0};
}

static bool draw(GoreWorld *world, void *state, Frame *frame) {
    (void)world;
    const Blades *blades = state;
    for (int i = 0; i < TRAIL_CAPACITY; i++) {
        GoreStreak streak;
        if (trail_streak(&blades->trail, i, frame->time, &streak) &&
            !frame_add_streak(frame, &streak)) {
            return false;
        }
    }
    return true;
}

static void translate_blade(Blade *blade, Vec3 offset) {
    translate_point(&blade->hilt, offset);
    translate_point(&blade->tip, offset);
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    Blades *blades = state;
    for (int i = 0; i < blades->swings.count; i++)
        translate_blade(&blades->swings.items[i].blade, offset);
    for (int i = 0; i < TRAIL_CAPACITY; i++) translate_blade(&blades->trail.ribs[i].blade, offset);
}

const System blade_system = {.name = "blade",
                             .state_size = sizeof(Blades),
                             .translate = translate,
                             .destroy = reset,
                             .reset = reset,
                             .draw = draw};
