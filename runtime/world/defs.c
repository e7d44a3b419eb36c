// The defaults and the fields of every public definition struct.
#include "world/schema.h"

#include <gore/gore.h>
#include <math.h>

#define ANY_ANGLE FIELD_RANGE(-1e6f, 1e6f)

DEFINE_DEFAULTS(GoreWorldDef, gore_world_def, .seed = 1, .gravity = {0, -9.81f, 0}, .ground = true,
                .threads = 1, .max_actors = 8192, .max_bodies = 8192,
                .script_memory_limit = 256U << 20U);

DEFINE_DEFAULTS(GoreScriptDef, gore_script_def);

const Field budget_fields[] = {
    FIELD(GoreBudgetDef, corpses, FIELD_WHOLE, FIELD_RANGE(0, 1e9f)),
    FIELD(GoreBudgetDef, pieces, FIELD_WHOLE, FIELD_RANGE(0, 1e9f)),
    FIELD(GoreBudgetDef, awake_ragdolls, FIELD_WHOLE, FIELD_RANGE(0, 1e9f)),
    FIELD(GoreBudgetDef, corpse_lifetime, FIELD_NUMBER, FIELD_RANGE(0, INFINITY)),
    FIELD(GoreBudgetDef, piece_lifetime, FIELD_NUMBER, FIELD_RANGE(0, INFINITY)),
    {0},
};

DEFINE_DEFAULTS(GoreAttackerDef, gore_attacker_def, .eye = {0, 1.65f, 0}, .forward = {0, 0, -1});

const Field attacker_fields[] = {
    FIELD(GoreAttackerDef, position, FIELD_VECTOR, ANY_PLACE),
    FIELD(GoreAttackerDef, eye, FIELD_VECTOR, ANY_PLACE),
    FIELD(GoreAttackerDef, forward, FIELD_VECTOR, ANY_PLACE),
    {0},
};

DEFINE_DEFAULTS(GorePlaceDef, gore_place_def);

const Field place_fields[] = {
    FIELD(GorePlaceDef, position, FIELD_VECTOR, ANY_PLACE),
    FIELD(GorePlaceDef, facing, FIELD_ANGLE, ANY_ANGLE),
    {0},
};

DEFINE_DEFAULTS(GorePlayDef, gore_play_def, .fade = 0.2f, .speed = 1, .weight = 1);

const Field play_fields[] = {
    FIELD(GorePlayDef, fade, FIELD_NUMBER, FIELD_RANGE(0, 60)),
    FIELD(GorePlayDef, speed, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    FIELD(GorePlayDef, start, FIELD_NUMBER, FIELD_RANGE(0, 1e5f)),
    FIELD(GorePlayDef, loop, FIELD_BOOL, FIELD_FLAG(GorePlayDef, has_loop)),
    FIELD(GorePlayDef, additive, FIELD_BOOL, .required = false),
    FIELD(GorePlayDef, weight, FIELD_NUMBER, FIELD_RANGE(0, 4)),
    FIELD(GorePlayDef, root_motion, FIELD_BOOL, .required = false),
    {0},
};

DEFINE_DEFAULTS(GoreMoveDef, gore_move_def);

const Field move_fields[] = {
    FIELD(GoreMoveDef, velocity, FIELD_VECTOR, ANY_SPEED),
    FIELD(GoreMoveDef, turn, FIELD_ANGLE, FIELD_RANGE(-3600, 3600)),
    {0},
};

DEFINE_DEFAULTS(GorePushDef, gore_push_def, .seconds = 1);

const Field push_fields[] = {
    FIELD(GorePushDef, impulse, FIELD_VECTOR, ANY_PUSH),
    FIELD(GorePushDef, velocity, FIELD_VECTOR, ANY_SPEED),
    FIELD(GorePushDef, force, FIELD_VECTOR, ANY_PUSH),
    FIELD(GorePushDef, seconds, FIELD_NUMBER, FIELD_RANGE(0, 3600)),
    FIELD(GorePushDef, point, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GorePushDef, has_point)),
    FIELD_NAMED("part"),
    FIELD(GorePushDef, height, FIELD_NUMBER, FIELD_RANGE(-100, 100)),
    {0},
};

