// Bringing what is already in the world up to date after a load: actors, and the level's models.
#include "body/attachments/attaching.h"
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
        EnemyType *old = actor->type;
        old->ref_count++;
        if (type->character == actor_character(actor) && type->size == actor_size(actor)) {
            actor_set_type(&world->sim, actor, type);
        } else if (actor->alive && !reload->bodies_wait) {
            swap_body(&world->sim, actor, type);
        }
        if (actor->type != old) attachments_refit(&world->sim, actor, old);
        enemy_type_release(&world->sim.assets, old);
    }
}

static void report(Simulation *sim, const Error *error) {
    events_push(&sim->events, (GoreEvent){.type = GORE_EVENT_SCRIPT_ERROR,
                                          .message = error->message,
                                          .traceback = "",
                                          .file = "",
                                          .source = ""});
}

static void update_models(Simulation *sim) {
    Error error;
    for (uint32_t i = 0; i < sim->props.end; i++) {
        Prop *prop = pool_at(&sim->props, i);
        bool is_outdated = prop && prop->def.size > 0 && prop->model && prop->model->outdated;
        if (is_outdated && !prop_rebuild(sim, prop, &error)) report(sim, &error);
    }
    bool reloaded = true;
    FOR_EACH_ACTOR(sim, actor) reloaded &= attachments_reload_models(sim, actor, &error);
    if (!reloaded) report(sim, &error);
}

static void end_load(GoreWorld *world, void *state, bool succeeded) {
    if (!succeeded) return;
    update_actors(world, state);
    update_models(&world->sim);
}

static void tick(GoreWorld *world, void *state) {
    Reload *reload = state;
    if (reload->bodies_wait && gore_world_player_has_control(world)) update_actors(world, reload);
}

const System reload_system = {
    .name = "reload", .state_size = sizeof(Reload), .end_load = end_load, .tick = tick};
