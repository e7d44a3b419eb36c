// Point lights: those with ids, and the host's plain list.
#include "draw/frame.h"
#include "features/effects/effect_state.h"
#include "world/world_state.h"

static const double flickers_in_a_second = 14;

DEFINE_DEFAULTS(GoreLightDef, gore_light_def, .color = {4, 3.4f, 2.6f}, .range = 8,
                .seconds = INFINITY, .strength = {{1}, 1});

#define SHINING_FIELDS                                                                             \
    FIELD(GoreLightDef, color, FIELD_COLOR, FIELD_RANGE(0, 1e4f)),                                 \
        FIELD(GoreLightDef, range, FIELD_NUMBER, FIELD_RANGE(0.01f, 1e3f))

const Field still_light_fields[] = {
    FIELD(GoreLightDef, position, FIELD_VECTOR, ANY_PLACE, .required = true),
    SHINING_FIELDS,
    {0},
};

const Field light_fields[] = {
    FIELD(GoreLightDef, position, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreLightDef, has_position)),
    SHINING_FIELDS,
    FIELD(GoreLightDef, seconds, FIELD_NUMBER, FIELD_RANGE(0.001f, INFINITY)),
    FIELD(GoreLightDef, flicker, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD_NAMED("from"),
    FIELD_NAMED("strength"),
    {0},
};

const SeriesField light_series[] = {{"strength", true, offsetof(GoreLightDef, strength), 0, 100},
                                    {0}};

static bool prepare(GoreWorld *world, const void *given, Effect *made) {
    *made = (Effect){.kind = EFFECT_LIGHT, .light = gore_light_def()};
    GoreLightDef *def = &made->light;
    if (!series_accept(world, light_fields, light_series, given, def) ||
        !field_check(&still_light_fields[0], def, &world->error))
        return false;
    made->envelope = envelope_start(gore_world_time(world), def->seconds, def->strength);
    bool is_placed = def->has_position || !anchor_is_set(def->from);
    return locator_start(&made->start, &world->sim, def->from, is_placed ? &def->position : NULL,
                         &world->error);
}

static GoreLight shine(const Effect *effect, Vec3 position, float level) {
    Vec3 color = v3_scale(v3_from_public(effect->light.color), level);
    return (GoreLight){v3_to_public(position), {color.r, color.g, color.b}, effect->light.range};
}

GoreResult gore_light_create(GoreWorld *world, const GoreLightDef *def, GoreEffectId *effect) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Effect made;
    return prepare(world, def, &made) ? effect_add(world, &made, effect) : world->error.code;
}

GoreResult gore_world_set_lights(GoreWorld *world, const GoreLightDef *lights,
                                 uint32_t light_count) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (light_count > 0 && !world_require(world, lights, "lights")) return world->error.code;
    if (light_count > MOST_EFFECTS_OF_A_KIND) {
        return world_result(world, FAIL(&world->error, GORE_LIMIT_REACHED,
                                        "a scene can have %d lights", MOST_EFFECTS_OF_A_KIND));
    }
    GoreLight accepted[MOST_EFFECTS_OF_A_KIND];
    for (uint32_t i = 0; i < light_count; i++) {
        // The host's lie as far apart as their own size says.
        Effect made;
        if (!prepare(world, (const char *)lights + (size_t)i * lights->size, &made))
            return world->error.code;
        Vec3 position = made.start.point;
        locator_position(made.start, &world->sim, 0, &position);
        accepted[i] = shine(&made, position, 1);
    }
    if (!ARRAY_RESERVE(&world->allocator, &world->scenery.lights, (int)light_count))
        return world_result(world, FAIL_MEMORY(&world->error));
    for (uint32_t i = 0; i < light_count; i++) world->scenery.lights.items[i] = accepted[i];
    world->scenery.lights.count = (int)light_count;
    FOR_EACH_EFFECT(SYSTEM_STATE(world, effect), effect) {
        if (effect_is_still_light(effect)) effect_destroy(world, effect);
    }
    return GORE_OK;
}

/// Value noise over time, from 0 to 1.
static float flicker_at(const Effect *effect, double time) {
    double place = fmax(time, 0) * flickers_in_a_second;
    Random before = random_stream(effect->number, (uint64_t)place);
    Random after = random_stream(effect->number, (uint64_t)place + 1);
    return glm_lerp((float)random_unit(&before), (float)random_unit(&after),
                    (float)(place - floor(place)));
}

bool light_draw(Simulation *sim, Effect *effect, float level, Frame *frame) {
    Vec3 position;
    if (!locator_position(effect->start, sim, frame->steps_ago, &position)) return true;
    level *= 1 - effect->light.flicker * flicker_at(effect, frame->time);
    GoreLight light = shine(effect, position, level);
    return frame_add_light(frame, &light);
}
