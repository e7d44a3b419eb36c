// Playing one file's clips on another export of the same rig.
//
// The two may differ in units and in the nodes above the skeleton, so a local transform L of the
// source becomes `before * L * after` in the target.
#include "model/model.h"

#include "model/affine.h"
#include "model/bone_matching.h"
#include "platform/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Keys within this share of their size count as equal.
static const float same_key_tolerance = 1e-4f;
/// A bone within this share of its child's distance from the model's origin is a root.
static const float root_nearness = 0.1f;
/// Two bind poses are one if no joint is further off than this share of the skeleton's reach.
static const float same_pose_tolerance = 0.01f;

typedef struct Conversion {
    Transform before, after; ///< Their scales are uniform, and `after` has no translation.
    Mat4 to_target;          ///< From the source's model space to the target's, near this bone.
    bool is_frame;           ///< A node above the joints, whose axes each exporter picks.
    bool is_limb;            ///< Its translation is a bone's length, not a place in the scene.
} Conversion;

typedef struct ClipCopy {
    const Skeleton *source, *target;
    Mat4 *source_world, *target_world; ///< At rest.
    int *matches;                      ///< The rest are for each bone of the target.
    Conversion *conversions;
    const Track **tracks_by_channel; ///< Three for each bone of the source, in the current clip.
    Arena scratch, *arena;
} ClipCopy;

static Mat4 parent_world(const Skeleton *skeleton, const Mat4 *world, int bone) {
    int parent = skeleton->bones[bone].parent;
    return parent < 0 ? skeleton->root : world[parent];
}

static Mat4 *rest_world(Arena *arena, const Skeleton *skeleton) {
    Mat4 *world = ARENA_NEW(arena, Mat4, skeleton->bone_count);
    for (int bone = 0; world && bone < skeleton->bone_count; bone++) {
        world[bone] = m4_multiply(parent_world(skeleton, world, bone),
                                  m4_from_transform(&skeleton->bones[bone].rest));
    }
    return world;
}

static Mat4 inverse(Mat4 m) {
    Mat4 result;
    affine_invert(&m, &result);
    return result;
}

static int matched_ancestor(const ClipCopy *copy, int bone) {
    do bone = copy->target->bones[bone].parent;
    while (bone >= 0 && copy->matches[bone] < 0);
    return bone;
}

static float distance_between(const Mat4 *world, int a, int b) {
    return v3_distance(m4_column(&world[a], 3), m4_column(&world[b], 3));
}

