// Lengths here are shares of the walker's height, so that they suit a rat and a giant.
#include "body/crowds/walking.h"

#include "body/knockdown/stumble.h"
#include "body/posing/host_pose.h"

enum {
    STEPS_BETWEEN_PLANS = 8,
    MOST_NEIGHBOURS = 12, ///< So that a heap of walkers on one spot costs no more than a crowd.
    PLANS_IN_A_JOB = 64,
};
static const float plan_seconds = STEPS_BETWEEN_PLANS * PHYSICS_STEP_SECONDS;
static const float turn_gain = 3; ///< rad/s for each radian off course.
/// Neighbours nearer than the radius push it away, at full speed once the overlap is 1 / gain. That
/// push counts `steering_share` as much as the goal in where it turns.
static const float separation_radius = 0.45f, separation_gain = 3, steering_share = 0.8f;
static const float knee_height = 0.39f, knee_radius = 0.14f, look_ahead = 0.39f;
static const float highest_step = 0.22f, deepest_step = 0.28f;
/// One that has arrived sets off again once its goal is this many times further than it stops at.
static const float arrival_hysteresis = 1.25f;
static const float fade_seconds = 0.3f;
static const float slowest_clip = 0.25f, fastest_clip = 4;

void walkers_add(Walkers *walkers, Actor *actor, const GoreWalkDef *def) {
    if (!actor->alive) return;
    walkers->any = true;
    actor->walk = (Walk){.state = WALK_WAITING,
                         .follows_attacker = !def->has_to,
                         .animates = def->animate,
                         .goal = v3_from_public(def->to),
                         .speed = def->has_speed ? def->speed : actor->type->walk_speed,
                         .turn = def->turn,
                         .distance = def->distance};
}

static Vec3 flat(Vec3 v) {
    return v3(v.x, 0, v.z);
}

/// Away from those that stand too near: a length of 1 for one that stands on the same spot.
static Vec3 separation(const Crowd *crowd, const Actor *actor, float height) {
    float room = separation_radius * height;
    Vec3 push = v3(0, 0, 0);
    CrowdSearch search = crowd_search(crowd, actor->position, room);
    const CrowdMember *other = NULL;
    for (int seen = 0; seen < MOST_NEIGHBOURS && (other = crowd_next(&search)); seen++) {
        Vec3 away = v3_sub(actor->position, other->position);
        if (handle_equal(other->actor, actor->id) || away.y > other->height || -away.y > height)
            continue;
        float distance = v3_length(flat(away)), angle = (float)actor->number;
        Vec3 direction =
            distance > 0 ? v3_scale(flat(away), 1 / distance) : v3(sinf(angle), 0, cosf(angle));
        push = v3_add_scaled(push, direction, 1 - distance / room);
    }
    return push;
}

/// The upright normal of the first thing that its knees would meet along `travel`.
static bool find_wall(const Physics *physics, Vec3 feet, float height, Vec3 travel, Vec3 *normal) {
    Shape knee = {SHAPE_SPHERE, .radius = knee_radius * height};
    Vec3 from = v3(feet.x, feet.y + knee_height * height, feet.z);
    CastHit hit;
    CastDef cast = {&knee, {quat_identity(), from}, v3_add(from, travel), GORE_LAYER_ENEMIES};
    if (physics_cast(physics, &cast, &hit, 1) == 0) return false;
    *normal = v3_direction(flat(hit.normal), v3(0, 0, 0));
    return true;
}

/// `velocity`, turned along any wall and tilted to the floor; none at a drop or in a corner.
static Vec3 follow_ground(const Physics *physics, Vec3 feet, float height, Vec3 velocity) {
    Vec3 travel = v3_scale(velocity, plan_seconds), wall;
    if (find_wall(physics, feet, height, travel, &wall)) {
        travel = v3_without(travel, wall);
        if (find_wall(physics, feet, height, travel, &wall)) return v3(0, 0, 0);
    }
    Vec3 above = v3_add(feet, travel), below = above;
    above.y += highest_step * height;
    below.y -= deepest_step * height;
    CastHit floor;
    CastDef down = {NULL, {quat_identity(), above}, below, GORE_LAYER_ENEMIES};
    if (physics_cast(physics, &down, &floor, 1) == 0) return v3(0, 0, 0);
    return v3_scale(v3_sub(floor.point, feet), 1 / plan_seconds);
}

