// Placing a retargeted humanoid's hips and feet, so that its soles touch the floor when and where
// the source's do.
#pragma once

#include "anatomy/motion/retarget_map.h"

/// One leg in the bind pose.
typedef struct Leg {
    int thigh, shin, foot; ///< Bones.
    Vec3 hip, knee, ankle;
    Quat flat;         ///< From a flat foot that points ahead to the foot as it is bound.
    Vec3 heel, ball;   ///< What the foot rolls on, from the ankle of that flat foot.
    float ball_height; ///< Above the floor, when the foot is flat. The heel is on the floor.
} Leg;

typedef struct LegMap {
    const RetargetMap *map;
    bool has_feet; ///< Both rigs have all the bones of both legs. If not, only the hips are placed.
    Leg source[2], target[2];
    Vec3 source_hips, target_hips;
    float scale; ///< The length of the target's legs over the source's.
    float source_length;
    float floor; ///< The height of the floor in the source's current clip.
} LegMap;

LegMap leg_map_build(const RetargetMap *map);

/// The height of the source's lower sole, of those that are about level; or else infinity.
float leg_map_flat_sole_height(const LegMap *legs, const Mat4 *source_skin);
/// Sets `floor` from such heights through a clip. It reorders them.
void leg_map_find_floor(LegMap *legs, float *heights, int count);

/// Where the target's hip centre goes.
Vec3 leg_map_place_hips(const LegMap *legs, const Mat4 *source_skin);
/// Given the target's bones as rotations alone place them, corrects `hips` and the `rotations` of
/// the thighs and shins so that the feet are planted.
void leg_map_plant_feet(const LegMap *legs, const Mat4 *source_skin, const Rigid *motions,
                        Vec3 *hips, Quat *rotations);
