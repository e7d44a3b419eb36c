// The stock bones and organs, modelled in four reference spaces. In all of them +X is the
// character's left, and a paired shape is the left one.
#pragma once

#include "anatomy/inner/shapes/shell_builder.h"

typedef void ShapeFunction(ShellBuilder *shells);

// Trunk space: centimetres in a straight trunk of constant elliptical section, with the hip joints
// at y = 0. The body's own taper and curves come from fitting.
static const float TRUNK_HALF_WIDTH = 16, TRUNK_HALF_DEPTH = 11;
static const float TRUNK_BOTTOM = -7.5f, TRUNK_SHOULDERS = 50, TRUNK_TOP = 55;
static const float TRUNK_SPINE_Z = -5;

ShapeFunction shape_spine, shape_ribs, shape_hip_bone, shape_collarbone;
ShapeFunction shape_heart, shape_left_lung, shape_right_lung, shape_liver, shape_kidney;
ShapeFunction shape_guts, shape_groin;

// Head space: centimetres, with the chin at y = 0 and the skull centred in x and z.
static const Vec3 SKULL_SIZE = {{14.4f, 22, 19.4f}};
/// Where the neck meets the skull.
static const Vec3 SKULL_BASE = {{0, 8.5f, -1.5f}};

/// The middle of the line on which the jaw turns, and the point of the chin.
static const Vec3 JAW_HINGE = {{0, 8.6f, 0}}, JAW_TIP = {{0, 0.1f, 8.9f}};
/// Where the teeth meet.
static const float SKULL_BITE_Y = 4.2f;

ShapeFunction shape_skull, shape_jawbone, shape_brain, shape_eye;

// Limb space: y runs from 0 at the near joint to 1 at the far one; x and z are in limb radii.
ShapeFunction shape_humerus, shape_forearm_bones, shape_femur, shape_shin_bones, shape_long_bone;
/// A column of `count` vertebrae with their spines towards -Z.
void shape_vertebrae(ShellBuilder *shells, int count);

// Section space: as limb space, but x and z run from -1 to 1 across the flesh at each y.
ShapeFunction shape_hand_bones, shape_foot_bones;
/// Its snout points along +Y, and its top is +Z.
ShapeFunction shape_animal_skull;

/// An organ of no particular kind, about the origin.
ShapeFunction shape_lump;
