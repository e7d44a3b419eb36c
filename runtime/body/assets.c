#include "body/assets.h"

#include "animation/pose.h"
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

ModelAsset *assets_given_model(const Assets *assets, const char *name) {
    for (int i = 0; i < assets->models.count; i++) {
        ModelAsset *asset = assets->models.items[i];
        if (asset->given && strcmp(asset->model->path, name) == 0) return asset;
    }
    return NULL;
}

bool assets_find(const Assets *assets, const char *folder, const char *name,
                 char path[PATH_CAPACITY]) {
    if (assets_given_model(assets, name)) return path_join(path, "", name);
    if (path_join(path, folder, name) && file_stamp(&assets->files, path)) return true;
    for (int i = 0; i < assets->search_paths.count; i++) {
        if (path_join(path, assets->search_paths.items[i], name) &&
            file_stamp(&assets->files, path))
            return true;
    }
    path_join(path, folder, name);
    return false;
}

static uint64_t file_key(const Assets *assets, const char *path, uint64_t seed) {
    const ModelAsset *given = assets_given_model(assets, path);
    if (given) return given->key + seed;
    return hash_bytes(path, strlen(path), seed + file_stamp(&assets->files, path));
}

static void log_warnings(const GoreLog *log, const Model *model) {
    for (int i = 0; log->write && i < model->warning_count; i++) {
        Error warning;
        error_format(&warning, GORE_BAD_FILE, "%s: %s", model->path, model->warnings[i]);
        log->write(log->context, GORE_LOG_WARNING, warning.message);
    }
}

