// A picture file as a model: one upright rectangle that shows it. So pictures are cached, watched
// and preloaded as models are.
#include "model/picture.h"

#include "base/math.h"
#include "model/import_images.h"

#include <string.h>

static const char format_name[] = "picture";

bool path_is_picture(const char *path) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".webp",
                                             ".tga", ".bmp", ".gif",  ".psd"};
    for (int i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) return true;
    }
    return false;
}

static const GoreMaterial *read_material(Import *import, Bytes file) {
    GoreMaterial *material = IMPORT_KEEP(import, GoreMaterial, 1);
    GoreTexture decoded = {0};
    if (!material || !image_decode_file(import, file, &import->scratch, &decoded)) return NULL;
    *material = default_material;
    material->alpha_cutoff = 0.5f;
    material->double_sided = true;
    material->color_texture =
        image_keep_pixels(import, decoded.pixels, decoded.width, decoded.height);
    return material->color_texture ? material : NULL;
}

bool picture_read(Import *import, Bytes file) {
    static const uint32_t triangles[] = {0, 2, 1, 1, 2, 3};
    const GoreMaterial *material = read_material(import, file);
    if (!material) return false;
    Primitive *rectangle = IMPORT_SCRATCH(import, Primitive, 1);
    GoreVertex *corners = IMPORT_SCRATCH(import, GoreVertex, 4);
    uint32_t *indices = IMPORT_SCRATCH(import, uint32_t, COUNT_OF(triangles));
    import->nodes = IMPORT_SCRATCH(import, Node, 1);
    if (!rectangle || !corners || !indices || !import->nodes) return false;
    float width = (float)material->color_texture->width / (float)material->color_texture->height;
    for (int i = 0; i < 4; i++) {
        float u = i % 2 ? 1 : 0, v = i >= 2 ? 1 : 0;
        corners[i] = (GoreVertex){.position = {(u - 0.5f) * width, 0.5f - v, 0},
                                  .normal = {0, 0, 1},
                                  .uv = {u, v},
                                  .color = {255, 255, 255, 255}};
    }
    *rectangle = (Primitive){corners,
                             memcpy(indices, triangles, sizeof triangles),
                             4,
                             COUNT_OF(triangles),
                             material,
                             .has_normals = true,
                             .was_indexed = true};
    import->nodes[import->node_count++] = (Node){.name = format_name, .parent = -1, .local = {
                                                     .rotation = quat_identity(),
                                                     .scale = v3(1, 1, 1)
                                                 }};
    import->model->format = format_name;
    return primitive_finish(import, rectangle, format_name) &&
           import_add_instance(import, rectangle, 0, -1);
}

const GoreTexture *model_picture(const Model *model) {
    return model && model->format == format_name ? model->sections[0].range.material->color_texture
                                                 : NULL;
}
