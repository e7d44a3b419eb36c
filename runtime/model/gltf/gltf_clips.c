// glTF animations of nodes. Those of morph weights and other properties are left out.
#include "model/gltf/gltf.h"

#include <math.h>

static bool read_channel_kind(Element target, Channel *channel) {
    static const char *const paths[] = {[CHANNEL_TRANSLATION] = "translation",
                                        [CHANNEL_ROTATION] = "rotation",
                                        [CHANNEL_SCALE] = "scale"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        *channel = (Channel)i;
        if (element_says(target, "path", paths[i])) return true;
    }
    return false;
}

static bool read_interpolation(Gltf *gltf, Element sampler, Interpolation *interpolation) {
    static const char *const names[] = {[INTERPOLATION_STEP] = "STEP",
                                        [INTERPOLATION_LINEAR] = "LINEAR",
                                        [INTERPOLATION_CUBIC] = "CUBICSPLINE"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        *interpolation = (Interpolation)i;
        if (element_says(sampler, "interpolation", names[i])) return true;
    }
    *interpolation = INTERPOLATION_LINEAR;
    return !element_child(sampler, "interpolation").json ||
           GLTF_FAIL(gltf, sampler, "interpolation must be STEP, LINEAR or CUBICSPLINE");
}

/// `shared_times` holds each accessor that has been read as times: most tracks share theirs.
static bool read_channel(Gltf *gltf, Element animation, Element channel, Floats *shared_times,
                         Clip *clip) {
    Element target = element_child(channel, "target"), node, input, output;
    Track track = {0};
    size_t sampler_index = SIZE_MAX;
    if (!gltf_follow(gltf, target, "node", "nodes", &node) ||
        !gltf_size(gltf, channel, "sampler", &sampler_index)) {
        return false;
    }
    if (!node.json || !read_channel_kind(target, &track.channel)) return true;
    Element sampler = element_item(element_child(animation, "samplers"), sampler_index);
    if (!sampler.json) return GLTF_FAIL(gltf, animation, "a channel's sampler does not exist");
    if (!read_interpolation(gltf, sampler, &track.interpolation) ||
        !gltf_require(gltf, sampler, "input", "accessors", &input) ||
        !gltf_require(gltf, sampler, "output", "accessors", &output)) {
        return false;
    }
    Arena *arena = &gltf->import->model->arena;
    int width = track.channel == CHANNEL_ROTATION ? 4 : 3;
    Floats *times = &shared_times[input.index], values;
    if ((!times->values && !gltf_read_floats(gltf, input, 1, 1, arena, times)) ||
        !gltf_read_floats(gltf, output, width, width, arena, &values)) {
        return false;
    }
    if (values.count != times->count * (track.interpolation == INTERPOLATION_CUBIC ? 3 : 1)) {
        return GLTF_FAIL(gltf, animation, "samplers[%zu] has %u times but %u values", sampler_index,
                         times->count, values.count);
    }
    track.bone = node.index;
    track.key_count = (int)times->count;
    track.times = times->values;
    return import_add_track(gltf->import, clip, track, values.values);
}

static bool add_marker(Import *import, Clip *clip, ClipMarker *markers, const char *name,
                       const json_t *time) {
    double seconds = json_number_value(time);
    if (!name || !name[0] || !json_is_number(time) || seconds < 0 || seconds > IMPORT_MAX_NUMBER) {
        return import_warn(import,
                           "clip \"%s\": a marker is left out, because it needs a \"name\" and a "
                           "\"time\" in seconds",
                           clip->name);
    }
    // Times that were rounded on their way into the file may fall just past the last key.
    markers[clip->marker_count] =
        (ClipMarker){import_keep_name(import, name), fminf((float)seconds, clip->duration)};
    return markers[clip->marker_count++].name != NULL;
}

/// `extras.markers` is a list of { "name", "time" }, or an object from names to times.
static bool read_markers(Import *import, Element animation, Clip *clip) {
    json_t *given = json_object_get(element_child(animation, "extras").json, "markers"), *entry;
    size_t count = json_array_size(given) + json_object_size(given), index;
    if (count == 0) return true;
    ClipMarker *markers = IMPORT_KEEP(import, ClipMarker, count);
    clip->markers = markers;
    if (!markers) return false;
    const char *name;
    json_array_foreach(given, index, entry) {
        name = json_string_value(json_object_get(entry, "name"));
        if (!add_marker(import, clip, markers, name, json_object_get(entry, "time"))) return false;
    }
    json_object_foreach(given, name, entry) {
        if (!add_marker(import, clip, markers, name, entry)) return false;
    }
    return true;
}

bool gltf_read_clips(Gltf *gltf) {
    Import *import = gltf->import;
    int count = gltf_count(gltf, "animations");
    import->model->clips = IMPORT_KEEP(import, Clip, count);
    Floats *shared_times = IMPORT_SCRATCH(import, Floats, gltf_count(gltf, "accessors"));
    if (!import->model->clips || !shared_times) return false;
    for (int i = 0; i < count; i++) {
        Element animation = gltf_element(gltf, "animations", i);
        Element channels = element_child(animation, "channels");
        size_t channel_count = json_array_size(channels.json);
        Clip *clip = import_add_clip(import, element_string(animation, "name", ""), channel_count);
        if (!clip) return false;
        for (size_t k = 0; k < channel_count; k++) {
            if (!read_channel(gltf, animation, element_item(channels, k), shared_times, clip)) {
                return false;
            }
        }
        if (!read_markers(import, animation, clip)) return false;
    }
    return true;
}
