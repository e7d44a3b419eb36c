// What the batcher keeps between frames, held against working it all out afresh.
#include "tests/support/worlds/host_world.h"

#include "base/random.h"
#include "draw/batches/batcher.h"

#include <stdlib.h>

static const GoreAllocator c_library = {0};
static const GoreCamera camera = {.position = {0, 2, 5}, .up = {0, 1, 0}};

static Batcher *batcher_open(void) {
    Batcher *batcher = calloc(1, sizeof *batcher);
    assert_non_null(batcher);
    batcher->allocator = &c_library;
    return batcher;
}

static void batcher_close(Batcher *batcher) {
    batcher_free(batcher);
    free(batcher);
}

/// Of all that the batches show, in whatever order they come.
static uint64_t picture_hash(const GoreBatchList *list) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const GoreBatch *batch = list->batches[i];
        const GoreBatchTexture *texture = batch->texture;
        uint64_t hash =
            hash_bytes(batch->indices, batch->index_count * sizeof *batch->indices, batch->kind);
        hash = hash_bytes(texture->pixels, 4 * (size_t)(texture->width * texture->height), hash);
        // A stain's colour follows its drying in steps.
        bool is_marks = batch->kind == GORE_BATCH_DECAL && batch->actor.generation;
        size_t size = is_marks ? offsetof(GoreBatchVertex, color) : sizeof *batch->vertices;
        for (uint32_t k = 0; k < batch->vertex_count; k++)
            hash = hash_bytes(&batch->vertices[k], size, hash);
        sum += hash;
    }
    return sum;
}

/// Draws one frame until every wound has had its turn to be carved.
static uint64_t settled_hash(Batcher *batcher, const GoreDrawList *frame) {
    const GoreBatchList *list = NULL;
    do {
        list = batcher_run(batcher, frame, &camera);
        assert_non_null(list);
    } while (batcher->vertices_carved > 0 || batcher->frame < batcher->first_carving_frame);
    return picture_hash(list);
}

TEST(kept_batches_equal_fresh_ones_through_wounds_cuts_and_blood) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId first = host_world_spawn(world, "zombie", (GoreVec3){0});
    GoreActorId second = host_world_spawn(world, "zombie", (GoreVec3){1, 0, 0});
    Batcher *kept = batcher_open();
    bool has_stains = false, has_patches = false;
    for (int tick = 0; tick < 200; tick++) {
        if (tick == 5 || tick == 25) host_world_shoot(world, first, "torso", 10);
        if (tick == 15) host_world_shoot(world, second, "torso", 10);
        if (tick == 45) EXPECT_OK(world, gore_actor_sever(world, first, "head", NULL, NULL));
        if (tick == 85) EXPECT_OK(world, gore_actor_gib(world, second, NULL, NULL));
        host_world_run(world, 1);
        const GoreDrawList *frame = gore_world_draw_list(world);
        assert_non_null(batcher_run(kept, frame, &camera));
        if (tick % 20 != 6) continue;
        for (uint32_t i = 0; i < frame->item_count; i++)
            has_stains |= frame->items[i]->stain_count > 0;
        has_patches |= frame->blood && frame->blood->patch_count > 0;
        Batcher *fresh = batcher_open();
        EXPECT(settled_hash(kept, frame) == settled_hash(fresh, frame), "they differ at tick %d",
               tick);
        batcher_close(fresh);
    }
    assert_true(has_stains && has_patches);
    batcher_close(kept);
    gore_world_destroy(world);
}

TEST(what_waits_in_the_frame_of_a_blast_is_made_though_nothing_moves) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId zombies[4];
    for (int i = 0; i < COUNT_OF(zombies); i++)
        zombies[i] = host_world_spawn(world, "zombie", (GoreVec3){(float)i, 0, 0});
    Batcher *kept = batcher_open(), *fresh = batcher_open();
    assert_non_null(batcher_run(kept, gore_world_draw_list(world), &camera));
    host_world_shoot(world, zombies[0], "torso", 10);
    for (int i = 1; i < COUNT_OF(zombies); i++)
        EXPECT_OK(world, gore_actor_gib(world, zombies[i], NULL, NULL));
    const GoreDrawList *frame = gore_world_draw_list(world);
    uint64_t hurried = picture_hash(batcher_run(kept, frame, &camera)),
             whole = settled_hash(fresh, frame);
    assert_true(hurried != whole && settled_hash(kept, frame) == whole);
    batcher_close(kept);
    batcher_close(fresh);
    gore_world_destroy(world);
}

/// Those of the actor's wounds and stains.
static uint32_t mark_indices(GoreWorld *world, GoreActorId actor) {
    const GoreBatchList *list = NULL;
    EXPECT_OK(world, gore_world_batches(world, &camera, &list));
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const GoreBatch *batch = list->batches[i];
        if (batch->kind == GORE_BATCH_DECAL && batch->actor.index == actor.index &&
            batch->actor.generation == actor.generation)
            count += batch->index_count;
    }
    return count;
}

