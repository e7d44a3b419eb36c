#include "api/workbench/actor_snapshot.h"

#include "body/chains/chains_state.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/lifetime/model_swap.h"
#include "body/pieces/dismember.h"
#include "body/posing/pose_controls.h"
#include "body/ragdolls/ragdoll.h"
#include "body/ragdolls/reaction.h"

#include <string.h>

static GoreWound *copy_wounds(const Simulation *sim, const Actor *actor) {
    GoreWound *wounds =
        actor->wounds ? MEMORY_NEW(&sim->blocks.allocator, GoreWound, GORE_MAX_WOUNDS) : NULL;
    return wounds ? memcpy(wounds, actor->wounds, GORE_MAX_WOUNDS * sizeof *wounds) : NULL;
}

static Chains *copy_chains(const Simulation *sim, const Chains *chains) {
    Chains *copy = chains ? MEMORY_NEW(sim->allocator, Chains, 1) : NULL;
    if (!copy) return NULL;
    *copy = *chains;
    copy->path = spline_copy(&chains->path, sim->allocator);
    memset(&copy->children, 0, sizeof copy->children);
    if (!ARRAY_RESERVE(sim->allocator, &copy->children, chains->children.count)) return copy;
    for (int i = 0; i < chains->children.count; i++) {
        ChainChild child = chains->children.items[i];
        child.path = spline_copy(&child.path, sim->allocator);
        copy->children.items[copy->children.count++] = child;
    }
    return copy;
}

static Flinch *take_flinch(Simulation *sim, const Actor *actor) {
    size_t skin_size = (size_t)actor_anatomy(actor)->skeleton.bone_count * sizeof(Mat4);
    Flinch *flinch = memory_allocate(sim->allocator, 1, sizeof *flinch + skin_size);
    if (!flinch) return NULL;
    Actor unfaded = *actor;
    unfaded.reaction_left = INFINITY;
    actor_past_skin(sim, &unfaded, 0, flinch->skin);
    for (int link = 0; link < actor->flesh->part_count; link++) {
        RigidBodyState state;
        physics_state(sim->physics, (Target){actor->ragdoll, link}, &state);
        flinch->velocities[actor->flesh->parts[link].part] =
            (RigidVelocity){state.pose.position, state.velocity, state.spin};
    }
    return flinch;
}

ActorSnapshot actor_snapshot_take(Simulation *sim, const Actor *actor, bool whole) {
    ActorSnapshot snapshot = {*actor, actor->flesh->slices, NULL};
    actor->type->ref_count++;
    snapshot.actor.posing = pose_controls_copy(sim, actor);
    snapshot.actor.springs = NULL;
    snapshot.actor.chains = copy_chains(sim, actor->chains);
    snapshot.actor.wounds = whole ? copy_wounds(sim, actor) : NULL;
    if (whole && actor_is_reacting(actor)) snapshot.flinch = take_flinch(sim, actor);
    return snapshot;
}

void actor_snapshot_free(Simulation *sim, ActorSnapshot *snapshot) {
    if (snapshot->actor.chains) chains_destroy(sim, &snapshot->actor);
    memory_free(sim->allocator, snapshot->actor.posing);
    memory_free(&sim->blocks.allocator, snapshot->actor.wounds);
    memory_free(sim->allocator, snapshot->flinch);
    enemy_type_release(&sim->assets, snapshot->actor.type);
}

static bool has_same_body(const ActorSnapshot *snapshot, const Actor *actor) {
    return actor_character(&snapshot->actor)->key == actor_character(actor)->key;
}

void actor_snapshot_restore_motion(const ActorSnapshot *snapshot, Simulation *sim, Actor *actor) {
    const Actor *saved = &snapshot->actor;
    actor->position = saved->position;
    actor->velocity = saved->velocity;
    actor->facing = saved->facing;
    actor->turn = saved->turn;
    actor->walk = saved->walk;
    actor->animator = saved->animator;
    animator_swap_clips(&actor->animator, saved->type, actor->type);
    actor->skin_is_current = false;
    if (!has_same_body(snapshot, actor)) return;
    memory_free(sim->allocator, actor->posing);
    actor->posing = pose_controls_copy(sim, saved);
    if (actor->chains) chains_destroy(sim, actor);
    actor->chains = copy_chains(sim, saved->chains);
}

/// A free cut becomes a separation at the nearest seam.
static void remove_lost_slices(const ActorSnapshot *snapshot, Simulation *sim, Actor *actor) {
    const SlicedModel *sliced = actor_character(&snapshot->actor)->sliced;
    GoreSeverDef def = gore_sever_def();
    for (int i = 1; i < sliced->slice_count; i++) {
        if (snapshot->slices & bit(i) || !(snapshot->slices & bit(sliced->slices[i].parent)))
            continue;
        PieceList pieces = {0};
        Error ignored;
        arena_reset(&sim->scratch);
        actor_sever(sim, actor, sliced->slices[i].name, &def, &pieces, &ignored);
        for (int j = 0; j < pieces.count; j++) actor_destroy(sim, pieces.actors[j]);
    }
}

static void restore_injuries(const ActorSnapshot *snapshot, Simulation *sim, Actor *actor) {
    const Actor *saved = &snapshot->actor;
    actor->damaged |= saved->damaged;
    memcpy(actor->wear, saved->wear, sizeof actor->wear);
    memory_free(&sim->blocks.allocator, actor->wounds);
    actor->wounds = copy_wounds(sim, saved);
    actor->wound_count = actor->wounds ? saved->wound_count : 0;
    for (int i = actor->shed_count; i < saved->shed_count; i++)
        actor->shed[actor->shed_count++] = (Shed){.bone = saved->shed[i].bone};
    Error ignored;
    reaction_stop(sim, actor);
    if (snapshot->flinch && ragdoll_create(sim, actor->type, actor->flesh, snapshot->flinch->skin,
                                           snapshot->flinch->velocities, &actor->ragdoll, &ignored))
        actor->reaction_left = saved->reaction_left;
}

void actor_snapshot_restore(const ActorSnapshot *snapshot, Simulation *sim, Actor *actor) {
    const Actor *saved = &snapshot->actor;
    actor_snapshot_restore_motion(snapshot, sim, actor);
    if (strcmp(saved->type->name, actor->type->name) == 0) remove_lost_slices(snapshot, sim, actor);
    if (has_same_body(snapshot, actor)) restore_injuries(snapshot, sim, actor);
    // It keeps its share of its health, as it does through a reload.
    actor->health = saved->health * (actor->type->health / saved->type->health);
    actor->stagger_left = saved->stagger_left;
    actor->skin_is_current = false;
}
