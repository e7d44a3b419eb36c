// Spring bones, as in VRM. Each bone's tail is a particle, moved by Verlet integration and then
// projected onto its constraints. Joints are visited once in a step, parents first, and the tail's
// place is stored as a bend of the animated bone, so no bone stretches.
#include "animation/spring_bones.h"

#include "base/math.h"

/// The share of the body's motion that the air round it has, for a joint that is not declared.
static const float air_follow_share = 0.7f;
/// Cloth folds until neighbouring tails are this share as far apart as they are bound.
static const float tightest_fold = 0.7f;
/// Radians at one joint, beyond which its skin folds through.
static const float widest_bend = 1.9f;
/// A strand is modelled as it hangs when the body stands. As its anchor tips from the first of
/// these cosines to the second, it takes its own weight and its stiffness falls to
/// `slack_stiffness` (m/s).
static const float upright_cosine = 0.94f, tipped_cosine = 0.5f, slack_stiffness = 0.05f;
/// The most drag that a slack strand has, so that it falls freely.
static const float slack_drag = 0.15f;
static const float friction = 0.7f;   ///< The share of its sliding that a tail loses in a step.
static const float floor_gap = 0.01f; ///< Metres that even the thinnest strand lies above it.

Vec3 spring_collider_nearest(const SpringCollider *collider, Vec3 point) {
    Vec3 axis = v3_sub(collider->to, collider->from);
    float length_squared = v3_length_squared(axis);
    if (length_squared == 0) return collider->from;
    return v3_add_scaled(
        collider->from, axis,
        glm_clamp_zo(v3_dot(v3_sub(point, collider->from), axis) / length_squared));
}

static Quat from_rotation_vector(Vec3 vector) {
    float angle = v3_length(vector);
    return angle > 0 ? quat_about(angle, vector) : quat_identity();
}

/// What a joint's bend and those above it do to the pose, as a motion in the world.
static Rigid add_bend(Rigid above, const SpringJoint *joint, const Mat4 *skin, Vec3 bend) {
    Vec3 head = m4_point(skin, joint->head);
    Vec3 axis = v3_direction(m4_direction(skin, bend), v3(0, 0, 0));
    Quat turn = from_rotation_vector(v3_scale(axis, v3_length(bend)));
    return rigid_multiply(above, (Rigid){turn, v3_sub(head, quat_rotate(turn, head))});
}

/// The distance constraint that holds a bone's tail at `length` from `head`.
typedef struct Tether {
    Vec3 head, rest; ///< `rest` is the unit direction that the animation gives it.
    float length;
    Vec3 animated; ///< The same without the bends of the joints above, or the body's lean.
} Tether;

static Vec3 keep_length(const Tether *tether, Vec3 tail) {
    return v3_add_scaled(tether->head, v3_direction(v3_sub(tail, tether->head), tether->rest),
                         tether->length);
}

static Vec3 leave_colliders(const SpringRig *rig, const SpringStep *step, const SpringJoint *joint,
                            const Tether *tether, Vec3 tail) {
    for (int i = 0; i < joint->contact_count; i++) {
        const SpringContact *contact = &rig->contacts[joint->first_contact + i];
        const SpringCollider *collider = &step->colliders[contact->collider];
        if (collider->bone < 0) continue;
        Vec3 nearest = spring_collider_nearest(collider, tail), away = v3_sub(tail, nearest);
        if (v3_length_squared(away) >= contact->clearance * contact->clearance) continue;
        tail = keep_length(
            tether, v3_add_scaled(nearest, v3_direction(away, tether->rest), contact->clearance));
    }
    return tail;
}

