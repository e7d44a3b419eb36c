// An actor's stumble and its footfalls. They are saved exactly, so a swing lands where it would
// have.
#include "world/saving/saved_feet.h"

#include "body/posing/pose_controls.h"
#include "body/posing/pose_controls_state.h"

static const float longest_seconds = 1e6f, furthest_foot = 1e4f;

static void ramp_fields(Archive *archive, Ramp *ramp) {
    archive_float(archive, &ramp->from, 0, 1);
    archive_float(archive, &ramp->to, 0, 1);
    archive_float(archive, &ramp->age, 0, longest_seconds);
    archive_float(archive, &ramp->seconds, 0, longest_seconds);
}

static void stumble_state_fields(Archive *archive, Actor *actor, Stumble *stumble) {
    ARCHIVE_ENUM(archive, &stumble->phase, STUMBLE_FADING);
    if (stumble->phase == STUMBLE_NONE) return;
    int count = stumble->foot_count;
    archive_count(archive, &count, MAX_FEET);
    for (Foot *foot = stumble->feet; foot < stumble->feet + count; foot++) {
        archive_rigid(archive, &foot->before);
        archive_rigid(archive, &foot->now);
        archive_rigid(archive, &foot->from);
        archive_rigid(archive, &foot->to);
    }
    archive_vector(archive, &stumble->velocity, ARCHIVE_SPEED);
    archive_vector(archive, &stumble->hips, furthest_foot);
    archive_float(archive, &stumble->floor_height, -furthest_foot, furthest_foot);
    archive_int(archive, &stumble->swinging, NO_GROUP, 1);
    archive_int(archive, &stumble->swung, NO_GROUP, 1);
    archive_float(archive, &stumble->swing_age, 0, longest_seconds);
    archive_float(archive, &stumble->swing_seconds, 0, longest_seconds);
    archive_bool(archive, &stumble->lacks_foothold);
    archive_int(archive, &stumble->steps_left, 0, MOST_STUMBLE_STEPS);
    ramp_fields(archive, &stumble->weight);
    ramp_fields(archive, &stumble->crouch);
    archive_vector(archive, &stumble->resumed_velocity, ARCHIVE_SPEED);
    archive_float(archive, &stumble->resumed_turn, -ARCHIVE_PLACE, ARCHIVE_PLACE);
    if (archive->reading && (!stumble_find_feet(actor, stumble) || stumble->foot_count != count))
        stumble_drop(actor, stumble);
}

static void footfalls_fields(Archive *archive, Footfalls *footfalls) {
    archive_bool(archive, &footfalls->reported);
    archive_bool(archive, &footfalls->tracking);
    for (int i = 0; footfalls->tracking && i < MAX_FEET; i++) {
        FootTrack *track = &footfalls->feet[i];
        archive_vector(archive, &track->ankle, ARCHIVE_PLACE);
        archive_float(archive, &track->travel, 0, ARCHIVE_PLACE);
        archive_float(archive, &track->fastest_descent, 0, ARCHIVE_LARGE);
    }
}

void snapshot_feet(Snapshot *snapshot, Actor *actor) {
    Archive *archive = &snapshot->archive;
    const Posing *posing = actor->posing;
    bool any = posing && (posing->stumble.phase != STUMBLE_NONE || posing->footfalls.reported);
    if (!archive_flag(archive, any)) return;
    Error ignored;
    ArchiveBlock block = archive_begin(archive);
    if (pose_controls_reserve(snapshot->sim, actor, &ignored)) {
        footfalls_fields(archive, &actor->posing->footfalls);
        stumble_state_fields(archive, actor, &actor->posing->stumble);
    } else {
        snapshot->out_of_memory = true;
    }
    archive_end(archive, block);
}
