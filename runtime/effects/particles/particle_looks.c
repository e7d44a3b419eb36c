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

Vec3 sample_glow(const ParticleSample *sample) {
    return v3_scale(v3_from_public(sample->style->glow),
                    curve_at(&sample->style->heat, sample->share));
}

GoreCloud sample_as_cloud(const ParticleSample *sample) {
    Vec3 color = sample->particle->color, glow = sample_glow(sample);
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
    Vec3 glow = v3_scale(sample_glow(sample), sample->opacity);
    float seconds = fminf(sample->style->stretch, sample->age);
    return (GoreStreak){v3_to_public(v3_add_scaled(sample->position, sample->velocity, -seconds)),
                        v3_to_public(sample->position),
                        2 * sample->radius,
                        {glow.r, glow.g, glow.b}};
}

/// Its own stream, which gives the same numbers in every frame.
static Random stream_of(const Particle *particle) {
    return (Random){hash_bytes(&particle->seed, sizeof particle->seed, 0)};
}

/// Radians a second.
static float draw_spin(Random *random, const GoreParticleDef *style) {
    float share = random_between(random, -0.5f, 0.5f);
    return style->spin * (share + copysignf(0.5f, share));
}

/// The left and top of a frame of a flipbook.
static void frame_corner(const GoreParticleDef *style, uint32_t frame, float uv[2]) {
    uint32_t row = frame / style->columns;
    uv[0] = (float)(frame % style->columns) / (float)style->columns;
    uv[1] = (float)row / (float)style->rows;
}

static void choose_frames(const ParticleSample *sample, float start, GoreSprite *sprite) {
    const GoreParticleDef *style = sample->style;
    uint32_t count = style->columns * style->rows;
    float place = style->frame_rate > 0 ? start * (float)count + sample->age * style->frame_rate
                                        : sample->share * (float)(count - 1);
    uint32_t frame = (uint32_t)place;
    sprite->blend = place - (float)frame;
    frame_corner(style, frame % count, sprite->uv);
    frame_corner(style, (frame + 1) % count, sprite->next_uv);
    // Half a texel in from each edge, so that filtering keeps to the frame.
    const float size[] = {1 / (float)style->columns, 1 / (float)style->rows};
    const float inset[] = {0.5f / (float)sprite->texture->width,
                           0.5f / (float)sprite->texture->height};
    for (int i = 0; i < 2; i++) {
        sprite->uv[2 + i] = sprite->uv[i] + size[i] - inset[i];
        sprite->uv[i] += inset[i];
        sprite->next_uv[i] += inset[i];
    }
}

GoreSprite sample_as_sprite(const ParticleSample *sample, const GoreTexture *texture) {
    const GoreParticleDef *style = sample->style;
    Random random = stream_of(sample->particle);
    Vec3 color = sample->particle->color, glow = sample_glow(sample);
    float width = (float)texture->width / (float)style->columns;
    float height = (float)texture->height / (float)style->rows;
    float scale = sample->radius / fmaxf(width, height);
    GoreSprite sprite = {.texture = texture,
                         .position = v3_to_public(sample->position),
                         .stretch = v3_to_public(motion_stretch(sample)),
                         .half_width = width * scale,
                         .half_height = height * scale,
                         .angle = random_between(&random, -style->tilt, style->tilt),
                         .color = {color.r, color.g, color.b},
                         .glow = {glow.r, glow.g, glow.b},
                         .opacity = sample->opacity,
                         .additive = style->additive};
    sprite.angle += draw_spin(&random, style) * sample->age;
    choose_frames(sample, (float)random_unit(&random), &sprite);
    return sprite;
}

Mat4 sample_as_debris(const ParticleSample *sample, const DebrisShape *shape) {
    const float settling_seconds = 0.12f;
    const Particle *particle = sample->particle;
    Random random = stream_of(particle);
    float flown = particle->resting ? fminf(particle->rested, sample->age) : sample->age;
    Quat rotation = quat_about(2 * PI * particle->seed, random_direction(&random));
    Vec3 axis = random_direction(&random);
    rotation = quat_multiply(quat_about(draw_spin(&random, sample->style) * flown, axis), rotation);
    Vec3 position = sample->position;
    if (particle->resting) {
        // It tips onto whichever of its broad sides is the lower.
        Vec3 thin = v3(0, 0, 0);
        thin.raw[shape->thin_axis] = 1;
        thin = quat_rotate(rotation, thin);
        if (v3_dot(thin, particle->normal) < 0) thin = v3_negate(thin);
        float settled = glm_clamp_zo((sample->age - flown) / settling_seconds);
        Quat lying = quat_multiply(quat_between(thin, particle->normal), rotation);
        rotation = quat_slerp(rotation, lying, settled);
        position = v3_add_scaled(position, particle->normal,
                                 settled * shape->half_thickness * sample->radius);
    }
    float scale = sample->radius / shape->radius;
    position = v3_add_scaled(position, quat_rotate(rotation, shape->center), -scale);
    return m4_from_transform(&(Transform){rotation, position, v3(scale, scale, scale)});
}
