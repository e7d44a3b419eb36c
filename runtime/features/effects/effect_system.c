// The lives of lights, beams and decals, and the public calls that they share.
#include "assets/pictures.h"
#include "draw/frame.h"
#include "features/effects/effect_state.h"
#include "model/picture.h"
#include "world/world_state.h"

#include <stdlib.h>

static const Field position_field = {.name = "position", .type = FIELD_VECTOR, ANY_PLACE};

Effect *effect_after(const Effects *effects, const Effect *earlier) {
    for (uint32_t i = earlier ? earlier->id.index + 1 : 0; i < effects->pool.end; i++) {
        Effect *effect = pool_at(&effects->pool, i);
        if (effect) return effect;
    }
    return NULL;
}

bool effects_reserve(GoreWorld *world) {
    Pool *pool = &((Effects *)SYSTEM_STATE(world, effect))->pool;
    if (pool->capacity ||
        pool_create(pool, &world->allocator, EFFECT_KINDS * MOST_EFFECTS_OF_A_KIND, sizeof(Effect)))
        return true;
    *pool = (Pool){0};
    return FAIL_MEMORY(&world->error);
}

void effect_destroy(GoreWorld *world, Effect *effect) {
    assets_release_model(&world->sim.assets, effect->texture);
    for (int i = 0; i < effect->patches.count; i++) {
        ARRAY_FREE(&world->allocator, &effect->patches.items[i].vertices);
        ARRAY_FREE(&world->allocator, &effect->patches.items[i].indices);
    }
    ARRAY_FREE(&world->allocator, &effect->patches);
    pool_release(&((Effects *)SYSTEM_STATE(world, effect))->pool, effect->id);
}

bool effect_is_still_light(const Effect *effect) {
    return effect->kind == EFFECT_LIGHT && !locator_rides(&effect->start) &&
           isinf(effect->envelope.seconds) && !effect->envelope.ends_with_fade;
}

static bool make_room(GoreWorld *world, Effects *effects, EffectKind kind) {
    Effect *oldest = NULL;
    int count = 0;
    FOR_EACH_EFFECT(effects, effect) {
        if (effect->kind != kind) continue;
        count++;
        if (!effect_is_still_light(effect) && (!oldest || effect->number < oldest->number))
            oldest = effect;
    }
    if (count < MOST_EFFECTS_OF_A_KIND && effects->pool.count < effects->pool.capacity) return true;
    if (oldest) effect_destroy(world, oldest);
    return oldest || FAIL(&world->error, GORE_LIMIT_REACHED, "a scene can have %d lights",
                          MOST_EFFECTS_OF_A_KIND);
}

GoreResult effect_add(GoreWorld *world, Effect *made, GoreEffectId *id) {
    Effects *effects = SYSTEM_STATE(world, effect);
    if (!effects_reserve(world) || !make_room(world, effects, made->kind)) {
        effect_destroy(world, made);
        return world->error.code;
    }
    made->number = ++effects->made;
    Effect *place = pool_acquire(&effects->pool, &made->id);
    *place = *made;
    if (id) *id = ID_OF(GoreEffectId, made->id);
    return GORE_OK;
}

bool effect_take_texture(GoreWorld *world, Effect *effect, const char *name) {
    if (!name) return true;
    char path[PATH_CAPACITY];
    assets_find(&world->sim.assets, "", name, path);
    effect->texture = assets_picture(&world->sim.assets, path, &world->error);
    // The next one must not have to read it again.
    if (effect->texture) effect->texture->preloaded = true;
    return effect->texture != NULL;
}

static Effect *find(GoreWorld *world, GoreEffectId id) {
    Effect *effect = pool_get(&((Effects *)SYSTEM_STATE(world, effect))->pool, HANDLE_OF(id));
    if (!effect) error_format(&world->error, GORE_STALE_ID, "that effect has ended");
    return effect;
}

static Effect *find_movable(GoreWorld *world, GoreEffectId id) {
    Effect *effect = find(world, id);
    if (!effect || effect->kind != EFFECT_DECAL) return effect;
    error_format(&world->error, GORE_INVALID_ARGUMENT, "a decal stays on the bodies that it marks");
    return NULL;
}

GoreResult gore_effect_move(GoreWorld *world, GoreEffectId effect, GoreVec3 position) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Effect *found = find_movable(world, effect);
    if (!found || !field_check(&position_field, &position, &world->error)) return world->error.code;
    locator_move(&found->start, &world->sim, v3_from_public(position));
    return GORE_OK;
}

GoreResult gore_beam_aim(GoreWorld *world, GoreEffectId effect, GoreVec3 target) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Effect *found = find(world, effect);
    bool fits = found && field_check(&position_field, &target, &world->error) &&
                (found->kind == EFFECT_BEAM ||
                 FAIL(&world->error, GORE_INVALID_ARGUMENT, "that effect is not a beam"));
    if (fits) locator_move(&found->end, &world->sim, v3_from_public(target));
    return world_result(world, fits);
}

