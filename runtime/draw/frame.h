// A draw list being filled. All of it lives in the frame's arena, until the next one is begun.
#pragma once

#include "base/arena.h"
#include "base/array.h"

#include <gore/draw_list.h>

typedef struct Frame {
    Arena arena;
    GoreDrawList list;
    ARRAY(const GoreDrawItem *) items;
    ARRAY(const GoreLight *) lights;
    ARRAY(const GoreStreak *) streaks;
    float steps_ago; ///< How long before the latest physics step the frame stands.
    float ticks_ago; ///< The same for the latest tick, from 0 to 1.
    double time;     ///< The game time that it shows.
} Frame;

/// Each keeps a copy. False if memory ran out.
bool frame_add_item(Frame *frame, const GoreDrawItem *item);
bool frame_add_light(Frame *frame, const GoreLight *light);
bool frame_add_streak(Frame *frame, const GoreStreak *streak);

/// Empties it for reuse.
void frame_begin(Frame *frame);
/// Points `frame->list` at all that was added.
const GoreDrawList *frame_finish(Frame *frame);
void frame_free(Frame *frame);
