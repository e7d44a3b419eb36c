// The recording format: one entry on each line. See docs/contributors/formats.md.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { RECORDING_VERSION = 2, ENTRY_MAX_NUMBERS = 9, ENTRY_TEXT_CAPACITY = 1024 };

typedef enum EntryKind {
    // What the recording was made with, and what came of it.
    ENTRY_BUILD,
    ENTRY_SEED,
    ENTRY_FILE,
    ENTRY_CHECK,
    // Inputs: each is one call on the world.
    ENTRY_LOAD,
    ENTRY_RELOAD,
    ENTRY_SCENE,
    ENTRY_UPDATE,
    ENTRY_ATTACKER,
    ENTRY_WIELD,
    ENTRY_TRIGGER,
    ENTRY_SEND,
    ENTRY_TIME_SCALE,
    ENTRY_GORE_LEVEL,
    ENTRY_INPUT,
    // From the workbench.
    ENTRY_CONSOLE,
    ENTRY_FORCE,
    ENTRY_SPAWN,
    ENTRY_MODEL,
    ENTRY_QUICK_SAVE,
    ENTRY_QUICK_LOAD,
    ENTRY_RESTORE,
    // Since version 2.
    ENTRY_PRELOADED,
    ENTRY_PHYSICS,
    ENTRY_KIND_COUNT
} EntryKind;

typedef struct Entry {
    EntryKind kind;
    uint64_t key;                      ///< A seed or a hash.
    double numbers[ENTRY_MAX_NUMBERS]; ///< Finite, and in the range of their kind.
    const char *text;                  ///< Null or empty for none.
} Entry;

/// Reads from memory, and allocates nothing.
typedef struct RecordingReader {
    const char *at, *end;
    int line; ///< Of the latest entry, or of the error.
    char text[ENTRY_TEXT_CAPACITY];
    char error[128]; ///< Empty unless reading has failed.
} RecordingReader;

/// Starts on any bytes, which must outlive the reader. False unless they begin as a recording of a
/// known version.
bool recording_open(RecordingReader *reader, const void *bytes, size_t size);
/// False at the end, or on an error. `entry->text` lasts until the next call. A last line with no
/// line feed was cut short by a crash, and is left out.
bool recording_next(RecordingReader *reader, Entry *entry);

void recording_write_header(FILE *file);
void recording_write(FILE *file, const Entry *entry);
