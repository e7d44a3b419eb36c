// Where the hips go and how the trunk leans: whole-body IK on six numbers, by Gauss-Newton.
//
// Each wish is a residual in metres, times a weight. Reaching flesh outweighs nearly all else, so
// the body steps in, crouches, leans and turns as far as it must, and otherwise stands as the eye
// asks.
#include "features/hero/hero_body.h"

enum { UNKNOWNS = 6, ITERATIONS = 6, MOST_RESIDUALS = 25 + 3 * HERO_MOST_OBSTACLES };

static const float flesh_weight = 14, aimed_weight = 6, free_limb_weight = 1.6f;
static const float obstacle_weight = 4, camera_weight = 7, passing_weight = 25;
static const float place_weight = 30, eye_weight = 1, eye_height_weight = 0.42f;
/// Seen from outside, it crouches mostly for its hands, and less to bring its eye down. It also
/// keeps some metres further off than a first-person view does, so that the two bodies read apart.
static const float watched_stoop = 0.65f, watched_distance = 0.16f;
static const float crouch_weight = 0.4f, leap_weight = 4, deepest_crouch_weight = 20;
static const float balance_weight =
    0.35f; ///< Keeps the hips over the feet, so that it leans first.
/// Metres for each radian.
static const float pitch_weight = 0.55f, roll_weight = 0.7f, turn_weight = 0.17f, limit_weight = 8;
/// Seconds by which the hips and the angles trail a wish of weight 1.
static const float hips_lag = 0.012f, angle_lag = 0.006f;

/// Shares of the limb's length: it is asked to reach no further, and so stays a little bent.
/// An arm with a clavicle gets the rest from that.
static const float arm_span = 0.94f, shrugging_span = 0.98f, leg_span = 0.95f;
/// Shares of the hips' height.
static const float easy_hips = 0.985f, guard_hips = 0.91f, running_hips = 0.9f, lowest_hips = 0.36f;
static const float running_speed = 4; ///< Leg lengths in a second.
/// Radians.
static const float crouch_pitch = 1.15f, running_pitch = 0.18f, guard_pitch = 0.2f;
static const float kick_pitch = -0.5f;
/// Radians for each metre that a hand goes out: it winds up, and throws its shoulder after a blow.
static const float blow_turn = 1.5f, blow_pitch = 0.35f;
static const float least_pitch = -0.6f, most_pitch = 1.45f, most_roll = 0.6f, most_turn = 1.1f;

/// The share of a lean that each segment takes. One that the rig lacks leaves its own to the hips.
static const float lean_shares[SEGMENT_HEAD] = {0.4f, 0.3f, 0.3f};
static const Vec3 eye_from_neck = {{0, 0.15f, 0.08f}};             ///< Of a 1.8 m person.
static const float nearest_focus = 0.24f, least_room_ahead = 0.2f; ///< Metres.
static const float trunk_radius = 0.14f, camera_radius = 0.22f;

float hero_hip_height(const HeroBody *body) {
    const HeroLimb *leg = &body->rig->limbs[ATTACKER_BOOT];
    return (leg->bound.end.y + limb_length(leg->bound)) * actor_size(body->actor);
}

static float height_of(const HeroBody *body, Vec3 bound) {
    return easy_hips * hero_hip_height(body) +
           (bound.y - body->rig->joints[SEGMENT_HIPS].point.y) * actor_size(body->actor);
}

float hero_eye_height(const HeroBody *body) {
    return height_of(body, body->rig->joints[SEGMENT_HEAD].point) +
           eye_from_neck.y * hero_arm_scale(body);
}

float hero_highest_reach(const HeroBody *body) {
    const float raised_share = 0.8f; // Of the arm, which must also reach ahead.
    return hero_eye_height(body) +
           (raised_share * USUAL_ARM_LENGTH - 1.4f * eye_from_neck.y) * hero_arm_scale(body);
}

