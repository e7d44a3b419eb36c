#include "anatomy/motion/posed_bounds.h"

#include "base/math.h"

Sphere flesh_bounds(const Flesh *flesh, const Mat4 *skin) {
    Sphere sphere = {m4_point(&skin[flesh->parts[0].center_bone], flesh->parts[0].center), 0};
    for (int i = 0; i < flesh->hull_count; i++) {
        const FleshHull *hull = &flesh->hulls[i];
        Vec3 center = m4_point(&skin[hull->bone], hull->hull->center);
        sphere.radius =
            fmaxf(sphere.radius, v3_distance(center, sphere.center) + hull->hull->radius);
    }
    return sphere;
}
