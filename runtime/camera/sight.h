// Whether a camera has room, and what it can see. The level and whole bodies get in its way; the
// pieces that come off them do not.
#pragma once

#include "combat/trace.h"

#include <gore/bulletcam.h>

/// The room that a camera needs round it, so that its near plane cuts nothing. Metres.
#define CAMERA_CLEARANCE 0.08f

void sight_check(Simulation *sim, const GoreCameraCheckDef *def, GoreCameraCheck *check);
/// Whether the point is inside the frame.
bool sight_frames(const GoreCameraCheckDef *def, Vec3 point);
/// Whether a camera can go straight from one place to another without touching the level.
bool sight_path_is_clear(const Simulation *sim, Vec3 from, Vec3 to, float clearance);
/// Moves `*position`, if need be, to a place nearby that has room and from which the level does not
/// hide `subject`. False if there is none.
bool sight_find_place(Simulation *sim, Vec3 subject, Vec3 *position);
