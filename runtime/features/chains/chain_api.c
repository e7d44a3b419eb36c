// The public calls that chain actors and lead them.
#include "body/chains/chains.h"
#include "features/chains/chain_fields.h"
#include "world/world_state.h"

DEFINE_DEFAULTS(GoreChainDef, gore_chain_def);

const Field chain_fields[] = {
    FIELD(GoreChainDef, head, FIELD_STRING, .required = true),
    FIELD(GoreChainDef, tail, FIELD_STRING, .required = true),
    FIELD(GoreChainDef, turn_radius, FIELD_NUMBER, FIELD_RANGE(0.001f, 1000),
          FIELD_FLAG(GoreChainDef, has_turn_radius)),
    {0},
};

DEFINE_DEFAULTS(GoreFollowDef, gore_follow_def, .speed = 3, .ease = 0.5f, .stop = true);

const Field follow_fields[] = {
    FIELD_NAMED("points"),
    FIELD(GoreFollowDef, bone, FIELD_STRING, .required = false),
    FIELD(GoreFollowDef, speed, FIELD_NUMBER, FIELD_RANGE(0.001f, 1000)),
    FIELD(GoreFollowDef, ease, FIELD_NUMBER, FIELD_RANGE(0, 60)),
    FIELD(GoreFollowDef, loop, FIELD_BOOL, .required = false),
    FIELD(GoreFollowDef, stop, FIELD_BOOL, .required = false),
    {0},
};

/// One that has only been knocked down will get up, and need its chain then.
static bool is_limp_for_good(const Actor *actor) {
    return actor->limp && !actor->alive;
}

/// Null, with the error set, unless the actor has a chain or is limp for good.
static Actor *chained_actor(GoreWorld *world, GoreActorId id) {
    Actor *actor = world_actor(world, id);
    if (!actor || is_limp_for_good(actor) || chains_exist(actor)) return actor;
    error_format(&world->error, GORE_INVALID_ARGUMENT, "this %s has no chain; give it one first",
                 actor->type->name);
    return NULL;
}

GoreResult gore_actor_chain(GoreWorld *world, GoreActorId actor, const GoreChainDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreChainDef chain = gore_chain_def();
    Actor *found = world_actor(world, actor);
    return world_result(world, found && world_begin(world, chain_fields, def, &chain) &&
                                   world_require(world, chain.head, "head") &&
                                   world_require(world, chain.tail, "tail") &&
                                   (is_limp_for_good(found) ||
                                    chains_create(&world->sim, found, &chain, &world->error)));
}

GoreResult gore_actor_blend_chain(GoreWorld *world, GoreActorId actor, float weight,
                                  float seconds) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = chained_actor(world, actor);
    if (!found || !number_check("weight", weight, 0, 1, &world->error) ||
        !number_check("seconds", seconds, 0, 60, &world->error)) {
        return world->error.code;
    }
    if (!is_limp_for_good(found)) chains_blend(found, weight, seconds);
    return GORE_OK;
}

static bool check_points(GoreWorld *world, const GoreFollowDef *def) {
    static const Field point = {.name = "points", .type = FIELD_VECTOR, ANY_PLACE};
    if (def->point_count > GORE_MAX_PATH_POINTS) {
        return FAIL(&world->error, GORE_LIMIT_REACHED, "a path has at most %d \"points\", not %u",
                    GORE_MAX_PATH_POINTS, def->point_count);
    }
    if (def->point_count > 0 && !world_require(world, def->points, "points")) return false;
    for (uint32_t i = 0; i < def->point_count; i++) {
        if (!field_check(&point, &def->points[i], &world->error)) return false;
    }
    return true;
}

GoreResult gore_actor_follow(GoreWorld *world, GoreActorId actor, const GoreFollowDef *def,
                             float *seconds) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreFollowDef follow = gore_follow_def();
    Actor *found = chained_actor(world, actor);
    float takes = 0;
    bool succeeded =
        found && world_begin(world, follow_fields, def, &follow) && check_points(world, &follow) &&
        (found->limp || chains_follow(&world->sim, found, &follow, &takes, &world->error));
    if (seconds) *seconds = takes;
    return world_result(world, succeeded);
}

GoreResult gore_actor_orbit(GoreWorld *world, GoreActorId actor, const char *bone, float speed) {
    if (!world) return GORE_INVALID_ARGUMENT;
    const float fastest = 100; // rad/s
    Actor *found = chained_actor(world, actor);
    return world_result(world, found && world_require(world, bone, "bone") &&
                                   number_check("speed", speed, -fastest, fastest, &world->error) &&
                                   (is_limp_for_good(found) ||
                                    chains_orbit(&world->sim, found, bone, speed, &world->error)));
}

GoreResult gore_actor_revive(GoreWorld *world, GoreActorId piece, float health, bool *revived) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, piece);
    bool lives = false;
    bool succeeded = found && number_check("health", health, 1e-6f, 1e18f, &world->error) &&
                     chains_revive(&world->sim, found, health, &lives, &world->error);
    if (revived) *revived = lives;
    return world_result(world, succeeded);
}
