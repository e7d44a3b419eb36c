#include "assets/staging.h"

#include "assets/level_mesh.h"
#include "assets/prop_model.h"
#include "base/host_state.h"

static bool copy_string(Arena *arena, const char **string) {
    if (!*string) return true;
    *string = arena_print(arena, "%s", *string);
    return *string != NULL;
}

bool staging_set_fallbacks(Staging *staging, const Fallbacks *fallbacks) {
    for (int role = 0; role < ROLE_COUNT; role++) {
        FallbackClip *copy = &staging->fallbacks.clips[role];
        *copy = fallbacks->clips[role];
        if (!copy_string(&staging->arena, &copy->model) ||
            !copy_string(&staging->arena, &copy->clip))
            return false;
    }
    return true;
}

/// Gives back the world's models, and empties the private Assets, which must own nothing more.
static void release_originals(Staging *staging, Assets *assets) {
    for (int i = 0; i < staging->originals.count; i++)
        assets_release_model(assets, staging->originals.items[i]);
    ARRAY_FREE(assets->allocator, &staging->originals);
    ARRAY_FREE(assets->allocator, &staging->assets.models);
    ARRAY_FREE(assets->allocator, &staging->assets.characters);
}

static void keep_warning(void *context, GoreLogLevel level, const char *message) {
    (void)level;
    Staging *staging = context;
    if (copy_string(&staging->arena, &message))
        (void)ARRAY_PUSH(staging->arena.allocator, &staging->warnings, message);
}

static void pass_on_warnings(Staging *staging, const GoreLog *log) {
    for (int i = 0; log->write && i < staging->warnings.count; i++)
        HOST_CALL(log->write(log->context, GORE_LOG_WARNING, staging->warnings.items[i]));
    ARRAY_FREE(staging->arena.allocator, &staging->warnings);
}

bool staging_begin(Staging *staging, Assets *assets) {
    const GoreAllocator *allocator = assets->allocator;
    int count = assets->models.count;
    // The search paths and the stock folder do not change once a world has been made.
    staging->assets = (Assets){.allocator = allocator,
                               .files = assets->files,
                               .log = {keep_warning, staging},
                               .search_paths = assets->search_paths,
                               .stock_folder = assets->stock_folder};
    staging->stand_ins = ARENA_NEW(&staging->arena, ModelAsset, count);
    if (!staging->stand_ins || !ARRAY_RESERVE(allocator, &staging->originals, count) ||
        !ARRAY_RESERVE(allocator, &staging->assets.models, count)) {
        release_originals(staging, assets);
        return false;
    }
    for (int i = 0; i < count; i++) {
        ModelAsset *original = assets->models.items[i];
        if (!original->model || original->outdated) continue;
        original->ref_count++;
        ModelAsset *stand_in = &staging->stand_ins[staging->originals.count];
        *stand_in = (ModelAsset){.model = original->model,
                                 .files = original->files,
                                 .key = original->key,
                                 .ref_count = 1, // So that it is never destroyed.
                                 .from_host = original->from_host};
        staging->originals.items[staging->originals.count++] = original;
        staging->assets.models.items[staging->assets.models.count++] = stand_in;
    }
    return true;
}

static void load_worn_models(Assets *assets, const CharacterDef *def, EnemyType *type) {
    Error ignored;
    for (int i = 0; i < def->worn_count; i++) {
        const WornModel *worn = &def->worn[i];
        if (worn->path) type->armor_models[i] = assets_model(assets, worn->path, &ignored);
        ModelAsset *asset = worn->path ? type->armor_models[i] : type->character->model;
        if (asset) assets_prop_model(assets, asset, worn->mesh, &ignored);
    }
}

void staging_load(Staging *staging) {
    Assets *assets = &staging->assets;
    Error ignored;
    if (staging->character.path) {
        staging->type = enemy_type_create(assets, "", &staging->character, &ignored);
        if (!staging->type) return;
        enemy_type_prepare_clips(assets, staging->type, &staging->fallbacks, 0, &ignored);
        load_worn_models(assets, &staging->character, staging->type);
        return;
    }
    staging->model = assets_model(assets, staging->path, &ignored);
    if (staging->model) assets_prepare_if_prop(assets, staging->model);
    if (!staging->model || staging->scale == 0) return;
    LevelMesh *level = assets_level_mesh(assets, staging->model, staging->scale, true, &ignored);
    if (level) level->preloaded = true;
    assets_release_level_mesh(assets, staging->model, level);
}

