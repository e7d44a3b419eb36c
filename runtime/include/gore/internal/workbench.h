/// What the workbench sees of a world, and does to it. It is not installed, and may change.
#ifndef GORE_INTERNAL_WORKBENCH_H
#define GORE_INTERNAL_WORKBENCH_H

#include <gore/world.h>

/// Carries out one of the `commands` in bindings/workbench/commands.lua. Those that change the
/// world start at the next update, as handlers do.
GoreResult gore_workbench_command(GoreWorld *world, const char *command, const char *argument);

/// Declares an enemy, named after the file, in this load and in all later ones. This reloads.
GoreResult gore_workbench_add_model(GoreWorld *world, const char *path);

typedef enum GoreRowStyle {
    GORE_ROW_PLAIN,
    GORE_ROW_TITLE,
    GORE_ROW_CHOSEN,
    GORE_ROW_REJECTED,
} GoreRowStyle;

typedef struct GoreRow {
    GoreRowStyle style;
    char name[64], value[32], note[128];
    float share;       ///< The length of its bar, from 0 to 1; negative for none.
    bool has_view;     ///< It is a camera,
    GoreVec3 from, to; ///< which travels so,
    GoreVec3 target;   ///< and ends by looking at this.
} GoreRow;

/// These fill up to `capacity` rows and return how many. None of them changes the world.
/// `table` is one of the `tables` in bindings/workbench/tables.lua.
int gore_workbench_table(GoreWorld *world, const char *table, const char *argument, GoreRow *rows,
                         int capacity);
/// How full each budget is.
int gore_workbench_budgets(GoreWorld *world, GoreRow *rows, int capacity);
/// The milliseconds, in `share`, that each part of a tick has taken since the last call. `now`
/// gives seconds, and the world keeps time by it from now on; null stops that.
int gore_workbench_timings(GoreWorld *world, double (*now)(void), GoreRow *rows, int capacity);

int64_t gore_workbench_ticks(const GoreWorld *world);
/// Makes the draw list stand this far, from 0 to 1, through the latest tick.
void gore_workbench_set_interpolation(GoreWorld *world, float share);
/// The draw list for another camera than the world's own. It has no cinematic.
const GoreDrawList *gore_workbench_draw_list(GoreWorld *world, const GoreCamera *camera);
/// The middle and the size of the actor with that number, as it is drawn. False if it is gone.
bool gore_workbench_locate(GoreWorld *world, uint32_t actor_number, GoreVec3 *middle,
                           float *height);

/// Draws over the picture. Points are in the world, widths in pixels, and colours 0xRRGGBBAA.
typedef struct GoreDebugDraw {
    void *context;
    void (*line)(void *context, GoreVec3 from, GoreVec3 to, float width, uint32_t color);
    void (*arrow)(void *context, GoreVec3 from, GoreVec3 to, uint32_t color, const char *text);
    /// The convex solid round the points.
    void (*solid)(void *context, const GoreVec3 *points, int count, uint32_t color);
    /// One triangle of a closed surface, counter-clockwise from outside.
    void (*facet)(void *context, const GoreVec3 corners[3], uint32_t color);
    /// A name at the side of the body, with a line to `point`.
    void (*callout)(void *context, GoreVec3 point, uint32_t color, const char *text);
} GoreDebugDraw;

enum {
    GORE_DEBUG_HULLS = 1 << 0, ///< Coloured by hit weight.
    GORE_DEBUG_JOINTS = 1 << 1,
    GORE_DEBUG_IMPULSES = 1 << 2,
    GORE_DEBUG_ORGANS = 1 << 3,
    GORE_DEBUG_PARTS = 1 << 4, ///< Hulls, with a colour for each part.
};

/// Debug-draws the actor numbered `focus`, with its pieces. With 0, it takes the one nearest the
/// middle of the view, and the hulls of a few more.
void gore_workbench_debug_draw(GoreWorld *world, const GoreCamera *camera, uint32_t layers,
                               uint32_t focus, const GoreDebugDraw *draw);

/// Spawns the enemy or the model file that gore_world_inspect would describe, in its rest pose at
/// the origin, and gives the corners of the box round it.
GoreResult gore_workbench_spawn_rest_pose(GoreWorld *world, const char *name, GoreVec3 *low,
                                          GoreVec3 *high);

#endif
