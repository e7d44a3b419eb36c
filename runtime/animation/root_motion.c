#include "animation/root_motion.h"

#include "animation/pose.h"
#include "base/math.h"

/// The twist about +Y of the swing-twist decomposition of the turn between two poses of a bone.
static float heading_change(const Mat4 *from, const Mat4 *to) {
    Quat turn = quat_multiply(m4_to_rigid(to).rotation, quat_inverse(m4_to_rigid(from).rotation));
    return remainderf(2 * atan2f(turn.y, turn.w), 2 * PI);
}

// The root stays under the hips. Its heading changes evenly over the clip, by as much as the hips'
// does in all, so a swagger or a roll does not turn it.
Rigid root_motion_at(const Skeleton *skeleton, const Clip *clip, int hips, float time) {
    if (!(clip->duration > 0)) return rigid_identity();
    Mat4 first = pose_sample_matrix(skeleton, clip, hips, 0);
    Mat4 last = pose_sample_matrix(skeleton, clip, hips, clip->duration);
    Mat4 now = pose_sample_matrix(skeleton, clip, hips, time);
    float heading = heading_change(&first, &last) * glm_clamp_zo(time / clip->duration);
    Quat turn = quat_about(heading, v3(0, 1, 0));
    Vec3 shift = v3_sub(m4_column(&now, 3), quat_rotate(turn, m4_column(&first, 3)));
    shift.y = 0;
    return v3_is_finite(shift) ? (Rigid){turn, shift} : rigid_identity();
}

static Rigid looped_root_motion(const Skeleton *skeleton, const Clip *clip, int hips, float time,
                                bool loop) {
    if (!loop || (time >= 0 && time <= clip->duration))
        return root_motion_at(skeleton, clip, hips, time);
    Rigid lap = root_motion_at(skeleton, clip, hips, clip->duration);
    float within = time + (time < 0 ? clip->duration : -clip->duration);
    return rigid_multiply(time < 0 ? rigid_inverse(lap) : lap,
                          root_motion_at(skeleton, clip, hips, within));
}

Rigid root_motion_between(const Skeleton *skeleton, const Clip *clip, int hips, float from,
                          float to, bool loop) {
    return rigid_multiply(rigid_inverse(looped_root_motion(skeleton, clip, hips, from, loop)),
                          looped_root_motion(skeleton, clip, hips, to, loop));
}

// The bones above the hips go back to the first frame, and all that hangs on them is corrected. So
// no bone is left far from where other clips have it, which would spoil a cross-fade.
void root_motion_remove(const Skeleton *skeleton, const Clip *clip, int hips, float time,
                        Transform *pose) {
    Mat4 undo = m4_from_rigid(rigid_inverse(root_motion_at(skeleton, clip, hips, time)));
    for (int below = hips; below >= 0; below = skeleton->bones[below].parent) {
        int above = skeleton->bones[below].parent;
        Mat4 correction =
            m4_multiply(m4_inverse(pose_sample_matrix(skeleton, clip, above, 0)),
                        m4_multiply(undo, pose_sample_matrix(skeleton, clip, above, time)));
        for (int bone = above + 1; bone < skeleton->bone_count; bone++) {
            if (skeleton->bones[bone].parent != above) continue;
            Mat4 matrix = m4_multiply(correction, m4_from_transform(&pose[bone]));
            Transform local = m4_to_transform(&matrix);
            if (v3_is_finite(local.translation) && isfinite(local.rotation.w)) pose[bone] = local;
        }
        if (below != hips) pose[below] = pose_sample_bone(skeleton, clip, below, 0);
    }
}
