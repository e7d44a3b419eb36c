// An actor's coats: see gore/substance.h. They are a list of strokes in body space, each painted
// over the last. A stroke is a function of time, so nothing has to be done as it spreads.
#pragma once

#include "body/props/props.h"
#include "body/wounds/body_spot.h"

enum { COAT_KIND_COUNT = GORE_COAT_XRAY + 1 };

/// In enum order, ending with null.
extern const char *const coat_kind_names[];

typedef struct Coat {
    GoreCoatKind kind;
    float amount;
    Vec3 color;
    bool cools;  ///< Its colour fades away once it has spread.
    bool organs; ///< See GoreCoatDef.
    uint64_t parts;
    bool spreads; ///< From `center` to `radius`. Otherwise it fades in.
    bool bounded; ///< It stops at `radius`. Otherwise that is beyond all its parts.
    Vec3 center;
    float radius;
    int64_t start_step;
    float seconds;
} Coat;

typedef struct Coats {
    Coat items[GORE_MAX_COATS];
    int count;
} Coats;

/// See gore_actor_coat.
bool actor_coat(Simulation *sim, Actor *actor, const GoreCoatDef *def, Error *error);
/// The actor's list, which is made if it has none. Null without memory.
Coats *actor_claim_coats(Simulation *sim, Actor *actor);
/// Renumbers their parts by name, and scales them, for another model.
void actor_refit_coats(Actor *actor, const Anatomy *from, const Anatomy *to);

/// The stroke as it stood `steps_ago`.
GoreCoat coat_shown(const Simulation *sim, const Coat *coat, float steps_ago);
/// Whether it has covered all of its parts.
bool coat_is_everywhere(const Simulation *sim, const Coat *coat);

/// From 0 to 1.
float coat_amount_at(const Simulation *sim, GoreCoatKind kind, BodySpot spot);
/// Whether flesh there is frozen.
bool coats_freeze(const Simulation *sim, BodySpot spot);
/// Whether it is frozen or charred, and so does not bleed.
bool coats_seal(const Simulation *sim, BodySpot spot);

/// Coats a prop as the flesh that it has come off is now, but for what gives off light.
void coats_pass_to_prop(const Simulation *sim, BodySpot spot, Prop *prop);

/// The substance whose blood comes out at a point of the world; null if nothing bleeds there.
const Substance *bleeding_near(Simulation *sim, Actor *actor, Vec3 point);

/// How much a stroke covers a point of a bone that has it; see GoreCoat.
static inline float coat_cover(const GoreCoat *coat, Vec3 place) {
    float inside = coat->radius - v3_distance(place, v3_from_public(coat->center));
    return coat->opacity * glm_clamp_zo(inside / coat->edge);
}
