// Chained actors and trailing guts in the world.
#include "body/chains/chains.h"
#include "draw/frame.h"
#include "draw/substance_drawing.h"
#include "effects/guts_mesh.h"
#include "features/chains/chain_fields.h"
#include "features/chains/guts_saving.h"
#include "world/world_state.h"

#include <string.h>

typedef struct State {
    Guts guts;
    GoreMesh *tube; ///< Made when first drawn.
} State;

DEFINE_DEFAULTS(GoreGutsDef, gore_guts_def, .length = 1.5f, .radius = 0.022f,
                .color = {0.66f, 0.27f, 0.22f});

const Field guts_fields[] = {
    FIELD(GoreGutsDef, point, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreGutsDef, length, FIELD_NUMBER, FIELD_RANGE(0.05f, 50)),
    FIELD(GoreGutsDef, radius, FIELD_NUMBER, FIELD_RANGE(0.001f, 1)),
    FIELD(GoreGutsDef, color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    {0},
};

GoreResult gore_actor_trail_guts(GoreWorld *world, GoreActorId actor, const GoreGutsDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreGutsDef guts = gore_guts_def();
    Actor *found = world_actor(world, actor);
    if (!found || !world_require(world, def, "def") || !world_begin(world, guts_fields, def, &guts))
        return world->error.code;
    State *state = SYSTEM_STATE(world, chain);
    if (world->gore_level == GORE_LEVEL_FULL)
        guts_spill(&state->guts, &world->sim, found, &guts, world->seed);
    return GORE_OK;
}

static void destroy(GoreWorld *world, void *state) {
    memory_free(&world->allocator, ((State *)state)->tube);
}

static void reset(GoreWorld *world, void *state) {
    (void)world;
    memset(&((State *)state)->guts, 0, sizeof(Guts));
}

static void save(GoreWorld *world, void *state, Snapshot *snapshot) {
    (void)world;
    guts_save(&((State *)state)->guts, snapshot);
}

static void restore(GoreWorld *world, void *state, Snapshot *snapshot) {
    (void)world;
    guts_restore(&((State *)state)->guts, snapshot);
}

static void before_step(GoreWorld *world, void *state) {
    (void)state;
    Simulation *sim = &world->sim;
    FOR_EACH_ACTOR(sim, actor) {
        if (actor->chains && !chains_exist(actor)) chains_destroy(sim, actor);
        if (actor->chains && !actor->limp) chains_steer(sim, actor);
    }
}

static void after_step(GoreWorld *world, void *state) {
    Simulation *sim = &world->sim;
    FOR_EACH_ACTOR(sim, actor) {
        if (actor->chains && !actor->limp) chains_advance(sim, actor);
    }
    guts_step(&((State *)state)->guts, sim);
}

static bool draw_gut(Frame *frame, const GoreMesh *tube, const Gut *gut, const Actor *holder) {
    Mat4 *skin = ARENA_NEW(&frame->arena, Mat4, GUT_JOINTS);
    GoreMeshRange *range = ARENA_NEW(&frame->arena, GoreMeshRange, 1);
    const GoreMaterial *material = ARENA_COPY(&frame->arena, GoreMaterial, &gut->material, 1);
    const Substance *substance = part_substance(holder->type, holder->flesh->parts[0].part);
    if (!skin || !range || !material) return false;
    guts_mesh_skin(gut, frame->steps_ago, skin);
    *range = (GoreMeshRange){substance_material(substance, material, true), 0, tube->index_count};
    GoreDrawItem item = {.mesh = tube,
                         .ranges = range,
                         .range_count = 1,
                         .bones = (const GoreMat4 *)skin,
                         .bone_count = GUT_JOINTS,
                         .center = v3_to_public(gut->joints[GUT_JOINTS / 2].position),
                         .radius = gut->link * GUT_JOINTS + gut->radius,
                         .tint = {1, 1, 1},
                         .melt = holder->melt,
                         .melt_floor = holder->melt_floor};
    substance_label_item(substance, &item);
    return frame_add_item(frame, &item);
}

static bool draw(GoreWorld *world, void *opaque, Frame *frame) {
    State *state = opaque;
    for (int i = 0; world->gore_level == GORE_LEVEL_FULL && i < GUTS_CAPACITY; i++) {
        const Gut *gut = &state->guts.items[i];
        const Actor *holder = pool_get(&world->sim.actors, gut->actor);
        if (!holder || holder->hidden) continue;
        if (!state->tube) state->tube = guts_mesh_create(&world->allocator);
        if (!state->tube || !draw_gut(frame, state->tube, gut, holder)) return false;
    }
    return true;
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    Guts *guts = &((State *)state)->guts;
    for (Gut *gut = guts->items; gut < guts->items + GUTS_CAPACITY; gut++) {
        translate_point(&gut->still_at, offset);
        for (int i = 0; i < GUT_JOINTS; i++) {
            translate_point(&gut->joints[i].position, offset);
            translate_point(&gut->before[i].position, offset);
        }
    }
}

const System chain_system = {.name = "chain",
                             .state_size = sizeof(State),
                             .translate = translate,
                             .destroy = destroy,
                             .reset = reset,
                             .save = save,
                             .restore = restore,
                             .before_step = before_step,
                             .after_step = after_step,
                             .draw = draw};
