#include "game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const float wheel_radius = 0.4f, tire_width = 0.3f;
static const float model_wheel_radius = 0.52f; ///< Of truck_wheel.glb.
static const float capsule_reach = 5;          ///< Metres from the car.

static void check(GoreWorld *world, GoreResult result) {
    if (result == GORE_OK) return;
    fprintf(stderr, "%s\n", gore_world_error(world));
    exit(1);
}

static GoreVec3 to_gore(Triple v) {
    return (GoreVec3){v.x, v.y, v.z};
}

static Triple from_gore(GoreVec3 v) {
    return (Triple){v.x, v.y, v.z};
}

static GoreQuat rotation_of(const Placement *at) {
    return (GoreQuat){at->rotation[0], at->rotation[1], at->rotation[2], at->rotation[3]};
}

static float distance_over_floor(GoreVec3 a, GoreVec3 b) {
    return hypotf(a.x - b.x, a.z - b.z);
}

// The boundary

static void send_state(Game *game, const Box *box) {
    Placement now = engine_placement(box->body);
    GoreMirrorDef state = gore_mirror_def();
    state.position = to_gore(now.position);
    state.rotation = rotation_of(&now);
    state.velocity = to_gore(now.velocity);
    state.spin = to_gore(now.spin);
    check(game->world, gore_body_mirror(game->world, box->mirror, &state));
}

static void fetch_impulse(Game *game, const Box *box) {
    const GoreImpulse *impulse = NULL;
    check(game->world, gore_body_take_impulse(game->world, box->mirror, &impulse));
    engine_push(box->body, from_gore(impulse->linear), from_gore(impulse->angular));
}

/// Puts the fallen that are near the car under its wheels' rays. They are not solid to its chassis,
/// which meets them through its mirror.
static void fetch_capsules(Game *game) {
    GoreVec3 car = to_gore(engine_placement(game->boxes[0].body).position);
    engine_clear_capsules(game->engine);
    for (GoreActorId actor = {0}; gore_world_next_actor(game->world, &actor);) {
        const GoreActorState *state = NULL;
        check(game->world, gore_actor_state(game->world, actor, &state));
        if (!state->limp || distance_over_floor(state->position, car) > capsule_reach) continue;
        GoreCapsules capsules;
        check(game->world, gore_actor_capsules(game->world, actor, &capsules));
        for (uint32_t i = 0; i < capsules.count; i++) {
            const GoreCapsule *capsule = capsules.items[i];
            GoreQuat q = capsule->rotation;
            Placement at = {.position = from_gore(capsule->position),
                            .rotation = {q.x, q.y, q.z, q.w}};
            engine_add_capsule(game->engine, capsule->radius, capsule->length, at);
        }
    }
}

static void show_wheel(Game *game, int index) {
    const float stretch = 0.25f; // Metres of track at a time.
    Wheel *wheel = &game->wheels[index];
    Placement now = engine_wheel(game->engine, index);
    gore_body_move(game->world, wheel->shown, to_gore(now.position), rotation_of(&now));
    GoreTireTrackDef track = gore_tire_track_def();
    track.from = wheel->track;
    track.to = (GoreVec3){now.position.x, 0, now.position.z};
    track.width = tire_width;
    track.blood = now.position.y > 1.2f * wheel_radius ? 1 : 0; // Only a body lifts it here.
    if (distance_over_floor(track.from, track.to) < stretch) return;
    if (now.position.y < 2 * wheel_radius) gore_world_tire_track(game->world, &track);
    wheel->track = track.to;
}

/// Both worlds step over the same sixtieth of a second, from the same state. Gore goes first, so
/// that the game's bodies have its impulses before they move.
void game_step(Game *game) {
    check(game->world, gore_world_tick(game->world));
    for (int i = 0; i < game->box_count; i++) fetch_impulse(game, &game->boxes[i]);
    if (game->has_car) fetch_capsules(game);
    engine_step(game->engine, 1.0f / 60);
    for (int i = 0; i < game->box_count; i++) send_state(game, &game->boxes[i]);
    for (int i = 0; game->has_car && i < WHEELS; i++) show_wheel(game, i);
}

// The scenes

