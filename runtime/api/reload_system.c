// Bringing what is already in the world up to date after a load: actors, and the level's models.
#include "body/lifetime/model_swap.h"
#include "body/posing/pose_controls.h"
#include "body/posing/pose_controls_state.h"
#include "body/props/props.h"
#include "world/world_state.h"

typedef struct Reload {
    bool bodies_wait; ///< A glory kill or a bullet-cam finishes on the bodies that it began with.
} Reload;

/// Its feet may be others afterwards, so a stumble ends and footfalls are tracked afresh.
static void swap_body(Simulation *sim, Actor *actor, EnemyType *type) {
    bool reported = actor->posing && actor->posing->footfalls.reported;
    if (actor->posing) stumble_drop(actor, &actor->posing->stumble);
    actor_swap_model(sim, actor, type);
    Error ignored;
    if (reported && pose_controls_reserve(sim, actor, &ignored))
        actor->posing->footfalls = (Footfalls){.reported = true};
}

static void update_actors(GoreWorld *world, Reload *reload) {
    reload->bodies_wait = !gore_world_player_has_control(world);
    FOR_EACH_ACTOR(&world->sim, actor) {
        EnemyType *type = catalog_enemy(&world->catalog, actor->type->name);
        if (!type || type == actor->type) continue;
        if (type->character == actor_character(actor) && type->size == actor_size(actor)) {
            actor_set_type(&world->sim, actor, type);
        } else if (actor->alive && !reload->bodies_wait) {
            swap_body(&world->sim, actor, type);
        }
    }
}

static void update_level(Simulation *sim) {
    for (uint32_t i = 0; i < sim->props.end; i++) {
        Prop *prop = pool_at(&sim->props, i);
        Error error;
        if (!prop || !prop->model || !prop->model->outdated || prop_rebuild(sim, prop, &error))
            continue;
        events_push(&sim->events, (GoreEvent){.type = GORE_EVENT_SCRIPT_ERROR,
                                              .message = error.message,
                                              .traceback = "",
                                              .file = "",
                                              .source = ""});
    }
}

static void end_load(GoreWorld *world, void *state, bool succeeded) {
    if (!succeeded) return;
    update_actors(world, state);
    update_level(&world->sim);
}

static void tick(GoreWorld *world, void *state) {
    Reload *reload = state;
    if (reload->bodies_wait && gore_world_player_has_control(world)) update_actors(world, reload);
}

const System reload_system = {
    .name = "reload", .state_size = sizeof(Reload), .end_load = end_load, .tick = tick};
