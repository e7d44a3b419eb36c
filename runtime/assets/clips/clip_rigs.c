#include "assets/clips/clip_rigs.h"

#include "anatomy/motion/retarget.h"
#include "anatomy/motion/retarget_align.h"
#include "anatomy/rig/bone_names.h"
#include "animation/pose.h"
#include "animation/root_motion.h"
#include "assets/clips/clip_files.h"
#include "base/math.h"
#include "base/random.h"
#include "base/text.h"

#include <string.h>

enum { MOST_RIGS = 16 };

/// In a character's list.
typedef struct KeptClip {
    uint64_t key; ///< Of the rig and its clip.
    FittedClip fitted;
    Clip clip;
    const struct KeptClip *next;
} KeptClip;

// Finding rigs

static bool is_under(const Skeleton *skeleton, int bone, int top) {
    while (bone > top) bone = skeleton->bones[bone].parent;
    return bone == top;
}

/// A rig's top is the node that holds its first joints: in Blender, the armature object.
static int find_tops(const Skeleton *skeleton, int tops[MOST_RIGS]) {
    int count = 0;
    for (int i = 0; i < skeleton->bone_count && count < MOST_RIGS; i++) {
        const Bone *bone = &skeleton->bones[i];
        if (!bone->is_joint || (count > 0 && is_under(skeleton, i, tops[count - 1]))) continue;
        tops[count++] = bone->parent < 0 ? i : bone->parent;
    }
    return count;
}

static bool clip_moves(const Skeleton *skeleton, const Clip *clip, int top) {
    for (int i = 0; i < clip->track_count; i++) {
        if (is_under(skeleton, clip->tracks[i].bone, top)) return true;
    }
    return false;
}

static bool find_named_top(const Model *model, const char *name, int *top, Error *error) {
    Suggestion suggestion = {.word = name};
    for (*top = 0; *top < model->skeleton.bone_count; ++*top) {
        if (strcmp(model->skeleton.bones[*top].name, name) == 0) return true;
        suggestion_consider(&suggestion, model->skeleton.bones[*top].name);
    }
    return FAIL(error, GORE_NOT_FOUND, "%s has no node \"%s\"%s", path_file_name(model->path), name,
                suggestion_phrase(&suggestion));
}

static bool guess_top(const Model *model, const char *role, const char *clip_name, int *top,
                      Error *error) {
    const Skeleton *skeleton = &model->skeleton;
    int tops[MOST_RIGS], count = find_tops(skeleton, tops), moved = 0;
    *top = count == 1 ? tops[0] : -1;
    if (count < 2) return true;
    Error ignored;
    const Clip *clip =
        clip_name ? clip_named("", model->clips, model->clip_count, clip_name, &ignored) : NULL;
    for (int i = 0; i < count; i++) {
        if (name_has_word(skeleton->bones[tops[i]].name, role)) {
            *top = tops[i];
            return true;
        }
        if (clip && clip_moves(skeleton, clip, tops[i])) *top = tops[i], moved++;
    }
    return moved == 1 ||
           FAIL(
               error, GORE_NOT_FOUND,
               "%s has %d rigs, such as \"%s\" and \"%s\". Say which is the %s's, as in %s = { rig "
               "= \"%s\" }",
               path_file_name(model->path), count, skeleton->bones[tops[0]].name,
               skeleton->bones[tops[1]].name, role, role, skeleton->bones[tops[0]].name);
}

/// Keeps the bones under the top and those above it. False if memory ran out.
static bool cut_out(ClipRig *rig, const Model *file) {
    const Skeleton *whole = &file->skeleton;
    Model *model = &rig->model;
    *model = (Model){.path = file->path,
                     .format = file->format,
                     .skeleton = {ARENA_NEW(&rig->arena, Bone, whole->bone_count), 0, whole->root},
                     .clips = ARENA_COPY(&rig->arena, Clip, file->clips, file->clip_count),
                     .clip_count = file->clip_count,
                     .declared_forward = file->declared_forward};
    int *places = ARENA_NEW(&rig->arena, int, whole->bone_count);
    if (!model->skeleton.bones || !model->clips || !places) return false;
    for (int i = 0; i < whole->bone_count; i++) {
        Bone bone = whole->bones[i];
        bool is_kept = is_under(whole, i, rig->top) || is_under(whole, rig->top, i);
        if (bone.parent >= 0) bone.parent = places[bone.parent];
        places[i] = is_kept ? model->skeleton.bone_count++ : -1;
        if (is_kept) model->skeleton.bones[places[i]] = bone;
    }
    for (Clip *clip = model->clips; clip < model->clips + model->clip_count; clip++) {
        Clip all = *clip;
        clip->tracks = ARENA_NEW(&rig->arena, Track, all.track_count + 1);
        clip->track_count = 0;
        if (!clip->tracks) return false;
        for (int i = 0; i < all.track_count; i++) {
            Track track = all.tracks[i];
            bool is_camera = whole->bones[track.bone].field_of_view > 0;
            track.bone = places[track.bone];
            if (track.bone >= 0 && !is_camera) clip->tracks[clip->track_count++] = track;
        }
    }
    return true;
}

