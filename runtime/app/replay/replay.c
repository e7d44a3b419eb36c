#include "app/replay/replay.h"

#include "app/commands/commands.h"
#include "app/input_file.h"
#include "platform/file.h"

#include <gore/internal/loaded_files.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool file_is_recording(const char *path) {
    char start[64];
    size_t size = 0;
    const char *problem = NULL;
    FILE *file = input_open(path, &size, &problem);
    if (!file) return false;
    RecordingReader reader;
    bool is_recording = recording_open(&reader, start, fread(start, 1, sizeof start, file));
    fclose(file);
    return is_recording;
}

bool replay_open(Replay *replay, const Options *options) {
    const char *path = options->files[0];
    size_t size = 0;
    *replay = (Replay){.options = options, .bytes = input_read(path, &size)};
    if (!replay->bytes) return false;
    Options seeded = *options;
    RecordingReader *reader = &replay->reader;
    recording_open(reader, replay->bytes, size);
    seeded.physics = GORE_PHYSICS_WIDE; // Version 1 does not say.
    for (Entry entry; recording_next(reader, &entry);) {
        if (entry.kind == ENTRY_PHYSICS && !physics_parse(entry.text, &seeded.physics))
            snprintf(reader->error, sizeof reader->error, "\"physics\" takes wide or bullet");
        if (entry.kind == ENTRY_SEED) seeded.seed = entry.key;
        if (entry.kind == ENTRY_UPDATE) replay->length += entry.numbers[0];
    }
    if (reader->error[0]) {
        fprintf(stderr, "%s:%d: %s\n", path, reader->line, reader->error);
        return false;
    }
    recording_open(reader, replay->bytes, size);
    replay->inputs.world = open_world(&seeded);
    if (replay->inputs.world) gore_workbench_hold_preloads(replay->inputs.world);
    return replay->inputs.world != NULL;
}

void replay_close(Replay *replay) {
    gore_world_destroy(replay->inputs.world);
    free(replay->inputs.quick_save);
    free(replay->bytes);
}

static void print_location(const Replay *replay) {
    fprintf(stderr, "%s:%d: ", replay->options->files[0], replay->reader.line);
}

static void compare_build(const Replay *replay, const Entry *entry) {
    bool same_version = strcmp(entry->text, GORE_VERSION) == 0;
    if (same_version && entry->key == app_hash()) return;
    print_location(replay);
    fprintf(stderr, "warning: it was recorded with another build (of version %s; this is %s)\n",
            entry->text, GORE_VERSION);
}

/// Files are matched by name and not by folder, since those differ between machines.
static void compare_file(const Replay *replay, const Entry *entry) {
    const char *path = NULL;
    bool is_used = false;
    for (uint32_t place = 0; (path = gore_workbench_next_file(replay->inputs.world, &place));) {
        if (strcmp(path_file_name(path), path_file_name(entry->text)) != 0) continue;
        if (gore_workbench_hash_file(path) == entry->key) return;
        is_used = true;
    }
    print_location(replay);
    fprintf(stderr, "warning: %s %s\n", entry->text,
            is_used ? "differs from the one that was recorded" : "was in use, and now is not");
}

static void read_events(Replay *replay) {
    for (const GoreEvent *event; (event = inputs_next_event(&replay->inputs));) {
        if (replay->prints_events) puts(gore_event_json(replay->inputs.world, event));
        if (event->type == GORE_EVENT_SCRIPT_ERROR) print_script_error(event);
    }
}

static void compare_events(Replay *replay, uint64_t digest) {
    if (replay->diverged || digest == replay->inputs.digest) return;
    replay->diverged = true;
    print_location(replay);
    fprintf(stderr, "the events differ from the recording's, from t = %.2f\n",
            gore_world_time(replay->inputs.world));
}

static void apply(Replay *replay, Entry entry) {
    const char *recording = replay->options->files[0];
    char path[2 * ENTRY_TEXT_CAPACITY];
    if (entry_names_file(&entry) && !path_is_absolute(entry.text)) {
        snprintf(path, sizeof path, "%.*s%s", (int)(path_file_name(recording) - recording),
                 recording, entry.text);
        entry.text = path;
    }
    if (entry.kind == ENTRY_LOAD && replay->options->script) entry.text = replay->options->script;
    if (entry.kind == ENTRY_UPDATE) replay->seconds += entry.numbers[0];
    if (inputs_apply(&replay->inputs, entry) != GORE_OK) {
        print_location(replay);
        fprintf(stderr, "warning: %s\n", gore_world_error(replay->inputs.world));
    }
    read_events(replay);
}

void replay_until(Replay *replay, double seconds) {
    // Even its first moment comes after the scene has started.
    while (!replay->ended && (replay->seconds < seconds || replay->seconds == 0)) {
        Entry entry;
        if (!recording_next(&replay->reader, &entry)) {
            replay->ended = true;
        } else if (entry.kind == ENTRY_BUILD) {
            compare_build(replay, &entry);
        } else if (entry.kind == ENTRY_FILE) {
            compare_file(replay, &entry);
        } else if (entry.kind == ENTRY_CHECK) {
            compare_events(replay, entry.key);
        } else {
            apply(replay, entry);
        }
    }
}

int command_replay(const Options *options) {
    Replay replay;
    bool opened = replay_open(&replay, options);
    replay.prints_events = true;
    if (opened) replay_until(&replay, INFINITY);
    replay_close(&replay);
    return opened && !replay.diverged ? EXIT_SUCCESS : EXIT_FAILURE;
}
