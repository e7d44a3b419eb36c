#include "features/bulletcam/broken_bones.h"

#include "anatomy/flesh/chunk.h"
#include "anatomy/limb_fractures.h"
#include "animation/skinning.h"
#include "draw/drawing.h"
#include "world/saving/snapshot.h"
#include "world/world_state.h"

#include <string.h>

enum { MOST_SKELETONS = 32, MOST_SHARDS = 2048 };

/// A shard that was harmed this much is gone. The rest stay, cracked apart.
static const float destroying_harm = 0.85f;
/// At that harm: metres that a man's shard sinks, and shifts; radians that it turns; and the share
/// by which it shrinks, which opens the cracks.
static const float settled_sink = 0.005f, settled_shift = 0.004f, settled_turn = 0.6f,
                   settled_shrink = 0.22f;
static const float gone_scale = 1e-3f;

/// One enemy's. The oldest gives way.
typedef struct BrokenSkeleton {
    Handle origin;
    int shard_count;           ///< A model with another number has been reloaded, and is whole.
    uint8_t harm[MOST_SHARDS]; ///< For each shard, from 0 to 255.
} BrokenSkeleton;

typedef struct State {
    BrokenSkeleton skeletons[MOST_SKELETONS];
    uint32_t made;
} State;

static int shards_of(const Actor *actor) {
    int count = actor_character(actor)->fracture->shard_count;
    return count < MOST_SHARDS ? count : MOST_SHARDS;
}

static BrokenSkeleton *find(State *state, const Actor *actor) {
    for (uint32_t i = 0; i < state->made && i < MOST_SKELETONS; i++) {
        BrokenSkeleton *skeleton = &state->skeletons[i];
        if (handle_equal(skeleton->origin, actor->origin) &&
            skeleton->shard_count == shards_of(actor))
            return skeleton;
    }
    return NULL;
}

static BrokenSkeleton *find_or_add(State *state, const Actor *actor) {
    BrokenSkeleton *skeleton = find(state, actor);
    if (skeleton) return skeleton;
    skeleton = &state->skeletons[state->made++ % MOST_SKELETONS];
    *skeleton = (BrokenSkeleton){actor->origin, shards_of(actor), {0}};
    return skeleton;
}

void broken_bones_add(GoreWorld *world, const Actor *victim, const Mat4 *skin, WoundTrack track) {
    BrokenSkeleton *skeleton = find_or_add(SYSTEM_STATE(world, broken_bones), victim);
    for (int i = 0; i < skeleton->shard_count; i++) {
        const GoreVertex *anchor = &actor_character(victim)->fracture->shards[i].anchor;
        Mat4 blend = skin_blend(anchor, skin);
        float harm = wound_track_harm(track, m4_point(&blend, v3_from_public(anchor->position)));
        skeleton->harm[i] = (uint8_t)fmaxf(skeleton->harm[i], harm * UINT8_MAX);
    }
}

static InnerMask broken_inners(const BrokenSkeleton *skeleton, const Character *character) {
    const int *first = character->fracture->first_shard;
    InnerMask broken = 0;
    for (int inner = 0; inner < character->innards->count; inner++) {
        for (int i = first[inner]; i < first[inner + 1] && i < skeleton->shard_count; i++)
            broken |= skeleton->harm[i] ? bit(inner) : 0;
    }
    return broken;
}

static float harm_of(const BrokenSkeleton *skeleton, int shard) {
    return shard < skeleton->shard_count
               ? (float)skeleton->harm[shard] / UINT8_MAX / destroying_harm
               : 0;
}

/// Where a shard has come to rest, in body space.
static Mat4 settle(const Character *character, int shard, float harm) {
    const GoreVertex *anchor = &character->fracture->shards[shard].anchor;
    Random random = random_stream(0, (uint64_t)shard);
    Vec3 center = v3_from_public(anchor->position);
    Vec3 shift = v3_add_scaled(v3_scale(random_direction(&random), settled_shift),
                               v3_from_public(anchor->normal), -settled_sink);
    float scale = harm < 1 ? 1 - settled_shrink * sqrtf(harm) : gone_scale;
    Transform rest = {quat_about(settled_turn * harm, random_direction(&random)),
                      v3_add_scaled(center, shift, harm * character_size(character)),
                      v3(scale, scale, scale)};
    return glms_translate(m4_from_transform(&rest), v3_negate(center));
}

InnerMask broken_bones_displace(GoreWorld *world, const Actor *victim, Mat4 *matrices) {
    const BrokenSkeleton *skeleton = find(SYSTEM_STATE(world, broken_bones), victim);
    for (int i = 0; skeleton && i < skeleton->shard_count; i++) {
        if (skeleton->harm[i])
            matrices[i] =
                m4_multiply(matrices[i], settle(actor_character(victim), i, harm_of(skeleton, i)));
    }
    return skeleton ? broken_inners(skeleton, actor_character(victim)) : 0;
}

static bool item_shows(const GoreDrawItem *item, GoreMeshRange part) {
    for (const GoreMeshRange *range = item->ranges; range < item->ranges + item->range_count;
         range++) {
        if (part.first_index - range->first_index < range->index_count) return true;
    }
    return false;
}

