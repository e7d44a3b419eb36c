#include "app/audio/audio_output.h"

#include "app/audio/sound_decoding.h"

#include <SDL.h>

enum { BUFFER_FRAMES = 512 };

typedef struct CachedSound {
    struct CachedSound *next;
    uint64_t key;
    Samples samples; ///< Empty if the file could not be read.
} CachedSound;

struct AudioOutput {
    SDL_AudioDeviceID device;
    Mixer mixer; ///< Shared with the device's thread: lock the device to touch it.
    CachedSound *sounds;
};

static void fill_buffer(void *mixer, Uint8 *buffer, int bytes) {
    mixer_mix(mixer, (void *)buffer, bytes / (int)(2 * sizeof(float)));
}

AudioOutput *audio_output_open(void) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return NULL;
    AudioOutput *audio = SDL_calloc(1, sizeof *audio);
    if (audio) {
        audio->mixer = mixer_start();
        SDL_AudioSpec wanted = {.freq = MIXER_RATE,
                                .format = AUDIO_F32SYS,
                                .channels = 2,
                                .samples = BUFFER_FRAMES,
                                .callback = fill_buffer,
                                .userdata = &audio->mixer};
        audio->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        if (audio->device) return audio;
    }
    SDL_free(audio);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return NULL;
}

void audio_output_close(AudioOutput *audio) {
    if (!audio) return;
    SDL_CloseAudioDevice(audio->device);
    while (audio->sounds) {
        CachedSound *sound = audio->sounds;
        audio->sounds = sound->next;
        SDL_free(sound->samples.values);
        SDL_free(sound);
    }
    SDL_free(audio);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

static Samples samples_of(AudioOutput *audio, const GoreCue *cue) {
    for (const CachedSound *known = audio->sounds; known; known = known->next) {
        if (known->key == cue->key) return known->samples;
    }
    CachedSound *sound = SDL_malloc(sizeof *sound);
    if (!sound) return (Samples){0};
    *sound = (CachedSound){audio->sounds, cue->key, samples_read(cue->path)};
    audio->sounds = sound;
    return sound->samples;
}

void audio_output_update(AudioOutput *audio, GoreWorld *world, bool paused) {
    if (!audio) return;
    GoreCamera listener = gore_world_camera(world);
    SDL_LockAudioDevice(audio->device);
    audio->mixer.listener = listener;
    audio->mixer.speed = gore_world_sound_speed(world);
    for (Voice *voice = audio->mixer.voices; voice < audio->mixer.voices + MIXER_VOICES; voice++) {
        if (voice_is_playing(voice)) voice_update(voice, gore_world_voice(world, voice->cue.voice));
    }
    SDL_UnlockAudioDevice(audio->device);
    const GoreCue *cue = NULL;
    while ((cue = gore_world_next_cue(world))) {
        Samples samples = samples_of(audio, cue);
        SDL_LockAudioDevice(audio->device);
        mixer_play(&audio->mixer, samples, cue);
        SDL_UnlockAudioDevice(audio->device);
    }
    SDL_PauseAudioDevice(audio->device, paused);
}
