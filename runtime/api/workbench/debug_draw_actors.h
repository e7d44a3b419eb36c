// What the debug drawings of a body share.
#pragma once

#include "body/posing/actor_pose.h"
#include "world/world_state.h"

#include <gore/internal/workbench.h>

/// An actor as it is drawn.
typedef struct DrawnActor {
    GoreWorld *world;
    const GoreDebugDraw *draw;
    const Actor *actor;
    const Mat4 *skin;
    Vec3 eye;
    bool has_labels;
} DrawnActor;

/// In debug_draw_flesh.c. Without `by_weight`, each part has a colour of its own.
void debug_draw_hulls(const DrawnActor *drawn, bool by_weight);
void debug_draw_innards(const DrawnActor *drawn);
/// In debug_draw_joints.c.
void debug_draw_joints(const DrawnActor *drawn);

static inline void debug_draw_line(const DrawnActor *drawn, Vec3 from, Vec3 to, float width,
                                   uint32_t color) {
    drawn->draw->line(drawn->draw->context, v3_to_public(from), v3_to_public(to), width, color);
}

static inline void debug_draw_callout(const DrawnActor *drawn, Vec3 point, uint32_t color,
                                      const char *text) {
    drawn->draw->callout(drawn->draw->context, v3_to_public(point), color | 0xFFU, text);
}
