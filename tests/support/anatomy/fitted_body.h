// A model with its anatomy and innards, for tests.
#pragma once

#include "anatomy/inner.h"

#define ZOMBIE_PATH "content/models/zombie.glb"

typedef struct FittedBody {
    Model *model;
    Anatomy *anatomy;
    Innards *innards;
} FittedBody;

/// Fails the test if any step does.
FittedBody fitted_body_load(const char *path);
void fitted_body_free(FittedBody *body);

/// Fails the test if there is none of that name.
const Inner *inner_named(const Innards *innards, const char *name);
Bounds inner_bounds(const Innards *innards, const Inner *inner);
/// Checks that every edge has one triangle on each side, and every shell encloses a volume.
void expect_closed_shells(const Innards *innards);
