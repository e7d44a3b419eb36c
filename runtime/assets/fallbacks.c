#include "assets/fallbacks.h"

#include "anatomy/motion/get_up_clips.h"
#include "anatomy/motion/retarget.h"
#include "anatomy/motion/retarget_align.h"
#include "animation/pose.h"
#include "assets/clips/baked_clips.h"
#include "assets/clips/clip_files.h"
#include "base/math.h"
#include "base/random.h"

#include <string.h>

/// A retargeted clip. The character keeps it, so that a reload need not make it again.
typedef struct BorrowedClip {
    uint64_t key; ///< Of the source model, its clip and the role.
    Clip clip;
    const struct BorrowedClip *next;
} BorrowedClip;

static bool find_on_search_path(const Assets *assets, const char *name, char path[PATH_CAPACITY]) {
    for (int i = 0; i < assets->search_paths.count; i++) {
        if (path_join(path, assets->search_paths.items[i], name) &&
            file_stamp(&assets->files, path))
            return true;
    }
    return false;
}

static const Clip *find_source_clip(const Model *model, const char *name, Error *error) {
    Role role = role_named(name);
    const Clip *clip =
        role == ROLE_COUNT ? NULL : role_find_clip(role, model->clips, model->clip_count);
    return clip ? clip : clip_named(model->path, model->clips, model->clip_count, name, error);
}

static bool borrow(Assets *assets, EnemyType *type, Role role, const FallbackClip *fallback,
                   Error *error) {
    Character *character = type->character;
    char path[PATH_CAPACITY];
    if (fallback->stock && !find_on_search_path(assets, fallback->model, path)) return true;
    ModelAsset *source = type->clip_sources[role] =
        assets_model(assets, fallback->stock ? path : fallback->model, error);
    const Clip *clip = source ? find_source_clip(source->model, fallback->clip, error) : NULL;
    if (!clip) return false;

    uint64_t key = hash_bytes(clip->name, strlen(clip->name), source->key + (uint64_t)role);
    const BorrowedClip *known = character->borrowed_clips;
    while (known && known->key != key) known = known->next;
    if (!known) {
        const Anatomy *anatomy = model_asset_humanoid(source, assets->allocator, error);
        if (!anatomy) return false;
        BorrowedClip *made = ARENA_NEW(&character->arena, BorrowedClip, 1);
        const char *name = arena_print(&character->arena, "(%s %s)",
                                       fallback->stock ? "stock" : "fallback", role_names[role]);
        if (!made || !name) return FAIL_MEMORY(error);
        *made = (BorrowedClip){.key = key, .next = character->borrowed_clips};
        if (!retarget_clips(anatomy, clip, 1, character->anatomy, &character->arena, &made->clip))
            return FAIL_MEMORY(error);
        made->clip.name = name;
        made->clip.marker_count = 0; // They belong to the source, which this may outlive.
        known = character->borrowed_clips = made;
    }
    type->roles[role] = &known->clip;
    return true;
}

/// Whether the clip leaves the body lying with its top towards +Z (`sign` 1) or -Z (-1).
static bool falls_along(const Character *character, const Clip *clip, float sign) {
    const float least_lean = 0.5f; // The sine of 30 degrees from upright.
    const Anatomy *anatomy = character->anatomy;
    Mat4 origin = m4_identity();
    pose_set_rest(&anatomy->skeleton, character->scratch_pose);
    pose_sample(clip, clip->duration, character->scratch_pose);
    pose_to_skin(&anatomy->skeleton, character->scratch_pose, &origin, character->scratch_skin);
    Vec3 spine = m4_direction(&character->scratch_skin[anatomy->parts[0].bone], v3(0, 1, 0));
    return v3_direction(spine, v3(0, 1, 0)).z * sign > least_lean;
}

static bool make_get_up(EnemyType *type, Role role) {
    Character *character = type->character;
    Clip *kept = &character->get_up_clips[role - ROLE_GET_UP_BACK], made;
    if (!kept->name) {
        if (!get_up_clip_make(character->anatomy, role == ROLE_GET_UP_BACK, &character->arena,
                              &made))
            return false;
        *kept = made;
    }
    type->roles[role] = kept;
    return true;
}

bool enemy_type_prepare_clips(Assets *assets, EnemyType *type, const Fallbacks *fallbacks,
                              uint64_t refused, Error *error) {
    Character *character = type->character;
    const Clip **roles = type->roles, *own_death = roles[ROLE_DEATH];
    if (own_death && !roles[ROLE_DEATH_BACK] && falls_along(character, own_death, -1))
        roles[ROLE_DEATH_BACK] = own_death;
    if (own_death && !roles[ROLE_DEATH_FORWARD] && falls_along(character, own_death, 1))
        roles[ROLE_DEATH_FORWARD] = own_death;
    for (int role = 0; role < ROLE_COUNT; role++) {
        const FallbackClip *fallback = &fallbacks->clips[role];
        bool borrows = !roles[role] && !(refused & bit(role)) && fallback->model &&
                       human_has(character->anatomy, HUMAN_HIPS);
        if (borrows && !borrow(assets, type, (Role)role, fallback, error) &&
            (!fallback->stock || error->code == GORE_OUT_OF_MEMORY))
            return false;
        // Getting up is blended from a ragdoll's pose, so it is never drawn from baked frames.
        if (role == ROLE_GET_UP_BACK || role == ROLE_GET_UP_FRONT) {
            bool makes =
                !roles[role] && !(refused & bit(role)) && get_up_clips_fit(character->anatomy);
            if (makes && !make_get_up(type, (Role)role)) return FAIL_MEMORY(error);
        } else if (roles[role]) {
            character_baked_clip(character, roles[role]);
        }
    }
    return true;
}
