// The definitions of particle styles and sprays: their defaults and their limits.
#include "features/particles/particle_state.h"

static const char *const looks[] = {"liquid", "splash", "cloud", "spark", "sprite", "mesh", NULL};
static const char *const collisions[] = {"pass", "vanish", "bounce", "stain", NULL};

static const GoreCurve constant = {{1}, 1};

DEFINE_DEFAULTS(GoreParticleDef, gore_particle_def, .count = 10, .rate = 30, .strand = 1,
                .lifetime = {1, 1}, .speed = {1, 2}, .radius = {0.01f, 0.01f}, .spread = PI / 6,
                .inherit = 1, .gravity = 1, .fill = 1, .growth = constant, .opacity = constant,
                .heat = constant, .color = {0.2f, 0.004f, 0.004f}, .tilt = PI, .columns = 1,
                .rows = 1, .roughness = 0.7f);

const Field particle_fields[] = {
    FIELD(GoreParticleDef, look, FIELD_CHOICE, .choices = looks),
    FIELD(GoreParticleDef, blood, FIELD_BOOL, .required = false),
    FIELD(GoreParticleDef, count, FIELD_NUMBER, FIELD_RANGE(0, 1e4f)),
    FIELD(GoreParticleDef, rate, FIELD_NUMBER, FIELD_RANGE(0, 1e4f)),
    FIELD(GoreParticleDef, strand, FIELD_WHOLE, FIELD_RANGE(1, 32)),
    FIELD(GoreParticleDef, joined, FIELD_BOOL, .required = false),
    FIELD(GoreParticleDef, spread, FIELD_ANGLE, FIELD_RANGE(0, 180)),
    FIELD(GoreParticleDef, scatter, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    FIELD(GoreParticleDef, inherit, FIELD_NUMBER, FIELD_RANGE(0, 2)),
    FIELD(GoreParticleDef, gravity, FIELD_NUMBER, FIELD_RANGE(-10, 10)),
    FIELD(GoreParticleDef, drag, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    FIELD(GoreParticleDef, turbulence, FIELD_NUMBER, FIELD_RANGE(0, 1e3f)),
    FIELD(GoreParticleDef, collision, FIELD_CHOICE, .choices = collisions),
    FIELD(GoreParticleDef, fill, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreParticleDef, pours, FIELD_BOOL, .required = false),
    FIELD(GoreParticleDef, stretch, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreParticleDef, color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    FIELD(GoreParticleDef, glow, FIELD_COLOR, FIELD_RANGE(0, 1e3f)),
    FIELD(GoreParticleDef, spin, FIELD_ANGLE, FIELD_RANGE(0, 1e4f)),
    FIELD(GoreParticleDef, tilt, FIELD_ANGLE, FIELD_RANGE(0, 180)),
    FIELD(GoreParticleDef, texture, FIELD_STRING, .required = false),
    FIELD(GoreParticleDef, columns, FIELD_WHOLE, FIELD_RANGE(1, 256)),
    FIELD(GoreParticleDef, rows, FIELD_WHOLE, FIELD_RANGE(1, 256)),
    FIELD(GoreParticleDef, frame_rate, FIELD_NUMBER, FIELD_RANGE(0, 1e3f)),
    FIELD(GoreParticleDef, additive, FIELD_BOOL, .required = false),
    FIELD(GoreParticleDef, separate, FIELD_BOOL, .required = false),
    FIELD(GoreParticleDef, model, FIELD_STRING, .required = false),
    FIELD(GoreParticleDef, metallic, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreParticleDef, roughness, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD_NAMED("lifetime"),
    FIELD_NAMED("speed"),
    FIELD_NAMED("radius"),
    FIELD_NAMED("growth"),
    FIELD_NAMED("opacity"),
    FIELD_NAMED("heat"),
    FIELD_NAMED("extends"),
    {0},
};

const SeriesField particle_series[] = {
    {"lifetime", false, offsetof(GoreParticleDef, lifetime), 0.001f, 60},
    {"speed", false, offsetof(GoreParticleDef, speed), 0, 300},
    {"radius", false, offsetof(GoreParticleDef, radius), 0.0001f, 20},
    {"growth", true, offsetof(GoreParticleDef, growth), 0, 100},
    {"opacity", true, offsetof(GoreParticleDef, opacity), 0, 1},
    {"heat", true, offsetof(GoreParticleDef, heat), 0, 100},
    {0},
};

DEFINE_DEFAULTS(GoreSprayDef, gore_spray_def, .amount = 1, .speed = 1, .scale = 1,
                .seconds = INFINITY, .strength = constant);

const Field spray_fields[] = {
    FIELD(GoreSprayDef, position, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreSprayDef, has_position)),
    FIELD(GoreSprayDef, direction, FIELD_VECTOR, ANY_PUSH, FIELD_FLAG(GoreSprayDef, has_direction)),
    FIELD(GoreSprayDef, velocity, FIELD_VECTOR, ANY_SPEED),
    FIELD(GoreSprayDef, color, FIELD_COLOR, FIELD_RANGE(0, 1), FIELD_FLAG(GoreSprayDef, has_color)),
    FIELD(GoreSprayDef, amount, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    FIELD(GoreSprayDef, speed, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    FIELD(GoreSprayDef, scale, FIELD_NUMBER, FIELD_RANGE(0.001f, 100)),
    FIELD(GoreSprayDef, seconds, FIELD_NUMBER, FIELD_RANGE(0.001f, INFINITY)),
    FIELD(GoreSprayDef, pulse, FIELD_NUMBER, FIELD_RANGE(0, 30)),
    FIELD(GoreSprayDef, wander, FIELD_ANGLE, FIELD_RANGE(0, 90)),
    FIELD_NAMED("from"),
    FIELD_NAMED("strength"),
    {0},
};

const SeriesField spray_series[] = {
    {"strength", true, offsetof(GoreSprayDef, strength), 0, 10},
    {0},
};

bool series_check(const SeriesField *field, const void *def, Error *error) {
    const void *value = (const char *)def + field->offset;
    if (!field->is_curve) {
        const GoreRange *range = value;
        return number_check(field->name, range->low, field->low, field->high, error) &&
               number_check(field->name, range->high, range->low, field->high, error);
    }
    const GoreCurve *curve = value;
    if (curve->count < 1 || curve->count > GORE_MAX_CURVE_VALUES) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "\"%s\" must have from 1 to %d values",
                    field->name, GORE_MAX_CURVE_VALUES);
    }
    for (uint32_t i = 0; i < curve->count; i++)
        if (!number_check(field->name, curve->values[i], field->low, field->high, error))
            return false;
    return true;
}
