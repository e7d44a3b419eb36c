// A draw list being filled. All of it lives in the frame's arena, until the next one is begun.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "world/systems.h"

#include <gore/draw_list.h>
#include <gore/particle.h>

enum { SPRITE_ART_SIDE = 32 };

/// The pictures of sprites and beams that name none: a soft dot, and a soft line.
typedef struct SpriteArt {
    GoreTexture dot, line;
    uint8_t dot_pixels[SPRITE_ART_SIDE][SPRITE_ART_SIDE][4], line_pixels[SPRITE_ART_SIDE][4];
} SpriteArt;

struct Frame {
    Arena arena;
    GoreDrawList list;
    ARRAY(const GoreDrawItem *) items;
    ARRAY(const GoreLight *) lights;
    ARRAY(const GoreStreak *) streaks;
    ARRAY(GoreBlob) blobs;
    ARRAY(GoreSplash) splashes;
    ARRAY(GoreCloud) clouds;
    ARRAY(GoreSprite) sprites;
    ARRAY(const GoreTexture *) textures;
    SpriteArt art;
    GoreParticleList particles;
    float steps_ago; ///< How long before the latest physics step the frame stands.
    float ticks_ago; ///< The same for the latest tick, from 0 to 1.
    double time;     ///< The game time that it shows.
};

/// It holds the world's one frame.
extern const System frame_system;

static inline Frame *world_frame(const GoreWorld *world) {
    return SYSTEM_STATE(world, frame);
}

/// Each keeps a copy. False if memory ran out.
bool frame_add_item(Frame *frame, const GoreDrawItem *item);
bool frame_add_light(Frame *frame, const GoreLight *light);
bool frame_add_streak(Frame *frame, const GoreStreak *streak);
bool frame_add_blob(Frame *frame, GoreBlob blob);
bool frame_add_splash(Frame *frame, GoreSplash splash);
bool frame_add_cloud(Frame *frame, GoreCloud cloud);
bool frame_add_sprite(Frame *frame, GoreSprite sprite);
/// Lists a picture that later frames may show.
bool frame_add_texture(Frame *frame, const GoreTexture *texture);

/// Adds an actor in the pose `skin`, which must be in the frame's arena. `bounds` hold its flesh.
bool frame_add_actor(GoreWorld *world, Frame *frame, Actor *actor, const Mat4 *skin, Sphere bounds);

/// Empties it for reuse.
void frame_begin(Frame *frame);
/// Points `frame->list` at all that was added.
const GoreDrawList *frame_finish(Frame *frame);
