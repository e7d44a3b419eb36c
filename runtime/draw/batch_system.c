// The public call for batches, and the world's hold on their memory.
#include "draw/batches/batcher.h"
#include "world/world_state.h"

#include <stdlib.h>

static const Field camera_fields[] = {
    FIELD(GoreCamera, position, FIELD_VECTOR, ANY_PLACE),
    FIELD(GoreCamera, up, FIELD_VECTOR, ANY_PLACE),
};

static void destroy(GoreWorld *world, void *state) {
    (void)world;
    batcher_free(state);
}

const System batch_system = {.name = "batch", .state_size = sizeof(Batcher), .destroy = destroy};

GoreResult gore_world_batches(GoreWorld *world, const GoreCamera *camera,
                              const GoreBatchList **list) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (!world_require(world, list, "list")) return world->error.code;
    *list = NULL;
    for (int i = 0; camera && i < COUNT_OF(camera_fields); i++) {
        if (!field_check(&camera_fields[i], camera, &world->error)) return world->error.code;
    }
    GoreCamera view = camera ? *camera : gore_world_camera(world);
    const GoreDrawList *frame = gore_world_draw_list(world);
    Batcher *batcher = SYSTEM_STATE(world, batch);
    batcher->allocator = &world->allocator;
    enum { TICKS_IN_A_SLOW_FRAME = 6 }; // A host that draws more seldom has no frame to spare.
    if (llabs(world_ticks(world) - batcher->last_tick) > TICKS_IN_A_SLOW_FRAME)
        batcher->last_item_count = 0;
    batcher->last_tick = world_ticks(world);
    if (frame) *list = batcher_run(batcher, frame, &view);
    return world_result(world, *list || FAIL_MEMORY(&world->error));
}
