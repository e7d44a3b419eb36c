// Building a hero from any humanoid, or from a pair of arms.
#include "features/hero/hero.h"

#include <string.h>

static const char hero_name[] = "hero";
static const float usual_height = 1.8f;

static const char *const names[] = {"left_upper_arm",  "left_forearm",  "left_hand",
                                    "right_upper_arm", "right_forearm", "right_hand"};

static int bone_of_part(const HumanoidMap *arms, int index) {
    return arms->bones[(int)human_bone(HUMAN_LEFT_UPPER_ARM, index < 3 ? SIDE_LEFT : SIDE_RIGHT) +
                       index % 3];
}

/// With no trunk, the first part may be an arm's, and no override can rename that one. The anatomy
/// is the hero's alone.
static void name_first_part(Anatomy *anatomy, const HumanoidMap *arms) {
    for (int i = 0; i < COUNT_OF(names); i++) {
        Part *first = &anatomy->parts[0];
        if (first->bone != bone_of_part(arms, i)) continue;
        first->name = names[i];
        first->zone = ZONE_ARM;
        first->side = i < 3 ? SIDE_LEFT : SIDE_RIGHT;
        first->pivot = m4_column(&anatomy->skeleton.bones[first->bone].bind, 3);
    }
}

/// The overrides that give a pair of arms a humanoid's parts, in place of those that were guessed.
static int name_parts(const Anatomy *anatomy, const HumanoidMap *arms, PartOverride *parts) {
    int count = 0;
    uint64_t kept = 1;
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (bone_of_part(arms, i) == anatomy->parts[0].bone) continue;
        int old = anatomy_part_named(anatomy, names[i]);
        if (old != NO_PART) kept |= bit(old);
        PartOverride *part = &parts[count++];
        *part = part_override_default();
        part->name = names[i];
        part->bone = anatomy->skeleton.bones[bone_of_part(arms, i)].name;
        part->zone = ZONE_ARM;
        part->side = i < 3 ? SIDE_LEFT : SIDE_RIGHT;
    }
    for (int i = 0; i < anatomy->part_count; i++) {
        if (kept & bit(i)) continue;
        parts[count] = part_override_default();
        parts[count].name = anatomy->parts[i].name;
        parts[count++].remove = true;
    }
    return count;
}

/// A pair of arms has no height of its own: it is sized to suit a person of the one given.
static bool create_arms(Assets *assets, const CharacterDef *def, HeroModel *model, Error *error) {
    CharacterDef loose = *def;
    loose.anatomy.kind = BODY_CREATURE;
    loose.anatomy.height = NAN;
    loose.anatomy.bone_count = 0;
    loose.overrides_key = hash_bytes(hero_name, sizeof hero_name, def->overrides_key);
    HumanoidMap arms;
    model->type = enemy_type_create(assets, hero_name, &loose, error);
    if (!model->type ||
        !hero_find_arms(model->type->character->anatomy, &def->anatomy, &arms, error))
        return false;
    PartOverride parts[ANATOMY_MAX_PARTS + COUNT_OF(names)];
    loose.anatomy.parts = parts;
    loose.anatomy.part_count = name_parts(model->type->character->anatomy, &arms, parts);
    loose.overrides_key = hash_bytes(&arms, sizeof arms, loose.overrides_key);
    // A rig whose skin cannot be divided so still performs, with the parts that were guessed.
    Error ignored;
    EnemyType *named = enemy_type_create(assets, hero_name, &loose, &ignored);
    if (named) {
        enemy_type_release(assets, model->type);
        model->type = named;
        name_first_part(model->type->character->anatomy, &arms);
    }
    hero_rig_build(model->type->character->anatomy, &arms, &model->rig);
    float height = def->anatomy.height > 0 ? def->anatomy.height : usual_height;
    model->type->size = height / usual_height / model->rig.arm_scale;
    return true;
}

/// Tries it as a whole body, and then as a pair of arms.
static bool create_body(Assets *assets, const CharacterDef *def, HeroModel *model, Error *error) {
    model->type = enemy_type_create(assets, hero_name, def, error);
    if (model->type && anatomy_is_whole_humanoid(model->type->character->anatomy)) {
        hero_rig_build(model->type->character->anatomy, NULL, &model->rig);
        return true;
    }
    if (model->type && model->type->character->anatomy->kind == BODY_QUADRUPED &&
        def->anatomy.bone_count == 0)
        return FAIL(error, GORE_BAD_FILE,
                    "%s has four legs, but a hero is a humanoid or a pair of arms. If it is one, "
                    "name its bones, as in bones = { left_hand = \"...\" }",
                    model->type->character->anatomy->model->path);
    // Naming a pair of arms' bones asks for a humanoid, which fails for want of legs.
    if (!model->type && def->anatomy.bone_count == 0) return false;
    Error as_body = *error;
    bool failed = !model->type;
    enemy_type_release(assets, model->type);
    if (create_arms(assets, def, model, error)) return true;
    if (failed && error->code != GORE_BAD_FILE) *error = as_body;
    return false;
}

bool hero_model_create(Assets *assets, const CharacterDef *def, HeroModel *model, Error *error) {
    if (create_body(assets, def, model, error)) {
        int bone_count = model->type->character->anatomy->skeleton.bone_count;
        model->skins = MEMORY_NEW(assets->allocator, Mat4, 3 * bone_count);
        if (model->skins) return true;
        (void)FAIL_MEMORY(error);
    }
    hero_model_release(assets, model);
    return false;
}

void hero_model_release(Assets *assets, HeroModel *model) {
    enemy_type_release(assets, model->type);
    memory_free(assets->allocator, model->skins);
    model->type = NULL;
    model->skins = NULL;
    model->third_person = model->declared = false;
}
