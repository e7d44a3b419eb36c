// A mesh for a skeleton that has none, so that it can be analysed as any character is.
#pragma once

#include "model/model.h"

/// A copy of `model` in `arena`, with a rod along each bone. It shares the model's clips and names.
/// Null if memory ran out.
const Model *stand_in_skin_make(const Model *model, Arena *arena);
