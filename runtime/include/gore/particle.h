/// Particles: blood in the air, smoke, fire, sparks and debris.
///
/// A style, defined by name, says how particles are born, move and look. A burst throws some at
/// once, and an emitter keeps throwing them. They are only for show: nothing else depends on them.
#ifndef GORE_PARTICLE_H
#define GORE_PARTICLE_H

#include <gore/ids.h>
#include <gore/mesh.h>

// Styles

typedef enum GoreParticleLook {
    GORE_PARTICLE_LIQUID, ///< Drops that run together.
    GORE_PARTICLE_SPLASH, ///< A crown of liquid that opens, tears and falls in.
    GORE_PARTICLE_CLOUD,  ///< Mist, dust, smoke or fire.
    GORE_PARTICLE_SPARK,  ///< A glowing line.
    GORE_PARTICLE_SPRITE, ///< A picture that faces the camera.
    GORE_PARTICLE_MESH,   ///< A solid piece of debris, which is drawn as an ordinary item.
} GoreParticleLook;

typedef enum GoreParticleCollision {
    GORE_PARTICLE_PASS,
    GORE_PARTICLE_VANISH,
    GORE_PARTICLE_BOUNCE, ///< Once it is slow, debris comes to rest and any other particle ends.
    GORE_PARTICLE_STAIN,  ///< It leaves its volume on the level, or on an actor.
} GoreParticleCollision;

/// Each particle draws a value from `low` to `high`.
typedef struct GoreRange {
    float low, high;
} GoreRange;

enum { GORE_MAX_CURVE_VALUES = 8 };

/// Values spread evenly over a lifetime, with straight lines between them.
typedef struct GoreCurve {
    float values[GORE_MAX_CURVE_VALUES];
    uint32_t count; ///< At least 1.
} GoreCurve;

typedef struct GoreParticleDef {
    uint32_t size;
    int look;   ///< A GoreParticleLook.
    bool blood; ///< It takes its actor's blood colour, and the gore level thins or hides it.

    float count;     ///< Throws in a burst.
    float rate;      ///< Throws each second from an emitter.
    uint32_t strand; ///< Particles in a throw. They leave as one thread, which stretches and snaps.
    bool joined;     ///< An emitter's particles hold together as one thread, until that snaps.
    GoreRange lifetime, speed, radius;
    float spread;  ///< The widest angle from the direction. For a splash, how far it opens.
    float scatter; ///< How far from the position they may start.
    float inherit; ///< Their share of the source's velocity.

    float gravity;    ///< A multiple of the world's.
    float drag;       ///< Per second.
    float turbulence; ///< m/s².
    int collision;    ///< A GoreParticleCollision.
    float fill;       ///< The share of a particle's sphere that counts as its volume.
    bool pours;       ///< Near the camera, the simulated fluid takes its volume if it has room.

    float stretch;    ///< It is drawn as long as the way it moves in this many seconds.
    GoreCurve growth; ///< Multiplies the radius.
    GoreCurve opacity;
    GoreCurve heat;       ///< Multiplies the glow.
    GoreVec3 color, glow; ///< Linear RGB. Liquid cannot glow.

    // For sprites and debris
    float spin; ///< Radians a second. Each turns either way, at from half of this to all of it.

    // For sprites
    float tilt;             ///< The most that one starts turned from upright.
    const char *texture;    ///< A picture file, which `color` and `glow` multiply; null for a dot.
    uint32_t columns, rows; ///< Of the frames in a flipbook, which go row by row from the top left.
    float frame_rate;       ///< At 0 they play once, over its lifetime. Otherwise they loop.
    bool additive;          ///< It hides nothing.

    // For debris
    bool separate;             ///< Each mesh of the model is a piece, and not the whole of it.
    const char *model;         ///< A file, which is scaled to the radius; null for shards.
    float metallic, roughness; ///< Of shards.
} GoreParticleDef;

GORE_DEFAULTS(GoreParticleDef, gore_particle_def);
/// Adds or replaces a style. It lasts until a script declares the same name.
GORE_API GoreResult gore_particles_define(GoreWorld *world, const char *style,
                                          const GoreParticleDef *def);
/// How many are alive. When there are too many, new ones take the places of old ones.
GORE_API uint32_t gore_particles_count(const GoreWorld *world);

// Bursts and emitters

