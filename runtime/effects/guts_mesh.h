// The tube that every rope of intestine is drawn with, skinned to its joints.
#pragma once

#include "effects/guts.h"

/// One block, for memory_free. Null if memory ran out.
GoreMesh *guts_mesh_create(const GoreAllocator *allocator);
/// The mesh's skin matrices for a rope as it was `steps_ago`.
void guts_mesh_skin(const Gut *gut, float steps_ago, Mat4 skin[GUT_JOINTS]);
