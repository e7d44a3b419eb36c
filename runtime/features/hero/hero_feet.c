// Procedural stepping. On the spot and in a fight, a foot stays planted until the body has left it
// behind. Walking and running, a gait clock lifts the feet in turn. Either way a foot swings to
// where the body will be over it (Raibert's rule). Lengths are for a 1.8 m person.
#include "features/hero/hero_body.h"

/// The right foot's place, standing easy and on guard; the left's is mirrored, and leads.
static const Vec3 easy_place = {{-0.13f, 0, 0}}, guard_place = {{-0.19f, 0, -0.26f}};
static const float easy_splay = 0.12f, guard_splay = 0.45f; ///< Radians that its toes turn out.
static const float standing_slack = 0.17f;                  ///< It steps when this far off.
static const float turning_slack = 0.9f;                    ///< Radians.
static const float easy_swing_seconds = 0.36f, guard_swing_seconds = 0.15f;
static const float longest_lead = 0.42f, lift_share = 0.2f, least_lift = 0.04f, most_lift = 0.24f;
static const float slowest_walk = 0.45f; ///< m/s.
static const float drawn_share = 0.6f;   ///< Of the body's speed.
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
static float urge_to_step(const HeroBody *body, const HeroFoot *foot, Rigid home) {
    Vec3 turn =
        quat_to_rotation_vector(quat_multiply(home.rotation, quat_inverse(foot->sole.rotation)));
    float slack = standing_slack * hero_leg_scale(body);
    return fmaxf(v3_distance(home.position, foot->sole.position) / slack,
                 fabsf(turn.y) / turning_slack);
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
    float length = v3_distance(foot->lifted.position, to.position);
    float rise = glm_clamp(lift_share * length, least_lift * scale, most_lift * scale);
    foot->sole = rigid_interpolate(foot->lifted, to, glm_smoothstep(0, 1, foot->progress));
    foot->sole.position.y += rise * 4 * foot->progress * (1 - foot->progress);
    float pitch = -heel_first * rise / (most_lift * scale) * sinf(2 * PI * foot->progress);
    foot->sole.rotation = quat_multiply(foot->sole.rotation, quat_about(pitch, v3(1, 0, 0)));
}

/// In the air the knees draw up, the leading one furthest. Each foot then has a step left to take,
/// which brings it down. False if the body is on the floor.
static bool tuck_feet(HeroBody *body, float seconds) {
    const float least_air = 0.08f, tucks[2] = {0.3f, 0.45f}, lag = 0.03f; // Metres; seconds.
    float scale = hero_leg_scale(body);
    float air = body->stance.hips.y - body->actor->position.y - hero_hip_height(body);
    if (air < least_air * scale) return false;
    for (int i = 0; i < 2; i++) {
        Vec3 place = v3_scale(guard_place, scale * (i ? -0.6f : 0.8f));
        place.y = fminf(air, tucks[i] * scale) - hero_hip_height(body);
        Rigid tucked = {quat_multiply(hero_heading(body), limb_rotation(v3(0, -1, 1), v3(0, 1, 1))),
                        v3_add(body->stance.hips, quat_rotate(hero_heading(body), place))};
        Rigid sole = rigid_interpolate(body->feet[i].sole, tucked, 1 - expf(-seconds / lag));
        body->feet[i] = (HeroFoot){sole, sole, 0.5f};
        body->feet[i].lifted.position.y = body->actor->position.y;
    }
    return true;
}

static void lift(HeroFoot *foot) {
    *foot = (HeroFoot){foot->sole, foot->sole, 0};
}

/// Lifts a foot that is too far from its place, `lead` ahead. They take turns, unless one is
/// dragged.
static void shuffle(const Simulation *sim, HeroBody *body, Vec3 lead, float kick) {
    float urges[2];
    for (int i = 0; i < 2; i++) {
        urges[i] = body->feet[i].progress < 1
                       ? 0
                       : urge_to_step(body, &body->feet[i], foothold(sim, body, i, lead, kick));
    }
    for (int i = 0; i < 2; i++) {
        float other = body->feet[!i].progress;
        bool has_turn = urges[i] >= urges[!i] && other >= 1 - 0.3f * body->guard;
        if (urges[i] > 1 && (has_turn || (other > 0.3f && is_out_of_reach(body, i))))
            lift(&body->feet[i]);
    }
}

/// A cycle is one swing, and the time in which the body passes over a planted foot. So the faster
/// it goes, the less of it a foot is down, and a walk becomes a run. Returns how far ahead a foot
/// lands.
static Vec3 stride(HeroBody *body, Vec3 velocity, float seconds) {
    const float longest_stance = 0.45f, longest_contact = 0.8f; // Seconds; metres.
    const float ahead_share = 0.42f, first_phase = 0.2f;
    float stance =
        fminf(longest_stance, longest_contact * hero_leg_scale(body) / v3_length(velocity));
    float before = body->gait;
    body->gait = fmodf(before + seconds / (stance + easy_swing_seconds), 1);
    if (!body->is_striding) {
        int hindmost =
            v3_dot(v3_sub(body->feet[0].sole.position, body->feet[1].sole.position), velocity) > 0;
        body->gait = 0.5f * (float)hindmost + first_phase;
    }
    int foot = body->gait >= 0.5f;
    if (!body->is_striding || foot != (before >= 0.5f)) lift(&body->feet[foot]);
    return v3_scale(velocity, ahead_share * stance);
}

void hero_step_feet(const Simulation *sim, HeroBody *body, const HeroGoals *goals, float seconds) {
    if (tuck_feet(body, seconds)) return;
    float scale = hero_leg_scale(body), kick = goals->limbs[ATTACKER_BOOT].effort;
    Vec3 velocity = v3(body->velocity.x, 0, body->velocity.z);
    Vec3 lead = v3_limit(v3(goals->travel.x, 0, goals->travel.z), longest_lead * scale);
    bool strides = !goals->fights && v3_length(velocity) > slowest_walk * scale;
    if (strides) {
        lead = stride(body, velocity, seconds);
    } else {
        shuffle(sim, body, lead, kick);
    }
    body->is_striding = strides;
    float swing_seconds = goals->fights ? guard_swing_seconds : easy_swing_seconds;
    for (int i = 0; i < 2; i++) {
        HeroFoot *foot = &body->feet[i];
        if (foot->progress >= 1) continue;
        foot->progress = fminf(foot->progress + seconds / swing_seconds, 1);
        // A leg that swings is drawn along, or a runner's would trail out straight.
        if (strides)
            foot->lifted.position =
                v3_add_scaled(foot->lifted.position, velocity, drawn_share * seconds);
        swing(foot, foothold(sim, body, i, lead, kick), scale);
    }
}
