// Sounds in a world: declaring them, and keeping their voices through reloads.
#include "features/sound/sound_system.h"

#include "world/world_state.h"

/// Below about a third of their pitch, sounds turn into a rumble.
static const float slowest_speed = 0.35f;

bool world_declare_sound(GoreWorld *world, Sound sound) {
    Sounds *sounds = SYSTEM_STATE(world, sound);
    sounds->loading.arena.allocator = &world->allocator;
    return sound_bank_add(&sounds->loading, sound);
}

float gore_world_sound_speed(const GoreWorld *world) {
    if (!world || world->clock.ticks == 0) return 1;
    float scale = (float)world->clock.last_tick_length / TIME_UNITS_IN_A_STEP;
    return fmaxf(sqrtf(scale), slowest_speed);
}

static void destroy(GoreWorld *world, void *state) {
    (void)world;
    Sounds *sounds = state;
    sound_bank_clear(&sounds->bank);
    sound_bank_clear(&sounds->loading);
}

static void forget(SoundVoice *voice) {
    *voice = (SoundVoice){.generation = voice->generation};
}

/// Gives a voice the sound of its name in `bank`. A loop is offered to the host again.
static void rebind(SoundVoice *voice, const SoundBank *bank) {
    Error ignored;
    voice->sound = sound_bank_find(bank, voice->sound->name, &ignored);
    if (!voice->sound) {
        forget(voice);
        return;
    }
    voice->file %= voice->sound->file_count;
    voice->waiting = voice->loop;
}

static void reset(GoreWorld *world, void *state) {
    Sounds *sounds = state;
    for (int i = 0; i < MOST_VOICES; i++) forget(&sounds->voices[i]);
    sounds->random = random_stream(world->seed, RANDOM_STREAM_SOUND);
}

static void end_load(GoreWorld *world, void *state, bool succeeded) {
    (void)world;
    Sounds *sounds = state;
    if (succeeded) {
        SoundBank old = sounds->bank;
        sounds->bank = sounds->loading;
        sounds->loading = old;
        for (int i = 0; i < MOST_VOICES; i++) {
            if (sounds->voices[i].sound) rebind(&sounds->voices[i], &sounds->bank);
        }
    }
    sound_bank_clear(&sounds->loading);
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    Sounds *sounds = state;
    for (SoundVoice *voice = sounds->voices; voice < sounds->voices + MOST_VOICES; voice++) {
        if (!voice->has_position) continue;
        locator_translate(&voice->locator, offset);
        translate_point(&voice->position, offset);
    }
}

const System sound_system = {.name = "sound",
                             .state_size = sizeof(Sounds),
                             .translate = translate,
                             .destroy = destroy,
                             .reset = reset,
                             .end_load = end_load};
