// Small glTF files for tests. JSON is written with single quotes, which become double ones.
#pragma once

#include "base/text.h"
#include "model/model.h"
#include "tests/support/testing.h"

enum { GLTF_I8 = 5120, GLTF_U8, GLTF_I16, GLTF_U16, GLTF_U32 = 5125, GLTF_FLOAT };

/// Start from `gltf_builder()`. Views and accessors are numbered in the order that they are added.
typedef struct GltfBuilder {
    Text bytes, views, accessors;
    int view_count, accessor_count;
} GltfBuilder;

GltfBuilder gltf_builder(void);
/// A builder whose accessor 0 is the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0).
GltfBuilder gltf_triangle(void);
/// `fields` is more JSON, each with a comma before it.
int gltf_add_view(GltfBuilder *builder, const void *bytes, size_t size, const char *fields);
__attribute__((format(printf, 2, 3))) void gltf_add_accessor(GltfBuilder *builder,
                                                             const char *format, ...);
/// Adds a view and an accessor for all of it.
void gltf_add_data(GltfBuilder *builder, const char *type, int component, bool normalized,
                   const void *bytes, size_t size);
#define GLTF_ADD(builder, type, component, normalized, Type, ...)                                  \
    gltf_add_data(builder, type, component, normalized, (Type[]){__VA_ARGS__},                     \
                  sizeof((Type[]){__VA_ARGS__}))
#define GLTF_FLOATS(builder, type, ...)                                                            \
    GLTF_ADD(builder, type, GLTF_FLOAT, false, float, __VA_ARGS__)
/// Adds a view with a PNG of one row of RGBA pixels.
int gltf_add_png(GltfBuilder *builder, const uint8_t *pixels, int width);

/// The document, with `fields` at its top level. With a null `uri`, its buffer has none.
Text gltf_json(const GltfBuilder *builder, const char *uri, const char *fields);
/// The bytes of a GLB. This frees the builder.
Text gltf_binary(GltfBuilder *builder, const char *fields);
/// Writes that to the scratch folder and returns its path.
const char *gltf_write(GltfBuilder *builder, const char *name, const char *fields);
/// Writes and loads it.
Model *gltf_load(GltfBuilder *builder, const char *fields);
void gltf_builder_free(GltfBuilder *builder);

/// One node with one primitive: `attributes` follow its POSITION, and `fields` its attributes.
#define GLTF_MESH(attributes, fields)                                                              \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0" attributes "}" fields "}]}]"
#define GLTF_SHOWN(attributes, fields) "'nodes':[{'mesh':0}]," GLTF_MESH(attributes, fields)
