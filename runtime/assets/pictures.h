// The designer's textures. Each is held as a model, and released with `assets_release_model`.
#pragma once

#include "assets/assets.h"

/// Null on failure.
ModelAsset *assets_picture(Assets *assets, const char *path, Error *error);
/// It repeats beyond its edges, and lasts as long as the asset.
const GoreTexture *picture_texture(const ModelAsset *picture);
/// Swaps it for its file as that is now, if that has been saved since and can be read.
void assets_refresh_picture(Assets *assets, ModelAsset **picture);
