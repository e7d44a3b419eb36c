#include "world/saving/snapshot.h"

#include "world/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/// Beyond this many bytes, the list of losses tells nobody anything more.
enum { LONGEST_LOSSES = 16384 };

Snapshot snapshot_for_saving(GoreWorld *world, bool is_world) {
    const GoreAllocator *allocator = world_allocator(world);
    return (Snapshot){.archive = {.bytes = {.allocator = allocator}},
                      .world = world,
                      .sim = world_simulation(world),
                      .is_world = is_world,
                      .arena = {.allocator = allocator},
                      .losses = {.allocator = allocator}};
}

Snapshot snapshot_for_restoring(GoreWorld *world, bool is_world, const void *bytes, size_t size) {
    Snapshot snapshot = snapshot_for_saving(world, is_world);
    snapshot.archive = archive_reader(NULL, 0);
    snapshot.sections = archive_reader(bytes, size);
    return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
    if (!snapshot_is_restoring(snapshot)) text_free(&snapshot->archive.bytes);
    text_free(&snapshot->losses);
    ARRAY_FREE(snapshot->arena.allocator, &snapshot->sleepers);
    arena_free(&snapshot->arena);
}

void *snapshot_allocate(Snapshot *snapshot, int count, size_t element_size) {
    void *memory = arena_allocate(&snapshot->arena, (size_t)count, element_size);
    snapshot->out_of_memory |= !memory;
    return memory;
}

bool snapshot_next_section(Archive *sections, const char **name, Archive *contents) {
    if (archive_left(sections) == 0) return false;
    archive_string(sections, name);
    ArchiveBlock block = archive_begin(sections);
    *contents = archive_reader(sections->at, archive_left(sections));
    archive_end(sections, block);
    return true;
}

void snapshot_open(Snapshot *snapshot, const char *section) {
    Archive *archive = &snapshot->archive;
    snapshot->section = section;
    if (!archive->reading) {
        snapshot->section_start = archive->bytes.length;
        archive_string(archive, &section);
        snapshot->block = archive_begin(archive);
        return;
    }
    Archive sections = snapshot->sections;
    for (const char *name = NULL; snapshot_next_section(&sections, &name, archive);) {
        if (strcmp(name, section) == 0) return;
    }
    *archive = archive_reader(NULL, 0);
}

void snapshot_close(Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    if (archive->reading) {
        if (archive->damaged)
            snapshot_lose(snapshot, "the section \"%s\" has impossible values", snapshot->section);
    } else if (archive->bytes.length == snapshot->block.start) {
        archive->bytes.length = snapshot->section_start;
    } else {
        archive_end(archive, snapshot->block);
    }
}

void snapshot_lose(Snapshot *snapshot, const char *format, ...) {
    char line[ERROR_MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (snapshot->losses.length < LONGEST_LOSSES && !strstr(text_string(&snapshot->losses), line))
        text_print(&snapshot->losses, "%s\n", line);
}

static const SavedActor *find_saved(const Snapshot *snapshot, Handle id) {
    if (snapshot->by_slot) {
        const SavedActor *saved =
            id.index < snapshot->sim->actors.end ? snapshot->by_slot[id.index] : NULL;
        return saved && handle_equal(saved->saved_id, id) ? saved : NULL;
    }
    for (int i = 0; i < snapshot->actor_count; i++) {
        if (handle_equal(snapshot->actors[i].saved_id, id)) return &snapshot->actors[i];
    }
    return NULL;
}

const SavedActor *snapshot_actor(Snapshot *snapshot, Handle *actor) {
    archive_handle(&snapshot->archive, actor);
    const SavedActor *saved = find_saved(snapshot, *actor);
    if (snapshot_is_restoring(snapshot) && !snapshot->is_world)
        *actor = saved ? saved->actor->id : (Handle){0};
    return saved;
}

void snapshot_number(Snapshot *snapshot, const Renumbering *renumbering, int *number) {
    archive_int(&snapshot->archive, number, -1, renumbering->count - 1);
    if (snapshot_is_restoring(snapshot) && *number >= 0) *number = renumbering->numbers[*number];
}

void snapshot_step(Snapshot *snapshot, int64_t *step) {
    int64_t ahead = *step - snapshot->sim->step;
    archive_int64(&snapshot->archive, &ahead, -SNAPSHOT_MOST_STEPS, SNAPSHOT_MOST_STEPS);
    if (snapshot_is_restoring(snapshot)) *step = snapshot->sim->step + ahead;
}

static void field_value(Archive *archive, const Field *field, char *def) {
    void *value = def + field->offset;
    int choice_count = 0;
    if (field->flag) archive_bool(archive, (bool *)(def + field->flag));
    switch (field->type) {
    case FIELD_BOOL:
        archive_bool(archive, value);
        break;
    case FIELD_NUMBER:
        archive_float(archive, value, field->low, field->high);
        break;
    case FIELD_ANGLE:
        archive_float(archive, value, glm_rad(field->low), glm_rad(field->high));
        break;
    case FIELD_WHOLE:
        archive_uint(archive, value, (uint32_t)fmin(field->high, UINT32_MAX));
        break;
    case FIELD_SEED:
        archive_bits(archive, value);
        break;
    case FIELD_VECTOR:
    case FIELD_COLOR:
        archive_floats(archive, value, 3, field->low, field->high);
        break;
    case FIELD_ROTATION:
        archive_rotation(archive, value);
        break;
    case FIELD_STRING:
        if (archive_flag(archive, *(const char **)value)) archive_string(archive, value);
        break;
    case FIELD_CHOICE:
        while (field->choices[choice_count]) choice_count++;
        archive_int(archive, value, 0, choice_count - 1);
        break;
    default:
        break;
    }
}

void snapshot_fields(Snapshot *snapshot, const Field *fields, void *def) {
    Archive *archive = &snapshot->archive;
    for (const Field *next = fields; archive_flag(archive, next->name); next += !archive->reading) {
        const Field *field = next;
        const char *name = next->name;
        archive_string(archive, &name);
        while (field->name && strcmp(field->name, name) != 0) field++;
        ArchiveBlock block = archive_begin(archive);
        if (field->name) field_value(archive, field, def);
        archive_end(archive, block);
    }
}

void snapshot_camera(Snapshot *snapshot, GoreCamera *camera) {
    const float narrowest = 1e-3f, widest = 3; // Radians.
    archive_vector(&snapshot->archive, &camera->position, ARCHIVE_PLACE);
    archive_direction(&snapshot->archive, &camera->forward);
    archive_direction(&snapshot->archive, &camera->up);
    archive_float(&snapshot->archive, &camera->field_of_view, narrowest, widest);
}
