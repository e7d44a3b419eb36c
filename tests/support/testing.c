#include "tests/support/testing.h"

#include "platform/file.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const GoreAllocator test_allocator = {0};

static void *counting_reallocate(void *context, void *memory, size_t size) {
    CountingAllocator *counter = context;
    if (size == 0) {
        counter->live_blocks -= memory != NULL;
        free(memory);
        return NULL;
    }
    counter->requests++;
    if (counter->successes_left == 0) return NULL;
    if (counter->successes_left > 0) counter->successes_left--;
    counter->live_blocks += memory == NULL;
    return realloc(memory, size);
}

void counting_allocator_start(CountingAllocator *counter, long successes_left) {
    *counter = (CountingAllocator){{counting_reallocate, counter}, successes_left, 0, 0};
}

const char *shared_model(const char *name) {
    static char path[PATH_CAPACITY];
    if (!path_join(path, "../shared/models", name) || file_stamp(NULL, path) == 0) skip();
    return path;
}

static char scratch_folder[PATH_CAPACITY];

static void remove_tree(const char *path) {
    DIR *folder = opendir(path);
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));) {
        char child[PATH_CAPACITY];
        bool is_link_up = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
        if (!is_link_up && path_join(child, path, entry->d_name)) remove_tree(child);
    }
    if (folder) closedir(folder);
    remove(path);
}

static void remove_scratch_folder(void) {
    remove_tree(scratch_folder);
}

const char *scratch_path(const char *name) {
    static char path[PATH_CAPACITY];
    if (!scratch_folder[0]) {
        const char *parent = getenv("TMPDIR");
        path_join(scratch_folder, parent ? parent : "/tmp", "gore-test-XXXXXX");
        EXPECT(mkdtemp(scratch_folder), "cannot make %s", scratch_folder);
        atexit(remove_scratch_folder);
    }
    EXPECT(path_join(path, scratch_folder, name), "%s is too long", name);
    return path;
}

const char *scratch_write(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    EXPECT(file, "cannot write %s", path);
    size_t written = fwrite(bytes, 1, size, file);
    EXPECT(fclose(file) == 0 && written == size, "cannot write %s", path);
    return path;
}

void test_fail_at(const char *file, int line, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    _assert_true(false, message, file, line);
    abort();
}

void expect_near_at(double actual, double expected, double tolerance, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance) return;
    test_fail_at(file, line, "%.9g is not within %g of %.9g", actual, tolerance, expected);
}

void expect_near_v3_at(Vec3 actual, Vec3 expected, float tolerance, const char *file, int line) {
    if (v3_distance(actual, expected) <= tolerance) return;
    test_fail_at(file, line, "(%g, %g, %g) is not within %g of (%g, %g, %g)", actual.x, actual.y,
                 actual.z, tolerance, expected.x, expected.y, expected.z);
}

void expect_contains_at(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) test_fail_at(file, line, "\"%s\" lacks \"%s\"", text, part);
}
