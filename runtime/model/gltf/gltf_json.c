// Checked access to the fields of a glTF document.
#include "model/gltf/gltf.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void gltf_error(Gltf *gltf, Element where, const char *format, ...) {
    char message[ERROR_MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (where.list) {
        (void)IMPORT_FAIL(gltf->import, "%s[%d]: %s", where.list, where.index, message);
    } else {
        (void)IMPORT_FAIL(gltf->import, "%s", message);
    }
}

int gltf_count(const Gltf *gltf, const char *list) {
    return (int)json_array_size(json_object_get(gltf->root, list));
}

Element gltf_element(const Gltf *gltf, const char *list, int index) {
    return (Element){json_array_get(json_object_get(gltf->root, list), (size_t)index), list, index};
}

Element element_child(Element element, const char *key) {
    element.json = json_object_get(element.json, key);
    if (json_is_null(element.json)) element.json = NULL;
    return element;
}

Element element_item(Element array, size_t index) {
    array.json = json_array_get(array.json, index);
    return array;
}

Element element_extension(Element element, const char *name) {
    return element_child(element_child(element, "extensions"), name);
}

const char *element_string(Element element, const char *key, const char *fallback) {
    const char *string = json_string_value(json_object_get(element.json, key));
    return string ? string : fallback;
}

bool element_says(Element element, const char *key, const char *value) {
    return strcmp(element_string(element, key, ""), value) == 0;
}

static bool is_size(const json_t *json) {
    double number = json_number_value(json);
    return json_is_number(json) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

bool gltf_size(Gltf *gltf, Element element, const char *key, size_t *size) {
    const json_t *json = element_child(element, key).json;
    if (!json) return true;
    if (!is_size(json)) {
        return GLTF_FAIL(gltf, element, "%s must be a whole number from 0 to %u", key, UINT32_MAX);
    }
    *size = (size_t)json_number_value(json);
    return true;
}

bool gltf_numbers(Gltf *gltf, Element element, const char *key, float *numbers, size_t count) {
    const json_t *json = element_child(element, key).json;
    if (!json) return true;
    if (count > 1 && json_array_size(json) != count) {
        return GLTF_FAIL(gltf, element, "%s must have %zu numbers", key, count);
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *number = count > 1 ? json_array_get(json, i) : json;
        if (!json_is_number(number) || fabs(json_number_value(number)) > IMPORT_MAX_NUMBER) {
            return GLTF_FAIL(gltf, element, "%s must be numeric, and within %g", key,
                             IMPORT_MAX_NUMBER);
        }
        numbers[i] = (float)json_number_value(number);
    }
    return true;
}

bool gltf_resolve(Gltf *gltf, Element index, const char *what, const char *list, Element *target) {
    if (!is_size(index.json)) {
        return GLTF_FAIL(gltf, index, "%s must be an index into %s", what, list);
    }
    double number = json_number_value(index.json);
    if (number >= gltf_count(gltf, list)) {
        return GLTF_FAIL(gltf, index, "%s names %s[%.0f], but there are only %d", what, list,
                         number, gltf_count(gltf, list));
    }
    *target = gltf_element(gltf, list, (int)number);
    return json_is_object(target->json) || GLTF_FAIL(gltf, *target, "it must be an object");
}

bool gltf_require(Gltf *gltf, Element element, const char *key, const char *list, Element *target) {
    return gltf_resolve(gltf, element_child(element, key), key, list, target);
}

bool gltf_follow(Gltf *gltf, Element element, const char *key, const char *list, Element *target) {
    *target = (Element){NULL, list, -1};
    return !element_child(element, key).json || gltf_require(gltf, element, key, list, target);
}
