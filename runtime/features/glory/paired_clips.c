#include "features/glory/paired_clips.h"

#include "anatomy/rig/bone_names.h"
#include "animation/pose.h"
#include "features/hero/hero_rig.h"

#include <string.h>

static const float nearest_starts = 0.15f; ///< Metres. Two that start nearer were exported apart.
/// Rigs that seem this many times apart in size are in different units, and not a giant and a man.
static const float greatest_size_ratio = 5;

/// Clips come with the kill's name, or with that and the role's, or with only the role's. Failing
/// those, the only one will do. `moves` says which clips count.
static const Clip *guess_clip(const Model *model, const bool *moves, const char *name,
                              const char *role) {
    const Clip *best = NULL;
    int best_rank = -1, ties = 0;
    for (int i = 0; i < model->clip_count; i++) {
        const char *own = model->clips[i].name;
        int rank = !moves[i] ? -1
                   : strcmp(own, name) == 0
                       ? 4
                       : 2 * (strstr(own, name) != NULL) + name_has_word(own, role);
        if (rank > best_rank) best = &model->clips[i], best_rank = rank, ties = 0;
        ties += rank == best_rank;
    }
    return ties == 1 ? best : NULL;
}

/// Whether the clip moves `bone` or a node above it; for -1, anything.
static bool clip_carries(const Skeleton *skeleton, const Clip *clip, int bone) {
    for (int i = 0; i < clip->track_count; i++) {
        int above = bone;
        while (above > clip->tracks[i].bone) above = skeleton->bones[above].parent;
        if (bone < 0 || above == clip->tracks[i].bone) return true;
    }
    return false;
}

static const Clip *choose_clip(const Model *model, int bone, const ClipChoice *choice,
                               const char *name, const char *role, Error *error) {
    enum { MOST_CLIPS = 1024 };
    const char *file = path_file_name(model->path);
    if (choice->clip) {
        const Clip *clip =
            clip_named(model->path, model->clips, model->clip_count, choice->clip, error);
        if (!clip || clip_carries(&model->skeleton, clip, bone)) return clip;
        error_format(error, GORE_BAD_FILE, "%s: clip \"%s\" does not move the %s", file, clip->name,
                     role);
        return NULL;
    }
    bool moves[MOST_CLIPS];
    Model first = *model;
    first.clip_count = model->clip_count < MOST_CLIPS ? model->clip_count : MOST_CLIPS;
    for (int i = 0; i < first.clip_count; i++)
        moves[i] = clip_carries(&model->skeleton, &model->clips[i], bone);
    const Clip *clip = guess_clip(&first, moves, name, role);
    if (!clip) {
        error_format(
            error, GORE_NOT_FOUND,
            "%s has no clip \"%s\" for the %s. Name its clip, as in %s = { clip = \"%s\" }", file,
            name, role, role, model->clip_count ? model->clips[0].name : "...");
    }
    return clip;
}

static bool stage_clip(StagedClip *staged, Assets *assets, const ClipChoice *choice,
                       const char *name, const char *role, Error *error) {
    staged->file = assets_model(assets, choice->model, error);
    if (!staged->file) return false;
    staged->rig = assets_clip_rig(assets, staged->file, choice->node, role, choice->clip, error);
    if (!staged->rig) return false;
    staged->clip = choose_clip(&staged->rig->model, -1, choice, name, role, error);
    return staged->clip != NULL;
}

static bool find_camera(PairedClips *pair, Assets *assets, const PairedClipsDef *def,
                        Error *error) {
    CameraTrack *track = &pair->camera;
    track->file = assets_model(assets, def->camera.model, error);
    if (!track->file) return false;
    const Model *model = track->file->model;
    track->is_eye = def->camera_is_eye;
    error_format(error, GORE_NOT_FOUND, "%s has no animated camera%s%s",
                 path_file_name(model->path), def->camera.node ? " called " : "",
                 def->camera.node ? def->camera.node : "");
    for (int i = 0; i < model->skeleton.bone_count && !track->clip; i++) {
        const Bone *bone = &model->skeleton.bones[i];
        const char *holder = bone->parent < 0 ? "" : model->skeleton.bones[bone->parent].name;
        bool is_named = !def->camera.node || strcmp(bone->name, def->camera.node) == 0 ||
                        strcmp(holder, def->camera.node) == 0;
        if (!(bone->field_of_view > 0) || !is_named) continue;
        // It is usually in the hero's own clip.
        ClipChoice choice = def->camera;
        const Clip *shared = track->file == pair->hero.file
                                 ? &model->clips[pair->hero.clip - pair->hero.rig->model.clips]
                                 : NULL;
        track->bone = i;
        track->clip = shared && !choice.clip && clip_carries(&model->skeleton, shared, i)
                          ? shared
                          : choose_clip(model, i, &choice, def->name, "camera", error);
    }
    return track->clip || !def->camera_required;
}

