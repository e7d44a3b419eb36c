#include "app/replay/inputs.h"

#include "app/commands/commands.h"
#include "app/input_file.h"
#include "app/output_file.h"
#include "app/saved_games.h"
#include "platform/file.h"
#include "platform/loader.h"

#include <gore/internal/loaded_files.h>
#include <gore/internal/workbench.h>

#include <stdlib.h>
#include <string.h>

static GoreVec3 vector_at(const double *numbers) {
    return (GoreVec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
}

static GoreResult set_attacker(GoreWorld *world, const double *numbers) {
    GoreAttackerDef attacker = gore_attacker_def();
    attacker.position = vector_at(numbers);
    attacker.eye = vector_at(numbers + 3);
    attacker.forward = vector_at(numbers + 6);
    return gore_world_set_attacker(world, &attacker);
}

static GoreResult load(GoreWorld *world, const char *path) {
    GoreScriptDef def = gore_script_def();
    def.path = path;
    def.fallback_scene = PLAY_FALLBACK_SCENE;
    return gore_world_load(world, &def);
}

static GoreResult quick_save(Inputs *inputs) {
    const void *bytes = NULL;
    size_t size = 0;
    GoreResult result = gore_world_save(inputs->world, &bytes, &size);
    if (result != GORE_OK) return result;
    char *copy = realloc(inputs->quick_save, size);
    if (!copy) return GORE_OUT_OF_MEMORY;
    inputs->quick_save = memcpy(copy, bytes, size);
    inputs->quick_save_size = size;
    return GORE_OK;
}

static GoreResult quick_load(Inputs *inputs) {
    GoreResult result = gore_world_restore(inputs->world, inputs->quick_save,
                                           inputs->quick_save_size, NULL, &inputs->losses);
    if (result == GORE_OK) print_losses(inputs->losses);
    return result;
}

/// The file becomes the quick save.
static GoreResult restore(Inputs *inputs, const char *path) {
    free(inputs->quick_save);
    inputs->quick_save = input_read(path ? path : "", &inputs->quick_save_size);
    if (!inputs->quick_save) inputs->quick_save_size = 0;
    return quick_load(inputs);
}

static GoreResult execute(Inputs *inputs, const Entry *entry) {
    GoreWorld *world = inputs->world;
    const char *text = entry->text && entry->text[0] ? entry->text : NULL;
    switch (entry->kind) {
    case ENTRY_LOAD:
        return load(world, text);
    case ENTRY_RELOAD:
        gore_workbench_reload(world);
        return GORE_OK;
    case ENTRY_SCENE:
        return gore_world_start_scene(world);
    case ENTRY_UPDATE:
        return gore_world_update(world, entry->numbers[0]);
    case ENTRY_ATTACKER:
        return set_attacker(world, entry->numbers);
    case ENTRY_WIELD:
        return gore_world_wield(world, text);
    case ENTRY_TRIGGER:
        return gore_world_pull_trigger(world, &inputs->fired);
    case ENTRY_SEND:
        return gore_world_send(world, text, NULL, 0);
    case ENTRY_TIME_SCALE:
        return gore_world_set_time_scale(world, (float)entry->numbers[0]);
    case ENTRY_GORE_LEVEL:
        return gore_world_set_gore_level(world, (GoreLevel)(int)entry->numbers[0]);
    case ENTRY_INPUT:
        return gore_world_set_input(world, text, (float)entry->numbers[0]);
    case ENTRY_CONSOLE:
        return gore_workbench_command(world, "console", text);
    case ENTRY_FORCE:
        return gore_workbench_command(world, "force", text);
    case ENTRY_SPAWN:
        return gore_workbench_command(world, "spawn", text);
    case ENTRY_PRELOADED:
        return gore_workbench_announce_preload(world);
    case ENTRY_MODEL:
        return gore_workbench_add_model(world, text);
    case ENTRY_QUICK_SAVE:
        return quick_save(inputs);
    case ENTRY_QUICK_LOAD:
        return quick_load(inputs);
    case ENTRY_RESTORE:
        return restore(inputs, text);
    default:
        return GORE_OK;
    }
}

/// A file in or under the recording's folder is named from there, so that both can be moved.
static void write_with_path(const Inputs *inputs, Entry entry) {
    char file[PATH_CAPACITY], recording[PATH_CAPACITY];
    if (disk_real_path(file, entry.text) && disk_real_path(recording, inputs->path)) {
        size_t folder_length = (size_t)(path_file_name(recording) - recording);
        entry.text = strncmp(file, recording, folder_length) == 0 ? file + folder_length : file;
    }
    recording_write(inputs->file, &entry);
}

bool entry_names_file(const Entry *entry) {
    return (entry->kind == ENTRY_LOAD || entry->kind == ENTRY_MODEL ||
            entry->kind == ENTRY_RESTORE) &&
           entry->text && entry->text[0];
}

bool entry_restores(const Entry *entry) {
    return entry->kind == ENTRY_QUICK_LOAD || entry->kind == ENTRY_RESTORE;
}

static void write_new_files(Inputs *inputs) {
    for (const char *path;
         (path = gore_workbench_next_file(inputs->world, &inputs->file_cursor));) {
        write_with_path(inputs,
                        (Entry){ENTRY_FILE, .key = gore_workbench_hash_file(path), .text = path});
    }
}

void inputs_record(Inputs *inputs, Entry entry) {
    if (!inputs->file) return;
    if (entry_names_file(&entry)) {
        write_with_path(inputs, entry);
    } else {
        recording_write(inputs->file, &entry);
    }
    if (entry.kind == ENTRY_LOAD || entry.kind == ENTRY_RELOAD || entry.kind == ENTRY_MODEL ||
        entry_restores(&entry))
        inputs->file_cursor = 0;
    write_new_files(inputs);
}

Entry attacker_entry(const GoreAttackerDef *attacker) {
    GoreVec3 feet = attacker->position, eye = attacker->eye, gaze = attacker->forward;
    return (Entry){ENTRY_ATTACKER, .numbers = {feet.x, feet.y, feet.z, eye.x, eye.y, eye.z, gaze.x,
                                               gaze.y, gaze.z}};
}

GoreResult inputs_apply(Inputs *inputs, Entry entry) {
    // A restore drops the unread events, which a replay will have read and hashed by then.
    while (inputs->file && entry_restores(&entry) && inputs_next_event(inputs)) continue;
    GoreResult result = execute(inputs, &entry);
    // A load that fails still says which file later saves are of.
    if (result == GORE_OK || entry.kind == ENTRY_LOAD) inputs_record(inputs, entry);
    return result;
}

const GoreEvent *inputs_next_event(Inputs *inputs) {
    const GoreEvent *event = gore_world_next_event(inputs->world);
    // Messages hold paths and addresses, which differ between runs that play alike.
    if (event && event->type != GORE_EVENT_LOG && event->type != GORE_EVENT_SCRIPT_ERROR) {
        inputs->digest =
            gore_workbench_hash_text(gore_event_json(inputs->world, event), inputs->digest);
    }
    if (!event && inputs->file && inputs->digest != inputs->checked_digest) {
        inputs->checked_digest = inputs->digest;
        inputs_record(inputs, (Entry){ENTRY_CHECK, .key = inputs->digest});
        fflush(inputs->file);
    }
    return event;
}

uint64_t app_hash(void) {
    char path[PATH_CAPACITY];
    return loader_program_path(path) ? gore_workbench_hash_file(path) : 0;
}

bool inputs_start_recording(Inputs *inputs, const char *path, const Options *options) {
    inputs->path = path;
    inputs->file = output_open(path, DISK_WRITE);
    if (!inputs->file) return false;
    recording_write_header(inputs->file);
    recording_write(inputs->file, &(Entry){ENTRY_BUILD, .key = app_hash(), .text = GORE_VERSION});
    recording_write(inputs->file, &(Entry){ENTRY_SEED, .key = options->seed});
    recording_write(inputs->file, &(Entry){ENTRY_PHYSICS, .text = physics_name(options->physics)});
    return true;
}

bool inputs_stop_recording(Inputs *inputs) {
    if (!inputs->file) return true;
    bool written = output_close(inputs->file, inputs->path);
    inputs->file = NULL;
    return written;
}
