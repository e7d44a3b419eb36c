#include "world/saving/save_file.h"

#include "base/archive.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

/// It rises only for a change that the rules for adding sections and fields do not allow.
enum { SAVE_VERSION = 1 };
enum { MOST_SECTION_BYTES = 1 << 30, HIGHEST_DEFLATE_RATIO = 1032, CHUNK_BYTES = 16384 };
/// Blood's pictures are most of a large save. Higher levels take twice as long to save a tenth.
enum { DEFLATE_LEVEL = 3 };
static const char signature[8] = {'G', 'O', 'R', 'E', 'S', 'A', 'V', 'E'};
static const char *const kind_names[] = {
    [SAVE_OF_WORLD] = "a world", [SAVE_OF_ACTOR] = "one actor"};

typedef struct Header {
    char signature[sizeof signature];
    int version, kind;
    int64_t size; ///< Of the sections, before they were deflated.
} Header;

static void header_fields(Archive *archive, Header *header) {
    archive_bytes(archive, header->signature, sizeof header->signature);
    archive_int(archive, &header->version, 0, INT32_MAX);
    archive_int(archive, &header->kind, SAVE_OF_WORLD, SAVE_OF_ACTOR);
    archive_int64(archive, &header->size, 0, MOST_SECTION_BYTES);
}

static void *allocate(void *allocator, unsigned count, unsigned size) {
    return memory_resize(allocator, NULL, count, size);
}

static void release(void *allocator, void *memory) {
    memory_free(allocator, memory);
}

static z_stream stream_from(const GoreAllocator *allocator, const void *bytes, size_t size) {
    return (z_stream){.next_in = bytes,
                      .avail_in = (uInt)size,
                      .zalloc = allocate,
                      .zfree = release,
                      .opaque = (void *)allocator};
}

bool save_file_pack(SaveKind kind, const void *sections, size_t size, Text *file, Error *error) {
    if (size > MOST_SECTION_BYTES)
        return FAIL(error, GORE_LIMIT_REACHED, "a save can hold at most 1 GiB");
    Header header = {.version = SAVE_VERSION, .kind = (int)kind, .size = (int64_t)size};
    memcpy(header.signature, signature, sizeof signature);
    text_clear(file);
    Archive archive = {.bytes = *file};
    header_fields(&archive, &header);
    *file = archive.bytes;

    z_stream stream = stream_from(file->allocator, sections, size);
    int status = deflateInit(&stream, DEFLATE_LEVEL);
    while (status == Z_OK) {
        unsigned char chunk[CHUNK_BYTES];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = deflate(&stream, Z_FINISH);
        text_append(file, (const char *)chunk, sizeof chunk - stream.avail_out);
    }
    deflateEnd(&stream);
    return (status == Z_STREAM_END && !file->failed) || FAIL_MEMORY(error);
}

static bool fail_damaged(Error *error) {
    return FAIL(error, GORE_BAD_FILE, "the save is cut short or damaged");
}

static bool check_header(Archive *archive, SaveKind kind, Header *header, Error *error) {
    header_fields(archive, header);
    size_t left = archive_left(archive);
    if (memcmp(header->signature, signature, sizeof signature) != 0)
        return FAIL(error, GORE_BAD_FILE, "this is not a Gore save");
    if (header->version > SAVE_VERSION) {
        return FAIL(error, GORE_BAD_FILE,
                    "the save has version %d, and this release reads up to version %d",
                    header->version, SAVE_VERSION);
    }
    if (archive->damaged || header->version == 0 || left == 0 || left > MOST_SECTION_BYTES ||
        (uint64_t)header->size / HIGHEST_DEFLATE_RATIO > left)
        return fail_damaged(error);
    return header->kind == (int)kind ||
           FAIL(error, GORE_BAD_FILE, "this is a save of %s, not of %s", kind_names[header->kind],
                kind_names[kind]);
}

void *save_file_unpack(const GoreAllocator *allocator, SaveKind kind, const void *file,
                       size_t file_size, size_t *size, Error *error) {
    Archive archive = archive_reader(file, file_size);
    Header header = {0};
    if (!check_header(&archive, kind, &header, error)) return NULL;
    *size = (size_t)header.size;
    z_stream stream = stream_from(allocator, archive.at, archive_left(&archive));
    void *sections = memory_allocate(allocator, *size, 1);
    stream.next_out = sections;
    stream.avail_out = (uInt)*size;
    int status = sections ? inflateInit(&stream) : Z_MEM_ERROR;
    if (status == Z_OK) status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END && stream.avail_out == 0 && stream.avail_in == 0) return sections;
    memory_free(allocator, sections);
    (void)(status == Z_MEM_ERROR ? FAIL_MEMORY(error) : fail_damaged(error));
    return NULL;
}
