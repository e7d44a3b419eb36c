// What moves a chain: the head's path, and the paths and orbits of child joints.
#include "body/chains/chains_state.h"

static const float fastest_turn = 10; ///< rad/s at which the facing follows the head's path.

static double seconds_since(int64_t start, int64_t step) {
    return (double)(step - start) * PHYSICS_STEP_SECONDS;
}

static void halt(Stage *stage, Actor *actor) {
    if (actor->chains->path.stop) actor->velocity = v3(0, 0, 0);
    actor->turn = 0;
    spline_destroy(&actor->chains->path, stage->allocator);
}

void chains_steer(Stage *stage, Actor *actor) {
    chains_notice_placing(stage, actor);
    chains_refit(stage, actor);
    const Spline *path = &actor->chains->path;
    if (!path->knots || !actor->alive) return;
    double seconds = seconds_since(actor->chains->path_start, stage->step);
    Vec3 move = v3_sub(spline_position(path, seconds + PHYSICS_STEP_SECONDS),
                       spline_position(path, seconds));
    actor->velocity = v3_scale(move, 1 / PHYSICS_STEP_SECONDS);
    float level = hypotf(move.x, move.z),
          limit = level > 0 ? fastest_turn * level / v3_length(move) : 0;
    float turn = remainderf(atan2f(move.x, move.z) - actor->facing, 2 * PI) / PHYSICS_STEP_SECONDS;
    actor->turn = glm_clamp(turn, -limit, limit);
    if (!path->loop && seconds >= path->seconds) halt(stage, actor);
}

/// The entry for the bone called `name`, made if need be. Null on failure.
static ChainChild *find_child(Stage *stage, Actor *actor, const char *name, Error *error) {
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
    if (ARRAY_PUSH(stage->allocator, &chains->children, child))
        return &chains->children.items[chains->children.count - 1];
    (void)FAIL_MEMORY(error);
    return NULL;
}

bool chains_orbit(Stage *stage, Actor *actor, const char *bone, float speed, Error *error) {
    ChainChild *child = find_child(stage, actor, bone, error);
    if (child) child->spin = speed;
    return child != NULL;
}

/// Where the child is, from its parent's joint in the bind pose.
static Vec3 child_offset(Stage *stage, const Actor *actor, const ChainChild *child) {
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    if (child->path.knots)
        return spline_position(&child->path, seconds_since(child->path_start, stage->step));
    animator_pose(&actor->animator, skeleton, 0, stage->pose, stage->other_pose);
    return m4_direction(&skeleton->bones[skeleton->bones[child->bone].parent].bind,
                        stage->pose[child->bone].translation);
}

bool chains_follow(Stage *stage, Actor *actor, const GoreFollowDef *def, float *seconds,
                   Error *error) {
    Chains *chains = actor->chains;
    chains_notice_placing(stage, actor);
    chains_refit(stage, actor);
    ChainChild *child = def->bone ? find_child(stage, actor, def->bone, error) : NULL;
    if (def->bone && !child) return false;
    SplineDef course = {.points = def->points,
                        .point_count = (int)def->point_count,
                        .loop = def->loop,
                        .stop = def->stop,
                        .speed = def->speed,
                        .ease = def->ease};
    if (child) {
        course.start = child_offset(stage, actor, child);
    } else {
        course.start = actor->position;
        course.pace = v3_length(actor->velocity);
        course.heading =
            v3_direction(actor->velocity, chain_heading(chains->trail.points[0].rotation));
    }
    Spline path = {0}, *old = child ? &child->path : &chains->path;
    if (def->point_count > 0 && !spline_create(&path, stage->allocator, &course))
        return FAIL_MEMORY(error);
    if (!child && !path.knots && old->knots) halt(stage, actor);
    spline_destroy(old, stage->allocator);
    *old = path;
    *(child ? &child->path_start : &chains->path_start) = stage->step;
    *seconds = path.seconds;
    actor->skin_is_current = false;
    return true;
}

void chains_pose_children(const Actor *actor, float steps_ago, Transform *pose) {
    const Chains *chains = actor->chains;
    const Bone *bones = actor_anatomy(actor)->skeleton.bones;
    float ago = steps_ago * PHYSICS_STEP_SECONDS;
    for (int i = 0; i < chains->children.count; i++) {
        const ChainChild *child = &chains->children.items[i];
        Transform *local = &pose[child->bone];
        if (child->path.knots) {
            double seconds = seconds_since(child->path_start, chains->step) - ago;
            local->translation = m4_direction(&bones[bones[child->bone].parent].inverse_bind,
                                              spline_position(&child->path, seconds));
        }
        Quat orbit = quat_about(child->angle - child->spin * ago, child->axis);
        local->translation = quat_rotate(orbit, local->translation);
        local->rotation = quat_multiply(orbit, local->rotation);
    }
}
