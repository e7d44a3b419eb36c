#include "assets/substance.h"

#include "base/math.h"

#include <string.h>

void substance_start(Substance *substance) {
    *substance = (Substance){
        .shown = {.name = substance->name, .is_flesh = true, .bleeds = true},
        .name = "flesh",
        .blood_amount = 1,
        .viscosity = 1,
        .has_bones = true,
        .tatters = true,
        .xray = {
            {{0.002f, 0.006f, 0.013f}}, {{0.16f, 0.42f, 0.7f}}, {{0.6f, 0.53f, 0.4f}}, UINT64_MAX}};
}

static bool looks_like_flesh(const GoreSubstance *shown) {
    static const GorePattern usual[] = {GORE_PATTERN_PLAIN, GORE_PATTERN_FAT, GORE_PATTERN_MUSCLE};
    bool same = shown->layer_count == COUNT_OF(usual) && shown->bleeds && !shown->skin &&
                shown->bone.pattern == GORE_PATTERN_BONE &&
                shown->organ.pattern == GORE_PATTERN_ORGAN;
    for (int i = 0; same && i < COUNT_OF(usual); i++) {
        const GoreSubstanceLayer *layer = &shown->layers[i];
        same = layer->pattern == usual[i] && !layer->texture && layer->metallic == 0 &&
               layer->glow[0] + layer->glow[1] + layer->glow[2] == 0;
    }
    return same;
}

static GoreMaterial material_of(const Substance *substance, const GoreSubstanceLayer *layer,
                                const char *name, GoreSurface surface) {
    GoreMaterial material = {.name = name,
                             .surface = surface,
                             .color = {[3] = 1},
                             .roughness = layer->roughness,
                             .metallic = layer->metallic};
    for (int i = 0; i < 3; i++)
        material.color[i] = glm_lerp(layer->color[i], substance->blood_color.raw[i], layer->blood);
    return material;
}

void substance_finish(Substance *substance) {
    GoreSubstance *shown = &substance->shown;
    const GoreSubstanceLayer *inmost = &shown->layers[shown->layer_count - 1];
    shown->bleeds = substance->blood_amount > 0;
    shown->skin = substance->skin == SKIN_LAYER ? &substance->outside : NULL;
    shown->bare = substance->skin == SKIN_NONE;
    shown->is_flesh = looks_like_flesh(shown) && substance->has_bones;
    // What does not bleed smears its own dust, in a renderer that knows only blood.
    if (!shown->bleeds) memcpy(substance->blood_color.raw, inmost->color, sizeof inmost->color);
    substance->outside = material_of(substance, shown->layers, "gore_skin", GORE_SURFACE_PLAIN);
    substance->cut = material_of(substance, inmost, "gore_cap_substance", GORE_SURFACE_FLESH);
    substance->bone = material_of(substance, &shown->bone, "gore_inner_bone", GORE_SURFACE_BONE);
    substance->marrow = material_of(substance, &shown->bone, "gore_cap_bone", GORE_SURFACE_MARROW);
    substance->organ =
        material_of(substance, &shown->organ, "gore_inner_organ", GORE_SURFACE_ORGAN);
}

void substance_release(Assets *assets, Substance *substance) {
    for (int i = 0; i < GORE_MAX_SUBSTANCE_LAYERS; i++)
        assets_release_model(assets, substance->pictures[i]);
}

const GoreMaterial *substance_material(const Substance *substance, const GoreMaterial *own,
                                       bool inner) {
    const GoreSubstance *shown = &substance->shown;
    bool is_bone = own->surface == GORE_SURFACE_BONE || own->surface == GORE_SURFACE_MARROW;
    if (substance->skin == SKIN_NONE && !inner) return NULL;
    if (shown->is_flesh) return own;
    if (own->surface == GORE_SURFACE_FLESH) return &substance->cut;
    if (is_bone && !substance->has_bones) return NULL;
    if (is_bone)
        return shown->bone.pattern == GORE_PATTERN_BONE ? own
               : own->surface == GORE_SURFACE_BONE      ? &substance->bone
                                                        : &substance->marrow;
    if (own->surface == GORE_SURFACE_ORGAN)
        return shown->organ.pattern == GORE_PATTERN_ORGAN ? own : &substance->organ;
    // Hair and leaves keep their textures, which cut them out.
    bool is_covered = shown->skin && !inner && own->alpha_cutoff == 0 && !own->blended;
    return is_covered ? &substance->outside : own;
}

InnerMask innards_named(const Innards *innards, const char *name) {
    InnerMask named = 0;
    for (int i = 0; i < innards->count; i++) {
        const Inner *inner = &innards->items[i];
        if (strcmp(name, inner->kind == INNER_BONE ? "bones" : "organs") == 0 ||
            strcmp(name, inner->name) == 0 || strcmp(name, inner->group) == 0)
            named |= (InnerMask)1 << (unsigned)i;
    }
    return named;
}
