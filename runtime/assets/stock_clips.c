#include "assets/stock_clips.h"

#include "anatomy/motion/retarget.h"
#include "animation/pose.h"
#include "base/math.h"

#include <string.h>

typedef struct Loan {
    const char *name; ///< As `gore inspect` shows it.
    const char *model;
    Role role; ///< In that model.
} Loan;

static const Loan loans[ROLE_COUNT] = {
    [ROLE_IDLE] = {"(stock idle)", "soldier.glb", ROLE_IDLE},
    [ROLE_WALK] = {"(stock walk)", "soldier.glb", ROLE_WALK},
    [ROLE_ATTACK] = {"(stock attack)", "soldier.glb", ROLE_ATTACK},
    [ROLE_HIT] = {"(stock hit)", "soldier.glb", ROLE_HIT},
    [ROLE_DEATH] = {"(stock death)", "soldier.glb", ROLE_DEATH},
    [ROLE_DEATH_BACK] = {"(stock death_back)", "soldier.glb", ROLE_DEATH},
    [ROLE_DEATH_FORWARD] = {"(stock death_forward)", "zombie.glb", ROLE_DEATH},
};

static bool find_lender(const Assets *assets, const char *name, char path[PATH_CAPACITY]) {
    for (int i = 0; i < assets->search_paths.count; i++) {
        if (path_join(path, assets->search_paths.items[i], name) &&
            file_stamp(&assets->files, path))
            return true;
    }
    return false;
}

const Clip *stock_clip_offer(Character *character, Role role) {
    char path[PATH_CAPACITY];
    if (character->anatomy->kind != BODY_HUMANOID || !loans[role].model ||
        !find_lender(character->assets, loans[role].model, path)) {
        return NULL;
    }
    character->stock_clips[role].name = loans[role].name;
    return &character->stock_clips[role];
}

/// Takes every clip that one stock model lends, so that it is loaded only once.
static void borrow_from(Character *character, const char *name) {
    char path[PATH_CAPACITY];
    Error ignored;
    Assets *assets = character->assets;
    ModelAsset *lender =
        find_lender(assets, name, path) ? assets_model(assets, path, &ignored) : NULL;
    Anatomy *anatomy =
        lender ? anatomy_build(assets->allocator, lender->model, NULL, &ignored) : NULL;
    for (int role = 0; role < ROLE_COUNT; role++) {
        if (!loans[role].model || strcmp(loans[role].model, name) != 0) continue;
        character->stock_clips_tried |= bit(role);
        if (!anatomy || !character->stock_clips[role].name) continue;
        const Clip *clip =
            role_find_clip(loans[role].role, lender->model->clips, lender->model->clip_count);
        if (!clip) continue;
        retarget_clip(anatomy, clip, character->anatomy, &character->arena,
                      &character->stock_clips[role]);
    }
    if (anatomy) anatomy_destroy(anatomy);
    assets_release_model(assets, lender);
}

/// Whether the clip leaves the body lying with its top towards +Z (`way` 1) or -Z (-1).
static bool falls_along(const Character *character, const Clip *clip, float way) {
    const float least_lean = 0.5f;
    const Anatomy *anatomy = character->anatomy;
    Mat4 origin = m4_identity();
    pose_set_rest(&anatomy->skeleton, character->scratch_pose);
    pose_sample(clip, clip->duration, character->scratch_pose);
    pose_to_skin(&anatomy->skeleton, character->scratch_pose, &origin, character->scratch_skin);
    Vec3 spine = m4_direction(&character->scratch_skin[anatomy->parts[0].bone], v3(0, 1, 0));
    return v3_direction(spine, v3(0, 1, 0)).z * way > least_lean;
}

const Clip *enemy_type_clip(const EnemyType *type, Role role) {
    Character *character = type->character;
    const Clip *clip = type->roles[role], *death = type->roles[ROLE_DEATH];
    bool borrowed = clip == &character->stock_clips[role];
    bool directed = role == ROLE_DEATH_BACK || role == ROLE_DEATH_FORWARD;
    if (directed && (borrowed || !clip) && death && death != &character->stock_clips[ROLE_DEATH] &&
        falls_along(character, death, role == ROLE_DEATH_BACK ? -1 : 1)) {
        return death;
    }
    if (!borrowed) return clip;
    if (!(character->stock_clips_tried & bit(role))) borrow_from(character, loans[role].model);
    return clip->track_count > 0 ? clip : NULL;
}
