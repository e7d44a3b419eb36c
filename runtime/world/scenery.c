// What a scene sets up to be looked at: its floor, camera, sky and lights.
#include "body/props/props.h"
#include "world/world_state.h"

enum { MOST_LIGHTS = 256 };

void world_replace_ground(GoreWorld *world, GoreBodyId body) {
    Prop *old = pool_get(&world->sim.props, HANDLE_OF(world->scenery.ground));
    if (old) prop_remove(&world->sim, old);
    world->scenery.ground = body;
}

void world_set_camera(GoreWorld *world, const GoreCamera *camera) {
    world->scenery.has_camera = camera != NULL;
    if (camera) world->scenery.camera = *camera;
}

GoreEnvironment world_environment(const GoreWorld *world) {
    return world->scenery.environment;
}

void world_set_environment(GoreWorld *world, GoreEnvironment environment) {
    environment.sun_direction =
        v3_to_public(v3_direction(v3_from_public(environment.sun_direction), v3(0, 1, 0)));
    world->scenery.environment = environment;
}

bool world_add_light(GoreWorld *world, GoreLight light) {
    if (world->scenery.lights.count >= MOST_LIGHTS)
        return FAIL(&world->error, GORE_LIMIT_REACHED, "a scene can have %d lights", MOST_LIGHTS);
    return ARRAY_PUSH(&world->allocator, &world->scenery.lights, light) ||
           FAIL_MEMORY(&world->error);
}
