// What moves a chain: the head's path, and the paths and orbits of child joints.
#include "body/chains/chains_state.h"

static const float fastest_turn = 10; ///< rad/s at which the facing follows the head's path.

static void halt(Simulation *sim, Actor *actor) {
    if (actor->chains->path.stop) actor->velocity = v3(0, 0, 0);
    actor->turn = 0;
    spline_destroy(&actor->chains->path, sim->allocator);
}

void chains_steer(Simulation *sim, Actor *actor) {
    chains_follow_teleport(sim, actor);
    chains_refit(sim, actor);
    const Spline *path = &actor->chains->path;
    if (!path->knots || !actor->alive) return;
    double seconds = seconds_since(actor->chains->path_start, sim->step);
    Vec3 move = v3_sub(spline_position(path, seconds + PHYSICS_STEP_SECONDS),
                       spline_position(path, seconds));
    actor->velocity = v3_scale(move, 1 / PHYSICS_STEP_SECONDS);
    float level = hypotf(move.x, move.z),
          limit = level > 0 ? fastest_turn * level / v3_length(move) : 0;
    float turn = remainderf(atan2f(move.x, move.z) - actor->facing, 2 * PI) / PHYSICS_STEP_SECONDS;
    actor->turn = glm_clamp(turn, -limit, limit);
    if (!path->loop && seconds >= path->seconds) halt(sim, actor);
}

/// The entry for the bone called `name`, made if need be. Null on failure.
static ChainChild *find_child(Simulation *sim, Actor *actor, const char *name, Error *error) {
    Chains *chains = actor->chains;
    const Bone *bones = actor_anatomy(actor)->skeleton.bones;
    int bone = chains_find_bone(actor, "bone", name, error);
    if (bone < 0) return NULL;
    for (int i = 0; i < chains->children.count; i++) {
        if (chains->children.items[i].bone == bone) return &chains->children.items[i];
    }
    ChainChild child = {.bone = bone};
    if (!chains_axis_under(actor, bone, &child.axis)) {
        error_format(error, GORE_INVALID_ARGUMENT,
                     "\"bone\" (%s) must be a child of one of the chain's joints",
                     bones[bone].name);
        return NULL;
    }
    if (ARRAY_PUSH(sim->allocator, &chains->children, child))
        return &chains->children.items[chains->children.count - 1];
    (void)FAIL_MEMORY(error);
    return NULL;
}

bool chains_orbit(Simulation *sim, Actor *actor, const char *bone, float speed, Error *error) {
    ChainChild *child = find_child(sim, actor, bone, error);
    if (child) child->spin = speed;
    return child != NULL;
}

/// Where the child is, from its parent's joint in the bind pose.
static Vec3 child_offset(Simulation *sim, const Actor *actor, const ChainChild *child) {
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    if (child->path.knots)
        return spline_position(&child->path, seconds_since(child->path_start, sim->step));
    animator_pose(&actor->animator, skeleton, 0, sim->pose, sim->blend_pose);
    return m4_direction(&skeleton->bones[skeleton->bones[child->bone].parent].bind,
                        v3_scale(sim->pose[child->bone].translation, actor_size(actor)));
}

bool chains_follow(Simulation *sim, Actor *actor, const GoreFollowDef *def, float *seconds,
                   Error *error) {
    Chains *chains = actor->chains;
    chains_follow_teleport(sim, actor);
    chains_refit(sim, actor);
    ChainChild *child = def->bone ? find_child(sim, actor, def->bone, error) : NULL;
    if (def->bone && !child) return false;
    SplineDef spline_def = {.points = def->points,
                            .point_count = (int)def->point_count,
                            .loop = def->loop,
                            .stop = def->stop,
                            .speed = def->speed,
                            .ease = def->ease};
    if (child) {
        spline_def.start = child_offset(sim, actor, child);
    } else {
        spline_def.start = actor->position;
        spline_def.start_speed = v3_length(actor->velocity);
        spline_def.heading =
            v3_direction(actor->velocity, chain_heading(chains->trail.points[0].rotation));
    }
    Spline path = {0}, *old = child ? &child->path : &chains->path;
    if (def->point_count > 0 && !spline_create(&path, sim->allocator, &spline_def))
        return FAIL_MEMORY(error);
    if (!child && !path.knots && old->knots) halt(sim, actor);
    spline_destroy(old, sim->allocator);
    *old = path;
    *(child ? &child->path_start : &chains->path_start) = sim->step;
    *seconds = path.seconds;
    actor->skin_is_current = false;
    return true;
}
