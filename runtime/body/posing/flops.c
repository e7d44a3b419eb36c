// Each flop is a spherical pendulum on a moving pivot, with a weak spring towards its kink:
//   acceleration = (gravity - pivot's acceleration) / length + stiffness * (rest - direction)
// It is integrated by semi-implicit Euler, and kept within a cone about its rest.
#include "body/posing/flops.h"

#include "anatomy/limb_fractures.h"
#include "anatomy/motion/limb_motion.h"
#include "body/posing/actor_pose.h"
#include "body/posing/pose_controls.h"
#include "body/posing/pose_controls_state.h"

typedef struct FlopStyle {
    float stiffness; ///< Against gravity's, which is 1.
    float widest;    ///< Radians from its rest.
} FlopStyle;

static const FlopStyle limb_style = {1.8f, 0.85f}, jaw_style = {2.5f, 0.22f};
static const float swing_kept = 0.955f;   ///< In each step.
static const float hardest_jolt = 40;     ///< m/s²; more than this is a jump in the animation.
static const float shortest_swing = 0.1f; ///< Metres. A shorter pendulum would outrun the step.
static const float usual_gravity = 9.81f; ///< m/s²
/// A hanging jaw gapes, and is askew: a rotation vector in body space.
static const Vec3 jaw_gape = {{0.52f, 0.1f, 0.2f}};

/// A pendulum's place, in the world.
typedef struct Mounting {
    Vec3 pivot, straight, rest;
    float length;
} Mounting;

static Quat gape_turn(void) {
    return quat_about(v3_length(jaw_gape), glms_vec3_normalize(jaw_gape));
}

static Mounting mounting_of(const Actor *actor, int fracture, const Mat4 *skin) {
    const SlicedModel *model = actor_character(actor)->sliced;
    if (fracture == FRACTURE_JAW) {
        const Mat4 *head = &skin[model->jaw.bone];
        Vec3 arm = v3_sub(model->slices[model->jaw.slice].center, model->jaw.hinge);
        Vec3 rest = v3_direction(m4_direction(head, quat_rotate(gape_turn(), arm)), v3(0, -1, 0));
        return (Mounting){m4_point(head, model->jaw.hinge), rest, rest,
                          v3_length(arm) * actor_size(actor)};
    }
    const Part *part = &model->anatomy->parts[fracture];
    Rigid frame = fracture_frame(part);
    Quat near_half = quat_multiply(fracture_near_turn(model->anatomy, fracture, skin),
                                   quat_multiply(skin_rotation(skin, part->bone), frame.rotation));
    return (Mounting){m4_point(&skin[part->bone], frame.position),
                      quat_rotate(near_half, v3(1, 0, 0)),
                      quat_rotate(near_half, v3(cosf(FRACTURE_KINK), sinf(FRACTURE_KINK), 0)),
                      v3_distance(part->pivot, part->tip) * actor_size(actor)};
}

static Quat facing_of(const Actor *actor) {
    return quat_about(actor->facing, v3(0, 1, 0));
}

static void swing(const Simulation *sim, const Actor *actor, Flop *flop, const Mat4 *skin,
                  bool is_new) {
    const float dt = PHYSICS_STEP_SECONDS;
    FlopStyle style = flop->fracture == FRACTURE_JAW ? jaw_style : limb_style;
    Mounting mounting = mounting_of(actor, flop->fracture, skin);
    Quat inward = quat_inverse(facing_of(actor));
    Vec3 pivot = quat_rotate(inward, v3_sub(mounting.pivot, actor->position));
    Vec3 rest = quat_rotate(inward, mounting.rest);
    Vec3 velocity = quat_rotate(inward, actor_velocity(actor));
    if (is_new) {
        flop->direction = quat_rotate(inward, mounting.straight);
        flop->pivot = pivot;
        flop->pivot_velocity = velocity;
    }
    velocity = v3_add_scaled(velocity, v3_sub(pivot, flop->pivot), 1 / dt);
    Vec3 jolt = v3_limit(v3_scale(v3_sub(velocity, flop->pivot_velocity), 1 / dt), hardest_jolt);
    Vec3 pull = v3_add_scaled(v3_sub(quat_rotate(inward, sim->gravity), jolt),
                              v3_sub(rest, flop->direction), style.stiffness * usual_gravity);
    flop->swing = v3_add_scaled(v3_scale(flop->swing, swing_kept), pull,
                                dt / fmaxf(mounting.length, shortest_swing));
    Vec3 direction = v3_direction(v3_add_scaled(flop->direction, flop->swing, dt), rest);
    if (v3_dot(direction, rest) < cosf(style.widest)) {
        Vec3 aside = v3_direction(v3_without(direction, rest), v3_perpendicular(rest));
        direction = v3_add_scaled(v3_scale(rest, cosf(style.widest)), aside, sinf(style.widest));
    }
    flop->swing = v3_scale(v3_sub(direction, flop->direction), 1 / dt);
    flop->previous_direction = flop->direction;
    flop->direction = direction;
    flop->pivot = pivot;
    flop->pivot_velocity = velocity;
}

static const Flop *find_flop(const Flops *flops, int fracture) {
    for (int i = 0; i < flops->count; i++) {
        if (flops->items[i].fracture == fracture) return &flops->items[i];
    }
    return NULL;
}

void flops_step(Simulation *sim, Actor *actor) {
    bool is_animated = !actor->limp || actor->power || actor_is_down(actor);
    Error ignored;
    if ((!is_animated && !actor->flesh->jaw_hangs) || !pose_controls_reserve(sim, actor, &ignored))
        return;
    Flops *flops = &actor->posing->flops, next = {0};
    if (actor->limp && actor->was_asleep) {
        for (int i = 0; i < flops->count; i++)
            flops->items[i].previous_direction = flops->items[i].direction;
        return;
    }
    actor_past_skin(sim, actor, 0, sim->scratch_skin);
    for (int fracture = FRACTURE_JAW; fracture >= 0 && next.count < MOST_FLOPS; fracture--) {
        if (!(actor->flesh->fractures & bit(fracture)) || !flop_is_broken(actor, fracture))
            continue;
        const Flop *old = find_flop(flops, fracture);
        next.items[next.count] = old ? *old : (Flop){.fracture = fracture};
        swing(sim, actor, &next.items[next.count++], sim->scratch_skin, !old);
    }
    *flops = next;
    actor->skin_is_current &= actor->limp;
}

Quat flops_jaw_turn(const Actor *actor, float steps_ago, const Mat4 *skin) {
    if (!actor->flesh->jaw_hangs) return quat_identity();
    const Flop *flop = actor->posing ? find_flop(&actor->posing->flops, FRACTURE_JAW) : NULL;
    if (!flop) return gape_turn();
    Quat inward = quat_inverse(skin_rotation(skin, actor_character(actor)->sliced->jaw.bone));
    Quat sway = quat_between(quat_rotate(inward, mounting_of(actor, FRACTURE_JAW, skin).rest),
                             quat_rotate(inward, flop_direction(actor, flop, steps_ago)));
    return quat_multiply(sway, gape_turn());
}
