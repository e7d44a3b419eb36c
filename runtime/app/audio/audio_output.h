// Plays a world's cues on the default audio device.
#pragma once

#include <gore/gore.h>

typedef struct Speaker Speaker;

/// Null if there is no device. The other functions accept null, and then do nothing.
Speaker *speaker_open(void);
void speaker_close(Speaker *speaker);
/// Starts the new cues, and listens from the world's camera. Call it once a frame.
void speaker_update(Speaker *speaker, GoreWorld *world, bool paused);
