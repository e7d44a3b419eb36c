// Seen from the body, a walking foot goes round a loop: forwards in the air, and backwards on the
// ground. So the sign of the loop's area in the plane of `axis` and up gives the direction, whether
// the clip walks on the spot or travels. The area is the sum of height * step (Green's theorem).
#include "anatomy/classify/gait.h"

#include "animation/pose.h"
#include "animation/roles.h"

enum { SAMPLES = 16 };

/// A mean loop of this many squared body sizes is fully convincing. A person's is about 0.01.
static const float FULL_LOOP_AREA = 0.002f;
static const float FULL_KNEE_SINE = 0.25f; ///< So is a mean bend of 15 degrees.

float gait_direction(RigAnalysis *rig, const int *feet, int foot_count, Vec3 up, Vec3 axis) {
    const Model *model = rig->anatomy->model;
    const Skeleton *skeleton = &rig->anatomy->skeleton;
    const Clip *clip = role_find_clip(ROLE_WALK, model->clips, model->clip_count);
    if (!clip) clip = role_find_clip(ROLE_RUN, model->clips, model->clip_count);
    if (!clip || foot_count == 0 || name_hint(clip->name).end < 0) return 0;
    Transform *pose = ARENA_NEW(&rig->scratch, Transform, skeleton->bone_count);
    Mat4 *skin = ARENA_NEW(&rig->scratch, Mat4, skeleton->bone_count), placement = m4_identity();
    rig->out_of_memory |= !pose || !skin;
    if (!pose || !skin) return 0;

    Vec3 last[RIG_MAX_LIMBS];
    int root = rig->order[0];
    float area = 0;
    for (int sample = 0; sample <= SAMPLES; sample++) {
        pose_set_rest(skeleton, pose);
        pose_sample(clip, clip->duration * (float)(sample % SAMPLES) / SAMPLES, pose);
        pose_to_skin(skeleton, pose, &placement, skin);
        Vec3 body = m4_point(&skin[root], rig->nodes[root].joint);
        for (int i = 0; i < foot_count; i++) {
            Vec3 foot = m4_point(&skin[feet[i]], rig->nodes[feet[i]].skin.center);
            // Height is from the ground, since the body bobs as much as a foot lifts.
            foot = v3_sub(foot, v3_without(body, up));
            if (sample > 0)
                area +=
                    v3_dot(v3_lerp(last[i], foot, 0.5f), up) * v3_dot(v3_sub(foot, last[i]), axis);
            last[i] = foot;
        }
    }
    return glm_clamp(area / (float)foot_count / (FULL_LOOP_AREA * rig->size * rig->size), -1, 1);
}

float gait_knee_direction(RigAnalysis *rig, int knee, Vec3 up, Vec3 axis) {
    const Model *model = rig->anatomy->model;
    const Skeleton *skeleton = &rig->anatomy->skeleton;
    if (model->clip_count == 0) return 0;
    Transform *pose = ARENA_NEW(&rig->scratch, Transform, skeleton->bone_count);
    Mat4 *skin = ARENA_NEW(&rig->scratch, Mat4, skeleton->bone_count), placement = m4_identity();
    rig->out_of_memory |= !pose || !skin;
    if (!pose || !skin) return 0;

    // The mean of how far back the shin swings, as the thigh sees it.
    float swing = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        float place = ((float)sample + 0.5f) / SAMPLES * (float)model->clip_count;
        const Clip *clip = &model->clips[(int)place];
        pose_set_rest(skeleton, pose);
        pose_sample(clip, clip->duration * (place - floorf(place)), pose);
        pose_to_skin(skeleton, pose, &placement, skin);
        Vec3 shin = v3_direction(m4_direction(&skin[knee], v3_negate(up)), v3(0, 0, 0));
        swing -=
            v3_dot(shin, v3_direction(m4_direction(&skin[rig->nodes[knee].parent], axis), axis));
    }
    return glm_clamp(swing / SAMPLES / FULL_KNEE_SINE, -1, 1);
}
