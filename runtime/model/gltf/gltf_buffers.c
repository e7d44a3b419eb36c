// Where a glTF's bytes come from: URIs, buffers, and plain or compressed buffer views.
#include "base/ascii.h"
#include "model/gltf/gltf.h"

#include <ctype.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

/// The value of a digit in either of base64's alphabets, or -1.
static int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

static bool read_data_uri(Import *import, const char *uri, Arena *arena, Bytes *bytes) {
    static const char marker[] = ";base64,";
    const char *text = strstr(uri, marker);
    if (!text) return IMPORT_FAIL(import, "its data URI is not base64");
    text += strlen(marker);
    *bytes = (Bytes){import_allocate(import, arena, strlen(text) / 4 + 1, 3), 0};
    if (!bytes->data) return false;
    uint32_t bits = 0, bit_count = 0;
    for (; *text && *text != '='; text++) {
        int digit = base64_digit(*text);
        if (digit < 0 && isspace((unsigned char)*text)) continue;
        if (digit < 0) return IMPORT_FAIL(import, "its data URI is not valid base64");
        bits = bits << 6U | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->data[bytes->size++] = (unsigned char)(bits >> bit_count);
        }
    }
    return true;
}

static void percent_decode(char *out, const char *uri) {
    for (; *uri; uri++) {
        if (uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            *out++ = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 2;
        } else {
            *out++ = *uri;
        }
    }
    *out = '\0';
}

bool gltf_uri_is_data(const char *uri) {
    return ascii_compare_prefix(uri, "data:", 5) == 0;
}

bool gltf_uri_to_name(Gltf *gltf, const char *uri, char name[PATH_CAPACITY]) {
    if (strlen(uri) >= PATH_CAPACITY) return IMPORT_FAIL(gltf->import, "its uri is too long");
    percent_decode(name, uri);
    return true;
}

bool gltf_read_uri(Gltf *gltf, const char *uri, Arena *arena, Bytes *bytes) {
    Import *import = gltf->import;
    if (gltf_uri_is_data(uri)) return read_data_uri(import, uri, arena, bytes);
    char name[PATH_CAPACITY], path[PATH_CAPACITY];
    if (!gltf_uri_to_name(gltf, uri, name)) return false;
    // Some writers do not encode, so a percent sign may be part of the name.
    if (!import_find_file(import, name, path) && !import_find_file(import, uri, path)) {
        return FAIL(import->error, GORE_NOT_FOUND, "the file \"%s\" is missing", name);
    }
    return import_read_file(import, arena, path, bytes);
}

static bool read_buffer(Gltf *gltf, Element element, View *buffer) {
    Import *import = gltf->import;
    *buffer = gltf->buffers[element.index];
    if (buffer->data) return true;
    const char *uri = element_string(element, "uri", NULL);
    if (uri) {
        Bytes bytes;
        if (!gltf_read_uri(gltf, uri, &import->scratch, &bytes)) {
            return FAIL(import->error, import->error->code, "buffers[%d]: %s", element.index,
                        import->error->message);
        }
        *buffer = (View){bytes.data, bytes.size, 0};
    } else if (element.index == 0 && gltf->binary_chunk.data) {
        *buffer = gltf->binary_chunk;
    } else {
        return GLTF_FAIL(gltf, element, "it has no uri, and no binary chunk holds it");
    }
    size_t length = 0;
    if (!gltf_size(gltf, element, "byteLength", &length)) return false;
    if (buffer->size < length) {
        return GLTF_FAIL(gltf, element, "%.200s is truncated: it has %zu of its %zu bytes",
                         uri && strncmp(uri, "data:", 5) != 0 ? uri : "the data", buffer->size,
                         length);
    }
    gltf->buffers[element.index] = *buffer;
    return true;
}

