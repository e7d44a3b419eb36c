// Bullets: through bodies, one after another, until they are spent or meet the level.
//
// A flight is a chain of straight segments, one for each physics step, and the first is flown as
// the trigger is pulled. A bullet with no muzzle speed has one segment, as long as its range.
#pragma once

#include "combat/strike.h"

enum { BULLET_MAX_SEGMENTS = 240, BULLET_REMEMBERED_ACTORS = 4 };

typedef struct Bullet {
    GoreWeapon stats; ///< Read them through `bullet_weapon`.
    /// Copies, since a bullet can outlive the load that declared its weapon.
    char name[NAME_CAPACITY], damage_type[NAME_CAPACITY];
    Vec3 position, direction;
    float speed, flown;
    float depth_left; ///< The flesh that it can still get through.
    int segments_flown;
    uint64_t seed; ///< For its hits.
    /// The latest that it struck: one that straddles two segments is struck once.
    Handle struck[BULLET_REMEMBERED_ACTORS];
    int struck_count;
    uint32_t layers; ///< As in GoreShotDef, with `ignored`.
    Handle ignored;
} Bullet;

/// Where a bullet comes to rest.
typedef struct Impact {
    bool happens;
    Handle actor, body; ///< One of these is null.
    Vec3 point, direction, normal;
    float distance, impulse;
} Impact;

/// What one segment meets.
typedef struct FlightSegment {
    Strike *strikes; ///< In the simulation's scratch arena, nearest first.
    int strike_count;
    Impact impact;
    bool is_last;
} FlightSegment;

/// A bullet that has flown its first segment, and has harmed nothing yet.
typedef struct Launch {
    Bullet muzzle; ///< As it was fired.
    Bullet bullet; ///< At the end of the segment.
    FlightSegment segment;
} Launch;

/// One pellet, which strays from the unit vector `aim` by the weapon's spread.
Bullet bullet_load(const GoreWeapon *weapon, Vec3 origin, Vec3 aim, Random *random);
/// Gives it the layers of its shot, and the actor to ignore.
void bullet_filter(Bullet *bullet, const GoreShotDef *shot);
/// Its weapon, whose names point into the bullet.
GoreWeapon bullet_weapon(const Bullet *bullet);
/// Moves the bullet over its next segment, among actors as they will stand in `steps_ahead`. It
/// changes nothing else. False if memory ran out.
bool bullet_advance(Simulation *sim, Bullet *bullet, Vec3 wind, int steps_ahead,
                    FlightSegment *segment);
/// Flies a loaded bullet's first segment. It changes nothing. False if memory ran out.
bool bullet_launch(Simulation *sim, Bullet bullet, Vec3 wind, Launch *launch);
/// Harms what a segment has met.
bool bullet_land_segment(Simulation *sim, const DamageRules *rules, const Bullet *bullet,
                         const FlightSegment *segment, Error *error);
/// Reports the impact, and pushes a loose body.
void bullet_land(Simulation *sim, const Bullet *bullet, const Impact *impact);
/// Raises the `shot` event. With a bullet that lands `at_once`, it says how far the line of fire is
/// clear for that.
void bullet_report_shot(Simulation *sim, const GoreWeapon *weapon, Vec3 origin, Vec3 aim,
                        const Launch *at_once);
