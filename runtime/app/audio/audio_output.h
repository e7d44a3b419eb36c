// Plays a world's cues on the default audio device.
#pragma once

#include <gore/gore.h>

typedef struct AudioOutput AudioOutput;

/// Null if there is no device. The other functions accept null, and then do nothing.
AudioOutput *audio_output_open(void);
void audio_output_close(AudioOutput *audio);
/// Starts the new cues, and listens from the world's camera. Call it once a frame.
void audio_output_update(AudioOutput *audio, GoreWorld *world, bool paused);
