#include "body/knockdown/footholds.h"

/// Shares of the hips' height.
static const float highest_step = 0.55f, deepest_step = 0.75f;
static const float toe_length = 0.19f, heel_length = 0.06f, flatness = 0.03f;
static const float search_stride = 0.05f;
/// Shares of the actor's height: the upright capsule that walls stop.
static const float trunk_height = 0.62f, trunk_half_length = 0.08f, trunk_radius = 0.17f;
static const float steepest_floor = 0.6f; ///< The least upward part of a floor's normal.

Rigid stance_frame(const Actor *actor) {
    return (Rigid){quat_about(actor->facing, v3(0, 1, 0)), actor->position};
}

static bool cast(const Simulation *sim, const Actor *actor, const Shape *shape, Vec3 from, Vec3 to,
                 CastHit *hit) {
    Rigid frame = stance_frame(actor), back = rigid_inverse(frame);
    CastDef def = {shape,
                   {quat_identity(), rigid_point(frame, from)},
                   rigid_point(frame, to),
                   GORE_LAYER_ENEMIES};
    if (physics_cast(sim->physics, &def, hit, 1) == 0) return false;
    hit->point = rigid_point(back, hit->point);
    hit->normal = quat_rotate(back.rotation, hit->normal);
    return true;
}

bool foothold_under(const Simulation *sim, const Actor *actor, float leg, Vec3 place,
                    CastHit *floor) {
    return cast(sim, actor, NULL, v3(place.x, highest_step * leg, place.z),
                v3(place.x, -deepest_step * leg, place.z), floor) &&
           floor->normal.y > steepest_floor;
}

/// Whether the floor `along` metres ahead of the ankle is in the same plane as that under it.
static bool is_level_with(const Simulation *sim, const Actor *actor, float leg,
                          const CastHit *floor, float along) {
    CastHit other;
    return foothold_under(sim, actor, leg, v3_add(floor->point, v3(0, 0, along)), &other) &&
           fabsf(v3_dot(v3_sub(other.point, floor->point), floor->normal)) < flatness * leg;
}

bool foothold_near(const Simulation *sim, const Actor *actor, float leg, Vec3 place,
                   CastHit *floor) {
    enum { TRIES = 7 };
    Shape foot = {SHAPE_SPHERE, .radius = heel_length * leg};
    Vec3 knee = v3(0, highest_step * leg + foot.radius, 0), over = v3(place.x, knee.y, place.z);
    CastHit wall;
    if (cast(sim, actor, &foot, knee, over, &wall) && wall.normal.y < steepest_floor)
        place = v3_add_scaled(v3_lerp(knee, over, wall.fraction), wall.normal, foot.radius);
    // It tries ever further behind and ahead by turns.
    for (int i = 0; i < TRIES; i++) {
        int strides = i % 2 ? -(i + 1) / 2 : i / 2;
        Vec3 tried = v3_add(place, v3(0, 0, (float)strides * search_stride * leg));
        if (foothold_under(sim, actor, leg, tried, floor) &&
            is_level_with(sim, actor, leg, floor, toe_length * leg) &&
            is_level_with(sim, actor, leg, floor, -heel_length * leg))
            return true;
    }
    return foothold_under(sim, actor, leg, place, floor);
}

Vec3 velocity_along_walls(const Simulation *sim, const Actor *actor, Vec3 velocity) {
    float height = actor_height(actor);
    Shape trunk = {SHAPE_CAPSULE, .radius = trunk_radius * height,
                   .half_length = trunk_half_length * height};
    Vec3 from = v3(0, trunk_height * height, 0);
    // One wall turns it aside, and a second makes a corner.
    for (int walls = 0; walls < 2; walls++) {
        Vec3 way = v3_direction(velocity, v3(0, 0, 0));
        Vec3 to = v3_add_scaled(from, velocity, PHYSICS_STEP_SECONDS);
        CastHit wall;
        // The ray finds a wall that the capsule overlaps already.
        if (!cast(sim, actor, &trunk, from, to, &wall) &&
            !cast(sim, actor, NULL, from, v3_add_scaled(from, way, trunk.radius), &wall))
            return velocity;
        Vec3 normal = v3_direction(v3(wall.normal.x, 0, wall.normal.z), v3_negate(way));
        if (v3_dot(velocity, normal) >= -1e-4f) return velocity;
        velocity = v3_without(velocity, normal);
    }
    return v3(0, 0, 0);
}
