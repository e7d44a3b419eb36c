// What a scene sets up to be looked at: its floor, camera, sky and lights.
#include "body/props/props.h"
#include "world/world_state.h"

DEFINE_DEFAULTS(GoreEnvironmentDef, gore_environment_def, .sun_direction = {0.66f, 0.5f, 0.56f},
                .sun_color = {2.4f, 1.9f, 1.35f}, .sky_color = {0.17f, 0.27f, 0.47f},
                .horizon_color = {0.55f, 0.55f, 0.57f}, .ground_color = {0.2f, 0.165f, 0.13f},
                .fog_density = 0.005f, .exposure = 0.85f);

const Field environment_fields[] = {
    FIELD(GoreEnvironmentDef, sun_direction, FIELD_VECTOR, ANY_PLACE),
    FIELD(GoreEnvironmentDef, sun_color, FIELD_COLOR, FIELD_RANGE(0, 100)),
    FIELD(GoreEnvironmentDef, sky_color, FIELD_COLOR, FIELD_RANGE(0, 100)),
    FIELD(GoreEnvironmentDef, horizon_color, FIELD_COLOR, FIELD_RANGE(0, 100)),
    FIELD(GoreEnvironmentDef, ground_color, FIELD_COLOR, FIELD_RANGE(0, 100)),
    FIELD(GoreEnvironmentDef, fog_density, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreEnvironmentDef, exposure, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    {0},
};

bool world_replace_ground(GoreWorld *world, GoreBodyId body) {
    Prop *old = pool_get(&world->sim.props, HANDLE_OF(world->scenery.ground));
    if (old) prop_remove(&world->sim, old);
    world->scenery.ground = body;
    Prop *floor = pool_get(&world->sim.props, HANDLE_OF(body));
    GoreVec3 usual = world_ground_def().extents;
    bool keeps_its_width =
        floor && floor->def.extents.x == usual.x && floor->def.extents.z == usual.z;
    return !keeps_its_width || floor->loose || floor->moving ||
           prop_make_endless(&world->sim, floor, &world->error);
}

void world_set_camera(GoreWorld *world, const GoreCamera *camera) {
    world->scenery.has_camera = camera != NULL;
    if (camera) world->scenery.camera = *camera;
}

static GoreVec3 color_of(const float color[3]) {
    return (GoreVec3){color[0], color[1], color[2]};
}

GoreEnvironmentDef world_environment(const GoreWorld *world) {
    const GoreEnvironment *now = &world->scenery.environment;
    return (GoreEnvironmentDef){sizeof(GoreEnvironmentDef),
                                now->sun_direction,
                                color_of(now->sun_color),
                                color_of(now->sky_color),
                                color_of(now->horizon_color),
                                color_of(now->ground_color),
                                now->fog_density,
                                now->exposure};
}

GoreEnvironment environment_from_def(const GoreEnvironmentDef *def) {
    GoreVec3 sun = def->sun_color, sky = def->sky_color, horizon = def->horizon_color,
             ground = def->ground_color;
    return (GoreEnvironment){def->sun_direction,
                             {sun.x, sun.y, sun.z},
                             {sky.x, sky.y, sky.z},
                             {horizon.x, horizon.y, horizon.z},
                             {ground.x, ground.y, ground.z},
                             def->fog_density,
                             def->exposure};
}

GoreResult gore_world_set_environment(GoreWorld *world, const GoreEnvironmentDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreEnvironmentDef accepted = gore_environment_def();
    if (!schema_accept(environment_fields, def, &accepted, &world->error)) return world->error.code;
    accepted.sun_direction =
        v3_to_public(v3_direction(v3_from_public(accepted.sun_direction), v3(0, 1, 0)));
    world->scenery.environment = environment_from_def(&accepted);
    return GORE_OK;
}
