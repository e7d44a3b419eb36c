#include "assets/assets.h"

#include "anatomy/grid/flesh_grid.h"
#include "animation/pose.h"
#include "assets/clips/clip_files.h"
#include "assets/clips/clip_rigs.h"
#include "assets/level_mesh.h"
#include "assets/regions.h"
#include "assets/sockets.h"
#include "assets/worn_meshes.h"
#include "base/host_state.h"
#include "base/math.h"
#include "base/random.h"
#include "base/text.h"

#include <string.h>

bool assets_add_search_path(Assets *assets, const char *folder) {
    size_t size = strlen(folder) + 1;
    char *copy = MEMORY_NEW(assets->allocator, char, size);
    if (!copy) return false;
    memcpy(copy, folder, size);
    if (ARRAY_PUSH(assets->allocator, &assets->search_paths, copy)) return true;
    memory_free(assets->allocator, copy);
    return false;
}

ModelAsset *assets_host_model(const Assets *assets, const char *name) {
    for (int i = 0; i < assets->models.count; i++) {
        ModelAsset *asset = assets->models.items[i];
        if (asset->from_host && !asset->outdated && !asset->discarded &&
            strcmp(asset->model->path, name) == 0)
            return asset;
    }
    return NULL;
}

bool assets_find(const Assets *assets, const char *folder, const char *name,
                 char path[PATH_CAPACITY]) {
    if (assets_host_model(assets, name)) return path_join(path, "", name);
    if (path_join(path, folder, name) && file_stamp(&assets->files, path)) return true;
    for (int i = 0; i < assets->search_paths.count; i++) {
        if (path_join(path, assets->search_paths.items[i], name) &&
            file_stamp(&assets->files, path))
            return true;
    }
    path_join(path, folder, name);
    return false;
}

static void destroy_model(Assets *assets, ModelAsset *asset) {
    ARRAY_REMOVE_VALUE(&assets->models, asset);
    ARRAY_FREE(assets->allocator, &asset->files);
    if (asset->humanoid) anatomy_destroy(asset->humanoid);
    assets_free_level_meshes(assets, asset);
    assets_free_prop_models(assets, asset);
    assets_free_clip_rigs(assets, asset);
    model_destroy(asset->model);
    memory_free(assets->allocator, asset);
}

bool assets_model_has_changed(const Assets *assets, const ModelAsset *asset) {
    bool changed = asset->outdated;
    for (int i = 0; !changed && i < asset->files.count; i++)
        changed =
            file_stamp(&assets->files, asset->files.items[i].path) != asset->files.items[i].stamp;
    return changed;
}

/// Marks it as outdated if it is. One that nothing holds is then destroyed, as is a failed one.
static bool check_current(Assets *assets, ModelAsset *asset) {
    asset->outdated = assets_model_has_changed(assets, asset);
    bool current = !asset->outdated && asset->model;
    if (!current && asset->ref_count == 0) destroy_model(assets, asset);
    return current;
}

static void log_warnings(const GoreLog *log, const char *path, const char **warnings, int count) {
    for (int i = 0; log->write && i < count; i++) {
        Error warning;
        error_format(&warning, GORE_BAD_FILE, "%s: %s", path, warnings[i]);
        HOST_CALL(log->write(log->context, GORE_LOG_WARNING, warning.message));
    }
}

static void log_late_import(const GoreLog *log, const char *path) {
    Error warning;
    error_format(&warning, GORE_OK,
                 "%s: a frame had to wait while this was loaded; name it, or the enemy that uses "
                 "it, in gore.preload",
                 path);
    if (log->write) HOST_CALL(log->write(log->context, GORE_LOG_WARNING, warning.message));
}

