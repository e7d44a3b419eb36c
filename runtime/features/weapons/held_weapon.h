// The weapon in the attacker's hand. View space has its origin at the eye, +X to the right, +Y up
// and -Z ahead. A weapon's space has its origin in the middle of the grip, its blade or barrel
// along +Z and its top at +Y, and is in metres.
#pragma once

#include "draw/frame.h"
#include "features/weapons/held_weapon_model.h"
#include "world/schema.h"
#include "world/systems.h"

/// What the fingers close round: a hilt runs along +Z, and a pistol grip along +Y.
typedef enum WeaponHandle { HANDLE_BY_KIND, HANDLE_HILT, HANDLE_PISTOL } WeaponHandle;

/// How one weapon is held, as its script declares.
typedef struct WeaponHold {
    const char *weapon;
    const char *model, *folder; ///< The model's name, or null; and where to look for it first.
    Vec3 position, forward, up; ///< At rest, in view space.
    Vec3 grip, model_forward, model_up; ///< The weapon's origin and axes, in the model's space.
    float scale;
    /// Declared in the model's space, and kept in the weapon's. Whatever lies beyond the hilt gets
    /// bloody, and `support` is for the left hand.
    Vec3 muzzle, hilt, tip, support;
    bool has_grip, has_muzzle, has_hilt, has_tip, has_support;
    int handle;       ///< A WeaponHandle.
    const char *hand; ///< A model whose hand is drawn with one that has none; or null.
    float recoil;     ///< 1 is a pistol's.
    Vec3 flash;       ///< The colour of the muzzle's flame.
    bool has_trigger;
} WeaponHold;

typedef struct WeaponHolds {
    Arena arena;
    ARRAY(WeaponHold) list;
} WeaponHolds;

/// Where a script has sent the hand, in view space.
typedef struct HandMove {
    Rigid from, to;
    double start;
    float seconds;
    bool to_rest;
} HandMove;

/// What only shows. It moves once in each tick, and is drawn between its last two values.
typedef struct HandMotion {
    Vec3 sway;     ///< Radians of yaw and pitch by which the weapon trails the view.
    Vec3 bob;      ///< Metres, in view space.
    float lowered; ///< From 0 to 1, out of sight.
} HandMotion;

typedef struct HeldWeapon {
    WeaponHolds holds, loading;
    const WeaponHold *hold; ///< Of the weapon in hand, or null.
    HeldModel model, hand;
    /// What `hold` is, except in a glory kill, which may use another weapon or none.
    const WeaponHold *wielded;
    WeaponHold taken; ///< Of a weapon that a kill has taken from its victim.
    bool in_kill;
    bool reversed; ///< In a kill, its blade leaves the fist by the little finger.
    int64_t ready_tick;
    double ready_time;

    HandMove move;
    Rigid previous_pose;
    HandMotion motion, previous_motion;
    GoreAttackerDef last_view;
    float stride, pace;
    double shot_time, kick_time, bloodied_time; ///< -INFINITY for never.
    Vec3 blood_color;
} HeldWeapon;

/// What a weapon's hold is unless it says otherwise.
WeaponHold weapon_hold_default(void);
/// Adds a hold to the load that is under way, copying its strings. False if memory ran out.
bool held_weapon_declare(GoreWorld *world, WeaponHold hold);

/// From its model's space to the weapon's.
Mat4 weapon_hold_fit(const WeaponHold *hold);
/// The right palm, in the weapon's space. Its Y axis runs to the fingers, and its Z axis comes out
/// of the back of the hand.
Rigid held_weapon_palm(const WeaponHold *hold);
/// The same for the weapon in hand, as it is gripped now.
Rigid held_weapon_grip(const HeldWeapon *held);
/// The left palm, for a hold that has a `support`.
Rigid held_weapon_support(const WeaponHold *hold);
/// Whether the weapon in hand has a model, which this loads if need be.
bool held_weapon_has_model(GoreWorld *world, HeldWeapon *held);
/// Puts a weapon in the hand, or with null none, until the glory kill ends. One that is not
/// declared is none.
void held_weapon_use_in_kill(GoreWorld *world, const char *weapon);
/// Null if that weapon is not declared.
const WeaponHold *held_weapon_find(const HeldWeapon *held, const char *weapon);
/// The same as using a weapon in a kill, but with a prop's model, which is `asset`'s. False if
/// memory ran out.
bool held_weapon_take_in_kill(GoreWorld *world, WeaponHold hold, ModelAsset *asset,
                              const PropModel *prop);
/// Goes back to the wielded weapon.
void held_weapon_end_kill(GoreWorld *world);

/// The pose that points a model along `forward`, with its top towards `up`.
Rigid hand_pose_facing(Vec3 position, Vec3 forward, Vec3 up);
/// Sends the hand to a pose in view space, or with null back to rest.
void held_weapon_move(GoreWorld *world, const Rigid *pose, float seconds);
/// The hand in view space at game time `now`, without sway or recoil.
Rigid held_weapon_pose(const HeldWeapon *held, double now);
/// From view space to the world.
Rigid held_weapon_view(const GoreAttackerDef *attacker);
/// Whether pulling the trigger now would use it.
bool held_weapon_is_ready(const GoreWorld *world);
/// Where a shot left the gun in hand; false if it is another's shot.
bool held_weapon_muzzle(GoreWorld *world, const GoreEvent *shot, Vec3 *muzzle);

// Showing it (held_weapon_drawing.c)

void held_weapon_animate(GoreWorld *world, HeldWeapon *held);
/// Tells the hero, if there is one, where its hands hold the weapon between kills.
void held_weapon_carry(GoreWorld *world, const HeldWeapon *held);
bool held_weapon_kick_camera(GoreWorld *world, void *state, GoreCamera *camera);
/// Draws the weapon in hand, if any, in a right palm in the world, without a hand of its own.
bool held_weapon_draw_in_palm(GoreWorld *world, Rigid palm, Frame *frame);
bool held_weapon_draw(GoreWorld *world, void *state, Frame *frame);

extern const System held_weapon_system, flash_system;
