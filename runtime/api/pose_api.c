// The public calls that pose actors and power their ragdolls.
#include "api/pose_api.h"

#include "anatomy/motion/limb_motion.h"
#include "assets/sockets.h"
#include "body/family.h"
#include "body/posing/pose_controls.h"
#include "body/ragdolls/power.h"
#include "body/ragdolls/ragdoll.h"
#include "world/world_state.h"

#include <string.h>

static const float usual_fade = 0.2f;
#define ANY_FADE FIELD_RANGE(0, 60)

DEFINE_DEFAULTS(GorePoseDef, gore_pose_def, .rotation = {0, 0, 0, 1}, .fade = usual_fade);

const Field pose_fields[] = {
    FIELD(GorePoseDef, rotation, FIELD_ROTATION, .required = false),
    FIELD(GorePoseDef, offset, FIELD_VECTOR, FIELD_RANGE(-100, 100)),
    FIELD(GorePoseDef, fade, FIELD_NUMBER, ANY_FADE),
    {0},
};

DEFINE_DEFAULTS(GoreAimDef, gore_aim_def, .weight = 1, .fade = usual_fade);

const Field aim_fields[] = {
    FIELD(GoreAimDef, target, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreAimDef, has_target)),
    FIELD_NAMED("follow"),
    FIELD(GoreAimDef, weight, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreAimDef, fade, FIELD_NUMBER, ANY_FADE),
    {0},
};

DEFINE_DEFAULTS(GorePowerDef, gore_power_def);

const Field power_fields[] = {
    FIELD(GorePowerDef, strength, FIELD_NUMBER, FIELD_RANGE(0, 1),
          FIELD_FLAG(GorePowerDef, has_strength)),
    FIELD(GorePowerDef, balance, FIELD_NUMBER, FIELD_RANGE(0, 1),
          FIELD_FLAG(GorePowerDef, has_balance)),
    FIELD_NAMED("part"),
    FIELD(GorePowerDef, fade, FIELD_NUMBER, ANY_FADE),
    {0},
};

static bool find_part(GoreWorld *world, const Actor *actor, const char *name, int *part) {
    if (!world_require(world, name, "part")) return false;
    *part = anatomy_heaviest_part(actor_anatomy(actor), name);
    if (*part == NO_PART)
        character_report_unknown(actor_character(actor), "part", name, &world->error);
    return *part != NO_PART;
}

static bool find_bone(GoreWorld *world, const Actor *actor, const char *name, int *bone) {
    return world_require(world, name, "bone") &&
           enemy_type_find_bone(actor->type, name, bone, &world->error);
}

GoreResult gore_actor_pose(GoreWorld *world, GoreActorId actor, const char *bone,
                           const GorePoseDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GorePoseDef pose = gore_pose_def();
    Actor *found = world_actor(world, actor);
    int index = 0;
    return world_result(world,
                        found && world_begin(world, pose_fields, def, &pose) &&
                            find_bone(world, found, bone, &index) &&
                            pose_controls_turn(&world->sim, found, index, &pose, &world->error));
}

typedef bool Aiming(Simulation *sim, Actor *actor, int part, int follow, const GoreAimDef *def,
                    Error *error);

static GoreResult aim_part(GoreWorld *world, GoreActorId actor, const char *name,
                           const GoreAimDef *def, Aiming *aiming) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreAimDef aim = gore_aim_def();
    Actor *found = world_actor(world, actor);
    int part = NO_PART, follow = NO_PART;
    return world_result(world, found && world_begin(world, aim_fields, def, &aim) &&
                                   find_part(world, found, name, &part) &&
                                   (!aim.follow || find_part(world, found, aim.follow, &follow)) &&
                                   aiming(&world->sim, found, part, follow, &aim, &world->error));
}

GoreResult gore_actor_reach(GoreWorld *world, GoreActorId actor, const char *part,
                            const GoreAimDef *def) {
    return aim_part(world, actor, part, def, pose_controls_reach);
}

GoreResult gore_actor_look_at(GoreWorld *world, GoreActorId actor, const GoreAimDef *def) {
    return aim_part(world, actor, "head", def, pose_controls_look);
}

GoreResult gore_actor_relax(GoreWorld *world, GoreActorId actor, float fade) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found || !number_check("fade", fade, 0, 60, &world->error)) return world->error.code;
    pose_controls_relax(found, fade);
    return GORE_OK;
}

GoreResult gore_actor_bone(GoreWorld *world, GoreActorId actor, const char *bone,
                           GoreVec3 *position, GoreQuat *rotation) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_any_actor(world, actor);
    int index = 0;
    if (!found || !find_bone(world, found, bone, &index)) return world->error.code;
    const Mat4 *skin = actor_skin(&world->sim, found);
    if (position)
        *position = v3_to_public(m4_point(&skin[index], bone_pivot(actor_anatomy(found), index)));
    if (rotation) *rotation = quat_to_public(skin_rotation(skin, index));
    return GORE_OK;
}

GoreResult gore_actor_power(GoreWorld *world, GoreActorId actor, const GorePowerDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GorePowerDef power = gore_power_def();
    Actor *found = world_actor(world, actor);
    int part = NO_PART;
    if (!found || !world_begin(world, power_fields, def, &power) ||
        (power.part && !find_part(world, found, power.part, &part))) {
        return world->error.code;
    }
    uint64_t parts =
        power.part ? character_parts_named(actor_character(found), power.part) : UINT64_MAX;
    if (!actor_power(&world->sim, found, parts, &power, &world->error)) return world->error.code;
    if (!actor_is_down(found)) actor_die(&world->sim, found, "ragdoll", NULL);
    return GORE_OK;
}
