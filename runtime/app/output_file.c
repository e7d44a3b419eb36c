#include "app/output_file.h"

#include <errno.h>
#include <string.h>

/// `reason` is an errno, or 0 if it is no longer known.
static bool report(const char *name, int reason) {
    fprintf(stderr, "%s: cannot write it%s%s\n", name, reason ? ": " : "",
            reason ? strerror(reason) : " in full");
    return false;
}

FILE *output_open(const char *path, DiskAccess access) {
    FILE *file = disk_open(path, access);
    if (!file) report(path, errno);
    return file;
}

bool output_flush(FILE *file, const char *name) {
    if (fflush(file) != 0) return report(name, errno);
    return !ferror(file) || report(name, 0);
}

bool output_close(FILE *file, const char *name) {
    bool flushed = output_flush(file, name), closed = fclose(file) == 0;
    return flushed && (closed || report(name, errno));
}
