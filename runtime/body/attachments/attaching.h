// Putting a model on an actor, and keeping it there through a reload.
#pragma once

#include "body/attachments/attachments.h"

/// See gore_actor_attach. `def->model` is a path that needs no search. Null on failure.
Attachment *actor_attach(Simulation *sim, Actor *actor, const GoreAttachDef *def, Error *error);
/// Takes up the models that have been saved since they were attached. One that no longer loads
/// stays as it was, and this fails.
bool attachments_reload_models(Simulation *sim, Actor *actor, Error *error);
/// The actor was an `old`: moves its attachments to the body that it has now, and gives it
/// the armour that its type now declares.
void attachments_refit(Simulation *sim, Actor *actor, const EnemyType *old);
