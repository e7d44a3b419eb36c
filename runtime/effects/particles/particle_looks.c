#include "effects/particles/particle_looks.h"

/// A thread of human blood snaps when its particles are about this many radii apart, or this old.
static const float snapping_gap = 13, snapping_seconds = 0.9f;
/// No drop is drawn out beyond this many radii each way.
static const float longest_stretch = 2.2f;
static const float wobbles_in_a_second = 2.5f;

bool swarm_glimpse(const Swarm *swarm, int index, float seconds_ago, Glimpse *glimpse) {
    const Particle *particle = &swarm->particles[index];
    const GoreParticleDef *style = swarm_style(swarm, particle->style);
    float age = (float)(swarm->time - particle->born) - seconds_ago;
    if (age < 0 || (style->blood && swarm->blood_share == 0)) return false;
    float share = fminf(age / particle->lifetime, 1);
    Vec3 velocity = motion_read(swarm->motion.velocity, index);
    *glimpse = (Glimpse){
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
    return glimpse->radius > 0 && glimpse->opacity > 0;
}

/// Half of its length. It never reaches back beyond where it was born.
static Vec3 motion_stretch(const Glimpse *glimpse) {
    return v3_scale(glimpse->velocity, fminf(glimpse->style->stretch / 2, glimpse->age));
}

GoreBlob glimpse_blob(const Glimpse *glimpse) {
    const Particle *particle = glimpse->particle;
    float radius = glimpse->radius;
    Vec3 stretch = v3_limit(motion_stretch(glimpse), longest_stretch * radius);
    Vec3 position = glimpse->position;
    float coasting = glimpse->age / (1 + glimpse->style->drag * glimpse->age / 2);
    Vec3 gap = v3_add_scaled(particle->gap, particle->separation, coasting);
    if (v3_length_squared(gap) > 0) {
        // It reaches to the next one until the thread snaps, and then draws in to a drop.
        float strain = v3_length(gap) / (snapping_gap * radius) + glimpse->age / snapping_seconds;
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
                      .wobble = 1 + particle->seed * 16 + glimpse->age * wobbles_in_a_second,
                      .color = {particle->color.r, particle->color.g, particle->color.b},
                      .density = glimpse->opacity};
}

GoreSplash glimpse_splash(const Glimpse *glimpse) {
    const Particle *particle = glimpse->particle;
    float opening = fminf(glimpse->style->spread, PI / 2);
    return (GoreSplash){.position = v3_to_public(glimpse->position),
                        .radius = glimpse->radius * sinf(opening),
                        .axis = v3_to_public(v3_scale(
                            particle->axis, glimpse->radius * fmaxf(cosf(opening), 0.01f))),
                        .seed = particle->seed,
                        .color = {particle->color.r, particle->color.g, particle->color.b},
                        .density = glimpse->opacity};
}

static Vec3 glow_of(const Glimpse *glimpse) {
    return v3_scale(v3_from_public(glimpse->style->glow),
                    curve_at(&glimpse->style->heat, glimpse->share));
}

GoreCloud glimpse_cloud(const Glimpse *glimpse) {
    Vec3 color = glimpse->particle->color, glow = glow_of(glimpse);
    return (GoreCloud){.position = v3_to_public(glimpse->position),
                       .radius = glimpse->radius,
                       .stretch = v3_to_public(motion_stretch(glimpse)),
                       .seed = glimpse->particle->seed,
                       .color = {color.r, color.g, color.b},
                       .opacity = glimpse->opacity,
                       .glow = {glow.r, glow.g, glow.b},
                       .age = glimpse->share};
}

GoreStreak glimpse_spark(const Glimpse *glimpse) {
    Vec3 glow = v3_scale(glow_of(glimpse), glimpse->opacity);
    float seconds = fminf(glimpse->style->stretch, glimpse->age);
    return (GoreStreak){v3_to_public(v3_add_scaled(glimpse->position, glimpse->velocity, -seconds)),
                        v3_to_public(glimpse->position),
                        2 * glimpse->radius,
                        {glow.r, glow.g, glow.b}};
}