void stance_motions(const HeroBody *body, const Stance *stance, Rigid motions[SEGMENT_LIMBS]) {
    Quat heading = hero_heading(body);
    Vec3 lean = quat_rotate(heading, v3(stance->pitch, 0, stance->roll));
    float shares[SEGMENT_HEAD] = {1}, taken = 0;
    for (int i = SEGMENT_SPINE; i < SEGMENT_HEAD; i++) {
        shares[i] = body->rig->has_segment[i] ? lean_shares[i] : 0;
        shares[SEGMENT_HIPS] -= shares[i];
    }
    for (int i = 0; i < SEGMENT_HEAD; i++) {
        taken += shares[i];
        Quat turn =
            quat_multiply(quat_about(v3_length(lean) * taken, v3_direction(lean, v3(1, 0, 0))),
                          quat_about(stance->turn * taken, v3(0, 1, 0)));
        Vec3 pivot = body->base.trunk[i];
        Vec3 place = i == SEGMENT_HIPS ? stance->hips : rigid_point(motions[i - 1], pivot);
        motions[i] = (Rigid){turn, v3_sub(place, quat_rotate(turn, pivot))};
    }
    motions[SEGMENT_HEAD] = motions[SEGMENT_CHEST];
}

Vec3 stance_eye(const HeroBody *body, const Rigid motions[SEGMENT_LIMBS]) {
    Vec3 offset = quat_rotate(hero_heading(body), v3_scale(eye_from_neck, hero_arm_scale(body)));
    Quat half_lean = quat_slerp(quat_identity(), motions[SEGMENT_CHEST].rotation, 0.5f);
    return v3_add(rigid_point(motions[SEGMENT_CHEST], body->base.trunk[SEGMENT_HEAD]),
                  quat_rotate(half_lean, offset));
}

Vec3 limb_end_for(const HeroBody *body, int limb, Rigid contact) {
    const HeroLimb *rig = &body->rig->limbs[limb];
    Vec3 offset = rigid_point(rigid_inverse(rig->contact), rig->bound.end);
    return rigid_point(contact, v3_scale(offset, actor_size(body->actor)));
}

typedef struct Problem {
    const HeroBody *body;
    const HeroGoals *goals;
    const Vec3 *place;
    Stance previous;
    float seconds;
    Vec3 eye, ahead;
    /// How far past that eye it may go. It stops short of its focus even if a hand then falls
    /// short, since it would otherwise walk through the victim.
    float room_ahead;
    float floor;       ///< Or how high it is in the air.
    float easy_height; ///< Of the hips, above that.
    float easy_pitch, easy_turn;
    float stoop;  ///< How much it cares that the eye is wanted low. It stands tall to kick.
    Vec3 support; ///< Between its feet.
} Problem;

typedef struct Residuals {
    float values[MOST_RESIDUALS];
    int count;
} Residuals;

static void wish(Residuals *residuals, float weight, float error) {
    residuals->values[residuals->count++] = weight * error;
}

static float beyond(float value, float least, float most) {
    return value - glm_clamp(value, least, most);
}

static void wish_reach(const Problem *problem, const Rigid *motions, Residuals *residuals) {
    const HeroBody *body = problem->body;
    const HeroGoals *goals = problem->goals;
    for (int limb = 0; limb < ATTACKER_LIMB_COUNT; limb++) {
        const LimbGoal *goal = &goals->limbs[limb];
        bool is_arm = limb < HERO_ARM_COUNT;
        Vec3 root = rigid_point(motions[is_arm ? SEGMENT_CHEST : SEGMENT_HIPS],
                                body->base.limbs[limb].root);
        bool shrugs = body->rig->limbs[limb].girdle.bone != NO_BONE;
        float span = limb_length(body->base.limbs[limb]) * (!is_arm  ? leg_span
                                                            : shrugs ? shrugging_span
                                                                     : arm_span);
        float weight = goal->on_flesh   ? flesh_weight
                       : goal->is_aimed ? aimed_weight
                                        : free_limb_weight;
        float lacking = v3_distance(root, limb_end_for(body, limb, goal->pose.contact)) - span;
        wish(residuals, weight * goal->effort, fmaxf(lacking, 0));
    }
    Sphere own[] = {{rigid_point(motions[SEGMENT_HEAD], body->base.head),
                     body->rig->head_radius * actor_size(body->actor)},
                    {rigid_point(motions[SEGMENT_HIPS], body->base.trunk[SEGMENT_HIPS]),
                     trunk_radius * hero_arm_scale(body)},
                    {rigid_point(motions[SEGMENT_CHEST], body->base.trunk[SEGMENT_CHEST]),
                     trunk_radius * hero_arm_scale(body)}};
    if (!goals->is_watched) own[0] = (Sphere){stance_eye(body, motions), camera_radius};
    for (int i = 0; i < goals->obstacle_count; i++) {
        for (int k = 0; k < COUNT_OF(own); k++) {
            float gap = v3_distance(own[k].center, goals->obstacles[i].center) - own[k].radius -
                        goals->obstacles[i].radius;
            wish(residuals, k == 0 && !goals->is_watched ? camera_weight : obstacle_weight,
                 fminf(gap, 0));
        }
    }
}

