// A body's own blood, leaving it.
#include "body/wounds/coats.h"
#include "effects/surface/actor_blood.h"

static const float blood_in_a_kilogram = 0.07f * LITRE;
/// Blood leaves in drops of at least this size, and a stream in larger ones.
static const float least_drop = 1.5f * MILLILITRE;
/// Cubic metres a second: a heavier flow from a stump is a stream of the 3D fluid.
static const float least_stream = 40 * MILLILITRE;
static const float stream_speed = 0.45f; ///< Metres a second.
/// What a moving body keeps on its skin, to smear.
static const float most_soaked = 25 * MILLILITRE, soaking_share = 0.2f;
/// Metres a second. A faster body keeps its blood for the place where it stops.
static const float flying_speed = 5;
/// One drop in so many runs over the skin before it falls.
enum { DROPS_FOR_A_TRICKLE = 12 };

/// Where blood comes out, in body space.
typedef struct Opening {
    Vec3 point, normal;
    int bone;
    bool is_stump;
} Opening;

/// Of those that the actor holds any of.
static const Substance *bloodiest_substance(const Actor *actor) {
    const Substance *most = part_substance(actor->type, actor->flesh->parts[0].part);
    for (int link = 1; link < actor->flesh->part_count; link++) {
        const Substance *each = part_substance(actor->type, actor->flesh->parts[link].part);
        if (each->blood_amount > most->blood_amount) most = each;
    }
    return most;
}

void drain_start(ActorBlood *blood, const Actor *actor, const GoreDrainDef *def, float scale) {
    const Substance *richest = bloodiest_substance(actor);
    float share = (1 - blood->emptied) * def->share;
    blood->emptied += share;
    blood->draining +=
        share * actor_mass(actor) * blood_in_a_kilogram * richest->blood_amount * scale;
    blood->drain_time = def->seconds / 3;
    blood->viscosity = def->has_viscosity ? def->viscosity : richest->viscosity;
}

/// A stream leaves within this share of a stump's radius from its middle.
static const float stream_radius_share = 0.35f;
/// Metres. A stump with the level this near above it is pressed into the floor, and only drips.
static const float buried_depth = 0.1f;

static Opening stump_opening(const Stump *stump, Random *random, bool on_skin) {
    Vec3 offset = v3_without(random_direction(random), stump->normal);
    Vec3 outward = v3_direction(offset, v3_perpendicular(stump->normal));
    if (on_skin)
        return (Opening){v3_add_scaled(stump->center, outward, stump->radius), outward, stump->bone,
                         true};
    return (Opening){v3_add_scaled(stump->center, offset, stream_radius_share * stump->radius),
                     stump->normal, stump->bone, true};
}

static Opening wound_opening(const Flesh *flesh, const GoreWound *wound) {
    Opening opening = {.point = v3_from_public(wound->center),
                       .normal = quat_rotate(quat_from_public(wound->rotation), v3(0, 0, 1)),
                       .bone = flesh->parts[0].center_bone};
    Plane face;
    const FleshHull *hull = skin_nearest_hull(flesh, opening.point, &face);
    if (hull) opening.bone = hull->bone;
    return opening;
}

static int pick(Random *random, int count) {
    return (int)(random_next(random) % (uint64_t)count);
}

/// A stump bleeds by its area, and far more than any wound.
static Opening choose_opening(const Actor *actor, Random *random, bool on_skin) {
    const Flesh *flesh = actor->flesh;
    if (actor->melt == 0 && flesh->stump_count > 0) {
        const Stump *chosen = flesh->stumps;
        float area = 0;
        for (const Stump *stump = chosen; stump < flesh->stumps + flesh->stump_count; stump++) {
            area += stump->radius * stump->radius;
            if (random_between(random, 0, area) < stump->radius * stump->radius) chosen = stump;
        }
        return stump_opening(chosen, random, on_skin);
    }
    if (actor->melt == 0 && actor->wound_count > 0)
        return wound_opening(flesh, &actor->wounds[pick(random, actor->wound_count)]);
    const FleshPart *part = &flesh->parts[actor->melt > 0 ? pick(random, flesh->part_count) : 0];
    return (Opening){.point = part->center, .bone = part->center_bone};
}

static Vec3 velocity_at(Simulation *sim, Actor *actor, Vec3 point, int bone) {
    if (!actor->limp) return actor_velocity(actor);
    if (physics_ragdoll_is_asleep(sim->physics, actor->ragdoll)) return v3(0, 0, 0);
    RigidVelocity twists[ANATOMY_MAX_PARTS];
    actor_part_velocities(sim, actor, twists);
    int part = actor->flesh->parts[0].part;
    for (int i = 0; i < actor->flesh->hull_count; i++)
        if (actor->flesh->hulls[i].bone == bone) part = actor->flesh->hulls[i].part;
    return rigid_velocity_at(twists[part], point);
}

static void release_drop(ActorBlood *blood, LevelBlood *level, Fluid *fluid, Actor *actor,
                         float rate) {
    bool trickles = blood->drop_count++ % DROPS_FOR_A_TRICKLE == 0;
    Opening opening = choose_opening(actor, &level->random, trickles);
    Mat4 skin = actor_bone_skin(level->sim, actor, opening.bone, 0);
    Vec3 normal = v3_direction(m4_direction(&skin, opening.normal), v3(0, 0, 0));
    BodySpot spot = {actor, actor_anatomy(actor)->bone_parts[opening.bone], opening.point};
    const Substance *substance = spot_substance(spot), *richest = bloodiest_substance(actor);
    Drop drop = {.position = m4_point(&skin, opening.point),
                 .volume = blood->pending,
                 .liquid = {substance->blood_color,
                            substance == richest ? blood->viscosity : substance->viscosity}};
    blood->pending = 0;
    if (substance->blood_amount == 0 || coats_seal(level->sim, spot)) return; // It stays inside.
    drop.volume *= fminf(substance->blood_amount / fmaxf(richest->blood_amount, 1e-6f), 1);
    if (trickles && v3_length(normal) > 0) {
        skin_stain(blood, level, actor, opening.bone, normal, drop);
        return;
    }
    float kept = glm_clamp(most_soaked - blood->soaked, 0, soaking_share * drop.volume);
    blood->soaked += kept;
    drop.volume -= kept;
    drop.velocity = v3_add_scaled(velocity_at(level->sim, actor, drop.position, opening.bone),
                                  normal, opening.is_stump ? stream_speed : 0);
    CastHit hit;
    bool streams = opening.is_stump && rate > least_stream &&
                   !physics_cast_ray(level->sim->physics,
                                     v3_add_scaled(drop.position, level->up, buried_depth),
                                     drop.position, &hit);
    if (!streams || !fluid_pour(fluid, level, drop)) actor_drip(level, actor, opening.bone, drop);
}

static bool is_flying(const Simulation *sim, const Actor *actor) {
    RigidBodyState root;
    return actor->limp && physics_state(sim->physics, (Target){actor->ragdoll, 0}, &root) &&
           v3_length(root.velocity) > flying_speed;
}

void drain_step(ActorBlood *blood, LevelBlood *level, Fluid *fluid, Actor *actor, bool may_drip) {
    if (blood->draining <= 0 || is_flying(level->sim, actor)) return;
    // It slows as it empties, but not for ever.
    float rate = blood->draining / blood->drain_time + least_drop;
    float volume = fminf(rate * PHYSICS_STEP_SECONDS, blood->draining);
    blood->draining -= volume;
    blood->pending += volume;
    if ((may_drip && blood->pending >= least_drop) || blood->draining <= 0)
        release_drop(blood, level, fluid, actor, rate);
}
