// Decoding accessors: any component type, strided, normalised or sparse.
#include "model/gltf/gltf.h"

#include <math.h>
#include <string.h>

typedef enum ComponentType {
    COMPONENT_BYTE = 5120,
    COMPONENT_UNSIGNED_BYTE = 5121,
    COMPONENT_SHORT = 5122,
    COMPONENT_UNSIGNED_SHORT = 5123,
    COMPONENT_UNSIGNED_INT = 5125,
    COMPONENT_FLOAT = 5126,
} ComponentType;

typedef struct Layout {
    ComponentType type;
    size_t component_size, width, count;
    bool normalized;
} Layout;

/// Where decoded components go: one of the two is set.
typedef struct Output {
    float *floats;
    uint32_t *integers;
} Output;

static bool read_component_type(Gltf *gltf, Element element, Layout *layout) {
    size_t type = 0;
    if (!gltf_size(gltf, element, "componentType", &type)) return false;
    bool known = type >= COMPONENT_BYTE && type <= COMPONENT_FLOAT && type != 5124;
    if (!known) return GLTF_FAIL(gltf, element, "componentType %zu is not one of glTF's", type);
    layout->type = (ComponentType)type;
    layout->component_size = type < COMPONENT_SHORT ? 1 : type < COMPONENT_UNSIGNED_INT ? 2 : 4;
    return true;
}

static bool is_unsigned(ComponentType type) {
    return type == COMPONENT_UNSIGNED_BYTE || type == COMPONENT_UNSIGNED_SHORT ||
           type == COMPONENT_UNSIGNED_INT;
}

static bool read_layout(Gltf *gltf, Element accessor, int least_width, int most_width,
                        Layout *layout) {
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    *layout = (Layout){.normalized = json_is_true(element_child(accessor, "normalized").json)};
    for (int width = least_width; width <= most_width; width++) {
        if (element_says(accessor, "type", types[width])) layout->width = (size_t)width;
    }
    if (layout->width == 0) {
        return GLTF_FAIL(gltf, accessor, "its type must be %s for this use", types[most_width]);
    }
    return read_component_type(gltf, accessor, layout) &&
           gltf_size(gltf, accessor, "count", &layout->count) &&
           import_check_limit(gltf->import, layout->count, 3 * (size_t)IMPORT_MAX_TRIANGLES,
                              "elements in one accessor");
}

static uint32_t read_bits(const unsigned char *bytes, size_t size) {
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++) bits |= (uint32_t)bytes[i] << (8 * i);
    return bits;
}

static float to_float(uint32_t bits, const Layout *layout) {
    float value = (float)bits, largest = (float)UINT32_MAX;
    switch (layout->type) {
    case COMPONENT_FLOAT:
        memcpy(&value, &bits, sizeof value);
        return value;
    case COMPONENT_BYTE:
        value = (int8_t)bits, largest = INT8_MAX;
        break;
    case COMPONENT_SHORT:
        value = (int16_t)bits, largest = INT16_MAX;
        break;
    case COMPONENT_UNSIGNED_BYTE:
        largest = UINT8_MAX;
        break;
    case COMPONENT_UNSIGNED_SHORT:
        largest = UINT16_MAX;
        break;
    case COMPONENT_UNSIGNED_INT:
        break;
    }
    return layout->normalized ? fmaxf(value / largest, -1) : value;
}

static void store(const unsigned char *bytes, const Layout *layout, Output output, size_t index) {
    for (size_t i = 0; i < layout->width; i++) {
        uint32_t bits = read_bits(bytes + i * layout->component_size, layout->component_size);
        if (output.floats) output.floats[index * layout->width + i] = to_float(bits, layout);
        if (output.integers) output.integers[index * layout->width + i] = bits;
    }
}

