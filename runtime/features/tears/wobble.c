// Modal dynamics with one frequency: the strain S is a damped oscillator, which every push but
// gravity's drives towards a squash along the push's direction n:
//   S'' = -w² (S + squash * (n nᵀ - I / 3)) - 2 zeta w S'
#include "features/tears/wobble.h"

static const float fist_frequency = 36; ///< rad/s, of an organ of `fist_size`.
static const float fist_size = 0.07f;   ///< Metres: the cube root of its volume.
static const float fastest_frequency = 55, damping_ratio = 0.085f;
static const float squash_per_acceleration = 0.011f; ///< Per m/s²: a tenth under its own weight.
static const float greatest_squash = 0.8f, greatest_strain = 0.38f;
static const float tug = 60; ///< m/s²: what it feels as it comes out.

float wobble_step(Wobble *wobble, const Simulation *sim, const Actor *organ) {
    const float dt = PHYSICS_STEP_SECONDS;
    RigidBodyState state;
    if (!physics_state(sim->physics, (Target){organ->ragdoll, 0}, &state)) return 0;
    Vec3 push = v3_sub(v3_scale(v3_sub(state.velocity, wobble->velocity), 1 / dt), sim->gravity);
    if (!wobble->started)
        push = v3_scale(v3_direction(state.velocity, v3(0, 0, 0)), organ->was_asleep ? 0 : tug);
    wobble->started = true;
    wobble->velocity = state.velocity;
    float size = fmaxf(cbrtf(organ->flesh->volume) * actor_size(organ), 1e-3f);
    float frequency = fminf(fist_frequency * sqrtf(fist_size / size), fastest_frequency);
    float squash = fminf(squash_per_acceleration * v3_length(push), greatest_squash), moved = 0;
    Vec3 way = v3_direction(push, v3(0, 1, 0));
    for (int axis = 0; axis < 3; axis++) {
        Vec3 *strain = &wobble->strain[axis], *rate = &wobble->rate[axis];
        Vec3 shape = v3_scale(way, way.raw[axis]);
        shape.raw[axis] -= 1.0f / 3;
        *rate = v3_add_scaled(v3_scale(*rate, 1 - 2 * damping_ratio * frequency * dt),
                              v3_add_scaled(*strain, shape, squash), -frequency * frequency * dt);
        wobble->previous_strain[axis] = *strain;
        *strain = v3_limit(v3_add_scaled(*strain, *rate, dt), greatest_strain);
        moved = fmaxf(moved, v3_length(*rate) * dt * size);
    }
    return moved;
}

Mat4 wobble_matrix(const Wobble *wobble, Vec3 center, float steps_ago) {
    Mat4 matrix = m4_identity();
    for (int axis = 0; axis < 3; axis++) {
        Vec3 strain = v3_lerp(wobble->strain[axis], wobble->previous_strain[axis], steps_ago);
        matrix.col[axis] = glms_vec4_add(matrix.col[axis], glms_vec4(strain, 0));
    }
    matrix.col[3] = glms_vec4(v3_sub(center, m4_direction(&matrix, center)), 1);
    return matrix;
}
