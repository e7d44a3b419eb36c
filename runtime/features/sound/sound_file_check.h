// Whether a WAV or Ogg Vorbis file is whole. It is the host that decodes sounds to play them.
#pragma once

#include "platform/file.h"

/// Fails, naming the file and its fault, if a decoder could not play all of it.
bool sound_file_check(const GoreAllocator *allocator, const GoreFiles *files, const char *path,
                      Error *error);
