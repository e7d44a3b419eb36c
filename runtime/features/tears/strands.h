// Strands of flesh that hang from torn stumps. They only show.
#pragma once

#include "anatomy/tatters.h"
#include "body/actor.h"

enum { STRAND_JOINTS = 6, MOST_STRANDS = 12 };

/// The root first, in the world.
typedef struct StrandPath {
    Vec3 joints[STRAND_JOINTS];
    float radius;
} StrandPath;

typedef struct Strand {
    uint64_t key; ///< Of its root.
    StrandPath now, before;
} Strand;

/// One actor's.
typedef struct Strands {
    Strand items[MOST_STRANDS];
    int count;
} Strands;

/// Moves them on by one step, and returns the furthest that any joint went. Here and below, `skin`
/// is the actor's jointed one.
float strands_step(Strands *strands, const Simulation *sim, const Actor *actor, const Mat4 *skin);
/// Lists the actor's strands, and returns how many. Any that `strands` lacks just droop.
int strands_pose(const Strands *strands, const Simulation *sim, const Actor *actor,
                 const Mat4 *skin, float steps_ago, StrandPath paths[MOST_STRANDS]);
/// A strand of `length` that is held at both ends.
StrandPath strand_between(Vec3 from, Vec3 to, float length, float radius, Vec3 gravity);

enum {
    STRAND_SIDES = 5,
    STRAND_RINGS = 2 * STRAND_JOINTS - 1,
    STRAND_INDICES = (STRAND_RINGS - 1) * STRAND_SIDES * 6
};

/// MOST_STRANDS tubes, one after another, with a bone for each joint.
typedef struct StrandMesh {
    GoreMesh mesh;
    GoreVertex vertices[MOST_STRANDS * STRAND_RINGS * STRAND_SIDES];
    uint32_t indices[MOST_STRANDS * STRAND_INDICES];
} StrandMesh;

void strand_mesh_build(StrandMesh *tubes);
/// The matrices that lay tube `index` along `path`.
void strand_mesh_skin(const StrandPath *path, int index, Mat4 skin[STRAND_JOINTS]);

/// Whether strands can hang there: its substance tatters, and is not frozen.
bool stump_is_soft(const Simulation *sim, const Actor *actor, const Stump *stump);
