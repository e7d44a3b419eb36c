// What the fuzzers try on each input. tests/unit/robustness/fuzz_cases_test.c replays their saved
// cases. Each function fails the test unless its input is refused with a message, or gives a sound
// result.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// Loads the bytes as a glTF or GLB file; if that gives a rigged model, slices and cuts it too.
void fuzz_gltf(const uint8_t *bytes, size_t size);
/// The bytes choose a body, or draw and damage one, and then pose, cut and sever it.
void fuzz_cutter(const uint8_t *bytes, size_t size);
