#include "tests/support/models/gltf_builder.h"

#include "tests/support/models/model_checks.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>

GltfBuilder gltf_builder(void) {
    Text empty = {.allocator = &test_allocator};
    return (GltfBuilder){empty, empty, empty, 0, 0};
}

GltfBuilder gltf_triangle(void) {
    GltfBuilder builder = gltf_builder();
    GLTF_FLOATS(&builder, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return builder;
}

int gltf_add_view(GltfBuilder *builder, const void *bytes, size_t size, const char *fields) {
    text_print(&builder->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}",
               builder->view_count ? "," : "", builder->bytes.length, size, fields);
    text_append(&builder->bytes, bytes, size);
    while (builder->bytes.length % 4) text_append(&builder->bytes, "", 1);
    return builder->view_count++;
}

void gltf_add_accessor(GltfBuilder *builder, const char *format, ...) {
    char fields[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fields, sizeof fields, format, arguments);
    va_end(arguments);
    text_print(&builder->accessors, "%s{%s}", builder->accessor_count++ ? "," : "", fields);
}

void gltf_add_data(GltfBuilder *builder, const char *type, int component, bool normalized,
                   const void *bytes, size_t size) {
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    size_t component_size = component < GLTF_I16 ? 1 : component < GLTF_U32 ? 2 : 4;
    gltf_add_accessor(builder, "'bufferView':%d,'type':'%s','componentType':%d,'count':%zu%s",
                      gltf_add_view(builder, bytes, size, ""), type, component,
                      size / width / component_size, normalized ? ",'normalized':true" : "");
}

static void collect(void *text, void *bytes, int size) {
    text_append(text, bytes, (size_t)size);
}

int gltf_add_png(GltfBuilder *builder, const uint8_t *pixels, int width) {
    Text png = {.allocator = &test_allocator};
    stbi_write_png_to_func(collect, &png, width, 1, 4, pixels, 0);
    int view = gltf_add_view(builder, png.characters, png.length, "");
    text_free(&png);
    return view;
}

Text gltf_json(const GltfBuilder *builder, const char *uri, const char *fields) {
    Text json = {.allocator = &test_allocator};
    text_print(&json, "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu",
               builder->bytes.length);
    if (uri) text_print(&json, ",'uri':'%s'", uri);
    text_print(&json, "}],'bufferViews':[%s],'accessors':[%s],%s}", text_string(&builder->views),
               text_string(&builder->accessors), fields);
    for (size_t i = 0; i < json.length; i++) {
        if (json.characters[i] == '\'') json.characters[i] = '"';
    }
    return json;
}

Text gltf_binary(GltfBuilder *builder, const char *fields) {
    Text json = gltf_json(builder, NULL, fields), file = {.allocator = &test_allocator};
    while (json.length % 4) text_append(&json, " ", 1);
    uint32_t json_size = (uint32_t)json.length, binary_size = (uint32_t)builder->bytes.length;
    const uint32_t header[] = {0x46546C67, 2, 28 + json_size + binary_size, json_size, 0x4E4F534A};
    const uint32_t binary_header[] = {binary_size, 0x004E4942};
    text_append(&file, (const char *)header, sizeof header);
    text_append(&file, json.characters, json.length);
    text_append(&file, (const char *)binary_header, sizeof binary_header);
    text_append(&file, text_string(&builder->bytes), builder->bytes.length);
    text_free(&json);
    gltf_builder_free(builder);
    return file;
}

const char *gltf_write(GltfBuilder *builder, const char *name, const char *fields) {
    Text file = gltf_binary(builder, fields);
    const char *path = scratch_write(name, file.characters, file.length);
    text_free(&file);
    return path;
}

Model *gltf_load(GltfBuilder *builder, const char *fields) {
    return expect_model(gltf_write(builder, "built.glb", fields));
}

void gltf_builder_free(GltfBuilder *builder) {
    text_free(&builder->bytes);
    text_free(&builder->views);
    text_free(&builder->accessors);
}
