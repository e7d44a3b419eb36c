// What every C test includes: cmocka, and checks and fixtures that many tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/allocator.h"
#include "base/math.h"

/// The C library's allocator.
extern const GoreAllocator test_allocator;

/// An allocator that counts, and refuses every request once `successes_left` reaches 0.
typedef struct CountingAllocator {
    GoreAllocator allocator;
    long successes_left; ///< Negative for no limit.
    long requests, live_blocks;
} CountingAllocator;

void counting_allocator_start(CountingAllocator *counter, long successes_left);

/// The path of a third-party test model, valid until the next call. Skips the test if it is absent.
/// Tests run in the project's root, and the models are in ../shared/models.
const char *shared_model(const char *name);

/// The path of `name` in a folder that is removed at exit; valid until the next call.
const char *scratch_path(const char *name);
/// Writes a file there and returns its path.
const char *scratch_write(const char *name, const void *bytes, size_t size);

/// The files in a folder, in the order of their names. The test fails if there is none.
enum { MOST_LISTED = 64 };
typedef struct Listed {
    const char *folder;
    int count;
    char paths[MOST_LISTED][256];
} Listed;
Listed list_folder(const char *folder);

/// Ends the test. Unlike cmocka's own, it tells the compiler and the linter so.
__attribute__((noreturn, format(printf, 3, 4))) void test_fail_at(const char *file, int line,
                                                                  const char *format, ...);

#define EXPECT(condition, ...)                                                                     \
    ((condition) ? (void)0 : test_fail_at(__FILE__, __LINE__, __VA_ARGS__))

void expect_near_at(double actual, double expected, double tolerance, const char *file, int line);
void expect_near_v3_at(Vec3 actual, Vec3 expected, float tolerance, const char *file, int line);
void expect_contains_at(const char *text, const char *part, const char *file, int line);

#define EXPECT_NEAR(actual, expected, tolerance)                                                   \
    expect_near_at(actual, expected, tolerance, __FILE__, __LINE__)
#define EXPECT_NEAR_V3(actual, expected, tolerance)                                                \
    expect_near_v3_at(actual, expected, tolerance, __FILE__, __LINE__)
#define EXPECT_CONTAINS(text, part) expect_contains_at(text, part, __FILE__, __LINE__)

/// Declares a test function.
#define TEST(name) static void name(__attribute__((unused)) void **state)
