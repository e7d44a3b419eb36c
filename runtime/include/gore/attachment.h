/// Models on an actor's bones, in its hands and in its wounds.
///
/// An attachment is known by its name. Like a part's, that follows the flesh: once a hand is off,
/// asking the enemy for "sword" reaches the sword on that piece. The armour and the weak points
/// that an enemy's definition gives it are attachments too.
#ifndef GORE_ATTACHMENT_H
#define GORE_ATTACHMENT_H

#include <gore/actor.h>

/// On one actor. Beyond that the oldest goes, and those that were given a name go last.
enum { GORE_MAX_ATTACHMENTS = 64 };

/// It needs `model` or `body`, and one of `bone`, `hand` and `point`.
typedef struct GoreAttachDef {
    uint32_t size;
    const char *name;  ///< It replaces any other of this name. With null, one is made up.
    const char *model; ///< A file.
    const char *mesh;  ///< Only this mesh of it, about the mesh's own origin; or null.
    /// A loose body that was made from a model, which is picked up and so removed. With no place
    /// given, it sticks where it is.
    GoreBodyId body;
    /// A part or a bone. The model's origin is at its joint, with the body's axes.
    const char *bone;
    /// "left" or "right". The origin is in the fist, with +Z where it points and +Y at the thumb.
    const char *hand;
    bool has_point;
    GoreVec3 point;     ///< In the world. The origin is there, and it rides on the nearest skin.
    GoreVec3 direction; ///< Of its +Z at `point`. With zero, into the body.
    GoreVec3 offset;    ///< From that place, along its axes.
    GoreQuat rotation;
    float scale;
    float mass; ///< Once it is dropped. With 0, what suits its size.
} GoreAttachDef;

GORE_DEFAULTS(GoreAttachDef, gore_attach_def);
/// It is drawn and saved with the actor, and catches no hits. `name` (optional) receives its name.
GORE_API GoreResult gore_actor_attach(GoreWorld *world, GoreActorId actor, const GoreAttachDef *def,
                                      const char **name);
/// As gore_actor_shed, and `body` (optional) receives the loose body, or a null id if it was not
/// on. The body is shaped by its mesh, and shots pass through it.
GORE_API GoreResult gore_actor_drop(GoreWorld *world, GoreActorId actor, const char *name,
                                    const GoreSeverDef *def, GoreBodyId *body);
/// Takes an attachment away, and leaves nothing. `was_on` is optional.
GORE_API GoreResult gore_actor_detach(GoreWorld *world, GoreActorId actor, const char *name,
                                      bool *was_on);

/// This struct may gain fields.
typedef struct GoreAttachmentState {
    const char *name;
    GoreActorId holder; ///< The enemy or piece that has it now.
    const char *part;
    GoreVec3 position; ///< Of its model's origin.
    GoreQuat rotation;
    float health, max_health; ///< Of armour or a weak point; otherwise 0.
} GoreAttachmentState;

/// `*state` is null if nothing of that name is on.
GORE_API GoreResult gore_actor_attachment(GoreWorld *world, GoreActorId actor, const char *name,
                                          const GoreAttachmentState **state);
/// The name of one that is on the actor or its pieces; null past the last.
GORE_API const char *gore_actor_attachment_name(GoreWorld *world, GoreActorId actor,
                                                uint32_t index);

#endif
