// Reading a WAV or Ogg Vorbis file as the mixer wants it.
#pragma once

#include "app/audio/mixer.h"

/// Empty, after a message, if it cannot be played. Free its values with SDL_free.
Samples samples_read(const char *path);
