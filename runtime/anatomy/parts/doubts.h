// Warns of what is unlikely in a finished anatomy.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// Each warning ends with the line that settles it, and is not given once the script has that line.
void doubts_report(RigAnalysis *rig);
