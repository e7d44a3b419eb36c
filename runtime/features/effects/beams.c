// Beams, as chains of sprites. An arc's path comes from midpoint displacement.
#include "assets/pictures.h"
#include "draw/frame.h"
#include "features/effects/effect_state.h"
#include "world/world_state.h"

enum { ARC_SEGMENTS = 32 };
/// In radii. Shorter ones would stick out sideways at each kink.
static const float shortest_segment = 2.5f;
static const float joint_overlap = 0.15f; ///< In radii. It closes the outside of a kink.
static const double arcs_in_a_second = 24;
/// What is left of the displacement at each halving. Over a half, the small kinks are the sharpest.
static const float roughness = 0.6f;
/// A fork's length, jitter and radius, as shares of its beam's.
static const float fork_share = 0.4f;

DEFINE_DEFAULTS(GoreBeamDef, gore_beam_def, .radius = 0.06f, .glow = {2, 4, 9}, .additive = true,
                .seconds = INFINITY, .strength = {{1}, 1});

const Field beam_fields[] = {
    FIELD(GoreBeamDef, position, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreBeamDef, has_position)),
    FIELD(GoreBeamDef, target, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreBeamDef, has_target)),
    FIELD(GoreBeamDef, radius, FIELD_NUMBER, FIELD_RANGE(0.0001f, 100)),
    FIELD(GoreBeamDef, color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    FIELD(GoreBeamDef, glow, FIELD_COLOR, FIELD_RANGE(0, 1e3f)),
    FIELD(GoreBeamDef, additive, FIELD_BOOL, .required = false),
    FIELD(GoreBeamDef, texture, FIELD_STRING, .required = false),
    FIELD(GoreBeamDef, tile, FIELD_NUMBER, FIELD_RANGE(0, 1e4f)),
    FIELD(GoreBeamDef, scroll, FIELD_NUMBER, FIELD_RANGE(-1e3f, 1e3f)),
    FIELD(GoreBeamDef, jitter, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    FIELD(GoreBeamDef, forks, FIELD_WHOLE, FIELD_RANGE(0, 8)),
    FIELD(GoreBeamDef, seconds, FIELD_NUMBER, FIELD_RANGE(0.001f, INFINITY)),
    FIELD_NAMED("from"),
    FIELD_NAMED("to"),
    FIELD_NAMED("strength"),
    {0},
};

const SeriesField beam_series[] = {{"strength", true, offsetof(GoreBeamDef, strength), 0, 1}, {0}};

GoreResult gore_beam_create(GoreWorld *world, const GoreBeamDef *def, GoreEffectId *effect) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Effect made = {.kind = EFFECT_BEAM, .beam = gore_beam_def()};
    GoreBeamDef *beam = &made.beam;
    if (!series_accept(world, beam_fields, beam_series, def, beam) ||
        !locator_start(&made.start, &world->sim, beam->from,
                       beam->has_position ? &beam->position : NULL, &world->error) ||
        !locator_start(&made.end, &world->sim, beam->to, beam->has_target ? &beam->target : NULL,
                       &world->error) ||
        !effect_take_texture(world, &made, beam->texture))
        return world->error.code;
    made.envelope = envelope_start(gore_world_time(world), beam->seconds, beam->strength);
    return effect_add(world, &made, effect);
}

typedef struct Path {
    Vec3 points[ARC_SEGMENTS + 1];
    int segments;
} Path;

static Path find_path(Vec3 from, Vec3 to, float jitter, float radius, Random *random) {
    Path path = {.points = {from}, .segments = jitter > 0 ? 2 : 1};
    float most = fminf(v3_distance(from, to) / (shortest_segment * radius), ARC_SEGMENTS);
    while (jitter > 0 && 2 * (float)path.segments <= most) path.segments *= 2;
    path.points[path.segments] = to;
    Vec3 along = v3_direction(v3_sub(to, from), v3(0, 1, 0));
    for (int span = path.segments / 2; span > 0; span /= 2) {
        for (int i = span; i < path.segments; i += 2 * span) {
            Vec3 middle = v3_lerp(path.points[i - span], path.points[i + span], 0.5f);
            path.points[i] =
                v3_add_scaled(middle, v3_without(random_direction(random), along), jitter);
        }
        jitter *= roughness;
    }
    return path;
}

/// `sprite` has all that its segments share. Its opacity falls by `taper` on the way.
static bool add_path(Frame *frame, const Path *path, GoreSprite sprite, float repeats,
                     float taper) {
    const float shortest_tile = 1e-3f;
    float opacity = sprite.opacity;
    for (int i = 0; i < path->segments; i++) {
        Vec3 half = v3_scale(v3_sub(path->points[i + 1], path->points[i]), 0.5f);
        sprite.position = v3_to_public(v3_add(path->points[i], half));
        sprite.stretch = v3_to_public(half);
        sprite.opacity = opacity * (1 - taper * (float)i / (float)path->segments);
        sprite.uv[2] = sprite.uv[0] + fmaxf(repeats / (float)path->segments, shortest_tile);
        if (!frame_add_sprite(frame, sprite)) return false;
        sprite.uv[0] = sprite.uv[2];
    }
    return true;
}

bool beam_draw(Simulation *sim, Effect *effect, float level, Frame *frame) {
    const GoreBeamDef *def = &effect->beam;
    Vec3 from, to;
    if (!locator_position(effect->start, sim, frame->steps_ago, &from) ||
        !locator_position(effect->end, sim, frame->steps_ago, &to))
        return true;
    double age = fmax(frame->time - effect->envelope.born, 0);
    const GoreTexture *texture =
        effect->texture ? picture_texture(effect->texture) : &frame->art.line;
    float inset = 0.5f / (float)texture->height;
    GoreSprite sprite = {.texture = texture,
                         .half_height = def->radius,
                         .uv = {(float)fmod(-def->scroll * age, 1), inset, 0, 1 - inset},
                         .color = {def->color.x, def->color.y, def->color.z},
                         .glow = {def->glow.x, def->glow.y, def->glow.z},
                         .opacity = fminf(level, 1),
                         .additive = def->additive};
    float length = v3_distance(from, to);
    float repeats = def->tile > 0 ? length / fmaxf(def->tile, 1e-3f) : 1;
    Random random = random_stream(effect->number, (uint64_t)(age * arcs_in_a_second));
    Path path = find_path(from, to, def->jitter, def->radius, &random);
    if (path.segments > 1 && !effect->texture) sprite.half_width = joint_overlap * def->radius;
    bool added = add_path(frame, &path, sprite, repeats, 0);

    sprite.half_width *= fork_share;
    sprite.half_height *= fork_share;
    for (uint32_t i = 0; added && i < def->forks; i++) {
        float place = random_between(&random, 0.1f, 0.8f) * (float)path.segments;
        const Vec3 *before = &path.points[(int)place];
        Vec3 root = v3_lerp(before[0], before[1], place - floorf(place));
        Vec3 way = v3_add_scaled(v3_sub(to, from), random_direction(&random), 0.7f * length);
        Path fork =
            find_path(root, v3_add_scaled(root, way, fork_share * random_between(&random, 0.3f, 1)),
                      def->jitter * fork_share, sprite.half_height, &random);
        added = add_path(frame, &fork, sprite, repeats * fork_share, 1);
    }
    return added;
}
