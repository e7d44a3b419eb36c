// A particle that collides casts one ray along the next stretch of its flight, and sets its timer
// for just before the end of that ray. Until then it costs only its motion. Each ray starts on the
// one before, so no particle can slip through a wall between two of them.
#include "effects/particles/swarm.h"

/// A falling particle strays from the chord of this much flight by 5 cm at most, and upwards.
static const float look_ahead_seconds = 0.2f;
/// Over so few steps, a flight counts as straight.
static const float landing_steps = 2.5f;
static const float bounciness = 0.35f, sliding_share = 0.6f;
static const float slowest_bounce = 0.3f; // m/s
static const float clearance = 0.003f;    // m
/// Debris rests where the normal is at least this upright, and looks for its floor this often.
static const float least_resting_slope = 0.7f, support_check_seconds = 0.25f;
static const float turbulence_drift = 0.37f; // Turns each second.
/// The time constant with which `recent_drops` decays.
static const float recent_drops_decay_seconds = 3;
/// Smaller drops pass through actors, as their stains would not show.
static const float smallest_stain_on_actor = 0.004f;
/// Tracing hulls costs far more than a ray at the level, so only some drops in a big spray do it.
/// Each looks at every actor, so there are fewer in a crowd, and none in a busy one.
enum { ACTOR_TRACES_IN_A_STEP = 24, ACTORS_TRACED_IN_A_STEP = 1500 };
enum { EVICTION_CANDIDATES = 8 };

static bool make_room(Swarm *swarm) {
    const GoreAllocator *allocator = swarm->sim->allocator;
    if (swarm->particles) return true;
    swarm->particles = MEMORY_NEW(allocator, Particle, SWARM_CAPACITY);
    if (swarm->particles && motion_create(&swarm->motion, allocator, SWARM_CAPACITY)) return true;
    swarm_free(swarm);
    return false;
}

void swarm_free(Swarm *swarm) {
    memory_free(swarm->sim->allocator, swarm->particles);
    swarm->particles = NULL;
    motion_destroy(&swarm->motion, swarm->sim->allocator);
}

static int oldest_debris(const Swarm *swarm) {
    int oldest = -1;
    for (int i = 0; i < swarm->motion.count; i++) {
        const Particle *particle = &swarm->particles[i];
        if (particle->is_debris && (oldest < 0 || particle->born < swarm->particles[oldest].born))
            oldest = i;
    }
    return oldest;
}

/// A free place, or else that of the oldest among the next few.
static int take_place(Swarm *swarm) {
    if (swarm->motion.count < SWARM_CAPACITY) return swarm->motion.count++;
    int first = swarm->eviction_cursor, oldest = first;
    for (int i = first + 1; i < first + EVICTION_CANDIDATES; i++)
        if (swarm->particles[i].born < swarm->particles[oldest].born) oldest = i;
    swarm->debris_count -= swarm->particles[oldest].is_debris;
    swarm->eviction_cursor = (first + EVICTION_CANDIDATES) % SWARM_CAPACITY;
    return oldest;
}

static float life_left(const Swarm *swarm, const Particle *particle) {
    return particle->lifetime - (float)(swarm->time - particle->born);
}

/// How far it will have moved after `seconds`, but for turbulence.
static Vec3 travel(const Swarm *swarm, int index, float seconds) {
    const ParticleMotion *motion = &swarm->motion;
    float slowing = motion->drag[index] * seconds;
    float coasting = slowing > 0.01f ? -expm1f(-slowing) / motion->drag[index] : seconds;
    float falling = 0.5f * seconds * seconds / (1 + slowing / 3);
    return v3_add_scaled(v3_scale(motion_read(motion->velocity, index), coasting),
                         swarm->sim->gravity, motion->gravity[index] * falling);
}

