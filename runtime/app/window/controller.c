#include "app/window/controller.h"

static const float walk_speed = 3.6f, sprint_speed = 6.5f, jump_speed = 4.6f; // m/s
static const float gravity = 14;  ///< m/s²: more than real, which feels floaty.
static const float response = 12; ///< 1/s: how fast it takes up the wanted speed.
static const float body_radius = 0.3f, body_height = 1.75f, step_height = 0.35f;
static const float skin = 0.01f;         ///< The gap that it keeps to the level.
static const float lowest_height = -100; ///< Below this it has fallen out, and is put back on top.

static vec3s from_world(GoreVec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static GoreVec3 to_world(vec3s v) {
    return (GoreVec3){v.x, v.y, v.z};
}

Walker walker_start(void) {
    return (Walker){.position = {{0, 0, 5}}, .pitch = -0.08f, .eye_height = 1.65f};
}

void walker_turn(Walker *walker, float right_radians, float down_radians) {
    const float steepest = glm_rad(88);
    walker->yaw -= right_radians;
    walker->pitch = glm_clamp(walker->pitch - down_radians, -steepest, steepest);
}

/// Sweeps the body above step height. What is lower than that, it walks over.
static const GoreCastHit *sweep(GoreWorld *world, vec3s feet, vec3s travel) {
    GoreCastDef cast = gore_cast_def();
    cast.actors = false;
    cast.radius = body_radius;
    cast.length = body_height - step_height - 2 * body_radius;
    feet.y += (body_height + step_height) / 2;
    cast.from = to_world(feet);
    cast.to = to_world(glms_vec3_add(feet, travel));
    const GoreCastHit *hit = NULL;
    gore_world_cast(world, &cast, &hit);
    return hit;
}

static void slide(Walker *walker, GoreWorld *world, vec3s travel) {
    enum { MOST_SURFACES = 3 };
    for (int i = 0; i < MOST_SURFACES; i++) {
        const GoreCastHit *hit = sweep(world, walker->position, travel);
        walker->position = glms_vec3_muladds(travel, hit ? hit->fraction : 1, walker->position);
        if (!hit) return;
        vec3s normal = from_world(hit->normal);
        walker->position = glms_vec3_muladds(normal, skin, walker->position);
        travel = glms_vec3_scale(travel, 1 - hit->fraction);
        travel = glms_vec3_muladds(normal, -glms_vec3_dot(travel, normal), travel);
        walker->velocity = glms_vec3_muladds(
            normal, -fminf(glms_vec3_dot(walker->velocity, normal), 0), walker->velocity);
    }
}

static void find_ground(Walker *walker, GoreWorld *world) {
    GoreCastDef cast = gore_cast_def();
    cast.actors = false;
    cast.radius = body_radius / 2;
    cast.from = cast.to = to_world(walker->position);
    cast.from.y += step_height + cast.radius;
    cast.to.y += cast.radius - (walker->grounded ? step_height : 0);
    const GoreCastHit *hit = NULL;
    gore_world_cast(world, &cast, &hit);
    bool was_grounded = walker->grounded;
    walker->grounded = hit && walker->velocity.y <= 0;
    if (!walker->grounded) return;
    float height = glm_lerp(cast.from.y, cast.to.y, hit->fraction) - cast.radius;
    if (was_grounded) walker->eye_lag += height - walker->position.y;
    walker->position.y = height;
    walker->velocity.y = 0;
}

static bool same_place(GoreVec3 a, GoreVec3 b) {
    return glms_vec3_distance(from_world(a), from_world(b)) < 1e-4f;
}

static void follow_script(Walker *walker, const GoreAttackerDef *attacker) {
    if (!attacker || (same_place(attacker->eye, walker->sent.eye) &&
                      same_place(attacker->forward, walker->sent.forward)))
        return;
    *walker = (Walker){.position = from_world(attacker->position),
                       .yaw = atan2f(-attacker->forward.x, -attacker->forward.z),
                       .pitch = asinf(glm_clamp(attacker->forward.y, -1, 1)),
                       .eye_height = attacker->eye.y - attacker->position.y};
}

void walker_move(Walker *walker, GoreWorld *world, WalkerInput input, float seconds) {
    gore_world_set_input(world, "ahead", input.ahead);
    gore_world_set_input(world, "right", input.right);
    follow_script(walker, gore_world_attacker(world));
    vec3s ahead = {{-sinf(walker->yaw), 0, -cosf(walker->yaw)}}, right = {{-ahead.z, 0, ahead.x}};
    vec3s wanted = glms_vec3_muladds(right, input.right, glms_vec3_scale(ahead, input.ahead));
    wanted = glms_vec3_scale(glms_vec3_normalize(wanted), input.sprint ? sprint_speed : walk_speed);
    wanted.y = walker->velocity.y;
    float share = 1 - expf(-response * seconds);
    walker->velocity = glms_vec3_lerp(walker->velocity, wanted, share);
    if (!walker->grounded) walker->velocity.y -= gravity * seconds;
    if (walker->grounded && input.jump) walker->velocity.y = jump_speed;
    slide(walker, world, glms_vec3_scale(walker->velocity, seconds));
    find_ground(walker, world);
    walker->eye_lag *= 1 - share;
    if (walker->position.y < lowest_height) *walker = walker_start();

    walker->sent = gore_attacker_def();
    walker->sent.position = walker->sent.eye = to_world(walker->position);
    walker->sent.eye.y += walker->eye_height - walker->eye_lag;
    walker->sent.forward = to_world(glms_vec3_scale(ahead, cosf(walker->pitch)));
    walker->sent.forward.y = sinf(walker->pitch);
    gore_world_set_attacker(world, &walker->sent);
}