static int compare_floats(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

/// How much larger the target is: the median ratio of the bones' lengths.
static float size_ratio(const ClipCopy *copy) {
    float ratios[MODEL_MAX_BONES];
    size_t count = 0;
    for (int bone = 0; bone < copy->target->bone_count; bone++) {
        int above = matched_ancestor(copy, bone);
        if (copy->matches[bone] < 0 || above < 0) continue;
        float length = distance_between(copy->target_world, bone, above);
        float source_length =
            distance_between(copy->source_world, copy->matches[bone], copy->matches[above]);
        if (length > 0 && source_length > 0) ratios[count++] = length / source_length;
    }
    qsort(ratios, count, sizeof *ratios, compare_floats);
    return count > 0 ? ratios[count / 2] : 1;
}

static Transform to_similarity(Mat4 m) {
    float scale = affine_scale(&m);
    Rigid rigid = m4_to_rigid(&m);
    return (Transform){rigid.rotation, rigid.position, v3(scale, scale, scale)};
}

static void mark_frames(const ClipCopy *copy) {
    const Bone *bones = copy->target->bones;
    for (int bone = copy->target->bone_count - 1; bone >= 0; bone--) {
        int parent = bones[bone].parent;
        if (parent < 0 || bones[parent].is_joint) continue;
        copy->conversions[parent].is_frame |=
            bones[bone].is_joint || copy->conversions[bone].is_frame;
    }
    for (int bone = 0; bone < copy->target->bone_count; bone++) {
        int parent = bones[bone].parent;
        if (parent >= 0) copy->conversions[bone].is_frame &= copy->conversions[parent].is_frame;
    }
}

static bool is_joint_in_both(const ClipCopy *copy, int bone) {
    int match = copy->matches[bone];
    return match >= 0 && copy->target->bones[bone].is_joint && copy->source->bones[match].is_joint;
}

/// The rotation from a bone's axes in the source to those in the target, in their bind poses.
static Quat change_of_axes(const ClipCopy *copy, int bone) {
    Quat source = m4_to_rigid(&copy->source->bones[copy->matches[bone]].bind).rotation;
    return quat_multiply(quat_inverse(source),
                         m4_to_rigid(&copy->target->bones[bone].bind).rotation);
}

/// Some tools turn bones' axes as they import or export. That can be undone if both files have
/// their joints in the same places.
static bool have_same_bind_pose(const ClipCopy *copy, float ratio) {
    float reach = 0, gap = 0;
    for (int bone = 0; bone < copy->target->bone_count; bone++) {
        if (!is_joint_in_both(copy, bone)) continue;
        Vec3 place = m4_column(&copy->target->bones[bone].bind, 3);
        Vec3 source_place = m4_column(&copy->source->bones[copy->matches[bone]].bind, 3);
        reach = fmaxf(reach, v3_length(place));
        gap = fmaxf(gap, v3_distance(place, v3_scale(source_place, ratio)));
    }
    return gap <= same_pose_tolerance * reach;
}

static void find_conversions(const ClipCopy *copy) {
    float ratio = size_ratio(copy);
    Mat4 resize = glms_scale_make(v3(ratio, ratio, ratio));
    bool same_pose = have_same_bind_pose(copy, ratio);
    mark_frames(copy);
    for (int bone = 0; bone < copy->target->bone_count; bone++) {
        int match = copy->matches[bone], above = matched_ancestor(copy, bone);
        if (match < 0) continue;
        Conversion *conversion = &copy->conversions[bone];
        Mat4 world = copy->target_world[bone], source_world = copy->source_world[match];
        Mat4 parent = parent_world(copy->target, copy->target_world, bone);
        Mat4 source_parent = m4_multiply(above < 0 ? resize : copy->conversions[above].to_target,
                                         parent_world(copy->source, copy->source_world, match));
        conversion->before = to_similarity(m4_multiply(inverse(parent), source_parent));
        conversion->after =
            to_similarity(m4_multiply(inverse(m4_multiply(resize, source_world)), world));
        conversion->after.translation = v3(0, 0, 0);
        if (!conversion->is_frame) {
            conversion->after.rotation = same_pose && is_joint_in_both(copy, bone)
                                             ? change_of_axes(copy, bone)
                                             : quat_identity();
        }
        conversion->to_target = m4_multiply(
            world, inverse(m4_multiply(source_world, m4_from_transform(&conversion->after))));
        conversion->is_limb = above >= 0 && !copy->conversions[above].is_frame &&
                              v3_length(m4_column(&copy->target_world[above], 3)) >
                                  root_nearness * distance_between(copy->target_world, bone, above);
    }
}

static size_t channel_width(Channel channel) {
    return channel == CHANNEL_ROTATION ? 4 : 3;
}

static const float *rest_value(const Bone *bone, Channel channel) {
    return channel == CHANNEL_ROTATION ? bone->rest.rotation.raw
           : channel == CHANNEL_SCALE  ? bone->rest.scale.raw
                                       : bone->rest.translation.raw;
}

static bool stays_at(const Track *track, const float *value) {
    size_t width = channel_width(track->channel);
    bool cubic = track->interpolation == INTERPOLATION_CUBIC;
    float size = 0;
    for (size_t i = 0; i < width; i++) size += fabsf(value[i]);
    for (size_t key = 0; key < (size_t)track->key_count; key++) {
        const float *actual = track->values + width * (cubic ? 3 * key + 1 : key);
        for (size_t i = 0; i < width; i++) {
            if (fabsf(actual[i] - value[i]) > same_key_tolerance * size) return false;
        }
    }
    return true;
}

static void convert_value(const Conversion *conversion, Channel channel, bool is_tangent,
                          float *value) {
    const Transform *before = &conversion->before, *after = &conversion->after;
    if (channel == CHANNEL_ROTATION) {
        Quat q = quat_multiply(before->rotation, (Quat){{value[0], value[1], value[2], value[3]}});
        memcpy(value, quat_multiply(q, after->rotation).raw, sizeof q);
        return;
    }
    Vec3 v = v3_scale(v3(value[0], value[1], value[2]), before->scale.x);
    if (channel == CHANNEL_SCALE) {
        v = v3_scale(v, after->scale.x);
    } else {
        v = v3_add_scaled(quat_rotate(before->rotation, v), before->translation,
                          is_tangent ? 0 : 1);
    }
    if (v3_is_finite(v)) memcpy(value, v.raw, sizeof v);
}

/// A channel with no track holds the source's rest value, which the target's may not equal.
static bool borrow_channel(const ClipCopy *copy, int bone, Channel channel, Clip *clip) {
    static const float start = 0;
    const Conversion *conversion = &copy->conversions[bone];
    const float *source_rest = rest_value(&copy->source->bones[copy->matches[bone]], channel);
    const Track *keyed = copy->tracks_by_channel[3 * copy->matches[bone] + channel];
    if (!keyed && (conversion->is_frame || channel == CHANNEL_SCALE)) return true;
    Track track = keyed ? *keyed : (Track){0, channel, INTERPOLATION_STEP, 1, &start, source_rest};
    // The target keeps its own proportions.
    if (channel == CHANNEL_TRANSLATION && conversion->is_limb && stays_at(&track, source_rest)) {
        return true;
    }
    bool cubic = track.interpolation == INTERPOLATION_CUBIC;
    size_t width = channel_width(channel), count = (size_t)track.key_count * (cubic ? 3 : 1);
    float *values = ARENA_COPY(copy->arena, float, track.values, count *width);
    if (!values) return false;
    for (size_t i = 0; i < count; i++) {
        convert_value(conversion, channel, cubic && i % 3 != 1, values + i * width);
    }
    track.bone = bone;
    track.values = values;
    if (keyed || !stays_at(&track, rest_value(&copy->target->bones[bone], channel))) {
        clip->tracks[clip->track_count++] = track;
    }
    return true;
}

static bool borrow_clip(const ClipCopy *copy, const Clip *source, Clip *clip) {
    *clip = *source;
    clip->tracks = ARENA_NEW(copy->arena, Track, 3 * copy->target->bone_count);
    clip->track_count = 0;
    if (!clip->tracks) return false;
    for (int i = 0; i < 3 * copy->source->bone_count; i++) copy->tracks_by_channel[i] = NULL;
    for (const Track *track = source->tracks; track < source->tracks + source->track_count;
         track++) {
        copy->tracks_by_channel[3 * track->bone + track->channel] = track;
    }
    for (int i = 0; i < 3 * copy->target->bone_count; i++) {
        if (copy->matches[i / 3] >= 0 && !borrow_channel(copy, i / 3, (Channel)(i % 3), clip)) {
            return false;
        }
    }
    return true;
}

static bool start_copy(ClipCopy *copy) {
    Arena *scratch = &copy->scratch;
    copy->source_world = rest_world(scratch, copy->source);
    copy->target_world = rest_world(scratch, copy->target);
    copy->matches = ARENA_NEW(scratch, int, copy->target->bone_count);
    copy->conversions = ARENA_NEW(scratch, Conversion, copy->target->bone_count);
    copy->tracks_by_channel = ARENA_NEW(scratch, const Track *, 3 * copy->source->bone_count);
    if (!copy->source_world || !copy->target_world || !copy->matches || !copy->conversions ||
        !copy->tracks_by_channel ||
        !bones_match(copy->source, copy->target, scratch, copy->matches)) {
        return false;
    }
    find_conversions(copy);
    return true;
}

/// Whether the clips bind: at least half of the bones that they move have a match, or else half of
/// the target's joints do. Unrelated rigs often share a frame's name, such as "Armature", so frames
/// do not count.
static bool check_binding(const ClipCopy *copy, const Model *source, const Model *target,
                          Error *error) {
    enum { NAMES_SHOWN = 5, LIST_CAPACITY = 160 };
    bool keyed[MODEL_MAX_BONES] = {0}, matched[MODEL_MAX_BONES] = {0};
    for (const Clip *clip = source->clips; clip < source->clips + source->clip_count; clip++) {
        for (int i = 0; i < clip->track_count; i++) keyed[clip->tracks[i].bone] = true;
    }
    int joints = 0, bound = 0, unbound = 0, shared = 0;
    for (int bone = 0; bone < copy->target->bone_count; bone++) {
        int match = copy->matches[bone];
        joints += copy->target->bones[bone].is_joint;
        if (match < 0) continue;
        matched[match] = true;
        shared += !copy->conversions[bone].is_frame;
        bound += keyed[match] && !copy->conversions[bone].is_frame;
    }
    char names[LIST_CAPACITY] = "";
    for (int bone = 0; bone < copy->source->bone_count; bone++) {
        if (!keyed[bone] || matched[bone] || unbound++ >= NAMES_SHOWN) continue;
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s\"%s\"", length ? ", " : "",
                 copy->source->bones[bone].name);
    }
    if (shared > 0 && (bound >= unbound || (joints > 0 && 2 * bound >= joints))) return true;
    if (unbound == 0)
        return FAIL(error, GORE_BAD_FILE, "%s: none of its bones has the name of a bone in %s",
                    source->path, path_file_name(target->path));
    return FAIL(error, GORE_BAD_FILE, "%s: its clips move %d bones that %s lacks: %s%s",
                source->path, unbound, path_file_name(target->path), names,
                unbound > NAMES_SHOWN ? " and more" : "");
}

