// Seen from the body, a walking foot goes round a loop: forwards in the air, and backwards on the
// ground. So the sign of the loop's area in the plane of `axis` and up gives the direction, whether
// the clip walks on the spot or travels. The area is the sum of height * step (Green's theorem).
#include "anatomy/classify/gait.h"

#include "animation/pose.h"
#include "animation/roles.h"

enum { SAMPLES = 16 };

/// A mean loop of this many squared body sizes is fully convincing. A person's is about 0.01.
static const float FULL_LOOP_AREA = 0.002f;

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
