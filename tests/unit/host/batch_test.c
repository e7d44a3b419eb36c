// The frame as plain triangles, as a host that caches by slot would see it.
#include "tests/support/worlds/host_world.h"

#include "base/random.h"

enum { MOST_SLOTS = 512 };

/// What a host has uploaded to each slot.
typedef struct Uploads {
    uint32_t changes[MOST_SLOTS];
    uint64_t hashes[MOST_SLOTS];
    int count;
} Uploads;

static void upload(Uploads *uploads, uint32_t slot, uint32_t changes, uint64_t hash) {
    assert_in_range(slot, 0, MOST_SLOTS - 1);
    EXPECT(uploads->changes[slot] != changes || uploads->hashes[slot] == hash,
           "slot %u changed, but its count did not", slot);
    uploads->count += uploads->changes[slot] != changes;
    uploads->changes[slot] = changes;
    uploads->hashes[slot] = hash;
}

static const GoreBatchList *draw(GoreWorld *world, Uploads *meshes, Uploads *textures) {
    const GoreBatchList *list = NULL;
    EXPECT_OK(world, gore_world_batches(world, NULL, &list));
    for (uint32_t i = 0; i < list->count; i++) {
        const GoreBatch *batch = list->batches[i];
        const GoreBatchTexture *texture = batch->texture;
        assert_true(i == 0 || list->batches[i - 1]->kind <= batch->kind);
        for (uint32_t k = 0; k < batch->index_count; k++) {
            EXPECT(batch->indices[k] < batch->vertex_count &&
                       v3_is_finite(v3_from_public(batch->vertices[batch->indices[k]].position)),
                   "a bad vertex");
        }
        upload(meshes, batch->slot, batch->changes,
               hash_bytes(batch->vertices, batch->vertex_count * sizeof *batch->vertices, 0));
        upload(textures, texture->slot, texture->changes,
               hash_bytes(texture->pixels, 4 * (size_t)(texture->width * texture->height), 0));
    }
    return list;
}

/// Of the vertices of batches of this kind that are, or are not, an actor's.
static Bounds bounds_of(const GoreBatchList *list, GoreBatchKind kind, bool of_actors) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < list->count; i++) {
        const GoreBatch *batch = list->batches[i];
        if (batch->kind != kind || (batch->actor.generation != 0) != of_actors) continue;
        for (uint32_t k = 0; k < batch->vertex_count; k++)
            bounds = bounds_include(bounds, v3_from_public(batch->vertices[k].position));
    }
    return bounds;
}

TEST(a_wound_is_a_decal_on_the_posed_skin) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId zombie = host_world_spawn(world, "zombie", (GoreVec3){7, 0, 0});
    const GoreBatchList *list = draw(world, &(Uploads){0}, &(Uploads){0});
    Bounds body = bounds_of(list, GORE_BATCH_SOLID, true);
    EXPECT_NEAR(bounds_center(body).x, 7, 0.2);
    EXPECT_NEAR(body.high.y - body.low.y, 1.75, 0.15);
    assert_false(isfinite(bounds_of(list, GORE_BATCH_DECAL, true).low.x));

    GoreWoundDef wound = gore_wound_def();
    wound.point = (GoreVec3){7, 1.25f, 0.2f};
    EXPECT_OK(world, gore_actor_wound(world, zombie, &wound));
    Bounds mark = bounds_of(draw(world, &(Uploads){0}, &(Uploads){0}), GORE_BATCH_DECAL, true);
    EXPECT_NEAR_V3(bounds_center(mark), v3_from_public(wound.point), 0.15f);
    assert_true(v3_distance(mark.low, mark.high) < 0.35f);
    gore_world_destroy(world);
}

TEST(counts_follow_changes_and_a_scene_at_rest_uploads_nothing) {
    static Uploads meshes, textures;
    GoreWorld *world = host_world_open(NULL);
    GoreBloodBudgetDef blood = gore_blood_budget_def();
    blood.drying_time = 1;
    EXPECT_OK(world, gore_world_set_blood_budget(world, &blood));
    GoreActorId zombie = host_world_spawn(world, "zombie", (GoreVec3){0});
    host_world_shoot(world, zombie, "torso", 10);
    EXPECT_OK(world, gore_actor_sever(world, zombie, "head", NULL, NULL));
    bool sprayed = false, capped = false;
    for (int frame = 0; frame < 40; frame++) {
        host_world_run(world, frame < 20 ? 3 : 120);
        const GoreBatchList *list = draw(world, &meshes, &textures);
        sprayed |= bounds_of(list, GORE_BATCH_TRANSLUCENT, false).high.y > 1;
        for (uint32_t i = 0; i < list->count; i++) {
            const GoreMaterial *material = list->batches[i]->material;
            capped |= material && material->surface == GORE_SURFACE_FLESH;
        }
    }
    assert_true(sprayed && capped);

    meshes.count = textures.count = 0;
    for (int frame = 0; frame < 5; frame++) {
        EXPECT_OK(world, gore_world_update(world, 0.007));
        Bounds pool = bounds_of(draw(world, &meshes, &textures), GORE_BATCH_DECAL, false);
        EXPECT_NEAR(pool.high.y, 0.002, 0.002);
    }
    assert_int_equal(meshes.count + textures.count, 0);
    gore_world_destroy(world);
}

TEST(running_out_of_memory_fails_one_call_and_leaks_nothing) {
    CountingAllocator counter;
    counting_allocator_start(&counter, -1);
    GoreWorldDef def = gore_world_def();
    def.allocator = counter.allocator;
    GoreWorld *world = host_world_open(&def);
    host_world_shoot(world, host_world_spawn(world, "zombie", (GoreVec3){0}), "head", 500);
    host_world_run(world, 30);
    const GoreBatchList *list = NULL;
    int failures = 0;
    for (GoreResult result = GORE_OUT_OF_MEMORY; result != GORE_OK; failures++) {
        assert_int_equal(result, GORE_OUT_OF_MEMORY);
        counter.successes_left = failures;
        result = gore_world_batches(world, NULL, &list);
    }
    assert_true(failures > 3 && list->count > 5);
    gore_world_destroy(world);
    assert_int_equal(counter.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wound_is_a_decal_on_the_posed_skin),
        cmocka_unit_test(counts_follow_changes_and_a_scene_at_rest_uploads_nothing),
        cmocka_unit_test(running_out_of_memory_fails_one_call_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