static Residuals evaluate(const Problem *problem, const Stance *stance) {
    const HeroBody *body = problem->body;
    Residuals residuals = {.count = 0};
    Rigid motions[SEGMENT_LIMBS];
    stance_motions(body, stance, motions);
    wish_reach(problem, motions, &residuals);

    Vec3 eye_error = v3_sub(stance_eye(body, motions), problem->eye);
    Vec3 error = problem->place ? v3_sub(stance->hips, *problem->place) : eye_error;
    wish(&residuals, problem->place ? place_weight : eye_weight, error.x);
    wish(&residuals, problem->place ? place_weight : eye_weight, error.z);
    wish(&residuals, eye_height_weight * problem->stoop, fmaxf(eye_error.y, 0));
    wish(&residuals, passing_weight,
         fmaxf(v3_dot(eye_error, problem->ahead) - problem->room_ahead, 0));
    wish(&residuals, balance_weight, stance->hips.x - problem->support.x);
    wish(&residuals, balance_weight, stance->hips.z - problem->support.z);

    float tallest = hero_hip_height(body), height = stance->hips.y - problem->floor;
    float crouch = fmaxf(problem->easy_height - height, 0) / tallest;
    wish(&residuals, crouch_weight, height - problem->easy_height);
    wish(&residuals, leap_weight, fmaxf(height - easy_hips * tallest, 0));
    wish(&residuals, deepest_crouch_weight, fminf(height - lowest_hips * tallest, 0));
    wish(&residuals, pitch_weight, stance->pitch - problem->easy_pitch - crouch_pitch * crouch);
    wish(&residuals, roll_weight, stance->roll);
    wish(&residuals, turn_weight, stance->turn - problem->easy_turn);
    wish(&residuals, limit_weight, beyond(stance->pitch, least_pitch, most_pitch));
    wish(&residuals, limit_weight, beyond(stance->roll, -most_roll, most_roll));
    wish(&residuals, limit_weight, beyond(stance->turn, -most_turn, most_turn));

    // Backward Euler: a cost on change of lag / seconds trails the wishes by that lag.
    for (int i = 0; i < UNKNOWNS; i++) {
        wish(&residuals, sqrtf((i < 3 ? hips_lag : angle_lag) / problem->seconds),
             stance->values[i] - problem->previous.values[i]);
    }
    return residuals;
}

static float dot_residuals(const Residuals *a, const Residuals *b) {
    float sum = 0;
    for (int i = 0; i < a->count; i++) sum += a->values[i] * b->values[i];
    return sum;
}

/// Solves J'J step = -J'r by Gaussian elimination, with J by forward differences. The cost on
/// change makes J'J positive definite, so it needs no pivoting.
static Stance find_step(const Problem *problem, const Stance *stance, const Residuals *now) {
    const float nudge = 0.004f;
    Residuals slopes[UNKNOWNS];
    for (int i = 0; i < UNKNOWNS; i++) {
        Stance nudged = *stance;
        nudged.values[i] += nudge;
        slopes[i] = evaluate(problem, &nudged);
        for (int k = 0; k < now->count; k++)
            slopes[i].values[k] = (slopes[i].values[k] - now->values[k]) / nudge;
    }
    float rows[UNKNOWNS][UNKNOWNS + 1];
    for (int i = 0; i < UNKNOWNS; i++) {
        for (int k = 0; k < UNKNOWNS; k++) rows[i][k] = dot_residuals(&slopes[i], &slopes[k]);
        rows[i][UNKNOWNS] = -dot_residuals(&slopes[i], now);
    }
    for (int i = 0; i < UNKNOWNS; i++) {
        for (int other = 0; other < UNKNOWNS; other++) {
            float factor = other == i ? 0 : rows[other][i] / rows[i][i];
            for (int k = i; k <= UNKNOWNS; k++) rows[other][k] -= factor * rows[i][k];
        }
    }
    Stance step;
    for (int i = 0; i < UNKNOWNS; i++) step.values[i] = rows[i][UNKNOWNS] / rows[i][i];
    return step;
}