/// Distance constraints between strands, which keep a cape or a skirt one sheet. Each end makes
/// half of the correction, when its turn comes.
static Vec3 keep_to_neighbours(const SpringRig *rig, const SpringJoint *joint, const Tether *tether,
                               const SpringState *states, Vec3 tail) {
    float scale = tether->length / v3_distance(joint->head, joint->tail);
    for (int i = 0; i < SPRING_MAX_NEIGHBOURS && joint->neighbours[i] >= 0; i++) {
        int other = joint->neighbours[i];
        const SpringState *state = &states[other];
        // A later joint has yet to move in this step, and is taken to carry on as it was.
        bool moved = rig->joints + other < joint;
        Vec3 at = moved ? state->tail : v3_sub(v3_scale(state->tail, 2), state->previous_tail);
        float bound = scale * v3_distance(joint->tail, rig->joints[other].tail),
              distance = v3_distance(tail, at);
        float excess = distance - glm_clamp(distance, tightest_fold * bound, bound);
        tail = v3_add_scaled(tail, v3_direction(v3_sub(at, tail), v3(0, 0, 0)), excess / 2);
    }
    return keep_length(tether, tail);
}

/// The nearest point to `tail` on the circle where the tether's sphere meets the plane, which is
/// `height` below the head.
static Vec3 lay_on_plane(const Tether *tether, Vec3 normal, float height, Vec3 tail) {
    float drop = glm_clamp(height, -tether->length, tether->length);
    Vec3 along =
        v3_direction(v3_without(v3_sub(tail, tether->head), normal), v3_perpendicular(normal));
    return v3_add_scaled(v3_add_scaled(tether->head, normal, -drop), along,
                         sqrtf(tether->length * tether->length - drop * drop));
}

/// Verlet integration of the tail, as in the VRMC_springBone specification:
///   next = tail + (1 - drag) * (tail - previous) + (stiffness * rest + gravity) * dt
/// followed by projection onto its length, its neighbours, its colliders and the floor.
static Vec3 advance_tail(const SpringRig *rig, const SpringStep *step, const SpringJoint *joint,
                         const Tether *tether, float slack, const SpringState *states) {
    const SpringState *state = &states[joint - rig->joints];
    const SpringSettings *settings = &joint->settings;
    float stiffness =
        glm_lerp(settings->stiffness, fminf(settings->stiffness, slack_stiffness), slack);
    float drag = glm_lerp(settings->drag, fminf(settings->drag, slack_drag), slack);
    Vec3 pull =
        v3_add_scaled(v3_add_scaled(settings->gravity,
                                    joint->declared ? tether->rest : tether->animated, stiffness),
                      step->gravity, slack * step->seconds);
    Vec3 tail = v3_add_scaled(state->tail, v3_sub(state->tail, state->previous_tail), 1 - drag);
    if (!joint->declared) tail = v3_add_scaled(tail, step->travel, drag * air_follow_share);
    tail = keep_length(tether, v3_add_scaled(tail, pull, step->seconds));
    tail = keep_to_neighbours(rig, joint, tether, states, tail);
    Vec3 unobstructed = tail;
    tail = leave_colliders(rig, step, joint, tether, tail);
    // A slack strand clings where it lands on the body, and does not all slide off.
    if (slack > 0 && !glms_vec3_eqv(tail, unobstructed)) {
        Vec3 held = v3_lerp(tail, v3_add(state->tail, step->travel), slack * friction);
        tail = leave_colliders(rig, step, joint, tether, keep_length(tether, held));
    }

    // The floor comes last, so that a strand under a body is inside the body and not the floor.
    Plane floor = step->strands[joint->strand].floor;
    float gap = fmaxf(settings->radius, floor_gap);
    if (v3_length_squared(floor.normal) == 0 || plane_distance(floor, tail) >= gap) return tail;
    return lay_on_plane(tether, floor.normal, plane_distance(floor, tether->head) - gap,
                        v3_lerp(tail, state->tail, friction));
}

/// Undoes the anchor's lean in a direction, so that a cape still hangs straight from a stoop.
static Vec3 without_lean(const SpringStep *step, const SpringStrand *strand, float slack,
                         Vec3 direction) {
    Vec3 down = v3_direction(m4_direction(&step->skin[strand->anchor], v3(0, -1, 0)), v3(0, -1, 0));
    Vec3 hanging = quat_rotate(quat_between(down, v3_direction(step->gravity, down)), direction);
    return v3_lerp(direction, hanging, strand->drape - slack);
}

