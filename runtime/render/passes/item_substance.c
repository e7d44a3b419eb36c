#include "render/passes/item_substance.h"

#include "render/passes/item_material.h"

enum { VECTORS_PER_LAYER = 4, BONE_LAYER = GORE_MAX_SUBSTANCE_LAYERS, ORGAN_LAYER };

/// For an item that names none.
static const GoreSubstance usual_flesh = {
    .layers =
        {{.thickness = 0.002f, .color = {0.16f, 0.07f, 0.06f}},
         {.thickness = 0.007f, .color = {0.42f, 0.29f, 0.13f}, .roughness = 0.3f, .blood = 0.7f},
         {.color = {0.049f, 0.027f, 0.024f},
          .accent = {0.34f, 0.17f, 0.13f},
          .roughness = 0.28f,
          .blood = 0.55f}},
    .layer_count = 3,
    .bone = {.color = {1, 1, 1},
             .accent = {0.22f, 0.07f, 0.04f},
             .roughness = 0.42f,
             .blood = 0.7f},
    .organ = {.color = {1, 1, 1}, .roughness = 0.2f, .blood = 0.65f},
    .is_flesh = true,
    .bleeds = true};

static bool has_layers(const GoreSubstance *substance) {
    return substance && substance->layer_count > 0 &&
           substance->layer_count <= GORE_MAX_SUBSTANCE_LAYERS;
}

bool substance_is_open(const GoreDrawItem *item) {
    const GoreSubstance *substance = item->substance;
    return has_layers(substance) && item->missing_slices &&
           substance->layers[substance->layer_count - 1].pattern == GORE_PATTERN_HOLLOW;
}

bool substance_is_drawn(const GoreDrawItem *item, const GoreMaterial *material, uint32_t features) {
    if (!has_layers(item->substance) || item->substance->is_flesh) return false;
    if (features & FEATURE_DISTANT_WOUNDS) return false;
    return features & FEATURES_OF_GORE || material == item->substance->skin ||
           substance_is_open(item);
}

static vec4s color_and(const float color[3], float w) {
    return (vec4s){{color[0], color[1], color[2], w}};
}

/// In the layout of layers.glsl.
static void pack_layer(const GoreSubstanceLayer *layer, float scale, vec4s *packed) {
    const float least = 1e-5f;
    packed[0] = color_and(layer->color, fmaxf(layer->thickness * scale, least));
    packed[1] = color_and(layer->accent, fmaxf(layer->size * scale, least));
    packed[2] = color_and(layer->glow, layer->blood);
    packed[3] = (vec4s){{layer->pattern, layer->roughness, layer->metallic, 0}};
}

bool substance_bind(GoreRenderer *renderer, const Program *program, const FrameItem *entry,
                    const GoreMaterial *material) {
    if (!(program->features & FEATURES_OF_GORE)) return true;
    const GoreDrawItem *item = entry->item;
    const GoreSubstance *substance = has_layers(item->substance) ? item->substance : &usual_flesh;
    vec4s packed[ORGAN_LAYER + 1][VECTORS_PER_LAYER];
    for (int i = 0; i < GORE_MAX_SUBSTANCE_LAYERS; i++)
        pack_layer(&substance->layers[i], entry->bind_scale, packed[i]);
    pack_layer(&substance->bone, entry->bind_scale, packed[BONE_LAYER]);
    pack_layer(&substance->organ, entry->bind_scale, packed[ORGAN_LAYER]);
    glUniform4fv(program->substance_layers, (ORGAN_LAYER + 1) * VECTORS_PER_LAYER,
                 packed[0][0].raw);
    glUniform1i(program->layer_count, (GLint)substance->layer_count);
    glUniform1f(program->bleeds, substance->bleeds);
    if (!(program->features & FEATURE_SUBSTANCE)) return true;

    glUniform1i(program->covers_skin, material == substance->skin);
    glUniform1i(program->shows_inside, !material->double_sided);
    glUniform3fv(program->item_tint, 1, item->tint);
    for (int i = 0; i < GORE_MAX_SUBSTANCE_LAYERS; i++) {
        const GoreTexture *texture = substance->layers[i].texture;
        if (!resource_cache_bind_texture(&renderer->context, &renderer->cache,
                                         texture ? texture : &white_texture,
                                         (TextureUnit)(UNIT_LAYER_0 + i)))
            return false;
    }
    return true;
}
