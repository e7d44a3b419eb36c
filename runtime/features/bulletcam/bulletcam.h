// The bullet-cam's state, for its own files and its binding. Scripts choose every camera and move
// the bullet; this keeps the promises: the kill lands, the view is clear, and control comes back.
#pragma once

#include "draw/frame.h"
#include "features/bulletcam/breakage.h"
#include "features/projectiles/projectiles.h"
#include "world/schema.h"
#include "world/scripts.h"
#include "world/systems.h"

#include <gore/bulletcam.h>
#include <gore/draw_list.h>

/// What a sequence sets on each tick. Frames fall between two of these.
typedef struct CameraKey {
    Vec3 position, target;
    float field_of_view, roll;
    Vec3 subject;
    float flown; ///< The bullet's distance from the muzzle.
    float spin;  ///< Its angle about its own axis.
} CameraKey;

typedef struct PostEffects {
    float vignette, saturation, contrast, blur, wake;
    Vec3 tint;
    float xray, xray_radius;
} PostEffects;

/// A model that is loaded when it is first drawn.
typedef struct Accessory {
    char path[PATH_CAPACITY];
    ModelAsset *asset;
} Accessory;

typedef struct ActiveCam {
    Prediction shot;
    EnemyType *types[PREDICTION_MAX_VICTIMS]; ///< Held, since the hits' names are theirs.
    int landed;                               ///< Victims that the bullet has been through.
    int subject;                              ///< The victim that the camera is on.
    bool has_key;
    CameraKey key, last_key;
    PostEffects effects, last_effects;
    float time_scale;
    /// How far the subject has strayed from its prediction. The flight bends to follow it.
    Vec3 drift, last_drift;
    Vec3 middle;       ///< Of the subject.
    double first_tick; ///< See Clock.host_ticks.
} ActiveCam;

typedef struct Xrays {
    EnemyType *type;   ///< Held, since its shards may outlast the victim.
    Breakage breakage; ///< Of the latest victim,
    InnerMask inners;  ///< with what was in it before the hit.
    XrayStyle style;
} Xrays;

typedef struct Bulletcam {
    float scope; ///< The field of view through it, or 0.
    Random random;
    bool has_played, is_playing;
    double last_end; ///< Game seconds.
    uint32_t serial; ///< Counts the bullet-cams.
    ActiveCam playing;
    Xrays xrays;
    Accessory bullet_model, gun_model;
    // Room for what the API returns by pointer.
    Prediction prediction;
    Verdict verdict;
    GoreHit hit;
    GoreShotOdds odds;
    GoreCameraCheck check;
} Bulletcam;

extern const System bulletcam_system;
extern const Field view_fields[];

static inline Bulletcam *world_bulletcam(const GoreWorld *world) {
    return SYSTEM_STATE(world, bulletcam);
}

/// Fills the state's `prediction`. It changes nothing else.
bool bulletcam_predict(GoreWorld *world, const GoreShotDef *def);
/// Makes another victim the subject. False if it is gone, or the bullet has been through it.
bool bulletcam_follow(GoreWorld *world, int victim);
/// Moves the bullet, and lands the hits on the bodies that it has come out of.
void bulletcam_move_bullet(GoreWorld *world, float flown);
/// Sets the camera, moving it if the level is in its way. If it has nowhere to go, the cam ends.
void bulletcam_aim(GoreWorld *world, CameraKey key, bool cut);
/// Lands what is left of the shot, and gives back the camera, the clock and control.
void bulletcam_end(GoreWorld *world, const char *cause);
/// The playing bullet's place and direction, for a drift of the victim.
Ray bulletcam_bullet(const ActiveCam *playing, float flown, Vec3 drift);

/// The subject; null if it is gone, or if a reload has given it another body.
Actor *bulletcam_victim(GoreWorld *world);

/// A victim's predicted strike, moved with its body as that stands now.
Strike bulletcam_strike_now(GoreWorld *world, int victim);

// In bulletcam_saving.c

/// The system's hook for both saving and restoring.
void bulletcam_snapshot(GoreWorld *world, void *state, Snapshot *snapshot);

// In bulletcam_xray.c

/// Removes the shards.
void xrays_clear(GoreWorld *world);
void xrays_begin(GoreWorld *world, const Actor *victim, uint64_t seed);
WoundTrack xrays_track(const ActiveCam *playing, float flown, Vec3 drift);
/// The bullet has broken what it will. If it `exits`, it takes shards with it.
void xrays_burst(GoreWorld *world, const Actor *victim, const Mat4 *skin, bool exits);
void xrays_tick(GoreWorld *world);
/// Completes `xray`, which has its strength, centre and radius.
bool xrays_draw_window(GoreWorld *world, Frame *frame, const Actor *victim, WoundTrack track,
                       GoreXray *xray);
bool xrays_draw_shards(GoreWorld *world, Frame *frame);

// In bulletcam_drawing.c

bool bulletcam_camera(GoreWorld *world, void *state, GoreCamera *camera);
bool bulletcam_draw(GoreWorld *world, void *state, Frame *frame);
/// An empty path leaves it with no model.
void accessory_set(GoreWorld *world, Accessory *accessory, const char *path);