/// Where particles come from, and how they differ from their style.
typedef struct GoreSprayDef {
    uint32_t size;
    /// Whose blood it is. An emitter rides on this actor: on the stump, or else on the part, or
    /// else on the part nearest to the position. It follows that flesh onto a severed piece.
    GoreActorId actor;
    const char *part;
    uint32_t stump; ///< A GoreStump.id, or 0.
    bool has_position, has_direction, has_color;
    GoreVec3 position, direction; ///< In the world, as it stands now.
    GoreVec3 velocity;            ///< Of the source, beyond that of the flesh that it rides on.
    GoreVec3 color;
    float amount, speed, scale; ///< These multiply the count or rate, the speed, and the sizes.

    // For emitters alone
    float seconds;      ///< How long it runs, or INFINITY.
    GoreCurve strength; ///< Over its seconds. It multiplies the amount and the speed.
    float pulse;        ///< Beats each second, or 0 for a steady flow.
    float wander;       ///< How far the direction sways.
} GoreSprayDef;

typedef struct GoreEmitterId {
    uint32_t index, generation;
} GoreEmitterId;

GORE_DEFAULTS(GoreSprayDef, gore_spray_def);
GORE_API GoreResult gore_particles_burst(GoreWorld *world, const char *style,
                                         const GoreSprayDef *def);
/// When there are too many emitters, the oldest ends. `emitter` may be null.
GORE_API GoreResult gore_emitter_create(GoreWorld *world, const char *style,
                                        const GoreSprayDef *def, GoreEmitterId *emitter);
/// Replaces its amount and speed.
GORE_API GoreResult gore_emitter_set_flow(GoreWorld *world, GoreEmitterId emitter, float amount,
                                          float speed);
/// Moves and aims it. Particles are spread along the way from where it was.
GORE_API GoreResult gore_emitter_move(GoreWorld *world, GoreEmitterId emitter, GoreVec3 position,
                                      GoreVec3 direction);
GORE_API GoreResult gore_emitter_remove(GoreWorld *world, GoreEmitterId emitter);
/// False once it has run its course, been removed, or lost what it rode on.
GORE_API bool gore_emitter_exists(const GoreWorld *world, GoreEmitterId emitter);

/// An open cut. This struct may gain fields.
typedef struct GoreStump {
    uint32_t id; ///< Tells it from the actor's others, and stays with it on a severed piece.
    const char *part;
    GoreVec3 position, direction; ///< The direction points out of the flesh.
    float radius;
} GoreStump;

/// The actor's stump number `index`, or null past the last. Valid until the next call.
GORE_API const GoreStump *gore_actor_stump(GoreWorld *world, GoreActorId actor, uint32_t index);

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

/// A sheet of liquid in the shape of a crown. It merges with blobs.
typedef struct GoreSplash {
    GoreVec3 position; ///< Its foot.
    float radius;      ///< Of its rim.
    GoreVec3 axis;     ///< From its foot to the middle of its rim.
    float seed;        ///< From 0 to 1; it picks the shape.
    float color[3];
    float density; ///< From 1 for a whole sheet, down to 0 when it has torn to nothing.
} GoreSplash;

/// A puff that billows as it ages.
typedef struct GoreCloud {
    GoreVec3 position;
    float radius;
    GoreVec3 stretch;
    float seed;
    float color[3];
    float opacity;
    float glow[3]; ///< Linear RGB that its thickest part gives off.
    float age;     ///< From 0 to 1.
} GoreCloud;

/// A rectangle of a picture that faces the camera: a particle, or a length of a beam.
typedef struct GoreSprite {
    const GoreTexture *texture; ///< sRGB; never null.
    GoreVec3 position;
    /// It is drawn out this far each way. The picture's width then runs along this.
    GoreVec3 stretch;
    float half_width, half_height; ///< Before it is drawn out.
    float angle;                   ///< Counter-clockwise from upright, if it has no stretch.
    float uv[4];                   ///< Left, top, right and bottom.
    float next_uv[2], blend;       ///< The left and top of a frame to fade to, and how far to.
    float color[3], glow[3]; ///< Linear RGB that it reflects, and gives off, times the picture.
    float opacity;
    bool additive; ///< Its light, times its opacity, is added.
} GoreSprite;

/// Sparks are among the draw list's streaks. This struct may gain fields.
typedef struct GoreParticleList {
    const GoreBlob *blobs;
    const GoreSplash *splashes;
    const GoreCloud *clouds;
    uint32_t blob_count, splash_count, cloud_count;
    uint32_t sprite_count;
    const GoreSprite *sprites;
} GoreParticleList;

#endif
