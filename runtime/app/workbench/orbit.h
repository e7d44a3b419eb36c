// A camera that circles a body, and keeps out of walls.
#pragma once

#include <cglm/struct.h>
#include <gore/gore.h>

typedef struct Orbit {
    bool active;
    vec3s center;
    float yaw, pitch; ///< Of the way from the centre to the camera.
    float distance;
} Orbit;

/// Starts from the side that the world's own camera is on.
void orbit_begin(Orbit *orbit, GoreWorld *world, uint32_t actor_number);
void orbit_turn(Orbit *orbit, float right_pixels, float down_pixels);
void orbit_zoom(Orbit *orbit, float notches);
/// Drifts after the actor, if it is still there.
void orbit_follow(Orbit *orbit, GoreWorld *world, uint32_t actor_number, float seconds);
/// `screen_offset` is where the body shows: right of and below the middle, in heights of the
/// picture.
GoreCamera orbit_camera(const Orbit *orbit, GoreWorld *world, vec2s screen_offset);