static void stain(Swarm *swarm, int index, Actor *actor, int bone) {
    const Particle *particle = &swarm->particles[index];
    Spill spill = {.point = particle->point,
                   .normal = particle->normal,
                   .velocity = motion_read(swarm->motion.velocity, index),
                   .color = particle->color,
                   .volume = particle_volume(swarm_style(swarm, particle->style), particle->radius),
                   .viscosity = particle->viscosity,
                   .actor = actor,
                   .bone = bone};
    swarm->sink.stain(swarm->sink.context, &spill);
}

/// A blast can multiply the actors between a step and the bursts that follow it.
static bool may_trace(const Swarm *swarm) {
    int affordable = ACTORS_TRACED_IN_A_STEP / (1 + (int)swarm->sim->actors.count);
    if (affordable >= ACTOR_TRACES_IN_A_STEP) return swarm->traces < ACTOR_TRACES_IN_A_STEP;
    return swarm->traces < affordable && swarm->recent_drops <= DROPS_TO_START_THINNING;
}

static bool meets_flesh(Swarm *swarm, const Particle *particle, Ray ray, Crossing *flesh) {
    bool stains = swarm_style(swarm, particle->style)->collision == GORE_PARTICLE_STAIN;
    if (!stains || particle->radius < smallest_stain_on_actor || !may_trace(swarm)) return false;
    swarm->traces++;
    // One that starts within flesh is still on its way out of a wound.
    return trace_first_flesh(swarm->sim, ray, 0, particle->source, flesh) && flesh->enter > 0;
}

/// Keeps a resting particle where it is while it has a floor, and otherwise lets it fall.
static bool stays_at_rest(Swarm *swarm, int index) {
    Particle *particle = &swarm->particles[index];
    const GoreParticleDef *style = swarm_style(swarm, particle->style);
    Vec3 below = v3_add_scaled(particle->point, particle->normal, -4 * clearance);
    CastHit hit;
    swarm->rays_cast++;
    particle->resting = physics_cast_ray(swarm->sim->physics, particle->point, below, &hit);
    swarm->motion.gravity[index] = particle->resting ? 0 : style->gravity;
    swarm->motion.turbulence[index] = particle->resting ? 0 : style->turbulence;
    swarm->motion.timer[index] = fminf(life_left(swarm, particle), support_check_seconds);
    return particle->resting;
}

/// Sets the timer. False if it has ended on an actor.
static bool look_ahead(Swarm *swarm, int index) {
    Particle *particle = &swarm->particles[index];
    if (particle->resting && stays_at_rest(swarm, index)) return true;
    float *timer = &swarm->motion.timer[index];
    *timer = life_left(swarm, particle);
    if (swarm_style(swarm, particle->style)->collision == GORE_PARTICLE_PASS) return true;

    Vec3 from = particle->point, position = motion_read(swarm->motion.position, index);
    Vec3 to = v3_add(position, travel(swarm, index, look_ahead_seconds));
    CastHit hit;
    swarm->rays_cast++;
    bool blocked = physics_cast_ray(swarm->sim->physics, from, to, &hit);
    Ray ray = {from, v3_direction(v3_sub(to, from), v3(0, -1, 0)),
               v3_distance(from, blocked ? hit.point : to)};
    Crossing flesh;
    bool on_flesh = meets_flesh(swarm, particle, ray, &flesh);
    float clear = on_flesh ? flesh.enter : ray.length;
    float way = fmaxf(clear - v3_dot(v3_sub(position, from), ray.direction), 0);
    float speed = fmaxf(v3_length(motion_read(swarm->motion.velocity, index)),
                        v3_distance(position, to) / look_ahead_seconds);
    float arrival = speed > 0 ? way / speed : look_ahead_seconds;
    float step = fmaxf(swarm->step_seconds, PHYSICS_STEP_SECONDS);
    if (!(blocked || on_flesh) || arrival > landing_steps * step) {
        *timer = fminf(*timer, arrival - step);
        particle->point = v3_add_scaled(from, ray.direction, fmaxf(clear - speed * step, 0));
        return true;
    }
    particle->point = on_flesh ? v3_add_scaled(from, ray.direction, flesh.enter) : hit.point;
    particle->normal = on_flesh ? flesh.normal : hit.normal;
    particle->landing = true;
    *timer = arrival;
    if (on_flesh) stain(swarm, index, flesh.actor, flesh.hull->bone);
    return !on_flesh;
}

