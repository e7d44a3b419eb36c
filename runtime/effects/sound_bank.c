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

bool sound_take_turn(Sound *sound, double now) {
    // An interval of a whole number of ticks must end on that tick, however it rounds.
    const double rounding = 1e-4;
    if (now + rounding < sound->silent_until) return false;
    sound->silent_until = now + sound->interval;
    return true;
}

int sound_pick_file(Sound *sound, Random *random) {
    int skip = 1 + (int)(random_unit(random) * (sound->file_count - 1));
    sound->last_file = (sound->last_file + skip) % sound->file_count;
    return sound->last_file;
}

void sound_bank_clear(SoundBank *bank) {
    if (bank->sounds.items) ARRAY_FREE(bank->arena.allocator, &bank->sounds);
    arena_free(&bank->arena);
}