static void destroy(Assets *assets, ClipRig *rig) {
    anatomy_destroy(rig->humanoid);
    arena_free(&rig->arena);
    memory_free(assets->allocator, rig);
}

/// False if memory ran out.
static bool find_humanoid(ClipRig *rig, const GoreAllocator *allocator) {
    ModelAsset alone = {.model = &rig->model};
    Error why_not = {0};
    model_asset_humanoid(&alone, allocator, &why_not);
    rig->humanoid = alone.humanoid;
    return rig->humanoid || why_not.code != GORE_OUT_OF_MEMORY;
}

const ClipRig *assets_clip_rig(Assets *assets, ModelAsset *file, const char *name, const char *role,
                               const char *clip, Error *error) {
    const Model *model = file->model;
    int top = -1;
    if (model->clip_count == 0) {
        error_format(error, GORE_BAD_FILE, "%s has no clips", path_file_name(model->path));
        return NULL;
    }
    if (name ? !find_named_top(model, name, &top, error)
             : !guess_top(model, role, clip, &top, error))
        return NULL;
    for (const ClipRig *known = file->clip_rigs; known; known = known->next) {
        if (known->top == top) return known;
    }
    ClipRig *rig = MEMORY_NEW(assets->allocator, ClipRig, 1);
    if (rig) {
        *rig = (ClipRig){.next = file->clip_rigs,
                         .arena = {.allocator = assets->allocator},
                         .key = hash_bytes(&top, sizeof top, file->key),
                         .top = top};
        if (cut_out(rig, model) && find_humanoid(rig, assets->allocator))
            return file->clip_rigs = rig;
        destroy(assets, rig);
    }
    (void)FAIL_MEMORY(error);
    return NULL;
}

void assets_free_clip_rigs(Assets *assets, ModelAsset *file) {
    for (ClipRig *rig = file->clip_rigs, *next; rig; rig = next) {
        next = rig->next;
        destroy(assets, rig);
    }
    file->clip_rigs = NULL;
}

// Fitting their clips

/// The place on the floor under a bone, turned as the bone is about +Y from `unturned`: the twist
/// of a swing-twist decomposition.
static Rigid footing(const Mat4 *bone, const Mat4 *unturned) {
    Quat turn =
        quat_multiply(m4_to_rigid(bone).rotation, quat_inverse(m4_to_rigid(unturned).rotation));
    Rigid place = {quat_about(2 * atan2f(turn.y, turn.w), v3(0, 1, 0)),
                   v3(bone->m30, 0, bone->m32)};
    return v3_is_finite(place.position) && isfinite(place.rotation.w) ? place : rigid_identity();
}

FittedClip clip_rig_own_clip(const ClipRig *rig, const Clip *clip) {
    const Anatomy *anatomy = rig->humanoid;
    int hips = anatomy->humanoid.bones[HUMAN_HIPS];
    const Mat4 *bound = &anatomy->skeleton.bones[hips].bind;
    Mat4 first = pose_sample_matrix(&rig->model.skeleton, clip, hips, 0);
    FittedClip own = {anatomy->skeleton, clip, hips, footing(&first, bound), anatomy->scale};
    own.start.position = v3_add_scaled(
        own.start.position, quat_rotate(own.start.rotation, v3(bound->m30, 0, bound->m32)),
        -1 / own.scale);
    // The stage says how the clip lies, whichever way the rig was bound.
    Mat4 from_stage = m4_multiply(glms_scale_make(v3(own.scale, own.scale, own.scale)),
                                  m4_from_rigid(rigid_inverse(own.start)));
    own.skeleton.root = m4_multiply(from_stage, rig->model.skeleton.root);
    return own;
}

static bool retarget(Character *character, const ClipRig *rig, const Clip *clip, KeptClip *made,
                     Error *error) {
    const Anatomy *target = character->anatomy;
    FittedClip own = clip_rig_own_clip(rig, clip);
    Anatomy source = *rig->humanoid;
    source.skeleton = own.skeleton;
    made->fitted.start = own.start;
    made->fitted.scale = own.scale * retarget_scale(&source, target);
    return retarget_clips(&source, clip, 1, target, &character->arena, &made->clip) ||
           FAIL_MEMORY(error);
}

