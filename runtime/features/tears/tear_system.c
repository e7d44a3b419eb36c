#include "anatomy/limb_fractures.h"
#include "body/pieces/fracturing.h"
#include "body/posing/actor_pose.h"
#include "body/posing/flops.h"
#include "features/tears/tears.h"
#include "world/world_state.h"

/// Loose flesh sleeps once its body has, and it has moved less than so many metres for so many
/// steps.
static const float still_move = 1e-4f;
enum { STILL_STEPS = 8 };
static const float longest_dangle = 60; ///< Seconds.

GoreResult gore_actor_fracture(GoreWorld *world, GoreActorId actor, const char *part, bool *broke) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    bool ignored = false;
    arena_reset(&world->sim.scratch);
    return world_result(world, found && world_require(world, part, "part") &&
                                   actor_fracture(&world->sim, found, part,
                                                  broke ? broke : &ignored, &world->error));
}

GoreResult gore_actor_fractured(GoreWorld *world, GoreActorId actor, const char *part,
                                bool *fractured) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    return world_result(world, found && world_require(world, part, "part") &&
                                   world_require(world, fractured, "fractured") &&
                                   actor_is_fractured(found, part, fractured, &world->error));
}

GoreResult gore_actor_dangle(GoreWorld *world, GoreActorId piece, float seconds, bool *hangs) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, piece);
    if (!found || !number_check("seconds", seconds, 0, longest_dangle, &world->error))
        return world->error.code;
    Tears *tears = SYSTEM_STATE(world, tear);
    bool started = dangles_start(&tears->dangles, &world->sim, found, seconds);
    if (hangs) *hangs = started;
    return GORE_OK;
}

float tears_prominence(const Simulation *sim, const Actor *actor) {
    if (actor->flesh->stump_count == 0 && !actor->flesh->fractures) return 0;
    RigidBodyState root = {.pose = {.position = actor->position}};
    if (actor->limp) physics_state(sim->physics, (Target){actor->ragdoll, 0}, &root);
    // Tatters are as large on a hand as on a body, so the enemy's height is what counts.
    float height = actor_height(actor);
    if (sim->viewer.exists)
        return height / (height + v3_distance(root.pose.position, sim->viewer.eye));
    return (float)actor->number; // With no one watching, the newest.
}

Quiver *tears_quiver(Tears *tears, Handle actor) {
    for (Quiver *quiver = tears->quivers; quiver < tears->quivers + MOST_QUIVERING; quiver++) {
        if (handle_equal(quiver->actor, actor)) return quiver;
    }
    return NULL;
}

/// An insertion sort keeps the most prominent. Returns how many.
static int rank(const Simulation *sim, Candidate chosen[MOST_TATTERED + 1]) {
    int count = 0;
    FOR_EACH_ACTOR(sim, actor) {
        float prominence = actor->damaged ? tears_prominence(sim, actor) : 0;
        if (prominence == 0) continue;
        int place = count;
        for (; place > 0 && chosen[place - 1].priority < prominence; place--)
            chosen[place] = chosen[place - 1];
        chosen[place] = (Candidate){actor, prominence};
        count += count < MOST_TATTERED;
    }
    return count;
}

/// So that it is drawn the same between steps too, and a host has nothing to upload.
static void hold_still(Quiver *quiver) {
    for (int i = 0; i < quiver->strands.count; i++)
        quiver->strands.items[i].before = quiver->strands.items[i].now;
    for (int axis = 0; axis < 3; axis++)
        quiver->wobble.previous_strain[axis] = quiver->wobble.strain[axis];
}

static void step_quiver(Simulation *sim, Quiver *quiver, const Actor *actor) {
    if (!actor->was_asleep) quiver->still_steps = 0;
    if (quiver->still_steps >= STILL_STEPS) return;
    float moved = 0;
    if (actor->flesh->slices) {
        // The actor's cached pose is left alone, so that play cannot depend on who is simulated.
        arena_reset(&sim->spring_scratch);
        actor_past_skin(sim, actor, 0, sim->scratch_skin);
        const Mat4 *skin =
            flesh_jointed_skin(actor->flesh, sim->scratch_skin, &sim->spring_scratch);
        if (skin) moved = strands_step(&quiver->strands, sim, actor, skin);
    } else {
        moved = wobble_step(&quiver->wobble, sim, actor);
    }
    quiver->still_steps = moved < still_move ? quiver->still_steps + 1 : 0;
    if (quiver->still_steps == STILL_STEPS) hold_still(quiver);
}

static void before_step(GoreWorld *world, void *state) {
    dangles_tie(&((Tears *)state)->dangles, &world->sim);
}

static void after_step(GoreWorld *world, void *state) {
    Tears *tears = state;
    dangles_untie(&tears->dangles, &world->sim);
    FOR_EACH_ACTOR(&world->sim, actor) {
        if (actor->flesh->fractures) flops_step(&world->sim, actor);
    }
    Candidate chosen[MOST_TATTERED + 1];
    int count = rank(&world->sim, chosen);
    tears->newest_ranked = world->sim.actors_made;
    tears->least_tattered = count == MOST_TATTERED ? chosen[count - 1].priority : 0;
    if (count > MOST_QUIVERING) count = MOST_QUIVERING;
    for (Quiver *quiver = tears->quivers; quiver < tears->quivers + MOST_QUIVERING; quiver++) {
        bool stays = false;
        for (int i = 0; i < count; i++) stays |= handle_equal(chosen[i].actor->id, quiver->actor);
        if (!stays) quiver->actor = (Handle){0};
    }
    for (int i = 0; i < count; i++) {
        Quiver *quiver = tears_quiver(tears, chosen[i].actor->id);
        if (!quiver) {
            quiver = tears_quiver(tears, (Handle){0});
            *quiver = (Quiver){.actor = chosen[i].actor->id};
        }
        step_quiver(&world->sim, quiver, chosen[i].actor);
    }
}

static void reset(GoreWorld *world, void *state) {
    (void)world;
    Tears *tears = state;
    tears->dangles.count = 0;
    tears->least_tattered = 0;
    tears->newest_ranked = 0;
    for (int i = 0; i < MOST_QUIVERING; i++) tears->quivers[i].actor = (Handle){0};
}

static void end_load(GoreWorld *world, void *state, bool succeeded) {
    (void)world;
    (void)succeeded;
    Tears *tears = state;
    if (!tears->tubes.mesh.vertices) strand_mesh_build(&tears->tubes);
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    Tears *tears = state;
    for (Quiver *quiver = tears->quivers; quiver < tears->quivers + MOST_QUIVERING; quiver++) {
        for (int i = 0; i < quiver->strands.count; i++) {
            for (int joint = 0; joint < STRAND_JOINTS; joint++) {
                translate_point(&quiver->strands.items[i].now.joints[joint], offset);
                translate_point(&quiver->strands.items[i].before.joints[joint], offset);
            }
        }
    }
}

const System tear_system = {.name = "tear",
                            .state_size = sizeof(Tears),
                            .reset = reset,
                            .end_load = end_load,
                            .save = tears_save,
                            .restore = tears_restore,
                            .translate = translate,
                            .before_step = before_step,
                            .after_step = after_step,
                            .style_item = tears_style_item,
                            .draw_actor = tears_draw_actor};
