// Wounds as a host sees them: in the draw list, in batches and through a save.
#include "tests/support/worlds/host_world.h"

#include <stdlib.h>
#include <string.h>

static const GoreDrawItem *skin_item(GoreWorld *world, GoreActorId actor) {
    const GoreDrawList *list = gore_world_draw_list(world);
    for (uint32_t i = 0; i < list->item_count; i++) {
        if (memcmp(&list->items[i]->actor, &actor, sizeof actor) == 0) return list->items[i];
    }
    test_fail_at(__FILE__, __LINE__, "the actor is not drawn");
}

static void open_cavity(GoreWorld *world, GoreActorId actor, GoreVec3 point) {
    GoreWoundDef wound = gore_wound_def();
    wound.kind = GORE_WOUND_CAVITY;
    wound.point = point;
    EXPECT_OK(world, gore_actor_wound(world, actor, &wound));
}

/// How far along -Z from `from` the first solid triangle that faces it is, bones and organs aside.
static float distance_to_batches(GoreWorld *world, Vec3 from, GoreSurface *surface) {
    const GoreBatchList *list = NULL;
    EXPECT_OK(world, gore_world_batches(world, NULL, &list));
    float least = INFINITY;
    for (uint32_t i = 0; i < list->count; i++) {
        const GoreBatch *batch = list->batches[i];
        if (batch->kind != GORE_BATCH_SOLID || batch->material->surface > GORE_SURFACE_FLESH)
            continue;
        for (uint32_t k = 0; k < batch->index_count; k += 3) {
            Vec3 corners[3];
            for (uint32_t n = 0; n < 3; n++)
                corners[n] =
                    v3_sub(v3_from_public(batch->vertices[batch->indices[k + n]].position), from);
            bool covers = true;
            for (int n = 0; n < 3; n++) covers &= v3_cross(corners[n], corners[(n + 1) % 3]).z >= 0;
            if (!covers || -corners[0].z >= least) continue;
            least = -corners[0].z;
            *surface = batch->material->surface;
        }
    }
    return least;
}

TEST(batches_have_a_cavity_as_a_hole_in_the_skin_with_a_wall_behind) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId zombie = host_world_spawn(world, "zombie", (GoreVec3){0});
    assert_null(skin_item(world, zombie)->wound_volume);
    const Vec3 from = v3(0, 1.2f, 1);
    GoreSurface surface = GORE_SURFACE_BONE;
    float skin = distance_to_batches(world, from, &surface);
    assert_int_equal(surface, GORE_SURFACE_PLAIN);
    open_cavity(world, zombie, (GoreVec3){0, 1.2f, 1 - skin});
    EXPECT_NEAR(distance_to_batches(world, from, &surface) - skin, 0.07f, 0.025f);
    assert_int_equal(surface, GORE_SURFACE_FLESH);
    gore_world_destroy(world);
}

static GoreWoundImage *image_of(GoreWorld *world, GoreActorId actor) {
    GoreWoundImage *image = gore_draw_item_wound_image(skin_item(world, actor), NULL);
    EXPECT(image, "the actor is unhurt");
    return image;
}

TEST(a_save_keeps_every_cell_and_pieces_still_share_them) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId zombie = host_world_spawn(world, "zombie", (GoreVec3){0});
    for (int i = 0; i < GORE_MAX_WOUNDS + 4; i++)
        open_cavity(world, zombie, (GoreVec3){0.1f, 0.2f + 0.06f * (float)i, 0.2f});
    GorePieces pieces;
    EXPECT_OK(world, gore_actor_sever(world, zombie, "left_shin", NULL, &pieces));
    GoreActorId shin = pieces.ids[0];
    GoreWoundImage *before = image_of(world, zombie);
    float left = 0, restored = 0;
    EXPECT_OK(world, gore_actor_flesh(world, zombie, NULL, &left));

    const void *bytes = NULL;
    size_t size = 0;
    EXPECT_OK(world, gore_world_save(world, &bytes, &size));
    EXPECT_OK(world, gore_world_restore(world, bytes, size, NULL, NULL));
    GoreWoundImage *after = image_of(world, zombie);
    assert_memory_equal(before->size, after->size, sizeof before->size);
    assert_memory_equal(before->cells, after->cells, (size_t)(before->bricks - before->cells));
    EXPECT_OK(world, gore_actor_flesh(world, zombie, NULL, &restored));
    EXPECT_NEAR(restored, left, 0);
    const GoreWoundBrick *bricks = skin_item(world, zombie)->wound_volume->wound_bricks;
    assert_ptr_equal(skin_item(world, shin)->wound_volume->wound_bricks, bricks);
    free(before);
    free(after);
    gore_world_destroy(world);
}

TEST(the_skin_under_a_green_uniform_has_the_colour_of_the_face) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId soldier = host_world_spawn(world, "soldier", (GoreVec3){0});
    open_cavity(world, soldier, (GoreVec3){0.1f, 0.7f, 0.2f});
    const float *skin = skin_item(world, soldier)->wound_volume->skin_color;
    assert_true(skin[0] > 1.2f * skin[1] && skin[1] > skin[2] && skin[2] > 0);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_have_a_cavity_as_a_hole_in_the_skin_with_a_wall_behind),
        cmocka_unit_test(a_save_keeps_every_cell_and_pieces_still_share_them),
        cmocka_unit_test(the_skin_under_a_green_uniform_has_the_colour_of_the_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
