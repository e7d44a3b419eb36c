/// Enemies, their corpses and their pieces.
///
/// Parts are named by strings: a part ("left_forearm"), or a zone ("arm") for its largest part.
/// Calls that take things off also accept a slice ("jaw"). A name follows the flesh: once an arm
/// is off, asking the enemy for "left_hand" reaches the hand on that piece.
#ifndef GORE_ACTOR_H
#define GORE_ACTOR_H

#include <gore/ids.h>

typedef struct GorePlaceDef {
    uint32_t size;
    GoreVec3 position; ///< The feet.
    float facing;      ///< About +Y; at 0 the enemy faces +Z.
} GorePlaceDef;

GORE_DEFAULTS(GorePlaceDef, gore_place_def);
/// Makes a living enemy from the script's definition called `enemy`. It plays its idle clip.
GORE_API GoreResult gore_actor_spawn(GoreWorld *world, const char *enemy, const GorePlaceDef *def,
                                     GoreActorId *actor);
GORE_API GoreResult gore_actor_remove(GoreWorld *world, GoreActorId actor);
/// Lists enemies, corpses and pieces: replaces `*actor` with the next, or returns false after the
/// last. Start from a null id. Removing actors on the way is safe.
GORE_API bool gore_world_next_actor(const GoreWorld *world, GoreActorId *actor);

/// Tags the actor with a value of the host's, such as an entity's id or a pointer. Its state and
/// its events carry it from now on, and so do pieces that come off it later.
GORE_API GoreResult gore_actor_set_user_data(GoreWorld *world, GoreActorId actor,
                                             uint64_t user_data);
/// A hidden actor is left out of the draw list and the batches, and is otherwise the same. Pieces
/// that come off it are visible.
GORE_API GoreResult gore_actor_set_visible(GoreWorld *world, GoreActorId actor, bool visible);
/// Moves any actor at once, a corpse or a piece too, so that its state has this position and
/// facing. A limp one keeps its pose and its motion, and wakes. Its pieces stay where they are.
GORE_API GoreResult gore_actor_teleport(GoreWorld *world, GoreActorId actor,
                                        const GorePlaceDef *def);

// Reading. These structs may gain fields; each is valid until the next call that returns one.

typedef struct GoreActorState {
    const char *enemy;
    uint32_t number;    ///< As in events.
    GoreActorId origin; ///< The enemy that a piece came from; for an enemy, itself.
    bool alive, staggered, is_piece;
    bool limp;    ///< Physics moves it, not animation.
    bool resting; ///< Limp, and frozen where it came to rest.
    float health, max_health;
    float mass, height;
    GoreVec3 position; ///< The feet; once it is limp, the centre of mass.
    GoreVec3 velocity;
    float facing;
    uint32_t part_count; ///< Parts that it still holds.
    const char *kind;    ///< "humanoid", "quadruped" or "creature".
    bool powered;        ///< Limp, with muscles that still work; see gore_actor_power.
    bool down;           ///< Alive, and between gore_actor_knock_down and its `get_up` event.
    bool visible;
    uint64_t user_data;
} GoreActorState;

typedef struct GorePartState {
    const char *name, *zone, *side;
    GoreActorId holder; ///< The enemy or piece that has most of it now.
    GoreVec3 position;  ///< A point inside it.
    GoreVec3 pivot;     ///< Where it joins its parent.
    GoreVec3 velocity;
    float mass;
} GorePartState;

GORE_API GoreResult gore_actor_state(GoreWorld *world, GoreActorId actor,
                                     const GoreActorState **state);
/// The name of one of the parts that the actor holds, parents first; null past the last.
GORE_API const char *gore_actor_part_name(GoreWorld *world, GoreActorId actor, uint32_t index);
GORE_API GoreResult gore_actor_part(GoreWorld *world, GoreActorId actor, const char *part,
                                    const GorePartState **state);

// Animating. These do nothing to a limp actor, unless it is powered.

typedef struct GorePlayDef {
    uint32_t size;
    float fade;          ///< Seconds to blend in; a layer also takes them to blend out.
    float speed;         ///< 1 is as authored.
    float start;         ///< Seconds into the clip.
    bool has_loop, loop; ///< Without `has_loop`, only idle, walk, run and stagger loop.
    bool additive;       ///< Adds the clip's motion on top of whatever else plays.
    float weight;        ///< Of an additive layer; 0 stops it.
    /// The clip's travel over the ground, and its turn, move the actor. Walls stop it.
    bool root_motion;
} GorePlayDef;

