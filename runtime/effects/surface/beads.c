#include "effects/surface/beads.h"

#include "effects/surface/puddles.h"
#include "effects/surface/stain_brush.h"

/// Metres: how far above a surface its probes run, and the deepest dip that counts as the same one.
static const float probe_lift = 0.003f, deepest_dip = 0.015f;
/// Surface tension holds a smaller drop in place.
static const float least_running_volume = 0.06f * MILLILITRE;
/// Metres a second, for a millilitre on an upright wall that is dry or wet; and at most.
static const float dry_speed = 0.22f, wet_speed = 0.6f, top_speed = 0.9f;
/// Metres of blood left on a dry surface, and the share of that on one that is already wet.
static const float trail_film = 0.00014f, wet_trail_share = 0.08f;
/// The sine of the overhang from which a bead lets go.
static const float dripping_overhang = 0.7f;
/// Beads this near, in metres, merge unless they would exceed this volume.
static const float merging_distance = 0.012f, largest_merged = 10 * MILLILITRE;
/// A run wanders by noise of this wavelength in metres, at up to this share of its speed.
static const float meander_size = 0.07f, meander_strength = 0.2f;
static const float longest_run = 25, longest_fall = 5; ///< Seconds.
static const float furthest_drop = 50;                 ///< Metres.
/// A trail's radius is the least plus a share of its drop's, up to the most, in metres.
static const float least_trail_radius = 0.0022f, trail_radius_share = 0.65f,
                   most_trail_radius = 0.02f;
/// It varies by this share, over this many metres.
static const float trail_unevenness = 0.3f, trail_noise_size = 0.05f;
/// A trail's Stroke.thickness grows with its radius, up to that of the blob at which it stops.
static const float thinnest_trail = 0.45f, trail_thickness_per_metre = 45, blob_thickness = 0.9f;
static const float blob_radii = 1.5f; ///< The blob's radius over the trail's.

// Up to three rays: along the surface, for a wall; down at the far end, for more surface; and back
// from underneath, for the far side of an edge.
SurfaceStep surface_follow(const Physics *physics, Vec3 from, Vec3 normal, Vec3 to, CastHit *hit) {
    Vec3 above = v3_add_scaled(to, normal, probe_lift);
    if (physics_cast_ray(physics, v3_add_scaled(from, normal, probe_lift), above, hit))
        return SURFACE_BLOCKED;
    if (physics_cast_ray(physics, above, v3_add_scaled(to, normal, -deepest_dip), hit))
        return SURFACE_CONTINUES;
    Vec3 under = v3_add_scaled(to, normal, -probe_lift);
    Vec3 back = v3_add_scaled(under, v3_sub(from, to), 1.5f);
    return physics_cast_ray(physics, under, back, hit) ? SURFACE_WRAPS : SURFACE_ENDS;
}

bool bead_start_running(LevelBlood *blood, const CastHit *hit, Drop drop) {
    // Some room is kept for drips, which would be missed more.
    if (drop.volume < least_running_volume || blood->bead_count >= MOST_BEADS * 3 / 4) return false;
    drop.position = hit->point;
    drop.velocity = v3(0, 0, 0);
    blood->beads[blood->bead_count++] = (Bead){.drop = drop, .normal = hit->normal};
    return true;
}

void bead_start_falling(LevelBlood *blood, Drop drop) {
    CastHit hit;
    if (blood->bead_count < MOST_BEADS)
        blood->beads[blood->bead_count++] = (Bead){.drop = drop, .falling = true};
    else if (physics_cast_ray(blood->sim->physics, drop.position,
                              v3_add_scaled(drop.position, blood->up, -furthest_drop), &hit))
        level_blood_land(blood, &hit, drop);
    else
        blood->lost += drop.volume;
}

/// Returns whether it is still a bead.
static bool fall(LevelBlood *blood, Bead *bead) {
    Drop *drop = &bead->drop;
    drop->velocity = v3_add_scaled(drop->velocity, blood->sim->gravity, PHYSICS_STEP_SECONDS);
    Vec3 next = v3_add_scaled(drop->position, drop->velocity, PHYSICS_STEP_SECONDS);
    CastHit hit;
    if (physics_cast_ray(blood->sim->physics, drop->position, next, &hit)) {
        level_blood_land(blood, &hit, *drop);
        return false;
    }
    drop->position = next;
    if (bead->age > longest_fall) blood->lost += drop->volume;
    return bead->age <= longest_fall;
}

static float trail_radius(const Bead *bead) {
    float radius = fminf(least_trail_radius + trail_radius_share * drop_radius(bead->drop.volume),
                         most_trail_radius);
    return radius * (1 + trail_unevenness * surface_noise(bead->drop.position, trail_noise_size));
}

