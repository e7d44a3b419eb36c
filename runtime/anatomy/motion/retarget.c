// Retargeting by world-space rotation. For each pair of bones, the target's skin rotation is the
// source's times the alignment between their bind poses. The hips' travel is scaled by the ratio of
// their heights. The result is sampled and stored as ordinary local tracks.
#include "anatomy/motion/retarget.h"

#include "anatomy/motion/limb_motion.h"
#include "animation/pose.h"

#include <string.h>

static const float keys_in_a_second = 30;
/// A channel that changes by less than this share of its size keeps a single key.
static const float still_tolerance = 1e-4f;
enum { MOST_KEYS = 1800, MOST_PAIRS = 2 * ANATOMY_MAX_PARTS };

/// A bone of the target that turns as one of the source does.
typedef struct Pair {
    int target, source;
    Quat alignment; ///< From the target's bind pose to the source's, such as from a T to an A.
} Pair;

typedef struct Mapping {
    const Anatomy *source, *target;
    Pair pairs[MOST_PAIRS]; ///< Parents first.
    int count;
} Mapping;

/// A limb's bind frame: X runs along it, and Y is the way that its elbow or knee bends.
static Quat limb_frame(const Anatomy *anatomy, int index) {
    const Part *part = &anatomy->parts[index];
    Quat frame = part->child_joint_frame;
    for (int i = index + 1; i < anatomy->part_count; i++) {
        const Part *child = &anatomy->parts[i];
        if (child->parent == index && child->limits.kind == JOINT_HINGE)
            frame = child->parent_joint_frame;
    }
    return quat_from_axes(v3_direction(v3_sub(part->tip, part->pivot), v3(0, -1, 0)),
                          quat_rotate(frame, v3(0, 1, 0)));
}

static void add_pair(Mapping *mapping, Pair pair) {
    for (int i = 0; i < mapping->count; i++) {
        if (mapping->pairs[i].target == pair.target) return;
    }
    if (pair.target >= 0 && pair.source >= 0 && mapping->count < MOST_PAIRS)
        mapping->pairs[mapping->count++] = pair;
}

static void pair_trunk(Mapping *mapping) {
    const Anatomy *source = mapping->source, *target = mapping->target;
    add_pair(mapping, (Pair){target->parts[0].bone, source->parts[0].bone, quat_identity()});
    int own = anatomy_part_named(target, "chest"), other = anatomy_part_named(source, "chest");
    if (own != NO_PART && other != NO_PART) {
        add_pair(mapping,
                 (Pair){target->parts[own].bone, source->parts[other].bone, quat_identity()});
    }
    own = anatomy_part_named(target, "head");
    other = anatomy_part_named(source, "head");
    if (own == NO_PART || other == NO_PART) return;
    // The top of the spine, the neck and the skull.
    const Part *head = &target->parts[own], *model = &source->parts[other];
    add_pair(mapping, (Pair){bone_joint_parent(target, head->bone),
                             bone_joint_parent(source, model->bone), quat_identity()});
    add_pair(mapping, (Pair){head->bone, model->bone, quat_identity()});
    add_pair(mapping, (Pair){head->center_bone, model->center_bone, quat_identity()});
}

static void pair_limbs(Mapping *mapping) {
    Quat alignments[ANATOMY_MAX_PARTS];
    for (int own = 0; own < mapping->target->part_count; own++) {
        const Part *part = &mapping->target->parts[own];
        int other = anatomy_part_named(mapping->source, part->name);
        alignments[own] = quat_identity();
        if (other == NO_PART || part->parent == NO_PART) continue;
        if (part->zone != ZONE_ARM && part->zone != ZONE_LEG) continue;
        // A hand is bound in line with its forearm, and a foot flat on the ground.
        if (strstr(part->name, "hand")) {
            alignments[own] = alignments[part->parent];
        } else if (!strstr(part->name, "foot")) {
            alignments[own] = quat_multiply(limb_frame(mapping->source, other),
                                            quat_inverse(limb_frame(mapping->target, own)));
        }
        add_pair(mapping, (Pair){part->bone, mapping->source->parts[other].bone, alignments[own]});
    }
}

/// Midway between the tops of the legs.
static Vec3 hips_of(const Anatomy *anatomy) {
    int left = anatomy_part_named(anatomy, "left_thigh"),
        right = anatomy_part_named(anatomy, "right_thigh");
    if (left == NO_PART || right == NO_PART) return anatomy->parts[0].pivot;
    return v3_lerp(anatomy->parts[left].pivot, anatomy->parts[right].pivot, 0.5f);
}

