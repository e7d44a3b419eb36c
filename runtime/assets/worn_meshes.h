// Telling the meshes that a character wears from those that are its body.
#pragma once

#include "assets/assets.h"

/// The name of `def->worn[index]` if that is a mesh of the character's own model; or null.
static inline const char *own_worn_mesh(const CharacterDef *def, int index) {
    return def->worn[index].path ? NULL : def->worn[index].mesh;
}

/// As anatomy_build, but leaves out each worn mesh that has flesh beneath it.
Anatomy *anatomy_build_undressed(const GoreAllocator *allocator, const Model *model,
                                 const CharacterDef *def, Error *error);
/// The parts of which a mesh that stayed in the body is most of the surface, or else the one that
/// has most of it. 0 if it is not in the body.
uint64_t worn_mesh_parts(const Anatomy *anatomy, const char *mesh);

/// Fills `character->bare_hulls`. False if memory ran out.
bool character_wrap_bare_parts(Character *character);
