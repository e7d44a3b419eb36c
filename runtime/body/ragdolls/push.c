#include "body/ragdolls/push.h"

#include "body/family.h"
#include "body/ragdolls/reaction.h"

/// A standing actor ignores a push that would change its speed by less than this (m/s).
static const float slightest_flinch = 0.02f;
static const float same_place = 0.1f; ///< Metres, for the log of pushes.

/// Each link counts as a solid ball, whose inertia is this times its mass and its radius squared.
static const float sphere_inertia = 0.4f;

/// A ragdoll's links as they are simulated.
typedef struct Links {
    RigidBodyState states[ANATOMY_MAX_PARTS];
    int count;
    Vec3 center;
    float mass;
} Links;

static void read_links(const Simulation *sim, const Actor *actor, Links *links) {
    links->count = actor->flesh->part_count;
    links->center = v3(0, 0, 0);
    links->mass = 0;
    for (int i = 0; i < links->count; i++) {
        RigidBodyState *state = &links->states[i];
        physics_state(sim->physics, (Target){actor->ragdoll, i}, state);
        links->center = v3_add_scaled(links->center, state->pose.position, state->mass);
        links->mass += state->mass;
    }
    links->center = v3_scale(links->center, 1 / links->mass);
}

/// Pushes on one place in steps that follow each other, such as a force's, are logged as one.
static void log_push(Simulation *sim, const Actor *actor, Vec3 point, Vec3 impulse) {
    PushLog *log = &sim->push_log;
    LoggedPush *latest = &log->pushes[log->latest];
    if (v3_length_squared(impulse) == 0) return;
    if (handle_equal(latest->actor, actor->id) && sim->step - latest->step <= 1 &&
        v3_distance(latest->point, point) < same_place) {
        impulse = v3_add(impulse, latest->impulse);
    } else {
        log->latest = (log->latest + 1) % PUSH_LOG_CAPACITY;
    }
    log->pushes[log->latest] = (LoggedPush){actor->id, sim->step, point, impulse};
}

void actor_add_motion(Simulation *sim, const Actor *actor, Vec3 velocity, Vec3 spin) {
    Links links;
    read_links(sim, actor, &links);
    log_push(sim, actor, links.center, v3_scale(velocity, links.mass));
    RigidVelocity motion = {links.center, velocity, spin};
    for (int i = 0; i < links.count; i++) {
        physics_add_velocity(sim->physics, (Target){actor->ragdoll, i},
                             rigid_velocity_at(motion, links.states[i].pose.position), spin);
    }
}

/// Moves the ragdoll as if it were rigid and took `impulse` at `height` above its centre of mass:
///   velocity = impulse / mass, spin = inverse(inertia) * (up * height x impulse)
/// The inertia is summed over the links by the parallel axis theorem.
static void share_impulse(Simulation *sim, const Actor *actor, Vec3 impulse, float height) {
    Links links;
    read_links(sim, actor, &links);
    mat3s inertia = glms_mat3_zero();
    for (int i = 0; i < links.count; i++) {
        Vec3 arm = v3_sub(links.states[i].pose.position, links.center);
        Shape shape = actor_link_shape(actor, i);
        float size = shape.kind == SHAPE_BOX ? v3_length(shape.half_extents)
                                             : shape.radius + shape.half_length;
        float about_any_axis = v3_length_squared(arm) + sphere_inertia * size * size;
        for (int row = 0; row < 3; row++) {
            inertia.col[row] =
                v3_add_scaled(inertia.col[row], arm, -links.states[i].mass * arm.raw[row]);
            inertia.raw[row][row] += links.states[i].mass * about_any_axis;
        }
    }
    Vec3 spin = glms_mat3_mulv(glms_mat3_inv(inertia), v3_cross(v3(0, height, 0), impulse));
    actor_add_motion(sim, actor, v3_scale(impulse, 1 / links.mass),
                     v3_is_finite(spin) ? spin : v3(0, 0, 0));
}

