#include "base/archive.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LENGTH_BYTES = 4, VARINT_BITS = 7, VARINT_MORE = 0x80, LONGEST_VARINT = 10 };
/// How far from 1 the squared length of a direction or a rotation may be.
static const float unit_tolerance = 0.01f;

Archive archive_reader(const void *bytes, size_t size) {
    const unsigned char *start = size ? bytes : (const unsigned char *)"";
    return (Archive){.reading = true, .at = start, .end = start + size};
}

size_t archive_left(const Archive *archive) {
    return (size_t)(archive->end - archive->at);
}

/// The next `size` bytes; or null, which uses up the block.
static const unsigned char *take(Archive *archive, size_t size) {
    const unsigned char *start = archive->at;
    bool fits = size <= archive_left(archive);
    archive->damaged |= !fits && start != archive->end;
    archive->at = fits ? start + size : archive->end;
    return fits ? start : NULL;
}

void archive_bytes(Archive *archive, void *bytes, size_t size) {
    if (!archive->reading) {
        text_append(&archive->bytes, bytes, size);
        return;
    }
    const unsigned char *source = take(archive, size);
    if (source) memcpy(bytes, source, size);
}

static void store_little_endian(unsigned char *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (unsigned char)(value >> (8 * i));
}

/// Returns what was read, or else `value`.
static uint64_t little_endian(Archive *archive, uint64_t value, size_t size) {
    unsigned char bytes[sizeof value];
    store_little_endian(bytes, value, size);
    archive_bytes(archive, bytes, size);
    value = 0;
    for (size_t i = 0; i < size; i++) value |= (uint64_t)bytes[i] << (8 * i);
    return value;
}

/// LEB128: seven bits in each byte, the lowest first. Returns what was read, or else `value`.
static uint64_t varint(Archive *archive, uint64_t value) {
    if (!archive->reading) {
        unsigned char bytes[LONGEST_VARINT];
        size_t size = 0;
        uint64_t rest = value;
        for (; rest >= VARINT_MORE; rest >>= VARINT_BITS)
            bytes[size++] = (unsigned char)(rest | VARINT_MORE);
        bytes[size++] = (unsigned char)rest;
        archive_bytes(archive, bytes, size);
        return value;
    }
    if (archive->at == archive->end) return value;
    uint64_t read = 0;
    for (unsigned i = 0; i < LONGEST_VARINT && archive->at != archive->end; i++) {
        uint64_t byte = *archive->at++;
        read |= (byte & (VARINT_MORE - 1U)) << (VARINT_BITS * i);
        if (byte < VARINT_MORE) return read;
    }
    archive->damaged = true;
    return value;
}

ArchiveBlock archive_begin(Archive *archive) {
    size_t length = (size_t)little_endian(archive, 0, LENGTH_BYTES);
    ArchiveBlock block = {archive->bytes.length, archive->end};
    if (!archive->reading) return block;
    if (length <= archive_left(archive)) {
        archive->end = archive->at + length;
    } else {
        archive->damaged = true;
    }
    return block;
}

void archive_end(Archive *archive, ArchiveBlock block) {
    if (archive->reading) {
        archive->at = archive->end;
        archive->end = block.outer_end;
    } else if (!archive->bytes.failed) {
        unsigned char *start = (unsigned char *)archive->bytes.characters + block.start;
        store_little_endian(start - LENGTH_BYTES, archive->bytes.length - block.start,
                            LENGTH_BYTES);
    }
}

void archive_bool(Archive *archive, bool *value) {
    bool read = varint(archive, *value) != 0;
    if (archive->reading) *value = read;
}

bool archive_flag(Archive *archive, bool flag) {
    return varint(archive, flag && !archive->reading) != 0;
}

void archive_int64(Archive *archive, int64_t *value, int64_t low, int64_t high) {
    // Zigzag coding, so that small negative numbers are short too: 0, -1, 1, -2, ...
    bool present = archive->at != archive->end;
    uint64_t doubled = (uint64_t)*value << 1U;
    uint64_t coded = varint(archive, *value < 0 ? ~doubled : doubled);
    if (!archive->reading) return;
    int64_t half = (int64_t)(coded >> 1U), read = coded & 1U ? -half - 1 : half;
    *value = read > high ? high : read < low ? low : read;
    archive->damaged |= present && *value != read;
}

void archive_int(Archive *archive, int *value, int low, int high) {
    int64_t wide = *value;
    archive_int64(archive, &wide, low, high);
    if (archive->reading) *value = (int)wide;
}

void archive_uint(Archive *archive, uint32_t *value, uint32_t high) {
    int64_t wide = *value;
    archive_int64(archive, &wide, 0, high);
    if (archive->reading) *value = (uint32_t)wide;
}

void archive_count(Archive *archive, int *count, int most) {
    if (archive->reading) *count = 0;
    archive_int(archive, count, 0, most);
    if (!archive->reading || (size_t)*count <= archive_left(archive)) return;
    archive->damaged = true;
    *count = 0;
}

void archive_bits(Archive *archive, uint64_t *value) {
    uint64_t read = little_endian(archive, *value, sizeof *value);
    if (archive->reading) *value = read;
}

