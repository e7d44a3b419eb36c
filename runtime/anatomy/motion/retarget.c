// Retargeting by rotations in body space, with foot IK.
//
// Each frame of a clip is worked out as a rigid motion of every target bone from its bind pose:
//   1. rotation = the source bone's rotation from its own bind pose * alignment (retarget_align.h)
//   2. The hips go where the source's do, scaled by the length of the legs, and each other joint
//      stays on the bone that leads it (retarget_map.h). So the target keeps its proportions.
//   3. Two-bone IK plants the feet (retarget_legs.h), and step 2 is repeated.
// The frames are stored as ordinary local tracks, so playing them costs nothing more.
#include "anatomy/motion/retarget.h"

#include "anatomy/motion/limb_motion.h"
#include "anatomy/motion/retarget_legs.h"
#include "animation/pose.h"

#include <string.h>

/// A clip is sampled about as densely as it is keyed, within these rates.
static const float least_keys_in_a_second = 30, most_keys_in_a_second = 60;
/// A channel that changes by less than this share of its size keeps a single key.
static const float still_tolerance = 1e-4f;
enum {
    MAX_SAMPLED_TRANSFORMS = 1 << 20, ///< Keys times bones, in one clip: 40 MiB while it is baked.
    FLOOR_SAMPLES = 24,
};

typedef struct Retargeter {
    RetargetMap map;
    LegMap legs;
    const HumanMotion *motion; ///< If it is not null, it is sampled in place of the clip.
    Transform *source_pose;
    Mat4 *source_skin;
    Quat *rotations; ///< This and the next are for each bone of the target, in the current frame.
    Rigid *motions;
} Retargeter;

static void sample_motion(const Retargeter *retargeter, float time) {
    const RetargetMap *map = &retargeter->map;
    Rigid motions[HUMAN_BONE_COUNT];
    retargeter->motion->pose(retargeter->motion->context, time, motions);
    for (int i = 0; i < map->target->skeleton.bone_count; i++) {
        int bone = map->order[i], leader = map->rules[bone].leader, human = 0;
        while (human < HUMAN_BONE_COUNT && map->target->humanoid.bones[human] != bone) human++;
        retargeter->source_skin[bone] = human < HUMAN_BONE_COUNT ? m4_from_rigid(motions[human])
                                        : leader == NO_BONE      ? m4_identity()
                                                                 : retargeter->source_skin[leader];
    }
}

static void sample_source(const Retargeter *retargeter, const Clip *clip, float time) {
    if (retargeter->motion) {
        sample_motion(retargeter, time);
        return;
    }
    const Skeleton *skeleton = &retargeter->map.source->skeleton;
    Mat4 origin = m4_identity();
    pose_set_rest(skeleton, retargeter->source_pose);
    pose_sample(clip, time, retargeter->source_pose);
    pose_to_skin(skeleton, retargeter->source_pose, &origin, retargeter->source_skin);
}

static void find_floor(Retargeter *retargeter, const Clip *clip) {
    float heights[FLOOR_SAMPLES];
    for (int i = 0; i < FLOOR_SAMPLES; i++) {
        sample_source(retargeter, clip, clip->duration * (float)i / (FLOOR_SAMPLES - 1));
        heights[i] = leg_map_flat_sole_height(&retargeter->legs, retargeter->source_skin);
    }
    leg_map_find_floor(&retargeter->legs, heights, FLOOR_SAMPLES);
}

/// A bone that turns relative to another gets its rotation from that one's.
static void copy_rotations(const Retargeter *retargeter) {
    const RetargetMap *map = &retargeter->map;
    Quat *rotations = retargeter->rotations;
    for (int i = 0; i < map->target->skeleton.bone_count; i++) {
        int bone = map->order[i];
        const BoneRule *rule = &map->rules[bone];
        if (rule->source == NO_BONE) continue;
        rotations[bone] =
            quat_multiply(skin_rotation(retargeter->source_skin, rule->source), rule->alignment);
        if (rule->relative_to != NO_BONE)
            rotations[bone] =
                quat_multiply(quat_inverse(rotations[rule->relative_to]), rotations[bone]);
    }
}