Game game_create(GorePhysics physics, bool ice) {
    Game game = {.engine = engine_create(ice ? 0 : 1)};
    GoreWorldDef def = gore_world_def();
    def.physics = physics;
    def.ground = false;
    check(NULL, gore_world_create(&def, &game.world));
    GoreBodyDef floor = gore_body_def();
    floor.extents = (GoreVec3){400, 1, 400};
    floor.position.y = -0.5f;
    floor.surface = ice ? GORE_SURFACE_PLAIN : GORE_SURFACE_CONCRETE;
    floor.color = ice ? (GoreVec3){0.5f, 0.6f, 0.7f} : (GoreVec3){0.2f, 0.2f, 0.19f};
    if (ice) floor.friction = 0;
    check(game.world, gore_body_create(game.world, &floor, NULL));
    return game;
}

void game_destroy(Game *game) {
    gore_world_destroy(game->world);
    engine_destroy(game->engine);
}

/// Makes a box in both worlds. A game that draws its own bodies would clear `visible`.
static EngineBody *add_box(Game *game, const GoreBodyDef *def) {
    Box *box = &game->boxes[game->box_count++];
    Placement start = {.position = from_gore(def->position),
                       .rotation = {0, 0, 0, 1},
                       .velocity = from_gore(def->velocity)};
    box->body = engine_add_box(game->engine, from_gore(def->extents), def->mass, start);
    box->mass = def->mass;
    check(game->world, gore_body_create(game->world, def, &box->mirror));
    send_state(game, box);
    return box->body;
}

static GoreActorId spawn(Game *game, GoreVec3 position) {
    GorePlaceDef place = gore_place_def();
    place.position = position;
    GoreActorId actor;
    check(game->world, gore_actor_spawn(game->world, "zombie", &place, &actor));
    return actor;
}

void game_throw_corpse(Game *game) {
    GorePushDef throw = gore_push_def();
    throw.velocity = (GoreVec3){0, 2, 9};
    check(game->world,
          gore_actor_ragdoll(game->world, spawn(game, (GoreVec3){0, 0.3f, -4}), &throw));
}

void game_add_crates(Game *game) {
    const int rows = 4;
    const float side = 0.5f, pitch = 0.53f;
    GoreBodyDef crate = gore_body_def();
    crate.extents = (GoreVec3){side, side, side};
    crate.mass = 12;
    crate.surface = GORE_SURFACE_WOOD;
    crate.color = (GoreVec3){0.42f, 0.27f, 0.12f};
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < rows - row; i++) {
            crate.position.x = pitch * ((float)i - (float)(rows - row - 1) / 2);
            crate.position.y = side * ((float)row + 0.5f);
            add_box(game, &crate);
        }
    }
    game_throw_corpse(game);
}

void game_add_car(Game *game) {
    static const Triple mounts[WHEELS] = {
        {0.95f, -0.2f, 1.4f}, {-0.95f, -0.2f, 1.4f}, {0.95f, -0.2f, -1.4f}, {-0.95f, -0.2f, -1.4f}};
    GoreBodyDef chassis = gore_body_def(), tire = gore_body_def();
    chassis.extents = (GoreVec3){1.9f, 0.8f, 4.2f};
    chassis.position = (GoreVec3){0, 0.88f, -12};
    chassis.velocity.z = 18;
    chassis.mass = 1500;
    chassis.friction = 0.2f;
    chassis.surface = GORE_SURFACE_METAL;
    chassis.color = (GoreVec3){0.1f, 0.25f, 0.4f};
    chassis.weapon = "car";
    engine_add_wheels(game->engine, add_box(game, &chassis), mounts, wheel_radius);
    game->has_car = true;

    tire.shape = GORE_SHAPE_MODEL;
    tire.model = "truck_wheel.glb";
    tire.scale = wheel_radius / model_wheel_radius;
    tire.solid = false;
    for (Wheel *wheel = game->wheels; wheel < game->wheels + WHEELS; wheel++) {
        wheel->track = chassis.position;
        check(game->world, gore_body_create(game->world, &tire, &wheel->shown));
    }
    for (int i = 0; i < 12; i++)
        spawn(game, (GoreVec3){0.7f * (float)(i % 3 - 1), 0, 0.5f * (float)i});
}

float game_own_momentum(const Game *game) {
    float sum = 0;
    for (const Box *box = game->boxes; box < game->boxes + game->box_count; box++)
        sum += box->mass * engine_placement(box->body).velocity.z;
    return sum;
}

float game_actors_momentum(const Game *game) {
    float sum = 0;
    for (GoreActorId actor = {0}; gore_world_next_actor(game->world, &actor);) {
        GoreCapsules capsules;
        check(game->world, gore_actor_capsules(game->world, actor, &capsules));
        for (uint32_t i = 0; i < capsules.count; i++)
            sum += capsules.items[i]->mass * capsules.items[i]->velocity.z;
    }
    return sum;
}
