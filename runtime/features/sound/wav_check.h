// Whether a WAV file is whole. The runtime never decodes sounds: the host does.
#pragma once

#include "platform/file.h"

/// Fails, naming the file and its fault, if a decoder could not play all of it.
bool wav_check(const GoreAllocator *allocator, const GoreFiles *files, const char *path,
               Error *error);
