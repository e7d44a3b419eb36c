// Bringing the hero's hands and feet to a victim that differs from the animator's. The error is
// measured between the clips as they are retargeted, so that no correction feeds back into it.
#include "animation/pose.h"
#include "features/glory/performance.h"

static const float look_ahead = 0.12f, body_lag = 0.1f; ///< Seconds.
/// Of a height that the hands are out by: what the hero's knees take, or else the victim's.
static const float crouch_share = 0.5f, sink_share = 0.7f;
/// Neither brings its hips lower than this share of their standing height.
static const float lowest_hips = 0.55f;
static const float lean_for_crouch = 1.1f; ///< Radians for a crouch as deep as its hips are high.
static const float easy_reach = 0.93f;     ///< Of an arm's length.
static const float longest_extra_step = 0.3f; ///< Of that too.
static const float large_head = 0.15f;        ///< Its radius, in metres.
/// A sole under the first share of its leg's length is standing, and over the second is kicking.
static const float standing_sole = 0.12f, kicking_sole = 0.3f;

static void pose_clip(const FittedClip *fitted, Transform *pose, Rigid origin, float size,
                      float time, Mat4 *skin) {
    Mat4 placement = glms_scale_uni(m4_from_rigid(origin), size);
    pose_set_rest(&fitted->skeleton, pose);
    pose_sample(fitted->clip, time, pose);
    pose_to_skin(&fitted->skeleton, pose, &placement, skin);
}

void figure_pose(Figure *figure, Transform *scratch, Rigid origin, float time) {
    pose_clip(&figure->actual, scratch, origin, figure->size, time, figure->skin);
}

float figure_scale(const Figure *figure, const StagedClip *staged) {
    return figure->size * figure->actual.scale / staged->unit;
}

Rigid performance_hero_origin(const Performance *performance) {
    const Figure *hero = &performance->hero, *victim = &performance->victim;
    float scale = (figure_scale(hero, &performance->clips.hero) +
                   figure_scale(victim, &performance->clips.victim)) /
                  2;
    return (Rigid){hero->start.rotation,
                   v3_add_scaled(performance->origin,
                                 v3_sub(hero->start.position, victim->start.position), scale)};
}

static Rigid contact_pose(const HeroRig *rig, int limb, const Mat4 *skin) {
    const HeroLimb *own = &rig->limbs[limb];
    return (Rigid){quat_multiply(m4_to_rigid(&skin[own->end]).rotation, own->contact.rotation),
                   m4_point(&skin[own->end], own->contact.position)};
}

static PosedBody pose_animated(Performance *performance, Figure *figure, const StagedClip *staged,
                               float time) {
    float size = staged->unit / figure->animated.scale;
    pose_clip(&figure->animated, performance->pose, figure->start, size, time,
              figure->animated_skin);
    return (PosedBody){staged->rig->humanoid, figure->animated_skin, size};
}

/// Where each of the hero's limbs touches `actual`, if the animator's does. With no flesh, none do.
static void find_contacts(Performance *performance, PosedBody actual, const Flesh *flesh,
                          float time, Contact contacts[HERO_LIMB_COUNT]) {
    const PairedClips *clips = &performance->clips;
    const HeroRig *rig = &performance->animated_rig;
    for (int limb = 0; limb < HERO_LIMB_COUNT; limb++) contacts[limb] = (Contact){.weight = 0};
    if (!flesh || !performance->victim.animated.clip || actual.anatomy->kind != BODY_HUMANOID)
        return;
    PosedBody hero = pose_animated(performance, &performance->hero, &clips->hero, time);
    PosedBody victim = pose_animated(performance, &performance->victim, &clips->victim, time);
    for (int limb = 0; limb < HERO_LIMB_COUNT; limb++) {
        Vec3 point = contact_pose(rig, limb, hero.skin).position;
        contacts[limb] = contact_transfer(victim, actual, flesh, point,
                                          figure_scale(&performance->hero, &clips->hero));
        float height = point.y / (limb_length(rig->limbs[limb].bound) * hero.size);
        if (limb >= HERO_ARM_COUNT)
            contacts[limb].weight *= glm_smoothstep(standing_sole, kicking_sole, height);
    }
}

