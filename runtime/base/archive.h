// Serialisation in both directions: one function lists a struct's fields, and either writes them or
// reads them back. The bytes are the same on every platform; see docs/contributors/formats.md.
//
// Reading never fails, and trusts nothing: a value is brought into the range that its caller gives.
// Past the end of a block, values stay as they were. So a later version may append fields to any
// block, and its caller sets their defaults before reading.
#pragma once

#include "base/math_types.h"
#include "base/pool.h"
#include "base/text.h"

/// Start from `(Archive){.bytes = {.allocator = allocator}}` to write, or from `archive_reader`.
typedef struct Archive {
    bool reading;
    Text bytes;                    ///< What has been written. It says if memory ran out.
    const unsigned char *at, *end; ///< What is left to read of the innermost block.
    bool damaged;                  ///< A value was cut short, or was out of its range.
} Archive;

/// Limits for values that have none of their own: beyond real use, with squares that stay finite.
#define ARCHIVE_PLACE 1e6f
#define ARCHIVE_SPEED 1e4f
#define ARCHIVE_LARGE 1e18f

/// `bytes` must outlive it, and the strings that it gives.
Archive archive_reader(const void *bytes, size_t size);
/// The bytes that are left to read in this block.
size_t archive_left(const Archive *archive);

typedef struct ArchiveBlock {
    size_t start;
    const unsigned char *outer_end;
} ArchiveBlock;

/// A block knows its length, so a reader skips whatever it leaves unread.
ArchiveBlock archive_begin(Archive *archive);
void archive_end(Archive *archive, ArchiveBlock block);

void archive_bool(Archive *archive, bool *value);
/// Writes `flag` and returns it; or returns what was written, and false past the end. It marks an
/// optional value, or each item of a list and then its end.
bool archive_flag(Archive *archive, bool flag);
void archive_int(Archive *archive, int *value, int low, int high);
void archive_uint(Archive *archive, uint32_t *value, uint32_t high);
void archive_int64(Archive *archive, int64_t *value, int64_t low, int64_t high);
/// The length of a list whose items each take a byte or more.
void archive_count(Archive *archive, int *count, int most);
/// Any 64 bits, such as a mask or a random state.
void archive_bits(Archive *archive, uint64_t *value);
void archive_float(Archive *archive, float *value, float low, float high);
void archive_double(Archive *archive, double *value, double low, double high);
/// `values` are `count` floats.
void archive_floats(Archive *archive, void *values, int count, float low, float high);
/// `vector` is three floats, each within `limit` of 0.
void archive_vector(Archive *archive, void *vector, float limit);
/// `direction` is three floats, of length 1.
void archive_direction(Archive *archive, void *direction);
/// `rotation` is a unit quaternion's four floats.
void archive_rotation(Archive *archive, void *rotation);
void archive_rigid(Archive *archive, Rigid *rigid);
void archive_handle(Archive *archive, Handle *handle);
void archive_bytes(Archive *archive, void *bytes, size_t size);
/// Any bytes. Reading points into the archive, at bytes that are followed by a zero.
void archive_blob(Archive *archive, const char **bytes, size_t *size);
/// The same for a C string. Null is written as an empty string, and never read.
void archive_string(Archive *archive, const char **string);
/// The same for a string in a buffer, which reading fills.
void archive_name(Archive *archive, char *name, size_t capacity);

/// Which ids a pool has given out, and the order in which it will give more. A pool that is read
/// into must be empty; `pool_offer` then gives each item back its id.
void archive_pool(Archive *archive, Pool *pool);

#define ARCHIVE_ENUM(archive, value, last)                                                         \
    do {                                                                                           \
        int number_ = (int)*(value);                                                               \
        archive_int(archive, &number_, 0, last);                                                   \
        if ((archive)->reading) *(value) = (__typeof__(*(value)))number_;                          \
    } while (false)
