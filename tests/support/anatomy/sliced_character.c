#include "tests/support/anatomy/sliced_character.h"

#include "animation/pose.h"
#include "tests/support/testing.h"

Subject subject_prepare(const Model *source, const PartOverride *parts, int part_count) {
    Subject subject = {.source = source, .scratch = {.allocator = &test_allocator}};
    AnatomyOverrides overrides = anatomy_overrides_default();
    overrides.height = 1.8f;
    overrides.parts = parts;
    overrides.part_count = part_count;
    Error error;
    subject.anatomy = anatomy_build(&test_allocator, subject.source, &overrides, &error);
    EXPECT(subject.anatomy, "%s", error.message);
    subject.innards = innards_build(&test_allocator, subject.anatomy, NULL, 0, &error);
    EXPECT(subject.innards, "%s", error.message);
    subject.model = sliced_model_build(&test_allocator, subject.anatomy, subject.innards, &error);
    EXPECT(subject.model, "%s", error.message);

    const Skeleton *skeleton = &subject.anatomy->skeleton;
    Transform *pose = ARENA_NEW(&subject.scratch, Transform, skeleton->bone_count);
    subject.skin = ARENA_NEW(&subject.scratch, Mat4, skeleton->bone_count);
    EXPECT(pose && subject.skin, "out of memory");
    pose_set_rest(skeleton, pose);
    if (subject.source->clip_count > 0) pose_sample(&subject.source->clips[0], 0.3f, pose);
    Mat4 placement = m4_identity();
    pose_to_skin(skeleton, pose, &placement, subject.skin);
    subject.whole = measure_flesh(subject.model->whole, subject.skin);
    return subject;
}

Subject subject_load(const char *path, const PartOverride *parts, int part_count) {
    Error error;
    Model *model = model_load(&test_allocator, NULL, path, &error);
    EXPECT(model, "%s", error.message);
    Subject subject = subject_prepare(model, parts, part_count);
    subject.loaded = model;
    return subject;
}

void subject_free(Subject *subject) {
    arena_free(&subject->scratch);
    sliced_model_destroy(subject->model);
    innards_destroy(subject->innards);
    anatomy_destroy(subject->anatomy);
    if (subject->loaded) model_destroy(subject->loaded);
}
