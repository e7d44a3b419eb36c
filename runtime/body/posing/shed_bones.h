// Hiding a mesh that has been knocked off an actor, by collapsing the bone that held it.
#pragma once

#include "body/actor.h"

/// The scale of a collapsed bone. It is not 0, so that its matrix keeps an inverse.
#define COLLAPSED_BONE_SCALE 1e-3f

/// Shrinks a bone's vertices into the middle of its part.
Mat4 bone_collapse_matrix(const Anatomy *anatomy, int bone);
/// Hides what a standing actor has shed.
void shed_bones_collapse(const Actor *actor, Mat4 *skin);
