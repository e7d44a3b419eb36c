// Procedural stepping. A foot stays planted until the body has left it behind, and then swings to
// where the body will be over it (Raibert's rule). That one rule shuffles, walks, runs and lunges.
// Lengths are for a 1.8 m person.
#include "features/hero/hero_body.h"

/// The right foot's place, standing easy and on guard; the left's is mirrored, and leads.
static const Vec3 easy_place = {{-0.13f, 0, 0}}, guard_place = {{-0.19f, 0, -0.17f}};
static const float easy_splay = 0.12f, guard_splay = 0.45f; ///< Radians that its toes turn out.
static const float standing_slack = 0.17f, running_slack = 0.4f; ///< It steps when this far off.
static const float turning_slack = 0.9f;                         ///< Radians.
static const float easy_swing_seconds = 0.3f, guard_swing_seconds = 0.15f;
static const float longest_lead = 0.42f, lift_share = 0.22f, least_lift = 0.04f, most_lift = 0.24f;
static const float running_speed = 3.5f; ///< m/s.
static const float tallest_step = 0.45f; ///< A floor further above or below is not stood on.
static const float heel_first = 0.45f;   ///< Radians by which a foot pitches in a long step.

bool hero_find_floor(const Simulation *sim, Vec3 point, float depth, float *height) {
    CastHit hit;
    if (!physics_cast_ray(sim->physics, point, v3_add(point, v3(0, -depth, 0)), &hit)) return false;
    *height = hit.point.y;
    return true;
}

/// Where a foot belongs, `lead` ahead of the hips. It stops short of walls and lies on the floor.
static Rigid foothold(const Simulation *sim, const HeroBody *body, int foot, Vec3 lead,
                      float kick) {
    const float toe_room = 0.15f, steepest_normal = 0.7f;
    float scale = hero_leg_scale(body), step = tallest_step * scale, mirror = foot ? -1 : 1;
    float guard = body->guard * (1 - kick);
    Vec3 place = v3_scale(v3_lerp(easy_place, guard_place, guard), scale * mirror);
    // Short legs on wide hips stand as wide as those.
    float hip = fabsf(body->rig->limbs[ATTACKER_BOOT].bound.root.x) * actor_size(body->actor);
    place.x = copysignf(fmaxf(fabsf(place.x), hip), place.x) * (1 - kick / 2);
    Vec3 from = v3_add(body->actor->position, v3(0, step, 0));
    Vec3 over = v3_add(v3_add(from, quat_rotate(hero_heading(body), place)), lead);
    CastHit hit;
    if (physics_cast_ray(sim->physics, from, over, &hit))
        over = v3_add_scaled(hit.point, hit.normal, toe_room * scale);
    bool found = physics_cast_ray(sim->physics, over, v3_add(over, v3(0, -2 * step, 0)), &hit);
    float splay = foot ? easy_splay : -glm_lerp(easy_splay, guard_splay, guard);
    Vec3 toes = v3(sinf(body->actor->facing + splay), 0, cosf(body->actor->facing + splay));
    Vec3 up = found && hit.normal.y > steepest_normal ? hit.normal : v3(0, 1, 0);
    return (Rigid){limb_rotation(toes, up),
                   v3(over.x, found ? hit.point.y : body->actor->position.y, over.z)};
}

void hero_plant_feet(const Simulation *sim, HeroBody *body) {
    for (int i = 0; i < 2; i++) {
        Rigid sole = foothold(sim, body, i, v3(0, 0, 0), 0);
        body->feet[i] = (HeroFoot){sole, sole, 1};
    }
}

/// How far a planted foot is from where it belongs; it steps at 1.
static float urge_to_step(const HeroBody *body, const HeroFoot *foot, Rigid home, float running) {
    Vec3 turn =
        quat_to_rotation_vector(quat_multiply(home.rotation, quat_inverse(foot->sole.rotation)));
    float slack = glm_lerp(standing_slack, running_slack, running) * hero_leg_scale(body);
    Vec3 gap = v3_sub(home.position, foot->sole.position);
    // One that has landed ahead waits for the body to come over it.
    if (running > 0.1f && v3_dot(gap, body->velocity) < 0)
        slack += longest_lead * hero_leg_scale(body);
    return fmaxf(v3_length(gap) / slack, fabsf(turn.y) / turning_slack);
}

static bool is_out_of_reach(const HeroBody *body, int foot) {
    int limb = ATTACKER_BOOT + foot;
    Rigid motions[SEGMENT_LIMBS];
    stance_motions(body, &body->stance, motions);
    Vec3 hip = rigid_point(motions[SEGMENT_HIPS], body->base.limbs[limb].root);
    return v3_distance(hip, limb_end_for(body, limb, body->feet[foot].sole)) >
           limb_length(body->base.limbs[limb]);
}

static void swing(HeroFoot *foot, Rigid to, float scale) {
    float stride = v3_distance(foot->lifted.position, to.position);
    float lift = glm_clamp(lift_share * stride, least_lift * scale, most_lift * scale);
    foot->sole = rigid_interpolate(foot->lifted, to, glm_smoothstep(0, 1, foot->progress));
    foot->sole.position.y += lift * 4 * foot->progress * (1 - foot->progress);
    float pitch = -heel_first * lift / (most_lift * scale) * sinf(2 * PI * foot->progress);
    foot->sole.rotation = quat_multiply(foot->sole.rotation, quat_about(pitch, v3(1, 0, 0)));
}

void hero_step_feet(const Simulation *sim, HeroBody *body, float kick, float seconds) {
    float scale = hero_leg_scale(body);
    Vec3 velocity = v3(body->velocity.x, 0, body->velocity.z);
    float running = glm_clamp_zo(v3_length(velocity) / (running_speed * scale));
    float swing_seconds = glm_lerp(easy_swing_seconds, guard_swing_seconds, body->guard);
    float urges[2];
    for (int i = 0; i < 2; i++) {
        Rigid home = foothold(sim, body, i, v3(0, 0, 0), kick);
        urges[i] =
            body->feet[i].progress < 1 ? 0 : urge_to_step(body, &body->feet[i], home, running);
    }
    for (int i = 0; i < 2; i++) {
        HeroFoot *foot = &body->feet[i];
        // The feet take turns, but the faster it goes, the longer both are in the air.
        bool has_turn =
            urges[i] > 1 && urges[i] >= urges[!i] && body->feet[!i].progress >= 1 - 0.35f * running;
        bool is_dragged =
            urges[i] > 1 && is_out_of_reach(body, i) && body->feet[!i].progress > 0.3f;
        if (has_turn || is_dragged) *foot = (HeroFoot){foot->sole, foot->sole, 0};
        if (foot->progress >= 1) continue;
        foot->progress = fminf(foot->progress + seconds / swing_seconds, 1);
        Vec3 lead = v3_limit(v3_scale(velocity, swing_seconds / 2), longest_lead * scale);
        swing(foot, foothold(sim, body, i, v3_scale(lead, 1 - body->guard / 2), kick), scale);
    }
}
