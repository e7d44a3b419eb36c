#include "platform/file.h"

#include "base/ascii.h"
#include "base/host_state.h"
#include "base/random.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool files_use_host_hooks(const GoreFiles *files) {
    return files && files->find;
}

static bool host_find(const GoreFiles *files, const char *path, uint64_t *size, uint64_t *stamp) {
    bool found = false;
    HOST_CALL(found = files->find(files->context, path, size, stamp));
    return found;
}

static bool measure(const GoreFiles *files, const char *path, uint64_t *size, Error *error) {
    if (files_use_host_hooks(files)) {
        return host_find(files, path, size, &(uint64_t){0}) ||
               FAIL(error, GORE_NOT_FOUND, "%s: there is no such file", path);
    }
    DiskFacts facts;
    if (!disk_facts(path, &facts))
        return FAIL(error, GORE_NOT_FOUND, "%s: %s", path, strerror(errno));
    *size = facts.size;
    return facts.is_file || FAIL(error, GORE_BAD_FILE, "%s: not a file", path);
}

static bool read_from_disk(const char *path, Bytes *bytes, Error *error) {
    FILE *file = disk_open(path, DISK_READ);
    if (!file) return FAIL(error, GORE_BAD_FILE, "%s: %s", path, strerror(errno));
    bytes->size = fread(bytes->data, 1, bytes->size, file);
    bool failed = ferror(file) != 0;
    fclose(file);
    return !failed || FAIL(error, GORE_BAD_FILE, "%s: the file could not be read", path);
}

bool file_read(const GoreFiles *files, Arena *arena, const char *path, size_t limit, Bytes *bytes,
               Error *error) {
    uint64_t size = 0;
    if (!measure(files, path, &size, error)) return false;
    if (size > limit) {
        return FAIL(error, GORE_LIMIT_REACHED,
                    "%s: the file has %" PRIu64 " bytes; the limit is %zu", path, size, limit);
    }
    *bytes = (Bytes){arena_allocate(arena, (size_t)size + 1, 1), (size_t)size};
    if (!bytes->data) return FAIL(error, GORE_OUT_OF_MEMORY, "%s: out of memory", path);
    if (!files_use_host_hooks(files)) return read_from_disk(path, bytes, error);
    bool read = false;
    HOST_CALL(read = files->read(files->context, path, bytes->data, bytes->size));
    return read || FAIL(error, GORE_BAD_FILE, "%s: the file could not be read", path);
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error) {
    FILE *file = disk_open(path, DISK_WRITE);
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) != 0) written = false;
    return written || FAIL(error, GORE_BAD_FILE, "%s: %s", path, strerror(errno));
}

static size_t write_utf8(unsigned char *out, uint32_t code) {
    static const unsigned char lead[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6U) out[i] = 0x80U | (code & 0x3FU);
    out[0] = (unsigned char)(lead[length] | code);
    return length;
}

static uint32_t utf16_unit(const unsigned char *bytes, bool big_endian) {
    return (uint32_t)bytes[!big_endian] << 8U | bytes[big_endian];
}

static bool decode_utf16(Arena *arena, Bytes *bytes, bool big_endian, Error *error) {
    Bytes utf8 = {arena_allocate(arena, bytes->size / 2 + 1, 3), 0};
    if (!utf8.data) return FAIL_MEMORY(error);
    for (size_t i = 0; i + 1 < bytes->size; i += 2) {
        uint32_t code = utf16_unit(bytes->data + i, big_endian);
        if ((code & 0xFC00U) == 0xD800 && i + 3 < bytes->size) {
            i += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U) +
                   (utf16_unit(bytes->data + i, big_endian) & 0x3FFU);
        }
        utf8.size += write_utf8(utf8.data + utf8.size, code);
    }
    *bytes = utf8;
    return true;
}

bool file_decode_text(Arena *arena, Bytes *bytes, Error *error) {
    if (bytes->size >= 2) {
        unsigned char first = bytes->data[0], second = bytes->data[1];
        // Scripts and JSON start with ASCII, so without a BOM a zero byte gives the order away.
        bool little = (first == 0xFF && second == 0xFE) || (first != 0 && second == 0);
        bool big = (first == 0xFE && second == 0xFF) || (first == 0 && second != 0);
        if ((little || big) && !decode_utf16(arena, bytes, big, error)) return false;
    }
    if (bytes->size >= 3 && memcmp(bytes->data, "\xEF\xBB\xBF", 3) == 0) {
        *bytes = (Bytes){bytes->data + 3, bytes->size - 3};
    }
    return true;
}

uint64_t file_stamp(const GoreFiles *files, const char *path) {
    if (files_use_host_hooks(files)) {
        uint64_t told[2] = {0};
        bool found = host_find(files, path, &told[0], &told[1]);
        return found ? hash_bytes(told, sizeof told, 0) | 1U : 0;
    }
    DiskFacts facts;
    return disk_facts(path, &facts) && facts.is_file ? facts.stamp : 0;
}

bool path_join(char result[PATH_CAPACITY], const char *folder, const char *name) {
    if (path_is_absolute(name)) folder = "";
    size_t folder_length = strlen(folder);
    const char *separator = folder_length == 0 || !*path_file_name(folder) ? "" : "/";
    int length = snprintf(result, PATH_CAPACITY, "%s%s%s", folder, separator, name);
    if (length < 0 || length >= PATH_CAPACITY) return false;
    for (char *next = result + folder_length; *next; next++) {
        if (*next == '\\') *next = '/';
    }
    path_use_slashes(result);
    return true;
}

void path_folder(char result[PATH_CAPACITY], const char *path) {
    snprintf(result, PATH_CAPACITY, "%.*s", (int)(path_file_name(path) - path), path);
}

const char *path_file_name(const char *path) {
    const char *name = path;
    for (const char *next = path; *next; next++) {
        if (*next == '/' || *next == '\\') name = next + 1;
    }
    return name;
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), extension_length = strlen(extension);
    return length >= extension_length &&
           ascii_compare(path + length - extension_length, extension) == 0;
}
