#include "body/pieces/pieces.h"

#include "body/attachments/armor.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/ragdolls/ragdoll.h"
#include "body/wounds/wounds.h"

#include <string.h>

/// A vital part is lost once less than this share of its mass is left: a jaw can go, a face cannot.
static const float vital_share = 0.75f;

static float mass_of_part(const Flesh *flesh, int part) {
    int link = flesh_link_of(flesh, part);
    return link == NO_LINK || !flesh->slices ? 0 : flesh->parts[link].mass;
}

bool actor_lacks_vitals(const Actor *actor) {
    const Flesh *whole = actor_character(actor)->sliced->whole;
    if (!actor->alive) return false;
    if (actor->type->vital_organs & whole->inners & ~actor->flesh->inners) return true;
    for (int link = 0; link < whole->part_count; link++) {
        const FleshPart *part = &whole->parts[link];
        bool lost = mass_of_part(actor->flesh, part->part) < part->mass * vital_share;
        if (lost && (actor->type->vital_parts & bit(part->part))) return true;
    }
    return false;
}

/// Puts the flesh that the actor keeps first, and the rest after it by falling mass.
static void order_pieces(const Actor *actor, Flesh **flesh, int count) {
    int root = actor->flesh->parts[0].part;
    for (int i = 1; i < count; i++) {
        for (int j = i; j > 0 && flesh[j]->mass > flesh[j - 1]->mass; j--) {
            Flesh *heavier = flesh[j];
            flesh[j] = flesh[j - 1];
            flesh[j - 1] = heavier;
        }
    }
    int kept = 0;
    for (int i = 1; i < count; i++) {
        if (mass_of_part(flesh[i], root) > mass_of_part(flesh[kept], root)) kept = i;
    }
    Flesh *retained = flesh[kept];
    memmove(flesh + 1, flesh, (size_t)kept * sizeof(Flesh *));
    flesh[0] = retained;
}

/// Null if memory ran out.
static const RigidVelocity *part_velocities(Simulation *sim, Actor *actor, PieceList *pieces) {
    bool animated = handle_is_null(actor->ragdoll);
    if (animated && pieces->moving == actor) return pieces->velocities;
    RigidVelocity *velocities = ARENA_RAW(&sim->scratch, RigidVelocity, ANATOMY_MAX_PARTS);
    if (!velocities) return NULL;
    actor_part_velocities(sim, actor, velocities);
    pieces->moving = animated ? actor : NULL;
    return pieces->velocities = velocities;
}

/// Makes all that can fail: an actor and a ragdoll for each piece. `owners[0]` is the actor itself.
static bool prepare_owners(Simulation *sim, const Separation *separation, Actor **owners,
                           Handle *ragdolls, PieceList *pieces, Error *error) {
    Actor *actor = owners[0];
    actor_skin(sim, actor);
    const RigidVelocity *velocities = part_velocities(sim, actor, pieces);
    if (!velocities) return FAIL_MEMORY(error);
    for (int i = 0; i < separation->piece_count; i++) {
        if (i > 0) owners[i] = actor_create_piece(sim, actor, error);
        if (!owners[i]) return false;
        if (!actor_reserve_followers(sim, owners[i])) return FAIL_MEMORY(error);
        bool needs_ragdoll = i > 0 || !handle_is_null(actor->ragdoll);
        if (needs_ragdoll && !ragdoll_create(sim, actor->type, separation->pieces[i], actor->skin,
                                             velocities, &ragdolls[i], error)) {
            return false;
        }
    }
    return true;
}

/// Sends each link's constraints and forces with the piece that has most of its part.
static void transfer_constraints(Simulation *sim, const Separation *separation,
                                 Actor *const *owners, const Handle *ragdolls) {
    const Actor *actor = owners[0];
    for (int link = 0; actor->limp && link < actor->flesh->part_count; link++) {
        int part = actor->flesh->parts[link].part, owner = 0;
        for (int i = 1; i < separation->piece_count; i++) {
            if (mass_of_part(separation->pieces[i], part) >
                mass_of_part(separation->pieces[owner], part))
                owner = i;
        }
        int new_link = flesh_link_of(separation->pieces[owner], part);
        if (new_link == NO_LINK) continue;
        physics_constraints_transfer(sim->physics, (Target){actor->ragdoll, link},
                                     (Target){ragdolls[owner], new_link});
        for (int i = 0; i < sim->forces.count; i++) {
            Force *force = &sim->forces.items[i];
            if (handle_equal(force->actor, actor->id) && force->part == part)
                force->actor = owners[owner]->id;
        }
    }
}