/// NaN becomes the value in the range that is nearest to 0.
static double within(Archive *archive, double value, double low, double high, bool present) {
    // isnan comes first, as comparing with a NaN would spring a host's floating-point trap.
    if (!isnan(value) && value >= low && value <= high) return value;
    archive->damaged |= present;
    return fmin(fmax(isnan(value) ? 0 : value, low), high);
}

void archive_float(Archive *archive, float *value, float low, float high) {
    bool present = archive->at != archive->end;
    uint32_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    bits = (uint32_t)little_endian(archive, bits, sizeof bits);
    if (!archive->reading) return;
    memcpy(value, &bits, sizeof bits);
    *value = (float)within(archive, *value, low, high, present);
}

void archive_double(Archive *archive, double *value, double low, double high) {
    bool present = archive->at != archive->end;
    uint64_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    archive_bits(archive, &bits);
    if (!archive->reading) return;
    memcpy(value, &bits, sizeof bits);
    *value = within(archive, *value, low, high, present);
}

void archive_floats(Archive *archive, void *values, int count, float low, float high) {
    for (int i = 0; i < count; i++) archive_float(archive, (float *)values + i, low, high);
}

void archive_vector(Archive *archive, void *vector, float limit) {
    archive_floats(archive, vector, 3, -limit, limit);
}

/// One that is not of length 1 becomes the unit vector along `fallback_axis`.
static void unit(Archive *archive, float *values, int count, int fallback_axis) {
    const float limit = 1 + unit_tolerance;
    archive_floats(archive, values, count, -limit, limit);
    float squared = 0;
    for (int i = 0; i < count; i++) squared += values[i] * values[i];
    if (!archive->reading || fabsf(squared - 1) <= unit_tolerance) return;
    for (int i = 0; i < count; i++) values[i] = i == fallback_axis ? 1 : 0;
}

void archive_direction(Archive *archive, void *direction) {
    unit(archive, direction, 3, 1);
}

void archive_rotation(Archive *archive, void *rotation) {
    unit(archive, rotation, 4, 3);
}

void archive_rigid(Archive *archive, Rigid *rigid) {
    archive_rotation(archive, &rigid->rotation);
    archive_vector(archive, &rigid->position, ARCHIVE_PLACE);
}

void archive_handle(Archive *archive, Handle *handle) {
    archive_uint(archive, &handle->index, UINT32_MAX);
    archive_uint(archive, &handle->generation, UINT32_MAX);
}

void archive_blob(Archive *archive, const char **bytes, size_t *size) {
    if (!archive->reading) {
        varint(archive, *size);
        text_append(&archive->bytes, *bytes, *size);
        text_append(&archive->bytes, "", 1);
        return;
    }
    bool present = archive->at != archive->end;
    uint64_t length = varint(archive, 0);
    const unsigned char *start =
        take(archive, length < archive_left(archive) ? (size_t)length + 1 : SIZE_MAX);
    bool whole = start && start[length] == 0;
    archive->damaged |= present && !whole;
    *bytes = whole ? (const char *)start : "";
    *size = whole ? (size_t)length : 0;
}

void archive_string(Archive *archive, const char **string) {
    const char *text = !archive->reading && *string ? *string : "";
    size_t length = strlen(text);
    archive_blob(archive, &text, &length);
    if (archive->reading) *string = text;
}

void archive_name(Archive *archive, char *name, size_t capacity) {
    const char *text = name;
    archive_string(archive, &text);
    if (archive->reading) snprintf(name, capacity, "%s", text);
}

/// Slots past the pool's capacity are left out.
static void read_pool(Archive *archive, Pool *pool, uint32_t end, int free_count) {
    memset(pool->generations, 0, pool->end * sizeof *pool->generations);
    pool->end = end < pool->capacity ? end : pool->capacity;
    pool->free_count = 0;
    // For now, an odd generation marks a slot that has yet to be listed as free.
    for (uint32_t i = 0; i < end; i++) {
        uint32_t generation = 0;
        archive_uint(archive, &generation, UINT32_MAX);
        if (i < pool->end) pool->generations[i] = (generation - 1) | 1U;
    }
    for (int i = 0; i < free_count; i++) {
        uint32_t slot = 0;
        archive_uint(archive, &slot, UINT32_MAX);
        if (slot >= pool->end || !(pool->generations[slot] & 1U)) continue;
        pool->generations[slot]++;
        pool->free_slots[pool->free_count++] = slot;
    }
    // The slots that were in use go on top, as if released. One that nothing takes back is stale.
    for (uint32_t slot = pool->end; slot-- > 0;) {
        if (!(pool->generations[slot] & 1U)) continue;
        pool->generations[slot]++;
        pool->free_slots[pool->free_count++] = slot;
    }
}

void archive_pool(Archive *archive, Pool *pool) {
    int end = (int)pool->end, free_count = (int)pool->free_count;
    archive_count(archive, &end, INT32_MAX);
    archive_count(archive, &free_count, end);
    if (archive->reading) {
        read_pool(archive, pool, (uint32_t)end, free_count);
        return;
    }
    for (int i = 0; i < end; i++) archive_uint(archive, &pool->generations[i], UINT32_MAX);
    for (int i = 0; i < free_count; i++) archive_uint(archive, &pool->free_slots[i], UINT32_MAX);
}