static ModelAsset *import_model(Assets *assets, const char *path, Error *error) {
    ModelAsset *asset = MEMORY_NEW(assets->allocator, ModelAsset, 1);
    if (!asset || !watched_files_add(assets->allocator, &assets->files, &asset->files, path) ||
        !ARRAY_PUSH(assets->allocator, &assets->models, asset)) {
        if (asset) destroy_model(assets, asset);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    asset->model = model_load_watching(assets->allocator, &assets->files, &asset->files,
                                       assets->stock_folder, path, error);
    if (!asset->model) return NULL;
    for (int i = 0; i < asset->files.count; i++) {
        const WatchedFile *file = &asset->files.items[i];
        asset->key = hash_bytes(file->path, strlen(file->path), asset->key + file->stamp);
    }
    log_warnings(&assets->log, asset->model->path, asset->model->warnings,
                 asset->model->warning_count);
    if (assets->in_play) log_late_import(&assets->log, path);
    return asset;
}

ModelAsset *assets_model(Assets *assets, const char *path, Error *error) {
    ModelAsset *found = assets_host_model(assets, path);
    for (int i = assets->models.count - 1; !found && i >= 0; i--) {
        ModelAsset *asset = assets->models.items[i];
        if (!asset->from_host && strcmp(asset->files.items[0].path, path) == 0 &&
            check_current(assets, asset))
            found = asset;
    }
    if (!found) found = import_model(assets, path, error);
    if (!found) return NULL;
    found->ref_count++;
    found->discarded = false;
    return found;
}

bool assets_preload(Assets *assets, const char *path, Error *error) {
    ModelAsset *asset = assets_model(assets, path, error);
    if (!asset) return false;
    asset->preloaded = true;
    assets_prepare_if_prop(assets, asset);
    assets_release_model(assets, asset);
    return true;
}

void assets_discard_model(Assets *assets, ModelAsset *model) {
    // A host's model is held by its name; any other is held here, so that releasing can free it.
    if (!model->from_host || model != assets_host_model(assets, model->model->path))
        model->ref_count++;
    model->discarded = true;
    assets_release_model(assets, model);
}

void assets_release_model(Assets *assets, ModelAsset *model) {
    if (!model || --model->ref_count > 0) return;
    model->recently_used = true;
    if (model->outdated || model->discarded || model->from_host ||
        !(assets->keeps_unused || model->preloaded))
        destroy_model(assets, model);
}

void assets_check_files(Assets *assets) {
    for (int i = assets->models.count - 1; i >= 0; i--)
        check_current(assets, assets->models.items[i]);
}

void assets_free_unused(Assets *assets) {
    for (int i = assets->models.count - 1; i >= 0; i--) {
        ModelAsset *asset = assets->models.items[i];
        bool unused =
            asset->model && asset->ref_count == 0 && !asset->recently_used && !asset->preloaded;
        asset->recently_used = false;
        if (unused) destroy_model(assets, asset);
    }
}

static float pose_reach(const Anatomy *anatomy, const Transform *pose, Mat4 *skin) {
    Mat4 origin = m4_identity();
    pose_to_skin(&anatomy->skeleton, pose, &origin, skin);
    float reach = 0;
    for (int i = 0; i < anatomy->hull_count; i++) {
        const BoneHull *hull = &anatomy->hulls[i];
        Vec3 center = m4_point(&skin[hull->bone], hull->hull.center);
        reach = fmaxf(reach, v3_length(center) + hull->hull.radius);
    }
    return reach;
}

static bool measure_reach(Character *character, Error *error) {
    enum { SAMPLES_IN_A_CLIP = 4 };
    const float margin = 1.5f; // For what lies between samples, layers, and held props.
    const Anatomy *anatomy = character->anatomy;
    Transform *pose = ARENA_NEW(&character->arena, Transform, anatomy->skeleton.bone_count);
    Mat4 *skin = ARENA_NEW(&character->arena, Mat4, anatomy->skeleton.bone_count);
    if (!pose || !skin) return FAIL_MEMORY(error);
    character->scratch_pose = pose;
    character->scratch_skin = skin;
    pose_set_rest(&anatomy->skeleton, pose);
    float reach = pose_reach(anatomy, pose, skin);
    for (int i = 0; i < character->clip_count; i++) {
        const Clip *clip = &character->clips[i];
        pose_set_rest(&anatomy->skeleton, pose);
        for (int sample = 1; sample <= SAMPLES_IN_A_CLIP; sample++) {
            pose_sample(clip, clip->duration * (float)sample / SAMPLES_IN_A_CLIP, pose);
            reach = fmaxf(reach, pose_reach(anatomy, pose, skin));
        }
    }
    character->reach = reach * margin;
    return true;
}

float character_size(const Character *character) {
    const float man_height = 1.8f, man_mass = 75;
    const Anatomy *anatomy = character->anatomy;
    return anatomy->kind == BODY_HUMANOID ? anatomy->height / man_height
                                          : cbrtf(anatomy->mass / man_mass);
}

static bool break_bones(const GoreAllocator *allocator, Character *character, Error *error) {
    const float shard_size = 0.028f; // Metres, in a man.
    character->fracture =
        fracture_build(allocator, character->innards, shard_size * character_size(character));
    return character->fracture || FAIL_MEMORY(error);
}

static bool derive(Assets *assets, Character *character, const CharacterDef *def, Error *error) {
    const GoreAllocator *allocator = assets->allocator;
    character->anatomy = anatomy_build_undressed(allocator, character->model->model, def, error);
    if (!character->anatomy) return false;
    const Anatomy *anatomy = character->anatomy;
    log_warnings(&assets->log, anatomy->model->path, anatomy->warnings, anatomy->warning_count);
    if (!character_gather_clips(character, def->clip_path_count, error)) return false;
    if (!character_build_innards(allocator, character, def, error) ||
        !break_bones(allocator, character, error))
        return false;
    character->sliced = sliced_model_build(allocator, anatomy, character->innards, error);
    if (!character->sliced) return false;
    character->grid = ARENA_NEW(&character->arena, FleshGrid, 1);
    if (!character->grid ||
        !flesh_grid_build(character->grid, anatomy, character->innards, &character->arena))
        return FAIL_MEMORY(error);
    if (!spring_rig_build(&character->springs, anatomy, def->springs, def->spring_count,
                          &character->arena, error))
        return false;
    character->ranges = ARENA_NEW(&character->arena, GoreMeshRange, anatomy->section_count);
    if (!character->ranges) return FAIL_MEMORY(error);
    for (int i = 0; i < anatomy->section_count; i++) {
        character->ranges[i] = anatomy->sections[i].range;
        // What can be knocked off is made ready to be a prop.
        if (section_own_bone(anatomy, &anatomy->sections[i]) >= 0 &&
            !assets_prop_model(assets, character->model, anatomy->sections[i].name, error))
            return false;
    }
    if (!character_wrap_bare_parts(character)) return FAIL_MEMORY(error);
    return measure_reach(character, error);
}

/// Gives the character its models, and the key that follows from them.
static bool take_models(Assets *assets, Character *character, const CharacterDef *def,
                        Error *error) {
    character->model = assets_model(assets, def->path, error);
    if (!character->model) return false;
    character->key = hash_bytes(&character->model->key, sizeof(uint64_t), def->overrides_key);
    for (int i = 0; i < def->worn_count; i++) {
        const char *mesh = own_worn_mesh(def, i);
        if (mesh) character->key = hash_bytes(mesh, strlen(mesh) + 1, character->key);
    }
    for (int i = 0; i < def->clip_path_count; i++) {
        ModelAsset *file = character->clip_files[i] =
            assets_model(assets, def->clip_paths[i], error);
        if (!file) return false;
        character->key = hash_bytes(&file->key, sizeof file->key, character->key);
    }
    return character_take_organ_models(assets, character, def, error);
}

static Character *find_character(const Assets *assets, uint64_t key) {
    for (int i = 0; i < assets->characters.count; i++) {
        if (assets->characters.items[i]->key == key) return assets->characters.items[i];
    }
    return NULL;
}

Character *assets_character(Assets *assets, const CharacterDef *def, Error *error) {
    if (def->clip_path_count > CHARACTER_MAX_CLIP_FILES) {
        error_format(error, GORE_LIMIT_REACHED, "%d clip files; the limit is %d",
                     def->clip_path_count, CHARACTER_MAX_CLIP_FILES);
        return NULL;
    }
    Character *character = MEMORY_NEW(assets->allocator, Character, 1);
    if (!character) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *character = (Character){.ref_count = 1, .arena = {.allocator = assets->allocator}};
    bool has_models = take_models(assets, character, def, error);
    Character *cached = has_models ? find_character(assets, character->key) : NULL;
    if (has_models && !cached && derive(assets, character, def, error) &&
        (ARRAY_PUSH(assets->allocator, &assets->characters, character) || FAIL_MEMORY(error))) {
        return character;
    }
    assets_release_character(assets, character);
    if (cached) cached->ref_count++;
    return cached;
}

void assets_release_character(Assets *assets, Character *character) {
    if (!character || --character->ref_count > 0) return;
    ARRAY_REMOVE_VALUE(&assets->characters, character);
    if (character->fracture) fracture_destroy(character->fracture);
    if (character->sliced) sliced_model_destroy(character->sliced);
    if (character->innards) innards_destroy(character->innards);
    if (character->anatomy) anatomy_destroy(character->anatomy);
    for (int i = 0; i < CHARACTER_MAX_CLIP_FILES; i++) {
        assets_release_model(assets, character->clip_files[i]);
    }
    for (int i = 0; i < CHARACTER_MAX_ORGAN_MODELS; i++)
        assets_release_model(assets, character->organ_models[i]);
    assets_release_model(assets, character->model);
    arena_free(&character->arena);
    memory_free(assets->allocator, character);
}

void assets_free(Assets *assets) {
    while (assets->models.count > 0) destroy_model(assets, assets->models.items[0]);
    for (int i = 0; i < assets->search_paths.count; i++) {
        memory_free(assets->allocator, assets->search_paths.items[i]);
    }
    memory_free(assets->allocator, assets->stock_folder);
    ARRAY_FREE(assets->allocator, &assets->search_paths);
    ARRAY_FREE(assets->allocator, &assets->models);
    ARRAY_FREE(assets->allocator, &assets->characters);
}

const Clip *clip_named(const char *path, const Clip *clips, int count, const char *name,
                       Error *error) {
    Suggestion suggestion = {.word = name};
    for (int i = count - 1; i >= 0; i--) {
        if (strcmp(clips[i].name, name) == 0) return &clips[i];
        suggestion_consider(&suggestion, clips[i].name);
    }
    error_format(error, GORE_NOT_FOUND, "%s has no clip \"%s\"%s", path_file_name(path), name,
                 suggestion_phrase(&suggestion));
    return NULL;
}

const Clip *character_find_clip(const Character *character, const char *name, Error *error) {
    return clip_named(character->model->model->path, character->clips, character->clip_count, name,
                      error);
}
