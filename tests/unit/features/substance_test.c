// Substances and coats as a host sees them: in the draw list, the batches, the blood and saves.
#include "tests/support/worlds/reload_world.h"
#include "tests/support/worlds/saved_world.h"

#include <stdlib.h>
#include <string.h>

static const GoreVec3 origin = {0};

static void coat(GoreWorld *world, GoreActorId actor, GoreCoatKind kind, const char *part,
                 float seconds) {
    GoreCoatDef def = gore_coat_def();
    def.kind = kind;
    def.part = part;
    def.seconds = seconds;
    EXPECT_OK(world, gore_actor_coat(world, actor, &def));
}

static float coated(GoreWorld *world, GoreActorId actor, GoreCoatKind kind, const char *part) {
    GoreSpotDef spot = gore_spot_def();
    spot.part = part;
    float amount = -1;
    EXPECT_OK(world, gore_actor_coated(world, actor, kind, &spot, &amount));
    return amount;
}

/// Round the drawn triangles of a substance, in the bind pose.
static Bounds bounds_of(GoreWorld *world, const char *substance, GoreSurface surface,
                        int *triangles) {
    const GoreDrawList *list = gore_world_draw_list(world);
    Bounds bounds = bounds_empty();
    *triangles = 0;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        if (!item->substance || strcmp(item->substance->name, substance) != 0) continue;
        for (const GoreMeshRange *range = item->ranges; range < item->ranges + item->range_count;
             range++) {
            if (range->material->surface != surface) continue;
            *triangles += (int)range->index_count / 3;
            for (uint32_t k = 0; k < range->index_count; k++) {
                uint32_t index = item->mesh->indices[range->first_index + k];
                bounds =
                    bounds_include(bounds, v3_from_public(item->mesh->vertices[index].position));
            }
        }
    }
    return bounds;
}

/// Whether it leaves any blood, in the air or anywhere else, when it loses its head.
static bool bleeds(GoreWorld *world, GoreActorId actor) {
    EXPECT_OK(world, gore_actor_sever(world, actor, "head", NULL, NULL));
    host_world_run(world, 8);
    const GoreParticleList *particles = gore_world_draw_list(world)->particles;
    const GoreBloodTotals *totals = gore_world_blood_totals(world);
    return (particles && particles->blob_count + particles->splash_count > 0) ||
           totals->airborne + totals->running + totals->pooled + totals->settled > 0;
}

TEST(each_region_is_drawn_as_its_substance_and_bleeds_as_that) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world, host_world_load(world, "gore.enemy('zombie', { substance = { left_arm = "
                                            "'machine', head = 'stone', torso = 'stone' } })"));
    GoreActorId actor = host_world_spawn(world, "zombie", origin);
    EXPECT_OK(world, gore_actor_sever(world, actor, "left_forearm", NULL, NULL));
    int triangles = 0;
    // It faces +Z, so its left is +X.
    assert_true(bounds_of(world, "machine", GORE_SURFACE_PLAIN, &triangles).low.x > 0.05f);
    bounds_of(world, "machine", GORE_SURFACE_FLESH, &triangles);
    assert_true(triangles > 0);
    bounds_of(world, "flesh", GORE_SURFACE_FLESH, &triangles);
    assert_int_equal(triangles, 0);
    host_world_run(world, 6);
    const GoreParticleList *particles = gore_world_draw_list(world)->particles;
    assert_true(particles->blob_count > 0);
    for (uint32_t i = 0; i < particles->blob_count; i++)
        EXPECT(particles->blobs[i].color[0] < 0.05f, "oil is not red");

    EXPECT_OK(world, gore_world_start_scene(world));
    assert_false(bleeds(world, host_world_spawn(world, "zombie", origin)));
    bounds_of(world, "stone", GORE_SURFACE_BONE, &triangles);
    assert_int_equal(triangles, 0);
    gore_world_destroy(world);
}

TEST(frozen_and_charred_flesh_does_not_bleed) {
    static const GoreCoatKind kinds[] = {GORE_COAT_FROST, GORE_COAT_CHAR, GORE_COAT_WET};
    GoreWorld *world = host_world_open(NULL);
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        GoreActorId actor = host_world_spawn(world, "zombie", origin);
        coat(world, actor, kinds[i], NULL, 0);
        assert_int_equal(bleeds(world, actor), kinds[i] == GORE_COAT_WET);
    }
    gore_world_destroy(world);
}

