// The two worlds, and all that passes between them.
#pragma once

#include "engine.h"

#include <gore/gore.h>

enum { MOST_BOXES = 16 };

/// One of the game's dynamic bodies, and its mirror in Gore.
typedef struct Box {
    EngineBody *body;
    GoreBodyId mirror;
    float mass;
} Box;

typedef struct Wheel {
    GoreBodyId shown;
    GoreVec3 track; ///< Where its track ends.
} Wheel;

typedef struct Game {
    Engine *engine;
    GoreWorld *world;
    Box boxes[MOST_BOXES];
    int box_count;
    bool has_car; ///< Its chassis is the first box.
    Wheel wheels[WHEELS];
} Game;

/// On `ice`, nothing grips the floor in either world.
Game game_create(GorePhysics physics, bool ice);
void game_destroy(Game *game);
/// A stack of crates, and a corpse that is flying at it.
void game_add_crates(Game *game);
/// A car that is rolling towards a crowd.
void game_add_car(Game *game);
void game_throw_corpse(Game *game);
/// Advances both worlds by a sixtieth of a second.
void game_step(Game *game);

/// Along Z, in N·s: of the game's bodies, and of Gore's actors.
float game_own_momentum(const Game *game);
float game_actors_momentum(const Game *game);
