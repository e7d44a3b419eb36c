// The 3D fluid: its solver alone, and its budget in a world.
#include "tests/support/worlds/blood_world.h"

#include "effects/fluid/fluid.h"

enum { SIDE = 5, COUNT = SIDE * SIDE * SIDE };

/// A cube of particles, `spacing` rest spacings apart, each moving along X at `shear` times its Y.
static void fill_cube(FluidParticle *particles, float spacing, float shear, float viscosity) {
    Random random = random_stream(1, 2);
    for (int i = 0; i < COUNT; i++) {
        int x = i % SIDE, y = i / SIDE % SIDE, z = i / SIDE / SIDE;
        Vec3 place = v3_add_scaled(v3((float)x - 2, (float)y - 2, (float)z - 2),
                                   random_direction(&random), 0.1f);
        place = v3_scale(place, spacing * FLUID_SPACING);
        particles[i] = (FluidParticle){
            .drop = {
                place, v3(shear * place.y, 0, 0), FLUID_PARTICLE_VOLUME, {.viscosity = viscosity}}};
    }
}

static void float_freely(FluidParticle *particles, int steps) {
    for (int i = 0; i < steps; i++)
        fluid_solve(particles, COUNT, v3(0, 0, 0), PHYSICS_STEP_SECONDS);
}

/// The root of the mean square distance from the origin.
static float spread(const FluidParticle *particles) {
    float sum = 0;
    for (int i = 0; i < COUNT; i++) sum += v3_length_squared(particles[i].drop.position);
    return sqrtf(sum / COUNT);
}

static Vec3 mean_velocity(const FluidParticle *particles) {
    Vec3 sum = v3(0, 0, 0);
    for (int i = 0; i < COUNT; i++) sum = v3_add(sum, particles[i].drop.velocity);
    return v3_scale(sum, 1.0f / COUNT);
}

TEST(squeezed_or_stretched_it_returns_to_about_its_volume) {
    const float spacings[] = {0.7f, 1.35f};
    const float ball = sqrtf(0.6f) * drop_radius(COUNT * FLUID_PARTICLE_VOLUME);
    FluidParticle particles[COUNT];
    for (int i = 0; i < COUNT_OF(spacings); i++) {
        fill_cube(particles, spacings[i], 0, 1);
        float_freely(particles, 40);
        EXPECT_NEAR(spread(particles) / ball, 1, 0.2);
        EXPECT_NEAR_V3(mean_velocity(particles), v3(0, 0, 0), 1e-3f);
    }
}

TEST(thick_blood_resists_shear_more) {
    FluidParticle particles[COUNT];
    float energy[2] = {0};
    for (int thick = 0; thick < 2; thick++) {
        fill_cube(particles, 1, 20, thick ? 20 : 0.2f);
        float_freely(particles, 4);
        for (int i = 0; i < COUNT; i++)
            energy[thick] += v3_length_squared(particles[i].drop.velocity);
    }
    EXPECT(energy[1] < 0.7f * energy[0], "thick keeps %g, and thin %g", energy[1], energy[0]);
}

TEST(beyond_its_budget_or_range_blood_falls_as_drops) {
    GoreWorld *world = blood_world_open(&test_allocator);
    GoreBloodBudgetDef budget = gore_blood_budget_def();
    budget.fluid_particles = 60;
    assert_int_equal(gore_world_set_blood_budget(world, &budget), GORE_OK);
    blood_world_spill(world, v3(30, 1, 0), v3(0, 0, 0), 0.099f);
    assert_int_equal(gore_world_blood_totals(world)->fluid_particle_count, 0);
    for (int i = 0; i < 2; i++) {
        blood_world_spill(world, v3(0, 1, 0), v3(0, 0, 0), 0.099f);
        assert_int_equal(gore_world_blood_totals(world)->fluid_particle_count, 50);
    }
    blood_world_run(world, 2);
    const GoreBloodTotals *totals = gore_world_blood_totals(world);
    assert_int_equal(totals->fluid_particle_count, 0);
    EXPECT_NEAR(totals->pooled + totals->settled, 3 * 0.099, 0.0003);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squeezed_or_stretched_it_returns_to_about_its_volume),
        cmocka_unit_test(thick_blood_resists_shear_more),
        cmocka_unit_test(beyond_its_budget_or_range_blood_falls_as_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