DEFINE_DEFAULTS(GoreSeverDef, gore_sever_def);

const Field sever_fields[] = {
    FIELD(GoreSeverDef, impulse, FIELD_VECTOR, ANY_PUSH),
    FIELD(GoreSeverDef, velocity, FIELD_VECTOR, ANY_SPEED),
    FIELD(GoreSeverDef, scatter, FIELD_NUMBER, FIELD_RANGE(0, 100),
          FIELD_FLAG(GoreSeverDef, has_scatter)),
    FIELD(GoreSeverDef, clean, FIELD_BOOL),
    {0},
};

DEFINE_DEFAULTS(GoreCutDef, gore_cut_def, .normal = {0, 1, 0}, .reach = INFINITY, .scatter = 0.6f);

const Field cut_fields[] = {
    FIELD(GoreCutDef, point, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreCutDef, normal, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreCutDef, reach, FIELD_NUMBER, FIELD_RANGE(0, INFINITY)),
    FIELD(GoreCutDef, ragged, FIELD_BOOL),
    FIELD(GoreCutDef, scatter, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    {0},
};

DEFINE_DEFAULTS(GoreWoundDef, gore_wound_def, .along = {1, 0, 0});

const char *const wound_kinds[] = {"hole", "gash", "cavity", "bruise", "burn", NULL};

const Field wound_fields[] = {
    FIELD(GoreWoundDef, kind, FIELD_CHOICE, .choices = wound_kinds),
    FIELD(GoreWoundDef, point, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreWoundDef, along, FIELD_VECTOR, ANY_PLACE),
    FIELD(GoreWoundDef, radius, FIELD_NUMBER, FIELD_RANGE(0.001f, 10),
          FIELD_FLAG(GoreWoundDef, has_radius)),
    {0},
};

DEFINE_DEFAULTS(GoreShotDef, gore_shot_def, .bulletcam = true, .layers = GORE_LAYER_SHOTS);

const Field shot_fields[] = {
    FIELD(GoreShotDef, from, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreShotDef, to, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreShotDef, weapon, FIELD_STRING, .required = false),
    FIELD(GoreShotDef, damage, FIELD_NUMBER, ANY_DAMAGE, FIELD_FLAG(GoreShotDef, has_damage)),
    FIELD(GoreShotDef, impulse, FIELD_NUMBER, FIELD_RANGE(0, 1e9f),
          FIELD_FLAG(GoreShotDef, has_impulse)),
    FIELD(GoreShotDef, penetration, FIELD_NUMBER, FIELD_RANGE(0, 1e3f),
          FIELD_FLAG(GoreShotDef, has_penetration)),
    FIELD(GoreShotDef, bulletcam, FIELD_BOOL, .required = false),
    FIELD_NAMED("layers"),
    FIELD_NAMED("ignore"),
    FIELD(GoreShotDef, seed, FIELD_SEED, ANY_SEED),
    {0},
};

DEFINE_DEFAULTS(GoreDamageDef, gore_damage_def, .tears = true);

const Field damage_fields[] = {
    FIELD_NAMED("part"),
    FIELD(GoreDamageDef, damage, FIELD_NUMBER, ANY_DAMAGE, FIELD_FLAG(GoreDamageDef, has_damage)),
    FIELD(GoreDamageDef, weapon, FIELD_STRING, .required = false),
    FIELD(GoreDamageDef, damage_type, FIELD_STRING, .required = false),
    FIELD(GoreDamageDef, impulse, FIELD_NUMBER, FIELD_RANGE(0, 1e9f),
          FIELD_FLAG(GoreDamageDef, has_impulse)),
    FIELD(GoreDamageDef, wound_radius, FIELD_NUMBER, FIELD_RANGE(0, 1),
          FIELD_FLAG(GoreDamageDef, has_wound_radius)),
    FIELD(GoreDamageDef, point, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreDamageDef, has_point)),
    FIELD(GoreDamageDef, direction, FIELD_VECTOR, ANY_PLACE,
          FIELD_FLAG(GoreDamageDef, has_direction)),
    FIELD(GoreDamageDef, seed, FIELD_SEED, ANY_SEED),
    FIELD(GoreDamageDef, tears, FIELD_BOOL, .required = false),
    {0},
};

