#include "body/viewer.h"

#include "base/math.h"

float viewer_apparent_size(const Viewer *viewer, Sphere sphere) {
    float distance = viewer->exists ? v3_distance(viewer->eye, sphere.center) : 0;
    return distance > sphere.radius ? sphere.radius / distance : 1;
}

bool viewer_cannot_see(const Viewer *viewer, const Physics *physics, Sphere sphere) {
    if (!viewer->exists) return false;
    if (v3_dot(v3_sub(sphere.center, viewer->eye), viewer->forward) < -sphere.radius) return true;
    Vec3 top = v3_add(sphere.center, v3(0, sphere.radius, 0));
    CastHit hit;
    return physics_cast_ray(physics, viewer->eye, top, &hit) &&
           physics_cast_ray(physics, viewer->eye, sphere.center, &hit);
}