GORE_DEFAULTS(GorePlayDef, gore_play_def);
/// Plays a role ("idle", "walk", "run", "attack", "hit", "stagger", "death", "death_back",
/// "death_forward") or a clip by its name. A humanoid borrows stock clips for roles that it lacks.
/// `seconds` (optional) receives how long it will take; 0 for a role with no clip.
GORE_API GoreResult gore_actor_play(GoreWorld *world, GoreActorId actor, const char *clip,
                                    const GorePlayDef *def, float *seconds);
/// Puts the actor somewhere at once.
GORE_API GoreResult gore_actor_place(GoreWorld *world, GoreActorId actor, const GorePlaceDef *def);

typedef struct GoreMoveDef {
    uint32_t size;
    GoreVec3 velocity;
    float turn; ///< About +Y, each second.
} GoreMoveDef;

GORE_DEFAULTS(GoreMoveDef, gore_move_def);
/// Keeps the actor moving until the next such call, or its death. Nothing blocks it. The motion is
/// relative to its floor, and it falls off an edge.
GORE_API GoreResult gore_actor_move(GoreWorld *world, GoreActorId actor, const GoreMoveDef *def);

/// Leaves a living enemy reeling, and open to a glory kill, for `seconds`; 0 ends that.
GORE_API GoreResult gore_actor_stagger(GoreWorld *world, GoreActorId actor, float seconds);
/// An enemy's blow. It raises an `attack` event if the enemy is alive, not staggered and not down,
/// and the attacker is within `reach` of any of its parts, with no wall between. `landed`
/// (optional) receives whether it did.
GORE_API GoreResult gore_actor_attack(GoreWorld *world, GoreActorId actor, float reach,
                                      bool *landed);

// Forces

/// With neither `point` nor `part`, a push is shared over the whole body by mass.
typedef struct GorePushDef {
    uint32_t size;
    GoreVec3 impulse;  ///< N·s, at once.
    GoreVec3 velocity; ///< Added to the whole body at once, whatever its mass.
    GoreVec3 force;    ///< N, for `seconds`; it follows the flesh that it pushes.
    float seconds;
    bool has_point;
    GoreVec3 point;
    const char *part;
    float height; ///< Raises the place where the push acts: high topples, low sweeps the legs.
} GorePushDef;

GORE_DEFAULTS(GorePushDef, gore_push_def);
/// Pushes a limp actor. One that still stands borrows a ragdoll, flinches and recovers.
GORE_API GoreResult gore_actor_push(GoreWorld *world, GoreActorId actor, const GorePushDef *def);
/// Goes limp now, in the same pose and with the same motion, and takes the push (optional). A
/// living enemy dies of it, without its death handler.
GORE_API GoreResult gore_actor_ragdoll(GoreWorld *world, GoreActorId actor, const GorePushDef *def);
/// A living enemy falls as a ragdoll, takes the push (optional), lies for `seconds` once it has
/// landed, and gets up. That raises `knock_down` and `get_up`. Meanwhile it can be hurt and is open
/// to glory kills, but does not move or attack. One that lies already starts its wait afresh, so
/// INFINITY keeps it down until another call. A corpse is only pushed.
GORE_API GoreResult gore_actor_knock_down(GoreWorld *world, GoreActorId actor,
                                          const GorePushDef *def, float seconds);
/// Kills a living enemy through its death handler, as a harmless hit on the chest from the front.
GORE_API GoreResult gore_actor_kill(GoreWorld *world, GoreActorId actor);

// Dismembering. An enemy that loses something vital this way dies, without its death handler.

/// How what comes off is thrown, on top of the motion that it had.
typedef struct GoreSeverDef {
    uint32_t size;
    GoreVec3 impulse;  ///< N·s, shared by mass.
    GoreVec3 velocity; ///< Added whatever the mass.
    bool has_scatter;
    /// The speed at which pieces fly apart, tumbling. Without `has_scatter`, 0 for one piece and a
    /// few metres a second for a burst.
    float scatter;
    bool clean; ///< One part comes off as under a blade, with no tatters. Bursts are always ragged.
} GoreSeverDef;

/// What came off, heaviest first; none if there was nothing to part. Valid until the next change.
typedef struct GorePieces {
    const GoreActorId *ids;
    uint32_t count;
} GorePieces;

