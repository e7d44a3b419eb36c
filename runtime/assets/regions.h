// The regions of a body that are each of one substance, and the organs that they bring.
#pragma once

#include "assets/assets.h"

/// Gives each part the index of the last of `def->regions` that names it. Fails, with a suggestion,
/// for a name that is neither a zone nor one of the parts.
bool regions_of_parts(const Anatomy *anatomy, const CharacterDef *def,
                      int regions[ANATOMY_MAX_PARTS], Error *error);
/// Loads the models of its organs, and adds them to its key.
bool character_take_organ_models(Assets *assets, Character *character, const CharacterDef *def,
                                 Error *error);
/// Builds its innards, once it has its anatomy and those models.
bool character_build_innards(const GoreAllocator *allocator, Character *character,
                             const CharacterDef *def, Error *error);
