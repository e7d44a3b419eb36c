#include "app/audio/audio_output.h"

#include "app/audio/mixer.h"

#include <SDL.h>
#include <stdio.h>

enum { BUFFER_FRAMES = 512, LONGEST_FILE_BYTES = 32 << 20 };

typedef struct Recording {
    struct Recording *next;
    uint64_t key;
    Samples samples; ///< Empty if the file could not be read.
} Recording;

struct Speaker {
    SDL_AudioDeviceID device;
    Mixer mixer; ///< Shared with the device's thread: lock the device to touch it.
    Recording *recordings;
};

static void fill_buffer(void *mixer, Uint8 *buffer, int bytes) {
    mixer_mix(mixer, (void *)buffer, bytes / (int)(2 * sizeof(float)));
}

Speaker *speaker_open(void) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return NULL;
    Speaker *speaker = SDL_calloc(1, sizeof *speaker);
    if (speaker) {
        speaker->mixer = mixer_start();
        SDL_AudioSpec wanted = {.freq = MIXER_RATE,
                                .format = AUDIO_F32SYS,
                                .channels = 2,
                                .samples = BUFFER_FRAMES,
                                .callback = fill_buffer,
                                .userdata = &speaker->mixer};
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        if (speaker->device) return speaker;
    }
    SDL_free(speaker);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return NULL;
}

void speaker_close(Speaker *speaker) {
    if (!speaker) return;
    SDL_CloseAudioDevice(speaker->device);
    while (speaker->recordings) {
        Recording *recording = speaker->recordings;
        speaker->recordings = recording->next;
        SDL_free(recording->samples.values);
        SDL_free(recording);
    }
    SDL_free(speaker);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

static bool convert(const SDL_AudioSpec *format, const Uint8 *bytes, int size, Samples *samples) {
    SDL_AudioStream *stream = SDL_NewAudioStream(format->format, format->channels, format->freq,
                                                 AUDIO_F32SYS, 1, MIXER_RATE);
    if (!stream) return false;
    if (SDL_AudioStreamPut(stream, bytes, size) == 0 && SDL_AudioStreamFlush(stream) == 0) {
        int converted = SDL_AudioStreamAvailable(stream);
        samples->values = SDL_malloc((size_t)converted);
        if (samples->values) converted = SDL_AudioStreamGet(stream, samples->values, converted);
        if (samples->values && converted > 0) samples->count = converted / (int)sizeof(float);
    }
    SDL_FreeAudioStream(stream);
    return samples->values != NULL;
}

static Samples read_samples(const char *path) {
    Samples samples = {0};
    SDL_AudioSpec format;
    Uint8 *bytes = NULL;
    Uint32 size = 0;
    bool loaded = SDL_LoadWAV(path, &format, &bytes, &size) != NULL;
    if (loaded && size > LONGEST_FILE_BYTES) loaded = SDL_SetError("it is too long") == 0;
    if (!loaded || !convert(&format, bytes, (int)size, &samples))
        fprintf(stderr, "%s: cannot play it: %s\n", path, SDL_GetError());
    SDL_FreeWAV(bytes);
    return samples;
}

static Samples samples_of(Speaker *speaker, const GoreCue *cue) {
    for (const Recording *known = speaker->recordings; known; known = known->next) {
        if (known->key == cue->key) return known->samples;
    }
    Recording *recording = SDL_malloc(sizeof *recording);
    if (!recording) return (Samples){0};
    *recording = (Recording){speaker->recordings, cue->key, read_samples(cue->path)};
    speaker->recordings = recording;
    return recording->samples;
}

void speaker_update(Speaker *speaker, GoreWorld *world, bool paused) {
    if (!speaker) return;
    GoreCamera listener = gore_world_camera(world);
    SDL_LockAudioDevice(speaker->device);
    speaker->mixer.listener = listener;
    speaker->mixer.speed = gore_world_sound_speed(world);
    SDL_UnlockAudioDevice(speaker->device);
    const GoreCue *cue = NULL;
    while ((cue = gore_world_next_cue(world))) {
        Samples samples = samples_of(speaker, cue);
        SDL_LockAudioDevice(speaker->device);
        mixer_play(&speaker->mixer, samples, cue);
        SDL_UnlockAudioDevice(speaker->device);
    }
    SDL_PauseAudioDevice(speaker->device, paused);
}
