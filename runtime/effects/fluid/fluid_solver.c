// Position-based fluids (Macklin and Müller, 2013). Each particle i has one constraint, that its
// density is the rest density:
//
//   C_i = (sum over j of W(|p_i - p_j|)) / rest_density - 1 = 0
//
// A Jacobi iteration takes one Newton step along the gradients of all of them at once:
//
//   lambda_i = C_i / (sum over k of |grad_k C_i|^2 + relaxation)
//   change_i = -sum over j of (lambda_i + lambda_j + repulsion_ij) * grad W_ij / rest_density
//
// Distances here are in kernel radii, and every particle has the same mass.
#include "effects/fluid/fluid.h"

#include <string.h>

static const float kernel_radius = 2 * FLUID_SPACING;
/// The sum of `kernel` over a cubic lattice at the fluid's spacing, with the particle itself.
static const float rest_density = 2.07f;
/// Constraint force mixing: it keeps lambda finite for a particle with few neighbours.
static const float relaxation = 0.8f;
/// The share of the density constraint that pulls a thin fluid together.
static const float cohesion = 0.15f;
/// The share of the difference from its neighbours' velocity that human blood loses in a step.
static const float usual_viscosity_blend = 0.35f;
/// A crowded pour eases apart by at most this much in each iteration, and does not burst.
static const float largest_lambda = 0.08f;
/// The share of a correction that carries on as speed. With all of it, the fluid bounces like
/// jelly.
static const float velocity_feedback = 0.12f;
/// Artificial pressure, which keeps particles that attract from clumping into one point.
static const float repulsion = 0.15f;
enum { ITERATIONS = 2, CELL_BUCKETS = 2048 };

/// The spiky kernel, W(r) = (1 - r)^3, without its normalising factor.
static float kernel(float distance) {
    float left = fmaxf(1 - distance, 0);
    return left * left * left;
}

/// The kernel's gradient at `a`, from `b`, over the rest density. Also gives their distance.
static Vec3 kernel_gradient(const FluidParticle *a, const FluidParticle *b, float *distance) {
    Vec3 offset = v3_scale(v3_sub(a->drop.position, b->drop.position), 1 / kernel_radius);
    *distance = v3_length(offset);
    float left = fmaxf(1 - *distance, 0);
    return v3_scale(offset, -3 * left * left / (rest_density * (*distance + 1e-4f)));
}

/// The spatial hash of one of the 27 grid cells around `position`.
static uint32_t bucket_near(Vec3 position, int neighbour) {
    static const uint32_t strides[3] = {1, 19, 367};
    uint32_t sum = 0;
    for (int axis = 0; axis < 3; axis++, neighbour /= 3)
        sum += strides[axis] *
               (uint32_t)((int64_t)floorf(position.raw[axis] / kernel_radius) + neighbour % 3 - 1);
    return sum % CELL_BUCKETS;
}

/// Each particle meets those before it, and a pair is listed by both or by neither.
static void find_neighbours(FluidParticle *particles, int count) {
    enum { CELLS_NEARBY = 27, OWN_CELL = 13 };
    int16_t first_in_cell[CELL_BUCKETS];
    memset(first_in_cell, -1, sizeof first_in_cell);
    for (int i = 0; i < count; i++) {
        FluidParticle *a = &particles[i];
        a->neighbour_count = 0;
        for (int cell = 0; cell < CELLS_NEARBY; cell++)
            for (int j = first_in_cell[bucket_near(a->drop.position, cell)];
                 j >= 0 && a->neighbour_count < MOST_NEIGHBOURS; j = particles[j].next_in_cell) {
                FluidParticle *b = &particles[j];
                if (b->neighbour_count == MOST_NEIGHBOURS ||
                    glms_vec3_distance2(a->drop.position, b->drop.position) >
                        kernel_radius * kernel_radius)
                    continue;
                a->neighbours[a->neighbour_count++] = (uint16_t)j;
                b->neighbours[b->neighbour_count++] = (uint16_t)i;
            }
        int16_t *first = &first_in_cell[bucket_near(a->drop.position, OWN_CELL)];
        a->next_in_cell = *first;
        *first = (int16_t)i;
    }
}

static void find_lambda(const FluidParticle *particles, FluidParticle *particle) {
    float density = kernel(0), squared_gradients = relaxation, distance = 0;
    Vec3 own_gradient = v3(0, 0, 0);
    for (int n = 0; n < particle->neighbour_count; n++) {
        Vec3 gradient = kernel_gradient(particle, &particles[particle->neighbours[n]], &distance);
        density += kernel(distance);
        own_gradient = v3_add(own_gradient, gradient);
        squared_gradients += v3_length_squared(gradient);
    }
    float constraint = density / rest_density - 1;
    particle->lambda = constraint * (constraint < 0 ? cohesion : 1) /
                       (squared_gradients + v3_length_squared(own_gradient));
}

/// Each pair pushes equally on both its particles, so momentum is kept.
static void find_correction(const FluidParticle *particles, FluidParticle *particle) {
    particle->change = v3(0, 0, 0);
    for (int n = 0; n < particle->neighbour_count; n++) {
        const FluidParticle *other = &particles[particle->neighbours[n]];
        float distance = 0;
        Vec3 gradient = kernel_gradient(particle, other, &distance);
        float lambda =
            fminf(particle->lambda + other->lambda, largest_lambda) + repulsion * kernel(distance);
        particle->change = v3_add_scaled(particle->change, gradient, -lambda * kernel_radius);
    }
}

/// XSPH viscosity: each velocity moves towards its neighbours'. A pair is weighted by the larger of
/// its two neighbour counts, which is symmetric, so momentum is kept.
static void find_viscosity(const FluidParticle *particles, FluidParticle *particle) {
    particle->change = v3(0, 0, 0);
    for (int n = 0; n < particle->neighbour_count; n++) {
        const FluidParticle *other = &particles[particle->neighbours[n]];
        float viscosity = (particle->drop.liquid.viscosity + other->drop.liquid.viscosity) / 2;
        float blend =
            usual_viscosity_blend * viscosity / (1 + usual_viscosity_blend * (viscosity - 1));
        int crowd = 1 + (particle->neighbour_count > other->neighbour_count ? particle : other)
                            ->neighbour_count;
        particle->change =
            v3_add_scaled(particle->change, v3_sub(other->drop.velocity, particle->drop.velocity),
                          blend / (float)crowd);
    }
}

void fluid_solve(FluidParticle *particles, int count, Vec3 gravity, float seconds) {
    FluidParticle *end = particles + count;
    // Predict positions.
    for (FluidParticle *p = particles; p < end; p++) {
        p->previous = p->drop.position;
        p->drop.velocity = v3_add_scaled(p->drop.velocity, gravity, seconds);
        p->drop.position = v3_add_scaled(p->drop.position, p->drop.velocity, seconds);
    }
    // Project them onto the density constraints.
    find_neighbours(particles, count);
    for (int i = 0; i < ITERATIONS; i++) {
        for (FluidParticle *p = particles; p < end; p++) find_lambda(particles, p);
        for (FluidParticle *p = particles; p < end; p++) find_correction(particles, p);
        for (FluidParticle *p = particles; p < end; p++) {
            p->drop.position = v3_add(p->drop.position, p->change);
            p->drop.velocity =
                v3_add_scaled(p->drop.velocity, p->change, velocity_feedback / seconds);
        }
    }
    // Smooth the velocities.
    for (FluidParticle *p = particles; p < end; p++) find_viscosity(particles, p);
    for (FluidParticle *p = particles; p < end; p++)
        p->drop.velocity = v3_add(p->drop.velocity, p->change);
}
