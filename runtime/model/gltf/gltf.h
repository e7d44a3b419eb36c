// What the parts of the glTF 2.0 reader share.
#pragma once

#include "model/gltf/draco_mesh.h"
#include "model/materials/material_source.h"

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

/// Where a texture's coordinates come from.
typedef struct UvMapping {
    int set;
    float transform[2][3]; ///< Rows that give u and v from (u, v, 1).
} UvMapping;

typedef struct GltfMaterial {
    const GoreMaterial *material; ///< Null until a primitive needs it.
    UvMapping mapping;            ///< A vertex has one pair of coordinates, for all textures.
    bool ignores_vertex_colors;
} GltfMaterial;

/// The vertex data of the primitive that is being read.
typedef struct GltfVertices {
    Element attributes;
    uint32_t count;
    DracoMesh *draco;  ///< Null unless it is compressed.
    Element draco_ids; ///< The id in `draco` of each attribute that it holds.
} GltfVertices;

typedef struct Gltf {
    Import *import;
    json_t *root;
    View binary_chunk;
    View *buffers, *views;
    GltfMaterial *materials;
    SourceImage **images; ///< Each is null until a material needs it.
    Arena temporary;      ///< Emptied after each primitive.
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

/// Writes the file name that a URI stands for; false if it is too long.
bool gltf_uri_to_name(Gltf *gltf, const char *uri, char name[PATH_CAPACITY]);
bool gltf_uri_is_data(const char *uri);
/// Reads a data URI, or the file that a URI names, into `arena`.
bool gltf_read_uri(Gltf *gltf, const char *uri, Arena *arena, Bytes *bytes);
bool gltf_read_view(Gltf *gltf, Element element, View *view);
/// Reads an accessor with `least_width` to `most_width` components into `arena`.
bool gltf_read_floats(Gltf *gltf, Element accessor, int least_width, int most_width, Arena *arena,
                      Floats *floats);
/// Reads an accessor of unsigned integers into the import's scratch arena.
bool gltf_read_indices(Gltf *gltf, Element accessor, uint32_t **indices, uint32_t *count);

/// Scales integers as the accessor asks, if it says that they are normalised.
bool gltf_normalize(Gltf *gltf, Element accessor, Floats *floats);

/// Decodes the primitive's Draco data, if it has any. The caller destroys `vertices->draco`, even
/// after a failure.
bool gltf_open_vertices(Gltf *gltf, Element primitive, GltfVertices *vertices);
/// Reads into the temporary arena. `floats->values` is null if there is no such attribute.
bool gltf_read_attribute(Gltf *gltf, const GltfVertices *vertices, const char *name,
                         int least_width, int most_width, Floats *floats);
bool gltf_read_uvs(Gltf *gltf, const GltfVertices *vertices, int set, Floats *uvs);

/// Reads a reference to a texture. `texture->image` is null if `reference.json` is.
bool gltf_read_texture(Gltf *gltf, Element reference, TextureSource *texture, UvMapping *mapping);
/// The same from an index into the textures.
bool gltf_read_texture_at(Gltf *gltf, Element index, TextureSource *texture);
/// Applies VRM's shaders to a material that has been read as plain glTF.
bool gltf_read_vrm_material(Gltf *gltf, Element element, MaterialSource *source,
                            bool *ignores_vertex_colors);
/// `element.json` may be null, for the default material. `vertices` are those that it is used on.
bool gltf_read_material(Gltf *gltf, Element element, const GltfVertices *vertices,
                        GltfMaterial *material);
/// `morph_weights` is the array of the node or the mesh, or nothing.
bool gltf_read_primitive(Gltf *gltf, Element element, Element morph_weights, Primitive *primitive);
/// Refuses a required extension that is not supported, and warns of those that are ignored.
bool gltf_check_extensions(Gltf *gltf);
/// Reads a VRM's humanoid roles and checks its licence. Nodes must have been read.
bool gltf_read_vrm(Gltf *gltf);
/// Reads nodes, skins and meshes.
bool gltf_read_scene(Gltf *gltf);
bool gltf_read_clips(Gltf *gltf);
/// Reads VRM's spring bones, after the nodes. They name nodes until the model is merged.
bool gltf_read_springs(Gltf *gltf);
