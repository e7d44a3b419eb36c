// glTF animations of nodes. Those of morph weights and other properties are left out.
#include "model/gltf/gltf.h"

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
    }
    return true;
}
