// The ways of taking a body apart. Each appends what came off to `pieces`, and reports it. None
// ends the actor's life: the caller knows what to blame, and checks `actor_lacks_vitals`.
// See the gore_actor_ function of the same name for what each does.
#pragma once

#include "body/pieces/pieces.h"

bool actor_sever(Simulation *sim, Actor *actor, const char *name, const GoreSeverDef *def,
                 PieceList *pieces, Error *error);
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
