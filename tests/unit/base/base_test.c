#include "base/block_pool.h"
#include "tests/support/testing.h"

#include <string.h>

#include "base/array.h"
#include "base/pool.h"
#include "base/random.h"
#include "base/text.h"
#include "platform/file.h"

TEST(a_released_handle_stays_stale_when_its_slot_is_reused) {
    Pool pool;
    assert_true(pool_create(&pool, &test_allocator, 1, sizeof(int)));
    Handle first, second, third;
    assert_non_null(pool_acquire(&pool, &first));
    assert_null(pool_acquire(&pool, &third));
    pool_release(&pool, first);
    assert_non_null(pool_acquire(&pool, &second));
    assert_null(pool_get(&pool, first));
    assert_null(pool_get(&pool, (Handle){0}));
    assert_non_null(pool_get(&pool, second));
    pool_destroy(&pool, &test_allocator);
}

TEST(a_reset_arena_serves_the_same_load_without_the_heap) {
    CountingAllocator counter;
    counting_allocator_start(&counter, -1);
    Arena arena = {.allocator = &counter.allocator};
    for (int i = 0; i < 100; i++) assert_non_null(arena_allocate(&arena, 1000, i));
    arena_reset(&arena);
    counter.successes_left = 0;
    for (int i = 0; i < 100; i++) assert_non_null(arena_allocate(&arena, 1000, i));
    arena_free(&arena);
    assert_int_equal(counter.live_blocks, 0);
}

TEST(an_array_keeps_its_items_when_it_cannot_grow) {
    CountingAllocator counter;
    counting_allocator_start(&counter, 2);
    ARRAY(int) numbers = {0};
    while (ARRAY_PUSH(&counter.allocator, &numbers, numbers.count)) continue;
    assert_true(numbers.count > 1);
    for (int i = 0; i < numbers.count; i++) assert_int_equal(numbers.items[i], i);
    ARRAY_FREE(&counter.allocator, &numbers);
    assert_int_equal(counter.live_blocks, 0);
}

TEST(json_strings_escape_what_the_format_forbids) {
    Text text = {.allocator = &test_allocator};
    text_json_string(&text, "a\"b\\\n\x01 \xC3\xA9 \xFF");
    assert_string_equal(text_string(&text), "\"a\\\"b\\\\\\n\\u0001 \xC3\xA9 \\ufffd\"");
    text_free(&text);
}

TEST(a_suggestion_is_offered_only_for_a_near_miss) {
    Suggestion near = {.word = "haed"}, far = {.word = "banana"};
    const char *zones[] = {"torso", "hand", "head"};
    for (int i = 0; i < COUNT_OF(zones); i++) {
        suggestion_consider(&near, zones[i]);
        suggestion_consider(&far, zones[i]);
    }
    assert_string_equal(suggestion_phrase(&near), "; did you mean \"head\"?");
    assert_string_equal(suggestion_phrase(&far), "");
}

TEST(text_decodes_the_same_from_each_encoding) {
    unsigned char bom[] = "\xEF\xBB\xBFx\xC3\xA9\xF0\x9F\x92\x80";
    unsigned char little[] = "\xFF\xFEx\0\xE9\0\x3D\xD8\x80\xDC";
    unsigned char big[] = "\0x\0\xE9\xD8\x3D\xDC\x80";
    Bytes files[] = {{bom, sizeof bom - 1}, {little, sizeof little - 1}, {big, sizeof big - 1}};
    Arena arena = {.allocator = &test_allocator};
    Error error;
    for (int i = 0; i < COUNT_OF(files); i++) {
        assert_true(file_decode_text(&arena, &files[i], &error));
        assert_string_equal((const char *)files[i].data, "x\xC3\xA9\xF0\x9F\x92\x80");
    }
    arena_free(&arena);
}

static Vec3 random_vector(Random *random, float low, float high) {
    Vec3 v;
    for (int i = 0; i < 3; i++) v.raw[i] = random_between(random, low, high);
    return v;
}