/// From 0 for a strand on an upright body, which keeps its modelled shape, towards 1 as it tips.
static float slack_of(const SpringStep *step, const SpringStrand *strand) {
    Vec3 down = v3_direction(m4_direction(&step->skin[strand->anchor], v3(0, -1, 0)), v3(0, -1, 0));
    float cosine = v3_dot(down, v3_direction(step->gravity, down));
    return strand->drape * (1 - glm_smoothstep(tipped_cosine, upright_cosine, cosine));
}

/// The bend that turns the tether from its rest towards `tail`. `above` and `skin` take the bind
/// pose to the world.
static Vec3 bend_towards(const Tether *tether, Vec3 tail, Quat above, const Mat4 *skin) {
    Quat turn = quat_between(tether->rest, v3_direction(v3_sub(tail, tether->head), tether->rest));
    Vec3 vector = quat_rotate(quat_inverse(above), quat_to_rotation_vector(turn));
    Vec3 bound = v3(v3_dot(m4_column(skin, 0), vector), v3_dot(m4_column(skin, 1), vector),
                    v3_dot(m4_column(skin, 2), vector));
    return v3_scale(v3_direction(bound, v3(0, 0, 0)), fminf(v3_length(vector), widest_bend));
}

float spring_bones_step(const SpringRig *rig, const SpringStep *step, SpringState *states) {
    Rigid motions[MODEL_MAX_BONES];
    float fastest = 0;
    for (int i = 0; i < rig->joint_count; i++) {
        const SpringJoint *joint = &rig->joints[i];
        const StrandInput *input = &step->strands[joint->strand];
        const Mat4 *skin = &step->skin[joint->bone];
        SpringState *state = &states[i];
        state->previous_bend = state->bend;
        // Find where the animation and the bends above put the bone.
        Rigid above = joint->parent < 0 ? rigid_identity() : motions[joint->parent];
        Vec3 posed_tail = m4_point(skin, joint->tail),
             head = rigid_point(above, m4_point(skin, joint->head));
        Vec3 span = v3_sub(rigid_point(above, posed_tail), head);
        Tether tether = {head, v3_direction(span, v3(0, -1, 0)), .length = v3_length(span)};
        const SpringStrand *strand = &rig->strands[joint->strand];
        float slack = slack_of(step, strand);
        tether.animated = without_lean(step, strand, slack,
                                       quat_rotate(quat_inverse(above.rotation), tether.rest));

        // Simulate its tail, and turn that into a bend.
        if (input->attached && !step->restart) {
            state->tail = v3_add(state->tail, input->carried);
            state->previous_tail = v3_add(state->previous_tail, input->carried);
            Vec3 tail = advance_tail(rig, step, joint, &tether, slack, states);
            state->bend = bend_towards(&tether, tail, above.rotation, skin);
            if (!v3_is_finite(state->bend)) state->bend = v3(0, 0, 0);
        }
        motions[i] = add_bend(above, joint, skin, state->bend);
        Vec3 tail = rigid_point(motions[i], posed_tail);
        if (input->attached && !step->restart)
            fastest = fmaxf(fastest, v3_distance(tail, state->tail));
        state->previous_tail = step->restart ? tail : state->tail;
        state->tail = tail;
    }
    return fastest;
}

void spring_bones_apply(const SpringRig *rig, const SpringState *states, float steps_ago,
                        int bone_count, Mat4 *skin) {
    Rigid motions[MODEL_MAX_BONES];
    for (int i = 0; i < rig->joint_count; i++) {
        const SpringJoint *joint = &rig->joints[i];
        Vec3 bend = v3_lerp(states[i].bend, states[i].previous_bend, glm_clamp_zo(steps_ago));
        motions[i] = add_bend(joint->parent < 0 ? rigid_identity() : motions[joint->parent], joint,
                              &skin[joint->bone], bend);
    }
    for (int bone = 0; bone < bone_count; bone++) {
        int joint = rig->joint_of_bone[bone];
        if (joint >= 0) skin[bone] = m4_multiply(m4_from_rigid(motions[joint]), skin[bone]);
    }
}
