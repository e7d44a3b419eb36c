// A world from outside: what the public calls and the bindings ask of it, without seeing its
// fields.
#pragma once

#include "assets/catalog.h"
#include "world/schema.h"
#include "world/scripts.h"

#include <gore/gore.h>

/// Game time counts in fractions of a physics step, so that it adds up exactly.
enum { TIME_UNITS_IN_A_STEP = 1 << 20, TICKS_IN_A_SECOND = 60 };

// Its parts

const GoreAllocator *world_allocator(const GoreWorld *world);
Simulation *world_simulation(GoreWorld *world);
Assets *world_assets(GoreWorld *world);
EventQueue *world_events(GoreWorld *world);
Scripts *world_scripts(const GoreWorld *world);
/// Where a failing call leaves its reason.
Error *world_error(GoreWorld *world);
/// The stream for all that affects play.
Random *world_random(GoreWorld *world);
uint64_t world_seed(const GoreWorld *world);

// Definitions

Catalog *world_catalog(GoreWorld *world);
/// Ends a load that succeeded: the world takes over `catalog`, and frees its old one.
void world_commit_load(GoreWorld *world, Catalog catalog);
/// Ends a load that failed: the systems drop what it declared.
void world_abandon_load(GoreWorld *world);

// Time

/// Ticks of real time.
int64_t world_ticks(const GoreWorld *world);
/// Game time, in time units.
int64_t world_time_units(const GoreWorld *world);
/// The scripts' factor in gore_world_time_scale.
float world_script_time_scale(const GoreWorld *world);
void world_set_script_time_scale(GoreWorld *world, float scale);

// Scenery (scenery.c)

/// Makes `body`, which may be null, the floor, and removes the floor that there was. A fixed floor
/// of the usual width becomes endless.
bool world_replace_ground(GoreWorld *world, GoreBodyId body);
/// With null, the camera goes back to the attacker's view.
void world_set_camera(GoreWorld *world, const GoreCamera *camera);
GoreEnvironmentDef world_environment(const GoreWorld *world);
GoreEnvironment environment_from_def(const GoreEnvironmentDef *def);
extern const Field environment_fields[];

// Checking a call's arguments, and finding what they name

/// GORE_OK, or the code of the world's error.
GoreResult world_result(const GoreWorld *world, bool succeeded);
/// Null for a stale id, which is no error.
Actor *world_find_actor(const GoreWorld *world, GoreActorId id);
/// The same, by the number that events give.
Actor *world_actor_numbered(const GoreWorld *world, uint32_t number);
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
/// The same for a body.
struct Prop *world_prop(GoreWorld *world, GoreBodyId id);
/// The same, for the calls that also take the hero.
Actor *world_any_actor(GoreWorld *world, GoreActorId id);
/// Null, with the error set, if there is no such enemy or it cannot be built.
EnemyType *world_enemy(GoreWorld *world, const char *name);
/// Whether `name` is a model's, which `path` then locates, and not an enemy's.
bool world_names_a_file(GoreWorld *world, const char *name, char path[PATH_CAPACITY]);
/// The enemy called `name`, or else the model file at that path. The caller releases it.
EnemyType *world_subject(GoreWorld *world, const char *name);
/// The definition of the usual floor.
GoreBodyDef world_ground_def(void);
/// An upright camera.
GoreCamera camera_looking(Vec3 position, Vec3 forward, float field_of_view);
/// Whether the frame is seen through the attacker's own eyes.
bool world_is_first_person(GoreWorld *world);
/// Runs the handlers of the events so far, and then lets the systems see them.
void world_handle_events(GoreWorld *world);
/// Lets the systems see new events.
void world_notice_events(GoreWorld *world);
