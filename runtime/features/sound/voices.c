// Voices: cueing sounds, changing them as they play, and telling the host.
#include "features/sound/sound_system.h"
#include "world/world_state.h"

#include <string.h>

const Field cue_fields[] = {
    FIELD(GoreCueDef, position, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreCueDef, has_position)),
    FIELD(GoreCueDef, volume, FIELD_NUMBER, FIELD_RANGE(0, 16)),
    FIELD(GoreCueDef, pitch, FIELD_NUMBER, FIELD_RANGE(0.1f, 10)),
    FIELD(GoreCueDef, loop, FIELD_BOOL, .required = false),
    FIELD(GoreCueDef, seconds, FIELD_NUMBER, FIELD_RANGE(0.001f, INFINITY)),
    FIELD_NAMED("from"),
    {0},
};

DEFINE_DEFAULTS(GoreCueDef, gore_cue_def, .volume = 1, .pitch = 1, .seconds = INFINITY);

static bool has_stopped(GoreWorld *world, SoundVoice *voice) {
    return !voice->sound || envelope_is_over(&voice->envelope, gore_world_time(world)) ||
           (voice->loop && !locator_holds(&voice->locator, &world->sim));
}

/// The place of the oldest voice, sparing loops while there are few.
static SoundVoice *take_place(GoreWorld *world, Sounds *sounds) {
    SoundVoice *oldest = NULL, *oldest_loop = NULL;
    int loops = 0;
    for (SoundVoice *voice = sounds->voices; voice < sounds->voices + MOST_VOICES; voice++) {
        bool is_looping = voice->loop && !has_stopped(world, voice);
        SoundVoice **best = is_looping ? &oldest_loop : &oldest;
        if (!*best || voice->number < (*best)->number) *best = voice;
        loops += is_looping;
    }
    return loops > MOST_LOOPS ? oldest_loop : oldest;
}

static GoreVoiceId id_of(const Sounds *sounds, const SoundVoice *voice) {
    return (GoreVoiceId){(uint32_t)(voice - sounds->voices), voice->generation};
}

GoreResult gore_voice_create(GoreWorld *world, const char *sound, const GoreCueDef *def,
                             GoreVoiceId *voice) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Sounds *sounds = SYSTEM_STATE(world, sound);
    GoreCueDef cue = gore_cue_def();
    if (!world_require(world, sound, "sound") ||
        !schema_accept(cue_fields, def, &cue, &world->error))
        return world->error.code;
    SoundVoice made = {
        .has_position = cue.has_position || anchor_is_set(cue.from),
        .volume = cue.volume,
        .pitch = cue.pitch,
        .loop = cue.loop,
        .waiting = true,
        .envelope = envelope_start(gore_world_time(world), cue.seconds, (GoreCurve){{1}, 1})};
    if (made.has_position && !locator_start(&made.locator, &world->sim, cue.from,
                                            cue.has_position ? &cue.position : NULL, &world->error))
        return world->error.code;
    Sound *found = sound_bank_find(&sounds->bank, sound, &world->error);
    if (!found) return world->error.code;
    if (voice) *voice = (GoreVoiceId){0};
    if (found->gory && world->gore_level == GORE_LEVEL_NONE) return GORE_OK;
    // A loop that starts silent may yet be turned up.
    bool is_due =
        cue.loop || (cue.volume * found->volume > 0 &&
                     sound_take_turn(found, (double)world->clock.ticks / TICKS_IN_A_SECOND));
    if (!is_due) return GORE_OK;
    made.sound = found;
    made.file = sound_pick_file(found, &sounds->random);
    made.detune = 1 + random_between(&sounds->random, -1, 1) * found->pitch_variation;
    locator_position(made.locator, &world->sim, 0, &made.position);
    SoundVoice *place = take_place(world, sounds);
    made.generation = place->generation + 1;
    made.number = ++sounds->voices_made;
    *place = made;
    if (voice) *voice = id_of(sounds, place);
    return GORE_OK;
}

GoreResult gore_world_play_sound(GoreWorld *world, const char *sound, const GoreCueDef *def) {
    return gore_voice_create(world, sound, def, NULL);
}

static SoundVoice *find(GoreWorld *world, GoreVoiceId id) {
    Sounds *sounds = SYSTEM_STATE(world, sound);
    SoundVoice *voice = id.index < MOST_VOICES ? &sounds->voices[id.index] : NULL;
    return voice && voice->sound && voice->generation == id.generation ? voice : NULL;
}

static SoundVoice *find_playing(GoreWorld *world, GoreVoiceId id) {
    SoundVoice *voice = find(world, id);
    if (voice && !has_stopped(world, voice)) return voice;
    error_format(&world->error, GORE_STALE_ID, "that voice has stopped");
    return NULL;
}

