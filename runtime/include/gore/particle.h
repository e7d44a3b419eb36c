/// Particles: blood in the air, smoke, fire and sparks.
#ifndef GORE_PARTICLE_H
#define GORE_PARTICLE_H

#include <gore/ids.h>

// What a frame shows. These are listed by value, so they never gain fields.

/// A drop of liquid. Drops that touch are drawn as one body.
typedef struct GoreBlob {
    GoreVec3 position;
    float radius;     ///< As it looks alone. It reaches out to its neighbours about twice as far.
    GoreVec3 stretch; ///< It is drawn out from `position - stretch` to `position + stretch`.
    float wobble;     ///< 0 keeps it smooth; any other value picks a lumpy outline.
    float color[3];   ///< Linear RGB of a thick layer.
    float density;    ///< 1 for liquid. Less is a film or a mist, which can be seen through.
} GoreBlob;

/// This struct may gain fields.
typedef struct GoreParticleList {
    const GoreBlob *blobs;
    uint32_t blob_count;
} GoreParticleList;

#endif
