// The public calls for models from arrays, and for bones that the host reads and sets.
#include "assets/host_models.h"
#include "body/posing/actor_pose.h"
#include "body/posing/actor_springs.h"
#include "body/posing/host_pose.h"
#include "features/glory/glory.h"
#include "model/affine.h"
#include "model/array_model.h"
#include "model/import.h"
#include "world/world_state.h"

#include <string.h>

DEFINE_DEFAULTS(GoreSectionDef, gore_section_def, .color = {1, 1, 1}, .roughness = 0.8f);
DEFINE_DEFAULTS(GoreModelDef, gore_model_def, .influences = 4);

static const Field section_fields[] = {
    FIELD(GoreSectionDef, color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    FIELD(GoreSectionDef, roughness, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreSectionDef, metallic, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreSectionDef, alpha_cutoff, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreSectionDef, width, FIELD_WHOLE, FIELD_RANGE(0, IMPORT_MAX_TEXTURE_SIDE)),
    FIELD(GoreSectionDef, height, FIELD_WHOLE, FIELD_RANGE(0, IMPORT_MAX_TEXTURE_SIDE)),
    {0},
};
static const Field model_fields[] = {
    FIELD(GoreModelDef, influences, FIELD_WHOLE, FIELD_RANGE(1, 64)),
    FIELD(GoreModelDef, section_count, FIELD_WHOLE, FIELD_RANGE(0, IMPORT_MAX_SECTIONS)),
    {0},
};

/// Points `def` at sections of today's size. The host's lie as far apart as their own size says.
static bool accept_sections(GoreWorld *world, GoreModelDef *def) {
    uint32_t count = def->section_count;
    if (count > 0 && !world_require(world, def->sections, "sections")) return false;
    GoreSectionDef *sections = ARENA_NEW(&world->sim.scratch, GoreSectionDef, count + 1);
    if (!sections) return FAIL_MEMORY(&world->error);
    sections[0] = gore_section_def();
    sections[0].index_count = def->index_count;
    for (uint32_t i = 0; i < count; i++) {
        const char *given = (const char *)def->sections + (size_t)i * def->sections->size;
        sections[i] = gore_section_def();
        if (!schema_accept(section_fields, given, &sections[i], &world->error)) return false;
        if (sections[i].pixels && (sections[i].width == 0 || sections[i].height == 0)) {
            return FAIL(&world->error, GORE_INVALID_ARGUMENT,
                        "\"sections[%u]\" has pixels, but no width or height", i);
        }
    }
    def->sections = sections;
    def->section_count = count > 0 ? count : 1;
    return true;
}

static bool check_human_bones(GoreWorld *world, const GoreModelDef *def) {
    bool taken[HUMAN_BONE_COUNT] = {0};
    for (uint32_t i = 0; def->human_bones && i < def->bone_count && i < MODEL_MAX_BONES; i++) {
        if (!def->human_bones[i]) continue;
        HumanBone human = human_bone_named(def->human_bones[i], "human_bones", &world->error);
        if (human == HUMAN_NONE) return false;
        if (taken[human])
            return FAIL(&world->error, GORE_INVALID_ARGUMENT, "human_bones has \"%s\" twice",
                        def->human_bones[i]);
        taken[human] = true;
    }
    return true;
}

GoreResult gore_model_define(GoreWorld *world, const char *name, const GoreModelDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreModelDef accepted = gore_model_def();
    char path[PATH_CAPACITY];
    if (!world_require(world, name, "name") || !world_require(world, def, "def") ||
        !world_begin(world, model_fields, def, &accepted) || !accept_sections(world, &accepted) ||
        !check_human_bones(world, &accepted))
        return world->error.code;
    if (!name[0] || !path_join(path, "", name) || strcmp(path, name) != 0) {
        error_format(&world->error, GORE_INVALID_ARGUMENT,
                     "a model's name must not be empty or very long, or hold a backslash");
        return world->error.code;
    }
    Model *model = model_from_arrays(&world->allocator, name, &accepted, &world->error);
    return world_result(world,
                        model && assets_add_host_model(&world->sim.assets, model, &world->error));
}

GoreResult gore_actor_bones(GoreWorld *world, GoreActorId actor, const GoreBones **bones) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_any_actor(world, actor);
    if (!found || !world_require(world, bones, "bones")) return world->error.code;
    const Skeleton *skeleton = &actor_anatomy(found)->skeleton;
    Arena *arena = &world->replies.bones;
    arena_reset(arena);
    GoreBones *reply = ARENA_NEW(arena, GoreBones, 1);
    const char **names = ARENA_RAW(arena, const char *, skeleton->bone_count);
    int32_t *parents = ARENA_RAW(arena, int32_t, skeleton->bone_count);
    Mat4 *matrices = ARENA_RAW(arena, Mat4, skeleton->bone_count);
    if (!reply || !names || !parents || !matrices)
        return world_result(world, FAIL_MEMORY(&world->error));
    if (found == world->sim.hero) {
        hero_shown_skin(world, matrices);
    } else {
        actor_past_skin(&world->sim, found, world_shown_steps_ago(world), matrices);
    }
    actor_springs_apply(found, world_shown_steps_ago(world), matrices);
    for (int i = 0; i < skeleton->bone_count; i++) {
        names[i] = skeleton->bones[i].name;
        parents[i] = skeleton->bones[i].parent;
        matrices[i] = m4_multiply(matrices[i], skeleton->bones[i].bind);
    }
    *reply = (GoreBones){(uint32_t)skeleton->bone_count, names, parents, (const GoreMat4 *)matrices,
                         host_pose_is_active(found)};
    *bones = reply;
    return GORE_OK;
}