/// How far a figure's hips can come down from where its `skin` has them.
static float room_to_sink(const Figure *figure, float floor) {
    Vec3 bound = m4_column(&figure->actual.skeleton.bones[figure->actual.hips].bind, 3);
    float height = m4_point(&figure->skin[figure->actual.hips], bound).y - floor;
    return fmaxf(height - lowest_hips * bound.y * figure->size, 0);
}

typedef struct BodyFit {
    Vec3 warp;
    float sink, weight;
} BodyFit;

static BodyFit find_body_fit(Performance *performance, const Actor *victim, float time) {
    Figure *hero = &performance->hero, *other = &performance->victim;
    figure_pose(hero, performance->pose, performance_hero_origin(performance), time);
    figure_pose(other, performance->pose, (Rigid){other->start.rotation, performance->origin},
                time);
    Contact contacts[HERO_LIMB_COUNT];
    find_contacts(performance, (PosedBody){other->anatomy, other->skin, other->size},
                  victim->limp ? NULL : victim->flesh, time, contacts);

    // 1. The mean error is shared out: the hero takes what is level, and the higher one the rest.
    Vec3 error = v3(0, 0, 0);
    float total = 0;
    for (int limb = 0; limb < HERO_LIMB_COUNT; limb++) {
        Vec3 own = contact_pose(performance->rig, limb, hero->skin).position;
        error = v3_add_scaled(error, v3_sub(contacts[limb].point, own), contacts[limb].weight);
        total += contacts[limb].weight;
    }
    if (!(total > 1e-4f) || !v3_is_finite(error)) return (BodyFit){.weight = 0};
    error = v3_scale(error, 1 / total);
    float floor = performance->origin.y;
    BodyFit fit = {error, glm_clamp(error.y * sink_share, 0, room_to_sink(other, floor)),
                   fminf(total, 1)};
    fit.warp.y = -glm_clamp(-error.y * crouch_share, 0, room_to_sink(hero, floor));

    // 2. An arm that would still fall short takes a step nearer.
    Vec3 step = v3(0, 0, 0);
    for (int limb = 0; limb < HERO_ARM_COUNT; limb++) {
        const HeroLimb *arm = &performance->rig->limbs[limb];
        Vec3 shoulder = v3_add(m4_point(&hero->skin[arm->upper], arm->bound.root), fit.warp);
        Vec3 span = v3_sub(v3_add(contacts[limb].point, v3(0, -fit.sink, 0)), shoulder);
        float length = hero->size * (limb_length(arm->bound) +
                                     v3_distance(arm->bound.end, arm->contact.position));
        float lacking =
            glm_clamp(v3_length(span) - easy_reach * length, 0, longest_extra_step * length);
        step = v3_add_scaled(step, v3_direction(v3(span.x, 0, span.z), v3(0, 0, 0)),
                             lacking * contacts[limb].weight / total);
    }
    fit.warp = v3_add(fit.warp, step);

    // 3. A cartoon's head keeps the hero off by as much as it is larger than a person's.
    int head = anatomy_find_part(other->anatomy, "head");
    float radius = head == NO_PART ? 0 : other->anatomy->parts[head].radius * other->size;
    fit.warp = v3_add_scaled(fit.warp, performance->def.ahead, -fmaxf(radius - large_head, 0));
    return fit;
}

