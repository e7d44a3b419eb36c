#include "assets/pictures.h"

#include "model/picture.h"

ModelAsset *assets_picture(Assets *assets, const char *path, Error *error) {
    if (path_is_picture(path) && !assets_host_model(assets, path))
        return assets_model(assets, path, error);
    error_format(error, GORE_BAD_FILE,
                 "%s: a texture must be a PNG, JPEG, WebP, TGA, BMP, GIF or PSD file", path);
    return NULL;
}

const GoreTexture *picture_texture(const ModelAsset *picture) {
    return model_picture(picture->model);
}

void assets_refresh_picture(Assets *assets, ModelAsset **picture) {
    if (!*picture || !(*picture)->outdated) return;
    Error ignored;
    ModelAsset *fresh = assets_picture(assets, (*picture)->model->path, &ignored);
    if (!fresh) return;
    assets_release_model(assets, *picture);
    *picture = fresh;
}
