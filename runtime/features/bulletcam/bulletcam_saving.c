// The section "bulletcam". A cam that is playing does not go on, but keeps its promise: restoring
// fires its bullet, from just outside, at each victim that it had yet to come out of.
#include "body/ragdolls/ragdoll.h"
#include "features/bulletcam/bulletcam.h"
#include "world/saving/snapshot.h"
#include "world/world_state.h"

static const float standoff = 0.05f; ///< Metres before and beyond a victim's flesh.

typedef struct PendingHit {
    Handle victim;
    bool lethal;
    Bullet bullet;
} PendingHit;

static void pending_fields(Snapshot *snapshot, PendingHit *pending) {
    ArchiveBlock block = archive_begin(&snapshot->archive);
    snapshot_actor(snapshot, &pending->victim);
    archive_bool(&snapshot->archive, &pending->lethal);
    snapshot_bullet(snapshot, &pending->bullet);
    archive_end(&snapshot->archive, block);
}

static PendingHit pending_hit(GoreWorld *world, const ActiveCam *playing, int index) {
    Strike strike = bulletcam_strike_now(world, index);
    PendingHit pending = {strike.actor, strike.hit.lethal, playing->shot.bullet};
    Bullet *bullet = &pending.bullet;
    float start = strike.passages[0].enter - standoff;
    bullet->position = ray_point(strike.ray, start);
    bullet->direction = strike.ray.direction;
    bullet->flown = fmaxf(strike.flown + start, 0);
    bullet->stats.range = bullet->flown + strike_end(&strike) - start + standoff;
    bullet->stats.muzzle_speed = 0;
    if (bullet->stats.damage > 0)
        bullet->depth_left *= fminf(strike.hit.base_damage / bullet->stats.damage, 1);
    return pending;
}

static void land(GoreWorld *world, const PendingHit *pending) {
    Simulation *sim = &world->sim;
    Launch launch;
    Error ignored;
    arena_reset(&sim->scratch);
    if (bullet_launch(sim, pending->bullet, v3(0, 0, 0), &launch))
        bullet_land_segment(sim, &world->rules, &launch.bullet, &launch.segment, &ignored);
    Actor *victim = pool_get(&sim->actors, pending->victim);
    if (!victim || !victim->alive || !pending->lethal) return;
    actor_die(sim, victim, "hit", NULL);
    actor_go_limp(sim, victim, &ignored);
}

void bulletcam_snapshot(GoreWorld *world, void *state, Snapshot *snapshot) {
    Bulletcam *cam = state;
    Archive *archive = &snapshot->archive;
    if (!snapshot->is_world) return;
    bool has_played = cam->has_played || cam->is_playing;
    double last_end = cam->is_playing ? gore_world_time(world) : has_played ? cam->last_end : 0;
    archive_bits(archive, &cam->random.state);
    archive_bool(archive, &has_played);
    archive_double(archive, &last_end, 0, SNAPSHOT_MOST_SECONDS);
    if (archive->reading) {
        cam->has_played = has_played;
        cam->last_end = last_end;
    }
    const ActiveCam *playing = &cam->playing;
    int count = cam->is_playing ? playing->shot.victim_count - playing->landed : 0;
    archive_count(archive, &count, PREDICTION_MAX_VICTIMS);
    for (int i = 0; i < count; i++) {
        PendingHit pending =
            archive->reading ? (PendingHit){0} : pending_hit(world, playing, playing->landed + i);
        pending_fields(snapshot, &pending);
        if (archive->reading) land(world, &pending);
    }
}