DEFINE_DEFAULTS(GoreExplosionDef, gore_explosion_def, .radius = 4, .damage = 200, .impulse = 600,
                .upward = 0.7f, .height = -0.15f);

const Field explosion_fields[] = {
    FIELD(GoreExplosionDef, position, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreExplosionDef, radius, FIELD_NUMBER, FIELD_RANGE(0.001f, 1e3f)),
    FIELD(GoreExplosionDef, damage, FIELD_NUMBER, ANY_DAMAGE),
    FIELD(GoreExplosionDef, impulse, FIELD_NUMBER, FIELD_RANGE(0, 1e9f)),
    FIELD(GoreExplosionDef, upward, FIELD_NUMBER, FIELD_RANGE(-10, 10)),
    FIELD(GoreExplosionDef, height, FIELD_NUMBER, FIELD_RANGE(-100, 100)),
    FIELD(GoreExplosionDef, weapon, FIELD_STRING, .required = false),
    FIELD(GoreExplosionDef, seed, FIELD_SEED, ANY_SEED),
    {0},
};

DEFINE_DEFAULTS(GoreBodyDef, gore_body_def, .extents = {1, 1, 1}, .radius = 0.5f, .scale = 1,
                .rotation = {0, 0, 0, 1}, .friction = 0.8f, .visible = true, .solid = true,
                .surface = GORE_SURFACE_CONCRETE, .color = {0.32f, 0.31f, 0.29f}, .damage = 20,
                .layers = GORE_LAYERS_DEFAULT);

static const char *const surfaces[] = {"plain", "concrete", "tiles", "brick",
                                       "metal", "wood",     NULL};

