#include "app/audio/mixer.h"

#include <cglm/struct.h>
#include <string.h>

static const float headroom = 0.6f;       ///< Leaves room for a few sounds at once.
static const float widest_pan = 0.8f;     ///< The far ear still hears something.
static const float head_size = 0.5f;      ///< Metres: a sound that is nearer has no clear side.
static const float glide_seconds = 0.08f; ///< The time constant of a change of speed.
static const float limiter_threshold = 0.7f;

static vec3s from_world(GoreVec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

/// Equal-power panning, and a volume that falls as one over the distance.
static void find_gains(const GoreCamera *listener, const GoreCue *cue, float gains[2]) {
    vec3s offset = cue->has_position
                       ? glms_vec3_sub(from_world(cue->position), from_world(listener->position))
                       : glms_vec3_zero();
    vec3s right = glms_vec3_cross(from_world(listener->forward), from_world(listener->up));
    float distance = glms_vec3_norm(offset);
    float pan = widest_pan * glms_vec3_dot(offset, right) / fmaxf(distance, head_size);
    float volume = headroom * cue->volume * cue->reach / fmaxf(distance, cue->reach);
    gains[0] = volume * sqrtf((1 - pan) / 2);
    gains[1] = volume * sqrtf((1 + pan) / 2);
}

Mixer mixer_start(void) {
    return (Mixer){
        .listener = {.forward = {0, 0, -1}, .up = {0, 1, 0}}, .speed = 1, .mixing_speed = 1};
}

static double samples_left(const Voice *voice) {
    if (voice->cue.loop && voice->samples.count > 0) return INFINITY;
    return voice->samples.count - 1 - voice->position;
}

bool voice_is_playing(const Voice *voice) {
    return samples_left(voice) > 0;
}

void voice_update(Voice *voice, const GoreVoice *now) {
    voice->stopping |= now ? now->stopped : voice->cue.loop;
    if (!now) return;
    voice->cue.has_position = now->has_position;
    voice->cue.position = now->position;
    voice->cue.volume = now->volume;
    voice->cue.pitch = now->pitch;
}

void mixer_play(Mixer *mixer, Samples samples, const GoreCue *cue) {
    Voice *chosen = mixer->voices;
    for (Voice *voice = mixer->voices; voice < mixer->voices + MIXER_VOICES; voice++) {
        bool is_same =
            cue->voice.generation && memcmp(&voice->cue.voice, &cue->voice, sizeof cue->voice) == 0;
        if (is_same || samples_left(voice) < samples_left(chosen)) chosen = voice;
        if (is_same) break;
    }
    *chosen = (Voice){.samples = samples, .cue = *cue};
    find_gains(&mixer->listener, cue, chosen->gains);
}

static void mix_voice(const Mixer *mixer, Voice *voice, float *output, int frames) {
    if (!voice_is_playing(voice)) return;
    float gains[2], step = voice->cue.pitch * (voice->cue.slows ? mixer->mixing_speed : 1);
    find_gains(&mixer->listener, &voice->cue, gains);
    if (voice->stopping) gains[0] = gains[1] = 0;
    const Samples *samples = &voice->samples;
    for (int i = 0; i < frames && voice_is_playing(voice); i++) {
        if (voice->position >= samples->count)
            voice->position = fmod(voice->position, samples->count);
        int before = (int)voice->position, after = before + 1 < samples->count ? before + 1 : 0;
        float value = glm_lerp(samples->values[before], samples->values[after],
                               (float)(voice->position - before));
        // A gain that jumped as the listener turns would click.
        for (int ear = 0; ear < 2; ear++) {
            output[2 * i + ear] +=
                value * glm_lerp(voice->gains[ear], gains[ear], (float)i / (float)frames);
        }
        voice->position += step;
    }
    memcpy(voice->gains, gains, sizeof gains);
    if (voice->stopping) *voice = (Voice){0};
}

/// A soft-knee limiter: above the threshold, tanh bends values towards 1 instead of clipping them.
static float soft_limit(float value) {
    const float knee = 1 - limiter_threshold;
    float excess = fabsf(value) - limiter_threshold;
    return excess <= 0 ? value : copysignf(limiter_threshold + knee * tanhf(excess / knee), value);
}

void mixer_mix(Mixer *mixer, float *output, int frames) {
    memset(output, 0, (size_t)frames * 2 * sizeof *output);
    mixer->mixing_speed = glm_lerp(mixer->speed, mixer->mixing_speed,
                                   expf(-(float)frames / MIXER_RATE / glide_seconds));
    for (int i = 0; i < MIXER_VOICES; i++) mix_voice(mixer, &mixer->voices[i], output, frames);
    for (int i = 0; i < 2 * frames; i++) output[i] = soft_limit(output[i]);
}
