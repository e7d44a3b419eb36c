#include "effects/particles/particle_looks.h"

/// A thread of human blood snaps when its particles are about this many radii apart, or this old.
static const float snapping_gap = 13, snapping_seconds = 0.9f;
/// No drop is drawn out beyond this many radii each way.
static const float longest_stretch = 2.2f;
static const float wobbles_in_a_second = 2.5f;

bool particle_sample(const Swarm *swarm, int index, float seconds_ago, ParticleSample *sample) {
    const Particle *particle = &swarm->particles[index];
    const GoreParticleDef *style = swarm_style(swarm, particle->style);
    float age = (float)(swarm->time - particle->born) - seconds_ago;
    if (age < 0 || (style->blood && swarm->blood_share == 0)) return false;
    float share = fminf(age / particle->lifetime, 1);
    Vec3 velocity = motion_read(swarm->motion.velocity, index);
    *sample = (ParticleSample){
        .particle = particle,
        .style = style,
        .position =
            v3_add_scaled(motion_read(swarm->motion.position, index), velocity, -seconds_ago),
        .velocity = velocity,
        .age = age,
        .share = share,
        .radius = particle->radius * curve_at(&style->growth, share),
        .opacity = curve_at(&style->opacity, share),
    };
    return sample->radius > 0 && sample->opacity > 0;
}

/// Half of its length. It never reaches back beyond where it was born.
static Vec3 motion_stretch(const ParticleSample *sample) {
    return v3_scale(sample->velocity, fminf(sample->style->stretch / 2, sample->age));
}

GoreBlob sample_as_blob(const ParticleSample *sample) {
    const Particle *particle = sample->particle;
    float radius = sample->radius;
    Vec3 stretch = v3_limit(motion_stretch(sample), longest_stretch * radius);
    Vec3 position = sample->position;
    float coasting = sample->age / (1 + sample->style->drag * sample->age / 2);
    Vec3 gap = v3_add_scaled(particle->gap, particle->separation, coasting);
    if (v3_length_squared(gap) > 0) {
        // It reaches to the next one until the thread snaps, and then draws in to a drop.
        float strain = v3_length(gap) / (snapping_gap * radius) + sample->age / snapping_seconds;
        float toughness = sqrtf(particle->viscosity) * (0.55f + particle->seed);
        float snapped = glm_smoothstep(1, 1.35f, strain / toughness);
        Vec3 reach = v3_scale(gap, 0.5f * (1 - snapped));
        position = v3_add(position, reach);
        stretch = v3_add_scaled(reach, stretch, snapped);
    }
    // It thins as it is drawn out, though less than its volume would have it, so that it shows.
    radius /= sqrtf(sqrtf(1 + v3_length(stretch) / radius));
    return (GoreBlob){.position = v3_to_public(position),
                      .radius = radius,
                      .stretch = v3_to_public(stretch),
                      .wobble = 1 + particle->seed * 16 + sample->age * wobbles_in_a_second,
                      .color = {particle->color.r, particle->color.g, particle->color.b},
                      .density = sample->opacity};
}

GoreSplash sample_as_splash(const ParticleSample *sample) {
    const Particle *particle = sample->particle;
    float opening = fminf(sample->style->spread, PI / 2);
    return (GoreSplash){.position = v3_to_public(sample->position),
                        .radius = sample->radius * sinf(opening),
                        .axis = v3_to_public(
                            v3_scale(particle->axis, sample->radius * fmaxf(cosf(opening), 0.01f))),
                        .seed = particle->seed,
                        .color = {particle->color.r, particle->color.g, particle->color.b},
                        .density = sample->opacity};
}

static Vec3 glow_of(const ParticleSample *sample) {
    return v3_scale(v3_from_public(sample->style->glow),
                    curve_at(&sample->style->heat, sample->share));
}

GoreCloud sample_as_cloud(const ParticleSample *sample) {
    Vec3 color = sample->particle->color, glow = glow_of(sample);
    return (GoreCloud){.position = v3_to_public(sample->position),
                       .radius = sample->radius,
                       .stretch = v3_to_public(motion_stretch(sample)),
                       .seed = sample->particle->seed,
                       .color = {color.r, color.g, color.b},
                       .opacity = sample->opacity,
                       .glow = {glow.r, glow.g, glow.b},
                       .age = sample->share};
}

GoreStreak sample_as_spark(const ParticleSample *sample) {
    Vec3 glow = v3_scale(glow_of(sample), sample->opacity);
    float seconds = fminf(sample->style->stretch, sample->age);
    return (GoreStreak){v3_to_public(v3_add_scaled(sample->position, sample->velocity, -seconds)),
                        v3_to_public(sample->position),
                        2 * sample->radius,
                        {glow.r, glow.g, glow.b}};
}