static int count_batches(GoreWorld *world, GoreBatchKind kind) {
    const GoreBatchList *list = NULL;
    EXPECT_OK(world, gore_world_batches(world, NULL, &list));
    int count = 0;
    for (uint32_t i = 0; i < list->count; i++)
        count += list->batches[i]->kind == kind && list->batches[i]->actor.generation != 0;
    return count;
}

TEST(coats_reach_batches_and_go_on_after_a_restore) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId actor = host_world_spawn(world, "zombie", origin);
    assert_int_equal(count_batches(world, GORE_BATCH_DECAL) + count_batches(world, GORE_BATCH_GLOW),
                     0);
    coat(world, actor, GORE_COAT_FROST, "arm", 0.2f);
    host_world_run(world, 6);
    assert_true(count_batches(world, GORE_BATCH_DECAL) > 0);

    Save save = save_world(world);
    coat(world, actor, GORE_COAT_XRAY, NULL, 0);
    assert_true(count_batches(world, GORE_BATCH_GLOW) >= 2); // The body's, and its bones'.
    coat(world, actor, GORE_COAT_DISSOLVE, NULL, 0);
    assert_int_equal(count_batches(world, GORE_BATCH_SOLID), 0);
    restore_world(world, save);
    assert_true(count_batches(world, GORE_BATCH_SOLID) > 0);
    EXPECT_NEAR(coated(world, actor, GORE_COAT_FROST, "left_hand"), 0.5, 0.01);
    host_world_run(world, 7);
    EXPECT_NEAR(coated(world, actor, GORE_COAT_FROST, "left_hand"), 1, 0);
    EXPECT_NEAR(coated(world, actor, GORE_COAT_FROST, "head"), 0, 0);
    free(save.bytes);
    gore_world_destroy(world);
}

/// The frost on the one loose thing that has any coat; 0 if there is none.
static float frost_on_prop(GoreWorld *world) {
    const GoreDrawList *list = gore_world_draw_list(world);
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        if (item->actor.generation == 0 && item->coat_count > 0)
            return item->coats->kind == GORE_COAT_FROST ? item->coats->amount : -1;
    }
    return 0;
}

TEST(dropped_armour_keeps_the_coat_that_it_had) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId actor = host_world_spawn(world, "soldier", origin);
    GoreSeverDef loose = gore_sever_def();
    EXPECT_OK(world, gore_actor_shed(world, actor, "helmet", &loose, NULL));
    coat(world, actor, GORE_COAT_FROST, NULL, 0);
    for (int has_dropped_vest = 0; has_dropped_vest < 2; has_dropped_vest++) {
        if (has_dropped_vest) {
            EXPECT_OK(world, gore_actor_shed(world, actor, "vest", &loose, NULL));
            coat(world, actor, GORE_COAT_TINT, NULL, 0);
        }
        EXPECT_NEAR(frost_on_prop(world), has_dropped_vest, 0);
        Save save = save_world(world);
        restore_world(world, save);
        free(save.bytes);
        EXPECT_NEAR(frost_on_prop(world), has_dropped_vest, 0);
    }
    assert_true(count_batches(world, GORE_BATCH_DECAL) > 0);
    gore_world_destroy(world);
}

static uint32_t xray_bone_indices(GoreWorld *world, const char *script) {
    EXPECT_OK(world, host_world_load(world, script));
    EXPECT_OK(world, gore_world_start_scene(world));
    coat(world, host_world_spawn(world, "zombie", origin), GORE_COAT_XRAY, NULL, 0);
    const GoreDrawList *list = gore_world_draw_list(world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        for (uint32_t k = 0; item->xray_depth > 0 && k < item->range_count; k++)
            count += item->ranges[k].index_count;
    }
    return count;
}

TEST(an_xray_of_bones_leaves_out_organs_that_are_models) {
    GoreWorld *world = host_world_open(NULL);
    uint32_t of_flesh = xray_bone_indices(world, "");
    assert_true(of_flesh > 0);
    assert_int_equal(xray_bone_indices(world, "gore.enemy('zombie', { substance = 'machine' })"),
                     of_flesh);
    gore_world_destroy(world);
}

