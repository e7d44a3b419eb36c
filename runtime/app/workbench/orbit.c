#include "app/workbench/orbit.h"

#include <gore/internal/workbench.h>

static const float radians_per_pixel = 0.008f, zoom_per_notch = 0.85f;
static const float lowest_pitch = -0.3f, highest_pitch = 1.5f, initial_pitch = 0.22f;
static const float initial_yaw = 0.7f;      ///< Radians aside, or the weapon would be in the way.
static const float initial_distance = 2.2f; ///< The first distance, in heights of the body.
static const float nearest = 0.3f, furthest = 80, wall_clearance = 0.12f; // m
static const float follow_rate = 4;                                       // 1/s
static const float field_of_view = 0.75f;

void orbit_begin(Orbit *orbit, GoreWorld *world, uint32_t actor_number) {
    GoreCamera camera = gore_world_camera(world);
    GoreVec3 middle = {0};
    float height = 0;
    if (!gore_workbench_locate(world, actor_number, &middle, &height)) return;
    *orbit = (Orbit){.active = true,
                     .center = {{middle.x, middle.y, middle.z}},
                     .yaw = atan2f(camera.position.x - middle.x, camera.position.z - middle.z) +
                            initial_yaw,
                     .pitch = initial_pitch,
                     .distance = initial_distance * height};
}

void orbit_turn(Orbit *orbit, float right_pixels, float down_pixels) {
    orbit->yaw -= right_pixels * radians_per_pixel;
    orbit->pitch =
        glm_clamp(orbit->pitch + down_pixels * radians_per_pixel, lowest_pitch, highest_pitch);
}

void orbit_zoom(Orbit *orbit, float notches) {
    orbit->distance = glm_clamp(orbit->distance * powf(zoom_per_notch, notches), nearest, furthest);
}

void orbit_follow(Orbit *orbit, GoreWorld *world, uint32_t actor_number, float seconds) {
    GoreVec3 middle;
    float height = 0;
    if (!gore_workbench_locate(world, actor_number, &middle, &height)) return;
    vec3s wanted = {{middle.x, middle.y, middle.z}};
    orbit->center = glms_vec3_lerp(orbit->center, wanted, 1 - expf(-follow_rate * seconds));
}

static GoreVec3 as_public(vec3s v) {
    return (GoreVec3){v.x, v.y, v.z};
}

GoreCamera orbit_camera(const Orbit *orbit, GoreWorld *world, vec2s screen_offset) {
    float level = cosf(orbit->pitch), span = 2 * tanf(field_of_view / 2) * orbit->distance;
    vec3s out = {{sinf(orbit->yaw) * level, sinf(orbit->pitch), cosf(orbit->yaw) * level}};
    vec3s right = {{cosf(orbit->yaw), 0, -sinf(orbit->yaw)}}, up = glms_vec3_cross(out, right);
    vec3s direction = glms_vec3_scale(out, orbit->distance);
    direction = glms_vec3_muladds(up, screen_offset.y * span,
                                  glms_vec3_muladds(right, -screen_offset.x * span, direction));
    GoreCastDef cast = gore_cast_def();
    cast.actors = false;
    cast.from = as_public(orbit->center);
    cast.to = as_public(glms_vec3_add(orbit->center, direction));
    const GoreCastHit *hit = NULL;
    gore_world_cast(world, &cast, &hit);
    float clear =
        hit ? fmaxf(orbit->distance * hit->fraction - wall_clearance, nearest) : orbit->distance;
    return (GoreCamera){
        as_public(glms_vec3_muladds(direction, clear / orbit->distance, orbit->center)),
        as_public(glms_vec3_negate(out)), as_public(up), field_of_view};
}
