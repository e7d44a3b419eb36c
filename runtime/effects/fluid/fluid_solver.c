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
// Distances here are in kernel radii, and every particle has the same mass. A particle meets its
// neighbours four at a time, with a lane for each.
#include "effects/fluid/fluid.h"

#include "base/float4.h"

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
enum { ITERATIONS = 2, CELL_BUCKETS = 8192, CELLS_NEARBY = 27 };

/// A particle's view of four of its neighbours.
typedef struct Pairs {
    const FluidParticle *others[4];
    Float4 kernel;      ///< The spiky kernel, W(r) = (1 - r)^3, without its normalising factor.
    Float4 gradient[3]; ///< Of that, at the particle, over the rest density.
} Pairs;

static float sum_of(Float4 lanes) {
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

static inline Pairs pairs_from(const FluidParticle *particles, const FluidParticle *particle,
                               int first) {
    Pairs pairs;
    Float4 offsets[4], own = float4_load(&particle->drop.position);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        pairs.others[i] = &particles[particle->neighbours[first + i]];
        offsets[i] = (own - float4_load(&pairs.others[i]->drop.position)) * (1 / kernel_radius);
    }
    _MM_TRANSPOSE4_PS(offsets[0], offsets[1], offsets[2], offsets[3]);
    Float4 distance =
        _mm_sqrt_ps(offsets[0] * offsets[0] + offsets[1] * offsets[1] + offsets[2] * offsets[2]);
    Float4 left = _mm_max_ps(1 - distance, _mm_setzero_ps());
    Float4 slope = -3 * left * left / (rest_density * (distance + 1e-4f));
    pairs.kernel = left * left * left;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) pairs.gradient[axis] = offsets[axis] * slope;
    return pairs;
}

/// Steps in the spatial hash from one grid cell to the next.
enum { STRIDE_Y = 19, STRIDE_Z = 367 };

static uint32_t bucket_of(const FluidParticle *particle) {
    Float4 cell = float4_floor(float4_from_v3(particle->drop.position, 0) / kernel_radius);
    return (uint32_t)(int64_t)cell[0] + STRIDE_Y * (uint32_t)(int64_t)cell[1] +
           STRIDE_Z * (uint32_t)(int64_t)cell[2];
}

/// Lists, without a branch, the last particle in each of the 27 cells round `bucket` that has any.
static int find_heads(const int16_t *last_in_cell, uint32_t bucket, int heads[CELLS_NEARBY + 1]) {
    int count = 0;
#pragma GCC unroll 27
    for (uint32_t cell = 0; cell < CELLS_NEARBY; cell++) {
        uint32_t step = (cell % 3 - 1) + STRIDE_Y * (cell / 3 % 3 - 1) + STRIDE_Z * (cell / 9 - 1);
        heads[count] = last_in_cell[(bucket + step) % CELL_BUCKETS];
        count += heads[count] >= 0;
    }
    return count;
}

/// Each particle meets those before it, and a pair is listed by both or by neither.
static void find_neighbours(FluidParticle *particles, int count) {
    int16_t last_in_cell[CELL_BUCKETS];
    memset(last_in_cell, -1, sizeof last_in_cell);
    for (int i = 0; i < count; i++) {
        FluidParticle *a = &particles[i];
        uint32_t bucket = bucket_of(a);
        int heads[CELLS_NEARBY + 1], head_count = find_heads(last_in_cell, bucket, heads),
                                     found = 0;
        Vec3 position = a->drop.position;
        // A particle gives its place in `heads` to the next in its cell, until none is left.
        while (head_count > 0) {
            int left = 0;
            for (int n = 0; n < head_count; n++) {
                int j = heads[n];
                FluidParticle *b = &particles[j];
                heads[left] = b->next_in_cell;
                left += heads[left] >= 0;
                a->neighbours[found] = (uint16_t)j;
                b->neighbours[b->neighbour_count] = (uint16_t)i;
                int meet = (found < MOST_NEIGHBOURS) & (b->neighbour_count < MOST_NEIGHBOURS) &
                           (glms_vec3_distance2(position, b->drop.position) <=
                            kernel_radius * kernel_radius);
                found += meet;
                b->neighbour_count += meet;
            }
            head_count = left;
        }
        a->neighbour_count = found;
        a->next_in_cell = last_in_cell[bucket % CELL_BUCKETS];
        last_in_cell[bucket % CELL_BUCKETS] = (int16_t)i;
    }
    // Each list is padded with the particle itself, which has no gradient.
    for (int i = 0; i < count; i++) {
        for (int n = 0; n < 3; n++)
            particles[i].neighbours[particles[i].neighbour_count + n] = (uint16_t)i;
    }
}

static void find_lambda(const FluidParticle *particles, FluidParticle *particle) {
    Float4 zero = _mm_setzero_ps(), kernels = zero, squares = zero, x = zero, y = zero, z = zero;
    int n = 0;
    for (; n < particle->neighbour_count; n += 4) {
        Pairs pairs = pairs_from(particles, particle, n);
        const Float4 *gradient = pairs.gradient;
        kernels += pairs.kernel;
        squares +=
            gradient[0] * gradient[0] + gradient[1] * gradient[1] + gradient[2] * gradient[2];
        x += gradient[0], y += gradient[1], z += gradient[2];
    }
    // The particle's own kernel is 1. It counts once, however often the padding has added it.
    float density = sum_of(kernels) + (float)(1 - (n - particle->neighbour_count));
    float constraint = density / rest_density - 1;
    particle->lambda =
        constraint * (constraint < 0 ? cohesion : 1) /
        (relaxation + sum_of(squares) + v3_length_squared(v3(sum_of(x), sum_of(y), sum_of(z))));
}

/// Each pair pushes equally on both its particles, so momentum is kept.
static void find_correction(const FluidParticle *particles, FluidParticle *particle) {
    Float4 x = _mm_setzero_ps(), y = x, z = x;
    for (int n = 0; n < particle->neighbour_count; n += 4) {
        Pairs pairs = pairs_from(particles, particle, n);
        Float4 others = _mm_setr_ps(pairs.others[0]->lambda, pairs.others[1]->lambda,
                                    pairs.others[2]->lambda, pairs.others[3]->lambda);
        Float4 lambda = _mm_min_ps(particle->lambda + others, _mm_set1_ps(largest_lambda)) +
                        repulsion * pairs.kernel;
        x += pairs.gradient[0] * lambda, y += pairs.gradient[1] * lambda,
            z += pairs.gradient[2] * lambda;
    }
    particle->change = v3_scale(v3(sum_of(x), sum_of(y), sum_of(z)), -kernel_radius);
}

/// XSPH viscosity: each velocity moves towards its neighbours'. A pair is weighted by the larger of
/// its two neighbour counts, which is symmetric, so momentum is kept.
static void find_viscosity(const FluidParticle *particles, FluidParticle *particle) {
    Float4 change = _mm_setzero_ps(), own = float4_from_v3(particle->drop.velocity, 0);
    for (int n = 0; n < particle->neighbour_count; n++) {
        const FluidParticle *other = &particles[particle->neighbours[n]];
        float viscosity = (particle->drop.liquid.viscosity + other->drop.liquid.viscosity) / 2;
        int crowd = particle->neighbour_count > other->neighbour_count ? particle->neighbour_count
                                                                       : other->neighbour_count;
        float blend = usual_viscosity_blend * viscosity /
                      ((1 + usual_viscosity_blend * (viscosity - 1)) * (float)(1 + crowd));
        change += (float4_from_v3(other->drop.velocity, 0) - own) * blend;
    }
    particle->change = v3(change[0], change[1], change[2]);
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
