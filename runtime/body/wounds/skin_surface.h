// Exact places on an actor's posed skin. Hulls say that a hit happened; this says just where.
#pragma once

#include "body/posing/actor_pose.h"

/// The visible triangles of an actor, in its present pose. It lives in the simulation's scratch
/// arena, and holds until the actor moves or changes.
typedef struct SkinSurface {
    const Flesh *flesh;
    const Mat4 *skin;
    struct PosedBatch *batches;
    float stretch; ///< See skin_greatest_stretch.
} SkinSurface;

typedef struct SkinPoint {
    Vec3 position, normal;           ///< In the world.
    Vec3 body_position, body_normal; ///< In the bind pose.
    int bone;                        ///< The one that moves it most.
    float distance;                  ///< Along the ray that found it.
} SkinPoint;

/// False if memory ran out.
bool skin_surface_pose(Simulation *sim, Actor *actor, SkinSurface *surface);
/// The first and last crossings of a ray, between two distances along it; false if there are none.
bool skin_surface_cross(const SkinSurface *surface, Vec3 origin, Vec3 direction, float near,
                        float far, SkinPoint *first, SkinPoint *last);
/// False if there is no skin at all.
bool skin_surface_nearest(const SkinSurface *surface, Vec3 point, SkinPoint *nearest);
