/// What happened in a world, in order. These structs may gain fields: read them through the
/// pointers that Gore gives, and do not copy or allocate them.
#ifndef GORE_EVENT_H
#define GORE_EVENT_H

#include <gore/ids.h>

/// One blow on one actor. Names are never null; those that do not apply are empty.
typedef struct GoreHit {
    const char *part, *zone, *side, *slice, *bone; ///< Where it went in.
    const char *organ;                             ///< The first organ on its path.
    const char *const *through; ///< The parts, bones and organs on its path, in order.
    uint32_t through_count;
    const char *weapon, *damage_type;
    GoreVec3 point, normal; ///< On the skin.
    GoreVec3 direction;     ///< The way it travelled.
    GoreVec3 impulse;       ///< N·s.
    GoreVec3 exit_point;
    bool exits;
    float speed;    ///< At which a blade or a moving body struck; 0 for other hits.
    float distance; ///< From the muzzle, or from the middle of the blast.
    float base_damage, weight;
    float damage;              ///< `base_damage` times `weight`.
    bool on_living, lethal;    ///< It found the actor alive; it killed.
    bool severs, bursts, gibs; ///< Which of the enemy's thresholds it passed.
    uint64_t seed;             ///< That of the shot, blast or slash; or 0.
    uint32_t id; ///< On a living enemy whose health the host keeps, or else 0; see gore/health.h.
    const char *armor;      ///< The armour that stopped it. Such a hit neither wounds nor tears.
    const char *weak_point; ///< The weak point that it struck.
} GoreHit;

/// Every event type, with its name and the fields of GoreEvent that it fills. New ones go last.
#define GORE_EVENT_TYPES(X)                                                                        \
    X(GORE_EVENT_CUSTOM, "custom")                   /* name, fields */                            \
    X(GORE_EVENT_LOG, "log")                         /* message */                                 \
    X(GORE_EVENT_RELOAD, "reload")                   /* nothing more */                            \
    X(GORE_EVENT_SCRIPT_ERROR, "script_error")       /* message, traceback, file, line, source */  \
    X(GORE_EVENT_SPAWN, "spawn")                     /* actor, point */                            \
    X(GORE_EVENT_REMOVE, "remove")                   /* actor, cause */                            \
    X(GORE_EVENT_SHOT, "shot")                       /* weapon, point, direction, distance */      \
    X(GORE_EVENT_IMPACT, "impact")                   /* as a shot; normal; actor if in one */      \
    X(GORE_EVENT_EXPLOSION, "explosion")             /* weapon, point, size */                     \
    X(GORE_EVENT_HIT, "hit")                         /* actor, hit */                              \
    X(GORE_EVENT_DEATH, "death")                     /* actor, cause, and hit if one killed */     \
    X(GORE_EVENT_SEVER, "sever")                     /* actor, part, piece, point, cause */        \
    X(GORE_EVENT_CUT, "cut")                         /* actor, piece, point, normal */             \
    X(GORE_EVENT_GIB, "gib")                         /* actor, point */                            \
    X(GORE_EVENT_SLIVER, "sliver")                   /* actor, point, size, cause, direction */    \
    X(GORE_EVENT_MELT, "melt")                       /* actor, point */                            \
    X(GORE_EVENT_STAGGER, "stagger")                 /* actor */                                   \
    X(GORE_EVENT_RECOVER, "recover")                 /* actor */                                   \
    X(GORE_EVENT_ATTACK, "attack")                   /* actor, point */                            \
    X(GORE_EVENT_LAND, "land")                       /* see GoreEvent.body */                      \
    X(GORE_EVENT_SWING, "swing")                     /* weapon, point, direction, speed */         \
    X(GORE_EVENT_GLORY_KILL, "glory_kill")           /* actor, label */                            \
    X(GORE_EVENT_GLORY_KILL_END, "glory_kill_end")   /* actor, label, cause; see gore/hero.h */    \
    X(GORE_EVENT_BULLETCAM_START, "bulletcam_start") /* actor, weapon, label */                    \
    X(GORE_EVENT_BULLETCAM_END, "bulletcam_end")     /* actor, cause */                            \
    X(GORE_EVENT_ARRIVE, "arrive")                   /* actor, point */                            \
    X(GORE_EVENT_ACTOR_RESTORE, "actor_restore")     /* actor */                                   \
    X(GORE_EVENT_WORLD_RESTORE, "world_restore")     /* nothing more */                            \
    X(GORE_EVENT_PRELOAD, "preload")                 /* label, cause: "ready" or "failed" */       \
    X(GORE_EVENT_KNOCK_DOWN, "knock_down")           /* actor, point */                            \
    X(GORE_EVENT_GET_UP, "get_up")             /* actor, point and direction: how it stands */     \
    X(GORE_EVENT_ORIGIN_SHIFT, "origin_shift") /* point: the new origin, as it was */              \
    X(GORE_EVENT_FALL, "fall")                 /* actor, point, distance: of the drop */           \
    X(GORE_EVENT_CRUSH, "crush")               /* see GoreEvent.body */                            \
    X(GORE_EVENT_STUMBLE, "stumble")           /* actor, point, direction, speed */                \
    X(GORE_EVENT_FOOTFALL, "footfall")         /* actor, part, point, speed */                     \
    X(GORE_EVENT_FRACTURE, "fracture")         /* actor, part, point */                            \
    X(GORE_EVENT_MARKER, "marker")             /* actor, label, cause: the clip's name */          \
    X(GORE_EVENT_ARMOR_BREAK, "armor_break")   /* actor, label, part, point, direction, body */    \
    X(GORE_EVENT_WEAK_POINT_BREAK, "weak_point_break") /* the same, with no body */

