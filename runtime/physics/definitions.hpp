// What any back end accepts: the limits and checks on the definitions of physics.h.
#pragma once

#include "physics/geometry.hpp"

namespace gore {

/// Nothing may be further from the origin on any axis: a float's steps are centimetres out there.
constexpr float WORLD_LIMIT_METRES = 1e5f;
constexpr float MAX_SPEED = 120; ///< Metres a second.
/// Masses (kg) and friction are brought within these, which keeps a solver in a float's range.
constexpr float MIN_MASS = 1e-6f, MAX_MASS = 1e9f, MAX_FRICTION = 100;

/// Whether a pose is finite, in the world's range, and has a rotation.
bool is_usable(const Rigid &pose);

// Each of these returns null if the definition can be used, or else what is wrong with it.

const char *find_shape_fault(const Shape &shape);
const char *find_definition_fault(const BodyDef &def);
/// For a ragdoll's link number `index`.
const char *find_definition_fault(const LinkDef &def, int index);
/// Does not check the targets.
const char *find_definition_fault(const ConstraintDef &def);

} // namespace gore
