#include "app/audio/sound_decoding.h"

#define STB_VORBIS_HEADER_ONLY
#include <SDL.h>
#include <stb_vorbis.h>
#include <stdio.h>

enum { MAX_DECODED_BYTES = 64 << 20, FLOATS_AT_A_TIME = 4096 };

/// Mono floats, at the file's own rate.
typedef struct Decoded {
    SDL_AudioStream *stream;
    int rate;
} Decoded;

static bool open_stream(Decoded *decoded, SDL_AudioFormat format, int channels, int rate) {
    *decoded =
        (Decoded){SDL_NewAudioStream(format, (Uint8)channels, rate, AUDIO_F32SYS, 1, rate), rate};
    return decoded->stream != NULL;
}

static bool put(SDL_AudioStream *stream, const void *bytes, size_t size) {
    if (size + (size_t)SDL_AudioStreamAvailable(stream) > MAX_DECODED_BYTES)
        return SDL_SetError("it is too long") == 0;
    return SDL_AudioStreamPut(stream, bytes, (int)size) == 0;
}

static bool decode_wav(const void *file, int size, Decoded *result) {
    SDL_AudioSpec format;
    Uint8 *bytes = NULL;
    Uint32 length = 0;
    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(file, size), 1, &format, &bytes, &length)) return false;
    bool decoded = open_stream(result, format.format, format.channels, format.freq) &&
                   put(result->stream, bytes, length);
    SDL_FreeWAV(bytes);
    return decoded;
}

static bool decode_vorbis(const void *file, int size, Decoded *result) {
    stb_vorbis *decoder = stb_vorbis_open_memory(file, size, NULL, NULL);
    if (!decoder) return SDL_SetError("it is not Ogg Vorbis") == 0;
    stb_vorbis_info format = stb_vorbis_get_info(decoder);
    bool decoded = open_stream(result, AUDIO_F32SYS, format.channels, (int)format.sample_rate);
    for (int frames = 1; decoded && frames > 0;) {
        float values[FLOATS_AT_A_TIME];
        frames = stb_vorbis_get_samples_float_interleaved(decoder, format.channels, values,
                                                          FLOATS_AT_A_TIME);
        decoded =
            put(result->stream, values, (size_t)frames * (size_t)format.channels * sizeof(float));
    }
    stb_vorbis_close(decoder);
    return decoded;
}

static bool drain(SDL_AudioStream *stream, Samples *samples) {
    if (SDL_AudioStreamFlush(stream) != 0) return false;
    int size = SDL_AudioStreamAvailable(stream);
    samples->values = SDL_malloc((size_t)size);
    if (samples->values) size = SDL_AudioStreamGet(stream, samples->values, size);
    if (samples->values && size > 0) samples->count = size / (int)sizeof(float);
    return samples->values != NULL;
}

/// SDL's resampler keeps back the end of what it is given, which would make a loop click. So it is
/// given silence after that, and the result is cut to length.
static bool resample(Samples native, int rate, Samples *samples) {
    static const float silence[FLOATS_AT_A_TIME];
    double count = (double)native.count * MIXER_RATE / rate;
    if (count * sizeof(float) > MAX_DECODED_BYTES) return SDL_SetError("it is too long") == 0;
    SDL_AudioStream *stream =
        SDL_NewAudioStream(AUDIO_F32SYS, 1, rate, AUDIO_F32SYS, 1, MIXER_RATE);
    bool done = stream && put(stream, native.values, (size_t)native.count * sizeof(float)) &&
                put(stream, silence, sizeof silence) && drain(stream, samples);
    if (samples->count > count) samples->count = (int)count;
    SDL_FreeAudioStream(stream);
    return done;
}

Samples samples_read(const char *path) {
    Samples native = {0}, samples = {0};
    Decoded decoded = {0};
    size_t size = 0;
    char *file = SDL_LoadFile(path, &size);
    bool read = file && (size <= MAX_DECODED_BYTES || SDL_SetError("it is too long") == 0);
    if (!read ||
        !(SDL_strncmp(file, "OggS", 4) == 0 ? decode_vorbis : decode_wav)(file, (int)size,
                                                                          &decoded) ||
        !drain(decoded.stream, &native) || !resample(native, decoded.rate, &samples))
        fprintf(stderr, "%s: cannot play it: %s\n", path, SDL_GetError());
    SDL_FreeAudioStream(decoded.stream);
    SDL_free(native.values);
    SDL_free(file);
    return samples;
}
