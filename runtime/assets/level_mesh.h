// A model as a piece of the level: its mesh in the rest pose at one scale, ready to draw and to
// collide with. All props of one model and scale share it.
#pragma once

#include "assets/assets.h"
#include "physics/physics.h"

typedef struct LevelMesh {
    struct LevelMesh *next; ///< In its model's list.
    int ref_count;
    bool preloaded; ///< It stays for as long as its model does.
    float scale;
    Arena arena;
    GoreMesh mesh;
    GoreMeshRange *ranges; ///< One for each of the model's sections.
    Bounds bounds;
    float radius; ///< Of a sphere about its origin that holds it.
    Shape shape;  ///< Its collision tree is built once a solid prop needs it.
} LevelMesh;

/// Null on failure. Release it before the model.
LevelMesh *assets_level_mesh(Assets *assets, ModelAsset *model, float scale, bool solid,
                             Error *error);
/// Null is allowed.
void assets_release_level_mesh(Assets *assets, ModelAsset *model, LevelMesh *level);
/// Frees all of a model's level meshes, which nothing may hold.
void assets_free_level_meshes(Assets *assets, ModelAsset *model);

/// Moves some of a model's vertices into its rest pose, and fills `positions` with the same. False
/// if memory ran out.
bool vertices_pose_at_rest(const Model *model, float scale, GoreVertex *vertices, uint32_t count,
                           Vec3 *positions, const GoreAllocator *allocator);
