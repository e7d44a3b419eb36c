#include "features/sound/sound_file_check.h"

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>
#include <string.h>

enum {
    RIFF_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    FORMAT_BYTES = 16,
    MAX_FILE_BYTES = 1 << 30
};

/// A program that writes to a pipe cannot go back to fill in the length, and leaves a huge one.
static const uint32_t least_unknown_length = 0x7FFF0000;

static uint32_t read_little_endian(const unsigned char *bytes, int size) {
    uint32_t value = 0;
    while (size-- > 0) value = value << 8U | bytes[size];
    return value;
}

static const char *find_format_fault(const unsigned char *format) {
    enum { PCM = 1, ADPCM = 2, FLOAT = 3, A_LAW = 6, MU_LAW = 7, IMA = 17, EXTENSIBLE = 0xFFFE };
    uint32_t tag = read_little_endian(format, 2), channels = read_little_endian(format + 2, 2);
    uint32_t rate = read_little_endian(format + 4, 4), bits = read_little_endian(format + 14, 2);
    if (tag != PCM && tag != ADPCM && tag != FLOAT && tag != A_LAW && tag != MU_LAW && tag != IMA &&
        tag != EXTENSIBLE)
        return "its encoding is unknown; save it as PCM";
    return channels == 0 || rate == 0 || bits == 0 || bits > 64
               ? "its channel count, sample rate or sample size is damaged"
               : NULL;
}

/// A RIFF file is a list of chunks, each a name, a length, and bytes padded to an even count.
static const char *find_wav_fault(Bytes file) {
    if (file.size < RIFF_HEADER_BYTES || memcmp(file.data, "RIFF", 4) != 0 ||
        memcmp(file.data + 8, "WAVE", 4) != 0)
        return "it is not a WAV file, whatever its name says";
    bool has_format = false;
    for (size_t place = RIFF_HEADER_BYTES; place + CHUNK_HEADER_BYTES <= file.size;) {
        const unsigned char *chunk = file.data + place;
        size_t length = read_little_endian(chunk + 4, 4);
        size_t left = file.size - place - CHUNK_HEADER_BYTES;
        bool is_data = memcmp(chunk, "data", 4) == 0;
        if (is_data && length >= least_unknown_length) length = left;
        if (length > left) return "it is truncated";
        if (is_data && !has_format) break;
        if (is_data) return length == 0 ? "it has no samples" : NULL;
        if (memcmp(chunk, "fmt ", 4) == 0 && length >= FORMAT_BYTES) {
            const char *fault = find_format_fault(chunk + CHUNK_HEADER_BYTES);
            if (fault) return fault;
            has_format = true;
        }
        place += CHUNK_HEADER_BYTES + length + length % 2;
    }
    return has_format ? "it has no samples" : "it does not say what format its samples have";
}

/// An Ogg file is a list of pages, each a header, a table of lengths and that many bytes.
static bool ends_its_stream(Bytes file) {
    enum { FLAGS_AT = 5, LAST_PAGE = 4, PAGE_HEADER_BYTES = 27 };
    for (size_t place = 0; place + PAGE_HEADER_BYTES <= file.size;) {
        const unsigned char *page = file.data + place;
        size_t lengths = page[PAGE_HEADER_BYTES - 1];
        place += PAGE_HEADER_BYTES + lengths;
        if (memcmp(page, "OggS", 4) != 0 || place > file.size) return false;
        for (size_t i = 0; i < lengths; i++) place += page[PAGE_HEADER_BYTES + i];
        if (page[FLAGS_AT] & LAST_PAGE) return place <= file.size;
    }
    return false;
}

/// It decodes all of it, in memory of ours. Null also if there is none of that.
static const char *find_vorbis_fault(Bytes file, Arena *arena) {
    enum { DECODER_BYTES = 4 << 20 };
    stb_vorbis_alloc room = {ARENA_NEW(arena, char, DECODER_BYTES), DECODER_BYTES};
    if (!room.alloc_buffer) return NULL;
    stb_vorbis *decoder = stb_vorbis_open_memory(file.data, (int)file.size, NULL, &room);
    if (!decoder) return "it is damaged, or it is not Ogg Vorbis; Opus and FLAC are not read";
    uint64_t count = 0;
    for (int more = 0; (more = stb_vorbis_get_frame_float(decoder, NULL, NULL)) > 0;)
        count += (uint64_t)more;
    bool is_whole = ends_its_stream(file) && stb_vorbis_stream_length_in_samples(decoder) <= count;
    stb_vorbis_close(decoder);
    return !is_whole ? "it is truncated or damaged" : count == 0 ? "it has no samples" : NULL;
}

bool sound_file_check(const GoreAllocator *allocator, const GoreFiles *files, const char *path,
                      Error *error) {
    Arena arena = {.allocator = allocator};
    Bytes file;
    bool read = file_read(files, &arena, path, MAX_FILE_BYTES, &file, error);
    const char *fault = !read                              ? NULL
                        : path_has_extension(path, ".ogg") ? find_vorbis_fault(file, &arena)
                                                           : find_wav_fault(file);
    arena_free(&arena);
    return read && (!fault || FAIL(error, GORE_BAD_FILE, "%s: %s", path, fault));
}
