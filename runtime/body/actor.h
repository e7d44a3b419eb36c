// An actor: an enemy, its corpse, or a piece that came off it.
//
// Its pose is one skin matrix for each bone, worked out only when asked for. Animation moves it
// until it goes limp; from then on, each bone follows a link of its ragdoll.
#pragma once

#include "animation/animator.h"
#include "assets/enemy_type.h"
#include "base/math.h"
#include "body/simulation.h"

#include <gore/actor.h>

/// A bone that follows something else rigidly.
typedef struct Follower {
    /// On a limp actor, a link. On a standing one, the bone that carries this bone of a lost part;
    /// or -1 for a bone that animation still moves.
    int leader;
    Mat4 offset;
    Vec3 parent_joint; ///< For the main bone of a link: its joint, in the space of the parent link.
} Follower;

enum { ACTOR_MAX_SHED = 8 };

/// A rigid mesh that was knocked off; see shedding.h.
typedef struct Shed {
    int bone;
    Handle prop;
} Shed;

typedef enum WalkState { WALK_NONE, WALK_WAITING, WALK_MOVING, WALK_ARRIVED } WalkState;

/// Where it has been told to go; see walking.h.
typedef struct Walk {
    WalkState state;
    bool follows_attacker, animates;
    Vec3 goal;
    float speed, turn, distance;
} Walk;

typedef enum DownPhase { DOWN_NONE, DOWN_FALLEN, DOWN_RISING } DownPhase;

/// A living actor that has been knocked down; see knockdown.h.
typedef struct Down {
    DownPhase phase;
    float age;          ///< Seconds in this phase.
    float seconds_left; ///< To lie for once it has landed, or to rise for.
    float unposed;      ///< While it rises: the share of its pose controls that does not show.
} Down;

typedef enum SupportState {
    SUPPORT_NONE,   ///< It has no floor, and stays where it is put.
    SUPPORT_PLACED, ///< The same, in the step after it was placed.
    SUPPORT_STANDING,
    SUPPORT_FALLING,
} SupportState;

/// How it stands on the level; see support.h.
typedef struct Support {
    SupportState state;
    float clearance;   ///< The height above its floor at which its steering has left it.
    float turn;        ///< Its floor's, added to its own.
    bool was_steering; ///< It has climbed or sunk by its own velocity since the last probe.
    bool is_blocked;   ///< A wall is holding it back.
} Support;

typedef struct Actor {
    Handle id;
    Handle origin;                ///< The enemy that it is, or came from.
    struct Actor *next_in_family; ///< A ring of all that came from one spawned enemy.
    uint32_t number;
    EnemyType *type;
    const Flesh *flesh;
    struct History *history; ///< How `flesh` was made; see history.h.
    Random random;           ///< Its own stream, once a hit with a seed has given it one.
    float health;
    bool alive, limp;
    bool damaged; ///< It is drawn as its gore model.
    bool falls_after_clip;
    bool hidden;
    uint64_t user_data;
    int64_t died_step;
    float stagger_left; ///< Seconds for which it stays open to a glory kill.

    Down down;

    Animator animator;
    Vec3 position, velocity;
    float facing, turn;
    Vec3 carried_velocity; ///< Added to its own `velocity`; see momentum.h.
    Support support;
    Walk walk;
    int64_t next_ram_step; ///< The step before which no moving body hurts it again.

    struct Springs *springs;    ///< Null unless its hair or cloth has swung; see actor_springs.h.
    struct Chains *chains;      ///< Null unless its bones follow a path; see chains.h.
    struct Posing *posing;      ///< Null until a script poses it; see pose_controls.h.
    struct Power *power;        ///< Null unless it is a powered ragdoll; see power.h.
    struct KeptHits *kept_hits; ///< Null unless the host keeps its health; see kept_hits.h.
    struct HostPose *host_pose; ///< Null unless the host has animated it; see host_pose.h.
    int64_t next_landing_step;  ///< The step before which it reports no further landing.
    float landing_severity;     ///< Of the last one that it reported; see landing.c.
    float straightening_left;   ///< Seconds; see toppling.h.
    int topples;                ///< Since its last hard landing.

    Handle ragdoll;      ///< Link i is `flesh->parts[i]`. Null on an undisturbed enemy.
    float reaction_left; ///< Seconds until a standing actor gives its ragdoll back.
    float link_reach; ///< Of a limp actor's flesh, from its links' centres; 0 until it is measured.
    Follower *followers; ///< One for each bone, or null while it is whole and standing.
    Mat4 *skin;
    bool skin_is_current;
    bool was_asleep; ///< After the step before the latest.
    Sphere bounds;   ///< Of `skin`; its radius is 0 until it has been measured.

    float wear[ANATOMY_MAX_PARTS]; ///< A part comes off at 1.
    struct WoundVolume *volume;    ///< Null until it is wounded; see wounds.h.
    GoreWound *wounds;             ///< The latest: room for GORE_MAX_WOUNDS, or null.
    int wound_count;
    struct Coats *coats; ///< Null unless it has had one; see coats.h.
    float melt, melt_rate, melt_floor;
    Shed shed[ACTOR_MAX_SHED];
    int shed_count;
    struct Attachment *attachments; ///< A list; see attachments.h.
} Actor;