static bool place_victim(PairedClips *pair, const PairedClipsDef *def, Error *error) {
    const StagedClip *hero = &pair->hero, *victim = &pair->victim;
    FittedClip own = clip_rig_own_clip(hero->rig, hero->clip);
    Rigid hero_start = paired_clips_start(pair, hero, &own);
    pair->victim_start = rigid_multiply(
        hero_start, (Rigid){quat_about(PI + def->facing, v3(0, 1, 0)), v3(0, 0, def->distance)});
    pair->has_victim_start = def->has_distance;
    if (def->has_distance || !victim->rig->humanoid) return true;
    own = clip_rig_own_clip(victim->rig, victim->clip);
    return v3_distance(hero_start.position, paired_clips_start(pair, victim, &own).position) >
               nearest_starts ||
           FAIL(error, GORE_BAD_FILE,
                "the hero and the victim start in the same place. Say how far apart they stand, as "
                "in distance = 1");
}

bool paired_clips_load(PairedClips *pair, Assets *assets, const PairedClipsDef *def, Error *error) {
    *pair = (PairedClips){0};
    StagedClip *hero = &pair->hero, *victim = &pair->victim;
    if (!stage_clip(hero, assets, &def->hero, def->name, "hero", error) ||
        !stage_clip(victim, assets, &def->victim, def->name, "victim", error))
        return false;
    if (!hero->rig->humanoid || !anatomy_is_whole_humanoid(hero->rig->humanoid)) {
        return FAIL(error, GORE_BAD_FILE,
                    "%s: the hero's rig must be a humanoid with both arms and both legs",
                    path_file_name(hero->rig->model.path));
    }
    if (hero->clip == victim->clip) {
        return FAIL(error, GORE_BAD_FILE,
                    "%s: the hero and the victim have the same clip on the same rig. Name each "
                    "one's clip or rig",
                    path_file_name(hero->rig->model.path));
    }
    victim->unit = hero->unit = hero->rig->humanoid->scale;
    float own_unit = victim->rig->humanoid ? victim->rig->humanoid->scale : hero->unit;
    if (fmaxf(own_unit / hero->unit, hero->unit / own_unit) > greatest_size_ratio)
        victim->unit = own_unit;
    pair->duration = fmaxf(hero->clip->duration, victim->clip->duration);
    return place_victim(pair, def, error) &&
           (!def->camera.model || find_camera(pair, assets, def, error));
}

void paired_clips_release(PairedClips *pair, Assets *assets) {
    assets_release_model(assets, pair->hero.file);
    assets_release_model(assets, pair->victim.file);
    assets_release_model(assets, pair->camera.file);
    *pair = (PairedClips){0};
}

Rigid paired_clips_start(const PairedClips *pair, const StagedClip *staged,
                         const FittedClip *fitted) {
    if (staged == &pair->victim && pair->has_victim_start) return pair->victim_start;
    return (Rigid){fitted->start.rotation, v3_scale(fitted->start.position, staged->unit)};
}

Rigid paired_clips_camera(const PairedClips *pair, float time, float *field_of_view) {
    const CameraTrack *track = &pair->camera;
    const Skeleton *skeleton = &track->file->model->skeleton;
    Mat4 matrix = pose_sample_matrix(skeleton, track->clip, track->bone, time);
    Rigid pose = m4_to_rigid(&matrix);
    pose.position = v3_scale(pose.position, pair->hero.unit);
    *field_of_view =
        glm_clamp(skeleton->bones[track->bone].field_of_view, glm_rad(1), glm_rad(170));
    return v3_is_finite(pose.position) && isfinite(pose.rotation.w) ? pose : rigid_identity();
}