#define GORE_EVENT_ENUMERATOR(type, name) type,
typedef enum GoreEventType { GORE_EVENT_TYPES(GORE_EVENT_ENUMERATOR) } GoreEventType;
#undef GORE_EVENT_ENUMERATOR

/// Fields that an event's type does not fill are null or zero.
typedef struct GoreEvent {
    GoreEventType type;
    const char *name;
    double time; ///< Game seconds.
    GoreActorId actor, piece;
    uint32_t actor_number, piece_number; ///< Counted from 1 in order of creation; never reused.
    const char *enemy;                   ///< The name of the actor's definition.
    const GoreHit *hit;
    const char *part, *weapon, *cause;
    const char *label; ///< Which glory kill, camera shot, marker or armour; `name` in JSON and Lua.
    float speed;
    GoreVec3 point, direction, normal;
    float size;     ///< A radius.
    float distance; ///< From the muzzle: to the first thing in a shot's way, or to an impact.
    const char *message, *traceback;
    const char *fields; ///< A custom event's fields, as a JSON object.
    /// Where a script failed, and the text of that line. Empty and 0 if no line is to blame.
    const char *file, *source;
    uint32_t line;
    uint64_t user_data; ///< The actor's; see gore_actor_set_user_data.
    /// What an actor hit in a `land`, or the moving body that squeezes it in a `crush`. Both fill
    /// `actor`, `part`, `point`, `normal` (out of the body) and `speed`. A `crush` also has the
    /// body's `weapon`, and the gap that is left as `distance`.
    GoreBodyId body;
    GoreVec3 impulse; ///< Of a `land`: N·s, given to the actor in that step.
    float force;      ///< Of a `crush`: N, with which the flesh resists.
} GoreEvent;

/// The oldest unread event, or null. It is valid until the next update, tick, or change to the
/// world. A host that never reads events loses nothing else: unread ones are dropped in time.
GORE_API const GoreEvent *gore_world_next_event(GoreWorld *world);

/// The event as one line of JSON, without a newline. Valid until the next call of this function.
GORE_API const char *gore_event_json(GoreWorld *world, const GoreEvent *event);

#endif
