// Blood that stays, in the world: its steps, and what it adds to a frame.
#include "body/crowds/despawning.h"
#include "draw/frame.h"
#include "effects/surface/stain_display.h"
#include "features/blood/blood_state.h"
#include "world/world_state.h"

#include <string.h>

enum { STEPS_BETWEEN_CAMERA_READS = 10 };
/// When more bodies than this are draining, they drip in turns.
enum { MOST_DRIPS_IN_A_STEP = 16 };
/// Seconds of its motion over which a drop is drawn out, and the most metres each way.
static const float drip_exposure = 0.011f, longest_drip = 0.05f;
static const float wobbles_in_a_second = 2.5f;

void blood_apply_budget(Blood *blood) {
    const GoreBloodBudgetDef *budget = &blood->budget;
    blood->level.map.most_patches =
        (int)fminf(budget->area / (PATCH_SIZE * PATCH_SIZE), GORE_MAX_BLOOD_PATCHES);
    blood->level.drying_time = budget->drying_time;
    blood->fluid.budget = (int)budget->fluid_particles;
    blood->fluid.range = budget->fluid_distance;
}

void blood_find_eye(GoreWorld *world) {
    Blood *blood = world_blood(world);
    if (world->sim.step < blood->next_camera_step) return;
    blood->next_camera_step = world->sim.step + STEPS_BETWEEN_CAMERA_READS;
    blood->fluid.eye = v3_from_public(gore_world_camera(world).position);
}

static void destroy(GoreWorld *world, void *state) {
    Blood *blood = state;
    if (!blood->level.sim) return;
    level_blood_clear(&blood->level);
    ARRAY_FREE(&world->allocator, &blood->fluid.particles);
    ARRAY_FREE(&world->sim.blocks.allocator, &blood->actors);
}

static void reset(GoreWorld *world, void *state) {
    Blood *blood = state;
    destroy(world, state);
    blood->level.sim = blood->level.map.sim = &world->sim;
    blood->level.random = random_stream(world->seed, RANDOM_STREAM_BLOOD);
    blood->level.up = v3_direction(v3_negate(world->sim.gravity), v3(0, 1, 0));
    blood->next_camera_step = 0;
    if (!blood->budget.size) blood->budget = gore_blood_budget_def();
    blood_apply_budget(blood);
}

static void after_step(GoreWorld *world, void *state) {
    Blood *blood = state;
    LevelBlood *level = &blood->level;
    level_blood_step(level);
    int draining = 0;
    for (int i = 0; i < blood->actors.count; i++) draining += blood->actors.items[i].draining > 0;
    int turns = 1 + (draining - 1) / MOST_DRIPS_IN_A_STEP;
    for (int i = 0; i < blood->actors.count; i++) {
        ActorBlood *entry = &blood->actors.items[i];
        if (handle_is_null(entry->actor)) continue;
        Actor *actor = pool_get(&world->sim.actors, entry->actor);
        if (!actor) {
            if (!despawns_include(&world->sim, entry->actor)) actor_blood_release(entry, level);
            continue;
        }
        if (entry->draining > 0 && actor->flesh->stump_count > 0) blood_find_eye(world);
        drain_step(entry, level, &blood->fluid, actor, (world->sim.step + i) % turns == 0);
        skin_stains_step(entry, level, actor);
    }
    if (level->map.patches.count > 0) smears_step(&blood->actors, level);
    fluid_step(&blood->fluid, level);
}

static void on_event(GoreWorld *world, void *state, const GoreEvent *event) {
    Blood *blood = state;
    if (event->type != GORE_EVENT_SEVER && event->type != GORE_EVENT_CUT) return;
    const Actor *piece = pool_get(&world->sim.actors, HANDLE_OF(event->piece));
    if (!piece || !actor_blood_find(&blood->actors, HANDLE_OF(event->actor))) return;
    ActorBlood *entry = actor_blood_claim(&blood->actors, &blood->level, piece);
    const ActorBlood *body = actor_blood_find(&blood->actors, HANDLE_OF(event->actor));
    if (entry && body) skin_stains_inherit(entry, body);
}

static void style_item(GoreWorld *world, void *state, Frame *frame, const Actor *actor, bool inner,
                       GoreDrawItem *item) {
    const ActorBlood *entry = actor_blood_find(&((Blood *)state)->actors, actor->id);
    if (!entry || inner || world->gore_level == GORE_LEVEL_NONE) return;
    item->stains = ARENA_COPY(&frame->arena, GoreStain, entry->stains, entry->stain_count);
    item->stain_count = item->stains ? (uint32_t)entry->stain_count : 0;
    memcpy(item->stain_color, entry->worn.color.raw, sizeof item->stain_color);
}

/// It thins as it is drawn out, so that a stream narrows as it falls.
static GoreBlob blob_of(const Drop *drop, Vec3 position, float age) {
    Vec3 color = drop->liquid.color;
    Vec3 stretch = v3_limit(v3_scale(drop->velocity, drip_exposure), longest_drip);
    float radius = fminf(drop_radius(drop->volume), 0.02f);
    return (GoreBlob){.position = v3_to_public(position),
                      .radius =
                          radius * sqrtf(radius / (radius + 1.5f * v3_length(stretch) + 1e-9f)),
                      .stretch = v3_to_public(stretch),
                      .wobble = 1 + age * wobbles_in_a_second,
                      .color = {color.x, color.y, color.z},
                      .density = 1};
}

static bool draw_drops(const Blood *blood, Frame *frame) {
    for (int i = 0; i < blood->fluid.particles.count; i++) {
        const FluidParticle *particle = &blood->fluid.particles.items[i];
        Vec3 shown = v3_lerp(particle->drop.position, particle->previous, frame->steps_ago);
        if (!frame_add_blob(frame, blob_of(&particle->drop, shown, particle->age))) return false;
    }
    for (int i = 0; i < blood->level.bead_count; i++) {
        const Bead *bead = &blood->level.beads[i];
        float back = fminf(frame->steps_ago * PHYSICS_STEP_SECONDS, bead->age);
        Vec3 shown = v3_add_scaled(bead->drop.position, bead->drop.velocity, -back);
        if (bead->falling && !frame_add_blob(frame, blob_of(&bead->drop, shown, bead->age)))
            return false;
    }
    return true;
}

static bool draw(GoreWorld *world, void *state, Frame *frame) {
    Blood *blood = state;
    if (world->gore_level == GORE_LEVEL_NONE) return true;
    if (blood->level.map.patches.count > 0) {
        GoreBloodList *list = ARENA_NEW(&frame->arena, GoreBloodList, 1);
        if (!list || !stain_display(&blood->level.map, frame->steps_ago, &frame->arena, list))
            return false;
        if (list->patch_count > 0) frame->list.blood = list;
    }
    return draw_drops(blood, frame);
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    Blood *blood = state;
    level_blood_translate(&blood->level, offset);
    translate_point(&blood->fluid.eye, offset);
    for (int i = 0; i < blood->fluid.particles.count; i++) {
        translate_point(&blood->fluid.particles.items[i].drop.position, offset);
        translate_point(&blood->fluid.particles.items[i].previous, offset);
    }
}

const System blood_system = {.name = "blood",
                             .state_size = sizeof(Blood),
                             .translate = translate,
                             .destroy = destroy,
                             .reset = reset,
                             .save = blood_save,
                             .restore = blood_restore,
                             .after_step = after_step,
                             .on_event = on_event,
                             .style_item = style_item,
                             .draw = draw};
