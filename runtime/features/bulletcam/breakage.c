#include "features/bulletcam/breakage.h"

#include "base/math.h"

// Metres, for a body of a man's size. Bone shatters in a cone that widens along the track.
static const float entry_radius = 0.028f, exit_radius = 0.07f;
static const float crack_reach = 2.2f;     ///< Times that radius.
static const float opening_length = 0.12f; ///< Of the bullet's travel, for half of the opening.

/// A crack reaches a shard once the bullet has gone this share of the shard's distance along the
/// track, plus this share of its distance from it.
static const float crack_lag_along = 0.75f, crack_lag_across = 0.35f;
/// Metres that a fully shattered shard is thrown, away from the track and along it; and radians.
static const float throw_outward = 0.045f, throw_forward = 0.11f, throw_turn = 3;
/// The same for one that is only cracked, which also lifts along its normal by a random amount.
static const float crack_outward = 0.008f, crack_turn = 0.25f;
static const float least_crack_lift = 0.006f, most_crack_lift = 0.022f;

static const float air_drag = 1.5f;      ///< Per second.
static const float eddy_speed = 2.5f;    ///< m/s
static const float eddy_size = 0.08f;    ///< Metres.
static const float bounce = 0.3f;        ///< The share of its speed that a shard keeps.
static const float resting_speed = 0.4f; ///< m/s

const GoreMaterial shard_material = {.name = "gore_inner_shard",
                                     .surface = GORE_SURFACE_BONE,
                                     .color = {0.72f, 0.64f, 0.5f, 1},
                                     .roughness = 0.45f,
                                     .double_sided = true};

/// A point's place beside a track.
typedef struct TrackPlace {
    float along;
    Vec3 across;
    float away; ///< In radii of the cone that shatters.
} TrackPlace;

static TrackPlace place_beside(WoundTrack track, Vec3 point) {
    Vec3 offset = v3_sub(point, track.entry);
    float along = glm_clamp(v3_dot(offset, track.direction), 0, track.length);
    Vec3 across = v3_add_scaled(offset, track.direction, -along);
    float radius = glm_lerp(entry_radius, exit_radius, along / fmaxf(track.length, 1e-3f));
    return (TrackPlace){along, across, v3_length(across) / (radius * track.size)};
}

static float cracking(float away) {
    return expf(-away * away / (crack_reach * crack_reach));
}

float wound_track_harm(WoundTrack track, Vec3 point) {
    float away = place_beside(track, point).away;
    return away > 2 * crack_reach ? 0 : cracking(away);
}

/// What the bullet has done to one shard.
typedef struct DisplacedShard {
    Mat4 matrix;
    Vec3 center, outward;
    float shattered; ///< From 0 to 1: how near to the track it lay.
    bool moved;
} DisplacedShard;

static Mat4 blend_skin(const GoreVertex *anchor, const Mat4 *skin) {
    Mat4 blended = {0};
    for (int i = 0; i < GORE_MAX_INFLUENCES && anchor->weights[i] > 0; i++) {
        for (int column = 0; column < 4; column++) {
            blended.col[column] = glms_vec4_muladds(skin[anchor->bones[i]].col[column],
                                                    anchor->weights[i], blended.col[column]);
        }
    }
    return blended;
}

/// Models the temporary cavity as a closed form of the bullet's depth, so that any moment can be
/// drawn with no state. A shard's displacement is Gaussian in its distance from the track.
static DisplacedShard displace_shard(const Breakage *breakage, int index, const Mat4 *skin,
                                     WoundTrack track) {
    const GoreVertex *anchor = &breakage->fracture->shards[index].anchor;
    DisplacedShard result = {.matrix = blend_skin(anchor, skin)};
    result.center = m4_point(&result.matrix, v3_from_public(anchor->position));
    TrackPlace place = place_beside(track, result.center);
    Vec3 across = place.across;
    float along = place.along, gap = v3_length(across), away = place.away;
    // Cracks run ahead of the bullet on the far side, and reach further places later.
    float passed = (track.depth - crack_lag_along * along - crack_lag_across * gap) / track.size;
    if (passed <= 0 || away > 2 * crack_reach) return result;

    Random random = random_stream(breakage->seed, (uint64_t)index);
    float opened = passed / (passed + opening_length) * track.size;
    float cracked = cracking(away);
    result.shattered = expf(-away * away);
    result.outward = v3_direction(across, v3_perpendicular(track.direction));
    result.moved = true;
    Vec3 facing = m4_direction(&result.matrix, v3_from_public(anchor->normal));
    float thrown = result.shattered * random_between(&random, 0.2f, 1);
    Vec3 shift =
        v3_scale(facing, cracked * random_between(&random, least_crack_lift, most_crack_lift));
    shift = v3_add_scaled(shift, result.outward, throw_outward * thrown + crack_outward * cracked);
    shift = v3_add_scaled(shift, track.direction, throw_forward * thrown);
    Quat turn = quat_about(opened / track.size * (throw_turn * thrown + crack_turn * cracked),
                           random_direction(&random));
    Vec3 moved = v3_add_scaled(result.center, shift, opened);
    Mat4 motion = m4_from_rigid((Rigid){turn, v3_sub(moved, quat_rotate(turn, result.center))});
    result.matrix = m4_multiply(motion, result.matrix);
    result.center = moved;
    return result;
}