static void report_slivers(Simulation *sim, const Actor *actor, const Separation *separation) {
    for (int i = 0; i < separation->sliver_count; i++) {
        const Sliver *sliver = &separation->slivers[i];
        GoreEvent event = actor_event(actor, GORE_EVENT_SLIVER);
        event.point = v3_to_public(m4_point(&actor->skin[sliver->bone], sliver->center));
        event.size = cbrtf(fabsf(sliver->volume) * 3 / (4 * PI)) * actor_size(actor);
        events_push(&sim->events, event);
    }
}

static void keep_flesh(Simulation *sim, Actor *actor, const Flesh *flesh, Handle ragdoll) {
    flesh_destroy(actor->flesh);
    actor->flesh = flesh;
    actor->damaged = true;
    if (actor->limp) {
        actor_attach_ragdoll(sim, actor, ragdoll, actor->skin);
    } else {
        physics_ragdoll_destroy(sim->physics, actor->ragdoll);
        actor->ragdoll = ragdoll;
        actor_fix_lost_bones(actor, actor->skin);
        // The lost bones are fixed where they are, so only a new ragdoll can change the pose.
        actor->skin_is_current = handle_is_null(ragdoll);
    }
}

/// Takes over `separation`, which `edit` made of the actor's flesh.
static bool share_out(Simulation *sim, Actor *actor, const FleshEdit *edit,
                      const Separation *separation, PieceList *pieces, Error *error) {
    int count = separation->piece_count;
    order_pieces(actor, separation->pieces, count);
    Actor **owners = ARENA_NEW(&sim->scratch, Actor *, count);
    Handle *ragdolls = ARENA_NEW(&sim->scratch, Handle, count);
    Actor **listed = ARENA_NEW(&sim->scratch, Actor *, pieces->count + count);
    History *history = history_extend(sim->allocator, actor->history, actor->flesh, edit,
                                      actor_anatomy(actor)->skeleton.bone_count);
    bool allocated = owners && ragdolls && listed && history;
    if (allocated) owners[0] = actor;
    if (!(allocated ? prepare_owners(sim, separation, owners, ragdolls, pieces, error)
                    : FAIL_MEMORY(error))) {
        for (int i = 0; i < count; i++) {
            flesh_destroy(separation->pieces[i]);
            if (allocated) physics_ragdoll_destroy(sim->physics, ragdolls[i]);
            if (allocated && i > 0 && owners[i]) actor_destroy(sim, owners[i]);
        }
        history_release(sim->allocator, history);
        return false;
    }

    history_release(sim->allocator, actor->history);
    actor->history = history;
    transfer_constraints(sim, separation, owners, ragdolls);
    report_slivers(sim, actor, separation);
    for (int i = 0; i < pieces->count; i++) listed[i] = pieces->actors[i];
    pieces->actors = listed;
    for (int i = 1; i < count; i++) {
        owners[i]->flesh = separation->pieces[i];
        owners[i]->history = history_retain(history);
        actor_attach_ragdoll(sim, owners[i], ragdolls[i], actor->skin);
        actor_drop_distant_wounds(owners[i]);
        listed[pieces->count++] = owners[i];
    }
    keep_flesh(sim, actor, separation->pieces[0], ragdolls[0]);
    attachments_share_out(owners, count);
    for (int i = 0; i < count; i++) actor_drop_unsupported_armor(sim, owners[i]);
    actor_drop_distant_wounds(actor);
    return true;
}

bool actor_split(Simulation *sim, Actor *actor, const FleshEdit *edit, PieceList *pieces,
                 Error *error) {
    Separation separation;
    return flesh_edit(actor->flesh, edit, &sim->scratch, &separation, error) &&
           (separation.piece_count == 0 || share_out(sim, actor, edit, &separation, pieces, error));
}