ModelAsset *assets_model(Assets *assets, const char *path, Error *error) {
    uint64_t key = file_key(assets, path, 0);
    for (int i = 0; i < assets->models.count; i++) {
        if (assets->models.items[i]->key != key) continue;
        assets->models.items[i]->holders++;
        return assets->models.items[i];
    }
    Model *model = model_load(assets->allocator, &assets->files, path, error);
    if (!model) return NULL;
    ModelAsset *asset = MEMORY_NEW(assets->allocator, ModelAsset, 1);
    if (!asset || !ARRAY_PUSH(assets->allocator, &assets->models, asset)) {
        memory_free(assets->allocator, asset);
        model_destroy(model);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *asset = (ModelAsset){.model = model, .key = key, .holders = 1};
    log_warnings(&assets->log, model);
    return asset;
}

void assets_release_model(Assets *assets, ModelAsset *model) {
    if (!model || --model->holders > 0) return;
    ARRAY_REMOVE_VALUE(&assets->models, model);
    model_destroy(model->model);
    memory_free(assets->allocator, model);
}

static bool gather_clips(Assets *assets, Character *character, const CharacterDef *def,
                         Error *error) {
    const Model *model = character->model->model;
    character->clips = model->clips;
    character->clip_count = model->clip_count;
    for (int i = 0; i < def->clip_path_count; i++) {
        character->clip_files[i] = assets_model(assets, def->clip_paths[i], error);
        Clip *added = NULL;
        int count = 0, before = character->clip_count;
        if (!character->clip_files[i] ||
            !model_borrow_clips(character->clip_files[i]->model, model, &character->arena, &added,
                                &count, error)) {
            return false;
        }
        Clip *all = ARENA_NEW(&character->arena, Clip, before + count);
        if (!all) return FAIL_MEMORY(error);
        for (int j = 0; j < before; j++) all[j] = character->clips[j];
        for (int j = 0; j < count; j++) all[before + j] = added[j];
        character->clips = all;
        character->clip_count += count;
    }
    return true;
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
    const float slack = 1.5f; // For what lies between samples, layers, and held props.
    const Anatomy *anatomy = character->anatomy;
    Transform *pose = ARENA_NEW(&character->arena, Transform, anatomy->skeleton.bone_count);
    Mat4 *skin = ARENA_NEW(&character->arena, Mat4, anatomy->skeleton.bone_count);
    if (!pose || !skin) return FAIL_MEMORY(error);
    character->spare_pose = pose;
    character->spare_skin = skin;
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
    character->reach = reach * slack;
    return true;
}

static bool derive(Assets *assets, Character *character, const CharacterDef *def, Error *error) {
    const GoreAllocator *allocator = assets->allocator;
    character->model = assets_model(assets, def->path, error);
    if (!character->model || !gather_clips(assets, character, def, error)) return false;
    character->anatomy = anatomy_build(allocator, character->model->model, &def->anatomy, error);
    if (!character->anatomy) return false;
    const Anatomy *anatomy = character->anatomy;
    character->innards = innards_build(allocator, anatomy, def->organs, def->organ_count, error);
    if (!character->innards) return false;
    character->sliced = sliced_model_build(allocator, anatomy, character->innards, error);
    if (!character->sliced) return false;
    character->ranges = ARENA_NEW(&character->arena, GoreMeshRange, anatomy->section_count);
    if (!character->ranges) return FAIL_MEMORY(error);
    for (int i = 0; i < anatomy->section_count; i++) {
        character->ranges[i] = anatomy->sections[i].range;
    }
    return measure_reach(character, error);
}

Character *assets_character(Assets *assets, const CharacterDef *def, Error *error) {
    if (def->clip_path_count > CHARACTER_MAX_CLIP_FILES) {
        error_format(error, GORE_LIMIT_REACHED, "%d clip files; the limit is %d",
                     def->clip_path_count, CHARACTER_MAX_CLIP_FILES);
        return NULL;
    }
    uint64_t key = file_key(assets, def->path, def->overrides_key);
    for (int i = 0; i < def->clip_path_count; i++) key = file_key(assets, def->clip_paths[i], key);
    for (int i = 0; i < assets->characters.count; i++) {
        if (assets->characters.items[i]->key != key) continue;
        assets->characters.items[i]->holders++;
        return assets->characters.items[i];
    }
    Character *character = MEMORY_NEW(assets->allocator, Character, 1);
    if (!character || !ARRAY_PUSH(assets->allocator, &assets->characters, character)) {
        memory_free(assets->allocator, character);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *character = (Character){
        .key = key, .holders = 1, .assets = assets, .arena = {.allocator = assets->allocator}};
    if (derive(assets, character, def, error)) return character;
    assets_release_character(assets, character);
    return NULL;
}

void assets_release_character(Assets *assets, Character *character) {
    if (!character || --character->holders > 0) return;
    ARRAY_REMOVE_VALUE(&assets->characters, character);
    if (character->sliced) sliced_model_destroy(character->sliced);
    if (character->innards) innards_destroy(character->innards);
    if (character->anatomy) anatomy_destroy(character->anatomy);
    for (int i = 0; i < CHARACTER_MAX_CLIP_FILES; i++) {
        assets_release_model(assets, character->clip_files[i]);
    }
    assets_release_model(assets, character->model);
    arena_free(&character->arena);
    memory_free(assets->allocator, character);
}

void assets_free(Assets *assets) {
    for (int i = 0; i < assets->search_paths.count; i++) {
        memory_free(assets->allocator, assets->search_paths.items[i]);
    }
    ARRAY_FREE(assets->allocator, &assets->search_paths);
    ARRAY_FREE(assets->allocator, &assets->models);
    ARRAY_FREE(assets->allocator, &assets->characters);
}

const Clip *character_find_clip(const Character *character, const char *name, Error *error) {
    // Backwards, so that a clip from a separate file beats the model's own.
    Suggestion suggestion = {.word = name};
    for (int i = character->clip_count - 1; i >= 0; i--) {
        if (strcmp(character->clips[i].name, name) == 0) return &character->clips[i];
        suggestion_consider(&suggestion, character->clips[i].name);
    }
    error_format(error, GORE_NOT_FOUND, "%s has no clip \"%s\"%s",
                 path_file_name(character->model->model->path), name,
                 suggestion_phrase(&suggestion));
    return NULL;
}
