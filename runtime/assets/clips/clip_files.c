#include "assets/clips/clip_files.h"

#include "anatomy/motion/retarget.h"
#include "anatomy/motion/retarget_align.h"

/// The first of the bones that a source of clips needs and this rig lacks, or HUMAN_NONE.
static HumanBone first_missing_bone(const Anatomy *anatomy) {
    const HumanBone needed[] = {HUMAN_HIPS, HUMAN_LEFT_UPPER_LEG,
                                human_bone(HUMAN_LEFT_UPPER_LEG, SIDE_RIGHT), HUMAN_LEFT_UPPER_ARM,
                                human_bone(HUMAN_LEFT_UPPER_ARM, SIDE_RIGHT)};
    for (int i = 0; i < COUNT_OF(needed); i++) {
        if (!human_has(anatomy, needed[i])) return needed[i];
    }
    return HUMAN_NONE;
}

static void describe_missing_bone(const Anatomy *anatomy, HumanBone bone, Error *error) {
    error_format(error, GORE_BAD_FILE,
                 anatomy->kind == BODY_HUMANOID ? "%s is a %s with no bone for \"%s\""
                                                : "%s is a %s, with no humanoid \"%s\"",
                 path_file_name(anatomy->model->path), body_kind_names[anatomy->kind],
                 human_bone_names[bone]);
}

const Anatomy *model_asset_humanoid(ModelAsset *asset, const GoreAllocator *allocator,
                                    Error *error) {
    // The skin is the better evidence, but a file of clips may have none, or only a face or a prop.
    for (int attempt = 0; !asset->humanoid && attempt < 2; attempt++) {
        Anatomy *anatomy = attempt == 0
                               ? anatomy_build(allocator, asset->model, NULL, error)
                               : anatomy_build_from_skeleton(allocator, asset->model, error);
        if (!anatomy && error->code == GORE_OUT_OF_MEMORY) return NULL;
        if (!anatomy) continue;
        if (first_missing_bone(anatomy) == HUMAN_NONE) {
            asset->humanoid = anatomy;
            break;
        }
        describe_missing_bone(anatomy, first_missing_bone(anatomy), error);
        anatomy_destroy(anatomy);
    }
    return asset->humanoid;
}

/// Another export of the same rig is copied key for key, which keeps all that it animates. Between
/// two different humanoids, clips are retargeted. Any other pair goes by the bones' names.
static bool convert_clips(Character *character, ModelAsset *file, Clip **clips, Error *error) {
    const Anatomy *target = character->anatomy;
    const Model *model = file->model;
    Arena *arena = &character->arena;
    Error why_not = {0};
    bool same_rig = false;
    int count = 0;
    if (human_has(target, HUMAN_HIPS) &&
        !model_is_same_rig(model, target->model, target->humanoid.bones, HUMAN_BONE_COUNT,
                           arena->allocator, &same_rig))
        return FAIL_MEMORY(error);
    if (human_has(target, HUMAN_HIPS) && !same_rig) {
        const Anatomy *source = model_asset_humanoid(file, arena->allocator, &why_not);
        if (source) {
            *clips = ARENA_NEW(arena, Clip, model->clip_count);
            return (*clips && retarget_clips(source, model->clips, model->clip_count, target, arena,
                                             *clips)) ||
                   FAIL_MEMORY(error);
        }
        if (why_not.code == GORE_OUT_OF_MEMORY) return FAIL_MEMORY(error);
    }
    if (model_borrow_clips(model, target->model, arena, clips, &count, error)) return true;
    if (error->code == GORE_OUT_OF_MEMORY) return false;
    if (why_not.code == GORE_OK) describe_missing_bone(target, HUMAN_HIPS, &why_not);
    Error by_name = *error;
    return FAIL(error, GORE_BAD_FILE, "%s. Only humanoids are retargeted, and %s", by_name.message,
                why_not.message);
}

bool character_gather_clips(Character *character, int file_count, Error *error) {
    const Model *model = character->model->model;
    int total = model->clip_count;
    for (int i = 0; i < file_count; i++) total += character->clip_files[i]->model->clip_count;
    character->clips = ARENA_NEW(&character->arena, Clip, total);
    if (!character->clips) return FAIL_MEMORY(error);
    for (int i = 0; i < model->clip_count; i++)
        character->clips[character->clip_count++] = model->clips[i];
    for (int i = 0; i < file_count; i++) {
        ModelAsset *file = character->clip_files[i];
        Clip *added = NULL;
        if (!convert_clips(character, file, &added, error)) return false;
        for (int k = 0; k < file->model->clip_count; k++)
            character->clips[character->clip_count++] = added[k];
    }
    return true;
}
