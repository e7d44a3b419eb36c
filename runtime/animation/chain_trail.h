// The path that a head has taken through the world, and placing a chain of joints along a path.
// Each point of a path is a Rigid whose +Z leads toward the head, and whose +Y is the back.
#pragma once

#include "base/math_types.h"

#include <stdbool.h>

enum { CHAIN_TRAIL_CAPACITY = 256 };

typedef struct ChainTrail {
    Rigid points[CHAIN_TRAIL_CAPACITY]; ///< The head first.
    int count;
    float length;      ///< Of the body. The trail remembers at least twice as much.
    float turn_radius; ///< Asked to turn more tightly than this, the whole trail skids.
} ChainTrail;

/// Forgets the path, and takes a curve through these joints, fewer than the capacity, for it.
void chain_trail_set(ChainTrail *trail, const Rigid *joints, int count);
/// Takes the head to `head`. If that lies behind it, it turns round; or with `may_reverse`, it
/// backs along the trail.
void chain_trail_advance(ChainTrail *trail, Vec3 head, bool may_reverse);
/// Moves all of it rigidly.
void chain_trail_transform(ChainTrail *trail, Rigid motion);

/// Puts the first joint at the start of `path`, and joint i + 1 on the path, `lengths[i]` in a
/// straight line from joint i. The path runs on straight past its end.
void chain_place_joints(const Rigid *path, int path_count, const float *lengths, int joint_count,
                        Rigid *joints);

/// `frame`, turned as little as can be for its +Z to lie along `direction`, unless that is zero.
Quat chain_aim(Quat frame, Vec3 direction);
/// Where a frame's +Z points.
Vec3 chain_heading(Quat frame);
