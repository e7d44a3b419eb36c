#include "world/schema.h"

#include "base/math.h"

#include <string.h>

bool number_check(const char *name, double value, float low, float high, Error *error) {
    if (isnan(value))
        return FAIL(error, GORE_INVALID_ARGUMENT, "\"%s\" is not a number (NaN)", name);
    if (value >= low && value <= high) return true;
    return FAIL(error, GORE_INVALID_ARGUMENT, "\"%s\" must be from %g to %g, not %g", name, low,
                high, value);
}

static bool floats_check(const Field *field, const void *value, int count, Error *error) {
    float numbers[4];
    memcpy(numbers, value, (size_t)count * sizeof(float));
    for (int i = 0; i < count; i++) {
        float number = field->type == FIELD_ANGLE ? glm_deg(numbers[i]) : numbers[i];
        if (!number_check(field->name, number, field->low, field->high, error)) return false;
    }
    return true;
}

bool field_check(const Field *field, const void *def, Error *error) {
    const char *bytes = def;
    const void *value = bytes + field->offset;
    if (field->flag && !bytes[field->flag]) return true;
    int choice_count = 0;
    switch (field->type) {
    case FIELD_NUMBER:
    case FIELD_ANGLE:
        return floats_check(field, value, 1, error);
    case FIELD_VECTOR:
    case FIELD_COLOR:
        return floats_check(field, value, 3, error);
    case FIELD_ROTATION:
        return floats_check(&(Field){.name = field->name, FIELD_RANGE(-1.01f, 1.01f)}, value, 4,
                            error);
    case FIELD_WHOLE:
        return number_check(field->name, *(const uint32_t *)value, field->low, field->high, error);
    case FIELD_CHOICE:
        while (field->choices[choice_count]) choice_count++;
        return number_check(field->name, *(const int *)value, 0, (float)choice_count - 1, error);
    default:
        return true;
    }
}

bool schema_accept(const Field *fields, const void *given, void *def, Error *error) {
    if (!given) return true;
    uint32_t size = *(const uint32_t *)given, known = *(const uint32_t *)def;
    if (size < sizeof size || size > known) {
        return FAIL(
            error, GORE_INVALID_ARGUMENT,
            "a definition has the size %u, where this library knows up to %u; start from its "
            "gore_..._def() function",
            size, known);
    }
    memcpy(def, given, size);
    *(uint32_t *)def = known;
    for (const Field *field = fields; field->name; field++) {
        if (!field_check(field, def, error)) return false;
    }
    return true;
}