static const GoreSubstance *substance_of(GoreWorld *world, GoreActorId actor) {
    const GoreSubstance *substance = NULL;
    EXPECT_OK(world, gore_actor_substance(world, actor, NULL, &substance));
    return substance;
}

/// One pixel of a TGA file.
static void write_picture(uint8_t red) {
    const uint8_t bytes[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [20] = red};
    scratch_write("jam.tga", bytes, sizeof bytes);
}

TEST(a_designers_texture_and_organ_reach_the_host_and_reload) {
#define DECLARE(mesh)                                                                              \
    "gore.substance('cake', { layers = { { texture = 'jam.tga' } }, bones = false,\n"              \
    "  organs = { heart = { model = 'scrap.glb', mesh = '" mesh "' }, other = false } })\n"        \
    "gore.enemy('zombie', { substance = 'cake' })"
    write_picture(200);
    GoreWorld *world = reload_world_open(&(GoreAllocator){0}, DECLARE("bolt"));
    GoreActorId actor = host_world_spawn(world, "zombie", origin);
    coat(world, actor, GORE_COAT_WET, "head", 0);
    assert_int_equal(substance_of(world, actor)->layers[0].texture->pixels[0], 200);
    write_picture(90);
    reload_world_save(world, DECLARE("cog"));
    assert_int_equal(substance_of(world, actor)->layers[0].texture->pixels[0], 90);
    EXPECT_NEAR(coated(world, actor, GORE_COAT_WET, "head"), 1, 0);

    EXPECT_OK(world, gore_actor_rip_out(world, actor, "heart", NULL, NULL));
    EXPECT_OK(world, gore_actor_tear(world, actor, NULL, NULL));
    const GoreBatchList *list = NULL;
    EXPECT_OK(world, gore_world_batches(world, NULL, &list));
    bool has_jam = false;
    Bounds heart = bounds_empty();
    for (uint32_t i = 0; i < list->count; i++) {
        const GoreBatch *batch = list->batches[i];
        if (!batch->material) continue;
        if (batch->material->surface == GORE_SURFACE_FLESH)
            has_jam |= batch->texture->width == 1 && batch->texture->pixels[0] == 90;
        for (uint32_t k = 0;
             !strcmp(batch->material->name, "gore_inner_heart") && k < batch->vertex_count; k++)
            heart = bounds_include(heart, v3_from_public(batch->vertices[k].position));
    }
    assert_true(has_jam);
    // A cog is as wide as it is tall, and thin; and it is as large as a heart.
    Vec3 size = v3_sub(heart.high, heart.low);
    EXPECT(fabsf(size.x / size.y - 1) < 0.2f && size.z < 0.7f * size.x && size.x > 0.05f &&
               size.x < 0.15f,
           "%g by %g by %g", size.x, size.y, size.z);
    gore_world_destroy(world);
}

TEST(a_host_can_define_one_and_a_mistake_changes_nothing) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId actor = host_world_spawn(world, "zombie", origin);
    assert_true(substance_of(world, actor)->is_flesh);
    GoreValue field = {"blood", GORE_VALUE_BOOLEAN, .boolean = false};
    EXPECT_OK(world, gore_substance_define(world, "flesh", &field, 1));
    assert_false(substance_of(world, actor)->bleeds);
    field.name = "blod";
    assert_int_not_equal(gore_substance_define(world, "flesh", &field, 1), GORE_OK);
    EXPECT_CONTAINS(gore_world_error(world), "did you mean \"blood\"");
    assert_false(substance_of(world, actor)->bleeds);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_region_is_drawn_as_its_substance_and_bleeds_as_that),
        cmocka_unit_test(frozen_and_charred_flesh_does_not_bleed),
        cmocka_unit_test(coats_reach_batches_and_go_on_after_a_restore),
        cmocka_unit_test(dropped_armour_keeps_the_coat_that_it_had),
        cmocka_unit_test(an_xray_of_bones_leaves_out_organs_that_are_models),
        cmocka_unit_test(a_designers_texture_and_organ_reach_the_host_and_reload),
        cmocka_unit_test(a_host_can_define_one_and_a_mistake_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