static ModelAsset *original_of(const Staging *staging, const ModelAsset *model) {
    for (int i = 0; i < staging->originals.count; i++) {
        if (model == &staging->stand_ins[i]) return staging->originals.items[i];
    }
    return NULL;
}

/// Moves a reference from a stand-in to its original.
static void rebind(const Staging *staging, ModelAsset **model) {
    ModelAsset *original = original_of(staging, *model);
    if (!original) return;
    original->ref_count++;
    *model = original;
}

static void rebind_all(Staging *staging) {
    rebind(staging, &staging->model);
    for (int role = 0; staging->type && role < ROLE_COUNT; role++)
        rebind(staging, &staging->type->clip_sources[role]);
    for (int i = 0; staging->type && i < ENEMY_MAX_ARMOR; i++)
        rebind(staging, &staging->type->armor_models[i]);
    for (int i = 0; i < staging->assets.characters.count; i++) {
        Character *character = staging->assets.characters.items[i];
        rebind(staging, &character->model);
        for (int k = 0; k < CHARACTER_MAX_CLIP_FILES; k++)
            rebind(staging, &character->clip_files[k]);
        for (int k = 0; k < CHARACTER_MAX_ORGAN_MODELS; k++)
            rebind(staging, &character->organ_models[k]);
    }
}

/// Gives the original what was derived from its stand-in, unless it has its own by now.
static void hand_over(Assets *assets, ModelAsset *stand_in, ModelAsset *original) {
    if (!original->humanoid) {
        original->humanoid = stand_in->humanoid;
    } else if (stand_in->humanoid) {
        anatomy_destroy(stand_in->humanoid);
    }
    assets_move_prop_models(stand_in, original);
    LevelMesh *level = stand_in->level_meshes, *known = original->level_meshes;
    while (level && known && known->scale != level->scale) known = known->next;
    if (level && !known) {
        level->next = original->level_meshes;
        original->level_meshes = level;
    } else {
        assets_free_level_meshes(assets, stand_in);
    }
}

static void release_loaded(Staging *staging, Assets *assets) {
    enemy_type_release(assets, staging->type);
    assets_release_model(assets, staging->model);
    staging->type = NULL;
    staging->model = NULL;
}

void staging_end(Staging *staging, Assets *assets) {
    Assets *loaded = &staging->assets;
    const GoreAllocator *allocator = assets->allocator;
    if (!ARRAY_RESERVE(allocator, &assets->models, assets->models.count + loaded->models.count) ||
        !ARRAY_RESERVE(allocator, &assets->characters,
                       assets->characters.count + loaded->characters.count))
        release_loaded(staging, loaded);
    rebind_all(staging);
    for (int i = 0; i < staging->originals.count; i++) {
        hand_over(assets, &staging->stand_ins[i], staging->originals.items[i]);
        ARRAY_REMOVE_VALUE(&loaded->models, &staging->stand_ins[i]);
    }
    assets_check_files(loaded); // Forgets the imports that failed.
    for (int i = 0; i < loaded->models.count; i++)
        assets->models.items[assets->models.count++] = loaded->models.items[i];
    for (int i = 0; i < loaded->characters.count; i++)
        assets->characters.items[assets->characters.count++] = loaded->characters.items[i];
    release_originals(staging, assets);
    pass_on_warnings(staging, &assets->log);
}

bool staging_is_outdated(const Staging *staging, const Assets *assets) {
    return (staging->model && assets_model_has_changed(assets, staging->model)) ||
           (staging->type && enemy_type_has_changed(assets, staging->type));
}

void staging_free(Staging *staging, Assets *assets) {
    release_loaded(staging, assets);
    arena_free(&staging->arena);
}
