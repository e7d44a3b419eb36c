// The clips that a humanoid borrows from the stock characters, for roles that its model lacks.
#pragma once

#include "assets/enemy_type.h"

/// A clip that stands in for `role` and is empty until it is played. Null unless the character is a
/// humanoid and the stock model is on the search path.
const Clip *stock_clip_offer(Character *character, Role role);
/// The clip to play for a role, which is borrowed now if need be; or null.
const Clip *enemy_type_clip(const EnemyType *type, Role role);
