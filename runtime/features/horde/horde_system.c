// Walkers, the bodies that run them over, and what a driver needs: controls and a gliding camera.
#include "combat/ramming.h"
#include "features/glory/glory.h"
#include "features/horde/horde_state.h"
#include "world/saving/snapshot.h"
#include "world/world_state.h"

#include <string.h>

/// A camera whose travel in a tick changes by more than this many metres has been cut, not moved.
static const float smoothest_cut = 0.25f;

DEFINE_DEFAULTS(GoreWalkDef, gore_walk_def, .animate = true, .turn = 2 * PI / 3, .distance = 1);

const Field walk_fields[] = {
    FIELD(GoreWalkDef, to, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreWalkDef, has_to)),
    FIELD(GoreWalkDef, speed, FIELD_NUMBER, FIELD_RANGE(0, 100),
          FIELD_FLAG(GoreWalkDef, has_speed)),
    FIELD(GoreWalkDef, turn, FIELD_ANGLE, FIELD_RANGE(0, 3600)),
    FIELD(GoreWalkDef, distance, FIELD_NUMBER, FIELD_RANGE(0, 1e5f)),
    FIELD(GoreWalkDef, animate, FIELD_BOOL, .required = false),
    {0},
};

GoreResult gore_actor_walk(GoreWorld *world, GoreActorId actor, const GoreWalkDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreWalkDef walk = gore_walk_def();
    Actor *found = world_actor(world, actor);
    if (!found || !world_begin(world, walk_fields, def, &walk)) return world->error.code;
    Horde *horde = SYSTEM_STATE(world, horde);
    walkers_add(&horde->walkers, found, &walk);
    return GORE_OK;
}

Input *world_input(GoreWorld *world, const char *name) {
    Horde *horde = SYSTEM_STATE(world, horde);
    for (int i = 0; i < horde->input_count; i++)
        if (strcmp(horde->inputs[i].name, name) == 0) return &horde->inputs[i];
    return NULL;
}

static Input *add_input(Horde *horde, const char *name, Error *error) {
    size_t length = strlen(name);
    if (length == 0 || length >= INPUT_NAME_CAPACITY) {
        error_format(error, GORE_INVALID_ARGUMENT, "an input's name must have from 1 to %d bytes",
                     INPUT_NAME_CAPACITY - 1);
        return NULL;
    }
    if (horde->input_count == MOST_INPUTS) {
        error_format(error, GORE_LIMIT_REACHED, "the world already holds its limit of %d inputs",
                     MOST_INPUTS);
        return NULL;
    }
    Input *input = &horde->inputs[horde->input_count++];
    memcpy(input->name, name, length + 1);
    return input;
}

GoreResult gore_world_set_input(GoreWorld *world, const char *name, float value) {
    if (!world) return GORE_INVALID_ARGUMENT;
    const float largest = 1e9f;
    if (!world_require(world, name, "name") ||
        !number_check("value", value, -largest, largest, &world->error))
        return world->error.code;
    Input *input = world_input(world, name);
    if (!input) input = add_input(SYSTEM_STATE(world, horde), name, &world->error);
    if (input) input->value = value;
    return world_result(world, input);
}

static void destroy(GoreWorld *world, void *state) {
    Horde *horde = state;
    crowd_free(&horde->crowd, &world->allocator);
    ARRAY_FREE(&world->allocator, &horde->walkers.plans);
}

static void reset(GoreWorld *world, void *state) {
    Horde *horde = state;
    (void)world;
    horde->walkers.any = false;
    horde->past_camera_count = 0;
}

/// Each actor has its own orders, so there is nothing to read.
static void restore(GoreWorld *world, void *state, Snapshot *snapshot) {
    Horde *horde = state;
    (void)world;
    for (int i = 0; i < snapshot->actor_count; i++)
        horde->walkers.any |= snapshot->actors[i].actor->walk.state != WALK_NONE;
}

static Viewer viewer_of(const Scenery *scenery) {
    const GoreCamera *camera = &scenery->camera;
    if (scenery->has_camera)
        return (Viewer){v3_from_public(camera->position), v3_from_public(camera->forward), true};
    return (Viewer){v3_from_public(scenery->attacker.eye),
                    v3_from_public(scenery->attacker.forward), scenery->has_attacker};
}

static void before_step(GoreWorld *world, void *state) {
    Horde *horde = state;
    Simulation *sim = &world->sim;
    sim->viewer = viewer_of(&world->scenery);
    if (!horde->walkers.any && sim->movers.count + sim->mirrors.count == 0) return;
    crowd_gather(&horde->crowd, sim);
    const Glory *glory = world_glory(world);
    Vec3 attacker = v3_from_public(world->scenery.attacker.position);
    walkers_step(&horde->walkers, sim, &horde->crowd,
                 world->scenery.has_attacker ? &attacker : NULL,
                 glory->playing ? glory->victim : (Handle){0});
    ramming_step(sim, &world->rules, &horde->crowd);
}

static void tick(GoreWorld *world, void *state) {
    Horde *horde = state;
    horde->past_cameras[1] = horde->past_cameras[0];
    horde->past_cameras[0] = world->scenery.camera;
    if (horde->past_camera_count < COUNT_OF(horde->past_cameras)) horde->past_camera_count++;
    if (!world->scenery.has_camera) horde->past_camera_count = 0;
}

static Vec3 between(GoreVec3 from, GoreVec3 to, float share) {
    return v3_lerp(v3_from_public(from), v3_from_public(to), share);
}

/// Bodies are drawn between ticks, so a camera that a script moves along with them must be too.
static bool glide(GoreWorld *world, void *state, GoreCamera *camera) {
    const Horde *horde = state;
    float share = world->clock.shown_share;
    if (!world->scenery.has_camera || horde->past_camera_count < 2 || share >= 1) return false;
    const GoreCamera *last = &horde->past_cameras[0], *earlier = &horde->past_cameras[1];
    Vec3 expected = between(earlier->position, last->position, 2);
    if (v3_distance(expected, v3_from_public(camera->position)) > smoothest_cut) return false;
    *camera = camera_looking(between(last->position, camera->position, share),
                             between(last->forward, camera->forward, share),
                             glm_lerp(last->field_of_view, camera->field_of_view, share));
    return false;
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    Horde *horde = state;
    for (int i = 0; i < horde->past_camera_count; i++)
        translate_public(&horde->past_cameras[i].position, offset);
}

const System horde_system = {.name = "horde",
                             .state_size = sizeof(Horde),
                             .translate = translate,
                             .destroy = destroy,
                             .reset = reset,
                             .restore = restore,
                             .before_step = before_step,
                             .tick = tick,
                             .camera = glide};
