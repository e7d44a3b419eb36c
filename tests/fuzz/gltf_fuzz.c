// Changing bytes at random nearly always breaks a GLB's JSON, which tests only the JSON library.
// So most changes here are made to the parsed document, or within the binary chunk.
#include "tests/fuzz/fuzzer.h"

#include "base/allocator.h"
#include "base/random.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { JSON_LENGTH_AT = 12, JSON_AT = 20, CHUNK_HEADER_BYTES = 8, MOST_PLACES = 4096 };

/// A value, and the object or array that holds it.
typedef struct Place {
    json_t *holder, *value;
    const char *key; ///< Null in an array.
    size_t index;
} Place;

typedef struct Places {
    Place items[MOST_PLACES];
    uint32_t count;
} Places;

static void list_places(json_t *holder, Places *places) {
    Place place = {.holder = holder};
    uint32_t first = places->count;
    json_object_foreach(holder, place.key, place.value) {
        if (places->count < MOST_PLACES) places->items[places->count++] = place;
    }
    json_array_foreach(holder, place.index, place.value) {
        if (places->count < MOST_PLACES) places->items[places->count++] = place;
    }
    for (uint32_t i = first, end = places->count; i < end; i++)
        list_places(places->items[i].value, places);
}

static json_t *changed_value(const json_t *value, const json_t *other, Random *random) {
    static const double numbers[] = {0,    1,    2,    3,    4,    5,    6,     8,     12,  -1,
                                     5120, 5121, 5122, 5123, 5125, 5126, 65535, 1e-30, 1e9, 4e9};
    static const double factors[] = {-1, 0.5, 2, 1e-3, 1e3};
    double number = json_number_value(value);
    switch (json_is_number(value) ? random_next(random) % 8 : 0) {
    case 0:
        return json_deep_copy(other);
    case 1:
        return json_real(number + 1);
    case 2:
        return json_real(number - 1);
    case 3:
        return json_real(number * factors[random_next(random) % COUNT_OF(factors)]);
    default:
        return json_real(numbers[random_next(random) % COUNT_OF(numbers)]);
    }
}

static void change_document(json_t *root, Random *random) {
    static Places places;
    places.count = 0;
    list_places(root, &places);
    if (places.count == 0) return;
    Place place = places.items[random_next(random) % places.count], other = place;
    // Another value of the same type usually means something here too.
    for (int tries = 0; tries < 8 && (tries == 0 || other.value->type != place.value->type);
         tries++)
        other = places.items[random_next(random) % places.count];
    uint64_t how = random_next(random) % 8;
    if (how == 0) {
        (void)(place.key ? json_object_del(place.holder, place.key)
                         : json_array_remove(place.holder, place.index));
    } else if (how == 1 && !place.key) {
        json_array_append_new(place.holder, json_deep_copy(place.value));
    } else if (how == 1 && other.key) {
        json_object_set_new(place.holder, other.key, json_deep_copy(other.value));
    } else {
        json_t *value = changed_value(place.value, other.value, random);
        (void)(place.key ? json_object_set_new(place.holder, place.key, value)
                         : json_array_set_new(place.holder, place.index, value));
    }
}

static void write_length(uint8_t *at, size_t length) {
    memcpy(at, &(uint32_t){(uint32_t)length}, sizeof(uint32_t));
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    Random random = random_stream(seed, 0);
    uint32_t length = 0, how = (uint32_t)(random_next(&random) % 8);
    if (size >= JSON_AT) memcpy(&length, bytes + JSON_LENGTH_AT, sizeof length);
    if (how == 0 || size < JSON_AT || length > size - JSON_AT)
        return LLVMFuzzerMutate(bytes, size, capacity);
    size_t rest = size - JSON_AT - length;
    if (how <= 2 && rest > CHUNK_HEADER_BYTES) {
        size_t binary = rest - CHUNK_HEADER_BYTES;
        LLVMFuzzerMutate(bytes + size - binary, binary, binary);
        return size;
    }
    json_t *root = json_loadb((char *)bytes + JSON_AT, length, JSON_DECODE_INT_AS_REAL, NULL);
    if (!root) return LLVMFuzzerMutate(bytes, size, capacity);
    change_document(root, &random);
    char *text = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(10));
    size_t new_length = text ? strlen(text) : 0;
    if (text && JSON_AT + new_length + rest <= capacity) {
        memmove(bytes + JSON_AT + new_length, bytes + JSON_AT + length, rest);
        for (size_t i = 0; i < new_length; i++) bytes[JSON_AT + i] = (uint8_t)text[i];
        size = JSON_AT + new_length + rest;
        write_length(bytes + JSON_LENGTH_AT, new_length);
        write_length(bytes + JSON_LENGTH_AT - sizeof length, size);
    }
    free(text);
    json_decref(root);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_gltf(bytes, size);
    return 0;
}