const Field body_fields[] = {

    {.name = "size",
     .type = FIELD_VECTOR,
     .offset = offsetof(GoreBodyDef, extents),
     FIELD_RANGE(0.001f, 1e5f)},
    FIELD(GoreBodyDef, radius, FIELD_NUMBER, FIELD_RANGE(0.001f, 1e4f)),
    FIELD(GoreBodyDef, model, FIELD_STRING, .required = false),
    FIELD(GoreBodyDef, mesh, FIELD_STRING, .required = false),
    FIELD(GoreBodyDef, scale, FIELD_NUMBER, FIELD_RANGE(1e-4f, 1e4f)),
    FIELD(GoreBodyDef, position, FIELD_VECTOR, ANY_PLACE),
    FIELD(GoreBodyDef, rotation, FIELD_ROTATION, .required = false),
    FIELD(GoreBodyDef, velocity, FIELD_VECTOR, ANY_SPEED),
    FIELD(GoreBodyDef, mass, FIELD_NUMBER, FIELD_RANGE(0, 1e7f)),
    FIELD(GoreBodyDef, moving, FIELD_BOOL, .required = false),
    FIELD(GoreBodyDef, friction, FIELD_NUMBER, FIELD_RANGE(0, 10)),
    FIELD(GoreBodyDef, restitution, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreBodyDef, visible, FIELD_BOOL, .required = false),
    FIELD(GoreBodyDef, solid, FIELD_BOOL, .required = false),
    FIELD(GoreBodyDef, surface, FIELD_CHOICE, .choices = surfaces),
    FIELD(GoreBodyDef, color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    FIELD(GoreBodyDef, glow, FIELD_COLOR, FIELD_RANGE(0, 1e3f)),
    FIELD(GoreBodyDef, damage, FIELD_NUMBER, FIELD_RANGE(0, 1e9f)),
    FIELD(GoreBodyDef, weapon, FIELD_STRING, .required = false),
    FIELD_NAMED("layers"),
    {0},
};

DEFINE_DEFAULTS(GoreMirrorDef, gore_mirror_def, .rotation = {0, 0, 0, 1});

const Field mirror_fields[] = {
    FIELD(GoreMirrorDef, position, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreMirrorDef, rotation, FIELD_ROTATION, .required = false),
    FIELD(GoreMirrorDef, velocity, FIELD_VECTOR, ANY_SPEED),
    FIELD(GoreMirrorDef, spin, FIELD_VECTOR, FIELD_RANGE(-1e5f, 1e5f)),
    {0},
};

DEFINE_DEFAULTS(GoreCastDef, gore_cast_def, .actors = true, .layers = GORE_LAYER_CASTS);

const Field cast_fields[] = {
    FIELD(GoreCastDef, from, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreCastDef, to, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreCastDef, radius, FIELD_NUMBER, FIELD_RANGE(0, 1e3f)),
    FIELD(GoreCastDef, length, FIELD_NUMBER, FIELD_RANGE(0, 1e3f)),
    {.name = "size",
     .type = FIELD_VECTOR,
     .offset = offsetof(GoreCastDef, extents),
     FIELD_RANGE(0, 1e3f)},
    FIELD(GoreCastDef, actors, FIELD_BOOL, .required = false),
    FIELD_NAMED("ignore"),
    FIELD_NAMED("layers"),
    {0},
};

DEFINE_DEFAULTS(GoreOverlapDef, gore_overlap_def, .rotation = {0, 0, 0, 1}, .actors = true,
                .layers = GORE_LAYER_CASTS);

const Field overlap_fields[] = {
    FIELD(GoreOverlapDef, position, FIELD_VECTOR, ANY_PLACE, .required = true),
    FIELD(GoreOverlapDef, rotation, FIELD_ROTATION, .required = false),
    FIELD(GoreOverlapDef, radius, FIELD_NUMBER, FIELD_RANGE(0, 1e3f)),
    FIELD(GoreOverlapDef, length, FIELD_NUMBER, FIELD_RANGE(0, 1e3f)),
    {.name = "size",
     .type = FIELD_VECTOR,
     .offset = offsetof(GoreOverlapDef, extents),
     FIELD_RANGE(0, 1e3f)},
    FIELD(GoreOverlapDef, actors, FIELD_BOOL, .required = false),
    FIELD_NAMED("ignore"),
    FIELD_NAMED("layers"),
    {0},
};

DEFINE_DEFAULTS(GoreConstraintDef, gore_constraint_def, .axis = {0, 1, 0}, .strength = INFINITY);

static const char *const constraint_kinds[] = {"ball", "hinge", "fixed", "rope", NULL};

const Field constraint_fields[] = {
    FIELD(GoreConstraintDef, kind, FIELD_CHOICE, .choices = constraint_kinds),
    {.name = "a", .type = FIELD_OTHER, .required = true},
    FIELD_NAMED("b"),
    FIELD(GoreConstraintDef, point, FIELD_VECTOR, ANY_PLACE,
          FIELD_FLAG(GoreConstraintDef, has_point)),
    FIELD(GoreConstraintDef, other_point, FIELD_VECTOR, ANY_PLACE,
          FIELD_FLAG(GoreConstraintDef, has_other_point)),
    FIELD(GoreConstraintDef, length, FIELD_NUMBER, FIELD_RANGE(0, 1e4f),
          FIELD_FLAG(GoreConstraintDef, has_length)),
    FIELD(GoreConstraintDef, axis, FIELD_VECTOR, ANY_PLACE),
    FIELD(GoreConstraintDef, strength, FIELD_NUMBER, FIELD_RANGE(0, INFINITY)),
    {0},
};