TEST(only_new_pieces_wait_for_their_marks_and_only_if_frames_follow_closely) {
    for (int ticks = 0; ticks <= 30; ticks += 30) {
        GoreWorld *world = host_world_open(NULL);
        GoreActorId zombies[5];
        GorePieces arm;
        for (int i = 0; i < COUNT_OF(zombies); i++)
            zombies[i] = host_world_spawn(world, "zombie", (GoreVec3){(float)i, 0, 0});
        assert_int_equal(mark_indices(world, zombies[0]), 0);
        for (int i = 0; i < ticks; i++) gore_world_tick(world);
        for (int i = 1; i < COUNT_OF(zombies); i++)
            EXPECT_OK(world, gore_actor_gib(world, zombies[i], NULL, NULL));
        EXPECT_OK(world, gore_actor_sever(world, zombies[0], "left_forearm", NULL, &arm));
        assert_true(mark_indices(world, ticks > 0 ? arm.ids[0] : zombies[0]) > 0);
        gore_world_destroy(world);
    }
}

TEST(kept_batches_outlive_the_memory_of_their_frame) {
    enum { BODIES = 8 };
    // Each bit is a body in view. Those that stay fill whole chunks, and then too little of them.
    static const unsigned views[] = {0x01, 0x03, 0x0F, 0x3F, 0xD5, 0x2B, 0xFF, 0x90, 0x7F};
    GoreWorld *world = host_world_open(NULL);
    for (int i = 0; i < BODIES; i++) host_world_spawn(world, "zombie", (GoreVec3){(float)i, 0, 0});
    const GoreDrawList *all = gore_world_draw_list(world);
    const GoreDrawItem *shown[BODIES];
    Batcher *kept = batcher_open();
    for (int view = 0; view < COUNT_OF(views); view++) {
        GoreDrawList frame = {.items = shown};
        for (unsigned i = 0; i < BODIES; i++) {
            if (views[view] >> i & 1U) shown[frame.item_count++] = all->items[i];
        }
        Batcher *fresh = batcher_open();
        assert_true(settled_hash(kept, &frame) == settled_hash(fresh, &frame));
        batcher_close(fresh);
    }
    batcher_close(kept);
    gore_world_destroy(world);
}

static void expect_posed_as_skinned(Batcher *batcher, const GoreDrawItem *item) {
    const BindMesh *bind = bind_mesh_for(batcher, item, item->ranges->material);
    assert_non_null(bind);
    size_t count = bind->vertex_count, mesh_count = item->mesh->vertex_count;
    GoreBatchVertex *posed = calloc(2 * count, sizeof *posed);
    GoreVec3 *skinned = calloc(2 * mesh_count, sizeof *skinned);
    assert_true(posed && skinned);
    bind_mesh_pose(SKINNING_PORTABLE, bind, item->bones, posed);
    bind_mesh_pose(skinning_best_path(), bind, item->bones, posed + count);
    assert_memory_equal(posed, posed + count, count * sizeof *posed);
    gore_draw_item_skin(item, skinned, skinned + mesh_count);
    for (size_t i = 0; i < count; i++) {
        uint32_t source = bind->sources[i];
        EXPECT_NEAR_V3(v3_from_public(posed[i].position), v3_from_public(skinned[source]), 1e-4f);
        EXPECT_NEAR_V3(v3_from_public(posed[i].normal),
                       v3_from_public(skinned[mesh_count + source]), 1e-4f);
    }
    free(posed);
    free(skinned);
}

TEST(both_paths_pose_a_bind_mesh_as_the_draw_list_skins_it) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId zombie = host_world_spawn(world, "zombie", (GoreVec3){0});
    EXPECT_OK(world, gore_actor_sever(world, zombie, "left_forearm", NULL, NULL));
    host_world_run(world, 20);
    const GoreDrawList *frame = gore_world_draw_list(world);
    Batcher *batcher = batcher_open();
    assert_non_null(batcher_run(batcher, frame, &camera));
    for (uint32_t i = 0; i < frame->item_count; i++)
        expect_posed_as_skinned(batcher, frame->items[i]);
    batcher_close(batcher);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kept_batches_equal_fresh_ones_through_wounds_cuts_and_blood),
        cmocka_unit_test(what_waits_in_the_frame_of_a_blast_is_made_though_nothing_moves),
        cmocka_unit_test(only_new_pieces_wait_for_their_marks_and_only_if_frames_follow_closely),
        cmocka_unit_test(kept_batches_outlive_the_memory_of_their_frame),
        cmocka_unit_test(both_paths_pose_a_bind_mesh_as_the_draw_list_skins_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