/// Of an actor that follows its animation: its own, its clip's, and what carries it.
static inline Vec3 actor_velocity(const Actor *actor) {
    return v3_add(v3_add(actor->velocity, actor->carried_velocity), actor->animator.root_velocity);
}

static inline float actor_turn(const Actor *actor) {
    return actor->turn + actor->support.turn + actor->animator.root_turn;
}

#define FOR_EACH_ACTOR(sim, actor)                                                                 \
    for (Actor * (actor) = actor_after(sim, NULL); (actor); (actor) = actor_after(sim, actor))

/// The next actor in the pool. `previous` may have just been removed.
static inline Actor *actor_after(const Simulation *sim, const Actor *previous) {
    for (uint32_t i = previous ? previous->id.index + 1 : 0; i < sim->actors.end; i++) {
        Actor *actor = pool_at(&sim->actors, i);
        if (actor) return actor;
    }
    return NULL;
}

/// Visits `first`, and then all else that came from the same spawned enemy. None may be removed.
#define FOR_EACH_IN_FAMILY(first, kin)                                                             \
    for (Actor * (kin) = (first); (kin);                                                           \
         (kin) = (kin)->next_in_family == (first) ? NULL : (kin)->next_in_family)

/// Gives it a reloaded definition of the body that it has; for another body, see model_swap.h.
void actor_set_type(Simulation *sim, Actor *actor, EnemyType *type);
/// Makes its own velocity part of what carries it, as at its death: see momentum.h.
void actor_keep_momentum(Actor *actor);
/// Ends a living actor's life and reports it. `hit` may be null.
void actor_die(Simulation *sim, Actor *actor, const char *cause, const GoreHit *hit);

/// What it is drawn with: the plain model, for which `plain` is the room, until it is damaged.
const FleshBatch *actor_batches(const Actor *actor, FleshBatch *plain, int *count);

/// An event about `actor`.
GoreEvent actor_event(const Actor *actor, GoreEventType type);

/// See gore_actor_stagger.
void actor_stagger(Simulation *sim, Actor *actor, float seconds);
static inline const Character *actor_character(const Actor *actor) {
    return actor->type->character;
}

static inline const Anatomy *actor_anatomy(const Actor *actor) {
    return actor->type->character->anatomy;
}

// An actor's anatomy and flesh are in body space, which several sizes of enemy share. These give
// their measures in the world; a ratio of two of them needs no such care.

static inline float actor_size(const Actor *actor) {
    return actor->type->size;
}

static inline float actor_height(const Actor *actor) {
    return actor_anatomy(actor)->height * actor_size(actor);
}

/// No clip takes the body further than this from where it stands.
static inline float actor_reach(const Actor *actor) {
    return actor_character(actor)->reach * actor_size(actor);
}

static inline float actor_mass(const Actor *actor) {
    return actor->flesh->mass * actor->type->mass_scale;
}

static inline float actor_link_mass(const Actor *actor, int link) {
    return actor->flesh->parts[link].mass * actor->type->mass_scale;
}

static inline Shape link_shape_at_size(Shape shape, float size) {
    shape.half_extents = v3_scale(shape.half_extents, size);
    shape.radius *= size;
    shape.half_length *= size;
    return shape;
}

static inline Shape actor_link_shape(const Actor *actor, int link) {
    return link_shape_at_size(actor->flesh->parts[link].shape, actor_size(actor));
}

static inline bool actor_is_seeded(const Actor *actor) {
    return actor->random.state != 0;
}

/// The stream for whatever is done to it.
static inline Random *actor_random(Simulation *sim, Actor *actor) {
    return actor_is_seeded(actor) ? &actor->random : &sim->random;
}

static inline bool actor_is_piece(const Actor *actor) {
    return !handle_equal(actor->id, actor->origin);
}

static inline bool actor_is_down(const Actor *actor) {
    return actor->alive && actor->down.phase != DOWN_NONE;
}

static inline bool actor_is_reacting(const Actor *actor) {
    return !actor->limp && !handle_is_null(actor->ragdoll);
}
