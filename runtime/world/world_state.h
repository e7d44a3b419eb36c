// The inside of a world, for the files that implement its API and for the bindings.
#pragma once

#include "assets/catalog.h"
#include "base/text.h"
#include "combat/damage.h"
#include "world/schema.h"
#include "world/scripts.h"
#include "world/stopwatch.h"
#include "world/systems.h"

#include <gore/gore.h>

/// Game time counts in fractions of a physics step, so that it adds up exactly.
enum { TIME_UNITS_IN_A_STEP = 1 << 20, TICKS_IN_A_SECOND = 60 };

typedef struct Clock {
    int64_t ticks;
    int64_t game_time; ///< In time units. Physics has always been stepped at least this far.
    int64_t last_tick_length;
    double unspent_ticks; ///< Real time that has yet to make a whole tick.
    float shown_share;    ///< How far through the last tick the draw list stands.
    float host_scale, script_scale;
} Clock;

/// What a scene has set up to be looked at.
typedef struct Scenery {
    GoreEnvironment environment;
    ARRAY(GoreLight) lights;
    GoreBodyId ground;
    GoreCamera camera;
    GoreAttackerDef attacker;
    bool has_camera, has_attacker;
} Scenery;

/// Room for what the API returns by pointer.
typedef struct Replies {
    GoreActorState actor;
    GorePartState part;
    GoreBodyState body;
    GoreCastHit cast;
    GoreCounts counts;
    ARRAY(GoreActorId) pieces;
    Arena bones;
    Text json, report;
} Replies;

struct GoreWorld {
    GoreAllocator allocator;
    uint64_t seed;
    bool starts_with_ground;
    Simulation sim;
    Catalog catalog;
    const ScriptHooks *hooks;
    Scripts *scripts;
    DamageRules rules; ///< The hooks' own, with `scripts` as their context.
    Clock clock;
    Scenery scenery;
    GoreLevel gore_level;
    SystemSlot systems[MOST_SYSTEMS];
    int system_count;
    uint64_t host_cursor, systems_cursor; ///< How far each has read the event queue.
    Stopwatch stopwatch;
    Replies replies;
    Error error;
};

static inline GoreResult world_result(const GoreWorld *world, bool succeeded) {
    return succeeded ? GORE_OK : world->error.code;
}

/// Starts a call that changes the world: frees the scratch memory, and accepts its definition.
bool world_begin(GoreWorld *world, const Field *fields, const void *given, void *def);
/// False for a null world; and, with the error set, inside a host function that a script has
/// called.
bool world_can_run(GoreWorld *world);
/// Fails unless scripts can be given this value.
bool world_check_value(GoreWorld *world, const GoreValue *value);
/// The game time that a frame drawn now would show, and how long before the latest step that is.
double world_shown_time(const GoreWorld *world);
float world_shown_steps_ago(const GoreWorld *world);
/// Fails, naming the argument, if `pointer` is null.
bool world_require(GoreWorld *world, const void *pointer, const char *name);
/// Null, with the error set, for a stale id.
Actor *world_actor(GoreWorld *world, GoreActorId id);
/// Null, with the error set, if there is no such enemy or it cannot be built.
EnemyType *world_enemy(GoreWorld *world, const char *name);
/// The enemy called `name`, or else the model file at that path. The caller releases it.
EnemyType *world_subject(GoreWorld *world, const char *name);
/// The definition of the usual floor.
GoreBodyDef world_ground_def(void);
/// An upright camera.
GoreCamera camera_looking(Vec3 position, Vec3 forward, float field_of_view);
/// Whether the frame is seen through the attacker's own eyes.
bool world_is_first_person(GoreWorld *world);
/// Lets the systems see new events.
void world_notice_events(GoreWorld *world);
