// Bones that an X-ray has broken stay broken: in later X-rays, and wherever a wound, a cut or
// melting bares them. It is only for show.
#pragma once

#include "features/bulletcam/breakage.h"
#include "world/systems.h"

extern const System broken_bones_system;

/// Remembers, for the victim and its pieces, what a bullet has done by the end of `track`.
void broken_bones_add(GoreWorld *world, const Actor *victim, const Mat4 *skin, WoundTrack track);
/// Displaces the posed matrices of the victim's shards as they have come to rest, and returns the
/// bones that are broken.
InnerMask broken_bones_displace(GoreWorld *world, const Actor *victim, Mat4 *matrices);