GoreResult gore_effect_attach(GoreWorld *world, GoreEffectId effect, GoreAnchor anchor) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Effect *found = find_movable(world, effect);
    if (!found) return world->error.code;
    Vec3 now = found->start.point;
    locator_position(found->start, &world->sim, 0, &now);
    GoreVec3 position = v3_to_public(now);
    return world_result(
        world, locator_start(&found->start, &world->sim, anchor, &position, &world->error));
}

GoreResult gore_effect_fade(GoreWorld *world, GoreEffectId effect, float share, float seconds) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Effect *found = find(world, effect);
    bool fits = found && number_check("share", share, 0, 100, &world->error) &&
                number_check("seconds", seconds, 0, LONGEST_FADE_SECONDS, &world->error);
    if (fits) envelope_fade(&found->envelope, gore_world_time(world), share, seconds);
    return world_result(world, fits);
}

GoreResult gore_effect_remove(GoreWorld *world, GoreEffectId effect, float seconds) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Effect *found = find(world, effect);
    if (!found || !number_check("seconds", seconds, 0, LONGEST_FADE_SECONDS, &world->error))
        return world->error.code;
    envelope_fade_out(&found->envelope, gore_world_time(world), seconds);
    if (seconds == 0) effect_destroy(world, found);
    return GORE_OK;
}

bool gore_effect_exists(const GoreWorld *world, GoreEffectId effect) {
    return world && pool_get(&((Effects *)SYSTEM_STATE(world, effect))->pool, HANDLE_OF(effect));
}

static void reset(GoreWorld *world, void *state) {
    Effects *effects = state;
    FOR_EACH_EFFECT(effects, effect) effect_destroy(world, effect);
    effects->made = 0;
}

static void destroy(GoreWorld *world, void *state) {
    reset(world, state);
    pool_destroy(&((Effects *)state)->pool, &world->allocator);
}

static void end_load(GoreWorld *world, void *state, bool succeeded) {
    if (!succeeded) return;
    FOR_EACH_EFFECT(state, effect) assets_refresh_picture(&world->sim.assets, &effect->texture);
}

static bool has_lost_its_place(Simulation *sim, Effect *effect) {
    if (effect->kind != EFFECT_DECAL)
        return !locator_holds(&effect->start, sim) || !locator_holds(&effect->end, sim);
    for (int i = 0; i < effect->patches.count; i++) {
        if (pool_get(&sim->props, effect->patches.items[i].prop)) return false;
    }
    return true;
}

static void tick(GoreWorld *world, void *state) {
    double now = gore_world_time(world);
    FOR_EACH_EFFECT(state, effect) {
        if (envelope_is_over(&effect->envelope, now) || has_lost_its_place(&world->sim, effect))
            effect_destroy(world, effect);
    }
}

static int oldest_first(const void *a, const void *b) {
    uint64_t first = (*(Effect *const *)a)->number, second = (*(Effect *const *)b)->number;
    return (first > second) - (first < second);
}

static bool list_pictures(const Assets *assets, Frame *frame) {
    bool listed =
        frame_add_texture(frame, &frame->art.dot) && frame_add_texture(frame, &frame->art.line);
    for (int i = 0; listed && i < assets->models.count; i++) {
        const GoreTexture *picture = model_picture(assets->models.items[i]->model);
        listed = !picture || frame_add_texture(frame, picture);
    }
    return listed;
}

/// In order of age, so that a new decal covers an old one.
static bool draw(GoreWorld *world, void *state, Frame *frame) {
    static bool (*const draw_kind[])(Simulation *, Effect *, float, Frame *) = {
        [EFFECT_LIGHT] = light_draw, [EFFECT_BEAM] = beam_draw, [EFFECT_DECAL] = decal_draw};
    Effects *effects = state;
    Effect **order = ARENA_RAW(&frame->arena, Effect *, effects->pool.count + 1);
    if (!order) return false;
    size_t count = 0;
    FOR_EACH_EFFECT(effects, effect) order[count++] = effect;
    qsort((void *)order, count, sizeof(Effect *), oldest_first);
    for (size_t i = 0; i < count; i++) {
        float level = envelope_level(&order[i]->envelope, frame->time);
        if (level > 0 && !draw_kind[order[i]->kind](&world->sim, order[i], level, frame))
            return false;
    }
    return list_pictures(&world->sim.assets, frame);
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    FOR_EACH_EFFECT(state, effect) {
        locator_translate(&effect->start, offset);
        locator_translate(&effect->end, offset);
    }
}

const System effect_system = {.name = "effect",
                              .state_size = sizeof(Effects),
                              .destroy = destroy,
                              .reset = reset,
                              .end_load = end_load,
                              .save = effects_snapshot,
                              .restore = effects_snapshot,
                              .translate = translate,
                              .tick = tick,
                              .draw = draw};