/// Whether the bone lies the same way from its parent in both, at one ratio of lengths.
static bool has_same_offset(const ClipCopy *copy, int bone, float *ratio) {
    Vec3 offset = copy->target->bones[bone].rest.translation;
    Vec3 source_offset = copy->source->bones[copy->matches[bone]].rest.translation;
    if (*ratio == 0 && v3_length(source_offset) > 0)
        *ratio = v3_length(offset) / v3_length(source_offset);
    return v3_distance(offset, v3_scale(source_offset, *ratio)) <=
           same_pose_tolerance * v3_length(offset);
}

bool model_is_same_rig(const Model *source, const Model *target, const int *bones, int bone_count,
                       const GoreAllocator *allocator, bool *same) {
    ClipCopy copy = {.source = &source->skeleton,
                     .target = &target->skeleton,
                     .scratch = {.allocator = allocator}};
    bool had_memory = start_copy(&copy), all_match = had_memory, all_joints = true,
         same_offsets = true;
    float ratio = 0;
    for (int i = 0, seen = 0; all_match && i < bone_count; i++) {
        if (bones[i] < 0) continue;
        all_match = copy.matches[bones[i]] >= 0;
        all_joints &= is_joint_in_both(&copy, bones[i]);
        // The first is the root, whose offset is a place in the scene.
        if (all_match && seen++ > 0) same_offsets &= has_same_offset(&copy, bones[i], &ratio);
    }
    // Without a skin there is no bind pose to compare, and the rest pose may be any frame.
    *same =
        source == target ||
        (all_match && (all_joints ? have_same_bind_pose(&copy, size_ratio(&copy)) : same_offsets));
    arena_free(&copy.scratch);
    return had_memory;
}

bool model_borrow_clips(const Model *source, const Model *target, Arena *arena, Clip **clips,
                        int *clip_count, Error *error) {
    ClipCopy copy = {.source = &source->skeleton,
                     .target = &target->skeleton,
                     .scratch = {.allocator = arena->allocator},
                     .arena = arena};
    *clip_count = 0;
    *clips = ARENA_NEW(arena, Clip, source->clip_count);
    bool had_memory = *clips && start_copy(&copy),
         matched = had_memory && check_binding(&copy, source, target, error);
    for (int i = 0; matched && had_memory && i < source->clip_count; i++) {
        had_memory = borrow_clip(&copy, &source->clips[i], &(*clips)[i]);
    }
    arena_free(&copy.scratch);
    if (!had_memory) return FAIL(error, GORE_OUT_OF_MEMORY, "%s: out of memory", source->path);
    if (!matched) return false;
    *clip_count = source->clip_count;
    return true;
}
