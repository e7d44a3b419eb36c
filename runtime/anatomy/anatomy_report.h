// Describes a derived anatomy, for `gore inspect`.
#pragma once

#include "anatomy/anatomy.h"
#include "base/text.h"

typedef struct ReportScale {
    float size, mass;
} ReportScale;

/// Appends an aligned summary; or, with `json`, the members of an object without its braces, so
/// that the caller can add more after a comma. Angles are in degrees. Lengths and masses are
/// multiplied by `scale`, for an enemy that shares the anatomy at another size.
void anatomy_report(const Anatomy *anatomy, ReportScale scale, bool json, Text *text);
