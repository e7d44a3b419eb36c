#include "base/archive.h"
#include "tests/support/testing.h"

static Archive writer(void) {
    return (Archive){.bytes = {.allocator = &test_allocator}};
}

static Archive reader_of(const Archive *written) {
    return archive_reader(written->bytes.characters, written->bytes.length);
}

TEST(the_bytes_are_those_that_the_format_gives) {
    Archive archive = writer();
    ArchiveBlock block = archive_begin(&archive);
    archive_int(&archive, &(int){-2}, -9, 9);
    archive_int(&archive, &(int){150}, 0, 999);
    archive_float(&archive, &(float){1.5f}, 0, 2);
    archive_bits(&archive, &(uint64_t){0x0102030405060708});
    archive_string(&archive, &(const char *){"ab"});
    archive_end(&archive, block);
    // 150 is 300 in zigzag, and 1.5 is 0x3FC00000 in IEEE 754.
    const unsigned char expected[] = {19, 0, 0, 0, 3, 0xAC, 2, 0, 0,   0xC0, 0x3F, 8,
                                      7,  6, 5, 4, 3, 2,    1, 2, 'a', 'b',  0};
    assert_int_equal(archive.bytes.length, sizeof expected);
    assert_memory_equal(archive.bytes.characters, expected, sizeof expected);
    text_free(&archive.bytes);
}

/// A block of `count` numbers, and one more after it.
static void numbers(Archive *archive, int *inside, int count, int *after) {
    ArchiveBlock block = archive_begin(archive);
    for (int i = 0; i < count; i++) archive_int(archive, &inside[i], 0, 99);
    archive_end(archive, block);
    archive_int(archive, after, 0, 99);
}

TEST(a_block_may_have_more_or_fewer_fields_than_its_reader_knows) {
    Archive written = writer();
    numbers(&written, (int[]){1, 2}, 2, &(int){3});
    for (int known = 1; known <= 3; known += 2) {
        int inside[] = {0, 7, 8}, after = 0;
        Archive archive = reader_of(&written);
        numbers(&archive, inside, known, &after);
        assert_true(inside[0] == 1 && inside[1] == (known == 1 ? 7 : 2) && inside[2] == 8);
        assert_true(after == 3 && !archive.damaged);
    }
    text_free(&written.bytes);
}

TEST(reading_keeps_to_each_range) {
    Archive written = writer();
    archive_int(&written, &(int){500}, 0, 0);
    archive_float(&written, &(float){NAN}, 0, 0);
    archive_rotation(&written, &(Quat){{0, 0, 0, 0}});
    archive_count(&written, &(int){1000}, 0);
    Archive archive = reader_of(&written);
    int whole = 0, count = 5;
    float number = 0;
    Quat rotation = {0};
    archive_int(&archive, &whole, 0, 10);
    archive_float(&archive, &number, 1, 2);
    archive_rotation(&archive, &rotation);
    archive_count(&archive, &count, 2000);
    assert_true(whole == 10 && number == 1 && rotation.w == 1 && count == 0 && archive.damaged);
    text_free(&written.bytes);
}

TEST(a_restored_pool_gives_the_ids_that_its_original_would) {
    Pool original, restored;
    Handle ids[4], own, twin;
    assert_true(pool_create(&original, &test_allocator, 8, 1) &&
                pool_create(&restored, &test_allocator, 8, 1));
    for (int i = 0; i < 4; i++) pool_acquire(&original, &ids[i]);
    pool_release(&original, ids[2]);
    pool_release(&original, ids[0]);
    Archive written = writer();
    archive_pool(&written, &original);
    Archive archive = reader_of(&written);
    archive_pool(&archive, &restored);
    for (int i = 3; i > 0; i -= 2) {
        assert_true(pool_offer(&restored, ids[i]) && pool_acquire(&restored, &twin));
        assert_true(handle_equal(twin, ids[i]) && !pool_offer(&restored, ids[i]));
    }
    for (int i = 0; i < 3; i++) {
        assert_true(pool_acquire(&original, &own) && pool_acquire(&restored, &twin));
        assert_true(handle_equal(own, twin));
    }
    text_free(&written.bytes);
    pool_destroy(&original, &test_allocator);
    pool_destroy(&restored, &test_allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_are_those_that_the_format_gives),
        cmocka_unit_test(a_block_may_have_more_or_fewer_fields_than_its_reader_knows),
        cmocka_unit_test(reading_keeps_to_each_range),
        cmocka_unit_test(a_restored_pool_gives_the_ids_that_its_original_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
