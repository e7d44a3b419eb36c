// Lines and spheres against the posed hulls of actors.
#pragma once

#include "body/posing/actor_pose.h"

/// Where a ray is inside one hull.
typedef struct Crossing {
    Actor *actor;
    const FleshHull *hull;
    float enter, exit; ///< Distances along the ray.
    Vec3 normal;       ///< Where it enters.
    /// Armour or a weak point, and then `hull` is the flesh that wears it; see armor_trace.h.
    const struct Attachment *worn;
} Crossing;

typedef struct Ray {
    Vec3 origin, direction; ///< The direction is a unit vector.
    float length;
} Ray;

typedef struct NearbyActor {
    Actor *actor;
    float earliest; ///< The ray touches none of its flesh before this distance.
} NearbyActor;

/// The hulls that a ray crosses, bones, organs and armour too, nearest first. An actor is posed and
/// tested only once the reader gets that far. The arrays are in the simulation's scratch arena.
typedef struct Crossings {
    Crossing *items;
    int count, capacity;
    int read;              ///< How many `trace_next` has returned.
    NearbyActor *untested; ///< Nearest last.
    int untested_count;
    Ray ray;
    int steps;
} Crossings;

/// Starts a trace. Actors are in the poses that they will have in `steps`, if they carry
/// on as now. False if memory ran out.
bool trace_actors_ahead(Simulation *sim, Ray ray, int steps, Crossings *crossings);
/// Gives the next crossing, or null at the end. All later crossings of its actor follow it in
/// `items`, until the next call. False if memory ran out.
bool trace_next(Simulation *sim, Crossings *crossings, const Crossing **next);

/// Whether a sphere, or a point, meets this actor's flesh along the ray.
bool trace_touches(Simulation *sim, Actor *actor, Ray ray, float radius);

static inline Vec3 ray_point(Ray ray, float distance) {
    return v3_add_scaled(ray.origin, ray.direction, distance);
}

/// The first flesh that a sphere, or a point, meets along the ray. It uses no scratch memory.
bool trace_first_flesh(Simulation *sim, Ray ray, float radius, Handle ignore, Crossing *first);
/// The same, but its centre meets armour too.
bool trace_first_solid(Simulation *sim, Ray ray, float radius, Handle ignore, Crossing *first);
/// That, of one actor.
bool trace_actor(Simulation *sim, Actor *actor, Ray ray, float radius, Crossing *first);
