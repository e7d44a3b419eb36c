/// Changing what a world has declared, piece by piece.
///
/// What these calls add outlasts gore_world_load and reloads. Each but gore_model_free loads all
/// the world's scripts again, as a reload does, and changes nothing if that fails. Models that are
/// in use are not read again. A host function cannot call them.
#ifndef GORE_DEFINITIONS_H
#define GORE_DEFINITIONS_H

#include <gore/value.h>

/// What gore.enemy takes. A field that is null, or whose flag is clear, is inherited.
typedef struct GoreEnemyDef {
    uint32_t size;
    const char *model;   ///< A file, or a name given to gore_model_define.
    const char *extends; ///< An enemy to inherit from; by default, "default".
    bool has_health, has_height;
    float health;
    float height;     ///< Scales it to this standing height.
    bool host_health; ///< See gore/health.h. With false, it is inherited.
    /// Any other fields of gore.enemy, such as "hit_weights". Each needs a name.
    const GoreValue *fields;
    uint32_t field_count;
} GoreEnemyDef;

GORE_DEFAULTS(GoreEnemyDef, gore_enemy_def);
/// Declares an enemy with no Lua file, or replaces one that was declared this way. It has the stock
/// deaths and glory kills. A script can add handlers to it through `gore.enemy(name)`.
GORE_API GoreResult gore_enemy_define(GoreWorld *world, const char *name, const GoreEnemyDef *def);

/// Declares a substance, or replaces one that was declared this way. `fields` are those of
/// gore.substance, and each needs a name. An enemy takes it through its field "substance".
GORE_API GoreResult gore_substance_define(GoreWorld *world, const char *name,
                                          const GoreValue *fields, uint32_t field_count);

/// Runs a Lua file in every load from now on, after the one given to gore_world_load. It is watched
/// as that one is. Adding a path again only reloads.
GORE_API GoreResult gore_world_add_script(GoreWorld *world, const char *path);
/// Takes back gore_world_add_script. Actors of the enemies that it declared live on.
GORE_API GoreResult gore_world_remove_script(GoreWorld *world, const char *path);

/// Frees a model and all that was derived from it, as soon as no actor or body uses it. `name` is
/// an enemy's, a model file's, or one given to gore_model_define. Its enemies stay declared: the
/// next spawn loads the file again, or needs the model to have been defined again.
GORE_API GoreResult gore_model_free(GoreWorld *world, const char *name);

#endif
