#include "app/window/controller.h"

static const float walk_speed = 3.6f, sprint_speed = 6.5f, jump_speed = 4.6f; // m/s
static const float gravity = 14;  ///< m/s²: more than real, which feels floaty.
static const float response = 12; ///< 1/s: how fast it takes up the wanted speed.
static const float body_radius = 0.3f, body_height = 1.75f, step_height = 0.35f;
static const float skin = 0.01f;           ///< The gap that it keeps to the level.
static const float slightest_ride = 1e-4f; ///< Metres in a frame; less is rounding.
static const float lowest_height = -100; ///< Below this it has fallen out, and is put back on top.

static vec3s from_world(GoreVec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static GoreVec3 to_world(vec3s v) {
    return (GoreVec3){v.x, v.y, v.z};
}

Controller controller_start(void) {
    return (Controller){.position = {{0, 0, 5}}, .pitch = -0.08f, .eye_height = 1.65f};
}

void controller_turn(Controller *controller, float right_radians, float down_radians) {
    const float steepest = glm_rad(88);
    controller->yaw -= right_radians;
    controller->pitch = glm_clamp(controller->pitch - down_radians, -steepest, steepest);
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

/// Collide and slide: moves up to the first surface, projects the rest of the motion onto it, and
/// repeats.
static void slide(Controller *controller, GoreWorld *world, vec3s travel) {
    enum { MAX_SURFACES = 3 };
    for (int i = 0; i < MAX_SURFACES; i++) {
        const GoreCastHit *hit = sweep(world, controller->position, travel);
        controller->position =
            glms_vec3_muladds(travel, hit ? hit->fraction : 1, controller->position);
        if (!hit) return;
        vec3s normal = from_world(hit->normal);
        controller->position = glms_vec3_muladds(normal, skin, controller->position);
        travel = glms_vec3_scale(travel, 1 - hit->fraction);
        travel = glms_vec3_muladds(normal, -glms_vec3_dot(travel, normal), travel);
        controller->velocity = glms_vec3_muladds(
            normal, -fminf(glms_vec3_dot(controller->velocity, normal), 0), controller->velocity);
    }
}

static versors rotation_of(const GoreBodyState *body) {
    return (versors){{body->rotation.x, body->rotation.y, body->rotation.z, body->rotation.w}};
}

/// Moves and turns it as its floor has moved since the last frame. A loose prop carries nobody.
static void ride(Controller *controller, GoreWorld *world) {
    const GoreBodyState *floor = NULL;
    if (!controller->grounded || gore_body_state(world, controller->floor, &floor) != GORE_OK ||
        floor->mass > 0)
        return;
    versors turn = glms_quat_mul(rotation_of(floor), glms_quat_inv(controller->floor_rotation));
    vec3s arm = glms_vec3_sub(controller->position, controller->floor_position);
    vec3s travel =
        glms_vec3_add(glms_vec3_sub(from_world(floor->position), controller->floor_position),
                      glms_vec3_sub(glms_quat_rotatev(turn, arm), arm));
    if (glms_vec3_norm(travel) < slightest_ride) return;
    controller->yaw += 2 * atan2f(turn.y, turn.w);
    slide(controller, world, travel);
}

static void find_ground(Controller *controller, GoreWorld *world) {
    GoreCastDef cast = gore_cast_def();
    cast.actors = false;
    cast.radius = body_radius / 2;
    cast.from = cast.to = to_world(controller->position);
    cast.from.y += step_height + cast.radius;
    cast.to.y += cast.radius - (controller->grounded ? step_height : 0);
    const GoreCastHit *hit = NULL;
    gore_world_cast(world, &cast, &hit);
    bool was_grounded = controller->grounded;
    controller->grounded = hit && controller->velocity.y <= 0;
    if (!controller->grounded) return;
    float height = glm_lerp(cast.from.y, cast.to.y, hit->fraction) - cast.radius;
    if (was_grounded) controller->eye_lag += height - controller->position.y;
    controller->position.y = height;
    controller->velocity.y = 0;
    controller->floor = hit->body;
    const GoreBodyState *floor = NULL;
    if (gore_body_state(world, controller->floor, &floor) != GORE_OK) return;
    controller->floor_position = from_world(floor->position);
    controller->floor_rotation = rotation_of(floor);
}

static bool same_place(GoreVec3 a, GoreVec3 b) {
    return glms_vec3_distance(from_world(a), from_world(b)) < 1e-4f;
}

static void follow_script(Controller *controller, const GoreAttackerDef *attacker) {
    if (!attacker || (same_place(attacker->eye, controller->sent.eye) &&
                      same_place(attacker->forward, controller->sent.forward)))
        return;
    *controller = (Controller){.position = from_world(attacker->position),
                               .yaw = atan2f(-attacker->forward.x, -attacker->forward.z),
                               .pitch = asinf(glm_clamp(attacker->forward.y, -1, 1)),
                               .eye_height = attacker->eye.y - attacker->position.y};
}

void controller_move(Controller *controller, GoreWorld *world, ControllerInput input,
                     float seconds) {
    gore_world_set_input(world, "ahead", input.ahead);
    gore_world_set_input(world, "right", input.right);
    follow_script(controller, gore_world_attacker(world));
    ride(controller, world);
    vec3s ahead = {{-sinf(controller->yaw), 0, -cosf(controller->yaw)}},
          right = {{-ahead.z, 0, ahead.x}};
    vec3s wanted = glms_vec3_muladds(right, input.right, glms_vec3_scale(ahead, input.ahead));
    wanted = glms_vec3_scale(glms_vec3_normalize(wanted), input.sprint ? sprint_speed : walk_speed);
    wanted.y = controller->velocity.y;
    float share = 1 - expf(-response * seconds);
    controller->velocity = glms_vec3_lerp(controller->velocity, wanted, share);
    if (!controller->grounded) controller->velocity.y -= gravity * seconds;
    if (controller->grounded && input.jump) controller->velocity.y = jump_speed;
    slide(controller, world, glms_vec3_scale(controller->velocity, seconds));
    find_ground(controller, world);
    controller->eye_lag *= 1 - share;
    if (controller->position.y < lowest_height) *controller = controller_start();

    controller->sent = gore_attacker_def();
    controller->sent.position = controller->sent.eye = to_world(controller->position);
    controller->sent.eye.y += controller->eye_height - controller->eye_lag;
    controller->sent.forward = to_world(glms_vec3_scale(ahead, cosf(controller->pitch)));
    controller->sent.forward.y = sinf(controller->pitch);
    gore_world_set_attacker(world, &controller->sent);
}
