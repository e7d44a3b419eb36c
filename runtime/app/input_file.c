#include "app/input_file.h"

#include "platform/disk.h"

#include <stdlib.h>

enum { MAX_FILE_BYTES = 1 << 30 };

FILE *input_open(const char *path, size_t *size, const char **problem) {
    DiskFacts facts;
    *problem = "cannot read it";
    if (!disk_facts(path, &facts)) {
        *problem = "there is no such file";
    } else if (!facts.is_file) {
        *problem = "it is not a regular file";
    } else if (facts.size > MAX_FILE_BYTES) {
        *problem = "it can be at most 1 GiB";
    } else {
        *size = (size_t)facts.size;
        return disk_open(path, DISK_READ);
    }
    return NULL;
}

char *input_read(const char *path, size_t *size) {
    const char *problem = NULL;
    FILE *file = input_open(path, size, &problem);
    char *bytes = file ? malloc(*size + 1) : NULL;
    if (bytes) *size = fread(bytes, 1, *size, file);
    if (file) fclose(file);
    if (!bytes) fprintf(stderr, "%s: %s\n", path, problem);
    return bytes;
}
