// The weapon in the attacker's hand. View space has its origin at the eye, +X to the right, +Y up
// and -Z ahead; a weapon's model points along its own +Z.
#pragma once

#include "draw/frame.h"
#include "features/weapons/held_weapon_model.h"
#include "world/schema.h"
#include "world/systems.h"

/// How one weapon is held, as its script declares.
typedef struct WeaponHold {
    const char *weapon;
    const char *model, *folder; ///< The model's name, or null; and where to look for it first.
    Vec3 position, forward, up; ///< At rest, in view space.
    Vec3 muzzle;                ///< In the model's space, as `hilt` is.
    Vec3 hilt;                  ///< Whatever lies beyond it along +Z gets bloody.
    bool has_muzzle, has_hilt;
    float recoil; ///< 1 is a pistol's.
    Vec3 flash;   ///< The colour of the muzzle's flame.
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
    HeldModel model;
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
bool held_weapon_kick_camera(GoreWorld *world, void *state, GoreCamera *camera);
bool held_weapon_draw(GoreWorld *world, void *state, Frame *frame);

extern const System held_weapon_system, flash_system;