/// False if that is the end of it.
static bool land(Swarm *swarm, int index) {
    Particle *particle = &swarm->particles[index];
    int collision = swarm_style(swarm, particle->style)->collision;
    if (collision == GORE_PARTICLE_STAIN) stain(swarm, index, NULL, 0);
    Vec3 velocity = motion_read(swarm->motion.velocity, index);
    float closing = -v3_dot(velocity, particle->normal);
    bool is_slow = closing < slowest_bounce;
    if (collision != GORE_PARTICLE_BOUNCE || (is_slow && !particle->is_debris)) return false;
    Vec3 up = v3_direction(v3_negate(swarm->sim->gravity), particle->normal);
    // In a crack between two steep faces, it is slow along them too.
    particle->resting = closing < 2 * slowest_bounce && particle->is_debris &&
                        (v3_dot(particle->normal, up) > least_resting_slope ||
                         v3_length(velocity) < slowest_bounce);
    particle->rested = (float)(swarm->time - particle->born);
    if (particle->resting) {
        velocity = v3(0, 0, 0);
        closing = 0;
    }
    Vec3 along = v3_scale(v3_add_scaled(velocity, particle->normal, closing), sliding_share);
    motion_write(swarm->motion.velocity, index,
                 v3_add_scaled(along, particle->normal, closing * bounciness));
    particle->point = v3_add_scaled(particle->point, particle->normal, clearance);
    motion_write(swarm->motion.position, index, particle->point);
    particle->landing = false;
    return true;
}

static void remove_particle(Swarm *swarm, int index) {
    swarm->debris_count -= swarm->particles[index].is_debris;
    motion_remove(&swarm->motion, index);
    swarm->particles[index] = swarm->particles[swarm->motion.count];
}

void swarm_add(Swarm *swarm, const Particle *particle, Vec3 position, Vec3 velocity) {
    if (!make_room(swarm)) return;
    const GoreParticleDef *style = swarm_style(swarm, particle->style);
    ParticleMotion *motion = &swarm->motion;
    bool is_debris = style->look == GORE_PARTICLE_MESH;
    if (is_debris && swarm->debris_count == MOST_DEBRIS)
        remove_particle(swarm, oldest_debris(swarm));
    int index = take_place(swarm);
    swarm->debris_count += is_debris;
    swarm->recent_drops += (float)style->blood;
    swarm->particles[index] = *particle;
    swarm->particles[index].point = position;
    swarm->particles[index].is_debris = is_debris;
    float age = (float)(swarm->time - particle->born);
    motion_write(motion->position, index, v3_add_scaled(position, velocity, age));
    motion_write(motion->velocity, index, velocity);
    motion->gravity[index] = style->gravity;
    motion->drag[index] = style->drag;
    motion->turbulence[index] = style->turbulence;
    if (!look_ahead(swarm, index)) remove_particle(swarm, index);
}

void swarm_step(Swarm *swarm, float seconds) {
    swarm->time += seconds;
    swarm->recent_drops /= 1 + seconds / recent_drops_decay_seconds;
    swarm->step_seconds = seconds;
    swarm->traces = 0;
    MotionStep step = {seconds, swarm->sim->gravity,
                       (float)fmod(swarm->time * turbulence_drift, 1)};
    // From the last, so that a removal moves only a particle that has had its turn.
    for (int i = motion_step(motion_best_path(), &swarm->motion, step) - 1; i >= 0; i--) {
        int index = (int)swarm->motion.due[i];
        const Particle *particle = &swarm->particles[index];
        bool lives = (!particle->landing || land(swarm, index)) && life_left(swarm, particle) > 0 &&
                     look_ahead(swarm, index);
        if (!lives) remove_particle(swarm, index);
    }
}