static void transfer_pose(const Mapping *mapping, const Mat4 *source_skin, Mat4 *skin) {
    const Anatomy *target = mapping->target;
    Vec3 hips = hips_of(target), source_hips = hips_of(mapping->source);
    Vec3 travel =
        v3_sub(m4_point(&source_skin[mapping->pairs[0].source], source_hips), source_hips);
    travel = v3_scale(travel, source_hips.y > 0 ? hips.y / source_hips.y : 1);
    for (int bone = 0; bone < target->skeleton.bone_count; bone++) skin[bone] = m4_identity();
    for (int i = 0; i < mapping->count; i++) {
        const Pair *pair = &mapping->pairs[i];
        Quat wanted = quat_multiply(skin_rotation(source_skin, pair->source), pair->alignment);
        Quat turn = quat_multiply(wanted, quat_inverse(skin_rotation(skin, pair->target)));
        Vec3 pivot = m4_point(&skin[pair->target], bone_pivot(target, pair->target));
        limb_move(target, skin, pair->target, quat_normalize(turn), i == 0 ? hips : pivot,
                  i == 0 ? travel : v3(0, 0, 0));
    }
}

static void skin_to_pose(const Skeleton *skeleton, const Mat4 *skin, Transform *pose) {
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        int parent = skeleton->bones[bone].parent;
        Mat4 above =
            parent < 0 ? skeleton->root : m4_multiply(skin[parent], skeleton->bones[parent].bind);
        Mat4 local =
            m4_multiply(m4_inverse(above), m4_multiply(skin[bone], skeleton->bones[bone].bind));
        pose[bone] = m4_to_transform(&local);
        if (!v3_is_finite(pose[bone].translation) || !v3_is_finite(pose[bone].scale))
            pose[bone] = skeleton->bones[bone].rest;
    }
}

static const float *channel_of(const Transform *transform, Channel channel) {
    if (channel == CHANNEL_ROTATION) return transform->rotation.raw;
    return channel == CHANNEL_SCALE ? transform->scale.raw : transform->translation.raw;
}

/// Fills the track's values from `poses`, which holds one pose of `stride` bones for each key.
static bool fill_track(Track *track, const Transform *poses, size_t stride, Arena *arena) {
    size_t width = track->channel == CHANNEL_ROTATION ? 4 : 3;
    const float *first = channel_of(&poses[track->bone], track->channel);
    float size = 0, change = 0;
    for (size_t key = 0; key < (size_t)track->key_count; key++) {
        const float *value = channel_of(&poses[key * stride + track->bone], track->channel);
        for (size_t i = 0; i < width; i++) {
            size = fmaxf(size, fabsf(value[i]));
            change = fmaxf(change, fabsf(value[i] - first[i]));
        }
    }
    if (change <= still_tolerance * size) track->key_count = 1;
    float *values = ARENA_NEW(arena, float, width *(size_t)track->key_count);
    for (size_t key = 0; values && key < (size_t)track->key_count; key++) {
        memcpy(values + key * width, channel_of(&poses[key * stride + track->bone], track->channel),
               width * sizeof(float));
    }
    track->values = values;
    return values != NULL;
}

static bool bake(const Mapping *mapping, const Clip *clip, Arena *scratch, Arena *arena,
                 Clip *result) {
    const Skeleton *source = &mapping->source->skeleton, *target = &mapping->target->skeleton;
    int keys = (int)fminf(clip->duration * keys_in_a_second, MOST_KEYS) + 2;
    size_t bones = (size_t)target->bone_count;
    Transform *source_pose = ARENA_NEW(scratch, Transform, source->bone_count);
    Transform *poses = ARENA_NEW(scratch, Transform, bones * (size_t)keys);
    Mat4 *source_skin = ARENA_NEW(scratch, Mat4, source->bone_count), origin = m4_identity();
    Mat4 *skin = ARENA_NEW(scratch, Mat4, bones);
    float *times = ARENA_NEW(arena, float, keys);
    Track *tracks = ARENA_NEW(arena, Track, 3 * bones);
    if (!source_pose || !poses || !source_skin || !skin || !times || !tracks) return false;
    for (int key = 0; key < keys; key++) {
        times[key] = clip->duration * (float)key / (float)(keys - 1);
        pose_set_rest(source, source_pose);
        pose_sample(clip, times[key], source_pose);
        pose_to_skin(source, source_pose, &origin, source_skin);
        transfer_pose(mapping, source_skin, skin);
        skin_to_pose(target, skin, poses + bones * (size_t)key);
    }
    for (int i = 0; i < 3 * target->bone_count; i++) {
        tracks[i] = (Track){i / 3, (Channel)(i % 3), INTERPOLATION_LINEAR, keys, times, NULL};
        if (!fill_track(&tracks[i], poses, bones, arena)) return false;
    }
    *result = (Clip){result->name, clip->duration, tracks, 3 * target->bone_count};
    return true;
}

bool retarget_clip(const Anatomy *source, const Clip *clip, const Anatomy *target, Arena *arena,
                   Clip *result) {
    Mapping mapping = {source, target, .count = 0};
    pair_trunk(&mapping);
    pair_limbs(&mapping);
    Arena scratch = {.allocator = arena->allocator};
    bool baked = bake(&mapping, clip, &scratch, arena, result);
    arena_free(&scratch);
    return baked;
}
