#include "effects/particles/emitter.h"

/// The share of a beat that a spurt lasts, and the flow and speed that are left between spurts.
static const float spurt_share = 0.5f, resting_flow = 0.25f, resting_speed = 0.35f;
/// A source that moves faster than this has been put somewhere else, and leaves no trail.
static const float fastest_source = 150; // m/s
enum { MOST_THROWS_IN_A_STEP = 512 };

/// From 0 to 1: it rises sharply as a beat starts, and falls away.
static float spurt(const Emitter *emitter, float age) {
    if (emitter->pulse == 0) return 1;
    float share = fmodf(age * emitter->pulse, 1) / spurt_share;
    return share < 1 ? sinf(PI * sqrtf(share)) : 0;
}

/// Unrelated frequencies keep the sway from repeating.
static Vec3 sway(const Emitter *emitter, Vec3 direction, float age) {
    float time = age + emitter->seed * 100;
    Vec3 offset = v3(sinf(time * 7.3f) + 0.4f * sinf(time * 23), sinf(time * 5.9f),
                     sinf(time * 9.1f) + 0.4f * sinf(time * 19));
    return v3_direction(v3_add_scaled(direction, offset, emitter->wander), direction);
}

static float strength_at(const Emitter *emitter, float age) {
    return curve_at(&emitter->strength, age / emitter->duration);
}

static bool follow_mount(Emitter *emitter, Simulation *sim, float steps_ago) {
    if (handle_is_null(emitter->mount.actor)) return true;
    Actor *holder = mount_holder(sim, &emitter->mount);
    if (!holder) return false;
    Mat4 matrix = mount_matrix(sim, &emitter->mount, holder, steps_ago);
    emitter->position = m4_point(&matrix, emitter->mount.point);
    emitter->direction = v3_direction(m4_direction(&matrix, emitter->mount.direction), v3(0, 1, 0));
    emitter->spray.source = holder->id;
    return v3_is_finite(emitter->position);
}

bool emitter_step(Emitter *emitter, Swarm *swarm, float steps_ago) {
    if (!follow_mount(emitter, swarm->sim, steps_ago)) return false;
    float step = swarm->step_seconds, seconds = fminf(step, emitter->duration - emitter->age);
    Spray *last = &emitter->spray;
    if (v3_distance(emitter->position, last->position) >
        fastest_source * fmaxf(step, PHYSICS_STEP_SECONDS))
        last->position = emitter->position;
    Vec3 motion = v3_scale(v3_sub(emitter->position, last->position), 1 / step);
    if (v3_length(motion) > fastest_source) motion = v3(0, 0, 0);

    float middle = emitter->age + seconds / 2;
    float rate = swarm_style(swarm, last->style)->rate * spray_share(swarm, last) *
                 strength_at(emitter, middle) * glm_lerp(resting_flow, 1, spurt(emitter, middle));
    float owed = emitter->owed + fminf(rate * seconds, MOST_THROWS_IN_A_STEP);
    for (int i = 1; i <= (int)owed; i++) {
        float delay = seconds * ((float)i - emitter->owed) / (owed - emitter->owed);
        float age = emitter->age + delay;
        Spray spray = *last;
        spray.position = v3_lerp(last->position, emitter->position, delay / step);
        Vec3 aim = v3_lerp(last->direction, emitter->direction, delay / step);
        spray.direction = sway(emitter, v3_direction(aim, emitter->direction), age);
        spray.velocity = v3_add(spray.velocity, motion);
        spray.speed *= strength_at(emitter, age) * glm_lerp(resting_speed, 1, spurt(emitter, age));
        spray_throw(swarm, &spray, step - delay, &emitter->latest);
    }
    emitter->owed = owed - floorf(owed);
    emitter->age += step;
    last->position = emitter->position;
    last->direction = emitter->direction;
    return emitter->age < emitter->duration;
}
