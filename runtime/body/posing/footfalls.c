// Finding footfalls in a pose; see feet.h.
#include "body/posing/actor_pose.h"
#include "body/posing/pose_controls_state.h"

/// Shares of the hip's height. A foot that travels the first is in its swing. It can land below the
/// second, and has landed below the third.
static const float shortest_swing = 0.1f, highest_landing = 0.15f, on_floor = 0.015f;
static const float landed_descent = 0.15f; ///< Hip heights a second.

/// Heel strikes by the coordinate method (Zeni and others, 2008): a swing ends when the foot stops
/// gaining on the body. A runner's foot turns back while it is in the air, so it must also have
/// come down. Returns whether it landed in this step.
static bool track_foot(FootTrack *track, Vec3 ankle, Vec3 onward, float hip_height) {
    Vec3 moved = v3_sub(ankle, track->ankle);
    float gain = v3_dot(moved, onward), descent = -moved.y / PHYSICS_STEP_SECONDS;
    track->ankle = ankle;
    track->fastest_descent = fmaxf(track->fastest_descent, descent);
    if (track->travel < shortest_swing * hip_height) {
        // A heel that lifts as the body passes over it has not left the floor.
        track->travel = gain < 0 ? 0 : fmaxf(track->travel + gain + moved.y, 0);
        track->fastest_descent = 0;
        return false;
    }
    bool is_down = ankle.y < on_floor * hip_height || (ankle.y < highest_landing * hip_height &&
                                                       descent < landed_descent * hip_height);
    if (gain > 0 || !is_down) return false;
    track->travel = 0;
    return true;
}

void footfalls_step(Simulation *sim, Actor *actor) {
    const float slowest_travel = 0.05f; // m/s
    Footfalls *footfalls = &actor->posing->footfalls;
    bool tracked = footfalls->tracking;
    // A stumble reports its own.
    footfalls->tracking = footfalls->reported && actor->alive && !actor_is_down(actor) &&
                          actor->posing->stumble.phase == STUMBLE_NONE;
    if (!footfalls->tracking) return;
    const Anatomy *anatomy = actor_anatomy(actor);
    const Mat4 *skin = actor_skin(sim, actor);
    Quat into_stance = quat_about(-actor->facing, v3(0, 1, 0));
    Vec3 travel = quat_rotate(into_stance, v3(actor->velocity.x, 0, actor->velocity.z));
    Vec3 onward = v3_length(travel) > slowest_travel ? glms_vec3_normalize(travel) : v3(0, 0, 1);
    int parts[MAX_FEET], count = feet_find(anatomy, parts);
    for (int i = 0; i < count; i++) {
        if (flesh_link_of(actor->flesh, parts[i]) == NO_LINK) continue;
        const Part *foot = &anatomy->parts[parts[i]];
        Vec3 sole = m4_point(&skin[foot->bone], foot->pivot);
        sole.y -= foot->pivot.y * actor_size(actor);
        Vec3 local = quat_rotate(into_stance, v3_sub(sole, actor->position));
        FootTrack *track = &footfalls->feet[i];
        if (!tracked) *track = (FootTrack){.ankle = local};
        if (track_foot(track, local, onward, foot_hip_height(actor, parts[i]))) {
            foot_report_fall(sim, actor, parts[i], v3(sole.x, actor->position.y, sole.z),
                             track->fastest_descent);
        }
    }
}
