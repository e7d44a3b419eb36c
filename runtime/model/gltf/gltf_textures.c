// A glTF material's references to textures: their images, samplers and coordinates.
#include "model/gltf/gltf.h"

#include "base/math.h"

#include <stdio.h>

/// glTF's numbers for these are OpenGL's.
enum { FILTER_NEAREST = 9728, WRAP_CLAMP = 33071, WRAP_MIRROR = 33648 };

static bool read_image_uri(Gltf *gltf, const char *uri, SourceImage *image) {
    Import *import = gltf->import;
    char name[PATH_CAPACITY], path[PATH_CAPACITY];
    if (gltf_uri_is_data(uri))
        return gltf_read_uri(gltf, uri, &import->scratch, &image->file) ||
               image_reject(import, image);
    if (!gltf_uri_to_name(gltf, uri, name)) return image_reject(import, image);
    // Some writers do not encode, so a percent sign may be part of the name.
    bool is_unencoded =
        !import_find_file(import, name, path) && import_find_file(import, uri, path);
    return image_read_file(import, image, is_unencoded ? uri : name);
}

static bool read_image(Gltf *gltf, Element element, SourceImage **result) {
    *result = gltf->images[element.index];
    if (*result) return true;
    const char *uri = element_string(element, "uri", NULL);
    const char *name = uri && !gltf_uri_is_data(uri) ? uri : element_string(element, "name", "");
    char label[256];
    snprintf(label, sizeof label, "%s", name);
    if (!name[0]) snprintf(label, sizeof label, "images[%d]", element.index);
    SourceImage *image = image_add(gltf->import, label);
    *result = gltf->images[element.index] = image;
    if (!image) return false;
    if (uri) return read_image_uri(gltf, uri, image);
    Element source;
    View view;
    if (!gltf_require(gltf, element, "bufferView", "bufferViews", &source) ||
        !gltf_read_view(gltf, source, &view))
        return image_reject(gltf->import, image);
    image->file = (Bytes){(unsigned char *)view.data, view.size};
    return true;
}

/// A texture may offer its picture in several formats. This takes the first that can be had, and
/// comes to those that cannot be decoded only for the sake of their warning.
static bool choose_image(Gltf *gltf, Element texture, SourceImage **image) {
    const Element offers[] = {element_extension(texture, "EXT_texture_webp"), texture,
                              element_extension(texture, "KHR_texture_basisu"),
                              element_extension(texture, "MSFT_texture_dds"),
                              element_extension(texture, "EXT_texture_avif")};
    enum { DECODABLE_OFFERS = 2 };
    for (int i = 0; i < COUNT_OF(offers); i++) {
        if (*image && (!(*image)->is_unusable || i >= DECODABLE_OFFERS)) return true;
        Element element;
        if (!gltf_follow(gltf, offers[i], "source", "images", &element) ||
            (element.json && !read_image(gltf, element, image)))
            return false;
    }
    return *image || GLTF_FAIL(gltf, texture, "it has no source");
}

static GoreWrap wrap_of(size_t mode) {
    return mode == WRAP_CLAMP    ? GORE_WRAP_CLAMP
           : mode == WRAP_MIRROR ? GORE_WRAP_MIRROR
                                 : GORE_WRAP_REPEAT;
}

static bool read_sampler(Gltf *gltf, Element texture, GoreSampler *result) {
    Element sampler;
    size_t filter = 0, wrap_u = 0, wrap_v = 0;
    if (!gltf_follow(gltf, texture, "sampler", "samplers", &sampler) ||
        !gltf_size(gltf, sampler, "magFilter", &filter) ||
        !gltf_size(gltf, sampler, "wrapS", &wrap_u) || !gltf_size(gltf, sampler, "wrapT", &wrap_v))
        return import_warn(gltf->import, "a sampler is ignored: %s", gltf->import->error->message);
    *result = (GoreSampler){wrap_of(wrap_u), wrap_of(wrap_v), filter == FILTER_NEAREST};
    return true;
}

bool gltf_read_texture_at(Gltf *gltf, Element index, TextureSource *texture) {
    Element element;
    *texture = (TextureSource){0};
    if (gltf_resolve(gltf, index, "index", "textures", &element) &&
        choose_image(gltf, element, &texture->image))
        return read_sampler(gltf, element, &texture->sampler);
    texture->image = image_add(gltf->import, index.list ? index.list : "VRM");
    return texture->image && image_reject(gltf->import, texture->image);
}

static bool read_mapping(Gltf *gltf, Element reference, UvMapping *mapping) {
    Element transform = element_extension(reference, "KHR_texture_transform");
    float offset[2] = {0, 0}, scale[2] = {1, 1}, angle = 0;
    size_t set = 0;
    if (!gltf_size(gltf, reference, "texCoord", &set) ||
        !gltf_size(gltf, transform, "texCoord", &set) ||
        !gltf_numbers(gltf, transform, "offset", offset, 2) ||
        !gltf_numbers(gltf, transform, "scale", scale, 2) ||
        !gltf_numbers(gltf, transform, "rotation", &angle, 1))
        return false;
    *mapping = (UvMapping){set <= INT16_MAX ? (int)set : 0,
                           {{cosf(angle) * scale[0], sinf(angle) * scale[1], offset[0]},
                            {-sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]}}};
    return true;
}

bool gltf_read_texture(Gltf *gltf, Element reference, TextureSource *texture, UvMapping *mapping) {
    *texture = (TextureSource){0};
    return read_mapping(gltf, reference, mapping) &&
           (!reference.json ||
            gltf_read_texture_at(gltf, element_child(reference, "index"), texture));
}
