#include "effects/particles/spray.h"

/// A strand's tail leaves at this share of its head's speed.
static const float tail_speed = 0.2f;
/// How far a strand curls and kinks, as shares of its head's speed.
static const float strand_curl = 0.16f, strand_kink = 0.018f;

static float draw(Random *random, GoreRange range) {
    return random_between(random, range.low, range.high);
}

/// Small drops outnumber large ones.
static float draw_radius(Random *random, GoreRange range) {
    float share = (float)random_unit(random);
    return glm_lerp(range.low, range.high, share * share);
}

/// A narrow cone is thickest along its middle; one that takes in every direction is even.
static Vec3 draw_direction(Random *random, Vec3 middle, float spread) {
    float share = (float)random_unit(random);
    share *= glm_lerp(share, 1, glm_clamp_zo(spread / (PI / 2)));
    float along = 1 - share * (1 - cosf(spread)), turn = random_between(random, 0, 2 * PI);
    Vec3 aside = quat_rotate(quat_about(turn, middle), v3_perpendicular(middle));
    return v3_add_scaled(v3_scale(middle, along), aside, sqrtf(fmaxf(1 - along * along, 0)));
}

/// Thick liquid breaks into fewer and larger drops. This multiplies their radius.
static float coarseness(const GoreParticleDef *style, const Spray *spray) {
    return style->look == GORE_PARTICLE_LIQUID ? powf(spray->viscosity, 0.15f) : 1;
}

float spray_share(const Swarm *swarm, const Spray *spray) {
    const GoreParticleDef *style = swarm_style(swarm, spray->style);
    float coarse = coarseness(style, spray);
    return spray->amount * (style->blood ? swarm->blood_share : 1) / (coarse * coarse * coarse);
}

static void release(Swarm *swarm, const Particle *particle, Vec3 position, Vec3 velocity) {
    const GoreParticleDef *style = swarm_style(swarm, particle->style);
    Spill spill = {.point = position,
                   .velocity = velocity,
                   .color = particle->color,
                   .volume = particle_volume(style, particle->radius),
                   .viscosity = particle->viscosity};
    if (!style->pours || !swarm->sink.pour(swarm->sink.context, &spill))
        swarm_add(swarm, particle, position, velocity);
}

/// Its particles leave together at graded speeds, along a slight curve, with a bead at the head.
static void release_strand(Swarm *swarm, Particle particle, Vec3 position, Vec3 carried,
                           Vec3 head) {
    Random *random = &swarm->random;
    uint32_t count = swarm_style(swarm, particle.style)->strand;
    float speed = v3_length(head), radius = particle.radius, gap = 1 / (float)(count - 1);
    Vec3 curl = v3_scale(random_direction(random), strand_curl * speed);
    for (uint32_t i = 0; i < count; i++) {
        float along = (float)i * gap;
        Vec3 velocity =
            v3_add_scaled(v3_scale(head, glm_lerp(tail_speed, 1, along)), curl, along * along);
        velocity = v3_add_scaled(velocity, random_direction(random), strand_kink * speed * along);
        particle.parting =
            v3_scale(v3_add_scaled(v3_scale(head, 1 - tail_speed), curl, 2 * along), gap);
        float girth = i + 1 == count ? 0.9f : glm_lerp(1.1f, 0.45f, along);
        particle.radius = radius * girth * random_between(random, 0.75f, 1.25f);
        particle.seed = (float)random_unit(random);
        if (i + 1 == count) particle.parting = v3_scale(particle.parting, 0.3f);
        release(swarm, &particle, position, v3_add(carried, velocity));
    }
}

void spray_throw(Swarm *swarm, const Spray *spray, float age) {
    const GoreParticleDef *style = swarm_style(swarm, spray->style);
    Random *random = &swarm->random;
    Particle particle = {.born = swarm->time - age,
                         .viscosity = spray->viscosity,
                         .style = spray->style,
                         .color = spray->color,
                         .source = spray->source};
    particle.lifetime = draw(random, style->lifetime);
    particle.radius = draw_radius(random, style->radius) * spray->scale * coarseness(style, spray);
    particle.seed = (float)random_unit(random);
    float offset = style->scatter * spray->scale * (float)random_unit(random);
    Vec3 position = v3_add_scaled(spray->position, random_direction(random), offset);
    Vec3 carried = v3_scale(spray->velocity, style->inherit);
    float speed = draw(random, style->speed) * spray->speed;

    if (style->look == GORE_PARTICLE_SPLASH) {
        particle.parting = v3_scale(spray->direction, particle.radius);
        swarm_add(swarm, &particle, position, v3_add_scaled(carried, spray->direction, speed));
        return;
    }
    Vec3 thrown = v3_scale(draw_direction(random, spray->direction, style->spread), speed);
    if (style->strand > 1)
        release_strand(swarm, particle, position, carried, thrown);
    else
        release(swarm, &particle, position, v3_add(carried, thrown));
}

void spray_burst(Swarm *swarm, const Spray *spray) {
    const GoreParticleDef *style = swarm_style(swarm, spray->style);
    // A fraction of a throw is a chance of one.
    float count =
        style->count * spray_share(swarm, spray) + (float)random_unit(&swarm->random) * 0.999f;
    int throws = (int)fminf(count, (float)SWARM_CAPACITY / (float)style->strand);
    for (int i = 0; i < throws; i++) spray_throw(swarm, spray, 0);
}
