// Lengths here are shares of the walker's height, so that they suit a rat and a giant.
#include "body/crowds/walking.h"

#include "assets/stock_clips.h"
#include "body/posing/host_pose.h"

enum {
    STEPS_BETWEEN_THOUGHTS = 8,
    MOST_NEIGHBOURS = 12, ///< So that a heap of walkers on one spot costs no more than a crowd.
    PLANS_IN_A_JOB = 64,
};
static const float thought_seconds = STEPS_BETWEEN_THOUGHTS * PHYSICS_STEP_SECONDS;
static const float turn_gain = 3; ///< rad/s for each radian off course.
static const float elbow_room = 0.45f;
static const float knee_height = 0.39f, knee_radius = 0.14f, look_ahead = 0.39f;
static const float highest_step = 0.22f, deepest_step = 0.28f;
/// One that has arrived sets off again once its goal is this many times further than it stops at.
static const float leaving_share = 1.25f;
static const float fade_seconds = 0.3f;
static const float slowest_clip = 0.25f, fastest_clip = 4;

void walkers_add(Walkers *walkers, Actor *actor, const GoreWalkDef *def) {
    if (!actor->alive) return;
    walkers->any = true;
    actor->walk = (Walk){.gait = WALK_WAITING,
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
static Vec3 jostle(const Crowd *crowd, const Actor *actor, float height) {
    float room = elbow_room * height;
    Vec3 push = v3(0, 0, 0);
    CrowdSearch search = crowd_search(crowd, actor->position, room);
    const CrowdMember *other = NULL;
    for (int seen = 0; seen < MOST_NEIGHBOURS && (other = crowd_next(&search)); seen++) {
        Vec3 away = v3_sub(actor->position, other->position);
        if (handle_equal(other->actor, actor->id) || away.y > other->height || -away.y > height)
            continue;
        float distance = v3_length(flat(away)), angle = (float)actor->number;
        Vec3 way =
            distance > 0 ? v3_scale(flat(away), 1 / distance) : v3(sinf(angle), 0, cosf(angle));
        push = v3_add_scaled(push, way, 1 - distance / room);
    }
    return push;
}

/// The upright normal of the first thing that its knees would meet along `travel`.
static bool find_wall(const Physics *physics, Vec3 feet, float height, Vec3 travel, Vec3 *normal) {
    Shape knee = {SHAPE_SPHERE, .radius = knee_radius * height};
    Vec3 from = v3(feet.x, feet.y + knee_height * height, feet.z);
    CastHit hit;
    if (!physics_cast_shape(physics, &knee, (Rigid){quat_identity(), from}, v3_add(from, travel),
                            &hit))
        return false;
    *normal = v3_direction(flat(hit.normal), v3(0, 0, 0));
    return true;
}

/// `velocity`, turned along any wall and tilted to the floor; none at a drop or in a corner.
static Vec3 stride(const Physics *physics, Vec3 feet, float height, Vec3 velocity) {
    Vec3 travel = v3_scale(velocity, thought_seconds), wall;
    if (find_wall(physics, feet, height, travel, &wall)) {
        travel = v3_without(travel, wall);
        if (find_wall(physics, feet, height, travel, &wall)) return v3(0, 0, 0);
    }
    Vec3 above = v3_add(feet, travel), below = above;
    above.y += highest_step * height;
    below.y -= deepest_step * height;
    CastHit floor;
    if (!physics_cast_ray(physics, above, below, &floor)) return v3(0, 0, 0);
    return v3_scale(v3_sub(floor.point, feet), 1 / thought_seconds);
}

static void think(const Physics *physics, const Crowd *crowd, WalkPlan *plan) {
    const float shove_gain = 3, steering_share = 0.8f;
    const Actor *actor = plan->actor;
    const Walk *walk = &actor->walk;
    float height = actor_anatomy(actor)->height;
    Vec3 forward = v3(sinf(actor->facing), 0, cosf(actor->facing));
    Vec3 offset = flat(v3_sub(plan->goal, actor->position)), way = v3_direction(offset, forward);
    float reach = fmaxf(walk->distance, walk->speed * thought_seconds);
    bool there = v3_length(offset) <= reach * (walk->gait == WALK_ARRIVED ? leaving_share : 1);
    plan->gait = there ? WALK_ARRIVED : WALK_MOVING;
    if (!there) {
        Vec3 push = v3_limit(v3_scale(jostle(crowd, actor, height), shove_gain), 1), wall;
        way = v3_direction(v3_add_scaled(way, push, steering_share), way);
        if (find_wall(physics, actor->position, height, v3_scale(way, look_ahead * height),
                      &wall)) {
            Vec3 along = v3(-wall.z, 0, wall.x);
            way = v3_dot(along, forward) >= 0 ? along : v3_negate(along);
        }
        // It slows to turn, or it would circle a goal that is inside its turning circle.
        Vec3 pace = v3_add_scaled(push, forward, glm_clamp_zo(v3_dot(way, forward) * 2));
        plan->velocity =
            stride(physics, actor->position, height, v3_scale(v3_limit(pace, 1), walk->speed));
    }
    float bearing = atan2f(v3_cross(forward, way).y, v3_dot(forward, way));
    plan->turn = glm_clamp(bearing * turn_gain, -walk->turn, walk->turn);
}

typedef struct Thinking {
    const Physics *physics;
    const Crowd *crowd;
    WalkPlan *plans;
} Thinking;

static void think_job(void *context, uint32_t begin, uint32_t end, int lane) {
    const Thinking *thinking = context;
    (void)lane;
    for (uint32_t i = begin; i < end; i++) {
        WalkPlan *plan = &thinking->plans[i];
        if (plan->gait != WALK_WAITING) think(thinking->physics, thinking->crowd, plan);
    }
}

static bool is_directed(const Actor *actor) {
    return actor->stagger_left > 0 || animator_is_busy(&actor->animator);
}

static void animate(Simulation *sim, Actor *actor) {
    bool walks = actor->walk.gait == WALK_MOVING && actor->walk.speed > 0;
    const Clip *clip = enemy_type_clip(actor->type, walks ? ROLE_WALK : ROLE_IDLE);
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

static void carry_out(Simulation *sim, const WalkPlan *plan) {
    Actor *actor = plan->actor;
    if (plan->gait == WALK_ARRIVED && actor->walk.gait != WALK_ARRIVED) {
        GoreEvent event = actor_event(actor, GORE_EVENT_ARRIVE);
        event.point = v3_to_public(plan->goal);
        events_push(&sim->events, event);
    }
    actor->walk.gait = plan->gait;
    actor->velocity = plan->velocity;
    actor->turn = plan->turn;
    if (actor->walk.animates && !is_directed(actor)) animate(sim, actor);
}

void walkers_step(Walkers *walkers, Simulation *sim, const Crowd *crowd, const Vec3 *attacker,
                  Handle held) {
    walkers->plans.count = 0;
    int most = (int)sim->actors.end / STEPS_BETWEEN_THOUGHTS + 1;
    if (!ARRAY_RESERVE(sim->allocator, &walkers->plans, most)) return;
    for (uint32_t i = (uint32_t)(sim->step % STEPS_BETWEEN_THOUGHTS); i < sim->actors.end;
         i += STEPS_BETWEEN_THOUGHTS) {
        Actor *actor = pool_at(&sim->actors, i);
        if (!actor || !actor->alive || actor->walk.gait == WALK_NONE ||
            handle_equal(actor->id, held) || host_pose_is_active(actor))
            continue;
        const Vec3 *goal = actor->walk.follows_attacker ? attacker : &actor->walk.goal;
        WalkPlan *plan = &walkers->plans.items[walkers->plans.count++];
        *plan = (WalkPlan){.actor = actor, .gait = WALK_WAITING};
        if (!goal || is_directed(actor)) continue;
        plan->goal = *goal;
        plan->gait = WALK_MOVING;
    }
    jobs_run(&sim->jobs, (uint32_t)walkers->plans.count, PLANS_IN_A_JOB, think_job,
             &(Thinking){sim->physics, crowd, walkers->plans.items});
    for (int i = 0; i < walkers->plans.count; i++) carry_out(sim, &walkers->plans.items[i]);
}
