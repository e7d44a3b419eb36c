// A bullet's way through one body: first found, and then carried out.
#pragma once

#include "combat/damage.h"
#include "combat/trace.h"

#include <gore/combat.h>

enum { MAX_PASSAGES = 4, MAX_THROUGH = 24, MAX_PLATES = 4 };

/// One unbroken run of flesh, as distances along a ray.
typedef struct Passage {
    float enter, exit;
    int enter_bone, exit_bone;
} Passage;

/// Armour that a bullet meets besides what its hit is on: on its way in, or after the flesh.
typedef struct Plate {
    const char *name;      ///< It lasts as long as the wearer's type.
    int part, bone;        ///< That wear it.
    float distance, share; ///< Along the ray; and of the weapon's damage, which it takes.
    bool is_behind;
} Plate;

typedef struct Piercing Piercing;

typedef struct Strike {
    Handle actor;
    int part, bone; ///< Where it goes in.
    Ray ray;
    float flown; ///< From the muzzle to the ray's origin.
    Passage passages[MAX_PASSAGES];
    int passage_count;
    float innards; ///< The distance along the ray of the first bone or organ, or INFINITY.
    float stop;    ///< The distance along the ray at which the bullet is spent, or INFINITY.
    const char *through[MAX_THROUGH];
    Plate plates[MAX_PLATES];
    int plate_count;
    GoreHit hit; ///< On the hulls. Read it through `strike_hit`.
    /// Where it crosses the skin, in the scratch arena; null unless `strike_weigh` has
    /// looked.
    const Piercing *piercing;
    bool weighed; ///< `hit.weight` has the scripts' answer, so they are not asked again.
} Strike;

/// Follows `strike->ray` through the actor of the first crossing, and spends `*depth_left`, the
/// metres of flesh that the bullet can still get through. Armour that holds takes all of it, and
/// armour that breaks its share.
void strike_find(Strike *strike, const GoreWeapon *weapon, const Crossing *crossings, int count,
                 float *depth_left);
/// The strike's hit, which points into `strike` and `weapon`.
GoreHit strike_hit(const Strike *strike, const GoreWeapon *weapon);
/// Asks for its weight now, exactly as `strike_land` would. False if memory ran out.
bool strike_weigh(Simulation *sim, const DamageRules *rules, Strike *strike,
                  const GoreWeapon *weapon);
/// Works out its damage and whether it kills, and changes nothing else. If it is to kill, it does
/// when it lands, whatever has changed since.
void strike_predict(Strike *strike, const GoreWeapon *weapon, const DamageRules *rules,
                    const Actor *actor);
/// Moves it rigidly, to follow a body that has moved.
void strike_move(Strike *strike, Rigid motion);
/// Wounds and damages the actor, if it is still there.
bool strike_land(Simulation *sim, const DamageRules *rules, const Strike *strike,
                 const GoreWeapon *weapon, Error *error);

/// The distance along its ray at which the bullet leaves the body, or stops in it.
static inline float strike_end(const Strike *strike) {
    return fminf(strike->stop, strike->passages[strike->passage_count - 1].exit);
}

/// The share of its damage and impulse that a bullet still has.
static inline float strength_left(const GoreWeapon *weapon, float depth_left) {
    return weapon->penetration > 0 ? depth_left / weapon->penetration : 1;
}
