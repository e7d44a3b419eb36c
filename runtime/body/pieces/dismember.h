// The ways of taking a body apart. Each appends what came off to `pieces`, and reports it. None
// ends the actor's life: the caller knows what to blame, and checks `actor_lacks_vitals`.
// See the gore_actor_ function of the same name for what each does.
#pragma once

#include "body/pieces/pieces.h"

bool actor_sever(Simulation *sim, Actor *actor, const char *name, const GoreSeverDef *def,
                 PieceList *pieces, Error *error);
/// Severs each of `parts` as its own entry in `defs` says, and makes the body that is left only
/// once.
bool actor_sever_parts(Simulation *sim, Actor *actor, uint64_t parts,
                       const GoreSeverDef defs[ANATOMY_MAX_PARTS], PieceList *pieces, Error *error);
bool actor_burst(Simulation *sim, Actor *actor, const char *name, const GoreSeverDef *def,
                 PieceList *pieces, Error *error);
bool actor_tear(Simulation *sim, Actor *actor, const GoreSeverDef *def, PieceList *pieces,
                Error *error);
bool actor_gib(Simulation *sim, Actor *actor, const GoreSeverDef *def, PieceList *pieces,
               Error *error);
bool actor_rip_out(Simulation *sim, Actor *actor, const char *name, const GoreSeverDef *def,
                   PieceList *pieces, Error *error);
bool actor_cut(Simulation *sim, Actor *actor, const GoreCutDef *def, PieceList *pieces,
               Error *error);