TEST(a_matrix_splits_into_the_transform_that_made_it) {
    Random random = {1};
    for (int i = 0; i < 500; i++) {
        Vec3 axis = v3_direction(random_vector(&random, -1, 1), v3(0, 1, 0));
        Transform made = {.rotation = quat_about(random_between(&random, -PI, PI), axis)};
        made.translation = random_vector(&random, -5, 5);
        made.scale = random_vector(&random, 0.2f, 3);
        made.scale.x *= i % 2 ? -1.0f : 1.0f;
        Mat4 matrix = m4_from_transform(&made);
        Transform split = m4_to_transform(&matrix);
        Mat4 again = m4_from_transform(&split);
        Vec3 point = random_vector(&random, -1, 1);
        Vec3 expected =
            v3_add(quat_rotate(made.rotation, glms_vec3_mul(point, made.scale)), made.translation);
        EXPECT_NEAR_V3(m4_point(&matrix, point), expected, 1e-4f);
        EXPECT_NEAR_V3(m4_point(&again, point), expected, 1e-4f);
    }
}

TEST(a_block_pool_keeps_blocks_apart_and_reuses_them) {
    enum { BLOCKS = 64, ROUNDS = 3 };
    BlockPool pool;
    block_pool_start(&pool, &test_allocator);
    size_t after_first_round = 0;
    for (int round = 0; round < ROUNDS; round++) {
        unsigned char *blocks[BLOCKS];
        for (size_t i = 0; i < BLOCKS; i++) {
            blocks[i] = MEMORY_NEW(&pool.allocator, unsigned char, 1 + i * i * i);
            EXPECT(blocks[i] && (uintptr_t)blocks[i] % 16 == 0, "block %zu is null or unaligned",
                   i);
            memset(blocks[i], (int)i, 1 + i * i * i);
        }
        for (size_t i = 0; i < BLOCKS; i++) {
            // The last few grow past the largest class.
            blocks[i] = memory_resize(&pool.allocator, blocks[i], 5 + 5 * i * i * i, 1);
            EXPECT(blocks[i] && blocks[i][0] == i && blocks[i][i * i * i] == i, "block %zu changed",
                   i);
        }
        for (int i = 0; i < BLOCKS; i++) memory_free(&pool.allocator, blocks[i]);
        if (round == 0) after_first_round = pool.slab_bytes;
    }
    assert_int_equal(pool.slab_bytes, after_first_round);
    block_pool_destroy(&pool);
}

TEST(a_block_pool_gives_back_what_it_takes_beyond_its_limit) {
    enum { BLOCKS = 200, BLOCK_BYTES = 512 << 10 };
    BlockPool pool;
    block_pool_start(&pool, &test_allocator);
    void *blocks[BLOCKS];
    for (int i = 0; i < BLOCKS; i++) {
        blocks[i] = memory_resize(&pool.allocator, NULL, 1, BLOCK_BYTES);
        assert_non_null(blocks[i]);
    }
    for (int i = 0; i < BLOCKS; i++) memory_free(&pool.allocator, blocks[i]);
    assert_true(pool.slab_bytes < (size_t)BLOCKS * BLOCK_BYTES * 3 / 4);
    block_pool_destroy(&pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_released_handle_stays_stale_when_its_slot_is_reused),
        cmocka_unit_test(a_reset_arena_serves_the_same_load_without_the_heap),
        cmocka_unit_test(an_array_keeps_its_items_when_it_cannot_grow),
        cmocka_unit_test(json_strings_escape_what_the_format_forbids),
        cmocka_unit_test(a_suggestion_is_offered_only_for_a_near_miss),
        cmocka_unit_test(text_decodes_the_same_from_each_encoding),
        cmocka_unit_test(a_matrix_splits_into_the_transform_that_made_it),
        cmocka_unit_test(a_block_pool_keeps_blocks_apart_and_reuses_them),
        cmocka_unit_test(a_block_pool_gives_back_what_it_takes_beyond_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
