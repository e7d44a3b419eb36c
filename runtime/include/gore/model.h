/// Models from the host's own arrays, and actors that the host animates.
#ifndef GORE_MODEL_H
#define GORE_MODEL_H

#include <gore/ids.h>

/// Some of a model's triangles, and how they look.
typedef struct GoreSectionDef {
    uint32_t size;
    const char *name; ///< Of the mesh in scripts, and of its GoreMaterial; or null.
    uint32_t first_index, index_count;
    GoreVec3 color; ///< Linear RGB that multiplies the picture.
    float roughness, metallic;
    const uint8_t *pixels; ///< sRGB and alpha bytes, top row first; or null.
    uint32_t width, height;
    float alpha_cutoff;
    bool double_sided;
    bool rigid; ///< It is worn or held on one bone, as a helmet is, and can be shed.
} GoreSectionDef;

GORE_DEFAULTS(GoreSectionDef, gore_section_def);

/// A character in its bind pose; or, with no bones, a piece of the level.
typedef struct GoreModelDef {
    uint32_t size;
    uint32_t vertex_count;
    const GoreVec3 *positions;
    const GoreVec3 *normals; ///< Null for flat shading.
    const float *uvs;        ///< Two for each vertex, or null.
    const uint32_t *indices; ///< Triangles, counter-clockwise from outside.
    uint32_t index_count;

    uint32_t bone_count;
    const char *const *bone_names; ///< They help to find the limbs, but may be null.
    const int32_t *bone_parents;   ///< An earlier bone, or -1.
    const GoreMat4 *inverse_binds; ///< From the model's space to each bone's.
    uint32_t influences;           ///< How many bones and weights each vertex has: 4 by default.
    const uint16_t *vertex_bones;
    const float *vertex_weights; ///< They need not sum to 1.

    const GoreSectionDef *sections; ///< With none, all triangles are plain white.
    uint32_t section_count;

    /// For each bone, which of a humanoid's it is, or null: a key of an enemy's `bones`, such as
    /// "hips" or "left_upper_arm". With this array the model is a humanoid whatever its names say,
    /// and its shape fills any gaps. It may be null.
    const char *const *human_bones;
} GoreModelDef;

GORE_DEFAULTS(GoreModelDef, gore_model_def);
/// Copies the arrays into a model, which `name` then stands for wherever a model's file could be
/// named: in an enemy's `model`, and in GoreBodyDef.model. Define it before loading the script that
/// uses it. If the name is taken, bodies made from now on get the new model, and enemies get it
/// at the next load.
GORE_API GoreResult gore_model_define(GoreWorld *world, const char *name, const GoreModelDef *def);

/// An actor's skeleton as it is drawn now. This struct may gain fields.
typedef struct GoreBones {
    uint32_t count;
    /// A model from arrays keeps their order; with a file's, match bones by name.
    const char *const *names;
    const int32_t *parents;
    /// From each bone's space to the world. Times its inverse bind matrix, each skins the host's
    /// own mesh. A bone that has come off rides on its stump; ask the piece where it really is.
    const GoreMat4 *matrices;
    bool host_animated; ///< It follows gore_actor_set_bones.
} GoreBones;

/// The answer is valid until the next call of this function, or the actor's removal.
GORE_API GoreResult gore_actor_bones(GoreWorld *world, GoreActorId actor, const GoreBones **bones);

/// Animates a living enemy for one frame, with a matrix for each bone as in GoreBones. Call it
/// once a frame, after gore_world_update: the change since the last call is the motion that its
/// ragdoll inherits. The matrices also say where the enemy stands, and must keep it at its
/// definition's size.
///
/// From then on its clips and gore_actor_move are ignored, though flinches, additive clips and
/// poses still show. Gore takes over from the last pose when the enemy dies, for a glory kill, and
/// from a `knock_down` event until `get_up`; the call then does nothing. A `count` of 0 hands the
/// enemy back to its clips.
GORE_API GoreResult gore_actor_set_bones(GoreWorld *world, GoreActorId actor,
                                         const GoreMat4 *matrices, uint32_t count);

#endif
