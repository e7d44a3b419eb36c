// What VRM 0.x and 1.0 add to glTF: humanoid roles, a licence, and the MToon shader.
#include "model/gltf/gltf.h"

#include "base/math.h"

#include <string.h>

/// VRM 0 counts a thumb's bones from the second of VRM 1's names.
static const char *vrm1_bone_name(const char *role) {
    static const char *const renamed[][2] = {
        {"leftThumbProximal", "leftThumbMetacarpal"},
        {"leftThumbIntermediate", "leftThumbProximal"},
        {"rightThumbProximal", "rightThumbMetacarpal"},
        {"rightThumbIntermediate", "rightThumbProximal"},
    };
    for (int i = 0; i < COUNT_OF(renamed); i++) {
        if (strcmp(role, renamed[i][0]) == 0) return renamed[i][1];
    }
    return role;
}

/// Exporters list a bone that the character lacks with node -1, so a bad index is no error.
static bool assign_role(Import *import, Element bone, const char *role) {
    const json_t *index = element_child(bone, "node").json;
    double number = json_is_number(index) ? json_number_value(index) : -1;
    if (!role[0] || number < 0 || number >= import->node_count) return true;
    Node *node = &import->nodes[(int)number];
    node->role = import_keep_name(import, role);
    return node->role != NULL;
}

/// Neither version allows it unless the file says so. The misspelling is VRM 0's own.
static bool check_licence(Import *import, Element meta, bool is_version_1) {
    const char *key = is_version_1 ? "allowExcessivelyViolentUsage" : "violentUssageName";
    bool allowed = is_version_1 ? json_is_true(element_child(meta, key).json)
                                : element_says(meta, key, "Allow");
    return allowed || import_warn(import,
                                  "its licence does not allow violent use (meta.%s); ask its "
                                  "author before you use it with Gore",
                                  key);
}

bool gltf_read_vrm(Gltf *gltf) {
    Import *import = gltf->import;
    Element root = {.json = gltf->root}, vrm = element_extension(root, "VRMC_vrm");
    bool is_version_1 = vrm.json != NULL;
    if (!is_version_1) {
        vrm = element_extension(root, "VRM");
        if (vrm.json) import->model->declared_forward = v3(0, 0, -1);
    }
    if (!vrm.json) return true;
    import->model->format = "VRM";
    if (!check_licence(import, element_child(vrm, "meta"), is_version_1)) return false;
    // An array in VRM 0, and an object in VRM 1.
    Element bones = element_child(element_child(vrm, "humanoid"), "humanBones");
    for (size_t i = 0; i < json_array_size(bones.json); i++) {
        Element bone = element_item(bones, i);
        if (!assign_role(import, bone, vrm1_bone_name(element_string(bone, "bone", ""))))
            return false;
    }
    const char *role;
    json_t *bone;
    json_object_foreach((json_t *)bones.json, role, bone) {
        if (!assign_role(import, (Element){.json = bone}, role)) return false;
    }
    return true;
}

static bool read_mtoon_1(Gltf *gltf, Element mtoon, MaterialSource *source) {
    GoreMaterial *factors = &source->factors;
    float shift = 0, toony = 0.9f;
    UvMapping unused;
    if (!gltf_numbers(gltf, mtoon, "shadeColorFactor", factors->shade_color, 3) ||
        !gltf_numbers(gltf, mtoon, "shadingShiftFactor", &shift, 1) ||
        !gltf_numbers(gltf, mtoon, "shadingToonyFactor", &toony, 1))
        return false;
    factors->shade_range[0] = -1 + toony - shift;
    factors->shade_range[1] = 1 - toony - shift;
    return gltf_read_texture(gltf, element_child(mtoon, "shadeMultiplyTexture"),
                             &source->textures[SLOT_SHADE], &unused);
}

/// Reads one of Unity's colours, which have four components and are sRGB. Tools write all manner
/// of things among these properties, so a wrong one is passed over.
static void read_unity_color(Element colors, const char *key, float color[3]) {
    for (size_t i = 0; i < 3; i++) {
        const json_t *number = element_item(element_child(colors, key), i).json;
        if (json_is_number(number))
            color[i] = srgb_to_linear((float)fmin(fmax(json_number_value(number), 0), 1));
    }
}