GORE_DEFAULTS(GoreSeverDef, gore_sever_def);
/// Detaches `part` and everything that hangs on it. Here and below, `def` and `pieces` are
/// optional.
GORE_API GoreResult gore_actor_sever(GoreWorld *world, GoreActorId actor, const char *part,
                                     const GoreSeverDef *def, GorePieces *pieces);
/// Bursts `part` into its slices and spills its organs. What hung on it comes off whole.
GORE_API GoreResult gore_actor_burst(GoreWorld *world, GoreActorId actor, const char *part,
                                     const GoreSeverDef *def, GorePieces *pieces);
/// Tears the body in half at the waist.
GORE_API GoreResult gore_actor_tear(GoreWorld *world, GoreActorId actor, const GoreSeverDef *def,
                                    GorePieces *pieces);
/// Bursts the whole body into its slices and organs. The actor stays as one of them.
GORE_API GoreResult gore_actor_gib(GoreWorld *world, GoreActorId actor, const GoreSeverDef *def,
                                   GorePieces *pieces);
/// Pulls out an organ ("heart", "left_eye", or "lung" for both), leaving a cavity; or a slice.
GORE_API GoreResult gore_actor_rip_out(GoreWorld *world, GoreActorId actor, const char *organ,
                                       const GoreSeverDef *def, GorePieces *pieces);

/// Knocks off a rigid mesh, such as a helmet, by its name in the model; or an attachment. It
/// becomes a loose body, which goes when its wearer does; gore_actor_drop gives its id. `shed`
/// (optional) receives whether it was still on.
GORE_API GoreResult gore_actor_shed(GoreWorld *world, GoreActorId actor, const char *mesh,
                                    const GoreSeverDef *def, bool *shed);

/// Breaks a part of an arm, leg, wing or tail in the middle, where it then bends and flops with
/// its bone standing out; or leaves the "jaw" hanging. That raises `fracture`, and does no damage.
/// `broke` (optional) receives false if it was broken already, is gone, or is not a part that
/// breaks, as a hand, a foot, a head and a torso are not.
GORE_API GoreResult gore_actor_fracture(GoreWorld *world, GoreActorId actor, const char *part,
                                        bool *broke);
GORE_API GoreResult gore_actor_fractured(GoreWorld *world, GoreActorId actor, const char *part,
                                         bool *fractured);

/// A piece that has just come off hangs by strands from its stump for `seconds`, up to 60, and then
/// drops; 0 drops it now. `hangs` (optional) receives false if no such stump is near it.
GORE_API GoreResult gore_actor_dangle(GoreWorld *world, GoreActorId piece, float seconds,
                                      bool *hangs);

typedef struct GoreCutDef {
    uint32_t size;
    GoreVec3 point, normal; ///< The plane, in the world.
    float reach; ///< Only flesh this near to `point` is cut, each limb right through; or INFINITY.
    float scatter; ///< The speed at which the two sides part.
    bool ragged;   ///< It leaves tatters, as a sever does.
} GoreCutDef;

GORE_DEFAULTS(GoreCutDef, gore_cut_def);
/// Cuts the posed body, and any pieces of it that the plane crosses. A miss changes nothing.
GORE_API GoreResult gore_actor_cut(GoreWorld *world, GoreActorId actor, const GoreCutDef *def,
                                   GorePieces *pieces);

typedef struct GoreWoundDef {
    uint32_t size;
    int kind;       ///< A GoreWoundKind.
    GoreVec3 point; ///< In the world; the wound goes on the nearest skin.
    GoreVec3 along; ///< The way that a gash runs.
    bool has_radius;
    float radius; ///< Half of a gash's length. Without `has_radius`, what suits the kind.
} GoreWoundDef;

GORE_DEFAULTS(GoreWoundDef, gore_wound_def);
/// Takes flesh from the skin inward; where that is gone, it goes deeper. It takes no health and
/// severs nothing.
GORE_API GoreResult gore_actor_wound(GoreWorld *world, GoreActorId actor, const GoreWoundDef *def);
/// The share of a part's flesh that this actor still has, from 1 to 0. A zone or a name with no
/// side gives that of all its parts, and null that of the whole body.
GORE_API GoreResult gore_actor_flesh(GoreWorld *world, GoreActorId actor, const char *part,
                                     float *share);

/// The body sinks to its knees, collapses and dissolves over `seconds`, and is then removed.
GORE_API GoreResult gore_actor_melt(GoreWorld *world, GoreActorId actor, float seconds);

#endif
