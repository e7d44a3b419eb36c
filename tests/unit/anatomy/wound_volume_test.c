// Wounds carved into a block, whose volumes geometry gives.
#include "anatomy/grid/carving.h"
#include "anatomy/grid/crumbs.h"
#include "base/random.h"
#include "tests/support/testing.h"

#include <string.h>

/// A cube with sides of 0.4 m about the origin.
typedef struct Block {
    Arena arena;
    FleshGrid grid;
    WoundVolume *volume;
} Block;

/// With fewer than 12 triangles, its last faces are missing.
static void block_open(Block *block, uint32_t triangles) {
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    GoreVertex vertices[8];
    for (int i = 0; i < 8; i++) {
        vertices[i] = (GoreVertex){
            .position = {i & 1 ? 0.2f : -0.2f, i & 2 ? 0.2f : -0.2f, i & 4 ? 0.2f : -0.2f}};
    }
    GoreDrawItem item = {.mesh = &(GoreMesh){1, vertices, indices, 8, 36},
                         .ranges = &(GoreMeshRange){NULL, 0, 3 * triangles},
                         .range_count = 1};
    *block = (Block){.arena = {.allocator = &test_allocator}};
    assert_true(flesh_grid_of_item(&block->grid, &item, &block->arena));
}

static void block_close(Block *block) {
    wound_volume_release(block->volume);
    arena_free(&block->arena);
}

/// A gash has smooth walls. Returns the volume that it took.
static float carve(Block *block, Vec3 center, Vec3 radii) {
    Carving carving = {{v3_to_public(center), {0, 0, 0, 1}, v3_to_public(radii), GORE_WOUND_GASH},
                       UINT64_MAX};
    float taken = 0;
    assert_true(
        wound_volume_carve(&block->volume, &block->grid, &carving, &test_allocator, &taken));
    return taken;
}

TEST(a_wound_takes_the_volume_of_its_shape_once_even_from_an_open_mesh) {
    for (uint32_t triangles = 10; triangles <= 12; triangles += 2) {
        Block block;
        block_open(&block, triangles);
        const float radius = 0.1f, hemisphere = 2 * PI / 3 * radius * radius * radius;
        EXPECT_NEAR(carve(&block, v3(0, 0, 0.2f), glms_vec3_fill(radius)) / hemisphere, 1, 0.1);
        EXPECT_NEAR(wound_volume_lost_share(block.volume, 0) * 0.064f / hemisphere, 1, 0.15);
        EXPECT_NEAR(carve(&block, v3(0, 0, 0.2f), glms_vec3_fill(radius)), 0, 0);
        float near = 0, far = 1;
        assert_true(wound_volume_trim(block.volume, v3(0, 0, 0.5f), v3(0, 0, -1), &near, &far));
        EXPECT_NEAR(near, 0.4f, block.grid.cell_size);
        block_close(&block);
    }
}

TEST(flesh_that_is_cut_all_round_goes_too) {
    Block block;
    block_open(&block, 12);
    const Vec3 corner = v3(0.19f, 0.19f, 0.19f);
    for (int axis = 0; axis < 3; axis++) {
        assert_false(wound_volume_is_gone(block.volume, corner));
        Vec3 center = corner, radii = glms_vec3_fill(0.2f);
        center.raw[axis] = 0.15f;
        radii.raw[axis] = 0.015f;
        carve(&block, center, radii);
    }
    assert_true(wound_volume_is_gone(block.volume, corner));
    assert_true(wound_volume_is_flesh(block.volume, v3(0.1f, 0.1f, 0.1f)));
    block_close(&block);
}

static bool is_flesh(const Block *block, GridCell cell) {
    int index = 0, brick = grid_find(&block->grid, cell, &index);
    return brick != NO_BRICK && block->grid.bricks[brick].depths[index] > 0 &&
           wound_volume_gap(block->volume, brick, index) >= 0;
}

/// The cells in the smallest connected lump of flesh, by a plain breadth-first search.
static int smallest_lump(Block *block, int *lumps) {
    int total = block->grid.brick_count * GORE_BRICK_CELLS, smallest = total;
    bool *seen = ARENA_NEW(&block->arena, bool, total);
    GridCell *queue = ARENA_NEW(&block->arena, GridCell, total);
    assert_true(seen && queue);
    for (int start = 0; start < total; start++) {
        queue[0] = brick_cell(block->grid.bricks[start / GORE_BRICK_CELLS].place,
                              start % GORE_BRICK_CELLS);
        if (seen[start] || !is_flesh(block, queue[0])) continue;
        seen[start] = true;
        int count = 1;
        for (int next = 0; next < 6 * count; next++) {
            GridCell cell = queue[next / 6];
            cell.at[next % 6 / 2] += next % 2 ? 1 : -1;
            int index = 0, place = grid_find(&block->grid, cell, &index) * GORE_BRICK_CELLS;
            if (!is_flesh(block, cell) || seen[place + index]) continue;
            seen[place + index] = true;
            queue[count++] = cell;
        }
        smallest = count < smallest ? count : smallest;
        ++*lumps;
    }
    return smallest;
}

TEST(random_gashes_leave_lumps_but_no_crumb) {
    Block block;
    block_open(&block, 12);
    Random random = random_stream(3, 0);
    int lumps = 0;
    for (int i = 0; i < 18; i++) {
        Vec3 center = v3(0, 0, 0), radii = glms_vec3_fill(0.5f);
        center.raw[i % 3] = random_between(&random, -0.19f, 0.19f);
        radii.raw[i % 3] = 0.012f;
        carve(&block, center, radii);
        lumps = 0;
        assert_true(smallest_lump(&block, &lumps) > LARGEST_CRUMB);
    }
    assert_true(lumps > 8);
    block_close(&block);
}

TEST(hundreds_of_wounds_fit_and_heal_none_and_a_copy_keeps_its_own) {
    Block block;
    block_open(&block, 12);
    const Vec3 first = v3(0.1f, 0, 0.19f);
    carve(&block, first, glms_vec3_fill(0.02f));
    WoundVolume *early = wound_volume_retain(block.volume);
    float early_loss = wound_volume_lost_share(early, 0), loss = early_loss;
    Random random = {1};
    for (int i = 0; i < 400; i++) {
        carve(&block, v3_scale(random_direction(&random), random_between(&random, 0.05f, 0.3f)),
              glms_vec3_fill(0.03f));
        assert_true(wound_volume_lost_share(block.volume, 0) >= loss);
        loss = wound_volume_lost_share(block.volume, 0);
    }
    assert_true(loss > 0.2f && wound_volume_is_gone(block.volume, first));
    assert_true((char *)(block.volume->bricks + block.volume->capacity) - (char *)block.volume <
                240 * 1024L);
    EXPECT_NEAR(wound_volume_lost_share(early, 0), early_loss, 0);
    wound_volume_release(early);
    block_close(&block);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wound_takes_the_volume_of_its_shape_once_even_from_an_open_mesh),
        cmocka_unit_test(flesh_that_is_cut_all_round_goes_too),
        cmocka_unit_test(random_gashes_leave_lumps_but_no_crumb),
        cmocka_unit_test(hundreds_of_wounds_fit_and_heal_none_and_a_copy_keeps_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
