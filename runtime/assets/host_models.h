// The models that a host has made from arrays. The assets hold each until it is replaced.
#pragma once

#include "assets/assets.h"

/// Takes `model`, even on failure, in place of any of the same name.
bool assets_add_host_model(Assets *assets, Model *model, Error *error);
