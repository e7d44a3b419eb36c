// The attacker, and the camera that a frame is seen through.
#include "body/posing/actor_pose.h"
#include "world/world_state.h"

static const float first_person_degrees = 62, framing_degrees = 35;

GoreResult gore_world_set_attacker(GoreWorld *world, const GoreAttackerDef *attacker) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreAttackerDef accepted = gore_attacker_def();
    if (!schema_accept(attacker_fields, attacker, &accepted, &world->error))
        return world->error.code;
    accepted.forward = v3_to_public(v3_direction(v3_from_public(accepted.forward), v3(0, 0, -1)));
    world->scenery.attacker = accepted;
    world->scenery.has_attacker = true;
    return GORE_OK;
}

const GoreAttackerDef *gore_world_attacker(const GoreWorld *world) {
    return world && world->scenery.has_attacker ? &world->scenery.attacker : NULL;
}

GoreCamera camera_looking(Vec3 position, Vec3 forward, float field_of_view) {
    forward = v3_direction(forward, v3(0, 0, -1));
    Vec3 right = v3_direction(v3_cross(forward, v3(0, 1, 0)), v3(1, 0, 0));
    return (GoreCamera){v3_to_public(position), v3_to_public(forward),
                        v3_to_public(v3_cross(right, forward)), field_of_view};
}

/// From in front, to one side and above, far enough back to see every enemy and corpse.
static GoreCamera framing_camera(Simulation *sim) {
    Bounds bounds = bounds_empty();
    float margin = 0;
    FOR_EACH_ACTOR(sim, actor) {
        for (int link = 0; !actor_is_piece(actor) && link < actor->flesh->part_count; link++) {
            bounds = bounds_include(bounds, actor_link_center(sim, actor, link));
            margin = fmaxf(margin, actor_height(actor) / 4);
        }
    }
    if (margin == 0) bounds = (Bounds){v3(-1, 0, -1), v3(1, 2, 1)};
    float angle = glm_rad(framing_degrees);
    float radius = fmaxf(v3_distance(bounds.low, bounds.high) / 2 + margin, 3 * margin);
    radius = fminf(radius, 30 * fmaxf(margin, 0.1f)); // From further off, a crowd is lost in fog.
    Vec3 forward = glms_vec3_normalize(v3(-0.45f, -0.35f, -1));
    return camera_looking(v3_add_scaled(bounds_center(bounds), forward, -radius / tanf(angle / 2)),
                          forward, angle);
}

/// Over the hero's right shoulder, along the attacker's gaze, and never behind a wall.
static GoreCamera following_camera(const GoreWorld *world) {
    const Vec3 offset = {{0.36f, 0.08f, -1.2f}}; // Right, up and ahead, in the hero's heights.
    const float pivot_share = 0.87f, clearance = 0.2f, gap = 0.02f;
    const GoreAttackerDef *attacker = &world->scenery.attacker;
    const Actor *hero = world->sim.hero;
    float height = actor_height(hero);
    // It moves with the body as that is drawn, between two ticks.
    Vec3 feet =
        v3_lerp(world->scenery.last_hero_position, hero->position, world->clock.shown_share);
    Vec3 pivot = v3_add(feet, v3(0, pivot_share * height, 0));
    GoreCamera camera =
        camera_looking(pivot, v3_from_public(attacker->forward), glm_rad(first_person_degrees));
    Vec3 forward = v3_from_public(camera.forward), up = v3_from_public(camera.up);
    // It goes aside first and then back, so that a wall behind leaves it beside the head.
    Vec3 legs[] = {v3_add_scaled(v3_scale(v3_cross(forward, up), offset.x), up, offset.y),
                   v3_scale(forward, offset.z)};
    Vec3 place = pivot;
    for (int i = 0; i < COUNT_OF(legs); i++) {
        Vec3 to = v3_add_scaled(place, legs[i], height);
        CastHit hit;
        bool blocked = physics_cast_shape(
            world->sim.physics, &(Shape){SHAPE_SPHERE, .radius = clearance - (float)i * gap},
            (Rigid){quat_identity(), place}, to, &hit);
        place = blocked ? v3_lerp(place, to, hit.fraction) : to;
    }
    camera.position = v3_to_public(place);
    return camera;
}

static GoreCamera scene_camera(GoreWorld *world) {
    const Scenery *scenery = &world->scenery;
    if (scenery->has_camera) return scenery->camera;
    if (!scenery->has_attacker) return framing_camera(&world->sim);
    if (scenery->third_person) return following_camera(world);
    return camera_looking(v3_from_public(scenery->attacker.eye),
                          v3_from_public(scenery->attacker.forward), glm_rad(first_person_degrees));
}

/// Returns whether any system had a say.
static bool direct_camera(GoreWorld *world, GoreCamera *camera) {
    bool directed = false;
    *camera = scene_camera(world);
    FOR_EACH_SYSTEM(world, camera, directed |= system->camera(world, state, camera));
    return directed;
}

GoreCamera gore_world_camera(GoreWorld *world) {
    GoreCamera camera = camera_looking(v3(0, 0, 0), v3(0, 0, -1), glm_rad(first_person_degrees));
    if (world) direct_camera(world, &camera);
    return camera;
}

bool world_is_first_person(GoreWorld *world) {
    GoreCamera camera;
    return world->scenery.has_attacker && !world->scenery.has_camera &&
           !world->scenery.third_person && !direct_camera(world, &camera);
}
