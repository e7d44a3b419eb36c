#include "tests/support/anatomy/sliced_character.h"

#include "animation/pose.h"
#include "tests/support/testing.h"

SlicedCharacter sliced_character_prepare(const Model *source, const PartOverride *parts,
                                         int part_count) {
    SlicedCharacter character = {.source = source, .scratch = {.allocator = &test_allocator}};
    AnatomyOverrides overrides = anatomy_overrides_default();
    overrides.height = 1.8f;
    overrides.parts = parts;
    overrides.part_count = part_count;
    Error error;
    character.anatomy = anatomy_build(&test_allocator, character.source, &overrides, &error);
    EXPECT(character.anatomy, "%s", error.message);
    character.innards = innards_build(&test_allocator, character.anatomy, NULL, 0, &error);
    EXPECT(character.innards, "%s", error.message);
    character.model =
        sliced_model_build(&test_allocator, character.anatomy, character.innards, &error);
    EXPECT(character.model, "%s", error.message);

    const Skeleton *skeleton = &character.anatomy->skeleton;
    Transform *pose = ARENA_NEW(&character.scratch, Transform, skeleton->bone_count);
    character.skin = ARENA_NEW(&character.scratch, Mat4, skeleton->bone_count);
    EXPECT(pose && character.skin, "out of memory");
    pose_set_rest(skeleton, pose);
    if (character.source->clip_count > 0) pose_sample(&character.source->clips[0], 0.3f, pose);
    Mat4 placement = m4_identity();
    pose_to_skin(skeleton, pose, &placement, character.skin);
    character.whole = measure_flesh(character.model->whole, character.skin);
    return character;
}

SlicedCharacter sliced_character_load(const char *path, const PartOverride *parts, int part_count) {
    Error error;
    Model *model = model_load(&test_allocator, NULL, path, &error);
    EXPECT(model, "%s", error.message);
    SlicedCharacter character = sliced_character_prepare(model, parts, part_count);
    character.loaded = model;
    return character;
}

void sliced_character_free(SlicedCharacter *character) {
    arena_free(&character->scratch);
    sliced_model_destroy(character->model);
    innards_destroy(character->innards);
    anatomy_destroy(character->anatomy);
    if (character->loaded) model_destroy(character->loaded);
}