/// The link whose flesh comes nearest to `point`.
static int nearest_link(Simulation *sim, Actor *actor, Vec3 point) {
    const Mat4 *skin = actor_skin(sim, actor);
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < actor->flesh->part_count; i++) {
        const FleshPart *part = &actor->flesh->parts[i];
        Vec3 local = rigid_point(rigid_inverse(link_pose(actor_anatomy(actor), part, skin)), point);
        Shape shape = actor_link_shape(actor, i);
        local.y -= glm_clamp(local.y, -shape.half_length, shape.half_length);
        float distance = v3_length(local) - shape.radius;
        if (distance >= least) continue;
        least = distance;
        nearest = i;
    }
    return nearest;
}

static bool add_force(Simulation *sim, Actor *actor, const GorePushDef *def, int link, Vec3 point) {
    Force force = {.actor = actor->id,
                   .part = NO_PART,
                   .newtons = v3_from_public(def->force),
                   .height = def->height,
                   .seconds_left = def->seconds};
    if (link != NO_LINK) {
        force.part = actor->flesh->parts[link].part;
        int bone = actor_anatomy(actor)->parts[force.part].bone;
        Mat4 into_body = m4_inverse(actor_skin(sim, actor)[bone]);
        force.point = m4_point(&into_body, point);
    }
    return ARRAY_PUSH(sim->allocator, &sim->forces, force);
}

bool actor_push(Simulation *sim, Actor *actor, const GorePushDef *def, Error *error) {
    PartPlace place = {actor, NO_LINK, NO_PART};
    if (def->part && !family_find_part_or_stump(actor, def->part, &place, error)) return false;
    actor = place.holder;
    Vec3 impulse = v3_from_public(def->impulse), velocity = v3_from_public(def->velocity);
    bool sustained = def->seconds > 0 && v3_length(v3_from_public(def->force)) > 0;
    float speed = v3_length(impulse) / actor_mass(actor) + v3_length(velocity);
    if (!sustained && speed <= (actor->limp ? 0 : slightest_flinch)) return true;
    if (!actor->limp && !reaction_start(sim, actor, error)) return false;

    int link = place.link;
    Vec3 point = v3_from_public(def->point);
    if (link != NO_LINK && !def->has_point) point = actor_link_center(sim, actor, link);
    point.y += def->height;
    if (link == NO_LINK && def->has_point) link = nearest_link(sim, actor, point);
    if (sustained && !add_force(sim, actor, def, link, point)) return FAIL_MEMORY(error);
    if (link == NO_LINK) {
        share_impulse(sim, actor, impulse, def->height);
    } else {
        physics_apply_impulse(sim->physics, (Target){actor->ragdoll, link}, impulse, point);
        log_push(sim, actor, point, impulse);
    }
    if (v3_length_squared(velocity) > 0)
        share_impulse(sim, actor, v3_scale(velocity, actor_mass(actor)), def->height);
    return true;
}

/// False if there is nothing left to push.
static bool apply_force(Simulation *sim, const Force *force, Vec3 impulse) {
    RigidBodyState state;
    Target prop = {force->body, NO_LINK};
    if (!handle_is_null(force->body)) {
        if (!physics_state(sim->physics, prop, &state)) return false;
        physics_apply_impulse(sim->physics, prop, impulse, rigid_point(state.pose, force->point));
        return true;
    }
    Actor *actor = pool_get(&sim->actors, force->actor);
    Error ignored;
    if (!actor || (!actor->limp && !reaction_start(sim, actor, &ignored))) return false;
    if (force->part == NO_PART) {
        share_impulse(sim, actor, impulse, force->height);
        return true;
    }
    int link = flesh_link_of(actor->flesh, force->part);
    if (link == NO_LINK) return false;
    int bone = actor_anatomy(actor)->parts[force->part].bone;
    Vec3 point = m4_point(&actor_skin(sim, actor)[bone], force->point);
    physics_apply_impulse(sim->physics, (Target){actor->ragdoll, link}, impulse, point);
    log_push(sim, actor, point, impulse);
    return true;
}

void forces_apply(Simulation *sim) {
    int kept = 0;
    for (int i = 0; i < sim->forces.count; i++) {
        Force force = sim->forces.items[i];
        float seconds = fminf(force.seconds_left, PHYSICS_STEP_SECONDS);
        force.seconds_left -= seconds;
        bool applied = apply_force(sim, &force, v3_scale(force.newtons, seconds));
        if (applied && force.seconds_left > 0) sim->forces.items[kept++] = force;
    }
    sim->forces.count = kept;
}
