// Descriptions of definition structs: one list of fields checks what a C host passes, and tells the
// bindings how to read the same thing from a Lua table.
#pragma once

#include "base/defaults.h"
#include "base/error.h"

typedef enum FieldType {
    FIELD_BOOL,
    FIELD_NUMBER,   ///< A float.
    FIELD_ANGLE,    ///< A float: radians in C, and degrees in Lua and in `low` and `high`.
    FIELD_WHOLE,    ///< A uint32_t.
    FIELD_SEED,     ///< A uint64_t.
    FIELD_VECTOR,   ///< Three floats, each from `low` to `high`.
    FIELD_COLOR,    ///< The same, which Lua can also give as "#rrggbb".
    FIELD_ROTATION, ///< A GoreQuat, which Lua gives as angles.
    FIELD_STRING,
    FIELD_CHOICE, ///< An int that indexes `choices`.
    FIELD_OTHER,  ///< A name that Lua may use, and that other code reads.
} FieldType;

typedef struct Field {
    const char *name; ///< As Lua spells it.
    FieldType type;
    bool required; ///< In Lua.
    size_t offset;
    float low, high;
    size_t flag; ///< The offset of a bool that says whether it is given, or 0.
    const char *const *choices;
} Field;

/// Lists of fields end with a zeroed one.
#define FIELD(Struct, member, field_type, ...)                                                     \
    { .name = #member, .type = field_type, .offset = offsetof(Struct, member), __VA_ARGS__ }
#define FIELD_NAMED(field_name)                                                                    \
    { .name = (field_name), .type = FIELD_OTHER }
#define FIELD_RANGE(least, most) .low = (least), .high = (most)
#define FIELD_FLAG(Struct, member) .flag = offsetof(Struct, member)

// Far beyond real use, and near enough that sums and squares stay finite.
#define ANY_PLACE FIELD_RANGE(-1e5f, 1e5f)
#define ANY_SPEED FIELD_RANGE(-1e3f, 1e3f)
#define ANY_PUSH FIELD_RANGE(-1e9f, 1e9f)
#define ANY_SEED FIELD_RANGE(0, 0x1p53f) ///< What a Lua number holds exactly.
#define ANY_DAMAGE FIELD_RANGE(0, 1e18f)

/// Checks the field's value within `def`.
bool field_check(const Field *field, const void *def, Error *error);
bool number_check(const char *name, double value, float low, float high, Error *error);

/// Lays `given`, a struct that starts with its size and may be shorter than today's or null, over
/// the defaults in `def`, and checks the result.
bool schema_accept(const Field *fields, const void *given, void *def, Error *error);

/// The names of GoreWoundKind, ending with null.
extern const char *const wound_kinds[];

extern const Field place_fields[], play_fields[], move_fields[], push_fields[], sever_fields[],
    cut_fields[], wound_fields[], shot_fields[], explosion_fields[], body_fields[], cast_fields[],
    constraint_fields[], budget_fields[], attacker_fields[], damage_fields[], overlap_fields[],
    mirror_fields[];