/// Takes `broken` bones out of an item of innards, and returns those that it had.
static InnerMask take_bones(const Flesh *flesh, InnerMask broken, Arena *arena,
                            GoreDrawItem *item) {
    const ChunkSet *set = flesh_chunks(flesh);
    GoreMeshRange *ranges = ARENA_RAW(arena, GoreMeshRange, set->submesh_count);
    InnerMask taken = 0;
    int count = 0;
    for (int i = 0; ranges && i < set->submesh_count; i++) {
        const Submesh *submesh = &set->submeshes[i];
        const Chunk *chunk = &set->chunks[submesh->chunk];
        if (submesh->range.index_count == 0 || chunk_mesh(chunk)->indices != item->mesh->indices ||
            !item_shows(item, submesh->range))
            continue;
        if (chunk->inner != NO_INNER && (broken & bit(chunk->inner)) && !chunk->hangs) {
            taken |= bit(chunk->inner);
        } else {
            count = ranges_append(ranges, count, submesh->range);
        }
    }
    if (!taken) return 0;
    item->ranges = ranges;
    item->range_count = (uint32_t)count;
    return taken;
}

static bool flesh_holds(const Flesh *flesh, Vec3 point) {
    for (const FleshHull *each = flesh->hulls; each < flesh->hulls + flesh->hull_count; each++) {
        const Hull *hull = each->hull;
        bool inside = each->inner == NO_INNER && v3_distance(hull->center, point) < hull->radius;
        for (int i = 0; inside && i < hull->plane_count; i++)
            inside = plane_distance(hull->planes[i], point) < 0;
        if (inside) return true;
    }
    return false;
}

/// Draws the broken bones among an item of innards as their shards.
static void style_item(GoreWorld *world, void *state, Frame *frame, const Actor *actor, bool inner,
                       GoreDrawItem *item) {
    const BrokenSkeleton *skeleton = inner && item->range_count ? find(state, actor) : NULL;
    if (!skeleton) return;
    const Character *character = actor_character(actor);
    const Fracture *fracture = character->fracture;
    InnerMask taken =
        take_bones(actor->flesh, broken_inners(skeleton, character), &frame->arena, item);
    Mat4 *matrices = taken ? ARENA_NEW(&frame->arena, Mat4, fracture->shard_count) : NULL;
    GoreMeshRange *ranges =
        taken ? ARENA_RAW(&frame->arena, GoreMeshRange, fracture->shard_count) : NULL;
    uint16_t *coats = taken ? ARENA_NEW(&frame->arena, uint16_t, fracture->shard_count) : NULL;
    if (!matrices || !ranges || !coats) return;
    bool is_jointed = (int)item->bone_count > character->anatomy->skeleton.bone_count;
    int count = 0;
    for (int bone = 0; bone < character->innards->count; bone++) {
        for (int i = fracture->first_shard[bone];
             (taken & bit(bone)) && i < fracture->first_shard[bone + 1]; i++) {
            const Shard *shard = &fracture->shards[i];
            GoreVertex anchor = shard->anchor;
            if (harm_of(skeleton, i) >= 1 ||
                !flesh_holds(actor->flesh, v3_from_public(anchor.position)))
                continue;
            if (item->coat_count > 0) coats[i] = item->bone_coats[anchor.bones[0]];
            if (is_jointed) vertex_weigh_for_fractures(character->anatomy, &anchor);
            matrices[i] = m4_multiply(skin_blend(&anchor, (const Mat4 *)item->bones),
                                      settle(character, i, harm_of(skeleton, i)));
            count = ranges_append(
                ranges, count,
                (GoreMeshRange){&shard_material, shard->first_index, shard->index_count});
        }
    }
    GoreDrawItem shards = *item;
    shards.mesh = &fracture->mesh;
    shards.bone_coats = coats;
    shards.ranges = ranges;
    shards.range_count = (uint32_t)count;
    shards.bones = (const GoreMat4 *)matrices;
    shards.bone_count = (uint32_t)fracture->shard_count;
    drawing_add_item(world, frame, actor, true, shards);
}

static void reset(GoreWorld *world, void *state) {
    (void)world;
    ((State *)state)->made = 0;
}

/// One actor stands for each family that has broken bones.
static void save(GoreWorld *world, void *state, Snapshot *snapshot) {
    (void)world;
    const BrokenSkeleton *last = NULL;
    for (int i = 0; i < snapshot->actor_count; i++) {
        Actor *actor = snapshot->actors[i].actor;
        const BrokenSkeleton *skeleton = find(state, actor);
        if (!skeleton || skeleton == last) continue;
        last = skeleton;
        const char *harm = (const char *)skeleton->harm;
        size_t size = (size_t)skeleton->shard_count;
        archive_flag(&snapshot->archive, true);
        ArchiveBlock block = archive_begin(&snapshot->archive);
        snapshot_actor(snapshot, &actor->id);
        archive_blob(&snapshot->archive, &harm, &size);
        archive_end(&snapshot->archive, block);
    }
}

static void restore(GoreWorld *world, void *state, Snapshot *snapshot) {
    (void)world;
    while (archive_flag(&snapshot->archive, false)) {
        ArchiveBlock block = archive_begin(&snapshot->archive);
        Handle id = {0};
        const char *harm = NULL;
        size_t size = 0;
        const SavedActor *saved = snapshot_actor(snapshot, &id);
        archive_blob(&snapshot->archive, &harm, &size);
        if (saved && size > 0 && size == (size_t)shards_of(saved->actor))
            memcpy(find_or_add(state, saved->actor)->harm, harm, size);
        archive_end(&snapshot->archive, block);
    }
}

const System broken_bones_system = {.name = "broken_bones",
                                    .state_size = sizeof(State),
                                    .reset = reset,
                                    .save = save,
                                    .restore = restore,
                                    .style_item = style_item};
