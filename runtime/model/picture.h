// Picture files, which load as models.
#pragma once

#include "model/import.h"

/// By its extension.
bool path_is_picture(const char *path);
/// Describes a rectangle 1 m tall that faces +Z.
bool picture_read(Import *import, Bytes file);
/// Null unless the model was read from a picture file.
const GoreTexture *model_picture(const Model *model);