/// Finds the elements that `element` names by `bufferView` and `byteOffset`, all within the view.
static bool locate(Gltf *gltf, Element element, const Layout *layout, View *view) {
    Element source;
    size_t offset = 0, size = layout->component_size * layout->width;
    if (!gltf_require(gltf, element, "bufferView", "bufferViews", &source) ||
        !gltf_size(gltf, element, "byteOffset", &offset) || !gltf_read_view(gltf, source, view)) {
        return false;
    }
    if (view->stride == 0) view->stride = size;
    if (view->stride < size) {
        return GLTF_FAIL(gltf, element, "its elements are larger than their view's byteStride");
    }
    uint64_t needed = layout->count ? (uint64_t)(layout->count - 1) * view->stride + size : 0;
    if (offset + needed > view->size) {
        return GLTF_FAIL(gltf, element, "its byteOffset and count reach past the end of its view");
    }
    view->data += offset;
    return true;
}

static bool apply_sparse(Gltf *gltf, Element sparse, const Layout *layout, Output output) {
    Element indices = element_child(sparse, "indices");
    Layout index_layout = {.width = 1}, value_layout = *layout;
    if (!gltf_size(gltf, sparse, "count", &index_layout.count) ||
        !read_component_type(gltf, indices, &index_layout)) {
        return false;
    }
    if (index_layout.count > layout->count || !is_unsigned(index_layout.type)) {
        return GLTF_FAIL(gltf, sparse, "its sparse indices are too many, or not unsigned");
    }
    value_layout.count = index_layout.count;
    View index_view, value_view;
    if (!locate(gltf, indices, &index_layout, &index_view) ||
        !locate(gltf, element_child(sparse, "values"), &value_layout, &value_view)) {
        return false;
    }
    for (size_t i = 0; i < index_layout.count; i++) {
        uint32_t index =
            read_bits(index_view.data + i * index_view.stride, index_layout.component_size);
        if (index >= layout->count) {
            return GLTF_FAIL(gltf, sparse, "sparse index %u is beyond its count", index);
        }
        store(value_view.data + i * value_view.stride, layout, output, index);
    }
    return true;
}

/// Allocates only once the view is known to hold as much as the accessor claims.
static void *decode(Gltf *gltf, Element accessor, const Layout *layout, Arena *arena,
                    bool as_floats) {
    View view = {0};
    if (element_child(accessor, "bufferView").json && !locate(gltf, accessor, layout, &view)) {
        return NULL;
    }
    void *memory = import_allocate(gltf->import, arena, layout->count, layout->width * 4);
    if (!memory) return NULL;
    Output output = as_floats ? (Output){.floats = memory} : (Output){.integers = memory};
    for (size_t i = 0; view.data && i < layout->count; i++) {
        store(view.data + i * view.stride, layout, output, i);
    }
    Element sparse = element_child(accessor, "sparse");
    return !sparse.json || apply_sparse(gltf, sparse, layout, output) ? memory : NULL;
}

bool gltf_read_floats(Gltf *gltf, Element accessor, int least_width, int most_width, Arena *arena,
                      Floats *floats) {
    Layout layout;
    if (!read_layout(gltf, accessor, least_width, most_width, &layout)) return false;
    *floats = (Floats){decode(gltf, accessor, &layout, arena, true), (uint32_t)layout.count,
                       (int)layout.width};
    return floats->values != NULL;
}

bool gltf_read_indices(Gltf *gltf, Element accessor, uint32_t **indices, uint32_t *count) {
    Layout layout;
    if (!read_layout(gltf, accessor, 1, 1, &layout)) return false;
    if (!is_unsigned(layout.type)) {
        return GLTF_FAIL(gltf, accessor, "indices must have an unsigned componentType");
    }
    *count = (uint32_t)layout.count;
    *indices = decode(gltf, accessor, &layout, &gltf->import->scratch, false);
    return *indices != NULL;
}

bool gltf_normalize(Gltf *gltf, Element accessor, Floats *floats) {
    Layout layout;
    if (!read_layout(gltf, accessor, floats->width, floats->width, &layout)) return false;
    if (!layout.normalized || layout.type == COMPONENT_FLOAT) return true;
    float step = to_float(1, &layout);
    for (size_t i = 0; i < floats->count * (size_t)floats->width; i++)
        floats->values[i] = fmaxf(floats->values[i] * step, -1);
    return true;
}
