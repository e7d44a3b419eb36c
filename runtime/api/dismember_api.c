// The public calls that take actors apart.
#include "body/family.h"
#include "body/pieces/dismember.h"
#include "body/ragdolls/ragdoll.h"
#include "body/wounds/wounds.h"
#include "world/world_state.h"

/// Ends the life of an actor that has lost too much, and hands the pieces to the host.
static GoreResult finish(GoreWorld *world, Actor *actor, const char *cause, bool succeeded,
                         const PieceList *made, GorePieces *pieces) {
    if (actor->alive && ((actor->limp && !actor_is_down(actor)) || actor_lacks_vitals(actor))) {
        actor_die(&world->sim, actor, cause, NULL);
        succeeded = actor_go_limp(&world->sim, actor, &world->error) && succeeded;
    }
    Replies *replies = &world->replies;
    if (succeeded && !ARRAY_RESERVE(&world->allocator, &replies->pieces, made->count)) {
        succeeded = FAIL_MEMORY(&world->error);
    }
    if (!succeeded || !pieces) return world_result(world, succeeded);
    for (int i = 0; i < made->count; i++) {
        int place = i;
        for (; place > 0; place--) {
            const Actor *before = world_actor(world, replies->pieces.items[place - 1]);
            if (before->flesh->mass >= made->actors[i]->flesh->mass) break;
            replies->pieces.items[place] = replies->pieces.items[place - 1];
        }
        replies->pieces.items[place] = ID_OF(GoreActorId, made->actors[i]->id);
    }
    *pieces = (GorePieces){replies->pieces.items, (uint32_t)made->count};
    return GORE_OK;
}

typedef bool NamedLoss(Simulation *sim, Actor *actor, const char *name, const GoreSeverDef *def,
                       PieceList *pieces, Error *error);
typedef bool WholeLoss(Simulation *sim, Actor *actor, const GoreSeverDef *def, PieceList *pieces,
                       Error *error);

/// One way of coming apart: of something named, or of the whole body.
typedef struct Dismemberment {
    const char *cause;
    NamedLoss *of_named;
    WholeLoss *of_whole;
} Dismemberment;

static GoreResult dismember(GoreWorld *world, GoreActorId id, Dismemberment action,
                            const char *name, const GoreSeverDef *given, GorePieces *pieces) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreSeverDef def = gore_sever_def();
    Actor *actor = world_actor(world, id);
    if (!actor || (action.of_named && !world_require(world, name, "part")) ||
        !world_begin(world, sever_fields, given, &def)) {
        return world->error.code;
    }
    PieceList made = {0};
    bool succeeded = action.of_named
                         ? action.of_named(&world->sim, actor, name, &def, &made, &world->error)
                         : action.of_whole(&world->sim, actor, &def, &made, &world->error);
    return finish(world, actor, action.cause, succeeded, &made, pieces);
}

GoreResult gore_actor_sever(GoreWorld *world, GoreActorId actor, const char *part,
                            const GoreSeverDef *def, GorePieces *pieces) {
    return dismember(world, actor, (Dismemberment){"sever", actor_sever, NULL}, part, def, pieces);
}

GoreResult gore_actor_burst(GoreWorld *world, GoreActorId actor, const char *part,
                            const GoreSeverDef *def, GorePieces *pieces) {
    return dismember(world, actor, (Dismemberment){"burst", actor_burst, NULL}, part, def, pieces);
}

GoreResult gore_actor_rip_out(GoreWorld *world, GoreActorId actor, const char *organ,
                              const GoreSeverDef *def, GorePieces *pieces) {
    return dismember(world, actor, (Dismemberment){"rip_out", actor_rip_out, NULL}, organ, def,
                     pieces);
}

GoreResult gore_actor_tear(GoreWorld *world, GoreActorId actor, const GoreSeverDef *def,
                           GorePieces *pieces) {
    return dismember(world, actor, (Dismemberment){"tear", NULL, actor_tear}, NULL, def, pieces);
}

GoreResult gore_actor_gib(GoreWorld *world, GoreActorId actor, const GoreSeverDef *def,
                          GorePieces *pieces) {
    return dismember(world, actor, (Dismemberment){"gib", NULL, actor_gib}, NULL, def, pieces);
}

GoreResult gore_actor_cut(GoreWorld *world, GoreActorId actor, const GoreCutDef *def,
                          GorePieces *pieces) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreCutDef cut = gore_cut_def();
    Actor *found = world_actor(world, actor);
    if (!found || !world_require(world, def, "def") || !world_begin(world, cut_fields, def, &cut)) {
        return world->error.code;
    }
    PieceList made = {0};
    bool succeeded = actor_cut(&world->sim, found, &cut, &made, &world->error);
    return finish(world, found, "cut", succeeded, &made, pieces);
}

GoreResult gore_actor_wound(GoreWorld *world, GoreActorId actor, const GoreWoundDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreWoundDef wound = gore_wound_def();
    Actor *found = world_actor(world, actor);
    return world_result(world, found && world_require(world, def, "def") &&
                                   world_begin(world, wound_fields, def, &wound) &&
                                   actor_wound(&world->sim, found, &wound, &world->error));
}

GoreResult gore_actor_flesh(GoreWorld *world, GoreActorId actor, const char *part, float *share) {
    if (!world) return GORE_INVALID_ARGUMENT;
    const Actor *found = world_actor(world, actor);
    if (!found || !world_require(world, share, "share")) return world->error.code;
    uint64_t parts = part ? character_parts_named(actor_character(found), part) : UINT64_MAX;
    if (!parts) character_report_unknown(actor_character(found), "part", part, &world->error);
    if (parts) *share = actor_flesh_left(found, parts);
    return world_result(world, parts != 0);
}
