// A pair of clips as a glory kill plays it, on whichever hero and victim are at hand.
//
// The victim's clip moves it by root motion, and the stage goes with the victim. The hero is warped
// onto that stage. Where the animator's hands touched the animator's victim, the hero's are brought
// to this one: first by moving the two bodies, and then by IK.
#pragma once

#include "features/glory/contacts.h"
#include "features/glory/paired_clips.h"
#include "features/hero/hero_body.h"

typedef struct PerformanceDef {
    float from, speed; ///< Seconds into the clips.
    float fade;        ///< Seconds in which the two come into place.
    Vec3 ahead;        ///< The level way from the hero to the victim.
    bool uses_camera;
} PerformanceDef;

/// One fighter: as the animator posed it, and as it is.
typedef struct Figure {
    FittedClip animated; ///< It has no clip if the rig is no humanoid.
    FittedClip actual;
    const Anatomy *anatomy; ///< The actual one's.
    float size;             ///< Of that in the world.
    Rigid start;            ///< On the stage, which is turned as the world has it.
    Mat4 *animated_skin, *skin;
} Figure;

/// Flesh that has come loose in a hand, and goes where the clip takes that.
typedef struct Carried {
    bool is_on;
    Rigid grip; ///< Its turn in the clip's palm, and how far it was from that in the world.
    float since;
} Carried;

typedef struct Performance {
    bool playing;
    bool has_body; ///< The hero plays it. Otherwise the animator's own rig moves the arms, unseen.
    bool shows_track, has_sunk;
    PerformanceDef def;
    PairedClips clips;
    Arena arena;
    Transform *pose;
    Figure hero, victim;
    HeroRig animated_rig;
    const HeroRig *rig;
    double start_time;
    double gaze_start; ///< Of the focus that it steers.
    Quat turn;         ///< From the stage to the world.
    Vec3 origin;       ///< Where the victim's clip starts in the world.
    Vec3 entry;        ///< Where the hero stood,
    float entry_facing;
    Vec3 warp;  ///< and how far it is from its place on the stage. Below 0, `y` is a crouch.
    float sink; ///< Of the victim's hips.
    Vec3 corrections[HERO_LIMB_COUNT];
    float contact_weights[HERO_LIMB_COUNT];
    Vec3 eye_lead; ///< From the hero's eyes to a first-person camera.
    ClipFit fit;
    LimbPose limbs[ATTACKER_LIMB_COUNT]; ///< As the clip has them now, corrected.
    Carried carried[HERO_ARM_COUNT];
} Performance;

/// Whether the pair can be played on these, which it makes ready. Either may be null.
bool performance_prepare(const PairedClips *pair, const EnemyType *hero, const EnemyType *victim,
                         Error *error);
/// Starts it in the kill that is playing, in place of any other.
bool performance_begin(GoreWorld *world, const PairedClipsDef *clips, PerformanceDef def,
                       Error *error);
/// Hands the hero back to the kill's other motions, and leaves the victim as it is posed.
void performance_stop(GoreWorld *world);
/// The kill is over. A victim that has lived through it stands up.
void performance_end_kill(GoreWorld *world);
void performance_destroy(Performance *performance, Assets *assets);

/// Seconds into the clips.
float performance_time(const GoreWorld *world);
/// In each tick, before the view and the hero are moved.
void performance_tick(GoreWorld *world);

// Fitting the two to each other (performance_fit.c)

/// How many times larger a figure is than on the stage.
float figure_scale(const Figure *figure, const StagedClip *staged);
/// Where the hero's clip starts in the world, before it is warped.
Rigid performance_hero_origin(const Performance *performance);
/// Writes the figure's actual `skin` as its clip alone has it, when that starts at `origin`.
void figure_pose(Figure *figure, Transform *scratch, Rigid origin, float time);
/// Sets the warp to suit the first touch that is to come.
void performance_plan_warp(Performance *performance, const Actor *victim);
/// Moves the warp and the sink on, by `seconds`, towards what the coming moment needs.
void performance_fit_bodies(Performance *performance, const Actor *victim, float time,
                            float seconds);
/// Sets `fit` and `limbs` for a hero that has been posed. `victim` is as it really is.
void performance_fit_limbs(Performance *performance, PosedBody victim, const Flesh *flesh,
                           float time);

// Its camera (performance_camera.c)

/// Whether the track has a clear view from `from` to the end.
bool performance_track_is_clear(const Simulation *sim, const Performance *performance);
/// Moves the attacker's eye and gaze, and shows the track if there is one.
void performance_direct(GoreWorld *world, Actor *victim, float time);
