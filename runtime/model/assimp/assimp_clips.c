// Assimp's animations, whose channels name their nodes and count time in ticks.
#include "model/assimp/assimp_reader.h"

#include "base/math.h"

#include <string.h>

/// What Assimp's own viewer assumes when a file does not say.
static const double default_ticks_per_second = 25;

/// Of several nodes with the channel's name, it means one that no other channel has taken: the one
/// that rests nearest to its first key, or else a joint. Returns -1 if there is none.
static int find_target(const AssimpReader *reader, const struct aiNodeAnim *channel,
                       const bool *taken) {
    const int *nodes;
    int count = assimp_find_nodes(reader, channel->mNodeName.data, &nodes), best = -1;
    float best_distance = 0;
    for (int i = 0; i < count; i++) {
        if (taken[nodes[i]]) continue;
        float distance = 0;
        if (channel->mNumPositionKeys > 0) {
            struct aiVector3D key = channel->mPositionKeys[0].mValue;
            distance = v3_distance(v3(key.x, key.y, key.z),
                                   reader->import->nodes[nodes[i]].local.translation);
        }
        if (best < 0 || distance < best_distance ||
            (distance == best_distance && reader->is_joint[nodes[i]] && !reader->is_joint[best])) {
            best = nodes[i];
            best_distance = distance;
        }
    }
    return best;
}

/// Writes one key's value, and returns its time in ticks.
static double read_key(const struct aiNodeAnim *source, Channel channel, size_t index,
                       float *values) {
    if (channel == CHANNEL_ROTATION) {
        struct aiQuaternion q = source->mRotationKeys[index].mValue;
        memcpy(values + 4 * index, (float[]){q.x, q.y, q.z, q.w}, 4 * sizeof(float));
        return source->mRotationKeys[index].mTime;
    }
    struct aiVectorKey key =
        channel == CHANNEL_SCALE ? source->mScalingKeys[index] : source->mPositionKeys[index];
    memcpy(values + 3 * index, (float[]){key.mValue.x, key.mValue.y, key.mValue.z},
           3 * sizeof(float));
    return key.mTime;
}

static bool read_channel(Import *import, const struct aiNodeAnim *source, int node,
                         double ticks_per_second, Clip *clip) {
    const size_t counts[] = {[CHANNEL_TRANSLATION] = source->mNumPositionKeys,
                             [CHANNEL_ROTATION] = source->mNumRotationKeys,
                             [CHANNEL_SCALE] = source->mNumScalingKeys};
    for (Channel channel = CHANNEL_TRANSLATION; channel <= CHANNEL_SCALE; channel++) {
        size_t count = counts[channel], width = channel == CHANNEL_ROTATION ? 4 : 3;
        float *times = IMPORT_KEEP(import, float, count *(1 + width));
        if (!times) return false;
        float *values = times + count;
        for (size_t i = 0; i < count; i++) {
            double time = read_key(source, channel, i, values) / ticks_per_second;
            times[i] = fabs(time) <= IMPORT_MAX_NUMBER ? (float)time : NAN;
        }
        Track track = {node, channel, INTERPOLATION_LINEAR, (int)count, times, NULL};
        if (!import_add_track(import, clip, track, values)) return false;
    }
    return true;
}

bool assimp_read_clips(AssimpReader *reader) {
    Import *import = reader->import;
    import->model->clips = IMPORT_KEEP(import, Clip, reader->scene->mNumAnimations);
    bool *taken = IMPORT_SCRATCH(import, bool, import->node_count);
    if (!import->model->clips || !taken) return false;
    for (unsigned i = 0; i < reader->scene->mNumAnimations; i++) {
        const struct aiAnimation *source = reader->scene->mAnimations[i];
        double rate =
            source->mTicksPerSecond > 0 ? source->mTicksPerSecond : default_ticks_per_second;
        Clip *clip = import_add_clip(import, source->mName.data, 3 * (size_t)source->mNumChannels);
        if (!clip) return false;
        memset(taken, 0, (size_t)import->node_count * sizeof *taken);
        for (unsigned k = 0; k < source->mNumChannels; k++) {
            int node = find_target(reader, source->mChannels[k], taken);
            if (node < 0) continue;
            taken[node] = true;
            if (!read_channel(import, source->mChannels[k], node, rate, clip)) return false;
        }
    }
    return true;
}
