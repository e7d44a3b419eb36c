#include "animation/chain_trail.h"

#include "animation/spline.h"
#include "base/math.h"

#include <string.h>

enum { MOST_DIVISIONS = 5 }; ///< Of a link, in a path that is taken from joints.

/// The rate at which its roll decays to upright, for each body length flown.
static const float righting_rate = 5;
/// The tangent of its lean into a turn whose radius is its own length.
static const float lean = 0.25f;
static const float least_move = 1e-5f; ///< Metres; anything less has no direction.

Vec3 chain_heading(Quat frame) {
    return quat_rotate(frame, v3(0, 0, 1));
}

Quat chain_aim(Quat frame, Vec3 direction) {
    Vec3 heading = chain_heading(frame);
    return quat_normalize(
        quat_multiply(quat_between(heading, v3_direction(direction, heading)), frame));
}

static Vec3 tangent_at(const Rigid *joints, int count, int joint) {
    Vec3 direction =
        v3_sub(joints[joint + (joint + 1 < count)].position, joints[joint - (joint > 0)].position);
    return v3_direction(direction, v3(0, 0, 0));
}

void chain_trail_set(ChainTrail *trail, const Rigid *joints, int count) {
    // The path curves between the joints. Along straight links, they would all round their corners
    // at the same moment, and the tail would shudder.
    int divisions = (CHAIN_TRAIL_CAPACITY - 1) / count;
    if (divisions > MOST_DIVISIONS) divisions = MOST_DIVISIONS;
    trail->count = 0;
    for (int i = 0; i + 1 < count; i++) {
        Vec3 leaving = tangent_at(joints, count, i), arriving = tangent_at(joints, count, i + 1);
        for (int division = 0; division < divisions; division++) {
            float t = (float)division / (float)divisions;
            trail->points[trail->count++] = (Rigid){
                quat_slerp(joints[i].rotation, joints[i + 1].rotation, t),
                spline_span(joints[i].position, leaving, joints[i + 1].position, arriving, t)};
        }
    }
    trail->points[trail->count++] = joints[count - 1];
}

void chain_trail_transform(ChainTrail *trail, Rigid motion) {
    for (int i = 0; i < trail->count; i++) {
        trail->points[i] = rigid_multiply(motion, trail->points[i]);
        trail->points[i].rotation = quat_normalize(trail->points[i].rotation);
    }
}

static void back_up(ChainTrail *trail, float distance) {
    Rigid *points = trail->points;
    int passed = 0;
    for (; passed + 1 < trail->count; passed++) {
        float span = v3_distance(points[passed].position, points[passed + 1].position);
        if (span > distance) {
            points[passed] = rigid_interpolate(points[passed], points[passed + 1], distance / span);
            break;
        }
        distance -= span;
    }
    trail->count -= passed;
    memmove(points, points + passed, (size_t)trail->count * sizeof *points);
}

/// Rolls `frame` toward upright, leaning into a turn of `curvature`.
static Quat bank(const ChainTrail *trail, Quat frame, Vec3 curvature, float distance) {
    Vec3 up = v3_add_scaled(v3(0, 1, 0), v3(curvature.x, 0, curvature.z), lean * trail->length);
    Vec3 local = quat_rotate(quat_inverse(frame), glms_vec3_normalize(up));
    // Flying straight up or down, no roll is more upright than another.
    float roll = atan2f(-local.x, local.y) * hypotf(local.x, local.y);
    float share = fminf(righting_rate * distance / trail->length, 1);
    return quat_normalize(quat_multiply(frame, quat_about(roll * share, v3(0, 0, 1))));
}

static void go_forward(ChainTrail *trail, Vec3 direction, float distance) {
    Rigid *points = trail->points, head = points[0];
    Vec3 heading = chain_heading(head.rotation), axis = v3_cross(heading, direction);
    float sine = v3_length(axis);
    float angle = fminf(atan2f(sine, v3_dot(heading, direction)), distance / trail->turn_radius);
    axis = sine > 1e-5f ? v3_scale(axis, 1 / sine) : quat_rotate(head.rotation, v3(0, 1, 0));
    head.rotation = bank(trail, quat_multiply(quat_about(angle, axis), head.rotation),
                         v3_scale(v3_cross(axis, heading), angle / distance), distance);
    head.position = v3_add_scaled(head.position, chain_heading(head.rotation), distance);

    float spacing = 2 * trail->length / CHAIN_TRAIL_CAPACITY;
    if (trail->count == 1 || v3_distance(points[0].position, points[1].position) >= spacing) {
        if (trail->count < CHAIN_TRAIL_CAPACITY) trail->count++;
        memmove(points + 1, points, (size_t)(trail->count - 1) * sizeof *points);
    }
    points[0] = head;
}

void chain_trail_advance(ChainTrail *trail, Vec3 head, bool may_reverse) {
    Vec3 move = v3_sub(head, trail->points[0].position);
    float distance = v3_length(move);
    float ahead = v3_dot(move, chain_heading(trail->points[0].rotation));
    if (!(distance > least_move && distance < INFINITY)) return;
    if (may_reverse && ahead < 0) {
        back_up(trail, -ahead);
    } else {
        go_forward(trail, v3_scale(move, 1 / distance), distance);
    }
    Vec3 slip = v3_sub(head, trail->points[0].position);
    for (int i = 0; i < trail->count; i++)
        trail->points[i].position = v3_add(trail->points[i].position, slip);
}

/// How far along the unit vector `direction` a ray from `start`, inside a sphere, leaves it.
static float distance_out_of_sphere(Vec3 start, Vec3 direction, Vec3 center, float radius) {
    Vec3 offset = v3_sub(start, center);
    float along = v3_dot(offset, direction);
    return sqrtf(fmaxf(along * along + radius * radius - v3_length_squared(offset), 0)) - along;
}

/// Each joint is where the path leaves a sphere of the link's length round the joint before it.
void chain_place_joints(const Rigid *path, int path_count, const float *lengths, int joint_count,
                        Rigid *joints) {
    Rigid at = joints[0] = path[0];
    for (int i = 1, next = 1; i < joint_count; i++) {
        Vec3 center = at.position;
        float length = lengths[i - 1];
        while (next < path_count && v3_distance(path[next].position, center) <= length)
            at = path[next++];
        Vec3 direction = v3_negate(chain_heading(at.rotation));
        if (next < path_count)
            direction = v3_direction(v3_sub(path[next].position, at.position), direction);
        float distance = distance_out_of_sphere(at.position, direction, center, length);
        if (next < path_count && distance > 0) {
            float span = v3_distance(path[next].position, at.position);
            at.rotation = quat_slerp(at.rotation, path[next].rotation, distance / span);
        }
        at.position = v3_add_scaled(at.position, direction, distance);
        joints[i] = at;
    }
}