static bool check_matrix(const Actor *actor, int bone, const Mat4 *matrix, Error *error) {
    const Anatomy *anatomy = actor_anatomy(actor);
    // Wide enough for a bone that is shrunk to hide something, or stretched for effect.
    const float least_scale = 1e-3f, most_scale = 100, root_tolerance = 1.5f, furthest = 1e5f;
    const char *name = anatomy->skeleton.bones[bone].name;
    Mat4 skin = m4_multiply(*matrix, anatomy->skeleton.bones[bone].inverse_bind);
    bool usable = numbers_are_usable(matrix->raw[0], 16) && matrix->m03 == 0 && matrix->m13 == 0 &&
                  matrix->m23 == 0 && fabsf(matrix->m33 - 1) < 1e-3f &&
                  v3_length(m4_column(matrix, 3)) <= furthest;
    if (!usable) {
        return FAIL(
            error, GORE_INVALID_ARGUMENT,
            "the matrix of bone %d (\"%s\") is not finite, or is not a column-major transform",
            bone, name);
    }
    float scale = affine_scale(&skin) / actor_size(actor);
    for (int axis = 0; axis < 3; axis++) {
        float length = v3_length(m4_column(&skin, axis));
        if (length > most_scale) scale = length;
    }
    bool is_root = bone == anatomy->parts[0].bone;
    if (scale >= (is_root ? 1 / root_tolerance : least_scale) &&
        scale <= (is_root ? root_tolerance : most_scale))
        return true;
    return FAIL(error, GORE_INVALID_ARGUMENT,
                "the matrix of bone %d (\"%s\") makes it %g times its size in an enemy %g m tall",
                bone, name, scale, actor_height(actor));
}

static bool set_bones(GoreWorld *world, Actor *actor, const GoreMat4 *given, uint32_t count) {
    const Anatomy *anatomy = actor_anatomy(actor);
    Error *error = &world->error;
    if (!world_require(world, given, "matrices")) return false;
    if (count != (uint32_t)anatomy->skeleton.bone_count) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "\"%s\" has %d bones, not %u", actor->type->name,
                    anatomy->skeleton.bone_count, count);
    }
    if (actor->chains)
        return FAIL(error, GORE_INVALID_ARGUMENT, "the bones of a chain follow its path");
    arena_reset(&world->sim.scratch);
    const Mat4 *matrices = ARENA_COPY(&world->sim.scratch, Mat4, given, count); // To align them.
    if (!matrices) return FAIL_MEMORY(error);
    for (int bone = 0; bone < (int)count; bone++) {
        if (!check_matrix(actor, bone, &matrices[bone], error)) return false;
    }
    const Glory *glory = world_glory(world);
    if (!actor->alive || actor_is_down(actor) ||
        (glory->playing && handle_equal(glory->victim, actor->id)))
        return true;
    return host_pose_set(&world->sim, actor, matrices, world_shown_time(world), error);
}

GoreResult gore_actor_set_bones(GoreWorld *world, GoreActorId actor, const GoreMat4 *matrices,
                                uint32_t count) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found) return world->error.code;
    if (count > 0) return world_result(world, set_bones(world, found, matrices, count));
    if (!host_pose_is_active(found)) return GORE_OK;
    host_pose_release(found);
    return gore_actor_play(world, actor, "idle", NULL, NULL);
}