InnerMask breakage_pose(const Breakage *breakage, const Innards *innards, const Mat4 *skin,
                        WoundTrack track, Mat4 *matrices) {
    const int *first = breakage->fracture->first_shard;
    InnerMask broken = 0;
    for (int inner = 0; inner < innards->count; inner++) {
        for (int i = first[inner]; i < first[inner + 1]; i++) {
            DisplacedShard shard = displace_shard(breakage, i, skin, track);
            matrices[i] = shard.matrix;
            broken |= (InnerMask)shard.moved << (unsigned)inner;
        }
    }
    return broken;
}

void breakage_pose_loose(const Breakage *breakage, float ticks_ago, Mat4 *matrices) {
    for (int i = 0; i < breakage->loose_count; i++) {
        const LooseShard *loose = &breakage->loose[i];
        Rigid pose = rigid_interpolate(loose->pose, loose->last_pose, ticks_ago);
        Vec3 anchor = v3_from_public(breakage->fracture->shards[loose->shard].anchor.position);
        pose.position = rigid_point(pose, v3_scale(anchor, -breakage->scale));
        matrices[loose->shard] = glms_scale_uni(m4_from_rigid(pose), breakage->scale);
    }
}

void breakage_burst(Breakage *breakage, const Innards *innards, InnerMask bones, const Mat4 *skin,
                    WoundTrack track) {
    const int *first = breakage->fracture->first_shard;
    Random random = {breakage->seed};
    breakage->age = 0;
    for (int inner = 0; inner < innards->count; inner++) {
        for (int i = first[inner]; (bones >> (unsigned)inner & 1U) && i < first[inner + 1]; i++) {
            DisplacedShard shard = displace_shard(breakage, i, skin, track);
            float along = v3_dot(v3_sub(shard.center, track.entry), track.direction);
            if (along < track.length / 2 || breakage->loose_count == BREAKAGE_MAX_LOOSE ||
                shard.shattered < random_between(&random, 0.1f, 0.5f))
                continue;
            Rigid pose = {m4_to_rigid(&shard.matrix).rotation, shard.center};
            float speed = random_between(&random, 2.5f, 7) * (1 + shard.shattered);
            Vec3 way =
                v3_add_scaled(track.direction, shard.outward, random_between(&random, 0.1f, 0.7f));
            Vec3 spin = v3_scale(random_direction(&random), speed * 12);
            breakage->loose[breakage->loose_count++] =
                (LooseShard){i, pose, pose, v3_scale(way, speed), spin, false};
        }
    }
}

/// An Arnold-Beltrami-Childress flow, which is divergence-free, fading with age.
static Vec3 turbulence_at(const Breakage *breakage, Vec3 position) {
    Vec3 p = v3_scale(position, 1 / eddy_size);
    float phase = (float)(breakage->seed & 0xFFU) + 5 * breakage->age;
    return v3_scale(v3(sinf(p.y + phase) + cosf(p.z), sinf(p.z - phase) + cosf(p.x),
                       sinf(p.x + phase) + cosf(p.y)),
                    eddy_speed / (1 + 4 * breakage->age));
}

void breakage_tick(Breakage *breakage, const Simulation *sim, Vec3 wind, float seconds) {
    const float lift = 0.005f; // Metres: keeps it out of what it lies on.
    breakage->age += seconds;
    for (int i = 0; i < breakage->loose_count; i++) {
        LooseShard *loose = &breakage->loose[i];
        loose->last_pose = loose->pose;
        if (loose->resting) continue;
        Vec3 from = loose->pose.position, air = v3_add(wind, turbulence_at(breakage, from));
        loose->velocity = v3_add_scaled(v3_lerp(air, loose->velocity, expf(-air_drag * seconds)),
                                        sim->gravity, seconds);
        Quat turn =
            quat_about(v3_length(loose->spin) * seconds, v3_direction(loose->spin, v3(0, 1, 0)));
        loose->pose = (Rigid){quat_normalize(quat_multiply(turn, loose->pose.rotation)),
                              v3_add_scaled(from, loose->velocity, seconds)};
        CastHit hit;
        if (!physics_cast_ray(sim->physics, from, loose->pose.position, &hit)) continue;
        loose->pose.position = v3_add_scaled(hit.point, hit.normal, lift);
        float inward = v3_dot(loose->velocity, hit.normal);
        loose->velocity = v3_scale(v3_add_scaled(loose->velocity, hit.normal, -2 * inward), bounce);
        loose->spin = v3_scale(loose->spin, bounce);
        loose->resting =
            v3_length(loose->velocity) < resting_speed && v3_dot(hit.normal, sim->gravity) < 0;
    }
}