/// How far a hand has gone from its guard, ahead and across the body. Metres; a wind-up is below 0.
static float hand_extension(const HeroBody *body, const HeroGoals *goals, int limb) {
    const float guard_ahead = 0.36f, guard_aside = 0.2f, across_share = 0.6f, furthest = 0.4f;
    const LimbGoal *goal = &goals->limbs[limb];
    Vec3 hand = quat_rotate(quat_inverse(hero_heading(body)),
                            v3_sub(goal->pose.contact.position, goals->eye));
    float across = guard_aside - limb_outward(limb) * hand.x;
    return goal->effort *
           glm_clamp(hand.z - guard_ahead + across_share * across, -furthest, furthest);
}

static Problem pose_problem(const HeroBody *body, const HeroGoals *goals, const Vec3 *place,
                            float seconds) {
    const LimbGoal *limbs = goals->limbs;
    float floor = body->actor->position.y, kick = limbs[ATTACKER_BOOT].effort;
    float running = glm_clamp_zo(hypotf(body->velocity.x, body->velocity.z) /
                                 (running_speed * USUAL_LEG_LENGTH * hero_leg_scale(body)));
    float share = glm_lerp(easy_hips, guard_hips, body->guard * (1 - kick));
    float kick_height =
        (limbs[ATTACKER_BOOT].pose.contact.position.y - floor) / hero_hip_height(body);
    float left = hand_extension(body, goals, ATTACKER_LEFT_HAND),
          right = hand_extension(body, goals, ATTACKER_RIGHT_HAND);
    // In first person, a trunk that swung as far would come into view.
    float swing = body->guard * (goals->is_watched ? 1 : 0.4f);
    Vec3 ahead = quat_rotate(hero_heading(body), v3(0, 0, 1));
    Vec3 eye = v3_add_scaled(goals->eye, ahead,
                             goals->is_watched ? -watched_distance * hero_arm_scale(body) : 0);
    float to_focus = v3_dot(v3_sub(goals->focus, eye), ahead);
    return (Problem){
        .body = body,
        .goals = goals,
        .place = place,
        .previous = body->stance,
        .seconds = seconds,
        .eye = eye,
        .ahead = ahead,
        .room_ahead =
            fmaxf(to_focus - nearest_focus * fminf(hero_arm_scale(body), 1), least_room_ahead),
        .floor = fmaxf(floor, fminf(goals->eye.y - hero_eye_height(body), goals->highest_floor)),
        .easy_height = glm_lerp(share, running_hips, running) * hero_hip_height(body),
        .easy_pitch = guard_pitch * body->guard + running_pitch * running +
                      blow_pitch * swing * fmaxf(left, right) +
                      kick_pitch * swing * kick * glm_clamp_zo(kick_height),
        .easy_turn = blow_turn * swing * (right - left),
        .stoop = (goals->is_watched ? watched_stoop : 1) * (1 - 0.85f * kick),
        .support =
            v3_lerp(body->feet[0].sole.position, body->feet[1].sole.position, 0.5f + kick / 2)};
}

void stance_solve(HeroBody *body, const HeroGoals *goals, const Vec3 *place, float seconds) {
    enum { MOST_HALVINGS = 5 };
    Problem problem = pose_problem(body, goals, place, seconds);
    Residuals now = evaluate(&problem, &body->stance);
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        // A wish that the step wakes can make it overshoot, so it is halved until it helps.
        Stance step = find_step(&problem, &body->stance, &now);
        for (int halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
            Stance tried = body->stance;
            for (int i = 0; i < UNKNOWNS; i++) tried.values[i] += ldexpf(step.values[i], -halvings);
            Residuals after = evaluate(&problem, &tried);
            if (!(dot_residuals(&after, &after) < dot_residuals(&now, &now))) continue;
            body->stance = tried;
            now = after;
            break;
        }
    }
}
