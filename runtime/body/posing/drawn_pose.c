#include "body/posing/drawn_pose.h"

#include "assets/clips/baked_clips.h"
#include "body/posing/actor_pose.h"
#include "body/posing/actor_springs.h"

#include <string.h>

/// An actor is posed exactly within this many times its own height of the viewer.
static const float exact_heights = 6;

/// The frame before the clip's time, and in `share` how far that is towards the next.
static int find_frame(const Actor *actor, const BakedClip *baked, float seconds_ago, float *share) {
    float time = playback_time(&actor->animator.fades[0], seconds_ago);
    float place = glm_clamp_zo(time / baked->clip->duration) * (float)(baked->frame_count - 1);
    int frame = (int)fminf(place, (float)(baked->frame_count - 2));
    *share = place - (float)frame;
    return frame;
}

/// In the actor's own space, round both a frame and the next.
static Sphere frame_bounds(const BakedClip *baked, int frame) {
    Sphere before = baked->bounds[frame], after = baked->bounds[frame + 1];
    before.radius = fmaxf(before.radius, after.radius + v3_distance(before.center, after.center));
    return before;
}

static Sphere pose_from_frames(const Actor *actor, const BakedClip *baked, float seconds_ago,
                               Mat4 *skin) {
    float share = 0;
    int frame = find_frame(actor, baked, seconds_ago, &share);
    int bone_count = actor_anatomy(actor)->skeleton.bone_count;
    const Mat4 *before = &baked->skins[(ptrdiff_t)frame * bone_count], *after = before + bone_count;
    Mat4 placement = actor_placement(actor, seconds_ago);
    for (int bone = 0; bone < bone_count; bone++) {
        Mat4 blend;
        for (int column = 0; column < 4; column++)
            blend.col[column] =
                glms_vec4_lerp(before[bone].col[column], after[bone].col[column], share);
        skin[bone] = m4_multiply(placement, blend);
    }
    Sphere bounds = frame_bounds(baked, frame);
    return (Sphere){m4_point(&placement, bounds.center), bounds.radius * actor_size(actor)};
}

/// The clip that alone decides its pose, or null.
static const Clip *only_clip(const Actor *actor) {
    const Animator *animator = &actor->animator;
    bool plain = handle_is_null(actor->ragdoll) && !actor->followers && !actor->chains &&
                 !actor->posing && !actor->host_pose && actor->shed_count == 0 &&
                 animator->fade_count == 1 && animator->layer_count == 0 &&
                 !animator->fades[0].root_motion;
    return plain ? animator->fades[0].clip : NULL;
}

bool actor_baked_bounds(const Actor *actor, Sphere *bounds) {
    const Clip *clip = only_clip(actor);
    const BakedClip *baked = clip ? character_baked_clip(actor->type->character, clip) : NULL;
    if (!baked) return false;
    float share = 0;
    Mat4 placement = actor_placement(actor, 0);
    *bounds = frame_bounds(baked, find_frame(actor, baked, 0, &share));
    bounds->center = m4_point(&placement, bounds->center);
    bounds->radius *= actor_size(actor);
    return true;
}

static Sphere pose_without_springs(Simulation *sim, Actor *actor, float steps_ago, Mat4 *skin) {
    const Anatomy *anatomy = actor_anatomy(actor);
    bool is_posed = actor->skin_is_current && steps_ago == 0;
    if (actor->limp && (is_posed || (actor->was_asleep &&
                                     physics_ragdoll_is_asleep(sim->physics, actor->ragdoll)))) {
        memcpy(skin, actor_skin(sim, actor), (size_t)anatomy->skeleton.bone_count * sizeof *skin);
        return actor_bounds(sim, actor);
    }
    const Clip *clip = only_clip(actor);
    Sphere nearby = {actor->position, exact_heights * actor_height(actor)};
    const BakedClip *baked = clip && viewer_apparent_size(&sim->viewer, nearby) < 1
                                 ? character_baked_clip(actor->type->character, clip)
                                 : NULL;
    if (baked) return pose_from_frames(actor, baked, steps_ago * PHYSICS_STEP_SECONDS, skin);
    actor_past_skin(sim, actor, steps_ago, skin);
    return flesh_bounds(actor->flesh, skin);
}

Sphere actor_drawn_pose(Simulation *sim, Actor *actor, float steps_ago, Mat4 *skin) {
    Sphere bounds = pose_without_springs(sim, actor, steps_ago, skin);
    bounds.radius += actor_springs_apply(actor, steps_ago, skin);
    return bounds;
}
