#include "assets/host_models.h"

#include "base/random.h"

bool assets_add_host_model(Assets *assets, Model *model, Error *error) {
    ModelAsset *replaced = assets_host_model(assets, model->path);
    ModelAsset *asset = MEMORY_NEW(assets->allocator, ModelAsset, 1);
    if (!asset || !ARRAY_PUSH(assets->allocator, &assets->models, asset)) {
        memory_free(assets->allocator, asset);
        model_destroy(model);
        return FAIL_MEMORY(error);
    }
    // No two models in memory share an address, and all that is derived from one holds it.
    uintptr_t address = (uintptr_t)model;
    *asset = (ModelAsset){.model = model,
                          .key = hash_bytes(&address, sizeof address, 0),
                          .ref_count = 1,
                          .from_host = true};
    if (replaced) replaced->outdated = true;
    assets_release_model(assets, replaced);
    return true;
}
