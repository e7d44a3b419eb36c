// Where a first-person camera goes, so that the hero's own body does not fill the picture.
// Lengths are for a 1.8 m person.
#include "features/hero/hero.h"

static const float longest_neck = 0.3f;   ///< The camera cranes no further from its eyes,
static const float nearest_focus = 0.15f; ///< and at most half of the way to this near its focus.

static Vec3 posed(const Hero *hero, int bone, Vec3 bound) {
    return m4_point(&hero->actor.skin[bone], bound);
}

/// Raises the eye in the picture until a joint is outside a cone about the gaze, as a head cranes
/// over a chest or a shoulder.
static Vec3 over_joint(const Hero *hero, Vec3 eye, Vec3 gaze, RigPoint joint) {
    const float cone_slope = 0.9f, joint_radius = 0.13f;
    if (joint.bone == NO_BONE) return eye;
    Vec3 top = quat_rotate(hero_heading(&hero->body), v3(0, 1, 0.3f));
    Vec3 up = v3_direction(v3_without(top, gaze), v3(0, 1, 0));
    Vec3 away = v3_sub(eye, posed(hero, joint.bone, joint.point));
    float radius = joint_radius * hero_arm_scale(&hero->body) - cone_slope * v3_dot(away, gaze);
    float aside = v3_dot(away, v3_cross(gaze, up));
    if (radius <= fabsf(aside)) return eye;
    return v3_add_scaled(eye, up,
                         fmaxf(sqrtf(radius * radius - aside * aside) - v3_dot(away, up), 0));
}

/// Pushes the eye out of a capsule round one bone of an arm.
static Vec3 beside_bone(const Hero *hero, Vec3 eye, Vec3 root, Vec3 tip) {
    const float clearance = 0.2f;
    Vec3 along = v3_direction(v3_sub(tip, root), v3(0, 0, 1));
    float nearest = glm_clamp(v3_dot(v3_sub(eye, root), along), 0, v3_distance(root, tip));
    Vec3 away = v3_sub(eye, v3_add_scaled(root, along, nearest));
    float lacking = clearance * hero_arm_scale(&hero->body) - v3_length(away);
    return v3_add_scaled(eye, v3_direction(away, v3(0, 1, 0)), fmaxf(lacking, 0));
}

Vec3 hero_viewpoint(const Hero *hero, Vec3 focus) {
    const HeroRig *rig = &hero->model.rig;
    Vec3 eye = hero->eye, gaze = v3_direction(v3_sub(focus, eye), v3(0, -1, 0));
    eye = over_joint(hero, eye, gaze, rig->joints[SEGMENT_CHEST]);
    eye = over_joint(hero, eye, gaze, rig->joints[SEGMENT_HEAD]);
    for (int i = 0; i < HERO_ARM_COUNT; i++)
        eye =
            over_joint(hero, eye, gaze, (RigPoint){rig->limbs[i].upper, rig->limbs[i].bound.root});
    float room = fmaxf(v3_distance(focus, hero->eye) - nearest_focus, 0) / 2;
    float furthest = fminf(longest_neck * hero_arm_scale(&hero->body), room);
    eye = v3_add(hero->eye, v3_limit(v3_sub(eye, hero->eye), furthest));
    for (int i = 0; i < HERO_ARM_COUNT; i++) {
        const HeroLimb *arm = &rig->limbs[i];
        Vec3 elbow = posed(hero, arm->upper, arm->bound.middle);
        eye = beside_bone(hero, eye, posed(hero, arm->upper, arm->bound.root), elbow);
        eye = beside_bone(hero, eye, elbow, posed(hero, arm->lower, arm->bound.end));
    }
    return eye;
}
