// What the files that sketch a body share.
#pragma once

#include "body/posing/actor_pose.h"
#include "world/world_state.h"

#include <gore/internal/workbench.h>

/// An actor as it is drawn.
typedef struct Sitter {
    GoreWorld *world;
    const GorePen *pen;
    const Actor *actor;
    const Mat4 *skin;
    Vec3 eye;
    bool is_named; ///< It gets callouts.
} Sitter;

/// In sketch_flesh.c. Without `by_weight`, each part has a colour of its own.
void sketch_hulls(const Sitter *sitter, bool by_weight);
void sketch_innards(const Sitter *sitter);
/// In sketch_joints.c.
void sketch_joints(const Sitter *sitter);

static inline void sketch_line(const Sitter *sitter, Vec3 from, Vec3 to, float width,
                               uint32_t color) {
    sitter->pen->line(sitter->pen->context, v3_to_public(from), v3_to_public(to), width, color);
}

static inline void sketch_callout(const Sitter *sitter, Vec3 point, uint32_t color,
                                  const char *text) {
    sitter->pen->callout(sitter->pen->context, v3_to_public(point), color | 0xFFU, text);
}
