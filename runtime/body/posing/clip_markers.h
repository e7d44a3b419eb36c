// The markers on the clips that an actor plays: those from their files, and those of its enemy.
#pragma once

#include "body/actor.h"

/// Raises a `marker` for each one that its newest clip and its layers have passed in this step.
void clip_markers_report(Simulation *sim, const Actor *actor);
