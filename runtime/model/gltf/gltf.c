// The glTF document as a whole: its container and version.
#include "model/gltf/gltf.h"

#include "base/math.h"

#include <string.h>

enum {
    GLB_HEADER_BYTES = 12,
    GLB_CHUNK_HEADER_BYTES = 8,
    /// Each value costs the parser far more memory than it takes in the file.
    MOST_JSON_VALUES = 8000000,
};

static size_t read_u32(const unsigned char *bytes) {
    return bytes[0] | (size_t)bytes[1] << 8U | (size_t)bytes[2] << 16U | (size_t)bytes[3] << 24U;
}

static bool split_glb(Gltf *gltf, Bytes file, Bytes *json) {
    Import *import = gltf->import;
    if (file.size < GLB_HEADER_BYTES) return IMPORT_FAIL(import, "the file is truncated");
    size_t version = read_u32(file.data + 4), size = read_u32(file.data + 8);
    if (version != 2) return IMPORT_FAIL(import, "it is glTF %zu; only 2 is supported", version);
    if (size > file.size) {
        return IMPORT_FAIL(import, "the file is truncated: it has %zu of its %zu bytes", file.size,
                           size);
    }
    *json = (Bytes){0};
    for (size_t offset = GLB_HEADER_BYTES; offset + GLB_CHUNK_HEADER_BYTES <= size;) {
        const unsigned char *type = file.data + offset + 4;
        size_t length = read_u32(file.data + offset);
        offset += GLB_CHUNK_HEADER_BYTES;
        if (length > size - offset) return IMPORT_FAIL(import, "a GLB chunk is truncated");
        if (memcmp(type, "JSON", 4) == 0 && !json->data) {
            *json = (Bytes){file.data + offset, length};
        } else if (memcmp(type, "BIN", 4) == 0 && !gltf->binary_chunk.data) {
            gltf->binary_chunk = (View){file.data + offset, length, 0};
        }
        offset += length;
    }
    return json->data || IMPORT_FAIL(import, "the GLB has no JSON chunk");
}

static bool parse_json(Gltf *gltf, Bytes text) {
    Import *import = gltf->import;
    if (!file_decode_text(&import->scratch, &text, import->error)) return false;
    // Some writers pad with zeros, where the specification asks for spaces.
    while (text.size > 0 && text.data[text.size - 1] == '\0') text.size--;
    size_t values = 0;
    for (size_t i = 0; i < text.size; i++) values += text.data[i] == ',' || text.data[i] == '[';
    if (!import_check_limit(import, values, MOST_JSON_VALUES, "JSON values")) return false;

    json_error_t problem;
    gltf->root = json_loadb((const char *)text.data, text.size,
                            JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &problem);
    if (gltf->root) return true;
    enum json_error_code code = json_error_code(&problem);
    if (code == json_error_out_of_memory) return FAIL_MEMORY(import->error);
    const char *cause = code == json_error_premature_end_of_input ? "the file is truncated"
                        : code == json_error_invalid_utf8         ? "the text is not UTF-8"
                                                                  : "it is not valid glTF JSON";
    return IMPORT_FAIL(import, "%s: line %d, column %d: %s", cause, problem.line, problem.column,
                       problem.text);
}

static bool check_version(Gltf *gltf) {
    Element asset = element_child((Element){.json = gltf->root}, "asset");
    const char *version = element_string(asset, "version", NULL);
    if (!version) return IMPORT_FAIL(gltf->import, "it is not glTF: asset.version is missing");
    if (strncmp(version, "2.", 2) != 0 && strcmp(version, "2") != 0) {
        return IMPORT_FAIL(gltf->import, "it is glTF %s; only 2 is supported", version);
    }
    const char *least = element_string(asset, "minVersion", "2.0");
    if (strcmp(least, "2.0") != 0) {
        return IMPORT_FAIL(gltf->import, "its asset.minVersion is %s; only 2.0 is supported",
                           least);
    }
    return true;
}

static bool make_caches(Gltf *gltf) {
    Import *import = gltf->import;
    gltf->buffers = IMPORT_SCRATCH(import, View, gltf_count(gltf, "buffers"));
    gltf->views = IMPORT_SCRATCH(import, View, gltf_count(gltf, "bufferViews"));
    gltf->materials = IMPORT_SCRATCH(import, GltfMaterial, gltf_count(gltf, "materials"));
    gltf->images = IMPORT_SCRATCH(import, SourceImage *, gltf_count(gltf, "images"));
    return gltf->buffers && gltf->views && gltf->materials && gltf->images;
}

bool gltf_read(Import *import, Bytes file) {
    Gltf gltf = {.import = import, .temporary = {.allocator = import->scratch.allocator}};
    bool binary = strncmp((const char *)file.data, "glTF", 4) == 0;
    import->model->format = binary ? "GLB" : "glTF";
    import->model->declared_forward = v3(0, 0, 1);
    Bytes json = file;
    bool read = (!binary || split_glb(&gltf, file, &json)) && parse_json(&gltf, json) &&
                check_version(&gltf) && gltf_check_extensions(&gltf) && make_caches(&gltf) &&
                gltf_read_scene(&gltf) && gltf_read_clips(&gltf) && gltf_read_springs(&gltf);
    json_decref(gltf.root);
    arena_free(&gltf.temporary);
    return read;
}
