// An actor that the host animates. The host's pose is played as a clip one step long, so whatever
// blends from a clip, adds to one or inherits its motion works on it too.
#pragma once

#include "body/actor.h"

/// `matrices` go from each bone to the world, at the game time `now`. Each must have an inverse.
bool host_pose_set(Simulation *sim, Actor *actor, const Mat4 *matrices, double now, Error *error);
/// Plays `skin` as a still clip, for the next clip to fade from. False if memory ran out.
bool host_pose_hold(Simulation *sim, Actor *actor, const Mat4 *skin);
/// Whether the host's pose, and not a clip, moves it.
bool host_pose_is_active(const Actor *actor);
/// Stands in for a step of clips and walking, while the host animates it.
void host_pose_advance(Actor *actor);
/// Lets clips play again; the next one fades in from the host's last pose.
void host_pose_release(Actor *actor);
/// Frees it. The animator is left at rest if it was still showing that pose.
void host_pose_destroy(Actor *actor);
/// Follows a move of the world, which is then no motion of the actor's. It must have a host pose.
void host_pose_move(Actor *actor, Rigid motion);
