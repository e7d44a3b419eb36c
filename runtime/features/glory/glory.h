// The glory kill that is playing. Its script sets the eye and the limbs moving between waypoints;
// those motions are functions of game time, so they stay smooth however slowly that runs.
#pragma once

#include "draw/frame.h"
#include "features/glory/attacker_limbs.h"
#include "features/glory/grip.h"
#include "world/schema.h"
#include "world/systems.h"

typedef enum Ease { EASE_SMOOTH, EASE_IN, EASE_OUT, EASE_LINEAR, EASE_OVERSHOOT } Ease;

typedef enum WaypointSpace { WAYPOINT_WORLD, WAYPOINT_VIEW, WAYPOINT_FLESH } WaypointSpace;

/// A place that stands in the world, or moves with the eye or with some flesh.
typedef struct Waypoint {
    WaypointSpace space;
    Rigid pose; ///< In that space.
    Grip flesh;
    Rigid flesh_last_seen;
} Waypoint;

typedef struct Timing {
    float seconds;
    int ease; ///< An Ease.
    Vec3 arc; ///< How far the middle of the way bows out, in the world.
} Timing;

typedef struct Tween {
    Waypoint from, to;
    Timing timing;
    double start;
} Tween;

typedef struct GloryLimb {
    Tween tween;
    float curl_from, curl_to;
    bool resting; ///< It is out of sight, or on its way there.
    bool holding; ///< It is on `tween.to.flesh`, and draws that along `pull`.
    Tween pull;
    float firmness;
} GloryLimb;

/// The camera at one tick.
typedef struct ViewKey {
    Vec3 eye, focus;
    float roll, field_of_view;
    float shake; ///< Radians.
} ViewKey;

typedef struct Glory {
    uint32_t playing, played; ///< Kills are numbered from 1; 0 while none plays.
    GoreEvent event;          ///< Names the kill and its victim, from `name` and `enemy`.
    char name[NAME_CAPACITY], enemy[NAME_CAPACITY];
    Handle victim;
    float turn; ///< The victim's, until `turn_end`.
    double turn_end;
    int return_ticks; ///< Since its script returned; -1 until then.

    Tween eye, focus;
    Waypoint aligned_with; ///< If it is on flesh, the eye is bound for `eye_offset` from it.
    Vec3 eye_offset;
    float roll, field_of_view;
    ViewKey view_key, last_view_key;
    GloryLimb limbs[ATTACKER_LIMB_COUNT];
    float slow_scale, slow_seconds_left;

    float saved_time_scale;
    bool saved_has_camera;
    GoreCamera saved_camera;
    AttackerLimbs model;
    bool model_tried;
} Glory;

extern const System glory_system;

static inline Glory *world_glory(const GoreWorld *world) {
    return SYSTEM_STATE(world, glory);
}

// Its life (glory_system.c)

extern const Field glory_kill_fields[];

/// None may be playing.
void glory_begin(GoreWorld *world, Actor *victim, const char *name, Vec3 eye, Vec3 aim);
/// Its script has returned: the victim dies, and the camera goes back before the kill ends.
void glory_finish(GoreWorld *world);
/// Ends the kill, if one is playing, at once.
void glory_end(GoreWorld *world, const char *cause);
/// Ends the victim's life, but leaves it on its feet until the kill ends.
void glory_kill_victim(GoreWorld *world);

// Its motions (glory_motion.c)

/// The moment at which a frame stands.
typedef struct Moment {
    double time;
    float steps_ago;
    Rigid view; ///< The eye, looking along its -Z.
} Moment;

/// `ticks_ago` is from 0 to 1.
ViewKey glory_view_at(const Glory *glory, float ticks_ago);
Rigid view_key_pose(ViewKey view_key);
/// As of the latest tick.
Moment glory_now(const GoreWorld *world);
Waypoint waypoint_in_world(Vec3 point);
Waypoint waypoint_on_flesh(Simulation *sim, const Grip *flesh);

void glory_reset_motion(GoreWorld *world, Vec3 eye, Vec3 aim, float field_of_view);
/// Brings the eye to `offset` from some flesh, following that until it arrives.
void glory_align_eye(GoreWorld *world, Waypoint flesh, Vec3 offset, Timing timing);
/// Moves the eye on from where it is bound for.
void glory_shift_eye(GoreWorld *world, Vec3 shift, Timing timing);
void glory_move_focus(GoreWorld *world, Waypoint to, Timing timing);
/// Lets go of anything that the limb holds.
void glory_move_limb(GoreWorld *world, AttackerLimb limb, Waypoint to, float curl, Timing timing);
void glory_rest_limb(GoreWorld *world, AttackerLimb limb, Timing timing);
/// Takes hold of the flesh that the limb was moved to, and carries that flesh's centre to `to`.
void glory_pull(GoreWorld *world, AttackerLimb limb, Waypoint to, float firmness, Timing timing);
LimbPose glory_limb_pose(GoreWorld *world, AttackerLimb limb, const Moment *moment);

/// Before each physics step.
void glory_apply_pulls(GoreWorld *world);
/// In each tick.
void glory_advance_view(GoreWorld *world);
