// The section "projectile": the wind, and the bullets in flight.
#include "features/projectiles/projectiles.h"
#include "world/saving/snapshot.h"

void snapshot_bullet(Snapshot *snapshot, Bullet *bullet) {
    const float strongest = 1e9f, fastest = 1e6f; // N·s, and m/s.
    Archive *archive = &snapshot->archive;
    GoreWeapon *stats = &bullet->stats;
    ArchiveBlock block = archive_begin(archive);
    archive_name(archive, bullet->name, sizeof bullet->name);
    archive_name(archive, bullet->damage_type, sizeof bullet->damage_type);
    archive_float(archive, &stats->damage, 0, ARCHIVE_LARGE);
    archive_float(archive, &stats->impulse, 0, strongest);
    archive_float(archive, &stats->penetration, 0, ARCHIVE_PLACE);
    archive_float(archive, &stats->wound_radius, 0, ARCHIVE_SPEED);
    archive_float(archive, &stats->range, 0, ARCHIVE_PLACE);
    archive_float(archive, &stats->muzzle_speed, 0, fastest);
    archive_float(archive, &stats->drag, 0, ARCHIVE_PLACE);
    archive_vector(archive, &bullet->position, ARCHIVE_PLACE);
    archive_direction(archive, &bullet->direction);
    archive_float(archive, &bullet->speed, 0, fastest);
    archive_float(archive, &bullet->flown, 0, stats->range);
    archive_float(archive, &bullet->depth_left, 0, stats->penetration);
    archive_int(archive, &bullet->segments_flown, 0, BULLET_MAX_SEGMENTS - 1);
    archive_bits(archive, &bullet->seed);
    archive_int(archive, &bullet->struck_count, 0, INT32_MAX / 2);
    for (int i = 0; i < BULLET_REMEMBERED_ACTORS; i++) snapshot_actor(snapshot, &bullet->struck[i]);
    if (archive->reading) bullet->layers = GORE_LAYER_SHOTS;
    archive_uint(archive, &bullet->layers, UINT32_MAX);
    snapshot_actor(snapshot, &bullet->ignored);
    if (archive->reading) stats->tears = true;
    archive_bool(archive, &stats->tears);
    archive_int(archive, &stats->wound, 0, GORE_WOUND_BURN);
    archive_end(archive, block);
}

void projectiles_snapshot(GoreWorld *world, void *state, Snapshot *snapshot) {
    Projectiles *projectiles = state;
    Archive *archive = &snapshot->archive;
    (void)world;
    if (!snapshot->is_world) return;
    archive_vector(archive, &projectiles->wind, ARCHIVE_SPEED);
    int count = projectiles->bullets.count;
    archive_count(archive, &count, MOST_BULLETS);
    for (int i = 0; i < count; i++) {
        Bullet bullet = archive->reading ? (Bullet){0} : projectiles->bullets.items[i];
        snapshot_bullet(snapshot, &bullet);
        if (archive->reading &&
            !ARRAY_PUSH(snapshot->sim->allocator, &projectiles->bullets, bullet))
            snapshot->out_of_memory = true;
    }
}
