// Checks on imported models.
#pragma once

#include "model/model.h"
#include "tests/support/testing.h"

/// Fails the test unless `model` keeps every promise of model/model.h.
void expect_sound_model(const Model *model);
/// Loads a file that must give a sound model.
Model *expect_model(const char *path);
/// The file must be refused with `code`, and a message that has its name and `cause`.
void expect_refusal(const char *path, GoreResult code, const char *cause);

/// The vertex at place `corner` in the mesh's indices.
const GoreVertex *model_corner(const Model *model, int corner);
Vec3 model_bind_position(const Model *model, int corner);
/// Where that vertex is in `clip` at `time`, or at rest with a null clip.
Vec3 model_posed_position(const Model *model, const Clip *clip, float time, int corner);
