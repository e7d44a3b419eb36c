// The attacker's own body. It is an actor outside the pool, so nothing hits, steps or counts it.
//
// It is posed once in each tick: by a glory kill while one plays, and otherwise to follow the
// attacker. Frames show it between its last two poses.
#pragma once

#include "draw/frame.h"
#include "effects/surface/actor_blood.h"
#include "features/hero/hero_body.h"

/// A hero that is ready to be put in the world.
typedef struct HeroModel {
    EnemyType *type; ///< Null for none.
    HeroRig rig;
    Mat4 *skins; ///< Room for three poses.
    bool third_person;
    bool declared; ///< By a script. Otherwise it is the stock body, kept for whoever calls for it.
} HeroModel;

typedef struct Hero {
    HeroModel model, loading;
    Actor actor;
    HeroBody body;
    Mat4 *previous_skin, *fading_skin;
    float fade;      ///< The share of `fading_skin` that still shows.
    bool is_awaited; ///< A restored save had the stock body, which the load must now build.
    bool awaited_in_third_person;
    bool placed;            ///< It has been posed where it is.
    bool follows_clips;     ///< See hero_follow_clips.
    int64_t performed_tick; ///< The latest in which a kill posed it.
    bool seen_from_within;  ///< A kill's camera is at its eyes, so it is drawn without its head.
    /// Its hands outside kills, from the eye of a 1.8 m person: +X is right, and -Z along the gaze.
    LimbGoal carrying[HERO_ARM_COUNT];
    Vec3 eye;
    ActorBlood blood;
} Hero;

extern const System hero_system;

/// Null if there is none.
Hero *world_hero(const GoreWorld *world);

// Declaring it (hero_model.c)

/// Builds a humanoid or a pair of arms. The caller completes its type's clips.
bool hero_model_create(Assets *assets, const CharacterDef *def, HeroModel *model, Error *error);
void hero_model_release(Assets *assets, HeroModel *model);

// Its life (hero_system.c)

/// Where to build the model of a load that is under way, or one for hero_adopt. It is empty.
HeroModel *hero_loading_model(GoreWorld *world);
/// Takes up that model, which may be empty. Unless a load declared it, it waits to be summoned.
void hero_adopt(GoreWorld *world);
/// Brings a waiting hero into the scene. False if there is none to bring.
bool hero_summon(GoreWorld *world);
/// Whether a frame drawn now has it.
bool hero_is_shown(GoreWorld *world);
/// Its pose in a frame drawn now.
void hero_shown_skin(const GoreWorld *world, Mat4 *skin);
/// Where a palm or the boot's sole is drawn; see LimbPose. False if the hero has no such limb.
bool hero_palm(const GoreWorld *world, AttackerLimb limb, float ticks_ago, Rigid *palm);
/// Of a point that a bone carries, over the latest tick.
Vec3 hero_velocity_at(const GoreWorld *world, int bone, Vec3 bound_point);

// Moving it (hero_motion.c)

/// Stands it upright at once.
void hero_place(GoreWorld *world, Vec3 feet, float facing);
/// Poses it for this tick of a kill.
void hero_perform(GoreWorld *world, const HeroGoals *goals);
/// Poses it for a tick outside kills.
void hero_follow_attacker(GoreWorld *world);
/// While it follows its clips, it is as its animator and its actor's position and facing have it,
/// but for the limbs that have an effort. That ends with the kill.
void hero_follow_clips(GoreWorld *world, bool follows);

// Seeing through its eyes (hero_viewpoint.c)

/// Where a camera at its eyes goes to look at `focus`, with its own shoulders out of the picture.
Vec3 hero_viewpoint(const Hero *hero, Vec3 focus);

// Its blood (hero_blood.c)

void hero_blood_notice(GoreWorld *world, Hero *hero, const GoreEvent *event);
void hero_blood_snapshot(Hero *hero, Snapshot *snapshot);
