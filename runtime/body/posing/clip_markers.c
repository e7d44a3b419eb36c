#include "body/posing/clip_markers.h"

/// A step covers the times after the last step's and up to its own; the first, its start too.
static bool has_passed(const Playback *playback, float time) {
    const float rounding = 1e-5f; // Seconds.
    float duration = playback->clip->duration, since = playback->time + rounding - time;
    if (playback->loop && duration > 0) since -= duration * floorf(since / duration);
    bool is_first_step = playback->age < 1.5f * PHYSICS_STEP_SECONDS;
    float step = PHYSICS_STEP_SECONDS * playback->speed;
    return since >= 0 && since < step + (is_first_step && step > 0 ? 2 * rounding : 0);
}

static void report(Simulation *sim, const Actor *actor, const Playback *playback,
                   ClipMarker marker) {
    if (!has_passed(playback, marker.time)) return;
    GoreEvent event = actor_event(actor, GORE_EVENT_MARKER);
    event.label = marker.name;
    event.cause = playback->clip->name;
    events_push(&sim->events, event);
}

static void report_playback(Simulation *sim, const Actor *actor, const Playback *playback) {
    const Clip *clip = playback->clip;
    if (!clip) return;
    for (int i = 0; i < clip->marker_count; i++) report(sim, actor, playback, clip->markers[i]);
    for (int i = 0; i < actor->type->markers.count; i++) {
        const EnemyMarker *own = &actor->type->markers.items[i];
        if (own->clip == clip) report(sim, actor, playback, (ClipMarker){own->name, own->time});
    }
}

void clip_markers_report(Simulation *sim, const Actor *actor) {
    const Animator *animator = &actor->animator;
    if (animator->fade_count > 0)
        report_playback(sim, actor, &animator->fades[animator->fade_count - 1]);
    for (int i = 0; i < animator->layer_count; i++)
        report_playback(sim, actor, &animator->layers[i]);
}
