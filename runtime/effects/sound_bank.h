// The sounds that one load has declared, and the cues that wait for the host.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/random.h"

#include <gore/sound.h>

enum { SOUND_MAX_FILES = 32, SOUND_MAX_CUES = 48 };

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

typedef struct WaitingCue {
    int sound, file;
    GoreCueDef def;
} WaitingCue;

/// A zeroed one is empty, once its arena has an allocator.
typedef struct SoundBank {
    Arena arena;
    ARRAY(Sound) sounds;
    WaitingCue cues[SOUND_MAX_CUES]; ///< A ring.
    uint64_t cues_made, cues_taken;
} SoundBank;

/// What a sound is unless it says otherwise.
Sound sound_plain(void);

/// Copies all that `sound` points to. False if memory ran out.
bool sound_bank_add(SoundBank *bank, Sound sound);
/// Null, with an error, if there is none.
Sound *sound_bank_find(const SoundBank *bank, const char *name, Error *error);
/// Picks a variation and queues it, unless the sound's interval has yet to pass at `now`.
void sound_bank_cue(SoundBank *bank, Sound *sound, GoreCueDef def, double now, Random *random);
/// The oldest waiting cue, or null.
const WaitingCue *sound_bank_take(SoundBank *bank);
/// Leaves it empty and usable.
void sound_bank_clear(SoundBank *bank);