static float read_unity_float(Element floats, const char *key, float fallback) {
    const json_t *number = element_child(floats, key).json;
    return json_is_number(number) ? (float)fmin(fmax(json_number_value(number), -1), 1) : fallback;
}

/// VRM 0 stores the properties of the Unity shader.
static bool read_mtoon_0(Gltf *gltf, Element properties, MaterialSource *source) {
    GoreMaterial *factors = &source->factors;
    Element colors = element_child(properties, "vectorProperties");
    Element floats = element_child(properties, "floatProperties");
    Element shade = element_child(element_child(properties, "textureProperties"), "_ShadeTexture");
    read_unity_color(colors, "_Color", factors->color);
    read_unity_color(colors, "_ShadeColor", factors->shade_color);
    float shift = read_unity_float(floats, "_ShadeShift", 0);
    factors->shade_range[0] = shift;
    factors->shade_range[1] = glm_lerp(1, shift, read_unity_float(floats, "_ShadeToony", 0.9f));
    return !shade.json || gltf_read_texture_at(gltf, shade, &source->textures[SLOT_SHADE]);
}

/// Whether a colour, as an array of numbers, is there and is not black.
static bool is_lit_color(Element parent, const char *key) {
    for (size_t i = 0; i < 3; i++) {
        if (json_number_value(element_item(element_child(parent, key), i).json) > 0) return true;
    }
    return false;
}

static bool is_nonzero(Element parent, const char *key) {
    return json_number_value(element_child(parent, key).json) != 0;
}

/// Names the features of MToon that a material uses and that are not drawn. A model gets one
/// warning for each feature, however many of its materials use it.
static bool warn_of_ignored_toon(Import *import, Element mtoon, Element unity) {
    Element floats = element_child(unity, "floatProperties");
    const struct {
        const char *name;
        bool in_version_1, in_version_0;
    } features[] = {
        {"outline",
         strcmp(element_string(mtoon, "outlineWidthMode", "none"), "none") != 0 &&
             is_nonzero(mtoon, "outlineWidthFactor"),
         is_nonzero(floats, "_OutlineWidthMode") && is_nonzero(floats, "_OutlineWidth")},
        {"rim light", is_lit_color(mtoon, "parametricRimColorFactor"),
         is_lit_color(element_child(unity, "vectorProperties"), "_RimColor")},
        {"matcap", element_child(mtoon, "matcapTexture").json != NULL,
         element_child(element_child(unity, "textureProperties"), "_SphereAdd").json != NULL},
        {"UV animation",
         is_nonzero(mtoon, "uvAnimationScrollXSpeedFactor") ||
             is_nonzero(mtoon, "uvAnimationScrollYSpeedFactor") ||
             is_nonzero(mtoon, "uvAnimationRotationSpeedFactor"),
         is_nonzero(floats, "_UvAnimScrollX") || is_nonzero(floats, "_UvAnimScrollY") ||
             is_nonzero(floats, "_UvAnimRotation")},
    };
    for (int i = 0; i < COUNT_OF(features); i++) {
        if ((mtoon.json ? features[i].in_version_1 : features[i].in_version_0) &&
            !import_warn(import, "its toon materials are drawn without MToon's %s",
                         features[i].name))
            return false;
    }
    return true;
}

bool gltf_read_vrm_material(Gltf *gltf, Element element, MaterialSource *source,
                            bool *ignores_vertex_colors) {
    Element mtoon = element_extension(element, "VRMC_materials_mtoon");
    Element vrm = element_extension((Element){.json = gltf->root}, "VRM");
    Element properties =
        element_item(element_child(vrm, "materialProperties"), (size_t)element.index);
    bool is_toon = mtoon.json || element_says(properties, "shader", "VRM/MToon");
    bool is_unlit =
        strncmp(element_string(properties, "shader", ""), "VRM/Unlit", strlen("VRM/Unlit")) == 0;
    // Such a model's vertex colours are masks for other tools, and often black.
    *ignores_vertex_colors = is_toon || is_unlit;
    if (is_unlit) source->factors.shading = GORE_SHADING_UNLIT;
    if (!is_toon) return true;
    source->factors.shading = GORE_SHADING_TOON;
    glm_vec3_one(source->factors.shade_color);
    if (!warn_of_ignored_toon(gltf->import, mtoon, properties)) return false;
    return mtoon.json ? read_mtoon_1(gltf, mtoon, source) : read_mtoon_0(gltf, properties, source);
}
