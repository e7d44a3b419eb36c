// Bringing the clips of other files onto a character.
#pragma once

#include "assets/assets.h"

/// Fills the character's `clips` with its model's own, and then those of its first `file_count`
/// clip files. Fails, naming the bones, if a file's clips cannot move this body.
bool character_gather_clips(Character *character, int file_count, Error *error);

/// The humanoid that a model's clips are retargeted from, built once. Null if the model is no
/// humanoid, or memory ran out.
const Anatomy *model_asset_humanoid(ModelAsset *asset, const GoreAllocator *allocator,
                                    Error *error);
