#include "animation/pose.h"

#include "base/float4.h"

/// The last key at or before `time`, or the first key.
static int find_key(const Track *track, float time) {
    // A binary search with no branch on the times, which could not be predicted.
    int low = 0;
    for (int count = track->key_count; count > 1; count -= count / 2)
        low += track->times[low + count / 2] <= time ? count / 2 : 0;
    return low;
}

/// The Hermite spline of glTF 2.0, appendix C. `key` points at the first key's in-tangent.
static void sample_cubic(const float *key, size_t width, float t, float span, float *out) {
    const float *start = key + width, *out_tangent = key + 2 * width;
    const float *in_tangent = key + 3 * width, *end = key + 4 * width;
    float t2 = t * t, t3 = t2 * t;
    for (size_t i = 0; i < width; i++) {
        out[i] = (2 * t3 - 3 * t2 + 1) * start[i] + span * (t3 - 2 * t2 + t) * out_tangent[i] +
                 (3 * t2 - 2 * t3) * end[i] + span * (t3 - t2) * in_tangent[i];
    }
}

static inline Float4 load_key(const float *key, bool rotation) {
    return rotation ? float4_load(key) : _mm_setr_ps(key[0], key[1], key[2], 0);
}

/// The track's value; a translation or scale is in the first three numbers.
__attribute__((always_inline)) static inline Quat sample_track(const Track *track, float time) {
    bool rotation = track->channel == CHANNEL_ROTATION;
    bool cubic = track->interpolation == INTERPOLATION_CUBIC;
    size_t width = rotation ? 4 : 3;
    int index = find_key(track, time);
    const float *key = track->values + (size_t)index * width * (cubic ? 3 : 1);
    Float4 value = load_key(cubic ? key + width : key, rotation);

    bool between_keys = index + 1 < track->key_count && time > track->times[index];
    if (between_keys && track->interpolation != INTERPOLATION_STEP) {
        float span = track->times[index + 1] - track->times[index];
        float t = (time - track->times[index]) / span;
        if (cubic) {
            float curve[4] = {0};
            sample_cubic(key, width, t, span, curve);
            value = float4_load(curve);
        } else if (rotation) {
            return quat_from_float4(float4_slerp(value, load_key(key + width, true), t));
        } else {
            value = float4_lerp(value, load_key(key + width, false), t);
        }
    }
    return rotation ? quat_normalize(quat_from_float4(value)) : quat_from_float4(value);
}

static Vec3 vector_part(Quat value) {
    return v3(value.x, value.y, value.z);
}

void pose_set_rest(const Skeleton *skeleton, Transform *pose) {
    for (int bone = 0; bone < skeleton->bone_count; bone++) pose[bone] = skeleton->bones[bone].rest;
}

static inline void apply_track(const Track *track, float time, Transform *local) {
    Quat value = sample_track(track, time);
    if (track->channel == CHANNEL_ROTATION) {
        local->rotation = value;
    } else if (track->channel == CHANNEL_TRANSLATION) {
        local->translation = vector_part(value);
    } else {
        local->scale = vector_part(value);
    }
}

void pose_sample(const Clip *clip, float time, Transform *pose) {
    for (int i = 0; i < clip->track_count; i++)
        apply_track(&clip->tracks[i], time, &pose[clip->tracks[i].bone]);
}

Transform pose_sample_bone(const Skeleton *skeleton, const Clip *clip, int bone, float time) {
    Transform local = skeleton->bones[bone].rest;
    for (int i = 0; i < clip->track_count; i++) {
        if (clip->tracks[i].bone == bone) apply_track(&clip->tracks[i], time, &local);
    }
    return local;
}

Mat4 pose_sample_matrix(const Skeleton *skeleton, const Clip *clip, int bone, float time) {
    Mat4 matrix = m4_identity();
    for (; bone >= 0; bone = skeleton->bones[bone].parent) {
        Transform local = pose_sample_bone(skeleton, clip, bone, time);
        matrix = m4_multiply(m4_from_transform(&local), matrix);
    }
    return m4_multiply(skeleton->root, matrix);
}

void pose_blend(Transform *pose, const Transform *other, int bone_count, float weight) {
    for (int bone = 0; bone < bone_count; bone++) {
        Quat *rotation = &pose[bone].rotation;
        float4_store(rotation, float4_slerp(float4_load(rotation),
                                            float4_load(&other[bone].rotation), weight));
        pose[bone].translation = v3_lerp(pose[bone].translation, other[bone].translation, weight);
        pose[bone].scale = v3_lerp(pose[bone].scale, other[bone].scale, weight);
    }
}

void pose_add(const Clip *clip, float time, float weight, Transform *pose) {
    for (int i = 0; i < clip->track_count; i++) {
        const Track *track = &clip->tracks[i];
        Transform *local = &pose[track->bone];
        Quat first = sample_track(track, 0), now = sample_track(track, time);
        if (track->channel == CHANNEL_ROTATION) {
            Quat turn = quat_multiply(quat_inverse(first), now);
            local->rotation =
                quat_multiply(local->rotation, quat_slerp(quat_identity(), turn, weight));
        } else {
            Vec3 *value = track->channel == CHANNEL_SCALE ? &local->scale : &local->translation;
            *value = v3_add_scaled(*value, v3_sub(vector_part(now), vector_part(first)), weight);
        }
    }
}

void pose_to_skin(const Skeleton *skeleton, const Transform *pose, const Mat4 *placement,
                  Mat4 *skin) {
    Mat4 root = m4_multiply(*placement, skeleton->root);
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        int parent = skeleton->bones[bone].parent;
        skin[bone] = m4_multiply(parent < 0 ? root : skin[parent], m4_from_transform(&pose[bone]));
    }
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        skin[bone] = m4_multiply(skin[bone], skeleton->bones[bone].inverse_bind);
    }
}
