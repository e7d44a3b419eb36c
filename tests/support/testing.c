#include "tests/support/testing.h"

#include "platform/file.h"

#include <errno.h>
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
    const char *converter = getenv("CONVERTER");
    if (strstr(name, ".fbx") && converter && strcmp(converter, "no") == 0) skip();
    return path;
}

static char scratch_folder[PATH_CAPACITY];

static bool remove_child(void *folder, const char *name);

static void remove_tree(const char *path) {
    if (!disk_is_link(path)) disk_list(path, remove_child, (void *)path);
    disk_remove(path);
}

static bool remove_child(void *folder, const char *name) {
    char child[PATH_CAPACITY];
    if (path_join(child, folder, name)) remove_tree(child);
    return true;
}

static void remove_scratch_folder(void) {
    remove_tree(scratch_folder);
}

const char *scratch_path(const char *name) {
    static char path[PATH_CAPACITY];
    if (!scratch_folder[0]) {
        const char *parent = getenv("TMPDIR");
        int number = 0;
        do {
            snprintf(path, sizeof path, "gore-test-%d", ++number);
            path_join(scratch_folder, parent ? parent : "/tmp", path);
        } while (!disk_make_folder(scratch_folder) && errno == EEXIST);
        atexit(remove_scratch_folder);
    }
    EXPECT(path_join(path, scratch_folder, name), "%s is too long", name);
    return path;
}

const char *scratch_write(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = disk_open(path, DISK_WRITE);
    EXPECT(file, "cannot write %s", path);
    size_t written = fwrite(bytes, 1, size, file);
    EXPECT(fclose(file) == 0 && written == size, "cannot write %s", path);
    return path;
}

static bool add_listed(void *visitor, const char *name) {
    Listed *listed = visitor;
    EXPECT(listed->count < MOST_LISTED, "%s holds too many files", listed->folder);
    snprintf(listed->paths[listed->count++], sizeof *listed->paths, "%s/%s", listed->folder, name);
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(a, b);
}

Listed list_folder(const char *folder) {
    Listed listed = {.folder = folder};
    EXPECT(disk_list(folder, add_listed, &listed) && listed.count, "nothing is in %s", folder);
    qsort(listed.paths, (size_t)listed.count, sizeof *listed.paths, compare_paths);
    return listed;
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
