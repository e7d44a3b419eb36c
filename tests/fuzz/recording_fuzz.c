// Any bytes as a recording. What the reader accepts must be written, and read back, unchanged.
#define _POSIX_C_SOURCE 200809L // NOLINT: the C library's own switch, for open_memstream
#include "app/replay/recording.h"

#include <stdlib.h>
#include <string.h>

static bool are_equal(const Entry *a, const Entry *b) {
    for (int i = 0; i < ENTRY_MAX_NUMBERS; i++) {
        // Only an update's seconds are doubles.
        if (a->kind == ENTRY_UPDATE ? a->numbers[i] != b->numbers[i]
                                    : (float)a->numbers[i] != (float)b->numbers[i])
            return false;
    }
    return a->kind == b->kind && a->key == b->key && strcmp(a->text, b->text) == 0;
}

static void check_round_trip(Entry entry) {
    for (int i = 0; entry.kind != ENTRY_UPDATE && i < ENTRY_MAX_NUMBERS; i++)
        entry.numbers[i] = (float)entry.numbers[i];
    char *bytes = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&bytes, &size);
    if (!file) return;
    recording_write_header(file);
    recording_write(file, &entry);
    fclose(file);
    RecordingReader reader;
    Entry again;
    if (!recording_open(&reader, bytes, size) || !recording_next(&reader, &again) ||
        !are_equal(&entry, &again))
        abort();
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size); // NOLINT: libFuzzer's name

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) { // NOLINT
    RecordingReader reader;
    if (!recording_open(&reader, bytes, size)) return 0;
    for (Entry entry; recording_next(&reader, &entry);) check_round_trip(entry);
    return 0;
}
