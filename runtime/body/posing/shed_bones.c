#include "body/posing/shed_bones.h"

Mat4 bone_collapse_matrix(const Anatomy *anatomy, int bone) {
    Vec3 middle = anatomy->parts[anatomy->bone_parts[bone]].center;
    return m4_from_transform(&(Transform){
        .rotation = quat_identity(),
        .translation = middle,
        .scale = v3(COLLAPSED_BONE_SCALE, COLLAPSED_BONE_SCALE, COLLAPSED_BONE_SCALE)});
}

void shed_bones_collapse(const Actor *actor, Mat4 *skin) {
    for (int i = 0; i < actor->shed_count; i++) {
        int bone = actor->shed[i].bone;
        skin[bone] = m4_multiply(skin[bone], bone_collapse_matrix(actor_anatomy(actor), bone));
    }
}
