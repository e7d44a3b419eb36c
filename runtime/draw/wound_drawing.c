#include "draw/wound_drawing.h"

#include "anatomy/grid/wound_volume.h"

bool wounds_dress_item(Frame *frame, const Actor *actor, GoreDrawItem *item) {
    item->wounds = actor->wounds;
    item->wound_count = (uint32_t)actor->wound_count;
    if (!actor->volume || actor->volume->brick_count == 0) return true;
    const Flesh *flesh = actor->flesh;
    GoreWoundVolume shown = wound_volume_show(actor->volume);
    GoreVolumeStump *stumps = ARENA_RAW(&frame->arena, GoreVolumeStump, GORE_MAX_STUMPS);
    if (!stumps) return false;
    for (int i = 0; i < flesh->stump_count && shown.stump_count < GORE_MAX_STUMPS; i++) {
        const Stump *stump = &flesh->stumps[i];
        if (stump->wound_radius > 0) continue; // It has no cap, and a wound stands in for one.
        stumps[shown.stump_count++] = (GoreVolumeStump){v3_to_public(stump->center),
                                                        v3_to_public(stump->normal), stump->radius};
    }
    shown.stumps = stumps;
    item->wound_volume = ARENA_COPY(&frame->arena, GoreWoundVolume, &shown, 1);
    return item->wound_volume != NULL;
}

bool wounds_expose_innards(Frame *frame, const Actor *actor, bool all, FleshBatch *batch,
                           GoreDrawItem *item) {
    item->wound_count = 0;
    all |= actor->melt > 0;
    if (actor->flesh != actor_character(actor)->sliced->whole || all) item->wound_volume = NULL;
    // A melting body shows all of its bones and organs, and any other only those at its openings.
    return all || flesh_exposed_innards(actor->flesh, actor->volume ? actor->volume->bared : 0,
                                        &frame->arena, batch);
}