void performance_plan_warp(Performance *performance, const Actor *victim) {
    const float interval = 0.1f, sure = 0.9f;
    enum { MOST_SAMPLES = 30 };
    performance->warp = v3(0, 0, 0);
    for (int i = 0; i < MOST_SAMPLES; i++) {
        float time = performance->def.from + (float)i * interval;
        if (time > performance->clips.duration) return;
        BodyFit fit = find_body_fit(performance, victim, time);
        if (fit.weight < sure) continue;
        performance->warp = v3(fit.warp.x, 0, fit.warp.z);
        return;
    }
}

void performance_fit_bodies(Performance *performance, const Actor *victim, float time,
                            float seconds) {
    BodyFit fit = find_body_fit(performance, victim, time + look_ahead * performance->def.speed);
    float share = 1 - expf(-seconds / body_lag);
    // Between touches the hero straightens up, but stays where it has come to.
    float crouch = glm_lerp(performance->warp.y, fit.warp.y * fit.weight, share);
    performance->warp = v3_lerp(performance->warp, fit.warp, share * fit.weight);
    performance->warp.y = crouch;
    performance->sink = glm_lerp(performance->sink, fit.sink * fit.weight, share);
}

/// The LimbPose curl that is nearest to how the clip bends the hand's fingers.
static float measure_curl(const HeroLimb *arm, const Mat4 *skin) {
    const float gripping_angle = 0.9f, unknown = 0.6f; // Radians at each joint.
    float sum = 0, count = 0;
    for (const FingerJoint *joint = arm->fingers; joint < arm->fingers + arm->finger_count;
         joint++) {
        if (joint->is_thumb) continue;
        int above = joint->parent < 0 ? arm->end : arm->fingers[joint->parent].bone;
        Quat bend = quat_multiply(quat_inverse(m4_to_rigid(&skin[above]).rotation),
                                  m4_to_rigid(&skin[joint->bone]).rotation);
        sum += (v3_dot(quat_to_rotation_vector(bend), joint->axis) + joint->bound_angle) /
               joint->share;
        count++;
    }
    return count > 0 && isfinite(sum) ? glm_clamp(sum / count / gripping_angle, 0, 2) : unknown;
}

void performance_fit_limbs(Performance *performance, PosedBody victim, const Flesh *flesh,
                           float time) {
    const Figure *hero = &performance->hero;
    const HeroRig *rig = performance->rig;
    Contact contacts[HERO_LIMB_COUNT];
    find_contacts(performance, victim, flesh, time, contacts);
    ClipFit *fit = &performance->fit;
    fit->crouch = -performance->warp.y;
    fit->lean =
        lean_for_crouch * fit->crouch / (rig->limbs[ATTACKER_BOOT].bound.root.y * hero->size);
    for (int limb = 0; limb < HERO_LIMB_COUNT; limb++) {
        const HeroLimb *own = &rig->limbs[limb];
        bool is_arm = limb < HERO_ARM_COUNT;
        Rigid pose = contact_pose(rig, limb, hero->skin);
        Vec3 to_joint = v3_sub(m4_point(&hero->skin[own->end], own->bound.end), pose.position);
        if (is_arm) pose.position.y -= fit->crouch;
        // The correction fades out, and does not vanish, when its part is torn off or falls.
        const float most_fading = 0.15f;
        Vec3 *correction = &performance->corrections[limb];
        Vec3 wanted = v3_scale(v3_sub(contacts[limb].point, pose.position), contacts[limb].weight);
        bool is_lost = contacts[limb].weight < performance->contact_weights[limb] - most_fading;
        *correction = is_lost ? v3_lerp(*correction, wanted, most_fading) : wanted;
        performance->contact_weights[limb] =
            fmaxf(contacts[limb].weight, performance->contact_weights[limb] * (1 - most_fading));
        pose.position = v3_add(pose.position, *correction);
        fit->ends[limb] = v3_add(pose.position, to_joint);
        if (limb < ATTACKER_LIMB_COUNT && v3_is_finite(pose.position) && isfinite(pose.rotation.w))
            performance->limbs[limb] = (LimbPose){pose, measure_curl(own, hero->skin)};
    }
}