/// Gives the topmost bone above `hips` new keys, which move the whole clip by `change`.
static bool move_clip(const Skeleton *skeleton, int hips, Rigid change, Arena *arena, Clip *clip) {
    const float keys_in_a_second = 60, most_keys = 1e5f;
    int top = hips, keys = 2 + (int)fminf(clip->duration * keys_in_a_second, most_keys);
    while (skeleton->bones[top].parent >= 0) top = skeleton->bones[top].parent;
    float *times = ARENA_NEW(arena, float, keys), *places = ARENA_NEW(arena, float, 3 * keys);
    float *turns = ARENA_NEW(arena, float, 4 * keys);
    Track *tracks = ARENA_NEW(arena, Track, clip->track_count + 2);
    if (!times || !places || !turns || !tracks) return false;
    Mat4 local_change = m4_multiply(m4_inverse(skeleton->root), m4_from_rigid(change));
    for (size_t key = 0; key < (size_t)keys; key++) {
        times[key] = clip->duration * (float)key / (float)(keys - 1);
        Mat4 moved = m4_multiply(local_change, pose_sample_matrix(skeleton, clip, top, times[key]));
        Transform local = m4_to_transform(&moved);
        if (!v3_is_finite(local.translation) || !isfinite(local.rotation.w))
            local = skeleton->bones[top].rest;
        memcpy(places + 3 * key, local.translation.raw, 3 * sizeof(float));
        memcpy(turns + 4 * key, local.rotation.raw, 4 * sizeof(float));
    }
    int count = 0;
    tracks[count++] = (Track){top, CHANNEL_TRANSLATION, INTERPOLATION_LINEAR, keys, times, places};
    tracks[count++] = (Track){top, CHANNEL_ROTATION, INTERPOLATION_LINEAR, keys, times, turns};
    for (const Track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        if (track->bone != top || track->channel == CHANNEL_SCALE) tracks[count++] = *track;
    }
    clip->tracks = tracks;
    clip->track_count = count;
    return true;
}

/// Borrowed clips share keys with their source, which a character may outlive.
static bool own_keys(Arena *arena, Clip *clip) {
    for (Track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        track->times = ARENA_COPY(arena, float, track->times, track->key_count);
        if (!track->times) return false;
    }
    return true;
}

/// For a rig that is the character's own, as a creature's must be.
static bool borrow(Character *character, const ClipRig *rig, const Clip *clip, KeptClip *made,
                   Error *error) {
    const Anatomy *target = character->anatomy;
    const Bone *hips = &target->skeleton.bones[made->fitted.hips];
    Model source = rig->model;
    Clip alone = *clip, *borrowed = NULL;
    source.clips = &alone;
    source.clip_count = 1;
    int count = 0, source_hips = 0;
    if (!model_borrow_clips(&source, target->model, &character->arena, &borrowed, &count, error) ||
        !find_named_top(&source, hips->name, &source_hips, error))
        return false;
    Mat4 staged = pose_sample_matrix(&source.skeleton, clip, source_hips, 0);
    Mat4 first = pose_sample_matrix(&target->skeleton, borrowed, made->fitted.hips, 0);
    float scale = made->fitted.scale =
        v3_length(m4_column(&first, 0)) / v3_length(m4_column(&staged, 0));
    if (!(scale > 0 && isfinite(scale))) {
        return FAIL(error, GORE_BAD_FILE, "%s: clip \"%s\" shrinks \"%s\" to nothing",
                    path_file_name(source.path), clip->name, hips->name);
    }
    Rigid back = {quat_identity(), v3(-hips->bind.m30, 0, -hips->bind.m32)};
    Rigid off = rigid_multiply(footing(&first, &hips->bind), back);
    back.position = v3_scale(back.position, 1 / scale);
    made->fitted.start = rigid_multiply(footing(&staged, &hips->bind), back);
    made->clip = *borrowed;
    return (own_keys(&character->arena, &made->clip) &&
            move_clip(&target->skeleton, made->fitted.hips, rigid_inverse(off), &character->arena,
                      &made->clip)) ||
           FAIL_MEMORY(error);
}

const FittedClip *character_fit_clip(Character *character, const ClipRig *rig, const Clip *clip,
                                     Error *error) {
    const Anatomy *target = character->anatomy;
    uint64_t index = (uint64_t)(clip - rig->model.clips);
    KeptClip made = {.key = hash_bytes(&index, sizeof index, rig->key),
                     .fitted = {.skeleton = target->skeleton, .hips = target->parts[0].bone},
                     .next = character->kept_clips};
    for (const KeptClip *known = made.next; known; known = known->next) {
        if (known->key == made.key) return &known->fitted;
    }
    bool is_humanoid = human_has(target, HUMAN_HIPS);
    // Unrelated rigs share many names, so a humanoid's clip goes to another body only if that is
    // the very rig that it was made on.
    bool is_same_rig = false;
    if (rig->humanoid && !is_humanoid &&
        (!model_is_same_rig(target->model, &rig->model, rig->humanoid->humanoid.bones,
                            HUMAN_BONE_COUNT, character->arena.allocator, &is_same_rig) ||
         !is_same_rig)) {
        error_format(error, GORE_BAD_FILE, "its clips are for a humanoid");
        return NULL;
    }
    if (!(rig->humanoid && is_humanoid ? retarget : borrow)(character, rig, clip, &made, error))
        return NULL;
    made.clip.name = arena_print(&character->arena, "%s", clip->name);
    made.clip.markers = NULL;
    made.clip.marker_count = 0;
    KeptClip *kept = made.clip.name ? ARENA_COPY(&character->arena, KeptClip, &made, 1) : NULL;
    if (!kept) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    kept->fitted.clip = &kept->clip;
    character->kept_clips = kept;
    return &kept->fitted;
}

Rigid fitted_clip_travel(const FittedClip *fitted, float time, float size) {
    Rigid travel = root_motion_at(&fitted->skeleton, fitted->clip, fitted->hips, time);
    travel.position = v3_scale(travel.position, size);
    return travel;
}
