// The glory kill that is playing. Its script sets the eye and the limbs moving between waypoints;
// those motions are functions of game time, so they stay smooth however slowly that runs.
#pragma once

#include "draw/frame.h"
#include "features/glory/attacker_limbs.h"
#include "features/glory/grip.h"
#include "features/glory/performance.h"
#include "features/hero/hero.h"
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
    float effort_from; ///< See glory_limb_effort.
    bool resting;      ///< It is out of sight, or on its way there.
    bool follows_clip; ///< A performance keeps `tween.to` where its clip has the limb.
    bool holding;      ///< It is on `tween.to.flesh`, and draws that along `pull`.
    Tween pull;
    float firmness;
} GloryLimb;

/// The camera at one tick.
typedef struct ViewKey {
    Vec3 eye, focus;
    float roll, field_of_view;
    float shake;      ///< Radians.
    Vec3 head_offset; ///< From `eye` to where the hero has its eyes.
} ViewKey;

/// A camera that is not at the attacker's eye, as of the last two ticks.
typedef struct Shot {
    bool is_set;
    int64_t tick; ///< In which it was last set.
    GoreCamera camera, last_camera;
} Shot;

enum { RETURN_TICKS = 16 }; ///< In which the camera goes back, once the script has returned.

typedef struct Glory {
    uint32_t playing, played; ///< Kills are numbered from 1; 0 while none plays.
    GoreEvent event;          ///< Names the kill and its victim, from `name` and `enemy`.
    char name[NAME_CAPACITY], enemy[NAME_CAPACITY];
    Handle victim;
    float turn; ///< The victim's, until `turn_end`.
    double turn_end;
    double first_tick; ///< See Clock.host_ticks.
    int return_ticks;  ///< Since its script returned; -1 until then.

    Tween eye, focus;
    Waypoint aligned_with; ///< If it is on flesh, the eye is bound for `eye_offset` from it.
    Vec3 eye_offset;
    float roll, field_of_view;
    ViewKey view_key, last_view_key;
    GloryLimb limbs[ATTACKER_LIMB_COUNT];
    Shot angle, own_shot; ///< A third-person angle's, and the script's, which beats it.
    Shot track;           ///< An animator's, which beats the angle while it is kept up.
    Performance performance;
    bool has_performed;
    bool cuts_home;           ///< The camera cannot glide back, so it stays until the end.
    GoreAttackerDef attacker; ///< As the kill found it.
    /// For a hero; see HeroGoals. The eye and what is held stay as low as it can have them.
    float lowest_floor, highest_floor, highest_eye, highest_hold;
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
/// Null once it has been removed.
Actor *glory_victim(const GoreWorld *world);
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
/// As far towards `to` as the level lets an eye go.
Vec3 glory_short_of_level(const Simulation *sim, Vec3 from, Vec3 to);
Waypoint waypoint_in_world(Vec3 point);
Waypoint waypoint_on_flesh(Simulation *sim, const Grip *flesh);

void glory_reset_motion(GoreWorld *world, Vec3 eye, Vec3 aim, float field_of_view);
/// Brings the eye to `offset` from some flesh, following that until it arrives.
void glory_align_eye(GoreWorld *world, Waypoint flesh, Vec3 offset, Timing timing);
/// Moves the eye on from where it is bound for.
void glory_shift_eye(GoreWorld *world, Vec3 shift, Timing timing);
/// Turns the victim by `angle`, evenly over some seconds.
void glory_turn_victim(GoreWorld *world, float angle, float seconds);
void glory_move_focus(GoreWorld *world, Waypoint to, Timing timing);
/// Lets go of anything that the limb holds.
void glory_move_limb(GoreWorld *world, AttackerLimb limb, Waypoint to, float curl, Timing timing);
void glory_rest_limb(GoreWorld *world, AttackerLimb limb, Timing timing);
/// Takes hold of the flesh that the limb was moved to, and carries that flesh's centre to `to`.
void glory_pull(GoreWorld *world, AttackerLimb limb, Waypoint to, float firmness, Timing timing);
LimbPose glory_limb_pose(GoreWorld *world, AttackerLimb limb, const Moment *moment);

/// From 0, where the limb rests, to 1, where it is at its pose.
float glory_limb_effort(const GloryLimb *limb, double time);

/// Before each physics step.
void glory_apply_pulls(GoreWorld *world);
/// In each tick.
void glory_advance_view(GoreWorld *world);

// Its camera (glory_camera.c)

/// Shows the kill through `camera`, until it ends or releases that. A camera that is set in each
/// tick moves smoothly between them.
void glory_set_camera(GoreWorld *world, GoreCamera camera);
void glory_release_camera(GoreWorld *world);
/// The same for a third-person angle, which is kept out of the level. With `cuts` it starts afresh.
void glory_set_angle(GoreWorld *world, Vec3 position, Vec3 target, float field_of_view, bool cuts);
/// The same for an animator's third-person camera, which must be set in each tick.
void glory_set_track(GoreWorld *world, GoreCamera camera);
/// Whether the kill is seen through the attacker's eyes.
bool glory_is_first_person(const GoreWorld *world);
/// Towards the sun, for choosing an angle.
GoreVec3 glory_sun_direction(const GoreWorld *world);
/// Decides how the camera goes back.
void glory_plan_return(GoreWorld *world);
bool glory_camera(GoreWorld *world, void *state, GoreCamera *camera);

// Its hero, if there is one (glory_hero.c)

void glory_begin_hero(GoreWorld *world, const Actor *victim, Vec3 eye, Vec3 aim);
/// In each tick: poses it, and brings the attacker along.
void glory_drive_hero(GoreWorld *world);
