// Shifting the origin: one offset, added to every position that a world holds.
#include "body/props/props.h"
#include "body/step/teleport.h"
#include "world/world_state.h"

static const Field origin_field = {.name = "origin", .type = FIELD_VECTOR, ANY_PLACE};
/// Once the endless floor's middle is this many metres away, it is brought back.
static const float furthest_floor = 5e4f;

static void translate_scenery(GoreWorld *world, Vec3 offset) {
    Scenery *scenery = &world->scenery;
    translate_public(&scenery->camera.position, offset);
    translate_public(&scenery->attacker.position, offset);
    translate_public(&scenery->attacker.eye, offset);
    for (int i = 0; i < scenery->lights.count; i++)
        translate_public(&scenery->lights.items[i].position, offset);
    Prop *floor = pool_get(&world->sim.props, HANDLE_OF(scenery->ground));
    if (!floor || !floor->endless) return;
    Rigid pose = floor->pose;
    if (fmaxf(fabsf(pose.position.x), fabsf(pose.position.z)) > furthest_floor)
        prop_move(&world->sim, floor, prop_pose_under(floor, v3(0, 0, 0)));
}

static bool can_shift(GoreWorld *world, Vec3 offset) {
    if (!gore_world_player_has_control(world)) {
        return FAIL(&world->error, GORE_INVALID_ARGUMENT,
                    "the origin cannot shift during a glory kill or a bullet-cam");
    }
    return simulation_can_translate(&world->sim, offset, origin_field.high) ||
           FAIL(&world->error, GORE_LIMIT_REACHED,
                "an actor or a body would be over 100 km from that origin; remove it first");
}

GoreResult gore_world_shift_origin(GoreWorld *world, GoreVec3 origin) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    Vec3 offset = v3_negate(v3_from_public(origin));
    if (!field_check(&origin_field, &origin, &world->error)) return world->error.code;
    // Events hold positions, so those that are waiting are dealt with first. A handler of one may
    // start a glory kill.
    if (can_shift(world, offset)) world_handle_events(world);
    if (!can_shift(world, offset)) return world->error.code;
    simulation_translate(&world->sim, offset);
    FOR_EACH_SYSTEM(world, translate, system->translate(world, state, offset));
    translate_scenery(world, offset);
    events_push(&world->sim.events, (GoreEvent){.type = GORE_EVENT_ORIGIN_SHIFT, .point = origin});
    world_handle_events(world);
    return GORE_OK;
}
