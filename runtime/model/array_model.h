// A model from a host's arrays, as sound as one from a file.
#pragma once

#include "model/model.h"

#include <gore/model.h>

/// `def` and its sections have today's size. Null on failure, with a message that starts with
/// `name`.
Model *model_from_arrays(const GoreAllocator *allocator, const char *name, const GoreModelDef *def,
                         Error *error);
