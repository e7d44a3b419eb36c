// The level's colliders and loose props, with what is needed to draw them.
#pragma once

#include "body/stage.h"

#include <gore/level.h>

typedef struct Prop {
    Handle id;
    Handle body; ///< Null for one that is only for show.
    Rigid pose;  ///< Of one that has no body.
    Arena arena;
    ModelAsset *model;
    GoreMesh mesh;
    GoreMaterial material;
    GoreMeshRange *ranges;
    int range_count;
    float radius; ///< Of a sphere about its origin that holds it.
    bool visible, loose;
} Prop;

/// `def->model` is a path that needs no search. Null on failure.
Prop *prop_create(Stage *stage, const GoreBodyDef *def, Error *error);
void prop_remove(Stage *stage, Prop *prop);
void prop_move(Stage *stage, Prop *prop, Rigid pose);
/// See gore_body_push.
bool prop_push(Stage *stage, const Prop *prop, const GorePushDef *def, Error *error);
TargetState prop_state(const Stage *stage, const Prop *prop);
/// The prop whose physics body this is, or null.
Prop *prop_of_body(const Stage *stage, Handle body);
