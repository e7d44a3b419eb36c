#include "app/workbench/orbit.h"

#include <gore/internal/workbench.h>

static const float radians_for_each_pixel = 0.008f, zoom_for_each_notch = 0.85f;
static const float lowest_pitch = -0.3f, highest_pitch = 1.5f, opening_pitch = 0.22f;
static const float opening_turn = 0.7f;    ///< Radians aside, or the weapon would be in the way.
static const float opening_heights = 2.2f; ///< The first distance, in heights of the body.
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
                            opening_turn,
                     .pitch = opening_pitch,
                     .distance = opening_heights * height};
}

void orbit_turn(Orbit *orbit, float right_pixels, float down_pixels) {
    orbit->yaw -= right_pixels * radians_for_each_pixel;
    orbit->pitch =
        glm_clamp(orbit->pitch + down_pixels * radians_for_each_pixel, lowest_pitch, highest_pitch);
}

void orbit_zoom(Orbit *orbit, float notches) {
    orbit->distance =
        glm_clamp(orbit->distance * powf(zoom_for_each_notch, notches), nearest, furthest);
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

GoreCamera orbit_camera(const Orbit *orbit, GoreWorld *world, vec2s place) {
    float level = cosf(orbit->pitch), span = 2 * tanf(field_of_view / 2) * orbit->distance;
    vec3s out = {{sinf(orbit->yaw) * level, sinf(orbit->pitch), cosf(orbit->yaw) * level}};
    vec3s right = {{cosf(orbit->yaw), 0, -sinf(orbit->yaw)}}, up = glms_vec3_cross(out, right);
    vec3s way = glms_vec3_scale(out, orbit->distance);
    way = glms_vec3_muladds(up, place.y * span, glms_vec3_muladds(right, -place.x * span, way));
    GoreCastDef cast = gore_cast_def();
    cast.actors = false;
    cast.from = as_public(orbit->center);
    cast.to = as_public(glms_vec3_add(orbit->center, way));
    const GoreCastHit *hit = NULL;
    gore_world_cast(world, &cast, &hit);
    float clear =
        hit ? fmaxf(orbit->distance * hit->fraction - wall_clearance, nearest) : orbit->distance;
    return (GoreCamera){as_public(glms_vec3_muladds(way, clear / orbit->distance, orbit->center)),
                        as_public(glms_vec3_negate(out)), as_public(up), field_of_view};
}
