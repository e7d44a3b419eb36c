// Standing a body so that its hands and boot arrive: its stance, its feet, and the pose they give.
// Everything here is in the world.
#pragma once

#include "body/actor.h"
#include "features/hero/hero_rig.h"

typedef struct LimbGoal {
    LimbPose pose;
    float effort;  ///< From 0, where the limb rests, to 1, where it is at `pose`.
    bool on_flesh; ///< It must arrive, even if the body has to leave the floor.
    bool is_aimed; ///< At a place in the world, as a blade is. It steps in for that.
    float girth;   ///< The radius of what its fingers close round, or 0.
} LimbGoal;

enum { HERO_MOST_OBSTACLES = 6 };

/// How a hero that follows its clips departs from them.
typedef struct ClipFit {
    float crouch, lean;         ///< Metres down, and radians forwards.
    Vec3 ends[HERO_LIMB_COUNT]; ///< Where each wrist and ankle goes.
} ClipFit;

/// What the hero is asked to do in one tick.
typedef struct HeroGoals {
    Vec3 eye, focus;
    Vec3 travel; ///< How far the eye has yet to go. The feet get there first.
    LimbGoal limbs[ATTACKER_LIMB_COUNT];
    Sphere obstacles[HERO_MOST_OBSTACLES]; ///< Its head and trunk keep out of these.
    int obstacle_count;
    bool fights;
    bool stays_put;      ///< Its hips stay over the same spot, wherever `eye` is.
    bool is_watched;     ///< From outside.
    float lowest_floor;  ///< It does not step where the floor is lower.
    float highest_floor; ///< Up to this height, it may be in the air.
    const ClipFit *fit;  ///< Or null.
} HeroGoals;

/// How the trunk stands. The solver reads it as six numbers.
typedef union Stance {
    struct {
        Vec3 hips;               ///< Between the hip joints.
        float pitch, roll, turn; ///< Radians forwards, to its right and to its left, at the chest.
    };
    float values[6];
} Stance;

typedef struct HeroFoot {
    Rigid sole;     ///< See LimbPose.
    Rigid lifted;   ///< Where its step began.
    float progress; ///< Of that step; 1 while it is planted.
} HeroFoot;

/// The joints as the clips alone have them.
typedef struct BaseJoints {
    Vec3 trunk[SEGMENT_LIMBS];
    Vec3 head;
    LimbJoints limbs[HERO_LIMB_COUNT];
    Mat4 placement;
} BaseJoints;

typedef struct HeroBody {
    const HeroRig *rig;
    Actor *actor; ///< It stands on the floor under the hips.
    BaseJoints base;
    Stance stance;
    Vec3 velocity;    ///< Of the hips, smoothed.
    HeroFoot feet[2]; ///< Of ATTACKER_BOOT and HERO_LEFT_LEG.
    float gait;       ///< The share of a walk's or a run's cycle since the right foot lifted.
    bool is_striding; ///< The gait runs.
    float guard;      ///< From 0, standing easy, to 1, with knees bent and fists up.
} HeroBody;

static inline float hero_arm_scale(const HeroBody *body) {
    return body->rig->arm_scale * actor_size(body->actor);
}

static inline float hero_leg_scale(const HeroBody *body) {
    return body->rig->leg_scale * actor_size(body->actor);
}

/// From body space's axes to the world's.
static inline Quat hero_heading(const HeroBody *body) {
    return quat_about(body->actor->facing, v3(0, 1, 0));
}

static inline Rigid rigid_about(Quat turn, Vec3 pivot) {
    return (Rigid){turn, v3_sub(pivot, quat_rotate(turn, pivot))};
}

// The stance (hero_stance.c)

/// Heights above the floor when it stands upright.
float hero_hip_height(const HeroBody *body);
float hero_eye_height(const HeroBody *body);
float hero_highest_reach(const HeroBody *body);
/// How each segment of the trunk moves from the base pose.
void stance_motions(const HeroBody *body, const Stance *stance, Rigid motions[SEGMENT_LIMBS]);
/// Where the eyes are, as a first-person camera needs them: just above and ahead of the neck.
Vec3 stance_eye(const HeroBody *body, const Rigid motions[SEGMENT_LIMBS]);
/// Where a limb's wrist or ankle is when its palm or sole is at `contact`.
Vec3 limb_end_for(const HeroBody *body, int limb, Rigid contact);
/// Moves the stance on by `seconds` towards the goals. With `place`, the hips stay over that.
void stance_solve(HeroBody *body, const HeroGoals *goals, const Vec3 *place, float seconds);

// The feet (hero_feet.c)

/// The height of the first floor at most `depth` under `point`. False if there is none.
bool hero_find_floor(const Simulation *sim, Vec3 point, float depth, float *height);
/// Puts both feet down where they belong.
void hero_plant_feet(const Simulation *sim, HeroBody *body);
/// While the boot has an effort, the other foot carries the body.
void hero_step_feet(const Simulation *sim, HeroBody *body, const HeroGoals *goals, float seconds);

// The pose (hero_pose.c)

/// Writes the pose that its clips give, and notes its joints.
void hero_pose_base(Simulation *sim, HeroBody *body, Mat4 *skin);
/// Turns that pose into the final one. Unless it `stands`, only the fit and the efforts move it.
void hero_pose_finish(const HeroBody *body, const HeroGoals *goals, bool stands, Mat4 *skin);
/// Moves one skin matrix towards another, turning it about `joint` so that it does not shrink.
Mat4 hero_blend_bone(const Mat4 *from, const Mat4 *to, Vec3 joint, float share);
/// The same for each bone.
void hero_blend_skins(const Skeleton *skeleton, Mat4 *skin, const Mat4 *other, float share);