/// Reads the fields that a buffer view and its meshopt extension have in common.
static bool read_range(Gltf *gltf, Element element, View *view) {
    Element source;
    View buffer;
    size_t offset = 0;
    *view = (View){0};
    if (!gltf_require(gltf, element, "buffer", "buffers", &source) ||
        !gltf_size(gltf, element, "byteOffset", &offset) ||
        !gltf_size(gltf, element, "byteLength", &view->size) ||
        !gltf_size(gltf, element, "byteStride", &view->stride) ||
        !read_buffer(gltf, source, &buffer)) {
        return false;
    }
    if (offset > buffer.size || view->size > buffer.size - offset) {
        return GLTF_FAIL(gltf, element,
                         "byteOffset and byteLength reach past the end of its buffer");
    }
    view->data = buffer.data + offset;
    return true;
}

typedef int MeshoptDecoder(void *, size_t, size_t, const unsigned char *, size_t);
typedef void MeshoptFilter(void *, size_t, size_t);

/// Null unless the stride and count suit the mode: the library asserts that they do.
static MeshoptDecoder *choose_decoder(Element packed, size_t count, size_t stride) {
    bool holds_indices = stride == 2 || stride == 4;
    if (element_says(packed, "mode", "ATTRIBUTES") && stride > 0 && stride <= 256 &&
        stride % 4 == 0) {
        return meshopt_decodeVertexBuffer;
    }
    if (element_says(packed, "mode", "TRIANGLES") && holds_indices && count % 3 == 0) {
        return meshopt_decodeIndexBuffer;
    }
    return element_says(packed, "mode", "INDICES") && holds_indices ? meshopt_decodeIndexSequence
                                                                    : NULL;
}

static MeshoptFilter *choose_filter(const char *name, size_t stride) {
    if (!strcmp(name, "OCTAHEDRAL") && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
    if (!strcmp(name, "QUATERNION") && stride == 8) return meshopt_decodeFilterQuat;
    return !strcmp(name, "EXPONENTIAL") && stride % 4 == 0 ? meshopt_decodeFilterExp : NULL;
}

static bool decompress(Gltf *gltf, Element packed, View *view) {
    View source;
    size_t count = 0;
    if (!read_range(gltf, packed, &source) || !gltf_size(gltf, packed, "count", &count)) {
        return false;
    }
    MeshoptDecoder *decoder = choose_decoder(packed, count, source.stride);
    if (!decoder) return GLTF_FAIL(gltf, packed, "its meshopt mode, count and byteStride disagree");
    const char *filter_name = element_string(packed, "filter", "NONE");
    MeshoptFilter *filter = choose_filter(filter_name, source.stride);
    if (!filter && strcmp(filter_name, "NONE") != 0) {
        return GLTF_FAIL(gltf, packed, "the meshopt filter %s is unsupported at byteStride %zu",
                         filter_name, source.stride);
    }
    unsigned char *data =
        import_allocate(gltf->import, &gltf->import->scratch, count, source.stride);
    if (!data) return false;
    if (decoder(data, count, source.stride, source.data, source.size) != 0) {
        return GLTF_FAIL(gltf, packed,
                         "its meshopt data is damaged, or newer than the installed meshoptimizer "
                         "reads; export it with EXT_meshopt_compression or uncompressed");
    }
    if (filter) filter(data, count, source.stride);
    *view = (View){data, count * source.stride, 0};
    return true;
}

bool gltf_read_view(Gltf *gltf, Element element, View *view) {
    *view = gltf->views[element.index];
    if (view->data) return true;
    Element packed = element_extension(element, "EXT_meshopt_compression");
    if (!packed.json) packed = element_extension(element, "KHR_meshopt_compression");
    if (packed.json) {
        if (!decompress(gltf, packed, view)) return false;
        if (!gltf_size(gltf, element, "byteStride", &view->stride)) return false;
    } else if (!read_range(gltf, element, view)) {
        return false;
    }
    gltf->views[element.index] = *view;
    return true;
}
