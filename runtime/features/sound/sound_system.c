// Sounds in a world: declaring them, cueing them, and handing the cues to the host.
#include "features/sound/sound_system.h"

#include "draw/frame.h"
#include "world/world_state.h"

#include <string.h>

/// Below about a third of their pitch, sounds turn into a rumble.
static const float slowest_speed = 0.35f;

typedef struct Sounds {
    SoundBank bank, loading;
    Random random;
    GoreCue reply;
    char path[PATH_CAPACITY];
} Sounds;

const Field cue_fields[] = {
    FIELD(GoreCueDef, position, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreCueDef, has_position)),
    FIELD(GoreCueDef, volume, FIELD_NUMBER, FIELD_RANGE(0, 16)),
    FIELD(GoreCueDef, pitch, FIELD_NUMBER, FIELD_RANGE(0.1f, 10)),
    {0},
};

DEFINE_DEFAULTS(GoreCueDef, gore_cue_def, .volume = 1, .pitch = 1);

bool world_declare_sound(GoreWorld *world, Sound sound) {
    Sounds *sounds = SYSTEM_STATE(world, sound);
    sounds->loading.arena.allocator = &world->allocator;
    return sound_bank_add(&sounds->loading, sound);
}

GoreResult gore_world_play_sound(GoreWorld *world, const char *sound, const GoreCueDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Sounds *sounds = SYSTEM_STATE(world, sound);
    GoreCueDef cue = gore_cue_def();
    if (!world_require(world, sound, "sound") ||
        !schema_accept(cue_fields, def, &cue, &world->error)) {
        return world->error.code;
    }
    Sound *found = sound_bank_find(&sounds->bank, sound, &world->error);
    if (!found) return world->error.code;
    if (found->gory && world->gore_level == GORE_LEVEL_NONE) return GORE_OK;
    sound_bank_cue(&sounds->bank, found, cue, (double)world->clock.ticks / TICKS_IN_A_SECOND,
                   &sounds->random);
    return GORE_OK;
}

const GoreCue *gore_world_next_cue(GoreWorld *world) {
    if (!world) return NULL;
    Sounds *sounds = SYSTEM_STATE(world, sound);
    const WaitingCue *cue = NULL;
    while ((cue = sound_bank_take(&sounds->bank))) {
        // Files are looked for only now, so that a host without sound never pays for it.
        const Sound *sound = &sounds->bank.sounds.items[cue->sound];
        if (!assets_find(&world->sim.assets, sound->folder, sound->files[cue->file],
                         sounds->path)) {
            continue;
        }
        sounds->reply =
            (GoreCue){.sound = sound->name,
                      .path = sounds->path,
                      .key = hash_bytes(sounds->path, strlen(sounds->path),
                                        file_stamp(&world->sim.assets.files, sounds->path)),
                      .has_position = cue->def.has_position,
                      .position = cue->def.position,
                      .reach = sound->reach,
                      .volume = cue->def.volume,
                      .pitch = cue->def.pitch,
                      .slows = sound->slows};
        return &sounds->reply;
    }
    return NULL;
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

static void reset(GoreWorld *world, void *state) {
    Sounds *sounds = state;
    sounds->bank.cues_taken = sounds->bank.cues_made;
    sounds->random = random_stream(world->seed, RANDOM_STREAM_SOUND);
}

static void end_load(GoreWorld *world, void *state, bool succeeded) {
    (void)world;
    Sounds *sounds = state;
    if (succeeded) {
        SoundBank old = sounds->bank;
        sounds->bank = sounds->loading;
        sounds->loading = old;
    }
    sound_bank_clear(&sounds->loading);
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    SoundBank *bank = &((Sounds *)state)->bank;
    for (int i = 0; i < SOUND_MAX_CUES; i++) {
        GoreCueDef *cue = &bank->cues[i].def;
        if (cue->has_position) translate_public(&cue->position, offset);
    }
}

const System sound_system = {.name = "sound",
                             .state_size = sizeof(Sounds),
                             .translate = translate,
                             .destroy = destroy,
                             .reset = reset,
                             .end_load = end_load};
