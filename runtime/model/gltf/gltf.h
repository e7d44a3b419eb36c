// What the parts of the glTF 2.0 reader share.
#pragma once

#include "model/import.h"

#include <jansson.h>

/// A JSON object, and the entry of a top-level list that it is in, for messages.
typedef struct Element {
    const json_t *json; ///< Null for an object that the file leaves out.
    const char *list;
    int index;
} Element;

/// The bytes of a buffer or a buffer view. `data` is null until something needs them.
typedef struct View {
    const unsigned char *data;
    size_t size, stride;
} View;

/// An accessor's elements as floats.
typedef struct Floats {
    float *values;
    uint32_t count;
    int width;
} Floats;

typedef struct GltfMaterial {
    const GoreMaterial *material; ///< Null until a primitive needs it.
    int uv_set;
    float uv_transform[2][3]; ///< Rows that give u and v from (u, v, 1).
} GltfMaterial;

typedef struct GltfImage {
    bool has_texture, has_mean[2];
    const GoreTexture *texture;
    float mean[2][4]; ///< Read as linear, and as sRGB.
} GltfImage;

typedef struct Gltf {
    Import *import;
    json_t *root;
    View binary_chunk;
    View *buffers, *views;
    GltfMaterial *materials;
    GltfImage *images;
    Arena temporary; ///< Emptied after each primitive.
} Gltf;

__attribute__((format(printf, 3, 4))) void gltf_error(Gltf *gltf, Element where, const char *format,
                                                      ...);
/// Sets an error that starts with `where`, and yields false.
#define GLTF_FAIL(gltf, where, ...) (gltf_error(gltf, where, __VA_ARGS__), false)

int gltf_count(const Gltf *gltf, const char *list);
Element gltf_element(const Gltf *gltf, const char *list, int index);
Element element_child(Element element, const char *key);
Element element_item(Element array, size_t index);
Element element_extension(Element element, const char *name);
/// `fallback` if there is no such string.
const char *element_string(Element element, const char *key, const char *fallback);
/// Whether it has the string `value` at `key`.
bool element_says(Element element, const char *key, const char *value);

// These leave their result alone if the key is absent, and fail if its value is wrong.
bool gltf_size(Gltf *gltf, Element element, const char *key, size_t *size);
/// A number if `count` is 1, and otherwise an array of that many.
bool gltf_numbers(Gltf *gltf, Element element, const char *key, float *numbers, size_t count);
/// Follows the index at `key` into a top-level list. If the key is absent, `target->json` is null
/// and `target->index` is -1.
bool gltf_follow(Gltf *gltf, Element element, const char *key, const char *list, Element *target);
/// The same, but the key must be there.
bool gltf_require(Gltf *gltf, Element element, const char *key, const char *list, Element *target);
/// The same for an index that is the element itself; `what` names it in messages.
bool gltf_resolve(Gltf *gltf, Element index, const char *what, const char *list, Element *target);

/// Reads a data URI, or the file that a URI names, into `arena`.
bool gltf_read_uri(Gltf *gltf, const char *uri, Arena *arena, Bytes *bytes);
bool gltf_read_view(Gltf *gltf, Element element, View *view);
/// Reads an accessor with `least_width` to `most_width` components into `arena`.
bool gltf_read_floats(Gltf *gltf, Element accessor, int least_width, int most_width, Arena *arena,
                      Floats *floats);
/// Reads an accessor of unsigned integers into the import's scratch arena.
bool gltf_read_indices(Gltf *gltf, Element accessor, uint32_t **indices, uint32_t *count);

/// `element.json` may be null, for the default material.
bool gltf_read_material(Gltf *gltf, Element element, GltfMaterial *material);
/// `morph_weights` is the array of the node or the mesh, or nothing.
bool gltf_read_primitive(Gltf *gltf, Element element, Element morph_weights, Primitive *primitive);
/// Reads nodes, skins, meshes and VRM roles.
bool gltf_read_scene(Gltf *gltf);
bool gltf_read_clips(Gltf *gltf);
