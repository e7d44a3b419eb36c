// What the bullet-cam shows: its camera, the bullet and the gun, and the grading.
#include "animation/pose.h"
#include "features/bulletcam/bulletcam.h"
#include "world/world_state.h"

#include <stdio.h>
#include <string.h>

static const float longest_wake = 6;   ///< Metres.
static const float gun_seen_until = 3; ///< Metres that the bullet has flown.

static CameraKey key_between(const ActiveCam *playing, float ticks_ago) {
    const CameraKey *now = &playing->key, *last = &playing->last_key;
    return (CameraKey){v3_lerp(now->position, last->position, ticks_ago),
                       v3_lerp(now->target, last->target, ticks_ago),
                       glm_lerp(now->field_of_view, last->field_of_view, ticks_ago),
                       glm_lerp(now->roll, last->roll, ticks_ago),
                       v3_lerp(now->subject, last->subject, ticks_ago),
                       glm_lerp(now->flown, last->flown, ticks_ago),
                       glm_lerp(now->spin, last->spin, ticks_ago)};
}

static PostEffects effects_between(const ActiveCam *playing, float ticks_ago) {
    const PostEffects *now = &playing->effects, *last = &playing->last_effects;
    return (PostEffects){glm_lerp(now->vignette, last->vignette, ticks_ago),
                         glm_lerp(now->saturation, last->saturation, ticks_ago),
                         glm_lerp(now->contrast, last->contrast, ticks_ago),
                         glm_lerp(now->blur, last->blur, ticks_ago),
                         glm_lerp(now->wake, last->wake, ticks_ago),
                         v3_lerp(now->tint, last->tint, ticks_ago),
                         glm_lerp(now->xray, last->xray, ticks_ago),
                         glm_lerp(now->xray_radius, last->xray_radius, ticks_ago)};
}

static bool looks_through_scope(const GoreWorld *world) {
    return world_bulletcam(world)->scope > 0 && gore_world_player_has_control(world);
}

bool bulletcam_camera(GoreWorld *world, void *state, GoreCamera *camera) {
    const Bulletcam *cam = state;
    if (looks_through_scope(world)) {
        camera->field_of_view = cam->scope;
        return true;
    }
    if (!cam->is_playing || !cam->playing.has_key) return false;
    CameraKey key = key_between(&cam->playing, 1 - world->clock.shown_share);
    *camera = camera_looking(key.position, v3_sub(key.target, key.position), key.field_of_view);
    Quat roll = quat_about(key.roll, v3_from_public(camera->forward));
    camera->up = v3_to_public(quat_rotate(roll, v3_from_public(camera->up)));
    return true;
}

void accessory_set(GoreWorld *world, Accessory *accessory, const char *path) {
    bool outdated = accessory->asset && accessory->asset->outdated;
    if (!outdated && strcmp(accessory->path, path) == 0) return;
    assets_release_model(&world->sim.assets, accessory->asset);
    accessory->asset = NULL;
    snprintf(accessory->path, sizeof accessory->path, "%s", path);
}

/// Null if it has none, or if its file cannot be used.
static const Model *accessory_model(GoreWorld *world, Accessory *accessory) {
    Error error;
    if (!accessory->asset && accessory->path[0])
        accessory->asset = assets_model(&world->sim.assets, accessory->path, &error);
    if (!accessory->asset) accessory->path[0] = '\0';
    return accessory->asset ? accessory->asset->model : NULL;
}

