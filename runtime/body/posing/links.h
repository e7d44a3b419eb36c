// How the links of a ragdoll relate to the parts of an anatomy and to a pose.
#pragma once

#include "anatomy/flesh.h"
#include "base/math.h"

/// Where `skin` puts the link for a part.
Rigid link_pose(const Anatomy *anatomy, const FleshPart *part, const Mat4 *skin);
/// That pose's position, at a fraction of the cost.
Vec3 link_position(const Anatomy *anatomy, const FleshPart *part, const Mat4 *skin);
/// For each part of the anatomy, the entry of `flesh->parts` that holds it or is nearest to it.
void flesh_nearest_links(const Anatomy *anatomy, const Flesh *flesh, int links[ANATOMY_MAX_PARTS]);
/// The entry of `flesh->parts` that holds `part`, or NO_LINK.
int flesh_link_of(const Flesh *flesh, int part);
