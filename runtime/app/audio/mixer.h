// Mixes positioned mono sounds into stereo. It knows no device and no file.
#pragma once

#include <gore/gore.h>

enum { MIXER_RATE = 48000, MIXER_VOICES = 32 };

/// Mono, at MIXER_RATE.
typedef struct Samples {
    float *values;
    int count;
} Samples;

typedef struct Voice {
    Samples samples;
    GoreCue cue; ///< Its strings are not kept.
    double position;
    bool stopping;  ///< It fades out over the next frames that are mixed.
    float gains[2]; ///< As of the last frame mixed.
} Voice;

typedef struct Mixer {
    Voice voices[MIXER_VOICES];
    GoreCamera listener;
    float speed;        ///< Of the cues that slow.
    float mixing_speed; ///< It follows `speed`, so that the pitch glides.
} Mixer;

Mixer mixer_start(void);
/// `samples` must outlive the sound. It replaces one of the same GoreVoiceId. With every voice
/// busy, the one nearest its end gives way, and a loop last of all.
void mixer_play(Mixer *mixer, Samples samples, const GoreCue *cue);
bool voice_is_playing(const Voice *voice);
/// Takes up what gore_world_voice has said of it.
void voice_update(Voice *voice, const GoreVoice *now);
/// Writes `frames` pairs of left and right values, each from -1 to 1.
void mixer_mix(Mixer *mixer, float *output, int frames);
