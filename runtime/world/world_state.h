// The inside of a world, for runtime/ alone. The bindings use world.h.
#pragma once

#include "assets/catalog.h"
#include "base/text.h"
#include "combat/damage.h"
#include "world/schema.h"
#include "world/scripts.h"
#include "world/stopwatch.h"
#include "world/systems.h"
#include "world/world.h"

#include <gore/gore.h>

typedef struct Clock {
    int64_t ticks;
    /// Ticks, each counted by the host's time scale. Timeouts use it, so a pause brings none
    /// nearer.
    double host_ticks;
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
    bool third_person;       ///< The attacker is seen from behind its hero.
    Vec3 last_hero_position; ///< A tick ago.
} Scenery;

/// Room for what the API returns by pointer.
typedef struct Replies {
    GoreActorState actor;
    GorePartState part;
    GoreBodyState body;
    GoreImpulse impulse;
    GoreAttachmentState attachment;
    GoreCastHit cast;
    GoreCounts counts;
    ARRAY(GoreActorId) pieces;
    Arena bones, capsules, hits;
    Text json, report;
    Text save, losses;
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
    GoreProfilerDef profiler;
    Replies replies;
    Error error;
};
