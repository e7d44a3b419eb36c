// Models that ride on an actor's bones. An attachment is known by its name, goes with its flesh
// when the body comes apart, and can be dropped as a loose prop.
#pragma once

#include "assets/sockets.h"
#include "body/actor.h"
#include "body/attachments/dents.h"

#include <gore/attachment.h>

typedef struct Attachment {
    struct Attachment *next; ///< On the same actor, oldest first.
    char name[NAME_CAPACITY];
    ModelAsset *asset;
    const PropModel *model; ///< With `asset`, null for armour that is only a hit volume.
    Socket socket;
    Vec3 anchor; ///< In body space: it goes with the flesh that is nearest to this.
    float mass;  ///< 0 for what suits its size.
    bool is_on;
    Handle prop; ///< What it became when it was dropped. That goes when the actor does.
    const struct Armor *armor; ///< One of its wearer's type; or null, and it catches no hits.
    float health;              ///< When it is new,
    float lost;                ///< and the share of that which hits have taken.
    Dents dents;
} Attachment;

static inline float attachment_health(const Attachment *attachment) {
    return attachment->health * (1 - attachment->lost);
}

#define FOR_EACH_ATTACHMENT(actor, attachment)                                                     \
    for (Attachment * (attachment) = (actor)->attachments; (attachment);                           \
         (attachment) = (attachment)->next)

typedef struct Worn {
    Actor *wearer;
    Attachment *attachment; ///< Null if there is none.
} Worn;

/// Gives the actor a copy of `attachment`, which holds its own reference to the asset. Null if
/// memory ran out.
Attachment *attachment_add(Simulation *sim, Actor *actor, const Attachment *attachment);
/// Frees it, and removes its prop.
void attachment_remove(Simulation *sim, Actor *actor, Attachment *attachment);
void attachments_clear(Simulation *sim, Actor *actor);
/// The one of that name, on or off, that the actor or one of its pieces has.
Worn attachment_find(Actor *actor, const char *name);

/// From its model's space to the world.
Mat4 attachment_matrix(const Attachment *attachment, const Mat4 *skin);

/// Takes it off as a loose prop, which keeps the motion that it had and is thrown as `def` says.
/// One with no model just goes.
bool attachment_drop(Simulation *sim, Worn worn, const GoreSeverDef *def, Error *error);
/// Makes only the prop, at rest at `pose`. Null on failure.
struct Prop *attachment_make_prop(Simulation *sim, Worn worn, Rigid pose, Error *error);
/// Throws a new prop that came off `wearer`.
void throw_dropped(Simulation *sim, Actor *wearer, const struct Prop *prop,
                   const GoreSeverDef *def);

/// `owners[0]` has come apart: each of its attachments goes to the owner of its flesh.
void attachments_share_out(Actor *const *owners, int count);
