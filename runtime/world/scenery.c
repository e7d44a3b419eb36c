// What a scene sets up to be looked at: its floor, camera, sky and lights.
#include "body/props/props.h"
#include "world/world_state.h"

enum { MOST_LIGHTS = 256 };

DEFINE_DEFAULTS(GoreEnvironmentDef, gore_environment_def, .sun_direction = {0.66f, 0.5f, 0.56f},
                .sun_color = {2.4f, 1.9f, 1.35f}, .sky_color = {0.17f, 0.27f, 0.47f},
                .horizon_color = {0.55f, 0.55f, 0.57f}, .ground_color = {0.2f, 0.165f, 0.13f},
                .fog_density = 0.005f, .exposure = 0.85f);
DEFINE_DEFAULTS(GoreLightDef, gore_light_def, .color = {4, 3.4f, 2.6f}, .range = 8);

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

const Field light_fields[] = {
    FIELD(GoreLightDef, position, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreLightDef, color, FIELD_COLOR, FIELD_RANGE(0, 1e4f)),
    FIELD(GoreLightDef, range, FIELD_NUMBER, FIELD_RANGE(0.01f, 1e3f)),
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

static GoreLight light_from_def(const GoreLightDef *def) {
    return (GoreLight){def->position, {def->color.x, def->color.y, def->color.z}, def->range};
}

static bool reserve_lights(GoreWorld *world, uint32_t count) {
    if (count > MOST_LIGHTS)
        return FAIL(&world->error, GORE_LIMIT_REACHED, "a scene can have %d lights", MOST_LIGHTS);
    return ARRAY_RESERVE(&world->allocator, &world->scenery.lights, (int)count) ||
           FAIL_MEMORY(&world->error);
}

bool world_add_light(GoreWorld *world, const GoreLightDef *def) {
    if (!reserve_lights(world, (uint32_t)world->scenery.lights.count + 1)) return false;
    world->scenery.lights.items[world->scenery.lights.count++] = light_from_def(def);
    return true;
}

GoreResult gore_world_set_lights(GoreWorld *world, const GoreLightDef *lights,
                                 uint32_t light_count) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if ((light_count > 0 && !world_require(world, lights, "lights")) ||
        !reserve_lights(world, light_count))
        return world->error.code;
    GoreLight accepted[MOST_LIGHTS];
    for (uint32_t i = 0; i < light_count; i++) {
        // The host's lie as far apart as their own size says.
        const char *given = (const char *)lights + (size_t)i * lights->size;
        GoreLightDef light = gore_light_def();
        if (!schema_accept(light_fields, given, &light, &world->error)) return world->error.code;
        accepted[i] = light_from_def(&light);
    }
    for (uint32_t i = 0; i < light_count; i++) world->scenery.lights.items[i] = accepted[i];
    world->scenery.lights.count = (int)light_count;
    return GORE_OK;
}
