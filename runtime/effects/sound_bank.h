// The sounds that one load has declared.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/random.h"

enum { SOUND_MAX_FILES = 32 };

typedef struct Sound {
    const char *name;
    const char *folder; ///< Where to look for its files first.
    const char *const *files;
    int file_count;
    float volume, pitch, pitch_variation, reach;
    float interval; ///< The fewest unslowed seconds between two of its cues.
    bool slows, gory;
    double silent_until;
    int last_file;
} Sound;

/// A zeroed one is empty, once its arena has an allocator.
typedef struct SoundBank {
    Arena arena;
    ARRAY(Sound) sounds;
} SoundBank;

/// What a sound is unless it says otherwise.
Sound sound_plain(void);

/// Copies all that `sound` points to. False if memory ran out.
bool sound_bank_add(SoundBank *bank, Sound sound);
/// Null, with an error, if there is none.
Sound *sound_bank_find(const SoundBank *bank, const char *name, Error *error);
/// False if its interval has yet to pass at `now`. Otherwise that starts again.
bool sound_take_turn(Sound *sound, double now);
/// Any file but the last one picked.
int sound_pick_file(Sound *sound, Random *random);
/// Leaves it empty and usable.
void sound_bank_clear(SoundBank *bank);