/// Forward kinematics from the hip centre.
static void place_bones(const Retargeter *retargeter, Vec3 hips) {
    const RetargetMap *map = &retargeter->map;
    Rigid *motions = retargeter->motions;
    for (int i = 0; i < map->target->skeleton.bone_count; i++) {
        int bone = map->order[i];
        const BoneRule *rule = &map->rules[bone];
        motions[bone] = rule->leader == NO_BONE ? rigid_identity() : motions[rule->leader];
        if (rule->source == NO_BONE) continue;
        Quat rotation = retargeter->rotations[bone];
        if (rule->relative_to != NO_BONE)
            rotation = quat_multiply(motions[rule->relative_to].rotation, rotation);
        rotation = quat_normalize(rotation);
        Vec3 pivot = i == 0 ? retargeter->legs.target_hips : rule->joint;
        Vec3 place = i == 0 ? hips : rigid_point(motions[bone], pivot);
        motions[bone] = (Rigid){rotation, v3_sub(place, quat_rotate(rotation, pivot))};
    }
}

/// Whether the bone keeps its bound place on its parent in the file.
static bool is_fixed_to_parent(const RetargetMap *map, int bone) {
    int parent = map->target->skeleton.bones[bone].parent;
    const BoneRule *rule = &map->rules[bone];
    if (rule->source != NO_BONE) return false;
    if (rule->leader == parent) return true;
    return parent >= 0 && map->rules[parent].source == NO_BONE &&
           map->rules[parent].leader == rule->leader;
}

static Transform local_transform(const Skeleton *skeleton, const Rigid *motions, int bone) {
    const Bone *own = &skeleton->bones[bone];
    Rigid motion = motions[bone];
    if (own->parent >= 0) motion = rigid_multiply(rigid_inverse(motions[own->parent]), motion);
    Mat4 into_parent =
        own->parent < 0 ? m4_inverse(skeleton->root) : skeleton->bones[own->parent].inverse_bind;
    Mat4 matrix = m4_multiply(into_parent, m4_multiply(m4_from_rigid(motion), own->bind));
    Transform local = m4_to_transform(&matrix);
    bool finite =
        v3_is_finite(local.translation) && v3_is_finite(local.scale) && isfinite(local.rotation.w);
    return finite ? local : own->rest;
}

/// `previous` is the frame before, or null.
static void retarget_frame(const Retargeter *retargeter, const Transform *previous,
                           Transform *pose) {
    const Skeleton *skeleton = &retargeter->map.target->skeleton;
    copy_rotations(retargeter);
    Vec3 hips = leg_map_place_hips(&retargeter->legs, retargeter->source_skin);
    place_bones(retargeter, hips);
    leg_map_plant_feet(&retargeter->legs, retargeter->source_skin, retargeter->motions, &hips,
                       retargeter->rotations);
    place_bones(retargeter, hips);
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        pose[bone] = previous && is_fixed_to_parent(&retargeter->map, bone)
                         ? previous[bone]
                         : local_transform(skeleton, retargeter->motions, bone);
    }
}

static const float *channel_of(const Transform *transform, Channel channel) {
    if (channel == CHANNEL_ROTATION) return transform->rotation.raw;
    return channel == CHANNEL_SCALE ? transform->scale.raw : transform->translation.raw;
}

static bool values_match(const float *a, const float *b, size_t width) {
    float size = 0, difference = 0;
    for (size_t i = 0; i < width; i++) {
        size = fmaxf(size, fabsf(a[i]));
        difference = fmaxf(difference, fabsf(a[i] - b[i]));
    }
    return difference <= still_tolerance * size;
}