/// Steering behaviours (Reynolds): seek the goal, separate from neighbours and follow walls.
static void steer(const Physics *physics, const Crowd *crowd, WalkPlan *plan) {

    const Actor *actor = plan->actor;
    const Walk *walk = &actor->walk;
    float height = actor_height(actor);
    Vec3 forward = v3(sinf(actor->facing), 0, cosf(actor->facing));
    Vec3 offset = flat(v3_sub(plan->goal, actor->position)),
         direction = v3_direction(offset, forward);
    float reach = fmaxf(walk->distance, walk->speed * plan_seconds);
    bool there =
        v3_length(offset) <= reach * (walk->state == WALK_ARRIVED ? arrival_hysteresis : 1);
    plan->state = there ? WALK_ARRIVED : WALK_MOVING;
    if (!there) {
        Vec3 push = v3_limit(v3_scale(separation(crowd, actor, height), separation_gain), 1), wall;
        direction = v3_direction(v3_add_scaled(direction, push, steering_share), direction);
        if (find_wall(physics, actor->position, height, v3_scale(direction, look_ahead * height),
                      &wall)) {
            Vec3 along = v3(-wall.z, 0, wall.x);
            direction = v3_dot(along, forward) >= 0 ? along : v3_negate(along);
        }
        // It slows to turn, or it would circle a goal that is inside its turning circle.
        Vec3 drive = v3_add_scaled(push, forward, glm_clamp_zo(v3_dot(direction, forward) * 2));
        // Casts see a moving floor where the coming step will take it.
        Vec3 feet = v3_add_scaled(actor->position, actor->carried_velocity, PHYSICS_STEP_SECONDS);
        plan->velocity =
            follow_ground(physics, feet, height, v3_scale(v3_limit(drive, 1), walk->speed));
    }
    float bearing = atan2f(v3_cross(forward, direction).y, v3_dot(forward, direction));
    plan->turn = glm_clamp(bearing * turn_gain, -walk->turn, walk->turn);
}

typedef struct SteeringJob {
    const Physics *physics;
    const Crowd *crowd;
    WalkPlan *plans;
} SteeringJob;

static void steer_job(void *context, uint32_t begin, uint32_t end, int worker) {
    const SteeringJob *job = context;
    (void)worker;
    for (uint32_t i = begin; i < end; i++) {
        WalkPlan *plan = &job->plans[i];
        if (plan->state != WALK_WAITING) steer(job->physics, job->crowd, plan);
    }
}

static bool is_busy(const Actor *actor) {
    return actor->stagger_left > 0 || actor_is_down(actor) || animator_is_busy(&actor->animator);
}

static void animate(Simulation *sim, Actor *actor) {
    bool walks = actor->walk.state == WALK_MOVING && actor->walk.speed > 0;
    const Clip *clip = actor->type->roles[walks ? ROLE_WALK : ROLE_IDLE];
    float usual = actor->type->walk_speed;
    float speed =
        walks && usual > 0 ? glm_clamp(actor->walk.speed / usual, slowest_clip, fastest_clip) : 1;
    Animator *animator = &actor->animator;
    Playback *newest = animator->fade_count > 0 ? &animator->fades[animator->fade_count - 1] : NULL;
    if (newest && newest->clip == clip) {
        newest->speed = speed;
    } else if (clip) {
        // Each starts somewhere else in the clip, so that a crowd does not march in step.
        float start = random_between(&sim->random, 0, clip->duration);
        animator_play(
            animator,
            (Playback){
                .clip = clip, .time = start, .speed = speed, .fade = fade_seconds, .loop = true});
    }
}

static void apply_plan(Simulation *sim, const WalkPlan *plan) {
    Actor *actor = plan->actor;
    if (plan->state == WALK_ARRIVED && actor->walk.state != WALK_ARRIVED) {
        GoreEvent event = actor_event(actor, GORE_EVENT_ARRIVE);
        event.point = v3_to_public(plan->goal);
        events_push(&sim->events, event);
    }
    actor->walk.state = plan->state;
    actor->velocity = plan->velocity;
    actor->turn = plan->turn;
    if (actor->walk.animates && !is_busy(actor)) animate(sim, actor);
}

void walkers_step(Walkers *walkers, Simulation *sim, const Crowd *crowd, const Vec3 *attacker,
                  Handle held) {
    walkers->plans.count = 0;
    int most = (int)sim->actors.end / STEPS_BETWEEN_PLANS + 1;
    if (!ARRAY_RESERVE(sim->allocator, &walkers->plans, most)) return;
    for (uint32_t i = (uint32_t)(sim->step % STEPS_BETWEEN_PLANS); i < sim->actors.end;
         i += STEPS_BETWEEN_PLANS) {
        Actor *actor = pool_at(&sim->actors, i);
        if (!actor || !actor->alive || actor->walk.state == WALK_NONE ||
            handle_equal(actor->id, held) || host_pose_is_active(actor) ||
            actor_is_stumbling(actor))
            continue;
        const Vec3 *goal = actor->walk.follows_attacker ? attacker : &actor->walk.goal;
        WalkPlan *plan = &walkers->plans.items[walkers->plans.count++];
        *plan = (WalkPlan){.actor = actor, .state = WALK_WAITING};
        if (!goal || is_busy(actor)) continue;
        plan->goal = *goal;
        plan->state = WALK_MOVING;
    }
    jobs_run(&sim->jobs, (uint32_t)walkers->plans.count, PLANS_IN_A_JOB, steer_job,
             &(SteeringJob){sim->physics, crowd, walkers->plans.items});
    for (int i = 0; i < walkers->plans.count; i++) apply_plan(sim, &walkers->plans.items[i]);
}
