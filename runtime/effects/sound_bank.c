#include "effects/sound_bank.h"

#include "base/text.h"

#include <string.h>

Sound sound_plain(void) {
    return (Sound){.volume = 1,
                   .pitch = 1,
                   .pitch_variation = 0.06f,
                   .reach = 4,
                   .interval = 0.05f,
                   .slows = true};
}

bool sound_bank_add(SoundBank *bank, Sound sound) {
    const char **files = ARENA_NEW(&bank->arena, const char *, sound.file_count);
    if (!files) return false;
    for (int i = 0; i < sound.file_count; i++) {
        files[i] = arena_print(&bank->arena, "%s", sound.files[i]);
        if (!files[i]) return false;
    }
    sound.files = files;
    sound.name = arena_print(&bank->arena, "%s", sound.name);
    sound.folder = arena_print(&bank->arena, "%s", sound.folder);
    return sound.name && sound.folder && ARRAY_PUSH(bank->arena.allocator, &bank->sounds, sound);
}

Sound *sound_bank_find(const SoundBank *bank, const char *name, Error *error) {
    for (int i = 0; i < bank->sounds.count; i++) {
        if (strcmp(bank->sounds.items[i].name, name) == 0) return &bank->sounds.items[i];
    }
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < bank->sounds.count; i++)
        suggestion_consider(&suggestion, bank->sounds.items[i].name);
    error_format(error, GORE_NOT_FOUND, "unknown sound \"%s\"%s", name,
                 suggestion_phrase(&suggestion));
    return NULL;
}

void sound_bank_cue(SoundBank *bank, Sound *sound, GoreCueDef def, double now, Random *random) {
    // An interval of a whole number of ticks must end on that tick, however it rounds.
    const double rounding = 1e-4;
    def.volume *= sound->volume;
    if (now + rounding < sound->silent_until || def.volume <= 0) return;
    sound->silent_until = now + sound->interval;
    // Any file but the last one played.
    int skip = 1 + (int)(random_unit(random) * (sound->file_count - 1));
    sound->last_file = (sound->last_file + skip) % sound->file_count;
    def.pitch *= sound->pitch * (1 + random_between(random, -1, 1) * sound->pitch_variation);
    bank->cues[bank->cues_made++ % SOUND_MAX_CUES] =
        (WaitingCue){(int)(sound - bank->sounds.items), sound->last_file, def};
    if (bank->cues_made - bank->cues_taken > SOUND_MAX_CUES) bank->cues_taken++;
}

const WaitingCue *sound_bank_take(SoundBank *bank) {
    if (bank->cues_taken == bank->cues_made) return NULL;
    return &bank->cues[bank->cues_taken++ % SOUND_MAX_CUES];
}

void sound_bank_clear(SoundBank *bank) {
    if (bank->sounds.items) ARRAY_FREE(bank->arena.allocator, &bank->sounds);
    arena_free(&bank->arena);
    bank->cues_taken = bank->cues_made;
}
