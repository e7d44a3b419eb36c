// Describes a derived anatomy, for `gore inspect`.
#pragma once

#include "anatomy/anatomy.h"
#include "base/text.h"

/// Appends an aligned summary; or, with `json`, the members of an object without its braces, so
/// that the caller can add more after a comma. Angles are in degrees.
void anatomy_report(const Anatomy *anatomy, bool json, Text *text);