/// Paints the last `move` up to `hit`, and takes from the bead what that leaves behind.
static void leave_trail(LevelBlood *blood, Bead *bead, const CastHit *hit, Vec3 move) {
    Spot spot;
    if (!stain_map_spot(&blood->map, hit, &spot)) return;
    float radius = trail_radius(bead);
    move = spot_direction(&blood->map, &spot, v3_without(move, hit->normal));
    Spot ahead = spot;
    ahead.point =
        v3_add_scaled(spot.point, v3_direction(move, v3(0, 0, 0)), radius + 2 * TEXEL_SIZE);
    bead->slickness = stain_sample(&blood->map, &ahead).wetness;
    float share = glm_lerp(1, wet_trail_share, bead->slickness);
    float film = trail_film * sqrtf(bead->drop.liquid.viscosity) * share;
    float left = fminf(2 * radius * v3_length(move) * film, bead->drop.volume);
    bead->drop.volume -= left;
    blood->settled += left;
    bool stops = bead->drop.volume < least_running_volume;
    Stroke stroke = {
        v3_sub(spot.point, move), spot.point, radius, stops ? blob_radii * radius : radius,
        stops ? blob_thickness
              : glm_clamp(thinnest_trail + trail_thickness_per_metre * radius, 0, blob_thickness)};
    stain_stroke(&blood->map, &spot, stroke, bead->drop.liquid.color);
}

/// A rivulet at terminal speed: speed = k * sqrt(volume) * sin(slope) / viscosity, where k is
/// higher on a wet track. It wanders by noise of its position, so that those which follow keep to
/// its track.
static Vec3 running_velocity(const LevelBlood *blood, const Bead *bead) {
    const Drop *drop = &bead->drop;
    Vec3 downhill = v3_without(v3_negate(blood->up), bead->normal);
    float speed =
        glm_lerp(dry_speed, wet_speed, bead->slickness) * sqrtf(drop->volume / MILLILITRE);
    speed = fminf(speed / drop->liquid.viscosity, top_speed);
    float aside = meander_strength * surface_noise(drop->position, meander_size);
    return v3_scale(v3_add_scaled(downhill, v3_cross(bead->normal, downhill), aside), speed);
}

static void detach(Bead *bead) {
    bead->drop.position = v3_add_scaled(bead->drop.position, bead->normal, probe_lift);
    bead->falling = true;
    bead->age = 0;
}

/// Returns whether it is still a bead.
static bool run_down(LevelBlood *blood, Bead *bead) {
    Drop *drop = &bead->drop;
    drop->velocity = running_velocity(blood, bead);
    Vec3 move = v3_scale(drop->velocity, PHYSICS_STEP_SECONDS);
    CastHit hit;
    if (v3_dot(bead->normal, blood->up) < -dripping_overhang ||
        surface_follow(blood->sim->physics, drop->position, bead->normal,
                       v3_add(drop->position, move), &hit) == SURFACE_ENDS) {
        detach(bead);
        return true;
    }
    leave_trail(blood, bead, &hit, move);
    drop->position = hit.point;
    bead->normal = hit.normal;
    if (puddle_can_lie(blood, hit.normal)) {
        level_blood_flow(blood, &hit, *drop);
        return false;
    }
    if (drop->volume >= least_running_volume && bead->age < longest_run) return true;
    blood->settled += drop->volume;
    return false;
}

/// Joins running beads that have met, which makes them faster. It misses some, until a later step.
static void merge_beads(LevelBlood *blood) {
    enum { BUCKETS = 256 };
    Bead *latest[BUCKETS] = {0};
    for (int i = 0; i < blood->bead_count; i++) {
        Bead *bead = &blood->beads[i];
        if (bead->falling) continue;
        int32_t cell[3];
        for (int axis = 0; axis < 3; axis++)
            cell[axis] = (int32_t)floorf(bead->drop.position.raw[axis] / merging_distance);
        Bead **slot = &latest[hash_bytes(cell, sizeof cell, 0) % BUCKETS], *other = *slot;
        if (other && v3_distance(other->drop.position, bead->drop.position) < merging_distance &&
            other->drop.volume + bead->drop.volume < largest_merged) {
            other->drop.volume += bead->drop.volume;
            *bead = blood->beads[--blood->bead_count];
        } else {
            *slot = bead;
        }
    }
}

void beads_step(LevelBlood *blood) {
    if (blood->bead_count > 1) merge_beads(blood);
    // From the end, so that the beads which this step starts wait for the next.
    for (int i = blood->bead_count - 1; i >= 0; i--) {
        Bead *bead = &blood->beads[i];
        bead->age += PHYSICS_STEP_SECONDS;
        if (!(bead->falling ? fall(blood, bead) : run_down(blood, bead)))
            *bead = blood->beads[--blood->bead_count];
    }
}
