#include "effects/particles/spray.h"

/// A strand's tail leaves at a share of its head's speed.
static const GoreRange tail_speed = {0.08f, 0.5f};
/// How far a strand curls and snakes, and its tail strays, as shares of its head's speed.
static const float strand_curl = 0.3f, strand_snaking = 0.035f, tail_stray = 0.09f;
static const GoreRange bends_in_a_strand = {0.8f, 1.8f};
/// Metres from the viewer, beyond which blood thins out sooner.
static const float near_distance = 12;
/// More kills than this in one step share the blood of this many.
static const float most_full_kills = 4;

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

/// The share of a spray of blood that there is time for. Distant ones thin out first.
static float thinning(const Swarm *swarm, Vec3 position) {
    float share = most_full_kills / fmaxf((float)swarm->sim->budget_state.kills, most_full_kills);
    if (swarm->recent_drops <= DROPS_TO_START_THINNING) return share;
    float size = viewer_apparent_size(&swarm->sim->viewer, (Sphere){position, near_distance});
    float limit = glm_lerp(DROPS_TO_START_THINNING, DROPS_TO_STOP_THROWING, size);
    return share * glm_clamp_zo((limit - swarm->recent_drops) /
                                (DROPS_TO_STOP_THROWING - DROPS_TO_START_THINNING));
}

float spray_share(const Swarm *swarm, const Spray *spray) {
    const GoreParticleDef *style = swarm_style(swarm, spray->style);
    float coarse = coarseness(style, spray);
    float shown = style->blood ? swarm->blood_share * thinning(swarm, spray->position) : 1;
    return spray->amount * spray->supply * shown / (coarse * coarse * coarse);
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

/// A strand's particles leave together, so the curve of their velocities is its shape.
typedef struct StrandShape {
    Vec3 tail, head, curl, snaking;
    float bends;
} StrandShape;

static StrandShape draw_strand(Random *random, Vec3 head) {
    StrandShape shape = {.head = head};
    shape.tail = v3_scale(head, draw(random, tail_speed));
    shape.tail = v3_add_scaled(shape.tail, random_direction(random), tail_stray * v3_length(head));
    shape.curl = v3_scale(random_direction(random), strand_curl * v3_length(head));
    shape.snaking = v3_scale(random_direction(random), strand_snaking * v3_length(head));
    shape.bends = draw(random, bends_in_a_strand);
    return shape;
}

static Vec3 strand_velocity(const StrandShape *shape, float along) {
    Vec3 velocity = v3_lerp(shape->tail, shape->head, along);
    velocity = v3_add_scaled(velocity, shape->curl, along * (along - 0.7f));
    return v3_add_scaled(velocity, shape->snaking, sinf(2 * PI * shape->bends * along));
}

/// It is thickest at its root, knotted along its length, and ends in a bead.
static void release_strand(Swarm *swarm, Particle particle, Vec3 position, Vec3 carried,
                           Vec3 head) {
    Random *random = &swarm->random;
    uint32_t count = swarm_style(swarm, particle.style)->strand;
    float radius = particle.radius, gap = 1 / (float)(count - 1);
    StrandShape shape = draw_strand(random, head);
    for (uint32_t i = 0; i < count; i++) {
        bool is_bead = i + 1 == count;
        float along = (float)i * gap;
        Vec3 velocity = strand_velocity(&shape, along);
        float next = along + gap * (is_bead ? 0.1f : 1);
        particle.separation = v3_sub(strand_velocity(&shape, next), velocity);
        float girth = is_bead ? 0.75f : glm_lerp(1.1f, 0.5f, along);
        particle.radius = radius * girth * random_between(random, 0.55f, 1.4f);
        particle.seed = (float)random_unit(random);
        release(swarm, &particle, position, v3_add(carried, velocity));
    }
}

/// Gravity pulls both alike, so the gap between them changes only by their difference in velocity.
static void join(const Swarm *swarm, Particle *particle, const Emission *own,
                 const Emission *ahead) {
    float lead = (float)(own->time - ahead->time);
    Vec3 fall = v3_scale(swarm->sim->gravity, swarm_style(swarm, particle->style)->gravity * lead);
    Vec3 place = v3_add_scaled(ahead->position, v3_add_scaled(ahead->velocity, fall, 0.5f), lead);
    particle->gap = v3_sub(place, own->position);
    particle->separation = v3_sub(v3_add(ahead->velocity, fall), own->velocity);
}

void spray_throw(Swarm *swarm, const Spray *spray, float age, Emission *previous) {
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
        particle.axis = spray->direction;
        swarm_add(swarm, &particle, position, v3_add_scaled(carried, spray->direction, speed));
        return;
    }
    Vec3 thrown = v3_scale(draw_direction(random, spray->direction, style->spread), speed);
    if (style->strand > 1) {
        release_strand(swarm, particle, position, carried, thrown);
        return;
    }
    Emission launch = {particle.born, position, v3_add(carried, thrown), true};
    if (style->joined && previous->made) join(swarm, &particle, &launch, previous);
    *previous = launch;
    release(swarm, &particle, position, launch.velocity);
}

void spray_burst(Swarm *swarm, const Spray *spray) {
    const GoreParticleDef *style = swarm_style(swarm, spray->style);
    // A fraction of a throw is a chance of one.
    float count =
        style->count * spray_share(swarm, spray) + (float)random_unit(&swarm->random) * 0.999f;
    int throws = (int)fminf(count, (float)SWARM_CAPACITY / (float)style->strand);
    for (int i = 0; i < throws; i++) spray_throw(swarm, spray, 0, &(Emission){0});
}
