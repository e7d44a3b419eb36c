#include "app/input_file.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_FILE_BYTES = 1 << 30 };

FILE *input_open(const char *path, size_t *size, const char **problem) {
    struct stat facts;
    *problem = "cannot read it";
    if (stat(path, &facts) != 0) {
        *problem = "there is no such file";
    } else if (!S_ISREG(facts.st_mode)) {
        *problem = "it is not a regular file";
    } else if (facts.st_size > MAX_FILE_BYTES) {
        *problem = "it can be at most 1 GiB";
    } else {
        *size = (size_t)facts.st_size;
        return fopen(path, "rb");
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