GoreResult gore_voice_move(GoreWorld *world, GoreVoiceId voice, GoreVec3 position) {
    if (!world) return GORE_INVALID_ARGUMENT;
    SoundVoice *found = find_playing(world, voice);
    GoreCueDef given = gore_cue_def(), def = given;
    given.has_position = true;
    given.position = position;
    if (!found || !schema_accept(cue_fields, &given, &def, &world->error)) return world->error.code;
    found->has_position = true;
    found->position = v3_from_public(position);
    locator_move(&found->locator, &world->sim, found->position);
    return GORE_OK;
}

GoreResult gore_voice_tune(GoreWorld *world, GoreVoiceId voice, float volume, float pitch) {
    if (!world) return GORE_INVALID_ARGUMENT;
    SoundVoice *found = find_playing(world, voice);
    GoreCueDef given = gore_cue_def(), def = given;
    given.volume = volume;
    given.pitch = pitch;
    if (!found || !schema_accept(cue_fields, &given, &def, &world->error)) return world->error.code;
    found->volume = volume;
    found->pitch = pitch;
    return GORE_OK;
}

GoreResult gore_voice_stop(GoreWorld *world, GoreVoiceId voice, float seconds) {
    if (!world) return GORE_INVALID_ARGUMENT;
    SoundVoice *found = find_playing(world, voice);
    if (!found || !number_check("seconds", seconds, 0, LONGEST_FADE_SECONDS, &world->error))
        return world->error.code;
    envelope_fade_out(&found->envelope, gore_world_time(world), seconds);
    return GORE_OK;
}

/// One whose actor is gone stays where it was last asked about.
static GoreVoice describe(GoreWorld *world, SoundVoice *voice) {
    locator_position(voice->locator, &world->sim, 0, &voice->position);
    float level = envelope_level(&voice->envelope, gore_world_time(world));
    bool is_muted = voice->sound->gory && world->gore_level == GORE_LEVEL_NONE;
    return (GoreVoice){.stopped = has_stopped(world, voice),
                       .has_position = voice->has_position,
                       .position = v3_to_public(voice->position),
                       .volume = is_muted ? 0 : voice->volume * voice->sound->volume * level,
                       .pitch = voice->pitch * (voice->sound->pitch * voice->detune)};
}

const GoreVoice *gore_world_voice(GoreWorld *world, GoreVoiceId voice) {
    SoundVoice *found = world ? find(world, voice) : NULL;
    if (!found) return NULL;
    Sounds *sounds = SYSTEM_STATE(world, sound);
    sounds->voice_reply = describe(world, found);
    return &sounds->voice_reply;
}

static SoundVoice *take_oldest_waiting(Sounds *sounds) {
    SoundVoice *oldest = NULL;
    for (SoundVoice *voice = sounds->voices; voice < sounds->voices + MOST_VOICES; voice++) {
        voice->waiting &= voice->loop || sounds->voices_made - voice->number < MOST_WAITING_CUES;
        if (voice->waiting && (!oldest || voice->number < oldest->number)) oldest = voice;
    }
    if (oldest) oldest->waiting = false;
    return oldest;
}

const GoreCue *gore_world_next_cue(GoreWorld *world) {
    if (!world) return NULL;
    Sounds *sounds = SYSTEM_STATE(world, sound);
    const Assets *assets = &world->sim.assets;
    SoundVoice *voice = NULL;
    while ((voice = take_oldest_waiting(sounds))) {
        // Files are looked for only now, so that a host without sound never pays for it.
        const Sound *sound = voice->sound;
        if (has_stopped(world, voice) ||
            !assets_find(assets, sound->folder, sound->files[voice->file], sounds->path))
            continue;
        uint64_t key = hash_bytes(sounds->path, strlen(sounds->path),
                                  file_stamp(&assets->files, sounds->path));
        // After a reload, a loop starts again only if it would sound otherwise.
        uint64_t cued = hash_bytes(&sound->reach, sizeof sound->reach, key + sound->slows);
        if (voice->cued == cued) continue;
        voice->cued = cued;
        GoreVoice now = describe(world, voice);
        sounds->cue_reply = (GoreCue){.sound = sound->name,
                                      .path = sounds->path,
                                      .key = key,
                                      .has_position = now.has_position,
                                      .position = now.position,
                                      .reach = sound->reach,
                                      .volume = now.volume,
                                      .pitch = now.pitch,
                                      .slows = sound->slows,
                                      .voice = id_of(sounds, voice),
                                      .loop = voice->loop};
        return &sounds->cue_reply;
    }
    return NULL;
}
