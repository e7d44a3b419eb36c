#include "world/particle_blobs.h"
#include "world/world_state.h"

typedef struct Particles {
    ARRAY(GoreBlob) blobs;
    GoreParticleList list;
} Particles;

GoreBlob *particles_add_blobs(GoreWorld *world, Frame *frame, int count) {
    Particles *particles = SYSTEM_STATE(world, particle);
    int first = particles->blobs.count;
    if (!ARRAY_RESERVE(&world->allocator, &particles->blobs, first + count + 1)) return NULL;
    particles->blobs.count += count;
    particles->list = (GoreParticleList){particles->blobs.items, (uint32_t)particles->blobs.count};
    frame->list.particles = &particles->list;
    return particles->blobs.items + first;
}

static void destroy(GoreWorld *world, void *state) {
    ARRAY_FREE(&world->allocator, &((Particles *)state)->blobs);
}

static bool draw(GoreWorld *world, void *state, Frame *frame) {
    ((Particles *)state)->blobs.count = 0;
    return world && frame;
}

const System particle_system = {.state_size = sizeof(Particles), .destroy = destroy, .draw = draw};
