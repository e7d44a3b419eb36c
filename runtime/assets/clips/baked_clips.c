#include "assets/clips/baked_clips.h"

#include "anatomy/motion/posed_bounds.h"
#include "animation/pose.h"
#include "base/math.h"

static const float frames_in_a_second = 30;
enum { MOST_BAKED_MATRICES = 1 << 15 }; ///< In one clip: 2 MiB.

const BakedClip *character_baked_clip(Character *character, const Clip *clip) {
    for (const BakedClip *baked = character->baked_clips; baked; baked = baked->next)
        if (baked->clip == clip) return baked;
    const Skeleton *skeleton = &character->anatomy->skeleton;
    float spans = fmaxf(ceilf(clip->duration * frames_in_a_second), 1);
    if (!(clip->duration > 0) || (spans + 1) * (float)skeleton->bone_count > MOST_BAKED_MATRICES)
        return NULL;
    int frame_count = (int)spans + 1;
    Mat4 *skins = ARENA_NEW(&character->arena, Mat4, frame_count * skeleton->bone_count);
    Sphere *bounds = ARENA_NEW(&character->arena, Sphere, frame_count);
    BakedClip *baked = ARENA_NEW(&character->arena, BakedClip, 1);
    if (!skins || !bounds || !baked) return NULL;
    *baked = (BakedClip){clip, character->baked_clips, skins, bounds, frame_count};
    Mat4 in_place = glms_mat4_identity();
    for (int frame = 0; frame < frame_count; frame++, skins += skeleton->bone_count) {
        pose_set_rest(skeleton, character->scratch_pose);
        pose_sample(clip, clip->duration * (float)frame / spans, character->scratch_pose);
        pose_to_skin(skeleton, character->scratch_pose, &in_place, skins);
        bounds[frame] = flesh_bounds(character->sliced->whole, skins);
    }
    character->baked_clips = baked;
    return baked;
}