/// Adds `track` to the clip with its values from `poses`, which holds one pose for each key. A
/// channel that stays at rest needs no track.
static bool add_track(Clip *clip, Track track, const Skeleton *skeleton, const Transform *poses,
                      Arena *arena) {
    size_t width = track.channel == CHANNEL_ROTATION ? 4 : 3, stride = (size_t)skeleton->bone_count;
    const Transform *keys = &poses[track.bone];
    const float *first = channel_of(keys, track.channel);
    bool still = true;
    for (size_t key = 1; still && key < (size_t)track.key_count; key++)
        still = values_match(first, channel_of(&keys[key * stride], track.channel), width);
    if (still &&
        values_match(first, channel_of(&skeleton->bones[track.bone].rest, track.channel), width))
        return true;
    if (still) track.key_count = 1;
    size_t count = width * (size_t)track.key_count;
    float *values = ARENA_NEW(arena, float, count);
    if (!values) return false;
    for (size_t key = 0; key < (size_t)track.key_count; key++)
        memcpy(values + key * width, channel_of(&keys[key * stride], track.channel),
               width * sizeof(float));
    track.values = values;
    clip->tracks[clip->track_count++] = track;
    return true;
}

static int count_keys(const Clip *clip, int bone_count) {
    float spans = 0;
    for (int i = 0; i < clip->track_count; i++)
        spans = fmaxf(spans, (float)clip->tracks[i].key_count - 1);
    spans = glm_clamp(spans, roundf(clip->duration * least_keys_in_a_second),
                      roundf(clip->duration * most_keys_in_a_second));
    return (int)glm_clamp(spans, 1, (float)MAX_SAMPLED_TRANSFORMS / (float)bone_count) + 1;
}

static bool bake(Retargeter *retargeter, const Clip *clip, Arena *arena, Clip *result) {
    const Skeleton *skeleton = &retargeter->map.target->skeleton;
    int keys = count_keys(clip, skeleton->bone_count);
    size_t bones = (size_t)skeleton->bone_count, transform_count = bones * (size_t)keys;
    Transform *poses = MEMORY_NEW(arena->allocator, Transform, transform_count);
    float *times = ARENA_NEW(arena, float, keys);
    *result = *clip;
    result->tracks = ARENA_NEW(arena, Track, 3 * bones);
    result->track_count = 0;
    bool baked = poses && times && result->tracks;
    if (!retargeter->motion) find_floor(retargeter, clip);
    for (int key = 0; baked && key < keys; key++) {
        Transform *pose = poses + bones * (size_t)key;
        times[key] = clip->duration * (float)key / (float)(keys - 1);
        sample_source(retargeter, clip, times[key]);
        retarget_frame(retargeter, key > 0 ? pose - bones : NULL, pose);
    }
    for (int i = 0; baked && i < 3 * skeleton->bone_count; i++) {
        Track track = {i / 3, (Channel)(i % 3), INTERPOLATION_LINEAR, keys, times, NULL};
        baked = add_track(result, track, skeleton, poses, arena);
    }
    memory_free(arena->allocator, poses);
    return baked;
}

static bool bake_all(const Anatomy *source, const HumanMotion *motion, const Clip *clips, int count,
                     const Anatomy *target, Arena *arena, Clip *results) {
    Arena scratch = {.allocator = arena->allocator};
    Retargeter retargeter = {.motion = motion,
                             .source_pose =
                                 ARENA_NEW(&scratch, Transform, source->skeleton.bone_count),
                             .source_skin = ARENA_NEW(&scratch, Mat4, source->skeleton.bone_count),
                             .rotations = ARENA_NEW(&scratch, Quat, target->skeleton.bone_count),
                             .motions = ARENA_NEW(&scratch, Rigid, target->skeleton.bone_count)};
    bool baked = retargeter.source_pose && retargeter.source_skin && retargeter.rotations &&
                 retargeter.motions &&
                 retarget_map_build(&retargeter.map, source, target, &scratch);
    if (baked) retargeter.legs = leg_map_build(&retargeter.map);
    for (int i = 0; baked && i < count; i++)
        baked = bake(&retargeter, &clips[i], arena, &results[i]);
    arena_free(&scratch);
    return baked;
}

bool retarget_clips(const Anatomy *source, const Clip *clips, int count, const Anatomy *target,
                    Arena *arena, Clip *results) {
    return bake_all(source, NULL, clips, count, target, arena, results);
}

bool retarget_motion(const Anatomy *anatomy, const HumanMotion *motion, Arena *arena,
                     Clip *result) {
    Clip timing = {.name = motion->name, .duration = motion->duration};
    return bake_all(anatomy, motion, &timing, 1, anatomy, arena, result);
}
