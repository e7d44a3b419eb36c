/// The hero: the attacker's own body, or pair of arms, which performs the glory kills.
///
/// It follows gore_world_set_attacker. During a kill it steps where it must, and the attacker goes
/// with it, whatever the host sets meanwhile. `glory_kill_end` has where it then stands as `point`,
/// and the way that it looks as `direction`: move the host's own player there.
///
/// Its id serves gore_actor_state, _part, _part_name, _bone, _bones, _play and _set_visible, and
/// marks its draw items. Nothing hits it, and gore_world_next_actor leaves it out. A host that
/// draws its own hides this one, and reads gore_actor_bones while a kill plays.
#ifndef GORE_HERO_H
#define GORE_HERO_H

#include <gore/value.h>

/// What gore.hero takes.
typedef struct GoreHeroDef {
    uint32_t size;
    /// A humanoid or a pair of arms: a file, or a name given to gore_model_define. Null for the
    /// stock body.
    const char *model;
    bool has_height, third_person;
    float height; ///< Scales it to this standing height; arms, to suit a person so tall.
    /// Any other fields of gore.hero, such as "hide_meshes". Each needs a name.
    const GoreValue *fields;
    uint32_t field_count;
} GoreHeroDef;

GORE_DEFAULTS(GoreHeroDef, gore_hero_def);
/// Declares the hero with no Lua file, as gore_enemy_define does an enemy.
GORE_API GoreResult gore_hero_define(GoreWorld *world, const GoreHeroDef *def);
/// Its id, which never changes; null if there is no hero.
GORE_API GoreActorId gore_world_hero(const GoreWorld *world);
/// In third person, gore_world_camera follows the hero, and kills are seen from the scripts'
/// angles. That needs a hero with a body.
GORE_API GoreResult gore_world_set_third_person(GoreWorld *world, bool third_person);
GORE_API bool gore_world_third_person(const GoreWorld *world);

#endif
