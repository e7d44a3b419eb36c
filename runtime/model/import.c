#include "model/import.h"

#include "base/ascii.h"
#include "base/math.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool import_charge(Import *import, size_t count, size_t element_size) {
    if (count > (IMPORT_MAX_DECODED_BYTES - import->decoded_bytes) / element_size) {
        return FAIL(import->error, GORE_LIMIT_REACHED, "it unpacks to more than the limit of %d MB",
                    IMPORT_MAX_DECODED_BYTES >> 20);
    }
    import->decoded_bytes += count * element_size;
    return true;
}

void *import_allocate(Import *import, Arena *arena, size_t count, size_t element_size) {
    if (!import_charge(import, count, element_size)) return NULL;
    void *memory = arena_allocate(arena, count, element_size);
    if (!memory) (void)FAIL_MEMORY(import->error);
    return memory;
}

const char *import_keep_name(Import *import, const char *name) {
    if (!name) return "";
    size_t size = strlen(name) + 1;
    char *copy = IMPORT_KEEP(import, char, size);
    return copy ? memcpy(copy, name, size) : NULL;
}

bool import_warn(Import *import, const char *format, ...) {
    Model *model = import->model;
    if (model->warning_count == IMPORT_MAX_WARNINGS) return true;
    char message[ERROR_MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (int i = 0; i < model->warning_count; i++) {
        if (strcmp(model->warnings[i], message) == 0) return true;
    }
    const char *kept = import_keep_name(import, message);
    if (kept) model->warnings[model->warning_count++] = kept;
    return kept != NULL;
}

bool import_check_limit(Import *import, size_t count, size_t limit, const char *things) {
    return count <= limit || FAIL(import->error, GORE_LIMIT_REACHED,
                                  "it has %zu %s; the limit is %zu", count, things, limit);
}

bool numbers_are_usable(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(numbers[i]) <= IMPORT_MAX_NUMBER)) return false;
    }
    return true;
}

bool import_add_instance(Import *import, const Primitive *primitive, int node, int skin) {
    if (primitive->index_count == 0) return true;
    import->vertex_count += primitive->vertex_count;
    import->index_count += primitive->index_count;
    Instance instance = {primitive, node, primitive->has_weights ? skin : -1};
    return import_check_limit(import, import->vertex_count, IMPORT_MAX_VERTICES, "vertices") &&
           import_check_limit(import, import->index_count / 3, IMPORT_MAX_TRIANGLES, "triangles") &&
           import_check_limit(import, import->instances.count + 1, IMPORT_MAX_SECTIONS, "meshes") &&
           (ARRAY_PUSH(import->scratch.allocator, &import->instances, instance) ||
            FAIL_MEMORY(import->error));
}

/// Names that exporters give to a clip that nobody named.
static bool is_placeholder(const char *name) {
    static const char *const placeholders[] = {"",       "mixamo.com",  "Take 001",
                                               "Layer0", "Unreal Take", "Default Take"};
    for (int i = 0; i < COUNT_OF(placeholders); i++) {
        if (ascii_compare(name, placeholders[i]) == 0) return true;
    }
    return false;
}

/// Blender writes "Armature|Walk", and "Armature|Walk|BaseLayer" for a clip that came from FBX.
static const char *keep_clip_name(Import *import, const char *written) {
    char name[PATH_CAPACITY];
    snprintf(name, sizeof name, "%s", written ? written : "");
    char *bar = strrchr(name, '|');
    if (bar &&
        (!strcmp(bar, "|Layer0") || !strcmp(bar, "|BaseLayer") || !strcmp(bar, "|Base Layer"))) {
        *bar = '\0';
        bar = strrchr(name, '|');
    }
    const char *last = bar ? bar + 1 : name;
    if (!is_placeholder(last)) return import_keep_name(import, last);

    const char *file = path_file_name(import->model->path), *dot = strrchr(file, '.');
    int length = dot ? (int)(dot - file) : (int)strlen(file);
    int number = import->model->clip_count + 1;
    if (number == 1) {
        snprintf(name, sizeof name, "%.*s", length, file);
    } else {
        snprintf(name, sizeof name, "%.*s_%d", length, file, number);
    }
    return import_keep_name(import, name);
}

Clip *import_add_clip(Import *import, const char *name, size_t track_capacity) {
    Clip clip = {.name = keep_clip_name(import, name)};
    if (!clip.name) return NULL;
    clip.tracks = IMPORT_KEEP(import, Track, track_capacity);
    if (!clip.tracks) return NULL;
    Clip *added = &import->model->clips[import->model->clip_count++];
    *added = clip;
    return added;
}

bool import_add_track(Import *import, Clip *clip, Track track, float *values) {
    if (track.key_count == 0) return true;
    bool rotation = track.channel == CHANNEL_ROTATION;
    bool cubic = track.interpolation == INTERPOLATION_CUBIC;
    size_t key_count = (size_t)track.key_count, stride = (rotation ? 4 : 3) * (cubic ? 3 : 1);
    bool usable = numbers_are_usable(track.times, key_count) &&
                  numbers_are_usable(values, key_count * stride);
    for (size_t i = 1; usable && i < key_count; i++) usable = track.times[i] >= track.times[i - 1];
    if (!usable) {
        return import_warn(import,
                           "clip \"%s\": a track of \"%s\" is left out, because its keys are out "
                           "of order or not finite",
                           clip->name, import->nodes[track.bone].name);
    }
    for (size_t i = 0; rotation && !cubic && i < key_count; i++) {
        float *key = values + i * stride;
        memcpy(key, quat_normalize((Quat){{key[0], key[1], key[2], key[3]}}).raw, sizeof(Quat));
    }
    track.values = values;
    clip->tracks[clip->track_count++] = track;
    clip->duration = fmaxf(clip->duration, track.times[key_count - 1]);
    return true;
}