/// Adds a model whose +Z lies along the ray, with its foremost point at the ray's origin.
static bool add_model(GoreWorld *world, Frame *frame, const Model *model, Ray ray, float spin) {
    Simulation *sim = &world->sim;
    Mat4 *skin = ARENA_NEW(&frame->arena, Mat4, model->skeleton.bone_count);
    GoreMeshRange *ranges = ARENA_NEW(&frame->arena, GoreMeshRange, model->section_count);
    if (!skin || !ranges) return false;
    for (int i = 0; i < model->section_count; i++) ranges[i] = model->sections[i].range;
    Mat4 placement = m4_identity();
    pose_set_rest(&model->skeleton, sim->pose);
    pose_to_skin(&model->skeleton, sim->pose, &placement, skin);
    Bounds bounds = bounds_empty(), tip = bounds_empty();
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < model->mesh.vertex_count; i++) {
            const GoreVertex *vertex = &model->mesh.vertices[i];
            Vec3 point = m4_point(&skin[vertex->bones[0]], v3_from_public(vertex->position));
            if (pass == 0) bounds = bounds_include(bounds, point);
            if (pass == 1 && point.z > bounds.high.z - 1e-3f) tip = bounds_include(tip, point);
        }
    }
    Vec3 left = v3_direction(v3_cross(v3(0, 1, 0), ray.direction), v3(1, 0, 0));
    Quat facing = quat_multiply(quat_about(spin, ray.direction),
                                quat_from_axes(left, v3_cross(ray.direction, left)));
    placement =
        m4_from_rigid((Rigid){facing, v3_sub(ray.origin, quat_rotate(facing, bounds_center(tip)))});
    pose_to_skin(&model->skeleton, sim->pose, &placement, skin);
    GoreDrawItem item = {.mesh = &model->mesh,
                         .ranges = ranges,
                         .range_count = (uint32_t)model->section_count,
                         .bones = (const GoreMat4 *)skin,
                         .bone_count = (uint32_t)model->skeleton.bone_count,
                         .center = v3_to_public(ray.origin),
                         .radius = v3_distance(bounds.low, bounds.high),
                         .tint = {1, 1, 1}};
    return frame_add_item(frame, &item);
}

static bool add_sequence(GoreWorld *world, Bulletcam *cam, Frame *frame, GoreCinematic *cinematic) {
    const ActiveCam *playing = &cam->playing;
    const Prediction *shot = &playing->shot;
    CameraKey key = key_between(playing, frame->ticks_ago);
    PostEffects effects = effects_between(playing, frame->ticks_ago);
    Vec3 drift = v3_lerp(playing->drift, playing->last_drift, frame->ticks_ago);
    Ray bullet = bulletcam_bullet(playing, key.flown, drift);
    *cinematic = (GoreCinematic){.vignette = effects.vignette,
                                 .saturation = effects.saturation,
                                 .contrast = effects.contrast,
                                 .tint = {effects.tint.x, effects.tint.y, effects.tint.z},
                                 .blur = effects.blur,
                                 .focus_distance = v3_distance(key.position, key.subject),
                                 .bullet = v3_to_public(bullet.origin),
                                 .bullet_direction = v3_to_public(bullet.direction),
                                 .wake = effects.wake,
                                 .wake_length = glm_clamp(key.flown, 0, longest_wake)};
    const Model *gun = key.flown < gun_seen_until ? accessory_model(world, &cam->gun_model) : NULL;
    if (gun && !add_model(world, frame, gun, prediction_at(shot, 0), 0)) return false;
    bool flying = key.flown < shot->distances[shot->point_count - 1];
    const Model *model = flying ? accessory_model(world, &cam->bullet_model) : NULL;
    if (model && !add_model(world, frame, model, bullet, key.spin)) return false;

    const Actor *victim = bulletcam_victim(world);
    if (!victim || effects.xray <= 0 || world->gore_level != GORE_LEVEL_FULL) return true;
    GoreXray *xray = ARENA_NEW(&frame->arena, GoreXray, 1);
    if (!xray) return false;
    WoundTrack track = xrays_track(playing, key.flown, drift);
    *xray = (GoreXray){
        .strength = effects.xray,
        .center = v3_to_public(v3_add_scaled(track.entry, track.direction, track.length / 2)),
        .radius = effects.xray_radius,
        .bullet = model ? frame->items.items[frame->items.count - 1] : NULL};
    cinematic->xray = xray;
    return xrays_draw_window(world, frame, victim, track, xray);
}

bool bulletcam_draw(GoreWorld *world, void *state, Frame *frame) {
    Bulletcam *cam = state;
    if (!xrays_draw_shards(world, frame)) return false;
    bool filming = cam->is_playing && cam->playing.has_key;
    if (!filming && !looks_through_scope(world)) return true;
    GoreCinematic *cinematic = ARENA_NEW(&frame->arena, GoreCinematic, 1);
    if (!cinematic) return false;
    *cinematic = (GoreCinematic){.saturation = 1, .contrast = 1, .tint = {1, 1, 1}, .scope = true};
    frame->list.cinematic = cinematic;
    return !filming || add_sequence(world, cam, frame, cinematic);
}
