// Finding the same bones in two exports of one rig.
#pragma once

#include "model/model.h"

/// Writes, for each bone of `target`, the bone of `source` with its name, or -1. Case, punctuation
/// and namespaces such as "mixamorig:" do not count. False if memory ran out.
bool bones_match(const Skeleton *source, const Skeleton *target, Arena *scratch, int *matches);
