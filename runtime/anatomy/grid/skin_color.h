// Guesses the colour of the skin under a body's clothes.
#pragma once

#include "anatomy/anatomy.h"

/// Linear RGB. It is black for a body that is not a humanoid, which is taken to wear nothing.
Vec3 skin_color_guess(const Anatomy *anatomy);
